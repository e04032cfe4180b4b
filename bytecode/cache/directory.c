/* Reads and writes the objects of a cache directory. */
#include "bytecode/cache/directory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    READ_SIZE = 1 << 18,
};

static bool path_with_suffix(const irk_store *directory, irk_digest name, const char *suffix, char *path) {
    char hex[IRK_DIGEST_HEX_SIZE + 1];
    irk_digest_spell(name, hex);
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/%.2s/%s%s", directory->place, hex, hex, suffix) < PATH_MAX;
}

bool irk_object_path(const irk_store *directory, irk_object_kind kind, irk_digest name, char *path) {
    return path_with_suffix(directory, name, kind == IRK_OBJECT_ENTRY ? IRK_ENTRY_SUFFIX : IRK_CHUNK_SUFFIX,
                            path);
}

bool irk_directory_stat(const irk_store *directory, irk_object_kind kind, irk_digest name,
                        struct stat *facts) {
    char path[PATH_MAX];
    return irk_object_path(directory, kind, name, path) && stat(path, facts) == 0;
}

bool irk_directory_remove(const irk_store *directory, irk_object_kind kind, irk_digest name) {
    char path[PATH_MAX];
    return irk_object_path(directory, kind, name, path) && unlink(path) == 0;
}

/* Closes a file after a failure or a success, and keeps the first cause. */
static bool close_after(int descriptor, bool is_done) {
    int cause = errno;
    bool is_closed = close(descriptor) == 0;
    errno = is_done ? errno : cause;
    return is_done && is_closed;
}

static bool receive(int descriptor, irk_request *request) {
    irk_buffer *received = request->received;
    struct stat facts;
    if (fstat(descriptor, &facts) != 0) {
        return false;
    }
    for (size_t left = (size_t)facts.st_size; left > 0;) {
        size_t wanted = IRK_MIN(left, (size_t)READ_SIZE);
        ssize_t size = irk_buffer_reserve(received, wanted)
                           ? read(descriptor, received->data + received->size, wanted)
                           : 0;
        if (size <= 0) {
            return size == 0;
        }
        received->size += (size_t)size;
        left = request->wants_more(request) ? left - (size_t)size : 0;
    }
    return true;
}

static bool fetch_one(const irk_store *directory, irk_request *request) {
    char path[PATH_MAX];
    /* A pipe that was put there must not hang a build. */
    int descriptor = irk_object_path(directory, request->kind, request->name, path)
                         ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
                         : -1;
    if (descriptor < 0) {
        return errno == ENOENT || errno == ENOTDIR;
    }
    if (request->renews) {
        futimens(descriptor, NULL);
    }
    request->is_found = close_after(descriptor, receive(descriptor, request));
    return request->is_found;
}

/* What cannot be read counts as lacking, so that a put replaces it. */
static bool fetch(irk_store *directory, irk_request *requests, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!fetch_one(directory, &requests[i])) {
            irk_store_warn(directory, "cannot read from the cache: %s", strerror(errno));
        }
    }
    return true;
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
static int create_temporary(const irk_store *directory, irk_digest name, char *path) {
    uint64_t random = 0;
    char suffix[sizeof IRK_TEMPORARY_SUFFIX + 2 * sizeof random];
    if (getrandom(&random, sizeof random, 0) < 0 ||
        snprintf(suffix, sizeof suffix, IRK_TEMPORARY_SUFFIX "%016jx", (uintmax_t)random) < 0 ||
        !path_with_suffix(directory, name, suffix, path)) {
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

/* There is no fsync: an object that a power cut tears fails its checksum, and is a miss. Returns 0 or an
 * errno. */
static int keep_one(const irk_store *directory, const irk_request *request) {
    char temporary[PATH_MAX];
    char path[PATH_MAX];
    int descriptor = create_temporary(directory, request->name, temporary);
    if (descriptor >= 0 && close_after(descriptor, write_all(descriptor, request->sent)) &&
        irk_object_path(directory, request->kind, request->name, path) && rename(temporary, path) == 0) {
        return 0;
    }
    int cause = errno;
    if (descriptor >= 0) {
        unlink(temporary);
    }
    return cause;
}

/* Signals wait for the few megabytes of a batch, so that they leave no temporary file. */
static bool keep(irk_store *directory, irk_request *requests, size_t count) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    uint64_t size = 0;
    int cause = 0;
    for (size_t i = 0; i < count && !cause; i++) {
        cause = keep_one(directory, &requests[i]);
        size += cause ? 0 : requests[i].sent.size;
    }
    bool has_room = irk_ledger_add(directory, size);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (cause) {
        return irk_store_warn(directory, "cannot write to the cache: %s", strerror(cause));
    }
    if (!has_room && requests[0].kind == IRK_OBJECT_ENTRY) {
        irk_directory_evict(directory, requests[0].name);
    }
    return true;
}

const irk_protocol irk_directory_protocol = {.fetch = fetch, .keep = keep};
