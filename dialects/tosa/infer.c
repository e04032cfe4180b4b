/* The result types of tosa's ops. Each hook has an answer for any operands, with dynamic sizes where they are
 * wrong or lie in the value of a !tosa.shape, and verify.c says what is wrong. Where an op leaves the element
 * type open, it is the usual one. */
#include "ir/analysis/infer.h"
#include "dialects/tosa/verify/sizes.h"
#include "ir/entries/parameters.h"

/* A tensor type under way. */
typedef struct {
    int64_t sizes[IRK_MAX_CHECKED_RANK];
    int64_t rank; /* Negative if it is not known. */
    irk_type element;
} draft;

static irk_shape operand(const irk_signature *signature, uint32_t position) {
    return irk_shape_of(signature->module, position < signature->operand_count
                                               ? signature->operand_types[position]
                                               : (irk_type){0});
}

static draft dynamic_draft(int64_t rank, irk_type element) {
    draft type = {.rank = rank <= IRK_MAX_CHECKED_RANK ? rank : -1, .element = element};
    for (int64_t i = 0; i < type.rank; i++) {
        type.sizes[i] = IRK_DYNAMIC;
    }
    return type;
}

static draft draft_of(irk_shape shape) {
    draft type = dynamic_draft(shape.is_ranked ? (int64_t)shape.rank : -1, shape.element);
    for (int64_t i = 0; i < type.rank; i++) {
        type.sizes[i] = irk_tosa_size(shape, i);
    }
    return type;
}

static bool add(const irk_signature *signature, irk_type_vector *results, draft *type) {
    irk_module *module = signature->module;
    for (int64_t i = 0; i < type->rank; i++) {
        type->sizes[i] = type->sizes[i] > 0 ? type->sizes[i] : IRK_DYNAMIC;
    }
    return irk_signature_add_result(
        signature, results,
        type->rank < 0
            ? irk_unranked_tensor_type(module, type->element)
            : irk_tensor_type(module, type->sizes, (uint32_t)type->rank, type->element, (irk_attribute){0}));
}

static bool add_like(const irk_signature *signature, irk_type_vector *results, irk_shape shape,
                     irk_type element) {
    draft type = draft_of(shape);
    type.element = element;
    return add(signature, results, &type);
}

static int64_t axis_of(const irk_signature *signature) {
    return irk_attribute_integer(signature->module, irk_signature_attribute(signature, "axis"));
}

static bool is(const irk_signature *signature, const char *name) {
    return irk_string_is(signature->kind->name, name);
}

static bool add_broadcast(const irk_signature *signature, irk_type_vector *results, irk_type element) {
    draft type = {.rank = -1};
    for (uint32_t i = 0; i < (is(signature, "tosa.select") ? 3U : 2U); i++) {
        irk_shape shape = operand(signature, i);
        type = type.rank < 0 ? draft_of(shape) : type;
        for (int64_t j = 0; j < type.rank && shape.is_ranked; j++) {
            type.sizes[j] = irk_tosa_broadcast(type.sizes[j], irk_tosa_size(shape, j));
        }
    }
    type.element = element;
    return add(signature, results, &type);
}

static bool broadcast(const irk_signature *signature, irk_type_vector *results) {
    return add_broadcast(signature, results, operand(signature, 1).element);
}

static bool comparison(const irk_signature *signature, irk_type_vector *results) {
    return add_broadcast(signature, results, irk_integer_type(signature->module, 1, IRK_SIGNLESS));
}

static bool like_input(const irk_signature *signature, irk_type_vector *results) {
    return irk_signature_add_result(signature, results, signature->operand_types[0]);
}

static bool table(const irk_signature *signature, irk_type_vector *results) {
    return add_like(signature, results, operand(signature, 0), operand(signature, 1).element);
}

static bool rescale(const irk_signature *signature, irk_type_vector *results) {
    return add_like(signature, results, operand(signature, 0), operand(signature, 4).element);
}

static bool cast_from_blocks(const irk_signature *signature, irk_type_vector *results) {
    return add_like(signature, results, operand(signature, 0), irk_float_type(signature->module, IRK_F32));
}

