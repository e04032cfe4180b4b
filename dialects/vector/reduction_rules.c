#include "dialects/vector/reduction_rules.h"

#include "ir/entries/affine.h"

static irk_status require_kind(irk_op op) {
    return irk_require_reduction_kind(op, irk_op_enum_case(op, "kind"), irk_result_shape(op).element);
}

/* What the operands of a contraction say about each of its iterators. */
typedef struct {
    uint32_t count;
    int64_t sizes[IRK_MAX_CHECKED_RANK];
    uint64_t used_by[3]; /* A set of iterators for each operand. */
} iterators;

static irk_status add_operand(irk_op op, uint32_t position, iterators *loops) {
    irk_shape operand = irk_operand_shape(op, position);
    irk_attribute attribute =
        irk_array_element(operand.module, irk_op_attribute(op, "indexing_maps"), position);
    irk_affine map = irk_affine_of(operand.module, attribute);
    IRK_REQUIRE(op,
                map.dimension_count == loops->count && map.result_count == operand.rank &&
                    irk_affine_is_projected_permutation(&map, false),
                "needs indexing map #%u to pick %u distinct ones of %u iterators", position, operand.rank,
                loops->count);
    for (uint32_t i = 0; i < operand.rank; i++) {
        uint64_t loop = (uint64_t)irk_affine_result_term(&map, i).left;
        IRK_REQUIRE(op, !loops->sizes[loop] || loops->sizes[loop] == irk_size_at(operand, i),
                    "has operands that differ in the size of iterator %" PRIu64, loop);
        loops->sizes[loop] = irk_size_at(operand, i);
        loops->used_by[position] |= 1ULL << loop;
    }
    return IRK_OK;
}

static uint64_t reducing_iterators(irk_module *module, irk_attribute types) {
    uint64_t set = 0;
    for (uint32_t i = 0; i < irk_attribute_count(module, types); i++) {
        bool reduces =
            irk_string_is(irk_enum_case_of(module, irk_array_element(module, types, i), NULL), "reduction");
        set |= (uint64_t)reduces << i;
    }
    return set;
}

irk_status irk_vector_verify_contract(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_attribute types = irk_op_attribute(op, "iterator_types");
    iterators loops = {.count = irk_attribute_count(module, types)};
    IRK_CHECK(irk_require_count(op, "indexing maps", irk_op_integers(op, "indexing_maps").count, 3));
    IRK_CHECK(irk_require_type(op, "result", irk_op_result_type(op, 0), irk_op_operand_type(op, 2)));
    if (loops.count > IRK_MAX_CHECKED_RANK) {
        return IRK_OK;
    }
    for (uint32_t i = 0; i < 3; i++) {
        IRK_CHECK(add_operand(op, i, &loops));
    }
    uint64_t contracted = loops.used_by[0] & loops.used_by[1] & reducing_iterators(module, types);
    IRK_REQUIRE(op, contracted, "needs a reduction iterator that both of its factors use");
    /* As in MLIR, the accumulator may leave out an iterator that only one factor has, which is then summed
     * over. */
    uint64_t used = loops.used_by[0] | loops.used_by[1];
    bool is_scalar = !irk_is_vector(irk_operand_shape(op, 2));
    IRK_REQUIRE(op, is_scalar == (used == contracted),
                "needs a scalar accumulator if all iterators are contracted, and else a vector");
    const irk_node *element = irk_type_node(module, irk_operand_shape(op, 0).element);
    IRK_REQUIRE(op, element->kind != IRK_TYPE_INTEGER || element->numbers[1] == IRK_SIGNLESS,
                "needs its integers to be signless");
    IRK_REQUIRE(op, (uint32_t)__builtin_popcountll(used) == loops.count,
                "needs each iterator to be used by one of its factors");
    return require_kind(op);
}

irk_status irk_vector_verify_outer_product(irk_op op) {
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape right = irk_operand_shape(op, 1);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(irk_require_of_shapes(op, left.rank == 1 && right.rank == irk_is_vector(right),
                                    "needs factors of one dimension, or a scalar as the second", left,
                                    right));
    IRK_REQUIRE(op,
                result.rank == 1 + right.rank && irk_size_at(result, 0) == irk_size_at(left, 0) &&
                    irk_size_at(result, 1) == irk_size_at(right, 0),
                "needs a result with the dimensions of its factors");
    IRK_REQUIRE(op, !right.rank || !irk_count_scalable(left) || irk_count_scalable(right),
                "needs its second factor to be scalable if the first is");
    if (irk_op_operand_count(op) > 2) {
        IRK_CHECK(irk_require_type(op, "accumulator", irk_op_operand_type(op, 2), result.type));
    }
    return require_kind(op);
}

irk_status irk_vector_verify_reduction(irk_op op) {
    IRK_REQUIRE(op, irk_operand_shape(op, 0).rank <= 1, "needs a vector of at most one dimension");
    return require_kind(op);
}

irk_status irk_vector_verify_scan(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape initial = irk_operand_shape(op, 1);
    int64_t reduced = irk_op_integer(op, "reduction_dim", 0);
    IRK_REQUIRE(op, reduced >= 0 && reduced < source.rank,
                "scans dimension %" PRId64 " of a vector of the rank %u", reduced, source.rank);
    bool fits = initial.rank + 1 == source.rank;
    for (uint32_t i = 0; i < initial.rank && fits; i++) {
        fits = irk_size_at(initial, i) == irk_size_at(source, i + (i >= reduced));
    }
    IRK_CHECK(irk_require_of_shapes(
        op, fits, "needs an initial value with the other dimensions of its source", initial, source));
    return require_kind(op);
}
