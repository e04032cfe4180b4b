/* Reads ops, values, blocks and regions. */
#include "ir/ops/body.h"

irk_module *irk_op_module(irk_op op) {
    return op.body->module;
}

irk_string irk_op_name(irk_op op) {
    return irk_op_kind_of(op)->name;
}

bool irk_op_is(irk_op op, const char *name) {
    return irk_string_is(irk_op_name(op), name);
}

bool irk_op_is_erased(irk_op op) {
    while (op.body && !irk_op_row_of(op)->is_erased) {
        op = op.body->owner;
    }
    return op.body != NULL;
}

irk_attribute irk_op_location(irk_op op) {
    return irk_op_row_of(op)->location;
}

irk_attribute irk_op_discardable_attributes(irk_op op) {
    return irk_op_row_of(op)->attributes;
}

uint32_t irk_op_operand_count(irk_op op) {
    return irk_op_row_of(op)->operand_count;
}

uint32_t irk_op_result_count(irk_op op) {
    return irk_op_row_of(op)->result_count;
}

uint32_t irk_op_successor_count(irk_op op) {
    return irk_structure_row_of(op)->successor_count;
}

uint32_t irk_op_region_count(irk_op op) {
    return irk_structure_row_of(op)->region_count;
}

irk_value irk_op_operand(irk_op op, uint32_t position) {
    const irk_op_row *row = irk_op_row_of(op);
    uint32_t operand = position < row->operand_count ? row->first_operand + position : 0;
    return (irk_value){op.body, op.body->rows.operands.items[operand]};
}

irk_value irk_op_result(irk_op op, uint32_t position) {
    const irk_op_row *row = irk_op_row_of(op);
    return (irk_value){op.body, position < row->result_count ? row->first_result + position : 0};
}

irk_block irk_op_successor(irk_op op, uint32_t position) {
    const irk_structure_row *row = irk_structure_row_of(op);
    uint32_t at = position < row->successor_count ? row->first_successor + position : 0;
    return (irk_block){op.body, op.body->rows.lists.items[at]};
}

irk_region irk_op_region(irk_op op, uint32_t position) {
    const irk_structure_row *row = irk_structure_row_of(op);
    if (position >= row->region_count || (row->inner && !irk_body_load(row->inner))) {
        return (irk_region){op.body, 0};
    }
    irk_region region = {row->inner ? row->inner : op.body, row->first_region};
    for (uint32_t i = 0; i < position; i++) {
        region = irk_region_next(region);
    }
    return region;
}

irk_block irk_op_block(irk_op op) {
    return (irk_block){op.body, irk_op_row_of(op)->block};
}

irk_op irk_op_parent(irk_op op) {
    return irk_block_parent(irk_op_block(op));
}

irk_op irk_op_next(irk_op op) {
    return (irk_op){op.body, irk_op_row_of(op)->next};
}

irk_op irk_op_previous(irk_op op) {
    return (irk_op){op.body, irk_op_row_of(op)->previous};
}

bool irk_op_contains(irk_op ancestor, irk_op op) {
    while (op.index && !IRK_SAME(op, ancestor)) {
        op = irk_op_parent(op);
    }
    return op.index != 0;
}

irk_type irk_value_type(irk_value value) {
    return irk_value_row_of(value)->type;
}

irk_op irk_value_defining_op(irk_value value) {
    const irk_value_row *row = irk_value_row_of(value);
    return (irk_op){value.body, row->is_argument ? 0 : row->owner};
}

static const irk_argument_row *argument_row(irk_value value) {
    const irk_value_row *row = irk_value_row_of(value);
    return row->is_argument ? &value.body->rows.arguments.items[row->owner] : NULL;
}

irk_block irk_value_block(irk_value value) {
    const irk_argument_row *argument = argument_row(value);
    return argument ? (irk_block){value.body, argument->block} : irk_op_block(irk_value_defining_op(value));
}

uint32_t irk_value_position(irk_value value) {
    const irk_argument_row *argument = argument_row(value);
    return argument ? argument->position
                    : value.index - irk_op_row_of(irk_value_defining_op(value))->first_result;
}

irk_attribute irk_value_location(irk_value value) {
    const irk_argument_row *argument = argument_row(value);
    if (!argument) {
        return irk_op_location(irk_value_defining_op(value));
    }
    return argument->location.id ? argument->location : irk_unknown_location(value.body->module);
}

uint32_t irk_block_argument_count(irk_block block) {
    return irk_block_row_of(block)->argument_count;
}

irk_value irk_block_argument(irk_block block, uint32_t position) {
    const irk_block_row *row = irk_block_row_of(block);
    uint32_t at = position < row->argument_count ? row->first_argument + position : 0;
    return (irk_value){block.body, block.body->rows.lists.items[at]};
}

irk_op irk_block_first_op(irk_block block) {
    return (irk_op){block.body, irk_block_row_of(block)->first_op};
}

irk_op irk_block_last_op(irk_block block) {
    return (irk_op){block.body, irk_block_row_of(block)->last_op};
}

irk_block irk_block_next(irk_block block) {
    return (irk_block){block.body, irk_block_row_of(block)->next};
}

irk_block irk_block_previous(irk_block block) {
    return (irk_block){block.body, irk_block_row_of(block)->previous};
}

irk_region irk_block_region(irk_block block) {
    return (irk_region){block.body, irk_block_row_of(block)->region};
}

irk_op irk_block_parent(irk_block block) {
    return irk_region_parent(irk_block_region(block));
}

irk_block irk_region_first_block(irk_region region) {
    return (irk_block){region.body, irk_region_row_of(region)->first_block};
}

irk_block irk_region_last_block(irk_region region) {
    return (irk_block){region.body, irk_region_row_of(region)->last_block};
}

irk_region irk_region_next(irk_region region) {
    return (irk_region){region.body, irk_region_row_of(region)->next};
}

irk_op irk_region_parent(irk_region region) {
    irk_op op = {region.body, irk_region_row_of(region)->op};
    return !op.index && region.index && region.body->owner.body ? region.body->owner : op;
}

void *irk_op_hooks_user(irk_op op) {
    return irk_op_kind_of(op)->hooks.user;
}
