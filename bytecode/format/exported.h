/* The flatbuffer that JAX's `Exported.serialize()` writes: a table with a portable artifact, which may lead
 * to a table of the same kind for its gradient. docs/jax.md has the layout. */
#ifndef IRK_BYTECODE_FORMAT_EXPORTED_H
#define IRK_BYTECODE_FORMAT_EXPORTED_H

#include "ir/support/size_limits.h"
#include "irkit/buffer.h"

typedef struct {
    size_t field; /* Where the offset stands that leads to it. */
    size_t start;
    size_t size;
} irk_exported_program;

/* The function's own program, then its gradient, that one's gradient and so on. */
typedef struct {
    irk_exported_program items[IRK_MAX_GRADIENTS + 1];
    uint32_t count;
} irk_exported_programs;

/* The format has no magic number, so this goes by what its first eight bytes can be, and text's cannot. */
bool irk_is_exported(irk_string data);

irk_status irk_exported_list(irk_context *context, irk_string data, const char *name,
                             irk_exported_programs *programs);

/* Puts other bytes in place of a program of the flatbuffer in `file`. All other fields stay where they are,
 * and nothing is left of the old bytes. */
irk_status irk_exported_replace(irk_buffer *file, irk_exported_program old, irk_string bytes,
                                const char *name);

#endif
