/* The ops of memref that make memory, read it or write it. */
#include "ir/analysis/memory.h"
#include "irkit/symbols.h"
#include "passes/llvm/gpu.h"

enum {
    ON_THE_HEAP,
    ON_THE_STACK,
};

/* As MLIR does, it asks malloc for enough to align within, so that `free` takes `allocated`. */
static bool allocate_on_heap(irk_lowering *state, irk_op op, irk_descriptor *parts, LLVMValueRef count,
                             int64_t alignment) {
    LLVMTypeRef pointer = LLVM(PointerTypeInContext)(state->context, 0);
    LLVMValueRef size =
        BUILD(Add, BUILD(Mul, count, irk_element_size_of(state, parts->element)), irk_i64(state, alignment));
    LLVMValueRef memory = irk_call_library(state, op, "malloc", pointer, &size, 1, 1);
    if (!memory) {
        return false;
    }
    parts->allocated = BUILD(PointerCast, memory, irk_llvm_pointer_type(state, parts->type));
    LLVMValueRef address = BUILD(PtrToInt, parts->allocated, irk_llvm_integer(state, 64));
    LLVMValueRef padding = BUILD(And, BUILD(Neg, address), irk_i64(state, alignment - 1));
    parts->aligned = BUILD(GEP2, irk_llvm_integer(state, 8), parts->allocated, &padding, 1);
    return true;
}

static bool is_in_lds(irk_lowering *state, irk_type type) {
    return state->is_for_gpu &&
           LLVM(GetPointerAddressSpace)(irk_llvm_pointer_type(state, type)) == IRK_WORKGROUP_POINTER;
}

/* LDS is laid out before the launch, so each run of the op gives the same memory. That shows only if what an
 * earlier run gave can still be reached. */
static LLVMValueRef allocate_in_lds(irk_lowering *state, irk_op op, irk_type type, unsigned alignment) {
    enum {
        WIDEST_ACCESS = 16,
    };
    int64_t count = irk_type_element_count(state->module, type);
    bool runs_once = IRK_SAME(irk_op_block(op), irk_op_entry_block(state->source, 0)) &&
                     LLVM(GetFunctionCallConv)(state->function) == LLVMAMDGPUKERNELCallConv;
    if (count < 0) {
        irk_refuse(state, op, "workgroup memory must have a static shape");
    } else if (!runs_once && irk_memory_escapes(irk_op_result(op, 0))) {
        irk_refuse(state, op, "workgroup memory that is passed on must be allocated at the top of a kernel");
    }
    return state->status == IRK_OK
               ? irk_workgroup_memory(state, type, (uint64_t)count, IRK_MAX(alignment, WIDEST_ACCESS))
               : NULL;
}

static bool lower_allocation(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    if (irk_op_span(op, "symbolOperands").count) {
        return irk_refuse(
            state, op,
            "only row-major memory can be allocated, and its symbol operands may ask for another layout");
    }
    irk_descriptor stated = irk_descriptor_of_type(state, irk_op_result_type(op, 0));
    irk_descriptor parts = stated;
    for (uint32_t i = 0, next = 0; i < parts.rank; i++) {
        parts.sizes[i] = parts.sizes[i] ? parts.sizes[i] : irk_lowered_operand(state, op, next++);
    }
    LLVMValueRef count = irk_descriptor_lay_out(state, &parts);
    for (uint32_t i = 0; i <= parts.rank; i++) {
        LLVMValueRef wanted = i < parts.rank ? stated.strides[i] : stated.offset;
        if (wanted && wanted != (i < parts.rank ? parts.strides[i] : parts.offset)) {
            return irk_refuse(state, op, "only row-major memory can be allocated");
        }
    }
    unsigned stated_alignment = irk_use_alignment(state, op, 1);
    unsigned alignment = IRK_MAX(stated_alignment, irk_alignment_of(state, parts.element));
    if (is_in_lds(state, parts.type)) {
        parts.allocated = allocate_in_lds(state, op, parts.type, alignment);
        parts.aligned = parts.allocated;
    } else if (row->variant == ON_THE_STACK) {
        parts.allocated = irk_stack_memory(state, parts.type, count, alignment);
        parts.aligned = parts.allocated;
    } else if (!allocate_on_heap(state, op, &parts, count, alignment)) {
        return false;
    }
    return parts.aligned && irk_define(state, op, irk_descriptor_pack(state, &parts));
}

