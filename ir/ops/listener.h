/* Tells the listeners of a body, and of the bodies around it, about an edit. */
#ifndef IRK_IR_OPS_LISTENER_H
#define IRK_IR_OPS_LISTENER_H

#include "ir/ops/body.h"

/* Whether an edit to `body` would be heard. Accepts NULL. */
bool irk_body_is_heard(const irk_body *body);

void irk_notify_inserted(irk_op op);
void irk_notify_modified(irk_op op);
void irk_notify_replacing(irk_op op, const irk_value *values, uint32_t count);
void irk_notify_replacing_value(irk_value value, irk_value replacement);
void irk_notify_erasing(irk_op op);
void irk_notify_moved(irk_op from, irk_op to);

#endif
