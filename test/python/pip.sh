#!/usr/bin/env bash
# Installs irkit with pip in a fresh environment, and runs the main job there. Usage: pip.sh BUILD wheel|git
# shellcheck source=test/package/common.sh
source "$(dirname "$0")/../package/common.sh"
unset PYTHONPATH
python=$source/build-tools/scikit-build-core/bin/python
export PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
# Optimising would take longer than all the rest.
quickly=(--quiet --no-build-isolation --config-settings cmake.build-type=None)

install_wheel() {
    mkdir no-packages
    if PKG_CONFIG_LIBDIR=$PWD/no-packages "$python" -m pip wheel "${quickly[@]}" "$source" >refusal 2>&1; then
        return 1
    fi
    grep 'apt-get install libzstd-dev libxxhash-dev libtommath-dev libjansson-dev' refusal

    (cd "$source" && "$python" -m pip wheel "${quickly[@]}" --wheel-dir "$scratch/wheels" .)
    # Another version of Python than the one that built it.
    "$source/build-tools/jax/bin/python" -m venv environment
    environment/bin/pip install --quiet wheels/irkit-*-cp311-abi3-*.whl
}

install_from_git() {
    mkdir repository
    cp -r "$source"/{.gitignore,README.md,pyproject.toml,CMakeLists.txt} repository
    cp -r "$source"/{cmake,include,ir,bytecode,dialects,passes,tools,fuzz} repository
    git -C repository init -q -b main
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid commit -q -m "The working tree"
    "$python" -m venv --system-site-packages environment # That is where scikit-build-core is.
    environment/bin/pip install "${quickly[@]}" "git+file://$scratch/repository"
    rm -rf repository
}

if [[ $2 == wheel ]]; then
    install_wheel
else
    install_from_git
fi

cp "$source"/examples/{gemm,script}.mlir "$source/test/python/main_job.py" .
"$build/irkit" opt gemm.mlir --transform script.mlir --cse --schedule --mcpu gfx942 -o expected.mlirbc
expected=$("$build/irkit" hash expected.mlirbc)
test "$(environment/bin/python main_job.py)" = "${expected%% *}"
environment/bin/irkit cache get kernel --cache store -o stored.mlirbc
environment/bin/irkit diff stored.mlirbc expected.mlirbc
