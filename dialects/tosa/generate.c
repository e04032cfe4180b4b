/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/shape_guides.h"
#include "dialects/common/shape_rules.h"
#include "ir/entries/parameters.h"

static bool admits(irk_module *module, irk_type type) {
    irk_outline outline = irk_outline_of(module, type);
    const irk_node *element = irk_type_node(module, outline.element);
    bool is_admitted =
        outline.kind == IRK_ABSENT || outline.kind == IRK_TYPE_TENSOR || outline.kind == IRK_TYPE_VECTOR;
    for (uint32_t i = 0; i < outline.rank; i++) {
        is_admitted = is_admitted && outline.sizes[i];
    }
    return is_admitted &&
           (element->kind == IRK_TYPE_FLOAT || irk_node_is(element, "!tosa.shape") ||
            (element->kind == IRK_TYPE_INTEGER && element->numbers[0] && element->numbers[1] != IRK_SIGNED));
}

static irk_outline give_tensor(irk_sketch *sketch, const char *group, uint32_t least_rank) {
    irk_outline outline = irk_draw_outline(sketch, IRK_TYPE_TENSOR, least_rank, 5, IRK_DRAW_FILLED);
    irk_give_outline(sketch, group, &outline);
    return outline;
}

typedef struct {
    const int64_t *numbers;
    uint32_t count;
} shape_constant;

static void draw_known_shape(irk_sketch *sketch) {
    irk_module *module = sketch->module;
    const shape_constant *shape = sketch->user;
    irk_type type =
        irk_tensor_type(module, &(int64_t){shape->count}, 1, irk_index_type(module), (irk_attribute){0});
    irk_string bytes = {(const char *)shape->numbers, shape->count * sizeof *shape->numbers};
    irk_give_attribute(sketch, "values", irk_dense_elements_attribute(module, type, bytes));
    irk_give_formatted(sketch, "output : !tosa.shape<%u>", shape->count);
}

/* A shape must come from ops on shapes. */
static void give_shape(irk_sketch *sketch, const char *group, const int64_t *numbers, uint32_t count) {
    irk_op constant =
        irk_sketch_add(sketch, "tosa.const_shape", draw_known_shape, &(shape_constant){numbers, count});
    if (constant.index) {
        irk_give_value(sketch, group, irk_op_result(constant, 0));
    }
}

static void draw_shape_arithmetic(irk_sketch *sketch) {
    int64_t numbers[3];
    uint32_t rank = 1 + irk_draw_below(sketch, IRK_COUNT_OF(numbers));
    for (uint32_t group = 0; group < sketch->row->operands.count; group++) {
        for (uint32_t i = 0; i < rank; i++) {
            numbers[i] = irk_draw_size(sketch, IRK_DRAW_STATIC);
        }
        give_shape(sketch, sketch->row->operands.items[group].name.data, numbers, rank);
    }
    irk_give_formatted(sketch, "output : !tosa.shape<%u>", rank);
}

/* Each operand may have 1 for a size. A part that must be of i1 is, and the others share an element type. */
static void give_broadcast(irk_sketch *sketch, uint32_t count, uint32_t typed) {
    irk_groups operands = sketch->row->operands;
    irk_outline whole = irk_given_outline(sketch, operands.items[typed].name.data);
    irk_type boolean = irk_sketch_type(sketch, "i1");
    for (uint32_t group = 0; group < count; group++) {
        irk_outline part = whole;
        bool is_stretched = irk_draw_one_in(sketch, 3);
        for (uint32_t i = 0; i < part.rank && is_stretched; i++) {
            part.sizes[i] = irk_draw_one_in(sketch, 2) ? 1 : part.sizes[i];
        }
        part.element = group < typed ? boolean : part.element;
        if (group != typed) {
            irk_give_outline(sketch, operands.items[group].name.data, &part);
        }
    }
    whole.element = sketch->row->traits & IRK_TRAIT_SAME_OPERAND_ELEMENT_TYPES ? boolean : whole.element;
    irk_give_outline(sketch, "output", &whole);
}

