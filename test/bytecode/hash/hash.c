#include "irkit/hash.h"

#include "irkit/symbols.h"
#include "test/support/fixture.h"

static const char program[] = "func.func @f(%a: i32, %b: i32) -> i32 {\n"
                              "  %w = arith.constant dense_resource<w> : tensor<1xi32>\n"
                              "  %c = arith.subi %a, %b {x.d = [distinct[0]<>, distinct[1]<>]} : i32\n"
                              "  cf.br ^last(%c : i32)\n"
                              "^last(%r: i32):\n"
                              "  return %r : i32\n"
                              "}\n"
                              "{-# dialect_resources: {builtin: {w: \"0x0400000001020304\"}} #-}";

static const char *hash_of(irk_module *module, uint32_t flags) {
    irk_hash hash;
    cr_assert_eq(irk_module_hash(module, flags, &hash), IRK_OK, "%s", test_diagnostics());
    cr_assert(hash.follows_content);
    return test_format("%s", hash.hex);
}

static const char *replaced(const char *text, const char *old, const char *new) {
    const char *at = strstr(text, old);
    cr_assert(at, "%s", old);
    return test_format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

Test(hash, is_the_same_for_every_format_and_compressed) {
    const char *wanted = hash_of(test_compile(program), 0);
    for (int format = 0; format < 6; format++) {
        irk_string bytes = test_mlir_opt(irk_string_of(program),
                                         test_format("--emit-bytecode --emit-bytecode-version=%d", format));
        cr_assert_str_eq(hash_of(test_read(bytes), 0), wanted, "format %d", format);
    }
    irk_string packed =
        test_run(test_write(test_compile(program)), "irkit convert - -o - --canonical --compress").out;
    cr_assert_str_eq(hash_of(test_read(packed), 0), wanted);
}

Test(hash, covers_locations_only_if_asked) {
    irk_module *here = test_compile(program);
    irk_module *moved = test_compile(test_format("\n%s", program));
    cr_assert_str_eq(hash_of(here, 0), hash_of(moved, 0));
    cr_assert_str_neq(hash_of(here, IRK_HASH_LOCATIONS), hash_of(moved, IRK_HASH_LOCATIONS));
}

Test(hash, differs_for_each_change_of_meaning) {
    const char *changes[][2] = {
        {"%a, %b {", "%b, %a {"},       {"subi", "addi"}, {"%b {", "%b overflow<nsw> {"},
        {"distinct[1]", "distinct[0]"}, {"0304", "0305"}, {"return %r", "return %c"},
        {"@f", "private @f"},           {"x.d", "x.e"}};
    const char *original = hash_of(test_compile(program), 0);
    for (size_t i = 0; i < IRK_COUNT_OF(changes); i++) {
        cr_assert_str_neq(hash_of(test_compile(replaced(program, changes[i][0], changes[i][1])), 0), original,
                          "%s", changes[i][1]);
    }
}

Test(hash, tells_releases_apart_since_they_read_the_same_bytes_differently) {
    irk_string old = test_run(IRK_LITERAL("module {}"), "mlir-opt-19 --emit-bytecode").out;
    cr_assert_str_neq(hash_of(test_read(old), 0), hash_of(test_compile("module {}"), 0));
}

static void list_symbol(void *lines, irk_op symbol, const irk_hash *hash) {
    irk_buffer_format(lines, "%.*s=%s ", IRK_SPELL(irk_symbol_name(symbol)), hash->hex);
}

/* The names of the symbols whose hash differs between the two programs. */
static const char *changed_symbols(const char *before, const char *after) {
    irk_buffer lists[2] = {{.context = test_context()}, {.context = test_context()}};
    cr_assert_eq(irk_module_hash_symbols(test_compile(before), 0, list_symbol, &lists[0]), IRK_OK);
    cr_assert_eq(irk_module_hash_symbols(test_compile(after), 0, list_symbol, &lists[1]), IRK_OK);
    const char *names = "";
    for (irk_string rest = irk_buffer_string(&lists[0]); rest.size;) {
        irk_string line = irk_string_split(&rest, ' ');
        if (!irk_string_contains(irk_buffer_string(&lists[1]), line)) {
            names = test_format("%s%c", names, line.data[0]);
        }
    }
    irk_buffer_free(&lists[0]);
    irk_buffer_free(&lists[1]);
    return names;
}

Test(hash, of_a_symbol_covers_what_it_reaches_and_nothing_else) {
    const char *library = "module {\n"
                          "func.func @a() { call @b() : () -> () return }\n"
                          "func.func @b() { call @c() : () -> () return {x.b} }\n"
                          "func.func @c() { call @b() : () -> () call @d() : () -> () return }\n"
                          "func.func @d() { return {x.d} }\n"
                          "func.func @e() { return {x.e} }\n"
                          "func.func @u() { \"x.unknown\"() ({}) : () -> () return } }";
    cr_assert_str_eq(changed_symbols(library, replaced(library, "x.d", "x.z")), "abcdu");
    cr_assert_str_eq(changed_symbols(library, replaced(library, "x.b", "x.z")), "abcu");
    cr_assert_str_eq(changed_symbols(library, replaced(library, "x.e", "x.z")), "eu");
    cr_assert_str_eq(changed_symbols(library, replaced(library, "module", "module attributes {x.target}")),
                     "abcdeu");
}
