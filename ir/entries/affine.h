/* Affine maps, integer sets and strided layouts. Their nodes keep the canonical spelling in `bytes`, and in
 * `numbers`:
 *
 *   AFFINE_MAP, INTEGER_SET   dimension count, symbol count, result count; for each result its term, and
 *                             whether it is an equality; the terms, each behind its operands
 *   STRIDED_LAYOUT            the offset, then the strides; IRK_DYNAMIC for `?` */
#ifndef IRK_IR_ENTRIES_AFFINE_H
#define IRK_IR_ENTRIES_AFFINE_H

#include "ir/entries/entry.h"
#include "irkit/affine.h"
#include "irkit/buffer.h"

static inline irk_affine_term irk_affine_result_term(const irk_affine *map, uint32_t position) {
    return map->terms[map->results[position].term];
}

/* Whether every division and remainder in the map is by a positive constant. */
bool irk_affine_is_total(const irk_affine *map);

/* Takes the summands of a flattened expression. */
typedef struct {
    /* Gets a constant, a dimension or a symbol, and its factor, which is IRK_DYNAMIC unless it is constant.
     */
    void (*add)(void *user, irk_affine_term leaf, int64_t factor);
    /* The value of a dimension or a symbol that is a factor, or IRK_DYNAMIC. May be NULL. */
    int64_t (*value_of)(void *user, irk_affine_term input);
    void *user;
} irk_affine_summer;

/* Writes a result as a sum of multiples of leaves. False if it divides, or is too large to write out. */
bool irk_affine_flatten(const irk_affine *map, uint32_t position, const irk_affine_summer *summer);

/* A term of a builder. Equal expressions are the same term. */
typedef uint32_t irk_affine_expression;

/* Starts as `{.module = module}`. It goes quiet after its first failure, and finishing then gives none. */
typedef struct {
    irk_module *module;
    IRK_VECTOR(irk_affine_term) terms;
    IRK_VECTOR(struct irk_affine_facts) facts;
    IRK_VECTOR(irk_affine_result) results;
    irk_map known;
    irk_status status; /* IRK_LIMIT if an expression is nested too deep. */
} irk_affine_builder;

/* A constant, a dimension or a symbol. */
irk_affine_expression irk_affine_leaf(irk_affine_builder *builder, irk_affine_kind kind, int64_t value);

/* Simplifies as MLIR does when it makes an expression. */
irk_affine_expression irk_affine_binary(irk_affine_builder *builder, irk_affine_kind kind,
                                        irk_affine_expression left, irk_affine_expression right);

/* Whether no dimension stands in the expression. */
bool irk_affine_is_symbolic(const irk_affine_builder *builder, irk_affine_expression term);

void irk_affine_add_result(irk_affine_builder *builder, irk_affine_expression term, bool is_equality);

/* Makes a map or a set, as `kind` says, of the results, and frees the builder. */
irk_attribute irk_affine_finish(irk_affine_builder *builder, irk_entry_kind kind, uint32_t dimension_count,
                                uint32_t symbol_count);
void irk_affine_builder_free(irk_affine_builder *builder);

/* Appends `affine_map<...>` or `affine_set<...>`. */
void irk_affine_spell(const irk_affine *map, bool is_set, irk_buffer *out);

/* Appends a dimension or a symbol in place of `dN` or `sN`. */
typedef void irk_affine_input_speller(void *user, irk_affine_term input);

/* Appends one result. `spell_input` may be NULL. */
void irk_affine_spell_result(const irk_affine *map, uint32_t position, irk_buffer *out,
                             irk_affine_input_speller *spell_input, void *user);

#endif
