#include "passes/structured/nest.h"

#include "ir/analysis/structured.h"

/* `parts` has the operands before the inits. */
static irk_op open_loop(irk_builder *builder, const char *name, irk_op_parts parts, uint32_t rank,
                        const irk_value *inits, uint32_t init_count) {
    irk_module *module = irk_builder_module(builder);
    irk_value_vector operands = {0};
    irk_type_vector types = {0};
    bool is_listed = irk_vector_reserve(module->context, &operands, parts.operand_count + init_count);
    for (uint32_t i = 0; i < parts.operand_count && is_listed; i++) {
        operands.items[operands.count++] = parts.operands[i];
    }
    for (uint32_t i = 0; i < init_count && is_listed; i++) {
        operands.items[operands.count++] = inits[i];
        is_listed = irk_vector_push(module->context, &types, irk_value_type(inits[i]));
    }
    parts.operands = operands.items;
    parts.operand_count = operands.count;
    parts.result_types = types.items;
    parts.result_count = types.count;
    parts.region_count = 1;
    irk_op loop = is_listed ? irk_build(builder, name, parts) : (irk_op){builder->position.block.body, 0};
    irk_block body = irk_block_create(irk_op_region(loop, 0), (irk_block){0});
    for (uint32_t i = 0; i < rank + types.count; i++) {
        irk_block_add_argument(body, i < rank ? irk_index_type(module) : types.items[i - rank],
                               builder->location);
    }
    builder->position = irk_at_end(body);
    irk_vector_free(module->context, &operands);
    irk_vector_free(module->context, &types);
    return loop;
}

irk_op irk_open_for(irk_builder *builder, irk_value lower, irk_value upper, irk_value step,
                    const irk_value *inits, uint32_t init_count) {
    irk_op loop =
        open_loop(builder, "scf.for", (irk_op_parts){IRK_OPERANDS(lower, upper, step)}, 1, inits, init_count);
    irk_op yield =
        irk_build(builder, "scf.yield", (irk_op_parts){.operands = inits, .operand_count = init_count});
    for (uint32_t i = 0; i < init_count; i++) {
        irk_op_set_operand(yield, i, irk_nest_carried(loop, i));
    }
    builder->position = irk_before(yield);
    return loop;
}

irk_op irk_open_forall(irk_builder *builder, const irk_mixed_number *trips, uint32_t rank,
                       const irk_value *inits, uint32_t init_count, irk_attribute mapping) {
    irk_module *module = irk_builder_module(builder);
    int64_t zeros[IRK_MAX_LOOPS] = {0};
    int64_t ones[IRK_MAX_LOOPS];
    int64_t uppers[IRK_MAX_LOOPS];
    irk_value operands[IRK_MAX_LOOPS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < rank; i++) {
        ones[i] = 1;
        uppers[i] = irk_mixed_static(trips[i]);
        operands[count] = trips[i].value;
        count += trips[i].value.index != 0;
    }
    irk_attribute segments = irk_dense_array_attribute(module, 32, (int64_t[]){0, count, 0, init_count}, 4);
    irk_op_parts parts = {
        IRK_ATTRIBUTES(IRK_NAMED("staticLowerBound", irk_dense_array_attribute(module, 64, zeros, rank)),
                       IRK_NAMED("staticUpperBound", irk_dense_array_attribute(module, 64, uppers, rank)),
                       IRK_NAMED("staticStep", irk_dense_array_attribute(module, 64, ones, rank)),
                       IRK_NAMED("operandSegmentSizes", segments), IRK_NAMED("mapping", mapping)),
        .operands = operands, .operand_count = count};
    irk_op loop = open_loop(builder, "scf.forall", parts, rank, inits, init_count);
    irk_op end = irk_build(builder, "scf.forall.in_parallel", (irk_op_parts){.region_count = 1});
    irk_block_create(irk_op_region(end, 0), (irk_block){0});
    builder->position = irk_before(end);
    return loop;
}

static irk_mixed_number forall_entry(irk_op forall, const char *numbers, const char *group,
                                     uint32_t counter) {
    irk_mixed_number entry = irk_mixed_entry(forall, numbers, group, counter);
    return entry.value.index ? irk_mixed_of_value(entry.value) : entry;
}

irk_nest_range irk_nest_range_of(irk_op loop, uint32_t counter) {
    if (irk_op_is(loop, "scf.forall")) {
        return (irk_nest_range){forall_entry(loop, "staticLowerBound", "dynamicLowerBound", counter),
                                forall_entry(loop, "staticUpperBound", "dynamicUpperBound", counter),
                                forall_entry(loop, "staticStep", "dynamicStep", counter)};
    }
    return (irk_nest_range){irk_mixed_of_value(irk_op_operand(loop, 0)),
                            irk_mixed_of_value(irk_op_operand(loop, 1)),
                            irk_mixed_of_value(irk_op_operand(loop, 2))};
}
