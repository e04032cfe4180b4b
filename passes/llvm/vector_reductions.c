/* The ops of vector that combine elements. Those with no intrinsic are unrolled into scalars. */
#include "ir/entries/affine.h"
#include "passes/llvm/vector.h"

typedef struct {
    const char *keyword;
    /* Each is an LLVMOpcode, or 0 where there is none. Both are 0 if `intrinsic` combines two values. */
    unsigned on_integers;
    unsigned on_floats;
    const char *intrinsic;
    const char *reduction;
    const char *float_reduction; /* Takes a start value and keeps the order. */
} combining_kind;

static const combining_kind kinds[] = {
    {"add", LLVMAdd, LLVMFAdd, NULL, "vector.reduce.add", "vector.reduce.fadd"},
    {"mul", LLVMMul, LLVMFMul, NULL, "vector.reduce.mul", "vector.reduce.fmul"},
    {.keyword = "and", .on_integers = LLVMAnd, .reduction = "vector.reduce.and"},
    {.keyword = "or", .on_integers = LLVMOr, .reduction = "vector.reduce.or"},
    {.keyword = "xor", .on_integers = LLVMXor, .reduction = "vector.reduce.xor"},
    {.keyword = "minui", .intrinsic = "umin", .reduction = "vector.reduce.umin"},
    {.keyword = "minsi", .intrinsic = "smin", .reduction = "vector.reduce.smin"},
    {.keyword = "maxui", .intrinsic = "umax", .reduction = "vector.reduce.umax"},
    {.keyword = "maxsi", .intrinsic = "smax", .reduction = "vector.reduce.smax"},
    {.keyword = "minnumf", .intrinsic = "minnum", .reduction = "vector.reduce.fmin"},
    {.keyword = "maxnumf", .intrinsic = "maxnum", .reduction = "vector.reduce.fmax"},
    {.keyword = "minimumf", .intrinsic = "minimum", .reduction = "vector.reduce.fminimum"},
    {.keyword = "maximumf", .intrinsic = "maximum", .reduction = "vector.reduce.fmaximum"},
};

static const combining_kind *kind_of(irk_lowering *state, irk_op op) {
    for (size_t i = 1; i < IRK_COUNT_OF(kinds); i++) {
        if (irk_use_case(state, op, "kind", kinds[i].keyword)) {
            return &kinds[i];
        }
    }
    return &kinds[0];
}

static bool gives_floats(const irk_lowering *state, irk_op op) {
    return irk_type_kind(state->module, irk_type_element(state->module, irk_op_result_type(op, 0))) ==
           IRK_TYPE_FLOAT;
}

static LLVMValueRef combine(irk_lowering *state, irk_op op, const combining_kind *kind, LLVMValueRef left,
                            LLVMValueRef right) {
    unsigned opcode = gives_floats(state, op) ? kind->on_floats : kind->on_integers;
    if (!left || !right || (!opcode && !kind->intrinsic)) {
        return NULL;
    }
    return opcode ? BUILD(BinOp, (LLVMOpcode)opcode, left, right)
                  : irk_call_overloaded(state, op, kind->intrinsic, (LLVMValueRef[]){left, right}, 2);
}

static bool lower_reduction(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    const combining_kind *kind = kind_of(state, op);
    LLVMValueRef vector = irk_lowered_operand(state, op, 0);
    LLVMValueRef start = irk_lowered_operand(state, op, 1);
    if (!irk_require_native_float(state, op, irk_op_result_type(op, 0))) {
        return false;
    }
    if (kind->float_reduction && gives_floats(state, op)) {
        LLVMTypeRef type = LLVM(TypeOf)(vector);
        LLVMValueRef neutral =
            LLVM(ConstReal)(irk_lowered_result_type(state, op), kind->on_floats == LLVMFMul);
        LLVMValueRef arguments[] = {start ? start : neutral, vector};
        return irk_define(
            state, op,
            irk_with_flags(state, op,
                           irk_call_intrinsic(state, op, kind->float_reduction, &type, 1, arguments, 2)));
    }
    LLVMValueRef result =
        irk_with_flags(state, op, irk_call_overloaded(state, op, kind->reduction, &vector, 1));
    return irk_define(state, op, start ? combine(state, op, kind, result, start) : result);
}

