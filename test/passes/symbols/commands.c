#include "ir/ops/body.h"
#include "irkit/link.h"
#include "irkit/symbols.h"
#include "test/support/fixture.h"

static const char program[] =
    "memref.global \"private\" @table : memref<2xi32> = dense_resource<secret_weights>\n"
    "func.func private @print(i32)\n"
    "module @lib { func.func @wanted() { return } func.func @spare() { return } }\n"
    "func.func @secret_entry() { %0 = memref.get_global @table : memref<2xi32> return }\n"
    "func.func @main(%x: i32) attributes {a = @lib::@wanted, b = @gone} { call @print(%x) : (i32) -> () "
    "return }\n"
    "{-# dialect_resources: { builtin: { secret_weights: \"0x040000005745494748545321\" } } #-}";

static irk_string bytecode(const char *text) {
    return test_mlir_opt(irk_string_of(text), "--emit-bytecode");
}

static bool holds(irk_string bytes, const char *part) {
    return irk_string_contains(bytes, irk_string_of(part));
}

Test(symbols_command, lists_each_symbol_with_its_references) {
    cr_assert_str_eq(
        test_run(bytecode(program), "irkit symbols -").out.data,
        "private  defined   memref.global   @table\n"
        "private  declared  func.func       @print\n"
        "public   defined   builtin.module  @lib\n"
        "public   defined   func.func       @lib::@wanted\n"
        "public   defined   func.func       @lib::@spare\n"
        "public   defined   func.func       @secret_entry -> @table\n"
        "public   defined   func.func       @main -> @lib::@wanted, @print, @gone (undefined)\n");
}

Test(symbols_command, json_and_dot_escape_names_and_admit_unknown_uses) {
    irk_string input =
        bytecode("func.func private @\"a\\\"b\"()\n"
                 "func.func @f() { call @\"a\\\"b\"() : () -> () \"x.box\"() ({}) : () -> () return }");
    const char *json = test_run(input, "irkit symbols - --json | tr -d ' \\n'").out.data;
    TEST_ASSERT_CONTAINS(json, "\"users_known\":false");
    TEST_ASSERT_CONTAINS(json, "{\"name\":\"a\\\"b\",\"path\":\"@\\\"a\\\\22b\\\"\",\"op\":\"func.func\","
                               "\"visibility\":\"private\",\"declaration\":true,\"users\":1,");
    cr_assert_str_eq(test_run(input, "irkit symbols - --dot").out.data,
                     "digraph symbols {\n"
                     "  n1 [label=\"@\\\"a\\\\22b\\\"\", style=dashed];\n"
                     "  n2 [label=\"@f\", shape=box];\n"
                     "  n2 -> n1;\n"
                     "  n2 -> unknown [style=dotted];\n"
                     "}\n");
}

Test(extract, ships_neither_the_names_nor_the_weights_of_the_rest) {
    cr_assert(holds(bytecode(program), "WEIGHTS!"));
    irk_string part = test_run(bytecode(program), "irkit extract - --symbol main -o -").out;
    test_assert_program(test_read(part),
                        "func.func private @print(i32)\n"
                        "module @lib { func.func @wanted() { return } }\n"
                        "func.func @main(%x: i32) attributes {a = @lib::@wanted, b = @gone} {\n"
                        "  call @print(%x) : (i32) -> () return }");
    cr_assert_not(holds(part, "secret") || holds(part, "spare") || holds(part, "WEIGHTS!"));
    cr_assert(
        holds(test_run(bytecode(program), "irkit extract - --symbol @secret_entry -o -").out, "WEIGHTS!"));
}

Test(extract, takes_nested_names_and_whole_tables) {
    irk_string one = test_run(bytecode(program), "irkit extract - --symbol lib::@spare -o -").out;
    test_assert_program(test_read(one), "module { module @lib { func.func @spare() { return } } }");
    cr_assert_eq(test_count(test_read(test_run(bytecode(program), "irkit extract - --symbol lib -o -").out),
                            "func.func"),
                 2);
}

Test(extract, names_a_missing_symbol) {
    test_result result = test_run(bytecode(program), "irkit extract - --symbol mian -o -");
    cr_assert_eq(result.status, 1);
    cr_assert_eq(result.out.size, 0);
    TEST_ASSERT_CONTAINS(result.err.data, "there is no symbol 'mian'");
}

Test(extract, leaves_other_bodies_undecoded) {
    irk_module *module = test_compile(program);
    irk_op root = irk_module_root(module);
    irk_op kept = irk_symbol_lookup_name(NULL, root, IRK_LITERAL("main"));
    const irk_body *other =
        irk_op_inner_body(irk_symbol_lookup_name(NULL, root, IRK_LITERAL("secret_entry")));
    cr_assert_eq(irk_extract(root, &kept, 1), IRK_OK);
    test_write(module);
    cr_assert_not(other->is_loaded);
}

static irk_status link_three(const char *first, const char *second, const char *third, irk_module **linked) {
    irk_module *modules[] = {test_compile(first), test_compile(second), test_compile(third)};
    *linked = modules[0];
    return irk_link(modules, 3);
}

