/* Adds random ops at a place in a program. The generator fills new functions with it, and the mutator old
 * ones. */
#ifndef IRK_FUZZ_GENERATE_GENERATOR_H
#define IRK_FUZZ_GENERATE_GENERATOR_H

#include "fuzz/common/choices.h"
#include "fuzz/common/trial.h"
#include "ir/entries/attribute.h"

enum {
    IRK_USES_ARITH = 1U << 0U,
    IRK_USES_FUNC = 1U << 1U,
    IRK_USES_MATH = 1U << 2U,
    IRK_USES_CF = 1U << 3U,
    IRK_USES_SCF = 1U << 4U,
    IRK_USES_MEMREF = 1U << 5U,
    IRK_USES_VECTOR = 1U << 6U,
    IRK_USES_ALL = (1U << 7U) - 1,
    /* Only on request, since `irkit run` does not take their loops. */
    IRK_USES_AFFINE = 1U << 7U,
    IRK_USES_TENSOR = 1U << 8U,
};

enum {
    IRK_PALETTE_SIZE = 8,
    /* The most arguments or results that one generated op has. */
    IRK_MOST_CARRIED = 4,
};

typedef struct {
    irk_op op;
    uint64_t cost; /* A bound on the ops that one call runs. */
} irk_callee;

typedef struct {
    irk_module *module;
    irk_choices *choices;
    uint32_t dialects;
    bool is_defined;
    uint32_t release; /* Whose ops to keep to; 0 until the start stands for the newest. */

    irk_builder builder;
    irk_value_vector scope; /* What the next op may use, nearest last. */
    uint32_t scope_floor;   /* The values below it lie outside an isolated op. */
    bool allows_blocks;     /* Whether the region may have several. */
    uint32_t depth;
    uint64_t trips; /* How often the next op runs in one call, at most. */
    uint64_t cost;
    uint64_t op_count;

    irk_type palette[IRK_PALETTE_SIZE]; /* Few scalar types, so that values meet. */
    IRK_VECTOR(irk_callee) callees;
    irk_op_checker checker;
    struct irk_row_state *rows; /* NULL while it draws from its fixed set of ops; see rows/rows.h. */
} irk_generator;

/* The bit of a dialect in IRK_USES_ALL, or 0. */
uint32_t irk_dialect_bit(irk_string dialect);

/* Completes a generator whose first five fields are set. */
void irk_generator_start(irk_generator *generator);
void irk_generator_free(irk_generator *generator);

/* Create an op and count it. The second returns the first result, and the third also puts all in scope. */
irk_op irk_emit(irk_generator *generator, const char *name, irk_op_parts parts);
irk_value irk_emit_value(irk_generator *generator, const char *name, irk_op_parts parts);
irk_op irk_emit_into_scope(irk_generator *generator, const char *name, irk_op_parts parts);

irk_value irk_emit_binary(irk_generator *generator, const char *name, irk_value left, irk_value right);

/* A constant of a scalar or shaped type, all of whose elements have these bits. */
irk_value irk_emit_bits(irk_generator *generator, irk_type type, uint64_t bits);

/* An index that depends on the program and lies below `count`. */
irk_value irk_emit_index_below(irk_generator *generator, uint32_t count);

void irk_scope_add(irk_generator *generator, irk_value value);

/* Where the part of the scope starts that is searched. */
static inline uint32_t irk_first_nearby(const irk_generator *generator) {
    return generator->scope.count -
           IRK_MIN(generator->scope.count - generator->scope_floor, IRK_NEARBY_COUNT);
}

/* Whether the generator's release has an op of this name. */
bool irk_release_has(const irk_generator *generator, const char *name);

/* A scalar or vector type, most often that of a value in scope. */
irk_type irk_pick_type(irk_generator *generator);

/* A value in scope, most often one that is not used yet, or a new constant. None if there can be neither. */
irk_value irk_pick_value(irk_generator *generator, irk_type type);

/* A value in scope whose type is of this kind, or none. Vectors and memrefs are as the generator makes them:
 * of one fixed dimension. */
irk_value irk_pick_of_kind(irk_generator *generator, irk_entry_kind kind);

typedef struct {
    irk_type items[IRK_MOST_CARRIED];
    uint32_t count;
} irk_carried_types;

irk_carried_types irk_pick_types(irk_generator *generator);
void irk_pick_values(irk_generator *generator, const irk_carried_types *types, irk_value *values);

/* Each adds one op with what it needs, and returns false if it does not suit this place. */
bool irk_add_elementwise(irk_generator *generator);
bool irk_add_vector_op(irk_generator *generator);
bool irk_add_memory_op(irk_generator *generator);
bool irk_add_structured_op(irk_generator *generator);
bool irk_add_branches(irk_generator *generator);
bool irk_add_call(irk_generator *generator);

/* Adds about `count` ops. */
void irk_add_ops(irk_generator *generator, uint32_t count);

irk_op irk_emit_call(irk_generator *generator, irk_callee callee);

/* Frees the buffers that were allocated since the scope had `size` values, and cuts it back to those. */
void irk_scope_leave(irk_generator *generator, uint32_t size);

/* Makes an i64 that depends on all values in scope that are not used. */
irk_value irk_emit_checksum(irk_generator *generator);

/* Whether the op has one right answer on operands of these types, once irk_guard_operands has been at them.
 */
bool irk_can_be_defined(irk_module *module, const irk_op_definition *row, irk_type operand);
void irk_guard_operands(irk_generator *generator, const irk_op_definition *row, irk_value *operands,
                        irk_type result);

/* A row of the newest release that works element by element, from the given dialects; or NULL. */
const irk_op_definition *irk_pick_row(irk_module *module, irk_choices *choices, uint32_t dialects);

/* A value for a slot that holds an enum or a unit; otherwise none. */
irk_attribute irk_random_slot_value(irk_module *module, irk_choices *choices, const irk_slot *slot);

/* A number or dense elements, most often at an edge of the type's range; none for any other type. */
irk_attribute irk_random_constant(irk_module *module, irk_choices *choices, irk_type type);
irk_attribute irk_splat_constant(irk_module *module, irk_type type, uint64_t number);

/* Adds a function whose loops update memory, and lists one that calls it among the callees. */
irk_status irk_add_kernel(irk_generator *generator);

/* The module borrows the text, so callers copy its ops. */
irk_status irk_read_generated(const irk_buffer *text, irk_module **module);

/* Fills an empty module. */
irk_status irk_generate_script(irk_module *module, irk_choices *choices, uint32_t op_count);

#endif
