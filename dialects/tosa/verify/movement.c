/* Ops that move elements about. */
#include "dialects/tosa/verify/rules.h"

enum {
    /* In a constant shape, a size that is left open. */
    OPEN_SIZE = -1,
};

irk_status irk_tosa_verify_shape_operands(irk_op op) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_op source = irk_value_defining_op(irk_op_operand(op, i));
        const irk_op_definition *row = source.index ? irk_op_kind_of(source)->definition : NULL;
        IRK_REQUIRE(op,
                    !irk_node_is(irk_operand_shape(op, i).node, "!tosa.shape") ||
                        (row && irk_name_list_has(row->interfaces, IRK_LITERAL("TosaShapeOperator"))),
                    "needs operand #%u to come from an op on shapes, such as 'tosa.const_shape'", i);
    }
    return IRK_OK;
}

static irk_status require_kept_elements(irk_op op) {
    return irk_tosa_require_like_elements(op, irk_operand_shape(op, 0), irk_result_shape(op));
}

static irk_status require_length(irk_op op, const char *operand, int64_t length) {
    int64_t found = irk_tosa_shape_length(irk_named_shape(op, operand));
    IRK_REQUIRE(op, found == length, "needs %" PRId64 " sizes in '%s', not %" PRId64, length, operand, found);
    return IRK_OK;
}

irk_status irk_tosa_verify_concat(irk_op op) {
    IRK_REQUIRE(op, irk_op_operand_count(op), "needs at least one input");
    irk_shape first = irk_operand_shape(op, 0);
    int64_t sizes[IRK_MAX_CHECKED_RANK] = {0};
    int64_t axis = irk_op_integer(op, "axis", 0);
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_shape input = irk_operand_shape(op, i);
        first = first.is_ranked ? first : input;
        IRK_CHECK(irk_tosa_require_like_elements(op, input, irk_result_shape(op)));
        IRK_CHECK(irk_tosa_require_axis(op, first));
        IRK_CHECK(irk_require_of_shapes(op, input.rank == first.rank || !input.is_ranked, "needs one rank",
                                        first, input));
        for (uint32_t j = 0; j < IRK_MIN(input.rank, IRK_MAX_CHECKED_RANK); j++) {
            IRK_REQUIRE(op, j == axis || !sizes[j] || irk_may_be_equal(sizes[j], irk_size_at(input, j)),
                        "has inputs that differ in dimension %u", j);
            sizes[j] = IRK_MAX(sizes[j], irk_size_at(input, j));
        }
    }
    return IRK_OK;
}

irk_status irk_tosa_verify_pad(irk_op op) {
    irk_shape input = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(irk_tosa_verify_shape_operands(op));
    IRK_CHECK(require_kept_elements(op));
    IRK_CHECK(irk_tosa_require_like_elements(op, irk_operand_shape(op, 2), result));
    irk_tosa_constant padding = irk_tosa_constant_of(op, "padding");
    if (!input.is_ranked || !result.is_ranked || !padding.count) {
        return IRK_OK;
    }
    IRK_CHECK(irk_require_count(op, "padding amounts", (uint64_t)padding.count, 2ULL * input.rank));
    for (uint32_t i = 0; i < input.rank; i++) {
        int64_t before = irk_tosa_constant_at(padding, 2LL * i);
        int64_t after = irk_tosa_constant_at(padding, (2LL * i) + 1);
        IRK_REQUIRE(op, IRK_MIN(before, after) >= OPEN_SIZE, "has negative padding in dimension %u", i);
        int64_t size = irk_size_sum(irk_size_at(input, i), irk_size_sum(before, after));
        IRK_REQUIRE(op, irk_may_be_equal(size, irk_size_at(result, i)),
                    "needs the size %" PRId64 " in dimension %u of its result", size, i);
    }
    return IRK_OK;
}

static irk_status require_new_shape(irk_op op, irk_tosa_constant shape, irk_shape result) {
    IRK_CHECK(irk_require_count(op, "sizes", (uint64_t)shape.count, result.rank));
    int64_t product = 1;
    bool is_whole = true;
    for (uint32_t i = 0; i < result.rank; i++) {
        int64_t size = irk_tosa_constant_at(shape, i);
        IRK_REQUIRE(op,
                    size == OPEN_SIZE || size == IRK_DYNAMIC ||
                        (size >= 0 && irk_may_be_equal(size, irk_size_at(result, i))),
                    "has the size %" PRId64 " in its shape, which dimension %u of its result cannot have",
                    size, i);
        product = irk_size_product(product, IRK_MAX(size, 1));
        is_whole = is_whole && size > 0;
    }
    int64_t count = irk_type_element_count(result.module, irk_op_operand_type(op, 0));
    int64_t stated = irk_type_element_count(result.module, result.type);
    bool fits = (stated < 0 || stated == count) && (is_whole ? product == count : product <= count);
    return irk_require_of_shapes(op, count < 0 || fits, "needs one number of elements",
                                 irk_operand_shape(op, 0), result);
}

irk_status irk_tosa_verify_reshape(irk_op op) {
    IRK_CHECK(irk_tosa_verify_shape_operands(op));
    irk_tosa_constant shape = irk_tosa_constant_of(op, "shape");
    bool is_open = false;
    /* Two elements tell all that a splat has to say. */
    int64_t count = shape.count && irk_dense_is_splat(shape.module, shape.elements) ? IRK_MIN(shape.count, 2)
                                                                                    : shape.count;
    for (int64_t i = 0; i < count; i++) {
        IRK_REQUIRE(op, !is_open || irk_tosa_constant_at(shape, i) != OPEN_SIZE,
                    "may leave only one size open");
        is_open = is_open || irk_tosa_constant_at(shape, i) == OPEN_SIZE;
    }
    bool is_constant = shape.elements->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS;
    return is_constant && irk_result_shape(op).is_ranked ? require_new_shape(op, shape, irk_result_shape(op))
                                                         : IRK_OK;
}

