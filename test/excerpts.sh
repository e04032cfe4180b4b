#!/usr/bin/env bash
# Fails unless each ```c block of the pages stands, but for its layout, in an example, which a test builds and runs.
# Usage: excerpts.sh PAGE...
set -euo pipefail
examples=$(cat "$(dirname "$0")"/../examples/*.c | tr -d ' \n')

count=0
while IFS=: read -r page line block; do
    count=$((count + 1))
    if [[ $examples != *"$block"* ]]; then
        echo "$page:$line: no file in examples/ has this code"
        exit 1
    fi
done < <(awk '/^```$/ && start { print FILENAME ":" start ":" block; start = 0 }
              start { gsub(/ /, ""); block = block $0 }
              /^```c$/ { start = FNR; block = "" }' "$@")
((count))
