/* `array<i1>`, which has a byte for each element. */
#ifndef IRK_IR_ENTRIES_FLAG_ARRAY_H
#define IRK_IR_ENTRIES_FLAG_ARRAY_H

#include "ir/entries/entry.h"

irk_attribute irk_flag_array(irk_module *module, irk_string flags);

#endif
