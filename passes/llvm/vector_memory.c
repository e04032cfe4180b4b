/* The ops of vector that read and write memory. A contiguous run is one load or store; anything else is a
 * gather or a scatter with an address for each element. */
#include "ir/entries/affine.h"
#include "passes/llvm/memref.h"
#include "passes/llvm/vector.h"

enum {
    READS,
    WRITES,
};

typedef struct {
    irk_op op;
    irk_descriptor memory;
    LLVMValueRef indices[IRK_MAX_COMPILED_RANK];
    irk_flat_shape shape;
    LLVMTypeRef type;
    LLVMValueRef stored; /* NULL for a read. */
    LLVMValueRef mask;   /* NULL if all elements take part. */
    LLVMValueRef padding;
    unsigned alignment; /* Of the first element, or in a gather or a scatter of each. */
} access;

/* The memref follows the stored value in some ops, and comes first in others. */
static access read_access(irk_lowering *state, irk_op op, bool is_write) {
    uint32_t base = irk_op_span(op, "base").start;
    irk_value vector = is_write ? irk_op_named_value(op, "valueToStore", 0) : irk_op_result(op, 0);
    access job = {.op = op,
                  .shape = irk_flat_shape_of(state, vector),
                  .type = irk_llvm_type(state, irk_value_type(vector)),
                  .stored = is_write ? irk_lowered(state, vector) : NULL,
                  .mask = irk_lowered_group(state, op, "mask"),
                  .padding = irk_lowered_group(state, op, "pass_thru")};
    job.memory = irk_accessed_memref(state, op, base, job.indices);
    job.alignment = irk_use_alignment(state, op, irk_alignment_of(state, job.memory.element));
    return job;
}

static bool access_run(irk_lowering *state, const access *job) {
    LLVMValueRef address = irk_descriptor_address(state, &job->memory, job->indices);
    LLVMValueRef instruction = job->stored ? LLVM(BuildStore)(state->builder, job->stored, address)
                                           : BUILD(Load2, job->type, address);
    return irk_define(state, job->op, irk_as_access(state, job->op, instruction, job->memory.element));
}

/* For a memref of vectors. */
static bool access_element(irk_lowering *state, const access *job) {
    if (job->mask || irk_llvm_type(state, irk_type_element(state->module, job->memory.type)) != job->type) {
        return false;
    }
    if (job->stored) {
        irk_store_element(state, job->op, &job->memory, job->indices, job->stored);
        return true;
    }
    return irk_define(state, job->op, irk_load_element(state, job->op, &job->memory, job->indices));
}

/* Calls a masked intrinsic that reads or writes at `address`, which is one pointer or a vector of them. */
static bool access_masked(irk_lowering *state, const access *job, const char *name, LLVMValueRef address,
                          unsigned type_count) {
    state->has_masks = true;
    LLVMTypeRef types[] = {job->type, LLVM(TypeOf)(address)};
    LLVMValueRef mask = job->mask
                            ? job->mask
                            : LLVM(ConstAllOnes)(irk_llvm_like(state, job->type, irk_llvm_integer(state, 1)));
    LLVMValueRef arguments[] = {job->stored, address, mask,
                                job->padding ? job->padding : LLVM(GetPoison)(job->type)};
    LLVMValueRef call =
        irk_call_intrinsic(state, job->op, name, types, type_count, arguments + !job->stored, 3);
    if (call) {
        LLVM(AddCallSiteAttribute)(call, job->stored ? 2 : 1,
                                   irk_llvm_attribute(state, IRK_LITERAL("align"), job->alignment));
    }
    return irk_define(state, job->op, call);
}

static bool access_each(irk_lowering *state, const access *job, LLVMValueRef addresses) {
    return access_masked(state, job, job->stored ? "masked.scatter" : "masked.gather", addresses, 2);
}

static bool has_scalar_elements(irk_lowering *state, const access *job) {
    return job->memory.element == LLVM(GetElementType)(job->type);
}

/* In memory each element takes whole bytes, while LLVM packs a vector of smaller ones. */
static bool is_run(irk_lowering *state, const access *job) {
    LLVMTargetDataRef layout = LLVM(GetModuleDataLayout)(state->target);
    uint32_t rank = job->memory.rank;
    return LLVM(SizeOfTypeInBits)(layout, job->memory.element) ==
               8 * LLVM(ABISizeOfType)(layout, job->memory.element) &&
           (job->shape.count == 1 ||
            (job->shape.rank == 1 && rank && job->memory.strides[rank - 1] == irk_i64(state, 1)));
}

/* `along` gives the memref's dimension for each of the vector's, or -1. Out-of-bounds elements are masked off
 * in the dimensions that `in_bounds` does not vouch for; without that attribute, none are. */
