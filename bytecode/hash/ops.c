/* Digests of ops. Each body is one stream in pre-order, which its digest replaces when it ends. Values and
 * blocks are numbered in their body by first mention, so a use may come before its definition. */
#include "bytecode/hash/hasher.h"

/* What stands next in a region. */
enum {
    END_OF_REGION,
    BLOCK,
    OP,
};

typedef struct {
    irk_index_vector values;
    irk_index_vector blocks;
    uint32_t mention_count;
} numbering;

/* The regions of one op that are being hashed. */
typedef struct {
    irk_region region;
    irk_block next_block;
    irk_op next_op;
    size_t stream_start;
    bool starts_body;
    bool unloads_body;
} frame;

typedef struct {
    irk_hasher *hasher;
    irk_context *context;
    IRK_VECTOR(frame) frames;
    IRK_VECTOR(numbering) numberings; /* One for each depth of bodies, kept for reuse. */
    uint32_t body_depth;
    irk_map outer_numbers; /* For the root's own body, which may be far larger than the root. */
} op_hasher;

static bool enter_body(op_hasher *state, const irk_body *body) {
    if (state->body_depth == state->numberings.count &&
        !irk_vector_push(state->context, &state->numberings, (numbering){0})) {
        return false;
    }
    numbering *numbers = &state->numberings.items[state->body_depth++];
    numbers->values.count = 0;
    numbers->blocks.count = 0;
    numbers->mention_count = 0;
    return irk_vector_resize(state->context, &numbers->values, body->rows.values.count) &&
           irk_vector_resize(state->context, &numbers->blocks, body->rows.blocks.count);
}

static uint64_t outer_number(op_hasher *state, uint64_t key) {
    if (!irk_map_get(&state->outer_numbers, key)) {
        irk_map_set(state->context, &state->outer_numbers, key, state->outer_numbers.count + 1ULL);
    }
    return irk_map_get(&state->outer_numbers, key);
}

static void mention(op_hasher *state, bool is_block, uint32_t index) {
    if (!state->body_depth) {
        irk_write_varint(&state->hasher->stream, outer_number(state, irk_pair(is_block, index)));
        return;
    }
    numbering *numbers = &state->numberings.items[state->body_depth - 1];
    uint32_t *number = is_block ? &numbers->blocks.items[index] : &numbers->values.items[index];
    if (!*number) {
        *number = ++numbers->mention_count;
    }
    irk_write_varint(&state->hasher->stream, *number);
}

static void write_entry(irk_hasher *hasher, irk_entry entry) {
    irk_write_digest(&hasher->stream, irk_hash_entry(hasher, entry));
}

static void define(op_hasher *state, irk_value value) {
    mention(state, false, value.index);
    write_entry(state->hasher, irk_value_type(value).id);
}

static void write_block(op_hasher *state, irk_block block) {
    irk_write_varint(&state->hasher->stream, BLOCK);
    mention(state, true, block.index);
    irk_write_varint(&state->hasher->stream, irk_block_argument_count(block));
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        define(state, irk_block_argument(block, i));
        if (state->hasher->flags & IRK_HASH_LOCATIONS) {
            write_entry(state->hasher, irk_value_location(irk_block_argument(block, i)).id);
        }
    }
}

static bool open_regions(op_hasher *state, irk_op op) {
    irk_body *inner = irk_op_inner_body(op);
    frame opened = {.stream_start = state->hasher->stream.size,
                    .starts_body = inner != NULL,
                    .unloads_body = inner && !atomic_load(&inner->is_loaded)};
    opened.region = irk_op_region(op, 0);
    opened.next_block = irk_region_first_block(opened.region);
    return opened.region.index && (!inner || enter_body(state, inner)) &&
           irk_vector_push(state->context, &state->frames, opened);
}

static bool write_op(op_hasher *state, irk_op op) {
    irk_hasher *hasher = state->hasher;
    irk_buffer *stream = &hasher->stream;
    irk_write_varint(stream, OP);
    irk_write_digest(stream, irk_hash_labels(hasher, op));
    if (hasher->flags & IRK_HASH_LOCATIONS) {
        write_entry(hasher, irk_op_location(op).id);
    }
    irk_write_varint(stream, irk_op_operand_count(op));
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        mention(state, false, irk_op_operand(op, i).index);
    }
    irk_write_varint(stream, irk_op_result_count(op));
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        define(state, irk_op_result(op, i));
    }
    irk_write_varint(stream, irk_op_successor_count(op));
    for (uint32_t i = 0; i < irk_op_successor_count(op); i++) {
        mention(state, true, irk_op_successor(op, i).index);
    }
    irk_write_flagged(stream, irk_op_region_count(op), irk_op_inner_body(op) != NULL);
    return !irk_op_region_count(op) || open_regions(state, op);
}

static void end_region(op_hasher *state, frame *open) {
    irk_buffer *stream = &state->hasher->stream;
    irk_write_varint(stream, END_OF_REGION);
    open->region = irk_region_next(open->region);
    open->next_block = irk_region_first_block(open->region);
    if (open->region.index) {
        return;
    }
    if (open->starts_body) {
        irk_write_digest(stream, irk_digest_take(stream, open->stream_start));
        state->body_depth--;
    }
    if (open->unloads_body) {
        irk_body_unload(open->region.body);
    }
    state->frames.count--;
}

static bool step(op_hasher *state) {
    frame *open = irk_vector_last(&state->frames);
    irk_op op = open->next_op;
    if (op.index) {
        open->next_op = irk_op_next(op);
        return write_op(state, op);
    }
    if (open->next_block.index) {
        write_block(state, open->next_block);
        open->next_op = irk_block_first_op(open->next_block);
        open->next_block = irk_block_next(open->next_block);
    } else {
        end_region(state, open);
    }
    return true;
}

irk_digest irk_hash_op(irk_hasher *hasher, irk_op op) {
    op_hasher state = {.hasher = hasher, .context = hasher->module->context};
    size_t start = hasher->stream.size;
    bool is_going = write_op(&state, op);
    while (is_going && state.frames.count) {
        is_going = step(&state);
    }
    for (uint32_t i = 0; i < state.numberings.count; i++) {
        irk_vector_free(state.context, &state.numberings.items[i].values);
        irk_vector_free(state.context, &state.numberings.items[i].blocks);
    }
    irk_vector_free(state.context, &state.numberings);
    irk_vector_free(state.context, &state.frames);
    irk_map_free(state.context, &state.outer_numbers);
    return irk_digest_take(&hasher->stream, start);
}