/* Combines `value` into the element of `total` at a flat position; a scalar has just that one. */
static LLVMValueRef accumulate(irk_lowering *state, irk_op op, LLVMValueRef total, int64_t position,
                               LLVMValueRef value) {
    if (LLVM(GetTypeKind)(LLVM(TypeOf)(total)) != LLVMVectorTypeKind) {
        return combine(state, op, kind_of(state, op), total, value);
    }
    LLVMValueRef sum =
        combine(state, op, kind_of(state, op), BUILD(ExtractElement, total, irk_i64(state, position)), value);
    return sum ? BUILD(InsertElement, total, sum, irk_i64(state, position)) : NULL;
}

static bool is_reduced(irk_lowering *state, irk_op op, uint32_t dimension) {
    irk_attribute list = irk_use_attribute(state, op, "reduction_dims");
    for (uint32_t i = 0; i < irk_attribute_count(state->module, list); i++) {
        if (irk_array_integer(state->module, list, i) == dimension) {
            return true;
        }
    }
    return false;
}

static bool lower_multi_reduction(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_flat_shape source = irk_flat_shape_of(state, irk_op_operand(op, 0));
    irk_use_attribute(state, op, "reduction_dims");
    LLVMValueRef total = irk_require_native_float(state, op, irk_op_result_type(op, 0))
                             ? irk_lowered_operand(state, op, 1)
                             : NULL;
    for (int64_t i = 0; i < source.count && total; i++) {
        int64_t position = 0;
        for (uint32_t dimension = 0; dimension < source.rank; dimension++) {
            if (!is_reduced(state, op, dimension)) {
                position = position * source.sizes[dimension] + irk_coordinate(&source, i, dimension);
            }
        }
        total = accumulate(state, op, total, position,
                           BUILD(ExtractElement, irk_lowered_operand(state, op, 0), irk_i64(state, i)));
    }
    return irk_define(state, op, total);
}

/* An operand's element at a flat position, widened to the type of the result's. */
static LLVMValueRef factor(irk_lowering *state, irk_op op, uint32_t operand, int64_t position) {
    LLVMValueRef value = irk_lowered_operand(state, op, operand);
    if (LLVM(GetTypeKind)(LLVM(TypeOf)(value)) == LLVMVectorTypeKind) {
        value = BUILD(ExtractElement, value, irk_i64(state, position));
    }
    LLVMTypeRef type = irk_llvm_type(state, irk_type_element(state->module, irk_op_result_type(op, 0)));
    return gives_floats(state, op) ? BUILD(FPCast, value, type) : BUILD(IntCast2, value, type, true);
}

static LLVMValueRef product(irk_lowering *state, irk_op op, int64_t left, int64_t right) {
    return BUILD(BinOp, gives_floats(state, op) ? LLVMFMul : LLVMMul, factor(state, op, 0, left),
                 factor(state, op, 1, right));
}

/* A sum of floats is rounded once, as in vector.fma. */
static LLVMValueRef add_fused(irk_lowering *state, irk_op op, LLVMValueRef total, int64_t position,
                              int64_t columns) {
    LLVMValueRef arguments[] = {factor(state, op, 0, position / columns),
                                factor(state, op, 1, position % columns),
                                BUILD(ExtractElement, total, irk_i64(state, position))};
    LLVMValueRef sum = irk_call_overloaded(state, op, "fma", arguments, 3);
    return sum ? BUILD(InsertElement, total, sum, irk_i64(state, position)) : NULL;
}

static bool lower_outer_product(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    int64_t columns = irk_flat_shape_of(state, irk_op_operand(op, 1)).count;
    int64_t count = irk_flat_shape_of(state, irk_op_result(op, 0)).count;
    LLVMValueRef start = irk_lowered_operand(state, op, 2);
    LLVMValueRef total = start ? start : LLVM(GetPoison)(irk_lowered_result_type(state, op));
    if (!irk_require_native_float(state, op, irk_op_result_type(op, 0))) {
        return false;
    }
    bool is_fused = kind_of(state, op)->on_floats == LLVMFAdd && gives_floats(state, op);
    for (int64_t i = 0; i < count && total; i++) {
        if (start && is_fused) {
            total = add_fused(state, op, total, i, columns);
            continue;
        }
        LLVMValueRef value = product(state, op, i / columns, i % columns);
        total = start ? accumulate(state, op, total, i, value)
                      : BUILD(InsertElement, total, value, irk_i64(state, i));
    }
    return irk_define(state, op, total);
}

