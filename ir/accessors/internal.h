/* What the functions of irkit/accessor.h and irkit/properties.h share. */
#ifndef IRK_IR_ACCESSORS_INTERNAL_H
#define IRK_IR_ACCESSORS_INTERNAL_H

#include "ir/analysis/infer.h"
#include "irkit/properties.h"

/* The accessor's part in the row of `kind`, which may be another row of the same op. IRK_NO_PART if it has
 * none. */
irk_part irk_accessor_part(irk_accessor accessor, const irk_op_kind *kind);

/* NULL unless the accessor names a slot. */
const irk_slot *irk_accessor_slot(irk_accessor accessor);

/* Whether the module, the kind and the id go together. They do not in zeroed properties, nor in those that
 * hold a resource which a rollback undid. */
bool irk_properties_are_sound(irk_properties properties);

/* Returns IRK_OK if they do, and otherwise reports it where there is a module to report to. */
irk_status irk_require_sound_properties(irk_properties properties, irk_attribute location);

/* The slots of the properties; IRK_ABSENT if none is set, or they are opaque or not sound. */
const irk_node *irk_properties_node(irk_properties properties);

/* Reports "'name' op <message>" at a location and returns `status`. */
irk_status irk_kind_error(irk_module *module, const irk_op_kind *kind, irk_attribute location,
                          irk_status status, const char *format, ...) IRK_PRINTF(5, 6);

static inline bool irk_arity_allows(irk_arity arity, uint32_t count) {
    return arity == IRK_VARIADIC || count == 1 || (arity == IRK_OPTIONAL && count == 0);
}

#endif
