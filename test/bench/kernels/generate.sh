#!/usr/bin/env bash
# Prints one of the benchmark's kernels. Each has 256 lanes and uses the 32x32x8 MFMA on f16.
#
#   generate.sh gemm ROWS COLUMNS DEPTH plain|prefetching   C = A * transposed B, a tile of ROWS x COLUMNS a workgroup
#   generate.sh attention HEAD                              flash attention on 128 queries, with V and O transposed
set -euo pipefail

half='vector<4xf16>' wide='vector<8xf16>' sum='vector<16xf32>' size=4096
argument="memref<${size}x${size}xf16, 1>" input="memref<${size}x${size}xf16, #amdgpu.address_space<fat_raw_buffer>>"
output="memref<${size}x${size}xf32, 1>"

join() {
    local IFS=,
    echo "$*"
}

# at NAME EXPRESSION: defines an index from the lane t, the block ids x and y, and the loop's counter k.
at() {
    local counter=%c0
    [[ $2 != *k* ]] || counter=%k
    echo "%$1 = affine.apply affine_map<(t, x, y, k) -> ($2)>(%t, %x, %y, $counter)"
}

# load NAME MEMREF ITS_TYPE ROW COLUMN VECTOR, and store with the same.
load() { at "$1_r" "$4" && at "$1_c" "$5" && echo "%$1 = vector.load %$2[%$1_r, %$1_c] : $3, $6"; }
store() { at "$1_sr" "$4" && at "$1_sc" "$5" && echo "vector.store %$1, %$2[%$1_sr, %$1_sc] : $3, $6"; }

mfma() { echo "%$1 = amdgpu.mfma 32x32x8 %$2 * %$3 + %$4 blgp = none : $half, $half, $sum"; }

# start INPUTS BUFFERS STEP
start() {
    local name
    echo "gpu.module @bench { gpu.func @kernel("
    for name in $1; do echo "%whole_$name: $argument,"; done
    echo "%out: $output) workgroup($2) kernel attributes"
    echo "{known_block_size = array<i32: 256, 1, 1>, denormal_fp_math_f32 = \"preserve-sign\"} {"
    echo "%t = gpu.thread_id x  %x = gpu.block_id x  %y = gpu.block_id y  %c0 = arith.constant 0 : index"
    echo "%step = arith.constant $3 : index  %end = arith.constant $size : index  %zero = arith.constant dense<0.0> : $sum"
    for name in $1; do echo "%$name = amdgpu.fat_raw_buffer_cast %whole_$name : $argument to $input"; done
}

# fetch NAME MEMREF ROWS COLUMNS FIRST_ROW FIRST_COLUMN: loads a lane's pieces of a tile as NAME0, NAME1 and so on.
fetch() {
    local across=$(($4 / 8)) i
    for ((i = 0; i < $3 * across / 256; i++)); do
        load "$1$i" "$2" "$input" "$5 + t floordiv $across + $((i * 256 / across))" "$6 + t mod $across * 8" "$wide"
    done
}

# The rows of a tile in LDS are padded.
tile() { echo "memref<$1x$(($2 + 8))xf16, 3>"; }

# stage NAME TILE ROWS COLUMNS: stores those pieces.
stage() {
    local across=$(($4 / 8)) i
    for ((i = 0; i < $3 * across / 256; i++)); do
        store "$1$i" "$2" "$(tile "$3" "$4")" "t floordiv $across + $((i * 256 / across))" "t mod $across * 8" "$wide"
    done
}

# operand NAME MEMREF ITS_TYPE FIRST_ROW STEP: a lane's share of 32 rows and 8 columns.
operand() { load "$1" "$2" "$3" "$4 + t mod 32" "$(($5 * 8)) + t mod 64 floordiv 32 * 4" "$half"; }

# finish NAME FIRST_ROW FIRST_COLUMN: stores an accumulator.
finish() {
    local e
    for ((e = 0; e < 16; e++)); do
        echo "%$1_$e = vector.extract_strided_slice %$1 {offsets = [$e], sizes = [1], strides = [1]} : $sum to vector<1xf32>"
        store "$1_$e" out "$output" "$2 + $((e - e % 4 + e)) + t mod 64 floordiv 32 * 4" "$3 + t mod 32" 'vector<1xf32>'
    done
}

