/* Programs inside the strings of a custom call, such as a Mosaic kernel: bytecode as it is, or in base64
 * between the quotes of JSON. */
#ifndef IRK_BYTECODE_STRIP_EMBEDDED_H
#define IRK_BYTECODE_STRIP_EMBEDDED_H

#include "ir/ops/body.h"

/* Appends what takes the place of a program, or returns false to leave it. */
typedef bool irk_embedded_replacer(irk_module *program, irk_buffer *replacement);

/* Replaces the programs in the attributes of an op with the trait `custom-call`. Returns false if one stays,
 * because it cannot be read or `replace` left it. */
bool irk_replace_embedded(irk_op op, irk_embedded_replacer *replace);

/* Whether a string seems to hold such a program. */
bool irk_holds_embedded(irk_string text);

#endif
