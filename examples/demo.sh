#!/usr/bin/env bash
# The main job: transform a kernel in IREE's wrapper and schedule it for gfx942. Then the same on a kernel of the
# gpu dialect, which is also compiled. Usage: demo.sh IRKIT FOLDER
set -euo pipefail
PATH=$(dirname "$(realpath "$1")"):$PATH
mkdir -p "$2"
cp "$(dirname "$0")"/{gemm,wrapped_gemm,script}.mlir "$2"
cd "$2"

show() {
    printf '\n$ %s\n' "$*"
    "$@" 2>&1
}

show irkit opt wrapped_gemm.mlir --transform script.mlir --schedule --mcpu gfx942 --schedule-report -o wrapped.mlirbc
show irkit diff wrapped_gemm.mlir wrapped.mlirbc | cut -c 1-120 || test $? = 1 # Exit status 1 says that they differ.
show irkit convert gemm.mlir -o kernel.mlirbc
show irkit convert script.mlir -o script.mlirbc
show irkit opt kernel.mlirbc --transform script.mlirbc --schedule --mcpu gfx942 -o out.mlirbc
show irkit compile out.mlirbc --emit hsaco --mcpu gfx942 -o kernel.hsaco
printf 'The code object is %s (%s bytes).\n' "$2/kernel.hsaco" "$(wc -c <kernel.hsaco)"
