/* Hoists the reading and writing of a part of a carried tensor out of a loop, which then carries the part.
 * That is sound if the tensor flows straight from the loop's argument to its yield, and nothing on the way
 * touches the part but that one read and, after it, that one write. */
#include "ir/analysis/access.h"
#include "ir/analysis/effects.h"
#include "ir/entries/affine.h"
#include "ir/ops/groups.h"
#include "ir/ops/uses.h"
#include "passes/loop/internal.h"

enum {
    /* Loops inside one another that a tensor is followed through. */
    DEEPEST_NEST = 64,
};

/* How an op without effects reads or writes a part of a tensor, which may be all of it; or NULL. */
static const irk_access_fact *subset_fact(irk_op op, uint32_t effects) {
    const irk_op_facts *facts = irk_op_facts_of(op);
    const irk_access_fact *fact = facts->accesses;
    bool is_subset = facts->access_count == 1 && (fact->effects & effects) == fact->effects &&
                     fact->footprint.coverage >= IRK_TRANSFER && fact->footprint.data.kind &&
                     irk_op_result_count(op) == 1 && irk_op_is_effect_free(op);
    return is_subset ? fact : NULL;
}

static bool is_read(irk_op op) {
    return subset_fact(op, IRK_EFFECT_READ) != NULL;
}

static bool is_write(irk_op op) {
    return subset_fact(op, IRK_EFFECT_WRITE) != NULL;
}

/* The rest are for reads and writes only. */
static const irk_footprint *footprint_of(irk_op op) {
    return &irk_op_facts_of(op)->accesses->footprint;
}

static bool is_transfer(irk_op op) {
    return footprint_of(op)->coverage == IRK_TRANSFER;
}

static uint32_t tensor_position(irk_op op) {
    return irk_op_part_span(op, irk_op_facts_of(op)->accesses->memory).start;
}

static irk_value tensor_of(irk_op op) {
    return irk_op_operand(op, tensor_position(op));
}

static uint32_t part_position(irk_op write) {
    return irk_op_part_span(write, footprint_of(write)->data).start;
}

static irk_type part_type(irk_op op) {
    return irk_op_part_type(op, footprint_of(op)->data);
}

static irk_extent extent_of(irk_op op, uint32_t dimension) {
    return irk_footprint_extent(op, footprint_of(op), tensor_of(op), dimension);
}

static bool ends_before(const irk_extent *first, const irk_extent *second) {
    if (!irk_linear_is_at_least(first->stride, 1) || !irk_linear_is_at_least(second->stride, 1)) {
        return false;
    }
    irk_linear gap = irk_linear_add(second->offset, -1, first->offset);
    return irk_linear_is_at_least(irk_linear_add(gap, -first->stride.constant, first->size), 0);
}

static bool are_disjoint(irk_op left, irk_op right, uint32_t rank) {
    for (uint32_t i = 0; i < rank; i++) {
        irk_extent first = extent_of(left, i);
        irk_extent second = extent_of(right, i);
        if (ends_before(&first, &second) || ends_before(&second, &first)) {
            return true;
        }
    }
    return false;
}

static bool are_equal(irk_linear left, irk_linear right) {
    irk_linear difference = irk_linear_add(left, -1, right);
    return irk_linear_is_constant(&difference) && !difference.constant;
}

/* Whether a transfer reaches each lane of its vector, so that no padding comes in. */
static bool is_whole(irk_op transfer) {
    irk_module *module = irk_op_module(transfer);
    irk_affine map = irk_affine_of(module, irk_op_attribute(transfer, "permutation_map"));
    irk_type tensor = irk_value_type(tensor_of(transfer));
    for (uint32_t i = 0; i < map.result_count; i++) {
        if (irk_array_integer(module, irk_op_attribute(transfer, "in_bounds"), i)) {
            continue;
        }
        uint32_t dimension = (uint32_t)irk_affine_result_term(&map, i).left;
        irk_extent covered = extent_of(transfer, dimension);
        irk_linear size = {.constant = irk_type_dimension(module, tensor, dimension)};
        if (size.constant == IRK_DYNAMIC ||
            !irk_linear_is_at_least(irk_linear_add(size, -1, irk_linear_add(covered.offset, 1, covered.size)),
                                    0)) {
            return false;
        }
    }
    return !irk_op_span(transfer, "mask").count;
}

