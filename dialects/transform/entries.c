#include "ir/definitions/hooks.h"
#include "ir/entries/parameters.h"

static const char *check_param(irk_module *module, irk_type type) {
    bool holds_integers =
        irk_parameter_of(module, irk_type_node(module, type), "type")->kind == IRK_TYPE_INTEGER;
    return holds_integers ? NULL : "a param needs an integer type";
}

static const irk_entry_hooks entries[] = {
    {"!transform.param", .check_type = check_param},
};

const irk_hook_table irk_transform_entries = {IRK_ENTRY_HOOKS(entries)};
