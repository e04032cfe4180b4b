#include "ir/entries/parameters.h"

#include "irkit/hooks.h"

enum {
    MAX_DEFINITION_NAME_SIZE = 128,
};

const irk_entry_definition *irk_entry_definition_of(irk_context *context, char sigil, irk_string dialect,
                                                    irk_string mnemonic) {
    char name[MAX_DEFINITION_NAME_SIZE];
    size_t size = dialect.size + mnemonic.size + 2;
    if (size > sizeof name || !dialect.size || !mnemonic.size) {
        return NULL;
    }
    name[0] = sigil;
    memcpy(name + 1, dialect.data, dialect.size);
    name[dialect.size + 1] = '.';
    memcpy(name + dialect.size + 2, mnemonic.data, mnemonic.size);
    return irk_entry_definition_find(context, (irk_string){name, size});
}

const irk_entry_definition *irk_definition_of_text(irk_module *module, const irk_node *node) {
    return irk_entry_definition_of(module->context, irk_node_is_type(node) ? '!' : '#',
                                   irk_node_dialect(module, node), irk_node_mnemonic(node));
}

uint32_t irk_parameter_find(const irk_entry_definition *definition, irk_string name) {
    for (uint32_t i = 0; definition && i < definition->parameter_count; i++) {
        if (irk_string_equal(definition->parameters[i].name, name)) {
            return i;
        }
    }
    return IRK_NO_PARAMETER;
}

const irk_node *irk_parameter_of(irk_module *module, const irk_node *node, const char *name) {
    return irk_node_child(module, node, irk_parameter_find(node->definition, irk_string_of(name)));
}

static const irk_parameter *parameter_at(const irk_node *node, uint32_t position) {
    static const irk_parameter none = {.default_string = {"", 0}};
    return node->definition && position < node->child_count ? &node->definition->parameters[position] : &none;
}

int64_t irk_number_at(irk_module *module, const irk_node *node, uint32_t position) {
    const irk_node *value = irk_node_child(module, node, position);
    return value->kind == IRK_ATTRIBUTE_INTEGER ? value->numbers[0]
                                                : parameter_at(node, position)->default_number;
}

irk_string irk_string_at(irk_module *module, const irk_node *node, uint32_t position) {
    const irk_node *value = irk_node_child(module, node, position);
    return value->id ? value->bytes : parameter_at(node, position)->default_string;
}

int64_t irk_parameter_number(irk_module *module, const irk_node *node, const char *name) {
    return irk_number_at(module, node, irk_parameter_find(node->definition, irk_string_of(name)));
}

irk_string irk_parameter_string(irk_module *module, const irk_node *node, const char *name) {
    return irk_string_at(module, node, irk_parameter_find(node->definition, irk_string_of(name)));
}

/* NULL if the attribute is no enum. */
static const irk_enum *read_enum(irk_module *module, irk_attribute attribute, uint64_t *value) {
    const irk_node *node = irk_attribute_node(module, attribute);
    const irk_enum *enumeration = node->definition ? irk_sole_enum(node->definition) : NULL;
    *value = enumeration ? (uint64_t)irk_number_at(module, node, 0) : 0;
    return enumeration;
}

bool irk_attribute_enum(irk_module *module, irk_attribute attribute, uint64_t *value) {
    return read_enum(module, attribute, value) != NULL;
}

irk_string irk_attribute_case(irk_module *module, irk_attribute attribute) {
    uint64_t value = 0;
    const irk_enum *enumeration = read_enum(module, attribute, &value);
    const irk_enum_case *found = enumeration ? irk_enum_case_valued(enumeration, value) : NULL;
    return found ? found->name : IRK_LITERAL("");
}

bool irk_attribute_has_flag(irk_module *module, irk_attribute attribute, const char *name) {
    uint64_t value = 0;
    const irk_enum *enumeration = read_enum(module, attribute, &value);
    const irk_enum_case *flag = value ? irk_enum_case_named(enumeration, irk_string_of(name)) : NULL;
    return flag && (value & flag->value) == flag->value;
}

irk_string irk_node_string(irk_module *module, const irk_node *node) {
    if (node->definition && (node->definition->traits & IRK_ENTRY_IS_STRING)) {
        return irk_string_at(module, node, 0);
    }
    return node->kind == IRK_ATTRIBUTE_STRING ? node->bytes : (irk_string){0};
}

