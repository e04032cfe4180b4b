/* Which values may stand for a dimension or a symbol of a map or a set. */
#ifndef IRK_DIALECTS_AFFINE_VERIFY_OPERANDS_H
#define IRK_DIALECTS_AFFINE_VERIFY_OPERANDS_H

#include "dialects/common/rules.h"

/* The first `dimension_count` operands of the span may be dimensions, and the others symbols. */
irk_status irk_affine_require_inputs(irk_op op, irk_span span, uint32_t dimension_count);

/* None of these operands is a dimension and no symbol. Values that are neither pass. */
irk_status irk_affine_require_no_dimensions(irk_op op, irk_span span);

#endif
