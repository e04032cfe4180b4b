/* Ops that a custom form implies, and so are made while parsing with no text of their own. */
#ifndef IRK_IR_TEXT_IMPLIED_OP_H
#define IRK_IR_TEXT_IMPLIED_OP_H

#include "ir/text/parser.h"

/* Makes an op at the end of a block. Gives none after an error, which a lack of memory is. */
irk_op irk_parser_append_op(irk_parser *parser, irk_block block, irk_string name, irk_op_parts parts);

#endif
