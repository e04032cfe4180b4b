#include "passes/loop/internal.h"

#include "ir/ops/groups.h"
#include "ir/ops/width.h"

int64_t irk_loop_largest_count(irk_op loop) {
    uint32_t width = irk_value_width(irk_loop_counter(loop));
    uint32_t bits = width - !irk_loop_is_unsigned(loop);
    return bits >= 63 ? INT64_MAX : (int64_t)((1ULL << bits) - 1);
}

bool irk_loop_can_count_to(irk_op loop, int64_t size) {
    return size <= irk_loop_largest_count(loop);
}

const char *irk_loop_check_budget(irk_op loop, int64_t copies) {
    uint64_t size = 0;
    IRK_WALK_PRE_ORDER(op, loop) {
        size += sizeof(irk_op_row);
    }
    size_t left = irk_memory_left(irk_op_context(loop));
    bool fits = (uint64_t)copies <= IRK_MIN(left, IRK_MAX_TABLE_SIZE * sizeof(irk_op_row)) / IRK_MAX(size, 1);
    return fits ? NULL : "the copies of the loop's body would exceed the memory limit";
}

irk_value irk_build_advanced(const irk_builder *builder, irk_value base, irk_value step, int64_t count) {
    irk_value factor = irk_build_integer(builder, irk_value_type(step), count);
    return irk_build_binary(builder, "arith.addi", base,
                            irk_build_binary(builder, "arith.muli", step, factor));
}

irk_value irk_build_distance(const irk_builder *builder, irk_op loop) {
    irk_value lower = irk_op_operand(loop, IRK_LOWER_BOUND);
    irk_value upper = irk_build_binary(builder, irk_loop_is_unsigned(loop) ? "arith.maxui" : "arith.maxsi",
                                       irk_op_operand(loop, IRK_UPPER_BOUND), lower);
    return irk_build_binary(builder, "arith.subi", upper, lower);
}

irk_value irk_build_positive_step(const irk_builder *builder, irk_op loop) {
    irk_value step = irk_op_operand(loop, IRK_STEP);
    if (irk_counter_of(loop, 0).step) {
        return step;
    }
    return irk_build_binary(builder, "arith.maxui", step, irk_loop_constant(builder, loop, 1));
}

irk_value irk_build_last_whole_stride(const irk_builder *builder, irk_op loop, irk_value stride) {
    irk_value distance = irk_build_distance(builder, loop);
    irk_value left_over = irk_build_binary(builder, "arith.remui", distance, stride);
    return irk_build_binary(builder, "arith.addi", irk_op_operand(loop, IRK_LOWER_BOUND),
                            irk_build_binary(builder, "arith.subi", distance, left_over));
}

irk_value irk_build_comparison(const irk_builder *builder, irk_predicate predicate, irk_value left,
                               irk_value right) {
    irk_module *module = irk_builder_module(builder);
    irk_attribute number =
        irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), predicate);
    return irk_build_value(builder, "arith.cmpi",
                           (irk_op_parts){IRK_OPERANDS(left, right),
                                          IRK_RESULTS(irk_integer_type(module, 1, IRK_SIGNLESS)),
                                          IRK_ATTRIBUTES(IRK_NAMED("predicate", number))});
}

irk_value irk_build_choice(const irk_builder *builder, irk_value condition, irk_value if_true,
                           irk_value if_false) {
    return irk_build_value(
        builder, "arith.select",
        (irk_op_parts){IRK_OPERANDS(condition, if_true, if_false), IRK_RESULTS(irk_value_type(if_true))});
}

irk_op irk_loop_append_copy(irk_op loop) {
    irk_op copy = irk_op_clone(loop, irk_after(loop), NULL);
    for (uint32_t i = 0; copy.index && i < irk_op_result_count(loop); i++) {
        irk_value_replace_uses(irk_op_result(loop, i), irk_op_result(copy, i));
        irk_op_set_operand(copy, irk_loop_init_position(copy, i), irk_op_result(loop, i));
    }
    return copy;
}

bool irk_list_captures(irk_op op, irk_value_vector *captures) {
    irk_context *context = irk_op_context(op);
    irk_map seen = {0};
    bool is_whole = true;
    IRK_WALK_POST_ORDER(user, op) {
        for (uint32_t i = 0; is_whole && i < irk_op_operand_count(user); i++) {
            irk_value value = irk_op_operand(user, i);
            if (!irk_map_get(&seen, IRK_HANDLE_KEY(value))) {
                is_whole = irk_map_set(context, &seen, IRK_HANDLE_KEY(value), 1) &&
                           (irk_is_defined_inside(value, op) || irk_vector_push(context, captures, value));
            }
        }
    }
    irk_map_free(context, &seen);
    return is_whole;
}

irk_op irk_loop_create_like(const irk_builder *builder, irk_op model, const irk_value_vector *inits) {
    irk_context *context = irk_op_context(model);
    irk_value_vector operands = {0};
    irk_type_vector types = {0};
    irk_append_operands(model, 0, irk_op_operand_count(model), &operands);
    for (uint32_t i = 0; i < inits->count; i++) {
        (void)irk_vector_push(context, &types, irk_value_type(inits->items[i]));
    }
    irk_op_parts parts = {.kind = irk_op_kind_of(model),
                          .location = builder->location,
                          .operands = operands.items,
                          .operand_count = operands.count,
                          .result_types = types.items,
                          .result_count = types.count,
                          .region_count = 1};
    irk_op_attributes attributes = {.properties = irk_op_attributes_of(model).properties};
    irk_op loop = irk_op_create_with(builder->position, &parts, attributes);
    irk_op_set_operand_group(loop, irk_op_is(model, "scf.for") ? "initArgs" : "outputs", inits->items,
                             inits->count);
    irk_block body = irk_block_create(irk_op_region(loop, 0), (irk_block){0});
    uint32_t counter_count = irk_block_argument_count(irk_loop_body(model)) - irk_op_result_count(model);
    for (uint32_t i = 0; i < counter_count + types.count; i++) {
        irk_type type =
            i < counter_count ? irk_value_type(irk_loop_counter(model)) : types.items[i - counter_count];
        irk_block_add_argument(body, type, builder->location);
    }
    irk_vector_free(context, &operands);
    irk_vector_free(context, &types);
    return loop;
}

bool irk_clone_ops(irk_op first, irk_op last, irk_position position, irk_mapping *mapping) {
    for (irk_op op = first; irk_op_clone(op, position, mapping).index; op = irk_op_next(op)) {
        if (IRK_SAME(op, last)) {
            return true;
        }
    }
    return false;
}

bool irk_loop_promote(irk_op loop) {
    if (irk_op_is(loop, "scf.forall")) {
        return irk_forall_promote(loop);
    }
    irk_trip_range range;
    if (!irk_loop_constant_range(loop, &range) || range.trips != 1) {
        return false;
    }
    if (irk_value_is_used(irk_loop_counter(loop))) {
        irk_builder builder = irk_builder_before(loop);
        irk_value_replace_uses(irk_loop_counter(loop), irk_op_is(loop, "scf.for")
                                                           ? irk_op_operand(loop, IRK_LOWER_BOUND)
                                                           : irk_loop_constant(&builder, loop, range.lower));
    }
    for (uint32_t i = 0; i < irk_op_result_count(loop); i++) {
        irk_value_replace_uses(irk_loop_carried(loop, i), irk_loop_init(loop, i));
    }
    return irk_replace_by_block(loop, irk_loop_body(loop));
}
