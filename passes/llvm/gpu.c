/* Kernels and the ops of gpu, for waves of 64 lanes. */
#include "irkit/symbols.h"
#include "passes/llvm/memref.h"

#include <stdio.h>

enum {
    WAVE_SIZE = 64,
    /* In the HSA dispatch packet: three u16 sizes of a workgroup, and three u32 sizes of the grid in work
     * items. */
    WORKGROUP_SIZE_OFFSET = 4,
    GRID_SIZE_OFFSET = 12,
};

enum {
    THREAD_ID,
    BLOCK_ID,
    BLOCK_SIZE,
    GRID_SIZE,
    GLOBAL_ID,
};

static void add_attribute(irk_lowering *state, LLVMValueRef function, const char *name, irk_string value) {
    LLVMAttributeRef attribute = LLVM(CreateStringAttribute)(state->context, name, (unsigned)strlen(name),
                                                             value.data, (unsigned)value.size);
    LLVM(AddAttributeAtIndex)(function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, attribute);
}

static unsigned metadata_kind(irk_lowering *state, const char *name) {
    return LLVM(GetMDKindIDInContext)(state->context, name, (unsigned)strlen(name));
}

static void mark_block_size(irk_lowering *state, LLVMValueRef function, irk_attribute sizes) {
    LLVMMetadataRef parts[3];
    uint32_t total = 1;
    for (uint32_t i = 0; i < 3; i++) {
        parts[i] = LLVM(ValueAsMetadata)(irk_i32(state, irk_array_integer(state->module, sizes, i)));
        total *= (uint32_t)irk_array_integer(state->module, sizes, i);
    }
    char range[32];
    (void)snprintf(range, sizeof range, "%u,%u", total, total);
    add_attribute(state, function, "amdgpu-flat-work-group-size", irk_string_of(range));
    LLVM(GlobalSetMetadata)(function, metadata_kind(state, "reqd_work_group_size"),
                            LLVM(MDNodeInContext2)(state->context, parts, 3));
}

void irk_mark_gpu_function(irk_lowering *state, irk_op source, LLVMValueRef function) {
    static const char *const copied[][2] = {{"denormal_fp_math", "denormal-fp-math"},
                                            {"denormal_fp_math_f32", "denormal-fp-math-f32"},
                                            {"rocdl.flat_work_group_size", "amdgpu-flat-work-group-size"}};
    bool is_kernel = irk_use_attribute(state, source, "gpu.kernel").id;
    if (irk_use_attribute(state, source, "rocdl.kernel").id || is_kernel) {
        LLVM(SetFunctionCallConv)(function, LLVMAMDGPUKERNELCallConv);
        add_attribute(state, function, "uniform-work-group-size", IRK_LITERAL("true"));
        add_attribute(state, function, "amdgpu-flat-work-group-size", IRK_LITERAL("1,256"));
    }
    if (irk_use_attribute(state, source, "known_block_size").id) {
        mark_block_size(state, function, irk_use_attribute(state, source, "known_block_size"));
    }
    for (size_t i = 0; i < IRK_COUNT_OF(copied); i++) {
        irk_string value =
            irk_attribute_string(state->module, irk_use_attribute(state, source, copied[i][0]));
        if (value.size) {
            add_attribute(state, function, copied[i][1], value);
        }
    }
    if (irk_use_attribute(state, source, "rocdl.waves_per_eu").id) {
        char waves[24];
        (void)snprintf(waves, sizeof waves, "%jd",
                       (intmax_t)irk_use_integer(state, source, "rocdl.waves_per_eu", 0));
        add_attribute(state, function, "amdgpu-waves-per-eu", irk_string_of(waves));
    }
}

