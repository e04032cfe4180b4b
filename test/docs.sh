#!/usr/bin/env bash
# Runs the ```sh blocks of each page, in order, in a fresh copy of examples/. Usage: docs.sh IRKIT PAGE...
set -euo pipefail
PATH=$(dirname "$(realpath "$1")"):$PATH
examples=$(realpath "$(dirname "$0")/../examples")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset IRKIT_CACHE

failures=0
for page in "${@:2}"; do
    folder=$scratch/$(basename "$page")
    cp -r "$examples" "$folder"
    # shellcheck disable=SC2016 # The backticks are Markdown's.
    sed -n '/^```sh$/,/^```$/{/^```/!p}' "$page" >"$folder.sh"
    if ! (cd "$folder" && bash -ex "$folder.sh") >"$folder.log" 2>&1 </dev/null; then
        echo "A command in $page fails:"
        tail -n 6 "$folder.log"
        failures=$((failures + 1))
    fi
done
grep -q '^irkit ' "$scratch"/*.sh || {
    echo "No page has a command to run."
    exit 1
}
exit "$failures"
