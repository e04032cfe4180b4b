#include "ir/ops/mapping.h"

irk_mapping *irk_mapping_create(irk_context *context) {
    irk_mapping *mapping = irk_allocate(context, 1, sizeof *mapping);
    if (mapping) {
        mapping->context = context;
    }
    return mapping;
}

void irk_mapping_clear(irk_mapping *mapping) {
    irk_map_free(mapping->context, &mapping->values);
    irk_map_free(mapping->context, &mapping->blocks);
    irk_map_free(mapping->context, &mapping->ops);
    mapping->source = NULL;
    mapping->target = NULL;
}

void irk_mapping_destroy(irk_mapping *mapping) {
    if (mapping) {
        irk_mapping_clear(mapping);
        irk_free(mapping->context, mapping);
    }
}

/* The parts of a handle of any type. */
typedef struct {
    const irk_body *body;
    uint32_t index;
} handle;

bool irk_mapping_suits(const irk_mapping *mapping, const irk_module *source, const irk_module *target) {
    return !mapping->source || (mapping->source == source && mapping->target == target);
}

static bool set(irk_mapping *mapping, irk_map *map, handle from, handle to) {
    if (!from.index || !to.index || !irk_mapping_suits(mapping, from.body->module, to.body->module)) {
        return false;
    }
    mapping->source = from.body->module;
    mapping->target = to.body->module;
    return irk_map_set(mapping->context, map, IRK_HANDLE_KEY(from), IRK_HANDLE_KEY(to));
}

/* Overwrites a handle with what it maps to, if anything. */
static void look_up(const irk_mapping *mapping, const irk_map *map, irk_body **body, uint32_t *index) {
    uint64_t found =
        *index && (*body)->module == mapping->source ? irk_map_get(map, irk_pair((*body)->index, *index)) : 0;
    if (found) {
        *body = irk_registry_get(&mapping->target->bodies, (uint32_t)(found >> 32U));
        *index = (uint32_t)found;
    }
}

bool irk_mapping_set_value(irk_mapping *mapping, irk_value from, irk_value to) {
    return set(mapping, &mapping->values, (handle){from.body, from.index}, (handle){to.body, to.index});
}

bool irk_mapping_set_block(irk_mapping *mapping, irk_block from, irk_block to) {
    return set(mapping, &mapping->blocks, (handle){from.body, from.index}, (handle){to.body, to.index});
}

bool irk_mapping_set_op(irk_mapping *mapping, irk_op from, irk_op to) {
    return set(mapping, &mapping->ops, (handle){from.body, from.index}, (handle){to.body, to.index});
}

bool irk_mapping_has_value(const irk_mapping *mapping, irk_value value) {
    return value.index && irk_map_get(&mapping->values, IRK_HANDLE_KEY(value));
}

irk_value irk_mapping_value(const irk_mapping *mapping, irk_value value) {
    look_up(mapping, &mapping->values, &value.body, &value.index);
    return value;
}

irk_block irk_mapping_block(const irk_mapping *mapping, irk_block block) {
    look_up(mapping, &mapping->blocks, &block.body, &block.index);
    return block;
}

irk_op irk_mapping_op(const irk_mapping *mapping, irk_op op) {
    look_up(mapping, &mapping->ops, &op.body, &op.index);
    return op;
}
