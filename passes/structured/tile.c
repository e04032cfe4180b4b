#include "passes/structured/tile.h"

#include "ir/ops/uses.h"

enum {
    MOST_TERMS = 256,
};

/* How an index differs between a tile and the first one, if that is the same at all of its points. */
typedef struct {
    int64_t step; /* Divides the difference, and is 0 if there is none. */
    bool is_uniform;
    bool rises; /* The index falls along no loop. */
} movement;

static int64_t common_divisor(int64_t left, int64_t right) {
    while (right) {
        int64_t rest = left % right;
        left = right;
        right = rest;
    }
    return left;
}

static movement movement_of(const irk_affine *map, irk_affine_term term, const int64_t *steps,
                            const movement *earlier) {
    if (term.kind < IRK_AFFINE_ADD) {
        return (movement){term.kind == IRK_AFFINE_DIMENSION ? steps[term.left] : 0, true, true};
    }
    movement left = earlier[term.left];
    movement right = earlier[term.right];
    if (term.kind == IRK_AFFINE_ADD) {
        return (movement){common_divisor(left.step, right.step), left.is_uniform && right.is_uniform,
                          left.rises && right.rises};
    }
    irk_affine_term operand = map->terms[term.right];
    if (operand.kind != IRK_AFFINE_CONSTANT || operand.left <= 0) {
        return (movement){0, left.is_uniform && !left.step && right.is_uniform && !right.step, false};
    }
    if (term.kind == IRK_AFFINE_MUL) {
        left.is_uniform &= !__builtin_mul_overflow(left.step, operand.left, &left.step);
        return left;
    }
    bool wraps = term.kind == IRK_AFFINE_MOD;
    return (movement){wraps ? 0 : left.step / operand.left, left.is_uniform && left.step % operand.left == 0,
                      left.rises && !wraps};
}

static void find_movements(const irk_affine *map, const int64_t *steps, movement *movements) {
    for (uint32_t i = 0; i < map->term_count; i++) {
        movements[i] = movement_of(map, map->terms[i], steps, movements);
    }
}

/* As in mlir-opt, an output that is a tensor is sliced even if no loop runs along it. */
static bool needs_slice(const irk_structured *view, uint32_t operand) {
    irk_affine map = irk_structured_map(view, operand);
    return irk_loops_used(&map) || (view->is_on_tensors && operand >= view->input_count);
}

static const char *check_operand(const irk_structured *view, const int64_t *steps, uint32_t operand) {
    irk_affine map = irk_structured_map(view, operand);
    if (map.term_count > MOST_TERMS) {
        return "an indexing map has more than 256 terms";
    }
    if (!irk_can_slice(irk_op_operand(view->op, operand))) {
        return "an operand is a memref whose layout has no strides";
    }
    movement movements[MOST_TERMS];
    find_movements(&map, steps, movements);
    for (uint32_t i = 0; i < map.result_count; i++) {
        movement index = movements[map.results[i].term];
        if (!index.is_uniform || (index.step && !index.rises)) {
            return "an indexing map runs backwards along a tiled loop, or divides it by what its tiles are "
                   "no "
                   "multiple of";
        }
        if (!irk_type_dimension(view->module, irk_op_operand_type(view->op, operand), i)) {
            return "an operand has no elements, and so no slices";
        }
    }
    return NULL;
}

/* The counters in a recipe cannot be told where the tile starts. */
static bool recipe_counts(const irk_structured *view) {
    return !view->body.index && (strstr(view->fact->recipe, "row") || strstr(view->fact->recipe, "column"));
}

const char *irk_check_tile(const irk_structured *view, const int64_t *steps) {
    const char *refusal =
        recipe_counts(view) ? "its body uses its counters but is no region; generalize it first" : NULL;
    for (uint32_t i = 0; i < view->operand_count && !refusal; i++) {
        refusal = needs_slice(view, i) ? check_operand(view, steps, i) : NULL;
    }
    return refusal;
}

/* A size that only an output tells is the better one: fusion can then see that the tiles cover that output.
 */
static irk_operand_dimension source_of_extent(const irk_structured *view, uint32_t loop) {
    irk_operand_dimension first = view->extents[loop];
    if (!irk_trace_size(irk_op_operand(view->op, first.operand), first.dimension).shaped.index) {
        return first;
    }
    for (uint32_t operand = view->input_count; operand < view->operand_count; operand++) {
        irk_affine map = irk_structured_map(view, operand);
        for (uint32_t i = 0; i < map.result_count; i++) {
            irk_affine_term term = irk_affine_result_term(&map, i);
            if (term.kind == IRK_AFFINE_DIMENSION && term.left == loop &&
                irk_type_dimension(view->module, irk_op_operand_type(view->op, operand), i) == IRK_DYNAMIC) {
                return (irk_operand_dimension){operand, i};
            }
        }
    }
    return first;
}

