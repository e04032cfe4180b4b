#include "dialects/scf/loop_syntax.h"
#include "ir/text/format/pieces.h"

static const irk_op_hooks forms[] = {
    {"for", .parse = irk_scf_parse_for, .print = irk_scf_print_for},
    {"parallel", .parse = irk_scf_parse_parallel, .print = irk_scf_print_parallel},
    {"forall", .parse = irk_scf_parse_forall, .print = irk_scf_print_forall},
};

const irk_hook_table irk_scf_syntax = {IRK_OP_HOOKS(forms)};
