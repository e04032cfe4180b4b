/* Files that are not for irkit. */
#ifndef IRK_IR_SUPPORT_FOREIGN_FORMAT_H
#define IRK_IR_SUPPORT_FOREIGN_FORMAT_H

#include "irkit/context.h"

/* For a kind of file that people take for a program, what follows "the input is" in an error. Else NULL. */
const char *irk_foreign_format(irk_string data);

#endif