static bool cast_to_blocks(const irk_signature *signature, irk_type_vector *results) {
    draft scales = draft_of(operand(signature, 0));
    scales.element = irk_float_type(signature->module, IRK_F8E8M0FNU);
    if (scales.rank > 0) {
        scales.sizes[scales.rank - 1] /= IRK_TOSA_BLOCK_SIZE;
    }
    return add_like(signature, results, operand(signature, 0),
                    irk_float_type(signature->module, IRK_F8E4M3FN)) &&
           add(signature, results, &scales);
}

static bool reduction(const irk_signature *signature, irk_type_vector *results) {
    draft type = draft_of(operand(signature, 0));
    int64_t axis = axis_of(signature);
    if (axis >= 0 && axis < type.rank) {
        type.sizes[axis] = 1;
    }
    return add(signature, results, &type);
}

static bool argmax(const irk_signature *signature, irk_type_vector *results) {
    irk_shape input = operand(signature, 0);
    draft type =
        dynamic_draft((int64_t)input.rank - 1, irk_integer_type(signature->module, 32, IRK_SIGNLESS));
    for (int64_t i = 0; i < type.rank; i++) {
        type.sizes[i] = irk_tosa_size(input, i + (i >= axis_of(signature)));
    }
    return add(signature, results, &type);
}

static bool concat(const irk_signature *signature, irk_type_vector *results) {
    int64_t axis = axis_of(signature);
    int64_t sum = 0;
    draft type = {.rank = -1};
    for (uint32_t i = 0; i < signature->operand_count; i++) {
        irk_shape input = operand(signature, i);
        type = type.rank < 0 ? draft_of(input) : type;
        sum = irk_size_sum(sum, irk_tosa_size(input, axis));
        for (int64_t j = 0; j < type.rank; j++) {
            type.sizes[j] = j == axis ? sum : IRK_MAX(type.sizes[j], irk_tosa_size(input, j));
        }
    }
    type.element = operand(signature, 0).element;
    return add(signature, results, &type);
}

static bool transpose(const irk_signature *signature, irk_type_vector *results) {
    irk_shape input = operand(signature, 0);
    irk_integers order = irk_integers_of(signature->module, irk_signature_attribute(signature, "perms"));
    draft type = dynamic_draft(order.count, input.element);
    for (uint32_t i = 0; i < type.rank; i++) {
        type.sizes[i] = irk_tosa_size(input, irk_integer_at(order, i));
    }
    return add(signature, results, &type);
}

/* For an op whose shape operand has a size for each dimension, or for `pad` two. */
static bool by_shape_operand(const irk_signature *signature, irk_type_vector *results) {
    irk_shape input = operand(signature, 0);
    int64_t rank = irk_tosa_shape_length(operand(signature, 1));
    if (is(signature, "tosa.pad")) {
        rank = input.is_ranked ? input.rank : rank / 2;
    }
    draft type = dynamic_draft(rank, input.element);
    return add(signature, results, &type);
}

static bool resize(const irk_signature *signature, irk_type_vector *results) {
    irk_shape input = operand(signature, 0);
    draft type = {
        {irk_tosa_size(input, 0), IRK_DYNAMIC, IRK_DYNAMIC, irk_tosa_size(input, 3)}, 4, input.element};
    return add(signature, results, &type);
}

/* What any of two operands knows of a dimension that they share. */
static int64_t shared_size(const irk_signature *signature, uint32_t first, uint32_t second,
                           int64_t dimension) {
    return IRK_MAX(irk_tosa_size(operand(signature, first), dimension),
                   irk_tosa_size(operand(signature, second), dimension));
}

static bool gather(const irk_signature *signature, irk_type_vector *results) {
    irk_shape values = operand(signature, 0);
    draft type = {
        {shared_size(signature, 0, 1, 0), irk_tosa_size(operand(signature, 1), 1), irk_tosa_size(values, 2)},
        3,
        values.element};
    return add(signature, results, &type);
}

