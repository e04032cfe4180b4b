/* Cuts a reduction into a parallel loop and a shorter reduction. */
#include "dialects/common/folding.h"
#include "passes/structured/bounds.h"
#include "passes/structured/reductions.h"

static uint32_t first_reduction(const irk_structured *view) {
    return (uint32_t)__builtin_ctzll(view->reductions);
}

const char *irk_check_split(const irk_structured *view, const irk_split *split) {
    const char *refusal = irk_check_partials(view, 1);
    if (refusal) {
        return refusal;
    }
    if (split->scales && split->is_inner) {
        return "inner_parallel does not go with use_scaling_algorithm";
    }
    irk_interval extent = irk_extent_interval(view, first_reduction(view));
    if (split->factor < 2 || extent.least != extent.most || !extent.most || extent.most % split->factor) {
        return "the split_factor must be above 1, and divide the reduction's constant extent";
    }
    for (uint32_t i = 0; i < view->operand_count; i++) {
        irk_affine map = irk_structured_map(view, i);
        if (i >= view->input_count && (split->position < 0 || split->position > map.result_count)) {
            return "the insert_split_dimension is past the rank of an output";
        }
        if (view->loop_count == IRK_MAX_LOOPS || map.result_count > IRK_MAX_LOOPS / 2) {
            return "the op has too many loops or dimensions to get more";
        }
        if (irk_value_is_memref(irk_op_operand(view->op, i))) {
            return "the op is no reduction on tensors";
        }
    }
    return NULL;
}

/* The counter of `loop` is `outer * sizes[1] + inner`. */
typedef struct {
    const irk_structured *view;
    const irk_split *split;
    uint32_t loop;
    int64_t sizes[2];
    uint32_t halves[2]; /* The new places of the outer and the inner loop. */
    uint32_t parallel;  /* The one of them that is added. */
} splitter;

static uint32_t new_place(const splitter *work, int64_t loop) {
    return (uint32_t)loop + (loop >= work->parallel);
}

static splitter plan_split(const irk_structured *view, const irk_split *split) {
    splitter work = {view, split, .loop = first_reduction(view)};
    int64_t rest = irk_extent_interval(view, work.loop).most / split->factor;
    bool factor_is_inner = split->is_inner || split->scales;
    work.sizes[factor_is_inner] = split->factor;
    work.sizes[!factor_is_inner] = rest;
    work.parallel = factor_is_inner ? work.loop + split->is_inner : (uint32_t)split->position;
    work.halves[split->is_inner] = work.parallel;
    work.halves[!split->is_inner] = new_place(&work, work.loop);
    return work;
}

static bool is_expanded(const splitter *work, const irk_affine *map, uint32_t position) {
    irk_affine_term term = irk_affine_result_term(map, position);
    return !work->split->scales && term.kind == IRK_AFFINE_DIMENSION && term.left == work->loop;
}

static irk_affine_expression new_loop(irk_affine_builder *builder, uint32_t place) {
    return irk_affine_leaf(builder, IRK_AFFINE_DIMENSION, place);
}

static irk_affine_expression new_term(const splitter *work, irk_affine_builder *builder, irk_affine_term term,
                                      const irk_affine_expression *earlier) {
    irk_affine_kind kind = (irk_affine_kind)term.kind;
    if (kind >= IRK_AFFINE_ADD) {
        return irk_affine_binary(builder, kind, earlier[term.left], earlier[term.right]);
    }
    if (kind != IRK_AFFINE_DIMENSION || term.left != work->loop) {
        return irk_affine_leaf(builder, kind,
                               kind == IRK_AFFINE_DIMENSION ? new_place(work, term.left) : term.left);
    }
    irk_affine_expression start =
        irk_affine_binary(builder, IRK_AFFINE_MUL, new_loop(builder, work->halves[0]),
                          irk_affine_leaf(builder, IRK_AFFINE_CONSTANT, work->sizes[1]));
    return irk_affine_binary(builder, IRK_AFFINE_ADD, start, new_loop(builder, work->halves[1]));
}