static void draw_binary(irk_sketch *sketch) {
    give_broadcast(sketch, 2, 0);
}

static void draw_select(irk_sketch *sketch) {
    give_broadcast(sketch, 3, 1);
}

static void draw_reduction(irk_sketch *sketch) {
    irk_outline outline = irk_given_outline(sketch, "input");
    uint32_t axis = irk_draw_below(sketch, outline.rank);
    outline.sizes[axis] = 1;
    if (irk_string_is(sketch->row->name, "tosa.argmax")) {
        outline = irk_outline_without(&outline, axis);
        outline.element = irk_sketch_type(sketch, "{i32|i32|i64}");
    }
    irk_give_number(sketch, "axis", axis);
    irk_give_outline(sketch, "output", &outline);
}

static void draw_axis(irk_sketch *sketch) {
    irk_give_number(sketch, "axis", irk_draw_below(sketch, irk_given_outline(sketch, "input1").rank));
}

static void draw_clamp(irk_sketch *sketch) {
    bool is_float =
        irk_type_kind(sketch->module, irk_given_outline(sketch, "input").element) == IRK_TYPE_FLOAT;
    irk_give(sketch, is_float ? "min_val = {0.0|-1.0|1.0} : $E; max_val = {6.0|1.0} : $E"
                              : "min_val = 0 : $E; max_val = {0|1|7} : $E");
}

static void draw_concat(irk_sketch *sketch) {
    irk_outline result = give_tensor(sketch, "input1", 1);
    irk_outline input = result;
    uint32_t axis = irk_draw_below(sketch, input.rank);
    for (uint32_t left = irk_draw_below(sketch, 3); left; left--) {
        input.sizes[axis] =
            irk_draw_one_in(sketch, 2) ? input.sizes[axis] : irk_draw_size(sketch, IRK_DRAW_FILLED);
        result.sizes[axis] = irk_size_sum(result.sizes[axis], input.sizes[axis]);
        irk_give_outline(sketch, "input1", &input);
    }
    irk_give_number(sketch, "axis", axis);
    irk_give_outline(sketch, "output", &result);
}

static void draw_constant(irk_sketch *sketch) {
    irk_give_attribute(sketch, "values", irk_draw_constant(sketch, irk_given_type(sketch, "output")));
}

static void draw_pad(irk_sketch *sketch) {
    irk_outline outline = irk_given_outline(sketch, "input1");
    int64_t margins[2 * IRK_MOST_DRAWN_RANK];
    for (uint32_t i = 0; i < 2 * outline.rank; i++) {
        margins[i] = irk_draw_below(sketch, 5) / 2;
        outline.sizes[i / 2] = irk_size_sum(outline.sizes[i / 2], margins[i]);
    }
    give_shape(sketch, "padding", margins, 2 * outline.rank);
    irk_give_outline(sketch, "output", &outline);
}

static void draw_reshape(irk_sketch *sketch) {
    irk_outline input = give_tensor(sketch, "input1", 0);
    irk_outline result = {.kind = IRK_TYPE_TENSOR, .element = input.element};
    int64_t sizes[IRK_MOST_DRAWN_RANK];
    for (uint32_t i = 0; i < input.rank; i++) {
        int64_t *last = &result.sizes[result.rank ? result.rank - 1 : 0];
        if (result.rank && (*last == IRK_DYNAMIC || irk_draw_one_in(sketch, 2))) {
            *last = irk_size_product(*last, input.sizes[i]);
        } else {
            irk_outline_add(&result, input.sizes[i]);
        }
    }
    if (irk_draw_one_in(sketch, 3)) {
        irk_outline_add(&result, 1);
    }
    for (uint32_t i = 0; i < result.rank; i++) {
        sizes[i] = result.sizes[i] == IRK_DYNAMIC ? -1 : result.sizes[i];
    }
    give_shape(sketch, "shape", sizes, result.rank);
    irk_give_outline(sketch, "output", &result);
}

