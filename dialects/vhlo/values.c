#include "dialects/vhlo/values.h"

#include "ir/definitions/row.h"
#include "ir/support/characters.h"

enum {
    /* Such a tensor lists dimensions. The limit keeps a splat from growing into an array that fills the
     * memory. */
    MOST_ARRAY_ELEMENTS = 1 << 16,
};

/* The parameters that VHLO's two quantized types share with `!quant.uniform` have the same names. */
#define UNIFORM "!quant.uniform"
#define PER_TENSOR "!vhlo.quant_v1"
#define PER_AXIS "!vhlo.quant_per_axis_v1"
#define BOUNDS "#stablehlo.bounds"
#define WITNESS "!shape.witness"

typedef struct {
    irk_vhlo_translator *translator;
    irk_module *module;
    irk_vhlo_direction direction;
} way;

static irk_entry translate(const way *to, irk_entry entry) {
    return irk_vhlo_translate(to->translator, to->direction, entry);
}

static irk_entry child(const way *to, const irk_node *node, uint32_t position) {
    return translate(to, irk_node_attribute(node, position).id);
}

static irk_type child_type(const way *to, const irk_node *node, uint32_t position) {
    return (irk_type){child(to, node, position)};
}

/* A node of the given kind over the counterparts of some children. An empty list is none. */
static irk_entry gather(const way *to, const irk_node *node, uint32_t start, uint32_t end,
                        irk_entry_kind kind) {
    irk_index_vector *parts = &to->translator->parts;
    uint32_t first = parts->count;
    for (uint32_t i = start; i < end; i++) {
        irk_entry part = child(to, node, i);
        (void)irk_vector_push(to->module->context, parts, part);
    }
    irk_node key = {.kind = (uint8_t)kind,
                    .children = parts->count ? parts->items + first : NULL,
                    .child_count = parts->count - first};
    parts->count = first;
    return key.child_count || key.kind != IRK_LIST ? irk_intern_parts(to->module, &key, 0) : 0;
}

static irk_entry all_of(const way *to, const irk_node *node, irk_entry_kind kind) {
    return gather(to, node, 0, node->child_count, kind);
}

#define LIST ((irk_entry_kind)IRK_LIST)

irk_attribute irk_array_as_tensor(irk_module *module, const irk_node *array) {
    irk_type element = irk_node_type(array, 0);
    irk_type type = irk_tensor_type(module, array->numbers, 1, element, (irk_attribute){0});
    bool fits = irk_type_is_integer(module, element, 1) || irk_type_is_integer(module, element, 64);
    return fits ? irk_dense_elements_of_any_release(module, type, array->bytes) : (irk_attribute){0};
}

irk_attribute irk_tensor_as_array(irk_module *module, const irk_node *tensor, irk_type element) {
    irk_type type = irk_node_type(tensor, 0);
    int64_t count = irk_type_element_count(module, type);
    if (tensor->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS || count > MOST_ARRAY_ELEMENTS ||
        !irk_type_equal(module, irk_type_element(module, type), element)) {
        return (irk_attribute){0};
    }
    size_t size = irk_element_size(module, element);
    char *bytes = irk_allocate(module->context, (size_t)count, size);
    for (size_t i = 0; bytes && i < (size_t)count; i++) {
        irk_dense_element(module, tensor, i, bytes + (i * size));
    }
    irk_node key = {.kind = IRK_ATTRIBUTE_DENSE_ARRAY,
                    .children = &element.id,
                    .child_count = 1,
                    .numbers = &count,
                    .number_count = 1,
                    .bytes = {bytes, (size_t)count * size}};
    irk_attribute array = {bytes ? irk_intern(module, &key) : 0};
    irk_free(module->context, bytes);
    return array;
}

/* A list on one side may be an array on the other. */
static irk_entry translate_parameter(const way *to, const irk_node *node, uint32_t position,
                                     const irk_parameter *wanted) {
    const irk_parameter *given = &node->definition->parameters[position];
    const irk_node *value = irk_node_child(to->module, node, position);
    bool is_list = given->flags & IRK_PARAMETER_LIST;
    bool wants_list = wanted->flags & IRK_PARAMETER_LIST;
    if (irk_parameter_is_number(given)) {
        return is_list || !given->has_default
                   ? value->id
                   : irk_number_value(to->module, irk_number_at(to->module, node, position));
    }
    if (is_list) {
        irk_entry list = all_of(to, value, LIST);
        return wants_list ? list : IRK_BUILD_ENTRY(to->module, "#vhlo.array_v1", list);
    }
    const irk_node *result = irk_resolve(to->module, translate(to, value->id));
    return wants_list ? irk_list_value(to->module, result->children, result->child_count) : result->id;
}

