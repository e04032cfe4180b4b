#include "fuzz/common/trial.h"
#include "irkit/fuzz.h"
#include "irkit/verify.h"
#include "test/support/fixture.h"

typedef struct {
    const char *op_name;
    bool expects_valid;
} search;

static irk_interest has_op(void *user, irk_string bytecode, uint64_t op_count) {
    const search *wanted = user;
    irk_module *module = NULL;
    cr_assert_eq(irk_module_read(test_context(), bytecode.data, bytecode.size, "candidate", 0, &module),
                 IRK_OK, "%s", test_diagnostics());
    cr_assert(!wanted->expects_valid || irk_verify_module(module, 0) == IRK_OK, "%s", test_diagnostics());
    bool is_found = false;
    IRK_WALK_MODULE(op, module) {
        is_found |= irk_op_is(op, wanted->op_name);
        op_count--;
    }
    cr_assert_eq(op_count, 0);
    irk_module_destroy(module);
    return is_found ? IRK_INTERESTING : IRK_BORING;
}

static irk_module *reduce_to(const char *text, search wanted) {
    irk_module *module = test_read(irk_string_of(text));
    cr_assert_eq(irk_reduce(module, has_op, &wanted), IRK_OK, "%s", test_diagnostics());
    return module;
}

Test(reduce, generated_programs_shrink_to_a_function_around_one_op) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        irk_module *module = NULL;
        irk_generate(test_context(), &(irk_generate_options){.seed = seed, .op_count = 600}, &module);
        cr_assert_eq(irk_reduce(test_own(module), has_op, &(search){"memref.load", true}), IRK_OK);
        uint32_t count = 0;
        IRK_WALK_MODULE(op, module) {
            count++;
        }
        cr_assert_leq(count, 6, "%s", test_generic(test_write(module)));
        cr_assert_eq(test_count(module, "memref.load"), 1);
    }
}

Test(reduce, an_unknown_dialect_loses_symbols_blocks_regions_operands_and_attributes) {
    irk_module *module =
        reduce_to("\"toy.func\"() ({}) {sym_name = \"secret_name\"} : () -> ()\n"
                  "\"toy.func\"() ({\n"
                  "^entry(%a: i32):\n"
                  "  \"toy.branch\"(%a)[^left, ^right] : (i32) -> ()\n"
                  "^left:\n"
                  "  \"toy.call\"() {callee = @secret_name} : () -> ()\n"
                  "  \"toy.return\"() : () -> ()\n"
                  "^right:\n"
                  "  %0 = \"toy.make\"() : () -> !toy.thing\n"
                  "  \"toy.loop\"() ({\n"
                  "    \"toy.bug\"(%0, %a) {weights = \"secret_data\"} : (!toy.thing, i32) -> ()\n"
                  "    \"toy.yield\"() : () -> ()\n"
                  "  }) : () -> ()\n"
                  "  \"toy.return\"() : () -> ()\n"
                  "}) {sym_name = \"main\"} : () -> ()\n",
                  (search){"toy.bug", true});
    cr_assert(!irk_string_contains(test_write(module), IRK_LITERAL("secret")));
    irk_op bug = test_find(module, "toy.bug");
    cr_assert_eq(irk_op_operand_count(bug), 0);
    static const char *const gone[] = {"toy.branch", "toy.call", "toy.make", "toy.loop", "toy.return"};
    for (size_t i = 0; i < IRK_COUNT_OF(gone); i++) {
        cr_assert_eq(test_count(module, gone[i]), 0, "%s is left", gone[i]);
    }
}

Test(reduce, a_function_loses_the_inputs_and_results_that_do_not_matter) {
    irk_module *module = reduce_to("func.func @f(%a: f32, %b: i8, %c: i8) -> (i8, f32) {\n"
                                   "  %0 = arith.muli %b, %b : i8\n"
                                   "  %1 = arith.shli %0, %0 overflow<nsw> : i8\n"
                                   "  return %1, %a : i8, f32\n"
                                   "}\n",
                                   (search){"arith.shli", true});
    test_assert_program(module, "func.func @f(%c: i8) {\n  %1 = arith.shli %c, %c : i8\n  return\n}\n");
}

Test(reduce, a_chain_that_matters_gets_shorter) {
    test_result result = test_run(
        IRK_LITERAL("func.func @f(%a: i8, %b: i8) -> i8 {\n"
                    "  %0 = arith.remui %a, %b : i8\n"
                    "  %1 = arith.muli %a, %0 : i8\n"
                    "  %2 = arith.addi %1, %a : i8\n"
                    "  return %2 : i8\n"
                    "}\n"),
        "irkit reduce - -o - -- sh -c 'irkit opt --canonicalize $0 -o - | irkit print - | grep remui'");
    test_assert_program(
        test_read(result.out),
        "func.func @f(%a: i8) -> i8 {\n  %0 = arith.remui %a, %a : i8\n  return %0 : i8\n}\n");
}

