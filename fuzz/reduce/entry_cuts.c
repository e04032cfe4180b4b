/* Cuts that make types and the data of constants simpler. */
#include "bytecode/weights/catalog.h"
#include "fuzz/reduce/cuts.h"
#include "ir/entries/attribute.h"
#include "ir/entries/rewrite.h"

enum {
    PLAIN_WIDTH = 32,
    MOST_RANK = 16,
};

/* Returns whether the rewriter changed any attribute of the op. */
static bool rewrite_attributes(irk_entry_rewriter *rewriter, irk_op op) {
    irk_entry old[] = {irk_op_properties(op)->id,
                       irk_attribute_node(rewriter->source, irk_op_discardable_attributes(op))->id};
    irk_entry properties = irk_entry_rewrite(rewriter, old[0]);
    irk_entry discardable = irk_entry_rewrite(rewriter, old[1]);
    irk_op_attributes attributes = irk_op_attributes_of(op);
    bool changes_properties = properties && properties != old[0];
    bool changes_discardable = discardable && discardable != old[1];
    attributes.properties = changes_properties ? properties : attributes.properties;
    attributes.discardable.id = changes_discardable ? discardable : attributes.discardable.id;
    return (changes_properties || changes_discardable) && irk_op_set_attributes(op, attributes);
}

/* The first element is one that the program is known to cope with, unlike a zero. */
static irk_entry splat_of(irk_entry_rewriter *rewriter, const irk_node *node) {
    irk_tensor tensor;
    if (!irk_tensor_of(rewriter->source, node, &tensor)) {
        return 0;
    }
    bool is_resource = node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE;
    if (!tensor.count || (tensor.is_splat && !is_resource)) {
        return node->id;
    }
    irk_string first =
        tensor.element_size && tensor.bytes.size ? irk_tensor_element(&tensor, 0) : IRK_LITERAL("");
    return irk_splat_like(rewriter->source, node, tensor.type, first);
}

static bool holds_data(irk_module *module, const irk_node *attributes) {
    for (uint32_t i = 0; i < attributes->child_count; i++) {
        const irk_node *value = irk_node_child(module, attributes, i);
        irk_tensor tensor;
        if (value->kind == IRK_ATTRIBUTE_ARRAY || value->kind == IRK_ATTRIBUTE_DICTIONARY ||
            (value->holds & IRK_HOLDS_RESOURCE) ||
            (irk_tensor_of(module, value, &tensor) && !tensor.is_splat)) {
            return true;
        }
    }
    return false;
}

static uint32_t count_weights(irk_op op) {
    irk_module *module = irk_op_module(op);
    return holds_data(module, irk_op_properties(op)) ||
           holds_data(module, irk_attribute_node(module, irk_op_discardable_attributes(op)));
}

static bool splat_weights(irk_op op, uint32_t way) {
    (void)way;
    irk_entry_rewriter rewriter = {
        .source = irk_op_module(op), .target = irk_op_module(op), .replace = splat_of};
    bool is_changed = rewrite_attributes(&rewriter, op);
    irk_entry_rewriter_free(&rewriter);
    return is_changed;
}

const irk_cut irk_cut_weights = {.count = count_weights, .apply = splat_weights};

/* Types are tied to each other in ways that only each op knows, so one is changed in all of the program. */
typedef struct {
    irk_entry type; /* What becomes `simpler`; or 0, and then each dimension of `size` becomes 1. */
    irk_entry simpler;
    int64_t size;
} type_change;

typedef struct {
    irk_module *module;
    IRK_VECTOR(type_change) changes;
    irk_map seen_types;
    irk_map seen_sizes;
} type_survey;

static irk_type reshaped(irk_module *module, const irk_node *type, const int64_t *shape, uint32_t rank) {
    irk_type element = irk_node_type(type, 0);
    irk_attribute none = {0};
    if (type->kind == IRK_TYPE_VECTOR) {
        return irk_vector_type(module, shape, rank, element);
    }
    return type->kind == IRK_TYPE_TENSOR || type->kind == IRK_TYPE_UNRANKED_TENSOR
               ? irk_tensor_type(module, shape, rank, element, none)
               : irk_memref_type(module, shape, rank, element, none, none);
}

