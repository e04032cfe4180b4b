/* Pieces of syntax for clauses that hold lists, and for the region arguments that clauses name. */
#ifndef IRK_DIALECTS_COMMON_CLAUSES_H
#define IRK_DIALECTS_COMMON_CLAUSES_H

#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

/* Appends an element. None means that memory ran out. */
void irk_gather(irk_parser *parser, irk_attribute_vector *elements, irk_attribute element);

/* Makes an array of the elements, and frees them. */
irk_attribute irk_take_array(irk_parser *parser, irk_attribute_vector *elements);

/* Whether `array` is an array of `count` attributes of this kind, or none if `count` is 0. */
bool irk_is_array_of(irk_module *module, irk_attribute array, irk_entry_kind kind, uint32_t count);

/* The bare case of an attribute whose one parameter is an enum; `name` is as "#dialect.mnemonic". Printing
 * gives false for an attribute of another definition. */
irk_attribute irk_parse_case(irk_parser *parser, const char *name);
bool irk_print_case(irk_printer *printer, const char *name, irk_attribute attribute);

/* The directive for a slot that holds such an attribute. */
void irk_parse_case_slot(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_print_case_slot(const irk_form_writer *writer, irk_directive_arguments arguments);

/* `%value : type`, for the directive whose first two arguments are the operands and their types. */
void irk_parse_typed_operand(irk_form_reader *reader, irk_directive_arguments arguments);
void irk_print_typed_operand(const irk_form_writer *writer, const irk_element *operands, uint32_t position);

/* Appends `%name` to the state's arguments. Its type may be none for now. */
void irk_parse_variable(irk_parser *parser, irk_type type);

/* Parses a region whose entry block has the state's arguments. */
void irk_parse_named_region(irk_parser *parser, uint32_t position);

/* Whether a region prints so that its entry block reads back, if it has just `argument_count` arguments and
 * the text before it names them. */
bool irk_named_region_fits(irk_region region, uint32_t argument_count);

/* Whether a block has an argument of this type there, and from `first` on one like each of the op's operands
 * in a run. */
bool irk_argument_has_type(irk_block block, uint32_t position, irk_type type);
bool irk_arguments_are_like(irk_block block, uint32_t first, irk_op op, irk_span operands);

#endif
