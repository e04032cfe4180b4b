/* Builds a dialect's attribute or type from named parameters that come from outside, and checks all of it. */
#include "ir/entries/parameters.h"
#include "ir/support/diagnostic.h"

typedef struct {
    irk_module *module;
    const irk_entry_definition *definition;
    irk_releases releases;
    irk_entry values[IRK_MAX_PARAMETERS];
} request;

static irk_place place_of(const irk_module *module) {
    return (irk_place){.file = irk_string_of(module->name)};
}

static irk_status refuse_parameter(const request *wanted, irk_string name, const char *cause) {
    irk_status status = irk_module_status(wanted->module);
    return status != IRK_OK ? status
                            : irk_error(wanted->module->context, IRK_INVALID, place_of(wanted->module),
                                        "cannot build %s: the parameter '%.*s' %s",
                                        wanted->definition->name.data, IRK_SPELL(name), cause);
}

static bool take_integer(irk_module *module, irk_attribute value, int64_t *number) {
    *number = irk_attribute_integer(module, value);
    return irk_attribute_kind(module, value) == IRK_ATTRIBUTE_INTEGER &&
           irk_type_width(module, irk_attribute_type(module, value)) <= 64;
}

static bool take_case(const request *wanted, const irk_enum *enumeration, irk_attribute value,
                      int64_t *number) {
    irk_module *module = wanted->module;
    bool is_read = irk_attribute_kind(module, value) == IRK_ATTRIBUTE_STRING
                       ? irk_enum_read(enumeration, irk_attribute_string(module, value), (uint64_t *)number)
                       : take_integer(module, value, number);
    return is_read && irk_enum_holds_in(enumeration, (uint64_t)*number, wanted->releases);
}

static bool take_number(const request *wanted, const irk_parameter *parameter, irk_attribute value,
                        int64_t *number) {
    irk_module *module = wanted->module;
    switch (irk_parameter_takes(parameter)) {
    case IRK_TAKES_ENUM:
        return take_case(wanted, parameter->enumeration, value, number);
    case IRK_TAKES_BOOL:
        return take_integer(module, value, number) && (*number == 0 || *number == 1);
    case IRK_TAKES_FLOAT:
        return irk_attribute_kind(module, value) == IRK_ATTRIBUTE_FLOAT &&
               irk_type_width(module, irk_attribute_type(module, value)) <= 64 &&
               irk_float_store(IRK_F64, irk_attribute_float(module, value), number);
    default:
        return take_integer(module, value, number);
    }
}

static bool is_of_kind(irk_module *module, const irk_parameter *parameter, const irk_node *node) {
    switch (irk_parameter_takes(parameter)) {
    case IRK_TAKES_TYPE:
        return node->kind == IRK_ATTRIBUTE_TYPE;
    case IRK_TAKES_STRING:
        return node->kind == IRK_ATTRIBUTE_STRING && !node->child_count;
    case IRK_TAKES_BYTES:
        return node->kind == IRK_ATTRIBUTE_DENSE_ARRAY &&
               irk_type_is_integer(module, irk_node_type(node, 0), 8);
    default:
        return parameter->storage == IRK_STORES_AFFINE_MAP ? node->kind == IRK_ATTRIBUTE_AFFINE_MAP
                                                           : irk_node_is_attribute(node);
    }
}

/* What is no number. 0 if it does not fit. */
static irk_entry take_entry(irk_module *module, const irk_parameter *parameter, irk_attribute value) {
    const irk_node *node = irk_attribute_node(module, value);
    if (!is_of_kind(module, parameter, node)) {
        return 0;
    }
    node = parameter->storage == IRK_STORES_TYPE ? irk_node_child(module, node, 0) : node;
    return !parameter->definition || irk_node_is(node, parameter->definition) ? node->id : 0;
}

static bool take_list(const request *wanted, const irk_parameter *parameter, irk_attribute array,
                      irk_entry *list) {
    irk_module *module = wanted->module;
    uint32_t count = irk_attribute_count(module, array);
    bool has_numbers = irk_parameter_is_number(parameter);
    irk_number_vector numbers = {0};
    irk_index_vector elements = {0};
    bool fits = irk_attribute_kind(module, array) == IRK_ATTRIBUTE_ARRAY &&
                !((parameter->flags & IRK_PARAMETER_PAIRS) && count % 2) &&
                (has_numbers ? irk_vector_resize(module->context, &numbers, count)
                             : irk_vector_resize(module->context, &elements, count));
    for (uint32_t i = 0; i < numbers.count && fits; i++) {
        fits = take_number(wanted, parameter, irk_array_element(module, array, i), &numbers.items[i]);
    }
    for (uint32_t i = 0; i < elements.count && fits; i++) {
        elements.items[i] = take_entry(module, parameter, irk_array_element(module, array, i));
        fits = elements.items[i] != 0;
    }
    if (fits) {
        *list = has_numbers ? irk_numbers_value(module, numbers.items, count)
                            : irk_list_value(module, elements.items, count);
    }
    irk_vector_free(module->context, &numbers);
    irk_vector_free(module->context, &elements);
    return fits;
}

