#include "irkit/pdl.h"

#include "irkit/verify.h"
#include "test/passes/transform/script.h"

#define ANY_OP(op, name, operands) op " = pdl.operation \"" name "\"(" operands ") -> (%t : !pdl.type)\n"
#define TWO_VALUES(left, right) left ", " right " : !pdl.value, !pdl.value"

/* Marks the ops at which a pattern matches, whose root is `%op` and which may use `%t`, `%a` and `%b`. */
static const char *match_and_mark(const char *pattern) {
    return test_format("transform.with_pdl_patterns %%root : !O { ^bb0(%%scope: !O):\n"
                       "pdl.pattern @p : benefit(1) { %%t = pdl.type %%a = pdl.operand %%b = pdl.operand %s\n"
                       "pdl.rewrite %%op with \"transform.dialect\" }\n"
                       "transform.sequence %%scope : !O failures(propagate) { ^bb0(%%s: !O):\n"
                       "%%m = pdl_match @p in %%s : (!O) -> !O %s } }",
                       pattern, MARK("%m", "m"));
}

Test(pdl, spreads_down_through_results_attributes_and_shared_values) {
    assert_like_mlir_opt(
        PAYLOAD, "",
        match_and_mark(
            "%one = pdl.attribute = 1 : i32 %c = pdl.operation {\"value\" = %one} -> (%t : !pdl.type)\n"
            "%k = pdl.result 0 of %c\n" ANY_OP(
                "%mul", "arith.muli",
                TWO_VALUES("%a", "%k")) "%p = pdl.result 0 of %mul\n" ANY_OP("%op", "arith.subi",
                                                                             TWO_VALUES("%p", "%b"))));
}

Test(pdl, a_missing_constraint_is_named) {
    const char *pattern = ANY_OP(
        "%op", "arith.subi", TWO_VALUES("%a", "%b")) "pdl.apply_native_constraint \"at\"(%a : !pdl.value)";
    assert_fails("", match_and_mark(pattern), "calls 'at', which is not a registered constraint");
}

static bool are_same_value(void *calls, irk_module *module, const irk_pdl_argument *arguments,
                           uint32_t count) {
    cr_assert(count == 2 && arguments[0].kind == IRK_PDL_VALUE &&
              arguments[0].items->value.body->module == module);
    ++*(int *)calls;
    return IRK_SAME(arguments[0].items->value, arguments[1].items->value);
}

Test(pdl, native_constraints_decide_and_can_be_negated) {
    int calls = 0;
    cr_assert_eq(irk_pdl_register_constraint(test_context(), "same", are_same_value, &calls), IRK_OK);
    cr_assert_eq(irk_pdl_register_constraint(test_context(), "same", are_same_value, &calls), IRK_INVALID);
    const char *pattern = "%op = pdl.operation (" TWO_VALUES(
        "%a", "%b") ") -> (%t : !pdl.type)\n"
                    "pdl.apply_native_constraint \"same\"(" TWO_VALUES("%a", "%b") ")";
    cr_assert_str_eq(marked(run_ops(match_and_mark(pattern)), "m"), "arith.addi ");
    cr_assert_str_eq(marked(run_ops(match_and_mark(test_format("%s {isNegated = true}", pattern))), "m"),
                     "arith.addi arith.muli arith.subi arith.subi arith.divsi ");
    cr_assert_eq(calls, 12);
}

Test(pdl, a_second_root_is_found_among_the_users) {
    int calls = 0;
    irk_pdl_register_constraint(test_context(), "same", are_same_value, &calls);
    irk_module *payload = run_ops(match_and_mark(
        ANY_OP("%op", "arith.subi",
               TWO_VALUES("%a", "%b")) "%r = pdl.result 0 of %op %x = "
                                       "pdl.operand\n" ANY_OP(
                                           "%div", "arith.divsi",
                                           TWO_VALUES("%x", "%r")) "%q = pdl.result 0 of %div\n"
                                                                   "pdl.apply_native_constraint "
                                                                   "\"same\"(" TWO_VALUES("%q", "%q") ")"));
    cr_assert_str_eq(marked(payload, "m"), "arith.subi ");
    cr_assert(irk_op_attribute(irk_op_previous(test_find(payload, "arith.divsi")), "t.m").id);
}

Test(pdl, the_verifier_names_what_is_wrong) {
    static const char *const cases[][2] = {
        {"%v = pdl.operand %op = pdl.operation pdl.rewrite %op with \"r\"", "expected a bindable user"},
        {"%op = pdl.operation %o = pdl.operation pdl.rewrite %op with \"r\"(%o : !pdl.operation)",
         "is not connected"},
        {"%op = pdl.operation pdl.rewrite %op { %new = pdl.operation }", "must have an operation name"},
        {"%op = pdl.operation pdl.rewrite %op { %a = pdl.attribute }", "expected constant value"},
        {"%op = pdl.operation pdl.rewrite %op { %t = pdl.type %new = pdl.operation \"arith.extsi\" -> (%t : "
         "!pdl.type) }",
         "inferable or constrained result types"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        const char *text = test_format("pdl.pattern : benefit(1) { %s }", cases[i][0]);
        cr_assert_eq(irk_verify_module(read_text(text), 0), IRK_INVALID);
        TEST_ASSERT_CONTAINS(test_diagnostics(), cases[i][1]);
    }
}