static void offer(type_survey *survey, const irk_node *type, irk_type simpler) {
    irk_entry node = irk_type_node(survey->module, simpler)->id;
    if (node && node != type->id) {
        (void)irk_vector_push(survey->module->context, &survey->changes, (type_change){type->id, node, 0});
    }
}

static void survey_scalar(type_survey *survey, const irk_node *type) {
    uint32_t width = irk_type_width(survey->module, (irk_type){type->id});
    bool is_plain_width = width == 1 || width == 8 || width == 16 || width == PLAIN_WIDTH;
    if (type->kind == IRK_TYPE_FLOAT) {
        offer(survey, type, irk_float_type(survey->module, IRK_F32));
    } else if (type->kind == IRK_TYPE_INTEGER && (!is_plain_width || type->numbers[1] != IRK_SIGNLESS)) {
        offer(survey, type, irk_integer_type(survey->module, PLAIN_WIDTH, IRK_SIGNLESS));
    }
}

/* Later changes are tried first, so the boldest comes last. */
static void survey_shaped(type_survey *survey, const irk_node *type) {
    irk_context *context = survey->module->context;
    for (uint32_t i = 0; i < type->number_count; i++) {
        int64_t size = type->numbers[i];
        if (size != 1 && !irk_map_get(&survey->seen_sizes, (uint64_t)size) &&
            irk_map_set(context, &survey->seen_sizes, (uint64_t)size, 1)) {
            (void)irk_vector_push(context, &survey->changes, (type_change){.size = size});
        }
    }
    offer(survey, type, reshaped(survey->module, type, type->numbers, type->number_count));
    if (type->number_count > 1) {
        offer(survey, type, reshaped(survey->module, type, &(int64_t){1}, 1));
    }
    if (type->kind != IRK_TYPE_MEMREF && type->kind != IRK_TYPE_UNRANKED_MEMREF) {
        offer(survey, type, irk_node_type(type, 0));
    }
}

static bool is_new(type_survey *survey, const irk_node *type) {
    return !irk_map_get(&survey->seen_types, type->id) &&
           irk_map_set(survey->module->context, &survey->seen_types, type->id, 1);
}

static void survey_value(void *user, irk_value value) {
    type_survey *survey = user;
    const irk_node *type = irk_type_node(survey->module, irk_value_type(value));
    const irk_node *element =
        irk_type_node(survey->module, irk_type_element(survey->module, irk_value_type(value)));
    if (is_new(survey, element)) {
        survey_scalar(survey, element);
    }
    if (irk_node_is_shaped(type) && is_new(survey, type)) {
        survey_shaped(survey, type);
    }
}

/* Visits the op's results, and the arguments of its blocks. */
static void visit_values(irk_op op, void (*visit)(void *user, irk_value value), void *user) {
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        visit(user, irk_op_result(op, i));
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                visit(user, irk_block_argument(block, i));
            }
        }
    }
}

/* The caller frees `changes`. */
static type_survey survey_types(irk_op root) {
    type_survey survey = {.module = irk_op_module(root)};
    IRK_WALK_PRE_ORDER(op, root) {
        visit_values(op, survey_value, &survey);
    }
    irk_map_free(survey.module->context, &survey.seen_types);
    irk_map_free(survey.module->context, &survey.seen_sizes);
    return survey;
}

static irk_type changed_type(irk_module *module, const type_change *change, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    if (node->id == change->type) {
        return (irk_type){change->simpler};
    }
    if (change->type) {
        bool has_it = irk_node_is_shaped(node) && irk_node_child(module, node, 0)->id == change->type;
        return has_it ? irk_type_with_element(module, type, (irk_type){change->simpler}) : type;
    }
    if (!irk_node_is_ranked(node) || node->number_count > MOST_RANK) {
        return type;
    }
    int64_t shape[MOST_RANK];
    for (uint32_t i = 0; i < node->number_count; i++) {
        shape[i] = node->numbers[i] == change->size ? 1 : node->numbers[i];
    }
    irk_node key = {.kind = node->kind,
                    .children = node->children,
                    .child_count = node->child_count,
                    .numbers = shape,
                    .number_count = node->number_count,
                    .bytes = node->bytes};
    return (irk_type){irk_intern(module, &key)};
}

