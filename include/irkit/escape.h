/* Keeps text that came from users from steering a terminal or forging a line of a report. */
#ifndef IRKIT_ESCAPE_H
#define IRKIT_ESCAPE_H

#include "irkit/buffer.h"

typedef enum {
    IRK_ONE_LINE, /* A name or a message: its newlines are escaped too. */
    IRK_MANY_LINES,
} irk_text_shape;

/* Hands `text` on with each byte of a control character as `\XX`, as MLIR writes it in a string. Tabs stay.
 * Allocates nothing, and may be called from a signal handler. Returns false once `sink` does. */
IRK_API bool irk_write_escaped(irk_string text, irk_text_shape shape, irk_sink *sink, void *user);

static inline void irk_buffer_append_escaped(irk_buffer *buffer, irk_string name) {
    irk_write_escaped(name, IRK_ONE_LINE, irk_buffer_sink, buffer);
}

#endif
