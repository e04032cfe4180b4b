/* Changes to operands, attributes and single ops. */
#include "dialects/arith/builder.h"
#include "fuzz/mutate/mutation.h"
#include "ir/analysis/effects.h"
#include "ir/definitions/constraint.h"
#include "ir/ops/uses.h"

enum {
    MOST_ROW_TRIES = 16,
};

static irk_value pick_operand(irk_mutation *mutation, irk_op op, uint32_t *position) {
    *position = irk_choose(&mutation->choices, irk_op_operand_count(op));
    return irk_op_operand(op, *position);
}

bool irk_try_replace_operand(irk_mutation *mutation, irk_op op) {
    uint32_t position = 0;
    irk_value old = pick_operand(mutation, op, &position);
    irk_value value = old.index ? irk_pick_nearby(mutation, op, irk_value_type(old), old) : old;
    return value.index && irk_op_set_operand(op, position, value);
}

bool irk_try_swap_operands(irk_mutation *mutation, irk_op op) {
    uint32_t first = 0;
    irk_value left = pick_operand(mutation, op, &first);
    uint32_t second = first + 1 < irk_op_operand_count(op) ? first + 1 : 0;
    irk_value right = irk_op_operand(op, second);
    return !IRK_SAME(left, right) &&
           (!mutation->keeps_meaning || irk_op_has_trait(op, IRK_TRAIT_COMMUTATIVE)) &&
           irk_type_equal(mutation->module, irk_value_type(left), irk_value_type(right)) &&
           irk_op_set_operand(op, first, right) && irk_op_set_operand(op, second, left);
}

static bool allows(irk_module *module, const irk_group *group, irk_type type) {
    return irk_constraint_allows(module, group->constraint, irk_type_node(module, type));
}

static bool row_suits(irk_op op, const irk_op_definition *row) {
    irk_module *module = irk_op_module(op);
    const irk_op_definition *own = irk_op_kind_of(op)->definition;
    const irk_traits family = IRK_TRAIT_CAST | IRK_TRAIT_SAME_TYPES;
    bool suits =
        row && !irk_string_equal(row->name, own->name) && (row->traits & family) == (own->traits & family) &&
        row->operands.count == irk_op_operand_count(op) && row->results.count == irk_op_result_count(op) &&
        allows(module, &row->operands.items[0], irk_op_operand_type(op, 0)) &&
        allows(module, &row->results.items[0], irk_op_result_type(op, 0));
    for (uint32_t i = 0; suits && i < row->slot_count; i++) {
        suits = row->slots[i].encoding != IRK_SLOT_REQUIRED;
    }
    return suits;
}

bool irk_try_replace_kind(irk_mutation *mutation, irk_op op) {
    irk_module *module = mutation->module;
    if (!irk_op_has_trait(op, IRK_TRAIT_ELEMENTWISE | IRK_TRAIT_CAST) || !irk_admits_new_ops(mutation, op) ||
        irk_module_release(module) != IRK_NEWEST_RELEASE) {
        return false;
    }
    for (uint32_t i = 0; i < MOST_ROW_TRIES; i++) {
        const irk_op_definition *row = irk_pick_row(module, &mutation->choices, mutation->dialects);
        const irk_op_kind *kind = row_suits(op, row) ? irk_module_op_kind(module, row->name) : NULL;
        if (kind) {
            irk_op_attributes attributes = {irk_properties_defaults(module, kind),
                                            irk_op_discardable_attributes(op)};
            return irk_op_set_kind(op, kind, attributes);
        }
    }
    return false;
}

static bool set_if_different(irk_op op, irk_string name, irk_attribute value) {
    return !irk_attribute_equal(irk_op_module(op), irk_op_find_attribute(op, name), value) &&
           irk_op_set_attribute(op, name, value);
}

/* An op that takes nothing and has a `value` of its result's type is a constant in any dialect. */
bool irk_try_replace_constant(irk_mutation *mutation, irk_op op) {
    irk_module *module = mutation->module;
    if (irk_op_operand_count(op) || irk_op_result_count(op) != 1) {
        return false;
    }
    irk_type type = irk_op_result_type(op, 0);
    irk_attribute old = irk_op_attribute(op, "value");
    if (irk_attribute_kind(module, old) == IRK_ATTRIBUTE_TYPE ||
        !irk_type_equal(module, irk_attribute_type(module, old), type)) {
        return false;
    }
    irk_attribute value = irk_random_constant(module, &mutation->choices, type);
    return value.id && set_if_different(op, IRK_LITERAL("value"), value);
}

