/* Attributes, types and locations: immutable values that belong to one module.
 *
 * An id of 0 is "none". Constructors return none if a part is none, is of the wrong kind or does not fit (a
 * type where an attribute belongs, a negative dimension, a tensor of functions), or if memory ran out.
 * Getters return none, 0 or an empty string for a value of another kind. An id that the module never gave out
 * counts as none, but one of another module may name an unrelated value here: use irk_attribute_import.
 *
 * Equal values may have different ids, so compare them with irk_attribute_equal and irk_type_equal. All of
 * these functions are thread-safe. There are more in type.h, constant.h, location.h, affine.h, resource.h and
 * entry.h. */
#ifndef IRKIT_ATTRIBUTE_H
#define IRKIT_ATTRIBUTE_H

#include "irkit/module.h"

typedef struct {
    uint32_t id;
} irk_attribute;

typedef struct {
    uint32_t id;
} irk_type;

typedef struct {
    irk_string name;
    irk_attribute value;
} irk_named_attribute;

typedef enum {
    IRK_ABSENT, /* None, or an entry that is damaged. */

    IRK_ATTRIBUTE_ARRAY,
    IRK_ATTRIBUTE_DICTIONARY,
    IRK_ATTRIBUTE_STRING,
    IRK_ATTRIBUTE_SYMBOL_REF,
    IRK_ATTRIBUTE_TYPE,
    IRK_ATTRIBUTE_UNIT,
    IRK_ATTRIBUTE_INTEGER,
    IRK_ATTRIBUTE_FLOAT,
    IRK_ATTRIBUTE_DENSE_ARRAY,
    IRK_ATTRIBUTE_DENSE_ELEMENTS,
    IRK_ATTRIBUTE_DENSE_STRINGS,
    IRK_ATTRIBUTE_DENSE_RESOURCE,
    IRK_ATTRIBUTE_SPARSE_ELEMENTS,
    IRK_ATTRIBUTE_DISTINCT,
    IRK_ATTRIBUTE_AFFINE_MAP,
    IRK_ATTRIBUTE_INTEGER_SET,
    IRK_ATTRIBUTE_STRIDED_LAYOUT,
    IRK_ATTRIBUTE_TEXT,   /* Stored as text, such as #arith.overflow<nsw>. */
    IRK_ATTRIBUTE_RECORD, /* Its definition has a binary encoding. */
    IRK_ATTRIBUTE_OPAQUE, /* Stored in binary, by a code that no definition has. */

    IRK_LOCATION_UNKNOWN = 32,
    IRK_LOCATION_FILE,
    IRK_LOCATION_NAME,
    IRK_LOCATION_CALL_SITE,
    IRK_LOCATION_FUSED,

    IRK_TYPE_INTEGER = 64,
    IRK_TYPE_INDEX,
    IRK_TYPE_FLOAT,
    IRK_TYPE_NONE,
    IRK_TYPE_COMPLEX,
    IRK_TYPE_FUNCTION,
    IRK_TYPE_TUPLE,
    IRK_TYPE_VECTOR,
    IRK_TYPE_TENSOR,
    IRK_TYPE_UNRANKED_TENSOR,
    IRK_TYPE_MEMREF,
    IRK_TYPE_UNRANKED_MEMREF,
    IRK_TYPE_TEXT,
    IRK_TYPE_RECORD,
    IRK_TYPE_OPAQUE,
} irk_entry_kind;

IRK_API irk_entry_kind irk_attribute_kind(irk_module *module, irk_attribute attribute);
IRK_API irk_entry_kind irk_type_kind(irk_module *module, irk_type type);

/* Equality by value, however the two are stored. A `distinct` attribute equals only itself. */
IRK_API bool irk_attribute_equal(irk_module *module, irk_attribute left, irk_attribute right);
IRK_API bool irk_type_equal(irk_module *module, irk_type left, irk_type right);

/* Carries a value of `source` into `target`. Refuses, naming the dialect, an opaque binary one. */
IRK_API irk_status irk_attribute_import(irk_module *target, irk_module *source, irk_attribute attribute,
                                        irk_attribute *imported);
IRK_API irk_status irk_type_import(irk_module *target, irk_module *source, irk_type type, irk_type *imported);

IRK_API irk_attribute irk_unit_attribute(irk_module *module);
IRK_API irk_attribute irk_bool_attribute(irk_module *module, bool value);
IRK_API irk_attribute irk_string_attribute(irk_module *module, irk_string text);
IRK_API irk_attribute irk_type_attribute(irk_module *module, irk_type type);

/* `value` is sign-extended or cut to the width of `type`, an integer type or index. */
IRK_API irk_attribute irk_integer_attribute(irk_module *module, irk_type type, int64_t value);

/* A flat reference, `@name`. */
IRK_API irk_attribute irk_symbol_ref_attribute(irk_module *module, irk_string name);

IRK_API irk_attribute irk_array_attribute(irk_module *module, const irk_attribute *elements, uint32_t count);