static bool access_along(irk_lowering *state, access *job, const int64_t *along, irk_attribute in_bounds) {
    unsigned count = (unsigned)job->shape.count;
    LLVMValueRef lanes[IRK_MAX_COMPILED_RANK];
    for (uint32_t i = 0; i < job->memory.rank; i++) {
        lanes[i] = irk_splat(state, job->indices[i], count);
    }
    for (uint32_t i = 0; i < job->shape.rank; i++) {
        LLVMValueRef steps = irk_coordinates(state, &job->shape, i);
        if (!steps) {
            return false;
        }
        if (along[i] < 0) {
            continue;
        }
        lanes[along[i]] = BUILD(Add, lanes[along[i]], steps);
        if (in_bounds.id && !irk_array_integer(state->module, in_bounds, i)) {
            LLVMValueRef fits = BUILD(ICmp, LLVMIntULT, lanes[along[i]],
                                      irk_splat(state, job->memory.sizes[along[i]], count));
            job->mask = job->mask ? BUILD(And, job->mask, fits) : fits;
        }
    }
    job->alignment = IRK_MIN(job->alignment, irk_alignment_of(state, job->memory.element));
    LLVMValueRef addresses = irk_descriptor_address(state, &job->memory, lanes);
    return access_each(state, job, job->memory.rank ? addresses : irk_splat(state, addresses, count));
}

static bool lower_contiguous(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    access job = read_access(state, op, row->variant == WRITES);
    if (irk_type_kind(state->module, irk_type_element(state->module, job.memory.type)) == IRK_TYPE_VECTOR) {
        return access_element(state, &job);
    }
    if (is_run(state, &job) && !job.mask) {
        return access_run(state, &job);
    }
    if (is_run(state, &job)) {
        LLVMValueRef address = irk_descriptor_address(state, &job.memory, job.indices);
        return access_masked(state, &job, job.stored ? "masked.store" : "masked.load", address, 2);
    }
    int64_t along[IRK_MAX_COMPILED_RANK];
    for (uint32_t i = 0; i < job.shape.rank; i++) {
        along[i] = (int64_t)job.memory.rank - job.shape.rank + i;
    }
    return has_scalar_elements(state, &job) && access_along(state, &job, along, (irk_attribute){0});
}

static bool lower_packing(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    access job = read_access(state, op, row->variant == WRITES);
    return is_run(state, &job) && access_masked(state, &job, row->callee,
                                                irk_descriptor_address(state, &job.memory, job.indices), 1);
}

/* The offsets count along the last dimension. */
static bool lower_indexed(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    access job = read_access(state, op, row->variant == WRITES);
    LLVMValueRef offsets = irk_lowered_group(state, op, "indices");
    LLVMValueRef stride = job.memory.rank ? job.memory.strides[job.memory.rank - 1] : irk_i64(state, 1);
    if (stride != irk_i64(state, 1)) {
        LLVMValueRef strides = irk_splat(state, stride, (unsigned)job.shape.count);
        offsets = BUILD(Mul, BUILD(IntCast2, offsets, LLVM(TypeOf)(strides), true), strides);
    }
    LLVMValueRef start = irk_descriptor_address(state, &job.memory, job.indices);
    return has_scalar_elements(state, &job) &&
           access_each(state, &job, BUILD(GEP2, job.memory.element, start, &offsets, 1));
}

static bool lower_transfer(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    access job = read_access(state, op, row->variant == WRITES);
    irk_affine map = irk_affine_of(state->module, irk_use_attribute(state, op, "permutation_map"));
    irk_attribute in_bounds = irk_use_attribute(state, op, "in_bounds");
    bool is_plain = irk_affine_is_minor_identity(&map);
    if (!has_scalar_elements(state, &job) || !irk_affine_is_projected_permutation(&map, true) ||
        map.result_count != job.shape.rank || map.dimension_count != job.memory.rank ||
        (job.mask && !is_plain)) {
        return false;
    }
    if (is_plain && !job.mask && is_run(state, &job) && job.shape.rank == 1 &&
        irk_array_integer(state->module, in_bounds, 0)) {
        return access_run(state, &job);
    }
    int64_t along[IRK_MAX_COMPILED_RANK];
    for (uint32_t i = 0; i < job.shape.rank; i++) {
        irk_affine_term term = irk_affine_result_term(&map, i);
        along[i] = term.kind == IRK_AFFINE_DIMENSION ? term.left : -1;
    }
    job.padding = job.stored
                      ? NULL
                      : irk_splat(state, irk_lowered_group(state, op, "padding"), (unsigned)job.shape.count);
    return access_along(state, &job, along, in_bounds);
}

const irk_op_lowering irk_lower_vector_memory[] = {
    {.name = "vector.load", .lower = lower_contiguous, .variant = READS},
    {.name = "vector.store", .lower = lower_contiguous, .variant = WRITES},
    {.name = "vector.maskedload", .lower = lower_contiguous, .variant = READS},
    {.name = "vector.maskedstore", .lower = lower_contiguous, .variant = WRITES},
    {.name = "vector.expandload", .lower = lower_packing, .variant = READS, .callee = "masked.expandload"},
    {.name = "vector.compressstore",
     .lower = lower_packing,
     .variant = WRITES,
     .callee = "masked.compressstore"},
    {.name = "vector.gather", .lower = lower_indexed, .variant = READS},
    {.name = "vector.scatter", .lower = lower_indexed, .variant = WRITES},
    {.name = "vector.transfer_read", .lower = lower_transfer, .variant = READS},
    {.name = "vector.transfer_write", .lower = lower_transfer, .variant = WRITES},
    {0},
};