/* Other dialects tie their flags to rules that the verifier may not know. */
bool irk_try_replace_flag(irk_mutation *mutation, irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    if (!irk_op_kind_slot_count(kind) || !irk_dialect_bit(kind->dialect) ||
        irk_op_has_opaque_properties(op)) {
        return false;
    }
    const irk_slot *slot =
        &kind->definition->slots[irk_choose(&mutation->choices, kind->definition->slot_count)];
    if (slot->storage == IRK_STORES_UNIT && irk_op_find_attribute(op, slot->name).id) {
        return irk_op_set_attribute(op, slot->name, (irk_attribute){0});
    }
    irk_attribute value = irk_random_slot_value(mutation->module, &mutation->choices, slot);
    return value.id && set_if_different(op, slot->name, value);
}

/* An opaque op without results may be one that its parent needs. */
static bool may_come_and_go(irk_op op) {
    return irk_is_plain_step(op) && (irk_op_kind_of(op)->definition || irk_op_result_count(op));
}

bool irk_try_erase_op(irk_mutation *mutation, irk_op op) {
    if (!may_come_and_go(op)) {
        return false;
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_value result = irk_op_result(op, i);
        if (irk_value_is_used(result)) {
            irk_value value = irk_pick_nearby(mutation, op, irk_value_type(result), result);
            if (!value.index || !irk_value_replace_uses(result, value)) {
                return false;
            }
        }
    }
    return irk_op_erase(op);
}

static bool is_pure(irk_op op) {
    return irk_op_is_effect_free(op) && irk_op_is_speculatable(op);
}

typedef struct {
    irk_value value;
    bool is_given;
} handover;

static void hand_first_use_over(void *user, irk_op op, uint32_t position) {
    handover *state = user;
    state->is_given = state->is_given || irk_op_set_operand(op, position, state->value);
}

bool irk_try_repeat_op(irk_mutation *mutation, irk_op op) {
    if (!may_come_and_go(op) || irk_op_region_count(op) || (mutation->keeps_meaning && !is_pure(op))) {
        return false;
    }
    irk_op copy = irk_op_clone(op, irk_before(op), NULL);
    if (irk_op_result(copy, 0).index) {
        irk_value_visit_uses(irk_op_result(op, 0), hand_first_use_over,
                             &(handover){.value = irk_op_result(copy, 0)});
    }
    return copy.index != 0;
}

bool irk_try_swap_ops(irk_mutation *mutation, irk_op op) {
    irk_op next = irk_op_next(op);
    if (!next.index || !may_come_and_go(op) || !may_come_and_go(next) ||
        irk_op_kind_of(op) == irk_op_kind_of(next) ||
        (mutation->keeps_meaning && !is_pure(op) && !is_pure(next))) {
        return false;
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        IRK_FOR_EACH_USE(use, irk_op_result(op, i)) {
            if (irk_op_contains(next, irk_use_op(use))) {
                return false;
            }
        }
    }
    return irk_op_move(next, irk_before(op), NULL).index != 0;
}

bool irk_try_insert_identity(irk_mutation *mutation, irk_op op) {
    static const struct {
        const char *name;
        uint64_t neutral;
    } identities[] = {{"arith.addi", 0}, {"arith.subi", 0},  {"arith.xori", 0},  {"arith.ori", 0},
                      {"arith.shli", 0}, {"arith.shrsi", 0}, {"arith.maxui", 0}, {"arith.muli", 1}};
    irk_module *module = mutation->module;
    uint32_t position = 0;
    irk_value value = pick_operand(mutation, op, &position);
    irk_type type = irk_value_type(value);
    const irk_node *node = irk_type_node(module, type);
    bool is_integer = node->kind == IRK_TYPE_INDEX || (node->kind == IRK_TYPE_INTEGER && node->numbers[0] &&
                                                       node->numbers[1] == IRK_SIGNLESS);
    if (!is_integer || !irk_admits_new_ops(mutation, op)) {
        return false;
    }
    uint32_t chosen = irk_choose(&mutation->choices, IRK_COUNT_OF(identities));
    irk_builder builder = irk_builder_before(op);
    irk_value neutral = irk_build_integer(&builder, type, (int64_t)identities[chosen].neutral);
    return irk_op_set_operand(op, position,
                              irk_build_binary(&builder, identities[chosen].name, value, neutral));
}

bool irk_try_mark_op(irk_mutation *mutation, irk_op op) {
    irk_type type = irk_integer_type(mutation->module, 64, IRK_SIGNLESS);
    int64_t mark = irk_choose(&mutation->choices, UINT16_MAX);
    return !(mutation->keeps_meaning && irk_op_has_trait(op, IRK_TRAIT_CUSTOM_CALL)) &&
           set_if_different(op, IRK_LITERAL("fuzz.mark"),
                            irk_integer_attribute(mutation->module, type, mark));
}
