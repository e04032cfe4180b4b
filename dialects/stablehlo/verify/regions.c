/* The rules of reductions and of control flow. */
#include "dialects/stablehlo/verify/rules.h"

irk_status irk_hlo_require_arity(irk_op op, irk_block block, uint32_t argument_count, uint32_t yield_count) {
    IRK_CHECK(
        irk_require_count(op, "arguments in a region", irk_block_argument_count(block), argument_count));
    return irk_require_count(op, "values returned from a region",
                             irk_op_operand_count(irk_block_last_op(block)), yield_count);
}

irk_status irk_hlo_require_predicate(irk_op op, irk_block block) {
    irk_shape answer = irk_hlo_yield(block, 0);
    IRK_REQUIRE(op, irk_hlo_is_scalar(answer) && irk_hlo_is(answer, IRK_HLO_BOOLEAN),
                "needs a region that returns 'tensor<i1>'");
    return IRK_OK;
}

irk_status irk_hlo_require_reducer(irk_op op, irk_block block, uint32_t position, irk_shape input,
                                   irk_shape initial) {
    irk_module *module = input.module;
    irk_shape total = irk_hlo_yield(block, position);
    irk_shape before = irk_hlo_argument(block, position);
    irk_shape next = irk_hlo_argument(block, (irk_block_argument_count(block) / 2) + position);
    bool are_floats = irk_hlo_is(total, IRK_HLO_FLOAT) && irk_hlo_is(next, IRK_HLO_FLOAT);
    IRK_CHECK(
        irk_require_of_shapes(op,
                              total.is_ranked && before.is_ranked && irk_compatible_sizes(total, before) &&
                                  total.element.id == before.element.id,
                              "needs a region that returns the type of its accumulator", total, before));
    IRK_CHECK(irk_require_of_shapes(op,
                                    next.is_ranked && irk_compatible_sizes(total, next) &&
                                        (are_floats || total.element.id == next.element.id),
                                    "needs a region that combines values of one type", total, next));
    IRK_CHECK(irk_require_of_shapes(op,
                                    total.rank == initial.rank && irk_compatible_sizes(total, initial) &&
                                        irk_hlo_is_promotable(module, initial.element, total.element),
                                    "needs an initial value that fits its accumulator", initial, total));
    return irk_require_of_shapes(op, irk_hlo_is_promotable(module, input.element, next.element),
                                 "needs an input whose elements fit its region", input, next);
}

irk_status irk_hlo_require_combiner(irk_op op, uint32_t count) {
    IRK_REQUIRE(op, count > 0, "needs an input");
    IRK_CHECK(irk_require_count(op, "results", irk_op_result_count(op), count));
    return irk_hlo_require_arity(op, irk_hlo_block(op, 0), 2 * count, count);
}

irk_status irk_hlo_require_reduction(irk_op op, const irk_hlo_expected *expected) {
    uint32_t count = irk_op_operand_count(op) / 2;
    irk_block block = irk_hlo_block(op, 0);
    IRK_CHECK(irk_hlo_require_combiner(op, count));
    for (uint32_t i = 0; i < count; i++) {
        irk_shape input = irk_operand_shape(op, i);
        irk_shape total = irk_hlo_yield(block, i);
        IRK_CHECK(irk_hlo_require_sizes(op, "inputs", irk_operand_shape(op, 0), input));
        IRK_CHECK(irk_hlo_require_reducer(op, block, i, input, irk_operand_shape(op, count + i)));
        IRK_REQUIRE(op, total.rank <= expected->rank, "has an accumulator of a higher rank than its result");
        IRK_CHECK(irk_hlo_require_result(op, i, expected, total.element));
    }
    return IRK_OK;
}

irk_status irk_hlo_verify_reduce(irk_op op) {
    irk_shape input = irk_operand_shape(op, 0);
    irk_hlo_dimensions reduced = 0;
    irk_hlo_expected expected = {0};
    IRK_CHECK(irk_hlo_take_dimensions(op, irk_hlo_slot(op, "dimensions"), input.rank, &reduced));
    irk_hlo_expect_others(&expected, input, reduced);
    return irk_hlo_require_reduction(op, &expected);
}

static irk_status require_element_argument(irk_op op, uint32_t position, irk_shape input) {
    irk_shape argument = irk_hlo_argument(irk_hlo_block(op, 0), position);
    return irk_require_of_shapes(op, irk_hlo_is_scalar(argument) && argument.element.id == input.element.id,
                                 "needs a region that takes single elements of its inputs", argument, input);
}

