/* Affine maps, integer sets and strided layouts. They are attributes, so the rules of irkit/attribute.h hold.
 */
#ifndef IRKIT_AFFINE_H
#define IRKIT_AFFINE_H

#include "irkit/attribute.h"

typedef enum {
    IRK_AFFINE_CONSTANT,
    IRK_AFFINE_DIMENSION,
    IRK_AFFINE_SYMBOL,
    IRK_AFFINE_ADD,
    IRK_AFFINE_MUL,
    IRK_AFFINE_MOD,
    IRK_AFFINE_FLOOR_DIV,
    IRK_AFFINE_CEIL_DIV,
} irk_affine_kind;

typedef struct {
    int64_t kind;  /* An irk_affine_kind. */
    int64_t left;  /* A constant's value, the position of a dimension or a symbol, or an earlier term. */
    int64_t right; /* An earlier term, or 0 in a leaf. */
} irk_affine_term;

typedef struct {
    int64_t term;
    int64_t is_equality; /* In a set: `== 0` rather than `>= 0`. */
} irk_affine_result;

/* A map or a set taken apart. Each term stands behind its operands, so one loop evaluates them all. */
typedef struct {
    uint32_t dimension_count;
    uint32_t symbol_count;
    uint32_t result_count;
    uint32_t term_count;
    const irk_affine_result *results;
    const irk_affine_term *terms;
} irk_affine;

/* The arrays live as long as the module. All zeros for an attribute of another kind. */
IRK_API irk_affine irk_affine_of(irk_module *module, irk_attribute map_or_set);

/* The reverse, simplified as MLIR does. None if a term names one that is not before it or an input that there
 * is not, if an expression is not affine, or if it is past the limits on depth and size. */
IRK_API irk_attribute irk_affine_map_attribute(irk_module *module, const irk_affine *map);
IRK_API irk_attribute irk_integer_set_attribute(irk_module *module, const irk_affine *set);

IRK_API irk_attribute irk_identity_map(irk_module *module, uint32_t rank);

/* The last `result_count` of `dimension_count` dimensions. */
IRK_API irk_attribute irk_minor_identity_map(irk_module *module, uint32_t dimension_count,
                                             uint32_t result_count);

/* For what irk_affine_of gives. Whether the results are the last dimensions, in order; all of them; distinct
 * dimensions (and zeros, if they are allowed) in a map with no symbols; and all dimensions in any order. */
IRK_API bool irk_affine_is_minor_identity(const irk_affine *map);
IRK_API bool irk_affine_is_identity(const irk_affine *map);
IRK_API bool irk_affine_is_projected_permutation(const irk_affine *map, bool allows_zeros);
IRK_API bool irk_affine_is_permutation(const irk_affine *map);

/* `strided<[...], offset: ...>`, where any number may be IRK_DYNAMIC. */
IRK_API irk_attribute irk_strided_layout(irk_module *module, int64_t offset, const int64_t *strides,
                                         uint32_t rank);

typedef struct {
    int64_t offset;
    const int64_t *strides; /* They live as long as the module. */
    uint32_t rank;
} irk_strides;

/* All zeros for an attribute of another kind. */
IRK_API irk_strides irk_strides_of(irk_module *module, irk_attribute layout);

/* Gives a ranked memref's offset and one stride for each dimension, IRK_DYNAMIC where they are not constant,
 * whichever way its layout is written. False if that is not strided. */
IRK_API bool irk_memref_strides(irk_module *module, irk_type memref, int64_t *offset, int64_t *strides);

#endif
