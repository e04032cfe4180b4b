#include "tools/cli/spool.h"

#include "tools/cli/destination.h"
#include "tools/cli/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_HELD_SIZE = 1 << 22,
    READ_SIZE = 1 << 18,
};

typedef struct {
    irk_tool *tool;
    const char *folder;
    irk_buffer held; /* The start of the output; the file has the rest. */
    FILE *file;
    int failure; /* An errno. */
} spool;

static FILE *create_nameless(const char *folder) {
    char path[PATH_MAX];
    errno = ENAMETOOLONG;
    int descriptor =
        snprintf(path, sizeof path, "%s/.irkit-XXXXXX", folder) < PATH_MAX ? mkostemp(path, O_CLOEXEC) : -1;
    return descriptor >= 0 && unlink(path) == 0 ? fdopen(descriptor, "w+") : NULL;
}

static bool hold(void *user, const void *data, size_t size) {
    spool *waiting = user;
    if (!waiting->file && size <= MOST_HELD_SIZE - waiting->held.size) {
        return irk_buffer_sink(&waiting->held, data, size);
    }
    waiting->file = waiting->file ? waiting->file : create_nameless(waiting->folder);
    if (!waiting->file || fwrite(data, 1, size, waiting->file) != size || fflush(waiting->file) != 0) {
        waiting->failure = errno;
    }
    return !waiting->failure;
}

static irk_status release(void *user, irk_sink *sink, void *sink_user) {
    const spool *waiting = user;
    if (waiting->file && fseek(waiting->file, 0, SEEK_SET) != 0) {
        return irk_tool_file_error(waiting->tool, waiting->folder, "read");
    }
    bool is_going = sink(sink_user, waiting->held.data, waiting->held.size);
    while (is_going && waiting->file && !feof(waiting->file)) {
        char piece[READ_SIZE];
        size_t size = fread(piece, 1, sizeof piece, waiting->file);
        if (ferror(waiting->file)) {
            return irk_tool_file_error(waiting->tool, waiting->folder, "read");
        }
        is_going = sink(sink_user, piece, size);
    }
    return is_going ? IRK_OK : IRK_IO;
}

/* Those that cannot be found are left for irk_tool_write to report. */
static bool is_written_directly(const char *path) {
    irk_destination target;
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           (irk_find_destination(path, &target) &&
            (target.kind == IRK_TO_DESCRIPTOR || target.kind == IRK_TO_STREAM));
}

irk_status irk_tool_write_or_nothing(irk_tool *tool, const char *path, irk_producer *produce, void *user) {
    if (!is_written_directly(path)) {
        return irk_tool_write(tool, path, produce, user);
    }
    const char *folder = getenv("TMPDIR");
    spool waiting = {
        .tool = tool, .folder = folder && *folder ? folder : P_tmpdir, .held = {.context = tool->context}};
    irk_status status = produce(user, hold, &waiting);
    if (waiting.failure) {
        irk_report(
            tool->context, IRK_WARNING, (irk_place){.file = irk_string_of(waiting.folder)},
            "cannot hold the output here until it is whole: %s; set TMPDIR, or write to a file with -o",
            strerror(waiting.failure));
        status = IRK_FAILED;
    }
    status = status == IRK_OK ? irk_tool_write(tool, path, release, &waiting) : status;
    if (waiting.file) {
        (void)fclose(waiting.file);
    }
    irk_buffer_free(&waiting.held);
    return status;
}
