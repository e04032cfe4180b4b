#!/usr/bin/env bash
# Compares --schedule with the best of LLVM's own options, with llvm-mca as the judge. docs/amdgpu.md has the method.
#
#   run.sh IRKIT [[--mcpu CHIP] FILE...]...   Without a file it takes the kernels of generate.sh.
set -euo pipefail
shopt -s inherit_errexit

here=$(dirname "$0") irkit=$1 chip=gfx942 iterations=10
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
layout='%-32s %-7s %9s %9s  %-13s %7s %6s %8s  %s\n'
pipelines=('default<O3>' 'function(loop-mssa(loop-rotate,licm),simplifycfg,early-cse)')

# rate OPTION [LLC_FLAG] <LLVM_IR: prints "spills cycles option" for each set of passes.
rate() {
    local target=(-mtriple=amdgcn-amd-amdhsa "-mcpu=${chip%%:*}") passes spills slots
    cat >"$work/in.ll"
    for passes in "${pipelines[@]}"; do
        opt-22 "${target[@]}" --disable-loop-unrolling "-passes=$passes,amdgpu-attributor" "$work/in.ll" |
            llc-22 -O3 "${target[@]}" "${@:2}" -o "$work/out.s"
        spills=$(awk '/[sv]gpr_spill_count:/ { count += $NF } END { print count }' "$work/out.s")
        awk -f "$here/hot_loop.awk" "$work/out.s" >"$work/loop.s"
        # It never ends on a few loops.
        if slots=$(timeout 10 llvm-mca-22 "${target[@]}" -all-views=0 -summary-view "-iterations=$iterations" \
            "$work/loop.s" | awk '/Total Cycles/ { print $NF }'); then
            echo "$spills $((4 * slots / iterations)) $1"
        else
            echo "llvm-mca gives no answer for '$1'" >&2
        fi
    done
}

least() { sort -s -k1,1n -k2,2n | sed -n 1p; }

# LLVM ignores iglp_opt beside the kernel's own hints.
without_hints() { grep -Ev 'call void @llvm.amdgcn.(sched|iglp)' "$work/source.ll"; }

with_strategy() {
    without_hints | awk -v call="call void @llvm.amdgcn.iglp.opt(i32 $1)" '
        /^[^ ]/ { is_new = 1 }
        /call .*@llvm.amdgcn.s?mfma/ && is_new { print call; is_new = 0 }
        { print }'
}

rate_llvm() {
    cat "$work/as_it_is"
    without_hints | rate 'hints dropped'
    with_strategy 0 | rate 'iglp_opt 0'
    with_strategy 1 | rate 'iglp_opt 1'
    rate max-ilp -amdgpu-sched-strategy=max-ilp <"$work/source.ll"
}

# judge NAME FILE
judge() {
    local plain best option ours spills best_spills ratio
    "$irkit" compile "$2" --emit llvm --mcpu "$chip" -o "$work/source.ll"
    "$irkit" opt "$2" --schedule --mcpu "$chip" "--schedule-report=$work/report.txt" -o "$work/scheduled.mlirbc"
    rate 'as it is' <"$work/source.ll" >"$work/as_it_is"
    rate_llvm >"$work/llvm"
    "$irkit" compile "$work/scheduled.mlirbc" --emit llvm --mcpu "$chip" -o - | rate irkit >"$work/ours"
    if [[ ! -s $work/as_it_is || ! -s $work/ours ]]; then
        echo "$1 is left out"
        return
    fi
    read -r _ plain _ < <(least <"$work/as_it_is")
    read -r best_spills best option < <(least <"$work/llvm")
    read -r spills ours _ < <(least <"$work/ours")
    ratio=$(awk "BEGIN { printf \"%.3f\", $ours / $best }")
    echo "$ratio" >>"$work/ratios"
    # shellcheck disable=SC2059
    printf "$layout" "$1" "$chip" "$plain" "$best" "$option" "$ours" "$ratio" "$spills vs $best_spills" \
        "$(awk '/modelled cycles/ { print $3, $4, $5; exit }' "$work/report.txt")"
}

judge_own_kernels() {
    local shape
    for shape in 'gemm 64 64 64 plain' 'gemm 128 128 32 plain' 'gemm 128 128 64 prefetching' \
        'gemm 256 128 32 prefetching' 'attention 64' 'attention 128'; do
        # shellcheck disable=SC2086
        "$here/generate.sh" $shape >"$work/own.mlir"
        judge "$shape" "$work/own.mlir"
    done
}

echo "Modelled cycles of one iteration, by llvm-mca. Nothing here runs on a GPU."
# shellcheck disable=SC2059
printf "$layout" kernel chip 'as it is' 'best LLVM' '(option)' irkit ratio spills "irkit's own model"
has_files=false
while (($#)); do
    if [[ $1 == --mcpu ]]; then
        chip=${2:?--mcpu needs a chip}
        shift
    else
        judge "$(basename "$1")" "$1"
        has_files=true
    fi
    shift
done
$has_files || judge_own_kernels
awk '{ sum += log($1) } END { printf "geometric mean of %d ratios: %.3f\n", NR, exp(sum / NR) }' "$work/ratios"
