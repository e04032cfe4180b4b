#include "ir/ops/body.h"
#include "irkit/definition.h"
#include "irkit/pass.h"
#include "test/support/fixture.h"

static const char program[] =
    "func.func private @square(%x: i32) -> i32 { %r = arith.muli %x, %x : i32 return %r : i32 }\n"
    "func.func private @pick(%c: i1, %x: i32) -> i32 {\n"
    "  cf.cond_br %c, ^a, ^b\n"
    "^a: %s = call @square(%x) : (i32) -> i32\n"
    "  return %s : i32\n"
    "^b: return %x : i32 }\n"
    "func.func private @kept(%x: i32) -> i32 attributes {no_inline} { return %x : i32 }\n"
    "func.func private @foreign() { \"x.y\"() : () -> () return }\n"
    "func.func private @unused() { return }\n"
    "func.func @again(%x: i32) -> i32 { %r = call @again(%x) : (i32) -> i32 return %r : i32 }\n"
    "func.func @main(%c: i1, %x: i32) -> i32 {\n"
    "  %0 = call @pick(%c, %x) : (i1, i32) -> i32\n"
    "  %1 = call @pick(%c, %0) : (i1, i32) -> i32\n"
    "  scf.if %c { %2 = func.call @pick(%c, %1) : (i1, i32) -> i32\n"
    "    %3 = func.call @square(%2) : (i32) -> i32\n"
    "    \"x.use\"(%3) : (i32) -> () }\n"
    "  %4 = call @kept(%1) : (i32) -> i32\n"
    "  call @foreign() : () -> ()\n"
    "  %5 = call @again(%4) : (i32) -> i32\n"
    "  return %5 : i32 }";

static irk_module *run_inliner(irk_module *module, const char *options) {
    cr_assert_eq(irk_run_pass(irk_module_root(module), "inline", options), IRK_OK, "%s", test_diagnostics());
    return module;
}

static void assert_like_mlir(const char *text, const char *options) {
    irk_string expected = test_mlir_opt(irk_string_of(text), test_format("'--inline=%s'", options));
    test_assert_program(run_inliner(test_compile(text), options), expected.data);
}

Test(inliner, inlines_and_erases_what_mlir_does) {
    assert_like_mlir(program, "default-pipeline=cse");
    assert_like_mlir(program, "max-iterations=4");
}

Test(inliner, takes_the_options_of_mlir) {
    assert_like_mlir(program, "inlining-threshold=0");
    assert_like_mlir(program, "inlining-threshold=30 default-pipeline=cse");
    assert_like_mlir(program, "op-pipelines=func.func(cse) max-iterations=1");
}

Test(inliner, locations_become_chains_of_call_sites) {
    const char *flags = "--mlir-print-debuginfo --mlir-print-local-scope";
    const char *text =
        "func.func private @c(%x: i32) -> i32 { %r = arith.muli %x, %x : i32 loc(\"op\") return %r : i32 }\n"
        "func.func private @b(%x: i32) -> i32 { %r = call @c(%x) : (i32) -> i32 loc(\"in b\") return %r : "
        "i32 }\n"
        "func.func @a(%x: i32) -> i32 { %r = call @b(%x) : (i32) -> i32 loc(\"in a\") return %r : i32 }";
    const char *chain = "callsite(\"op\" at callsite(\"in b\" at \"in a\"))";
    TEST_ASSERT_CONTAINS(test_mlir_opt(irk_string_of(text), test_format("--inline %s", flags)).data, chain);
    TEST_ASSERT_CONTAINS(test_mlir_opt(test_write(run_inliner(test_compile(text), NULL)), flags).data, chain);
}

Test(inliner, a_function_that_an_unreadable_op_might_name_stays) {
    irk_module *module = run_inliner(test_compile("func.func private @f() { return }\n"
                                                  "func.func @main() { call @f() : () -> () return }\n"
                                                  "\"x.box\"() ({}) : () -> ()"),
                                     NULL);
    cr_assert_eq(test_count(module, "func.call"), 0);
    cr_assert_eq(test_count(module, "func.func"), 2);
}

Test(inliner, stack_buffers_are_not_inlined_where_they_would_pile_up) {
    irk_module *module =
        run_inliner(test_read(test_get_file(IRK_SOURCE_DIR "/test/passes/programs/stack_buffers.mlir")),
                    "default-pipeline=cse");
    cr_assert_eq(test_count(module, "func.call"), 4);
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        cr_assert(!irk_op_is(op, "func.call") || irk_op_attribute(op, "stays").id);
    }
}

/* Functions that each call the `fan_out` after them, the last ones wrapping around if `is_ring`. */
static irk_module *compile_calls(uint32_t count, uint32_t fan_out, bool is_ring) {
    irk_buffer text = {.context = test_context()};
    for (uint32_t i = 0; i < count; i++) {
        irk_buffer_format(&text, "func.func %s @f%u(%%m: memref<i32>, %%x: i32) {\n", i ? "private" : "", i);
        irk_buffer_append_text(&text, "  memref.store %x, %m[] : memref<i32>\n");
        for (uint32_t j = i + 1; j <= i + fan_out && (is_ring || j < count); j++) {
            irk_buffer_format(&text, "  call @f%u(%%m, %%x) : (memref<i32>, i32) -> ()\n", j % count);
        }
        irk_buffer_append_text(&text, "  return\n}\n");
    }
    irk_module *module = test_compile(irk_buffer_text(&text));
    irk_buffer_free(&text);
    return module;
}

Test(inliner, dense_recursion_grows_by_a_bounded_amount) {
    irk_module *module = run_inliner(compile_calls(31, 15, true), NULL);
    cr_assert_lt(test_count(module, "func.call"), 20000);
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "\"f0\"");
}

Test(inliner, a_long_chain_is_not_copied_once_for_each_link) {
    /* Copying it link by link would take some 300 MB of op rows. */
    irk_context_set_memory_limit(test_context(), (size_t)150 << 20U);
    irk_module *module = run_inliner(compile_calls(3500, 1, false), "default-pipeline=cse");
    cr_assert_eq(test_count(module, "func.func"), 1);
    cr_assert_eq(test_count(module, "memref.store"), 3500);
    cr_assert_eq(test_count(module, "func.call"), 0);
}

Test(inliner, a_loaded_dialect_is_inlined_by_its_rows) {
    static const char rows[] =
        "irkdef 1\ndialect toy\n"
        "op toy.func\n traits isolated symbol callable\n slot sym_name required string\n region body\n"
        "op toy.call\n traits call\n slot callee required any\n operand inputs variadic\n"
        " result outputs variadic\n"
        "op toy.return\n traits terminator return-like\n operand values variadic\n";
    cr_assert_eq(irk_context_load_dialect(test_context(), rows, sizeof rows - 1, "toy"), IRK_OK, "%s",
                 test_diagnostics());
    irk_module *module = test_read(
        IRK_LITERAL("\"toy.func\"() <{sym_name = \"twice\"}> ({ ^b(%x: i8): %r = arith.addi %x, %x : i8\n"
                    "  \"toy.return\"(%r) : (i8) -> () }) {sym_visibility = \"private\"} : () -> ()\n"
                    "func.func @main(%x: i8) -> i8 { %r = \"toy.call\"(%x) <{callee = @twice}> : (i8) -> i8 "
                    "return %r : i8 }"));
    test_assert_program(run_inliner(module, NULL),
                        "func.func @main(%x: i8) -> i8 { %r = arith.addi %x, %x : i8 return %r : i8 }");
}
