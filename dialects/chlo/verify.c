/* The shape rules of CHLO. */
#include "dialects/stablehlo/verify/rules.h"

static irk_status verify_types(irk_op op) {
    return irk_hlo_is_checkable(op) ? irk_hlo_verify_types(op, IRK_HLO_ANY) : IRK_OK;
}

/* IRK_DYNAMIC if it is not known; false if the two cannot be broadcast. */
static bool join_size(int64_t *joined, int64_t size) {
    bool fits = size == 1 || *joined == 1 || irk_may_be_equal(*joined, size);
    *joined = *joined == 1 || (size != 1 && size != IRK_DYNAMIC) ? size : *joined;
    return fits;
}

/* The operand of the lower rank goes where `broadcast_dimensions` says, or else to the last dimensions. */
static bool join_shapes(irk_op op, irk_hlo_expected *expected) {
    irk_hlo_list places = irk_hlo_slot(op, "broadcast_dimensions");
    bool fits = true;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        fits &= irk_operand_shape(op, i).is_ranked;
        while (expected->rank < irk_operand_shape(op, i).rank) {
            irk_hlo_expect_size(expected, 1);
        }
    }
    uint32_t placed = irk_operand_shape(op, 0).rank > irk_operand_shape(op, 1).rank;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_shape operand = irk_operand_shape(op, i);
        bool is_placed = places.node->id && i == placed;
        fits &= !is_placed || places.count == operand.rank;
        for (uint32_t j = 0; j < operand.rank && fits; j++) {
            int64_t place = is_placed ? irk_hlo_at(places, j) : expected->rank - operand.rank + j;
            fits = place >= 0 && place < expected->rank &&
                   join_size(&expected->sizes[place], irk_size_at(operand, j));
        }
    }
    return fits;
}

/* As in CHLO itself, operands that cannot be broadcast leave the result's shape open. */
static irk_status require_broadcast(irk_op op, irk_type element) {
    irk_hlo_expected expected = {0};
    if (!irk_hlo_is_checkable(op)) {
        return IRK_OK;
    }
    IRK_CHECK(irk_hlo_verify_types(op, IRK_HLO_ANY));
    uint32_t last = irk_op_operand_count(op) - 1;
    irk_shape left = irk_operand_shape(op, last - 1);
    irk_shape right = irk_operand_shape(op, last);
    IRK_CHECK(irk_require_of_shapes(op,
                                    irk_hlo_elements_are_compatible(left.module, left.element, right.element),
                                    "needs compatible element types", left, right));
    return join_shapes(op, &expected) ? irk_hlo_require_result(op, 0, &expected, element)
                                      : irk_hlo_require_result_like(op, 0, irk_result_shape(op), element);
}

static irk_status verify_broadcast(irk_op op) {
    return require_broadcast(op, irk_operand_shape(op, 1).element);
}

static irk_status verify_broadcast_compare(irk_op op) {
    return require_broadcast(op, (irk_type){0});
}

static irk_status verify_broadcast_complex(irk_op op) {
    return require_broadcast(op, irk_complex_type(irk_op_module(op), irk_operand_shape(op, 0).element));
}

static irk_status verify_other(irk_op op) {
    return irk_string_starts_with(irk_op_name(op), "chlo.broadcast_") ? verify_broadcast(op)
                                                                      : verify_types(op);
}

static irk_status verify_constant(irk_op op) {
    IRK_CHECK(verify_types(op));
    return irk_require_type(op, "its value",
                            irk_attribute_type(irk_op_module(op), irk_op_attribute(op, "value")),
                            irk_op_result_type(op, 0));
}

static irk_status verify_constant_like(irk_op op) {
    const irk_node *value = irk_attribute_node(irk_op_module(op), irk_op_attribute(op, "value"));
    irk_type type = irk_attribute_type(irk_op_module(op), (irk_attribute){value->id});
    IRK_CHECK(verify_types(op));
    return irk_node_is_foreign(value) ? IRK_OK
                                      : irk_require_type(op, "its value", type, irk_result_shape(op).element);
}

