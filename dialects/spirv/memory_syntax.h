/* The forms of spirv's ops that name a storage class, and of its global variables. */
#ifndef IRK_DIALECTS_SPIRV_MEMORY_SYNTAX_H
#define IRK_DIALECTS_SPIRV_MEMORY_SYNTAX_H

#include "ir/text/format/form.h"

/* `"Volatile|Aligned"`, as a value of the one enum of such an attribute; and the reverse. */
uint64_t irk_spirv_parse_quoted(irk_parser *parser, const irk_entry_definition *attribute);
bool irk_spirv_print_quoted(irk_printer *printer, irk_attribute attribute);

void irk_spirv_parse_load(irk_parser *parser);
bool irk_spirv_print_load(const irk_form_writer *writer);

/* Also for a write of a block. */
void irk_spirv_parse_store(irk_parser *parser);
bool irk_spirv_print_store(const irk_form_writer *writer);

void irk_spirv_parse_copy(irk_parser *parser);
bool irk_spirv_print_copy(const irk_form_writer *writer);

void irk_spirv_parse_global(irk_parser *parser);
bool irk_spirv_print_global(const irk_form_writer *writer);

#endif
