/* Trip counts stay right where a distance, a step or a product wraps in the counter's type. */
#include "dialects/arith/builder.h"
#include "irkit/symbols.h"
#include "irkit/verify.h"
#include "passes/loop/loop.h"
#include "test/support/evaluate.h"
#include "test/support/fixture.h"

typedef const char *transformation(irk_op loop);

typedef struct {
    const char *function;
    transformation *transform;
    bool is_unsigned;
    uint32_t constants; /* A bit for each of the three arguments that is made a constant. */
} trial;

static irk_op prepare(irk_module *module, const trial *how, const int64_t *bounds) {
    irk_op function = irk_symbol_lookup_name(NULL, irk_module_root(module), irk_string_of(how->function));
    irk_block body = irk_op_entry_block(function, 0);
    irk_builder builder = irk_builder_before(irk_block_first_op(body));
    for (uint32_t i = 0; i < 3; i++) {
        irk_value argument = irk_block_argument(body, i);
        if (how->constants >> i & 1U) {
            irk_value_replace_uses(argument,
                                   irk_build_integer(&builder, irk_value_type(argument), bounds[i]));
        }
    }
    irk_op loop = irk_op_previous(irk_block_last_op(body));
    if (how->is_unsigned) {
        irk_op_set_attribute(loop, IRK_LITERAL("unsignedCmp"), irk_unit_attribute(module));
    }
    return loop;
}

/* Returns for how many sets of bounds the transformation was done. */
static uint32_t check(irk_module *module, trial how) {
    static const int64_t ends[] = {-128, -125, -1, 0, 5, 120, 127};
    static const int64_t steps[] = {1, 2, 50, 127};
    const size_t end_count = IRK_COUNT_OF(ends);
    uint32_t done = 0;
    for (size_t i = 0; i < end_count * end_count * IRK_COUNT_OF(steps); i++) {
        int64_t bounds[] = {ends[i % end_count], ends[i / end_count % end_count],
                            steps[i / end_count / end_count]};
        cr_assert(irk_module_checkpoint(module));
        irk_op loop = prepare(module, &how, bounds);
        const char *before = test_evaluate(module, how.function, bounds, 3);
        cr_assert_not_null(before);
        done += !how.transform(loop);
        cr_assert_eq(irk_verify_module(module, 0), IRK_OK, "%s", test_diagnostics());
        const char *after = test_evaluate(module, how.function, bounds, 3);
        cr_assert_str_eq(after ? after : "undefined", before, "%d to %d step %d, constants %u, unsigned %d",
                         (int)bounds[0], (int)bounds[1], (int)bounds[2], how.constants, how.is_unsigned);
        irk_module_rollback(module);
    }
    return done;
}

static uint32_t check_all(const char *function, transformation *transform) {
    static const uint32_t constants[] = {0, 4, 5, 7};
    irk_module *module = test_read(test_get_file(IRK_SOURCE_DIR "/test/passes/loop/edges.mlir"));
    uint32_t done = 0;
    for (size_t i = 0; i < 2 * IRK_COUNT_OF(constants); i++) {
        done += check(module, (trial){function, transform, i % 2, constants[i / 2]});
    }
    return done;
}

static const char *unroll(irk_op loop) {
    return irk_loop_unroll(loop, 3);
}

Test(edges, unroll) {
    cr_assert_gt(check_all("single", unroll), 900);
}

static const char *peel_first(irk_op loop) {
    return irk_loop_peel_first(loop, &(irk_op){0});
}

static const char *peel_last(irk_op loop) {
    return irk_loop_peel_last(loop, &(irk_op){0});
}

Test(edges, peel) {
    cr_assert_gt(check_all("single", peel_first), 1200);
    cr_assert_gt(check_all("single", peel_last), 1000);
}

Test(edges, coalesce) {
    cr_assert_eq(check_all("nest", irk_loop_coalesce), 4 * 7 * 7 * 4, "every signed nest");
}

static const char *pipeline(irk_op loop) {
    return irk_loop_pipeline(loop, (irk_pipeline_timing){2, 1}, &(irk_proof){0}, &(irk_op){0});
}

Test(edges, pipeline) {
    cr_assert_gt(check_all("staged", pipeline), 10);
}
