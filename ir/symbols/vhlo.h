/* VHLO uses no builtin attributes: its symbol names, visibilities and references are strings of its own. */
#ifndef IRK_IR_SYMBOLS_VHLO_H
#define IRK_IR_SYMBOLS_VHLO_H

#include "ir/ops/properties.h"

/* The string in a `#vhlo.string_v1`, decoded or as text. Its data is NULL for any other node. */
irk_string irk_vhlo_string(irk_module *module, const irk_node *node);

static inline bool irk_is_vhlo_string(irk_module *module, const irk_node *node) {
    return irk_vhlo_string(module, node).data != NULL;
}

/* Another `#vhlo.string_v1` like `model`. */
irk_attribute irk_vhlo_string_like(irk_module *module, const irk_node *model, irk_string text);

/* The attribute in which this op names symbols, by a string or an array of strings; or NULL. */
const char *irk_vhlo_reference_attribute(irk_op op);

#endif
