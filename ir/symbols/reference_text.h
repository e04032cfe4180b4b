/* Finds the references in an attribute or type that irkit knows by its spelling alone. */
#ifndef IRK_IR_SYMBOLS_REFERENCE_TEXT_H
#define IRK_IR_SYMBOLS_REFERENCE_TEXT_H

#include "ir/entries/entry.h"

/* The size of the identifier that `text` starts with; 0 if it starts with none. */
size_t irk_identifier_size(irk_string text);

/* Appends a string in quotes, with MLIR's escapes. */
void irk_spell_literal(irk_buffer *out, irk_string text);

typedef struct {
    irk_module *module;
    irk_string text;
    size_t start; /* Of the reference that was found last. */
    size_t end;
    bool takes_strings; /* It finds string literals, as flat references, and nothing else. */
} irk_reference_scanner;

irk_reference_scanner irk_reference_scanner_start(irk_module *module, irk_string text);

/* The next reference outside string literals; none at the end, or if memory ran out. */
irk_attribute irk_reference_scanner_next(irk_reference_scanner *scanner);

#endif