/* Whether a read gives back exactly what the write put there. */
static bool are_paired(irk_op read, irk_op write, uint32_t rank) {
    irk_module *module = irk_op_module(read);
    if (!irk_type_equal(module, part_type(read), part_type(write)) ||
        (is_transfer(read) && (!is_whole(read) || !is_whole(write) ||
                               !irk_attribute_equal(module, irk_op_attribute(read, "permutation_map"),
                                                    irk_op_attribute(write, "permutation_map"))))) {
        return false;
    }
    for (uint32_t i = 0; i < rank; i++) {
        irk_extent first = extent_of(read, i);
        irk_extent second = extent_of(write, i);
        if (!are_equal(first.offset, second.offset) || !are_equal(first.stride, second.stride) ||
            !(is_transfer(read) || are_equal(first.size, second.size))) {
            return false;
        }
    }
    return true;
}

static bool list_accesses(irk_op loop, uint32_t position, uint32_t depth, irk_op_vector *accesses);

/* Lists the reads of a version of the tensor and then its write, and gives the next version; none if it has
 * another kind of use, or if it forks. */
static irk_value list_uses(irk_value tensor, uint32_t depth, irk_op_vector *accesses) {
    irk_value none = {tensor.body, 0};
    irk_use onward = {0};
    IRK_FOR_EACH_USE(use, tensor) {
        irk_op user = irk_use_op(use);
        if (is_read(user) && irk_use_position(use) == tensor_position(user)) {
            (void)irk_vector_push(irk_op_context(user), accesses, user);
        } else if (onward.index) {
            return none;
        } else {
            onward = use;
        }
    }
    irk_op user = irk_use_op(onward);
    if (!onward.index || !IRK_SAME(irk_op_block(user), irk_value_block(tensor))) {
        return none;
    }
    if (irk_op_is(user, "scf.for")) {
        uint32_t position = irk_use_position(onward) - IRK_CONTROL_COUNT;
        return list_accesses(user, position, depth + 1, accesses) ? irk_op_result(user, position) : none;
    }
    return is_write(user) && irk_use_position(onward) == tensor_position(user) &&
                   irk_vector_push(irk_op_context(user), accesses, user)
               ? irk_op_result(user, 0)
               : none;
}

static bool list_accesses(irk_op loop, uint32_t position, uint32_t depth, irk_op_vector *accesses) {
    irk_value last = irk_op_operand(irk_loop_terminator(loop), position);
    irk_value tensor = irk_loop_carried(loop, position);
    while (depth < DEEPEST_NEST && tensor.index && !IRK_SAME(tensor, last)) {
        tensor = list_uses(tensor, depth, accesses);
    }
    return IRK_SAME(tensor, last) && irk_value_has_one_use(last);
}

static bool is_movable(irk_op op, irk_op loop) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        bool is_carried = i == tensor_position(op) || (is_write(op) && i == part_position(op));
        if (!is_carried && irk_is_defined_inside(irk_op_operand(op, i), loop)) {
            return false;
        }
    }
    return IRK_SAME(irk_op_parent(op), loop);
}

/* The write that can leave the loop with the read at `position`, or none. */
static irk_op find_partner(irk_op loop, const irk_op_vector *accesses, uint32_t position) {
    irk_op none = {loop.body, 0};
    irk_op read = accesses->items[position];
    if (!is_read(read) || !is_movable(read, loop)) {
        return none;
    }
    uint32_t rank = irk_type_rank(irk_op_module(loop), irk_value_type(tensor_of(read)));
    irk_op partner = none;
    for (uint32_t i = 0; i < accesses->count; i++) {
        irk_op other = accesses->items[i];
        if (i == position || are_disjoint(read, other, rank)) {
            continue;
        }
        if (partner.index || i < position || !is_write(other) || !is_movable(other, loop) ||
            !are_paired(read, other, rank)) {
            return none;
        }
        partner = other;
    }
    return partner;
}

