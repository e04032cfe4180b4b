/* Every mutator starts here, so that a change is noted for the writer and can be rolled back. */
#ifndef IRK_IR_OPS_CHECKPOINT_H
#define IRK_IR_OPS_CHECKPOINT_H

#include "ir/ops/body.h"

/* Before any change to the body's rows. Under a checkpoint, the first one copies them. */
bool irk_begin_edit(irk_body *body);

/* Before a change to nothing but an op's labels: its kind, location, attributes and properties. This saves
 * the one op, so that marking a function does not copy its module. */
bool irk_begin_label_edit(irk_op op);

/* Before a change to a resource that the module has. */
bool irk_begin_resource_edit(irk_module *module, uint32_t position);

/* Reports a misuse of a mutator, unless it only follows from an earlier failure, and fails the module.
 * Returns false. */
bool irk_refuse_edit(irk_body *body, const char *cause);

void irk_journal_destroy(irk_module *module);

#endif
