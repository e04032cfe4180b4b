/* A dialect that has versions of its own. */
#include "irkit/definition.h"
#include "irkit/release.h"
#include "irkit/verify.h"
#include "test/dialects/syntax/printed.h"

#define FOLDER IRK_SOURCE_DIR "/test/bytecode/release/axis/"

static void load(void) {
    irk_string text = test_get_file(FOLDER "toy.irkdef");
    cr_assert_eq(irk_context_load_dialect(test_context(), text.data, text.size, "toy.irkdef"), IRK_OK, "%s",
                 test_diagnostics());
}

TestSuite(axis, .init = load);

static irk_status convert(irk_module *module, const char *version, uint32_t flags) {
    return irk_module_convert_version(module, IRK_LITERAL("toy"), irk_string_of(version), flags);
}

/* The program as a file of that version, opened. */
static irk_module *program_in(const char *version) {
    irk_module *module = test_read(test_get_file(FOLDER "program.mlir"));
    cr_assert_eq(convert(module, version, 0), IRK_OK, "%s", test_diagnostics());
    return test_read(test_write(module));
}

static void assert_oldest(irk_module *module) {
    cr_assert(irk_string_is(irk_module_version(module, IRK_LITERAL("toy")), "0.9.0"));
    TEST_ASSERT_CONTAINS(printed(module, 0), "toy.mul %arg0 times %arg0\n");
    TEST_ASSERT_CONTAINS(printed(module, 0), "toy.round %arg1 mode 1 : f32\n");
}

static void assert_newest(irk_module *module) {
    TEST_ASSERT_CONTAINS(printed(module, 0), "toy.multiply %arg0, %arg0\n");
    TEST_ASSERT_CONTAINS(printed(module, 0), "toy.round %arg1[0] : f32\n");
}

Test(axis, a_program_goes_down_and_up_along_it) {
    irk_module *module = program_in("0.9.0");
    assert_oldest(module);
    cr_assert_eq(irk_module_release(module), 22);
    cr_assert_eq(convert(module, "1.10.0", 0), IRK_OK);
    assert_newest(module);
    cr_assert_str_eq(printed(module, 0), printed(test_read(test_get_file(FOLDER "program.mlir")), 0));
}

Test(axis, a_version_between_two_is_read_as_the_older) {
    irk_module *module = program_in("1.9.3");
    cr_assert(irk_string_contains(irk_module_producer(module), IRK_LITERAL(" Toy_v1.9.3")));
    TEST_ASSERT_CONTAINS(printed(module, 0), "toy.multiply %arg0, %arg0\n");
    TEST_ASSERT_CONTAINS(printed(module, 0), "toy.round %arg1 mode 1 : f32\n");
}

Test(axis, raising_gives_the_newest_version_and_writing_the_module_s_own) {
    irk_module *module = program_in("0.9.0");
    cr_assert_not(irk_module_is_newest(module));
    cr_assert_eq(irk_module_raise_release(module), IRK_OK);
    cr_assert(irk_module_is_newest(module));
    assert_newest(module);
    assert_oldest(test_read(test_write(module)));
}

Test(axis, a_change_of_release_keeps_the_version) {
    for (int is_raised = 0; is_raised < 2; is_raised++) {
        irk_module *module = program_in("0.9.0");
        cr_assert(!is_raised || irk_module_raise_release(module) == IRK_OK);
        cr_assert_eq(irk_module_convert_release(module, 19, 0), IRK_OK, "%s", test_diagnostics());
        module = test_read(test_write(module));
        cr_assert_eq(irk_module_release(module), 19);
        assert_oldest(module);
        cr_assert_eq(irk_module_raise_release(module), IRK_OK);
        assert_newest(module);
    }
}

Test(axis, constraints_are_those_of_the_version) {
    irk_module *module = test_read(IRK_LITERAL("func.func @f(%x: f16) { toy.round %x[0] : f16 return }"));
    cr_assert_eq(irk_verify_module(module, 0), IRK_OK);
    cr_assert_eq(convert(module, "1.2.0", 0), IRK_OK);
    cr_assert_eq(irk_verify_module(module, 0), IRK_INVALID);
}

static void assert_refused(const char *op, const char *version, const char *error) {
    irk_module *module = test_read(irk_string_of(test_format("func.func @f(%%a: i32) { %s return }", op)));
    cr_assert_eq(convert(module, version, 0), IRK_UNSUPPORTED, "%s", op);
    TEST_ASSERT_CONTAINS(test_diagnostics(), error);
}

Test(axis, what_a_version_lacks_is_refused) {
    assert_refused("toy.multiply %a, %a saturates", "0.9.0",
                   "cannot be converted to version 0.9.0: version 1.2.0 has no place for 'saturates'");
    assert_refused("\"other.start\"() : () -> tuple<!toy.future>", "1.2.0",
                   "!toy.future is new in version 1.10.0");
    assert_refused("\"toy.other\"() : () -> ()", "1.2.0", "no definition to tell how it has changed");
    assert_refused("", "1.11.0", "cannot convert 'toy' to version 1.11.0: irkit knows 0.9.0 to 1.10.0");
    assert_refused("", "0.8", "cannot convert 'toy' to version 0.8");
    assert_refused("", "latest", "cannot convert 'toy' to version latest");
    cr_assert_eq(irk_module_convert_version(program_in("1.2.0"), IRK_LITERAL("arith"), IRK_LITERAL("1"), 0),
                 IRK_UNSUPPORTED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "the dialect 'arith' has no versions of its own");
}
