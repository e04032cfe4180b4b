/* Prints the body of a dialect's attribute or type by its format, as the module's release spells it. */
#include "ir/definitions/grammar.h"
#include "ir/text/entry_syntax.h"
#include "ir/text/print/internal.h"

void irk_print_double(irk_printer *printer, int64_t bits) {
    const irk_node *type = irk_type_node(printer->module, irk_float_type(printer->module, IRK_F64));
    irk_print_number(printer, type, (irk_string){(const char *)&bits, sizeof bits});
}

static bool print_number(irk_printer *printer, const irk_parameter *parameter, int64_t number) {
    if (parameter->enumeration && irk_enum_holds(parameter->enumeration, (uint64_t)number)) {
        irk_spell_enum(parameter->enumeration, (uint64_t)number, parameter->flags & IRK_PARAMETER_QUOTED,
                       &printer->out);
        return true;
    }
    if (parameter->storage == IRK_STORES_FLOAT) {
        irk_print_double(printer, number);
    } else if (parameter->storage != IRK_STORES_INTEGER) {
        irk_print_text(printer, number ? "true" : "false");
    } else if (parameter->flags & (IRK_PARAMETER_DYNAMIC | IRK_PARAMETER_SHAPE)) {
        irk_print_dimensions(printer, &number, 1);
    } else if (parameter->flags & IRK_PARAMETER_UNSIGNED) {
        irk_print_unsigned(printer, (uint64_t)number);
    } else {
        irk_print_integer(printer, number);
    }
    return !parameter->enumeration;
}

/* Most values have it, which saves looking for it by name. */
static const irk_entry_definition *required_definition(const irk_printer *printer,
                                                       const irk_parameter *parameter, irk_entry value) {
    if (!parameter->definition) {
        return NULL;
    }
    const irk_entry_definition *own = irk_resolve(printer->module, value)->definition;
    irk_string name = irk_string_of(parameter->definition);
    return own && irk_string_equal(own->name, name)
               ? own
               : irk_entry_definition_find(printer->module->context, name);
}

/* `bytes` are the value's, or those of the default that stands for it. */
static bool print_element(irk_printer *printer, const irk_node *node, uint32_t position, irk_entry value,
                          irk_string bytes, bool is_qualified) {
    const irk_parameter *parameter = &node->definition->parameters[position];
    const irk_entry_definition *required =
        is_qualified ? NULL : required_definition(printer, parameter, value);
    if (parameter->storage == IRK_STORES_STRING) {
        irk_print_quoted(printer, bytes);
    } else if (parameter->storage == IRK_STORES_SYMBOL_NAME) {
        irk_print_symbol_name(printer, bytes);
    } else if (parameter->storage == IRK_STORES_BLOB) {
        irk_print_text(printer, "\"0x");
        irk_print_hex(printer, bytes);
        irk_print_char(printer, '"');
    } else if (!value) {
        irk_print_string(printer, parameter->default_string);
        return parameter->has_default;
    } else if (required) {
        irk_print_entry_body(printer, required, value);
    } else if (parameter->storage == IRK_STORES_AFFINE_MAP) {
        irk_print_affine_body(printer, (irk_attribute){value});
    } else if (parameter->flags & IRK_PARAMETER_SHORT) {
        irk_print_short(printer, node->definition->dialect, value);
    } else {
        irk_print_entry(printer, value, IRK_TYPE_ALWAYS);
    }
    return true;
}

static bool print_list(irk_printer *printer, const irk_node *node, uint32_t position, bool is_qualified) {
    const irk_parameter *parameter = &node->definition->parameters[position];
    const irk_node *list = irk_node_child(printer->module, node, position);
    bool is_shape = parameter->flags & IRK_PARAMETER_SHAPE;
    bool is_short = parameter->flags & IRK_PARAMETER_SHORT;
    const char *comma = is_short ? "," : ", ";
    const char *separator = is_shape ? "x" : comma;
    bool is_spelled = true;
    irk_print_text(printer, parameter->flags & IRK_PARAMETER_BRACKETED ? "[" : "");
    for (uint32_t i = 0; i < list->number_count; i++) {
        irk_print_text(printer, i ? separator : "");
        is_spelled &= print_number(printer, parameter, list->numbers[i]);
    }
    irk_print_text(printer, is_shape && !is_short && list->number_count ? "x" : "");
    for (uint32_t i = 0; i < list->child_count; i++) {
        bool is_value = (parameter->flags & IRK_PARAMETER_PAIRS) && i % 2;
        irk_print_text(printer, is_value ? " = " : "");
        irk_print_comma(printer, is_value ? 0 : i);
        is_spelled &= print_element(printer, node, position, list->children[i],
                                    irk_node_child(printer->module, list, i)->bytes, is_qualified);
    }
    irk_print_text(printer, parameter->flags & IRK_PARAMETER_BRACKETED ? "]" : "");
    return is_spelled;
}