static bool lower_deallocation(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    if (is_in_lds(state, irk_op_operand_type(op, 0))) {
        return true;
    }
    LLVMValueRef memory = irk_descriptor_of(state, irk_op_operand(op, 0)).allocated;
    memory = BUILD(PointerCast, memory, LLVM(PointerTypeInContext)(state->context, 0));
    return irk_call_library(state, op, "free", NULL, &memory, 1, 1) != NULL;
}

static bool lower_load(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef indices[IRK_MAX_COMPILED_RANK];
    irk_descriptor parts = irk_accessed_memref(state, op, 0, indices);
    return irk_define(state, op, irk_load_element(state, op, &parts, indices));
}

static bool lower_store(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef indices[IRK_MAX_COMPILED_RANK];
    irk_descriptor parts = irk_accessed_memref(state, op, 1, indices);
    irk_store_element(state, op, &parts, indices, irk_lowered_operand(state, op, 0));
    return true;
}

static bool lower_atomic(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    /* By arith's AtomicRMWKind. LLVM has no atomic product, which is 12 and 13. */
    static const int operations[] = {LLVMAtomicRMWBinOpFAdd,
                                     LLVMAtomicRMWBinOpAdd,
                                     LLVMAtomicRMWBinOpAnd,
                                     LLVMAtomicRMWBinOpXchg,
                                     LLVMAtomicRMWBinOpFMaximum,
                                     LLVMAtomicRMWBinOpFMax,
                                     LLVMAtomicRMWBinOpMax,
                                     LLVMAtomicRMWBinOpUMax,
                                     LLVMAtomicRMWBinOpFMinimum,
                                     LLVMAtomicRMWBinOpFMin,
                                     LLVMAtomicRMWBinOpMin,
                                     LLVMAtomicRMWBinOpUMin,
                                     -1,
                                     -1,
                                     LLVMAtomicRMWBinOpOr,
                                     LLVMAtomicRMWBinOpXor};
    (void)row;
    uint64_t kind = (uint64_t)irk_use_integer(state, op, "kind", -1);
    if (kind >= IRK_COUNT_OF(operations) || operations[kind] < 0 ||
        !irk_require_native_float(state, op, irk_op_operand_type(op, 0))) {
        return false;
    }
    LLVMValueRef indices[IRK_MAX_COMPILED_RANK];
    irk_descriptor parts = irk_accessed_memref(state, op, 1, indices);
    LLVMValueRef address = irk_descriptor_address(state, &parts, indices);
    return irk_define(state, op,
                      LLVM(BuildAtomicRMW)(state->builder, (LLVMAtomicRMWBinOp)operations[kind], address,
                                           irk_lowered_operand(state, op, 0),
                                           LLVMAtomicOrderingAcquireRelease, false));
}

