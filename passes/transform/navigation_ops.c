/* The ops that go from payload to the payload next to it. */
#include "ir/entries/type.h"
#include "ir/ops/uses.h"
#include "passes/transform/ops.h"

typedef struct {
    irk_string name; /* Empty for any. */
    bool must_be_isolated;
    bool may_be_missing;
    bool deduplicates;
    int64_t count; /* Of the ancestors that fit, up to the one that is wanted. */
} parent_query;

static irk_op find_parent(const irk_transform *state, irk_op op, const parent_query *wanted) {
    for (int64_t left = wanted->count; left > 0 && op.index;) {
        op = irk_payload_parent(state, op);
        left -= (!wanted->must_be_isolated || irk_op_has_trait(op, IRK_TRAIT_ISOLATED)) &&
                (!wanted->name.size || irk_string_equal(irk_op_name(op), wanted->name));
    }
    return op;
}

static irk_outcome find_parents(irk_transform *state, parent_query wanted) {
    irk_payload_list targets = irk_transform_operand(state, 0);
    IRK_FOR_EACH_ITEM(target, targets) {
        irk_op parent = find_parent(state, target->op, &wanted);
        if (!parent.index && wanted.may_be_missing) {
            break;
        }
        if (!parent.index) {
            irk_clear_results(state);
            return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target->op,
                                      "could not find a parent op that matches all requirements");
        }
        irk_add_result_op(state, 0, parent);
    }
    if (wanted.deduplicates) {
        irk_deduplicate_result(state, 0);
    }
    return IRK_SUCCESS;
}

static irk_outcome apply_get_parent_op(irk_transform *state, irk_op op) {
    return find_parents(state, (parent_query){.name = irk_script_string(op, "op_name"),
                                              .must_be_isolated = irk_script_flag(op, "isolated_from_above"),
                                              .may_be_missing = irk_script_flag(op, "allow_empty_results"),
                                              .deduplicates = irk_script_flag(op, "deduplicate"),
                                              .count = irk_op_integer(op, "nth_parent", 1)});
}

static irk_outcome apply_get_isolated_parent(irk_transform *state, irk_op op) {
    (void)op;
    return find_parents(state, (parent_query){.must_be_isolated = true, .deduplicates = true, .count = 1});
}

static irk_outcome apply_get_parent_for(irk_transform *state, irk_op op) {
    irk_string name =
        irk_op_integer(op, "affine", false) ? IRK_LITERAL("affine.for") : IRK_LITERAL("scf.for");
    return find_parents(
        state,
        (parent_query){.name = name, .deduplicates = true, .count = irk_op_integer(op, "num_loops", 1)});
}

/* An attribute that names an operand or a result; out of every range if it is negative or huge. */
static uint32_t position_in(irk_op op, const char *name) {
    uint64_t position = (uint64_t)irk_op_integer(op, name, 0);
    return (uint32_t)IRK_MIN(position, UINT32_MAX);
}

static irk_outcome apply_get_producer(irk_transform *state, irk_op op) {
    uint32_t position = position_in(op, "operand_number");
    irk_payload_list targets = irk_transform_operand(state, 0);
    IRK_FOR_EACH_ITEM(target, targets) {
        irk_op producer = irk_value_defining_op(irk_op_operand(target->op, position));
        if (!producer.index) {
            irk_clear_results(state);
            return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target->op,
                                      "could not find a producer for operand #%u", position);
        }
        irk_add_result_op(state, 0, producer);
    }
    return IRK_SUCCESS;
}

static irk_outcome apply_get_defining_op(irk_transform *state, irk_op op) {
    (void)op;
    irk_payload_list values = irk_transform_operand(state, 0);
    IRK_FOR_EACH_ITEM(item, values) {
        if (!irk_value_defining_op(item->value).index) {
            irk_clear_results(state);
            return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE,
                                      irk_block_parent(irk_value_block(item->value)),
                                      "a block argument has no defining op");
        }
        irk_add_result_op(state, 0, irk_value_defining_op(item->value));
    }
    return IRK_SUCCESS;
}

static void list_user(void *users, irk_op op, uint32_t position) {
    (void)position;
    (void)irk_vector_push(irk_op_context(op), (irk_op_vector *)users, op);
}

static irk_outcome apply_get_consumers(irk_transform *state, irk_op op) {
    irk_op target = IRK_NO_PAYLOAD;
    if (!irk_transform_operand(state, 0).count) {
        return IRK_SUCCESS;
    }
    if (irk_single_operand(state, 0, IRK_DEFINITE_FAILURE, &target)) {
        return IRK_DEFINITE_FAILURE;
    }
    irk_value result = irk_op_result(target, position_in(op, "result_number"));
    if (!result.index) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, target, "the result number is out of range");
    }
    irk_op_vector users = {0};
    irk_status status = irk_value_visit_uses(result, list_user, &users);
    /* The last use comes first, as in MLIR's lists. */
    while (users.count) {
        irk_add_result_op(state, 0, irk_vector_pop(&users));
    }
    irk_vector_free(state->context, &users);
    return irk_outcome_of(status);
}

