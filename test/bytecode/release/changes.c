/* The file of changes between releases. */
#include "bytecode/release/changes.h"
#include "ir/definitions/row.h"
#include "test/support/fixture.h"

static irk_release_changes parsed(const char *text) {
    irk_release_changes changes = {0};
    irk_status status = irk_release_changes_parse(test_context(), irk_string_of(text), "changes", &changes);
    cr_assert_eq(status, IRK_OK, "%s", test_diagnostics());
    return changes;
}

static void assert_refused(const char *text, const char *error) {
    irk_release_changes changes = {0};
    cr_assert_eq(irk_release_changes_parse(test_context(), irk_string_of(text), "changes", &changes),
                 IRK_MALFORMED, "%s", text);
    TEST_ASSERT_CONTAINS(test_diagnostics(), error);
}

static void assert_line_refused(const char *line, const char *error) {
    assert_refused(
        test_format("irkdef-releases 1\n; A comment.\nrelease 19\n added-result a.b\n%s\n added-result a.c\n",
                    line),
        test_format("changes:5:%s", error));
}

Test(changes, each_indented_line_of_the_embedded_file_is_a_change) {
    irk_release_changes changes = parsed(irk_release_changes_text);
    uint32_t change_count = 0;
    for (uint32_t release = IRK_OLDEST_RELEASE + 1; release <= IRK_NEWEST_RELEASE; release++) {
        change_count += changes.steps[release].count;
        cr_assert_eq(changes.steps[release].count != 0, irk_release_is_known(release), "release %u", release);
    }
    uint32_t line_count = 0;
    for (const char *at = strstr(irk_release_changes_text, "\n "); at; at = strstr(at + 1, "\n ")) {
        line_count += at[2] != ';';
    }
    cr_assert_eq(change_count, line_count);
    irk_release_changes_free(test_context(), &changes);
}

static bool has_op(irk_string name, uint32_t release) {
    return irk_definition_find(test_context(), name, release) != NULL;
}

static void assert_ops_exist(const irk_change *change, uint32_t release) {
    uint32_t before = irk_newest_of(IRK_KNOWN_RELEASES & (IRK_RELEASE(release) - 1));
    for (irk_string rest = irk_string_of(change->ops); rest.size;) {
        irk_string name = irk_string_split(&rest, ',');
        cr_expect(has_op(name, release) || has_op(name, before), "no %.*s in %u", IRK_SPELL(name), release);
    }
    if (change->kind == IRK_RENAMED_OP || change->kind == IRK_RETIRED_OP) {
        cr_expect(has_op(irk_string_of(change->old_name), before), "no %s in %u", change->old_name, before);
    }
}

Test(changes, the_embedded_file_names_only_ops_that_have_rows) {
    irk_release_changes changes = parsed(irk_release_changes_text);
    for (uint32_t release = IRK_OLDEST_RELEASE + 1; release <= IRK_NEWEST_RELEASE; release++) {
        for (uint32_t i = 0; i < changes.steps[release].count; i++) {
            assert_ops_exist(&changes.steps[release].items[i], release);
        }
    }
    irk_release_changes_free(test_context(), &changes);
}

Test(changes, quoted_values_lose_their_backslashes) {
    irk_release_changes changes =
        parsed("irkdef-releases 1\nrelease 20\n changed-value a.b,a.c old=\"0 : i64\" new=\"\\\"none\\\"\"");
    const irk_change *change = changes.steps[20].items;
    cr_assert_str_eq(change->ops, "a.b,a.c");
    cr_assert_str_eq(change->old_value, "0 : i64");
    cr_assert_str_eq(change->new_name, "new");
    cr_assert_str_eq(change->new_value, "\"none\"");
    irk_release_changes_free(test_context(), &changes);
}

Test(changes, a_misspelt_line_is_refused_with_its_number) {
    assert_line_refused(" renamed-opp a.b a.c", "2: error: 'renamed-opp' is no kind of change");
    assert_line_refused(" renamed-op a.b", "16: error: expected the op's new name");
    assert_line_refused(" added-result a.b a.c", "19: error: 'a.c' has no meaning here");
    assert_line_refused(" added-value a.b name", "18: error: expected ATTRIBUTE=VALUE");
    assert_line_refused(" renumbered-cases a.b kind 1 o", "30: error: expected a number from 0 to 255");
    assert_line_refused(" code a.b up=irk_swap",
                        "14: error: bytecode/release/structure.c lists no 'irk_swap'");
    assert_line_refused(" code a.b upp=irk_swap_operands", "11: error: 'upp' has no meaning here");
    assert_line_refused(" code a.b", "10: error: expected up=FUNCTION or down=FUNCTION");
    assert_line_refused("release 17", "9: error: expected a release after 19");
}

Test(changes, another_version_and_a_change_outside_a_release_are_refused) {
    assert_refused("irkdef-releases 2\n", "changes:1:18: error: expected 'irkdef-releases 1'");
    assert_refused("irkdef-releases 1\n added-result a.b\n", "changes:2:2: error: expected 'release'");
}

Test(changes, a_release_with_too_many_lines_is_refused) {
    const char *text = "irkdef-releases 1\nrelease 22\n";
    for (int i = 0; i <= IRK_MAX_STEP_CHANGES; i++) {
        text = test_format("%s added-result a.b\n", text);
    }
    assert_refused(text, "changes:66:14: error: a release can have at most 63 lines about ops");
}
