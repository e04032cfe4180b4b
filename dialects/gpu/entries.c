#include "ir/definitions/hooks.h"
#include "ir/entries/parameters.h"

static const char *check_matrix(irk_module *module, irk_type type) {
    const irk_node *matrix = irk_type_node(module, type);
    const irk_node *shape = irk_parameter_of(module, matrix, "shape");
    if (shape->number_count != 2 || shape->numbers[0] < 0 || shape->numbers[1] < 0) {
        return "a matrix must have two static dimensions";
    }
    return irk_name_list_has("AOp,BOp,COp", irk_parameter_string(module, matrix, "operand"))
               ? NULL
               : "expected \"AOp\", \"BOp\" or \"COp\"";
}

static const irk_entry_hooks entries[] = {
    {"!gpu.mma_matrix", .check_type = check_matrix},
};

const irk_hook_table irk_gpu_entries = {IRK_ENTRY_HOOKS(entries)};
