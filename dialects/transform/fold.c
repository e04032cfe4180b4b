/* The folds of `transform`. */
#include "dialects/common/folder.h"

#include "dialects/transform/script.h"

static bool fold_merge_handles(irk_folder *folder, irk_op op) {
    (void)folder;
    irk_value only = irk_op_operand(op, 0);
    return irk_op_operand_count(op) == 1 && !irk_script_flag(op, "deduplicate") &&
           irk_fold_to_value(op, only);
}

static const irk_fold_row rows[] = {
    {.name = "transform.merge_handles", .fold = fold_merge_handles},
};

const struct irk_dialect_fold irk_transform_fold = IRK_FOLD_ROWS(rows);
