/* Reads enums, in ops and in the parameters of attributes and types. */
#ifndef IRK_IR_TEXT_FORMAT_ENUM_H
#define IRK_IR_TEXT_FORMAT_ENUM_H

#include "ir/text/parser.h"

/* Whether a case or a string is next. */
bool irk_at_enum(const irk_parser *parser, const irk_enum *enumeration);

/* A case, a union of bits, or either of them in a string. */
uint64_t irk_parse_enum(irk_parser *parser, const irk_enum *enumeration);

#endif