Test(link, declarations_resolve_to_public_definitions_only) {
    irk_module *linked = NULL;
    cr_assert_eq(
        link_three("func.func private @f() { return }\nfunc.func @a() { call @f() : () -> () return }",
                   "func.func private @f()\nfunc.func private @f_0()\n"
                   "func.func @b() { call @f() : () -> () return }",
                   "module attributes {x.mark} { func.func @f() { return } func.func private @f_0() }",
                   &linked),
        IRK_OK, "%s", test_diagnostics());
    test_assert_program(
        linked, "module attributes {x.mark} {\n"
                "func.func private @f_1() { return }\nfunc.func @a() { call @f_1() : () -> () return }\n"
                "func.func private @f_0()\nfunc.func @b() { call @f() : () -> () return }\n"
                "func.func @f() { return } }");
}

Test(link, renaming_follows_references_into_types_and_text) {
    const char *user = "memref.global \"private\" @g : memref<i8> = dense<1>\n"
                       "func.func private @use(%t: tensor<1xi8, @g>) attributes {a = #x.y<@g>} { return }";
    irk_module *linked = NULL;
    cr_assert_eq(link_three(user, "", user, &linked), IRK_OK, "%s", test_diagnostics());
    test_assert_program(linked, test_format("%s\nmemref.global \"private\" @g_0 : memref<i8> = dense<1>\n"
                                            "func.func private @use_0(%%t: tensor<1xi8, @g_0>) attributes "
                                            "{a = #x.y<@g_0>} { return }",
                                            user));
}

Test(link, conflicts_are_refused_with_their_cause) {
    static const char *const cases[][3] = {
        {"func.func @f() { return }", "func.func @f() { return }", "is a second public definition"},
        {"func.func private @f(i32)", "func.func @f() { return }", "has another type"},
        {"func.func private @f()", "memref.global @f : memref<i8> = dense<1>", "is another kind of op"},
        {"module attributes {x.n = 1} {}", "module attributes {x.n = 2} {}", "another value for 'x.n'"},
        {"func.func @f() { return }", "func.func private @f() { \"x.box\"() ({}) : () -> () return }",
         "the uses of symbols are unknown"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_module *linked = NULL;
        cr_assert_neq(link_three(cases[i][0], "", cases[i][1], &linked), IRK_OK);
        TEST_ASSERT_CONTAINS(test_diagnostics(), cases[i][2]);
    }
}

Test(link, the_command_joins_releases_and_writes_the_first) {
    irk_string old =
        IRK_LITERAL("func.func private @half(i8) -> i8\n"
                    "func.func @main(%x: i8) -> i8 { %r = call @half(%x) : (i8) -> i8 return %r : i8 }");
    test_put_file("lib",
                  bytecode("func.func @half(%x: i8) -> i8 { %r = arith.shrui %x, %x : i8 return %r : i8 }"));
    test_result result = test_run(old, "mlir-opt-19 --emit-bytecode | irkit link - lib -o - | mlir-opt-19");
    cr_assert_eq(result.status, 0, "%s", result.err.data);
    TEST_ASSERT_CONTAINS(result.out.data, "arith.shrui");
    TEST_ASSERT_LACKS(result.out.data, "private");
}

static const char *vhlo_function(const char *name, const char *visibility, const char *callee) {
    const char *call =
        callee ? test_format("\"vhlo.call_v1\"() <{callee = #vhlo.string_v1<\"%s\">}> : () -> ()", callee)
               : "";
    return test_format(
        "\"vhlo.func_v1\"() <{arg_attrs = #vhlo.array_v1<[]>, res_attrs = #vhlo.array_v1<[]>,\n"
        "function_type = #vhlo.type_v1<!vhlo.func_v1<(()) -> ()>>, sym_name = #vhlo.string_v1<\"%s\">,\n"
        "sym_visibility = #vhlo.string_v1<\"%s\">}> ({ %s \"vhlo.return_v1\"() : () -> () }) : () -> ()\n",
        name, visibility, call);
}

Test(extract, follows_the_strings_that_vhlo_has_for_names) {
    irk_string text = irk_string_of(test_format("%s%s%s", vhlo_function("main", "", "helper"),
                                                vhlo_function("helper", "private", NULL),
                                                vhlo_function("secret", "public", NULL)));
    test_result part = test_run(text, "irkit convert - -o - | irkit extract - --symbol main -o -");
    cr_assert_eq(part.status, 0, "%s", part.err.data);
    cr_assert_not(holds(part.out, "secret"));
    cr_assert_str_eq(test_run(part.out, "irkit symbols -").out.data,
                     "public   defined   vhlo.func_v1  @main -> @helper\n"
                     "private  defined   vhlo.func_v1  @helper\n");
}

Test(link, renames_the_strings_that_vhlo_has_for_names) {
    const char *helper = vhlo_function("helper", "private", NULL);
    test_put_file("a", irk_string_of(test_format("%s%s", vhlo_function("a", "public", "helper"), helper)));
    test_put_file("b", irk_string_of(test_format("%s%s", vhlo_function("b", "public", "helper"), helper)));
    TEST_ASSERT_CONTAINS(test_run(IRK_LITERAL(""), "irkit link a b -o - | irkit symbols -").out.data,
                         "@b -> @helper_0\n");
}
