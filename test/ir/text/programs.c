/* Ops, regions, names and whole files. */
#include "test/ir/text/check.h"

#include <stdlib.h>

static const char graph[] =
    "\"x.outer\"() <1> ({\n"
    "^entry(%a: i32):\n"
    "  \"x.br\"()[^second, ^first, ^second] : () -> ()\n"
    "^early:\n"
    "  \"x.end\"(%later#1) : (i8) -> ()\n"
    "^first:\n"
    "  %later:2, %third = \"x.three\"(%a) <[1]> ({}, {^empty:}) {d} : (i32) -> (i1, i8, f32)\n"
    "  \"x.br\"(%third)[^second, ^early] : (f32) -> ()\n"
    "^second(%b: i1, %c: i1):\n"
    "  \"x.nest\"() ({ %v = \"x.v\"(%c, %v) : (i1, i2) -> i2 }, { %v = \"x.v\"() : () -> (() -> ()) }) : () "
    "-> ()\n"
    "^unreached:\n"
    "  \"x.end\"() : () -> ()\n"
    "}) : () -> ()\n";

static const char function[] = "func.func @f(%x: i32 {x.a}) -> i32 {\n"
                               "  %one = arith.constant 1 : i32 // \xC3\xA9\n"
                               "  %again = arith.constant 1 : i32\n"
                               "  %y = \"arith.addi\"(%x, %one) {note = #x.a<1,\n2>} : (i32, i32) -> i32\n"
                               "  return %y : i32\n"
                               "}\n";

Test(text_programs, blocks_results_and_early_uses) {
    assert_as_mlir_opt(graph, IRK_PRINT_GENERIC | IRK_PRINT_LOCATIONS);
    assert_as_mlir_opt(graph, 0);
}

Test(text_programs, custom_and_generic_ops_mix) {
    assert_as_mlir_opt(function, IRK_PRINT_LOCATIONS);
    assert_as_mlir_opt(test_format("module @a {%s}\nmodule @b {%s}", function, function), IRK_PRINT_GENERIC);
}

Test(text_programs, ops_get_a_module_unless_they_are_one) {
    assert_as_mlir_opt("// nothing", IRK_PRINT_LOCATIONS);
    assert_as_mlir_opt("!t = i1\nmodule attributes {x.a = !t} {}\n#unused = 1", IRK_PRINT_LOCATIONS);
    assert_as_mlir_opt("module {}\n\"x.op\"() : () -> ()", IRK_PRINT_LOCATIONS);
}

Test(text_programs, an_empty_file_is_an_empty_module_with_a_warning) {
    cr_assert_str_eq(text_of(parse_text(""), 0), "module {\n}\n");
    TEST_ASSERT_CONTAINS(test_diagnostics(), "warning: the input is empty");
}

Test(text_programs, inherent_attributes_may_stand_in_either_dictionary) {
    assert_as_mlir_opt(
        "%0 = \"arith.constant\"() {value = 1 : i32, x.y} : () -> i32\n"
        "%1 = \"memref.alloc\"() {operand_segment_sizes = array<i32: 0, 0>} : () -> memref<f32>",
        IRK_PRINT_GENERIC);
}

Test(text_programs, an_unknown_property_is_refused) {
    assert_refused(IRK_LITERAL("\"builtin.module\"() <{nonsense = 1}> ({^bb0:}) : () -> ()"), IRK_MALFORMED,
                   "1:21: error: 'builtin.module' has no property 'nonsense'");
}

static const char *replace(const char *text, char old, const char *replacement) {
    irk_buffer changed = {.context = test_context()};
    for (; *text; text++) {
        irk_buffer_append_string(&changed, *text == old ? irk_string_of(replacement) : (irk_string){text, 1});
    }
    const char *kept = test_keep(irk_buffer_string(&changed)).data;
    irk_buffer_free(&changed);
    return kept;
}

Test(text_programs, the_way_a_file_was_saved_changes_nothing) {
    const char *wanted = text_of(parse_text(function), IRK_PRINT_LOCATIONS);
    const char *forms[] = {test_format("\xEF\xBB\xBF%s", function), replace(function, '\n', "\r\n"),
                           replace(function, ' ', "\t"),
                           test_format("%.*s", (int)strlen(function) - 1, function)};
    for (size_t i = 0; i < IRK_COUNT_OF(forms); i++) {
        cr_assert_str_eq(text_of(parse_text(forms[i]), IRK_PRINT_LOCATIONS), wanted, "form %zu", i);
    }
}

Test(text_programs, threads_change_nothing) {
    irk_buffer text = {.context = test_context()};
    irk_buffer_append_text(&text, "%c = arith.constant 1 : i32\n");
    for (uint32_t i = 0; i < 100; i++) {
        irk_buffer_format(
            &text,
            "func.func @f%u() attributes {x.m = affine_map<(i) -> (i + %u)>, x.d = distinct[%u]<>} {\n"
            "  %%0 = arith.constant 1 : i32\n  return\n}\n%%v%u = \"x.use\"(%%c) : (i32) -> i1\n",
            i, 100 - i % 7, 100 - i / 2, i);
    }
    irk_context_set_thread_count(test_context(), 4);
    assert_as_mlir_opt(irk_buffer_text(&text), IRK_PRINT_LOCATIONS);
    assert_as_mlir_opt(irk_buffer_text(&text), IRK_PRINT_GENERIC);
    irk_buffer_free(&text);
}

