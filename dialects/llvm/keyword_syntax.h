/* The words and clauses that functions, globals and calls share, such as `internal` and `fastcc`. */
#ifndef IRK_DIALECTS_LLVM_KEYWORD_SYNTAX_H
#define IRK_DIALECTS_LLVM_KEYWORD_SYNTAX_H

#include "ir/text/format/form.h"

/* Sets an enum slot if one of its cases is next. One that is always set is otherwise 0. */
void irk_llvm_parse_keyword(irk_parser *parser, const char *name, bool is_always_set);

/* Prints the cases of the slots in a list between commas, each with a space behind it, unless they are usual.
 */
bool irk_llvm_print_keywords(const irk_form_writer *writer, const char *names);

/* `comdat(@group::@selector)`, if there is one. */
void irk_llvm_parse_comdat(irk_parser *parser);
void irk_llvm_print_comdat(const irk_form_writer *writer);

#endif
