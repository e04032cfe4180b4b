#include "fuzz/common/trial.h"
#include "irkit/fuzz.h"
#include "irkit/text.h"
#include "irkit/verify.h"
#include "test/support/fixture.h"

static const char toy[] = "\"toy.func\"() ({\n"
                          "^bb0(%a: i32, %b: i32, %t: !toy.token):\n"
                          "  %c = \"toy.constant\"() {value = 5 : i32} : () -> i32\n"
                          "  %0 = \"toy.add\"(%a, %c) : (i32, i32) -> i32\n"
                          "  %1 = \"toy.wait\"(%t, %b) : (!toy.token, i32) -> i32\n"
                          "  \"toy.kernel\"() ({\n"
                          "  ^bb0(%x: i32):\n"
                          "    \"toy.end\"(%x) : (i32) -> ()\n"
                          "  }) : () -> ()\n"
                          "  \"toy.return\"(%0, %1) : (i32, i32) -> ()\n"
                          "}) : () -> ()\n";

static const char *text_of(irk_module *module) {
    irk_buffer text = {.context = test_context()};
    cr_assert_eq(irk_module_print(module, IRK_PRINT_GENERIC, irk_buffer_sink, &text), IRK_OK);
    const char *kept = test_keep(irk_buffer_string(&text)).data;
    irk_buffer_free(&text);
    return kept;
}

static irk_module *generate(uint64_t seed) {
    irk_module *module = NULL;
    cr_assert_eq(irk_generate(test_context(), &(irk_generate_options){.seed = seed}, &module), IRK_OK);
    return test_own(module);
}

Test(mutate, each_change_shows_and_mlir_opt_accepts_a_long_chain) {
    for (uint64_t program = 0; program < 3; program++) {
        irk_module *module = generate(program);
        for (uint64_t seed = 0; seed < 200; seed++) {
            const char *before = text_of(module);
            cr_assert_eq(irk_mutate(module, seed, 0), IRK_OK);
            cr_assert_str_neq(text_of(module), before);
        }
        TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "func.func");
    }
    cr_assert_str_empty(test_diagnostics());
}

Test(mutate, an_unknown_dialect_keeps_its_ops_their_types_and_their_isolation) {
    bool changes_constant = false;
    for (uint64_t seed = 0; seed < 200; seed++) {
        irk_module *module = test_read(irk_string_of(toy));
        cr_assert_eq(irk_mutate(module, seed, 0), IRK_OK);
        IRK_WALK_MODULE(op, module) {
            cr_assert(irk_op_is(op, "builtin.module") || irk_string_starts_with(irk_op_name(op), "toy."));
            if (irk_op_is(op, "toy.wait")) {
                cr_assert_eq(irk_type_kind(module, irk_op_operand_type(op, 0)), IRK_TYPE_TEXT);
            }
        }
        irk_op end = test_find(module, "toy.end");
        cr_assert(IRK_SAME(irk_op_operand(end, 0), irk_block_argument(irk_op_block(end), 0)));
        cr_assert_eq(irk_op_next(test_find(module, "toy.return")).index, 0);
        changes_constant |= test_count(module, "toy.constant") && !strstr(text_of(module), "value = 5 ");
    }
    cr_assert(changes_constant);
}

Test(mutate, the_meaning_of_an_unknown_dialect_is_kept_by_only_marking_it) {
    irk_module *module = test_read(irk_string_of(toy));
    cr_assert_eq(irk_mutate(module, 1, IRK_MUTATE_KEEP_MEANING), IRK_OK);
    TEST_ASSERT_CONTAINS(text_of(module), "fuzz.mark");
    IRK_WALK_MODULE(op, module) {
        irk_op_set_attribute(op, IRK_LITERAL("fuzz.mark"), (irk_attribute){0});
    }
    test_assert_program(module, toy);
}

Test(mutate, a_file_of_an_older_release_stays_one) {
    for (int release = 16; release <= 19; release += 3) {
        test_result result = test_run(
            IRK_LITERAL("func.func @f(%a: i32, %b: f32, %c: i1) -> (i32, f32) {\n"
                        "  %0 = arith.addi %a, %a : i32\n"
                        "  %1 = math.sqrt %b : f32\n"
                        "  %2 = scf.if %c -> i32 { scf.yield %0 : i32 } else { scf.yield %a : i32 }\n"
                        "  return %2, %1 : i32, f32\n"
                        "}\n"),
            "mlir-opt-%d --emit-bytecode | irkit mutate - --count 600 -o - | mlir-opt-%d", release, release);
        cr_assert_eq(result.status, 0, "%s", result.err.data);
        TEST_ASSERT_CONTAINS(result.out.data, "func.func @f");
    }
}

Test(mutate, splices_bring_ops_and_functions_and_stay_valid) {
    irk_module *module = generate(1);
    irk_module *donor = generate(2);
    uint32_t function_count = test_count(module, "func.func");
    for (uint64_t seed = 0; seed < 40; seed++) {
        cr_assert_eq(irk_splice(module, donor, seed), IRK_OK, "%s", test_diagnostics());
    }
    cr_assert_gt(test_count(module, "func.func"), function_count);
    cr_assert_lt(test_count(module, "func.func"), function_count + 40);
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "\"f0_0\"");
}

Test(mutate, an_invalid_input_is_refused) {
    test_result result = test_run(IRK_LITERAL("func.func @f() -> i32 { return }"), "irkit mutate - -o -");
    cr_assert_eq(result.status, 1);
    cr_assert_eq(result.out.size, 0);
    TEST_ASSERT_CONTAINS(result.err.data, "'func.return' op");
}
