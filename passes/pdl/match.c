/* Matching is unification. Binding a node says what its neighbours must be, and so spreads from the root to
 * operands, attributes and types. An operation that only uses what is bound is searched for among the users.
 */
#include "ir/entries/type.h"
#include "ir/ops/uses.h"
#include "passes/pdl/pattern.h"

static irk_pdl_kind kind_of(const irk_pdl_node *node) {
    static const irk_pdl_kind kinds[] = {
        [IRK_PDL_OPERATION_NODE] = IRK_PDL_OP,        [IRK_PDL_OPERAND_NODE] = IRK_PDL_VALUE,
        [IRK_PDL_RESULT_NODE] = IRK_PDL_VALUE,        [IRK_PDL_TYPE_NODE] = IRK_PDL_TYPE,
        [IRK_PDL_ATTRIBUTE_NODE] = IRK_PDL_ATTRIBUTE, [IRK_PDL_CONSTRAINT_NODE] = IRK_PDL_OP,
    };
    return kinds[node->kind];
}

static uint32_t input_of(const irk_pdl_pattern *pattern, const irk_pdl_node *node, uint32_t position) {
    return pattern->inputs.items[node->inputs.start + position];
}

static irk_pdl_item item_of(const irk_pdl_pattern *pattern, const irk_pdl_node *node, uint32_t position) {
    return pattern->items.items[node->items.start + position];
}

static bool push(irk_pdl_pattern *pattern, irk_pdl_item item) {
    return irk_vector_push(pattern->module->context, &pattern->items, item);
}

static bool are_equal(irk_module *module, irk_pdl_kind kind, irk_pdl_item left, irk_pdl_item right) {
    if (kind == IRK_PDL_TYPE) {
        return irk_type_equal(module, left.type, right.type);
    }
    if (kind == IRK_PDL_ATTRIBUTE) {
        return irk_attribute_equal(module, left.attribute, right.attribute);
    }
    return kind == IRK_PDL_OP ? IRK_SAME(left.op, right.op) : IRK_SAME(left.value, right.value);
}

/* Binds a node to the last `count` items, or compares them with what it is bound to. */
static bool unify(irk_pdl_pattern *pattern, uint32_t number, uint32_t count) {
    irk_pdl_node *node = &pattern->nodes.items[number];
    uint32_t first = pattern->items.count - count;
    if (!node->is_bound) {
        node->items = (irk_span){first, count};
        node->is_bound = (node->is_range || count == 1) &&
                         irk_vector_push(pattern->module->context, &pattern->bound, number);
        return node->is_bound;
    }
    bool is_same = node->items.count == count;
    for (uint32_t i = 0; i < count && is_same; i++) {
        is_same = are_equal(pattern->module, kind_of(node), item_of(pattern, node, i),
                            pattern->items.items[first + i]);
    }
    pattern->items.count = first;
    return is_same;
}

static bool unify_one(irk_pdl_pattern *pattern, uint32_t number, irk_pdl_item item) {
    return push(pattern, item) && unify(pattern, number, 1);
}

/* The operands or the results of an op. */
typedef struct {
    irk_op op;
    irk_value (*value_at)(irk_op op, uint32_t position);
    uint32_t count;
    const char *segment_sizes;
} value_list;

static value_list operands_of(irk_op op) {
    return (value_list){op, irk_op_operand, irk_op_operand_count(op), "operandSegmentSizes"};
}

static value_list results_of(irk_op op) {
    return (value_list){op, irk_op_result, irk_op_result_count(op), "resultSegmentSizes"};
}

/* A group is a segment if the op has segments, and otherwise all from its position on. */
static irk_span group_of(value_list list, uint32_t position) {
    irk_module *module = irk_op_module(list.op);
    irk_attribute sizes = irk_op_attribute(list.op, list.segment_sizes);
    if (!sizes.id) {
        return (irk_span){position, list.count - IRK_MIN(position, list.count)};
    }
    if (position >= irk_attribute_count(module, sizes)) {
        return (irk_span){list.count, 1};
    }
    irk_span span = {0, (uint32_t)irk_array_integer(module, sizes, position)};
    for (uint32_t i = 0; i < position; i++) {
        span.start += (uint32_t)irk_array_integer(module, sizes, i);
    }
    return span;
}

