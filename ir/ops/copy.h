/* Copies of whole modules, for work that must leave the original as it is. */
#ifndef IRK_IR_OPS_COPY_H
#define IRK_IR_OPS_COPY_H

#include "ir/ops/body.h"

/* Whether a copy would hold all that the module does: irkit can read all of it, and it has no more than ops
 * and builtin resources. It decodes the whole module. */
bool irk_module_can_be_copied(irk_module *module);

/* A module of the same release and producer, which borrows the weights of the original and must be destroyed
 * before it. NULL after an error. */
irk_module *irk_module_copy(irk_module *module);

#endif
