/* Between the two forms stands a flat one: VHLO's names and shapes, with builtin values. */
#include "dialects/vhlo/slots.h"

#include "bytecode/release/draft.h"
#include "ir/ops/slots.h"

#include <ctype.h>

enum {
    LONGEST_NAME = 64,
    TYPED_FFI = 4,
};

typedef struct {
    irk_module *module;
    irk_vhlo_rows rows;
    irk_attribute given;
    irk_named_attribute_vector made;
    irk_string culprit;
} labels;

/* What VHLO writes where StableHLO leaves a slot unset. Windows are in default_window. */
static const struct {
    const char *names;
    const char *value;
} defaults[] = {
    {"use_global_device_ids,has_dynamic_root,lower,has_side_effect,indices_are_sorted,unique_indices,is_host_"
     "transfer,is_stable",
     "false"},
    {"arg_attrs,res_attrs,called_computations,operand_layouts,result_layouts,output_operand_aliases,result_"
     "tilings,layout",
     "[]"},
    {"sym_visibility,backend_config,infeed_config,outfeed_config", "\"\""},
    {"channel_id,version", "0"},
    {"dimension", "-1"},
    {"api_version", "1 : i32"},
    {"composite_attributes", "{}"},
    {"known_expanding_dimensions,known_nonexpanding_dimensions,source_target_pairs",
     "dense<> : tensor<0xi64>"},
    {"lhs_precision_type,rhs_precision_type,accumulation_type,lhs_component_count,rhs_component_count,"
     "num_primitive_operations,allow_imprecise_accumulation",
     "none"},
    {"compare_type", "#stablehlo<comparison_type NOTYPE>"},
    {"precision_config", "[#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]"},
    {"result_accuracy", "#stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>"},
};

static irk_attribute given(const labels *op, const char *name) {
    return irk_dictionary_find(op->module, op->given, irk_string_of(name));
}

static void add(labels *op, irk_string name, irk_attribute value) {
    (void)irk_vector_push(op->module->context, &op->made, (irk_named_attribute){name, value});
    op->culprit = value.id ? op->culprit : name;
}

/* Makes what was added the attributes that the next stage is given. */
static void finish_stage(labels *op) {
    op->given = irk_dictionary_attribute(op->module, op->made.items, op->made.count);
    op->made.count = 0;
}

/* Strides and dilations of one, and no padding or reversal, for each dimension of the window. */
static irk_attribute default_window(const labels *op, irk_string name) {
    static const int64_t numbers[] = {0, 1};
    irk_module *module = op->module;
    irk_attribute window = given(op, "window_dimensions").id ? given(op, "window_dimensions")
                                                             : given(op, "input_spatial_dimensions");
    int64_t shape[] = {irk_type_element_count(module, irk_attribute_type(module, window)), 2};
    bool is_padding = irk_string_is(name, "padding");
    bool is_reversal = irk_string_is(name, "window_reversal");
    irk_type element = irk_integer_type(module, is_reversal ? 1 : 64, IRK_SIGNLESS);
    irk_string splat = {(const char *)&numbers[!is_padding && !is_reversal],
                        shape[0] ? irk_element_size(module, element) : 0};
    irk_type type = irk_tensor_type(module, shape, is_padding ? 2 : 1, element, (irk_attribute){0});
    return shape[0] < 0 ? (irk_attribute){0} : irk_dense_elements_attribute(module, type, splat);
}

static bool is_of_window(irk_string name) {
    return irk_name_list_has(
        "window_strides,padding,lhs_dilation,rhs_dilation,window_reversal,base_dilations,window_dilations",
        name);
}

/* `op` is flat. None if the slot has no default. */
static irk_attribute default_of(const labels *op, irk_string name) {
    if (irk_string_is(name, "backend_config") &&
        irk_attribute_integer(op->module, given(op, "api_version")) == TYPED_FFI) {
        return irk_dictionary_attribute(op->module, NULL, 0);
    }
    for (size_t i = 0; i < IRK_COUNT_OF(defaults); i++) {
        if (irk_name_list_has(defaults[i].names, name)) {
            return irk_attribute_of_text(op->module, defaults[i].value);
        }
    }
    return is_of_window(name) ? default_window(op, name) : (irk_attribute){0};
}

