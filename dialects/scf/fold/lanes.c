/* An op hands values on through channels. All operand lists that feed a channel, and all value lists that it
 * fills, are equally long; a lane is one position in them. A lane goes if it always carries one value from
 * outside, if it repeats another, or if nothing reads it. */
#include "dialects/scf/fold/hooks.h"
#include "ir/ops/uses.h"

enum {
    MANY_SOURCES = -1,
};

typedef struct {
    irk_op op;
    uint32_t first;
} feed;

typedef struct {
    IRK_VECTOR(feed) feeds;
    irk_block block; /* Whose last arguments it fills, or none. */
    bool fills_results;
    uint32_t lane_count;
    int64_t
        *sources; /* For each lane the one value that reaches it, 0 if none is known yet, or MANY_SOURCES. */
} channel;

typedef struct {
    irk_op op;
    channel channels[2];
    uint32_t channel_count;
} flow;

static irk_value fed_value(const channel *path, uint32_t position, uint32_t lane) {
    return irk_op_operand(path->feeds.items[position].op, path->feeds.items[position].first + lane);
}

static uint32_t first_argument(const channel *path) {
    return irk_block_argument_count(path->block) - path->lane_count;
}

/* The argument or the result that a lane fills; none if there is no such. */
static irk_value reader(const flow *state, const channel *path, uint32_t lane, bool is_result) {
    if (is_result) {
        return path->fills_results ? irk_op_result(state->op, lane) : (irk_value){state->op.body, 0};
    }
    return irk_block_argument(path->block, first_argument(path) + lane);
}

static bool add_feed(channel *path, irk_op op) {
    return irk_vector_push(irk_op_context(op), &path->feeds,
                           (feed){op, irk_op_operand_count(op) - path->lane_count});
}

static bool describe(flow *state) {
    irk_op op = state->op;
    channel *outward = &state->channels[state->channel_count++];
    *outward = (channel){.block = {op.body, 0}, .fills_results = true, .lane_count = irk_op_result_count(op)};
    if (irk_op_is(op, "scf.while")) {
        channel *inward = &state->channels[state->channel_count++];
        *inward = (channel){.block = irk_op_entry_block(op, 0), .lane_count = irk_op_operand_count(op)};
        outward->block = irk_op_entry_block(op, 1);
        return add_feed(outward, irk_region_terminator(op, 0)) && add_feed(inward, op) &&
               add_feed(inward, irk_region_terminator(op, 1));
    }
    if (irk_op_is(op, "scf.for")) {
        outward->block = irk_op_entry_block(op, 0);
        return add_feed(outward, op) && add_feed(outward, irk_region_terminator(op, 0));
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            irk_op last = irk_block_last_op(block);
            bool is_yield = irk_op_is(last, "scf.yield");
            /* Some other terminator might leave the region in a way that is not known. */
            if (is_yield ? !add_feed(outward, last) : !irk_op_has_trait(last, IRK_TRAIT_BRANCH)) {
                return false;
            }
        }
    }
    return true;
}

/* What is known to reach a value: itself, unless it is the argument of a lane. */
static int64_t source_of(const flow *state, irk_value value) {
    for (uint32_t i = 0; i < state->channel_count && !irk_value_defining_op(value).index; i++) {
        const channel *path = &state->channels[i];
        if (IRK_SAME(irk_value_block(value), path->block) &&
            irk_value_position(value) >= first_argument(path)) {
            return path->sources[irk_value_position(value) - first_argument(path)];
        }
    }
    return irk_comes_from_outside(state->op, value) ? (int64_t)value.index : MANY_SOURCES;
}

static bool spread_sources(const flow *state, const channel *path) {
    bool is_changed = false;
    for (uint32_t lane = 0; lane < path->lane_count; lane++) {
        int64_t *known = &path->sources[lane];
        for (uint32_t i = 0; i < path->feeds.count && *known != MANY_SOURCES; i++) {
            int64_t source = source_of(state, fed_value(path, i, lane));
            if (source && source != *known) {
                *known = *known ? MANY_SOURCES : source;
                is_changed = true;
            }
        }
    }
    return is_changed;
}

static bool redirect(irk_value value, irk_value replacement) {
    return irk_value_is_used(value) && irk_value_replace_uses(value, replacement);
}

static bool bypass_invariant_lanes(const flow *state, const channel *path) {
    bool is_changed = false;
    for (uint32_t lane = 0; lane < path->lane_count; lane++) {
        irk_value source = {state->op.body, (uint32_t)path->sources[lane]};
        /* In a graph region an op can use its own result. */
        if (path->sources[lane] > 0 && !IRK_SAME(irk_value_defining_op(source), state->op)) {
            is_changed |= redirect(reader(state, path, lane, false), source);
            is_changed |= redirect(reader(state, path, lane, true), source);
        }
    }
    return is_changed;
}

static bool are_fed_alike(const channel *path, uint32_t lane, uint32_t other) {
    bool is_alike = path->feeds.count > 0;
    for (uint32_t i = 0; i < path->feeds.count && is_alike; i++) {
        is_alike = IRK_SAME(fed_value(path, i, lane), fed_value(path, i, other));
    }
    return is_alike;
}

