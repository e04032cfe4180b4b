/* Checks that a program is valid. docs/verification.md says how far each dialect is checked. */
#ifndef IRKIT_VERIFY_H
#define IRKIT_VERIFY_H

#include "irkit/ir.h"

enum {
    /* Trusts, and does not decode, the bodies that are as they were in the bytecode that was read. */
    IRK_VERIFY_ONLY_CHANGED = 1U << 0U,
};

/* Checks an op and all inside it, on the context's threads. Reports the first broken rule, whatever the
 * thread count, and returns IRK_INVALID. Hand-written rules apply only to ops that have the parts that they
 * have in the newest release. */
IRK_API irk_status irk_verify(irk_op op, uint32_t flags);

/* The same for all of the module's outermost ops. */
IRK_API irk_status irk_verify_module(irk_module *module, uint32_t flags);

#endif
