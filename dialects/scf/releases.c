/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "dialects/arith/builder.h"

static irk_attribute repeated(irk_module *module, int64_t value, uint32_t count) {
    irk_number_vector numbers = {0};
    bool is_whole = irk_vector_resize(module->context, &numbers, count);
    for (uint32_t i = 0; i < count && is_whole; i++) {
        numbers.items[i] = value;
    }
    irk_attribute array = irk_dense_array_attribute(module, 64, numbers.items, numbers.count);
    irk_vector_free(module->context, &numbers);
    return array;
}

/* Release 16 counts each dimension from 0 in steps of 1, up to an operand. */
static void forall_up(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_attribute segments = irk_draft_get(draft, "operand_segment_sizes");
    int64_t sizes[] = {0, irk_array_integer(module, segments, 0), 0, irk_array_integer(module, segments, 1)};
    if (sizes[1] < 0 || sizes[1] > irk_op_operand_count(draft->op)) {
        irk_draft_refuse(draft, "its segment sizes do not fit its operands");
        return;
    }
    irk_draft_set(draft, "operand_segment_sizes", (irk_attribute){0});
    irk_draft_set(draft, "operandSegmentSizes",
                  irk_dense_array_attribute(module, 32, sizes, IRK_COUNT_OF(sizes)));
    irk_draft_set(draft, "staticLowerBound", repeated(module, 0, (uint32_t)sizes[1]));
    irk_draft_set(draft, "staticUpperBound", repeated(module, IRK_DYNAMIC, (uint32_t)sizes[1]));
    irk_draft_set(draft, "staticStep", repeated(module, 1, (uint32_t)sizes[1]));
    draft->is_reshaped = true;
}

static void forall_down(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_attribute bounds = irk_draft_get(draft, "staticUpperBound");
    uint32_t rank = irk_attribute_count(module, bounds);
    if (!irk_attribute_equal(module, irk_draft_get(draft, "staticLowerBound"), repeated(module, 0, rank)) ||
        !irk_attribute_equal(module, irk_draft_get(draft, "staticStep"), repeated(module, 1, rank))) {
        irk_draft_refuse(draft, "in %s it counts from 0 in steps of 1", IRK_NEXT_VERSION(draft));
        return;
    }
    irk_builder builder = irk_builder_before(draft->op);
    for (uint32_t i = 0; i < rank; i++) {
        if (irk_array_integer(module, bounds, i) != IRK_DYNAMIC) {
            irk_value bound =
                irk_build_integer(&builder, irk_index_type(module), irk_array_integer(module, bounds, i));
            irk_draft_splice_operands(draft, i, 0, &bound, 1);
        }
    }
    static const char *const dropped[] = {"operandSegmentSizes", "staticLowerBound", "staticStep",
                                          "staticUpperBound"};
    for (size_t i = 0; i < IRK_COUNT_OF(dropped); i++) {
        irk_draft_set(draft, dropped[i], (irk_attribute){0});
    }
    int64_t sizes[] = {rank, irk_op_result_count(draft->op)};
    irk_draft_set(draft, "operand_segment_sizes",
                  irk_dense_array_attribute(module, 32, sizes, IRK_COUNT_OF(sizes)));
    draft->is_reshaped = true;
}

/* The yield that follows gathers all reductions of its block, and that leaves no place for their attributes.
 */
static void reduce_up(irk_draft *draft) {
    irk_draft_look_around(draft);
    if (irk_op_next(draft->op).index && irk_op_discardable_attributes(draft->op).id) {
        irk_draft_lose(draft, "%s merges the reductions of a loop, without their attributes",
                       IRK_NEXT_VERSION(draft));
    }
}

static void yield_up(irk_draft *draft) {
    irk_op yield = draft->op;
    if (!irk_op_is(irk_op_parent(yield), "scf.parallel")) {
        return;
    }
    irk_draft_look_around(draft);
    irk_builder builder = irk_builder_before(yield);
    irk_op merged = irk_build(&builder, "scf.reduce", (irk_op_parts){0});
    irk_op_set_attributes(merged, (irk_op_attributes){.discardable = irk_op_discardable_attributes(yield)});
    irk_value_vector operands = {0};
    irk_op op = irk_block_first_op(irk_op_block(yield));
    while (op.index && merged.index && !IRK_SAME(op, merged)) {
        irk_op next = irk_op_next(op);
        if (irk_op_is(op, "scf.reduce") &&
            irk_vector_push(draft->module->context, &operands, irk_op_operand(op, 0))) {
            irk_region_move_blocks(irk_op_region(op, 0), irk_op_add_region(merged), (irk_block){0});
            irk_op_set_location(merged, irk_op_location(op));
            irk_op_erase(op);
        }
        op = next;
    }
    irk_op_set_operands(merged, operands.items, operands.count);
    irk_vector_free(draft->module->context, &operands);
    irk_draft_erase(draft);
}

static void reduce_down(irk_draft *draft) {
    irk_op merged = draft->op;
    if (irk_op_operand_count(merged) != irk_op_region_count(merged)) {
        irk_draft_refuse(draft, "it must have one region for each operand");
        return;
    }
    irk_builder builder = irk_builder_before(merged);
    for (uint32_t i = 0; i < irk_op_operand_count(merged); i++) {
        irk_op single = irk_build(&builder, "scf.reduce",
                                  (irk_op_parts){IRK_OPERANDS(irk_op_operand(merged, i)), .region_count = 1});
        irk_region_move_blocks(irk_op_region(merged, i), irk_op_region(single, 0), (irk_block){0});
    }
    irk_op yield = irk_build(&builder, "scf.yield", (irk_op_parts){0});
    irk_op_set_attributes(yield, (irk_op_attributes){.discardable = irk_op_discardable_attributes(merged)});
    irk_draft_erase(draft);
}

static void step_down(irk_draft *draft) {
    int64_t step = 1;
    if (irk_value_integer(irk_op_operand(draft->op, 2), &step) && step <= 0) {
        irk_draft_refuse(draft, "%s takes no constant step below 1", IRK_NEXT_VERSION(draft));
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(step_down), IRK_RESTRUCTURING(forall_up), IRK_RESTRUCTURING(forall_down),
    IRK_RESTRUCTURING(reduce_up), IRK_RESTRUCTURING(yield_up),  IRK_RESTRUCTURING(reduce_down),
};

const irk_hook_table irk_scf_releases = {IRK_RESTRUCTURINGS(functions)};
