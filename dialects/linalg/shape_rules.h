/* The rules of the ops that are not structured. They look at the signature alone. */
#ifndef IRK_DIALECTS_LINALG_SHAPE_RULES_H
#define IRK_DIALECTS_LINALG_SHAPE_RULES_H

#include "irkit/ir.h"

irk_status irk_linalg_verify_pack(irk_op op);
irk_status irk_linalg_verify_unpack(irk_op op);
irk_status irk_linalg_verify_softmax(irk_op op);
irk_status irk_linalg_verify_winograd_filter(irk_op op);
irk_status irk_linalg_verify_winograd_input(irk_op op);
irk_status irk_linalg_verify_winograd_output(irk_op op);

#endif
