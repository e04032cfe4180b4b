/* The programs beside this file use every form that irkit writes by hand. mlir-opt says what they mean. */
#include "ir/context.h"
#include "ir/text/syntax.h"
#include "irkit/text.h"
#include "test/support/fixture.h"

static const char *const programs[] = {"arith", "control", "memory", "vector", "gpu", "transform"};

static irk_string program(size_t position) {
    return test_get_file(
        test_format(IRK_SOURCE_DIR "/test/dialects/syntax/programs/%s.mlir", programs[position]));
}

static const char *printed(irk_module *module) {
    irk_buffer text = {.context = test_context()};
    cr_assert_eq(irk_module_print(module, 0, irk_buffer_sink, &text), IRK_OK, "%s", test_diagnostics());
    irk_buffer_append_byte(&text, '\n'); /* mlir-opt ends with a blank line. */
    irk_string kept = test_keep(irk_buffer_string(&text));
    irk_buffer_free(&text);
    return kept.data;
}

Test(forms, parse_to_the_program_that_mlir_opt_reads) {
    for (size_t i = 0; i < IRK_COUNT_OF(programs); i++) {
        test_assert_program(test_read(program(i)), program(i).data);
    }
}

Test(forms, print_as_mlir_opt_does_from_bytecode_and_from_text) {
    for (size_t i = 0; i < IRK_COUNT_OF(programs); i++) {
        irk_string wanted = test_mlir_opt(program(i), "");
        cr_assert_str_eq(printed(test_compile(program(i).data)), wanted.data);
        cr_assert_str_eq(printed(test_read(program(i))), wanted.data);
    }
}

Test(forms, a_program_that_ends_inside_an_op_is_refused) {
    for (size_t i = 0; i < IRK_COUNT_OF(programs); i++) {
        irk_string whole = program(i);
        uint32_t depth = 0;
        for (size_t size = 1; size < whole.size; size++) {
            depth += (whole.data[size - 1] == '{') - (whole.data[size - 1] == '}');
            if (!depth || size % 7) {
                continue;
            }
            irk_module *module = NULL;
            irk_status status = irk_module_read(test_context(), whole.data, size, "cut", 0, &module);
            cr_assert_neq(status, IRK_OK, "%s, cut at %zu", programs[i], size);
            cr_assert_neq(status, IRK_NO_MEMORY, "%s, cut at %zu", programs[i], size);
        }
    }
}

static void assert_custom_forms(irk_module *module, const char *dialect) {
    irk_arena arena = {0};
    uint32_t count = 0;
    irk_string rest = irk_string_of(irk_dialect_find(test_context(), irk_string_of(dialect))->definitions);
    while (rest.size) {
        irk_string line = irk_string_split(&rest, '\n');
        if (!irk_string_is(irk_string_split(&line, ' '), "op")) {
            continue;
        }
        const irk_op_kind *kind = irk_module_op_kind(module, irk_string_split(&line, ' '));
        irk_op_syntax syntax = {0};
        if (kind->definition && (kind->definition->format || (kind->traits & IRK_TRAIT_CUSTOM_SYNTAX))) {
            cr_assert(irk_op_syntax_prepare(module, &arena, kind, &syntax));
            cr_expect(syntax.parse && syntax.print, "%s has no custom form", kind->name.data);
            count++;
        }
    }
    irk_arena_free(test_context(), &arena);
    cr_assert_gt(count, 0, "%s", dialect);
}

Test(forms, exist_for_every_op_of_the_core_dialects) {
    static const char *const dialects[] = {"builtin", "arith",  "func", "cf",       "scf",   "memref",
                                           "math",    "vector", "gpu",  "amdgpu",   "rocdl", "ub",
                                           "index",   "tensor", "pdl",  "transform"};
    irk_module *module = test_read(IRK_LITERAL("module {}"));
    for (size_t i = 0; i < IRK_COUNT_OF(dialects); i++) {
        assert_custom_forms(module, dialects[i]);
    }
}

Test(forms, small_llvm_functions_parse) {
    const char *text = "llvm.func internal fastcc @next(%p: !llvm.ptr<3>, %i: i32) -> i32 {\n"
                       "  %v = llvm.load volatile %p : !llvm.ptr<3> -> i32\n"
                       "  %n = llvm.add %v, %i overflow<nsw, nuw> : i32\n"
                       "  llvm.return %n : i32\n"
                       "}\n"
                       "llvm.func @declared(!llvm.ptr {llvm.noalias}, ...)\n";
    irk_module *module = test_read(irk_string_of(text));
    test_assert_program(module, text);
    TEST_ASSERT_CONTAINS(printed(module), "llvm.add %0, %arg1 overflow<nsw, nuw> : i32");
}
