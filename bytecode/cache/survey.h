/* A list of what a cache directory holds, for counting, verifying and evicting. Others may change it
 * meanwhile. */
#ifndef IRK_BYTECODE_CACHE_SURVEY_H
#define IRK_BYTECODE_CACHE_SURVEY_H

#include "bytecode/cache/entry.h"
#include "ir/support/map.h"

#include <time.h>

typedef struct {
    irk_object_kind kind;
    irk_digest name;
    uint64_t size;
    struct timespec last_use;
    uint32_t user_count; /* Of a chunk: how often the entries name it. */
    uint32_t first_use;  /* Of an entry: its chunks, in `uses`. */
    uint32_t use_count;
    bool is_damaged;
    bool is_due; /* A chunk that goes as soon as no entry names it. */
    bool is_gone;
} irk_listed_object;

/* Set the first two fields and zero the rest. */
typedef struct {
    irk_store *directory;
    bool deletes;
    irk_cache_census census;
    IRK_VECTOR(irk_listed_object) objects; /* The least recently used first. */
    irk_map chunks;                        /* Positions in `objects`, counted from 1. */
    irk_index_vector uses;
} irk_survey;

/* Lists and counts the objects, with the entry `newest`, which may be NULL, last. If the survey deletes,
 * abandoned temporary files go. Returns IRK_IO, with errno set and nothing reported, if the directory cannot
 * be opened. */
irk_status irk_survey_list(irk_survey *survey, const irk_digest *newest);

/* Reads an entry, notes which chunks it names, and whether it is damaged or one of those is damaged or lost.
 */
bool irk_survey_link(irk_survey *survey, irk_listed_object *entry);

/* Deletes an object, unless it was used or replaced since it was listed. With an entry go the chunks that are
 * due. */
void irk_survey_delete(irk_survey *survey, irk_listed_object *object);

/* Brings a directory that is over its limit below that. The entries must have been linked. */
void irk_survey_evict(irk_survey *survey);

/* Whether no live writer can have left the file alone for so long. */
bool irk_is_abandoned(struct timespec last_use);

void irk_survey_free(irk_survey *survey);

#endif
