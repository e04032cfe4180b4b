/* The custom forms of `llvm.mlir.global` and `llvm.mlir.alias`. */
#ifndef IRK_DIALECTS_LLVM_GLOBAL_SYNTAX_H
#define IRK_DIALECTS_LLVM_GLOBAL_SYNTAX_H

#include "ir/text/format/form.h"

void irk_llvm_parse_global(irk_parser *parser);
bool irk_llvm_print_global(const irk_form_writer *writer);
void irk_llvm_parse_alias(irk_parser *parser);
bool irk_llvm_print_alias(const irk_form_writer *writer);

/* The directive `LLVMLinkage`. */
void irk_llvm_parse_linkage(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_llvm_print_linkage(const irk_form_writer *writer, irk_directive_arguments arguments);

#endif
