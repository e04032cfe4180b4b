#!/bin/sh
# Imports one MLIR release into dialects/*/definitions.irkdef, keeping the rows of the other releases.
#
#     dialects/regenerate.sh 22 /usr/lib/llvm-22/include llvm-tblgen-22 [DIALECT...]
#
# Or imports dialects from the sources of another project:
#
#     dialects/regenerate.sh --from SOURCE_DIR /usr/lib/llvm-22/include llvm-tblgen-22 DIALECT...
#
# IRKIT names the command, by default build/irkit. See docs/definitions.md.
set -eu

project=
if [ "${1:-}" = --from ]; then
    shift
    project=${1:-}
fi
if [ $# -lt 3 ]; then
    echo "usage: $0 RELEASE|--from SOURCE_DIR INCLUDE_DIR LLVM_TBLGEN [DIALECT...]" >&2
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
    case " $open " in *" $dialect "*) ;; *) set -- "$@" --complete ;; esac
    "$irkit" import-dialect "$@" --name "$dialect" --release "$release" -o "$output"
}

# Imports a dialect from one file of the project, less the entries that are written by hand.
import_from_project() {
    "$tblgen" --dump-json -I "$include" -I "$project" -I "$project/include" "$project/$2" -o "$scratch/ops.json"
    "$irkit" import-dialect "$scratch/ops.json" --name "$1" -o "$scratch/imported"
    awk 'FNR == NR { if ($1 == "entry") by_hand[$2] = 1; next }
         /^[a-z]/ { is_kept = !($1 == "entry" && $2 in by_hand) }
         is_kept' "$here/$1/entries.irkdef" "$scratch/imported" >"$here/$1/definitions.irkdef"
}

if [ -n "$project" ]; then
    for dialect in "$@"; do
        file=$(awk -v name="$dialect" '$1 == "project" && $2 == name { print $3 }' "$here/sources.txt")
        import_from_project "$dialect" "${file:?sources.txt names no project for $dialect}"
    done
    exit
fi

newest=$(awk '$1 == "newest" { print $2 }' "$here/sources.txt")
open=$(sed -n 's/^open //p' "$here/sources.txt")
grep -v -E '^(#|newest|open |project|$)' "$here/sources.txt" | while read -r dialect releases patterns; do
    if [ $# -gt 0 ]; then
        case " $* " in *" $dialect "*) import "$dialect" "$patterns" ;; esac
    elif [ "$releases" = all ] || [ "$release" -ge "$newest" ]; then
        import "$dialect" "$patterns"
    fi
done