irk_attribute irk_string_like(irk_module *module, const irk_node *model, irk_string text) {
    irk_attribute string = irk_string_attribute(module, text);
    return model->definition ? (irk_attribute){irk_entry_build(module, model->definition, &string.id)}
                             : string;
}

irk_type irk_builtin_equivalent(irk_module *module, irk_type type) {
    const irk_entry_definition *definition = irk_type_node(module, type)->definition;
    return definition && definition->builtin_type ? irk_type_of_text(module, definition->builtin_type) : type;
}

irk_entry irk_number_value(irk_module *module, int64_t number) {
    irk_type type = irk_integer_type(module, 64, IRK_SIGNLESS);
    irk_node key = {.kind = IRK_ATTRIBUTE_INTEGER,
                    .children = &type.id,
                    .child_count = 1,
                    .numbers = &number,
                    .number_count = 1};
    return irk_intern_parts(module, &key, 0);
}

irk_entry irk_blob_value(irk_module *module, irk_string bytes) {
    irk_type element = irk_integer_type(module, 8, IRK_SIGNLESS);
    irk_node key = {.kind = IRK_ATTRIBUTE_DENSE_ARRAY,
                    .children = &element.id,
                    .child_count = 1,
                    .numbers = &(int64_t){(int64_t)bytes.size},
                    .number_count = 1,
                    .bytes = bytes};
    return irk_intern_parts(module, &key, 0);
}

irk_entry irk_list_value(irk_module *module, const irk_entry *elements, uint32_t count) {
    return count
               ? irk_intern(module, &(irk_node){.kind = IRK_LIST, .children = elements, .child_count = count})
               : 0;
}

irk_entry irk_numbers_value(irk_module *module, const int64_t *numbers, uint32_t count) {
    return count
               ? irk_intern(module, &(irk_node){.kind = IRK_LIST, .numbers = numbers, .number_count = count})
               : 0;
}

static irk_attribute default_attribute(irk_module *module, const irk_parameter *parameter) {
    if (parameter->storage != IRK_STORES_ATTRIBUTE) {
        return irk_string_attribute(module, parameter->default_string);
    }
    const irk_entry_definition *required =
        parameter->definition
            ? irk_entry_definition_find(module->context, irk_string_of(parameter->definition))
            : NULL;
    const irk_enum *cases = required ? irk_sole_enum(required) : NULL;
    const irk_enum_case *named = cases ? irk_enum_case_named(cases, parameter->default_string) : NULL;
    return named ? irk_enum_attribute(module, required, named->value)
                 : irk_attribute_of_text(module, parameter->default_string.data);
}

static bool is_default(irk_module *module, const irk_parameter *parameter, const irk_node *value) {
    if (parameter->flags & IRK_PARAMETER_SELF) {
        return value->kind == IRK_TYPE_NONE;
    }
    if (!value->id || !parameter->has_default) {
        return parameter->storage == IRK_STORES_UNIT && !value->numbers[0];
    }
    if (parameter->storage == IRK_STORES_ATTRIBUTE) {
        return value == irk_attribute_node(module, default_attribute(module, parameter));
    }
    return irk_parameter_is_number(parameter) ? value->numbers[0] == parameter->default_number
                                              : irk_string_equal(value->bytes, parameter->default_string);
}

/* Values keep their own spelling if the entry that is named cannot hold them. */
static const irk_entry_definition *main_spelling(irk_module *module, const irk_entry_definition *definition) {
    const irk_entry_definition *other =
        irk_entry_definition_find(module->context, irk_string_of(definition->same_as));
    bool fits = other && other->is_structured && other->parameter_count == definition->parameter_count &&
                irk_defines_type(other) == irk_defines_type(definition);
    for (uint32_t i = 0; fits && i < other->parameter_count; i++) {
        fits = other->parameters[i].storage == definition->parameters[i].storage &&
               !((other->parameters[i].flags ^ definition->parameters[i].flags) & IRK_PARAMETER_LIST);
    }
    return fits ? other : definition;
}

