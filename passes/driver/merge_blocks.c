/* Merges blocks that do the same to different values from outside, which become new arguments. */
#include "ir/analysis/facts.h"
#include "ir/ops/uses.h"
#include "passes/driver/bodies.h"
#include "passes/driver/equivalence.h"
#include "passes/driver/regions.h"

typedef struct {

    irk_op branch;
    uint32_t position;
    uint32_t next; /* Counted from 1, like `first_edges`. */
} incoming_edge;

typedef struct {
    irk_module *module;
    irk_index_vector first_edges; /* For each block. */
    IRK_VECTOR(incoming_edge) edges;
    irk_index_vector starts;
    IRK_VECTOR(bool) is_dropped; /* For each value. */
    irk_map twins;               /* For the values of a block, those of the block it is compared with. */
    irk_index_vector differing;  /* Pairs of operands, by their place in the body. */
} merger;

static irk_context *context_of(const merger *state) {
    return state->module->context;
}

/* False if a branch is not known, or memory ran out. */
static bool index_edges(merger *state, irk_region region) {
    state->edges.count = 0;
    if (!irk_vector_resize(context_of(state), &state->first_edges, region.body->rows.blocks.count)) {
        return false;
    }
    IRK_FOR_EACH_BLOCK(block, region) {
        state->first_edges.items[block.index] = 0;
    }
    IRK_FOR_EACH_BLOCK(block, region) {
        irk_op branch = irk_block_last_op(block);
        for (uint32_t i = 0; i < irk_op_successor_count(branch); i++) {
            uint32_t *first = &state->first_edges.items[irk_op_successor(branch, i).index];
            if (!irk_op_kind_of(branch)->hooks.branch ||
                !irk_vector_push(context_of(state), &state->edges, (incoming_edge){branch, i, *first})) {
                return false;
            }
            *first = state->edges.count;
        }
    }
    return true;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define FOR_EACH_EDGE(at, state, block)                                                                      \
    for (uint32_t at = (state)->first_edges.items[(block).index]; at; at = (state)->edges.items[at - 1].next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The value that every edge gives to an argument; none if they differ. */
static irk_value common_value(merger *state, irk_block block, uint32_t argument) {
    irk_value common = {block.body, 0};
    FOR_EACH_EDGE(at, state, block) {
        incoming_edge edge = state->edges.items[at - 1];
        if (!irk_op_read_branch(edge.branch, &state->starts)) {
            return (irk_value){block.body, 0};
        }
        irk_value given = irk_op_operand(edge.branch, state->starts.items[edge.position] + argument);
        if (common.index && given.index != common.index) {
            return (irk_value){block.body, 0};
        }
        common = given;
    }
    return common;
}

static bool drop_redundant_arguments(merger *state, irk_region region) {
    bool is_changed = false;
    if (!irk_vector_resize(context_of(state), &state->is_dropped, region.body->rows.values.count)) {
        return false;
    }
    IRK_FOR_EACH_BLOCK(block, region) {
        for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
            irk_value argument = irk_block_argument(block, i);
            irk_value common = common_value(state, block, i);
            if (common.index && common.index != argument.index && irk_value_replace_uses(argument, common)) {
                is_changed = state->is_dropped.items[argument.index] = true;
            }
        }
    }
    IRK_FOR_EACH_BLOCK(block, region) {
        irk_drop_forwarded_operands(irk_block_last_op(block), state->is_dropped.items);
    }
    IRK_FOR_EACH_BLOCK(block, region) {
        irk_drop_arguments(block, state->is_dropped.items);
    }
    return is_changed;
}

static bool is_used_outside(irk_value value) {
    IRK_FOR_EACH_USE(use, value) {
        if (irk_op_block(irk_use_op(use)).index != irk_value_block(value).index) {
            return true;
        }
    }
    return false;
}

/* A hash of the block's shape, or 0 if it has regions, values that other blocks use, or an op that depends on
 * which lanes run it. */
static uint64_t hash_block(irk_block block) {
    uint64_t hash = irk_block_argument_count(block);
    bool is_closed = true;
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        is_closed = is_closed && !is_used_outside(irk_block_argument(block, i));
    }
    IRK_FOR_EACH_OP(op, block) {
        hash = irk_hash_mix(hash, irk_op_hash_looks(op));
        is_closed = is_closed && !irk_op_region_count(op) && !irk_op_facts_of(op)->is_convergent;
        for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
            is_closed = is_closed && !is_used_outside(irk_op_result(op, i));
        }
        for (uint32_t i = 0; i < irk_op_successor_count(op); i++) {
            hash = irk_hash_mix(hash, irk_op_successor(op, i).index);
        }
    }
    return is_closed ? hash >> 1U | 1U : 0;
}

static bool have_one_type(irk_value left, irk_value right) {
    return irk_type_equal(left.body->module, irk_value_type(left), irk_value_type(right));
}

static bool compare_ops(merger *state, irk_op op, irk_op twin) {
    bool is_alike = twin.index && irk_ops_look_alike(op, twin);
    for (uint32_t i = 0; i < irk_op_successor_count(op) && is_alike; i++) {
        is_alike = IRK_SAME(irk_op_successor(op, i), irk_op_successor(twin, i));
    }
    for (uint32_t i = 0; i < irk_op_operand_count(op) && is_alike; i++) {
        irk_value own = irk_op_operand(op, i);
        irk_value other = irk_op_operand(twin, i);
        if (IRK_SAME(irk_value_block(own), irk_op_block(op)) ||
            IRK_SAME(irk_value_block(other), irk_op_block(twin))) {
            is_alike = irk_map_get(&state->twins, own.index) == other.index;
        } else if (own.index != other.index) {
            is_alike =
                have_one_type(own, other) &&
                irk_vector_push(context_of(state), &state->differing, irk_op_row_of(op)->first_operand + i) &&
                irk_vector_push(context_of(state), &state->differing, irk_op_row_of(twin)->first_operand + i);
        }
    }
    for (uint32_t i = 0; i < irk_op_result_count(op) && is_alike; i++) {
        is_alike = irk_map_set(context_of(state), &state->twins, irk_op_result(op, i).index,
                               irk_op_result(twin, i).index);
    }
    return is_alike;
}

