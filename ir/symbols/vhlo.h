/* VHLO uses no builtin attributes: its symbol names, visibilities and references are strings of its own. */
#ifndef IRK_IR_SYMBOLS_VHLO_H
#define IRK_IR_SYMBOLS_VHLO_H

#include "ir/properties.h"

/* Whether the node is a `#vhlo.string_v1`, whose `bytes` are the string. */
bool irk_is_vhlo_string(irk_module *module, const irk_node *node);

/* Another `#vhlo.string_v1` like `model`. */
irk_attribute irk_vhlo_string_like(irk_module *module, const irk_node *model, irk_string text);

/* The attribute in which this op names symbols, by a string or an array of strings; or NULL. */
const char *irk_vhlo_reference_attribute(irk_op op);

#endif
