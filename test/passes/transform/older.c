/* Scripts in the spelling of releases 15 and 16. */
#include "irkit/verify.h"
#include "test/passes/transform/script.h"

#define H "!pdl.operation"
#define UNARY " : (" H ") -> " H "\n"
#define PATTERNS                                                                                             \
    "transform.with_pdl_patterns { ^bb0(%top: " H "):\n"                                                     \
    "pdl.pattern @sum : benefit(1) { %a = operands %t = type : i32\n"                                        \
    "  %o = operation \"arith.addi\"(%a : !pdl.range<value>) -> (%t : !pdl.type)\n"                          \
    "  rewrite %o with \"transform.dialect\" }\n"

static const char untyped[] = PATTERNS
    "%r = sequence %top { ^bb0(%h: " H "):\n"
    "  %m = pdl_match @sum in %h %n = pdl_match @sum in %h %p = get_closest_isolated_parent %n\n"
    "  %g = merge_handles deduplicate %m, %n %two = replicate num(%g) %p\n"
    "  %first, %second = split_handles %p in [2]\n"
    "  %k = transform.alternatives %first -> " H " { ^bb0(%f: " H "): transform.yield %f }\n"
    "  foreach %k { ^bb0(%e: " H "):\n"
    "    %d = transform.structured.match ops{[\"scf.yield\"]} in %e\n"
    "    %l = transform.loop.get_parent_for %d %o = transform.loop.outline %l {func_name = \"x\"} }\n"
    "  yield %h } : " H " }";

static const char typed[] =
    PATTERNS "sequence %top : " H " failures(propagate) { ^bb0(%h: " H "):\n"
             "  %m = pdl_match @sum in %h" UNARY "%g = merge_handles %m {deduplicate} : " H "\n"
             "  %p = get_closest_isolated_parent %g" UNARY "  %f:2 = split_handles %p in [2] : (" H ") -> (" H
             ", " H ")\n"
             "  %d = transform.structured.match ops{[\"scf.yield\"]} in %f#0\n"
             "  %l = transform.loop.get_parent_for %d" UNARY
             "  %o = transform.loop.outline %l {func_name = \"x\"}" UNARY "} }";

static irk_module *run_top_level(const char *payload_text, const char *text) {
    irk_module *payload = read_text(payload_text);
    irk_op entry = irk_transform_find_entry(read_text(text), NULL);
    cr_assert_eq(irk_transform_run(irk_module_root(payload), entry, NULL), IRK_OK, "%s", test_diagnostics());
    return payload;
}

static void assert_outlines(const char *text) {
    irk_module *payload = run_top_level(PAYLOAD, text);
    cr_assert_eq(test_count(payload, "func.func"), 3);
    cr_assert_eq(test_count(payload, "func.call"), 1);
}

Test(older_scripts, types_and_the_failure_mode_may_be_left_out) {
    assert_outlines(untyped);
}

Test(older_scripts, what_mlir_opt_16_prints_runs) {
    assert_outlines(typed);
    assert_outlines(test_run(irk_string_of(typed), "mlir-opt-16").out.data);
    assert_outlines(test_run(irk_string_of(typed), "mlir-opt-16 --mlir-print-op-generic").out.data);
}

Test(older_scripts, they_read_as_scripts_of_the_newest_release) {
    test_assert_program(read_text("transform.sequence { ^bb0(%h: " H "):\n"
                                  "sequence %h failures(suppress) { ^bb0(%i: " H "):\n"
                                  "%p = get_closest_isolated_parent %i %g = merge_handles unit %p : " H
                                  " } }"),
                        "transform.sequence failures(propagate) { ^bb0(%h: " H "):\n"
                        "sequence %h : " H " failures(suppress) { ^bb0(%i: " H "):\n"
                        "%p = get_parent_op %i {isolated_from_above, deduplicate}" UNARY
                        "%g = merge_handles deduplicate %p : " H " } }");
}

Test(older_scripts, generic_patterns_of_release_15_keep_their_types) {
    irk_module *script = read_text(
        "\"pdl.pattern\"() ({ %t = \"pdl.type\"() {type = i64} : () -> !pdl.type\n"
        "%o = \"pdl.operation\"(%t) {attributeNames = [], name = \"a.b\",\n"
        "  operand_segment_sizes = dense<[0, 0, 1]> : vector<3xi32>} : (!pdl.type) -> " H "\n"
        "\"pdl.rewrite\"(%o) ({}) {name = \"r\", operand_segment_sizes = dense<[1, 0]> : vector<2xi32>}\n"
        "  : (" H ") -> () }) {benefit = 1 : i16} : () -> ()");
    test_assert_program(script, "pdl.pattern : benefit(1) { %t = type : i64\n"
                                "%o = operation \"a.b\" -> (%t : !pdl.type) rewrite %o with \"r\" }");
}

Test(older_scripts, peeling_passes_on_a_loop_that_needs_none) {
    irk_module *payload = run_top_level(PAYLOAD, "transform.sequence { ^bb0(%h: " H "):\n"
                                                 "%l = transform.structured.match ops{[\"scf.for\"]} in %h\n"
                                                 "%p = transform.loop.peel %l\n"
                                                 "transform.loop.unroll %p {factor = 1} }");
    cr_assert_eq(test_count(payload, "scf.for"), 0);
}

Test(older_scripts, peeling_gives_the_partial_loop) {
    irk_module *payload = run_top_level(
        "func.func @f(%n: index) { scf.for %i = %n to %n step %n {} return }",
        "transform.sequence { ^bb0(%h: " H "): %l = transform.structured.match ops{[\"scf.for\"]} in %h\n"
        "%p = transform.loop.peel %l transform.annotate %p \"t.rest\" : " H " }");
    cr_assert_not(irk_op_attribute(test_find(payload, "scf.for"), "t.rest").id);
    cr_assert_str_eq(marked(payload, "rest"), "scf.for ");
}
