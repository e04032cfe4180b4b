/* The formats of a dialect's attributes and types. Such an entry is kept as text, so reading it by its format
 * serves to check it and to give equal values one spelling. */
#ifndef IRK_IR_TEXT_FORMAT_ENTRY_FORMAT_H
#define IRK_IR_TEXT_FORMAT_ENTRY_FORMAT_H

#include "ir/text/syntax.h"

enum {
    /* An entry that holds one of these cannot be put together from the spellings of its parts. */
    IRK_UNSPELLABLE = IRK_HOLDS_DISTINCT | IRK_HOLDS_RESOURCE | IRK_HOLDS_OPAQUE,
};

/* The body of an entry is what follows its mnemonic. Where only one definition can be meant, the body alone
 * stands for the entry: `overflow<nsw>` has that of `#arith.overflow<nsw>`. */

bool irk_at_entry_body(const irk_parser *parser, const irk_entry_definition *definition);
irk_entry irk_parse_entry_body(irk_parser *parser, const irk_entry_definition *definition);

/* The whole spelling, an alias or the body, whichever is next; 0 with no error if none is. */
irk_entry irk_accept_entry(irk_parser *parser, const irk_entry_definition *definition);

/* Prints the entry whole if its body is empty or it is of another definition. */
void irk_print_entry_body(irk_printer *printer, const irk_entry_definition *definition, irk_entry entry);

/* Whether the body is just an enum, in angle brackets if and only if one is next. */
bool irk_at_plain_enum(const irk_parser *parser, const irk_entry_definition *definition);

/* The attribute for a value of such a definition. */
irk_attribute irk_enum_attribute(irk_module *module, const irk_entry_definition *definition, uint64_t value);

/* The body of a text entry of this definition. Its data is NULL for any other entry. */
irk_string irk_entry_body(const irk_entry_definition *definition, const irk_node *node);

/* The entry with a canonical body; 0 if memory ran out. */
irk_entry irk_entry_with_body(irk_module *module, const irk_entry_definition *definition, irk_string body);

/* Reads a body by the definition's format, and appends its canonical spelling. Returns false with no error,
 * and may have read a part of it, if the format or a value in it is not one that irkit can spell again. */
bool irk_normalise_entry_body(irk_parser *parser, const irk_entry_definition *definition, irk_buffer *out);

#endif
