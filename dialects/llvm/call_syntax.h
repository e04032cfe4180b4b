/* The custom forms of calls, such as
 *
 *     llvm.call_intrinsic "llvm.name"(%a) ["tag"(%b : i32)] {attributes} : (f32 {llvm.noundef}) -> f32 */
#ifndef IRK_DIALECTS_LLVM_CALL_SYNTAX_H
#define IRK_DIALECTS_LLVM_CALL_SYNTAX_H

#include "ir/text/format/form.h"

/* For `call`, `invoke` and `call_intrinsic`. */
void irk_llvm_parse_call(irk_parser *parser);
bool irk_llvm_print_call(const irk_form_writer *writer);

/* The directive `OpBundles`, with the arguments operands, their types and tags. */
void irk_llvm_parse_bundles(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_llvm_print_bundles(const irk_form_writer *writer, irk_directive_arguments arguments);

#endif
