/* Real files of each release; see cases/README.md. */
#include "bytecode/release/convert.h"
#include "irkit/compare.h"
#include "irkit/release.h"
#include "irkit/summary.h"
#include "test/support/fixture.h"

#include <glob.h>
#include <unistd.h>

static const uint32_t releases[] = {16, 17, 19, 20, 21, 22};

static const char *file_of(const char *folder, uint32_t release, const char *extension) {
    const char *path = test_format("%s%u.%s", folder, release, extension);
    return access(path, F_OK) == 0 ? path : NULL;
}

static uint32_t format_for(uint32_t release) {
    return release == 16 ? 0 : 6;
}

static void assert_same(irk_module *got, const char *wanted_path, const char *source_path) {
    irk_buffer difference = {.context = test_context()};
    bool is_equal = false;
    irk_module *wanted = test_read(test_get_file(wanted_path));
    cr_assert_eq(irk_module_compare(got, wanted, 0, irk_buffer_sink, &difference, &is_equal), IRK_OK);
    cr_assert(is_equal, "%s is not %s:\n%s", source_path, wanted_path, irk_buffer_text(&difference));
    cr_assert_eq(irk_module_release(got), irk_module_release(wanted));
    irk_buffer_free(&difference);
}

/* Calls `check` for each file, and returns the sum of its results. */
static uint32_t for_each_file(uint32_t (*check)(const char *folder, const char *path)) {
    glob_t folders;
    cr_assert_eq(glob(IRK_SOURCE_DIR "/test/bytecode/release/cases/*/", 0, NULL, &folders), 0);
    uint32_t count = 0;
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        for (size_t j = 0; j < IRK_COUNT_OF(releases); j++) {
            const char *path = file_of(folders.gl_pathv[i], releases[j], "mlirbc");
            count += path ? check(folders.gl_pathv[i], path) : 0;
        }
    }
    globfree(&folders);
    return count;
}

static uint32_t check_conversions(const char *folder, const char *path) {
    uint32_t count = 0;
    for (size_t i = 0; i < IRK_COUNT_OF(releases); i++) {
        const char *wanted = file_of(folder, releases[i], "mlirbc");
        if (wanted) {
            irk_module *module = test_read(test_get_file(path));
            cr_assert_eq(irk_module_convert_release(module, releases[i], 0), IRK_OK, "%s: %s", path,
                         test_diagnostics());
            assert_same(test_read(test_write_as(module, format_for(releases[i]), 0)), wanted, path);
            count++;
        }
    }
    return count;
}

Test(cases, convert_to_what_the_other_release_writes) {
    cr_assert_gt(for_each_file(check_conversions), 700);
}

static uint32_t check_refusals(const char *folder, const char *path) {
    uint32_t count = 0;
    for (size_t i = 0; i < IRK_COUNT_OF(releases); i++) {
        if (file_of(folder, releases[i], "refuse")) {
            irk_module *module = test_read(test_get_file(path));
            cr_assert_eq(irk_module_convert_release(module, releases[i], 0), IRK_UNSUPPORTED, "%s to %u",
                         path, releases[i]);
            count++;
        }
    }
    return count;
}

Test(cases, refuse_what_the_other_release_cannot_express) {
    cr_assert_gt(for_each_file(check_refusals), 50);
}

static uint32_t check_raising(const char *folder, const char *path) {
    irk_module *module = test_read(test_get_file(path));
    cr_assert_eq(irk_module_raise_release(module), IRK_OK);
    assert_same(module, file_of(folder, 22, "mlirbc"), path);
    cr_assert_eq(irk_module_restore_release(module, 0), IRK_OK, "%s: %s", path, test_diagnostics());
    irk_module *written = test_read(test_write(module));
    assert_same(written, path, path);
    cr_assert(
        irk_string_equal(irk_module_producer(written), irk_module_producer(test_read(test_get_file(path)))));
    return 1;
}

Test(cases, are_raised_to_the_newest_release_and_restored) {
    cr_assert_gt(for_each_file(check_raising), 150);
}

static bool converts(const char *path, uint32_t release) {
    irk_module *module = test_read(test_get_file(path));
    uint32_t format = irk_format_for_release(module, release);
    irk_buffer out = {.context = test_context()};
    bool is_done = irk_module_convert_release(module, release, 0) == IRK_OK &&
                   irk_module_write(module, format, 0, irk_buffer_sink, &out) == IRK_OK;
    irk_buffer_free(&out);
    return is_done;
}

/* Returns the number of refusals. */
static uint32_t check_verdicts(const char *folder, const char *path) {
    (void)folder;
    irk_summary summary;
    cr_assert_eq(irk_summarize(test_read(test_get_file(path)), &summary), IRK_OK);
    uint32_t count = 0;
    for (uint32_t i = 0; i < summary.releases.count; i++) {
        irk_release_verdict verdict = summary.releases.items[i];
        size_t earlier = strlen(test_diagnostics());
        cr_assert_eq(verdict.fit != IRK_DOES_NOT_FIT, converts(path, verdict.release), "%s to %u", path,
                     verdict.release);
        if (verdict.fit == IRK_DOES_NOT_FIT) {
            TEST_ASSERT_CONTAINS(test_diagnostics() + earlier, verdict.reason);
            count++;
        }
    }
    irk_summary_free(&summary);
    return count;
}

Test(cases, a_sample_of_the_ops_has_the_verdict_of_the_whole) {
    cr_assert_gt(for_each_file(check_verdicts), 50);
}
