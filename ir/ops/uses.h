/* Use lists. They are built for a whole body on first request, and the mutators keep them right after that.
 */
#ifndef IRK_IR_OPS_USES_H
#define IRK_IR_OPS_USES_H

#include "ir/ops/body.h"

/* One operand of one op. */
typedef struct {
    irk_body *body;
    uint32_t index;
} irk_use;

/* These follow the links, whose order depends on the history of edits. Where the order can reach the output,
 * use irk_value_visit_uses, which has program order. */
irk_use irk_value_first_use(irk_value value);

static inline irk_use irk_use_next(irk_use use) {
    return (irk_use){use.body, use.index ? use.body->rows.uses.items[use.index].next : 0};
}

static inline irk_op irk_use_op(irk_use use) {
    return (irk_op){use.body, use.index ? use.body->rows.uses.items[use.index].op : 0};
}

static inline uint32_t irk_use_position(irk_use use) {
    return use.index - irk_op_row_of(irk_use_op(use))->first_operand;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define IRK_FOR_EACH_USE(use, value)                                                                         \
    for (irk_use use = irk_value_first_use(value); use.index; use = irk_use_next(use))
/* NOLINTEND(bugprone-macro-parentheses) */

bool irk_value_has_one_use(irk_value value);

/* Whether any result is used. */
bool irk_op_is_used(irk_op op);

/* The file's record of the order of the value's uses; empty if there is none. */
irk_string irk_value_use_order(irk_value value);

/* For mutators: makes the operand at `index`, which belongs to `op`, name the value `value`, which may be 0.
 */
void irk_operand_assign(irk_op op, uint32_t index, uint32_t value);

static inline bool irk_has_use_lists(const irk_body *body) {
    return body->rows.first_uses.count > 0;
}

/* For mutators: makes room in the lists, if they are built, for values and operands that were added. */
bool irk_uses_cover_rows(irk_body *body);

#endif