/* Functions enough for several chunks, with `oddity` among them. */
static const char *many_functions(const char *oddity) {
    irk_buffer text = {.context = test_context()};
    irk_buffer_append_text(&text, "#early = loc(\"early\")\n");
    for (uint32_t i = 0; i < 1000; i++) {
        irk_buffer_format(&text,
                          "func.func @f%u(%%x: i32 loc(#early)) -> i32 {\n  cf.br ^b loc(#late)\n^a:\n  "
                          "return %%y : i32\n^b:\n"
                          "  %%y = \"x.op%u\"(%%x) ({\n}) {n = %u} : (i32) -> i32\n  cf.br ^a\n}\n%s",
                          i, i % 50, i, i == 600 ? oddity : "");
    }
    irk_buffer_append_text(&text, "#late = loc(\"late\")\n");
    const char *kept = test_keep(irk_buffer_string(&text)).data;
    irk_buffer_free(&text);
    return kept;
}

Test(text_programs, threads_parse_what_one_does) {
    static const char *const oddities[] = {
        "",
        "%v = \"x.v\"() : () -> i1\n\"x.use\"(%v) : (i1) -> ()\n",
        "#middle = 1\n\"x.op\"() {a = #middle} : () -> ()\n",
        "\"x.op\"() {a = distinct[0]<>, b = dense_resource<r> : tensor<1xi8>} : () -> ()\n",
        "memref.global @a : memref<1xi8> = dense<1>\nmemref.global @b : memref<1xi8> = dense<\"0x02\">\n",
    };
    for (size_t i = 0; i < IRK_COUNT_OF(oddities); i++) {
        const char *text = many_functions(oddities[i]);
        irk_context_set_thread_count(test_context(), 1);
        irk_string wanted = test_write(parse_text(text));
        irk_context_set_thread_count(test_context(), 3);
        cr_assert(irk_string_equal(test_write(parse_text(text)), wanted), "%s", oddities[i]);
    }
    assert_as_mlir_opt(many_functions(""), IRK_PRINT_LOCATIONS);
    assert_refused(irk_string_of(many_functions("module { oops }\n")), IRK_MALFORMED,
                   "in:5411:10: error: the op 'oops'");
}

Test(text_programs, one_op_prints_with_the_names_of_the_whole) {
    irk_buffer text = {.context = test_context()};
    cr_assert_eq(irk_op_print(test_find(parse_text(function), "arith.addi"), 0, irk_buffer_sink, &text),
                 IRK_OK);
    cr_assert_str_eq(irk_buffer_text(&text), "%0 = arith.addi %arg0, %c1_i32 {note = #x.a<1,\n2>} : i32\n");
    irk_buffer_free(&text);
}

/* Renaming a dialect in mlir-opt's bytecode leaves binary entries and properties that nobody can read. */
Test(text_programs, what_cannot_be_decoded_is_marked_and_not_read_back) {
    irk_string bytes = test_mlir_opt(IRK_LITERAL("%0 = arith.constant 1 : i8\n"
                                                 "\"x.op\"() {a = !quant.uniform<i8:f32, 2.0>} : () -> ()"),
                                     "--emit-bytecode");
    const char *const dialects[] = {"arith", "quant"};
    for (size_t i = 0; i < IRK_COUNT_OF(dialects); i++) {
        *(char *)memmem(bytes.data, bytes.size, dialects[i], strlen(dialects[i])) = 'z';
    }
    const char *text = text_of(test_read(bytes), 0);
    TEST_ASSERT_CONTAINS(text, "\"zrith.constant\"() <#irkit.opaque_properties<\"0x");
    TEST_ASSERT_CONTAINS(text, "{a = !irkit.opaque<\"zuant\", \"0x");
    test_mlir_opt(irk_string_of(text), "");
    assert_refused(irk_string_of(text), IRK_MALFORMED,
                   "in:2:28: error: this marks a value that irkit could not decode");
}

static void *allocate_until(void *user, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return --*(int64_t *)user == 0 ? NULL : realloc(block, new_size);
}

Test(text_programs, any_allocation_may_fail) {
    const char *text = test_format(
        "%s%s\"x.op\"() {a = [affine_map<(i) -> (i + 1)>, sparse<[[0]], [1.5]> : tensor<2xf32>, -1 : i200,"
        "distinct[0]<\"\\n\">, dense_resource<r> : tensor<1xi8>, #x.a<#l>]} : () -> () loc(#l)\n"
        "#l = loc(fused[\"a\", \"b\"])\n{-# dialect_resources: {builtin: {r: \"0x0100000001\"}} #-}",
        graph, function);
    const char *wanted = text_of(parse_text(text), IRK_PRINT_LOCATIONS);
    int64_t left = -1;
    irk_context *context = irk_context_create(allocate_until, &left);
    irk_status status = IRK_NO_MEMORY;
    for (int64_t failing = 1; status != IRK_OK; failing++) {
        left = failing;
        irk_module *module = NULL;
        irk_buffer printed = {.context = test_context()};
        status = irk_module_read(context, text, strlen(text), "<stdin>", 0, &module);
        if (status == IRK_OK) {
            status = irk_module_print(module, IRK_PRINT_LOCATIONS, irk_buffer_sink, &printed);
        }
        cr_assert_eq(status, left > 0 ? IRK_OK : IRK_NO_MEMORY, "allocation %d", (int)failing);
        cr_assert_str_eq(irk_buffer_text(&printed), status == IRK_OK ? wanted : "");
        irk_buffer_free(&printed);
        irk_module_destroy(module);
    }
    irk_context_destroy(context);
}

Test(text_programs, the_command_prints_what_mlir_opt_does) {
    test_result result = test_run(irk_string_of(function), "irkit print - --generic --locations");
    cr_assert_eq(result.status, 0);
    cr_assert_str_eq(
        result.out.data,
        test_mlir_opt(irk_string_of(function), "--mlir-print-op-generic --mlir-print-debuginfo").data);
}
