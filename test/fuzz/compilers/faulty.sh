#!/bin/sh
# A compiler with a fault for each op that a test names in its environment. It stops the campaign, which is its parent,
# once that has reduced $WANTED findings, so that no test waits for a time limit.
for input; do :; done
[ "$(grep -c '"reduced": true' out/findings.json 2>/dev/null)" = "$WANTED" ] && kill -INT "$PPID"
text=$(irkit print --generic "$input")
has() { [ -n "$1" ] && case $text in *"\"$1\""*) ;; *) false ;; esac }
case " $* " in *"$NEEDED_FIRST"*"$NEEDED_NEXT"*) ;; *) exit 0 ;; esac
if has "$ASSERTS"; then
    echo "faulty: /home/$$/Fold.cpp:88: void fold(): Assertion \`folded' failed on the op at 0x7f3a$$" >&2
    kill -ABRT $$
fi
has "$DIES" && kill -SEGV $$
has "$HANGS" && { sleep 1000 & echo $! >>sleepers; wait; }
has "$GROWS" && head -c 1G /dev/zero | tail -c 1G | tail -n 1
has "$REFUSES" && echo "$input: error: no" >&2 && exit 1
exit 0
