/* The directives in the formats of releases 16 to 19 that later ones lack. */
#ifndef IRK_DIALECTS_TRANSFORM_OLDER_DIRECTIVES_H
#define IRK_DIALECTS_TRANSFORM_OLDER_DIRECTIVES_H

#include "ir/text/format/form.h"

/* `[%size : type, 4]`, with the arguments operands, integers and types; the second also has scalable flags.
 */
void irk_transform_parse_typed_indices(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_transform_print_typed_indices(const irk_form_writer *writer, irk_directive_arguments arguments);
void irk_transform_parse_scalable_indices(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_transform_print_scalable_indices(const irk_form_writer *writer, irk_directive_arguments arguments);

/* `*(%list : type)` or such a list: the one operand and its type, the operands, their types, the integers. */
void irk_transform_parse_packed_indices(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_transform_print_packed_indices(const irk_form_writer *writer, irk_directive_arguments arguments);

/* `{interchange = [1, 0]}`, or nothing. */
void irk_transform_parse_interchange(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_transform_print_interchange(const irk_form_writer *writer, irk_directive_arguments arguments);

/* No text: there is a `!pdl.operation` for each tile size that is not 0. */
void irk_transform_parse_tiled_loops(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_transform_print_tiled_loops(const irk_form_writer *writer, irk_directive_arguments arguments);

/* One type for three groups. */
void irk_transform_parse_split_types(irk_form_reader *reader, irk_directive_arguments arguments);
bool irk_transform_print_split_types(const irk_form_writer *writer, irk_directive_arguments arguments);

#endif
