/* The rules of the vector ops that make a mask or apply one. */
#ifndef IRK_DIALECTS_VECTOR_MASK_RULES_H
#define IRK_DIALECTS_VECTOR_MASK_RULES_H

#include "dialects/common/shape_rules.h"

irk_status irk_vector_verify_constant_mask(irk_op op);
irk_status irk_vector_verify_create_mask(irk_op op);

/* After the masked op has passed its own rules. */
irk_status irk_vector_verify_mask(irk_op op);

#endif
