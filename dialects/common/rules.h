/* What the hand-written rules of all dialects are made of. Every function that returns a status has reported
 * the broken rule at `op`. */
#ifndef IRK_DIALECTS_COMMON_RULES_H
#define IRK_DIALECTS_COMMON_RULES_H

#include "ir/entries/type.h"
#include "ir/ops/groups.h"
#include "ir/verify/flow.h"
#include "irkit/symbols.h"

#include <inttypes.h>

/* "has the wrong number of <what>: 1 instead of 2" */
irk_status irk_require_count(irk_op op, const char *what, uint64_t found, uint64_t expected);

/* The operands in `span` flow to the arguments of a successor. */
irk_status irk_require_branch(irk_op op, irk_span span, uint32_t successor);

/* The block ends with the op of this name. */
irk_status irk_require_terminator(irk_op op, irk_block block, const char *name);

/* The block's first `count` arguments are of type index. */
irk_status irk_require_index_arguments(irk_op op, irk_block block, uint32_t count);

/* The name of the case that an enum attribute holds, as an integer or as text; empty if there is none. */
irk_string irk_enum_case_of(irk_module *module, irk_attribute attribute, const irk_enum *enumeration);
irk_string irk_op_enum_case(irk_op op, const char *name);

/* A kind of reduction, such as `xor` or `maxnumf`, suits integers, floats or both. */
irk_status irk_require_reduction_kind(irk_op op, irk_string kind, irk_type element);

/* For a rule that MLIR gained in `release`: whether the op's program cannot be from an earlier one. */
bool irk_op_is_since(irk_op op, uint32_t release);

/* Whether the op's producer knew it and irkit does not, so that it may have any trait that a rule asks for.
 */
static inline bool irk_op_is_unreadable(irk_op op) {
    return irk_op_kind_of(op)->is_registered && !irk_op_kind_of(op)->definition;
}

static inline bool irk_is_power_of_two(int64_t number) {
    return number > 0 && ((uint64_t)number & (uint64_t)(number - 1)) == 0;
}

#endif