Test(reduce, an_invalid_program_is_reduced_too) {
    irk_module *module = reduce_to("func.func @f(%a: f32) {\n"
                                   "  %0 = \"arith.addi\"(%a, %a) : (f32, f32) -> f32\n"
                                   "  %1 = arith.negf %0 : f32\n"
                                   "  return\n"
                                   "}\n",
                                   (search){"arith.addi", false});
    cr_assert_eq(test_count(module, "arith.negf"), 0);
    cr_assert_eq(test_count(module, "arith.addi"), 1);
}

#define PROGRAMS IRK_SOURCE_DIR "/test/fuzz/programs/"

static irk_interest has_no_cast(void *user, irk_string bytecode, uint64_t op_count) {
    cr_assert(!irk_string_contains(bytecode, IRK_LITERAL("unrealized_conversion_cast")));
    return has_op(user, bytecode, op_count);
}

Test(reduce, constants_stand_for_what_is_cut) {
    irk_module *module = test_read(test_get_file(PROGRAMS "loop.mlir"));
    cr_assert_eq(irk_reduce(module, has_no_cast, &(search){"arith.mulf", true}), IRK_OK);
    test_assert_program(
        module, "func.func @main() { %0 = arith.constant 0.0 : f32 %1 = arith.mulf %0, %0 : f32 return }");
}

Test(reduce, the_constant_is_of_the_dialect_at_hand) {
    irk_module *module = reduce_to(
        "func.func private @g() -> complex<f32> func.func @f() { %0 = call @g() : () -> complex<f32> "
        "%1 = complex.neg %0 : complex<f32> return }",
        (search){"complex.neg", true});
    cr_assert_eq(test_count(module, "complex.constant"), 1);
    module = reduce_to("llvm.func @g() -> i32 llvm.func @f() { %0 = llvm.call @g() : () -> i32 "
                       "%1 = llvm.add %0, %0 : i32 llvm.return }",
                       (search){"llvm.add", true});
    cr_assert_eq(test_count(module, "llvm.mlir.constant"), 1);
}

Test(reduce, a_value_that_no_constant_can_stand_for_becomes_an_input_and_types_get_simple) {
    irk_module *module = reduce_to(test_get_file(PROGRAMS "buffer.mlir").data, (search){"memref.copy", true});
    test_assert_program(
        module,
        "func.func @f(%a: memref<1xf32>) { memref.copy %a, %a : memref<1xf32> to memref<1xf32> return }");
}

/* Reduces a program to what has all these words in its text, and prints the result. */
static const char *reduce_keeping(const char *program, const char *options, const char *words) {
    test_result result =
        test_run((irk_string){0},
                 "irkit reduce " PROGRAMS "%s -o out --text %s -- "
                 "sh -c 'cksum <$0 >>tested; for word in %s; do grep -q $word $0 || exit 1; done' && cat out",
                 program, options, words);
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    test_generic(result.out);
    return result.out.data;
}

Test(reduce, a_called_function_loses_inputs_and_results_with_its_calls) {
    const char *text = reduce_keeping("loop.mlir", "", "call xori");
    TEST_ASSERT_CONTAINS(text, "func.func @mix(%arg0: i32) {");
    TEST_ASSERT_CONTAINS(text, ": (i32) -> ()");
}

Test(reduce, a_loop_loses_what_it_carries) {
    const char *text = reduce_keeping("loop.mlir", "", "scf.for");
    TEST_ASSERT_LACKS(text, "iter_args");
}

Test(reduce, weights_become_splats_of_their_first_element) {
    const char *text = reduce_keeping("weights.mlir", "", "constant.*4xi8 constant.*3xi32");
    TEST_ASSERT_CONTAINS(text, "dense<7> : tensor<4xi8>");
    TEST_ASSERT_CONTAINS(text, "dense<5> : tensor<3xi32>");
    TEST_ASSERT_LACKS(text, "trained");
}

Test(reduce, no_bytes_are_tested_twice_and_jobs_do_not_change_the_result) {
    const char *alone = reduce_keeping("loop.mlir", "-j 1", "divui xori scf.yield");
    cr_assert_str_eq(test_run((irk_string){0}, "sort tested | uniq -d; rm tested").out.data, "");
    cr_assert_str_eq(reduce_keeping("loop.mlir", "-j 5", "divui xori scf.yield"), alone);
    cr_assert_str_eq(test_run((irk_string){0}, "sort tested | uniq -d").out.data, "");
}

Test(reduce, jobs_run_side_by_side) {
    test_put_file("test",
                  IRK_LITERAL("touch running/$$; sleep 0.5; ls running | wc -l >>counts; rm running/$$\n"
                              "grep -q first $1 && grep -q second $1\n"));
    test_result result =
        test_run(IRK_LITERAL("func.func private @first() func.func private @second()"),
                 "mkdir running && irkit reduce - -o out -j 2 -- sh test && sort counts | tail -n 1");
    cr_assert_str_eq(result.out.data, "2\n");
}

