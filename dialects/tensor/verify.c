#include "dialects/common/shape_rules.h"

static irk_status require_compatible(irk_op op, irk_shape source, irk_shape result) {
    return irk_require_of_shapes(op, irk_compatible_sizes(source, result), "needs compatible shapes", source,
                                 result);
}

static irk_status verify_cast(irk_op op) {
    IRK_CHECK(irk_require_same_element(op, irk_operand_shape(op, 0), irk_result_shape(op)));
    return require_compatible(op, irk_operand_shape(op, 0), irk_result_shape(op));
}

static irk_status verify_bitcast(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(irk_require_of_shapes(
        op, irk_type_width(source.module, source.element) == irk_type_width(source.module, result.element),
        "needs elements of one width", source, result));
    return require_compatible(op, source, result);
}

static irk_status verify_collapse_shape(irk_op op) {
    return irk_require_reassociation(op, irk_result_shape(op), irk_operand_shape(op, 0));
}

static irk_status verify_expand_shape(irk_op op) {
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(irk_require_mixed_list(op, "static_output_shape", "output_shape", result.rank));
    return irk_require_reassociation(op, irk_operand_shape(op, 0), result);
}

static irk_status verify_concatenated_size(irk_op op, uint32_t dimension, bool is_summed) {
    int64_t size = is_summed ? 0 : IRK_DYNAMIC;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        int64_t part = irk_size_at(irk_operand_shape(op, i), dimension);
        IRK_REQUIRE(op, is_summed || irk_may_be_equal(size, part), "has inputs that differ in dimension %u",
                    dimension);
        size = is_summed ? irk_size_sum(size, part) : IRK_MAX(size, part);
    }
    IRK_REQUIRE(op, irk_may_be_equal(size, irk_size_at(irk_result_shape(op), dimension)),
                "needs the size %" PRId64 " in dimension %u of its result", size, dimension);
    return IRK_OK;
}

static irk_status verify_concat(irk_op op) {
    irk_shape result = irk_result_shape(op);
    IRK_REQUIRE(op, irk_op_operand_count(op), "needs at least one input");
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_shape input = irk_operand_shape(op, i);
        IRK_CHECK(irk_require_of_shapes(op, input.rank == result.rank, "needs one rank", input, result));
        IRK_CHECK(irk_require_same_element(op, input, result));
    }
    int64_t joined = irk_op_integer(op, "dim", 0);
    IRK_REQUIRE(op, joined < result.rank, "joins dimension %" PRId64 " of tensors of the rank %u", joined,
                result.rank);
    for (uint32_t i = 0; i < result.rank; i++) {
        IRK_CHECK(verify_concatenated_size(op, i, i == joined));
    }
    return IRK_OK;
}

static irk_status verify_dynamic_sizes(irk_op op) {
    return irk_require_dynamic_sizes(op, "dynamicSizes", irk_result_shape(op));
}

static irk_status verify_extract(irk_op op) {
    return irk_require_indices(op, "indices", irk_operand_shape(op, 0));
}

static irk_status verify_insert(irk_op op) {
    return irk_require_indices(op, "indices", irk_operand_shape(op, 1));
}

static irk_status verify_from_elements(irk_op op) {
    irk_shape result = irk_result_shape(op);
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        IRK_CHECK(irk_require_type(op, "element", irk_op_operand_type(op, i), result.element));
    }
    return irk_require_count(op, "elements", irk_op_operand_count(op),
                             (uint64_t)irk_type_element_count(result.module, result.type));
}

static irk_status verify_extract_slice(irk_op op) {
    return irk_require_slice(op, irk_operand_shape(op, 0), irk_result_shape(op));
}

static irk_status verify_insert_slice(irk_op op) {
    return irk_require_slice(op, irk_operand_shape(op, 1), irk_operand_shape(op, 0));
}

static irk_status verify_parallel_parent(irk_op op) {
    const irk_op_definition *parent = irk_op_kind_of(irk_op_parent(op))->definition;
    IRK_REQUIRE(op,
                !parent || irk_string_is(parent->name, "scf.forall.in_parallel") ||
                    irk_name_list_has(parent->interfaces, IRK_LITERAL("InParallelOpInterface")),
                "must stand in an op such as 'scf.forall.in_parallel'");
    return IRK_OK;
}

static irk_status verify_generate(irk_op op) {
    return irk_require_dynamic_sizes(op, "dynamicExtents", irk_result_shape(op));
}

/* The body computes one element of the result from its indices. */
static irk_status verify_element_body(irk_op op) {
    irk_shape result = irk_result_shape(op);
    irk_block body = irk_op_entry_block(op, 0);
    IRK_CHECK(irk_require_count(op, "block arguments", irk_block_argument_count(body), result.rank));
    IRK_CHECK(irk_require_index_arguments(op, body, result.rank));
    return irk_require_type(op, "yielded value", irk_op_operand_type(irk_block_last_op(body), 0),
                            result.element);
}

/* As in MLIR, operands that no dynamic entry takes are allowed. */
static irk_status require_padding(irk_op op, const char *attribute, const char *group) {
    irk_integers amounts = irk_op_integers(op, attribute);
    IRK_CHECK(irk_require_count(op, "padding amounts", amounts.count, irk_operand_shape(op, 0).rank));
    IRK_REQUIRE(op, irk_count_dynamic(amounts) <= irk_op_span(op, group).count,
                "needs an operand for each dynamic entry in '%s'", attribute);
    return IRK_OK;
}

