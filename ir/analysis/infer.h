/* Types that follow from other types. */
#ifndef IRK_IR_ANALYSIS_INFER_H
#define IRK_IR_ANALYSIS_INFER_H

#include "ir/analysis/effects.h"
#include "ir/ops/groups.h"

/* What result types are inferred from. No op needs to exist. */
struct irk_signature {
    irk_module *module;
    const irk_op_kind *kind;
    const irk_type *operand_types;
    uint32_t operand_count;
    const irk_node *slots; /* The resolved properties; never NULL. */
};

/* Appends the result types. IRK_INVALID means that the operands or slots do not allow it, and IRK_UNSUPPORTED
 * that neither the row nor a hook tells them. Reports nothing. */
irk_status irk_infer_result_types(const irk_signature *signature, irk_type_vector *results);

/* For a parser. The arrays have one type for each operand group and result group, which stands for all of the
 * group's values. Fills in those that are none and follow from the others, from `slots` (one for each slot of
 * the row), or from the row alone. Calls no hook. */
void irk_complete_group_types(irk_module *module, const irk_op_definition *row, const irk_attribute *slots,
                              irk_type *operand_types, irk_type *result_types);

/* Whether the relation gives each value of its target a type of its own, so that irk_complete_group_types
 * passes it over: it relates two variadic groups position by position, or its derivation varies. */
bool irk_relation_is_positional(const irk_op_definition *row, const irk_relation *relation);

#endif