irk_mixed_number irk_build_extent(const irk_builder *builder, const irk_structured *view, uint32_t loop) {
    irk_operand_dimension source = source_of_extent(view, loop);
    return irk_build_size(builder, irk_op_operand(view->op, source.operand), source.dimension);
}

static void build_whole_loops(const irk_builder *builder, const irk_structured *view, irk_loop_set loops,
                              irk_tile *tile) {
    for (uint32_t i = 0; i < view->loop_count; i++) {
        if (loops & irk_loop_bit(i)) {
            tile->steps[i] = 0;
            tile->offsets[i] = irk_mixed_constant(0);
            tile->sizes[i] = irk_build_extent(builder, view, i);
        }
    }
}

void irk_build_whole_tile(const irk_builder *builder, const irk_structured *view, irk_tile *tile) {
    build_whole_loops(builder, view, irk_first_loops(view->loop_count), tile);
}

/* The minimum that bounds the last tile of a loop is positive. */
static bool may_be_empty(const irk_linear *size) {
    bool may = false;
    for (uint32_t i = 0; i < size->count; i++) {
        may |= !irk_op_is(irk_value_defining_op(size->terms[i].value), "affine.min");
    }
    return may || (!size->count && size->constant < 1);
}

static void build_window(const irk_builder *builder, const irk_affine *map, const irk_tile *tile,
                         irk_value whole, uint32_t dimension, irk_box *box) {
    static const irk_mixed_number origin[IRK_MAX_LOOPS];
    irk_linear offset = irk_index_add(builder, irk_index_of_map(builder, map, dimension, tile->offsets, 0),
                                      -1, irk_index_of_map(builder, map, dimension, origin, 0));
    irk_linear size = irk_index_add(builder, irk_index_of_map(builder, map, dimension, tile->sizes, -1), 1,
                                    irk_index_constant(1));
    box->offsets[dimension] = irk_build_index(builder, offset);
    if (!may_be_empty(&size)) {
        box->sizes[dimension] = irk_build_index(builder, size);
        return;
    }
    /* The window of a tile with no points may come out negative, or lie past the end. */
    irk_linear rest =
        irk_index_add(builder, irk_index_of(irk_build_size(builder, whole, dimension)), -1, offset);
    box->sizes[dimension] = irk_build_maximum(builder, irk_index_constant(0),
                                              irk_index_of(irk_build_minimum(builder, size, rest)));
}

void irk_build_operand_box(const irk_builder *builder, const irk_structured *view, const irk_tile *tile,
                           uint32_t operand, irk_box *box) {
    irk_value whole = irk_op_operand(view->op, operand);
    irk_affine map = irk_structured_map(view, operand);
    movement movements[MOST_TERMS];
    find_movements(&map, tile->steps, movements);
    box->rank = map.result_count;
    for (uint32_t i = 0; i < box->rank; i++) {
        irk_affine_term term = irk_affine_result_term(&map, i);
        box->strides[i] = irk_mixed_constant(1);
        if (term.kind == IRK_AFFINE_DIMENSION) {
            box->offsets[i] = tile->offsets[term.left];
            box->sizes[i] = tile->sizes[term.left];
        } else if (term.kind != IRK_AFFINE_CONSTANT && movements[map.results[i].term].rises) {
            build_window(builder, &map, tile, whole, i, box);
        } else {
            box->offsets[i] = irk_mixed_constant(0);
            box->sizes[i] = irk_build_size(builder, whole, i);
        }
    }
}

irk_op irk_next_loop_index(const irk_structured *view, irk_op after) {
    irk_op op = irk_walk_next_pre_order(after, view->op);
    while (op.index && !irk_op_facts_of(op)->loop_index.kind) {
        op = irk_op_is_structured(op) ? irk_walk_skip(op, view->op) : irk_walk_next_pre_order(op, view->op);
    }
    return op;
}

uint32_t irk_loop_of_index(irk_op index) {
    irk_attribute loop = irk_op_part_attribute(index, irk_op_facts_of(index)->loop_index);
    return (uint32_t)irk_attribute_integer(irk_op_module(index), loop) % IRK_MAX_LOOPS;
}

