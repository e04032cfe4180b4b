/* How the parser and the printer reach the custom syntax of ops, attributes and types. */
#ifndef IRK_IR_TEXT_SYNTAX_H
#define IRK_IR_TEXT_SYNTAX_H

#include "ir/definitions/grammar.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"

/* The custom form of one kind of op. Each parser and each printer has its own, so `data` needs no lock. Any
 * callback may be NULL. */
typedef struct irk_op_syntax {
    /* Reads what follows the op's name, up to its location, into `parser->state`. */
    void (*parse)(irk_parser *parser, void *data);
    /* Prints the same, with the leading space. Returning false takes back all that it printed and asks for
     * the generic form, as for an op that the custom form cannot show exactly. */
    bool (*print)(irk_printer *printer, irk_op op, void *data);
    /* Call irk_name_value for the results, and for the arguments of the region's entry block. */
    void (*name_results)(irk_printer *printer, irk_op op, void *data);
    void (*name_arguments)(irk_printer *printer, irk_region region, void *data);
    irk_string default_dialect; /* Whose prefix the ops in its regions may leave out. */
    bool ignores_names; /* What `parse` does depends on the text, but not on the names of its operands. */
    void *data;
    irk_format_fault fault; /* It has a cause if there is a format, and no `parse`. */
} irk_op_syntax;

/* Fills `syntax`, which starts zeroed, for a kind that has a definition. Runs once for each kind that a
 * parser or a printer meets; `arena` lives as long as that does. False if memory ran out. */
bool irk_op_syntax_prepare(irk_module *module, irk_arena *arena, const irk_op_kind *kind,
                           irk_op_syntax *syntax);

/* Two hooks read an op in the spelling of an older release, in text that states none. Neither may change the
 * meaning of text that the newest release accepts. `parse_older` is tried before the custom form. It may
 * decline, by returning false, as long as it has added only to the state's names, attributes and result
 * types; it must not if the newest release lacks the op. `upgrade` runs after any form, the generic one too,
 * and makes the state that of an op of the newest release. */

/* For `upgrade`. Both put the op's properties among the state's attributes, and need an op without regions.
 */
void irk_parser_rename_op(irk_parser *parser, irk_string name);
void irk_parser_make_opaque(irk_parser *parser);

/* The block that the op under way goes into. */
irk_block irk_parser_block(const irk_parser *parser);

/* Removes an entry from the state's attributes and returns its value, or none. */
irk_attribute irk_parser_take_attribute(irk_parser *parser, const char *name);

#endif