static bool take_value(request *wanted, uint32_t position, irk_attribute value) {
    const irk_parameter *parameter = &wanted->definition->parameters[position];
    irk_entry *child = &wanted->values[position];
    int64_t number = 0;
    if (parameter->flags & IRK_PARAMETER_LIST) {
        return take_list(wanted, parameter, value, child);
    }
    if (!irk_parameter_is_number(parameter)) {
        *child = take_entry(wanted->module, parameter, value);
    } else if (take_number(wanted, parameter, value, &number)) {
        *child = irk_number_value(wanted->module, number);
    }
    return *child != 0;
}

static irk_status take_values(request *wanted, const irk_named_attribute *parameters, uint32_t count) {
    const irk_entry_definition *definition = wanted->definition;
    uint64_t seen = 0;
    for (uint32_t i = 0; i < count; i++) {
        irk_named_attribute given = parameters[i];
        uint32_t position = irk_parameter_find(definition, given.name);
        if (position == IRK_NO_PARAMETER || (seen & (1ULL << position))) {
            return refuse_parameter(wanted, given.name,
                                    position == IRK_NO_PARAMETER ? "is not one of its own"
                                                                 : "is given twice");
        }
        seen |= 1ULL << position;
        if (given.value.id && !take_value(wanted, position, given.value)) {
            return refuse_parameter(wanted, given.name, "cannot have this value");
        }
    }
    for (uint32_t i = 0; i < definition->parameter_count; i++) {
        const irk_parameter *parameter = &definition->parameters[i];
        if (!wanted->values[i] && irk_parameter_is_required(parameter) &&
            !(wanted->releases & ~parameter->releases)) {
            return refuse_parameter(wanted, parameter->name, "is missing");
        }
    }
    return IRK_OK;
}

static bool has_blob(const irk_entry_definition *definition) {
    for (uint32_t i = 0; i < definition->parameter_count; i++) {
        if (definition->parameters[i].storage == IRK_STORES_BLOB) {
            return true;
        }
    }
    return false;
}

/* The syntax knows what the kinds of parameters do not, such as ranges and which ones exclude each other. It
 * is not asked about weights, nor about parts that no text of their own can name. */
static bool reads_back(irk_module *module, const irk_node *node) {
    if (has_blob(node->definition) || (node->holds & (IRK_HOLDS_DISTINCT | IRK_HOLDS_OPAQUE))) {
        return true;
    }
    irk_buffer text = {.context = module->context};
    irk_spell_entry_up_to(module, node->id, IRK_MAX_EXPANDED_SIZE, &text);
    bool is_same = !text.failed && text.size <= IRK_MAX_EXPANDED_SIZE &&
                   irk_text_entry(module, irk_buffer_string(&text), irk_node_is_type(node), 0) == node->id;
    irk_buffer_free(&text);
    return is_same;
}

static irk_status finish(const request *wanted, irk_entry *entry) {
    irk_module *module = wanted->module;
    irk_entry built = irk_entry_build(module, wanted->definition, wanted->values);
    const char *fault = irk_entry_fault(module, built);
    if (built && !fault && !reads_back(module, irk_resolve(module, built))) {
        fault = "its syntax cannot express these parameters";
    }
    if (!built || irk_module_status(module) != IRK_OK) {
        return irk_module_status(module);
    }
    if (fault) {
        return irk_error(module->context, IRK_INVALID, place_of(module), "cannot build %s: %s",
                         wanted->definition->name.data, fault);
    }
    *entry = built;
    return IRK_OK;
}

static irk_status build(irk_module *module, bool is_type, irk_string name,
                        const irk_named_attribute *parameters, uint32_t count, irk_entry *entry) {
    request wanted = {module,
                      irk_structured_definition(module->context, name),
                      IRK_RELEASE(irk_module_likely_release(module)),
                      {0}};
    *entry = 0;
    if (!wanted.definition || irk_defines_type(wanted.definition) != is_type ||
        !(wanted.definition->releases & wanted.releases)) {
        return irk_error(module->context, IRK_INVALID, place_of(module),
                         "cannot build '%.*s': irkit knows the parameters of no such %s in release %u",
                         IRK_SPELL(name), is_type ? "type" : "attribute", irk_module_likely_release(module));
    }
    irk_status status = take_values(&wanted, parameters, count);
    return status == IRK_OK ? finish(&wanted, entry) : status;
}

irk_status irk_attribute_build(irk_module *module, irk_string name, const irk_named_attribute *parameters,
                               uint32_t count, irk_attribute *attribute) {
    return build(module, false, name, parameters, count, &attribute->id);
}

irk_status irk_type_build(irk_module *module, irk_string name, const irk_named_attribute *parameters,
                          uint32_t count, irk_type *type) {
    return build(module, true, name, parameters, count, &type->id);
}
