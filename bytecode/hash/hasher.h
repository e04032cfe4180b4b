/* The state of a content hash. Everything here is part of the scheme: a change to what goes into a stream
 * needs a new IRK_HASH_SCHEME. */
#ifndef IRK_BYTECODE_HASH_HASHER_H
#define IRK_BYTECODE_HASH_HASHER_H

#include "bytecode/hash/digest.h"
#include "ir/ops/body.h"
#include "irkit/hash.h"

enum {
    /* Also tells apart programs that mean the same but are written differently, such as a default that is
     * spelled out. For fingerprints; not part of the public scheme. */
    IRK_HASH_SPELLING = 1U << 31U,
};

typedef struct {
    irk_digest digest;
    bool is_known;
    bool is_opaque;
} irk_known_digest;

typedef struct {
    uint32_t kind;
    uint32_t properties;
    irk_attribute attributes;
    irk_known_digest value;
} irk_hashed_labels;

typedef struct {
    irk_module *module;
    uint32_t flags;
    bool met_opaque;
    irk_buffer stream; /* A stack: a part is put together at its end and then replaced by its digest. */

    IRK_VECTOR(irk_known_digest) nodes;
    irk_index_vector pending;
    irk_map identity_numbers;
    IRK_VECTOR(irk_hashed_labels) labels;
    irk_map label_positions;
    irk_known_digest file;
} irk_hasher;

irk_hasher irk_hasher_start(irk_module *module, uint32_t flags);
void irk_hasher_free(irk_hasher *hasher);

irk_digest irk_hash_entry(irk_hasher *hasher, irk_entry entry);
irk_digest irk_hash_resource(irk_hasher *hasher, const irk_resource *resource);

/* The op's name, inherent attributes and discardable ones. */
irk_digest irk_hash_labels(irk_hasher *hasher, irk_op op);

/* The op with all inside it. Bodies that it had to decode are dropped again. */
irk_digest irk_hash_op(irk_hasher *hasher, irk_op op);

/* What gives all ops of the module their meaning: the scheme, release, dialect versions and other resources.
 */
irk_digest irk_hash_setting(irk_hasher *hasher);

irk_digest irk_hash_module(irk_hasher *hasher);

#endif
