/* The layout of a mapping, so that a pass can keep one on its stack: `{.context = context}`. */
#ifndef IRK_IR_OPS_MAPPING_H
#define IRK_IR_OPS_MAPPING_H

#include "ir/ops/body.h"

struct irk_mapping {
    irk_context *context;
    const irk_module *source; /* The module of the keys. */
    irk_module *target;       /* The module that the mapped handles lie in. */
    irk_map values;
    irk_map blocks;
    irk_map ops;
};

/* Whether it is empty, or maps between these modules. */
bool irk_mapping_suits(const irk_mapping *mapping, const irk_module *source, const irk_module *target);

bool irk_mapping_set_op(irk_mapping *mapping, irk_op from, irk_op to);
bool irk_mapping_has_value(const irk_mapping *mapping, irk_value value);

/* Forgets everything and frees what the mapping owns. */
void irk_mapping_clear(irk_mapping *mapping);

#endif
