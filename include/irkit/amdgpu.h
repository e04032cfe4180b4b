/* Scheduling for AMDGPU: orders the body of an innermost `scf.for`, and pins that order with
 * `rocdl.sched.barrier` so that LLVM keeps it. docs/amdgpu.md describes strategies, groups and rules.
 *
 * All cycles are modelled, not measured. The module must be of the newest release and must verify. */
#ifndef IRKIT_AMDGPU_H
#define IRKIT_AMDGPU_H

#include "irkit/diagnostic.h"

/* The classes of ops, with the bits that LLVM gives them in the masks of scheduling hints. */
enum {
    IRK_CLASS_ALU = 0x1,
    IRK_CLASS_VALU = 0x2,
    IRK_CLASS_SALU = 0x4,
    IRK_CLASS_MFMA = 0x8,
    IRK_CLASS_VMEM = 0x10,
    IRK_CLASS_VMEM_READ = 0x20,
    IRK_CLASS_VMEM_WRITE = 0x40,
    IRK_CLASS_DS = 0x80,
    IRK_CLASS_DS_READ = 0x100,
    IRK_CLASS_DS_WRITE = 0x200,
    IRK_CLASS_TRANS = 0x400,
};

/* Up to `size` ops of the classes in `mask`. Groups with one `sync_id` run in the order in which they are
 * listed. */
typedef struct {
    uint32_t mask;
    uint32_t size;
    uint32_t sync_id;
    const char *rules; /* NULL, or what an op must also meet, such as "IsFMA, EnablesNthMFMA(2)". */
} irk_schedule_group;

/* Zero is the default of every field, and NULL stands for all defaults. */
typedef struct {
    /* "gfx90a", "gfx942" or "gfx950", with any features. The default is the module's target, or else
     * "gfx942". */
    const char *cpu;
    /* "auto", the default, or "hints", "small-gemm", "single-wave", "exp-interleave" or "exp-simple". */
    const char *strategy;
    const irk_schedule_group *groups; /* A pipeline to follow in place of a strategy. */
    uint32_t group_count;
    uint32_t branch_budget; /* How many branches the exact solver may take to improve on the greedy one. */
} irk_schedule_options;

/* Per iteration in the steady state, with one wave on each SIMD. */
typedef struct {
    uint32_t cycles_before;
    uint32_t cycles_after;
    uint32_t mfma_bound; /* The cycles for which the MFMA pipe is busy. */
    uint32_t registers;  /* An estimate of the vector registers that the loop needs. */
} irk_schedule_result;

/* Schedules one `scf.for` that holds no other. `result` may be NULL. The loop's handle stays valid. Under
 * "auto", a loop that would not clearly gain stays as it is, and has the same cycles before and after.
 *
 * Returns IRK_UNSUPPORTED for a GPU that has no table, IRK_INVALID for other bad options, another op or a GPU
 * that the module is not for, and IRK_FAILED if the strategy does not apply, the body is too long or it has
 * another chip's 8-bit floats. The loop is then unchanged. */
IRK_API irk_status irk_schedule_loop(irk_op loop, const irk_schedule_options *options,
                                     irk_schedule_result *result);

/* Schedules each innermost `scf.for` under `root` that holds an MFMA or a scheduling hint, or that accesses
 * memory in a kernel. Where irk_schedule_loop would give IRK_FAILED, it warns and goes on. */
IRK_API irk_status irk_schedule(irk_op root, const irk_schedule_options *options);

/* The status that the two would give for these options alone. If it is not IRK_OK, `why` gets the reason. */
IRK_API irk_status irk_schedule_check(const irk_schedule_options *options, irk_buffer *why);

/* One order of a loop. */
typedef struct {
    const char *strategy; /* NULL for the order that the loop came in. */
    int32_t cycles;
    int32_t llvm_cycles; /* With the latencies that LLVM assumes. */
    int32_t registers;
    uint32_t occupancy; /* 0 for an order that was only tried. */
} irk_loop_order;

/* The stalls of one cause in an iteration. */
typedef struct {
    const char *cause;
    int32_t cycles;
    uint32_t count;
    irk_string longest_op; /* The name of the op that waits longest, how long, and until which cycle. */
    int32_t longest_cycles;
    int32_t longest_until;
} irk_loop_stall;

typedef struct {
    irk_place place;
    const char *cpu;
    const char *left_alone; /* Why the loop stays as it came, or NULL. */
    uint32_t op_count;
    uint32_t mfma_bound;
    int32_t register_budget;
    irk_loop_order before;
    irk_loop_order after;
    const irk_loop_order *tried;
    uint32_t tried_count;
    const irk_loop_stall *stalls; /* Those that remain, the dearest first. */
    uint32_t stall_count;
} irk_scheduled_loop;

/* Records each loop of a module that a call or a script schedules, for as long as it exists. A module has at
 * most one, which must be destroyed before it. NULL if it has one already or memory ran out. */
typedef struct irk_schedule_log irk_schedule_log;

IRK_API irk_schedule_log *irk_schedule_log_create(irk_module *module);

/* Accepts NULL. */
IRK_API void irk_schedule_log_destroy(irk_schedule_log *log);

/* A loop lives as long as the log. NULL for a position out of range. */
IRK_API const irk_scheduled_loop *irk_schedule_log_loop(const irk_schedule_log *log, uint32_t position);

/* All loops in words, and their timelines as an SVG document. */
IRK_API irk_status irk_schedule_log_print(const irk_schedule_log *log, irk_sink *sink, void *user);
IRK_API irk_status irk_schedule_log_draw(const irk_schedule_log *log, irk_sink *sink, void *user);

#endif
