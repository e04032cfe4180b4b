#include "ir/ops/builder.h"
#include "irkit/symbols.h"
#include "test/support/fixture.h"

static const char program[] =
    "func.func private @f()\n"
    "func.func private @f_1()\n"
    "module @lib { module @inner { func.func nested @g() } func.func private @f() }\n"
    "func.func @main() { call @f() : () -> () return }";

static irk_attribute reference(irk_module *module, const char *path) {
    irk_string names[4];
    uint32_t count = 0;
    for (irk_string rest = irk_string_of(path); rest.size;) {
        names[count++] = irk_string_split(&rest, '/');
    }
    return irk_symbol_reference(module, names, count);
}

static irk_op find(irk_module *module, const char *path) {
    return irk_symbol_lookup(NULL, irk_module_root(module), reference(module, path));
}

static const char *name_of(irk_op symbol) {
    return test_keep(irk_symbol_name(symbol)).data;
}

static irk_op detached_copy(irk_op op) {
    return irk_op_clone(op, (irk_position){.block = {.body = op.body}}, NULL);
}

Test(symbol_table, nested_references_resolve_alike_with_and_without_an_index) {
    irk_module *module = test_compile(program);
    irk_symbol_tables *tables = irk_symbol_tables_create(test_context());
    irk_symbol_tables *const choices[] = {NULL, tables};
    for (size_t i = 0; i < 2; i++) {
        irk_op root = irk_module_root(module);
        cr_assert_str_eq(name_of(irk_symbol_lookup(choices[i], root, reference(module, "lib/inner/g"))), "g");
        cr_assert_eq(irk_symbol_lookup(choices[i], root, reference(module, "g")).index, 0);
        cr_assert_eq(irk_symbol_lookup(choices[i], root, reference(module, "main/f")).index, 0,
                     "main is no table");
        irk_op steps[3];
        cr_assert_eq(irk_symbol_lookup_steps(choices[i], root, reference(module, "lib/inner/x"), steps), 2);
        cr_assert_str_eq(name_of(steps[1]), "inner");
    }
    irk_symbol_tables_destroy(tables);
}

Test(symbol_table, lookup_from_an_op_never_searches_outer_tables) {
    irk_module *module = test_compile(program);
    cr_assert(IRK_SAME(irk_symbol_lookup_from(NULL, find(module, "lib/f"), reference(module, "f")),
                       find(module, "lib/f")));
    cr_assert_eq(irk_symbol_lookup_from(NULL, find(module, "lib/f"), reference(module, "main")).index, 0);
}

Test(symbol_table, a_possible_table_hides_the_nearest_one) {
    irk_module *module = test_compile("\"x.box\"() ({ \"x.in\"() : () -> () }) : () -> ()\n"
                                      "\"x.pair\"() ({ \"x.left\"() : () -> () }, {}) : () -> ()");
    cr_assert_eq(irk_symbol_nearest_table(test_find(module, "x.in")).index, 0);
    cr_assert_eq(irk_symbol_nearest_table(test_find(module, "x.box")).index, 0);
    cr_assert(IRK_SAME(irk_symbol_nearest_table(test_find(module, "x.left")), irk_module_root(module)));
}

Test(symbol_table, clashes_share_one_counter) {
    irk_module *module = test_compile(program);
    irk_symbol_table *table = irk_symbol_table_create(irk_module_root(module));
    const char *const stems[] = {"f", "f", "main"};
    const char *const expected[] = {"f_0", "f_2", "main_3"};
    for (size_t i = 0; i < 3; i++) {
        irk_op copy = detached_copy(find(module, stems[i]));
        irk_string name;
        cr_assert_eq(irk_symbol_table_insert(table, &copy, (irk_op){0}, &name), IRK_OK);
        cr_assert(irk_string_is(name, expected[i]));
        cr_assert_eq(irk_op_next(copy).index, 0);
        cr_assert_eq(irk_symbol_table_insert(table, &copy, (irk_op){0}, &name), IRK_OK);
        cr_assert(irk_string_is(name, expected[i]), "inserting it again changes nothing");
    }
    irk_op foreign = find(module, "lib/f");
    cr_assert_eq(irk_symbol_table_insert(table, &foreign, (irk_op){0}, NULL), IRK_INVALID);
    irk_symbol_table_destroy(table);
}

Test(symbol_table, a_hundred_thousand_symbols_may_share_a_stem) {
    irk_module *module = test_compile("memref.global \"private\" @g : memref<i8>");
    irk_symbol_table *table = irk_symbol_table_create(irk_module_root(module));
    irk_op model = find(module, "g");
    irk_op copy = model;
    for (uint32_t i = 0; i < 100000; i++) {
        copy = detached_copy(model);
        irk_symbol_table_insert(table, &copy, (irk_op){0}, NULL);
    }
    cr_assert_str_eq(name_of(copy), "g_99999");
    irk_symbol_table_destroy(table);
}

