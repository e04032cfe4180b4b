#include "ir/text/format/function.h"

static const irk_op_hooks forms[] = {
    {"func", .parse = irk_parse_function, .print = irk_print_function},
    {"constant", .result_names = "f"},
};

const irk_hook_table irk_func_syntax = {IRK_OP_HOOKS(forms)};