/* One loop over all elements, whose counter is taken apart into indices. */
static bool lower_copy(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    irk_descriptor source = irk_descriptor_of(state, irk_op_operand(op, 0));
    irk_descriptor target = irk_descriptor_of(state, irk_op_operand(op, 1));
    irk_descriptor dense = source;
    LLVMValueRef count = irk_descriptor_lay_out(state, &dense);
    LLVMBasicBlockRef from[] = {LLVM(GetInsertBlock)(state->builder), irk_add_block(state)};
    LLVMBasicBlockRef exit = irk_add_block(state);
    LLVM(BuildCondBr)(state->builder, BUILD(ICmp, LLVMIntSGT, count, irk_i64(state, 0)), from[1], exit);
    LLVM(PositionBuilderAtEnd)(state->builder, from[1]);
    LLVMValueRef counter = BUILD(Phi, irk_llvm_integer(state, 64));
    LLVMValueRef indices[IRK_MAX_COMPILED_RANK];
    for (uint32_t i = 0; i < source.rank; i++) {
        indices[i] = BUILD(URem, BUILD(UDiv, counter, dense.strides[i]), dense.sizes[i]);
    }
    LLVMValueRef element = BUILD(Load2, source.element, irk_descriptor_address(state, &source, indices));
    LLVM(BuildStore)(state->builder, element, irk_descriptor_address(state, &target, indices));
    LLVMValueRef counts[] = {irk_i64(state, 0), BUILD(Add, counter, irk_i64(state, 1))};
    LLVM(AddIncoming)(counter, counts, from, 2);
    LLVM(BuildCondBr)(state->builder, BUILD(ICmp, LLVMIntSLT, counts[1], count), from[1], exit);
    LLVM(PositionBuilderAtEnd)(state->builder, exit);
    return true;
}

bool irk_define_global(irk_lowering *state, irk_op global) {
    irk_type type = irk_attribute_type(state->module, irk_use_attribute(state, global, "type"));
    irk_string name = irk_symbol_name(global);
    if (!irk_llvm_type_for(state, global, type) || !irk_memref_is_bare(state, type) ||
        irk_lowered_symbol(state, name, true) || irk_lowered_symbol(state, name, false)) {
        return irk_refuse(state, global, "it must have no layout, and a name that no other module has");
    }
    LLVMTypeRef array = LLVM(ArrayType2)(irk_abi_type(state, irk_type_element(state->module, type)),
                                         (uint64_t)irk_type_element_count(state->module, type));
    LLVMValueRef lowered = LLVM(AddGlobalInAddressSpace)(
        state->target, array, "", LLVM(GetPointerAddressSpace)(irk_llvm_pointer_type(state, type)));
    LLVM(SetValueName2)(lowered, name.data, name.size);
    LLVM(SetGlobalConstant)(lowered, irk_use_attribute(state, global, "constant").id != 0);
    LLVM(SetAlignment)(lowered, irk_use_alignment(state, global, 0));
    irk_attribute value = irk_use_attribute(state, global, "initial_value");
    if (!value.id) {
        return irk_settle_attributes(state, global);
    }
    bool is_unset = irk_attribute_kind(state->module, value) == IRK_ATTRIBUTE_UNIT;
    LLVMValueRef initial = is_unset ? LLVM(GetUndef)(array) : irk_llvm_constant(state, global, value, true);
    if (!initial) {
        return irk_refuse(state, global, "its initial value must be dense integers or floats, or a resource");
    }
    LLVM(SetInitializer)(lowered, initial);
    LLVM(SetLinkage)(lowered,
                     irk_symbol_visibility(global) == IRK_PUBLIC ? LLVMExternalLinkage : LLVMInternalLinkage);
    return irk_settle_attributes(state, global);
}

static bool lower_get_global(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef global = irk_lowered_symbol(
        state, irk_attribute_string(state->module, irk_use_attribute(state, op, "name")), false);
    return global && irk_define(state, op, irk_descriptor_around(state, irk_op_result_type(op, 0), global));
}

const irk_op_lowering irk_lower_memref_access[] = {
    {.name = "memref.alloc", .lower = lower_allocation, .variant = ON_THE_HEAP},
    {.name = "memref.alloca", .lower = lower_allocation, .variant = ON_THE_STACK},
    {.name = "memref.dealloc", .lower = lower_deallocation},
    {.name = "memref.load", .lower = lower_load},
    {.name = "memref.store", .lower = lower_store},
    {.name = "memref.atomic_rmw", .lower = lower_atomic},
    {.name = "memref.copy", .lower = lower_copy},
    {.name = "memref.get_global", .lower = lower_get_global},
    {0},
};
