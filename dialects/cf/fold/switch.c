/* cf.switch. Its first successor is the default. Case values are looked at if they fit 64 bits. */
#include "dialects/cf/fold/branch.h"
#include "ir/entries/attribute.h"

static uint32_t flag_width(irk_op op) {
    return irk_type_width(irk_op_module(op), irk_op_operand_type(op, 0));
}

static uint64_t cut_to_flag(irk_op op, uint64_t value) {
    return flag_width(op) < 64 ? value & ((1ULL << flag_width(op)) - 1) : value;
}

static const irk_node *case_values(irk_op op) {
    return irk_attribute_node(irk_op_module(op), irk_op_attribute(op, "case_values"));
}

static bool has_readable_cases(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_type type = irk_node_type(case_values(op), 0);
    return flag_width(op) <= 64 && case_values(op)->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS &&
           irk_type_equal(module, irk_type_element(module, type), irk_op_operand_type(op, 0)) &&
           irk_type_element_count(module, type) + 1 == irk_op_successor_count(op);
}

static uint64_t case_value(irk_op op, uint32_t successor) {
    uint64_t value = 0;
    irk_dense_element(irk_op_module(op), case_values(op), successor - 1, &value);
    return cut_to_flag(op, value);
}

static bool take_case(irk_branch *branch, uint64_t value) {
    for (uint32_t i = 1; i < branch->targets.count; i++) {
        if (case_value(branch->op, i) == value) {
            return irk_branch_take(branch, i);
        }
    }
    return irk_branch_take(branch, 0);
}

static irk_attribute values_of_targets(const irk_branch *branch) {
    irk_module *module = irk_op_module(branch->op);
    uint32_t width = flag_width(branch->op);
    irk_buffer bytes = {.context = module->context};
    for (uint32_t i = 0; i + 1 < branch->targets.count && !bytes.failed; i++) {
        uint64_t value = case_value(branch->op, branch->targets.items[i + 1].position);
        if (width == 1 && i % 8) {
            ((uint8_t *)bytes.data)[i / 8] |= (uint8_t)(value << (i % 8));
        } else {
            irk_buffer_append(&bytes, &value, (width + 7) / 8);
        }
    }
    int64_t count = branch->targets.count - 1;
    irk_type type = irk_vector_type(module, &count, 1, irk_op_operand_type(branch->op, 0));
    irk_attribute values = irk_dense_elements_attribute(module, type, irk_buffer_string(&bytes));
    irk_buffer_free(&bytes);
    return values;
}

/* A set of case values. A map has no place for the largest. */
typedef struct {
    irk_map map;
    bool has_largest;
} value_set;

/* Returns whether the value is new. */
static bool add_value(irk_context *context, value_set *set, uint64_t value) {
    if (value == UINT64_MAX) {
        bool is_new = !set->has_largest;
        set->has_largest = true;
        return is_new;
    }
    return !irk_map_get(&set->map, value) && irk_map_set(context, &set->map, value, 1);
}

/* Drops the cases that do as the default does, and those that cannot be met: after the default of `earlier`,
 * which may be none, or after an equal case. */
static bool drop_cases(irk_branch *branch, irk_op earlier) {
    irk_context *context = irk_op_module(branch->op)->context;
    value_set excluded = {0};
    for (uint32_t i = 1; i < irk_op_successor_count(earlier); i++) {
        add_value(context, &excluded, case_value(earlier, i));
    }
    uint32_t kept = 1;
    for (uint32_t i = 1; i < branch->targets.count; i++) {
        if (add_value(context, &excluded, case_value(branch->op, i)) && !irk_targets_equal(branch, 0, i)) {
            branch->targets.items[kept++] = branch->targets.items[i];
        }
    }
    irk_map_free(context, &excluded.map);
    if (kept == branch->targets.count || kept == 1) {
        return kept == 1 && irk_branch_take(branch, 0);
    }
    branch->targets.count = kept;
    return irk_op_set_attribute(branch->op, IRK_LITERAL("case_values"), values_of_targets(branch)) &&
           irk_branch_store(branch);
}

static bool simplify(irk_branch *branch) {
    irk_op op = branch->op;
    if (branch->targets.count == 1) {
        return irk_branch_take(branch, 0);
    }
    if (!has_readable_cases(op)) {
        return irk_branch_shorten(branch);
    }
    int64_t flag = 0;
    if (irk_value_integer(irk_op_operand(op, 0), &flag)) {
        return take_case(branch, cut_to_flag(op, (uint64_t)flag));
    }
    irk_edge edge = irk_edge_from_same_test(branch);
    edge.op.index = edge.op.index && has_readable_cases(edge.op) ? edge.op.index : 0;
    if (edge.op.index && edge.position) {
        return take_case(branch, case_value(edge.op, edge.position));
    }
    return drop_cases(branch, edge.op) || irk_branch_shorten(branch);
}

bool irk_canonicalize_switch(irk_op op) {
    return irk_branch_apply(op, simplify);
}
