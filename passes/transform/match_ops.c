/* The ops that find payload ops by their looks, or test handles and params. */
#include "ir/analysis/facts.h"
#include "ir/entries/type.h"
#include "ir/ops/parallel.h"
#include "ir/support/compiler.h"
#include "passes/transform/ops.h"

static bool lists_name(irk_module *module, irk_attribute names, irk_string name) {
    for (uint32_t i = 0; i < irk_attribute_count(module, names); i++) {
        if (irk_string_equal(irk_attribute_string(module, irk_array_element(module, names, i)), name)) {
            return true;
        }
    }
    return false;
}

typedef enum {
    ANY_INTERFACE = -1,
    LINALG_INTERFACE,
    TILING_INTERFACE,
    LOOP_INTERFACE,
} interface;

static bool has_interface(irk_op op, interface wanted) {
    if (wanted == ANY_INTERFACE || wanted == LOOP_INTERFACE) {
        return wanted == ANY_INTERFACE || irk_op_has_trait(op, IRK_TRAIT_LOOP);
    }
    return irk_op_facts_of(op)->structured ||
           (wanted == TILING_INTERFACE && irk_op_facts_of(op)->is_tileable);
}

typedef enum {
    KIND_UNSEEN,
    KIND_MATCHES,
    KIND_DIFFERS,
} kind_verdict;

/* The conditions of a `structured.match`. The last three are in the payload's module. */
typedef struct {
    irk_transform *state;
    irk_op op;
    IRK_VECTOR(uint8_t) verdicts; /* For each kind of op. */
    irk_attribute attributes;
    irk_attribute result_type;
    irk_attribute operand_types;
} query;

static bool judge_kind(query *wanted, irk_op candidate, uint32_t kind) {
    irk_attribute names = irk_op_attribute(wanted->op, "ops");
    bool matches =
        (!names.id || lists_name(irk_op_module(wanted->op), names, irk_op_name(candidate))) &&
        has_interface(candidate, (interface)irk_op_integer(wanted->op, "interface", ANY_INTERFACE));
    if (kind < wanted->verdicts.count ||
        irk_vector_resize(wanted->state->context, &wanted->verdicts, kind + 1)) {
        wanted->verdicts.items[kind] = matches ? KIND_MATCHES : KIND_DIFFERS;
    }
    return matches;
}

static bool kind_matches(query *wanted, irk_op candidate) {
    uint32_t kind = irk_op_row_of(candidate)->kind;
    if (IRK_UNLIKELY(kind >= wanted->verdicts.count || wanted->verdicts.items[kind] == KIND_UNSEEN)) {
        return judge_kind(wanted, candidate, kind);
    }
    return wanted->verdicts.items[kind] == KIND_MATCHES;
}

static bool attributes_and_result_match(const query *wanted, irk_op candidate) {
    irk_module *module = wanted->state->module;
    for (uint32_t i = 0; i < irk_attribute_count(module, wanted->attributes); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, wanted->attributes, i);
        if (!irk_attribute_equal(module, irk_op_find_attribute(candidate, entry.name), entry.value)) {
            return false;
        }
    }
    return !wanted->result_type.id || (irk_op_result_count(candidate) == 1 &&
                                       irk_type_equal(module, irk_op_result_type(candidate, 0),
                                                      irk_attribute_type(module, wanted->result_type)));
}

static irk_outcome add_if_details_match(const query *wanted, irk_op candidate) {
    irk_module *module = wanted->state->module;
    if (!attributes_and_result_match(wanted, candidate)) {
        return IRK_SUCCESS;
    }
    uint32_t type_count = irk_attribute_count(module, wanted->operand_types);
    uint32_t count = wanted->operand_types.id ? irk_op_operand_count(candidate) : 0;
    if (type_count != 1 && type_count != count) {
        return irk_transform_fail(wanted->state, IRK_DEFINITE_FAILURE, candidate,
                                  "filter_operand_types lists %u types for an op with %u operands",
                                  type_count, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_attribute type = irk_array_element(module, wanted->operand_types, type_count == 1 ? 0 : i);
        if (!irk_type_equal(module, irk_op_operand_type(candidate, i), irk_attribute_type(module, type))) {
            return IRK_SUCCESS;
        }
    }
    irk_add_result_op(wanted->state, 0, candidate);
    return IRK_SUCCESS;
}

static irk_outcome match_under(query *wanted, irk_op root) {
    bool has_details = wanted->attributes.id || wanted->result_type.id || wanted->operand_types.id;
    irk_handle *matches = wanted->state->stack.items[wanted->state->step->first_result];
    for (irk_op op = irk_walk_first_post_order(root); op.index; op = irk_next_payload_op(op, root)) {
        if (!kind_matches(wanted, op)) {
            continue;
        }
        if (has_details
                ? add_if_details_match(wanted, op) != IRK_SUCCESS
                : !irk_vector_push(wanted->state->context, &matches->items, (irk_payload){.op = op})) {
            return IRK_DEFINITE_FAILURE;
        }
    }
    return IRK_SUCCESS;
}

static bool import_condition(const query *wanted, const char *name, irk_attribute *condition) {
    irk_attribute given = irk_op_attribute(wanted->op, name);
    *condition = irk_import_param(wanted->state, wanted->op, given);
    return !given.id || condition->id;
}

static irk_outcome apply_structured_match(irk_transform *state, irk_op op) {
    irk_op root = IRK_NO_PAYLOAD;
    query wanted = {.state = state, .op = op};
    if (irk_single_operand(state, 0, IRK_DEFINITE_FAILURE, &root) ||
        !import_condition(&wanted, "op_attrs", &wanted.attributes) ||
        !import_condition(&wanted, "filter_result_type", &wanted.result_type) ||
        !import_condition(&wanted, "filter_operand_types", &wanted.operand_types) ||
        (irk_op_has_trait(root, IRK_TRAIT_SYMBOL_TABLE) && irk_load_all(root) != IRK_OK)) {
        return IRK_DEFINITE_FAILURE;
    }
    irk_outcome outcome = match_under(&wanted, root);
    irk_vector_free(state->context, &wanted.verdicts);
    return outcome;
}

static irk_outcome apply_select(irk_transform *state, irk_op op) {
    irk_string name = irk_script_string(op, "op_name");
    irk_payload_list targets = irk_transform_operand(state, 0);
    IRK_FOR_EACH_ITEM(target, targets) {
        if (irk_string_equal(irk_op_name(target->op), name)) {
            irk_add_result_op(state, 0, target->op);
        }
    }
    return IRK_SUCCESS;
}

static irk_outcome apply_operation_name(irk_transform *state, irk_op op) {
    irk_op target = IRK_NO_PAYLOAD;
    irk_outcome outcome = irk_single_operand(state, 0, IRK_DEFINITE_FAILURE, &target);
    if (outcome || lists_name(irk_op_module(op), irk_op_attribute(op, "op_names"), irk_op_name(target))) {
        return outcome;
    }
    return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, target, "wrong operation name");
}

