#include "test/passes/transform/script.h"

#define CONVERT(settings)                                                                                    \
    FIND("func.func") "transform.apply_conversion_patterns to %f {} {" settings "} : !O\n"

static const char foldable[] =
    "func.func @f(%a: i32) -> i32 { %zero = arith.constant 0 : i32 %four = arith.constant 4 : i32\n"
    "%x = arith.addi %a, %zero : i32 %y = arith.muli %x, %x : i32 %z = arith.addi %four, %four : i32\n"
    "%w = arith.subi %y, %z : i32 return %w : i32 }";

Test(conversion, ops_that_are_not_legal_fold_as_in_mlir_opt) {
    assert_like_mlir_opt(foldable, "", "%f =" CONVERT("partial_conversion"));
    assert_like_mlir_opt(foldable, "", "%f =" CONVERT("legal_dialects = [\"func\", \"arith\"]"));
    assert_like_mlir_opt(
        foldable, "",
        "%f =" CONVERT("legal_dialects = [\"func\", \"arith\"], illegal_ops = [\"arith.addi\"]"));
}

Test(conversion, an_op_that_remains_fails_it_and_undoes_the_folds) {
    assert_fails("", "%f =" CONVERT(""), "could not legalize 'func.func'");
    irk_module *payload =
        assert_fails("", "%f =" CONVERT("illegal_ops = [\"arith.divsi\"], partial_conversion"),
                     "could not legalize 'arith.divsi'");
    cr_assert_eq(test_count(payload, "arith.muli"), 1);
}

Test(conversion, it_consumes_unless_handles_are_preserved) {
    assert_fails("", "%f =" CONVERT("partial_conversion") MARK("%f", "a"), "consumed");
    irk_module *payload = run_ops("%f =" CONVERT("partial_conversion, preserve_handles") MARK("%f", "a"));
    cr_assert_str_eq(marked(payload, "a"), "func.func func.func ");
}

Test(conversion, patterns_of_other_dialects_are_named_first) {
    assert_fails("",
                 "transform.apply_conversion_patterns to %root {\n"
                 "transform.apply_conversion_patterns.scf.scf_to_control_flow } : !O",
                 "is not a set of patterns that irkit implements");
}
