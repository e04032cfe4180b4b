#include "passes/driver/equivalence.h"

#include "ir/ops/properties.h"

static irk_entry properties_of(irk_op op) {
    const irk_op_row *row = irk_op_row_of(op);
    if (!irk_properties_are_blob(row->properties) || irk_op_has_opaque_properties(op)) {
        return row->properties;
    }
    return irk_properties_resolve(irk_op_module(op), irk_op_kind_of(op), row->properties);
}

static irk_entry attributes_of(irk_op op) {
    irk_attribute attributes = irk_op_row_of(op)->attributes;
    const irk_node *node = attributes.id ? irk_attribute_node(irk_op_module(op), attributes) : NULL;
    return node && node->child_count ? node->id : 0;
}

bool irk_ops_look_alike(irk_op left, irk_op right) {
    const irk_op_row *first = irk_op_row_of(left);
    const irk_op_row *second = irk_op_row_of(right);
    bool is_alike =
        irk_op_kind_of(left)->name.size == irk_op_kind_of(right)->name.size &&
        (first->kind == second->kind || irk_string_equal(irk_op_name(left), irk_op_name(right))) &&
        first->operand_count == second->operand_count && first->result_count == second->result_count &&
        irk_op_region_count(left) == irk_op_region_count(right) &&
        irk_op_successor_count(left) == irk_op_successor_count(right) &&
        properties_of(left) == properties_of(right) && attributes_of(left) == attributes_of(right);
    for (uint32_t i = 0; i < first->result_count && is_alike; i++) {
        is_alike =
            irk_type_equal(irk_op_module(left), irk_op_result_type(left, i), irk_op_result_type(right, i));
    }
    return is_alike;
}

uint64_t irk_op_hash_looks(irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    uint64_t hash = irk_hash_mix(kind->name.size, (uintptr_t)kind->definition);
    hash = irk_hash_mix(hash, irk_pair(properties_of(op), attributes_of(op)));
    return irk_hash_mix(hash, irk_type_node(irk_op_module(op), irk_op_result_type(op, 0))->id);
}

static bool commutes(irk_op op) {
    return irk_op_operand_count(op) == 2 && irk_op_has_trait(op, IRK_TRAIT_COMMUTATIVE);
}

/* Sums, so that the order of operands does not count. Values of `inner_block` all count alike. */
static uint64_t hash_op(irk_op op, irk_block inner_block) {
    uint64_t hash = irk_op_hash_looks(op);
    uint64_t position_weight = commutes(op) ? 0 : 1;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_value operand = irk_op_operand(op, i);
        bool is_inner = inner_block.index && irk_value_block(operand).index == inner_block.index;
        hash += is_inner ? 0 : irk_hash_mix(position_weight * i << 32U, operand.index);
    }
    return hash;
}

uint64_t irk_op_hash_meaning(irk_op op) {
    uint64_t hash = hash_op(op, (irk_block){0});
    if (!irk_op_row_of(op)->structure) {
        return hash;
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_OP(inner, irk_region_first_block(region)) {
            hash = irk_hash_mix(hash, hash_op(inner, irk_op_block(inner)));
        }
    }
    return hash;
}

/* Whether the left value is the right one, or stands where that does in the ops being compared. */
static bool corresponds(const irk_map *twins, irk_value left, irk_value right) {
    uint64_t twin = twins->count ? irk_map_get(twins, left.index) : 0;
    return (twin ? twin : left.index) == right.index;
}

static bool operands_correspond(const irk_map *twins, irk_op left, irk_op right) {
    bool is_same = true;
    for (uint32_t i = 0; i < irk_op_operand_count(left) && is_same; i++) {
        is_same = corresponds(twins, irk_op_operand(left, i), irk_op_operand(right, i));
    }
    return is_same ||
           (commutes(left) && corresponds(twins, irk_op_operand(left, 0), irk_op_operand(right, 1)) &&
            corresponds(twins, irk_op_operand(left, 1), irk_op_operand(right, 0)));
}

static bool pair_values(irk_map *twins, irk_value left, irk_value right) {
    irk_module *module = left.body->module;
    return irk_type_equal(module, irk_value_type(left), irk_value_type(right)) &&
           irk_map_set(module->context, twins, left.index, right.index);
}

/* Pairs the values that two blocks define, if they have as many arguments and their ops look alike. */
static bool pair_blocks(irk_map *twins, irk_block left, irk_block right) {
    bool is_paired = !left.index == !right.index && !irk_block_next(left).index &&
                     !irk_block_next(right).index &&
                     irk_block_argument_count(left) == irk_block_argument_count(right);
    for (uint32_t i = 0; i < irk_block_argument_count(left) && is_paired; i++) {
        is_paired = pair_values(twins, irk_block_argument(left, i), irk_block_argument(right, i));
    }
    irk_op twin = irk_block_first_op(right);
    for (irk_op op = irk_block_first_op(left); op.index && is_paired; op = irk_op_next(op)) {
        is_paired = twin.index && irk_ops_look_alike(op, twin);
        for (uint32_t i = 0; i < irk_op_result_count(op) && is_paired; i++) {
            is_paired = pair_values(twins, irk_op_result(op, i), irk_op_result(twin, i));
        }
        twin = irk_op_next(twin);
    }
    return is_paired && !twin.index;
}

bool irk_ops_are_equivalent(irk_op left, irk_op right) {
    irk_map twins = {0};
    bool is_same = irk_ops_look_alike(left, right);
    if (!irk_op_row_of(left)->structure) {
        return is_same && operands_correspond(&twins, left, right);
    }
    irk_op twin = right;
    for (irk_op op = left; op.index && is_same; op = irk_walk_next_pre_order(op, left)) {
        is_same = !irk_op_inner_body(op) && !irk_op_inner_body(twin) && !irk_op_successor_count(op) &&
                  operands_correspond(&twins, op, twin);
        for (uint32_t i = 0; i < irk_op_region_count(op) && is_same; i++) {
            is_same = pair_blocks(&twins, irk_op_entry_block(op, i), irk_op_entry_block(twin, i));
        }
        twin = is_same ? irk_walk_next_pre_order(twin, right) : twin;
    }
    irk_map_free(irk_op_context(left), &twins);
    return is_same;
}
