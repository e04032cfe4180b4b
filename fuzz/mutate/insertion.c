/* Changes that add generated ops to the data flow. */
#include "fuzz/mutate/mutation.h"
#include "irkit/symbols.h"

enum {
    MOST_FIXED_OPS = 4,
    MOST_DRAWN_OPS = 2,
    MOST_USERS_SEARCHED = 12,
    HELPER_OPS = 2,
    BLOCK_OPS = 2,
    UNUSED_ONE_IN = 3,
};

/* Puts what `op` may use in scope, with one of its own operands as the nearest. */
static void see_values(irk_generator *generator, irk_op op) {
    irk_nearby_values values;
    irk_find_nearby_values(op, (irk_type){0}, &values);
    for (uint32_t i = values.count; i > 0; i--) {
        irk_scope_add(generator, values.items[i - 1]);
    }
    irk_scope_add(generator, irk_op_operand(op, irk_choose(generator->choices, irk_op_operand_count(op))));
}

static bool use_value(irk_op user, irk_value value) {
    for (uint32_t position = 0; position < irk_op_operand_count(user); position++) {
        if (irk_type_equal(irk_op_module(user), irk_op_operand_type(user, position), irk_value_type(value))) {
            return irk_op_has_known_rules(user) && irk_op_set_operand(user, position, value);
        }
    }
    return false;
}

/* Has `op`, or one of the next, use a value that was put in scope from `first_new` on. */
static bool use_new_value(const irk_generator *generator, irk_op op, uint32_t first_new) {
    for (uint32_t i = generator->scope.count; i > first_new; i--) {
        irk_value value = generator->scope.items[i - 1];
        irk_op user = op;
        for (uint32_t left = irk_value_is_used(value) ? 0 : MOST_USERS_SEARCHED; left && user.index; left--) {
            if (use_value(user, value)) {
                return true;
            }
            user = irk_op_next(user);
        }
    }
    return false;
}

/* To keep the meaning, the new ops are defined ones that see nothing of the program, whose values may be
 * poison, and that nothing uses. Older releases spell the generator's other ops differently. */
bool irk_try_insert_ops(irk_mutation *mutation, irk_op op) {
    if (!irk_admits_new_ops(mutation, op)) {
        return false;
    }
    irk_generator generator = irk_mutation_generator(mutation, op);
    generator.dialects &=
        irk_module_release(mutation->module) == IRK_NEWEST_RELEASE ? IRK_USES_ALL : IRK_USES_MATH;
    if (!mutation->keeps_meaning) {
        see_values(&generator, op);
    }
    uint32_t first_new = generator.scope.count;
    irk_add_ops(&generator, 1 + irk_choose(&mutation->choices, MOST_FIXED_OPS));
    if (!mutation->keeps_meaning) {
        use_new_value(&generator, op, first_new);
    }
    irk_scope_leave(&generator, first_new);
    irk_mutation_end_generator(mutation, &generator);
    return true;
}

/* Outside functions, ops are added only to a program that has none. */
static bool holds_any_op(const irk_mutation *mutation, irk_op parent, const irk_catalog *catalog) {
    if (irk_op_is_symbol_table(parent)) {
        return !mutation->has_functions && irk_op_is(parent, "builtin.module");
    }
    if (irk_op_has_trait(parent, IRK_TRAIT_FUNCTION)) {
        return true;
    }
    return irk_catalog_is_trusted(catalog) && !catalog->book->is_closed;
}

bool irk_try_insert_from_rows(irk_mutation *mutation, irk_op op) {
    irk_op parent = irk_op_parent(op);
    irk_catalog *catalog = parent.index ? irk_op_catalog(parent) : NULL;
    if (!mutation->draws_from_rows || !catalog || !holds_any_op(mutation, parent, catalog) ||
        (irk_op_is_symbol_table(parent) && !irk_op_kind_of(op)->definition)) {
        return false;
    }
    irk_op table = irk_symbol_nearest_table(parent);
    irk_row_state state = {.repertoire = &mutation->repertoire,
                           .only = catalog->book->is_closed ? catalog : NULL,
                           .table = table.index && irk_op_is(table, "builtin.module") ? table : (irk_op){0},
                           .next_name = irk_choose(&mutation->choices, UINT32_MAX / 2),
                           .function_ops = HELPER_OPS,
                           .block_ops = BLOCK_OPS};
    irk_generator generator = irk_mutation_generator(mutation, op);
    generator.depth = IRK_MOST_DRAWN_DEPTH - 1;
    generator.dialects &= ~(uint32_t)IRK_USES_FUNC;
    irk_rows_start(&generator, &state);
    see_values(&generator, op);
    uint32_t first_new = generator.scope.count;
    irk_silence silence = irk_silence_begin(mutation->module->context);
    bool is_added = false;
    bool is_used = false;
    for (uint32_t i = 0; i < MOST_DRAWN_OPS && !is_used; i++) {
        is_added |= irk_add_from_rows(&generator);
        is_used = use_new_value(&generator, op, first_new);
    }
    irk_silence_end(silence);
    irk_rows_stop(&generator);
    irk_mutation_end_generator(mutation, &generator);
    return is_used || (is_added && irk_one_in(&mutation->choices, UNUSED_ONE_IN));
}
