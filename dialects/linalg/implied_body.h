/* The bodies that the text of structured ops leaves out.
 *
 * A recipe gives one in postfix words: a digit is an argument, `12:i64` a constant, `row` and `column` the
 * first two loops, `cast`, `cast_unsigned`, `to_i32` and `to_f64` conversions (the first two to the output's
 * type), and any other a kind of `linalg.elementwise`. The last value is yielded. One interpreter both builds
 * and compares, so a body is left out only if reading the text would build it again. */
#ifndef IRK_DIALECTS_LINALG_IMPLIED_BODY_H
#define IRK_DIALECTS_LINALG_IMPLIED_BODY_H

#include "ir/text/parser.h"

/* Gives the op under way a block with an argument for an element of each operand. */
irk_block irk_linalg_add_block(irk_parser *parser, irk_attribute location);

/* The op's block if it has just those arguments, or none. */
irk_block irk_linalg_usual_block(irk_op op);

/* Appends an op to such a block. */
irk_op irk_linalg_append(irk_parser *parser, irk_block block, irk_string name, irk_op_parts parts);

/* Whether the op is the last, and yields this value and nothing else. */
bool irk_linalg_yields(irk_op op, irk_value value);

/* `is_unsigned` says how `cast` takes integers. The op must have the operands that the recipe refers to. */
void irk_linalg_build_body(irk_parser *parser, const char *recipe, bool is_unsigned);
bool irk_linalg_has_body(irk_op op, const char *recipe, bool is_unsigned);

#endif