/* Each parameter comes from the one of its name, or else from that at its position. */
static irk_entry carry_over(const way *to, const irk_node *node, const irk_entry_definition *target,
                            bool goes_by_name) {
    irk_entry values[IRK_MAX_PARAMETERS] = {0};
    if (!target || !target->is_structured) {
        return 0;
    }
    for (uint32_t i = 0; i < target->parameter_count; i++) {
        const irk_parameter *wanted = &target->parameters[i];
        uint32_t position = goes_by_name ? irk_parameter_find(node->definition, wanted->name) : i;
        values[i] = position < node->child_count ? translate_parameter(to, node, position, wanted) : 0;
        if (irk_string_is(wanted->name, "mesh") &&
            irk_resolve(to->module, values[i])->kind == IRK_ATTRIBUTE_STRING) {
            values[i] = irk_symbol_ref_attribute(to->module, irk_resolve(to->module, values[i])->bytes).id;
        }
        const char *kind = wanted->definition;
        bool is_string = wanted->storage == IRK_STORES_STRING;
        const irk_node *value = irk_resolve(to->module, values[i]);
        if (value->id && !(wanted->flags & IRK_PARAMETER_LIST) &&
            ((kind && !irk_node_is(value, kind)) || (is_string && value->kind != IRK_ATTRIBUTE_STRING))) {
            return 0;
        }
    }
    return irk_entry_build(to->module, target, values);
}

static irk_entry as_named(const way *to, const irk_node *node, const char *name) {
    return carry_over(to, node, irk_entry_definition_find(to->module->context, irk_string_of(name)), true);
}

static const irk_entry_definition *find_version_one(irk_module *module, char sigil, irk_string mnemonic) {
    irk_buffer name = {.context = module->context};
    irk_buffer_format(&name, "%.*s_v1", IRK_SPELL(mnemonic));
    const irk_entry_definition *found =
        irk_entry_definition_of(module->context, sigil, IRK_LITERAL("vhlo"), irk_buffer_string(&name));
    irk_buffer_free(&name);
    return found;
}

static irk_entry scalar_to_vhlo(irk_module *module, const irk_node *type) {
    irk_buffer spelling = {.context = module->context};
    irk_spell_entry(module, type->id, &spelling);
    irk_string name = irk_buffer_string(&spelling);
    name = irk_string_is(name, "i1") ? IRK_LITERAL("bool") : name;
    name = irk_string_is(name, "tf32") ? IRK_LITERAL("tf31") : name;
    const irk_entry_definition *own = find_version_one(module, '!', name);
    irk_buffer_free(&spelling);
    return own && own->builtin_type ? irk_entry_build(module, own, NULL) : 0;
}

static irk_entry shaped_to_vhlo(const way *to, const irk_node *type) {
    irk_module *module = to->module;
    irk_entry shape = irk_numbers_value(module, type->numbers, type->number_count);
    if (type->kind == IRK_TYPE_TENSOR) {
        const irk_node *encoding = irk_resolve(module, child(to, type, 1));
        return !encoding->id || irk_node_is(encoding, "#vhlo.type_extensions_v1")
                   ? IRK_BUILD_ENTRY(module, "!vhlo.tensor_v1", shape, child(to, type, 0), encoding->id)
                   : 0;
    }
    irk_attribute none = {0};
    bool is_plain =
        irk_memref_type(module, type->numbers, type->number_count, irk_node_type(type, 0), none, none).id ==
        type->id;
    return is_plain ? IRK_BUILD_ENTRY(module, "!vhlo.buffer_v1", shape, child(to, type, 0)) : 0;
}

static irk_entry number_to_vhlo(const way *to, const irk_node *number) {
    irk_module *module = to->module;
    irk_entry bits = irk_number_value(module, number->number_count ? number->numbers[0] : 0);
    const irk_node *type = irk_resolve(module, child(to, number, 0));
    if (irk_node_is(type, "!vhlo.bool_v1")) {
        return IRK_BUILD_ENTRY(module, "#vhlo.bool_v1", bits);
    }
    const char *name = number->kind == IRK_ATTRIBUTE_FLOAT ? "#vhlo.float_v1" : "#vhlo.integer_v1";
    return type->definition ? IRK_BUILD_ENTRY(module, name, type->id, bits) : 0;
}

