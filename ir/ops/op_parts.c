/* Creates ops and gives them their parts. */
#include "ir/ops/edit.h"
#include "ir/ops/listener.h"
#include "ir/ops/require.h"
#include "ir/ops/uses.h"

IRK_INLINED_ACROSS_FILES uint32_t irk_values_add(irk_body *body, uint32_t count) {
    irk_body_rows *rows = &body->rows;
    uint32_t first = rows->values.count;
    if (count && !irk_vector_reserve(body->module->context, &rows->values, count)) {
        return 0;
    }
    rows->values.count += count;
    if (irk_has_use_lists(body) && !irk_uses_cover_rows(body)) {
        rows->values.count = first;
        return 0;
    }
    return first;
}

irk_value irk_placeholder_create(irk_body *body, irk_type type) {
    irk_value value = {body, irk_begin_edit(body) ? irk_values_add(body, 1) : 0};
    if (value.index) {
        *irk_value_row_of(value) = (irk_value_row){.type = type};
    }
    return value;
}

IRK_ALWAYS_INLINE bool give_results(irk_op op, const irk_type *types, uint32_t count) {
    uint32_t first = irk_values_add(op.body, count);
    if (!first) {
        return false;
    }
    irk_op_row_of(op)->first_result = first;
    irk_op_row_of(op)->result_count = count;
    bool has_types = true;
    for (uint32_t i = 0; i < count; i++) {
        has_types &= types[i].id != 0;
        op.body->rows.values.items[first + i] = (irk_value_row){.type = types[i], .owner = op.index};
    }
    return has_types || irk_refuse_edit(op.body, "a result type is none");
}

/* Moves the operands to the end of the array if they are to be more. */
static bool resize_operands(irk_op op, uint32_t count) {
    irk_op_row *row = irk_op_row_of(op);
    irk_index_vector *operands = &op.body->rows.operands;
    bool is_growing = count > row->operand_count;
    uint32_t end = operands->count;
    if (is_growing && (!irk_vector_resize(irk_op_context(op), operands, (uint64_t)end + count) ||
                       !irk_uses_cover_rows(op.body))) {
        return false;
    }
    for (uint32_t i = is_growing ? 0 : count; i < row->operand_count; i++) {
        irk_operand_assign(op, row->first_operand + i, 0);
    }
    row->first_operand = is_growing ? end : row->first_operand;
    row->operand_count = count;
    return true;
}

/* For an op that has none yet, in a body that keeps no account of uses, as while it is parsed. */
static inline bool append_operands(irk_op op, const irk_value *values, uint32_t count) {
    irk_index_vector *operands = &op.body->rows.operands;
    if (!irk_vector_reserve(irk_op_context(op), operands, count)) {
        return false;
    }
    irk_op_row_of(op)->first_operand = operands->count;
    irk_op_row_of(op)->operand_count = count;
    for (uint32_t i = 0; i < count; i++) {
        operands->items[operands->count++] = values[i].index;
    }
    return true;
}

static bool give_operands(irk_op op, const irk_value *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!values[i].index || values[i].body != op.body) {
            return irk_refuse_edit(op.body,
                                   "an operand is none, or lies outside an op that is isolated from above");
        }
    }
    if (count && !irk_op_row_of(op)->operand_count && !irk_has_use_lists(op.body) &&
        !op.body->rows.use_orders.count) {
        return append_operands(op, values, count);
    }
    if (!resize_operands(op, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_operand_assign(op, irk_op_row_of(op)->first_operand + i, values[i].index);
    }
    return true;
}

static bool give_structure(irk_op op) {
    if (irk_op_row_of(op)->structure) {
        return true;
    }
    if (!irk_vector_push(irk_op_context(op), &op.body->rows.structures, (irk_structure_row){0})) {
        return false;
    }
    irk_op_row_of(op)->structure = op.body->rows.structures.count - 1;
    return true;
}

static bool give_successors(irk_op op, const irk_block *blocks, uint32_t count) {
    irk_index_vector *lists = &op.body->rows.lists;
    if (!give_structure(op) || !irk_vector_reserve(irk_op_context(op), lists, count)) {
        return false;
    }
    uint32_t first = lists->count;
    for (uint32_t i = 0; i < count; i++) {
        if (!blocks[i].index || blocks[i].body != op.body) {
            return irk_refuse_edit(op.body, "a successor is none or lies in another body");
        }
        lists->items[lists->count++] = blocks[i].index;
    }
    irk_structure_row_of(op)->first_successor = first;
    irk_structure_row_of(op)->successor_count = count;
    return true;
}

static irk_region give_region(irk_op op) {
    irk_region none = {op.body, 0};
    if (!give_structure(op)) {
        return none;
    }
    irk_structure_row *structure = irk_structure_row_of(op);
    if (!structure->region_count && irk_op_has_trait(op, IRK_TRAIT_ISOLATED)) {
        structure->inner = irk_body_create(irk_op_module(op), op);
        if (!structure->inner) {
            return none;
        }
        structure->inner->is_new = true;
        irk_body_give_room(structure->inner);
    }
    irk_body *body = structure->inner ? structure->inner : op.body;
    if ((structure->region_count && !irk_body_load(body)) || !irk_begin_edit(body)) {
        return none;
    }
    uint32_t added = irk_body_add_region(body, structure->inner ? 0 : op.index, structure->first_region);
    if (added && structure->region_count++ == 0) {
        structure->first_region = added;
    }
    return (irk_region){body, added};
}

bool irk_op_give_references(irk_op op, const irk_op_parts *parts) {
    return give_operands(op, parts->operands, parts->operand_count) &&
           (!parts->successor_count || give_successors(op, parts->successors, parts->successor_count));
}