static void shift_counters(const irk_structured *view, const irk_tile *tile) {
    for (irk_op op = irk_next_loop_index(view, view->op); op.index;) {
        irk_op next = irk_next_loop_index(view, op);
        uint32_t loop = irk_loop_of_index(op);
        if (loop < view->loop_count && irk_mixed_static(tile->offsets[loop])) {
            irk_builder builder = irk_builder_before(op);
            irk_value inner = irk_op_result(irk_op_clone(op, builder.position, NULL), 0);
            irk_linear counter = irk_index_add(&builder, irk_index_of(tile->offsets[loop]), 1,
                                               irk_index_of(irk_mixed_of_value(inner)));
            irk_value whole = irk_build_index_value(&builder, irk_build_index(&builder, counter));
            irk_op_replace(op, &whole, 1);
        }
        op = next;
    }
}

void irk_restrict_to_tile(const irk_structured *view, const irk_tile *tile) {
    irk_builder builder = irk_builder_before(view->op);
    for (uint32_t i = 0; i < view->operand_count && irk_module_status(view->module) == IRK_OK; i++) {
        if (!needs_slice(view, i)) {
            continue;
        }
        irk_box box;
        irk_build_operand_box(&builder, view, tile, i, &box);
        irk_value slice = irk_build_slice(&builder, irk_op_operand(view->op, i), &box, 0);
        irk_op_set_operand(view->op, i, slice);
        if (view->is_on_tensors && i >= view->input_count) {
            irk_value_set_type(irk_op_result(view->op, i - view->input_count), irk_value_type(slice));
        }
    }
    shift_counters(view, tile);
}

/* The op of the body that holds a use. */
static irk_op user_in(irk_block body, irk_use use) {
    irk_op user = irk_use_op(use);
    while (!IRK_SAME(irk_op_block(user), body)) {
        user = irk_op_parent(user);
    }
    return user;
}

/* Whether the old element of one output bears on the new one of another; or memory ran out. */
static bool feeds_others(const irk_structured *view, uint32_t output) {
    irk_context *context = view->module->context;
    irk_value_vector pending = {0};
    irk_map seen = {0};
    bool feeds =
        !irk_vector_push(context, &pending, irk_block_argument(view->body, view->input_count + output));
    while (pending.count && !feeds) {
        irk_value value = irk_vector_pop(&pending);
        IRK_FOR_EACH_USE(use, value) {
            irk_op user = user_in(view->body, use);
            feeds |= !irk_op_next(user).index && irk_use_position(use) != output;
            for (uint32_t i = 0; i < irk_op_result_count(user) && !irk_map_get(&seen, user.index); i++) {
                feeds |= !irk_vector_push(context, &pending, irk_op_result(user, i));
            }
            feeds |= !irk_map_set(context, &seen, user.index, 1);
        }
    }
    irk_vector_free(context, &pending);
    irk_map_free(context, &seen);
    return feeds;
}

static irk_loop_set loops_of_output(const irk_structured *view, uint32_t output) {
    irk_affine map = irk_structured_map(view, view->input_count + output);
    return irk_loops_indexing(&map);
}

bool irk_can_tile_output(const irk_structured *view, uint32_t output) {
    irk_affine map = irk_structured_map(view, view->input_count + output);
    irk_loop_set loops = irk_loops_indexing(&map);
    int64_t steps[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < view->loop_count; i++) {
        steps[i] = (loops & irk_loop_bit(i)) != 0;
    }
    bool can = irk_affine_is_projected_permutation(&map, false) && !irk_check_tile(view, steps);
    /* An output that gathers from several tiles would be seen with only this one's share. */
    for (uint32_t i = 0; view->input_count + i < view->operand_count && can; i++) {
        can = !(loops & ~loops_of_output(view, i)) || (view->body.index && !feeds_others(view, i));
    }
    return can;
}

void irk_restrict_to_output(const irk_structured *view, uint32_t output, const irk_box *box) {
    irk_builder builder = irk_builder_before(view->op);
    irk_affine map = irk_structured_map(view, view->input_count + output);
    irk_tile tile;
    build_whole_loops(&builder, view, ~irk_loops_indexing(&map), &tile);
    for (uint32_t i = 0; i < map.result_count; i++) {
        int64_t loop = irk_affine_result_term(&map, i).left;
        tile.steps[loop] = 1;
        tile.offsets[loop] = box->offsets[i];
        tile.sizes[loop] = box->sizes[i];
    }
    irk_restrict_to_tile(view, &tile);
}