Test(symbol_table, erasing_a_namesake_keeps_the_entry) {
    irk_module *module = test_compile(program);
    irk_symbol_table *table = irk_symbol_table_create(irk_module_root(module));
    irk_op original = find(module, "f");
    cr_assert(irk_symbol_table_erase(table, irk_op_clone(original, irk_after(original), NULL)));
    cr_assert(IRK_SAME(irk_symbol_table_lookup(table, IRK_LITERAL("f")), original));
    irk_symbol_table_remove(table, original);
    cr_assert_eq(irk_symbol_table_lookup(table, IRK_LITERAL("f")).index, 0);
    cr_assert_not(irk_op_is_erased(original));
    irk_symbol_table_destroy(table);
}

Test(symbol_table, renaming_rewrites_uses_and_avoids_other_tables) {
    irk_module *module = test_compile(program);
    irk_symbol_table *table = irk_symbol_table_create(irk_module_root(module));
    irk_symbol_table *other =
        irk_symbol_table_create(irk_module_root(test_compile("func.func private @f_0()")));
    const irk_symbol_table *others[] = {other};
    irk_op symbol = find(module, "f");
    cr_assert_eq(irk_symbol_table_rename(table, symbol, IRK_LITERAL("main")), IRK_INVALID);
    cr_assert_eq(irk_symbol_table_rename_to_unique(table, symbol, others, 1), IRK_OK);
    cr_assert(IRK_SAME(irk_symbol_table_lookup(table, IRK_LITERAL("f_2")), symbol));
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "callee = @f_2");
    irk_symbol_table_destroy(table);
    irk_symbol_table_destroy(other);
}

Test(symbol_table, a_collection_is_stale_until_invalidated) {
    irk_module *module = test_compile(program);
    irk_op root = irk_module_root(module);
    irk_symbol_tables *tables = irk_symbol_tables_create(test_context());
    irk_symbol_set_name(irk_symbol_lookup_name(tables, root, IRK_LITERAL("f_1")), IRK_LITERAL("new"));
    cr_assert_eq(irk_symbol_lookup_name(tables, root, IRK_LITERAL("new")).index, 0);
    irk_symbol_tables_invalidate(tables, root);
    cr_assert_neq(irk_symbol_lookup_name(tables, root, IRK_LITERAL("new")).index, 0);
    irk_symbol_tables_destroy(tables);
}

Test(symbol_table, public_is_the_absence_of_a_visibility) {
    irk_module *module = test_compile(program);
    irk_op symbol = find(module, "lib/inner/g");
    cr_assert_eq(irk_symbol_visibility(symbol), IRK_NESTED);
    irk_symbol_set_visibility(symbol, IRK_PUBLIC);
    cr_assert_eq(irk_op_attribute(symbol, IRK_SYMBOL_VISIBILITY).id, 0);
    cr_assert_eq(irk_symbol_verify(symbol), IRK_INVALID, "a declaration is not public");

    irk_string text = IRK_LITERAL("private @f");
    cr_assert(irk_string_is(irk_attribute_string(module, irk_visibility_parse(module, &text)), "private"));
    cr_assert(irk_string_is(text, " @f"));
    text = IRK_LITERAL("publicity");
    cr_assert_eq(irk_visibility_parse(module, &text).id, 0);
    cr_assert_eq(text.size, 9);
}

static void log_table(void *log, irk_op table, bool are_all_uses_visible) {
    irk_buffer_format(log, "%.*s=%d ", IRK_SPELL(irk_symbol_name(table)), are_all_uses_visible);
}

Test(symbol_table, uses_are_all_visible_from_a_private_table_down) {
    irk_module *module =
        test_compile("module @top { module @open {}\n"
                     "module @shut attributes {sym_visibility = \"private\"} { module @deep {} }\n"
                     "func.func @f() { builtin.module { module @local {} } return } }");
    irk_buffer log = {.context = test_context()};
    irk_symbol_walk_tables(irk_module_root(module), false, log_table, &log);
    cr_assert_str_eq(irk_buffer_text(&log), "open=0 deep=1 shut=1 local=1 =1 top=0 ");
    irk_buffer_free(&log);
}

Test(symbol_table, a_redefinition_points_at_both_definitions) {
    irk_module *module = test_compile(program);
    irk_symbol_set_name(find(module, "f_1"), IRK_LITERAL("f"));
    cr_assert_eq(irk_symbol_table_verify(NULL, irk_module_root(module)), IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(), ":2:1: error: redefinition of symbol named 'f'");
    TEST_ASSERT_CONTAINS(test_diagnostics(), ":1:1: note:");
}
