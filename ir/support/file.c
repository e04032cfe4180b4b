#include "ir/support/file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

const char *irk_buffer_append_file(irk_buffer *content, const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file) {
        return "open";
    }
    /* The size is only a hint: a pipe has none. */
    struct stat facts;
    size_t expected_size = fstat(fileno(file), &facts) == 0 ? (size_t)facts.st_size : 0;
    while (!feof(file) && !ferror(file) && irk_buffer_reserve(content, expected_size + BUFSIZ)) {
        content->size += fread(content->data + content->size, 1, content->capacity - content->size, file);
        expected_size = 0;
    }
    const char *failure = ferror(file) ? "read" : NULL;
    int cause = errno;
    (void)fclose(file);
    errno = cause;
    return failure;
}