/* Unifies a node with some values of a list, or with their types. */
static bool unify_span(irk_pdl_pattern *pattern, uint32_t number, value_list list, irk_span span) {
    bool wants_types = pattern->nodes.items[number].kind == IRK_PDL_TYPE_NODE;
    bool is_going = (uint64_t)span.start + span.count <= list.count;
    for (uint32_t i = 0; i < span.count && is_going; i++) {
        irk_value value = list.value_at(list.op, span.start + i);
        is_going = push(pattern, wants_types ? (irk_pdl_item){.type = irk_value_type(value)}
                                             : (irk_pdl_item){.value = value});
    }
    return is_going && unify(pattern, number, span.count);
}

/* Unifies some inputs of a node with a whole list. From the first range on, each stands for a group. */
static bool unify_list(irk_pdl_pattern *pattern, const irk_pdl_node *node, irk_span inputs, value_list list) {
    bool has_range = false;
    for (uint32_t i = 0; i < inputs.count; i++) {
        uint32_t number = input_of(pattern, node, inputs.start + i);
        has_range |= pattern->nodes.items[number].is_range;
        irk_span span = {i, 1};
        if (has_range) {
            span = inputs.count == 1 ? (irk_span){0, list.count} : group_of(list, i);
        }
        if (!unify_span(pattern, number, list, span)) {
            return false;
        }
    }
    return has_range || inputs.count == list.count;
}

static bool unify_attributes(irk_pdl_pattern *pattern, const irk_pdl_node *node, irk_op op) {
    irk_module *script = irk_op_module(node->op);
    for (uint32_t i = 0; i < node->attribute_count; i++) {
        irk_string name = irk_attribute_string(script, irk_array_element(script, node->attribute_names, i));
        irk_pdl_item item = {.attribute = irk_op_find_attribute(op, name)};
        if (!item.attribute.id ||
            !unify_one(pattern, input_of(pattern, node, node->operand_count + i), item)) {
            return false;
        }
    }
    return true;
}

static bool unify_results(irk_pdl_pattern *pattern, uint32_t operation, value_list results) {
    for (uint32_t i = operation + 1; i < pattern->nodes.count; i++) {
        const irk_pdl_node *node = &pattern->nodes.items[i];
        if (node->kind != IRK_PDL_RESULT_NODE || input_of(pattern, node, 0) != operation) {
            continue;
        }
        irk_span span = {node->position, 1};
        if (node->is_group) {
            span = node->position == IRK_PDL_ALL_RESULTS ? (irk_span){0, results.count}
                                                         : group_of(results, node->position);
        }
        if (!unify_span(pattern, i, results, span)) {
            return false;
        }
    }
    return true;
}

static bool spread_from_operation(irk_pdl_pattern *pattern, uint32_t number) {
    const irk_pdl_node *node = &pattern->nodes.items[number];
    irk_op op = item_of(pattern, node, 0).op;
    uint32_t first_type = node->operand_count + node->attribute_count;
    return (!node->name.size || irk_string_equal(irk_op_name(op), node->name)) &&
           unify_list(pattern, node, (irk_span){0, node->operand_count}, operands_of(op)) &&
           unify_attributes(pattern, node, op) &&
           unify_list(pattern, node, (irk_span){first_type, node->inputs.count - first_type},
                      results_of(op)) &&
           unify_results(pattern, number, results_of(op));
}

static irk_type type_of_attribute(irk_module *module, irk_attribute attribute) {
    irk_entry_kind kind = irk_attribute_kind(module, attribute);
    irk_type type = kind == IRK_ATTRIBUTE_TYPE ? (irk_type){0} : irk_attribute_type(module, attribute);
    return kind == IRK_ATTRIBUTE_STRING && !type.id ? irk_none_type(module) : type;
}

/* Draws the consequences of a node that has just been bound. */
static bool spread(irk_pdl_pattern *pattern, uint32_t number) {
    const irk_pdl_node *node = &pattern->nodes.items[number];
    if (node->kind == IRK_PDL_OPERATION_NODE) {
        return spread_from_operation(pattern, number);
    }
    if (!node->inputs.count) {
        return true;
    }
    if (node->kind == IRK_PDL_RESULT_NODE) {
        uint32_t parent = input_of(pattern, node, 0);
        if (!node->items.count) {
            return pattern->nodes.items[parent].is_bound;
        }
        irk_op definition = irk_value_defining_op(item_of(pattern, node, 0).value);
        return definition.index && unify_one(pattern, parent, (irk_pdl_item){.op = definition});
    }
    for (uint32_t i = 0; i < node->items.count; i++) {
        irk_pdl_item item = item_of(pattern, node, i);
        irk_type type = node->kind == IRK_PDL_OPERAND_NODE
                            ? irk_value_type(item.value)
                            : type_of_attribute(pattern->module, item.attribute);
        if (!type.id || !push(pattern, (irk_pdl_item){.type = type})) {
            return false;
        }
    }
    return unify(pattern, input_of(pattern, node, 0), node->items.count);
}

