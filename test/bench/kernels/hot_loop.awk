# Prints the instructions of the loop with the most MFMAs in llc's assembly, in the order in which they run if no
# block is skipped. Branches and barriers are left out, since llvm-mca only guesses at their cost.

function visit(block,    i, successor) {
    seen[block] = 1
    for (i = 1; i <= successor_count[block]; i++) {
        successor = successors[block, i]
        if (loop[successor] == hottest && !(successor in seen))
            visit(successor)
    }
    finished[++finished_count] = block
}

/^(\.LBB[0-9_]+|; %bb\.[0-9]+):/ {
    label = /^;/ ? "line" NR : substr($1, 3, length($1) - 3)
    if (block != "" && falls_through)
        successors[block, ++successor_count[block]] = label
    block = label
    falls_through = 1
}
/Loop Header:/ { loop[block] = block }
match($0, /in Loop: Header=BB[0-9_]+/) { loop[block] = substr($0, RSTART + 16, RLENGTH - 16) }
$1 ~ /^s_c?branch/ { successors[block, ++successor_count[block]] = substr($2, 3) }
$1 == "s_branch" || $1 == "s_endpgm" { falls_through = 0 }
$1 ~ /^v_s?mfma/ && loop[block] != "" && ++mfmas[loop[block]] > most {
    most = mfmas[loop[block]]
    hottest = loop[block]
}
$1 ~ /^(s|v|ds|global|buffer|flat|scratch)_/ && $1 !~ /^s_(c?branch|barrier)/ { code[block] = code[block] $0 "\n" }

END {
    if (!most) {
        print "the kernel has no loop with an MFMA" > "/dev/stderr"
        exit 1
    }
    visit(hottest)
    while (finished_count)
        printf "%s", code[finished[finished_count--]]
}
