/* Random loop bodies, scheduled in every way, against a pairwise statement of what must keep its order. Each
 * op carries its source position, and so do the pieces that it is split into. */
#include "ir/ops/properties.h"
#include "test/passes/amdgpu/kernel.h"

enum {
    BODIES = 12,
    OPS = 22,
};

typedef enum {
    VALU,
    TRANS,
    MFMA_OP,
    LOAD,
    STORE,
    LDS_BARRIER,
    FULL_BARRIER,
    SCHED_BARRIER,
    OPAQUE,
    BRANCH,
    GUARDED_STORE,
    GROUP_HINT,
} op_kind;

/* %u is a view of %s, %cast one of %t, %any may be either buffer, and %flat may be any memory. */
typedef struct {
    const char *name;
    const char *type;
    uint32_t covers; /* 1 for global memory, 2 for %s and 4 for %t. */
} memory;

static const memory memories[] = {
    {"%g", "!global", 1},
    {"%h", "!global", 1},
    {"%s", "!lds", 2},
    {"%t", "!lds", 4},
    {"%any", "!lds", 6},
    {"%u", "memref<?xf16, #gpu.address_space<workgroup>>", 2},
    {"%cast", "memref<4096xf16>", 4},
    {"%flat", "memref<4096xf16>", 7},
};

static const char views[] = "%u = memref.cast %s : !lds to memref<?xf16, #gpu.address_space<workgroup>>\n"
                            "%odd = arith.cmpi ult, %i, %tid : index\n"
                            "%any = arith.select %odd, %s, %t : !lds\n"
                            "%cast = memref.memory_space_cast %t : !lds to memref<4096xf16>\n"
                            "%far = memref.memory_space_cast %g : !global to memref<4096xf16>\n"
                            "%flat = arith.select %odd, %cast, %far : memref<4096xf16>\n";

typedef struct {
    op_kind kind;
    const memory *target;
    uint32_t mask;
} random_op;

typedef struct {
    uint64_t seed;
    const char *halves[OPS + 1];
    const char *sums[OPS + 1];
    uint32_t half_count;
    uint32_t sum_count;
} generator;

static uint32_t draw(generator *state, uint32_t bound) {
    state->seed = irk_hash_mix(state->seed, 1);
    return (uint32_t)(state->seed >> 33U) % bound;
}

static const char *spell(generator *state, const random_op *op, uint32_t n) {
    const char *half = state->halves[draw(state, state->half_count)];
    const char *sum = state->sums[draw(state, state->sum_count)];
    const char *name = test_format("%%r%u", n);
    const char *tag = test_format("{source = %u}", n);
    if (op->kind == LOAD || op->kind == VALU || op->kind == BRANCH) {
        state->halves[state->half_count++] = name;
    } else if (op->kind == TRANS || op->kind == MFMA_OP) {
        state->sums[state->sum_count++] = name;
    }
    switch (op->kind) {
    case VALU:
        return test_format("%s = arith.truncf %s %s : !acc to !h4", name, sum, tag);
    case TRANS:
        return test_format("%s = math.exp2 %s %s : !acc", name, sum, tag);
    case MFMA_OP:
        return test_format("%s = amdgpu.mfma 16x16x16 %s * %%a + %s %s blgp = none : !h4, !h4, !acc", name,
                           half, sum, tag);
    case LOAD:
        return test_format("%s = vector.load %s[%%tid] %s : %s, !h4", name, op->target->name, tag,
                           op->target->type);
    case STORE:
        return test_format("vector.store %s, %s[%%i] %s : %s, !h4", half, op->target->name, tag,
                           op->target->type);
    case LDS_BARRIER:
        return test_format("amdgpu.lds_barrier %s", tag);
    case FULL_BARRIER:
        return test_format("gpu.barrier %s", tag);
    case SCHED_BARRIER:
        return test_format("rocdl.sched.barrier %u %s", op->mask, tag);
    case OPAQUE:
        return test_format("\"test.opaque\"(%s) %s : (!acc) -> ()", sum, tag);
    case BRANCH:
        return test_format("%s = scf.if %%odd -> !h4 { scf.yield %s : !h4 } else { scf.yield %%a : !h4 } %s",
                           name, half, tag);
    case GUARDED_STORE:
        return test_format("scf.if %%odd { vector.store %s, %s[%%i] : %s, !h4 } %s", half, op->target->name,
                           op->target->type, tag);
    default:
        return test_format("rocdl.sched.group.barrier %u, %u, %u", op->mask, 1 + n % 3, n % 2);
    }
}