static bool constraint_holds(irk_pdl_pattern *pattern, const irk_pdl_node *node) {
    pattern->arguments.count = 0;
    for (uint32_t i = 0; i < node->inputs.count; i++) {
        const irk_pdl_node *input = &pattern->nodes.items[input_of(pattern, node, i)];
        irk_pdl_argument argument = {kind_of(input), pattern->items.items + input->items.start,
                                     input->items.count};
        if (!input->is_bound || !irk_vector_push(pattern->module->context, &pattern->arguments, argument)) {
            return false;
        }
    }
    return node->native.test(node->native.user, pattern->module, pattern->arguments.items,
                             pattern->arguments.count) != node->is_negated;
}

static bool constraints_hold(irk_pdl_pattern *pattern) {
    for (uint32_t i = 0; i < pattern->nodes.count; i++) {
        const irk_pdl_node *node = &pattern->nodes.items[i];
        if (node->kind == IRK_PDL_CONSTRAINT_NODE && !constraint_holds(pattern, node)) {
            return false;
        }
    }
    return true;
}

/* Finds an operation that is not bound and a value that it must use. Returns false if there is none. */
static bool find_user_to_match(const irk_pdl_pattern *pattern, uint32_t *number, irk_value *used) {
    for (*number = 0; *number < pattern->nodes.count; ++*number) {
        const irk_pdl_node *node = &pattern->nodes.items[*number];
        for (uint32_t i = 0; !node->is_bound && i < node->operand_count; i++) {
            const irk_pdl_node *input = &pattern->nodes.items[input_of(pattern, node, i)];
            if (input->is_bound) {
                *used = input->items.count ? item_of(pattern, input, 0).value : (irk_value){0};
                return true;
            }
        }
    }
    return false;
}

/* NOLINTBEGIN(misc-no-recursion): once for each operation of the pattern at most, and their count is limited.
 */
static bool matches_at(irk_pdl_pattern *pattern, uint32_t number, irk_op op);

static bool matches_the_rest(irk_pdl_pattern *pattern) {
    uint32_t number = 0;
    irk_value used = {0};
    if (!find_user_to_match(pattern, &number, &used)) {
        return constraints_hold(pattern);
    }
    for (irk_use use = used.index ? irk_value_first_use(used) : (irk_use){0}; use.index;
         use = irk_use_next(use)) {
        if (matches_at(pattern, number, irk_use_op(use))) {
            return true;
        }
    }
    return false;
}

/* Tries `op` for an operation of the pattern, and leaves the bindings as they were. */
static bool matches_at(irk_pdl_pattern *pattern, uint32_t number, irk_op op) {
    uint32_t bound_count = pattern->bound.count;
    uint32_t item_count = pattern->items.count;
    bool matches = unify_one(pattern, number, (irk_pdl_item){.op = op});
    for (uint32_t i = bound_count; i < pattern->bound.count && matches; i++) {
        matches = spread(pattern, pattern->bound.items[i]);
    }
    matches = matches && matches_the_rest(pattern);
    while (pattern->bound.count > bound_count) {
        pattern->nodes.items[irk_vector_pop(&pattern->bound)].is_bound = false;
    }
    pattern->items.count = item_count;
    return matches;
}
/* NOLINTEND(misc-no-recursion) */

static bool has_root_name(irk_pdl_pattern *pattern, irk_op op) {
    uint32_t kind = irk_op_row_of(op)->kind;
    if (kind >= pattern->root_kinds.count &&
        !irk_vector_resize(pattern->module->context, &pattern->root_kinds, kind + 1)) {
        return false;
    }
    if (!pattern->root_kinds.items[kind]) {
        irk_string name = pattern->nodes.items[pattern->root].name;
        pattern->root_kinds.items[kind] = 1 + (!name.size || irk_string_equal(irk_op_name(op), name));
    }
    return pattern->root_kinds.items[kind] > 1;
}

bool irk_pdl_pattern_matches(irk_pdl_pattern *pattern, irk_op op) {
    return has_root_name(pattern, op) && matches_at(pattern, pattern->root, op);
}
