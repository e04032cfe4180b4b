#!/usr/bin/env bash
# Builds, tests and demonstrates irkit, first installing the Debian packages that are missing.
set -euo pipefail
cd "$(dirname "$0")"

build_packages=(gcc libc6-dev cmake ninja-build pkg-config libzstd-dev libxxhash-dev libjansson-dev libtommath-dev
    libcriterion-dev llvm-22-dev lld-22 libcurl4-openssl-dev libhiredis-dev)
python_packages=(python3-dev)
test_packages=(g++ git file dpkg-dev zstd mlir-22-tools libmlir-22-dev llvm-22-tools mlir-19-tools mlir-16-tools clang-22
    libclang-rt-22-dev redis-server nginx-light openssl time)
lint_packages=(clang-format-22 clang-tidy-22 shellcheck)
jax_packages=(jax jax=0.10.2 'jaxlib=0.10.2=cpu*' python-flatbuffers absl-py)
pip_packages=(scikit-build-core python=3.11 pip numpy)

usage() {
    cat <<'END'
Usage: ./dev.sh COMMAND

  build   build build/irkit for release
  python  build the Python module into build/python
  demo    transform, schedule and compile the kernel in examples/, and show what changed
  test    run all tests, in the release build and under ASan and UBSan, and fuzz briefly
  lint    check formatting, and run clang-tidy, shellcheck, ruff and mypy
  format  format all C files
  hunt    compare generated programs before and after passes and scripts; takes SECONDS and FIRST_SEED
  bench   time irkit beside mlir-opt 22 and jaxlib; further arguments go to the benchmark
  bench kernels [--mcpu CHIP] [FILE...]
          compare --schedule with LLVM's best option, on the project's kernels or on those named
END
}

install_missing() {
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs packages from conda-forge into build-tools/FIRST_PACKAGE, where tests look for them.
install_from_conda_forge() {
    local folder=$PWD/build-tools/$1
    [[ $(cat "$folder/.installed" 2>/dev/null) != "$*" ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "The tests need $* from conda-forge. Install micromamba, put it on the PATH, and run this again." >&2
        return 1
    fi
    echo "Installing $*"
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels -c conda-forge "$@"
    echo "$*" >"$folder/.installed"
}

configure() {
    local folder=$1
    shift
    cmake -S . -B "$folder" -G Ninja -DIRKIT_WERROR=ON --log-level=WARNING "$@"
}

build() {
    install_missing "${build_packages[@]}"
    configure build -DCMAKE_BUILD_TYPE=Release
    cmake --build build --target "${@:-irkit}"
}

# The module is on the stable ABI, so any Python from 3.11 on imports what Debian's headers give.
with_python=(-DIRKIT_PYTHON=ON -DPython_EXECUTABLE=/usr/bin/python3)

build_with_python() {
    install_missing "${build_packages[@]}" "${python_packages[@]}"
    configure build -DCMAKE_BUILD_TYPE=Release "${with_python[@]}"
    cmake --build build --target "$@"
}

run_tests() {
    install_missing "${build_packages[@]}" "${python_packages[@]}" "${test_packages[@]}"
    install_from_conda_forge minio-server
    install_from_conda_forge safetensors numpy
    install_from_conda_forge "${jax_packages[@]}"
    install_from_conda_forge "${pip_packages[@]}"
    build_with_python all
    ctest --test-dir build --output-on-failure --parallel "$(nproc)"

    configure build-sanitized -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1' -DIRKIT_SANITIZE=address,undefined \
        "${with_python[@]}"
    cmake --build build-sanitized
    ctest --test-dir build-sanitized --output-on-failure --parallel "$(nproc)"

    # libFuzzer needs Clang.
    configure build-fuzz -DCMAKE_C_COMPILER=clang-22 -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-g1 \
        -DIRKIT_SANITIZE=address,undefined,fuzzer-no-link
    cmake --build build-fuzz --target harnesses
    ctest --test-dir build-fuzz --output-on-failure --parallel "$(nproc)" --tests-regex '^(fuzz_|example_harness)'
}

sources() {
    find . \( -path './build*' -o -name .git \) -prune -o -name "$1" -print
}

lint() {
    install_missing "${build_packages[@]}" "${python_packages[@]}" "${lint_packages[@]}"
    sources '*.[ch]' | xargs clang-format-22 --dry-run --Werror
    sources '*.sh' | xargs shellcheck .ci/run
    install_from_conda_forge ruff
    build-tools/ruff/bin/ruff check --no-cache examples test tools
    build-tools/ruff/bin/ruff format --no-cache --check examples test tools
    install_from_conda_forge mypy
    MYPYPATH=tools/python build-tools/mypy/bin/mypy --cache-dir /dev/null --strict --python-version 3.11 \
        tools/python/irkit examples/fuzz_compiler.py
    configure build-lint -DCMAKE_BUILD_TYPE=Debug "${with_python[@]}"
    sources '*.c' | xargs -P "$(nproc)" -n 16 clang-tidy-22 --quiet -p build-lint
}

case "${1:-}" in
build) build ;;
python)
    build_with_python irkit irkit_python
    echo "To import it: export PYTHONPATH=$PWD/build/python"
    ;;
demo)
    build
    examples/demo.sh build/irkit build/demo
    ;;
test) run_tests ;;
lint) lint ;;
hunt) install_missing mlir-22-tools && build irkit && test/fuzz/differential.sh build/irkit "${@:2}" ;;
format) sources '*.[ch]' | xargs clang-format-22 -i ;;
bench)
    if [[ ${2:-} == kernels ]]; then
        install_missing llvm-22
        build
        root=$PWD
        cd - >/dev/null # The files are named from the caller's folder.
        exec "$root/test/bench/kernels/run.sh" "$root/build/irkit" "${@:3}"
    fi
    install_missing mlir-22-tools zstd
    build irkit irkit-bench irkit-bench-mutants irkit-bench-cache
    build/irkit-bench "${@:2}"
    build/irkit-bench-mutants
    build/irkit-bench-cache
    install_from_conda_forge "${jax_packages[@]}"
    build-tools/jax/bin/python test/bench/stablehlo.py build/irkit
    ;;
-h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
