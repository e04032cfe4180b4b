/* Reads whole files. */
#ifndef IRK_IR_SUPPORT_FILE_H
#define IRK_IR_SUPPORT_FILE_H

#include "irkit/buffer.h"

/* Appends the file's bytes, or sets the buffer's `failed`. Returns NULL, or else what could not be done,
 * "open" or "read", with the cause in `errno`. */
const char *irk_buffer_append_file(irk_buffer *content, const char *path);

#endif
