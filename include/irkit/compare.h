/* Compares programs by structure. The names and numbers of values, the bytecode format, the order of tables
 * and of uses, and whether an attribute is stored as text make no difference. The two sides may be of
 * different modules, which should be of one release (see irk_module_raise_release). */
#ifndef IRKIT_COMPARE_H
#define IRKIT_COMPARE_H

#include "irkit/ir.h"

enum {
    /* The locations of ops and block arguments must be equal too. */
    IRK_COMPARE_LOCATIONS = 1U << 0U,
};

/* Compares two ops with all inside them. Values and blocks from outside must correspond one to one. What
 * irkit cannot decode is equal only if it has the same bytes and the tables that it may refer into agree. */
IRK_API irk_status irk_op_compare(irk_op left, irk_op right, uint32_t flags, bool *is_equal);

/* Compares two programs. If they differ and `sink` is not NULL, it gets a unified diff of the text of the
 * symbols that differ. Large constants are left out of it, and a line counts the elements that differ in
 * each. */
IRK_API irk_status irk_module_compare(irk_module *left, irk_module *right, uint32_t flags, irk_sink *sink,
                                      void *user, bool *is_equal);

#endif
