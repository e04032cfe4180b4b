/* Lowers the parallel loops of `scf`. */
#include "ir/groups.h"
#include "passes/loop/internal.h"

static uint32_t rank_of(irk_op loop) {
    return irk_block_argument_count(irk_loop_body(loop));
}

/* Lists all lower bounds, all upper bounds and all steps. */
static bool list_control(const irk_builder *builder, irk_op loop, irk_value_vector *control) {
    static const char *const lists[IRK_CONTROL_COUNT] = {"staticLowerBound", "staticUpperBound",
                                                         "staticStep"};
    irk_module *module = irk_op_module(loop);
    if (irk_op_is(loop, "scf.parallel")) {
        return irk_append_operands(loop, 0, IRK_CONTROL_COUNT * rank_of(loop), control);
    }
    uint32_t next_operand = 0;
    for (uint32_t i = 0; i < IRK_CONTROL_COUNT * rank_of(loop); i++) {
        int64_t size =
            irk_array_integer(module, irk_op_attribute(loop, lists[i / rank_of(loop)]), i % rank_of(loop));
        irk_value value = size == IRK_DYNAMIC ? irk_op_operand(loop, next_operand++)
                                              : irk_loop_constant(builder, loop, size);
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
