#include "ir/ops/width.h"

#include "ir/entries/attribute.h"
#include "ir/entries/parameters.h"
#include "irkit/hooks.h"

enum {
    STORED_INDEX_WIDTH = 64,
};

/* MLIR finds a data layout by its kind, under any name. */
static uint32_t stated_index_width(irk_op table) {
    irk_module *module = irk_op_module(table);
    irk_attribute attributes = irk_op_discardable_attributes(table);
    uint32_t count = attributes.id ? irk_attribute_count(module, attributes) : 0;
    for (uint32_t i = 0; i < count; i++) {
        irk_attribute value = irk_dictionary_entry(module, attributes, i).value;
        const irk_entry_definition *definition = irk_attribute_node(module, value)->definition;
        if (definition && definition->hooks && definition->hooks->index_width) {
            return definition->hooks->index_width(module, value);
        }
    }
    return 0;
}

uint32_t irk_index_width(const irk_body *body) {
    for (irk_op owner = body->owner; owner.body; owner = owner.body->owner) {
        uint32_t width = irk_op_has_trait(owner, IRK_TRAIT_SYMBOL_TABLE) ? stated_index_width(owner) : 0;
        if (width) {
            return width;
        }
    }
    return STORED_INDEX_WIDTH;
}

uint32_t irk_width_in(const irk_body *body, irk_type type) {
    uint32_t width = irk_type_width(body->module, type);
    return width == STORED_INDEX_WIDTH && irk_type_kind(body->module, type) == IRK_TYPE_INDEX
               ? irk_index_width(body)
               : width;
}