/* An integer keeps its value as far as it can. Any other constant becomes zero. */
static irk_attribute constant_of(irk_module *module, const irk_node *old, irk_type type) {
    static const char zero[4 * sizeof(double)];
    const irk_node *node = irk_type_node(module, type);
    size_t size = irk_element_size(module, irk_type_element(module, type));
    if (node->kind == IRK_TYPE_INTEGER || node->kind == IRK_TYPE_INDEX) {
        return irk_integer_attribute(module, type, irk_attribute_integer(module, (irk_attribute){old->id}));
    }
    if (node->kind == IRK_TYPE_FLOAT) {
        return irk_bits_attribute(module, type, &(uint64_t){0}, 1);
    }
    return irk_node_is_ranked(node) && size && size <= sizeof zero
               ? irk_dense_elements_attribute(module, type, (irk_string){zero, size})
               : (irk_attribute){0};
}

typedef struct {
    type_change change;
    bool is_in_constant;
} retyping;

/* Numbers in other ops than constants are mostly settings, whose types are fixed. A dialect's entry stays as
 * it is, since it may have rules for its parts. */
static irk_entry retype_node(irk_entry_rewriter *rewriter, const irk_node *node) {
    const retyping *state = rewriter->user;
    irk_module *module = rewriter->source;
    if (node->kind == IRK_ATTRIBUTE_TYPE || node->kind == IRK_TYPE_FUNCTION || node->kind == IRK_PROPERTIES ||
        node->kind == IRK_ATTRIBUTE_DICTIONARY) {
        return 0;
    }
    if (irk_node_is_type(node)) {
        return irk_type_node(module, changed_type(module, &state->change, (irk_type){node->id}))->id;
    }
    irk_type old = irk_attribute_type(module, (irk_attribute){node->id});
    irk_type type = state->is_in_constant && old.id ? changed_type(module, &state->change, old) : old;
    irk_attribute constant =
        irk_type_equal(module, type, old) ? (irk_attribute){0} : constant_of(module, node, type);
    return constant.id && !irk_node_is_foreign(node) ? constant.id : node->id;
}

static void retype_value(void *user, irk_value value) {
    irk_entry_rewriter *rewriter = user;
    irk_type type = {irk_entry_rewrite(rewriter, irk_value_type(value).id)};
    if (type.id && !irk_type_equal(rewriter->source, type, irk_value_type(value))) {
        irk_value_set_type(value, type);
    }
}

static void change_type(irk_op root, type_change change) {
    irk_module *module = irk_op_module(root);
    irk_entry_rewriter plain = {module, module, &(retyping){change, false}, .replace = retype_node};
    irk_entry_rewriter constants = {module, module, &(retyping){change, true}, .replace = retype_node};
    IRK_WALK_PRE_ORDER(op, root) {
        visit_values(op, retype_value, &plain);
        rewrite_attributes(irk_op_has_trait(op, IRK_TRAIT_CONSTANT) ? &constants : &plain, op);
    }
    irk_entry_rewriter_free(&plain);
    irk_entry_rewriter_free(&constants);
}

static uint32_t count_types(irk_op op) {
    if (irk_op_parent(op).index) {
        return 0;
    }
    type_survey survey = survey_types(op);
    uint32_t count = survey.changes.count;
    irk_vector_free(survey.module->context, &survey.changes);
    return count;
}

static bool simplify_type(irk_op root, uint32_t way) {
    type_survey survey = survey_types(root);
    bool is_there = way < survey.changes.count;
    if (is_there) {
        change_type(root, survey.changes.items[way]);
    }
    irk_vector_free(survey.module->context, &survey.changes);
    return is_there;
}

const irk_cut irk_cut_types = {.count = count_types, .apply = simplify_type};
