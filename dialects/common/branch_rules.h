/* The rules of branches that name their parts as those of cf do. */
#ifndef IRK_DIALECTS_COMMON_BRANCH_RULES_H
#define IRK_DIALECTS_COMMON_BRANCH_RULES_H

#include "dialects/common/rules.h"

irk_status irk_verify_branch(irk_op op);
irk_status irk_verify_conditional_branch(irk_op op);
irk_status irk_verify_switch(irk_op op);

/* If there are `branch_weights`, each successor has one, and not all are 0. */
irk_status irk_verify_branch_weights(irk_op op);

/* The attribute `sizes` cuts the operand group into a list for each successor from `first` on. */
irk_status irk_require_branches(irk_op op, const char *group, const char *sizes, uint32_t first);

#endif
