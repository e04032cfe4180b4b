/* Where the groups of an op's row lie among its operands and results. */
#ifndef IRK_IR_OPS_GROUPS_H
#define IRK_IR_OPS_GROUPS_H

#include "ir/ops/properties.h"

typedef struct {
    uint32_t start;
    uint32_t count;
} irk_span;

/* Locates a group among `total` operands, results, regions or successors, given the op's slots. The span
 * never reaches past `total`, even in an op that is not valid. */
irk_span irk_part_span(irk_module *module, const irk_op_definition *row, const irk_node *slots, irk_part part,
                       uint32_t total);

/* The same for an op; empty if it has no row or `part` is no group. */
irk_span irk_op_part_span(irk_op op, irk_part part);

/* How many operands, results, regions or successors the op has. */
uint32_t irk_op_part_total(irk_op op, irk_part_kind kind);

/* A value of an operand or result group, or none. */
irk_value irk_op_part_value(irk_op op, irk_part part, uint32_t position);

/* Replaces the operands of a group, and updates the segment sizes. */
bool irk_op_set_part_operands(irk_op op, irk_part part, const irk_value *values, uint32_t count);

/* The next three do the same by the name of a group. */
irk_span irk_op_span(irk_op op, const char *name);
irk_value irk_op_named_value(irk_op op, const char *name, uint32_t position);
bool irk_op_set_operand_group(irk_op op, const char *name, const irk_value *values, uint32_t count);

/* The slot that holds the sizes of the operand or the result groups, or IRK_NO_SLOT. */
uint32_t irk_segments_slot(const irk_op_definition *row, irk_part_kind kind);

#endif
