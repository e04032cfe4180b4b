/* Checks how the types of an op's operands and results relate. Another dialect's type may or may not be
 * shaped, so a rule on shapes or elements lets it pass. */
#include "ir/analysis/infer.h"
#include "ir/definitions/constraint.h"
#include "ir/definitions/derivation.h"
#include "ir/entries/spelling.h"
#include "ir/entries/type.h"
#include "ir/verify/checks.h"

typedef bool type_comparison(irk_module *module, const irk_node *left, const irk_node *right);

static bool are_equal(irk_module *module, const irk_node *left, const irk_node *right) {
    (void)module;
    return left == right;
}

static bool either_is_foreign(const irk_node *left, const irk_node *right) {
    return irk_node_is_foreign(left) || irk_node_is_foreign(right);
}

static const irk_node *element_or_self(irk_module *module, const irk_node *type) {
    return irk_node_is_shaped(type) ? irk_node_child(module, type, 0) : type;
}

static bool have_same_elements(irk_module *module, const irk_node *left, const irk_node *right) {
    return either_is_foreign(left, right) || element_or_self(module, left) == element_or_self(module, right);
}

static bool have_same_rank(irk_module *module, const irk_node *left, const irk_node *right) {
    (void)module;
    return !irk_node_is_ranked(left) || !irk_node_is_ranked(right) ||
           left->number_count == right->number_count;
}

static bool have_same_shape(irk_module *module, const irk_node *left, const irk_node *right) {
    return !irk_node_is_ranked(left) || !irk_node_is_ranked(right) ||
           (have_same_rank(module, left, right) &&
            (!left->number_count ||
             memcmp(left->numbers, right->numbers, left->number_count * sizeof(int64_t)) == 0));
}

static bool have_same_count(irk_module *module, const irk_node *left, const irk_node *right) {
    int64_t left_count = irk_type_element_count(module, (irk_type){left->id});
    int64_t right_count = irk_type_element_count(module, (irk_type){right->id});
    return left_count < 0 || right_count < 0 || left_count == right_count;
}

/* Whether the two may have one shape when the program runs. */
static bool have_compatible_shapes(irk_module *module, const irk_node *left, const irk_node *right) {
    if (irk_node_is_shaped(left) != irk_node_is_shaped(right)) {
        return either_is_foreign(left, right);
    }
    if (!irk_node_is_ranked(left) || !irk_node_is_ranked(right)) {
        return true;
    }
    bool is_compatible = have_same_rank(module, left, right);
    for (uint32_t i = 0; i < left->number_count && is_compatible; i++) {
        is_compatible = left->numbers[i] == right->numbers[i] || left->numbers[i] == IRK_DYNAMIC ||
                        right->numbers[i] == IRK_DYNAMIC;
    }
    return is_compatible;
}

static bool are_compatible(irk_module *module, const irk_node *left, const irk_node *right) {
    bool are_tensors = left->kind == IRK_TYPE_TENSOR && right->kind == IRK_TYPE_TENSOR;
    return have_same_elements(module, left, right) && have_compatible_shapes(module, left, right) &&
           (!are_tensors || irk_node_child(module, left, 1) == irk_node_child(module, right, 1));
}

static bool is_mappable(const irk_node *type) {
    return type->kind >= IRK_TYPE_VECTOR && type->kind <= IRK_TYPE_UNRANKED_TENSOR;
}

static bool map_alike(irk_module *module, const irk_node *left, const irk_node *right) {
    return left->kind == right->kind && have_compatible_shapes(module, left, right) &&
           irk_string_equal(left->bytes, right->bytes);
}

/* The type of an operand or, past those, of a result. */
static const irk_node *type_at(irk_op op, uint32_t position) {
    uint32_t operand_count = irk_op_operand_count(op);
    return irk_type_node(irk_op_module(op), position < operand_count
                                                ? irk_op_operand_type(op, position)
                                                : irk_op_result_type(op, position - operand_count));
}

