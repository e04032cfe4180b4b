/* A flag of irk_module_print beyond those of irkit/text.h. */
#ifndef IRK_IR_TEXT_PRINT_H
#define IRK_IR_TEXT_PRINT_H

#include "irkit/text.h"

enum {
    /* Frees each body that was decoded for the print as soon as it is printed. No other thread may be using
     * the module. */
    IRK_PRINT_UNLOADING = 1U << 16U,
};

#endif
