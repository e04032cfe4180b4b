/* What the command needs of conversion beyond irkit/release.h. */
#ifndef IRK_BYTECODE_RELEASE_CONVERT_H
#define IRK_BYTECODE_RELEASE_CONVERT_H

#include "irkit/release.h"

/* As irk_module_convert_release without loss, but stops at the first op that it refuses. */
irk_status irk_module_try_release(irk_module *module, uint32_t release);

#endif
