/* The stored form of an artifact: a header in a skippable zstd frame, then a zstd frame. So `zstd -d` opens
 * it. */
#ifndef IRK_BYTECODE_CACHE_ENTRY_H
#define IRK_BYTECODE_CACHE_ENTRY_H

#include "bytecode/hash/digest.h"

/* Appends the entry to `out`, which is empty. */
irk_status irk_cache_entry_seal(const char *name, irk_string artifact, irk_buffer *out);

typedef enum {
    IRK_ENTRY_SOUND,
    IRK_ENTRY_DAMAGED, /* Or stored under another name than its own. */
    IRK_ENTRY_NEWER,   /* Of a later format: a miss, and not irkit's to delete. */
} irk_entry_state;

irk_entry_state irk_cache_entry_check(const char *name, irk_string entry);

/* Appends the artifact of a sound entry to `out`. Reports nothing but a lack of memory. */
irk_status irk_cache_entry_open(irk_string entry, irk_buffer *out);

#endif
