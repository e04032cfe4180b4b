/* Draws ops of any dialect from their rows, with the help of the dialect's guides if it has some. */
#ifndef IRK_FUZZ_GENERATE_ROWS_ROWS_H
#define IRK_FUZZ_GENERATE_ROWS_ROWS_H

#include "dialects/common/guide.h"
#include "fuzz/generate/generator.h"

enum {
    IRK_MOST_DIALECTS_IN_USE = 64,
    IRK_MOST_DRAWN_DEPTH = 3, /* Of regions in a function. */
    IRK_FAVOURED_SIZE_COUNT = 4,
    IRK_ODD_TYPE_COUNT = 3,
};

typedef struct irk_catalog irk_catalog;

typedef struct {
    const irk_op_definition *row; /* Of the newest release. */
    const irk_guide *guide;       /* Or NULL. */
    irk_catalog *catalog;
} irk_offer;

/* What can be drawn of one dialect. It lives as long as the context. */
struct irk_catalog {
    char *name;
    const irk_guidebook *book; /* An empty one if the dialect has none. */
    bool has_book;
    bool is_built_in;
    bool has_rules; /* It is trusted, or the verifier has code for it. */
    const struct irk_definition_file *file;
    IRK_VECTOR(irk_offer) offers; /* Listed on first use; see irk_catalog_open. */
    bool is_open;
    irk_catalog *next;
};

/* NULL if the dialect has no definitions, or memory ran out. */
irk_catalog *irk_catalog_of(irk_context *context, irk_string dialect);

/* Lists the offers, and returns whether there are any. */
bool irk_catalog_open(irk_context *context, irk_catalog *catalog);

/* The op with this full name, or NULL. */
const irk_offer *irk_offer_find(irk_context *context, irk_string name);

/* Whether irkit's verifier is likely to know all of the dialect's rules. */
static inline bool irk_catalog_is_trusted(const irk_catalog *catalog) {
    return catalog && (catalog->has_book || !catalog->is_built_in);
}

/* The dialects in use. */
typedef struct {
    irk_catalog *items[IRK_MOST_DIALECTS_IN_USE];
    uint32_t count;
    uint32_t brings;
} irk_repertoire;

/* Ignores NULL, and a dialect that is there already. */
void irk_repertoire_add(irk_repertoire *repertoire, irk_catalog *catalog);

/* Adds the dialects that a list names, and reports one that the release has no definitions for. "all" stands
 * for some that `choices` draws, or for every trusted one if that is NULL. */
irk_status irk_repertoire_read(irk_context *context, irk_repertoire *repertoire, const char *list,
                               uint32_t release, irk_choices *choices);
void irk_repertoire_add_common(irk_context *context, irk_repertoire *repertoire, uint32_t release);

/* The IRK_USES bits of the dialects. */
uint32_t irk_repertoire_bits(const irk_repertoire *repertoire);

/* How often a program has what passes may refuse, as one in so many; 0 for never. Each program has its own,
 * since a pass that stops at the first dynamic size would otherwise see little. */
typedef struct {
    uint32_t dynamic;
    uint32_t empty;
    uint32_t scalable;
    uint32_t odd; /* Element types, layouts, memory spaces and lack of rank. */
    int64_t sizes[IRK_FAVOURED_SIZE_COUNT];
    irk_type odd_types[IRK_ODD_TYPE_COUNT];
} irk_temper;

/* A generator's state for drawing from rows. */
typedef struct irk_row_state {
    const irk_repertoire *repertoire;
    irk_temper temper;
    irk_catalog *only;     /* In a function of a closed dialect; otherwise NULL. */
    irk_block entry;       /* Of the function, if it may get more arguments. */
    irk_op table;          /* Where new symbols go, or none. */
    irk_op_vector symbols; /* Those that are finished. */
    uint32_t next_name;
    uint32_t function_ops; /* How many a new function gets. */
    uint32_t block_ops;    /* The most that another block gets. */
    uint32_t nesting;      /* Of sketches. */
} irk_row_state;

/* Has a started generator draw from the repertoire in `state`, until irk_rows_stop. */
void irk_rows_start(irk_generator *generator, irk_row_state *state);
void irk_rows_stop(irk_generator *generator);

/* Adds one op with what it needs, and returns false if it found none that suits this place. */
bool irk_add_from_rows(irk_generator *generator);

/* Fills an empty module with functions and other symbols. */
irk_status irk_fill_from_rows(irk_generator *generator, const irk_repertoire *repertoire, uint32_t op_count);

/* Another value for a slot of an op that exists, or none if it cannot be told which are valid. */
irk_attribute irk_redraw_slot(irk_generator *generator, irk_op op, uint32_t position);

#endif