static bool scatter(const irk_signature *signature, irk_type_vector *results) {
    irk_shape values = operand(signature, 0);
    int64_t batch = IRK_MAX(irk_tosa_size(values, 0), shared_size(signature, 1, 2, 0));
    draft type = {{batch, irk_tosa_size(values, 1), shared_size(signature, 0, 2, 2)}, 3, values.element};
    return add(signature, results, &type);
}

static bool matmul(const irk_signature *signature, irk_type_vector *results) {
    irk_shape left = operand(signature, 0);
    irk_type stored = irk_tosa_storage(left);
    if (irk_type_kind(signature->module, stored) == IRK_TYPE_INTEGER) {
        stored = irk_integer_type(signature->module,
                                  irk_type_width(signature->module, stored) == 16 ? 48 : 32, IRK_SIGNLESS);
    }
    draft type = {
        {shared_size(signature, 0, 1, 0), irk_tosa_size(left, 1), irk_tosa_size(operand(signature, 1), 2)},
        3,
        stored};
    return add(signature, results, &type);
}

static bool scaled_matmul(const irk_signature *signature, irk_type_vector *results) {
    int64_t batch = shared_size(signature, 0, 1, 0);
    draft type = {{batch == IRK_DYNAMIC ? shared_size(signature, 2, 3, 0) : batch,
                   shared_size(signature, 0, 1, 1), shared_size(signature, 2, 3, 1)},
                  3,
                  irk_float_type(signature->module, IRK_F32)};
    return add(signature, results, &type);
}

static bool real_fourier(const irk_signature *signature, irk_type_vector *results) {
    draft type = draft_of(operand(signature, 0));
    if (type.rank == 3 && type.sizes[2] != IRK_DYNAMIC) {
        type.sizes[2] = (type.sizes[2] / 2) + 1;
    }
    return add(signature, results, &type) &&
           irk_signature_add_result(signature, results, results->items[results->count - 1]);
}

static bool add_windows(const irk_signature *signature, irk_type_vector *results, int64_t channels,
                        irk_type element) {
    irk_tosa_windows windows = {signature->kind, signature->slots, operand(signature, 0),
                                operand(signature, 1)};
    uint32_t count = is(signature, "tosa.conv3d") ? 3 : 2;
    draft type = {{irk_tosa_size(windows.input, 0)}, count + 2, element};
    for (uint32_t i = 0; i < count; i++) {
        irk_tosa_window_count(irk_tosa_window_at(&windows, i), &type.sizes[i + 1]);
    }
    type.sizes[count + 1] = channels;
    return add(signature, results, &type);
}

static bool convolution(const irk_signature *signature, irk_type_vector *results) {
    irk_shape weight = operand(signature, 1);
    irk_shape bias = operand(signature, 2);
    int64_t channels = is(signature, "tosa.depthwise_conv2d")
                           ? irk_size_product(irk_tosa_size(weight, 2), irk_tosa_size(weight, 3))
                           : irk_tosa_size(weight, 0);
    return add_windows(signature, results, irk_tosa_broadcast(irk_tosa_size(bias, 0), channels),
                       bias.element);
}

static bool pooling(const irk_signature *signature, irk_type_vector *results) {
    irk_shape input = operand(signature, 0);
    return add_windows(signature, results, irk_tosa_size(input, 3), input.element);
}

static bool constant(const irk_signature *signature, irk_type_vector *results) {
    return irk_signature_add_result(
        signature, results,
        irk_attribute_type(signature->module, irk_signature_attribute(signature, "values")));
}

static bool add_shape(const irk_signature *signature, irk_type_vector *results, int64_t length) {
    irk_entry type =
        IRK_BUILD_ENTRY(signature->module, "!tosa.shape", irk_number_value(signature->module, length));
    return irk_signature_add_result(signature, results, (irk_type){type});
}

static bool constant_shape(const irk_signature *signature, irk_type_vector *results) {
    irk_type type = irk_attribute_type(signature->module, irk_signature_attribute(signature, "values"));
    return add_shape(signature, results, IRK_MAX(irk_type_element_count(signature->module, type), 0));
}