typedef irk_value value_getter(irk_op op, uint32_t position);

/* Lists the positions that `op` names among `count`, those below zero counted from the end. */
static irk_outcome list_positions(irk_transform *state, irk_op op, irk_op target, uint32_t count,
                                  irk_index_vector *positions) {
    irk_module *module = irk_op_module(op);
    irk_attribute list = irk_op_attribute(op, "raw_position_list");
    irk_attribute only = irk_op_attribute(op, "result_number");
    positions->count = 0;
    for (uint32_t i = 0; i < (only.id ? 1 : irk_attribute_count(module, list)); i++) {
        int64_t given = only.id ? irk_attribute_integer(module, only) : irk_array_integer(module, list, i);
        int64_t position = given < 0 ? given + count : given;
        bool is_wrong = position < 0 || position >= count;
        for (uint32_t j = 0; j < positions->count; j++) {
            is_wrong |= positions->items[j] == position;
        }
        if (is_wrong) {
            return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target,
                                      "position %lld is repeated or is not among the op's %u",
                                      (long long)given, count);
        }
        if (!irk_vector_push(state->context, positions, (uint32_t)position)) {
            return IRK_DEFINITE_FAILURE;
        }
    }
    return IRK_SUCCESS;
}

static void add_values_except(irk_transform *state, irk_op target, value_getter *value_at,
                              const irk_index_vector *excluded) {
    for (uint32_t i = 0; value_at(target, i).index; i++) {
        bool is_excluded = false;
        for (uint32_t j = 0; j < excluded->count; j++) {
            is_excluded |= excluded->items[j] == i;
        }
        if (!is_excluded) {
            irk_transform_add_result(state, 0, (irk_payload){.value = value_at(target, i)});
        }
    }
}

static irk_outcome get_values(irk_transform *state, irk_op op, value_getter *value_at,
                              uint32_t (*count_of)(irk_op)) {
    bool is_complement = irk_script_flag(op, "is_all") || irk_script_flag(op, "is_inverted");
    irk_payload_list targets = irk_transform_operand(state, 0);
    irk_index_vector positions = {0};
    irk_outcome outcome = IRK_SUCCESS;
    IRK_FOR_EACH_ITEM(target, targets) {
        outcome = list_positions(state, op, target->op, count_of(target->op), &positions);
        if (outcome) {
            irk_clear_results(state);
            break;
        }
        if (is_complement) {
            add_values_except(state, target->op, value_at, &positions);
        }
        for (uint32_t i = 0; !is_complement && i < positions.count; i++) {
            irk_transform_add_result(state, 0,
                                     (irk_payload){.value = value_at(target->op, positions.items[i])});
        }
    }
    irk_vector_free(state->context, &positions);
    return outcome;
}

static irk_outcome apply_get_operand(irk_transform *state, irk_op op) {
    return get_values(state, op, irk_op_operand, irk_op_operand_count);
}

static irk_outcome apply_get_result(irk_transform *state, irk_op op) {
    return get_values(state, op, irk_op_result, irk_op_result_count);
}

static irk_outcome apply_get_type(irk_transform *state, irk_op op) {
    bool wants_element = irk_script_flag(op, "elemental");
    irk_payload_list values = irk_transform_operand(state, 0);
    IRK_FOR_EACH_ITEM(item, values) {
        irk_type type = irk_value_type(item->value);
        if (wants_element && irk_node_is_shaped(irk_type_node(state->module, type))) {
            type = irk_type_element(state->module, type);
        }
        irk_transform_add_result(state, 0, (irk_payload){.param = irk_type_attribute(state->module, type)});
    }
    return IRK_SUCCESS;
}

const irk_transform_op irk_navigation_ops[] = {
    {.name = "transform.get_closest_isolated_parent",
     .signature = "o -> o",
     .apply = apply_get_isolated_parent},
    {.name = "transform.get_consumers_of_result", .signature = "o -> o", .apply = apply_get_consumers},
    {.name = "transform.get_defining_op", .signature = "v -> o", .apply = apply_get_defining_op},
    {.name = "transform.get_operand", .signature = "o -> v", .apply = apply_get_operand},
    {.name = "transform.get_parent_op", .signature = "o -> o", .apply = apply_get_parent_op},
    {.name = "transform.get_producer_of_operand", .signature = "o -> o", .apply = apply_get_producer},
    {.name = "transform.get_result", .signature = "o -> v", .apply = apply_get_result},
    {.name = "transform.get_type", .signature = "v -> p", .apply = apply_get_type},
    {.name = "transform.loop.get_parent_for", .signature = "o -> o", .apply = apply_get_parent_for},
    {0},
};