static const char *draw_function(uint32_t number, random_op *ops) {
    static const op_kind kinds[] = {
        VALU,         VALU,          TRANS,  MFMA_OP, MFMA_OP,       MFMA_OP,    LOAD,       LOAD,
        LOAD,         LOAD,          LOAD,   STORE,   STORE,         STORE,      STORE,      LDS_BARRIER,
        FULL_BARRIER, SCHED_BARRIER, OPAQUE, BRANCH,  GUARDED_STORE, GROUP_HINT, GROUP_HINT,
    };
    static const uint32_t masks[] = {0x0, 0x1, 0x8, 0x10, 0x22, 0x80, 0x108, 0x640};
    generator state = {number + 1, {"%a"}, {"%acc"}, 1, 1};
    const char *body = views;
    for (uint32_t n = 0; n < OPS; n++) {
        ops[n].kind = n == OPS - 1 ? GROUP_HINT : kinds[draw(&state, IRK_COUNT_OF(kinds))];
        ops[n].target = &memories[draw(&state, IRK_COUNT_OF(memories))];
        ops[n].mask = masks[draw(&state, IRK_COUNT_OF(masks))];
        body = test_format("%s%s\n", body, spell(&state, &ops[n], n));
    }
    const char *yielded = test_format("%%x, %s, %s, %%w, %%v", state.halves[state.half_count - 1],
                                      state.sums[state.sum_count - 1]);
    return kernel_function(test_format("kernel%u", number), body, yielded);
}

static bool is_access(const random_op *op) {
    return op->kind == LOAD || op->kind == STORE || op->kind == GUARDED_STORE;
}

static uint32_t classes_of(const random_op *op) {
    static const uint32_t by_kind[GROUP_HINT + 1] = {[VALU] = 0x3, [TRANS] = 0x401, [MFMA_OP] = 0x9};
    if (!is_access(op)) {
        return by_kind[op->kind];
    }
    if (op->target->covers & 1U) {
        return op->kind == LOAD ? 0x30 : 0x50;
    }
    return op->kind == LOAD ? 0x180 : 0x280;
}

static bool stops(const random_op *op, const random_op *other) {
    switch (op->kind) {
    case OPAQUE:
        return true;
    case SCHED_BARRIER:
        return !(op->mask & classes_of(other));
    case FULL_BARRIER:
        return is_access(other) || other->kind == LDS_BARRIER || other->kind == FULL_BARRIER;
    case LDS_BARRIER:
        return (is_access(other) && other->target->covers > 1) || other->kind == LDS_BARRIER;
    case STORE:
    case GUARDED_STORE:
        return is_access(other) && op->target->covers & other->target->covers;
    default:
        return false;
    }
}

/* Returns how many pairs changed places. */
static uint32_t check_loop(irk_op loop, const random_op *ops) {
    bool is_seen[OPS] = {0};
    uint32_t swaps = 0;
    IRK_FOR_EACH_OP(op, irk_op_entry_block(loop, 0)) {
        int64_t n = irk_op_integer(op, "source", OPS);
        for (int64_t below = n + 1; below < OPS; below++) {
            cr_assert(!is_seen[below] || !(stops(&ops[n], &ops[below]) || stops(&ops[below], &ops[n])),
                      "op %d of kind %d passed op %d of kind %d", (int)below, ops[below].kind, (int)n,
                      ops[n].kind);
            swaps += is_seen[below];
        }
        if (n < OPS) {
            is_seen[n] = true;
        }
    }
    for (uint32_t n = 0; n < OPS; n++) {
        cr_assert(is_seen[n] || ops[n].kind == GROUP_HINT, "op %u is lost", n);
    }
    return swaps;
}

static void check_random_bodies(uint32_t first, irk_schedule_options options) {
    static random_op ops[BODIES][OPS];
    const char *functions = "";
    for (uint32_t i = 0; i < BODIES; i++) {
        functions = test_format("%s%s", functions, draw_function(first + i, ops[i]));
    }
    irk_module *module = test_compile(test_format("%sgpu.module @kernels {\n%s}", kernel_aliases, functions));
    irk_op root = irk_module_root(module);
    cr_assert_eq(irk_schedule(root, &options), IRK_OK, "%s", test_diagnostics());
    /* This also checks that each value is defined above its uses. */
    const char *text = test_generic(test_write(module));
    if (options.strategy) {
        TEST_ASSERT_LACKS(text, "sched.group.barrier"); /* A loop that is left alone keeps its hints. */
    }
    uint32_t loops = 0;
    uint32_t swaps = 0;
    IRK_WALK_PRE_ORDER(op, root) {
        swaps += irk_op_is(op, "scf.for") ? check_loop(op, ops[loops++]) : 0;
    }
    cr_assert_eq(loops, BODIES);
    cr_assert_gt(swaps, BODIES, "an order that never changes proves nothing");
}

