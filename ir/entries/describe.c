/* Tells a library user what the attributes and types of dialects are called, and which parameters they have.
 */
#include "ir/entries/parameters.h"

static irk_string dialect_of(irk_module *module, const irk_node *node, bool is_wanted) {
    return is_wanted ? irk_node_dialect(module, node) : IRK_LITERAL("");
}

irk_string irk_attribute_dialect(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    return dialect_of(module, node, irk_node_is_attribute(node));
}

irk_string irk_type_dialect(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    return dialect_of(module, node, irk_node_is_type(node));
}

irk_string irk_attribute_name(irk_module *module, irk_attribute attribute) {
    const irk_entry_definition *definition = irk_attribute_node(module, attribute)->definition;
    return definition && !irk_defines_type(definition) ? definition->name : IRK_LITERAL("");
}

irk_string irk_type_name(irk_module *module, irk_type type) {
    const irk_entry_definition *definition = irk_type_node(module, type)->definition;
    return definition && irk_defines_type(definition) ? definition->name : IRK_LITERAL("");
}

irk_parameter_kind irk_parameter_takes(const irk_parameter *parameter) {
    switch (parameter->storage) {
    case IRK_STORES_UNIT:
    case IRK_STORES_BOOL:
        return IRK_TAKES_BOOL;
    case IRK_STORES_INTEGER:
        return parameter->enumeration ? IRK_TAKES_ENUM : IRK_TAKES_INTEGER;
    case IRK_STORES_FLOAT:
        return IRK_TAKES_FLOAT;
    case IRK_STORES_STRING:
    case IRK_STORES_SYMBOL_NAME:
        return IRK_TAKES_STRING;
    case IRK_STORES_BLOB:
        return IRK_TAKES_BYTES;
    case IRK_STORES_TYPE:
        return IRK_TAKES_TYPE;
    default:
        return IRK_TAKES_ATTRIBUTE;
    }
}

const irk_entry_definition *irk_structured_definition(irk_context *context, irk_string name) {
    bool has_sigil = irk_string_starts_with(name, "#") || irk_string_starts_with(name, "!");
    const irk_entry_definition *definition = has_sigil ? irk_entry_definition_find(context, name) : NULL;
    return definition && definition->is_structured ? definition : NULL;
}

uint32_t irk_list_parameters(irk_context *context, irk_string name, irk_parameter_description *list,
                             uint32_t capacity) {
    const irk_entry_definition *definition = irk_structured_definition(context, name);
    uint32_t count = definition ? definition->parameter_count : 0;
    for (uint32_t i = 0; i < IRK_MIN(count, capacity); i++) {
        const irk_parameter *parameter = &definition->parameters[i];
        list[i] = (irk_parameter_description){.name = parameter->name,
                                              .kind = irk_parameter_takes(parameter),
                                              .is_list = parameter->flags & IRK_PARAMETER_LIST,
                                              .is_required = irk_parameter_is_required(parameter)};
    }
    return count;
}

uint32_t irk_list_cases(irk_context *context, irk_string name, irk_string parameter,
                        irk_case_description *list, uint32_t capacity) {
    const irk_entry_definition *definition = irk_structured_definition(context, name);
    uint32_t position = irk_parameter_find(definition, parameter);
    const irk_enum *enumeration =
        definition && position != IRK_NO_PARAMETER ? definition->parameters[position].enumeration : NULL;
    uint32_t count = enumeration ? enumeration->case_count : 0;
    for (uint32_t i = 0; i < IRK_MIN(count, capacity); i++) {
        list[i] = (irk_case_description){enumeration->cases[i].name, enumeration->cases[i].value};
    }
    return count;
}
