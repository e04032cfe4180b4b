#include "fuzz/campaign/files.h"

#include "ir/support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {

    OPEN_FOLDER_COUNT = 8,
};

irk_path irk_path_of(const char *format, ...) {
    irk_path path;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path.text, sizeof path.text, format, arguments) >= (int)sizeof path.text) {
        path.text[0] = '\0';
    }
    va_end(arguments);
    return path;
}

irk_status irk_file_failure(irk_context *context, const char *action, const char *path) {
    return irk_error(context, IRK_IO, (irk_place){0}, "cannot %s '%s': %s", action, path,
                     strerror(*path ? errno : ENAMETOOLONG));
}

irk_status irk_read_whole_file(const char *path, irk_buffer *content) {
    content->size = 0;
    if (irk_buffer_append_file(content, path)) {
        return irk_file_failure(content->context, "read", path);
    }
    return content->failed ? IRK_NO_MEMORY : IRK_OK;
}

static irk_status write_file(irk_context *context, const char *path, irk_string content, bool syncs) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    ssize_t size = file < 0 ? -1 : 0;
    while (size >= 0 && content.size) {
        size = write(file, content.data, content.size);
        content = irk_string_drop(content, size > 0 ? (size_t)size : 0);
    }
    bool is_written = size >= 0 && (!syncs || fdatasync(file) == 0);
    irk_status status = is_written ? IRK_OK : irk_file_failure(context, "write", path);
    if (file >= 0 && close(file) != 0 && is_written) {
        return irk_file_failure(context, "write", path);
    }
    return status;
}

irk_status irk_write_whole_file(irk_context *context, const char *path, irk_string content) {
    return write_file(context, path, content, false);
}

irk_status irk_replace_file(irk_context *context, const char *path, irk_string content) {
    irk_path draft = irk_path_of("%s.new", path);
    irk_status status = write_file(context, draft.text, content, true);
    if (status == IRK_OK && rename(draft.text, path) != 0) {
        status = irk_file_failure(context, "replace", path);
    }
    if (status != IRK_OK) {
        unlink(draft.text);
    }
    return status;
}

irk_status irk_make_folders(irk_context *context, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        mkdir(irk_path_of("%.*s", (int)(slash - path), path).text, ACCESSPERMS);
    }
    return mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST ? IRK_OK
                                                            : irk_file_failure(context, "create", path);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    (void)remove(path);
    return 0;
}

void irk_remove_folder(const char *path) {
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): only with FTW_CHDIR. */
    nftw(path, remove_entry, OPEN_FOLDER_COUNT, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
