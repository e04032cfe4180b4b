/* The ops of vector that move elements. On flat vectors most are one shuffle. */
#include "passes/llvm/vector.h"

enum {
    POISON_LANE = -1,
};

irk_flat_shape irk_flat_shape_of(const irk_lowering *state, irk_value value) {
    irk_type type = irk_value_type(value);
    irk_flat_shape shape = {.is_vector = irk_type_kind(state->module, type) == IRK_TYPE_VECTOR, .count = 1};
    shape.rank = shape.is_vector ? irk_type_rank(state->module, type) : 0;
    for (uint32_t i = shape.rank; i-- > 0;) {
        shape.sizes[i] = irk_type_dimension(state->module, type, i);
        shape.strides[i] = shape.count;
        shape.count *= shape.sizes[i];
    }
    return shape;
}

LLVMValueRef irk_coordinates(irk_lowering *state, const irk_flat_shape *shape, uint32_t dimension) {
    LLVMValueRef *elements = irk_lowering_scratch(state, (size_t)shape->count, sizeof(LLVMValueRef));
    for (int64_t i = 0; i < shape->count && elements; i++) {
        elements[i] = irk_i64(state, irk_coordinate(shape, i, dimension));
    }
    return elements ? LLVM(ConstVector)(elements, (unsigned)shape->count) : NULL;
}

/* An op whose result takes each element from its first two operands. */
typedef struct {
    irk_lowering *state;
    irk_op op;
    irk_flat_shape first;
    irk_flat_shape second;
    irk_flat_shape result;
    uint32_t result_number;
} rearrangement;

/* The position, among the first operand's elements and then the second's, of the result's element at
 * `position`. */
typedef int64_t lane_source(const rearrangement *job, int64_t position);

static int64_t list_item(const rearrangement *job, const char *attribute, uint32_t position) {
    return irk_array_integer(job->state->module, irk_use_attribute(job->state, job->op, attribute), position);
}

static int64_t broadcast_lane(const rearrangement *job, int64_t position) {
    int64_t source = 0;
    for (uint32_t i = 0; i < job->first.rank; i++) {
        int64_t index = irk_coordinate(&job->result, position, job->result.rank - job->first.rank + i);
        source += job->first.sizes[i] == 1 ? 0 : index * job->first.strides[i];
    }
    return source;
}

static int64_t transpose_lane(const rearrangement *job, int64_t position) {
    int64_t source = 0;
    for (uint32_t i = 0; i < job->result.rank; i++) {
        uint64_t from = (uint64_t)list_item(job, "permutation", i) % job->first.rank;
        source += irk_coordinate(&job->result, position, i) * job->first.strides[from];
    }
    return source;
}

static int64_t slice_lane(const rearrangement *job, int64_t position) {
    int64_t source = 0;
    for (uint32_t i = 0; i < job->result.rank; i++) {
        source += (irk_coordinate(&job->result, position, i) + list_item(job, "offsets", i)) *
                  job->first.strides[i];
    }
    return source;
}

static int64_t inserted_slice_lane(const rearrangement *job, int64_t position) {
    uint32_t leading = job->result.rank - job->first.rank;
    int64_t source = 0;
    for (uint32_t i = 0; i < job->result.rank; i++) {
        int64_t index = irk_coordinate(&job->result, position, i) - list_item(job, "offsets", i);
        if (index < 0 || index >= (i < leading ? 1 : job->first.sizes[i - leading])) {
            return job->first.count + position;
        }
        source += i < leading ? 0 : index * job->first.strides[i - leading];
    }
    return source;
}

static int64_t shuffle_lane(const rearrangement *job, int64_t position) {
    int64_t row_size = job->result.strides[0];
    int64_t row = list_item(job, "mask", (uint32_t)(position / row_size));
    return row < 0 ? POISON_LANE : row * row_size + position % row_size;
}

static int64_t interleave_lane(const rearrangement *job, int64_t position) {
    return position % 2 * job->first.count + position / 2;
}

static int64_t deinterleave_lane(const rearrangement *job, int64_t position) {
    return 2 * position + job->result_number;
}

static LLVMValueRef lane_number(irk_lowering *state, int64_t lane) {
    return lane == POISON_LANE ? LLVM(GetPoison)(irk_llvm_integer(state, 32)) : irk_i32(state, lane);
}