irk_op irk_op_create_quietly(irk_body *body, const irk_op_parts *parts, irk_op_attributes attributes) {
    irk_attribute location = parts->location.id ? parts->location : irk_unknown_location(body->module);
    irk_op op = {body, body->rows.ops.count};
    bool is_whole = irk_begin_edit(body) &&
                    irk_vector_push(body->module->context, &body->rows.ops,
                                    (irk_op_row){.kind = parts->kind->index,
                                                 .location = location,
                                                 .attributes = attributes.discardable,
                                                 .properties = attributes.properties}) &&
                    give_results(op, parts->result_types, parts->result_count) &&
                    irk_op_give_references(op, parts);
    for (uint32_t i = 0; i < parts->region_count && is_whole; i++) {
        is_whole = give_region(op).index != 0;
    }
    return is_whole ? op : (irk_op){body, 0};
}

IRK_ALWAYS_INLINE irk_op create_at(irk_position position, const irk_op_parts *parts,
                                   irk_op_attributes attributes) {
    irk_op op = irk_op_create_quietly(position.block.body, parts, attributes);
    if (op.index) {
        irk_op_link(op, position);
        irk_notify_inserted(op);
    }
    return op;
}

irk_op irk_op_append(irk_block block, const irk_op_parts *parts, irk_op_attributes attributes) {
    return create_at(irk_at_end(block), parts, attributes);
}

irk_op irk_op_create_with(irk_position position, const irk_op_parts *parts, irk_op_attributes attributes) {
    irk_body *body = position.block.body;
    if (!body || !parts->kind ||
        (position.before.index && !IRK_SAME(irk_op_block(position.before), position.block))) {
        irk_refuse_edit(body, "a new op has no kind or no valid position");
        return (irk_op){body, 0};
    }
    return create_at(position, parts, attributes);
}

irk_op irk_op_create(irk_position position, const irk_op_parts *parts) {
    irk_body *body = position.block.body;
    if (!irk_require_position(position) || !irk_require_parts(body, parts)) {
        return (irk_op){body, 0};
    }
    irk_entry defaults = irk_properties_defaults(body->module, parts->kind);
    return irk_op_create_with(position, parts,
                              irk_attributes_distribute(body->module, parts->kind, defaults,
                                                        parts->attributes, parts->attribute_count));
}

static bool begin_op_edit(irk_op op) {
    return irk_require_live_op(op) && irk_begin_edit(op.body);
}

static bool end_op_edit(irk_op op, bool is_done) {
    if (is_done) {
        irk_notify_modified(op);
    }
    return is_done;
}

bool irk_op_set_result_types(irk_op op, const irk_type *types, uint32_t count) {
    return end_op_edit(op, begin_op_edit(op) && irk_require_types(op.body, types, count) &&
                               give_results(op, types, count));
}

/* An erase may leave uses behind for a while, so an op can keep a stale operand, but not gain one. */
static bool require_new_operands(irk_op op, const irk_value *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        bool is_kept = IRK_SAME(values[i], irk_op_operand(op, i)) ||
                       IRK_SAME(values[i], irk_op_operand(op, irk_op_operand_count(op) - count + i));
        if (!is_kept && !irk_require_operands(op.body, &values[i], 1)) {
            return false;
        }
    }
    return true;
}

bool irk_op_set_operands(irk_op op, const irk_value *values, uint32_t count) {
    return end_op_edit(op, begin_op_edit(op) && require_new_operands(op, values, count) &&
                               give_operands(op, values, count));
}

bool irk_op_set_successors(irk_op op, const irk_block *blocks, uint32_t count) {
    return end_op_edit(op,
                       begin_op_edit(op) && irk_require_successors(op.body, blocks, count) &&
                           ((!count && !irk_op_row_of(op)->structure) || give_successors(op, blocks, count)));
}

irk_region irk_op_add_region(irk_op op) {
    return begin_op_edit(op) ? give_region(op) : (irk_region){op.body, 0};
}

bool irk_op_set_operand(irk_op op, uint32_t position, irk_value value) {
    if (position >= irk_op_operand_count(op) || !value.index || value.body != op.body) {
        return irk_refuse_edit(op.body, "an operand is none, out of range or of another body");
    }
    if (!begin_op_edit(op) || !irk_require_operands(op.body, &value, 1)) {
        return false;
    }
    irk_operand_assign(op, irk_op_row_of(op)->first_operand + position, value.index);
    return end_op_edit(op, true);
}

bool irk_op_set_successor(irk_op op, uint32_t position, irk_block block) {
    if (position >= irk_op_successor_count(op) || !block.index || block.body != op.body) {
        return irk_refuse_edit(op.body, "a successor is none, out of range or of another body");
    }
    if (!begin_op_edit(op) || !irk_require_successors(op.body, &block, 1)) {
        return false;
    }
    op.body->rows.lists.items[irk_structure_row_of(op)->first_successor + position] = block.index;
    return end_op_edit(op, true);
}

bool irk_op_set_location(irk_op op, irk_attribute location) {
    if (!irk_begin_label_edit(op) || !irk_require_location(op.body, location)) {
        return false;
    }
    irk_op_row_of(op)->location = location.id ? location : irk_unknown_location(irk_op_module(op));
    return true;
}

bool irk_op_set_kind(irk_op op, const irk_op_kind *kind, irk_op_attributes attributes) {
    if (!kind || !irk_begin_label_edit(op)) {
        return false;
    }
    irk_op_row_of(op)->kind = kind->index;
    return irk_op_set_attributes(op, attributes);
}
