/* Reads ops, values, blocks and regions. */
#include "ir/ops/body.h"

/* A zeroed handle has no body, and so no row 0 to read. */
static const union {
    irk_op_row op;
    irk_structure_row structure;
    irk_value_row value;
    irk_block_row block;
    irk_region_row region;
} zeros;

static inline const irk_op_row *op_row(irk_op op) {
    return op.body ? irk_op_row_of(op) : &zeros.op;
}

static inline const irk_structure_row *structure_row(irk_op op) {
    return op.body ? irk_structure_row_of(op) : &zeros.structure;
}

static inline const irk_value_row *value_row(irk_value value) {
    return value.body ? irk_value_row_of(value) : &zeros.value;
}

static inline const irk_block_row *block_row(irk_block block) {
    return block.body ? irk_block_row_of(block) : &zeros.block;
}

static inline const irk_region_row *region_row(irk_region region) {
    return region.body ? irk_region_row_of(region) : &zeros.region;
}

static inline irk_op parent_of(irk_region region) {
    const irk_region_row *row = irk_region_row_of(region);
    bool is_outermost = !row->op && region.index && !row->is_undone;
    return is_outermost && region.body->owner.body ? region.body->owner : (irk_op){region.body, row->op};
}

IRK_INLINED_ACROSS_FILES irk_module *irk_op_module(irk_op op) {
    return op.body ? op.body->module : NULL;
}

irk_string irk_op_name(irk_op op) {
    return irk_op_kind_of(op)->name;
}

bool irk_op_is(irk_op op, const char *name) {
    return irk_string_is(irk_op_name(op), name);
}

IRK_INLINED_ACROSS_FILES irk_attribute irk_op_location(irk_op op) {
    return op_row(op)->location;
}

irk_attribute irk_op_discardable_attributes(irk_op op) {
    return op_row(op)->attributes;
}

IRK_INLINED_ACROSS_FILES uint32_t irk_op_operand_count(irk_op op) {
    return op_row(op)->operand_count;
}

IRK_INLINED_ACROSS_FILES uint32_t irk_op_result_count(irk_op op) {
    return op_row(op)->result_count;
}

IRK_INLINED_ACROSS_FILES uint32_t irk_op_successor_count(irk_op op) {
    return structure_row(op)->successor_count;
}

IRK_INLINED_ACROSS_FILES uint32_t irk_op_region_count(irk_op op) {
    return structure_row(op)->region_count;
}

IRK_INLINED_ACROSS_FILES irk_value irk_op_operand(irk_op op, uint32_t position) {
    const irk_op_row *row = op_row(op);
    return (irk_value){op.body, position < row->operand_count
                                    ? op.body->rows.operands.items[row->first_operand + position]
                                    : 0};
}

IRK_INLINED_ACROSS_FILES irk_value irk_op_result(irk_op op, uint32_t position) {
    const irk_op_row *row = op_row(op);
    return (irk_value){op.body, position < row->result_count ? row->first_result + position : 0};
}

irk_block irk_op_successor(irk_op op, uint32_t position) {
    const irk_structure_row *row = structure_row(op);
    return (irk_block){op.body, position < row->successor_count
                                    ? op.body->rows.lists.items[row->first_successor + position]
                                    : 0};
}

irk_region irk_op_region(irk_op op, uint32_t position) {
    const irk_structure_row *row = structure_row(op);
    if (position >= row->region_count || (row->inner && !irk_body_load(row->inner))) {
        return (irk_region){op.body, 0};
    }
    irk_region region = {row->inner ? row->inner : op.body, row->first_region};
    for (uint32_t i = 0; i < position; i++) {
        region = irk_region_next(region);
    }
    return region;
}

IRK_INLINED_ACROSS_FILES irk_block irk_op_block(irk_op op) {
    return (irk_block){op.body, op_row(op)->block};
}

