/* The hand-written rules of `pdl`. */
#include "ir/entries/parameters.h"
#include "ir/ops/groups.h"
#include "ir/ops/uses.h"

static bool is_in_matcher(irk_op op) {
    return irk_op_is(irk_op_parent(op), "pdl.pattern");
}

static bool is_in_rewrite(irk_op op) {
    return irk_op_is(irk_op_parent(op), "pdl.rewrite");
}

static bool is_result(irk_op op) {
    return irk_op_is(op, "pdl.result") || irk_op_is(op, "pdl.results");
}

static bool is_operand(irk_op op) {
    return irk_op_is(op, "pdl.operand") || irk_op_is(op, "pdl.operands");
}

static bool has_constant(irk_op op) {
    return irk_op_attribute(op, "constantType").id || irk_op_attribute(op, "constantTypes").id ||
           irk_op_attribute(op, "value").id;
}

static const irk_node *type_of(irk_value value) {
    return irk_type_node(value.body->module, irk_value_type(value));
}

/* Taking a result binds nothing unless that result is used in turn. */
static irk_status verify_is_bound(irk_op op) {
    if (!is_in_matcher(op) || has_constant(op)) {
        return IRK_OK;
    }
    IRK_FOR_EACH_USE(use, irk_op_result(op, 0)) {
        if (!is_result(irk_use_op(use)) || irk_op_is_used(irk_use_op(use))) {
            return IRK_OK;
        }
    }
    return irk_op_error(op, IRK_INVALID,
                        "expected a bindable user when defined in the matcher body of a `pdl.pattern`");
}

static irk_status verify_attribute(irk_op op) {
    if (has_constant(op) && irk_op_operand_count(op)) {
        return irk_op_error(op, IRK_INVALID, "expected only one of [`type`, `value`] to be set");
    }
    if (!has_constant(op) && is_in_rewrite(op)) {
        return irk_op_error(op, IRK_INVALID, "expected constant value when specified within a `pdl.rewrite`");
    }
    return verify_is_bound(op);
}

static bool replaces_an_earlier_op(irk_op op) {
    IRK_FOR_EACH_USE(use, irk_op_result(op, 0)) {
        irk_op replaced = irk_value_defining_op(irk_op_operand(irk_use_op(use), 0));
        if (irk_op_is(irk_use_op(use), "pdl.replace") && irk_use_position(use) > 0 &&
            (!IRK_SAME(irk_op_block(replaced), irk_op_block(op)) || irk_op_is_before(replaced, op))) {
            return true;
        }
    }
    return false;
}

static bool is_known_type(irk_value type) {
    irk_op definition = irk_value_defining_op(type);
    if (irk_op_is(definition, "pdl.apply_native_rewrite") || has_constant(definition)) {
        return true;
    }
    IRK_FOR_EACH_USE(use, type) {
        irk_op user = irk_use_op(use);
        if (!is_in_rewrite(user) && (is_operand(user) || irk_op_is(user, "pdl.operation"))) {
            return true;
        }
    }
    return false;
}

static bool needs_results(const irk_op_definition *row) {
    bool has_fixed_count = row->results.count > 0;
    for (uint32_t i = 0; i < row->results.count; i++) {
        has_fixed_count &= row->results.items[i].arity == IRK_SINGLE;
    }
    return has_fixed_count;
}

/* The result types of an op that a rewrite creates must come from somewhere. */
static irk_status verify_created_op(irk_op op, irk_string name) {
    const irk_op_definition *row = irk_definition_find(irk_op_context(op), name, IRK_NEWEST_RELEASE);
    irk_span types = irk_op_span(op, "typeValues");
    if (!row || (row->traits & IRK_TRAIT_INFERS_TYPES) || replaces_an_earlier_op(op)) {
        return IRK_OK;
    }
    bool are_known = types.count || !needs_results(row);
    for (uint32_t i = 0; i < types.count; i++) {
        are_known &= is_known_type(irk_op_operand(op, types.start + i));
    }
    return are_known
               ? IRK_OK
               : irk_op_error(
                     op, IRK_INVALID,
                     "must have inferable or constrained result types when nested within `pdl.rewrite`");
}

static irk_status verify_operation(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_attribute name = irk_op_attribute(op, "opName");
    uint32_t name_count = irk_attribute_count(module, irk_op_attribute(op, "attributeValueNames"));
    uint32_t value_count = irk_op_span(op, "attributeValues").count;
    if (name_count != value_count) {
        return irk_op_error(op, IRK_INVALID, "has %u attribute names, but %u attribute values", name_count,
                            value_count);
    }
    if (!is_in_rewrite(op)) {
        return verify_is_bound(op);
    }
    return name.id ? verify_created_op(op, irk_attribute_string(module, name))
                   : irk_op_error(op, IRK_INVALID,
                                  "must have an operation name when nested within a `pdl.rewrite`");
}

static irk_status verify_native_constraint(irk_op op) {
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        if (irk_node_is(type_of(irk_op_result(op, i)), "!pdl.operation")) {
            return irk_op_error(op, IRK_INVALID, "cannot return an operation");
        }
    }
    return irk_op_operand_count(op) ? IRK_OK
                                    : irk_op_error(op, IRK_INVALID, "expected at least one argument");
}

static irk_status verify_native_rewrite(irk_op op) {
    return irk_op_operand_count(op) || irk_op_result_count(op)
               ? IRK_OK
               : irk_op_error(op, IRK_INVALID, "expected at least one argument or result");
}

