/* The ops of amdgpu that access memory through a buffer resource, or fill and read LDS in their own ways. */
#include "passes/llvm/gpu.h"

#include <stdio.h>

enum {
    /* Word 3 of a buffer resource on gfx9: 32-bit data read as floats, which raw accesses ignore but need. */
    BUFFER_FLAGS = 7 << 12 | 4 << 15,
    CACHE_SWIZZLE = 1 << 14, /* Above the stride. */
    WIDEST_ACCESS = 128,     /* In bits. */
};

static LLVMValueRef extent_in_bytes(irk_lowering *state, const irk_descriptor *memory) {
    LLVMValueRef extent = irk_i64(state, memory->rank ? 0 : 1);
    for (uint32_t i = 0; i < memory->rank; i++) {
        LLVMValueRef span = BUILD(Mul, memory->sizes[i], memory->strides[i]);
        extent = BUILD(Select, BUILD(ICmp, LLVMIntUGT, span, extent), span, extent);
    }
    return BUILD(Mul, extent, irk_element_size_of(state, memory->element));
}

static LLVMValueRef first_element(irk_lowering *state, const irk_descriptor *memory) {
    LLVMValueRef offset = memory->offset;
    return BUILD(GEP2, memory->element, memory->aligned, &offset, 1);
}

/* The hardware drops accesses past `size` bytes. `stride` may be NULL. */
static LLVMValueRef make_resource(irk_lowering *state, irk_op op, unsigned space, LLVMValueRef base,
                                  LLVMValueRef size, LLVMValueRef stride) {
    irk_use_attribute(state, op, "boundsCheck"); /* On gfx9 the hardware always checks. */
    LLVMTypeRef half = irk_llvm_integer(state, 16);
    /* The swizzle only spreads accesses over the cache, and older chips have none. */
    bool swizzles = stride && (state->gpu.machine->features & IRK_HAS_CDNA3);
    LLVMValueRef arguments[] = {
        base,
        swizzles ? BUILD(Or, BUILD(ZExt, stride, half), irk_llvm_number(state, half, CACHE_SWIZZLE))
                 : LLVM(ConstNull)(half),
        size, irk_i32(state, BUFFER_FLAGS)};
    LLVMTypeRef types[] = {LLVM(PointerTypeInContext)(state->context, space), LLVM(TypeOf)(base)};
    return irk_call_intrinsic(state, op, "amdgcn.make.buffer.rsrc", types, 2, arguments,
                              IRK_COUNT_OF(arguments));
}

static bool lower_fat_cast(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor view = irk_descriptor_of(state, irk_op_operand(op, 0));
    LLVMValueRef size = irk_lowered_group(state, op, "validBytes");
    size = size ? BUILD(IntCast2, size, irk_llvm_integer(state, 64), false) : extent_in_bytes(state, &view);
    if (irk_use_attribute(state, op, "resetOffset").id) {
        view.aligned = first_element(state, &view);
        view.offset = irk_i64(state, 0);
    }
    view.type = irk_op_result_type(op, 0);
    view.aligned = make_resource(state, op, IRK_FAT_BUFFER_POINTER, view.aligned, size,
                                 irk_lowered_group(state, op, "cacheSwizzleStride"));
    view.allocated = view.aligned;
    return view.aligned && irk_define(state, op, irk_descriptor_pack(state, &view));
}

static LLVMValueRef in_bytes(irk_lowering *state, const irk_descriptor *memory, LLVMValueRef elements) {
    LLVMTypeRef word = irk_llvm_integer(state, 32);
    return BUILD(Mul, BUILD(IntCast2, elements, word, true),
                 BUILD(Trunc, irk_element_size_of(state, memory->element), word));
}

/* The type in which the instruction moves a value; NULL if none does. With a `variant` it only looks at the
 * bits. */
static LLVMTypeRef moved_type(irk_lowering *state, LLVMTypeRef type, const irk_op_lowering *row) {
    unsigned bits = irk_bit_size_of(state, type);
    if (!row->variant) {
        return type;
    }
    if (bits == 8 || bits == 16 || bits == 32 ||
        (bits == 64 && LLVM(GetTypeKind)(type) != LLVMVectorTypeKind)) {
        return irk_llvm_integer(state, bits);
    }
    return bits % 32 || bits > WIDEST_ACCESS ? NULL
                                             : LLVM(VectorType)(irk_llvm_integer(state, 32), bits / 32);
}

/* The data operands come before the memref, in the order that the intrinsic takes them. */
static bool lower_buffer_access(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    uint32_t data_count = irk_op_span(op, "memref").start;
    LLVMTypeRef type =
        data_count ? LLVM(TypeOf)(irk_lowered_operand(state, op, 0)) : irk_lowered_result_type(state, op);
    LLVMTypeRef moved = moved_type(state, type, row);
    if (!moved) {
        return irk_refuse(state, op, "a buffer access moves 1, 2, 4, 8, 12 or 16 bytes");
    }
    LLVMValueRef indices[IRK_MAX_COMPILED_RANK];
    irk_descriptor memory = irk_accessed_memref(state, op, data_count, indices);
    LLVMValueRef shared_offset = irk_lowered_group(state, op, "sgprOffset");
    LLVMValueRef arguments[6];
    unsigned count = 0;
    for (; count < data_count; count++) {
        arguments[count] = BUILD(BitCast, irk_lowered_operand(state, op, count), moved);
    }
    arguments[count++] = make_resource(state, op, IRK_BUFFER_RESOURCE, first_element(state, &memory),
                                       extent_in_bytes(state, &memory), NULL);
    memory.offset = irk_i64(state, irk_use_integer(state, op, "indexOffset", 0));
    arguments[count++] = in_bytes(state, &memory, irk_descriptor_position(state, &memory, indices));
    arguments[count++] = shared_offset ? in_bytes(state, &memory, shared_offset) : irk_i32(state, 0);
    arguments[count++] = irk_i32(state, 0);
    LLVMValueRef call = irk_call_intrinsic(state, op, row->callee, &moved, 1, arguments, count);
    return call && (!irk_op_result_count(op) || irk_define(state, op, BUILD(BitCast, call, type)));
}