static irk_status verify_uniform_traits(irk_op op) {
    static const struct {
        irk_traits trait;
        type_comparison *compare;
        bool has_results;
        const char *what;
    } rules[] = {
        {IRK_TRAIT_SAME_TYPE_OPERANDS, are_equal, false, "type"},
        {IRK_TRAIT_SAME_TYPES, are_compatible, true, "type"},
        {IRK_TRAIT_SAME_SHAPES, have_compatible_shapes, true, "shape"},
        {IRK_TRAIT_SAME_ELEMENT_TYPES, have_same_elements, true, "element type"},
        {IRK_TRAIT_SAME_OPERAND_SHAPES, have_compatible_shapes, false, "shape"},
        {IRK_TRAIT_SAME_OPERAND_ELEMENT_TYPES, have_same_elements, false, "element type"},
    };
    for (size_t rule = 0; rule < IRK_COUNT_OF(rules); rule++) {
        uint32_t count = irk_op_operand_count(op) + (rules[rule].has_results ? irk_op_result_count(op) : 0);
        for (uint32_t i = 1; i < count && irk_op_has_trait(op, rules[rule].trait); i++) {
            if (!rules[rule].compare(irk_op_module(op), type_at(op, 0), type_at(op, i))) {
                return irk_verify_refuse(op, type_at(op, i)->id, "requires the same %s for all operands%s",
                                         rules[rule].what, rules[rule].has_results ? " and results" : "");
            }
        }
    }
    return IRK_OK;
}

static irk_status verify_elementwise(irk_op op) {
    uint32_t operand_count = irk_op_operand_count(op);
    const irk_node *first = NULL;
    for (uint32_t i = 0; i < operand_count + irk_op_result_count(op); i++) {
        const irk_node *type = type_at(op, i);
        if (i >= operand_count && is_mappable(type) != (first != NULL)) {
            return irk_verify_refuse(op, type->id, "requires results that are %s, as %s operand is",
                                     first ? "vectors or tensors" : "scalars", first ? "an" : "each");
        }
        if (!is_mappable(type)) {
            continue;
        }
        first = first ? first : type;
        if (!map_alike(irk_op_module(op), first, type)) {
            return irk_verify_refuse(op, type->id,
                                     "requires the same shape and kind for all vectors and tensors among its "
                                     "operands and results");
        }
    }
    return IRK_OK;
}

/* The types of a group, or the one of a slot's attribute. */
typedef struct {
    irk_op op;
    irk_part part;
    irk_span span;
    const char *name;
} part_types;

static part_types types_of(irk_op op, irk_part part) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    if (part.kind == IRK_SLOT_PART) {
        irk_type type = irk_attribute_type(irk_op_module(op), irk_op_slot(op, part.position));
        return (part_types){op, part, {0, type.id != 0}, row->slots[part.position].name.data};
    }
    irk_string name = irk_part_group(row, part)->name;
    const char *noun = part.kind == IRK_OPERAND_PART ? "the operand" : "the result";
    return (part_types){op, part, irk_op_part_span(op, part), name.size ? name.data : noun};
}

static const irk_node *nth_type(const part_types *types, uint32_t position) {
    irk_op op = types->op;
    irk_module *module = irk_op_module(op);
    if (types->part.kind == IRK_SLOT_PART) {
        return irk_type_node(module, irk_attribute_type(module, irk_op_slot(op, types->part.position)));
    }
    return type_at(op, (types->part.kind == IRK_RESULT_PART ? irk_op_operand_count(op) : 0) +
                           types->span.start + position);
}

static irk_status verify_sameness(irk_op op, const irk_relation *relation) {
    static const struct {
        type_comparison *compare;
        const char *what;
    } rules[] = {
        [IRK_SAME_TYPE] = {are_equal, "type"},
        [IRK_SAME_ELEMENT_TYPE] = {have_same_elements, "element type"},
        [IRK_SAME_SHAPE] = {have_same_shape, "shape"},
        [IRK_SAME_RANK] = {have_same_rank, "rank"},
        [IRK_SAME_ELEMENT_COUNT] = {have_same_count, "number of elements"},
    };
    part_types source = types_of(op, relation->source);
    part_types target = types_of(op, relation->target);
    bool is_positional = irk_relation_is_positional(irk_op_kind_of(op)->definition, relation);
    if (is_positional && source.span.count != target.span.count) {
        return irk_op_error(op, IRK_INVALID, "requires as many values in '%s' as in '%s'", target.name,
                            source.name);
    }
    uint32_t count =
        source.span.count && target.span.count ? IRK_MAX(source.span.count, target.span.count) : 0;
    for (uint32_t i = 0; i < count; i++) {
        const irk_node *type = nth_type(&target, IRK_MIN(i, target.span.count - 1));
        if (!rules[relation->kind].compare(irk_op_module(op),
                                           nth_type(&source, IRK_MIN(i, source.span.count - 1)), type)) {
            return irk_verify_refuse(op, type->id, "requires '%s' to have the same %s as '%s'", target.name,
                                     rules[relation->kind].what, source.name);
        }
    }
    return IRK_OK;
}

