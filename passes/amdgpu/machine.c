#include "passes/amdgpu/machine.h"

#include "irkit/memory.h"
#include "irkit/string_view.h"

/* SISchedule.td is LLVM's; its model SIDPGFX940FullSpeedModel counts in issue slots of four cycles. The
 * second value of each figure is that model's, or 0 where it has none. */
static const irk_figure figures[IRK_FIGURE_COUNT] = {
    [IRK_ISSUE_CYCLES] = {"issue", {4, 4}, "SISchedule.td: 64 lanes on a 16-lane SIMD"},
    [IRK_TRANS_CYCLES] = {"trans", {16, 16}, "SISchedule.td; that it blocks the VALU is assumed"},
    [IRK_CONVERT_CYCLES] = {"convert", {4, 16}, "assumption: full rate"},
    [IRK_PACKED_HOLD] = {"packed_hold", {8, 0}, "LLVM pull request 233721, from thread traces"},
    [IRK_PIPE_SHARERS] = {"sharers", {4, 0}, "ROCm Compute Profiler docs; assumed to run alike"},
    [IRK_LDS_BANDWIDTH] = {"lds_bytes", {128, 128}, "Composable Kernel: 8 cycles per ds_read_b128"},
    [IRK_LDS_LATENCY] = {"lds_latency", {64, 20}, "assumption"},
    [IRK_LDS_QUEUE] = {"lds_queue", {8, 8}, "assumption"},
    [IRK_VMEM_BANDWIDTH] = {"vmem_bytes", {64, 64}, "assumption: one 64-byte access per cycle"},
    [IRK_VMEM_LATENCY] = {"vmem_latency", {500, 320}, "assumption: mostly L2 hits under load"},
    [IRK_VMEM_QUEUE] = {"vmem_queue", {4, 4}, "assumption"},
    [IRK_BARRIER_CYCLES] = {"barrier", {16, 4}, "assumption: all waves arrive together"},
    [IRK_BRANCH_CYCLES] = {"branch", {16, 32}, "assumption"},
};

/* These two are as AMD's matrix instruction calculator has them. */
static const irk_mfma_timing gfx90a_mfmas[] = {
    {4, 0, IRK_F64_INPUTS, 16},
    {4, 0, IRK_ANY_INPUTS, 8},
    {16, 0, IRK_ANY_INPUTS, 32},
    {0, 0, IRK_ANY_INPUTS, 64},
};

static const irk_mfma_timing gfx942_mfmas[] = {
    {4, 0, IRK_F64_INPUTS, 16},  {4, 0, IRK_ANY_INPUTS, 8},    {16, 4, IRK_ANY_INPUTS, 32},
    {16, 0, IRK_ANY_INPUTS, 16}, {32, 4, IRK_XF32_INPUTS, 32}, {32, 4, IRK_ANY_INPUTS, 64},
    {0, 0, IRK_ANY_INPUTS, 32},
};

/* From SISchedule.td, since the calculator lacks this chip. */
static const irk_mfma_timing gfx950_mfmas[] = {
    {4, 0, IRK_F64_INPUTS, 16},  {4, 0, IRK_ANY_INPUTS, 8},         {16, 4, IRK_F64_INPUTS, 64},
    {16, 4, IRK_ANY_INPUTS, 32}, {16, 0, IRK_SCALED_F8_INPUTS, 32}, {16, 0, IRK_ANY_INPUTS, 16},
    {32, 4, IRK_ANY_INPUTS, 64}, {32, 0, IRK_SCALED_F8_INPUTS, 64}, {0, 0, IRK_ANY_INPUTS, 32},
};

/* What the chips share. Gaps and added instructions are read off the output of LLVM 22, and the rest is as it
 * works out occupancy. */
#define CDNA_FIELDS                                                                                          \
    .figures = figures, .lanes = 64, .widest_access = 16, .mfma_to_reader_gap = 3, .valu_to_mfma_gap = 2,    \
    .trans_to_valu_gap = 1, .address_instructions = 3, .masking_instructions = 3, .latch_instructions = 5,   \
    .register_file = 512, .register_limit = 256, .register_granule = 8, .most_waves = 8, .simd_count = 4

static const irk_machine gfx90a = {
    "gfx90a", 9010, IRK_HAS_CDNA2_MFMAS, CDNA_FIELDS, .mfma_timings = gfx90a_mfmas, .lds_size = 64 * 1024};
static const irk_machine gfx942 = {"gfx942",
                                   9402,
                                   IRK_HAS_CDNA3 | IRK_HAS_XF32 | IRK_HAS_FNUZ_FLOATS,
                                   CDNA_FIELDS,
                                   .mfma_timings = gfx942_mfmas,
                                   .lds_size = 64 * 1024};
static const irk_machine gfx950 = {"gfx950",
                                   9500,
                                   IRK_HAS_CDNA3 | IRK_HAS_CDNA4 | IRK_HAS_OCP_FLOATS,
                                   CDNA_FIELDS,
                                   .mfma_timings = gfx950_mfmas,
                                   .lds_size = 160 * 1024};

const irk_machine *irk_machine_at(size_t position) {
    static const irk_machine *const machines[] = {&gfx90a, &gfx942, &gfx950, NULL};
    return machines[IRK_MIN(position, IRK_COUNT_OF(machines) - 1)];
}

const irk_machine *irk_default_machine(void) {
    return &gfx942;
}

const irk_machine *irk_machine_find(irk_string name) {
    size_t position = 0;
    while (irk_machine_at(position) && !irk_string_is(name, irk_machine_at(position)->name)) {
        position++;
    }
    return irk_machine_at(position);
}