static void draw_resize(irk_sketch *sketch) {
    give_shape(sketch, "scale", (const int64_t[]){2, 1, 1, 1}, 4);
    give_shape(sketch, "offset", (const int64_t[]){0, 0}, 2);
    give_shape(sketch, "border", (const int64_t[]){0, 0}, 2);
}

static void draw_slice(irk_sketch *sketch) {
    irk_outline outline = give_tensor(sketch, "input1", 1);
    int64_t starts[IRK_MOST_DRAWN_RANK];
    for (uint32_t i = 0; i < outline.rank; i++) {
        uint32_t room = outline.sizes[i] == IRK_DYNAMIC ? 4 : (uint32_t)outline.sizes[i];
        starts[i] = irk_draw_one_in(sketch, 2) ? 0 : irk_draw_below(sketch, room);
        room -= (uint32_t)starts[i];
        outline.sizes[i] = irk_draw_one_in(sketch, 2) ? room : 1 + irk_draw_below(sketch, room);
    }
    give_shape(sketch, "start", starts, outline.rank);
    give_shape(sketch, "size", outline.sizes, outline.rank);
    irk_give_outline(sketch, "output", &outline);
}

static void draw_tile(irk_sketch *sketch) {
    irk_outline outline = give_tensor(sketch, "input1", 1);
    int64_t multiples[IRK_MOST_DRAWN_RANK];
    for (uint32_t i = 0; i < outline.rank; i++) {
        multiples[i] = 1 + irk_draw_below(sketch, 5) / 2;
        outline.sizes[i] = irk_size_product(outline.sizes[i], multiples[i]);
    }
    give_shape(sketch, "multiples", multiples, outline.rank);
    irk_give_outline(sketch, "output", &outline);
}

static void draw_transpose(irk_sketch *sketch) {
    irk_outline input = give_tensor(sketch, "input1", 1);
    int64_t order[IRK_MOST_DRAWN_RANK];
    irk_draw_permutation(sketch, input.rank, order);
    irk_outline result = irk_outline_permuted(&input, order);
    irk_give_numbers(sketch, "perms", order, input.rank);
    irk_give_outline(sketch, "output", &result);
}

static irk_type_list give_carried(irk_sketch *sketch) {
    irk_type_list types = irk_one_type(irk_sketch_type(sketch, "tensor<$S$E>"));
    irk_give_types(sketch, "input_list", &types);
    irk_give_types(sketch, "output_list", &types);
    return types;
}

static void draw_if(irk_sketch *sketch) {
    irk_type_list types = give_carried(sketch);
    irk_sketch_region(sketch, 0, &types, "tosa.yield", &types);
    irk_sketch_region(sketch, 1, &types, "tosa.yield", &types);
}

static void draw_while(irk_sketch *sketch) {
    irk_type_list types = give_carried(sketch);
    irk_type_list condition = irk_one_type(irk_sketch_type(sketch, "tensor<i1>"));
    irk_sketch_region(sketch, 0, &types, "tosa.yield", &condition);
    irk_sketch_region(sketch, 1, &types, "tosa.yield", &types);
}

/* The four alternatives are the element types that go together in a convolution or a pool. */
#define INPUT "{f32|f16|i8|bf16}>; "
#define OUTPUT "{f32|f16|i32|bf16}>; "
#define ZERO " = dense<{0.0|0.0|3|0.0}> : tensor<1x" INPUT
#define SUMS "acc_type = {f32|f16|i32|f32}; "
#define CONVOLVES SUMS "input_zp" ZERO "weight_zp" ZERO
/* The three alternatives are windows over 6 by 4. */
#define WINDOW "stride = array<i64: {1, 1|1, 1|2, 2}>; pad = array<i64: {0, 0, 0, 0|1, 1, 1, 1|0, 0, 0, 0}>; "
#define IMAGE "input : tensor<$nx6x4x$ax"
#define KERNEL "{1x1|3x3|2x2}"
#define SLID "output : tensor<$nx{6x4|6x4|3x2}x"
#define POOL WINDOW "kernel = array<i64: {1, 1|3, 3|2, 2}>; "

