/* Lowers the parallel loops of `scf`. */
#include "ir/ops/groups.h"
#include "passes/loop/internal.h"

static uint32_t rank_of(irk_op loop) {
    return irk_block_argument_count(irk_loop_body(loop));
}

/* A lower bound, an upper bound or a step. */
static irk_mixed_number forall_bound(irk_op forall, uint32_t control, uint32_t dimension) {
    static const char *const lists[IRK_CONTROL_COUNT] = {"staticLowerBound", "staticUpperBound",
                                                         "staticStep"};
    static const char *const groups[IRK_CONTROL_COUNT] = {"dynamicLowerBound", "dynamicUpperBound",
                                                          "dynamicStep"};
    return irk_mixed_entry(forall, lists[control], groups[control], dimension);
}

static irk_value build_bound(const irk_builder *builder, irk_op loop, irk_mixed_number bound) {
    return bound.value.index ? bound.value : irk_loop_constant(builder, loop, bound.number);
}

/* Lists all lower bounds, all upper bounds and all steps. */
static bool list_control(const irk_builder *builder, irk_op loop, irk_value_vector *control) {
    irk_module *module = irk_op_module(loop);
    if (irk_op_is(loop, "scf.parallel")) {
        return irk_append_operands(loop, 0, IRK_CONTROL_COUNT * rank_of(loop), control);
    }

    for (uint32_t i = 0; i < IRK_CONTROL_COUNT * rank_of(loop); i++) {
        irk_value value =
            build_bound(builder, loop, forall_bound(loop, i / rank_of(loop), i % rank_of(loop)));
        if (!irk_vector_push(module->context, control, value)) {
            return false;
        }
    }
    return true;
}

/* Creates a loop that takes over `count` counters of `old` from `first` on, and puts the builder inside it.
 */
static irk_op open_loop(irk_builder *builder, const char *name, irk_op_parts parts, irk_op old,
                        irk_span counters) {
    parts.region_count = 1;
    irk_op loop = irk_build(builder, name, parts);
    irk_block body = irk_block_create(irk_op_region(loop, 0), (irk_block){0});
    for (uint32_t i = 0; i < counters.count; i++) {
        irk_value counter = irk_block_argument(irk_loop_body(old), counters.start + i);
        irk_value_replace_uses(
            counter, irk_block_add_argument(body, irk_value_type(counter), irk_value_location(counter)));
    }
    builder->position = irk_at_end(body);
    builder->position = irk_before(
        irk_build(builder, irk_op_is(loop, "scf.for") ? "scf.yield" : "scf.reduce", (irk_op_parts){0}));
    return loop;
}

static void finish(const irk_builder *builder, irk_op old, irk_value_vector *control) {
    irk_op_erase(irk_loop_terminator(old));
    irk_block_move_ops(irk_loop_body(old), builder->position);
    irk_op_erase(old);
    irk_vector_free(irk_op_context(old), control);
}

const char *irk_loop_to_nest(irk_op loop, irk_op_vector *loops) {
    if (!(irk_op_is(loop, "scf.forall") || irk_op_is(loop, "scf.parallel")) || irk_op_result_count(loop)) {
        return "only a parallel loop without results can become a nest of scf.for";
    }
    irk_builder builder = irk_builder_before(loop);
    irk_value_vector control = {0};
    bool is_going = list_control(&builder, loop, &control);
    for (uint32_t i = 0, rank = rank_of(loop); i < rank && is_going; i++) {
        irk_op level = open_loop(&builder, "scf.for",
                                 (irk_op_parts){IRK_OPERANDS(control.items[i], control.items[rank + i],
                                                             control.items[(2 * rank) + i])},
                                 loop, (irk_span){i, 1});
        is_going = irk_vector_push(irk_op_context(loop), loops, level);
    }
    finish(&builder, loop, &control);
    return NULL;
}

