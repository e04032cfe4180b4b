/* What the scheduler and code generation know about a GPU. Another GPU is another table in machine.c. */
#ifndef IRK_PASSES_AMDGPU_MACHINE_H
#define IRK_PASSES_AMDGPU_MACHINE_H

#include "irkit/context.h"

/* Memory latencies are not published, so every figure has two values and orders are judged under both. */
typedef enum {
    IRK_EXPECTED_TIMING, /* Our best knowledge, with limits on bandwidth. */
    IRK_LLVM_TIMING,     /* The machine as LLVM's scheduler sees it. */
    IRK_TIMING_COUNT,
} irk_timing;

/* Times are in clock cycles. */
typedef enum {
    IRK_ISSUE_CYCLES,   /* One instruction, and one pass of an MFMA. */
    IRK_TRANS_CYCLES,   /* How long a transcendental holds the vector ALU. */
    IRK_CONVERT_CYCLES, /* The same for a conversion. */
    IRK_PACKED_HOLD,    /* How long after an MFMA ends packed f32 arithmetic may start; 0 if they overlap. */
    IRK_PIPE_SHARERS,   /* The SIMDs that share the memory pipes; 0 for unlimited bandwidth. */
    IRK_LDS_BANDWIDTH,  /* Bytes per cycle. */
    IRK_LDS_LATENCY,
    IRK_LDS_QUEUE, /* The requests that a wave may have waiting before its issue stalls. */
    IRK_VMEM_BANDWIDTH,
    IRK_VMEM_LATENCY,
    IRK_VMEM_QUEUE,
    IRK_BARRIER_CYCLES,
    IRK_BRANCH_CYCLES,
    IRK_FIGURE_COUNT,
} irk_figure_kind;

typedef struct {
    const char *name;
    int32_t values[IRK_TIMING_COUNT];
    const char *source; /* Of the expected value. */
} irk_figure;

/* The inputs of an MFMA, where its shape does not settle its time. */
typedef enum {
    IRK_ANY_INPUTS,
    IRK_F64_INPUTS,
    IRK_XF32_INPUTS,
    IRK_SCALED_F8_INPUTS, /* Of an MFMA that also takes f6 and f4, which are quicker. */
} irk_mfma_inputs;

typedef struct {
    uint32_t side;       /* M and N. */
    uint32_t most_depth; /* K; 0 for any. */
    irk_mfma_inputs inputs;
    uint32_t cycles;
} irk_mfma_timing;

/* What only some chips have. */
enum {
    IRK_HAS_CDNA2_MFMAS = 1 << 0, /* Those on bf16 and i8 that later chips dropped. */
    IRK_HAS_CDNA3 = 1 << 1,       /* Sparse MFMAs, and those on 8-bit floats. */
    IRK_HAS_CDNA4 = 1 << 2, /* Deeper and scaled MFMAs, lane swaps, transposing and wide loads of LDS. */
    IRK_HAS_XF32 = 1 << 3,
    IRK_HAS_FNUZ_FLOATS = 1 << 4, /* f8E4M3FNUZ and f8E5M2FNUZ. */
    IRK_HAS_OCP_FLOATS = 1 << 5,  /* f8E4M3FN and f8E5M2. */
};

typedef struct {
    const char *name;
    uint32_t isa_version; /* As ROCm's device libraries count. */
    uint32_t features;
    const irk_figure *figures; /* By irk_figure_kind. */

    uint32_t lanes;
    uint32_t widest_access; /* Bytes per lane. */
    /* The first row that fits holds. The last has the side 0, and fits all. */
    const irk_mfma_timing *mfma_timings;

    /* Instructions that must stand between a writer and a reader; LLVM fills the gap with `s_nop`. */
    uint32_t mfma_to_reader_gap; /* On top of the MFMA's passes. */
    uint32_t valu_to_mfma_gap;
    uint32_t trans_to_valu_gap;

    /* Instructions that LLVM adds, which the IR does not show. */
    uint32_t address_instructions; /* Before a global access. */
    uint32_t masking_instructions; /* Around what only some lanes run. */
    uint32_t latch_instructions;   /* Before the backward branch. */

    uint32_t register_file;    /* Per lane of a SIMD, shared by its waves. */
    uint32_t register_limit;   /* What one wave can name. */
    uint32_t register_granule; /* A wave's share is rounded up to this. */
    uint32_t most_waves;       /* On a SIMD. */
    uint32_t simd_count;       /* In a compute unit. */
    uint32_t lds_size;         /* Bytes in a compute unit. */
} irk_machine;

/* The table of a GPU such as "gfx942", or NULL. */
const irk_machine *irk_machine_find(irk_string name);

/* The one to schedule for if nothing names another. */
const irk_machine *irk_default_machine(void);

/* The tables in turn; NULL past the last. */
const irk_machine *irk_machine_at(size_t position);

static inline int32_t irk_machine_figure(const irk_machine *machine, irk_figure_kind kind,
                                         irk_timing timing) {
    return machine->figures[kind].values[timing];
}

#endif
