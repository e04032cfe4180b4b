/* The forms of ops that only older releases have. */
#include "dialects/scf/loop_syntax.h"
#include "ir/definitions/hooks.h"

static const irk_op_hooks forms[] = {
    {"foreach_thread", .parse = irk_scf_parse_foreach_thread, .print = irk_scf_print_foreach_thread},
};

const irk_hook_table irk_scf_older_syntax = {IRK_OP_HOOKS(forms), .is_for_any_op = true};