static const irk_guide guides[] = {
    {"add,arithmetic_right_shift,bitwise_and,bitwise_or,bitwise_xor,equal,greater,greater_equal,intdiv,"
     "logical_and,"
     "logical_left_shift,logical_or,logical_right_shift,logical_xor,maximum,minimum,pow,sub",
     .draw = draw_binary},
    {"add_shape,concat_shape,div_ceil_shape,div_floor_shape,exp2_shape,log2_ceil_shape,log2_floor_shape,max_"
     "shape,"
     "min_shape,mod_shape,mul_shape,sub_shape",
     .draw = draw_shape_arithmetic},
    {"apply_scale", .parts = "value : {i32|i48|vector<$Vi32>}; multiplier : {i32|i32|vector<$Vi32>}; shift : "
                             "{i8|i8|vector<$Vi8>};"
                             "output : {i32|i32|vector<$Vi32>}"},
    {"argmax,reduce_*", .draw = draw_reduction},
    {"avg_pool2d", .parts = POOL SUMS IMAGE INPUT SLID "$ax" INPUT "input_zp" ZERO "output_zp" ZERO},
    {"cast_from_block_scaled",
     .parts = "input_data : tensor<$ax32xf4E2M1FN>; input_scale : tensor<$ax1xf8E8M0FNU>;"
              "output_data : tensor<$ax32xf32>; block_size = #tosa.block_size<BLOCK_SIZE_32>"},
    {"cast_to_block_scaled",
     .parts = "input_data : tensor<$ax32xf32>; output_data : tensor<$ax32xf8E4M3FN>;"
              "output_scale : tensor<$ax1xf8E8M0FNU>; block_size = #tosa.block_size<BLOCK_SIZE_32>"},
    {"clamp", "input", draw_clamp},
    {"concat", .draw = draw_concat},
    {"cond_if", "condition : tensor<{|1x}i1>", draw_if},
    {"const", .draw = draw_constant},
    {"const_shape", .parts = "values = dense<[$a, $b]> : tensor<2xindex>; output : !tosa.shape<2>"},
    {"conv2d", .parts = WINDOW CONVOLVES IMAGE INPUT "weight : tensor<$bx" KERNEL "x$ax" INPUT
                                                     "bias : tensor<$bx" OUTPUT SLID "$bx" OUTPUT
                                                     "dilation = array<i64: 1, 1>"},
    {"conv3d", .parts = CONVOLVES "input : tensor<$nx3x6x4x$ax" INPUT "weight : tensor<$bx2x1x1x$ax" INPUT
                                  "bias : tensor<$bx" OUTPUT "output : tensor<$nx2x6x4x$bx" OUTPUT
                                  "dilation = array<i64: 1, 1, 1>; stride = array<i64: 1, 1, 1>;"
                                  "pad = array<i64: 0, 0, 0, 0, 0, 0>"},
    {"custom", .parts = "input_list; output_list"},
    {"depthwise_conv2d", .parts = WINDOW CONVOLVES IMAGE INPUT "weight : tensor<" KERNEL "x$ax1x" INPUT
                                                               "bias : tensor<$ax" OUTPUT SLID "$ax" OUTPUT
                                                               "dilation = array<i64: 1, 1>"},
    {"dim", "input1; output : !tosa.shape<1>", draw_axis},
    {"fft2d",
     .parts =
         "input_real : tensor<$nx4x8x$F>; input_imag : tensor<$nx4x8x$F>; output_real : tensor<$nx4x8x$F>;"
         "output_imag : tensor<$nx4x8x$F>"},
    {"gather",
     .parts = "values : tensor<$nx$ox$px$E>; indices : tensor<$nx$qxi32>; output : tensor<$nx$qx$px$E>"},
    {"identity", .parts = "input1; output : $A"},
    {"matmul", .parts = "a : tensor<$nx$ox$px" INPUT "b : tensor<$nx$px$qx" INPUT "a_zp" ZERO "b_zp" ZERO
                        "output : tensor<$nx$ox$qx" OUTPUT},
    {"matmul_t_block_scaled",
     .parts = "a_data : tensor<$ax$bx32xf8E4M3FN>; a_scale : tensor<$ax$bx1xf8E8M0FNU>;"
              "b_data : tensor<$ax$cx32xf8E4M3FN>; b_scale : tensor<$ax$cx1xf8E8M0FNU>;"
              "output_data : tensor<$ax$bx$cxf32>; block_size = #tosa.block_size<BLOCK_SIZE_32>"},
    {"max_pool2d", .parts = POOL IMAGE "$E>; " SLID "$ax$E>"},
    {"mul", "shift = dense<0> : tensor<1xi8>; input1 : tensor<$S$E>", draw_binary},
    {"negate",
     .parts = "input1 : tensor<$S" INPUT "output : tensor<$S" INPUT "input1_zp" ZERO "output_zp" ZERO},
    {"pad", "input1; pad_const : tensor<1x$E>", draw_pad},
    {"rescale",
     .parts = "input : tensor<$S{i8|i32|i16}>; output : tensor<$S{i8|i32}>; multiplier = dense<$a> : "
              "tensor<1xi32>;"
              "shift = dense<{30|15|2|62|0}> : tensor<1xi8>; input_zp = dense<0> : tensor<1x{i8|i32|i16}>;"
              "output_zp = dense<0> : tensor<1x{i8|i32}>; scale32 = true; per_channel = false;"
              "input_unsigned = false; output_unsigned = false"},
    {"reshape", .draw = draw_reshape},
    {"resize", "input : tensor<$nx{3|1}x$ax$bx$E>; output : tensor<$nx{5|1}x$ax$bx$E>", draw_resize},
    {"reverse", "input1; output : $A", draw_axis},
    {"rfft2d",
     .parts =
         "input_real : tensor<$nx4x8x$F>; output_real : tensor<$nx4x5x$F>; output_imag : tensor<$nx4x5x$F>"},
    {"scatter",
     .parts = "values_in : tensor<$nx64x$px$E>; indices : tensor<$nx$qxi32>; input : tensor<$nx$qx$px$E>;"
              "values_out : tensor<$nx64x$px$E>"},
    {"select", .draw = draw_select},
    {"slice", .draw = draw_slice},
    {"slice_shape,variable*", .draw = irk_sketch_abandon},
    {"table",
     .parts = "input1 : tensor<$S{i8|i16}>; table : tensor<{256xi8|513xi16}>; output : tensor<$S{i8|i32}>"},
    {"tile", .draw = draw_tile},
    {"transpose", .draw = draw_transpose},
    {"transpose_conv2d", .parts = CONVOLVES IMAGE INPUT "weight : tensor<$bx2x2x$ax" INPUT
                                                        "bias : tensor<$bx" OUTPUT
                                                        "output : tensor<$nx{7x5|12x8|7x8}x$bx" OUTPUT
                                                        "stride = array<i64: {1, 1|2, 2|1, 2}>;"
                                                        "out_pad = array<i64: 0, 0, 0, 0>"},
    {"while_loop", .draw = draw_while},
};

const irk_guidebook irk_tosa_guidebook = {IRK_GUIDES(guides), .brings = IRK_BRINGS_TENSORS,
                                          .constant = "tosa.const", .admits = admits};
