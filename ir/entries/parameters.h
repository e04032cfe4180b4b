/* The parameters of a dialect's attribute or type. Its node has a child for each one in its definition:
 *
 *   parameter                  child
 *   integer, bool, enum        an i64 attribute; so are the bits of a float, which is a double
 *   string, symbol-name        a string attribute
 *   blob                       an array<i8>
 *   type, any attribute        itself
 *   list                       an IRK_LIST, with numbers in its numbers and all else as its children
 *
 * The child is none for a parameter that is absent, has its default, or is an empty list. */
#ifndef IRK_IR_ENTRIES_PARAMETERS_H
#define IRK_IR_ENTRIES_PARAMETERS_H

#include "ir/entries/attribute.h"
#include "ir/entries/spelling.h"
#include "irkit/entry.h"

static inline bool irk_parameter_is_number(const irk_parameter *parameter) {
    return parameter->storage >= IRK_STORES_UNIT && parameter->storage <= IRK_STORES_FLOAT;
}

/* Whether a value must have it, in the releases that have it. */
static inline bool irk_parameter_is_required(const irk_parameter *parameter) {
    return !(parameter->flags & (IRK_PARAMETER_OPTIONAL | IRK_PARAMETER_LIST | IRK_PARAMETER_SELF)) &&
           parameter->implied_by == IRK_NO_PARAMETER && parameter->storage != IRK_STORES_UNIT;
}

/* Whether the node is structured, and of the definition called `name`, such as "!dialect.type". */
static inline bool irk_node_is(const irk_node *node, const char *name) {
    return node->definition && irk_string_is(node->definition->name, name);
}

/* As irk_entry_definition_find, from the parts of the name. */
const irk_entry_definition *irk_entry_definition_of(irk_context *context, char sigil, irk_string dialect,
                                                    irk_string mnemonic);

/* The same for any name from outside; NULL unless its values have parameters. */
const irk_entry_definition *irk_structured_definition(irk_context *context, irk_string name);

irk_parameter_kind irk_parameter_takes(const irk_parameter *parameter);

/* The definition with the name that a text node starts with, or NULL. */
const irk_entry_definition *irk_definition_of_text(irk_module *module, const irk_node *node);

/* The position of a parameter, or IRK_NO_PARAMETER. `definition` may be NULL. */
uint32_t irk_parameter_find(const irk_entry_definition *definition, irk_string name);

/* A parameter's child, which is of the kind IRK_ABSENT if the node has none such. */
const irk_node *irk_parameter_of(irk_module *module, const irk_node *node, const char *name);

/* The value or else the default of a parameter, by its position and by its name; 0 or empty without either.
 */
int64_t irk_number_at(irk_module *module, const irk_node *node, uint32_t position);
irk_string irk_string_at(irk_module *module, const irk_node *node, uint32_t position);
int64_t irk_parameter_number(irk_module *module, const irk_node *node, const char *name);
irk_string irk_parameter_string(irk_module *module, const irk_node *node, const char *name);

/* The bytes of a builtin string, or of a dialect's attribute that stands for one. Otherwise their data is
 * NULL. */
irk_string irk_node_string(irk_module *module, const irk_node *node);

/* A string of the same sort as `model`, for which irk_node_string has bytes. */
irk_attribute irk_string_like(irk_module *module, const irk_node *model, irk_string text);

/* The builtin type that has the values of a dialect's type, if its definition names one; any other is its
 * own. */
irk_type irk_builtin_equivalent(irk_module *module, irk_type type);

/* Children for parameters. An empty list gives none. */
irk_entry irk_number_value(irk_module *module, int64_t number);
irk_entry irk_blob_value(irk_module *module, irk_string bytes);
irk_entry irk_list_value(irk_module *module, const irk_entry *elements, uint32_t count);
irk_entry irk_numbers_value(irk_module *module, const int64_t *numbers, uint32_t count);

/* Interns a node from a value, or none, for each parameter of a structured definition. 0 if the module has
 * failed. */
irk_entry irk_entry_build(irk_module *module, const irk_entry_definition *definition,
                          const irk_entry *values);

/* Why the hooks of its definition refuse a structured node; NULL if they do not. */
const char *irk_entry_fault(irk_module *module, irk_entry entry);

/* As irk_entry_build for a built-in definition, by its name and the values of its first parameters. */
irk_entry irk_entry_build_named(irk_module *module, const char *name, const irk_entry *values,
                                uint32_t count);

#define IRK_BUILD_ENTRY(module, name, ...)                                                                   \
    irk_entry_build_named(module, name, (const irk_entry[]){__VA_ARGS__},                                    \
                          sizeof((const irk_entry[]){__VA_ARGS__}) / sizeof(irk_entry))

/* The attribute for a value of a definition whose one parameter is an enum. */
irk_attribute irk_enum_attribute(irk_module *module, const irk_entry_definition *definition, uint64_t value);

#endif
