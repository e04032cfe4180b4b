#!/usr/bin/env bash
# Fails if an exported function, a command or a flag of interface.txt is gone, or if a new one is not listed there.
# With --add as its second argument it adds the new ones; nothing is ever taken out.
# shellcheck source=test/package/common.sh
source "$(dirname "$0")/common.sh"
export LC_ALL=C
promised=$source/test/package/interface.txt

{
    nm -D --defined-only "$build/libirkit.so" | awk '{ print $3 }'
    for command in $("$build/irkit" --help | sed -n 's/^  \([a-z][a-z-]*\) .*/\1/p'); do
        "$build/irkit" "$command" --options | sed "s/^/irkit $command /"
    done
} | sort -u >present

if [[ ${2:-} == --add ]]; then
    sort -u present "$promised" -o "$promised"
fi
comm -23 "$promised" present | sed 's/^/Gone: /' >differences
comm -13 "$promised" present | sed 's/^/Not listed: /' >>differences
cat differences
test ! -s differences