static bool bypass_repeated_lanes(const flow *state, const channel *path) {
    irk_map lanes_by_hash = {0};
    bool is_changed = false;
    for (uint32_t lane = 0; lane < path->lane_count && path->lane_count > 1; lane++) {
        uint64_t hash = 0;
        for (uint32_t i = 0; i < path->feeds.count; i++) {
            hash = irk_hash_mix(hash, fed_value(path, i, lane).index) >> 1U;
        }
        uint32_t earlier = (uint32_t)irk_map_get(&lanes_by_hash, hash);
        if (!earlier) {
            irk_map_set(irk_op_context(state->op), &lanes_by_hash, hash, lane + 1);
        } else if (are_fed_alike(path, lane, earlier - 1)) {
            is_changed |= redirect(reader(state, path, lane, false), reader(state, path, earlier - 1, false));
            is_changed |= redirect(reader(state, path, lane, true), reader(state, path, earlier - 1, true));
        }
    }
    irk_map_free(irk_op_context(state->op), &lanes_by_hash);
    return is_changed;
}

static bool drop_fed_operands(feed from, const irk_index_vector *kept) {
    irk_value_vector operands = {0};
    bool is_done = irk_append_operands(from.op, 0, from.first, &operands);
    for (uint32_t i = 0; i < kept->count && is_done; i++) {
        is_done = irk_append_operands(from.op, from.first + kept->items[i], 1, &operands);
    }
    is_done = is_done && irk_op_set_operands(from.op, operands.items, operands.count);
    irk_vector_free(irk_op_context(from.op), &operands);
    return is_done;
}

static bool drop_results(irk_op op, const irk_index_vector *kept) {
    irk_context *context = irk_op_context(op);
    irk_type_vector types = {0};
    irk_value_vector values = {0};
    bool is_done = irk_vector_resize(context, &types, kept->count) &&
                   irk_vector_resize(context, &values, irk_op_result_count(op));
    for (uint32_t i = 0; i < kept->count && is_done; i++) {
        types.items[i] = irk_op_result_type(op, kept->items[i]);
    }
    irk_op rebuilt = is_done ? irk_rebuild_with_results(op, &types) : (irk_op){op.body, 0};
    for (uint32_t i = 0; i < values.count; i++) {
        values.items[i] = (irk_value){op.body, 0};
    }
    for (uint32_t i = 0; i < kept->count && is_done; i++) {
        values.items[kept->items[i]] = irk_op_result(rebuilt, i);
    }
    is_done = rebuilt.index && irk_op_replace(op, values.items, values.count);
    irk_vector_free(context, &values);
    irk_vector_free(context, &types);
    return is_done;
}

static bool drop_lanes(const flow *state, const channel *path, const irk_index_vector *kept) {
    bool is_done = true;
    for (uint32_t i = 0; i < path->feeds.count && is_done; i++) {
        is_done = drop_fed_operands(path->feeds.items[i], kept);
    }
    uint32_t first = first_argument(path);
    for (uint32_t lane = path->lane_count, left = kept->count; lane > 0 && path->block.index; lane--) {
        if (left && kept->items[left - 1] == lane - 1) {
            left--;
        } else {
            irk_block_erase_argument(path->block, first + lane - 1);
        }
    }
    return is_done && (!path->fills_results || drop_results(state->op, kept));
}

static bool drop_unread_lanes(const flow *state, const channel *path) {
    irk_index_vector kept = {0};
    bool is_listed = true;
    for (uint32_t lane = 0; lane < path->lane_count && is_listed; lane++) {
        if (irk_value_is_used(reader(state, path, lane, false)) ||
            irk_value_is_used(reader(state, path, lane, true))) {
            is_listed = irk_vector_push(irk_op_context(state->op), &kept, lane);
        }
    }
    bool is_changed = is_listed && kept.count < path->lane_count && drop_lanes(state, path, &kept);
    irk_vector_free(irk_op_context(state->op), &kept);
    return is_changed;
}

static bool simplify(flow *state, int64_t *sources) {
    channel *outward = &state->channels[0];
    channel *inward = &state->channels[1];
    outward->sources = sources;
    inward->sources = sources + outward->lane_count;
    while (spread_sources(state, inward) || spread_sources(state, outward)) {
    }
    bool is_changed = bypass_invariant_lanes(state, inward);
    is_changed |= bypass_invariant_lanes(state, outward);
    return drop_unread_lanes(state, inward) || drop_unread_lanes(state, outward) ||
           bypass_repeated_lanes(state, inward) || bypass_repeated_lanes(state, outward) || is_changed;
}

bool irk_simplify_lanes(irk_op op) {
    irk_context *context = irk_op_context(op);
    flow state = {.op = op};
    irk_number_vector sources = {0};
    bool is_changed =
        describe(&state) &&
        irk_vector_resize(context, &sources, state.channels[0].lane_count + state.channels[1].lane_count) &&
        sources.count && simplify(&state, sources.items);
    irk_vector_free(context, &sources);
    irk_vector_free(context, &state.channels[0].feeds);
    irk_vector_free(context, &state.channels[1].feeds);
    return is_changed;
}
