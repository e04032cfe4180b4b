/* Reads a program from text. */
#ifndef IRK_IR_TEXT_READ_H
#define IRK_IR_TEXT_READ_H

#include "irkit/module.h"

/* As irk_module_read, but the module does not borrow `text`. The program is not verified. */
irk_status irk_text_read(irk_context *context, irk_string text, const char *name, uint32_t release,
                         irk_module **module);

/* As irk_module_read_parts. */
irk_status irk_text_read_parts(irk_context *context, irk_string text, const char *name, uint32_t release,
                               irk_part_visitor *visit, void *user);

#endif
