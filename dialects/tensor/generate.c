/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/shape_guides.h"
#include "dialects/common/shape_rules.h"

static irk_outline draw_tensor(irk_sketch *sketch, uint32_t least_rank) {
    return irk_draw_outline(sketch, IRK_TYPE_TENSOR, least_rank, 5, 0);
}

static void draw_cast(irk_sketch *sketch) {
    irk_give_cast(sketch, IRK_TYPE_TENSOR);
}

static void draw_collapse_shape(irk_sketch *sketch) {
    irk_give_collapse_shape(sketch, IRK_TYPE_TENSOR);
}

static void draw_expand_shape(irk_sketch *sketch) {
    irk_give_expand_shape(sketch, IRK_TYPE_TENSOR);
}

static void draw_concat(irk_sketch *sketch) {
    irk_outline input = draw_tensor(sketch, 1);
    irk_outline result = input;
    uint32_t dimension = irk_draw_below(sketch, input.rank);
    result.sizes[dimension] = 0;
    for (uint32_t left = 1 + irk_draw_below(sketch, 3); left; left--) {
        irk_give_outline(sketch, "inputs", &input);
        result.sizes[dimension] = irk_size_sum(result.sizes[dimension], input.sizes[dimension]);
        input.sizes[dimension] =
            irk_draw_one_in(sketch, 2) ? input.sizes[dimension] : irk_draw_size(sketch, 0);
    }
    irk_give_number(sketch, "dim", dimension);
    irk_give_outline(sketch, "result", &result);
}

static void draw_extract_slice(irk_sketch *sketch) {
    irk_outline source = draw_tensor(sketch, 0);
    irk_drawn_slice slice = irk_give_slice(sketch, &source);
    irk_give_outline(sketch, "source", &source);
    irk_give_outline(sketch, "result", &slice.part);
}

static void draw_insert_slice(irk_sketch *sketch) {
    irk_outline dest = draw_tensor(sketch, 0);
    irk_drawn_slice slice = irk_give_slice(sketch, &dest);
    irk_give_outline(sketch, "source", &slice.part);
    irk_give_outline(sketch, "dest", &dest);
}

static void yield_an_element(irk_sketch *sketch) {
    irk_outline result = irk_given_outline(sketch, "result");
    irk_type_list indices = irk_indices_and(sketch->module, result.rank, NULL);
    irk_type_list element = irk_one_type(result.element);
    irk_sketch_enter(sketch, 0, &indices);
    if (irk_draw_one_in(sketch, 2)) {
        irk_sketch_fill(sketch);
    }
    irk_sketch_leave(sketch, "tensor.yield", &element);
}

static void draw_pad(irk_sketch *sketch) {
    irk_outline outline = draw_tensor(sketch, 0);
    int64_t margins[2][IRK_MOST_DRAWN_RANK];
    irk_give_outline(sketch, "source", &outline);
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < outline.rank; i++) {
            margins[side][i] = irk_draw_one_in(sketch, 2) ? 0 : irk_draw_size(sketch, 0);
            outline.sizes[i] = irk_size_sum(outline.sizes[i], margins[side][i]);
        }
    }
    irk_give_mixed(sketch, "static_low", "low", margins[0], outline.rank);
    irk_give_mixed(sketch, "static_high", "high", margins[1], outline.rank);
    irk_give_outline(sketch, "result", &outline);
    yield_an_element(sketch);
}

static const irk_guide guides[] = {
    {"bitcast", .parts = "source : tensor<$S{i32|f32|i16|bf16}>; dest : tensor<$S{f32|ui32|f16|si16}>"},
    {"cast", .draw = draw_cast},
    {"collapse_shape", .draw = draw_collapse_shape},
    {"concat", .draw = draw_concat},
    {"dim", .draw = irk_give_dimension},
    {"empty", .parts = "result; dynamicSizes ? result"},
    {"expand_shape", .draw = draw_expand_shape},
    {"extract", .parts = "tensor; indices @ tensor"},
    {"extract_slice", .draw = draw_extract_slice},
    {"from_elements", .parts = "result : tensor<{|0x|1x|3x|2x2x|1x2x1x}$E>"},
    {"gather", .parts = "source : tensor<$ax$bx$E>; indices : tensor<$nx{1|2|1}x{index|$I}>;"
                        "gather_dims = array<i64: {0|0, 1|1}>; result : tensor<$nx{1x$bx|1x1x|$ax}$E>"},
    {"generate", "result; dynamicExtents ? result", yield_an_element},
    {"insert", .parts = "dest; indices @ dest"},
    {"insert_slice", .draw = draw_insert_slice},
    {"pad", .draw = draw_pad},
    {"parallel_insert_slice", .draw = irk_sketch_abandon},
    {"reshape", .parts = "{source|source|source : tensor<$ax$bx$E>}; shape : tensor<{1|?|2}x{index|$I}>;"
                         "result : tensor<{?x|*x|$bx$ax}$E>"},
    {"scatter",
     .parts =
         "source : tensor<$nx{1x$bx|1x1x|$ax}$E>; dest : tensor<$ax$bx$E>; result : tensor<$ax$bx$E>;"
         "indices : tensor<$nx{1|2|1}x{index|$I}>; scatter_dims = array<i64: {0|0, 1|1}>; unique = unit"},
    {"splat", .parts = "aggregate; dynamicSizes ? aggregate"},
};

const irk_guidebook irk_tensor_guidebook = {IRK_GUIDES(guides), .brings = IRK_BRINGS_TENSORS,
                                            .sources = "tensor.empty,tensor.splat", .is_common = true};
