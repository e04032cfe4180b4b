/* The custom form of `llvm.func`. */
#ifndef IRK_DIALECTS_LLVM_FUNCTION_SYNTAX_H
#define IRK_DIALECTS_LLVM_FUNCTION_SYNTAX_H

#include "ir/text/format/form.h"

void irk_llvm_parse_function(irk_parser *parser);
bool irk_llvm_print_function(const irk_form_writer *writer);

#endif
