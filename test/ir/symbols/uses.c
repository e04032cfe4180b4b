#include "ir/symbols/symbol.h"
#include "test/support/fixture.h"

static const char program[] =
    "module @m attributes {x.own = @top} {\n"
    "  func.func nested @f()\n"
    "  func.func nested @g()\n"
    "  \"x.inner\"() {a = @f, b = @g} : () -> ()\n"
    "}\n"
    "func.func private @top()\n"
    "func.func private @f()\n"
    "\"x.outer\"() {a = [{k = @m::@f}, @m::@f], b = @f, c = tensor<1xi8, @m::@g>} : () -> ()";

static void log_use(void *log, irk_op op, irk_attribute reference) {
    irk_buffer_format(log, "%.*s ", IRK_SPELL(irk_op_name(op)));
    irk_symbol_spell_reference(log, irk_op_module(op), reference);
    irk_buffer_append_text(log, "; ");
}

/* Of a symbol, or with none, of all. */
static const char *uses(irk_op symbol, irk_symbol_limit limit) {
    irk_buffer log = {.context = test_context()};
    bool is_known = symbol.index ? irk_symbol_visit_uses(symbol, limit, log_use, &log)
                                 : irk_symbol_visit_all_uses(limit, log_use, &log);
    const char *text = test_format("%s%s", irk_buffer_text(&log), is_known ? "" : "unknown");
    irk_buffer_free(&log);
    return text;
}

static irk_op child(irk_op table, const char *name) {
    return irk_symbol_lookup_name(NULL, table, irk_string_of(name));
}

Test(symbol_uses, a_nested_table_shows_its_attributes_and_hides_its_body) {
    irk_op root = irk_module_root(test_compile(program));
    cr_assert_str_eq(uses((irk_op){0}, irk_within_region(irk_op_region(root, 0))),
                     "builtin.module @top; x.outer @m::@f; x.outer @f; x.outer @m::@g; ");
    cr_assert_str_eq(uses((irk_op){0}, irk_within_op(child(root, "m"))), "builtin.module @top; ");
}

Test(symbol_uses, each_table_is_searched_for_its_own_spelling) {
    irk_module *module = test_compile(program);
    irk_op root = irk_module_root(module);
    irk_op inner = child(root, "m");
    cr_assert_str_eq(uses(child(inner, "f"), irk_within_op(root)), "x.inner @f; x.outer @m::@f; ");
    cr_assert_str_eq(uses(child(inner, "f"), irk_within_op(inner)), "x.inner @f; ");
    cr_assert_str_eq(uses(child(inner, "f"), irk_within_op(test_find(module, "x.outer"))),
                     "x.outer @m::@f; ");
    cr_assert_str_eq(uses(inner, irk_within_op(root)), "x.outer @m::@f; x.outer @m::@g; ");
    cr_assert(irk_symbol_is_known_unused(child(root, "f"), irk_within_op(test_find(module, "x.inner"))),
              "references cannot point outwards");
    cr_assert_not(irk_symbol_name_is_known_unused(IRK_LITERAL("g"), irk_within_op(inner)));
    cr_assert(irk_symbol_name_is_known_unused(IRK_LITERAL("top"), irk_within_op(inner)));
}

Test(symbol_uses, replacing_rewrites_one_component_at_any_depth) {
    irk_module *module = test_compile(program);
    irk_op root = irk_module_root(module);
    cr_assert_eq(irk_symbol_replace_uses(child(child(root, "m"), "f"), IRK_LITERAL("h"), irk_within_op(root)),
                 IRK_OK);
    cr_assert_eq(irk_symbol_replace_uses_of_name(IRK_LITERAL("m"), IRK_LITERAL("n"), irk_within_op(root)),
                 IRK_OK);
    const char *text = test_generic(test_write(module));
    TEST_ASSERT_CONTAINS(text, "{a = @h, b = @g}");
    TEST_ASSERT_CONTAINS(text, "{a = [{k = @n::@h}, @n::@h], b = @f, c = tensor<1xi8, @n::@g>}");
    TEST_ASSERT_CONTAINS(text, "sym_name = \"m\"");
}