irk_op irk_op_parent(irk_op op) {
    if (!op.body) {
        return (irk_op){0};
    }
    const irk_block_row *block = irk_block_row_of((irk_block){op.body, irk_op_row_of(op)->block});
    return parent_of((irk_region){op.body, block->region});
}

IRK_INLINED_ACROSS_FILES irk_op irk_op_next(irk_op op) {
    return (irk_op){op.body, op_row(op)->next};
}

irk_op irk_op_previous(irk_op op) {
    return (irk_op){op.body, op_row(op)->previous};
}

bool irk_op_contains(irk_op ancestor, irk_op op) {
    while (op.index && !IRK_SAME(op, ancestor)) {
        op = irk_op_parent(op);
    }
    return op.index != 0;
}

IRK_INLINED_ACROSS_FILES irk_type irk_value_type(irk_value value) {
    return value_row(value)->type;
}

IRK_INLINED_ACROSS_FILES irk_op irk_value_defining_op(irk_value value) {
    const irk_value_row *row = value_row(value);
    return (irk_op){value.body, row->is_argument ? 0 : row->owner};
}

static const irk_argument_row *argument_row(irk_value value) {
    const irk_value_row *row = value_row(value);
    return row->is_argument ? &value.body->rows.arguments.items[row->owner] : NULL;
}

irk_block irk_value_block(irk_value value) {
    const irk_argument_row *argument = argument_row(value);
    return argument ? (irk_block){value.body, argument->block} : irk_op_block(irk_value_defining_op(value));
}

uint32_t irk_value_position(irk_value value) {
    const irk_argument_row *argument = argument_row(value);
    if (argument) {
        return argument->position;
    }
    const irk_op_row *op = op_row(irk_value_defining_op(value));
    return value.index - op->first_result < op->result_count ? value.index - op->first_result : 0;
}

irk_attribute irk_value_location(irk_value value) {
    const irk_argument_row *argument = argument_row(value);
    if (!argument) {
        return irk_op_location(irk_value_defining_op(value));
    }
    return argument->location.id ? argument->location : irk_unknown_location(value.body->module);
}

IRK_INLINED_ACROSS_FILES uint32_t irk_block_argument_count(irk_block block) {
    return block_row(block)->argument_count;
}

IRK_INLINED_ACROSS_FILES irk_value irk_block_argument(irk_block block, uint32_t position) {
    const irk_block_row *row = block_row(block);
    return (irk_value){block.body, position < row->argument_count
                                       ? block.body->rows.lists.items[row->first_argument + position]
                                       : 0};
}

IRK_INLINED_ACROSS_FILES irk_op irk_block_first_op(irk_block block) {
    return (irk_op){block.body, block_row(block)->first_op};
}

irk_op irk_block_last_op(irk_block block) {
    return (irk_op){block.body, block_row(block)->last_op};
}

IRK_INLINED_ACROSS_FILES irk_block irk_block_next(irk_block block) {
    return (irk_block){block.body, block_row(block)->next};
}

irk_block irk_block_previous(irk_block block) {
    return (irk_block){block.body, block_row(block)->previous};
}

IRK_INLINED_ACROSS_FILES irk_region irk_block_region(irk_block block) {
    return (irk_region){block.body, block_row(block)->region};
}

irk_op irk_block_parent(irk_block block) {
    return irk_region_parent(irk_block_region(block));
}

IRK_INLINED_ACROSS_FILES irk_block irk_region_first_block(irk_region region) {
    return (irk_block){region.body, region_row(region)->first_block};
}

irk_block irk_region_last_block(irk_region region) {
    return (irk_block){region.body, region_row(region)->last_block};
}

IRK_INLINED_ACROSS_FILES irk_region irk_region_next(irk_region region) {
    return (irk_region){region.body, region_row(region)->next};
}

irk_op irk_region_parent(irk_region region) {
    return region.body ? parent_of(region) : (irk_op){0};
}

void *irk_op_hooks_user(irk_op op) {
    return irk_op_kind_of(op)->hooks.user;
}