/* `array<iN: ...>` for a width of 8, 16, 32 or 64. */
IRK_API irk_attribute irk_dense_array_attribute(irk_module *module, uint32_t width, const int64_t *elements,
                                                uint32_t count);

/* Sorts the entries by name. Of those with one name the last wins, and one whose value is none is left out.
 */
IRK_API irk_attribute irk_dictionary_attribute(irk_module *module, const irk_named_attribute *entries,
                                               uint32_t count);

/* The bytes of a string, the last name of a symbol reference, or the spelling of a value stored as text. */
IRK_API irk_string irk_attribute_string(irk_module *module, irk_attribute attribute);

/* The low 64 bits of an integer, sign-extended unless its type is unsigned or i1. */
IRK_API int64_t irk_attribute_integer(irk_module *module, irk_attribute attribute);

/* The type that a type attribute holds, or the type of a typed attribute. */
IRK_API irk_type irk_attribute_type(irk_module *module, irk_attribute attribute);

/* The length of an array, a dense array or a dictionary. */
IRK_API uint32_t irk_attribute_count(irk_module *module, irk_attribute attribute);

IRK_API irk_attribute irk_array_element(irk_module *module, irk_attribute array, uint32_t position);

/* An element, sign-extended, of a dense array of integers or of an array of integer attributes. */
IRK_API int64_t irk_array_integer(irk_module *module, irk_attribute array, uint32_t position);

IRK_API irk_named_attribute irk_dictionary_entry(irk_module *module, irk_attribute dictionary,
                                                 uint32_t position);
IRK_API irk_attribute irk_dictionary_find(irk_module *module, irk_attribute dictionary, irk_string name);

/* A parameter of a dialect's attribute or type, by its name in the definition: a number or an enum as an i64,
 * a type in a type attribute, a list as an array. None if it is absent and has no default, or irkit knows
 * only the value's text. */
IRK_API irk_attribute irk_attribute_parameter(irk_module *module, irk_attribute attribute, irk_string name);
IRK_API irk_attribute irk_type_parameter(irk_module *module, irk_type type, irk_string name);

IRK_API irk_attribute irk_unknown_location(irk_module *module);
IRK_API irk_attribute irk_file_location(irk_module *module, irk_string file, uint32_t line, uint32_t column);

typedef enum {
    IRK_SIGNLESS,
    IRK_SIGNED,
    IRK_UNSIGNED,
} irk_signedness;

typedef enum {
    IRK_BF16,
    IRK_F16,
    IRK_F32,
    IRK_F64,
    IRK_F80,
    IRK_F128,
    IRK_TF32,
    IRK_F8E5M2,
    IRK_F8E4M3,
    IRK_F8E4M3FN,
    IRK_F8E5M2FNUZ,
    IRK_F8E4M3FNUZ,
    IRK_F8E4M3B11FNUZ,
    IRK_F8E3M4,
    IRK_F8E8M0FNU,
    IRK_F6E2M3FN,
    IRK_F6E3M2FN,
    IRK_F4E2M1FN,
} irk_float_format;

/* The size of a dimension written `?`. */
#define IRK_DYNAMIC INT64_MIN

IRK_API irk_type irk_integer_type(irk_module *module, uint32_t width, irk_signedness signedness);
IRK_API irk_type irk_index_type(irk_module *module);
IRK_API irk_type irk_float_type(irk_module *module, irk_float_format format);
IRK_API irk_type irk_function_type(irk_module *module, const irk_type *inputs, uint32_t input_count,
                                   const irk_type *results, uint32_t result_count);
IRK_API irk_type irk_vector_type(irk_module *module, const int64_t *shape, uint32_t rank, irk_type element);

/* `encoding` may be none. */
IRK_API irk_type irk_tensor_type(irk_module *module, const int64_t *shape, uint32_t rank, irk_type element,
                                 irk_attribute encoding);

/* `layout` may be none for the identity, and `space` for the default memory space. */
IRK_API irk_type irk_memref_type(irk_module *module, const int64_t *shape, uint32_t rank, irk_type element,
                                 irk_attribute layout, irk_attribute space);

/* The bits in an integer or float type; 64 for index. */
IRK_API uint32_t irk_type_width(irk_module *module, irk_type type);

/* The element type of a vector, tensor, memref or complex type. Any other type is its own. */
IRK_API irk_type irk_type_element(irk_module *module, irk_type type);

/* The rank and the dimensions of a vector, or of a ranked tensor or memref. */
IRK_API uint32_t irk_type_rank(irk_module *module, irk_type type);
IRK_API int64_t irk_type_dimension(irk_module *module, irk_type type, uint32_t position);

/* The parts of a function type. */
IRK_API uint32_t irk_type_input_count(irk_module *module, irk_type type);
IRK_API uint32_t irk_type_result_count(irk_module *module, irk_type type);
IRK_API irk_type irk_type_input(irk_module *module, irk_type type, uint32_t position);
IRK_API irk_type irk_type_result(irk_module *module, irk_type type, uint32_t position);

#endif
