/* Resolving the names of its ops is a quarter of the cost of a small module. A context that reads very many
 * can keep one empty module as a model, from which the others copy their kinds. */
#ifndef IRK_IR_OPS_KIND_MODEL_H
#define IRK_IR_OPS_KIND_MODEL_H

#include "ir/ops/op_kind.h"

/* Gives the context a model, or a new one if its model has failed. No dialect or hook may be added
 * afterwards, and no module may exist that was made with a model that is replaced. */
void irk_kind_model_prepare(irk_context *context);

/* It must be called before the context is destroyed. */
void irk_kind_model_drop(irk_context *context);

/* NULL if there is none. */
irk_module *irk_kind_model(irk_context *context);

#endif
