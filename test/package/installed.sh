#!/usr/bin/env bash
# Unpacks the Debian package, and uses each of its parts.
# shellcheck source=test/package/common.sh
source "$(dirname "$0")/common.sh"

cpack --config "$build/CPackConfig.cmake" -B package | tail -n 1
dpkg-deb --field package/irkit_*.deb Depends | grep libzstd
dpkg-deb --extract package/irkit_*.deb root
prefix=$scratch/root/usr

"$prefix/share/doc/irkit/examples/demo.sh" "$prefix/bin/irkit" demo | tail -n 1
mlir-opt-22 demo/out.mlirbc | grep -c rocdl.sched.barrier
grep '^\.SS irkit opt' "$prefix/share/man/man1/irkit.1"

# shellcheck source=tools/cli/completion.sh
source "$prefix/share/bash-completion/completions/irkit"
COMP_WORDS=(irkit conv) COMP_CWORD=1
_irkit "$prefix/bin/irkit"
test "${COMPREPLY[*]}" = convert
COMP_WORDS=(irkit opt --mlir-r) COMP_CWORD=2
_irkit "$prefix/bin/irkit"
test "${COMPREPLY[*]}" = --mlir-release

for header in "$prefix"/include/irkit/*.h; do
    cc -std=c17 -Wall -Wextra -pedantic -Werror -I "$prefix/include" -fsyntax-only -x c "$header"
    c++ -std=c++17 -Wall -Wextra -pedantic -Werror -I "$prefix/include" -fsyntax-only -x c++ "$header"
done

library=$(dirname "$(find "$prefix" -name libirkit.so)")
foreign=$({ nm -D --defined-only "$library/libirkit.so" && nm -g --defined-only "$library/libirkit.a"; } |
    awk 'NF == 3 && $3 !~ /^irk_/')
test -z "$foreign" || {
    echo "Symbols without the prefix irk_: $foreign"
    exit 1
}

read -r -a flags < <(PKG_CONFIG_PATH=$library/pkgconfig pkg-config --cflags --libs irkit)
echo '#include <irkit/context.h>
int main() { return irk_version()[0] == 0; }' | c++ -x c++ - "${flags[@]}" -o from_cpp
LD_LIBRARY_PATH=$library ./from_cpp

build_consumer -DCMAKE_PREFIX_PATH="$prefix"

# A pass from outside: its output has the new weights and not the old, and its error ends the run.
consumer/build/quantize "$source/test/package/weights.mlir" quantized.mlirbc 'quantize{min-elements=4},cse'
mlir-opt-22 --mlir-print-debuginfo --mlir-print-local-scope quantized.mlirbc >quantized.mlir
grep -F 'dense<2.000000e+00> : tensor<4xf32> loc("quantized"("model.py":3:7))' quantized.mlir
grep -F 'dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>' quantized.mlir
mlir-opt-22 quantized.mlirbc | grep -o '[a-z0-9_]*: "0x.*"' >resources
diff resources - <<'END'
layer_i8: "0x0100000001813200"
weights_i8: "0x0100000001FE7F20"
END
sed 's/31.75/0x7F80/' "$source/test/package/weights.mlir" >infinite.mlir
consumer/build/quantize infinite.mlir none.mlirbc 'quantize{min-elements=4}' 2>errors && exit 1
grep -F "infinite.mlir:4: 'arith.constant' op cannot be quantized: weight #2 is not finite" errors
test ! -e none.mlirbc
