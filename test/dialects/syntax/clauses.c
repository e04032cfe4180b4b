/* What the forms of acc, omp, emitc, shape, sparse_tensor, ptr and quant refuse, and what they cannot show.
 * forms.c compares their programs with mlir-opt. */
#include "ir/entries/parameters.h"
#include "ir/support/context.h"
#include "test/dialects/syntax/printed.h"

#define ENCODING(body) "\"a.b\"() {e = #sparse_tensor.encoding<{" body "}>} : () -> ()"
#define BLOCKS(body) "\"a.b\"() {t = !quant.uniform<i8:f32:{0:1}, " body ">} : () -> ()"
#define SPACE "!sparse_tensor.iter_space<<{map = (i) -> (i : dense)}>, lvls = 0>"

/* The op stands at the start of the second line. */
static irk_string in_function(const char *op) {
    return irk_string_of(test_format(
        "func.func @f(%%i: i32, %%n: index, %%p: !llvm.ptr, %%s: " SPACE ") {\n%s\nreturn\n}", op));
}

static const char *reprinted(irk_string text, uint32_t flags) {
    return printed(test_read(text), flags);
}

Test(clauses, errors_name_the_place_and_the_cause) {
    static const char *const cases[][2] = {
        {"acc.copyin varPtr(%p : !llvm.ptr) -> !llvm.ptr", "2:35: error: expected 'varType'"},
        {"acc.parallel async(%i : i32 [4]) {}", "2:30: error: expected an #acc.device_type"},
        {"acc.loop gang({size=%i : i32}) {}", "2:16: error: expected 'num', 'dim' or 'static'"},
        {"acc.loop control(%k : i32) = (%i, %i : i32, i32)",
         "2:30: error: expected 1 operands, one for each"},
        {"acc.wait async(%i, %i : i32, i32)", "2:15: error: expected one operand"},
        {"acc.routine @r func(@f) bind(4)", "2:30: error: expected a symbol or a string"},
        {"omp.parallel private(%p -> %a : !llvm.ptr) {}", "2:22: error: expected a symbol"},
        {"omp.target host_eval(%i -> %a, %i -> %b : i32) {}", "2:43: error: expected 2 types, one for each"},
        {"omp.task depend(in -> %p : !llvm.ptr) {}", "2:17: error: expected one of [taskdependin,"},
        {"omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(too)", "2:55: error: expected a map type"},
        {"omp.wsloop schedule(auto = %i : i32) {}", "2:26: error: expected ')'"},
        {"omp.loop_nest (%k) : i32 = (%i) to (%i) step (%i, %i) {}", "expected 1 operands in 'loop_steps'"},
        {"emitc.expression %i : () -> i32 {}", "2:1: error: there are 1 operands, but 0 types"},
        {"%r:2 = \"a.b\"() : () -> (i32, i32) emitc.expression %r#1, %r#1 : (i32, i32) -> i32 {}",
         "2:58: error: redefinition of the value '%r#1'"},
        {"sparse_tensor.iterate %k in %i : i32 {}", "2:1: error: expected a !sparse_tensor.iter_space"},
        {"sparse_tensor.coiterate (%s) : (" SPACE ") case %a, %b {}", "this list may have only 1 places"},
        {"sparse_tensor.extract_iteration_space %i lvls = 2 to 2", "2:49: error: expected a level, or a"},
        {ENCODING("map = (i) -> (j : dense)"), "use of undeclared identifier 'j'"},
        {ENCODING("map = (i) -> (i : sparse)"), "expected a level format"},
        {ENCODING("map = {k} (i) -> (k = i : dense, i : dense)"), "only 1 levels are declared"},
        {ENCODING("map = (i) -> (i : structured[4, 2])"), "expected [N, M] with N up to M"},
        {ENCODING("map = (i) -> (i : dense), posWidth = 7"), "expected a width of 0, 8, 16, 32 or 64"},
        {ENCODING("crdWidth = 8"), "expected a 'map'"},
        {BLOCKS("{{1.0, 2.0}, {3.0}}"), "expected a list of 2, as before"},
        {BLOCKS("{1.0:256}"), "this zero point does not fit in 8 bits"},
        {BLOCKS("{{1.0}, 2.0}"), "expected '{'"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_string text = in_function(cases[i][0]);
        irk_module *module = NULL;
        cr_assert_neq(irk_module_read(test_context(), text.data, text.size, "in", 0, &module), IRK_OK, "%s",
                      cases[i][0]);
        TEST_ASSERT_CONTAINS(test_diagnostics(), cases[i][1]);
    }
}

Test(clauses, an_op_that_its_form_cannot_show_prints_generic) {
    static const char *const ops[] = {
        "\"acc.data\"(%i) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>}> ({acc.terminator}) : (i32) -> ()",
        "\"acc.wait\"(%i) <{async, operandSegmentSizes = array<i32: 0, 1, 0, 0>}> : (i32) -> ()",
        "\"acc.routine\"() <{func_name = @f, sym_name = \"r\", seq = []}> : () -> ()",
        ("\"omp.taskgroup\"(%p) <{operandSegmentSizes = array<i32: 0, 0, 1>, task_reduction_syms = [@r]}> "
         "({^b(%a: i32): omp.terminator}) : (!llvm.ptr) -> ()"),
        ("\"omp.single\"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, private_needs_barrier}> "
         "({omp.terminator}) : () -> ()"),
        ("\"omp.simd\"(%p, %i, %i) <{operandSegmentSizes = array<i32: 0, 0, 1, 2, 0, 0, 0>}> "
         "({omp.terminator}) : (!llvm.ptr, i32, i32) -> ()"),
        "\"omp.taskwait\"(%p) <{depend_kinds = [4]}> : (!llvm.ptr) -> ()",
        "\"omp.critical.declare\"() <{hint = 16, sym_name = \"c\"}> : () -> ()",
        "\"omp.canonical_loop\"(%i) ({^b(%k: index): omp.terminator}) : (i32) -> ()",
        "\"emitc.expression\"(%i, %i) ({^b(%a: i32, %b: i32): emitc.yield %b : i32}) : (i32, i32) -> i32",
        "\"emitc.global\"() <{sym_name = \"g\", type = i32, initial_value = 1 : i64}> : () -> ()",
        "\"shape.const_shape\"() <{shape = dense<1> : tensor<2x2xindex>}> : () -> !shape.shape",
        "\"emitc.for\"(%i, %i, %i) ({^b(%k: i32): \"vendor.end\"() : () -> ()}) : (i32, i32, i32) -> ()",
        "\"ptr.get_metadata\"(%i) : (i32) -> i32",
        ("\"sparse_tensor.iterate\"(%s) <{crdUsedLvls = 1}> ({^b(%k: index): sparse_tensor.yield %k : "
         "index}) "
         ": (" SPACE ") -> ()"),
    };
    for (size_t i = 0; i < IRK_COUNT_OF(ops); i++) {
        const char *text = reprinted(in_function(ops[i]), 0);
        TEST_ASSERT_CONTAINS(text, test_format("%.*s(", (int)strcspn(ops[i], "("), ops[i]));
        cr_assert_str_eq(reprinted(irk_string_of(text), IRK_PRINT_GENERIC),
                         reprinted(in_function(ops[i]), IRK_PRINT_GENERIC));
    }
}

/* mlir-opt's own print of each loses a part, or is text that it refuses. */
Test(clauses, print_what_mlir_opt_would_lose) {
    static const char *const cases[][2] = {
        {"emitc.expression %i noinline : (i32) -> i32 { emitc.yield %i : i32 }", "%arg0 noinline : (i32)"},
        {"omp.loop_nest (%k) : i32 = (%i) to (%i) step (%i) { omp.yield } {kept}", "} {kept}"},
        {"sparse_tensor.iterate %k in %s : " SPACE " {} {kept}", "} {kept}"},
        {"acc.data async([#acc.device_type<host>], %i : i32) {}", "async([#acc.device_type<host>], %arg0"},
        {"acc.data async([#acc.device_type<host>]) {}", "async([#acc.device_type<host>])"},
        {"acc.loop gang({num=%i : i32}, {dim=%i : i32}) {}", "gang({num=%arg0 : i32}, {dim=%arg0 : i32})"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        const char *text = reprinted(in_function(cases[i][0]), 0);
        TEST_ASSERT_CONTAINS(text, cases[i][1]);
        cr_assert_str_eq(reprinted(irk_string_of(text), IRK_PRINT_GENERIC),
                         reprinted(in_function(cases[i][0]), IRK_PRINT_GENERIC));
    }
}

Test(clauses, an_encoding_with_very_many_levels_is_kept_as_text) {
    const char *levels = "i : dense";
    for (int i = 0; i < 64; i++) {
        levels = test_format("%s, i : dense", levels);
    }
    const char *text = reprinted(irk_string_of(test_format(ENCODING("map = (i) -> (%s)"), levels)), 0);
    TEST_ASSERT_CONTAINS(text, levels);
}

Test(clauses, every_attribute_and_type_has_its_syntax) {
    static const char *const dialects[] = {"acc",       "omp", "emitc", "shape", "sparse_tensor",
                                           "transform", "mpi", "ptr",   "dlti",  "quant"};
    for (size_t i = 0; i < IRK_COUNT_OF(dialects); i++) {
        uint32_t count = 0;
        irk_string rest =
            irk_string_of(irk_dialect_find(test_context(), irk_string_of(dialects[i]))->definitions);
        while (rest.size) {
            irk_string line = irk_string_split(&rest, '\n');
            if (irk_string_is(irk_string_split(&line, ' '), "entry")) {
                irk_string name = irk_string_split(&line, ' ');
                cr_expect(irk_entry_definition_find(test_context(), name)->is_structured,
                          "%.*s is kept as text", IRK_SPELL(name));
                count++;
            }
        }
        cr_assert_gt(count, 0, "%s", dialects[i]);
    }
}

/* mlir-opt stores it in binary. */
Test(clauses, a_type_with_blocks_is_the_same_from_text_and_from_bytecode) {
    const char *text = BLOCKS("{{0.1:-3, 2.0}, {0.5, 4.0:7}}");
    TEST_ASSERT_CONTAINS(reprinted(irk_string_of(text), 0), "{{1.000000e-01:-3, 2.000000e+00}, {5");
    cr_assert_str_eq(reprinted(irk_string_of(text), 0), printed(test_compile(text), 0));
}
