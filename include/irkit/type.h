/* The builtin types, and the parts of types, that irkit/attribute.h leaves out. Its rules hold here too. */
#ifndef IRKIT_TYPE_H
#define IRKIT_TYPE_H

#include "irkit/attribute.h"

IRK_API irk_type irk_none_type(irk_module *module);
IRK_API irk_type irk_complex_type(irk_module *module, irk_type element);
IRK_API irk_type irk_tuple_type(irk_module *module, const irk_type *elements, uint32_t count);
IRK_API irk_type irk_unranked_tensor_type(irk_module *module, irk_type element);

/* `space` may be none for the default memory space. */
IRK_API irk_type irk_unranked_memref_type(irk_module *module, irk_type element, irk_attribute space);

/* `scalable` has a flag for each dimension, or is NULL. */
IRK_API irk_type irk_scalable_vector_type(irk_module *module, const int64_t *shape, const bool *scalable,
                                          uint32_t rank, irk_type element);

/* A vector, tensor or memref type with another element type; for any other type, `element` itself. */
IRK_API irk_type irk_type_with_element(irk_module *module, irk_type type, irk_type element);

/* IRK_SIGNLESS for all but integer types. */
IRK_API irk_signedness irk_type_signedness(irk_module *module, irk_type type);

/* Whether it is a float type; if so, `*format` is set. */
IRK_API bool irk_type_float_format(irk_module *module, irk_type type, irk_float_format *format);

/* The product of the dimensions, or -1 if the type is not ranked, one is dynamic, or it overflows. */
IRK_API int64_t irk_type_element_count(irk_module *module, irk_type type);

/* Whether a dimension of a vector is written `[N]`. */
IRK_API bool irk_type_is_scalable(irk_module *module, irk_type type, uint32_t position);

/* Of a ranked tensor; none if it has none. */
IRK_API irk_attribute irk_type_encoding(irk_module *module, irk_type type);

/* A ranked memref always has a layout, which is the identity map if it shows none. */
IRK_API irk_attribute irk_type_layout(irk_module *module, irk_type type);

/* Of a memref; none for the default. */
IRK_API irk_attribute irk_type_memory_space(irk_module *module, irk_type type);

IRK_API uint32_t irk_tuple_count(irk_module *module, irk_type tuple);
IRK_API irk_type irk_tuple_element(irk_module *module, irk_type tuple, uint32_t position);

#endif
