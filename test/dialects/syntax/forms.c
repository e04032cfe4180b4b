/* The programs beside this file use every form that irkit writes by hand. mlir-opt says what they mean. */
#include "ir/support/context.h"
#include "ir/text/syntax.h"
#include "test/dialects/syntax/printed.h"

#include <stdlib.h>

static const char *const programs[] = {"arith",     "control", "memory",     "vector",           "gpu",
                                       "transform", "lowered", "linalg",     "affine",           "llvm",
                                       "tosa",      "runtime", "irdl",       "interpreter",      "spirv",
                                       "smt",       "wasmssa", "processors", "argument_aliases", "acc",
                                       "omp",       "emitc",   "shape",      "sparse",           "pointers",
                                       "extensions"};

static irk_string program(size_t position) {
    return test_get_file(
        test_format(IRK_SOURCE_DIR "/test/dialects/syntax/programs/%s.mlir", programs[position]));
}

Test(forms, parse_to_the_program_that_mlir_opt_reads) {
    for (size_t i = 0; i < IRK_COUNT_OF(programs); i++) {
        test_assert_program(test_read(program(i)), program(i).data);
    }
}

Test(forms, print_as_mlir_opt_does_from_bytecode_and_from_text) {
    for (size_t i = 0; i < IRK_COUNT_OF(programs); i++) {
        irk_string wanted = test_mlir_opt(program(i), "");
        cr_assert_str_eq(printed(test_compile(program(i).data), 0), wanted.data);
        cr_assert_str_eq(printed(test_read(program(i)), 0), wanted.data);
    }
}

Test(forms, named_linalg_ops_get_the_bodies_and_maps_that_mlir_opt_gives_them) {
    irk_string text = test_get_file(IRK_SOURCE_DIR "/test/dialects/syntax/programs/linalg_named.mlir");
    cr_assert_str_eq(printed(test_read(text), IRK_PRINT_GENERIC),
                     test_mlir_opt(text, "--mlir-print-op-generic").data);
    cr_assert_str_eq(printed(test_compile(text.data), 0), test_mlir_opt(text, "").data);
}

Test(forms, remembered_maps_that_the_name_does_not_imply_are_printed) {
    const char *text = "func.func @f(%a: memref<4xf32>, %b: memref<f32>) {\n"
                       "  linalg.dot {linalg.memoized_indexing_maps = []}\n"
                       "    ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%b : memref<f32>)\n"
                       "  return }";
    TEST_ASSERT_CONTAINS(printed(test_read(irk_string_of(text)), 0),
                         "linalg.dot {linalg.memoized_indexing_maps = []} ins(");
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

/* Fails the one request at which the count reaches 0. */
static void *count_down(void *count, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (new_size) {
        return --*(int64_t *)count ? realloc(block, new_size) : NULL;
    }
    free(block);
    return NULL;
}

static irk_status read_and_print(irk_context *context, irk_string text, irk_buffer *out) {
    irk_module *module = NULL;
    irk_status status = irk_module_read(context, text.data, text.size, "in", 0, &module);
    status = status == IRK_OK ? irk_module_print(module, 0, irk_buffer_sink, out) : status;
    irk_module_destroy(module);
    return status;
}

Test(forms, a_failed_allocation_gives_no_output) {
    int64_t count = -1;
    irk_context *context = irk_context_create(count_down, &count);
    irk_buffer out = {.context = test_context()};
    for (size_t i = 0; i < IRK_COUNT_OF(programs); i++) {
        irk_string text = program(i);
        count = -1;
        cr_assert_eq(read_and_print(context, text, &out), IRK_OK); /* Loads the definitions. */
        for (int64_t failing = 1; count <= 0; failing += 3) {
            count = failing;
            out.size = 0;
            irk_status status = read_and_print(context, text, &out);
            cr_assert_eq(status, count > 0 ? IRK_OK : IRK_NO_MEMORY, "%s, allocation %d", programs[i],
                         (int)failing);
            cr_assert_eq(out.size != 0, status == IRK_OK);
        }
    }
    irk_buffer_free(&out);
    irk_context_destroy(context);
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
        if (kind->definition && (kind->definition->format.size || (kind->traits & IRK_TRAIT_CUSTOM_SYNTAX))) {
            cr_assert(irk_op_syntax_prepare(module, &arena, kind, &syntax));
            cr_expect(syntax.parse && syntax.print, "%s has no custom form", kind->name.data);
            count++;
        }
    }
    irk_arena_free(test_context(), &arena);
    cr_assert_gt(count, 0, "%s", dialect);
}

Test(forms, exist_for_every_op_of_the_core_dialects) {
    static const char *const dialects[] = {
        "builtin",   "arith",         "func",    "cf",      "scf",  "memref",     "math",
        "vector",    "gpu",           "amdgpu",  "rocdl",   "ub",   "index",      "tensor",
        "pdl",       "transform",     "linalg",  "affine",  "llvm", "tosa",       "bufferization",
        "async",     "ml_program",    "shard",   "xegpu",   "irdl", "pdl_interp", "spirv",
        "smt",       "wasmssa",       "nvvm",    "nvgpu",   "xevm", "complex",    "amx",
        "x86vector", "arm_neon",      "arm_sme", "arm_sve", "acc",  "omp",        "emitc",
        "shape",     "sparse_tensor", "mpi",     "ptr",     "quant"};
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
    TEST_ASSERT_CONTAINS(printed(module, 0), "llvm.add %0, %arg1 overflow<nsw, nuw> : i32");
}
