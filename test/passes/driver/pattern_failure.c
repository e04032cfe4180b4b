#include "irkit/pass.h"
#include "test/support/fixture.h"

static const char program[] =
    "func.func @f(%a: i32) { \"x.bad\"() : () -> () loc(\"m.c\":4:2) \"x.bad\"() : () -> () return }";

static bool refuse(void *calls, irk_op op) {
    ++*(int *)calls;
    return irk_pattern_fail(op, "has %d legs", 3);
}

Test(pattern_failure, ends_the_run_and_leaves_the_module_sound) {
    irk_module *module = test_read(irk_string_of(program));
    int calls = 0;
    irk_pattern_set *set = irk_pattern_set_create(test_context());
    cr_assert_eq(irk_pattern_set_add(set, "x.bad", 1, refuse, &calls), IRK_OK);
    cr_assert_eq(irk_pattern_set_add(set, "x.bad", 0, refuse, &calls), IRK_OK);
    cr_assert_eq(irk_apply_patterns(irk_module_root(module), set, NULL), IRK_FAILED);
    irk_pattern_set_destroy(set);
    cr_assert_eq(calls, 1);
    cr_assert_str_eq(test_diagnostics(), "m.c:4:2: error: 'x.bad' op has 3 legs\n");
    cr_assert_eq(irk_apply_patterns(irk_module_root(module), NULL, NULL), IRK_OK);
    test_assert_program(module, program);
}

Test(pattern_failure, fails_the_module_if_no_rewriter_is_at_work) {
    irk_module *module = test_read(irk_string_of(program));
    cr_assert_not(irk_pattern_fail(test_find(module, "x.bad"), "is alone"));
    cr_assert_eq(irk_module_status(module), IRK_FAILED);
}
