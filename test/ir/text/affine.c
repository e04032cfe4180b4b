#include "ir/entries/affine.h"
#include "ir/entries/spelling.h"
#include "test/ir/text/check.h"

static uint32_t roll(uint64_t *state, uint32_t sides) {
    *state = irk_hash_mix(*state, 1);
    return (uint32_t)(*state >> 33U) % sides;
}

static void append_expression(irk_buffer *text, uint64_t *state, uint32_t depth, bool is_symbolic) {
    static const char *const leaves[] = {"1", "2", "4", "3", "-2", "8", "-1", "m", "n", "i", "j", "i", "0"};
    static const char *const operators[] = {"+", "-", "+", "*", "*", "floordiv", "ceildiv", "mod"};
    if (!depth || !roll(state, 5)) {
        irk_buffer_append_text(text, leaves[roll(state, is_symbolic ? 9 : IRK_COUNT_OF(leaves))]);
        return;
    }
    uint32_t chosen = roll(state, IRK_COUNT_OF(operators));
    irk_buffer_append_text(text, "(");
    append_expression(text, state, depth - 1, is_symbolic);
    irk_buffer_format(text, " %s ", operators[chosen]);
    append_expression(text, state, chosen < 3 ? depth - 1 : roll(state, 4) / 3, is_symbolic || chosen >= 3);
    irk_buffer_append_text(text, ")");
}

Test(text_affine, random_expressions_simplify_as_in_mlir_opt) {
    irk_buffer text = {.context = test_context()};
    uint64_t state = 3;
    irk_buffer_append_text(&text, "\"x.op\"() {a = [unit");
    for (uint32_t i = 0; i < 3000; i++) {
        irk_buffer_append_text(&text, ", affine_map<(i, j)[m, n] -> (");
        append_expression(&text, &state, 1 + i % 4, false);
        irk_buffer_append_text(&text, ")>");
    }
    irk_buffer_append_text(&text, "]} : () -> ()");
    const char *ours = text_of(parse_text(irk_buffer_text(&text)), IRK_PRINT_GENERIC);
    const char *theirs = test_generic(irk_buffer_string(&text));
    irk_buffer_free(&text);
    for (irk_string left = irk_string_of(ours), right = irk_string_of(theirs); left.size;) {
        irk_string line = irk_string_split(&left, '\n');
        irk_string wanted = irk_string_split(&right, '\n');
        cr_assert(irk_string_equal(line, wanted), "%.*s\n%.*s", IRK_SPELL(line), IRK_SPELL(wanted));
    }
}

Test(text_affine, remainders_and_constraints_are_recognised) {
    assert_as_mlir_opt("\"x.op\"() {a = affine_map<(i, j)[n] -> (i - (i floordiv 4) * 4, i - (i floordiv n) "
                       "* n, 2 * j, -(i + j))>,"
                       "b = affine_set<(i)[n] : (i >= n, i <= 10, i * 2 == n + 1)>, c = affine_set<() : ()>,"
                       "d = affine_map<() -> ()>} : () -> ()",
                       IRK_PRINT_GENERIC);
}

static irk_affine map_of(irk_module *module, const char *body) {
    return irk_affine_of(module, irk_attribute_of_text(module, test_format("affine_map<%s>", body)));
}

Test(text_affine, permutations_are_told_apart) {
    irk_module *module = parse_text("module {}");
    irk_affine swapped = map_of(module, "(i, j) -> (j, i)");
    irk_affine last = map_of(module, "(i, j) -> (j)");
    irk_affine repeated = map_of(module, "(i, j, k) -> (j, i, j)");
    irk_affine with_zeros = map_of(module, "(i, j, k) -> (0, j, 0)");
    cr_assert(irk_affine_is_permutation(&swapped) && !irk_affine_is_identity(&swapped));
    cr_assert(irk_affine_is_minor_identity(&last) && !irk_affine_is_permutation(&last));
    cr_assert_not(irk_affine_is_projected_permutation(&repeated, true));
    cr_assert(irk_affine_is_projected_permutation(&with_zeros, true));
    cr_assert_not(irk_affine_is_projected_permutation(&with_zeros, false));
    cr_assert(irk_attribute_equal(module, irk_minor_identity_map(module, 2, 1),
                                  irk_attribute_of_text(module, "affine_map<(i, j) -> (j)>")));
}

Test(text_affine, strides_follow_from_any_linear_layout) {
    static const struct {
        const char *type;
        int64_t offset_and_strides[3];
    } cases[] = {
        {"memref<?x5xf32>", {0, 5, 1}},
        {"memref<4x?xf32>", {0, IRK_DYNAMIC, 1}},
        {"memref<4x5xf32, strided<[?, 2], offset: 7>>", {7, IRK_DYNAMIC, 2}},
        {"memref<4x5xf32, affine_map<(i, j) -> ((i * 5 + j) * 2 + 3)>>", {3, 10, 2}},
        {"memref<4x5xf32, affine_map<(i, j)[n, m] -> (i * n + j + m)>>", {IRK_DYNAMIC, IRK_DYNAMIC, 1}},
    };
    irk_module *module = parse_text("module {}");
    int64_t found[3];
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        cr_assert(irk_memref_strides(module, irk_type_of_text(module, cases[i].type), found, found + 1));
        cr_assert_arr_eq(found, cases[i].offset_and_strides, sizeof found, "%s", cases[i].type);
    }
    irk_type tiled = irk_type_of_text(module, "memref<4x5xf32, affine_map<(i, j) -> (i mod 2 + j)>>");
    cr_assert_not(irk_memref_strides(module, tiled, found, found + 1));
}
