/* The rules of the vector ops that read or write a memref or a tensor. */
#ifndef IRK_DIALECTS_VECTOR_MEMORY_RULES_H
#define IRK_DIALECTS_VECTOR_MEMORY_RULES_H

#include "dialects/common/shape_rules.h"

/* Each serves an op that reads and its twin that writes. */
irk_status irk_vector_verify_plain_access(irk_op op);
irk_status irk_vector_verify_masked_access(irk_op op);
irk_status irk_vector_verify_compressed_access(irk_op op);
irk_status irk_vector_verify_indexed_access(irk_op op);

/* A mask has the vector's dimensions in the order of the base's, without those that are broadcast. */
bool irk_vector_mask_fits_transfer(irk_shape mask, irk_op transfer);

irk_status irk_vector_verify_transfer_read(irk_op op);
irk_status irk_vector_verify_transfer_write(irk_op op);
irk_status irk_vector_verify_type_cast(irk_op op);

#endif
