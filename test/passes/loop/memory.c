/* Random loops that update memory. A transformation that is done keeps what they compute, some are refused
 * that would not have, and a fair share is done. */
#include "ir/ops/body.h"
#include "irkit/verify.h"
#include "passes/loop/loop.h"
#include "test/support/evaluate.h"
#include "test/support/fixture.h"

enum {
    PROGRAMS = 400,
};

typedef struct {
    uint64_t seed;
    uint32_t names;
} generator;

static uint32_t draw(generator *state, uint32_t bound) {
    state->seed = irk_hash_mix(state->seed, 1);
    return (uint32_t)(state->seed >> 33U) % bound;
}

/* Defines %xN as a sum of multiples of both counters, and gives the element at that index. */
static const char *draw_element(generator *state, const char *inner, const char **code) {
    static const uint32_t factors[] = {0, 1, 1, 1, 2, 4, 4};
    uint32_t n = state->names++;
    uint32_t outer_factor = factors[draw(state, IRK_COUNT_OF(factors))];
    uint32_t inner_factor = draw(state, 2);
    uint32_t offset = draw(state, 3);
    *code = test_format("%s%%x%u = affine.apply affine_map<(i, j) -> (i * %u + j * %u + %u)>(%%i, %s)\n",
                        *code, n, outer_factor, inner_factor, offset, inner);
    return test_format("%%%c[%%x%u] : memref<40xi32>", "aaaabbbbc"[draw(state, 9)], n);
}

static const char *draw_update(generator *state, const char *inner) {
    const char *code = "";
    const char *source = draw_element(state, inner, &code);
    const char *target = draw_element(state, inner, &code);
    uint32_t n = state->names++;
    return test_format("%s%%v%u = memref.load %s\n%%w%u = arith.muli %%v%u, %%prime : i32\n"
                       "%%y%u = arith.addi %%w%u, %%prime : i32\nmemref.store %%y%u, %s\n",
                       code, n, source, n, n, n, n, n, target);
}

static const char *perhaps_update(generator *state, const char *inner) {
    return draw(state, 4) ? "" : draw_update(state, inner);
}

static const char *draw_loop(generator *state, bool is_nest, const char *step) {
    const char *head = perhaps_update(state, "%c0");
    const char *body = draw_update(state, is_nest ? "%j" : "%c0");
    if (is_nest) {
        body = test_format("scf.for %%j = %%c0 to %%c3 step %%c1 {\n%s}\n%s", body,
                           perhaps_update(state, "%c1"));
    }
    return test_format("scf.for %%i = %%c0 to %%c8 step %s {\n%s%s} {pick}\n", step, head, body);
}

typedef const char *transformation(irk_op *loops, uint32_t way, irk_proof *proof);

/* What the function returns for both arguments. Stores may come in another order. */
static const char *results_of(irk_module *module) {
    const char *results = "";
    for (int64_t pick = 0; pick < 2; pick++) {
        const char *trace = test_evaluate(module, "f", &pick, 1);
        cr_assert_not_null(trace);
        const char *last = trace + strlen(trace) - 1;
        while (last[-1] != '\n') {
            last--;
        }
        results = test_format("%s%s", results, last);
    }
    return results;
}

static irk_module *draw_program(uint32_t number, bool has_two_loops, irk_op *loops) {
    generator state = {number + 1, 0};
    const char *step = draw(&state, 3) ? "%c1" : "%c2";
    const char *code = draw_loop(&state, draw(&state, 3), step);
    if (has_two_loops) {
        const char *between = draw(&state, 4) ? "" : "memref.store %prime, %a[%c3] : memref<40xi32>\n";
        code = test_format("%s%s%s", code, between, draw_loop(&state, draw(&state, 2), step));
    }
    const char *frame = test_get_file(IRK_SOURCE_DIR "/test/passes/loop/memory.mlir").data;
    const char *gap = strstr(frame, "  LOOPS");
    irk_module *module = test_read(
        irk_string_of(test_format("%.*s%s%s", (int)(gap - frame), frame, code, gap + strlen("  LOOPS"))));
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        if (irk_op_attribute(op, "pick").id) {
            *loops++ = op;
        }
    }
    return module;
}

static void check(transformation *transform, bool has_two_loops) {
    uint32_t done = 0;
    uint32_t saved = 0;
    for (uint32_t i = 0; i < PROGRAMS; i++) {
        irk_op loops[2];
        irk_module *module = draw_program(i, has_two_loops, loops);
        const char *before = results_of(module);
        irk_proof proof = {0};
        if (!transform(loops, i, &proof)) {
            cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
            cr_assert_str_eq(results_of(module), before, "program %u", i);
            done++;
        } else if (proof.obstacles[1].index && !transform(loops, i, &(irk_proof){.is_assumed = true})) {
            saved += strcmp(results_of(module), before) != 0;
        }
    }
    cr_assert_gt(done, PROGRAMS / 10);
    cr_assert_gt(saved, PROGRAMS / 10);
}

static const char *jam(irk_op *loops, uint32_t way, irk_proof *proof) {
    return irk_loop_unroll_and_jam(loops[0], way % 2 ? 2 : 4, proof);
}

Test(memory, is_kept_by_unroll_and_jam) {
    check(jam, false);
}

static const char *pipeline(irk_op *loops, uint32_t way, irk_proof *proof) {
    return irk_loop_pipeline(loops[0], (irk_pipeline_timing){1 + way % 3, 1}, proof, &(irk_op){0});
}

Test(memory, is_kept_by_pipelining) {
    check(pipeline, false);
}

static const char *fuse(irk_op *loops, uint32_t way, irk_proof *proof) {
    return irk_loop_fuse_siblings(loops[way % 2], loops[1 - way % 2], proof, &(irk_op){0});
}

Test(memory, is_kept_by_fusion) {
    check(fuse, true);
}