static bool joined_shape(const irk_signature *signature, irk_type_vector *results) {
    int64_t length = 0;
    for (uint32_t i = 0; i < signature->operand_count; i++) {
        length = irk_size_sum(length, irk_tosa_shape_length(operand(signature, i)));
    }
    return add_shape(signature, results, length);
}

static bool one_size(const irk_signature *signature, irk_type_vector *results) {
    return add_shape(signature, results, 1);
}

/* For an op of which MLIR asks less than that; verify.c has what it does ask. */
static bool accepts_any(irk_module *module, irk_type inferred, irk_type actual) {
    (void)module, (void)inferred, (void)actual;
    return true;
}

static bool accepts_shape(irk_module *module, irk_type inferred, irk_type actual) {
    return irk_compatible_sizes(irk_shape_of(module, inferred), irk_shape_of(module, actual));
}

static bool accepts_refined(irk_module *module, irk_type inferred, irk_type actual) {
    return accepts_shape(module, inferred, actual) &&
           irk_type_equal(module, irk_type_element(module, inferred), irk_type_element(module, actual));
}

#define SHAPE(name, hook) {name, .result_types = (hook), .accepts = accepts_shape}
#define ADVICE(name, hook) {name, .result_types = (hook), .accepts = accepts_any}

static const irk_op_hooks ops[] = {
    SHAPE("add", broadcast),
    SHAPE("argmax", argmax),
    SHAPE("arithmetic_right_shift", broadcast),
    ADVICE("avg_pool2d", pooling),
    SHAPE("bitwise_and", broadcast),
    SHAPE("bitwise_or", broadcast),
    SHAPE("bitwise_xor", broadcast),
    ADVICE("cast_from_block_scaled", cast_from_blocks),
    ADVICE("cast_to_block_scaled", cast_to_blocks),
    {"concat", .result_types = concat, .accepts = accepts_refined},
    {"concat_shape", .result_types = joined_shape},
    ADVICE("const", constant),
    ADVICE("const_shape", constant_shape),
    ADVICE("conv2d", convolution),
    ADVICE("conv3d", convolution),
    ADVICE("depthwise_conv2d", convolution),
    {"dim", .result_types = one_size},
    SHAPE("equal", comparison),
    SHAPE("gather", gather),
    SHAPE("greater", comparison),
    SHAPE("greater_equal", comparison),
    ADVICE("identity", like_input),
    SHAPE("intdiv", broadcast),
    SHAPE("logical_and", broadcast),
    SHAPE("logical_left_shift", broadcast),
    SHAPE("logical_or", broadcast),
    SHAPE("logical_right_shift", broadcast),
    SHAPE("logical_xor", broadcast),
    ADVICE("matmul", matmul),
    SHAPE("matmul_t_block_scaled", scaled_matmul),
    ADVICE("max_pool2d", pooling),
    SHAPE("maximum", broadcast),
    SHAPE("minimum", broadcast),
    ADVICE("mul", broadcast),
    SHAPE("negate", like_input),
    ADVICE("pad", by_shape_operand),
    SHAPE("pow", broadcast),
    SHAPE("reduce_all", reduction),
    SHAPE("reduce_any", reduction),
    SHAPE("reduce_max", reduction),
    SHAPE("reduce_min", reduction),
    SHAPE("reduce_product", reduction),
    SHAPE("reduce_sum", reduction),
    ADVICE("rescale", rescale),
    ADVICE("reshape", by_shape_operand),
    ADVICE("resize", resize),
    ADVICE("reverse", like_input),
    ADVICE("rfft2d", real_fourier),
    SHAPE("scatter", scatter),
    SHAPE("select", broadcast),
    ADVICE("slice", by_shape_operand),
    SHAPE("sub", broadcast),
    ADVICE("table", table),
    ADVICE("tile", by_shape_operand),
    SHAPE("transpose", transpose),
    ADVICE("transpose_conv2d", convolution),
};

const irk_hook_table irk_tosa_infer = {IRK_OP_HOOKS(ops)};
