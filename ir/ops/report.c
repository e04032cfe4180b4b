/* Turns locations into the places that diagnostics point to. */
#include "ir/entries/entry.h"
#include "ir/ops/body.h"
#include "ir/support/diagnostic.h"

/* The part of a location that a reader is sent to: the callee, the named place or the first known one. */
static const irk_node *leading_part(irk_module *module, const irk_node *location) {
    for (uint32_t i = 0; i < location->child_count; i++) {
        const irk_node *part = irk_node_child(module, location, i);
        if (part->holds & IRK_HOLDS_FILE_LOCATION) {
            return part;
        }
    }
    return NULL;
}

irk_place irk_place_of_location(irk_module *module, irk_attribute location) {
    const irk_node *node = irk_attribute_node(module, location);
    while (node && node->kind != IRK_LOCATION_FILE) {
        node = leading_part(module, node);
    }
    if (!node) {
        return (irk_place){.file = irk_string_of(module->name)};
    }
    return (irk_place){
        .file = irk_node_child(module, node, 0)->bytes,
        .line = (uint32_t)node->numbers[0],
        .column = (uint32_t)node->numbers[1],
    };
}

irk_place irk_place_of_op(irk_op op) {
    irk_place place = irk_place_of_location(irk_op_module(op), irk_op_location(op));
    place.op_name = irk_op_name(op);
    return place;
}
