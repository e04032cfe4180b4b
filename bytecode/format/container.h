/* The compressed form of a file: plain zstd frames, which `zstd -d` opens. */
#ifndef IRK_BYTECODE_FORMAT_CONTAINER_H
#define IRK_BYTECODE_FORMAT_CONTAINER_H

#include "ir/support/buffer.h"

bool irk_is_compressed(irk_string data);

/* For a kind of file that people take for a program, what follows "the input is" in an error. Else NULL. */
const char *irk_foreign_format(irk_string data);

/* Appends the content of all frames in `data` to `out`. Errors are reported for the file `name`; none is if
 * that is NULL. */
irk_status irk_decompress(irk_string data, const char *name, irk_buffer *out);

/* Appends one frame, with its size and a checksum, that holds all the pieces. */
irk_status irk_compress(const irk_string *pieces, size_t count, irk_buffer *out);

#endif