static bool is_empty(const irk_node *node) {
    bool is_run = node->kind == IRK_ATTRIBUTE_STRING || node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS;
    bool is_list = node->kind == IRK_ATTRIBUTE_ARRAY || node->kind == IRK_ATTRIBUTE_DICTIONARY;
    return is_run ? !node->bytes.size : is_list && !node->child_count;
}

/* As in StableHLO's own tools, a window of no dimensions stays spelled out, and the two lists of layouts go
 * together. */
static bool is_at_default(const labels *op, irk_string name) {
    irk_module *module = op->module;
    const irk_node *value = irk_attribute_node(module, irk_dictionary_find(module, op->given, name));
    const irk_node *usual = irk_attribute_node(module, default_of(op, name));
    if (irk_name_list_has("operand_layouts,result_layouts", name)) {
        return is_empty(irk_attribute_node(module, given(op, "operand_layouts"))) &&
               is_empty(irk_attribute_node(module, given(op, "result_layouts")));
    }
    if (is_empty(usual)) {
        return is_empty(value) && !is_of_window(name);
    }
    if (usual->kind == IRK_ATTRIBUTE_INTEGER && value->kind == IRK_ATTRIBUTE_INTEGER) {
        return irk_attribute_integer(module, (irk_attribute){usual->id}) ==
               irk_attribute_integer(module, (irk_attribute){value->id});
    }
    bool is_splat = usual->kind == IRK_ATTRIBUTE_ARRAY && value->kind == IRK_ATTRIBUTE_ARRAY;
    for (uint32_t i = 0; is_splat && i < value->child_count; i++) {
        is_splat = value->children[i] == usual->children[0];
    }
    return is_splat || (usual->id && usual == value);
}

/* The slot that VHLO has for a parameter, such as `offset_dims` for `offsetDims`; or NULL. */
static const irk_slot *slot_for(const labels *op, const irk_slot *group, const irk_parameter *parameter) {
    if (irk_string_is(group->name, "channel_handle")) {
        return irk_row_slot(op->rows.vhlo, irk_string_is(parameter->name, "type")
                                               ? IRK_LITERAL("channel_type")
                                               : IRK_LITERAL("channel_id"));
    }
    char name[LONGEST_NAME];
    size_t size = 0;
    for (const char *letter = parameter->name.data; *letter && size + 2 < sizeof name; letter++) {
        if (isupper((unsigned char)*letter)) {
            name[size++] = '_';
        }
        name[size++] = (char)tolower((unsigned char)*letter);
    }
    return irk_row_slot(op->rows.vhlo, (irk_string){name, size});
}

static bool is_group(const labels *op, const irk_slot *slot) {
    return slot && slot->definition && !irk_row_slot(op->rows.vhlo, slot->name);
}

static irk_attribute flat_parameter(irk_module *module, const irk_node *group, uint32_t position) {
    const irk_parameter *parameter = &group->definition->parameters[position];
    const irk_node *value = irk_node_child(module, group, position);
    irk_type word = irk_integer_type(module, 64, IRK_SIGNLESS);
    if (parameter->flags & IRK_PARAMETER_LIST) {
        return irk_array_as_tensor(
            module, irk_attribute_node(
                        module, irk_dense_array_attribute(module, 64, value->numbers, value->number_count)));
    }
    if (parameter->storage == IRK_STORES_TYPE) {
        return irk_type_attribute(module, (irk_type){value->id});
    }
    int64_t number = irk_number_at(module, group, position);
    return parameter->storage == IRK_STORES_BOOL ? irk_bool_attribute(module, number != 0)
                                                 : irk_integer_attribute(module, word, number);
}

