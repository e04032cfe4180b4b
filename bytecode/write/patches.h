/* Writing a module with some attributes exchanged for others. They are exchanged in the tables, so this also
 * reaches uses that irkit cannot decode, and new data goes to the output from where it lies. */
#ifndef IRK_BYTECODE_WRITE_PATCHES_H
#define IRK_BYTECODE_WRITE_PATCHES_H

#include "ir/entries/entry.h"

/* Borrowed bytes for the output. */
typedef struct {
    irk_string bytes;
    bool packs; /* Each byte is a boolean, and becomes a bit. */
} irk_piece;

static inline size_t irk_piece_size(irk_piece piece) {
    return piece.packs ? (piece.bytes.size + 7) / 8 : piece.bytes.size;
}

typedef struct {
    irk_entry replacement;
    irk_piece data; /* If it has bytes, the replacement is a tensor (see bytecode/format/tensor.h), and gets
                       these. */
} irk_patch;

/* Starts zeroed. */
typedef struct {
    irk_map positions; /* For a node, its patch, counted from 1. */
    IRK_VECTOR(irk_patch) items;
    uint32_t unused_string_count; /* At the end of the file's table. */
    /* Optional. Is told of each stretch of borrowed bytes that has been written. */
    void (*release)(void *user, const void *data, size_t size);
    void *user;
} irk_patches;

/* False if memory ran out, or there is no replacement. */
bool irk_patches_add(irk_context *context, irk_patches *patches, irk_entry node, irk_patch patch);

/* NULL if the node has none. `patches` may be NULL. */
const irk_patch *irk_patches_find(const irk_patches *patches, irk_entry node);

void irk_patches_free(irk_context *context, irk_patches *patches);

/* For both, `patches` may be NULL. The second hands the piece on in steps, and releases each. */
void irk_patches_release(const irk_patches *patches, irk_string bytes);
bool irk_piece_send(irk_piece piece, const irk_patches *patches, irk_sink *sink, void *user);

/* As irk_module_write in the module's own format. Unused entries are dropped where irkit has the codecs to.
 */
irk_status irk_module_write_patched(irk_module *module, const irk_patches *patches, irk_sink *sink,
                                    void *user);

#endif
