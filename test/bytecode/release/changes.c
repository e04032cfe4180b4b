/* The records of changes between releases. */
#include "ir/definitions/changes.h"

#include "dialects/common/built_in.h"
#include "irkit/definition.h"
#include "test/support/fixture.h"

static irk_status load(const char *text) {
    const char *file = test_format("irkdef 2\ndialect a\n%s", text);
    return irk_context_load_dialect(test_context(), file, strlen(file), "changes");
}

static const irk_changes *changes_of(const char *dialect, uint32_t release) {
    return irk_changes_find(test_context(), irk_dialect_facts_of(test_context(), irk_string_of(dialect)).file,
                            release);
}

static void assert_line_refused(const char *line, const char *error) {
    cr_assert_eq(load(test_format("changes 19\n added-result a.b\n%s\n added-result a.c\n", line)),
                 IRK_MALFORMED, "%s", line);
    TEST_ASSERT_CONTAINS(test_diagnostics(), test_format("changes:5:%s", error));
}

static bool has_op(irk_string name, uint32_t release) {
    return irk_definition_find(test_context(), name, release) != NULL;
}

static void assert_ops_exist(const irk_change *change, uint32_t release) {
    uint32_t before = irk_newest_of(IRK_KNOWN_RELEASES & (IRK_RELEASE(release) - 1));
    for (irk_string rest = irk_string_of(change->ops); rest.size;) {
        irk_string name = irk_string_split(&rest, ',');
        bool is_all = irk_string_is(name, "*");
        cr_expect(is_all || has_op(name, release) || has_op(name, before), "no %.*s in %u", IRK_SPELL(name),
                  release);
    }
    if (change->kind == IRK_RENAMED_OP || change->kind == IRK_RETIRED_OP) {
        cr_expect(has_op(irk_string_of(change->old_name), before), "no %s in %u", change->old_name, before);
    }
}

Test(changes, the_built_in_ones_name_only_ops_that_have_rows) {
    uint32_t count = 0;
    for (size_t i = 0; i < irk_built_in_dialect_count; i++) {
        const char *dialect = irk_built_in_dialects[i].name;
        bool follows_releases =
            irk_dialect_facts_of(test_context(), irk_string_of(dialect)).axis == &irk_mlir_axis;
        for (uint32_t release = IRK_OLDEST_RELEASE + 1; follows_releases && release <= IRK_NEWEST_RELEASE;
             release++) {
            const irk_changes *changes = changes_of(dialect, release);
            for (uint32_t j = 0; j < changes->count; j++, count++) {
                assert_ops_exist(&changes->items[j], release);
            }
        }
    }
    cr_assert_gt(count, 100);
}

Test(changes, quoted_values_lose_their_backslashes) {
    cr_assert_eq(load("changes 20\n changed-value a.b,a.c old=\"0 : i64\" new=\"\\\"none\\\"\""), IRK_OK);
    const irk_change *change = changes_of("a", 20)->items;
    cr_assert_str_eq(change->ops, "a.b,a.c");
    cr_assert_str_eq(change->old_value, "0 : i64");
    cr_assert_str_eq(change->new_name, "new");
    cr_assert_str_eq(change->new_value, "\"none\"");
}

Test(changes, a_misspelt_line_is_refused_with_its_number) {
    assert_line_refused(" renamed-opp a.b a.c", "2: error: 'renamed-opp' is no kind of change");
    assert_line_refused(" renamed-op a.b", "16: error: expected the op's new name");
    assert_line_refused(" added-result a.b a.c", "19: error: 'a.c' has no meaning here");
    assert_line_refused(" added-value a.b name", "18: error: expected ATTRIBUTE=VALUE");
    assert_line_refused(" renumbered-cases a.b kind 1 o", "30: error: expected a number from 0 to 255");
    assert_line_refused(" code a.b up=swap_operands",
                        "14: error: the dialect has no function 'swap_operands'");
    assert_line_refused(" code a.b upp=swap_operands", "11: error: 'upp' has no meaning here");
    assert_line_refused(" code a.b", "10: error: expected up=FUNCTION or down=FUNCTION");
    assert_line_refused("changes 19", "1: error: 'changes' is defined twice");
    assert_line_refused("changes 16", "9: error: expected one known version, and not the oldest");
    assert_line_refused("changes 20-21", "9: error: expected one known version");
}

Test(changes, a_release_with_too_many_lines_is_refused) {
    const char *text = "changes 22\n";
    for (int i = 0; i <= IRK_MAX_STEP_CHANGES; i++) {
        text = test_format("%s added-result a.b\n", text);
    }
    cr_assert_eq(load(text), IRK_MALFORMED);
    TEST_ASSERT_CONTAINS(test_diagnostics(),
                         "changes:67:14: error: a dialect can have at most 63 changes in one version");
}
