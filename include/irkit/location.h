/* Locations of every kind. They are attributes, so the rules of irkit/attribute.h hold, and that has the
 * unknown location and the one of a single line and column. A dialect's attribute passes for a location. */
#ifndef IRKIT_LOCATION_H
#define IRKIT_LOCATION_H

#include "irkit/attribute.h"

/* A single place ends where it starts. */
typedef struct {
    irk_string file;
    uint32_t line;
    uint32_t column;
    uint32_t end_line;
    uint32_t end_column;
} irk_file_range;

IRK_API irk_attribute irk_range_location(irk_module *module, irk_file_range range);

/* `inner` may be none for the unknown location. */
IRK_API irk_attribute irk_name_location(irk_module *module, irk_string name, irk_attribute inner);
IRK_API irk_attribute irk_call_site_location(irk_module *module, irk_attribute callee, irk_attribute caller);

/* As MLIR fuses: parts that are none, unknown or repeated go, parts with the same metadata are flattened, and
 * a single part without metadata stands for itself. `metadata` may be none. */
IRK_API irk_attribute irk_fused_location(irk_module *module, const irk_attribute *parts, uint32_t count,
                                         irk_attribute metadata);

/* Of IRK_LOCATION_FILE, of IRK_LOCATION_NAME and of IRK_LOCATION_FUSED. */
IRK_API irk_file_range irk_location_range(irk_module *module, irk_attribute location);
IRK_API irk_string irk_location_name(irk_module *module, irk_attribute location);
IRK_API irk_attribute irk_location_metadata(irk_module *module, irk_attribute location);

/* The locations directly inside one: what a name names, the callee and then the caller, or the fused ones. */
IRK_API uint32_t irk_location_part_count(irk_module *module, irk_attribute location);
IRK_API irk_attribute irk_location_part(irk_module *module, irk_attribute location, uint32_t position);

#endif
