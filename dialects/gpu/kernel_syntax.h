/* The custom forms of `gpu.func` and `gpu.launch`. */
#ifndef IRK_DIALECTS_GPU_KERNEL_SYNTAX_H
#define IRK_DIALECTS_GPU_KERNEL_SYNTAX_H

#include "ir/text/format/form.h"

void irk_gpu_parse_function(irk_parser *parser);
bool irk_gpu_print_function(const irk_form_writer *writer);
void irk_gpu_parse_launch(irk_parser *parser);
bool irk_gpu_print_launch(const irk_form_writer *writer);

/* Parses `async [%tokens]`, where either part may be missing, and appends the tokens to the state's names.
 * Returns the type of the op's own token, or none. */
irk_type irk_gpu_parse_async(irk_parser *parser);
void irk_gpu_print_async(const irk_form_writer *writer, bool has_token, irk_span dependencies);

#endif
