/* The custom form of `llvm.call_intrinsic`:
 *
 *   "llvm.name"(%a) ["bundle"(%b : i32)] {attributes} : (f32 {llvm.noundef}) -> f32 */
#ifndef IRK_DIALECTS_LLVM_INTRINSIC_SYNTAX_H
#define IRK_DIALECTS_LLVM_INTRINSIC_SYNTAX_H

#include "ir/text/format/form.h"

void irk_llvm_parse_intrinsic_call(irk_parser *parser);
bool irk_llvm_print_intrinsic_call(const irk_form_writer *writer);

#endif