/* A collective has no slot for the type of its channel, which says nothing there. */
static void flatten_group(labels *op, const irk_slot *group, const irk_node *value) {
    if (value->definition != group->definition) {
        op->culprit = group->name;
        return;
    }
    for (uint32_t i = 0; i < value->child_count; i++) {
        const irk_slot *slot = slot_for(op, group, &value->definition->parameters[i]);
        if (slot) {
            add(op, slot->name, flat_parameter(op->module, value, i));
        }
    }
}

static void flatten(labels *op) {
    irk_module *module = op->module;
    for (uint32_t i = 0; i < irk_attribute_count(module, op->given); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, op->given, i);
        const irk_node *value = irk_attribute_node(module, entry.value);
        const irk_slot *slot = irk_row_slot(op->rows.plain, entry.name);
        bool has_slot = irk_row_slot(op->rows.vhlo, entry.name) != NULL;
        if (is_group(op, slot)) {
            flatten_group(op, slot, value);
        } else if (has_slot && !slot) {
            op->culprit = entry.name;
        } else if (has_slot && value->kind == IRK_ATTRIBUTE_DENSE_ARRAY) {
            add(op, entry.name, irk_array_as_tensor(module, value));
        } else {
            add(op, entry.name,
                has_slot && value->kind == IRK_ATTRIBUTE_UNIT ? irk_bool_attribute(module, true)
                                                              : entry.value);
        }
    }
    finish_stage(op);
}

static void translate_all(labels *op, irk_vhlo_translator *translator, irk_vhlo_direction direction) {
    for (uint32_t i = 0; i < irk_attribute_count(op->module, op->given); i++) {
        irk_named_attribute entry = irk_dictionary_entry(op->module, op->given, i);
        add(op, entry.name, (irk_attribute){irk_vhlo_translate(translator, direction, entry.value.id)});
    }
}

static void spell_out(labels *op, irk_vhlo_translator *translator) {
    irk_module *module = op->module;
    translate_all(op, translator, IRK_TO_VHLO);
    for (uint32_t i = 0; i < op->rows.vhlo->slot_count; i++) {
        irk_string name = op->rows.vhlo->slots[i].name;
        irk_attribute value = given(op, name.data).id ? given(op, name.data) : default_of(op, name);
        irk_entry own = irk_string_is(name, "api_version")
                            ? IRK_BUILD_ENTRY(module, "#vhlo.api_version_v1",
                                              irk_number_value(module, irk_attribute_integer(module, value)))
                            : irk_vhlo_translate(translator, IRK_TO_VHLO, value.id);
        add(op, name, (irk_attribute){own});
    }
    finish_stage(op);
}

/* Returns false if the value does not suit the parameter. */
static bool gather_parameter(irk_module *module, const irk_parameter *parameter, irk_attribute flat,
                             irk_entry *value) {
    const irk_node *node = irk_attribute_node(module, flat);
    if (parameter->storage == IRK_STORES_TYPE) {
        *value = irk_node_type(node, 0).id;
        return node->kind == IRK_ATTRIBUTE_TYPE;
    }
    if (!(parameter->flags & IRK_PARAMETER_LIST)) {
        *value = irk_number_value(module, irk_attribute_integer(module, flat));
        return node->kind == IRK_ATTRIBUTE_INTEGER;
    }
    irk_attribute array = irk_tensor_as_array(module, node, irk_integer_type(module, 64, IRK_SIGNLESS));
    irk_number_vector numbers = {0};
    for (uint32_t i = 0; i < irk_attribute_count(module, array); i++) {
        (void)irk_vector_push(module->context, &numbers, irk_array_integer(module, array, i));
    }
    *value = irk_numbers_value(module, numbers.items, numbers.count);
    irk_vector_free(module->context, &numbers);
    return array.id != 0;
}