irk_entry irk_entry_build(irk_module *module, const irk_entry_definition *definition,
                          const irk_entry *values) {
    definition = definition->same_as ? main_spelling(module, definition) : definition;
    irk_entry children[IRK_MAX_PARAMETERS];
    for (uint32_t i = 0; i < definition->parameter_count; i++) {
        const irk_parameter *parameter = &definition->parameters[i];
        bool is_implied = !values[i] && parameter->implied_by != IRK_NO_PARAMETER;
        irk_entry value = values[is_implied ? parameter->implied_by : i];
        children[i] = is_default(module, parameter, irk_resolve(module, value)) ? 0 : value;
    }
    irk_entry_kind as_text = irk_defines_type(definition) ? IRK_TYPE_TEXT : IRK_ATTRIBUTE_TEXT;
    irk_entry_kind as_record = irk_defines_type(definition) ? IRK_TYPE_RECORD : IRK_ATTRIBUTE_RECORD;
    irk_node key = {.kind = (uint8_t)(definition->encoding_count ? as_record : as_text),
                    .definition = definition,
                    .children = children,
                    .child_count = definition->parameter_count};
    /* A value that is none for want of memory must not pass for an absent one. */
    return irk_module_status(module) == IRK_OK ? irk_intern(module, &key) : 0;
}

const char *irk_entry_fault(irk_module *module, irk_entry entry) {
    const irk_entry_definition *definition = irk_resolve(module, entry)->definition;
    const irk_entry_hooks *hooks = definition ? definition->hooks : NULL;
    if (hooks && irk_defines_type(definition)) {
        return hooks->check_type ? hooks->check_type(module, (irk_type){entry}) : NULL;
    }
    return hooks && hooks->check_attribute ? hooks->check_attribute(module, (irk_attribute){entry}) : NULL;
}

irk_entry irk_entry_build_named(irk_module *module, const char *name, const irk_entry *values,
                                uint32_t count) {
    const irk_entry_definition *definition = irk_entry_definition_find(module->context, irk_string_of(name));
    irk_entry all[IRK_MAX_PARAMETERS] = {0};
    memcpy(all, values, count * sizeof *values);
    return definition ? irk_entry_build(module, definition, all) : 0;
}

irk_attribute irk_enum_attribute(irk_module *module, const irk_entry_definition *definition, uint64_t value) {
    return (irk_attribute){
        irk_entry_build(module, definition, &(irk_entry){irk_number_value(module, (int64_t)value)})};
}

/* A type stands in a type attribute, as everywhere among attributes. */
static irk_attribute as_attribute(irk_module *module, const irk_node *value) {
    return irk_node_is_type(value) ? irk_type_attribute(module, (irk_type){value->id})
                                   : (irk_attribute){value->id};
}

static irk_attribute number_as_attribute(irk_module *module, const irk_parameter *parameter, int64_t number) {
    if (parameter->storage == IRK_STORES_FLOAT) {
        return irk_bits_attribute(module, irk_float_type(module, IRK_F64), &(uint64_t){(uint64_t)number}, 1);
    }
    return parameter->storage == IRK_STORES_INTEGER ? (irk_attribute){irk_number_value(module, number)}
                                                    : irk_bool_attribute(module, number);
}

static irk_attribute list_as_attribute(irk_module *module, const irk_parameter *parameter,
                                       const irk_node *list) {
    irk_attribute_vector elements = {0};
    if (!irk_vector_resize(module->context, &elements, list->child_count + list->number_count)) {
        return (irk_attribute){0};
    }
    for (uint32_t i = 0; i < elements.count; i++) {
        elements.items[i] = list->number_count ? number_as_attribute(module, parameter, list->numbers[i])
                                               : as_attribute(module, irk_node_child(module, list, i));
    }
    irk_attribute array = irk_array_attribute(module, elements.items, elements.count);
    irk_vector_free(module->context, &elements);
    return array;
}

static irk_attribute parameter_as_attribute(irk_module *module, const irk_node *node, irk_string name) {
    uint32_t position = irk_parameter_find(node->definition, name);
    const irk_parameter *parameter = parameter_at(node, position);
    const irk_node *value = irk_node_child(module, node, position);
    if (parameter->flags & IRK_PARAMETER_LIST) {
        return list_as_attribute(module, parameter, value);
    }
    if (irk_parameter_is_number(parameter) && (value->id || parameter->has_default)) {
        return number_as_attribute(module, parameter, irk_number_at(module, node, position));
    }
    return !value->id && parameter->has_default ? default_attribute(module, parameter)
                                                : as_attribute(module, value);
}

irk_attribute irk_attribute_parameter(irk_module *module, irk_attribute attribute, irk_string name) {
    return parameter_as_attribute(module, irk_attribute_node(module, attribute), name);
}

irk_attribute irk_type_parameter(irk_module *module, irk_type type, irk_string name) {
    return parameter_as_attribute(module, irk_type_node(module, type), name);
}