Test(symbol_uses, text_is_scanned_outside_its_strings) {
    irk_module *module = test_compile("\"x.y\"() {a = #v.w<\"@f\", @f::@\"a b\", @fine, @\"f\">} : () -> ()");
    irk_op root = irk_module_root(module);
    cr_assert_str_eq(uses((irk_op){0}, irk_within_op(test_find(module, "x.y"))),
                     "x.y @f::@\"a b\"; x.y @fine; x.y @f; ");
    cr_assert_eq(irk_symbol_replace_uses_of_name(IRK_LITERAL("f"), IRK_LITERAL("1st"), irk_within_op(root)),
                 IRK_OK);
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)),
                         "#v.w<\"@f\", @\"1st\"::@\"a b\", @fine, @\"1st\">");
}

static void assert_unknown(irk_module *module, const char *cause) {
    irk_op root = irk_module_root(module);
    irk_string before = test_write(module);
    cr_assert_not(irk_symbol_name_is_known_unused(IRK_LITERAL("other"), irk_within_op(root)));
    cr_assert_eq(irk_symbol_replace_uses_of_name(IRK_LITERAL("f"), IRK_LITERAL("g"), irk_within_op(root)),
                 IRK_UNSUPPORTED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), cause);
    cr_assert(irk_string_equal(test_write(module), before));
    irk_symbol_users *users = NULL;
    cr_assert_eq(irk_symbol_users_create(NULL, root, &users), IRK_UNSUPPORTED);
}

Test(symbol_uses, a_possible_table_makes_them_unknown) {
    assert_unknown(test_compile("\"x.y\"() {a = @f} : () -> ()\n\"x.box\"() ({}) : () -> ()"),
                   "may be a symbol table");
}

/* mlir-opt's bytecode, as if the dialect had been called otherwise. */
static irk_module *compile_disguised(const char *text, const char *dialect) {
    irk_string bytes = test_keep(test_mlir_opt(irk_string_of(text), "--emit-bytecode"));
    char *name = memmem(bytes.data, bytes.size, dialect, strlen(dialect) + 1);
    cr_assert_not_null(name);
    name[0] = 'z';
    return test_read(bytes);
}

Test(symbol_uses, opaque_properties_make_them_unknown) {
    assert_unknown(
        compile_disguised("memref.global @g : memref<i8>\n\"x.y\"() {a = @f} : () -> ()", "memref"),
        "has properties that irkit has no definition");
}

Test(symbol_uses, an_opaque_attribute_makes_them_unknown) {
    assert_unknown(compile_disguised("\"x.y\"() {a = @f, b = [!quant.any<i8:f32>]} : () -> ()", "quant"),
                   "no codec");
}

Test(symbol_uses, the_user_map_counts_every_step_once_and_merges_on_replace) {
    irk_module *module = test_compile(program);
    irk_op root = irk_module_root(module);
    irk_op inner = child(root, "m");
    irk_symbol_tables *tables = irk_symbol_tables_create(test_context());
    irk_symbol_users *users = NULL;
    cr_assert_eq(irk_symbol_users_create(tables, root, &users), IRK_OK);
    cr_assert_eq(irk_symbol_user_count(users, inner), 1);
    cr_assert(irk_op_is(irk_symbol_user(users, child(inner, "f"), 0), "x.inner"));
    cr_assert(irk_op_is(irk_symbol_user(users, child(inner, "f"), 1), "x.outer"));

    cr_assert_eq(irk_symbol_users_replace(users, child(inner, "f"), IRK_LITERAL("g")), IRK_OK);
    cr_assert_eq(irk_symbol_user_count(users, child(inner, "f")), 0);
    cr_assert_eq(irk_symbol_user_count(users, child(inner, "g")), 2);
    cr_assert_eq(irk_symbol_users_replace(users, child(root, "f"), IRK_LITERAL("top")), IRK_OK);
    cr_assert_eq(irk_symbol_user_count(users, child(root, "top")), 2);
    TEST_ASSERT_CONTAINS(test_generic(test_write(module)), "{a = [{k = @m::@g}, @m::@g], b = @top,");
    irk_symbol_users_destroy(users);
    irk_symbol_tables_destroy(tables);
}
