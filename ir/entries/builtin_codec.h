/* The binary encodings of builtin attributes, locations and types. */
#ifndef IRK_IR_ENTRIES_BUILTIN_CODEC_H
#define IRK_IR_ENTRIES_BUILTIN_CODEC_H

#include "ir/entries/builtin_codes.h"
#include "ir/entries/codec.h"

/* Both check what the rest of irkit relies on: the kinds of children, and sizes of data. */
irk_entry irk_builtin_decode_attribute(irk_entry_reader *reader);
irk_entry irk_builtin_decode_affine_map(irk_entry_reader *reader);
irk_entry irk_builtin_decode_type(irk_entry_reader *reader);

irk_encoding irk_builtin_encode(irk_entry_writer *writer, const irk_node *node);

/* Whether two releases may store the node itself in different ways, whatever becomes of its parts. */
bool irk_builtin_encoding_varies(irk_module *module, const irk_node *node);

#endif
