/* The syntax that functions of all dialects share. */
#ifndef IRK_IR_TEXT_FORMAT_FUNCTION_H
#define IRK_IR_TEXT_FORMAT_FUNCTION_H

#include "ir/text/format/form.h"

#define IRK_VISIBILITIES "public,private,nested"

typedef struct {
    irk_type type;
    irk_attribute argument_attributes; /* Arrays of dictionaries, or none. */
    irk_attribute result_attributes;
} irk_function_signature;

/* As the functions below, for what follows the name, and whatever slots hold it. `entry` may be none. */
irk_function_signature irk_parse_nameless_signature(irk_parser *parser, bool *is_variadic);
bool irk_nameless_signature_fits(irk_module *module, irk_function_signature signature, irk_block entry,
                                 uint32_t extra_count);
void irk_print_nameless_signature(irk_printer *printer, irk_function_signature signature, irk_block entry,
                                  bool is_variadic);

/* Parses `@name(arguments) -> results`. It sets the name and the attributes of arguments and results, appends
 * the arguments to the state's, and returns the function type. Unless `is_variadic` is NULL, the arguments
 * may end in `...`, which sets it. */
irk_type irk_parse_signature(irk_parser *parser, bool *is_variadic);

/* Parses a body for the state's arguments, or leaves the region empty if none is next. */
void irk_parse_function_body(irk_parser *parser);
void irk_print_function_body(irk_printer *printer, irk_op op);

/* The same as a directive for an op's one region, where empty braces also make a declaration. */
void irk_parse_optional_body(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_print_optional_body(const irk_form_writer *writer, irk_directive_arguments arguments);

/* Whether the op has a name, attributes for the parts of this function type, and an entry block, if any, that
 * starts with its inputs and has `extra_count` more arguments. */
bool irk_signature_fits(irk_op op, irk_type type, uint32_t extra_count);
void irk_print_signature(irk_printer *printer, irk_op op, irk_type type, bool is_variadic);

/* Sets an array with the attributes of each of the state's arguments in a run, unless none has any. */
void irk_set_argument_attributes(irk_parser *parser, const char *name, irk_span arguments);

/* Whether `array` is none, or has `count` dictionaries. */
bool irk_is_dictionary_list(irk_module *module, irk_attribute array, uint32_t count);

/* A dictionary of such an array; none if it is empty. */
irk_attribute irk_listed_dictionary(irk_module *module, irk_attribute array, uint32_t position);

#endif
