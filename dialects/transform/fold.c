/* The folds of `transform`. */
#include "dialects/common/folding.h"

#include "dialects/transform/script.h"

static bool fold_merge_handles(irk_op op) {
    irk_value only = irk_op_operand(op, 0);
    return irk_op_operand_count(op) == 1 && !irk_script_flag(op, "deduplicate") &&
           irk_fold_to_value(op, only);
}

static const irk_op_hooks rows[] = {
    {"merge_handles", .fold = fold_merge_handles},
};

const irk_hook_table irk_transform_fold = {IRK_OP_HOOKS(rows)};
