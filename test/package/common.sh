# shellcheck shell=bash disable=SC2034
# Sourced by the package tests, whose argument is the build folder. They work in a folder outside the checkout.
set -euo pipefail
build=$(realpath "$1")
source=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Builds the consumer with these CMake arguments, and has both of its programs write a file that mlir-opt 19 reads.
build_consumer() {
    cp -r "$source/test/package/consumer" "$source/examples/model.mlir" .
    cp "$source"/examples/{convert,quantize}.c consumer
    cmake -S consumer -B consumer/build -G Ninja --log-level=WARNING "$@"
    cmake --build consumer/build | tail -n 1
    for program in with_irkit with_static; do
        "consumer/build/$program" model.mlir "$program.mlirbc" 19
        mlir-opt-19 "$program.mlirbc" | grep 'func.func @main'
    done
}
