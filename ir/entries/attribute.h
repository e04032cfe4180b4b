/* More about builtin attributes and locations than irkit/attribute.h makes public. */
#ifndef IRK_IR_ENTRIES_ATTRIBUTE_H
#define IRK_IR_ENTRIES_ATTRIBUTE_H

#include "ir/entries/type.h"

/* An integer or a float, as `type` says, from its bits, low word first. Bits past the width are dropped. */
irk_attribute irk_bits_attribute(irk_module *module, irk_type type, const uint64_t *words,
                                 uint32_t word_count);

/* `@root::@nested...` from string attributes. */
irk_attribute irk_nested_symbol_ref(irk_module *module, const irk_attribute *names, uint32_t count);

/* Sets, or with none removes, one entry. An empty dictionary and none stand for each other. */
irk_attribute irk_dictionary_set(irk_module *module, irk_attribute dictionary, irk_string name,
                                 irk_attribute value);

/* The bytes that one element of this type takes in a dense array or in dense elements, or 0 if it has no
 * place there. Dense elements of i1 are the exception: they are packed eight to a byte, and a true splat is
 * 0xFF. */
size_t irk_element_size(irk_module *module, irk_type element);

/* Dense elements from all elements or from one, in the file's layout. Equal elements become a splat. None if
 * the size does not fit the type. */
irk_attribute irk_dense_elements_attribute(irk_module *module, irk_type type, irk_string bytes);

/* The same, but i1 may also have a byte for each element or one for all, as from release 23 on. Where both
 * layouts fit, the bytes are taken for bits. */
irk_attribute irk_dense_elements_of_any_release(irk_module *module, irk_type type, irk_string bytes);

/* Whether dense elements hold one element that stands for all. */
bool irk_dense_is_splat(irk_module *module, const irk_node *elements);

/* Copies one element of dense elements or of a dense array to `out`, which has irk_element_size bytes of
 * room. */
void irk_dense_element(irk_module *module, const irk_node *dense, uint64_t position, void *out);

/* A location that costs no lookup, for a parser that makes one for every op. `file` is a string attribute.
 * Not thread-safe. */
irk_attribute irk_source_location_add(irk_module *module, irk_attribute file, uint32_t line, uint32_t column);

irk_attribute irk_call_site_location(irk_module *module, irk_attribute callee, irk_attribute caller);

/* As MLIR fuses: unknown and repeated parts go, parts with the same metadata are flattened, and a single part
 * without metadata stands for itself. `metadata` may be none. */
irk_attribute irk_fused_location(irk_module *module, const irk_attribute *parts, uint32_t count,
                                 irk_attribute metadata);

#endif