static irk_status verify_derivation(irk_op op, const irk_relation *relation) {
    irk_module *module = irk_op_module(op);
    const irk_derivation *derivation = relation->derivation;
    part_types sources = types_of(op, relation->source);
    part_types target = types_of(op, relation->target);
    if (!sources.span.count) {
        return IRK_OK;
    }
    const irk_node *source = nth_type(&sources, 0);
    int64_t count = derivation->count ? derivation->count(module, source) : -1;
    if (count >= 0 && count != target.span.count) {
        return irk_op_error(op, IRK_INVALID, "requires '%s' to be %s '%s', which makes %jd, but has %u",
                            target.name, derivation->phrase, sources.name, (intmax_t)count,
                            target.span.count);
    }
    for (uint32_t i = 0; i < target.span.count; i++) {
        const irk_node *type = nth_type(&target, i);
        irk_type wanted = derivation->type(module, source, i);
        bool is_allowed_i1 = derivation->allows_i1 && irk_type_is_integer(module, (irk_type){type->id}, 1);
        if (wanted.id && irk_type_node(module, wanted) != type && !is_allowed_i1) {
            return irk_verify_refuse(op, type->id, "requires '%s' to be %s '%s'", target.name,
                                     derivation->phrase, sources.name);
        }
    }
    return IRK_OK;
}

static irk_status compare_inferred(irk_op op, const irk_op_hooks *hooks, const irk_type_vector *inferred) {
    irk_module *module = irk_op_module(op);
    if (inferred->count != irk_op_result_count(op)) {
        return irk_op_error(op, IRK_INVALID, "has %u results, but its operands and attributes give %u",
                            irk_op_result_count(op), inferred->count);
    }
    for (uint32_t i = 0; i < inferred->count; i++) {
        irk_type actual = irk_op_result_type(op, i);
        if (!irk_type_equal(module, inferred->items[i], actual) &&
            !(hooks->accepts && hooks->accepts(module, inferred->items[i], actual))) {
            irk_buffer text = {.context = module->context};
            irk_spell_entry(module, inferred->items[i].id, &text);
            irk_status status = irk_verify_refuse(
                op, actual.id, "result #%u must have the inferred type '%s'", i, irk_buffer_text(&text));
            irk_buffer_free(&text);
            return status;
        }
    }
    return IRK_OK;
}

irk_status irk_verify_inferred_types(irk_op op) {
    const irk_op_hooks *hooks = &irk_op_kind_of(op)->hooks;
    if (!hooks->result_types) {
        return IRK_OK;
    }
    irk_context *context = irk_op_context(op);
    irk_type_vector operand_types = {0};
    irk_type_vector inferred = {0};
    if (!irk_vector_resize(context, &operand_types, irk_op_operand_count(op))) {
        return IRK_NO_MEMORY;
    }
    for (uint32_t i = 0; i < operand_types.count; i++) {
        operand_types.items[i] = irk_op_operand_type(op, i);
    }
    irk_signature signature = {irk_op_module(op), irk_op_kind_of(op), operand_types.items,
                               operand_types.count, irk_op_properties(op)};
    irk_status status = irk_infer_result_types(&signature, &inferred);
    if (status == IRK_OK) {
        status = compare_inferred(op, hooks, &inferred);
    } else if (status == IRK_INVALID) {
        irk_op_error(op, status, "has operands and attributes from which no result type follows");
    }
    irk_vector_free(context, &operand_types);
    irk_vector_free(context, &inferred);
    return status;
}

irk_status irk_verify_types(irk_op op) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < row->relation_count && status == IRK_OK; i++) {
        const irk_relation *relation = &row->relations[i];
        status = relation->derivation ? verify_derivation(op, relation) : verify_sameness(op, relation);
    }
    if (status == IRK_OK) {
        status = verify_uniform_traits(op);
    }
    return status == IRK_OK && (row->traits & IRK_TRAIT_ELEMENTWISE) ? verify_elementwise(op) : status;
}