static LLVMValueRef add_workgroup_memory(irk_lowering *state, irk_type type, uint32_t number,
                                         unsigned alignment) {
    irk_buffer name = {.context = state->module->context};
    irk_buffer_format(&name, "__wg_%.*s_%u", IRK_SPELL(irk_symbol_name(state->source)), number);
    LLVMTypeRef array = LLVM(ArrayType2)(irk_abi_type(state, irk_type_element(state->module, type)),
                                         (uint64_t)irk_type_element_count(state->module, type));
    LLVMValueRef global =
        LLVM(AddGlobalInAddressSpace)(state->target, array, irk_buffer_text(&name),
                                      LLVM(GetPointerAddressSpace)(irk_llvm_pointer_type(state, type)));
    irk_buffer_free(&name);
    LLVM(SetLinkage)(global, LLVMInternalLinkage);
    LLVM(SetInitializer)(global, LLVM(GetUndef)(array));
    LLVM(SetAlignment)(global, alignment);
    return global;
}

bool irk_define_attributions(irk_lowering *state, irk_op source) {
    irk_module *module = state->module;
    irk_block entry = irk_op_entry_block(source, 0);
    uint32_t first = irk_type_input_count(
        module, irk_attribute_type(module, irk_use_attribute(state, source, "function_type")));
    uint32_t shared_count = (uint32_t)irk_use_integer(state, source, "workgroup_attributions", 0);
    for (uint32_t i = 0; first + i < irk_block_argument_count(entry); i++) {
        irk_value buffer = irk_block_argument(entry, first + i);
        irk_type type = irk_value_type(buffer);
        if (!irk_llvm_type_for(state, source, type) || !irk_memref_is_bare(state, type)) {
            return irk_refuse(state, source, "its buffers must have static shapes and no layout");
        }
        bool is_shared = i < shared_count;
        irk_attribute all =
            irk_use_attribute(state, source, is_shared ? "workgroup_attrib_attrs" : "private_attrib_attrs");
        irk_attribute own = irk_array_element(module, all, is_shared ? i : i - shared_count);
        unsigned alignment = (unsigned)irk_attribute_integer(
            module, irk_dictionary_find(module, own, IRK_LITERAL("llvm.align")));
        LLVMValueRef memory =
            is_shared ? add_workgroup_memory(state, type, i, alignment)
                      : irk_stack_memory(state, type, irk_i64(state, irk_type_element_count(module, type)),
                                         alignment);
        state->values[buffer.index] = irk_descriptor_around(state, type, memory);
    }
    return true;
}

/* Tells LLVM that a call gives less than `bound`, unless that is 0. */
static LLVMValueRef below(irk_lowering *state, LLVMValueRef call, int64_t bound) {
    uint64_t bounds[] = {0, (uint64_t)bound};
    if (bound > 0 && bound <= INT32_MAX) {
        unsigned kind = LLVM(GetEnumAttributeKindForName)("range", strlen("range"));
        LLVM(AddCallSiteAttribute)(
            call, LLVMAttributeReturnIndex,
            LLVM(CreateConstantRangeAttribute)(state->context, kind, 32, &bounds[0], &bounds[1]));
    }
    return call;
}

static int64_t known_size(const irk_lowering *state, const char *attribute, uint32_t dimension) {
    return irk_array_integer(state->module, irk_op_attribute(state->source, attribute), dimension);
}

static LLVMValueRef read_id(irk_lowering *state, irk_op op, bool is_of_thread, uint32_t dimension) {
    char name[32];
    (void)snprintf(name, sizeof name, "amdgcn.%s.id.%c", is_of_thread ? "workitem" : "workgroup",
                   'x' + dimension);
    int64_t bound = known_size(state, is_of_thread ? "known_block_size" : "known_grid_size", dimension);
    LLVMValueRef id = below(state, irk_call_intrinsic(state, op, name, NULL, 0, NULL, 0), bound);
    return BUILD(SExt, id, irk_llvm_integer(state, 64));
}

static LLVMValueRef read_packet(irk_lowering *state, irk_op op, uint32_t offset, unsigned width) {
    LLVMValueRef packet = irk_call_intrinsic(state, op, "amdgcn.dispatch.ptr", NULL, 0, NULL, 0);
    LLVMValueRef distance = irk_i64(state, offset);
    LLVMValueRef field = BUILD(Load2, irk_llvm_integer(state, width),
                               BUILD(GEP2, irk_llvm_integer(state, 8), packet, &distance, 1));
    return BUILD(ZExt, field, irk_llvm_integer(state, 64));
}

