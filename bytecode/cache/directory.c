/* Reads and writes the entries of a cache directory. */
#include "bytecode/cache/directory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

bool irk_entry_path(const irk_cache *cache, const char *name, const char *suffix, char *path) {
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/%.2s/%s%s", cache->directory, name, name, suffix) < PATH_MAX;
}

static bool read_to_end(int descriptor, irk_buffer *content) {
    struct stat facts;
    if (fstat(descriptor, &facts) != 0 || !irk_buffer_reserve(content, (size_t)facts.st_size)) {
        return false;
    }
    for (size_t left = (size_t)facts.st_size; left > 0;) {
        ssize_t size = read(descriptor, content->data + content->size, left);
        if (size <= 0) {
            return size == 0;
        }
        content->size += (size_t)size;
        left -= (size_t)size;
    }
    return true;
}

/* Closes a file after a failure or a success, and keeps the first cause. */
static bool close_after(int descriptor, bool is_done) {
    int cause = errno;
    bool is_closed = close(descriptor) == 0;
    errno = is_done ? errno : cause;
    return is_done && is_closed;
}

bool irk_read_whole_file(const char *path, irk_buffer *content) {
    int descriptor =
        open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); /* A pipe put there must not hang a build. */
    return descriptor >= 0 && close_after(descriptor, read_to_end(descriptor, content));
}

irk_store_result irk_directory_fetch(irk_cache *cache, const char *name, irk_buffer *entry) {
    char path[PATH_MAX];
    if (!irk_entry_path(cache, name, IRK_ENTRY_SUFFIX, path) || !irk_read_whole_file(path, entry)) {
        if (errno == ENOENT || errno == ENOTDIR || entry->failed) {
            return IRK_STORE_MISS;
        }
        return irk_cache_warn(cache, irk_string_of(cache->directory), "cannot read from the cache: %s",
                              strerror(errno));
    }
    if (!cache->is_read_only) {
        utimensat(AT_FDCWD, path, NULL, 0);
    }
    return IRK_STORE_DONE;
}

/* Creates the folders that lead to a file. Opening it tells whether that worked. */
static void create_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, ACCESSPERMS);
        *slash = '/';
    }
}

/* The name is random, since writers on several machines may share the directory. The mode follows the umask.
 */
static int create_temporary(const irk_cache *cache, const char *name, char *path) {
    uint64_t random = 0;
    char suffix[sizeof IRK_TEMPORARY_SUFFIX + 2 * sizeof random];
    if (getrandom(&random, sizeof random, 0) < 0 ||
        snprintf(suffix, sizeof suffix, IRK_TEMPORARY_SUFFIX "%016jx", (uintmax_t)random) < 0 ||
        !irk_entry_path(cache, name, suffix, path)) {
        return -1;
    }
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0 && errno == ENOENT) {
        create_folders(path);
        descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    }
    return descriptor;
}

static bool write_all(int descriptor, irk_string bytes) {
    while (bytes.size > 0) {
        ssize_t size = write(descriptor, bytes.data, bytes.size);
        if (size < 0) {
            return false;
        }
        bytes = irk_string_drop(bytes, (size_t)size);
    }
    return true;
}

/* There is no fsync: an entry that a power cut tears fails its checksum, and is a miss. */
irk_store_result irk_directory_keep(irk_cache *cache, const char *name, irk_string entry) {
    char temporary[PATH_MAX];
    char path[PATH_MAX];
    int descriptor = create_temporary(cache, name, temporary);
    if (descriptor >= 0 && close_after(descriptor, write_all(descriptor, entry)) &&
        irk_entry_path(cache, name, IRK_ENTRY_SUFFIX, path) && rename(temporary, path) == 0) {
        irk_ledger_add(cache, entry.size);
        return IRK_STORE_DONE;
    }
    irk_cache_warn(cache, irk_string_of(cache->directory), "cannot write to the cache: %s", strerror(errno));
    if (descriptor >= 0) {
        unlink(temporary);
    }
    return IRK_STORE_FAULT;
}
