/* Where ops stand in relation to each other. */
#ifndef IRK_IR_OPS_ORDER_H
#define IRK_IR_OPS_ORDER_H

#include "ir/ops/body.h"

/* Keeps the numbering of an ordered block right after `op` was linked into it. */
void irk_order_note_insertion(irk_op op);

/* Compares two attached ops of one module in pre-order, as strcmp does. */
int irk_op_compare_order(irk_op left, irk_op right);

#endif
