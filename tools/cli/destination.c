#include "tools/cli/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40, /* As many as the kernel follows. */
};

static int folder_size_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static bool join(char *path, int folder_size, const char *name) {
    if (snprintf(path + folder_size, (size_t)(PATH_MAX - folder_size), "%s", name) >=
        PATH_MAX - folder_size) {
        errno = ENAMETOOLONG;
        return false;
    }
    return true;
}

/* A link under /proc stands for an open file. The path that it shows is only a description. */
static bool names_an_open_file(irk_destination *found) {
    int folder_size = folder_size_of(found->path);
    char folder[PATH_MAX];
    char real[PATH_MAX];
    char own[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", folder_size, found->path);
    if (!realpath(folder, real) || strncmp(real, "/proc/", strlen("/proc/")) != 0) {
        return false;
    }
    bool is_own = realpath("/proc/self/fd", own) && strcmp(real, own) == 0;
    found->kind = is_own ? IRK_TO_DESCRIPTOR : IRK_TO_STREAM;
    found->descriptor = (int)strtol(found->path + folder_size, NULL, 10);
    return true;
}

/* All that the command opens itself is closed on exec. */
static bool is_inherited(int descriptor) {
    bool has_no_flags = fcntl(descriptor, F_GETFD) == 0;
    errno = EBADF;
    return has_no_flags;
}

static bool follow_links(irk_destination *found) {
    for (int count = 0; count <= MOST_LINKS; count++) {
        char target[PATH_MAX];
        ssize_t size = readlink(found->path, target, sizeof target - 1);
        if (size < 0) {
            return true;
        }
        if (names_an_open_file(found)) {
            return found->kind != IRK_TO_DESCRIPTOR || is_inherited(found->descriptor);
        }
        target[size] = '\0';
        if (!join(found->path, target[0] == '/' ? 0 : folder_size_of(found->path), target)) {
            return false;
        }
    }
    errno = ELOOP;
    return false;
}

bool irk_find_destination(const char *name, irk_destination *found) {
    /* The kernel goes first, since it refuses to follow some links, such as a stranger's in /tmp. */
    bool exists = stat(name, &found->old) == 0;
    if (!exists && (errno != ENOENT || !*name)) {
        return false;
    }
    found->kind = IRK_TO_NEW_FILE;
    if (exists) {
        found->kind = S_ISREG(found->old.st_mode) ? IRK_TO_OLD_FILE : IRK_TO_STREAM;
    }
    return join(found->path, 0, name) && follow_links(found);
}
