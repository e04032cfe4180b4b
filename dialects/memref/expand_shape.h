/* How `expand_shape` of memref and of tensor got its output shape in release 19. */
#ifndef IRK_DIALECTS_MEMREF_EXPAND_SHAPE_H
#define IRK_DIALECTS_MEMREF_EXPAND_SHAPE_H

#include "bytecode/release/structure.h"

void irk_expand_shape_up(irk_draft *draft);
void irk_expand_shape_down(irk_draft *draft);

#endif