static irk_entry elements_to_vhlo(const way *to, const irk_node *elements) {
    const irk_node *type = irk_resolve(to->module, child(to, elements, 0));
    return irk_node_is(type, "!vhlo.tensor_v1") && !to->translator->stranger
               ? IRK_BUILD_ENTRY(to->module, "#vhlo.tensor_v1", type->id,
                                 irk_blob_value(to->module, elements->bytes))
               : 0;
}

static irk_entry foreign_to_vhlo(const way *to, const irk_node *node) {
    irk_module *module = to->module;
    irk_string dialect = irk_node_dialect(module, node);
    if (irk_string_is(dialect, "vhlo")) {
        return node->id;
    }
    if (irk_node_is(node, UNIFORM) && !irk_parameter_of(module, node, "blockScales")->id) {
        return as_named(to, node, irk_parameter_of(module, node, "scale")->id ? PER_TENSOR : PER_AXIS);
    }
    if (node->definition && irk_string_is(dialect, "stablehlo")) {
        irk_string mnemonic =
            irk_node_is(node, BOUNDS) ? IRK_LITERAL("type_extensions") : node->definition->mnemonic;
        return carry_over(to, node, find_version_one(module, node->definition->name.data[0], mnemonic),
                          false);
    }
    bool is_witness = irk_string_is(dialect, "shape") && node->id == irk_type_of_text(module, WITNESS).id;
    return is_witness ? IRK_BUILD_ENTRY(module, "!vhlo.witness_v1", 0) : 0;
}

static irk_entry to_vhlo(const way *to, const irk_node *node) {
    irk_module *module = to->module;
    switch (node->kind) {
    case IRK_ATTRIBUTE_ARRAY:
        return IRK_BUILD_ENTRY(module, "#vhlo.array_v1", all_of(to, node, LIST));
    case IRK_ATTRIBUTE_DICTIONARY:
        return IRK_BUILD_ENTRY(module, "#vhlo.dict_v1", all_of(to, node, LIST));
    case IRK_ATTRIBUTE_STRING:
        return node->child_count ? 0 : IRK_BUILD_ENTRY(module, "#vhlo.string_v1", node->id);
    case IRK_ATTRIBUTE_SYMBOL_REF:
        return node->child_count == 1 ? child(to, node, 0) : 0;
    case IRK_ATTRIBUTE_TYPE:
        return IRK_BUILD_ENTRY(module, "#vhlo.type_v1", child(to, node, 0));
    case IRK_ATTRIBUTE_INTEGER:
    case IRK_ATTRIBUTE_FLOAT:
        return number_to_vhlo(to, node);
    case IRK_ATTRIBUTE_DENSE_ARRAY:
        return translate(to, irk_array_as_tensor(module, node).id);
    case IRK_ATTRIBUTE_DENSE_ELEMENTS:
        return elements_to_vhlo(to, node);
    case IRK_TYPE_INTEGER:
    case IRK_TYPE_INDEX:
    case IRK_TYPE_FLOAT:
    case IRK_TYPE_NONE:
        return scalar_to_vhlo(module, node);
    case IRK_TYPE_COMPLEX:
        return IRK_BUILD_ENTRY(module, "!vhlo.complex_v1", child(to, node, 0));
    case IRK_TYPE_FUNCTION:
        return IRK_BUILD_ENTRY(module, "!vhlo.func_v1", gather(to, node, 0, (uint32_t)node->numbers[0], LIST),
                               gather(to, node, (uint32_t)node->numbers[0], node->child_count, LIST));
    case IRK_TYPE_TUPLE:
        return IRK_BUILD_ENTRY(module, "!vhlo.tuple_v1", all_of(to, node, LIST));
    case IRK_TYPE_TENSOR:
    case IRK_TYPE_MEMREF:
        return shaped_to_vhlo(to, node);
    case IRK_TYPE_UNRANKED_TENSOR:
        return IRK_BUILD_ENTRY(module, "!vhlo.unranked_tensor_v1", child(to, node, 0));
    default:
        return irk_node_is_foreign(node) ? foreign_to_vhlo(to, node) : 0;
    }
}

static const irk_node *first_of(const way *to, const irk_node *node) {
    return irk_node_child(to->module, node, 0);
}

static irk_entry array_from(const way *to, const irk_node *node) {
    return all_of(to, first_of(to, node), IRK_ATTRIBUTE_ARRAY);
}

static irk_entry tuple_from(const way *to, const irk_node *node) {
    return all_of(to, first_of(to, node), IRK_TYPE_TUPLE);
}

