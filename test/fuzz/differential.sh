#!/usr/bin/env bash
# Checks that passes, scripts and irkit's host code keep the answer of generated programs.
# Usage: differential.sh IRKIT [SECONDS [FIRST_SEED [SEED_COUNT]]]
# The files of a seed that shows a fault stay in the folder differential-SEED.
set -euo pipefail

irkit=$(realpath "$1")
seconds=${2:-60}
first_seed=${3:-0}
seed_count=${4:-1000000000}
findings=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

passes=(canonicalize 'canonicalize{top-down=false region-simplify=aggressive}' cse loop-invariant-code-motion
    'inline{default-pipeline=cse}' 'symbol-privatize{exclude=main},symbol-dce')
pipelines=('inline,canonicalize,cse,loop-invariant-code-motion,canonicalize'
    'cse,loop-invariant-code-motion,inline,loop-invariant-code-motion,cse')
single_steps=16
patience=300 # Seconds. LLVM can take long to optimise what a script has unrolled.
runtime=$(llvm-config-22 --libdir)/libmlir_c_runner_utils.so
lowering=(--convert-vector-to-scf --scf-forall-to-for --expand-strided-metadata --lower-affine --convert-scf-to-cf
    --arith-expand --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts)

programs=0 comparisons=0 faults=0
declare -A tried=() applied=()

# Unoptimised, so that a division that was hoisted traps, and stack buffers pile up.
run_with_mlir() {
    mlir-opt-22 --mlir-disable-threading "$1" "${bufferization[@]}" "${lowering[@]}" |
        timeout "$patience" mlir-runner-22 -O0 -e main --entry-point-result=i64 --shared-libs="$runtime"
}

run_with_irkit() {
    timeout "$patience" "$irkit" run "$1"
}

report() {
    echo "seed $seed: $1"
    head -n 4 errors | cut -c 1-200
    faults=$((faults + 1))
    mkdir -p "$findings/differential-$seed"
    cp ./* "$findings/differential-$seed"
}

# compare RUNNER FILE DESCRIPTION
compare() {
    local answer
    answer=$("run_with_$1" "$2" 2>errors) || answer="exit status $?"
    comparisons=$((comparisons + 1))
    [[ $answer == "$expected" ]] || report "$3: $1 gives $answer for $2, not $expected"
}

# change NAME INPUT OUTPUT OPTION...: true if the options change the program, which is counted under the name.
change() {
    local name=$1 input=$2 output=$3
    shift 3
    tried[$name]=$((${tried[$name]:-0} + 1))
    if ! timeout "$patience" "$irkit" opt "$input" "$@" -o "$output" 2>errors; then
        report "irkit opt $input $* fails"
        return 1
    fi
    "$irkit" print "$output" >"$output.mlir"
    ! cmp -s "$input.mlir" "$output.mlir" && applied[$name]=$((${applied[$name]:-0} + 1))
}

check_passes() {
    local i pipeline=${pipelines[seed % ${#pipelines[@]}]}
    for i in "${!passes[@]}"; do
        if change "${passes[i]%%[\{,]*}" program "pass$i" "--pass-pipeline=builtin.module(${passes[i]})"; then
            compare mlir "pass$i" "${passes[i]}"
        fi
    done
    if change 'a pipeline' program piped "--pass-pipeline=builtin.module($pipeline)"; then
        compare_both piped "$pipeline"
    fi
}

compare_both() {
    compare mlir "$@"
    ! "$is_compiled" || compare irkit "$@"
}

# A script of one step shows whether that step applied.
check_single_steps() {
    local i name
    for ((i = 0; i < single_steps; i++)); do
        "$irkit" generate --script --ops 1 --seed $((seed * single_steps + i)) -o "step$i"
        [[ $("$irkit" print "step$i") =~ (loop\.|take_|apply_|annotate)[a-z_]* ]]
        name=${BASH_REMATCH[0]}
        if change "$name" program "stepped$i" --transform "step$i"; then
            compare mlir "stepped$i" "$name"
        fi
    done
}

check_script() {
    "$irkit" generate --script --ops 120 --seed "$seed" -o script
    if change 'a script' program scripted --transform script; then
        compare_both scripted script
        if change 'a pipeline' scripted both "--pass-pipeline=builtin.module(${pipelines[0]})"; then
            compare mlir both 'script and pipeline'
        fi
    fi
}

# Every third program has loops that irkit does not compile, so only MLIR runs it.
check_seed() {
    local dialects=cf,math,memref,scf,vector
    is_compiled=true bufferization=()
    if ((seed % 3 == 2)); then
        dialects+=,affine,tensor is_compiled=false
        bufferization=('--one-shot-bufferize=allow-return-allocs-from-loops bufferize-function-boundaries')
    fi
    rm -f ./*
    "$irkit" generate --defined --seed "$seed" --ops 1200 --dialects "$dialects" -o program
    "$irkit" print program >program.mlir
    programs=$((programs + 1))
    if ! expected=$(run_with_mlir program 2>errors); then
        report 'MLIR does not run the program'
        return
    fi
    ! "$is_compiled" || compare irkit program 'host code'
    check_passes
    check_single_steps
    check_script
}

for ((seed = first_seed; programs < seed_count && SECONDS < seconds; seed++)); do
    check_seed
done
for name in "${!tried[@]}"; do
    printf '%-48s changed %5d of %5d\n' "$name" "${applied[$name]:-0}" "${tried[$name]}"
done | sort
echo "$programs programs from seed $first_seed, $comparisons comparisons, $faults faults, $SECONDS seconds"
((comparisons > 0 && faults == 0))
