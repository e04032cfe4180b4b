/* Guides tell the generator what the rows of a dialect cannot: which types and attributes go together, and
 * what regions hold. dialects/D/generate.c defines `irk_D_guidebook`, and fuzz/generate/rows/ implements the
 * functions here.
 *
 * A guide gives some parts of a sketch, and the generator draws the others from the row, leaving groups
 * empty where it may. The verifier judges the result, so a guide need only be right often. A sketch that has
 * failed ignores all further calls. C leaves the order of arguments open, so draw once in one expression. */
#ifndef IRK_DIALECTS_COMMON_GUIDE_H
#define IRK_DIALECTS_COMMON_GUIDE_H

#include "ir/entries/attribute.h"
#include "ir/ops/builder.h"
#include "irkit/buffer.h"

enum {
    IRK_MOST_DRAWN_RANK = 10,
    IRK_MOST_LISTED_TYPES = 16,
};

/* An op that is being drawn. */
typedef struct {
    irk_module *module;
    const irk_op_definition *row;
    irk_op parent;
    uint32_t release; /* Rules that no row has may be stricter in an older one. */
    void *user;       /* What irk_sketch_add was given. */

    /* A guide may set these. */
    uint32_t variadic_region_count;
    bool allows_blocks; /* Its regions may branch, as those of functions do. */
} irk_sketch;

typedef void irk_drawing(irk_sketch *sketch);

typedef struct {
    const char *names; /* Without the dialect, between commas; one may end in `*`. The first match counts. */
    const char *parts; /* For irk_give, or NULL. */
    irk_drawing *draw; /* Runs after that, or is NULL. */
} irk_guide;

/* Kinds of type that a dialect works on. Parts that may have any type draw from those of all dialects in use.
 */
enum {
    IRK_BRINGS_VECTORS = 1U << 0U,
    IRK_BRINGS_TENSORS = 1U << 1U,
    IRK_BRINGS_MEMREFS = 1U << 2U,
    IRK_BRINGS_COMPLEX = 1U << 3U,
};

/* A dialect that has a book is one whose ops, with its guides, are likely valid if the verifier says so. */
typedef struct {
    const irk_guide *guides;
    size_t guide_count;
    uint32_t brings;
    const char *types;    /* Its own types as alternatives, in the notation of irk_give; or NULL. */
    const char *constant; /* Its op for builtin numbers and elements, if it does not use arith's. */
    const char *sources;  /* Its ops that make a value of a given type from little, between commas. */
    const char *left_out; /* Optional slots that only guides may set, between commas. */
    bool (*admits)(irk_module *module, irk_type type); /* For all operands and results; may be NULL. */
    uint32_t first_release; /* Before it, the dialect was too different to convert to. */
    bool is_closed;         /* Its functions hold ops of no other dialect. */
    bool is_common;         /* Mutants gain its ops unless they are told otherwise. */
} irk_guidebook;

#define IRK_GUIDES(rows) .guides = (rows), .guide_count = IRK_COUNT_OF(rows)

/* The table that cmake/Registries.cmake makes. It ends with a row of NULL. */
typedef struct {
    const char *dialect;
    const irk_guidebook *book;
} irk_shelved_book;

extern const irk_shelved_book irk_guidebooks[];

typedef struct {
    irk_type items[IRK_MOST_LISTED_TYPES];
    uint32_t count;
} irk_type_list;

static inline void irk_type_list_add(irk_type_list *list, irk_type type) {
    if (list->count < IRK_MOST_LISTED_TYPES) {
        list->items[list->count++] = type;
    }
}

/* A shaped type taken apart. */
typedef struct {
    irk_entry_kind kind;
    uint32_t rank;
    int64_t sizes[IRK_MOST_DRAWN_RANK];
    bool scalable[IRK_MOST_DRAWN_RANK];
    irk_type element;
    irk_attribute layout; /* Of a memref; none for the identity. */
    irk_attribute space;
} irk_outline;

/* The kind is IRK_ABSENT, and `element` the type itself, if it is not shaped or its rank is too high. */
irk_outline irk_outline_of(irk_module *module, irk_type type);

/* None if there is no such type. */
irk_type irk_outline_type(irk_module *module, const irk_outline *outline);

/* Appends a dimension, or one of another outline. */
void irk_outline_add(irk_outline *outline, int64_t size);
void irk_outline_add_from(irk_outline *outline, const irk_outline *other, uint32_t dimension);

enum {
    IRK_DRAW_STATIC = 1U << 0U, /* Neither dynamic nor scalable. */
    IRK_DRAW_FILLED = 1U << 1U, /* No size is 0. */
    IRK_DRAW_PLAIN = 1U << 2U,  /* The identity layout. */
};

uint32_t irk_draw_below(irk_sketch *sketch, uint32_t count);

static inline bool irk_draw_one_in(irk_sketch *sketch, uint32_t count) {
    return irk_draw_below(sketch, count) == 0;
}

/* The numbers below `count` in any order. */
void irk_draw_permutation(irk_sketch *sketch, uint32_t count, int64_t *order);

/* The size of a dimension of a tensor or a memref. */
int64_t irk_draw_size(irk_sketch *sketch, uint32_t flags);

/* These are most often like a value in scope. An outline is of a vector, a ranked tensor or a ranked memref.
 */
irk_outline irk_draw_outline(irk_sketch *sketch, irk_entry_kind kind, uint32_t least_rank, uint32_t most_rank,
                             uint32_t flags);