static irk_outcome apply_operation_empty(irk_transform *state, irk_op op) {
    (void)op;
    irk_payload_list targets = irk_transform_operand(state, 0);
    if (targets.count > 1) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                                  "the handle may hold at most one payload op, but holds %u", targets.count);
    }
    return targets.count ? irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, targets.items[0].op,
                                              "the handle is not empty")
                         : IRK_SUCCESS;
}

/* One word of an integer with its sign bit flipped, so that words compare as the signed integers do. */
static uint64_t biased_word(const irk_node *integer, uint32_t width, uint32_t position) {
    uint64_t word = position < integer->number_count ? (uint64_t)integer->numbers[position] : 0;
    return position == (width - 1) / 64 ? word ^ (1ULL << ((width - 1) % 64)) : word;
}

static int compare_signed(const irk_node *left, const irk_node *right, uint32_t width) {
    for (uint32_t i = (width + 63) / 64; i-- > 0;) {
        if (biased_word(left, width, i) != biased_word(right, width, i)) {
            return biased_word(left, width, i) < biased_word(right, width, i) ? -1 : 1;
        }
    }
    return 0;
}

static irk_outcome compare_params(irk_transform *state, irk_op op, uint32_t position) {
    static const struct {
        const char *words;
        bool holds[3]; /* For less, equal and greater. */
    } predicates[] = {
        {"equal to", {false, true, false}},     {"not equal to", {true, false, true}},
        {"less than", {true, false, false}},    {"at most", {true, true, false}},
        {"greater than", {false, false, true}}, {"at least", {false, true, true}},
    };
    irk_module *module = state->module;
    const irk_node *left = irk_attribute_node(module, irk_transform_operand(state, 0).items[position].param);
    const irk_node *right = irk_attribute_node(module, irk_transform_operand(state, 1).items[position].param);
    uint64_t predicate = (uint64_t)irk_op_integer(op, "predicate", 0);
    if (left->kind != IRK_ATTRIBUTE_INTEGER || right->kind != IRK_ATTRIBUTE_INTEGER ||
        !irk_type_equal(module, irk_node_type(left, 0), irk_node_type(right, 0)) ||
        predicate >= IRK_COUNT_OF(predicates)) {
        return irk_transform_fail(state, IRK_DEFINITE_FAILURE, IRK_NO_PAYLOAD,
                                  "only integers of one type can be compared");
    }
    if (predicates[predicate]
            .holds[compare_signed(left, right, irk_type_width(module, irk_node_type(left, 0))) + 1]) {
        return IRK_SUCCESS;
    }
    return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, IRK_NO_PAYLOAD,
                              "expected parameter #%u to be %s %lld, got %lld", position,
                              predicates[predicate].words,
                              (long long)irk_attribute_integer(module, (irk_attribute){right->id}),
                              (long long)irk_attribute_integer(module, (irk_attribute){left->id}));
}

static irk_outcome apply_param_cmpi(irk_transform *state, irk_op op) {
    uint32_t count = irk_transform_operand(state, 0).count;
    if (count != irk_transform_operand(state, 1).count) {
        return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, IRK_NO_PAYLOAD,
                                  "the parameters have different lengths, %u and %u", count,
                                  irk_transform_operand(state, 1).count);
    }
    irk_outcome outcome = IRK_SUCCESS;
    for (uint32_t i = 0; i < count && !outcome; i++) {
        outcome = compare_params(state, op, i);
    }
    return outcome;
}

const irk_transform_op irk_match_ops[] = {
    {.name = "transform.match.operation_empty", .signature = "o ->", .apply = apply_operation_empty},
    {.name = "transform.match.operation_name", .signature = "o ->", .apply = apply_operation_name},
    {.name = "transform.match.param.cmpi", .signature = "p p ->", .apply = apply_param_cmpi},
    {.name = "transform.select", .signature = "o -> o", .apply = apply_select},
    {.name = "transform.structured.match", .signature = "o -> o", .apply = apply_structured_match},
    {0},
};
