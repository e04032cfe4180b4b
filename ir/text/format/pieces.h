/* Pieces of syntax that many forms and directives have. */
#ifndef IRK_IR_TEXT_FORMAT_PIECES_H
#define IRK_IR_TEXT_FORMAT_PIECES_H

#include "ir/text/format/form.h"

/* A type of none means that memory ran out. */
static inline void irk_add_result(irk_parser *parser, irk_type type) {
    if (!type.id || !irk_vector_push(parser->context, &parser->state->result_types, type)) {
        irk_parser_out_of_memory(parser);
    }
}

/* Adds a run of the state's `names` to the operands, all with one type. */
void irk_add_named_operands(irk_parser *parser, irk_span names, irk_type type);

/* Each appends to the state's `names`, and returns the run: one operand, and a list between two marks. */
irk_span irk_parse_named_operand(irk_parser *parser);
irk_span irk_parse_operand_list(irk_parser *parser, char opener, char closer);

/* The state's `numbers` gather a list. Taking them empties it, and gives `array<iN: ...>`. */
void irk_push_number(irk_parser *parser, int64_t number);
irk_attribute irk_take_numbers(irk_parser *parser, uint32_t width);

/* The elements of a dense array of integers, with commas between them. */
void irk_print_integers(irk_printer *printer, irk_attribute array);

/* Whether a dense array has no negative size, and they make `total`. */
bool irk_sizes_add_up(irk_module *module, irk_attribute sizes, uint32_t total);

/* An attribute of the op under way, inherent or not. Setting none means that memory ran out. */
irk_attribute irk_parsed_attribute(const irk_parser *parser, const char *name);
void irk_set_parsed_attribute(irk_parser *parser, const char *name, irk_attribute value);
void irk_set_operand_segments(irk_parser *parser, const int64_t *sizes, uint32_t count);

/* Whether the op has a slot of this name in the newest release, for which its hooks are written, but not in
 * this row. */
bool irk_slot_came_later(irk_context *context, const irk_op_definition *row, irk_string name);

/* Each adds to the op's attributes: `{...}` if it is next, `{...}`, and `attributes {...}` if that is next.
 */
static inline void irk_parse_attributes(irk_parser *parser) {
    if (irk_at_brace(parser)) {
        irk_parse_optional_dictionary(parser, &parser->state->attributes);
    }
}

void irk_parse_required_dictionary(irk_parser *parser);
void irk_parse_attributes_with_keyword(irk_parser *parser);

/* As irk_print_op_attributes, for all but the operands' segment sizes and those that are named in a list
 * between commas. The list must be a constant: it is known again by its address. */
void irk_print_attributes_except(const irk_form_writer *writer, const char *prefix, const char *elided);

/* Gives a node without children after an error. */
const irk_node *irk_parse_function_type(irk_parser *parser);

/* ` -> (types)` of the op's results, if it has any. The second has no parentheses around one type. */
void irk_print_result_list(irk_printer *printer, irk_op op);
void irk_print_optional_results(irk_printer *printer, irk_op op);

/* `[%a, 4]` between two marks. Appends the operands to the state's `names`, and returns the integers, with
 * IRK_DYNAMIC for each operand. If `scalable` is not NULL, an entry may stand in brackets, and it gets a flag
 * for each. */
irk_attribute irk_parse_index_list(irk_parser *parser, const char *marks, irk_attribute *scalable);

/* Whether there is an operand for each IRK_DYNAMIC, as the next function needs. */
bool irk_index_list_fits(irk_module *module, irk_attribute integers, uint32_t operand_count);
void irk_print_index_list(const irk_form_writer *writer, const char *marks, irk_span operands,
                          irk_attribute integers, irk_attribute scalable);

/* The directive `DynamicIndexList`, with the arguments operands and integers. */
void irk_parse_dynamic_indices(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_print_dynamic_indices(const irk_form_writer *writer, irk_directive_arguments arguments);

/* Names a value by a short prefix and an integer attribute, with the attribute's width if `has_width`, as in
 * `%c4_i32`. */
void irk_name_by_number(irk_printer *printer, irk_value value, const char *prefix, irk_attribute number,
                        bool has_width);

/* Whether a run of the op's operands all have this type. */
bool irk_operands_have_type(irk_op op, irk_span operands, irk_type type);

/* Whether the op has no operands, results, successors or attributes. */
bool irk_op_is_bare(irk_op op);

#endif
