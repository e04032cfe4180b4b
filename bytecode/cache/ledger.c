/* Estimates a directory's size without listing it. The ledger is a run of 8-byte numbers: its format, the
 * size when the directory was last counted, and the size of each batch added since. Appends are atomic. A
 * ledger that is lost, damaged or of another format only causes a count, which replaces it. */
#include "bytecode/cache/directory.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LEDGER_FORMAT = 1,
    /* A longer ledger is replaced by a count, which also corrects what racing processes made it miss. */
    MAX_RECORDS = 2048,
};

static int open_ledger(const irk_store *directory, int flags) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/usage.irkledger", directory->place) >= PATH_MAX) {
        return -1;
    }
    return open(path, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, DEFFILEMODE);
}

static bool shows_room(const irk_store *directory, int ledger) {
    uint64_t records[MAX_RECORDS];
    ssize_t size = pread(ledger, records, sizeof records, 0);
    if (size <= 0 || size == sizeof records || (size_t)size % sizeof *records ||
        records[0] != LEDGER_FORMAT) {
        return false;
    }
    uint64_t room = directory->cache->size_limit;
    for (size_t i = 1; i < (size_t)size / sizeof *records; i++) {
        if (__builtin_sub_overflow(room, records[i], &room)) {
            return false;
        }
    }
    return true;
}

bool irk_ledger_add(const irk_store *directory, uint64_t size) {
    int ledger = open_ledger(directory, O_RDWR | O_APPEND);
    bool has_room =
        ledger >= 0 && write(ledger, &size, sizeof size) == sizeof size && shows_room(directory, ledger);
    if (ledger >= 0) {
        close(ledger);
    }
    return has_room;
}

void irk_ledger_reset(const irk_store *directory, uint64_t size) {
    uint64_t records[] = {LEDGER_FORMAT, size};
    int ledger = open_ledger(directory, O_WRONLY | O_CREAT | O_TRUNC);
    if (ledger >= 0) {
        ssize_t written = write(ledger, records, sizeof records);
        (void)written; /* A short ledger causes the next count. */
        close(ledger);
    }
}