static irk_entry dictionary_from(const way *to, const irk_node *node) {
    irk_module *module = to->module;
    const irk_node *pairs = first_of(to, node);
    irk_named_attribute_vector entries = {0};
    for (uint32_t i = 0; i + 1 < pairs->child_count; i += 2) {
        irk_named_attribute entry = {irk_node_string(module, irk_node_child(module, pairs, i)),
                                     {child(to, pairs, i + 1)}};
        (void)(entry.name.size && irk_vector_push(module->context, &entries, entry));
    }
    irk_attribute dictionary = irk_dictionary_attribute(module, entries.items, entries.count);
    irk_vector_free(module->context, &entries);
    return 2 * irk_attribute_count(module, dictionary) == pairs->child_count ? dictionary.id : 0;
}

static irk_entry string_from(const way *to, const irk_node *node) {
    return irk_string_attribute(to->module, irk_string_at(to->module, node, 0)).id;
}

static irk_entry bool_from(const way *to, const irk_node *node) {
    return irk_bool_attribute(to->module, irk_number_at(to->module, node, 0) != 0).id;
}

static irk_entry api_version_from(const way *to, const irk_node *node) {
    irk_type type = irk_integer_type(to->module, 32, IRK_SIGNLESS);
    return irk_integer_attribute(to->module, type, irk_number_at(to->module, node, 0)).id;
}

static irk_entry number_from(const way *to, const irk_node *node) {
    irk_type type = child_type(to, node, 0);
    irk_entry_kind kind = irk_type_kind(to->module, type);
    uint64_t bits = (uint64_t)irk_number_at(to->module, node, 1);
    bool fits = irk_node_is(node, "#vhlo.float_v1") ? kind == IRK_TYPE_FLOAT
                                                    : kind == IRK_TYPE_INTEGER || kind == IRK_TYPE_INDEX;
    return fits ? irk_bits_attribute(to->module, type, &bits, 1).id : 0;
}

/* For a while StableHLO gave each boolean a byte, and a true splat the value 1. */
static irk_entry elements_from(const way *to, const irk_node *node) {
    irk_module *module = to->module;
    irk_type type = child_type(to, node, 0);
    bool is_tensor = irk_type_kind(module, type) == IRK_TYPE_TENSOR;
    return is_tensor ? irk_dense_elements_of_any_release(module, type, irk_string_at(module, node, 1)).id : 0;
}

static irk_entry type_attribute_from(const way *to, const irk_node *node) {
    return irk_type_attribute(to->module, child_type(to, node, 0)).id;
}

static irk_type element_from(const way *to, const irk_node *node, irk_entry_kind container) {
    irk_type element = {translate(to, irk_parameter_of(to->module, node, "elementType")->id)};
    return irk_type_may_hold(container, irk_type_kind(to->module, element)) ? element : (irk_type){0};
}

static irk_entry complex_from(const way *to, const irk_node *node) {
    return irk_complex_type(to->module, element_from(to, node, IRK_TYPE_COMPLEX)).id;
}

static irk_entry unranked_from(const way *to, const irk_node *node) {
    return irk_unranked_tensor_type(to->module, element_from(to, node, IRK_TYPE_TENSOR)).id;
}

static irk_entry shaped_from(const way *to, const irk_node *node) {
    const irk_node *shape = first_of(to, node);
    irk_attribute none = {0};
    for (uint32_t i = 0; i < shape->number_count; i++) {
        if (shape->numbers[i] < 0 && shape->numbers[i] != IRK_DYNAMIC) {
            return 0;
        }
    }
    if (irk_node_is(node, "!vhlo.buffer_v1")) {
        return irk_memref_type(to->module, shape->numbers, shape->number_count,
                               element_from(to, node, IRK_TYPE_MEMREF), none, none)
            .id;
    }
    return irk_tensor_type(to->module, shape->numbers, shape->number_count,
                           element_from(to, node, IRK_TYPE_TENSOR), (irk_attribute){child(to, node, 2)})
        .id;
}

static irk_entry function_from(const way *to, const irk_node *node) {
    const irk_node *inputs = irk_resolve(to->module, all_of(to, first_of(to, node), IRK_TYPE_TUPLE));
    const irk_node *results =
        irk_resolve(to->module, all_of(to, irk_node_child(to->module, node, 1), IRK_TYPE_TUPLE));
    return irk_function_type(to->module, (const irk_type *)inputs->children, inputs->child_count,
                             (const irk_type *)results->children, results->child_count)
        .id;
}

