/* What irk_suggestion measures. */
#ifndef IRK_IR_SUPPORT_SUGGESTION_H
#define IRK_IR_SUPPORT_SUGGESTION_H

#include "irkit/string_view.h"

/* How many characters must be added, dropped, changed or swapped with a neighbour. */
uint32_t irk_edit_distance(irk_string left, irk_string right);

#endif
