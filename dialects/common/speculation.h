/* Conditions under which ops of several dialects can run ahead of their guards. */
#ifndef IRK_DIALECTS_COMMON_SPECULATION_H
#define IRK_DIALECTS_COMMON_SPECULATION_H

#include "ir/analysis/infer.h"

/* The divisor, operand 1, is a constant that is not 0; and for the second, not -1 either. */
bool irk_unsigned_division_is_safe(irk_op op);
bool irk_signed_division_is_safe(irk_op op);

/* Operand 1 is a constant dimension that operand 0 has. */
bool irk_dimension_query_is_safe(irk_op op);

/* No operand is a memref. */
bool irk_has_value_operands_only(irk_op op);

#endif