static irk_attribute new_map(const splitter *work, uint32_t operand) {
    irk_module *module = work->view->module;
    irk_affine map = irk_structured_map(work->view, operand);
    irk_affine_builder builder = {.module = module};
    irk_index_vector terms = {0};
    if (!irk_vector_resize(module->context, &terms, map.term_count)) {
        return (irk_attribute){0};
    }
    for (uint32_t i = 0; i < map.term_count; i++) {
        terms.items[i] = new_term(work, &builder, map.terms[i], terms.items);
    }
    for (uint32_t i = 0; i <= map.result_count; i++) {
        if (operand >= work->view->input_count && i == work->split->position) {
            irk_affine_add_result(&builder, new_loop(&builder, work->parallel), false);
        }
        if (i < map.result_count && is_expanded(work, &map, i)) {
            irk_affine_add_result(&builder, new_loop(&builder, work->halves[0]), false);
            irk_affine_add_result(&builder, new_loop(&builder, work->halves[1]), false);
        } else if (i < map.result_count) {
            irk_affine_add_result(&builder, terms.items[map.results[i].term], false);
        }
    }
    irk_vector_free(module->context, &terms);
    return irk_affine_finish(&builder, IRK_ATTRIBUTE_AFFINE_MAP, work->view->loop_count + 1, 0);
}

static void expand_input(const splitter *work, uint32_t operand) {
    const irk_structured *view = work->view;
    irk_module *module = view->module;
    irk_builder builder = irk_builder_before(view->op);
    irk_affine map = irk_structured_map(view, operand);
    irk_value input = irk_op_operand(view->op, operand);
    irk_box box;
    irk_build_whole_box(&builder, input, &box);
    irk_mixed_number sizes[IRK_MAX_LOOPS];
    uint32_t lengths[IRK_MAX_LOOPS];
    uint32_t rank = 0;
    for (uint32_t i = 0; i < box.rank; i++) {
        lengths[i] = 1 + is_expanded(work, &map, i);
        if (lengths[i] == 2) {
            box.sizes[i] = irk_mixed_constant(work->sizes[0] * work->sizes[1]);
            sizes[rank++] = irk_mixed_constant(work->sizes[0]);
        }
        sizes[rank++] = lengths[i] == 2 ? irk_mixed_constant(work->sizes[1]) : box.sizes[i];
    }
    irk_type type = irk_value_type(input);
    irk_split_sizes expanded = irk_split_mixed(sizes, rank);
    irk_value operands[1 + IRK_MAX_LOOPS] = {irk_build_shape_cast(
        &builder, input,
        irk_type_with_sizes(module, type, irk_split_mixed(box.sizes, box.rank).numbers, box.rank))};
    memcpy(operands + 1, expanded.values, expanded.value_count * sizeof *operands);
    irk_op_parts parts = {
        IRK_RESULTS(irk_type_with_sizes(module, type, expanded.numbers, rank)),
        IRK_ATTRIBUTES(
            IRK_NAMED("reassociation", irk_reassociation(module, lengths, box.rank)),
            IRK_NAMED("static_output_shape", irk_dense_array_attribute(module, 64, expanded.numbers, rank))),
        .operands = operands, .operand_count = 1 + expanded.value_count};
    irk_op_set_operand(view->op, operand, irk_build_value(&builder, "tensor.expand_shape", parts));
}

static irk_linear build_counter(const irk_builder *builder, uint32_t place) {
    irk_module *module = irk_builder_module(builder);
    irk_attribute loop = irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), place);
    return irk_index_of(irk_mixed_of_value(irk_build_value(
        builder, "linalg.index",
        (irk_op_parts){IRK_RESULTS(irk_index_type(module)), IRK_ATTRIBUTES(IRK_NAMED("dim", loop))})));
}

