/* The element types of StableHLO, and the rules on quantized ones. */
#ifndef IRK_DIALECTS_STABLEHLO_VERIFY_ELEMENTS_H
#define IRK_DIALECTS_STABLEHLO_VERIFY_ELEMENTS_H

#include "dialects/stablehlo/verify/shapes.h"

enum {
    IRK_HLO_BOOLEAN = 1U << 0U,
    IRK_HLO_SIGNED = 1U << 1U,
    IRK_HLO_UNSIGNED = 1U << 2U,
    IRK_HLO_FLOAT = 1U << 3U,
    IRK_HLO_COMPLEX = 1U << 4U,
    IRK_HLO_PER_TENSOR = 1U << 5U,
    IRK_HLO_PER_AXIS = 1U << 6U,
    IRK_HLO_INDEX = 1U << 7U, /* Of shapes and indices, where a row allows it. */
    IRK_HLO_INTEGER = IRK_HLO_SIGNED | IRK_HLO_UNSIGNED,
    IRK_HLO_QUANTIZED = IRK_HLO_PER_TENSOR | IRK_HLO_PER_AXIS,
    IRK_HLO_USUAL = IRK_HLO_BOOLEAN | IRK_HLO_INTEGER | IRK_HLO_FLOAT | IRK_HLO_COMPLEX | IRK_HLO_PER_TENSOR,
    IRK_HLO_ANY = IRK_HLO_USUAL | IRK_HLO_PER_AXIS,
};

/* One of the bits above; 0 for a type that StableHLO does not have. */
uint32_t irk_hlo_class_of(irk_module *module, irk_type element);

static inline bool irk_hlo_is(irk_shape shape, uint32_t classes) {
    return irk_hlo_class_of(shape.module, shape.element) & classes;
}

/* Each tensor or buffer among the operands and results, in tuples too, has elements of these classes, and
 * scales and bounds that fit its shape. */
irk_status irk_hlo_require_elements(irk_op op, uint32_t classes);

bool irk_hlo_elements_are_compatible(irk_module *module, irk_type first, irk_type second);

/* Whether each value of the first is one of the second, or both are floats. */
bool irk_hlo_is_promotable(irk_module *module, irk_type from, irk_type to);

/* The bits that an element takes. */
uint32_t irk_hlo_width(irk_shape shape);

/* The type of the parts of a complex element; any other is its own. */
irk_type irk_hlo_real_type(irk_shape shape);

/* Of quantized elements; none or 0 for others. */
irk_type irk_hlo_storage_type(irk_shape shape);
irk_type irk_hlo_expressed_type(irk_shape shape);
int64_t irk_hlo_quantized_dimension(irk_shape shape);
bool irk_hlo_is_stored_signed(irk_shape shape);
bool irk_hlo_has_zero_points(irk_shape shape);

/* If both are quantized, they have the same scales and zero points. With `spreads`, one scale of the first
 * stands for all of the second. */
irk_status irk_hlo_require_same_scales(irk_op op, irk_shape first, irk_shape second, bool spreads);

#endif
