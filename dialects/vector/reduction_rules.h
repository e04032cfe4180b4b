/* The rules of the vector ops that combine elements. */
#ifndef IRK_DIALECTS_VECTOR_REDUCTION_RULES_H
#define IRK_DIALECTS_VECTOR_REDUCTION_RULES_H

#include "dialects/common/shape_rules.h"

irk_status irk_vector_verify_contract(irk_op op);
irk_status irk_vector_verify_outer_product(irk_op op);
irk_status irk_vector_verify_reduction(irk_op op);
irk_status irk_vector_verify_scan(irk_op op);

#endif
