/* Finds the ops whose regions use no value from outside. The file flags those, whatever their traits. */
#ifndef IRK_BYTECODE_WRITE_CAPTURES_H
#define IRK_BYTECODE_WRITE_CAPTURES_H

#include "ir/ops/body.h"

/* Fills `captures` with a flag for each row of the body's `structures`. False if memory ran out. */
bool irk_find_captures(irk_body *body, irk_index_vector *captures);

#endif
