/* Long blocks are encoded on several threads. */
#include "irkit/edit.h"
#include "test/support/fixture.h"

enum {
    OP_COUNT = 15000
};

static irk_module *read_with_threads(uint32_t thread_count, irk_string input) {
    irk_context_set_thread_count(test_context(), thread_count);
    return test_read(input);
}

static const char *long_function(const char *middle) {
    const char *half = test_numbered(OP_COUNT, "%v$ = \"x.op\"(%a) {n = $} : (i32) -> tensor<$xi8>\n");
    return test_format(
        "func.func @f(%%a: i32) {\n%s%s\n%sreturn\n}", half, middle,
        test_numbered(
            OP_COUNT,
            "\"x.nest\"() ({ ^b(%w: i32): \"x.use\"(%v$, %w) : (tensor<$xi8>, i32) -> () }) : () -> ()\n"));
}

static void assert_threads_change_nothing(irk_string input) {
    static const struct {
        uint32_t format;
        uint32_t flags;
    } ways[] = {{6, 0}, {6, IRK_WRITE_CANONICAL}, {4, 0}, {0, 0}};
    for (size_t i = 0; i < IRK_COUNT_OF(ways); i++) {
        irk_string wanted = test_write_as(read_with_threads(1, input), ways[i].format, ways[i].flags);
        irk_string got = test_write_as(read_with_threads(3, input), ways[i].format, ways[i].flags);
        cr_assert(irk_string_equal(got, wanted), "way %zu", i);
    }
}

Test(runs, of_one_function_give_the_bytes_of_one_thread) {
    irk_string text = irk_string_of(long_function(""));
    assert_threads_change_nothing(text);
    assert_threads_change_nothing(test_write(test_read(text)));
}

Test(runs, of_many_functions_give_the_bytes_of_one_thread) {
    irk_string text = irk_string_of(test_numbered(
        OP_COUNT / 2, "func.func @f$() -> i32 {\n%c = arith.constant $ : i32\nreturn %c : i32\n}\n"));
    assert_threads_change_nothing(text);
    assert_threads_change_nothing(test_write(test_read(text)));
}

/* Returns what is reported. */
static const char *refusal(irk_module *module, uint32_t format) {
    size_t earlier = strlen(test_diagnostics());
    irk_buffer out = {.context = test_context()};
    cr_assert_neq(irk_module_write(module, format, 0, irk_buffer_sink, &out), IRK_OK);
    cr_assert_eq(out.size, 0);
    return test_format("%s", test_diagnostics() + earlier);
}

Test(runs, report_a_loss_as_one_thread_does) {
    irk_string text = irk_string_of(long_function("\"x.odd\"() <1> : () -> ()"));
    const char *wanted = refusal(read_with_threads(1, text), 4);
    TEST_ASSERT_CONTAINS(wanted, "input:15002:1: error:");
    cr_assert_str_eq(refusal(read_with_threads(3, text), 4), wanted);
}

Test(runs, report_a_value_out_of_scope_as_one_thread_does) {
    irk_string text = irk_string_of(long_function(
        "\"x.outer\"() ({ %in = \"x.in\"() : () -> i32 }) : () -> ()\n\"x.odd\"(%a) : (i32) -> ()"));
    const char *reports[2];
    for (uint32_t i = 0; i < IRK_COUNT_OF(reports); i++) {
        irk_module *module = read_with_threads(1 + (2 * i), text);
        cr_assert(
            irk_op_set_operand(test_find(module, "x.odd"), 0, irk_op_result(test_find(module, "x.in"), 0)));
        reports[i] = refusal(module, 6);
    }
    TEST_ASSERT_CONTAINS(reports[0], "input:15003:1: error:");
    cr_assert_str_eq(reports[1], reports[0]);
}
