#include "dialects/linalg/shape_rules.h"

#include "dialects/common/shape_rules.h"
#include "ir/entries/affine_evaluate.h"

static irk_status require_size(irk_op op, const char *what, irk_shape shape, uint32_t dimension,
                               int64_t size) {
    IRK_REQUIRE(op, irk_may_be_equal(irk_size_at(shape, dimension), size),
                "needs the size %" PRId64 " in dimension %u of its %s", size, dimension, what);
    return IRK_OK;
}

static irk_status require_distinct_dimensions(irk_op op, const char *name, uint32_t rank) {
    irk_integers list = irk_op_integers(op, name);
    uint64_t seen = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        int64_t dimension = irk_integer_at(list, i);
        IRK_REQUIRE(op, dimension >= 0 && dimension < rank && !((seen >> (uint64_t)dimension) & 1U),
                    "needs distinct dimensions below %u in '%s'", rank, name);
        seen |= 1ULL << (uint64_t)dimension;
    }
    return IRK_OK;
}

/* Also gives the tile along each dimension of `plain`, which is 0 where there is none. */
static irk_status require_tiles(irk_op op, irk_shape plain, irk_shape packed, int64_t *tile_along) {
    irk_integers positions = irk_op_integers(op, "inner_dims_pos");
    irk_integers tiles = irk_op_integers(op, "static_inner_tiles");
    IRK_CHECK(require_distinct_dimensions(op, "inner_dims_pos", plain.rank));
    IRK_CHECK(irk_require_mixed_list(op, "static_inner_tiles", "inner_tiles", positions.count));
    IRK_CHECK(irk_require_count(op, "packed dimensions", packed.rank, plain.rank + tiles.count));
    for (uint32_t i = 0; i < tiles.count; i++) {
        int64_t tile = irk_integer_at(tiles, i);
        int64_t size = irk_size_at(packed, plain.rank + i);
        IRK_REQUIRE(op, tile, "has a tile of the size 0");
        IRK_REQUIRE(op, size == tile, "needs the size of tile %u in dimension %u of the packed tensor", i,
                    plain.rank + i);
        tile_along[irk_integer_at(positions, i)] = tile;
    }
    return IRK_OK;
}

static irk_status require_packing(irk_op op, irk_shape plain, irk_shape packed, bool needs_whole_tiles) {
    if (plain.rank > IRK_MAX_CHECKED_RANK) {
        return IRK_OK;
    }
    int64_t tile_along[IRK_MAX_CHECKED_RANK] = {0};
    IRK_CHECK(require_tiles(op, plain, packed, tile_along));
    irk_integers order = irk_op_integers(op, "outer_dims_perm");
    IRK_CHECK(require_distinct_dimensions(op, "outer_dims_perm", plain.rank));
    IRK_REQUIRE(op, !order.count || order.count == plain.rank,
                "needs all dimensions or none in 'outer_dims_perm'");
    for (uint32_t i = 0; i < plain.rank; i++) {
        uint32_t dimension = order.count ? (uint32_t)irk_integer_at(order, i) : i;
        int64_t size = irk_size_at(plain, dimension);
        int64_t tile = tile_along[dimension] ? tile_along[dimension] : 1;
        int64_t rest =
            irk_affine_compute(IRK_AFFINE_MOD, size, tile == IRK_DYNAMIC ? irk_size_at(packed, i) : tile);
        IRK_CHECK(require_size(op, "packed tensor", packed, i,
                               irk_affine_compute(IRK_AFFINE_CEIL_DIV, size, tile)));
        IRK_REQUIRE(op, !needs_whole_tiles || irk_may_be_equal(rest, 0),
                    "needs a padding value, since its tiles do not divide dimension %u", dimension);
    }
    return IRK_OK;
}

irk_status irk_linalg_verify_pack(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_type padding = irk_named_shape(op, "padding_value").type;
    IRK_CHECK(padding.id ? irk_require_type(op, "padding value", padding, source.element) : IRK_OK);
    return require_packing(op, source, irk_operand_shape(op, 1), !padding.id);
}

irk_status irk_linalg_verify_unpack(irk_op op) {
    return require_packing(op, irk_operand_shape(op, 1), irk_operand_shape(op, 0), false);
}

/* The second operand is the output. */
static irk_status require_destination(irk_op op) {
    irk_shape output = irk_operand_shape(op, 1);
    IRK_REQUIRE(op, !irk_is_vector(output), "needs a tensor or a memref as its output");
    bool is_tensor = output.node->kind == IRK_TYPE_TENSOR || output.node->kind == IRK_TYPE_UNRANKED_TENSOR;
    IRK_CHECK(irk_require_count(op, "results", irk_op_result_count(op), is_tensor));
    return is_tensor ? irk_require_type(op, "result", irk_op_result_type(op, 0), output.type) : IRK_OK;
}

