/* Writes files so that a failure leaves the old one whole. */
#include "tools/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PENDING_CAPACITY = 1 << 14,
    /* A large piece goes out in steps, and the pages of a mapped one are given back after each. */
    STEP_SIZE = 1 << 23,
    MAX_NAME_TRIES = 1000,
};

typedef struct {
    irk_tool *tool;
    const char *name;
    int descriptor;
    size_t pending_size;
    char pending[PENDING_CAPACITY];
} file_sink;

static void release_pages(const irk_tool *tool, const char *data, size_t size) {
    for (uint32_t i = 0; i < tool->inputs.count; i++) {
        const irk_input *input = &tool->inputs.items[i];
        size_t offset = (uintptr_t)data - (uintptr_t)input->bytes.data;
        if (input->is_mapped && offset < input->bytes.size) {
            size_t into_page = offset % (size_t)sysconf(_SC_PAGESIZE);
            madvise((void *)(data - into_page), size + into_page, MADV_DONTNEED);
        }
    }
}

static bool write_all(file_sink *file, const char *data, size_t size) {
    while (size > 0) {
        ssize_t written = write(file->descriptor, data, IRK_MIN(size, (size_t)STEP_SIZE));
        if (written < 0 && errno != EINTR) {
            irk_tool_file_error(file->tool, file->name, "write");
            return false;
        }
        if (written > 0) {
            release_pages(file->tool, data, (size_t)written);
            data += written;
            size -= (size_t)written;
        }
    }
    return true;
}

static bool flush(file_sink *file) {
    size_t size = file->pending_size;
    file->pending_size = 0;
    return write_all(file, file->pending, size);
}

static bool take_piece(void *user, const void *data, size_t size) {
    file_sink *file = user;
    if (size > PENDING_CAPACITY - file->pending_size && !flush(file)) {
        return false;
    }
    if (size > PENDING_CAPACITY) {
        return write_all(file, data, size);
    }
    if (size) {
        memcpy(file->pending + file->pending_size, data, size);
        file->pending_size += size;
    }
    return true;
}

static irk_status produce_into(irk_tool *tool, const char *name, int descriptor, irk_producer *produce,
                               void *user) {
    file_sink file;
    file.tool = tool;
    file.name = name;
    file.descriptor = descriptor;
    file.pending_size = 0;
    irk_status status = produce(user, take_piece, &file);
    if (status == IRK_OK && !flush(&file)) {
        status = IRK_IO;
    }
    if (descriptor != STDOUT_FILENO && close(descriptor) != 0 && status == IRK_OK) {
        status = irk_tool_file_error(tool, name, "write");
    }
    return status;
}

/* Creates a file beside `target`, so that renaming it is atomic. Its mode follows the umask, unlike
 * mkstemp's. */
static int create_beside(const char *target, char *temporary) {
    const char *slash = strrchr(target, '/');
    int folder_size = slash ? (int)(slash - target) + 1 : 0;
    for (int attempt = 0; attempt < MAX_NAME_TRIES; attempt++) {
        if (snprintf(temporary, PATH_MAX, "%.*s.irkit-%d-%d", folder_size, target, gettid(), attempt) >=
            PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        int descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor;
        }
    }
    return -1;
}

/* `old` describes the file that is there, or is NULL. A link to it stays a link. */
static irk_status replace_file(irk_tool *tool, const char *path, const struct stat *old,
                               irk_producer *produce, void *user) {
    char resolved[PATH_MAX];
    char temporary[PATH_MAX];
    const char *target = old && realpath(path, resolved) ? resolved : path;
    int descriptor = create_beside(target, temporary);
    if (descriptor < 0) {
        return irk_tool_file_error(tool, path, "create");
    }
    if (old) {
        fchmod(descriptor, old->st_mode & ACCESSPERMS);
    }
    irk_status status = produce_into(tool, path, descriptor, produce, user);
    if (status == IRK_OK && rename(temporary, target) != 0) {
        status = irk_tool_file_error(tool, path, "replace");
    }
    if (status != IRK_OK) {
        unlink(temporary);
    }
    return status;
}

irk_status irk_tool_write(irk_tool *tool, const char *path, irk_producer *produce, void *user) {
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        (void)fflush(stdout);
        return produce_into(tool, "<stdout>", STDOUT_FILENO, produce, user);
    }
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists || S_ISREG(old.st_mode)) {
        return replace_file(tool, path, exists ? &old : NULL, produce, user);
    }
    int descriptor = open(path, O_WRONLY | O_CLOEXEC); /* A device or a pipe. */
    return descriptor < 0 ? irk_tool_file_error(tool, path, "open")
                          : produce_into(tool, path, descriptor, produce, user);
}

static irk_status produce_bytes(void *user, irk_sink *sink, void *sink_user) {
    const irk_string *bytes = user;
    return sink(sink_user, bytes->data, bytes->size) ? IRK_OK : IRK_IO;
}

irk_status irk_tool_write_bytes(irk_tool *tool, const char *path, irk_string bytes) {
    return irk_tool_write(tool, path, produce_bytes, &bytes);
}
