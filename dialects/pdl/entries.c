#include "ir/definitions/hooks.h"
#include "ir/entries/parameters.h"

static const char *check_range(irk_module *module, irk_type type) {
    const irk_node *element = irk_parameter_of(module, irk_type_node(module, type), "elementType");
    bool is_handle =
        element->definition &&
        irk_name_list_has("!pdl.attribute,!pdl.operation,!pdl.type,!pdl.value", element->definition->name);
    return is_handle ? NULL : "expected attribute, operation, type or value";
}

static const irk_entry_hooks entries[] = {
    {"!pdl.range", .check_type = check_range},
};

const irk_hook_table irk_pdl_entries = {IRK_ENTRY_HOOKS(entries)};
