/* The syntax of a dialect's attributes and types. The body of one is what follows its mnemonic. Where only
 * one definition can be meant, the body alone stands for it: `<nsw>` for the whole of an attribute of flags.
 */
#ifndef IRK_IR_TEXT_ENTRY_SYNTAX_H
#define IRK_IR_TEXT_ENTRY_SYNTAX_H

#include "ir/entries/parameters.h"
#include "ir/text/syntax.h"

/* A body that no format can express. */
typedef struct irk_entry_syntax {
    /* Fills in `values`, one for each parameter, which start as none. If it returns false with no error, the
     * entry is kept as its text. */
    bool (*parse)(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values);
    /* False if the value has no spelling. */
    bool (*print)(irk_printer *printer, const irk_node *node);
    /* May be NULL. Fits `values` to the type that followed the attribute and is now among them, or reports at
     * `place`. */
    void (*take_type)(irk_parser *parser, irk_entry *values, const char *place);
    const char *alias; /* If not NULL, values print as aliases with this name. */
} irk_entry_syntax;

#define IRK_ENTRY_SYNTAX(parser, ...)                                                                        \
    .syntax = &(const irk_entry_syntax) {                                                                    \
        .parse = (parser), .print = __VA_ARGS__                                                              \
    }

bool irk_at_entry_body(const irk_parser *parser, const irk_entry_definition *definition);

/* The body, the whole spelling or an alias. */
irk_entry irk_parse_entry_body(irk_parser *parser, const irk_entry_definition *definition);

/* The reverse. It prints the entry whole if its body is empty or it is of another definition. False if the
 * text would not read back, because only the dialect can tell where it ends. */
bool irk_print_entry_body(irk_printer *printer, const irk_entry_definition *definition, irk_entry entry);

/* One parameter, and one element of a parameter that is a list of entries, as a format has them. The printers
 * give false for a value that has no spelling. */
irk_entry irk_parse_parameter(irk_parser *parser, const irk_entry_definition *definition, uint32_t position);
irk_entry irk_parse_parameter_element(irk_parser *parser, const irk_entry_definition *definition,
                                      uint32_t position);
bool irk_print_parameter(irk_printer *printer, const irk_node *node, uint32_t position);

/* A type that goes without `!dialect.` if it is of that dialect. */
irk_type irk_parse_short_type(irk_parser *parser, irk_string dialect);
void irk_print_short(irk_printer *printer, irk_string dialect, irk_entry entry);

/* The names that affine expressions may use. */
typedef struct {
    const irk_string *dimensions;
    uint32_t dimension_count;
    const irk_string *symbols;
    uint32_t symbol_count;
} irk_affine_names;

/* A map whose results stand among other text. `parse_between` reads what follows each, and says whether there
 * is another; with NULL there is just one. */
irk_attribute irk_parse_affine_results(irk_parser *parser, irk_affine_names names,
                                       bool (*parse_between)(irk_parser *parser, void *user), void *user);

/* The bits of a double. */
int64_t irk_parse_double(irk_parser *parser);
void irk_print_double(irk_printer *printer, int64_t bits);

#endif
