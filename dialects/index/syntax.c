#include "ir/text/format/pieces.h"

static void name_constant(irk_printer *printer, irk_op op) {
    irk_name_by_number(printer, irk_op_result(op, 0), "idx", irk_op_attribute(op, "value"), false);
}

static void name_bool_constant(irk_printer *printer, irk_op op) {
    irk_name_value(printer, irk_op_result(op, 0),
                   irk_string_of(irk_op_integer(op, "value", 0) ? "true" : "false"));
}

static const irk_op_hooks forms[] = {
    {"constant", .name_results = name_constant},
    {"bool.constant", .name_results = name_bool_constant},
};

const irk_hook_table irk_index_syntax = {IRK_OP_HOOKS(forms)};