static irk_entry quantized_from(const way *to, const irk_node *node) {
    irk_entry type = as_named(to, node, UNIFORM);
    return type && !irk_entry_fault(to->module, type) ? type : 0;
}

static irk_entry bounds_from(const way *to, const irk_node *node) {
    return as_named(to, node, BOUNDS);
}

static irk_entry witness_from(const way *to, const irk_node *node) {
    (void)node;
    return irk_type_of_text(to->module, WITNESS).id;
}

static irk_entry from_vhlo(const way *to, const irk_node *node) {
    static const struct {
        const char *name;
        irk_entry (*translate)(const way *to, const irk_node *node);
    } special_ones[] = {
        {"!vhlo.tensor_v1", shaped_from},
        {"#vhlo.tensor_v1", elements_from},
        {"#vhlo.string_v1", string_from},
        {"#vhlo.array_v1", array_from},
        {"#vhlo.dict_v1", dictionary_from},
        {"#vhlo.bool_v1", bool_from},
        {"#vhlo.integer_v1", number_from},
        {"#vhlo.float_v1", number_from},
        {"#vhlo.type_v1", type_attribute_from},
        {"#vhlo.api_version_v1", api_version_from},
        {"!vhlo.func_v1", function_from},
        {"!vhlo.tuple_v1", tuple_from},
        {"!vhlo.complex_v1", complex_from},
        {"!vhlo.buffer_v1", shaped_from},
        {"!vhlo.unranked_tensor_v1", unranked_from},
        {PER_TENSOR, quantized_from},
        {PER_AXIS, quantized_from},
        {"!vhlo.witness_v1", witness_from},
        {"#vhlo.type_extensions_v1", bounds_from},
    };
    const irk_entry_definition *definition = node->definition;
    if (!irk_node_is_foreign(node) || !irk_string_is(irk_node_dialect(to->module, node), "vhlo")) {
        return node->id;
    }
    if (!definition || definition->builtin_type) {
        return definition ? irk_builtin_equivalent(to->module, (irk_type){node->id}).id : 0;
    }
    for (size_t i = 0; i < IRK_COUNT_OF(special_ones); i++) {
        if (irk_node_is(node, special_ones[i].name)) {
            return special_ones[i].translate(to, node);
        }
    }
    irk_string mnemonic = {definition->mnemonic.data, definition->mnemonic.size - strlen("_v1")};
    return carry_over(to, node,
                      irk_entry_definition_of(to->module->context, definition->name.data[0],
                                              IRK_LITERAL("stablehlo"), mnemonic),
                      false);
}

bool irk_vhlo_may_stay(irk_module *module, irk_entry stranger) {
    const irk_node *node = irk_resolve(module, stranger);
    return !irk_node_is_type(node) &&
           (!irk_node_is_foreign(node) || irk_string_is(irk_node_dialect(module, node), "sdy"));
}

/* Of two strangers, the one that says more about why a translation fails. */
static irk_entry worse_of(irk_module *module, irk_entry first, irk_entry second) {
    return !first || (second && irk_vhlo_may_stay(module, first)) ? second : first;
}

irk_entry irk_vhlo_translate(irk_vhlo_translator *translator, irk_vhlo_direction direction, irk_entry entry) {
    irk_module *module = translator->module;
    uint64_t key = irk_pair(direction, entry);
    uint64_t known = entry ? irk_map_get(&translator->results, key) : 0;
    if (entry && !known) {
        const irk_node *node = irk_resolve(module, entry);
        irk_entry earlier = translator->stranger;
        translator->stranger = 0;
        way to = {translator, module, direction};
        irk_entry result = direction == IRK_TO_VHLO ? to_vhlo(&to, node) : from_vhlo(&to, node);
        known = irk_pair(worse_of(module, translator->stranger, result ? 0 : node->id),
                         result ? result : node->id);
        irk_map_set(module->context, &translator->results, key, known);
        translator->stranger = earlier;
    }
    translator->stranger = worse_of(module, translator->stranger, (irk_entry)(known >> 32U));
    return (irk_entry)known;
}

void irk_vhlo_translator_free(irk_vhlo_translator *translator) {
    irk_map_free(translator->module->context, &translator->results);
    irk_vector_free(translator->module->context, &translator->parts);
}

irk_entry irk_vhlo_counterpart(irk_module *module, irk_vhlo_direction direction, irk_entry entry) {
    irk_vhlo_translator translator = {.module = module};
    irk_entry result = irk_vhlo_translate(&translator, direction, entry);
    irk_vhlo_translator_free(&translator);
    return translator.stranger ? 0 : result;
}
