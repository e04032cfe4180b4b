/* The attributes and types of gpu that have no declarative format. */
#ifndef IRK_DIALECTS_GPU_ENTRY_SYNTAX_H
#define IRK_DIALECTS_GPU_ENTRY_SYNTAX_H

#include "ir/text/parser.h"

/* As `parse_entry` of irk_dialect_syntax. */
irk_entry irk_gpu_parse_entry(irk_parser *parser, irk_string mnemonic, bool is_type);

#endif
