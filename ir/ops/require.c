/* Tells stale handles from live ones, and keeps them out of edits. */
#include "ir/ops/require.h"

bool irk_op_is_erased(irk_op op) {
    while (op.body && !irk_op_row_of(op)->is_erased) {
        op = op.body->owner;
    }
    return op.body != NULL;
}

static bool is_erased_body(const irk_body *body) {
    return body && irk_op_is_erased(body->owner);
}

/* The next three leave aside that the whole body may be erased. */
static bool is_erased_region(irk_region region) {
    const irk_region_row *row = irk_region_row_of(region);
    return row->is_undone || irk_op_row_of((irk_op){region.body, row->op})->is_erased;
}

static bool is_erased_block(irk_block block) {
    irk_region region = {block.body, irk_block_row_of(block)->region};
    return !region.index || is_erased_region(region);
}

static bool is_erased_value(irk_value value) {
    const irk_value_row *row = irk_value_row_of(value);
    if (row->is_argument) {
        return is_erased_block(irk_value_block(value));
    }
    if (!row->owner) {
        return !row->type.id; /* With a type, it is a placeholder. */
    }
    const irk_op_row *op = irk_op_row_of((irk_op){value.body, row->owner});
    return op->is_erased || value.index - op->first_result >= op->result_count;
}

bool irk_region_is_erased(irk_region region) {
    return region.index && (is_erased_region(region) || is_erased_body(region.body));
}

bool irk_block_is_erased(irk_block block) {
    return block.index && (is_erased_block(block) || is_erased_body(block.body));
}

bool irk_value_is_erased(irk_value value) {
    return value.index && (is_erased_value(value) || is_erased_body(value.body));
}

irk_status irk_check_root(irk_op op, const char *verb) {
    if (op.index && !irk_op_is_erased(op)) {
        return IRK_OK;
    }
    return op.body ? irk_error(irk_op_context(op), IRK_INVALID, irk_place_of_op(op),
                               "the op to %s is none or erased", verb)
                   : IRK_INVALID;
}

bool irk_require_live_op(irk_op op) {
    return (op.index && !irk_op_is_erased(op)) || irk_refuse_edit(op.body, "the op is none or erased");
}

bool irk_require_live_block(irk_block block) {
    return (block.index && !irk_block_is_erased(block)) ||
           irk_refuse_edit(block.body, "the block is none or erased");
}

bool irk_require_live_value(irk_value value) {
    return (value.index && !irk_value_is_erased(value)) ||
           irk_refuse_edit(value.body, "the value is none or erased");
}

bool irk_require_position(irk_position position) {
    irk_block block = position.block;
    if (position.before.index && (!block.index || !IRK_SAME(irk_op_block(position.before), block))) {
        return irk_refuse_edit(block.body ? block.body : position.before.body,
                               "the position is beside an op that is erased, detached or in another block");
    }
    if (block.index) {
        return irk_require_live_block(block);
    }
    return (block.body && !is_erased_body(block.body)) ||
           irk_refuse_edit(block.body, "the position lies in an erased op");
}

bool irk_require_block_place(irk_region region, irk_block before) {
    if (!region.index || irk_region_is_erased(region)) {
        return irk_refuse_edit(region.body, "the region is none or erased");
    }
    if (irk_is_top_region(region) && irk_region_first_block(region).index) {
        return irk_refuse_edit(region.body, "no block can stand beside the top block");
    }
    return !before.index || IRK_SAME(irk_block_region(before), region) ||
           irk_refuse_edit(region.body, "the place for a block is not in the given region");
}

bool irk_require_operands(irk_body *body, const irk_value *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!values[i].index || values[i].body != body) {
            return irk_refuse_edit(body,
                                   "an operand is none, or lies outside an op that is isolated from above");
        }
        if (is_erased_value(values[i])) {
            return irk_refuse_edit(body, "an operand is erased");
        }
    }
    return true;
}

bool irk_require_successors(irk_body *body, const irk_block *blocks, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!blocks[i].index || blocks[i].body != body || is_erased_block(blocks[i])) {
            return irk_refuse_edit(body, "a successor is none, erased or of another body");
        }
    }
    return true;
}

bool irk_require_types(irk_body *body, const irk_type *types, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!irk_is_type(body->module, types[i])) {
            return irk_refuse_edit(body, "a type is none, or is no type of the module");
        }
    }
    return true;
}

bool irk_require_location(irk_body *body, irk_attribute location) {
    return !location.id || irk_is_location(body->module, location) ||
           irk_refuse_edit(body, "a location is no location of the module");
}

bool irk_require_attribute_value(irk_body *body, irk_attribute value) {
    return !value.id || irk_is_attribute(body->module, value) ||
           irk_refuse_edit(body, "an attribute is no attribute of the module");
}

bool irk_require_parts(irk_body *body, const irk_op_parts *parts) {
    if (!parts->kind || !parts->kind->index || parts->kind->module != body->module) {
        return irk_refuse_edit(body, "a new op has no kind, or one of another module");
    }
    for (uint32_t i = 0; i < parts->attribute_count; i++) {
        if (!irk_require_attribute_value(body, parts->attributes[i].value)) {
            return false;
        }
    }
    return irk_require_location(body, parts->location) &&
           irk_require_operands(body, parts->operands, parts->operand_count) &&
           irk_require_types(body, parts->result_types, parts->result_count) &&
           irk_require_successors(body, parts->successors, parts->successor_count);
}