static irk_status verify_top_k(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    int64_t count = irk_hlo_number(op, "k");
    IRK_CHECK(verify_types(op));
    if (!operand.is_ranked || !irk_hlo_is_checkable(op)) {
        return IRK_OK;
    }
    IRK_REQUIRE(op, operand.rank > 0, "needs a dimension to choose along");
    int64_t size = irk_size_at(operand, operand.rank - 1);
    IRK_REQUIRE(op, size == IRK_DYNAMIC || count <= size, "cannot choose %" PRId64 " of %" PRId64, count,
                size);
    irk_hlo_expected expected = {0};
    irk_hlo_expect_others(&expected, operand, 1ULL << (operand.rank - 1));
    irk_hlo_expect_size(&expected, count);
    IRK_CHECK(irk_hlo_require_result(op, 0, &expected, operand.element));
    return irk_hlo_require_result(op, 1, &expected, irk_integer_type(operand.module, 32, IRK_SIGNLESS));
}

static irk_hlo_list ragged_field(irk_op op, const char *name) {
    return irk_hlo_field(op, "ragged_dot_dimension_numbers", name);
}

/* Appends the sizes of the listed dimensions that stand before `ragged`. Whether that is among them. */
static bool expect_before(irk_hlo_expected *expected, irk_shape shape, irk_hlo_list dimensions,
                          int64_t ragged) {
    for (uint64_t i = 0; i < dimensions.count; i++) {
        if (irk_hlo_at(dimensions, i) == ragged) {
            return true;
        }
        irk_hlo_expect_dimension(expected, shape, (uint32_t)irk_hlo_at(dimensions, i));
    }
    return false;
}

/* The group sizes are one list, or a list for each index of the dimensions outside the ragged one. */
static irk_status require_group_sizes(irk_op op, irk_hlo_dimensions paired, int64_t ragged) {
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape sizes = irk_operand_shape(op, 2);
    irk_hlo_expected outer = {0};
    bool is_batch = expect_before(&outer, left, ragged_field(op, "lhsBatchingDimensions"), ragged);
    if (!irk_hlo_holds(paired, ragged)) {
        irk_hlo_expect_others(&outer, left, paired | (UINT64_MAX << (uint64_t)ragged));
    } else if (!is_batch) {
        expect_before(&outer, left, ragged_field(op, "lhsContractingDimensions"), ragged);
    }
    IRK_CHECK(sizes.rank == 1
                  ? IRK_OK
                  : irk_require_count(op, "dimensions in its group sizes", sizes.rank, outer.rank + 1));
    for (uint32_t i = 0; i + 1 < sizes.rank; i++) {
        IRK_CHECK(irk_hlo_require_size(op, "its group sizes", irk_size_at(sizes, i), outer.sizes[i]));
    }
    return IRK_OK;
}

static irk_status verify_ragged_dot(irk_op op) {
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape right = irk_operand_shape(op, 1);
    irk_shape sizes = irk_operand_shape(op, 2);
    irk_hlo_list ragged_list = ragged_field(op, "lhsRaggedDimensions");
    irk_hlo_list grouped = ragged_field(op, "rhsGroupDimensions");
    irk_hlo_dimensions left_set = 0;
    irk_hlo_dimensions right_set = 0;
    IRK_CHECK(verify_types(op));
    if (!left.is_ranked || !right.is_ranked || !irk_hlo_is_checkable(op)) {
        return IRK_OK;
    }
    IRK_CHECK(irk_hlo_take_dot_dimensions(op, "ragged_dot_dimension_numbers", &left_set, &right_set));
    IRK_CHECK(irk_hlo_require_length(op, ragged_list, 1));
    IRK_CHECK(irk_hlo_require_dimensions(op, ragged_list, left.rank));
    int64_t ragged = irk_hlo_at(ragged_list, 0);
    IRK_CHECK(require_group_sizes(op, left_set, ragged));
    IRK_CHECK(irk_hlo_require_length(op, grouped, !irk_hlo_holds(left_set, ragged)));
    IRK_CHECK(irk_hlo_take_dimensions(op, grouped, right.rank, &right_set));
    int64_t group_count = irk_size_at(sizes, sizes.rank - 1);
    IRK_CHECK(grouped.count
                  ? irk_hlo_require_size(op, "the dimension of groups",
                                         irk_size_at(right, (uint32_t)irk_hlo_at(grouped, 0)), group_count)
                  : IRK_OK);
    irk_hlo_expected expected = {0};
    if (expect_before(&(irk_hlo_expected){0}, left, ragged_field(op, "lhsContractingDimensions"), ragged)) {
        irk_hlo_expect_size(&expected, group_count);
    }
    expect_before(&expected, left, ragged_field(op, "lhsBatchingDimensions"), -1);
    irk_hlo_expect_others(&expected, left, left_set);
    irk_hlo_expect_others(&expected, right, right_set);
    return irk_hlo_require_result(op, 0, &expected, (irk_type){0});
}

