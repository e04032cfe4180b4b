/* The tensors of partial results, and the ops that merge them. */
#include "passes/structured/reductions.h"

static const char *check_output(const irk_structured *view, uint32_t operand, uint32_t added_rank) {
    irk_affine map = irk_structured_map(view, operand);
    if (!irk_affine_is_projected_permutation(&map, false) || (irk_loops_used(&map) & view->reductions)) {
        return "the indices of an output are no distinct parallel loops";
    }
    if (map.result_count + added_rank > IRK_MAX_LOOPS) {
        return "the partial results would have more than 64 dimensions";
    }
    irk_combiner combiner;
    const char *refusal = irk_find_combiner(view, operand, &combiner);
    return refusal || irk_neutral_element(&combiner).id ? refusal
                                                        : "the reduction has no neutral element in its type";
}

const char *irk_check_partials(const irk_structured *view, uint32_t added_rank) {
    if (!view->is_on_tensors || !view->reductions) {
        return "the op is no reduction on tensors";
    }
    const char *refusal = irk_check_plain(view);
    for (uint32_t i = view->input_count; i < view->operand_count && !refusal; i++) {
        refusal = check_output(view, i, added_rank);
    }
    return refusal;
}

static irk_op build_merge(irk_value partial, irk_value output, irk_op combiner, uint32_t position,
                          uint32_t count) {
    irk_builder builder = irk_builder_after(irk_value_defining_op(partial));
    irk_module *module = irk_builder_module(&builder);
    int64_t dimensions[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < count; i++) {
        dimensions[i] = position + i;
    }
    irk_op merge = irk_build(
        &builder, "linalg.reduce",
        (irk_op_parts){
            IRK_OPERANDS(partial, output), IRK_RESULTS(irk_value_type(output)),
            IRK_ATTRIBUTES(IRK_NAMED("dimensions", irk_dense_array_attribute(module, 64, dimensions, count))),
            .region_count = 1});
    irk_block body = irk_block_create(irk_op_region(merge, 0), (irk_block){0});
    builder.position = irk_at_end(body);
    irk_op copy = irk_op_clone(combiner, builder.position, NULL);
    for (uint32_t i = 0; i < 2; i++) {
        irk_op_set_operand(copy, i,
                           irk_block_add_argument(body, irk_op_result_type(combiner, 0), builder.location));
    }
    irk_build(&builder, "linalg.yield", (irk_op_parts){IRK_OPERANDS(irk_op_result(copy, 0))});
    return merge;
}

static irk_partial build_partial(const irk_structured *view, const irk_partial_shape *shape,
                                 uint32_t operand) {
    irk_builder builder = irk_builder_before(view->op);
    irk_value output = irk_op_operand(view->op, operand);
    irk_value result = irk_op_result(view->op, operand - view->input_count);
    irk_combiner combiner = {0};
    irk_find_combiner(view, operand, &combiner);
    irk_relax_combiner(&combiner);

    irk_box box;
    irk_build_whole_box(&builder, output, &box);
    uint32_t position = IRK_MIN(shape->position, box.rank);
    memmove(box.sizes + position + shape->count, box.sizes + position,
            (box.rank - position) * sizeof *box.sizes);
    memcpy(box.sizes + position, shape->sizes, shape->count * sizeof *box.sizes);
    irk_value empty = irk_build_empty(&builder, box.sizes, box.rank + shape->count,
                                      irk_operand_element(view, operand), shape->allocates);
    irk_op fill = irk_build_named(&builder, "linalg.fill",
                                  irk_build_constant(&builder, irk_neutral_element(&combiner)), empty);
    irk_op_set_operand(view->op, operand, irk_op_result(fill, 0));
    irk_value_set_type(result, irk_value_type(empty));

    irk_op merge = build_merge(result, output, combiner.op, position, shape->count);
    irk_value_replace_uses(result, irk_op_result(merge, 0));
    irk_op_set_operand(merge, 0, result);
    return (irk_partial){irk_value_defining_op(empty), fill, merge};
}

void irk_build_partials(const irk_structured *view, const irk_partial_shape *shape,
                        irk_partial_vector *partials) {
    for (uint32_t i = view->input_count; i < view->operand_count && irk_module_status(view->module) == IRK_OK;
         i++) {
        irk_partial partial = build_partial(view, shape, i);
        (void)irk_vector_push(view->module->context, partials, partial);
    }
}