irk_status irk_linalg_verify_softmax(irk_op op) {
    irk_shape input = irk_operand_shape(op, 0);
    irk_shape output = irk_operand_shape(op, 1);
    IRK_CHECK(require_destination(op));
    IRK_CHECK(irk_require_of_shapes(op, irk_compatible_sizes(input, output), "needs compatible shapes", input,
                                    output));
    int64_t dimension = irk_op_integer(op, "dimension", 0);
    IRK_REQUIRE(op, dimension >= 0 && (dimension < input.rank || !input.is_ranked),
                "needs a 'dimension' below %u", input.rank);
    return IRK_OK;
}

/* Winograd's F(m, r) makes m outputs with a filter of the size r from a tile of m + r - 1 inputs. Along
 * either of the two axes the transform may be left out, and then the tile or the filter has the size 1. */
typedef struct {
    int64_t outputs;
    int64_t filter;
    int64_t tile;
} winograd_sizes;

static winograd_sizes winograd_sizes_of(irk_op op) {
    irk_string name = irk_op_enum_case(op, "fmr"); /* F_m_r */
    int64_t outputs = name.data[2] - '0';
    int64_t filter = name.data[4] - '0';
    return (winograd_sizes){outputs, filter, outputs + filter - 1};
}

static irk_status require_output_sizes(irk_op op, const int64_t *sizes) {
    irk_shape output = irk_operand_shape(op, 1);
    for (uint32_t i = 0; i < output.rank; i++) {
        IRK_CHECK(require_size(op, "output", output, i, sizes[i]));
    }
    return require_destination(op);
}

irk_status irk_linalg_verify_winograd_filter(irk_op op) {
    winograd_sizes winograd = winograd_sizes_of(op);
    irk_shape filter = irk_operand_shape(op, 0);
    int64_t sizes[] = {1, 1, irk_size_at(filter, 3), irk_size_at(filter, 0)};
    for (uint32_t axis = 0; axis < 2; axis++) {
        int64_t size = irk_size_at(filter, axis + 1);
        IRK_REQUIRE(op, size == 1 || size == winograd.filter, "needs a filter of the size 1 or %" PRId64,
                    winograd.filter);
        sizes[axis] = size == 1 ? 1 : winograd.tile;
    }
    IRK_REQUIRE(op, sizes[0] != 1 || sizes[1] != 1, "needs a filter that is larger than 1 by 1");
    return require_output_sizes(op, sizes);
}

irk_status irk_linalg_verify_winograd_input(irk_op op) {
    winograd_sizes winograd = winograd_sizes_of(op);
    irk_shape input = irk_operand_shape(op, 0);
    int64_t sizes[] = {winograd.tile, winograd.tile,         IRK_DYNAMIC,
                       IRK_DYNAMIC,   irk_size_at(input, 0), irk_size_at(input, 3)};
    for (uint32_t axis = 0; axis < 2; axis++) {
        int64_t size = irk_size_at(input, axis + 1);
        bool is_left_out = irk_size_at(irk_operand_shape(op, 1), axis) == 1;
        if (size != IRK_DYNAMIC) {
            sizes[axis] = is_left_out ? 1 : winograd.tile;
            sizes[axis + 2] = is_left_out ? size : (size - winograd.filter + 1) / winograd.outputs;
        }
    }
    return require_output_sizes(op, sizes);
}

irk_status irk_linalg_verify_winograd_output(irk_op op) {
    winograd_sizes winograd = winograd_sizes_of(op);
    irk_shape value = irk_operand_shape(op, 0);
    int64_t sizes[] = {irk_size_at(value, 4), IRK_DYNAMIC, IRK_DYNAMIC, irk_size_at(value, 5)};
    for (uint32_t axis = 0; axis < 2; axis++) {
        int64_t tile = irk_size_at(value, axis);
        int64_t count = irk_size_at(value, axis + 2);
        if (tile != IRK_DYNAMIC && count != IRK_DYNAMIC) {
            IRK_REQUIRE(op, tile == 1 || tile == winograd.tile, "needs tiles of the size 1 or %" PRId64,
                        winograd.tile);
            sizes[axis + 1] = irk_size_product(count, tile == 1 ? 1 : winograd.outputs);
        }
    }
    return require_output_sizes(op, sizes);
}
