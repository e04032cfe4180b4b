/* The ops that say where a lane is in a launch, and those that wait for others. */
#include "passes/llvm/gpu.h"
#include "passes/amdgpu/workgroup.h"

#include <stdio.h>

enum {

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

LLVMValueRef irk_below(irk_lowering *state, LLVMValueRef call, int64_t bound) {
    uint64_t bounds[] = {0, (uint64_t)bound};
    if (bound > 0 && bound <= INT32_MAX) {
        unsigned kind = LLVM(GetEnumAttributeKindForName)("range", strlen("range"));
        LLVM(AddCallSiteAttribute)(
            call, LLVMAttributeReturnIndex,
            LLVM(CreateConstantRangeAttribute)(state->context, kind, 32, &bounds[0], &bounds[1]));
    }
    return call;
}

/* 0 if it is not known. */
static int64_t known_block_size(const irk_lowering *state, uint32_t dimension) {
    return irk_workgroup_of(state->source).sizes[dimension];
}

/* 0 if it is not known. `upper_bound` is about the op's result, so it bounds each id in that. */
static int64_t id_bound(irk_lowering *state, irk_op op, bool is_of_thread, uint32_t dimension) {
    int64_t known =
        is_of_thread
            ? known_block_size(state, dimension)
            : irk_array_integer(state->module, irk_op_attribute(state->source, "known_grid_size"), dimension);
    int64_t stated = irk_use_integer(state, op, "upper_bound", 0);
    return known > 0 && stated > 0 ? IRK_MIN(known, stated) : IRK_MAX(known, stated);
}

static LLVMValueRef read_id(irk_lowering *state, irk_op op, bool is_of_thread, uint32_t dimension) {
    char name[32];
    (void)snprintf(name, sizeof name, "amdgcn.%s.id.%c", is_of_thread ? "workitem" : "workgroup",
                   'x' + dimension);
    int64_t bound = id_bound(state, op, is_of_thread, dimension);
    LLVMValueRef id = irk_below(state, irk_call_intrinsic(state, op, name, NULL, 0, NULL, 0), bound);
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
    int64_t known = known_block_size(state, dimension);
    return known ? irk_i64(state, known) : read_packet(state, op, WORKGROUP_SIZE_OFFSET + 2 * dimension, 16);
}

/* It rounds up, since the last workgroup may be partial. */
static LLVMValueRef grid_size(irk_lowering *state, irk_op op, uint32_t dimension) {
    LLVMValueRef size = block_size(state, op, dimension);
    LLVMValueRef lanes = read_packet(state, op, GRID_SIZE_OFFSET + 4 * dimension, 32);
    return BUILD(UDiv, BUILD(Add, lanes, BUILD(Sub, size, irk_i64(state, 1))), size);
}

static LLVMValueRef launch_figure(irk_lowering *state, irk_op op, int figure, uint32_t dimension) {
    switch (figure) {
    case BLOCK_SIZE:
        return block_size(state, op, dimension);
    case GRID_SIZE:
        return grid_size(state, op, dimension);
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
    uint32_t dimension = (uint32_t)irk_use_enum(state, op, "dimension");
    if (irk_string_starts_with(name, "rocdl.")) {
        dimension = (uint32_t)(name.data[name.size - 1] - 'x');
    }
    LLVMValueRef figure = launch_figure(state, op, row->variant, dimension);
    return irk_define(state, op, BUILD(IntCast2, figure, irk_lowered_result_type(state, op), false));
}

static bool lower_dispatch_id(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    (void)row;
    int64_t dimension = irk_use_integer(state, op, "dimension", 0);
    return dimension >= 0 && dimension < 3
               ? irk_define(state, op, read_id(state, op, false, (uint32_t)dimension))
               : irk_refuse(state, op, "a launch has three dimensions");
}

static void build_fence(irk_lowering *state, LLVMAtomicOrdering ordering, bool orders_lds_only) {
    unsigned scope = LLVM(GetSyncScopeID)(state->context, "workgroup", strlen("workgroup"));
    LLVMValueRef fence = BUILD(FenceSyncScope, ordering, scope);
    if (orders_lds_only) {
        LLVMMetadataRef tag[] = {LLVM(MDStringInContext2)(state->context, "amdgpu-synchronize-as",
                                                          strlen("amdgpu-synchronize-as")),
                                 LLVM(MDStringInContext2)(state->context, "local", strlen("local"))};
        LLVM(SetMetadata)(
            fence, irk_metadata_kind(state, "mmra"),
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

static bool lower_scheduling_barrier(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    LLVMValueRef mask = irk_i32(state, (int64_t)irk_use_enum(state, op, "opts"));
    return irk_call_intrinsic(state, op, row->callee, NULL, 0, &mask, 1) != NULL;
}

/* A counter cannot pass `most`, so a wait for that many is none. */
static uint32_t allowed_count(irk_lowering *state, irk_op op, const char *name, uint32_t fallback,
                              uint32_t most) {
    return IRK_MIN((uint32_t)irk_use_integer(state, op, name, fallback), most);
}

/* These chips count loads and stores together, in a field that is split in two. */
static bool lower_counter_wait(irk_lowering *state, irk_op op, const irk_op_lowering *row) {
    enum {
        MOST_GLOBAL = 63,
        MOST_EXPORTS = 7,
        MOST_LDS = 15,
    };
    uint32_t global =
        allowed_count(state, op, "load", 0, MOST_GLOBAL) + allowed_count(state, op, "store", 0, MOST_GLOBAL);
    bool counts_global = irk_op_attribute(op, "load").id || irk_op_attribute(op, "store").id;
    global = counts_global ? IRK_MIN(global, MOST_GLOBAL) : MOST_GLOBAL;
    LLVMValueRef fields =
        irk_i32(state, (global & 15U) | allowed_count(state, op, "exp", MOST_EXPORTS, MOST_EXPORTS) << 4U |
                           allowed_count(state, op, "ds", MOST_LDS, MOST_LDS) << 8U | global >> 4U << 14U);
    return irk_call_intrinsic(state, op, row->callee, NULL, 0, &fields, 1) != NULL;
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
    {.name = "stream.dispatch.workgroup.id", .lower = lower_dispatch_id},
    {.name = "gpu.barrier", .lower = lower_barrier},
    {.name = "rocdl.barrier", .lower = lower_barrier},
    {.name = "amdgpu.lds_barrier", .lower = lower_barrier, .variant = true},
    {.name = "amdgpu.sched_barrier", .lower = lower_scheduling_barrier, .callee = "amdgcn.sched.barrier"},
    {.name = "amdgpu.memory_counter_wait", .lower = lower_counter_wait, .callee = "amdgcn.s.waitcnt"},
    {0},
};
