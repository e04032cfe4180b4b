/* Types that follow from other types, and the hooks for what a row cannot say about an op. */
#ifndef IRK_IR_ANALYSIS_INFER_H
#define IRK_IR_ANALYSIS_INFER_H

#include "ir/analysis/effects.h"
#include "ir/ops/groups.h"

/* What result types are inferred from. No op needs to exist. */
typedef struct {
    irk_module *module;
    const irk_op_kind *kind;
    const irk_type *operand_types;
    uint32_t operand_count;
    const irk_node *slots; /* The resolved properties; never NULL. */
} irk_signature;

/* The type of the first operand of the group of this name, or none. */
irk_type irk_signature_type(const irk_signature *signature, const char *name);
irk_attribute irk_signature_attribute(const irk_signature *signature, const char *name);

/* Appends the result types. IRK_INVALID means that the operands or slots do not allow it, and IRK_UNSUPPORTED
 * that neither the row nor a hook tells them. Reports nothing. */
irk_status irk_infer_result_types(const irk_signature *signature, irk_type_vector *results);

/* For a parser. The arrays have one type for each operand group and result group, which stands for all of the
 * group's values. Fills in those that are none and follow from the others, from `slots` (one for each slot of
 * the row), or from the row alone. Calls no hook. */
void irk_complete_group_types(irk_module *module, const irk_op_definition *row, const irk_attribute *slots,
                              irk_type *operand_types, irk_type *result_types);

/* Any function may be NULL. */
typedef struct {
    const char *name; /* Without the dialect. "*" stands for the ops that no earlier entry names. */
    /* Appends the result types, or returns false if they do not follow from this signature. */
    bool (*result_types)(const irk_signature *signature, irk_type_vector *results);
    /* Whether an op may have `actual` where another type was inferred. */
    bool (*accepts)(irk_module *module, irk_type inferred, irk_type actual);
    /* As irk_op_visit_effects, for an op with IRK_TRAIT_CODED_EFFECTS. */
    bool (*effects)(irk_op op, irk_effect_visitor *visitor, void *user);
    /* For an op with IRK_TRAIT_CONDITIONALLY_SPECULATABLE, leaving aside the ops inside it. */
    bool (*is_speculatable)(irk_op op);
} irk_op_inference;

/* The hooks of a kind, or NULL. */
const irk_op_inference *irk_op_inference_find(const irk_op_kind *kind);

/* Whether the relation gives each value of its target a type of its own, so that irk_complete_group_types
 * passes it over: it relates two variadic groups position by position, or its derivation varies. */
bool irk_relation_is_positional(const irk_op_definition *row, const irk_relation *relation);

/* What dialects/D/infer.c defines as `irk_D_infer`. */
struct irk_dialect_infer {
    const irk_op_inference *ops;
    size_t op_count;
};

#endif