const char *irk_forall_to_parallel(irk_op forall, irk_op *parallel) {
    if (!irk_op_is(forall, "scf.forall") || irk_op_result_count(forall) || !rank_of(forall)) {
        return "only an scf.forall with counters and without shared outputs can become an scf.parallel";
    }
    irk_builder builder = irk_builder_before(forall);
    irk_value_vector control = {0};
    list_control(&builder, forall, &control);
    int64_t rank = rank_of(forall);
    irk_attribute segments =
        irk_dense_array_attribute(irk_op_module(forall), 32, (int64_t[]){rank, rank, rank, 0}, 4);
    *parallel =
        open_loop(&builder, "scf.parallel",
                  (irk_op_parts){IRK_ATTRIBUTES(IRK_NAMED("operandSegmentSizes", segments),
                                                IRK_NAMED("mapping", irk_op_attribute(forall, "mapping"))),
                                 .operands = control.items, .operand_count = control.count},
                  forall, (irk_span){0, rank_of(forall)});
    finish(&builder, forall, &control);
    return NULL;
}

static irk_block insertions_of(irk_op forall) {
    return irk_op_entry_block(irk_loop_terminator(forall), 0);
}

static bool can_promote(irk_op forall, uint32_t rank) {
    for (uint32_t i = 0; i < rank; i++) {
        irk_loop_range range = {forall_bound(forall, IRK_LOWER_BOUND, i),
                                forall_bound(forall, IRK_UPPER_BOUND, i), forall_bound(forall, IRK_STEP, i),
                                false};
        if (irk_classify_range(range) != IRK_RUNS_ONCE) {
            return false;
        }
    }
    IRK_FOR_EACH_OP(op, insertions_of(forall)) {
        if (!irk_op_is(op, "tensor.parallel_insert_slice") ||
            irk_value_defining_op(irk_op_operand(op, 1)).index ||
            !IRK_SAME(irk_value_block(irk_op_operand(op, 1)), irk_loop_body(forall))) {
            return false;
        }
    }
    return true;
}

/* Builds the sequential form of an insertion at the end of the body, and makes it the value of its output. */
static void insert_in_sequence(irk_op forall, irk_op insertion, irk_value_vector *outputs) {
    static const char *const names[] = {"static_offsets", "static_sizes", "static_strides",
                                        "operandSegmentSizes"};
    irk_named_attribute attributes[IRK_COUNT_OF(names)];
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        attributes[i] = (irk_named_attribute){irk_string_of(names[i]), irk_op_attribute(insertion, names[i])};
    }
    uint32_t position = irk_value_position(irk_op_operand(insertion, 1)) - (rank_of(forall) - outputs->count);
    irk_builder builder = {irk_before(irk_loop_terminator(forall)), irk_op_location(insertion)};
    irk_value_vector operands = {0};
    if (irk_append_operands(insertion, 0, irk_op_operand_count(insertion), &operands)) {
        operands.items[1] = outputs->items[position];
        outputs->items[position] =
            irk_build_value(&builder, "tensor.insert_slice",
                            (irk_op_parts){IRK_RESULTS(irk_value_type(operands.items[1])),
                                           .operands = operands.items, .operand_count = operands.count,
                                           .attributes = attributes, .attribute_count = IRK_COUNT_OF(names)});
    }
    irk_vector_free(irk_op_context(forall), &operands);
}

bool irk_forall_promote(irk_op forall) {
    uint32_t rank = rank_of(forall) - irk_op_result_count(forall);
    irk_value_vector outputs = {0};
    bool is_done = can_promote(forall, rank) && irk_loop_list_inits(forall, &outputs);
    if (is_done) {
        IRK_FOR_EACH_OP(insertion, insertions_of(forall)) {
            insert_in_sequence(forall, insertion, &outputs);
        }
        irk_builder builder = irk_builder_before(forall);
        for (uint32_t i = 0; i < rank_of(forall); i++) {
            irk_value_replace_uses(
                irk_block_argument(irk_loop_body(forall), i),
                i < rank ? build_bound(&builder, forall, forall_bound(forall, IRK_LOWER_BOUND, i))
                         : irk_loop_init(forall, i - rank));
        }
        is_done = irk_move_body(irk_loop_body(forall), builder.position) &&
                  irk_op_replace(forall, outputs.items, outputs.count);
    }
    irk_vector_free(irk_op_context(forall), &outputs);
    return is_done;
}
