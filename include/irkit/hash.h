/* A hash of what a program means. docs/hash.md gives the scheme. It is XXH3-128, which is not cryptographic.
 */
#ifndef IRKIT_HASH_H
#define IRKIT_HASH_H

#include "irkit/ir.h"

/* Hashes of one scheme never change. It is hashed too, so those of different schemes never match. */
#define IRK_HASH_SCHEME 2

typedef struct {
    char hex[33]; /* 32 digits and a NUL. */
    /* False if the program has parts that irkit has no codec for. The hash then also covers the file's bytes:
     * equal programs may differ in it, but different ones never match. */
    bool follows_content;
} irk_hash;

enum {
    IRK_HASH_LOCATIONS = 1U << 0U, /* Also covers the locations of ops and block arguments. */
};

/* The same for text and for any format, compression, table order and use-list order of one release's program,
 * and different for any change of meaning, resources included. */
IRK_API irk_status irk_module_hash(irk_module *module, uint32_t flags, irk_hash *hash);

/* For the key of a cached output that is made from the module's content. Beyond the above, it tells apart all
 * that such an output may keep: a default that is spelled out, the producer, the format and JAX's flatbuffer.
 * It may change with any version of irkit. */
IRK_API irk_status irk_module_fingerprint(irk_module *module, uint32_t flags, irk_hash *hash);

typedef void irk_symbol_hash_visitor(void *user, irk_op symbol, const irk_hash *hash);

/* Visits, in order, each symbol directly inside the module's root, with a hash of it, of all that it
 * references however indirectly, and of the root's attributes. If its references are unknown, that is the
 * whole module. */
IRK_API irk_status irk_module_hash_symbols(irk_module *module, uint32_t flags,
                                           irk_symbol_hash_visitor *visitor, void *user);

#endif
