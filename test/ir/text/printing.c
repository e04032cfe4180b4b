/* The printer on large programs and long entries. */
#include "ir/entries/spelling.h"
#include "ir/support/map.h"
#include "ir/text/print/numerals.h"
#include "test/ir/text/check.h"

#include <inttypes.h>
#include <stdio.h>

Test(printing, decimal_numerals_are_those_of_printf) {
    for (uint64_t i = 0, power = 1; i < 20000; i++, power = i % 20 ? power * 10 : 1) {
        uint64_t values[] = {i, power, power - 1, irk_hash_mix(1, i) >> (i % 64), UINT64_MAX - i};
        for (size_t j = 0; j < IRK_COUNT_OF(values); j++) {
            char written[IRK_MOST_NUMERALS + 1];
            char wanted[IRK_MOST_NUMERALS + 1];
            *irk_write_decimal(written, values[j]) = '\0';
            (void)snprintf(wanted, sizeof wanted, "%" PRIu64, values[j]);
            if (strcmp(written, wanted) != 0) {
                cr_assert_fail("%s was written as %s", wanted, written);
            }
        }
    }
}

Test(printing, hexadecimal_numerals_are_those_of_printf) {
    char bytes[300];
    char wanted[2 * sizeof bytes + 1];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (char)(7 * i);
        (void)snprintf(wanted + 2 * i, 3, "%02X", (uint8_t)bytes[i]);
    }
    for (size_t size = 0; size < sizeof bytes; size++) {
        char written[sizeof wanted] = {0};
        irk_write_hex(written, (irk_string){bytes, size});
        cr_assert(memcmp(written, wanted, 2 * size) == 0 && !written[2 * size], "%zu bytes", size);
    }
}

static void assert_as_mlir_opt_on_any_threads(irk_buffer *program) {
    irk_string bytecode = test_mlir_opt(irk_buffer_string(program), "--emit-bytecode");
    irk_buffer_free(program);
    const char *wanted = test_mlir_opt(bytecode, "").data;
    for (uint32_t thread_count = 1; thread_count <= 3; thread_count += 2) {
        irk_context_set_thread_count(test_context(), thread_count);
        const char *printed = test_format("%s\n", text_of(test_read(bytecode), IRK_PRINT_UNLOADING));
        cr_assert(strcmp(printed, wanted) == 0, "on %u threads", thread_count);
    }
}

/* Each step has an alias, a `distinct` attribute, names that clash with those around them, and inner blocks.
 */
static void append_step(irk_buffer *program, uint32_t step) {
    irk_buffer_format(
        program,
        "%%a%u = arith.constant {m = affine_map<(i) -> (i + %u)>, d = distinct[%u]<>} 1.0 : f32\n"
        "scf.execute_region { %%b = arith.constant 2.0 : f32 cf.br ^next ^next: scf.yield }\n",
        step, step % 700, 9000 - step);
}

Test(printing, a_large_function_among_many_symbols_is_printed_in_runs) {
    irk_buffer program = {.context = test_context()};
    for (uint32_t i = 0; i < 600; i++) {
        irk_buffer_format(&program, "func.func @f%u() {\n", i);
        for (uint32_t step = 0; step < (i == 300 ? 3000 : 1); step++) {
            append_step(&program, i + step);
        }
        irk_buffer_append_text(&program, "return }\n");
    }
    assert_as_mlir_opt_on_any_threads(&program);
}

Test(printing, many_blocks_are_printed_in_runs) {
    irk_buffer program = {.context = test_context()};
    irk_buffer_append_text(&program, "func.func @f(%c: i1) {\n");
    for (uint32_t i = 0; i < 1000; i++) {
        for (uint32_t step = 0; step < (i == 500 ? 5000 : 1); step++) {
            append_step(&program, step ? 1000 + step : i);
        }
        irk_buffer_format(&program, "cf.cond_br %%c, ^b%u, ^b%u\n^b%u:\n", i, i / 2, i);
    }
    irk_buffer_append_text(&program, "return }\n");
    assert_as_mlir_opt_on_any_threads(&program);
}

Test(printing, suggested_names_may_look_like_those_that_were_made_unique) {
    static const char *const names[] = {"x", "x", "x_0", "x_2", "x", "x_00", "x_3", "y", "y_3", "x_0_1", "y"};
    irk_buffer program = {.context = test_context()};
    for (size_t i = 0; i < IRK_COUNT_OF(names); i++) {
        irk_buffer_format(&program, "%%%zu = smt.declare_fun \"%s\" : !smt.bool\n", i, names[i]);
    }
    assert_as_mlir_opt_on_any_threads(&program);
}

static bool count_digits(void *user, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        *(size_t *)user += ((const char *)data)[i] == 'B';
    }
    return true;
}

Test(printing, the_digits_of_large_data_are_never_held_whole) {
    const uint32_t size = 1 << 22;
    const char *constant = nest("\"0x", "AB", "CB", "", "\"", size - 1).data;
    const char *blob = nest("\"0x01000000", "AB", "", "", "\"", size).data;
    irk_string bytecode =
        test_mlir_opt(irk_string_of(test_format(
                          "\"x.op\"() {a = dense<%s> : tensor<%uxi8>, b = dense_resource<r> : tensor<%uxi8>}"
                          " : () -> ()\n{-# dialect_resources: {builtin: {r: %s}} #-}",
                          constant, size, size, blob)),
                      "--emit-bytecode");
    irk_context_set_memory_limit(test_context(), size / 4);
    size_t count = 0;
    cr_assert_eq(irk_module_print(test_read(bytecode), 0, count_digits, &count), IRK_OK);
    cr_assert_eq(count, 2ULL * size);
}

static irk_module *with_doubling_arrays(uint32_t depth) {
    irk_buffer program = {.context = test_context()};
    irk_buffer_append_text(&program, "#a0 = \"leaf\"\n");
    for (uint32_t i = 0; i < depth; i++) {
        irk_buffer_format(&program, "#a%u = [#a%u, #a%u]\n", i + 1, i, i);
    }
    irk_buffer_format(&program, "\"x.op\"() {a = #a%u} : () -> ()\n", depth);
    irk_module *module = parse_text(irk_buffer_text(&program));
    irk_buffer_free(&program);
    return module;
}

Test(printing, an_entry_that_repeats_too_much_is_refused_before_it_is_spelled) {
    cr_assert_gt(strlen(text_of(with_doubling_arrays(14), 0)), strlen("\"leaf\"") << 14U);
    irk_module *module = with_doubling_arrays(100);
    irk_context_set_memory_limit(test_context(), 1 << 24);
    irk_buffer text = {.context = test_context()};
    cr_assert_eq(irk_module_print(module, 0, irk_buffer_sink, &text), IRK_LIMIT);
    cr_assert_eq(text.size, 0);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "would repeat its shared parts for more than 256 MiB");
    cr_assert_eq(irk_module_status(module), IRK_OK);
    irk_spell_entry(module, irk_op_attribute(test_find(module, "x.op"), "a").id, &text);
    cr_assert_eq(irk_module_status(module), IRK_LIMIT);
    irk_buffer_free(&text);
}