static void gather_group(labels *op, const irk_slot *group) {
    const irk_entry_definition *definition = group->definition;
    irk_entry values[IRK_MAX_PARAMETERS];
    bool is_unset = group->encoding == IRK_SLOT_OPTIONAL;
    irk_string misfit = {0};
    for (uint32_t i = 0; i < definition->parameter_count; i++) {
        const irk_slot *slot = slot_for(op, group, &definition->parameters[i]);
        values[i] = irk_number_value(op->module, 0);
        if (slot && !gather_parameter(op->module, &definition->parameters[i], given(op, slot->name.data),
                                      &values[i])) {
            misfit = slot->name;
        }
        is_unset = is_unset && (!slot || is_at_default(op, slot->name));
    }
    if (!is_unset && misfit.data) {
        op->culprit = misfit;
    } else if (!is_unset) {
        add(op, group->name, (irk_attribute){irk_entry_build(op->module, definition, values)});
    }
}

static irk_attribute as_symbol(irk_module *module, const irk_node *name) {
    return name->kind == IRK_ATTRIBUTE_STRING ? irk_symbol_ref_attribute(module, name->bytes)
                                              : (irk_attribute){0};
}

static irk_attribute as_symbols(irk_module *module, const irk_node *names) {
    irk_attribute_vector symbols = {0};
    bool is_whole = names->kind == IRK_ATTRIBUTE_ARRAY;
    for (uint32_t i = 0; i < names->child_count && is_whole; i++) {
        irk_attribute symbol = as_symbol(module, irk_node_child(module, names, i));
        is_whole = symbol.id && irk_vector_push(module->context, &symbols, symbol);
    }
    irk_attribute array =
        is_whole ? irk_array_attribute(module, symbols.items, symbols.count) : (irk_attribute){0};
    irk_vector_free(module->context, &symbols);
    return array;
}

/* None if it does not suit the slot. */
static irk_attribute shape_for(irk_module *module, const irk_slot *slot, irk_attribute flat) {
    const irk_node *value = irk_attribute_node(module, flat);
    if (slot->storage == IRK_STORES_DENSE_ARRAY) {
        flat = irk_tensor_as_array(module, value,
                                   irk_type_of_text(module, slot->value_type ? slot->value_type : "i64"));
    } else if (slot->storage == IRK_STORES_UNIT && irk_attribute_integer(module, flat)) {
        flat = irk_unit_attribute(module);
    } else if (slot->storage == IRK_STORES_SYMBOL_REF) {
        flat = as_symbol(module, value);
    } else if (irk_string_is(slot->name, "called_computations")) {
        flat = as_symbols(module, value);
    }
    return irk_slot_holds(module, slot, flat) ? flat : (irk_attribute){0};
}

static void gather(labels *op) {
    irk_module *module = op->module;
    for (uint32_t i = 0; i < irk_attribute_count(module, op->given); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, op->given, i);
        const irk_slot *slot = irk_row_slot(op->rows.plain, entry.name);
        if (is_group(op, slot)) {
            op->culprit = entry.name;
        } else if (!irk_row_slot(op->rows.vhlo, entry.name)) {
            add(op, entry.name,
                !slot || irk_slot_holds(module, slot, entry.value) ? entry.value : (irk_attribute){0});
        } else if (slot && (slot->encoding == IRK_SLOT_REQUIRED || slot->default_value ||
                            !is_at_default(op, entry.name))) {
            add(op, entry.name, shape_for(module, slot, entry.value));
        }
    }
    for (uint32_t i = 0; i < op->rows.plain->slot_count; i++) {
        if (is_group(op, &op->rows.plain->slots[i])) {
            gather_group(op, &op->rows.plain->slots[i]);
        }
    }
    finish_stage(op);
}

irk_attribute irk_vhlo_translate_slots(irk_vhlo_translator *translator, irk_vhlo_direction direction,
                                       irk_vhlo_rows rows, irk_attribute attributes, irk_string *culprit) {
    labels op = {.module = translator->module, .rows = rows, .given = attributes};
    if (direction == IRK_TO_VHLO) {
        flatten(&op);
        spell_out(&op, translator);
    } else {
        translate_all(&op, translator, IRK_FROM_VHLO);
        finish_stage(&op);
        gather(&op);
    }
    irk_vector_free(op.module->context, &op.made);
    *culprit = op.culprit;
    return op.given;
}