Test(dependences, hold_under_the_search) {
    check_random_bodies(0, (irk_schedule_options){0});
    check_random_bodies(100, (irk_schedule_options){0});
}

Test(dependences, hold_under_hints) {
    check_random_bodies(200, (irk_schedule_options){.strategy = "hints", .branch_budget = 200});
}

Test(dependences, hold_under_each_strategy) {
    check_random_bodies(300, (irk_schedule_options){.strategy = "small-gemm"});
    check_random_bodies(400, (irk_schedule_options){.strategy = "single-wave"});
    check_random_bodies(500, (irk_schedule_options){.strategy = "exp-simple"});
}

Test(dependences, hold_under_groups_that_ask_for_the_impossible) {
    static const irk_schedule_group groups[] = {
        {IRK_CLASS_DS_WRITE | IRK_CLASS_VMEM_WRITE, OPS, 0, NULL},
        {IRK_CLASS_ALU, OPS, 0, NULL},
        {IRK_CLASS_DS_READ | IRK_CLASS_VMEM_READ, OPS, 0, NULL},
    };
    check_random_bodies(600, (irk_schedule_options){.groups = groups, .group_count = IRK_COUNT_OF(groups)});
}

static bool must_follow(irk_graph *graph, uint32_t first, uint32_t second) {
    irk_graph_mark(graph, first, IRK_AFTER);
    return irk_graph_is_marked(graph, second, IRK_AFTER);
}

Test(dependences, are_no_stricter_than_they_must_be) {
    irk_graph *graph = kernel_graph("vector.store %a, %s[%i] : !lds, !h4\n"
                                    "%other = vector.load %t[%i] : !lds, !h4\n"
                                    "%far = vector.load %g[%i] : !global, !h4\n"
                                    "amdgpu.lds_barrier\n" MFMA("%m", "%a", "%acc") //
                                    "gpu.barrier\n",
                                    NULL);
    cr_assert_not(must_follow(graph, 0, 1), "two workgroup buffers never overlap");
    cr_assert_not(must_follow(graph, 0, 2), "nor do LDS and global memory");
    cr_assert_not(must_follow(graph, 2, 3), "a global load may cross an LDS barrier");
    cr_assert_not(must_follow(graph, 3, 4) || must_follow(graph, 4, 5), "an MFMA may cross both barriers");
    cr_assert(must_follow(graph, 1, 3) && must_follow(graph, 2, 5));
}

Test(dependences, follow_views_direct_loads_and_counter_waits) {
    enum {
        GATHER,
        FAR,
        NEAR,
        EARLY,
        WAIT,
        BARRIER,
        LATE,
        LATER,
        PRODUCT
    };
    irk_module *module =
        test_compile(test_get_file(IRK_SOURCE_DIR "/test/passes/amdgpu/direct_to_lds.mlir").data);
    irk_graph graph;
    cr_assert_eq(
        irk_graph_build(&graph, test_find(module, "scf.for"), irk_machine_find(IRK_LITERAL("gfx950"))),
        IRK_OK);
    cr_assert(irk_graph_is(&graph, GATHER, IRK_CLASS_VMEM_READ) &&
              irk_graph_is(&graph, PRODUCT, IRK_CLASS_MFMA));
    cr_assert(must_follow(&graph, GATHER, EARLY));
    cr_assert_not(must_follow(&graph, GATHER, NEAR), "the views lie side by side");
    cr_assert(must_follow(&graph, GATHER, FAR), "the wait lets only the newest load go on");
    cr_assert(must_follow(&graph, FAR, WAIT) && must_follow(&graph, NEAR, WAIT) &&
              must_follow(&graph, WAIT, LATER));
    cr_assert(must_follow(&graph, WAIT, BARRIER) && must_follow(&graph, BARRIER, LATE));
    cr_assert_not(must_follow(&graph, BARRIER, LATER) || must_follow(&graph, WAIT, PRODUCT));
    irk_graph_free(&graph);
    cr_assert_eq(irk_schedule(irk_module_root(module),
                              &(irk_schedule_options){.cpu = "gfx950", .strategy = "small-gemm"}),
                 IRK_OK);
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "rocdl.sched.barrier");
    cr_assert_eq(test_count(module, "vector.load"), 5);
}
