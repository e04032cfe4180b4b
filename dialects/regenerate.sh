#!/bin/sh
# Imports one MLIR release into dialects/*/definitions.irkdef, keeping the rows of the other releases.
#
#     dialects/regenerate.sh 22 /usr/lib/llvm-22/include llvm-tblgen-22 [DIALECT...]
#
# IRKIT names the command, by default build/irkit. See docs/definitions.md.
set -eu

if [ $# -lt 3 ]; then
    echo "usage: $0 RELEASE INCLUDE_DIR LLVM_TBLGEN [DIALECT...]" >&2
    exit 2
fi
release=$1
include=$2
tblgen=$3
shift 3
here=$(cd "$(dirname "$0")" && pwd)
irkit=${IRKIT:-$here/../build/irkit}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Imports a dialect from those of the files, given as patterns under mlir/Dialect, that the release has.
import() {
    dialect=$1
    rm -f "$scratch"/*.json
    for pattern in $2; do
        for file in "$include"/mlir/Dialect/$pattern; do
            [ -f "$file" ] || continue
            "$tblgen" --dump-json -I "$include" -I "$(dirname "$file")" "$file" \
                -o "$scratch/$(basename "$file" .td).json"
        done
    done
    set -- "$scratch"/*.json
    [ -f "$1" ] || return 0
    output=$here/$dialect/definitions.irkdef
    mkdir -p "$here/$dialect"
    [ ! -f "$output" ] || set -- "$@" --merge "$output"
    "$irkit" import-dialect "$@" --name "$dialect" --release "$release" -o "$output"
}

newest=$(awk '$1 == "newest" { print $2 }' "$here/sources.txt")
grep -v -e '^#' -e '^newest' -e '^$' "$here/sources.txt" | while read -r dialect releases patterns; do
    if [ $# -gt 0 ]; then
        case " $* " in *" $dialect "*) import "$dialect" "$patterns" ;; esac
    elif [ "$releases" = all ] || [ "$release" -ge "$newest" ]; then
        import "$dialect" "$patterns"
    fi
done
