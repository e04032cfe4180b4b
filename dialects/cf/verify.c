#include "dialects/common/branch_rules.h"

static const irk_op_hooks ops[] = {
    {"br", .verify = irk_verify_branch},
    {"cond_br", .verify_signature = irk_verify_branch_weights, .verify = irk_verify_conditional_branch},
    {"switch", .verify = irk_verify_switch},
};

const irk_hook_table irk_cf_verify = {IRK_OP_HOOKS(ops)};
