/* Finds out whether a module could be written, without writing it. */
#ifndef IRK_BYTECODE_WRITE_TRIAL_H
#define IRK_BYTECODE_WRITE_TRIAL_H

#include "ir/ops/body.h"

/* Reports what irk_module_write would about the labels, types and locations of these ops. The entries must
 * have been checked; see bytecode/read/entries.h. */
irk_status irk_module_try_writing(irk_module *module, uint32_t format, const irk_op_vector *sample);

#endif