static bool compare_blocks(merger *state, irk_block block, irk_block twin) {
    irk_map_free(context_of(state), &state->twins);
    state->differing.count = 0;
    bool is_alike = irk_block_argument_count(block) == irk_block_argument_count(twin);
    for (uint32_t i = 0; i < irk_block_argument_count(block) && is_alike; i++) {
        irk_value own = irk_block_argument(block, i);
        irk_value other = irk_block_argument(twin, i);
        is_alike = have_one_type(own, other) &&
                   irk_map_set(context_of(state), &state->twins, own.index, other.index);
    }
    irk_op other = irk_block_first_op(twin);
    for (irk_op op = irk_block_first_op(block); op.index && is_alike; op = irk_op_next(op)) {
        is_alike = compare_ops(state, op, other);
        other = irk_op_next(other);
    }
    return is_alike && !other.index;
}

static bool append_forwarded(merger *state, incoming_edge edge, const irk_value_vector *extra) {
    irk_op branch = edge.branch;
    if (irk_op_is_erased(branch)) {
        return true;
    }
    irk_value_vector operands = {0};
    bool is_done = irk_op_read_branch(branch, &state->starts);
    uint32_t end = is_done ? state->starts.items[edge.position + 1] : 0;
    is_done = is_done && irk_append_operands(branch, 0, end, &operands);
    for (uint32_t i = 0; i < extra->count && is_done; i++) {
        is_done = irk_vector_push(context_of(state), &operands, extra->items[i]);
    }
    for (uint32_t i = edge.position + 1; i < state->starts.count; i++) {
        state->starts.items[i] += extra->count;
    }
    is_done = is_done && irk_append_operands(branch, end, irk_op_operand_count(branch) - end, &operands) &&
              irk_op_set_operands(branch, operands.items, operands.count) &&
              irk_op_kind_of(branch)->hooks.branch->write(branch, state->starts.items);
    irk_vector_free(context_of(state), &operands);
    return is_done;
}

static bool merge_into(merger *state, irk_block kept, irk_block twin) {
    irk_value_vector extras[2] = {0};
    bool is_done = true;
    for (uint32_t i = 0; i < state->differing.count && is_done; i++) {
        irk_use use = {kept.body, state->differing.items[i]};
        irk_value value = {kept.body, kept.body->rows.operands.items[use.index]};
        is_done = irk_vector_push(context_of(state), &extras[i % 2], value) &&
                  (i % 2 || irk_op_set_operand(irk_use_op(use), irk_use_position(use),
                                               irk_block_add_argument(kept, irk_value_type(value),
                                                                      irk_value_location(value))));
    }
    for (uint32_t at = extras[0].count ? state->first_edges.items[kept.index] : 0; at && is_done;
         at = state->edges.items[at - 1].next) {
        is_done = append_forwarded(state, state->edges.items[at - 1], &extras[0]);
    }
    while (state->first_edges.items[twin.index] && is_done) {
        uint32_t at = state->first_edges.items[twin.index];
        incoming_edge *edge = &state->edges.items[at - 1];
        is_done =
            append_forwarded(state, *edge, &extras[1]) &&
            (irk_op_is_erased(edge->branch) || irk_op_set_successor(edge->branch, edge->position, kept));
        state->first_edges.items[twin.index] = edge->next;
        edge->next = state->first_edges.items[kept.index];
        state->first_edges.items[kept.index] = at;
    }
    irk_vector_free(context_of(state), &extras[0]);
    irk_vector_free(context_of(state), &extras[1]);
    return is_done && irk_block_erase(twin);
}

/* Each block is compared with the first of its hash only, which keeps the cost linear. */
static bool merge_in_region(merger *state, irk_region region) {
    irk_map first_by_hash = {0};
    bool is_changed = false;
    for (irk_block block = irk_block_next(irk_region_first_block(region)); block.index;) {
        irk_block next = irk_block_next(block);
        uint64_t hash = hash_block(block);
        irk_block first = {region.body, hash ? (uint32_t)irk_map_get(&first_by_hash, hash) : 0};
        if (hash && !first.index) {
            irk_map_set(context_of(state), &first_by_hash, hash, block.index);
        }
        is_changed |= first.index && compare_blocks(state, first, block) && merge_into(state, first, block);
        block = next;
    }
    irk_map_free(context_of(state), &first_by_hash);
    return is_changed;
}

bool irk_merge_blocks(irk_op root) {
    merger state = {.module = irk_op_module(root)};
    irk_region_vector regions = {0};
    bool is_changed = false;
    bool is_listed = irk_list_branching_regions(root, &regions);
    for (uint32_t i = 0; i < regions.count && is_listed; i++) {
        irk_region region = regions.items[i];
        is_changed |= index_edges(&state, region) && merge_in_region(&state, region);
        is_changed |= index_edges(&state, region) && drop_redundant_arguments(&state, region);
    }
    irk_vector_free(context_of(&state), &regions);
    irk_vector_free(context_of(&state), &state.first_edges);
    irk_vector_free(context_of(&state), &state.edges);
    irk_vector_free(context_of(&state), &state.starts);
    irk_vector_free(context_of(&state), &state.is_dropped);
    irk_vector_free(context_of(&state), &state.differing);
    irk_map_free(context_of(&state), &state.twins);
    return is_changed;
}
