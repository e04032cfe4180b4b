/* The facts in an op's row, and the parts that they name. */
#ifndef IRK_IR_ANALYSIS_FACTS_H
#define IRK_IR_ANALYSIS_FACTS_H

#include "ir/definitions/facts.h"
#include "ir/ops/groups.h"

/* An op without a row has none. */
static inline const irk_op_facts *irk_op_facts_of(irk_op op) {
    static const irk_op_facts none;
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    return row ? row->facts : &none;
}

/* None if the part is no slot. */
static inline irk_attribute irk_op_part_attribute(irk_op op, irk_part part) {
    return part.kind == IRK_SLOT_PART ? irk_op_slot(op, part.position) : (irk_attribute){0};
}

/* The type of a group's first value, or the one that a slot holds. */
static inline irk_type irk_op_part_type(irk_op op, irk_part part) {
    return part.kind == IRK_SLOT_PART ? irk_attribute_type(irk_op_module(op), irk_op_slot(op, part.position))
                                      : irk_value_type(irk_op_part_value(op, part, 0));
}

static inline bool irk_value_is_memref(irk_value value) {
    irk_entry_kind kind = irk_type_kind(value.body->module, irk_value_type(value));
    return kind == IRK_TYPE_MEMREF || kind == IRK_TYPE_UNRANKED_MEMREF;
}

static inline bool irk_value_is_tensor(irk_value value) {
    irk_entry_kind kind = irk_type_kind(value.body->module, irk_value_type(value));
    return kind == IRK_TYPE_TENSOR || kind == IRK_TYPE_UNRANKED_TENSOR;
}

/* Whether the value is defined inside the op's regions. */
static inline bool irk_is_defined_inside(irk_value value, irk_op op) {
    return irk_op_contains(op, irk_block_parent(irk_value_block(value)));
}

#endif