/* The loops of a contraction, and how far a step of each moves in the left, right and accumulated vectors. */
typedef struct {
    irk_flat_shape loops;
    int64_t steps[3][IRK_MAX_COMPILED_RANK];
} contraction;

static bool read_contraction(irk_lowering *state, irk_op op, contraction *nest) {
    *nest = (contraction){.loops = {.count = 1}};
    irk_use_attribute(state, op, "iterator_types"); /* The maps tell which loops reduce. */
    for (uint32_t operand = 0; operand < 3; operand++) {
        irk_affine map = irk_affine_of(
            state->module,
            irk_array_element(state->module, irk_use_attribute(state, op, "indexing_maps"), operand));
        irk_flat_shape shape = irk_flat_shape_of(state, irk_op_operand(op, operand));
        if (!irk_affine_is_projected_permutation(&map, false) || map.result_count != shape.rank ||
            map.dimension_count > IRK_MAX_COMPILED_RANK ||
            !irk_require_native_float(state, op, irk_op_operand_type(op, operand))) {
            return false;
        }
        nest->loops.rank = map.dimension_count;
        for (uint32_t i = 0; i < shape.rank; i++) {
            int64_t loop = irk_affine_result_term(&map, i).left;
            nest->loops.sizes[loop] = shape.sizes[i];
            nest->steps[operand][loop] = shape.strides[i];
        }
    }
    for (uint32_t i = nest->loops.rank; i-- > 0;) {
        nest->loops.strides[i] = nest->loops.count;
        nest->loops.count *= nest->loops.sizes[i];
    }
    return nest->loops.count <= IRK_MAX_COMPILED_VECTOR_SIZE ||
           irk_refuse(state, op, "it would unroll into more than %d products", IRK_MAX_COMPILED_VECTOR_SIZE);
}

/* The innermost of the operand's loops that the other operand lacks and the result has; else `fallback`. */
static uint32_t last_free_loop(const contraction *nest, uint32_t operand, uint32_t fallback) {
    int64_t least_step = INT64_MAX;
    for (uint32_t i = 0; i < nest->loops.rank; i++) {
        int64_t step = nest->steps[operand][i];
        if (step && step <= least_step && !nest->steps[1 - operand][i] && nest->steps[2][i]) {
            least_step = step;
            fallback = i;
        }
    }
    return fallback;
}

/* The order of a sum shows in its rounding. MLIR unrolls the free loops one by one, those of the right
 * operand last. If that leaves a matrix times a vector whose reduction is the inner loop, the accumulator
 * comes last. */
static bool adds_accumulator_last(irk_lowering *state, irk_op op, const contraction *nest) {
    uint32_t reduction_count = 0;
    uint32_t reduction = 0;
    for (uint32_t i = 0; i < nest->loops.rank; i++) {
        if (!nest->steps[2][i]) {
            reduction_count++;
            reduction = i;
        }
    }
    return reduction_count == 1 && last_free_loop(nest, 1, last_free_loop(nest, 0, reduction)) < reduction &&
           gives_floats(state, op) && kind_of(state, op)->on_floats == LLVMFAdd;
}

static bool lower_contraction(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    contraction nest;
    if (!read_contraction(state, op, &nest)) {
        return false;
    }
    LLVMValueRef start = irk_lowered_operand(state, op, 2);
    bool is_start_last = adds_accumulator_last(state, op, &nest);
    LLVMValueRef total = is_start_last ? LLVM(ConstNull)(LLVM(TypeOf)(start)) : start;
    for (int64_t i = 0; total && i < nest.loops.count; i++) {
        int64_t positions[3] = {0};
        for (uint32_t loop = 0; loop < nest.loops.rank; loop++) {
            for (uint32_t operand = 0; operand < 3; operand++) {
                positions[operand] += irk_coordinate(&nest.loops, i, loop) * nest.steps[operand][loop];
            }
        }
        total = accumulate(state, op, total, positions[2], product(state, op, positions[0], positions[1]));
    }
    return irk_define(state, op,
                      is_start_last ? combine(state, op, kind_of(state, op), total, start) : total);
}

const irk_op_lowering irk_lower_vector_reductions[] = {
    {.name = "vector.reduction", .lower = lower_reduction},
    {.name = "vector.multi_reduction", .lower = lower_multi_reduction},
    {.name = "vector.outerproduct", .lower = lower_outer_product},
    {.name = "vector.contract", .lower = lower_contraction},
    {0},
};