static bool append_operand(irk_op op, irk_value value) {
    irk_value_vector operands = {0};
    bool is_done = irk_append_operands(op, 0, irk_op_operand_count(op), &operands) &&
                   irk_vector_push(irk_op_context(op), &operands, value) &&
                   irk_op_set_operands(op, operands.items, operands.count);
    irk_vector_free(irk_op_context(op), &operands);
    return is_done;
}

/* Replaces the loop by one that also carries `init`; none if memory ran out. */
static irk_op carry_one_more(irk_op loop, irk_value init) {
    irk_type_vector types = {0};
    irk_op grown = irk_append_result_types(loop, &types) &&
                           irk_vector_push(irk_op_context(loop), &types, irk_value_type(init))
                       ? irk_rebuild_with_results(loop, &types)
                       : (irk_op){loop.body, 0};
    irk_vector_free(irk_op_context(loop), &types);
    bool is_done =
        grown.index && append_operand(grown, init) && irk_replace_by_results(loop, grown, 0) &&
        irk_block_add_argument(irk_loop_body(grown), irk_value_type(init), irk_value_location(init)).index;
    return is_done ? grown : (irk_op){loop.body, 0};
}

static irk_op hoist_pair(irk_op loop, uint32_t position, irk_op read, irk_op write) {
    uint32_t added = irk_op_result_count(loop);
    irk_value part = irk_op_result(read, 0);
    irk_op grown = carry_one_more(loop, part);
    if (!grown.index) {
        return grown;
    }
    append_operand(irk_loop_terminator(grown), irk_op_operand(write, part_position(write)));
    irk_value_replace_uses(part, irk_loop_carried(grown, added));
    irk_op_set_operand(grown, irk_loop_init_position(grown, added), part);
    irk_op_move(read, irk_before(grown), NULL);
    irk_op_set_operand(read, tensor_position(read), irk_loop_init(grown, position));

    irk_value_replace_uses(irk_op_result(write, 0), tensor_of(write));
    irk_op_move(write, irk_after(grown), NULL);
    irk_value_replace_uses(irk_op_result(grown, position), irk_op_result(write, 0));
    irk_op_set_operand(write, part_position(write), irk_op_result(grown, added));
    irk_op_set_operand(write, tensor_position(write), irk_op_result(grown, position));
    return grown;
}

/* Whether the part is in bounds, or the loop would access it anyway. */
static bool may_run_before(irk_op loop, irk_op read, irk_op write) {
    irk_op op = irk_block_first_op(irk_loop_body(loop));
    while (!IRK_SAME(op, read) && irk_op_falls_through(op)) {
        op = irk_op_next(op);
    }
    return (IRK_SAME(op, read) && irk_loop_surely_runs(loop)) ||
           (irk_op_is_speculatable(read) && irk_op_is_speculatable(write));
}

/* Returns whether it hoisted a pair, and so replaced `*loop`. */
static bool hoist_one(irk_op *loop, uint32_t position, const irk_proof *proof, irk_op_vector *accesses) {
    accesses->count = 0;
    if (!list_accesses(*loop, position, 0, accesses) || irk_module_status(irk_op_module(*loop)) != IRK_OK) {
        return false;
    }
    for (uint32_t i = 0; i < accesses->count; i++) {
        irk_op write = find_partner(*loop, accesses, i);
        if (write.index && (proof->is_assumed || may_run_before(*loop, accesses->items[i], write))) {
            *loop = hoist_pair(*loop, position, accesses->items[i], write);
            return loop->index != 0;
        }
    }
    return false;
}

void irk_loop_hoist_subsets(irk_op loop, const irk_proof *proof) {
    irk_context *context = irk_op_context(loop);
    irk_op_vector accesses = {0};
    for (uint32_t position = 0; irk_op_is(loop, "scf.for") && position < irk_op_result_count(loop);) {
        position += !hoist_one(&loop, position, proof, &accesses);
    }
    irk_vector_free(context, &accesses);
}
