/* Changes that copy from another program. */
#include "dialects/arith/builder.h"
#include "fuzz/mutate/mutation.h"
#include "irkit/symbols.h"

enum {
    MOST_SPLICED_OPS = 8,
};

static irk_op pick_donor_op(irk_mutation *mutation) {
    return mutation->donor_ops.items[irk_choose(&mutation->choices, mutation->donor_ops.count)];
}

static bool is_portable(irk_module *module, irk_entry entry) {
    return !(irk_resolve(module, entry)->holds & IRK_HOLDS_OPAQUE);
}

/* Copying what irkit cannot decode would fail the module for good. */
static bool can_be_copied(irk_op root) {
    irk_module *module = irk_op_module(root);
    bool can = true;
    IRK_WALK_PRE_ORDER(op, root) {
        can = can && !irk_op_has_opaque_properties(op) &&
              !(irk_op_properties(op)->holds & IRK_HOLDS_OPAQUE) &&
              is_portable(module, irk_op_discardable_attributes(op).id) &&
              is_portable(module, irk_op_location(op).id);
        for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
            can = can && is_portable(module, irk_op_operand_type(op, i).id);
        }
        for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
            can = can && is_portable(module, irk_op_result_type(op, i).id);
        }
    }
    return can;
}

/* Finds or makes, before `anchor`, what stands for a value of the donor. */
static bool bind(irk_mutation *mutation, irk_mapping *mapping, irk_value value, irk_op anchor) {
    irk_type type = {0};
    if (irk_type_import(mutation->module, value.body->module, irk_value_type(value), &type) != IRK_OK) {
        return false;
    }
    irk_value found = irk_pick_nearby(mutation, anchor, type, (irk_value){0});
    if (!found.index && irk_admits_new_ops(mutation, anchor)) {
        irk_attribute constant = irk_random_constant(mutation->module, &mutation->choices, type);
        irk_builder builder = irk_builder_before(anchor);
        found = constant.id ? irk_build_constant(&builder, constant) : found;
    }
    return found.index && irk_mapping_set_value(mapping, value, found);
}

static bool is_defined_outside(irk_op root, irk_value value) {
    return !irk_op_contains(root, irk_block_parent(irk_value_block(value)));
}

static irk_op copy_before(irk_mutation *mutation, irk_mapping *mapping, irk_op root, irk_op anchor) {
    IRK_WALK_PRE_ORDER(op, root) {
        for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
            irk_value value = irk_op_operand(op, i);
            if (irk_mapping_value(mapping, value).body == value.body && is_defined_outside(root, value) &&
                !bind(mutation, mapping, value, anchor)) {
                return (irk_op){0};
            }
        }
    }
    return irk_op_clone(root, irk_before(anchor), mapping);
}

static void use_result(irk_op user, irk_value result) {
    for (uint32_t i = 0; result.index && i < irk_op_operand_count(user); i++) {
        if (irk_type_equal(irk_op_module(user), irk_op_operand_type(user, i), irk_value_type(result))) {
            irk_op_set_operand(user, i, result);
            return;
        }
    }
}

static bool have_like_parents(irk_op left, irk_op right) {
    return irk_op_parent(left).index && irk_op_parent(right).index &&
           irk_string_equal(irk_op_name(irk_op_parent(left)), irk_op_name(irk_op_parent(right)));
}

/* An op of another dialect than the generator's goes only into the kind of op that held it. */
bool irk_try_splice_ops(irk_mutation *mutation, irk_op op) {
    irk_mapping *mapping = irk_mapping_create(mutation->module->context);
    irk_op source = pick_donor_op(mutation);
    irk_op last = {0};
    for (uint32_t left = 1 + irk_choose(&mutation->choices, MOST_SPLICED_OPS); mapping && left; left--) {
        bool fits = source.index && irk_is_plain_step(source) &&
                    (have_like_parents(source, op) ||
                     (irk_admits_new_ops(mutation, op) && irk_admits_new_ops(mutation, source)));
        irk_op copy =
            fits && can_be_copied(source) ? copy_before(mutation, mapping, source, op) : (irk_op){0};
        if (!copy.index) {
            break;
        }
        last = copy;
        source = irk_op_next(source);
    }
    irk_mapping_destroy(mapping);
    if (last.index) {
        use_result(op, irk_op_result(last, 0));
    }
    return last.index != 0;
}

static irk_op enclosing_symbol(irk_op op) {
    while (op.index && !irk_op_is_symbol(op)) {
        op = irk_op_parent(op);
    }
    return op;
}

/* The copy gets a name of its own. What it refers to must exist here under the same names. */
bool irk_try_splice_symbol(irk_mutation *mutation, irk_op op) {
    irk_op source = enclosing_symbol(pick_donor_op(mutation));
    irk_op anchor = enclosing_symbol(op);
    if (!source.index || !anchor.index || !have_like_parents(source, anchor) ||
        !irk_op_is_symbol_table(irk_op_parent(anchor)) || !can_be_copied(source)) {
        return false;
    }
    irk_context *context = mutation->module->context;
    irk_symbol_table *table = irk_symbol_table_create(irk_op_parent(anchor));
    irk_mapping *mapping = irk_mapping_create(context);
    irk_op copy = table && mapping ? copy_before(mutation, mapping, source, anchor) : (irk_op){0};
    bool is_copied = copy.index && irk_symbol_table_insert(table, &copy, anchor, NULL) == IRK_OK;
    irk_mapping_destroy(mapping);
    irk_symbol_table_destroy(table);
    return is_copied;
}
