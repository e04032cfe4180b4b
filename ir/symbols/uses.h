/* More about the uses of symbols than irkit/symbols.h makes public. */
#ifndef IRK_IR_SYMBOLS_USES_H
#define IRK_IR_SYMBOLS_USES_H

#include "ir/symbols/references.h"

/* As irk_symbol_replace_uses, in the attributes of `user` alone. */
irk_status irk_symbol_replace_uses_in(irk_op symbol, irk_string new_name, irk_op user);

/* Reports why the uses are unknown at `op`, unless the module has failed. Returns the status. */
irk_status irk_refuse_unknown_uses(irk_op op);

#endif
