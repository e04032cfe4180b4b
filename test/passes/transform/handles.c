/* Failures, invalidation, tracking and rollback. */
#include "test/passes/transform/script.h"

#define SUPPRESS(ops) "transform.sequence %root : !O failures(suppress) { ^bb0(%r: !O):\n" ops "}\n"
#define CANONICALIZE(handle)                                                                                 \
    "transform.apply_patterns to " handle " { transform.apply_patterns.canonicalization }"

Test(failures, suppress_drops_only_silenceable_ones) {
    cr_assert_str_eq(marked(run_ops(SUPPRESS(FAIL("%r") MARK("%r", "after"))), "after"), "builtin.module ");
    cr_assert_str_empty(test_diagnostics());
    irk_module *payload =
        assert_fails("", SUPPRESS("%adds =" FIND("arith.addi") FAIL("%adds") MARK("%r", "after")),
                     "must hold exactly one payload op, but holds 2");
    cr_assert_str_empty(marked(payload, "after"));
}

Test(failures, a_silenceable_one_stops_the_entry_point) {
    cr_assert_str_empty(
        marked(assert_fails("", FAIL("%root") MARK("%root", "after"), "wrong operation name"), "after"));
}

Test(failures, a_typed_handle_is_checked_when_bound) {
    assert_fails("", "%loop = transform.cast %root : !O to !transform.op<\"scf.for\">",
                 "expected scf.for but got builtin.module");
    assert_fails("", "%p = transform.param.constant 1 : ui8 -> !transform.param<i8>", "integer of type i8");
}

Test(invalidation, notes_point_to_the_consumer_and_the_payload) {
    assert_fails("",
                 "%add =" FIND("arith.addi") "%loop =" FIND("scf.for") PROMOTE("%loop") MARK("%add", "late"),
                 ":7:2: error: 'transform.annotate' op uses a handle invalidated");
    TEST_ASSERT_CONTAINS(test_diagnostics(),
                         ":6:2: note: 'transform.loop.promote_if_one_iteration' consumed its operand #0");
    TEST_ASSERT_CONTAINS(test_diagnostics(), ":4:12: note: the handle points to this consumed payload");
}

Test(invalidation, reaches_values_and_isolated_bodies) {
    assert_fails("",
                 "%add =" FIND("arith.addi") "%v = transform.get_operand %add[0] : (!O) -> !V %loop =" FIND(
                     "scf.for") PROMOTE("%loop") "transform.debug.emit_remark_at %v, \"late\" : !V",
                 "invalidated");
    assert_fails(
        "",
        "%mul =" FIND("arith.muli") "%f =" FIND(
            "func.func") "%new = transform.apply_registered_pass \"cse\" to %f : (!O) -> !O" MARK("%mul",
                                                                                                  "late"),
        "invalidated");
}

Test(invalidation, spares_outer_unrelated_and_newer_handles) {
    irk_module *payload = run_ops(
        "%f =" FIND("func.func") "%mul =" FIND("arith.muli") "%loop =" FIND("scf.for")
            PROMOTE("%loop") "%add =" FIND(
                "arith.addi") "%all = transform.merge_handles %f, %mul, %add : !O" MARK("%all", "valid"));
    cr_assert_str_eq(marked(payload, "valid"), "func.func arith.addi arith.muli func.func arith.addi ");
}

Test(invalidation, a_consumed_handle_may_not_repeat_an_op) {
    assert_fails(
        "", "%loop =" FIND("scf.for") "%twice = transform.merge_handles %loop, %loop : !O" PROMOTE("%twice"),
        "more than once");
}

Test(tracking, handles_follow_replacements_and_drop_erased_ops) {
    assert_like_mlir_opt(
        PAYLOAD, "",
        "%f =" FIND("func.func") "%subs =" FIND(
            "arith.subi") "%s:2 = transform.split_handle %subs : (!O) -> (!O, !O)\n"
                          "%v = transform.get_result %s#1[0] : (!O) -> !V transform.apply_cse to %f : !O\n"
                          "%d = transform.get_defining_op %v : (!V) -> !O" MARK("%s#1", "op")
                              MARK("%d", "value"));
}

Test(tracking, losing_an_op_fails_only_if_its_handle_is_needed) {
    const char *start = "%f =" FIND("func.func") "%mul =" FIND("arith.muli") CANONICALIZE("%f");
    run_ops(test_format("%s : !O", start));
    assert_fails("", test_format("%s : !O %s", start, MARK("%mul", "late")),
                 "holds a 'arith.muli' that was replaced");
    irk_module *payload =
        run_ops(test_format("%s {transform.silence_tracking_failures} : !O %s", start, MARK("%mul", "late")));
    cr_assert_str_empty(marked(payload, "late"));
}

Test(alternatives, a_failed_region_leaves_the_very_same_bytes) {
    irk_string input = test_mlir_opt(IRK_LITERAL(PAYLOAD), "--emit-bytecode");
    irk_module *payload = test_read(input);
    const char *script = script_text(
        "",
        "%f =" FIND("func.func") "transform.alternatives %f : !O { ^bb0(%s: !O):\n" MARK(
            "%s", "lost") "%two:2 = transform.split_handle %s : (!O) -> (!O, !O) %loop "
                          "=" FIND_IN("scf.for", "%two#0") "%new:2 = transform.loop.outline %loop "
                                                           "{func_name = \"lost\"} : (!O) -> (!O, "
                                                           "!O)\n" CANONICALIZE("%s") " : !O" FAIL("%two#"
                                                                                                   "0") "}"
                                                                                                        ","
                                                                                                        " "
                                                                                                        "{"
                                                                                                        " "
                                                                                                        "^"
                                                                                                        "b"
                                                                                                        "b"
                                                                                                        "0"
                                                                                                        "("
                                                                                                        "%"
                                                                                                        "s"
                                                                                                        ":"
                                                                                                        " "
                                                                                                        "!"
                                                                                                        "O"
                                                                                                        ")"
                                                                                                        ":"
                                                                                                        " "
                                                                                                        "}");
    cr_assert_eq(run_text(payload, script, NULL), IRK_OK, "%s", test_diagnostics());
    cr_assert(irk_string_equal(test_write(payload), input));
}

Test(alternatives, the_winner_yields_and_sees_nothing_around_its_scope) {
    assert_like_mlir_opt(
        PAYLOAD, "",
        "%f =" FIND("func.func") "%got = transform.alternatives %f : !O -> !O { ^bb0(%s: !O):\n"
                                 "%up = transform.get_parent_op %s : (!O) -> !O transform.yield %up : !O }, "
                                 "{ ^bb0(%s: !O):\n"
                                 "transform.yield %s : !O }" MARK("%got", "yielded"));
}

Test(alternatives, the_scope_must_be_isolated) {
    assert_fails("", "%loop =" FIND("scf.for") "transform.alternatives %loop : !O { ^bb0(%s: !O): }",
                 "only ops that are isolated from above");
}