static irk_status verify_pad(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(require_padding(op, "static_low", "low"));
    IRK_CHECK(require_padding(op, "static_high", "high"));
    IRK_CHECK(irk_require_of_shapes(op, source.rank == result.rank, "needs one rank", source, result));
    irk_integers low = irk_op_integers(op, "static_low");
    irk_integers high = irk_op_integers(op, "static_high");
    for (uint32_t i = 0; i < source.rank; i++) {
        int64_t size = irk_size_sum(irk_size_at(source, i),
                                    irk_size_sum(irk_integer_at(low, i), irk_integer_at(high, i)));
        IRK_REQUIRE(op, size == IRK_DYNAMIC || size == irk_size_at(result, i),
                    "needs the size %" PRId64 " in dimension %u of its result", size, i);
    }
    return IRK_OK;
}

static irk_status verify_reshape(irk_op op) {
    IRK_CHECK(irk_require_shape_operand(op));
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    int64_t before = irk_type_element_count(source.module, source.type);
    int64_t after = irk_type_element_count(source.module, result.type);
    return irk_require_of_shapes(op, before < 0 || after < 0 || before == after,
                                 "needs one number of elements", source, result);
}

/* Whether `picked` has the sizes of `indices` but the last, then those of `whole`, where each of `dimensions`
 * has become 1 or, if `drops`, has gone. */
static bool is_picked_shape(irk_shape picked, irk_shape indices, irk_shape whole, irk_integers dimensions,
                            bool drops) {
    uint32_t at = 0;
    bool fits = picked.rank + 1 + (drops ? dimensions.count : 0) == indices.rank + whole.rank;
    for (; at + 1 < indices.rank && fits; at++) {
        fits = irk_size_at(picked, at) == irk_size_at(indices, at);
    }
    for (uint32_t i = 0, next = 0; i < whole.rank && fits; i++) {
        bool is_indexed = next < dimensions.count && irk_integer_at(dimensions, next) == i;
        next += is_indexed;
        fits = (is_indexed && drops) || irk_size_at(picked, at++) == (is_indexed ? 1 : irk_size_at(whole, i));
    }
    return fits;
}

static irk_status require_picking(irk_op op, const char *name, irk_shape whole, irk_shape picked) {
    irk_integers dimensions = irk_op_integers(op, name);
    irk_shape indices = irk_named_shape(op, "indices");
    IRK_REQUIRE(op,
                dimensions.count &&
                    (irk_size_at(indices, indices.rank - 1) == dimensions.count || !irk_op_is_since(op, 20)),
                "needs as many entries in '%s' as its indices have in their last dimension", name);
    for (uint32_t i = 0; i < dimensions.count; i++) {
        int64_t dimension = irk_integer_at(dimensions, i);
        IRK_REQUIRE(op, dimension > (i ? irk_integer_at(dimensions, i - 1) : -1) && dimension < whole.rank,
                    "needs '%s' to list dimensions below %u in rising order", name, whole.rank);
    }
    if (!irk_op_is_since(op, 17)) {
        return IRK_OK;
    }
    IRK_CHECK(irk_require_same_element(op, whole, picked));
    IRK_CHECK(irk_require_of_shapes(
        op, irk_node_child(whole.module, whole.node, 1) == irk_node_child(whole.module, picked.node, 1),
        "needs one encoding", whole, picked));
    return irk_require_of_shapes(op,
                                 is_picked_shape(picked, indices, whole, dimensions, false) ||
                                     is_picked_shape(picked, indices, whole, dimensions, true),
                                 "has shapes that do not fit its indices", whole, picked);
}

static irk_status verify_gather(irk_op op) {
    return require_picking(op, "gather_dims", irk_operand_shape(op, 0), irk_result_shape(op));
}

static irk_status verify_scatter(irk_op op) {
    IRK_REQUIRE(op, irk_op_attribute(op, "unique").id, "needs the attribute 'unique'");
    return require_picking(op, "scatter_dims", irk_operand_shape(op, 1), irk_operand_shape(op, 0));
}

static const irk_op_hooks ops[] = {
    {"bitcast", .verify_signature = verify_bitcast},
    {"cast", .verify_signature = verify_cast},
    {"collapse_shape", .verify_signature = verify_collapse_shape},
    {"concat", .verify_signature = verify_concat},
    {"empty", .verify_signature = verify_dynamic_sizes},
    {"expand_shape", .verify_signature = verify_expand_shape},
    {"extract", .verify_signature = verify_extract},
    {"extract_slice", .verify_signature = verify_extract_slice},
    {"from_elements", .verify_signature = verify_from_elements},
    {"gather", .verify_signature = verify_gather},
    {"generate", .verify_signature = verify_generate, .verify_regions = verify_element_body},
    {"insert", .verify_signature = verify_insert},
    {"insert_slice", .verify_signature = verify_insert_slice},
    {"pad", .verify_signature = verify_pad, .verify_regions = verify_element_body},
    {"parallel_insert_slice", .verify_signature = verify_insert_slice, .verify = verify_parallel_parent},
    {"reshape", .verify_signature = verify_reshape},
    {"scatter", .verify_signature = verify_scatter},
    {"splat", .verify_signature = verify_dynamic_sizes},
};

const irk_hook_table irk_tensor_verify = {IRK_OP_HOOKS(ops)};