static void renumber_counters(const splitter *work) {
    const irk_structured *view = work->view;
    for (irk_op op = irk_next_loop_index(view, view->op); op.index;) {
        irk_op next = irk_next_loop_index(view, op);
        irk_builder builder = irk_builder_before(op);
        uint32_t loop = irk_loop_of_index(op);
        irk_linear counter =
            build_counter(&builder, loop == work->loop ? work->halves[1] : new_place(work, loop));
        if (loop == work->loop) {
            counter =
                irk_index_add(&builder, counter, work->sizes[1], build_counter(&builder, work->halves[0]));
        }
        irk_fold_to_value(op, irk_build_index_value(&builder, irk_build_index(&builder, counter)));
        op = next;
    }
}

/* With scaled maps no index is just the inner loop, so one more input tells its extent. */
static void add_shape_input(const splitter *work, irk_structured *split, irk_attribute *maps) {
    irk_builder builder = irk_builder_before(split->op);
    irk_type flag = irk_integer_type(split->module, 1, IRK_SIGNLESS);
    irk_mixed_number sizes[] = {irk_mixed_constant(work->sizes[0]), irk_mixed_constant(work->sizes[1])};
    uint32_t place = split->input_count;
    uint32_t output_count = split->operand_count - place;
    irk_value_vector operands = {0};
    if (irk_append_operands(split->op, 0, place, &operands) &&
        irk_vector_push(split->module->context, &operands,
                        irk_build_empty(&builder, sizes, 2, flag, false)) &&
        irk_append_operands(split->op, place, output_count, &operands)) {
        irk_op_set_operands(split->op, operands.items, operands.count);
    }
    irk_vector_free(split->module->context, &operands);
    irk_block_add_argument(split->body, flag, builder.location);
    for (uint32_t i = 0; i < output_count; i++) {
        irk_value old = irk_block_argument(split->body, place);
        irk_value_replace_uses(old,
                               irk_block_add_argument(split->body, irk_value_type(old), builder.location));
        irk_block_erase_argument(split->body, place);
    }
    memmove(maps + place + 1, maps + place, output_count * sizeof *maps);
    maps[place] = irk_projection_map(split->module, split->loop_count, work->halves, 2);
    split->input_count++;
    split->operand_count++;
}

static void restructure(const splitter *work, irk_attribute *maps) {
    const irk_structured *view = work->view;
    irk_structured split = *view;
    irk_loop_set outside = irk_first_loops(work->parallel);
    split.loop_count++;
    split.reductions = (view->reductions & outside) | ((view->reductions & ~outside) << 1U);
    for (uint32_t i = 0; i < view->operand_count; i++) {
        irk_affine map = irk_structured_map(view, i);
        maps[i] = new_map(work, i);
        if (!work->split->scales && (irk_loops_indexing(&map) & irk_loop_bit(work->loop))) {
            expand_input(work, i);
        }
    }
    if (work->split->scales) {
        add_shape_input(work, &split, maps);
    }
    split.maps = irk_array_attribute(view->module, maps, split.operand_count);
    irk_make_generic(&split);
}

void irk_split_reduction(const irk_structured *view, const irk_split *split, irk_partial_vector *partials) {
    splitter work = plan_split(view, split);
    irk_partial_shape shape = {
        {irk_mixed_constant(work.sizes[split->is_inner])}, 1, (uint32_t)split->position, split->allocates};
    irk_generalize(view);
    irk_build_partials(view, &shape, partials);
    renumber_counters(&work);
    irk_attribute_vector maps = {0};
    if (irk_vector_resize(view->module->context, &maps, view->operand_count + 1)) {
        restructure(&work, maps.items);
    }
    irk_vector_free(view->module->context, &maps);
    for (uint32_t i = 0; i < partials->count; i++) {
        irk_structured merge;
        if (!irk_structured_view(partials->items[i].merge, &merge)) {
            irk_generalize(&merge);
        }
    }
}