gemm() {
    local rows=$1 columns=$2 depth=$3 down=$(($1 / 64)) across=$(($2 / 64)) steps=$(($3 / 8))
    local starts=() types=() ends=() results=() i j s
    local a_row="t floordiv 128 * $((rows / 2))" b_row="t floordiv 64 mod 2 * $((columns / 2))"
    start 'a b' "%as: $(tile "$rows" "$depth"), %bs: $(tile "$columns" "$depth")" "$depth"
    for ((i = 0; i < down * across; i++)); do
        starts+=("%sum${i}_0 = %zero") types+=("$sum") ends+=("%sum${i}_$steps") results+=("%r$i")
    done
    if [[ $4 == prefetching ]]; then
        fetch first_a a "$rows" "$depth" "x * $rows" 0
        fetch first_b b "$columns" "$depth" "y * $columns" 0
        for s in "a $rows" "b $columns"; do
            for ((i = 0; i < ${s#* } * steps / 256; i++)); do
                j=${s% *}$i
                starts+=("%now_$j = %first_$j") types+=("$wide") ends+=("%next_$j") results+=("%last_$j")
            done
        done
    fi
    echo "$(join "${results[@]}") = scf.for %k = %c0 to %end step %step iter_args($(join "${starts[@]}")) -> ($(join "${types[@]}")) {"
    if [[ $4 == plain ]]; then
        fetch now_a a "$rows" "$depth" "x * $rows" k
        fetch now_b b "$columns" "$depth" "y * $columns" k
    fi
    echo amdgpu.lds_barrier
    stage now_a as "$rows" "$depth"
    stage now_b bs "$columns" "$depth"
    echo amdgpu.lds_barrier
    if [[ $4 == prefetching ]]; then
        fetch next_a a "$rows" "$depth" "x * $rows" "(k + $depth) mod $size"
        fetch next_b b "$columns" "$depth" "y * $columns" "(k + $depth) mod $size"
    fi
    for ((s = 0; s < steps; s++)); do
        for ((i = 0; i < down; i++)); do operand "p${s}_$i" as "$(tile "$rows" "$depth")" "$a_row + $((i * 32))" "$s"; done
        for ((j = 0; j < across; j++)); do operand "q${s}_$j" bs "$(tile "$columns" "$depth")" "$b_row + $((j * 32))" "$s"; done
        for ((i = 0; i < down * across; i++)); do
            mfma "sum${i}_$((s + 1))" "p${s}_$((i / across))" "q${s}_$((i % across))" "sum${i}_$s"
        done
    done
    echo "scf.yield $(join "${ends[@]}") : $(join "${types[@]}") }"
    for ((i = 0; i < down * across; i++)); do
        j=$((i / across))
        finish "r$i" "x * $rows + $a_row + $((j * 32))" "y * $columns + $b_row + $((i % across * 32))"
    done
    echo "gpu.return }}"
}

# A lane holds 16 scores of one query, and the lane 32 further on the other 16.
softmax() {
    cat <<END
%own = vector.reduction <maxnumf>, %$1, %top : $sum into f32
%other, %valid = gpu.shuffle xor %own, %c32, %c64 : f32
%new_top = arith.maxnumf %own, %other : f32
%drop = arith.subf %top, %new_top : f32
%scale = math.exp2 %drop : f32
%tops = vector.broadcast %new_top : f32 to $sum
%scales = vector.broadcast %scale : f32 to $sum
%shifted = arith.subf %$1, %tops : $sum
%weights = math.exp2 %shifted : $sum
%kept = arith.mulf %total, %scale : f32
%new_total = vector.reduction <add>, %weights, %kept : $sum into f32
%halves = arith.truncf %weights : $sum to vector<16xf16>
END
}

attention() {
    local head=$1 starts=("%top = %lowest" "%total = %none") types=(f32 f32) ends=(%new_top %new_total) results=(%rt %rs) i s
    local query="x * 128 + t floordiv 64 * 32"
    start 'q keys values' "%ks: $(tile 32 "$head"), %vs: $(tile "$head" 32)" 32
    echo "%c32 = arith.constant 32 : i32  %c64 = arith.constant 64 : i32"
    echo "%lowest = arith.constant -1.0e30 : f32  %none = arith.constant 0.0 : f32  %score0 = arith.constant dense<0.0> : $sum"
    for ((s = 0; s < head / 8; s++)); do operand "q$s" q "$input" "$query" "$s"; done
    for ((i = 0; i < head / 32; i++)); do
        starts+=("%o$i = %zero") types+=("$sum") ends+=("%o${i}_4") results+=("%r$i")
    done
    echo "$(join "${results[@]}") = scf.for %k = %c0 to %end step %step iter_args($(join "${starts[@]}")) -> ($(join "${types[@]}")) {"
    fetch new_key keys 32 "$head" k 0
    fetch new_value values "$head" 32 0 k
    echo amdgpu.lds_barrier
    stage new_key ks 32 "$head"
    stage new_value vs "$head" 32
    echo amdgpu.lds_barrier
    for ((s = 0; s < head / 8; s++)); do
        operand "key$s" ks "$(tile 32 "$head")" 0 "$s"
        mfma "score$((s + 1))" "key$s" "q$s" "score$s"
    done
    softmax "score$s"
    for ((i = 0; i < head / 32; i++)); do echo "%o${i}_0 = arith.mulf %o$i, %scales : $sum"; done
    for ((s = 0; s < 4; s++)); do
        echo "%p$s = vector.extract_strided_slice %halves {offsets = [$((4 * s))], sizes = [4], strides = [1]} : vector<16xf16> to $half"
        for ((i = 0; i < head / 32; i++)); do
            operand "v${s}_$i" vs "$(tile "$head" 32)" $((i * 32)) "$s"
            mfma "o${i}_$((s + 1))" "v${s}_$i" "p$s" "o${i}_$s"
        done
    done
    echo "scf.yield $(join "${ends[@]}") : $(join "${types[@]}") }"
    echo "%rest, %is_there = gpu.shuffle xor %rs, %c32, %c64 : f32  %all = arith.addf %rs, %rest : f32"
    echo "%alls = vector.broadcast %all : f32 to $sum"
    for ((i = 0; i < head / 32; i++)); do
        echo "%mean$i = arith.divf %r$i, %alls : $sum"
        finish "mean$i" $((i * 32)) "$query"
    done
    echo "gpu.return }}"
}

case "${1:-}" in
gemm | attention) "$@" ;;
*)
    echo "Usage: generate.sh gemm ROWS COLUMNS DEPTH plain|prefetching, or generate.sh attention HEAD" >&2
    exit 2
    ;;
esac