/* Of the element at the indices that follow the memref in this group. */
static LLVMValueRef address_in(irk_lowering *state, irk_op op, const char *group) {
    LLVMValueRef indices[IRK_MAX_COMPILED_RANK];
    irk_descriptor memory = irk_accessed_memref(state, op, irk_op_span(op, group).start, indices);
    return irk_descriptor_address(state, &memory, indices);
}

static bool has_an_index_for_each_dimension(irk_lowering *state, irk_op op, const char *group,
                                            const char *indices) {
    irk_type type = irk_value_type(irk_op_named_value(op, group, 0));
    return irk_op_span(op, indices).count == irk_type_rank(state->module, type) ||
           irk_refuse(state, op, "it needs an index for each dimension of '%s'", group);
}

static bool lower_copy_to_lds(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    irk_type stated = irk_attribute_type(state->module, irk_use_attribute(state, op, "transferType"));
    LLVMTypeRef type = irk_llvm_type_for(state, op, stated);
    if (!type || !has_an_index_for_each_dimension(state, op, "src", "srcIndices") ||
        !has_an_index_for_each_dimension(state, op, "dst", "dstIndices")) {
        return false;
    }
    unsigned bits = irk_bit_size_of(state, type);
    bool has_wide = state->gpu.machine->features & IRK_HAS_CDNA4;
    if (bits != 8 && bits != 16 && bits != 32 && !(has_wide && (bits == 96 || bits == WIDEST_ACCESS))) {
        return irk_refuse(state, op, "%s loads %s bytes a lane into LDS", state->gpu.machine->name,
                          has_wide ? "1, 2, 4, 12 or 16" : "1, 2 or 4");
    }
    LLVMValueRef source = address_in(state, op, "src");
    if (!LLVM(GetPointerAddressSpace)(LLVM(TypeOf)(source))) {
        source = BUILD(PointerCast, source, LLVM(PointerTypeInContext)(state->context, IRK_GLOBAL_POINTER));
    }
    LLVMValueRef arguments[] = {source, address_in(state, op, "dst"), irk_i32(state, bits / 8),
                                irk_i32(state, 0), irk_i32(state, 0)};
    return irk_call_overloaded(state, op, row->callee, arguments, IRK_COUNT_OF(arguments)) != NULL;
}

static bool lower_transposing_load(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMTypeRef type = irk_lowered_result_type(state, op);
    uint32_t width =
        irk_type_width(state->module, irk_type_element(state->module, irk_op_result_type(op, 0)));
    unsigned bits = irk_bit_size_of(state, type);
    char name[48];
    (void)snprintf(name, sizeof name, "amdgcn.ds.read.tr%u.b%u", width, bits);
    if (bits % 32 || !has_an_index_for_each_dimension(state, op, "src", "srcIndices")) {
        return false;
    }
    LLVMTypeRef moved = width == 16 ? LLVM(VectorType)(irk_llvm_integer(state, 16), bits / 16)
                                    : LLVM(VectorType)(irk_llvm_integer(state, 32), bits / 32);
    LLVMValueRef address = address_in(state, op, "src");
    LLVMValueRef call = irk_call_intrinsic(state, op, name, &moved, 1, &address, 1);
    return call && irk_define(state, op, BUILD(BitCast, call, type));
}

const irk_op_lowering irk_lower_buffers[] = {
    {.name = "amdgpu.fat_raw_buffer_cast", .lower = lower_fat_cast},
    {.name = "amdgpu.gather_to_lds", .lower = lower_copy_to_lds, .callee = "amdgcn.load.to.lds"},
    {.name = "amdgpu.transpose_load", .lower = lower_transposing_load},
    {.name = "amdgpu.raw_buffer_load",
     .lower = lower_buffer_access,
     .variant = true,
     .callee = "amdgcn.raw.ptr.buffer.load"},
    {.name = "amdgpu.raw_buffer_store",
     .lower = lower_buffer_access,
     .variant = true,
     .callee = "amdgcn.raw.ptr.buffer.store"},
    {.name = "amdgpu.raw_buffer_atomic_fadd",
     .lower = lower_buffer_access,
     .callee = "amdgcn.raw.ptr.buffer.atomic.fadd"},
    {.name = "amdgpu.raw_buffer_atomic_fmax",
     .lower = lower_buffer_access,
     .callee = "amdgcn.raw.ptr.buffer.atomic.fmax"},
    {.name = "amdgpu.raw_buffer_atomic_smax",
     .lower = lower_buffer_access,
     .callee = "amdgcn.raw.ptr.buffer.atomic.smax"},
    {.name = "amdgpu.raw_buffer_atomic_umin",
     .lower = lower_buffer_access,
     .callee = "amdgcn.raw.ptr.buffer.atomic.umin"},
    {.name = "amdgpu.raw_buffer_atomic_cmpswap",
     .lower = lower_buffer_access,
     .variant = true,
     .callee = "amdgcn.raw.ptr.buffer.atomic.cmpswap"},
    {0},
};