static bool print_parameter(irk_printer *printer, const irk_node *node, uint32_t position,
                            bool is_qualified) {
    const irk_parameter *parameter = &node->definition->parameters[position];
    if (parameter->flags & IRK_PARAMETER_LIST) {
        return print_list(printer, node, position, is_qualified);
    }
    return irk_parameter_is_number(parameter)
               ? print_number(printer, parameter, irk_number_at(printer->module, node, position))
               : print_element(printer, node, position, node->children[position],
                               irk_string_at(printer->module, node, position), is_qualified);
}

bool irk_print_parameter(irk_printer *printer, const irk_node *node, uint32_t position) {
    return print_parameter(printer, node, position, false);
}

/* Whether the text needs the parameter: it has a value that neither a default nor, in this release, another
 * gives. */
static bool is_needed(const irk_printer *printer, const irk_node *node, uint32_t position) {
    const irk_parameter *parameter = &node->definition->parameters[position];
    bool is_implied = parameter->implied_by != IRK_NO_PARAMETER &&
                      node->children[position] == node->children[parameter->implied_by] &&
                      (parameter->releases == IRK_ALL_RELEASES ||
                       !(parameter->releases & IRK_RELEASE(irk_module_likely_release(printer->module))));
    return node->children[position] && !is_implied;
}

static bool is_shown(const irk_printer *printer, const irk_node *node, const irk_element *element) {
    uint32_t flags = node->definition->parameters[element->position].flags;
    return is_needed(printer, node, element->position) ||
           (flags & (IRK_PARAMETER_BRACKETED | IRK_PARAMETER_OPTIONAL)) == IRK_PARAMETER_BRACKETED;
}

/* The last parameter that is shown, of a `params` or a `struct`; or NULL. */
static const irk_element *last_shown(const irk_printer *printer, const irk_node *node,
                                     const irk_element *list) {
    const irk_element *last = NULL;
    IRK_FOR_EACH_ELEMENT(element, list) {
        last = is_shown(printer, node, element) ? element : last;
    }
    return last;
}

static bool print_all(irk_printer *printer, const irk_node *node, const irk_element *list) {
    const irk_element *last = last_shown(printer, node, list);
    const char *separator = list->follows_space ? " " : "";
    bool is_spelled = true;
    for (const irk_element *element = list->first; last && element != last->next; element = element->next) {
        const irk_parameter *parameter = &node->definition->parameters[element->position];
        bool has_key = list->kind == IRK_ELEMENT_STRUCT;
        /* Without keys, leaving out a default would move those behind it. */
        if (!is_shown(printer, node, element) && (has_key || !parameter->has_default)) {
            continue;
        }
        irk_print_text(printer, separator);
        if (has_key) {
            irk_print_string(printer, parameter->name);
            irk_print_text(printer, " = ");
        }
        is_spelled &= print_parameter(printer, node, element->position, element->is_qualified);
        separator = ", ";
    }
    return is_spelled;
}

static const irk_element *shown_branch(const irk_printer *printer, const irk_node *node,
                                       const irk_element *group) {
    const irk_element *anchor = group->anchor;
    bool is_there = anchor->kind == IRK_ELEMENT_PARAMETER
                        ? is_needed(printer, node, anchor->position)
                        : anchor->kind == IRK_ELEMENT_OPTIONAL || last_shown(printer, node, anchor);
    bool anchors_first = false;
    IRK_FOR_EACH_ELEMENT(element, group->first) {
        anchors_first |= element == anchor;
    }
    return is_there == anchors_first ? group->first : group->first->next;
}

static bool print_sequence(irk_printer *printer, const irk_node *node, const irk_element *sequence) {
    bool is_spelled = true;
    for (const irk_element *element = sequence ? sequence->first : NULL; element; element = element->next) {
        if (element->kind == IRK_ELEMENT_OPTIONAL) {
            is_spelled &= print_sequence(printer, node, shown_branch(printer, node, element));
        } else if (element->kind == IRK_ELEMENT_STRUCT || element->kind == IRK_ELEMENT_ALL_PARAMETERS) {
            is_spelled &= print_all(printer, node, element);
        } else if (element->kind != IRK_ELEMENT_PARAMETER) {
            irk_print_text(printer, element->follows_space ? " " : "");
            irk_print_string(printer, irk_string_is(element->text, "\n") ? IRK_LITERAL(" ") : element->text);
        } else if (!element->is_implied && is_shown(printer, node, element)) {
            irk_print_text(printer, element->follows_space ? " " : "");
            is_spelled &= print_parameter(printer, node, element->position, element->is_qualified);
        }
    }
    return is_spelled;
}

bool irk_print_structured_body(irk_printer *printer, const irk_node *node) {
    const irk_entry_definition *definition = node->definition;
    return definition->format ? print_sequence(printer, node, definition->format)
                              : definition->hooks->syntax->print(printer, node);
}
