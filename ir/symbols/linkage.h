/* How a symbol is seen from other modules, and what is reached without being named. */
#ifndef IRK_IR_SYMBOLS_LINKAGE_H
#define IRK_IR_SYMBOLS_LINKAGE_H

#include "ir/symbols/symbol.h"

/* Of two symbols of one name that are not local, the one that comes later here wins, as in LLVM. */
typedef enum {
    IRK_LOCAL, /* Other modules do not see it. */
    IRK_WEAK_DECLARATION,
    IRK_DECLARATION,
    IRK_AVAILABLE_EXTERNALLY,
    IRK_LINK_ONCE,
    IRK_WEAK,
    IRK_COMMON,
    IRK_STRONG,
    IRK_APPENDING, /* The definitions of all modules are joined into one. */
} irk_linkage;

/* By the linkage that its row names, or else by its visibility. */
irk_linkage irk_symbol_linkage(irk_op symbol);

/* Whether an op that stands directly in a table has its effect though nothing refers to it, as a list of
 * global constructors does. */
bool irk_op_starts_by_itself(irk_op op);

#endif
