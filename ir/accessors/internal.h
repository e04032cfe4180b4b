/* What the functions of irkit/accessor.h and irkit/properties.h share. */
#ifndef IRK_IR_ACCESSORS_INTERNAL_H
#define IRK_IR_ACCESSORS_INTERNAL_H

#include "ir/analysis/infer.h"
#include "irkit/properties.h"

/* The accessor's part in the row of `kind`, which may be another row of the same op. IRK_NO_PART if it has
 * none. */
irk_part irk_accessor_part(irk_accessor accessor, const irk_op_kind *kind);

/* The slots of the properties; IRK_ABSENT if none is set or they are opaque. */
const irk_node *irk_properties_node(irk_properties properties);

/* Reports "'name' op <message>" at a location and returns `status`. */
irk_status irk_kind_error(irk_module *module, const irk_op_kind *kind, irk_attribute location,
                          irk_status status, const char *format, ...) IRK_PRINTF(5, 6);

static inline bool irk_arity_allows(irk_arity arity, uint32_t count) {
    return arity == IRK_VARIADIC || count == 1 || (arity == IRK_OPTIONAL && count == 0);
}

#endif
