/* Numbers of any width and format, and the attributes that hold many of them. The rules of irkit/attribute.h
 * hold here too. All bytes are little-endian, and those that irkit returns live as long as their module. */
#ifndef IRKIT_CONSTANT_H
#define IRKIT_CONSTANT_H

#include "irkit/type.h"

/* Reads one float of any format from as many bytes as its width takes, at any alignment. Only f80 and f128
 * are rounded. 0 for a format that there is not. */
IRK_API double irk_float_load(irk_float_format format, const void *bytes);

/* The reverse, to the nearest float with ties to even. What is too large becomes infinite, or else NaN, or
 * else the largest number. False, with nothing stored, if the format has no NaN, no zero or no sign for it.
 */
IRK_API bool irk_float_store(irk_float_format format, double value, void *bytes);

/* A float attribute and its value, converted as above. */
IRK_API irk_attribute irk_float_attribute(irk_module *module, irk_type type, double value);
IRK_API double irk_attribute_float(irk_module *module, irk_attribute attribute);

/* An integer or a float, as `type` says, from its bits, low word first. Missing words are zero, and bits past
 * the width are dropped. */
IRK_API irk_attribute irk_bits_attribute(irk_module *module, irk_type type, const uint64_t *words,
                                         uint32_t word_count);

/* Stores up to `capacity` words of the bits of an integer or a float, and returns how many its width takes.
 * Bits past the width are zero, whatever the sign. */
IRK_API uint32_t irk_attribute_bits(irk_module *module, irk_attribute attribute, uint64_t *words,
                                    uint32_t capacity);

/* The bytes that one element of this type takes, or 0 if it is no integer, float or complex type. */
IRK_API size_t irk_element_size(irk_module *module, irk_type element);

/* The data of a constant where it lies, in row-major order and at any alignment. */
typedef struct {
    irk_type type; /* Builtin, also for a dialect's attribute. For a dense array, a tensor of rank 1. */
    irk_string bytes;
    uint64_t count;
    /* 0 if the bytes are not laid out in a way that irkit knows: a resource may have any size, or no value.
     */
    size_t element_size;
    bool is_packed; /* Eight booleans share a byte, from its low bit up. */
    bool is_splat;  /* `bytes` has one element, which stands for all. */
} irk_tensor;

/* Views dense elements, a dense array, a dense resource, or a dialect's attribute that has just a type and a
 * blob, such as VHLO's tensor. It copies nothing. False, with `*tensor` zeroed, for any other attribute. */
IRK_API bool irk_attribute_tensor(irk_module *module, irk_attribute attribute, irk_tensor *tensor);

/* The bytes of an element, which for a packed boolean are 0 or 1. Empty if the position is out of range or
 * the layout is not known. A complex number has its real part first. */
IRK_API irk_string irk_tensor_element(const irk_tensor *tensor, uint64_t position);

/* An element of integers, as irk_attribute_integer gives one, and of floats; otherwise 0. */
IRK_API int64_t irk_tensor_integer(irk_module *module, const irk_tensor *tensor, uint64_t position);
IRK_API double irk_tensor_float(irk_module *module, const irk_tensor *tensor, uint64_t position);

/* Dense elements of a type with a static shape, from a copy of the bytes of all elements, or of one for all.
 * Booleans are packed, and one for all is 0 or 0xFF. Equal elements become a splat. None if the size does not
 * fit. */
IRK_API irk_attribute irk_dense_elements_attribute(irk_module *module, irk_type type, irk_string bytes);

/* The same from values, converted as for a single attribute. `count` is the number of elements, or 1. */
IRK_API irk_attribute irk_dense_integers_attribute(irk_module *module, irk_type type, const int64_t *values,
                                                   size_t count);
IRK_API irk_attribute irk_dense_floats_attribute(irk_module *module, irk_type type, const double *values,
                                                 size_t count);

/* The same for a type whose elements are no numbers, and an element of that. */
IRK_API irk_attribute irk_dense_strings_attribute(irk_module *module, irk_type type, const irk_string *values,
                                                  uint32_t count);
IRK_API irk_string irk_dense_string(irk_module *module, irk_attribute strings, uint64_t position);

/* `array<element: ...>` of integers or floats of whole bytes, or of i1 with a byte of 0 or 1 for each. */
IRK_API irk_attribute irk_dense_array_of_bytes(irk_module *module, irk_type element, irk_string bytes);

/* The two dense attributes inside `sparse<indices, values>`. */
IRK_API irk_attribute irk_sparse_indices(irk_module *module, irk_attribute sparse);
IRK_API irk_attribute irk_sparse_values(irk_module *module, irk_attribute sparse);

/* A new `distinct` attribute, and what one holds. */
IRK_API irk_attribute irk_distinct_attribute(irk_module *module, irk_attribute content);
IRK_API irk_attribute irk_distinct_content(irk_module *module, irk_attribute distinct);

#endif