/* A step sees `whole` without the scanned dimension, whose size joins `length`. */
static irk_status require_step(irk_op op, irk_shape whole, irk_shape step, int64_t *length) {
    IRK_CHECK(irk_hlo_require_dimension(op, "dimension", whole));
    uint32_t scanned = (uint32_t)irk_hlo_number(op, "dimension");
    int64_t size = irk_size_at(whole, scanned);
    IRK_CHECK(irk_hlo_require_size(op, "the scanned dimension", size, *length));
    *length = size == IRK_DYNAMIC ? *length : size;
    bool fits = !step.is_ranked || step.rank + 1 == whole.rank;
    for (uint32_t i = 0; i < step.rank && fits; i++) {
        fits = irk_may_be_equal(irk_size_at(step, i), irk_size_at(whole, i + (i >= scanned)));
    }
    return irk_require_of_shapes(op, fits, "needs a region that works on slices along its dimension", whole,
                                 step);
}

static irk_status verify_scan(irk_op op) {
    irk_block block = irk_hlo_block(op, 0);
    uint32_t input_count = irk_op_span(op, "inputs").count;
    uint32_t output_count = irk_op_span(op, "outputs").count;
    int64_t length = irk_hlo_has(op, "scan_dim_size") ? irk_hlo_number(op, "scan_dim_size") : IRK_DYNAMIC;
    IRK_REQUIRE(op, input_count || output_count, "needs an input or an output");
    IRK_CHECK(irk_hlo_require_arity(op, block, irk_op_operand_count(op), irk_op_result_count(op)));
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_shape operand = irk_operand_shape(op, i);
        irk_shape argument = irk_hlo_argument(block, i);
        IRK_CHECK(i < input_count
                      ? require_step(op, operand, argument, &length)
                      : irk_hlo_require_compatible(op, "a carry and an argument", operand, argument));
        IRK_CHECK(irk_require_of_shapes(
            op, irk_hlo_elements_are_compatible(operand.module, operand.element, argument.element),
            "needs compatible element types", operand, argument));
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_shape result = irk_hlo_result(op, i);
        IRK_CHECK(i < output_count && result.is_ranked
                      ? require_step(op, result, irk_hlo_yield(block, i), &length)
                      : irk_hlo_require_sizes(op, "a carry and a result", irk_hlo_yield(block, i), result));
    }
    return IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"broadcast_compare", .verify_signature = verify_broadcast_compare},
    {"broadcast_complex", .verify_signature = verify_broadcast_complex},
    {"constant", .verify_signature = verify_constant},
    {"constant_like", .verify_signature = verify_constant_like},
    {"ragged_dot", .verify_signature = verify_ragged_dot},
    {"scan", .verify_signature = verify_types, .verify_regions = verify_scan},
    {"top_k", .verify_signature = verify_top_k},
    {"*", .verify_signature = verify_other},
};

const irk_hook_table irk_chlo_verify = {IRK_OP_HOOKS(ops)};
