/* What irkit itself needs of conversion beyond irkit/release.h. */
#ifndef IRK_BYTECODE_RELEASE_CONVERT_H
#define IRK_BYTECODE_RELEASE_CONVERT_H

#include "irkit/release.h"

/* As irk_module_convert_release without loss, but stops at the first op that it refuses. */
irk_status irk_module_try_release(irk_module *module, uint32_t release);

/* The format that the module gets on its way to a release, if none is asked for. For 0, it keeps its own. */
uint32_t irk_format_for_release(const irk_module *module, uint32_t release);

/* Raises the module for good, and gives it the newest release's producer. */
irk_status irk_module_settle_in_newest_release(irk_module *module);

/* Has entries written as that release reads them, in a module whose ops are the same in all releases. */
void irk_module_assume_release(irk_module *module, uint32_t release);

/* Whether the producer names no MLIR release, but starts with the version of one of the module's dialects. */
bool irk_module_follows_own_axis(irk_module *module);

#endif
