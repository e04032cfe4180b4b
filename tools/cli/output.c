/* Writes files so that a failure leaves the old one whole. */
#include "tools/cli/output.h"

#include "irkit/escape.h"
#include "tools/cli/activity.h"
#include "tools/cli/destination.h"
#include "tools/cli/input.h"
#include "tools/cli/signals.h"
#include "tools/cli/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PENDING_CAPACITY = 1 << 14,
    MAX_NAME_TRIES = 1000,
};

typedef struct {
    irk_tool *tool;
    const char *name;
    int descriptor; /* Negative until there is something to write, so that an interrupted run leaves no file.
                     */
    irk_destination target;
    irk_watched_file temporary; /* It has no name if the target is written directly. */
    char temporary_path[PATH_MAX];
    size_t pending_size;
    char pending[PENDING_CAPACITY];
} file_sink;

/* Creates a file beside the target, so that renaming it is atomic. Its mode follows the umask, unlike
 * mkstemp's. */
static int create_temporary(file_sink *file) {
    const char *slash = strrchr(file->target.path, '/');
    int folder_size = slash ? (int)(slash - file->target.path) + 1 : 0;
    file->temporary.name = file->temporary_path;
    for (int attempt = 0; attempt < MAX_NAME_TRIES; attempt++) {
        if (snprintf(file->temporary_path, PATH_MAX, "%.*s.irkit-%d-%d", folder_size, file->target.path,
                     gettid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        int descriptor = irk_create_temporary(&file->temporary);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor;
        }
    }
    return -1;
}

/* A file that is replaced keeps its mode, and its owner where we may give it away. */
static int open_output(file_sink *file) {
    const irk_destination *target = &file->target;
    if (target->kind == IRK_TO_DESCRIPTOR || target->kind == IRK_TO_STREAM) {
        irk_activity_stop();
    }
    if (target->kind == IRK_TO_DESCRIPTOR) {
        (void)fflush(stdout);
        return target->descriptor;
    }
    if (target->kind == IRK_TO_STREAM) {
        return open(target->path, O_WRONLY | O_CLOEXEC | (S_ISREG(target->old.st_mode) ? O_APPEND : 0));
    }
    int descriptor = create_temporary(file);
    if (descriptor >= 0 && target->kind == IRK_TO_OLD_FILE) {
        fchmod(descriptor, target->old.st_mode & ACCESSPERMS);
        (void)!fchown(descriptor, target->old.st_uid, target->old.st_gid);
    }
    return descriptor;
}

static bool start_output(file_sink *file) {
    if (irk_tool_check_inputs(file->tool) != IRK_OK) {
        return false;
    }
    file->descriptor = open_output(file);
    if (file->descriptor < 0) {
        irk_tool_file_error(file->tool, file->name, "create");
    }
    return file->descriptor >= 0;
}

static bool write_all(file_sink *file, const char *data, size_t size) {
    if (file->descriptor < 0 && !start_output(file)) {
        return false;
    }
    while (size > 0) {
        size_t step = IRK_MIN(size, (size_t)IRK_STEP_SIZE);
        irk_tool_fetch_pages(file->tool, data, step);
        ssize_t written = write(file->descriptor, data, step);
        if (written < 0 && errno != EINTR) {
            /* The kernel says EFAULT for a piece of a mapped input that is gone. */
            if (errno != EFAULT || irk_tool_check_inputs(file->tool) == IRK_OK) {
                irk_tool_file_error(file->tool, file->name, "write");
            }
            return false;
        }
        if (written > 0) {
            irk_tool_release_pages(file->tool, data, (size_t)written);
            irk_activity_count_written((uint64_t)written);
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

static bool take_piece_for_terminal(void *file, const void *data, size_t size) {
    return irk_write_escaped((irk_string){data, size}, IRK_MANY_LINES, take_piece, file);
}

/* Closes the file, and puts it in place if all went well. */
static irk_status finish(file_sink *file, irk_status status) {
    if (status == IRK_OK) {
        status = flush(file) ? irk_tool_check_inputs(file->tool) : IRK_IO;
    }
    if (file->descriptor < 0 || file->target.kind == IRK_TO_DESCRIPTOR) {
        return status;
    }
    if (close(file->descriptor) != 0 && status == IRK_OK) {
        status = irk_tool_file_error(file->tool, file->name, "write");
    }
    if (!file->temporary.name) {
        return status;
    }
    if (status == IRK_OK && rename(file->temporary.name, file->target.path) != 0) {
        status = irk_tool_file_error(file->tool, file->name, "replace");
    }
    if (status != IRK_OK) {
        unlink(file->temporary.name);
    }
    irk_stop_watching(&file->temporary);
    return status;
}

/* The arrays of `file` are large, and left unset. */
static irk_status prepare(irk_tool *tool, const char *path, file_sink *file) {
    bool is_standard = !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
    file->tool = tool;
    file->name = is_standard ? "<stdout>" : path;
    file->descriptor = -1;
    file->target.kind = IRK_TO_DESCRIPTOR;
    file->target.descriptor = STDOUT_FILENO;
    file->temporary = (irk_watched_file){0};
    file->pending_size = 0;
    tool->written_count++;
    return is_standard || irk_find_destination(path, &file->target)
               ? IRK_OK
               : irk_tool_file_error(tool, path, "create");
}

static irk_sink *sink_for(const file_sink *file) {
    return file->target.kind == IRK_TO_DESCRIPTOR && isatty(file->target.descriptor) ? take_piece_for_terminal
                                                                                     : take_piece;
}

irk_status irk_tool_write(irk_tool *tool, const char *path, irk_producer *produce, void *user) {
    file_sink file;
    irk_status status = prepare(tool, path, &file);
    return status == IRK_OK ? finish(&file, produce(user, sink_for(&file), &file)) : status;
}

/* Returns the file's own name, and looks at its folder. */
static const char *locate(const irk_destination *target, struct stat *folder) {
    const char *slash = strrchr(target->path, '/');
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%.*s.", slash ? (int)(slash - target->path) + 1 : 0, target->path);
    if (stat(path, folder) != 0) {
        return NULL;
    }
    return slash ? slash + 1 : target->path;
}

static bool are_one_file(const irk_destination *first, const irk_destination *second) {
    if (first->kind != second->kind || first->kind == IRK_TO_STREAM) {
        return false;
    }
    if (first->kind == IRK_TO_DESCRIPTOR) {
        return first->descriptor == second->descriptor;
    }
    struct stat folders[2];
    const char *names[] = {locate(first, &folders[0]), locate(second, &folders[1])};
    return names[0] && names[1] && strcmp(names[0], names[1]) == 0 &&
           folders[0].st_dev == folders[1].st_dev && folders[0].st_ino == folders[1].st_ino;
}

irk_status irk_tool_write_pair(irk_tool *tool, const char *const paths[2], irk_pair_producer *produce,
                               void *user) {
    file_sink files[2];
    if (prepare(tool, paths[0], &files[0]) != IRK_OK || prepare(tool, paths[1], &files[1]) != IRK_OK) {
        return IRK_IO;
    }
    if (are_one_file(&files[0].target, &files[1].target)) {
        return irk_error(tool->context, IRK_INVALID, (irk_place){.file = irk_string_of(files[0].name)},
                         "both outputs would go to this file");
    }
    irk_status status = produce(user, (irk_sink *[]){sink_for(&files[0]), sink_for(&files[1])},
                                (void *[]){&files[0], &files[1]});
    if (status == IRK_OK && !(flush(&files[0]) && flush(&files[1]))) {
        status = IRK_IO;
    }
    return finish(&files[1], finish(&files[0], status));
}

static irk_status produce_bytes(void *user, irk_sink *sink, void *sink_user) {
    const irk_string *bytes = user;
    return sink(sink_user, bytes->data, bytes->size) ? IRK_OK : IRK_IO;
}

irk_status irk_tool_write_bytes(irk_tool *tool, const char *path, irk_string bytes) {
    return irk_tool_write(tool, path, produce_bytes, &bytes);
}
