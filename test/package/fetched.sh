#!/usr/bin/env bash
# Builds irkit inside a user's project through FetchContent, without LLVM, libcurl and hiredis.
# shellcheck source=test/package/common.sh
source "$(dirname "$0")/common.sh"

mkdir repository
cp -r "$source"/{CMakeLists.txt,cmake,include,ir,bytecode,dialects,passes,tools,fuzz} repository
git -C repository init -q -b main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@example.invalid commit -q -m "The working tree"
build_consumer -DIRKIT_URL="file://$scratch/repository" -DIRKIT_OPTIONAL_LIBRARIES=OFF

# Asserts that the command fails and names the package to install.
asks_for() {
    local message
    if message=$(consumer/build/_deps/irkit-build/irkit "${@:2}" 2>&1); then
        return 1
    fi
    grep "install $1" <<<"$message"
}
asks_for llvm-22-dev run model.mlir 3
asks_for libhiredis-dev cache get key --cache redis://127.0.0.1
asks_for libcurl4-openssl-dev cache get key --cache http://127.0.0.1