irk_status irk_hlo_verify_map(irk_op op) {
    irk_block block = irk_hlo_block(op, 0);
    irk_hlo_list dimensions = irk_hlo_slot(op, "dimensions");
    uint32_t rank = irk_result_shape(op).rank;
    IRK_CHECK(irk_hlo_require_arity(op, block, irk_op_operand_count(op), 1));
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        IRK_CHECK(require_element_argument(op, i, irk_operand_shape(op, i)));
    }
    IRK_CHECK(irk_hlo_require_length(op, dimensions, rank));
    IRK_CHECK(irk_hlo_require_dimensions(op, dimensions, rank));
    IRK_CHECK(irk_hlo_require_sorted(op, dimensions));
    IRK_REQUIRE(op, irk_hlo_is_scalar(irk_hlo_yield(block, 0)),
                "needs a region that returns a single element");
    return irk_hlo_require_result_like(op, 0, irk_result_shape(op), irk_hlo_yield(block, 0).element);
}

irk_status irk_hlo_verify_sort(irk_op op) {
    uint32_t count = irk_op_operand_count(op);
    int64_t rank = irk_operand_shape(op, 0).rank;
    int64_t dimension = irk_hlo_has(op, "dimension") ? irk_hlo_number(op, "dimension") : -1;
    IRK_REQUIRE(op, dimension >= -rank && dimension < rank,
                "sorts along %" PRId64 ", which is no dimension of rank %" PRId64, dimension, rank);
    IRK_CHECK(irk_require_count(op, "results", irk_op_result_count(op), count));
    IRK_CHECK(irk_hlo_require_arity(op, irk_hlo_block(op, 0), 2 * count, 1));
    for (uint32_t i = 0; i < count; i++) {
        irk_shape input = irk_operand_shape(op, i);
        IRK_CHECK(require_element_argument(op, 2 * i, input));
        IRK_CHECK(require_element_argument(op, (2 * i) + 1, input));
        IRK_CHECK(irk_hlo_require_result_like(op, i, input, input.element));
    }
    return irk_hlo_require_predicate(op, irk_hlo_block(op, 0));
}

irk_status irk_hlo_verify_case(irk_op op) {
    IRK_REQUIRE(op, irk_op_region_count(op) > 0, "needs a branch");
    return IRK_OK;
}

irk_status irk_hlo_verify_branches(irk_op op) {
    IRK_REQUIRE(op, !irk_operand_shape(op, 0).rank, "needs a scalar to choose by");

    irk_block first = irk_hlo_block(op, 0);
    for (irk_region branch = irk_op_region(op, 0); branch.index; branch = irk_region_next(branch)) {
        irk_block block = irk_region_first_block(branch);
        IRK_CHECK(irk_hlo_require_arity(op, block, 0, irk_op_result_count(op)));
        for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
            irk_shape value = irk_hlo_yield(block, i);
            IRK_CHECK(irk_hlo_require_compatible(op, "branches", irk_hlo_yield(first, i), value));
            IRK_CHECK(irk_hlo_require_compatible(op, "a branch and a result", value, irk_hlo_result(op, i)));
        }
    }
    return IRK_OK;
}

irk_status irk_hlo_verify_while(irk_op op) {
    uint32_t count = irk_op_operand_count(op);
    irk_block condition = irk_hlo_block(op, 0);
    irk_block body = irk_hlo_block(op, 1);
    IRK_CHECK(irk_require_count(op, "results", irk_op_result_count(op), count));
    IRK_CHECK(irk_hlo_require_arity(op, condition, count, 1));
    IRK_CHECK(irk_hlo_require_arity(op, body, count, count));
    for (uint32_t i = 0; i < count; i++) {
        irk_shape operand = irk_operand_shape(op, i);
        IRK_CHECK(irk_hlo_require_compatible(op, "an operand and an argument of its condition", operand,
                                             irk_hlo_argument(condition, i)));
        IRK_CHECK(irk_hlo_require_compatible(op, "an operand and an argument of its body", operand,
                                             irk_hlo_argument(body, i)));
        IRK_CHECK(irk_hlo_require_compatible(op, "an operand and a result of its body", operand,
                                             irk_hlo_yield(body, i)));
        IRK_CHECK(irk_hlo_require_compatible(op, "an operand and a result", operand, irk_hlo_result(op, i)));
    }
    return irk_hlo_require_predicate(op, condition);
}