irk_type irk_draw_type(irk_sketch *sketch);
irk_type_list irk_draw_types(irk_sketch *sketch, uint32_t least, uint32_t most);

/* An affine map or an integer set, as `kind` says. */
irk_attribute irk_draw_affine(irk_sketch *sketch, irk_entry_kind kind, uint32_t dimension_count,
                              uint32_t symbol_count, uint32_t result_count);

/* A number or dense elements; none for a type that has neither. */
irk_attribute irk_draw_constant(irk_sketch *sketch, irk_type type);

/* A value in scope that passes the test, which may be NULL; or else a new argument or a constant. */
irk_value irk_draw_index(irk_sketch *sketch, bool (*passes)(irk_value value));

/* An op of this name in the nearest symbol table, which may be made for the purpose. Fails if there is none.
 */
irk_op irk_draw_symbol(irk_sketch *sketch, const char *name);

/* The type that a text in the notation below stands for. */
irk_type irk_sketch_type(irk_sketch *sketch, const char *text);

/* Gives parts, which stand between semicolons. Each mention of a group adds to it.
 *
 *   name                 drawn as its row allows; the first such also sets $A, $E, and $S or $V
 *   name : TYPE          an operand or a result of this type
 *   name = ATTRIBUTE     an attribute; for an operand, a constant
 *   name @ other         an index for each dimension of the part `other`
 *   name ? other         an index for each of its dynamic dimensions
 *
 * `{a|b}` is one of the alternatives, at the same place in all such lists of a sketch. A variable is drawn
 * once for a sketch:
 *
 *   $a to $m   a size above 0          $A $B   any type                 $S $T   a tensor's sizes, as `2x?x`
 *   $n to $z   any size, also `?`      $D $E   an element type          $V      a vector's, as `2x[4]x`
 *                                      $F $G   a float type             $L      one of those, as `[4]`
 *                                      $I $J   a signless integer type
 */
void irk_give(irk_sketch *sketch, const char *parts);
void irk_give_formatted(irk_sketch *sketch, const char *format, ...) IRK_PRINTF(2, 3);

/* A part is named as in definition files. Each fails if it is given none. */
void irk_give_type(irk_sketch *sketch, const char *group, irk_type type);
void irk_give_types(irk_sketch *sketch, const char *group, const irk_type_list *types);
void irk_give_outline(irk_sketch *sketch, const char *group, const irk_outline *outline);
void irk_give_value(irk_sketch *sketch, const char *group, irk_value value);
void irk_give_indices(irk_sketch *sketch, const char *group, uint32_t count);
void irk_give_constant(irk_sketch *sketch, const char *group, irk_attribute constant);

/* One that the row lacks is discardable. */
void irk_give_attribute(irk_sketch *sketch, const char *name, irk_attribute value);

/* Numbers in the form that the slot holds them in. */
void irk_give_number(irk_sketch *sketch, const char *slot, int64_t number);
void irk_give_numbers(irk_sketch *sketch, const char *slot, const int64_t *numbers, uint32_t count);

/* The same, and an index in `group` for each that is IRK_DYNAMIC. */
void irk_give_mixed(irk_sketch *sketch, const char *slot, const char *group, const int64_t *numbers,
                    uint32_t count);

/* The first type of a group, which is drawn now if it has none. */
irk_type irk_given_type(irk_sketch *sketch, const char *group);
irk_outline irk_given_outline(irk_sketch *sketch, const char *group);

/* Fails the sketch. As a guide, it leaves an op out. */
irk_drawing irk_sketch_abandon;

/* Draws what is missing and creates the op, with empty regions. Without this call the generator does so, and
 * gives each region a block with no arguments that yields the op's results. None after a failure. */
irk_op irk_sketch_create(irk_sketch *sketch);

/* Creates the op if need be, and goes into a new block of a region. `arguments` may be NULL. */
irk_block irk_sketch_enter(irk_sketch *sketch, uint32_t region, const irk_type_list *arguments);

/* Add a few ops there: any, or only arithmetic that has no effects. */
void irk_sketch_fill(irk_sketch *sketch);
void irk_sketch_compute(irk_sketch *sketch);

/* Adds one op there, or before the sketched one if no block is entered. `draw` stands in for its guide,
 * unless it is NULL. If that op fails, so does the sketch. */
irk_op irk_sketch_add(irk_sketch *sketch, const char *name, irk_drawing *draw, void *user);

/* Ends the block with an op that takes values of these types. Either may be NULL. */
void irk_sketch_leave(irk_sketch *sketch, const char *terminator, const irk_type_list *types);

/* Enters, fills and leaves. */
void irk_sketch_region(irk_sketch *sketch, uint32_t region, const irk_type_list *arguments,
                       const char *terminator, const irk_type_list *types);

/* Fills a function, and returns its type, which the guide must then set. It returns up to `most_results`
 * values through `terminator`, or none through `bare_terminator`. */
irk_type irk_sketch_function(irk_sketch *sketch, const char *terminator, const char *bare_terminator,
                             uint32_t most_results);

/* Creates the function and sets its type, unless that is none. */
static inline void irk_set_function_type(irk_sketch *sketch, irk_type type) {
    if (type.id) {
        irk_op_set_attribute(irk_sketch_create(sketch), IRK_LITERAL("function_type"),
                             irk_type_attribute(sketch->module, type));
    }
}

#endif