/* LLVM shuffles only vectors of one length. */
static LLVMValueRef widen(irk_lowering *state, LLVMValueRef vector, int64_t count, int64_t wanted,
                          LLVMValueRef *mask) {
    if (count == wanted) {
        return vector;
    }
    for (int64_t i = 0; i < wanted; i++) {
        mask[i] = lane_number(state, i < count ? i : POISON_LANE);
    }
    return BUILD(ShuffleVector, vector, vector, LLVM(ConstVector)(mask, (unsigned)wanted));
}

static bool rearrange(irk_lowering *state, irk_op op, lane_source *source_of, uint32_t result_number) {
    uint32_t last = irk_op_operand_count(op) - 1;
    rearrangement job = {state,
                         op,
                         irk_flat_shape_of(state, irk_op_operand(op, 0)),
                         irk_flat_shape_of(state, irk_op_operand(op, last)),
                         irk_flat_shape_of(state, irk_op_result(op, 0)),
                         result_number};
    int64_t common = IRK_MAX(job.first.count, job.second.count);
    LLVMValueRef *mask =
        irk_lowering_scratch(state, (size_t)IRK_MAX(common, job.result.count), sizeof(LLVMValueRef));
    if (!mask) {
        return false;
    }
    LLVMValueRef first = widen(state, irk_lowered_operand(state, op, 0), job.first.count, common, mask);
    LLVMValueRef second = widen(state, irk_lowered_operand(state, op, last), job.second.count, common, mask);
    for (int64_t i = 0; i < job.result.count; i++) {
        int64_t lane = source_of(&job, i);
        if (lane < POISON_LANE || lane >= job.first.count + job.second.count) {
            return false;
        }
        mask[i] = lane_number(state, lane < job.first.count ? lane : lane - job.first.count + common);
    }
    return irk_define_result(
        state, op, result_number,
        BUILD(ShuffleVector, first, second, LLVM(ConstVector)(mask, (unsigned)job.result.count)));
}

enum {
    TRANSPOSE,
    SLICE,
    INSERTED_SLICE,
    SHUFFLE,
    INTERLEAVE,
    DEINTERLEAVE,
};

static bool has_unit_strides(irk_lowering *state, irk_op op) {
    irk_attribute strides = irk_use_attribute(state, op, "strides");
    for (uint32_t i = 0; i < irk_attribute_count(state->module, strides); i++) {
        if (irk_array_integer(state->module, strides, i) != 1) {
            return false;
        }
    }
    return true;
}

static bool lower_rearrangement(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    static lane_source *const sources[] = {
        [TRANSPOSE] = transpose_lane, [SLICE] = slice_lane,           [INSERTED_SLICE] = inserted_slice_lane,
        [SHUFFLE] = shuffle_lane,     [INTERLEAVE] = interleave_lane, [DEINTERLEAVE] = deinterleave_lane};
    irk_use_attribute(state, op, "permutation"); /* With the rank 0, no lane asks for it. */
    irk_use_attribute(state, op, "sizes");       /* The result's type repeats them. */
    return has_unit_strides(state, op) && rearrange(state, op, sources[row->variant], 0) &&
           (row->variant != DEINTERLEAVE || rearrange(state, op, deinterleave_lane, 1));
}

static bool lower_broadcast(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    if (irk_flat_shape_of(state, irk_op_operand(op, 0)).is_vector) {
        return rearrange(state, op, broadcast_lane, 0);
    }
    unsigned count = (unsigned)irk_flat_shape_of(state, irk_op_result(op, 0)).count;
    return irk_define(state, op, irk_splat(state, irk_lowered_operand(state, op, 0), count));
}

/* The flat position of the part that an extract or an insert names. An index of -1 is poison, as in LLVM. */
static LLVMValueRef part_start(irk_lowering *state, irk_op op, const irk_flat_shape *whole) {
    irk_attribute list = irk_use_attribute(state, op, "static_position");
    LLVMValueRef start = irk_i64(state, 0);
    for (uint32_t i = 0, next = 0; i < IRK_MIN(irk_attribute_count(state->module, list), whole->rank); i++) {
        int64_t number = irk_array_integer(state->module, list, i);
        LLVMValueRef index = number == IRK_DYNAMIC
                                 ? irk_lowered(state, irk_op_named_value(op, "dynamic_position", next++))
                                 : irk_i64(state, number);
        start = BUILD(Add, start, BUILD(Mul, index, irk_i64(state, whole->strides[i])));
    }
    return start;
}

