/* More about builtin types than irkit/attribute.h makes public. */
#ifndef IRK_IR_ENTRIES_TYPE_H
#define IRK_IR_ENTRIES_TYPE_H

#include "ir/entries/entry.h"

/* What the largest exponent of a float format stands for. */
typedef enum {
    IRK_IEEE_SPECIALS,     /* Infinities and NaNs. */
    IRK_NAN_ALL_ONES,      /* Numbers, but for the NaN whose fraction is all ones. */
    IRK_NAN_NEGATIVE_ZERO, /* Numbers; the one NaN takes the place of -0. */
    IRK_FINITE_ONLY,       /* Numbers; there is no NaN. */
} irk_float_specials;

typedef struct {
    const char *name;
    uint8_t width;
    uint8_t exponent_bits;
    uint8_t precision; /* With the leading bit, which only f80 stores. */
    uint8_t first_release;
    int16_t bias;
    irk_float_specials specials;
} irk_float_layout;

enum {
    IRK_FLOAT_FORMAT_COUNT = IRK_F4E2M1FN + 1,
};

const irk_float_layout *irk_float_layout_of(irk_float_format format);
bool irk_float_format_find(irk_string name, irk_float_format *format);

/* Returns 0 if a child that is not among the last `optional_count` is none. */
irk_entry irk_intern_parts(irk_module *module, const irk_node *key, uint32_t optional_count);

irk_type irk_none_type(irk_module *module);
irk_type irk_complex_type(irk_module *module, irk_type element);
irk_type irk_tuple_type(irk_module *module, const irk_type *elements, uint32_t count);
irk_type irk_unranked_tensor_type(irk_module *module, irk_type element);
irk_type irk_unranked_memref_type(irk_module *module, irk_type element, irk_attribute space);

/* `scalable` has a flag for each dimension. */
irk_type irk_scalable_vector_type(irk_module *module, const int64_t *shape, const bool *scalable,
                                  uint32_t rank, irk_type element);

/* A shaped type with another element type; for any other type, `element` itself. */
irk_type irk_type_with_element(irk_module *module, irk_type type, irk_type element);

irk_attribute irk_identity_map(irk_module *module, uint32_t rank);

static inline bool irk_node_is_shaped(const irk_node *type) {
    return type->kind >= IRK_TYPE_VECTOR && type->kind <= IRK_TYPE_UNRANKED_MEMREF;
}

static inline bool irk_node_is_ranked(const irk_node *type) {
    return type->kind == IRK_TYPE_VECTOR || type->kind == IRK_TYPE_TENSOR || type->kind == IRK_TYPE_MEMREF;
}

/* Whether a complex, vector, tensor or memref type, named by its ranked kind, may have such elements. */
bool irk_type_may_hold(irk_entry_kind container, irk_entry_kind element);

/* The product of the dimensions, or -1 if the type is not ranked, one is dynamic, or it overflows. */
int64_t irk_type_element_count(irk_module *module, irk_type type);

/* Whether the type is a signless integer of this width. */
bool irk_type_is_integer(irk_module *module, irk_type type, uint32_t width);

#endif
