#!/usr/bin/env bash
# Prints a list of an mlir-opt's passes for `irkit fuzz --passes`, to go into '--pass-pipeline=builtin.module({passes})'.
# Usage: mlir-opt-passes.sh [MLIR_OPT]
#
# The names and options come from --help. Each pass is tried on an empty module, to learn what it must be nested in and to
# leave it out if it fails there. The dialects that it needs and makes are guessed from its name.
set -euo pipefail
opt=${1:-mlir-opt}
ulimit -c 0

# Those for MLIR's own tests, and those that print, write files or need a script, a toolchain or other passes.
unwanted='(^|-)test(-|$)|^print-|^view-|^snapshot-|^transform-|^composite-|^gpu-module-to-binary$|-attach-target$'

# A line for each pass: its name, then settings for those of its options that take a truth value, a case or a number.
passes_with_options() {
    "$opt" --help | awk '
        /^    Passes:/ { listing = 1 }
        /^    Pass Pipelines:/ { listing = 0 }
        !listing { next }
        /^      --/ { printf "\n%s", substr($1, 3) }
        /^        --/ {
            split(substr($1, 3), option, "=")
            if (option[1] ~ /test|dump|print|debug/) option[2] = "unwanted"
            if (option[2] == "") printf " %s=true", option[1]
            if (option[2] ~ /^<u?(int|long)>$/) printf " %s=%d", option[1], option[1] ~ /width|bits/ ? 32 : 4
        }
        /^    =/ && option[2] == "<value>" { printf " %s%s", option[1], $1 }
        END { print "" }' | awk -v unwanted="$unwanted" 'NF && $1 !~ unwanted'
}

run_pipeline() {
    "$opt" "--pass-pipeline=builtin.module($1)" 2>&1 >/dev/null <<<'func.func @f() { return }'
}

# Prints a format that nests the pass as it must be, or fails.
nesting_of() {
    local complaint anchor=func.func
    if complaint=$(run_pipeline "$1"); then
        echo %s
        return
    fi
    [[ $complaint =~ restricted\ to\ \'([a-z_.]+)\' ]] && anchor=${BASH_REMATCH[1]}
    [[ $anchor == gpu.func ]] && echo 'gpu.module(gpu.func(%s))' && return
    run_pipeline "$anchor($1)" >/dev/null && echo "$anchor(%s)"
}

# Words in the names of passes, with the dialects that they stand for.
declare -A dialects_of=(
    [openacc]=acc [openmp]=omp [sparse]=sparse_tensor [sparsification]=sparse_tensor [mlprogram]=ml_program
    [sme]=arm_sme [sve]=arm_sve [neon]=arm_neon [streaming]=arm_sme [sharding]=shard [conv]=linalg [tensors]=tensor
    [bufferize]='tensor,linalg,bufferization' [buffer]='memref,bufferization' [buffers]=memref [memrefs]=memref [memory]=memref
    [strided]=memref [realloc]=memref [allocation]=memref [mem2reg]='memref,llvm' [sroa]='memref,llvm' [loop]='scf,affine'
    [loops]='scf,affine' [shaped]='tensor,memref,linalg' [shapes]='tensor,linalg' [expressions]=emitc [int]='arith,index'
)
for dialect in $("$opt" --show-dialects | tr ',:' '  '); do
    [[ $dialect == [a-z]* && $dialect != builtin && $dialect != func ]] && dialects_of[$dialect]=$dialect
done

# The dialects of the first word that stands for any.
dialects_in() {
    local word
    for word in ${1//-/ }; do
        [[ -n ${dialects_of[$word]:-} ]] && echo "${dialects_of[$word]}" && return
    done
    return 0
}

while read -r pass settings; do
    nesting=$(nesting_of "$pass") || continue
    needs=$(dialects_in "${pass%%-to-*}")
    makes=
    [[ $pass == *-to-* ]] && makes=$(dialects_in "${pass#*-to-}")
    [[ $pass == *bufferize ]] && makes=memref
    hint=${needs:+ $needs}${makes:+ -> $makes}
    for setting in '' $settings; do
        echo "${nesting/\%s/$pass${setting:+{$setting\}}}${hint:+ ;$hint}"
    done
done < <(passes_with_options)
