/* What is refused before a script runs, and what can be asked of its ops. */
#include "test/passes/transform/script.h"

#define SEQUENCE(ops) "transform.sequence %root : !O failures(propagate) { ^bb0(%s: !O):\n" ops "}\n"
#define DEFINE(name, mark, ops)                                                                              \
    "transform.named_sequence @" name "(%op: !O " mark ") {" ops " transform.yield }\n"
#define READONLY "{transform.readonly}"
#define INCLUDE(name, handle) " transform.include @" name " failures(propagate) (" handle ") : (!O) -> ()\n"

Test(checks, a_bad_script_changes_nothing) {
    static const char *const cases[][3] = {
        {"", "transform.structured.eliminate_empty_tensors %root : !O",
         "'transform.structured.eliminate_empty_tensors' op is not a transform op that irkit"},
        {"", "transform.apply_patterns to %root { transform.apply_patterns.linalg.decompose_pad } : !O",
         "is not a set of patterns that irkit implements"},
        {"", SEQUENCE("%c = arith.constant 1 : i32"), "cannot stand in a sequence"},
        {"", SEQUENCE("%l =" FIND("scf.for") PROMOTE("%l") PROMOTE("%l")),
         "result #0 has more than one potential consumer"},
        {"", SEQUENCE("transform.sequence failures(propagate) { ^bb0(%t: !O): }"),
         "expects an operand for each"},
        {DEFINE("a", "", ""), INCLUDE("a", "%root"), "must be marked either"},
        {DEFINE("a", READONLY, PROMOTE("%op")), "", "is consumed in the body but is not marked"},
        {DEFINE("a", READONLY, INCLUDE("b", "%op")) DEFINE("b", READONLY, INCLUDE("a", "%op")), "",
         "recursion not allowed"},
        {DEFINE("a", READONLY, "transform.collect_matching @a in %op : (!O) -> ()"), INCLUDE("a", "%root"),
         "recursion is not allowed"},
        {"transform.named_sequence private @a(%op: !O " READONLY ")", INCLUDE("a", "%root"),
         "no library defines it"},
        {"", "transform.with_pdl_patterns %root : !O { ^bb0(%s: !O): }",
         "exactly one op that is not a pattern"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_module *payload =
            assert_fails(cases[i][0], test_format("%s%s", MARK("%root", "ran"), cases[i][1]), cases[i][2]);
        cr_assert_str_empty(marked(payload, "ran"));
    }
}

Test(checks, a_library_defines_what_a_script_declares) {
    irk_module *library = read_text(script_text(DEFINE("a", READONLY, MARK("%op", "library")), ""));
    irk_transform_options options = {.libraries = &library, .library_count = 1};
    const char *declaration = "transform.named_sequence private @a(%%op: !O {transform.%s})";
    irk_module *payload = read_text(PAYLOAD);
    cr_assert_eq(
        run_text(payload, script_text(test_format(declaration, "readonly"), INCLUDE("a", "%root")), &options),
        IRK_OK);
    cr_assert_str_eq(marked(payload, "library"), "builtin.module ");
    cr_assert_eq(
        run_text(payload, script_text(test_format(declaration, "consumed"), INCLUDE("a", "%root")), &options),
        IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "differs from its definition");
}

Test(effects, come_from_the_bodies_and_the_callees) {
    irk_module *script = read_text(script_text(DEFINE("a", READONLY, MARK("%op", "m")),
                                               "transform.foreach %root : !O { ^bb0(%op: !O):" PROMOTE(
                                                   "%op") "}" SEQUENCE(FAIL("%s")) INCLUDE("a", "%root")));
    irk_op loop = test_find(script, "transform.foreach");
    irk_op sequence = test_find(script, "transform.sequence");
    irk_op include = test_find(script, "transform.include");
    cr_assert(irk_transform_consumes(loop, 0) && irk_transform_modifies_payload(loop));
    cr_assert(!irk_transform_consumes(sequence, 0) && !irk_transform_modifies_payload(sequence));
    cr_assert(!irk_transform_consumes(include, 0) && irk_transform_modifies_payload(include));
}

/* A letter for each edge among the op (P) and its first two regions: PP, P0, P1, 0P, 00, 01, 1P, 10, 11. */
static const char *edges_of(irk_op op) {
    static const uint32_t points[] = {IRK_PARENT_OP, 0, 1};
    const char *edges = "";
    for (size_t i = 0; i < 9; i++) {
        edges = test_format("%s%c", edges,
                            irk_transform_is_successor(op, points[i / 3], points[i % 3]) ? 'y' : '-');
    }
    return edges;
}

Test(control_flow, is_known_for_each_region_op) {
    irk_module *script = read_text(script_text(
        "", SEQUENCE("") "transform.foreach %root : !O { ^bb0(%op: !O): }\n"
                         "transform.alternatives %root : !O { ^bb0(%s: !O): }, { ^bb0(%s: !O): }"));
    irk_op alternatives = test_find(script, "transform.alternatives");
    cr_assert_str_eq(edges_of(test_find(script, "transform.sequence")), "-y-y-----");
    cr_assert_str_eq(edges_of(test_find(script, "transform.foreach")), "-y-yy----");
    cr_assert_str_eq(edges_of(alternatives), "-yyy-yy--");
    cr_assert_eq(irk_transform_invocation_bounds(alternatives, 0).least, 1);
    cr_assert_eq(irk_transform_invocation_bounds(alternatives, 1).least, 0);
    cr_assert_eq(irk_transform_invocation_bounds(alternatives, 1).most, 1);
    cr_assert_eq(irk_transform_invocation_bounds(test_find(script, "transform.foreach"), 0).most,
                 IRK_UNBOUNDED);
    cr_assert(IRK_SAME(irk_transform_entry_operand(alternatives, 0), irk_op_operand(alternatives, 0)));
}