static bool lower_extract(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_flat_shape whole = irk_flat_shape_of(state, irk_op_operand(op, 0));
    irk_flat_shape part = irk_flat_shape_of(state, irk_op_result(op, 0));
    LLVMValueRef start = part_start(state, op, &whole);
    LLVMValueRef result = LLVM(GetPoison)(irk_lowered_result_type(state, op));
    for (int64_t i = 0; i < part.count; i++) {
        LLVMValueRef element =
            BUILD(ExtractElement, irk_lowered_operand(state, op, 0), BUILD(Add, start, irk_i64(state, i)));
        result = part.is_vector ? BUILD(InsertElement, result, element, irk_i64(state, i)) : element;
    }
    return irk_define(state, op, result);
}

static bool lower_insert(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_flat_shape part = irk_flat_shape_of(state, irk_op_operand(op, 0));
    irk_flat_shape whole = irk_flat_shape_of(state, irk_op_operand(op, 1));
    LLVMValueRef start = part_start(state, op, &whole);
    LLVMValueRef value = irk_lowered_operand(state, op, 0);
    LLVMValueRef result = irk_lowered_operand(state, op, 1);
    for (int64_t i = 0; i < part.count; i++) {
        LLVMValueRef element = part.is_vector ? BUILD(ExtractElement, value, irk_i64(state, i)) : value;
        result = BUILD(InsertElement, result, element, BUILD(Add, start, irk_i64(state, i)));
    }
    return irk_define(state, op, result);
}

static bool lower_from_elements(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef result = LLVM(GetPoison)(irk_lowered_result_type(state, op));
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        result = BUILD(InsertElement, result, irk_lowered_operand(state, op, i), irk_i64(state, i));
    }
    return irk_define(state, op, result);
}

static bool lower_to_elements(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_define_result(state, op, i,
                          BUILD(ExtractElement, irk_lowered_operand(state, op, 0), irk_i64(state, i)));
    }
    return true;
}

static bool lower_bitcast(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op,
                      BUILD(BitCast, irk_lowered_operand(state, op, 0), irk_lowered_result_type(state, op)));
}

static bool lower_step(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_flat_shape shape = irk_flat_shape_of(state, irk_op_result(op, 0));
    return irk_define(state, op, irk_coordinates(state, &shape, 0));
}

/* The bounds are operands, or with a `callee` the attribute of that name. */
static bool lower_mask(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    irk_flat_shape shape = irk_flat_shape_of(state, irk_op_result(op, 0));
    if (!shape.rank) {
        shape = (irk_flat_shape){.rank = 1, .count = 1, .sizes = {1}, .strides = {1}};
    }
    LLVMValueRef mask = LLVM(ConstAllOnes)(irk_lowered_result_type(state, op));
    for (uint32_t i = 0; i < shape.rank; i++) {
        LLVMValueRef bound =
            row->callee ? irk_i64(state, irk_array_integer(state->module,
                                                           irk_use_attribute(state, op, row->callee), i))
                        : irk_lowered_operand(state, op, i);
        LLVMValueRef indices = irk_coordinates(state, &shape, i);
        if (!indices || !bound) {
            return false;
        }
        mask = BUILD(And, BUILD(ICmp, LLVMIntSLT, indices, irk_splat(state, bound, (unsigned)shape.count)),
                     mask);
    }
    return irk_define(state, op, mask);
}

const irk_op_lowering irk_lower_vector_shapes[] = {
    {.name = "vector.broadcast", .lower = lower_broadcast},
    {.name = "vector.transpose", .lower = lower_rearrangement, .variant = TRANSPOSE},
    {.name = "vector.extract_strided_slice", .lower = lower_rearrangement, .variant = SLICE},
    {.name = "vector.insert_strided_slice", .lower = lower_rearrangement, .variant = INSERTED_SLICE},
    {.name = "vector.shuffle", .lower = lower_rearrangement, .variant = SHUFFLE},
    {.name = "vector.interleave", .lower = lower_rearrangement, .variant = INTERLEAVE},
    {.name = "vector.deinterleave", .lower = lower_rearrangement, .variant = DEINTERLEAVE},
    {.name = "vector.extract", .lower = lower_extract},
    {.name = "vector.insert", .lower = lower_insert},
    {.name = "vector.from_elements", .lower = lower_from_elements},
    {.name = "vector.to_elements", .lower = lower_to_elements},
    {.name = "vector.bitcast", .lower = lower_bitcast},
    {.name = "vector.step", .lower = lower_step},
    {.name = "vector.create_mask", .lower = lower_mask},
    {.name = "vector.constant_mask", .lower = lower_mask, .callee = "mask_dim_sizes"},
    {0},
};
