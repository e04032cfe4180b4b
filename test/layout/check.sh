#!/usr/bin/env bash
# Fails on an include that points at a later folder, and on a qualified name of a dialect but builtin in ir/ or bytecode/.
# Also fails if anything in tools/ includes a private header.
# Usage: check.sh [ROOT]
set -euo pipefail
cd "${1:-$(dirname "$0")/../..}"

# A folder may include itself and those before it. The dialects, which may include each other, count as one.
folders=(
    ir/{support,number,entries,definitions,ops,analysis,accessors,symbols,verify,text}
    bytecode/{format,read,write,release,strip,hash,compare,weights,cache}
    dialects/common dialects
    passes/{driver,module,scalar,symbols,inline,loop,structured,pdl,transform,amdgpu,llvm,without_llvm,registry}
    fuzz/{common,generate,mutate,reduce,campaign,drivers}
    tools/{cli,importer,steps,commands,python}
)

wrong_includes() {
    grep -rnE '^#include "' --include='*.[ch]' ir bytecode dialects passes fuzz tools | awk -F '[:"]' -v order="${folders[*]}" '
        function rank(path, i) {
            for (i = 1; i <= count; i++) {
                if (index(path, folder[i] "/") == 1) return i
            }
            return count + 1
        }
        BEGIN { count = split(order, folder, " ") }
        rank($1) > count { print $1 ": it lies in no folder of the layout"; next }
        $4 !~ /^irkit\// && rank($4) > rank($1) { print $1 ":" $2 ": it includes " $4 ", which comes later" }'
}

# Code generation is the exception: LLVM may end its process, which only the command can guard against.
private_includes() {
    grep -rnE '^#include "' --include='*.[ch]' tools | grep -vE '"(irkit|tools)/' |
        grep -vE '^tools/commands/(compile|run)\.c:.*"passes/llvm/compile\.h"' | sed 's/$/: tools include public headers only/'
}

foreign_names() {
    local dialects
    dialects=$(find dialects -mindepth 1 -maxdepth 1 -type d ! -name builtin ! -name common -printf '%f|')
    grep -rnE "(\"|#|\"([^\"]*[ <(])?!)(${dialects%|})\\.[a-z_%\"]" --include='*.[ch]' ir bytecode || [[ $? == 1 ]]
}

faults=$(wrong_includes && { private_includes || [[ $? == 1 ]]; } && foreign_names)
echo "$faults"
[[ -z $faults ]]