/* "value" for both `!pdl.value` and `!pdl.range<value>`. */
static irk_string element_name(irk_value value) {
    const irk_node *type = type_of(value);
    return irk_node_mnemonic(irk_node_is(type, "!pdl.range") ? irk_node_child(value.body->module, type, 0)
                                                             : type);
}

static irk_status verify_range(irk_op op) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        if (!irk_string_equal(element_name(irk_op_operand(op, i)), element_name(irk_op_result(op, 0)))) {
            return irk_op_error(op, IRK_INVALID, "operand #%u has another element type than the result", i);
        }
    }
    return IRK_OK;
}

static irk_status verify_replace(irk_op op) {
    return irk_op_span(op, "replOperation").count && irk_op_span(op, "replValues").count
               ? irk_op_error(op, IRK_INVALID,
                              "takes a replacement operation or replacement values, but not both")
               : IRK_OK;
}

static irk_status verify_results(irk_op op) {
    return !irk_op_attribute(op, "index").id && irk_node_is(type_of(irk_op_result(op, 0)), "!pdl.value")
               ? irk_op_error(op, IRK_INVALID,
                              "expected `pdl.range<value>` result type when no index is specified")
               : IRK_OK;
}

static irk_status verify_rewrite(irk_op op) {
    bool is_external = irk_op_attribute(op, "name").id != 0;
    if (is_external == (irk_op_entry_block(op, 0).index != 0)) {
        return irk_op_error(op, IRK_INVALID, "must have either the name of an external rewriter or a body");
    }
    return !is_external && irk_op_span(op, "externalArgs").count
               ? irk_op_error(op, IRK_INVALID,
                              "expected no external arguments when the rewrite is specified inline")
               : IRK_OK;
}

static bool is_needed_by_rewrite(irk_op op) {
    if (!is_operand(op) && !is_result(op) && !irk_op_is(op, "pdl.operation")) {
        return false;
    }
    IRK_FOR_EACH_USE(use, irk_op_result(op, 0)) {
        if (irk_op_is(irk_use_op(use), "pdl.rewrite") || is_in_rewrite(irk_use_op(use))) {
            return true;
        }
    }
    return false;
}

static void reach(irk_op op, irk_map *reached, irk_op_vector *pending) {
    if (is_in_matcher(op) && !irk_op_is(op, "pdl.rewrite") && !irk_map_get(reached, op.index) &&
        irk_map_set(irk_op_context(op), reached, op.index, 1)) {
        (void)irk_vector_push(irk_op_context(op), pending, op);
    }
}

/* Marks what is joined to `start` by operands and results. */
static void reach_all(irk_op start, irk_map *reached) {
    irk_op_vector pending = {0};
    reach(start, reached, &pending);
    while (pending.count) {
        irk_op op = irk_vector_pop(&pending);
        uint32_t count = is_result(op) ? 1 : irk_op_span(op, "operandValues").count;
        for (uint32_t i = 0; i < count; i++) {
            reach(irk_value_defining_op(irk_op_operand(op, i)), reached, &pending);
        }
        for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
            IRK_FOR_EACH_USE(use, irk_op_result(op, i)) {
                reach(irk_use_op(use), reached, &pending);
            }
        }
    }
    irk_vector_free(irk_op_context(start), &pending);
}

static irk_status verify_is_connected(irk_op pattern) {
    irk_map reached = {0};
    irk_status status = IRK_OK;
    IRK_FOR_EACH_OP(op, irk_op_entry_block(pattern, 0)) {
        if (status != IRK_OK || !is_needed_by_rewrite(op)) {
            continue;
        }
        if (!reached.count) {
            reach_all(op, &reached);
        } else if (!irk_map_get(&reached, op.index)) {
            status = irk_op_error(op, IRK_INVALID, "is not connected to the other operations of its pattern");
        }
    }
    irk_map_free(irk_op_context(pattern), &reached);
    return status;
}

static irk_status verify_pattern(irk_op pattern) {
    if (!irk_op_is(irk_block_last_op(irk_op_entry_block(pattern, 0)), "pdl.rewrite")) {
        return irk_op_error(pattern, IRK_INVALID, "expected body to terminate with `pdl.rewrite`");
    }
    bool has_operation = false;
    IRK_WALK_PRE_ORDER(op, pattern) {
        if (!irk_string_is(irk_op_kind_of(op)->dialect, "pdl")) {
            return irk_op_error(op, IRK_INVALID, "is in a pattern, where only `pdl` operations may be");
        }
        has_operation |= irk_op_is(op, "pdl.operation") && is_in_matcher(op);
    }
    return has_operation
               ? verify_is_connected(pattern)
               : irk_op_error(pattern, IRK_INVALID, "the pattern must contain at least one `pdl.operation`");
}

static const irk_op_hooks ops[] = {
    {.name = "apply_native_constraint", .verify_signature = verify_native_constraint},
    {.name = "apply_native_rewrite", .verify_signature = verify_native_rewrite},
    {.name = "attribute", .verify = verify_attribute},
    {.name = "operand", .verify = verify_is_bound},
    {.name = "operands", .verify = verify_is_bound},
    {.name = "operation", .verify = verify_operation},
    {.name = "pattern", .verify_regions = verify_pattern},
    {.name = "range", .verify_signature = verify_range},
    {.name = "replace", .verify_signature = verify_replace},
    {.name = "results", .verify_signature = verify_results},
    {.name = "rewrite", .verify_regions = verify_rewrite},
    {.name = "type", .verify = verify_is_bound},
    {.name = "types", .verify = verify_is_bound},
};

const irk_hook_table irk_pdl_verify = {IRK_OP_HOOKS(ops)};