irk_status irk_tosa_verify_resize(irk_op op) {
    IRK_CHECK(irk_tosa_verify_shape_operands(op));
    IRK_CHECK(require_length(op, "scale", 4));
    IRK_CHECK(require_length(op, "offset", 2));
    IRK_CHECK(require_length(op, "border", 2));
    irk_tosa_constant scale = irk_tosa_constant_of(op, "scale");
    irk_tosa_constant offset = irk_tosa_constant_of(op, "offset");
    irk_tosa_constant border = irk_tosa_constant_of(op, "border");
    irk_shape result = irk_result_shape(op);
    for (uint32_t i = 0; i < 2 && scale.count && offset.count && border.count; i++) {
        int64_t numerator = irk_tosa_constant_at(scale, 2LL * i);
        int64_t denominator = irk_tosa_constant_at(scale, (2LL * i) + 1);
        IRK_REQUIRE(op, numerator > 0 && denominator > 0, "needs positive scales");
        int64_t last = irk_size_sum(irk_tosa_size(irk_operand_shape(op, 0), i + 1), -1);
        int64_t margin = irk_size_sum(irk_tosa_constant_at(border, i),
                                      irk_size_product(irk_tosa_constant_at(offset, i), -1));
        int64_t reach = irk_size_sum(irk_size_product(last, numerator), margin);
        /* A single row or column is spread over any size. */
        if (last && reach != IRK_DYNAMIC && result.is_ranked) {
            IRK_REQUIRE(op, reach % denominator == 0,
                        "needs its scale to end exactly at the end of dimension %u", i + 1);
            int64_t size = irk_size_sum(reach / denominator, 1);
            IRK_REQUIRE(op, irk_may_be_equal(size, irk_size_at(result, i + 1)),
                        "needs the size %" PRId64 " in dimension %u of its result", size, i + 1);
        }
    }
    return IRK_OK;
}

irk_status irk_tosa_verify_reverse(irk_op op) {
    IRK_CHECK(require_kept_elements(op));
    IRK_CHECK(irk_tosa_require_axis(op, irk_operand_shape(op, 0)));
    return irk_tosa_require_axis(op, irk_result_shape(op));
}

irk_status irk_tosa_verify_slice(irk_op op) {
    irk_shape input = irk_operand_shape(op, 0);
    IRK_CHECK(irk_tosa_verify_shape_operands(op));
    if (input.is_ranked) {
        IRK_CHECK(require_length(op, "start", input.rank));
        IRK_CHECK(require_length(op, "size", input.rank));
    }
    return require_kept_elements(op);
}

irk_status irk_tosa_verify_tile(irk_op op) {
    irk_shape ranked = irk_operand_shape(op, 0).is_ranked ? irk_operand_shape(op, 0) : irk_result_shape(op);
    IRK_CHECK(irk_tosa_verify_shape_operands(op));
    IRK_CHECK(ranked.is_ranked ? require_length(op, "multiples", ranked.rank) : IRK_OK);
    irk_tosa_constant multiples = irk_tosa_constant_of(op, "multiples");
    for (int64_t i = 0; i < IRK_MIN(multiples.count, IRK_MAX_CHECKED_RANK); i++) {
        int64_t multiple = irk_tosa_constant_at(multiples, i);
        IRK_REQUIRE(op, multiple > 0 || multiple == OPEN_SIZE, "needs multiples that are positive or -1");
    }
    return require_kept_elements(op);
}

irk_status irk_tosa_verify_transpose(irk_op op) {
    irk_shape ranked = irk_operand_shape(op, 0).is_ranked ? irk_operand_shape(op, 0) : irk_result_shape(op);
    irk_integers order = irk_op_integers(op, "perms");
    IRK_CHECK(ranked.is_ranked ? irk_require_count(op, "entries in 'perms'", order.count, ranked.rank)
                               : IRK_OK);
    uint64_t seen = 0;
    for (uint32_t i = 0; i < order.count && order.count <= IRK_MAX_CHECKED_RANK; i++) {
        int64_t dimension = irk_integer_at(order, i);
        IRK_REQUIRE(op, dimension >= 0 && dimension < order.count && !(seen >> (uint64_t)dimension & 1U),
                    "needs 'perms' to be a permutation");
        seen |= 1ULL << (uint64_t)dimension;
    }
    return IRK_OK;
}

irk_status irk_tosa_verify_gather(irk_op op) {
    int64_t sizes[IRK_TOSA_LETTER_COUNT];
    IRK_CHECK(require_kept_elements(op));
    return irk_tosa_require_sizes(op, "NKC NW", sizes);
}

irk_status irk_tosa_verify_scatter(irk_op op) {
    int64_t sizes[IRK_TOSA_LETTER_COUNT];
    IRK_CHECK(require_kept_elements(op));
    IRK_CHECK(irk_tosa_require_like_elements(op, irk_operand_shape(op, 2), irk_result_shape(op)));
    IRK_CHECK(irk_tosa_require_sizes(op, "NKC NW NWC", sizes));
    int64_t places = IRK_MAX(sizes['K' - 'A'], irk_tosa_size(irk_result_shape(op), 1));
    IRK_REQUIRE(op, places == IRK_DYNAMIC || places >= sizes['W' - 'A'],
                "has more indices than places to write to");
    return IRK_OK;
}