Test(reduce, a_chain_of_forks_that_stands_backwards_becomes_one_block) {
    enum {
        COUNT = 3000
    };
    irk_buffer text = {.context = test_context()};
    irk_buffer_format(&text, "func.func @f(%%c: i1) {\n cf.br ^b0\n^b%d: return\n", COUNT);
    for (int i = COUNT; i-- > 0;) {
        irk_buffer_format(&text, "^b%d: %s cf.cond_br %%c, ^b%d, ^b%d\n", i,
                          i == COUNT / 2 ? "\"toy.marked\"() : () -> ()" : "", i + 1, IRK_MIN(i + 2, COUNT));
    }
    irk_buffer_append_text(&text, "}");
    irk_module *module = test_read(test_keep(irk_buffer_string(&text)));
    irk_buffer_free(&text);
    cr_assert_eq(irk_reduce(module, has_op, &(search){"toy.marked", true}), IRK_OK);
    test_assert_program(module, "func.func @f() { \"toy.marked\"() : () -> () return }");
}

Test(reduce, a_defined_program_keeps_the_guard_of_its_divisor) {
    const char *text = reduce_keeping("loop.mlir", "--defined", "divui");
    TEST_ASSERT_CONTAINS(text, "arith.ori");
    TEST_ASSERT_CONTAINS(text, "@main");
    TEST_ASSERT_LACKS(text, "arith.maxsi");
}

static const char two_functions[] = "func.func @first() { return }\nfunc.func @second() { return }\n";

Test(reduce, a_boring_input_or_a_missing_command_is_an_error_with_no_output) {
    test_result result = test_run(irk_string_of(two_functions), "irkit reduce - -o out -- false || ls");
    TEST_ASSERT_CONTAINS(result.err.data, "does not find the whole program interesting");
    result = test_run(irk_string_of(two_functions), "irkit reduce - -o - -- ./absent");
    cr_assert(result.status == 1 && !result.out.size);
    TEST_ASSERT_CONTAINS(result.err.data, "cannot run './absent'");
}

Test(reduce, a_test_that_hangs_is_boring) {
    test_put_file("test", IRK_LITERAL("grep -q second \"$1\" || exit 1\n"
                                      "grep -q first \"$1\" || test -e hung || { touch hung; sleep 100; }\n"
                                      "grep -q first \"$1\"\n"));
    test_result result = test_run(irk_string_of(two_functions), "irkit reduce - -o - --timeout 1 -- sh test");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    cr_assert_eq(test_count(test_read(result.out), "func.func"), 2);
    cr_assert_eq(test_run((irk_string){0}, "test -e hung").status, 0);
}

Test(reduce, an_interrupt_keeps_the_best_so_far_and_leaves_no_file_behind) {
    test_put_file("test", IRK_LITERAL("test -e shrunk && { kill -INT $PPID; sleep 100; }\n"
                                      "grep -q second \"$1\" || exit 1\n"
                                      "grep -q first \"$1\" || touch shrunk\n"));
    test_result result =
        test_run(irk_string_of(two_functions),
                 "mkdir scratch && TMPDIR=scratch irkit reduce - -o - -- sh test && rmdir scratch");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.err.data, "to 3 ops");
    TEST_ASSERT_CONTAINS(result.err.data, "interrupted; the output is the best result so far");
    test_assert_program(test_read(result.out), "func.func @second() { return }");
}

Test(reduce, a_first_test_that_fails_is_explained_and_later_ones_are_silent) {
    test_result result = test_run(irk_string_of(two_functions),
                                  "irkit reduce - -o out -- sh -c 'printf \"no\\033pe\" >&2; exit 3'");
    TEST_ASSERT_CONTAINS(result.err.data, "'sh' exited with status 3");
    TEST_ASSERT_CONTAINS(result.err.data, "it wrote: no\\1Bpe");
    result = test_run(irk_string_of(two_functions),
                      "irkit reduce - -o out --json -- sh -c 'echo noise >&2; grep -q first $0'");
    cr_assert_str_eq(result.err.data, "");
    TEST_ASSERT_CONTAINS(result.out.data, "\"ending\": \"done\"");
    TEST_ASSERT_CONTAINS(result.out.data, "\"after\": {\"ops\": 3,");
    result = test_run(irk_string_of(two_functions),
                      "echo true >test && chmod +x test && irkit reduce - -o - -- ./test");
    TEST_ASSERT_CONTAINS(result.err.data, "#!/bin/sh");
}

Test(reduce, text_has_locations_only_if_the_test_needs_them) {
    test_result result = test_run(IRK_LITERAL("func.func @f() { return loc(\"here\") }"),
                                  "irkit reduce - -o - --text -- grep -q here");
    TEST_ASSERT_CONTAINS(result.out.data, "loc(\"here\")");
    TEST_ASSERT_LACKS(reduce_keeping("loop.mlir", "", "xori"), "loc(");
}

Test(reduce, progress_is_shown_on_a_terminal_alone) {
    const char *command =
        "irkit reduce " PROGRAMS "loop.mlir -o out -- sh -c \"test -e slept || sleep 0.5; touch slept\"";
    TEST_ASSERT_CONTAINS(test_run((irk_string){0}, "TERM=xterm script -qec '%s' /dev/null", command).out.data,
                         "\033[Kreducing 0:0");
    TEST_ASSERT_LACKS(test_run((irk_string){0}, "rm slept; %s", command).err.data, "reducing");
}
