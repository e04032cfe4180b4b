/* A dialect from a file states facts, and passes that have never heard of it use them. */
#include "irkit/definition.h"
#include "irkit/pass.h"
#include "passes/amdgpu/schedule.h"
#include "test/support/fixture.h"

#define FOLDER IRK_SOURCE_DIR "/test/passes/facts/"

static irk_module *read_with_toy(const char *path) {
    irk_string rows = test_get_file(FOLDER "toy.irkdef");
    cr_assert_eq(irk_context_load_dialect(test_context(), rows.data, rows.size, "toy"), IRK_OK, "%s",
                 test_diagnostics());
    return test_read(test_get_file(path));
}

static irk_module *after(const char *pipeline) {
    irk_module *module = read_with_toy(FOLDER "scalar.mlir");
    cr_assert_eq(irk_run_pipeline(irk_module_root(module), pipeline), IRK_OK, "%s", test_diagnostics());
    return module;
}

/* The name of the op around the one with this attribute. */
static const char *parent_of(irk_module *module, const char *mark) {
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        if (irk_op_attribute(op, mark).id) {
            return irk_op_name(irk_op_parent(op)).data;
        }
    }
    return "gone";
}

Test(loaded_facts, guide_cse) {
    irk_module *module = after("cse");
    cr_assert_eq(test_count(module, "toy.get"), 2, "a read stands for another until a write");
    cr_assert_eq(test_count(module, "toy.put"), 2, "an access is an effect");
    cr_assert_eq(test_count(module, "toy.sync"), 1, "and so is a barrier");
    cr_assert_str_eq(parent_of(module, "some"), "toy.repeat", "other lanes may run the inner one");
}

Test(loaded_facts, guide_licm) {
    irk_module *module = after("loop-invariant-code-motion");
    cr_assert_str_eq(parent_of(module, "safe"), "func.func");
    cr_assert_str_eq(parent_of(module, "risky"), "toy.repeat");
    cr_assert_str_eq(parent_of(module, "some"), "toy.repeat");
}

Test(loaded_facts, guide_the_inliner) {
    irk_module *module = after("inline{default-pipeline=}");
    cr_assert_eq(test_count(module, "func.call"), 2);
    cr_assert_str_eq(parent_of(module, "sealed"), "toy.sealed");
    cr_assert_str_eq(parent_of(module, "immovable"), "func.func");
}

static bool must_follow(irk_graph *graph, uint32_t first, uint32_t second) {
    irk_graph_mark(graph, first, IRK_AFTER);
    return irk_graph_is_marked(graph, second, IRK_AFTER);
}

Test(loaded_facts, guide_the_scheduler) {
    enum {
        PUT,
        OTHER,
        SAME,
        SYNC,
        GLOBAL,
        PRODUCT
    };
    irk_op loop = test_find(read_with_toy(FOLDER "kernel.mlir"), "scf.for");
    irk_graph graph;
    cr_assert_eq(irk_graph_build(&graph, loop, irk_default_machine()), IRK_OK);
    cr_assert(irk_graph_is(&graph, PUT, IRK_CLASS_DS_WRITE) && irk_graph_is(&graph, SAME, IRK_CLASS_DS_READ));
    cr_assert(irk_graph_is(&graph, GLOBAL, IRK_CLASS_VMEM_READ));
    cr_assert(must_follow(&graph, PUT, SAME) && must_follow(&graph, OTHER, SYNC));
    cr_assert_not(must_follow(&graph, PUT, OTHER));
    cr_assert_not(must_follow(&graph, SYNC, GLOBAL) || must_follow(&graph, SYNC, PRODUCT));
    irk_graph_free(&graph);
    irk_schedule_result result;
    cr_assert_eq(irk_schedule_loop(loop, NULL, &result), IRK_OK);
    cr_assert_eq(result.mfma_bound, 32);
}

Test(loaded_facts, that_are_wrong_are_refused_with_their_place) {
    static const char *const cases[][2] = {
        {"view buffer buffer", "7:7: error: expected a result, which 'buffer' is not"},
        {"view value buffer slice", "'slice' needs a part 'offsets' above"},
        {"access peek on=buffer", "expected 'read', 'write', 'update' or 'atomic', not 'peek'"},
        {"access read", "expected 'on='"},
        {"access read on=buffer indices=index", "expected both 'indices=' and 'data='"},
        {"access read on=gone", "no operand, result or slot 'gone' stands above"},
        {"barrier global,near", "expected a memory space, not 'near'"},
        {"access read on=buffer space=", "expected a memory space"},
        {"speculate nonzero", "expected an operand or a slot"},
        {"speculate never index", "'index' has no meaning here"},
        {"unit abacus", "expected a functional unit, not 'abacus'"},
        {"inline always", "expected a part in inlining, not 'always'"},
        {"tally any\n tally any\n tally any\n tally any\n tally any", "no more than 4 lines of this kind"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        const char *rows = test_format(
            "irkdef 2\ndialect bad\nop bad.op\n operand buffer\n operand index\n result value\n %s\n",
            cases[i][0]);
        size_t seen = strlen(test_diagnostics());
        cr_assert_eq(irk_context_load_dialect(test_context(), rows, strlen(rows), "bad"), IRK_MALFORMED, "%s",
                     rows);
        TEST_ASSERT_CONTAINS(test_diagnostics() + seen, cases[i][1]);
    }
}