static LLVMValueRef block_size(irk_lowering *state, irk_op op, uint32_t dimension) {
    int64_t known = known_size(state, "known_block_size", dimension);
    return known ? irk_i64(state, known) : read_packet(state, op, WORKGROUP_SIZE_OFFSET + 2 * dimension, 16);
}

static LLVMValueRef launch_figure(irk_lowering *state, irk_op op, int figure, uint32_t dimension) {
    switch (figure) {
    case BLOCK_SIZE:
        return block_size(state, op, dimension);
    case GRID_SIZE:
        return BUILD(UDiv, read_packet(state, op, GRID_SIZE_OFFSET + 4 * dimension, 32),
                     block_size(state, op, dimension));
    case GLOBAL_ID: {
        LLVMValueRef first =
            BUILD(Mul, read_id(state, op, false, dimension), block_size(state, op, dimension));
        return BUILD(Add, first, read_id(state, op, true, dimension));
    }
    default:
        return read_id(state, op, figure == THREAD_ID, dimension);
    }
}

/* An op of rocdl has the dimension at the end of its name. */
static bool lower_launch_figure(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    irk_string name = irk_op_name(op);
    uint32_t dimension =
        irk_use_keyword(state, op, "dimension", "y") + 2U * irk_use_keyword(state, op, "dimension", "z");
    if (irk_string_starts_with(name, "rocdl.")) {
        dimension = (uint32_t)(name.data[name.size - 1] - 'x');
    }
    LLVMValueRef figure = launch_figure(state, op, row->variant, dimension);
    return irk_define(state, op, BUILD(IntCast2, figure, irk_lowered_result_type(state, op), false));
}

static LLVMValueRef lane_id(irk_lowering *state, irk_op op) {
    LLVMValueRef arguments[] = {irk_i32(state, -1), irk_i32(state, 0)};
    arguments[1] = below(state, irk_call_intrinsic(state, op, "amdgcn.mbcnt.lo", NULL, 0, arguments, 2),
                         WAVE_SIZE / 2 + 1);
    return below(state, irk_call_intrinsic(state, op, "amdgcn.mbcnt.hi", NULL, 0, arguments, 2), WAVE_SIZE);
}

static bool lower_lane_id(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op, BUILD(SExt, lane_id(state, op), irk_llvm_integer(state, 64)));
}

static bool lower_wave_size(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    return irk_define(state, op, irk_llvm_number(state, irk_lowered_result_type(state, op), WAVE_SIZE));
}

static void build_fence(irk_lowering *state, LLVMAtomicOrdering ordering, bool orders_lds_only) {
    unsigned scope = LLVM(GetSyncScopeID)(state->context, "workgroup", strlen("workgroup"));
    LLVMValueRef fence = BUILD(FenceSyncScope, ordering, scope);
    if (orders_lds_only) {
        LLVMMetadataRef tag[] = {LLVM(MDStringInContext2)(state->context, "amdgpu-synchronize-as",
                                                          strlen("amdgpu-synchronize-as")),
                                 LLVM(MDStringInContext2)(state->context, "local", strlen("local"))};
        LLVM(SetMetadata)(
            fence, metadata_kind(state, "mmra"),
            LLVM(MetadataAsValue)(state->context, LLVM(MDNodeInContext2)(state->context, tag, 2)));
    }
}

/* With a `variant` it orders LDS alone, so that global loads stay in flight. */
static bool lower_barrier(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    build_fence(state, LLVMAtomicOrderingRelease, row->variant);
    irk_call_intrinsic(state, op, "amdgcn.s.barrier", NULL, 0, NULL, 0);
    build_fence(state, LLVMAtomicOrderingAcquire, row->variant);
    return true;
}

