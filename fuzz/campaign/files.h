/* The little that a campaign does with files. Failures are reported with the path. */
#ifndef IRK_FUZZ_CAMPAIGN_FILES_H
#define IRK_FUZZ_CAMPAIGN_FILES_H

#include "ir/support/diagnostic.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} irk_path;

/* A path that is too long becomes empty, which names no file. */
irk_path irk_path_of(const char *format, ...) IRK_PRINTF(1, 2);

/* Reports `errno` as the cause of a failure to `action` the file. Returns IRK_IO. */
irk_status irk_file_failure(irk_context *context, const char *action, const char *path);

/* Replaces what the buffer holds. */
irk_status irk_read_whole_file(const char *path, irk_buffer *content);

irk_status irk_write_whole_file(irk_context *context, const char *path, irk_string content);

/* The same, but a reader, or a power cut, never meets half a file. */
irk_status irk_replace_file(irk_context *context, const char *path, irk_string content);

/* Makes a folder and those above it, unless they are there. */
irk_status irk_make_folders(irk_context *context, const char *path);

/* Removes a scratch folder with all in it, following no link. */
void irk_remove_folder(const char *path);

static inline const char *irk_program_suffix(bool is_text) {
    return is_text ? "mlir" : "mlirbc";
}

#endif
