/* The checks that follow from an op's row. Each reports the first rule that is broken. */
#ifndef IRK_IR_VERIFY_CHECKS_H
#define IRK_IR_VERIFY_CHECKS_H

#include "ir/ops/groups.h"

/* These three look at nothing but the op's kind, slots, types, and counts of regions and successors. */

/* Checks counts, segment sizes and required slots. With `has_details`, also the constraints. */
irk_status irk_verify_parts(irk_op op, bool has_details);

/* For an op whose parts are right: relations, and traits on types. */
irk_status irk_verify_types(irk_op op);

/* Compares the result types with those that a hook infers, if there is one. */
irk_status irk_verify_inferred_types(irk_op op);

/* Checks the blocks of an op that has regions, against its row if it has one. */
irk_status irk_verify_regions(irk_op op, bool has_details);

/* What is left to check of the regions once the ops in them have passed. */
irk_status irk_verify_region_ends(irk_op op);

irk_status irk_verify_successors(irk_op op);

/* Checks that the block ends as its region needs. */
irk_status irk_verify_block_end(irk_block block);

/* Whether the constraints of the kind's row apply in the module. One of no exact release may have the row of
 * an older candidate. */
static inline bool irk_kind_has_details(const irk_module *module, const irk_op_kind *kind) {
    const irk_op_definition *row = kind->definition;
    return row &&
           (!module->file.data || module->file.provenance.candidates >= IRK_RELEASE(row->verified_from)) &&
           (irk_axis_is_own(row->axis) || (row->details & irk_module_likely_rows(module)));
}

/* As irk_op_error with IRK_INVALID, followed by ", but got 'ENTRY'". */
irk_status irk_verify_refuse(irk_op op, irk_entry entry, const char *format, ...) IRK_PRINTF(3, 4);

/* Whether the body, or one inside it, may differ from the file's. */
bool irk_body_holds_changes(const irk_body *body);

#endif