/* Takes `value` from the lane at a byte address, 32 bits at a time. */
static LLVMValueRef permute(irk_lowering *state, irk_op op, LLVMValueRef address, LLVMValueRef value) {
    LLVMTypeRef type = LLVM(TypeOf)(value);
    unsigned width = (unsigned)LLVM(SizeOfTypeInBits)(LLVM(GetModuleDataLayout)(state->target), type);
    unsigned word_count = (width + 31) / 32;
    LLVMTypeRef padded = irk_llvm_integer(state, 32 * word_count);
    LLVMValueRef words =
        BUILD(IntCast2, BUILD(BitCast, value, irk_llvm_integer(state, width)), padded, false);
    if (word_count == 1) {
        words =
            irk_call_intrinsic(state, op, "amdgcn.ds.bpermute", NULL, 0, (LLVMValueRef[]){address, words}, 2);
    } else {
        words = BUILD(BitCast, words, LLVM(VectorType)(irk_llvm_integer(state, 32), word_count));
        for (unsigned i = 0; i < word_count; i++) {
            LLVMValueRef arguments[] = {address, BUILD(ExtractElement, words, irk_i32(state, i))};
            words = BUILD(InsertElement, words,
                          irk_call_intrinsic(state, op, "amdgcn.ds.bpermute", NULL, 0, arguments, 2),
                          irk_i32(state, i));
        }
    }
    return BUILD(BitCast,
                 BUILD(IntCast2, BUILD(BitCast, words, padded), irk_llvm_integer(state, width), false), type);
}

static bool lower_shuffle(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    LLVMValueRef lane = lane_id(state, op);
    LLVMValueRef source = irk_lowered_operand(state, op, 1);
    LLVMValueRef width = irk_lowered_operand(state, op, 2);
    LLVMValueRef end = BUILD(And, BUILD(Add, lane, width), BUILD(Neg, width));
    if (!irk_use_keyword(state, op, "mode", "idx")) {
        LLVMOpcode step = irk_use_keyword(state, op, "mode", "up") ? LLVMSub : LLVMAdd;
        source = BUILD(BinOp, irk_use_keyword(state, op, "mode", "xor") ? LLVMXor : step, lane, source);
    }
    LLVMValueRef is_valid =
        BUILD(ICmp, irk_use_keyword(state, op, "mode", "up") ? LLVMIntULT : LLVMIntSLT, source, end);
    LLVMValueRef address = BUILD(Shl, BUILD(Select, is_valid, source, lane), irk_i32(state, 2));
    return irk_define(state, op, permute(state, op, address, irk_lowered_operand(state, op, 0))) &&
           irk_define_result(state, op, 1, is_valid);
}

const irk_op_lowering irk_lower_gpu[] = {
    {.name = "gpu.thread_id", .lower = lower_launch_figure, .variant = THREAD_ID},
    {.name = "gpu.block_id", .lower = lower_launch_figure, .variant = BLOCK_ID},
    {.name = "gpu.block_dim", .lower = lower_launch_figure, .variant = BLOCK_SIZE},
    {.name = "gpu.grid_dim", .lower = lower_launch_figure, .variant = GRID_SIZE},
    {.name = "gpu.global_id", .lower = lower_launch_figure, .variant = GLOBAL_ID},
    {.name = "rocdl.workitem.id.", .lower = lower_launch_figure, .variant = THREAD_ID},
    {.name = "rocdl.workgroup.id.", .lower = lower_launch_figure, .variant = BLOCK_ID},
    {.name = "rocdl.workgroup.dim.", .lower = lower_launch_figure, .variant = BLOCK_SIZE},
    {.name = "rocdl.grid.dim.", .lower = lower_launch_figure, .variant = GRID_SIZE},
    {.name = "gpu.lane_id", .lower = lower_lane_id},
    {.name = "gpu.subgroup_size", .lower = lower_wave_size},
    {.name = "rocdl.wavefrontsize", .lower = lower_wave_size},
    {.name = "gpu.barrier", .lower = lower_barrier},
    {.name = "rocdl.barrier", .lower = lower_barrier},
    {.name = "amdgpu.lds_barrier", .lower = lower_barrier, .variant = true},
    {.name = "gpu.shuffle", .lower = lower_shuffle},
    {0},
};
