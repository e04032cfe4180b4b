/* More about builtin attributes and locations than the public headers have. */
#ifndef IRK_IR_ENTRIES_ATTRIBUTE_H
#define IRK_IR_ENTRIES_ATTRIBUTE_H

#include "ir/entries/type.h"
#include "irkit/constant.h"
#include "irkit/location.h"

/* `@root::@nested...` from string attributes. */
irk_attribute irk_nested_symbol_ref(irk_module *module, const irk_attribute *names, uint32_t count);

/* Sets, or with none removes, one entry. An empty dictionary and none stand for each other. */
irk_attribute irk_dictionary_set(irk_module *module, irk_attribute dictionary, irk_string name,
                                 irk_attribute value);

/* The low bits of an integer of this type, as irk_attribute_integer gives them. */
int64_t irk_extend_integer(const irk_node *type, uint64_t bits);

/* As irk_dense_elements_attribute, but i1 may also have a byte for each element or one for all, as from
 * release 23 on. Where both layouts fit, the bytes are taken for bits. */
irk_attribute irk_dense_elements_of_any_release(irk_module *module, irk_type type, irk_string bytes);

/* Whether dense elements hold one element that stands for all. */
bool irk_dense_is_splat(irk_module *module, const irk_node *elements);

/* Copies one element of dense elements or of a dense array to `out`, which has irk_element_size bytes of
 * room. */
void irk_dense_element(irk_module *module, const irk_node *dense, uint64_t position, void *out);

/* A location that costs no lookup, for a parser that makes one for every op. `file` is a string attribute.
 * Not thread-safe. */
irk_attribute irk_source_location_add(irk_module *module, irk_attribute file, uint32_t line, uint32_t column);

#endif
