#include "ir/ops/copy.h"

#include "ir/ops/properties.h"

static bool is_readable(irk_module *module, irk_entry entry) {
    return irk_entry_table_of(entry) == IRK_SOURCE_LOCATIONS ||
           !(irk_resolve(module, entry)->holds & IRK_HOLDS_OPAQUE);
}

static bool is_op_readable(irk_module *module, irk_op op) {
    bool is_whole = !irk_op_has_opaque_properties(op) && is_readable(module, irk_op_properties(op)->id) &&
                    is_readable(module, irk_op_discardable_attributes(op).id) &&
                    is_readable(module, irk_op_location(op).id);
    for (uint32_t i = 0; i < irk_op_result_count(op) && is_whole; i++) {
        is_whole = is_readable(module, irk_op_result_type(op, i).id);
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block) && is_whole; i++) {
                irk_value argument = irk_block_argument(block, i);
                is_whole = is_readable(module, irk_value_type(argument).id) &&
                           is_readable(module, irk_value_location(argument).id);
            }
        }
    }
    return is_whole;
}

bool irk_module_can_be_copied(irk_module *module) {
    irk_op root = irk_module_root(module);
    bool is_whole = root.index && !module->external_resources.count;
    for (uint32_t i = 0; i < module->resources.count; i++) {
        is_whole = is_whole && irk_string_is(module->resources.items[i].group, "builtin");
    }
    for (uint32_t i = 0; i < module->file.dialects.count; i++) {
        is_whole = is_whole && !module->file.dialects.items[i].has_version;
    }
    for (irk_op op = root; op.index && is_whole; op = irk_walk_next_pre_order(op, root)) {
        is_whole = is_op_readable(module, op);
    }
    return is_whole && irk_module_status(module) == IRK_OK;
}

irk_module *irk_module_copy(irk_module *module) {
    irk_module *copy = irk_module_create_empty(module->context, module->name);
    if (!copy) {
        return NULL;
    }
    copy->original = module;
    copy->producer = module->producer;
    copy->provenance = module->provenance;
    if (!irk_op_clone(irk_module_root(module), irk_at_end(irk_module_top_block(copy)), NULL).index) {
        irk_module_destroy(copy);
        return NULL;
    }
    return copy;
}
