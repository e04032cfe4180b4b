#include "irkit/campaign.h"
#include "tools/cli/command.h"
#include "tools/cli/progress.h"
#include "tools/cli/signals.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static const irk_option options[] = {
    {.name = "out", .value = "DIR", .help = "the folder for the findings; one that has some is gone on from"},
    {.name = "time-limit", .value = "SECONDS", .help = "stop after this long (default: on Ctrl-C)"},
    {.name = "corpus", .value = "DIR", .help = "also mutate the programs in this folder"},
    {.name = "dialects", .value = "LIST", .help = "those to draw ops from (default: all)"},
    {.name = "mlir-release", .value = "R", .help = "make programs for this MLIR release"},
    {.name = "text", .help = "give COMMAND text, not bytecode"},
    {.name = "passes", .value = "FILE", .help = "give each run a few of these passes, one on each line"},
    {.name = "most-passes", .value = "N", .help = "in one run (default: 6)"},
    {.name = "defined", .help = "COMMAND runs the program and prints its result; report wrong ones"},
    {.name = "reference",
     .value = "COMMAND",
     .help = "for a shell: it prints the right result (default: irkit run)"},
    {.name = "seed", .value = "N", .help = "the number that the programs follow from (default: 0)"},
    {.name = "timeout", .value = "SECONDS", .help = "a run that takes longer is a hang (default: 10)"},
    {.name = "run-memory", .value = "BYTES", .help = "a run that takes more is a finding (default: 2G)"},
    {.name = "size-limit", .value = "BYTES", .help = "of the folder (default: 256M)"},
    {.name = "quiet", .letter = 'q', .help = "print no progress, findings or summary"},
    {.name = "json", .help = "print findings.json at the end, in place of findings as they come"},
    {0},
};

typedef struct {
    irk_tool *tool;
    irk_progress progress;
    irk_buffer script; /* Of --reference. */
    char own_path[PATH_MAX];
    const char *reference[5];
} session;

static bool watch(void *user, const irk_campaign_report *report) {
    session *state = user;
    irk_progress_count counts[] = {{"runs", report->run_count, 0},
                                   {"refused", report->refused_count, 0},
                                   {"findings", report->finding_count, 0},
                                   {"reduced", report->reduced_count, 0}};
    irk_progress_show(&state->progress, counts, IRK_COUNT_OF(counts));
    return !irk_is_interrupted();
}

static void print_finding(void *user, const irk_finding *finding) {
    session *state = user;
    irk_buffer text = {.context = state->tool->context};
    irk_buffer_format(&text, "%s (%" PRIu64 " ops%s)\n    %s\n", finding->signature, finding->op_count,
                      finding->is_reduced ? "" : ", not reduced", finding->line);
    irk_progress_clear(&state->progress);
    irk_tool_write_bytes(state->tool, "-", irk_buffer_string(&text));
    irk_buffer_free(&text);
}

static bool read_numbers(const irk_tool *tool, irk_campaign_options *wanted) {
    uint64_t time_limit = 0;
    uint64_t timeout = 0;
    uint64_t most_passes = 0;
    uint64_t release = 0;
    uint64_t corpus_release = 0;
    bool is_read = irk_tool_number(tool, "time-limit", INT32_MAX, &time_limit) &&
                   irk_tool_number(tool, "timeout", INT32_MAX, &timeout) &&
                   irk_tool_number(tool, "most-passes", UINT32_MAX, &most_passes) &&
                   irk_tool_number(tool, "mlir-release", UINT8_MAX, &release) &&
                   irk_tool_number(tool, "from-release", UINT8_MAX, &corpus_release) &&
                   irk_tool_number(tool, "seed", UINT64_MAX, &wanted->seed) &&
                   irk_tool_size(tool, "run-memory", &wanted->run_memory_limit) &&
                   irk_tool_size(tool, "size-limit", &wanted->folder_size_limit);
    wanted->time_limit = (double)time_limit;
    wanted->timeout = (double)timeout;
    wanted->most_passes = (uint32_t)most_passes;
    wanted->release = (uint32_t)release;
    wanted->corpus_release = (uint32_t)corpus_release;
    const struct {
        const char *name;
        uint64_t value;
    } positive[] = {{"time-limit", time_limit},
                    {"timeout", timeout},
                    {"most-passes", most_passes},
                    {"run-memory", wanted->run_memory_limit},
                    {"size-limit", wanted->folder_size_limit}};
    for (size_t i = 0; i < IRK_COUNT_OF(positive) && is_read; i++) {
        if (irk_tool_has(tool, positive[i].name) && !positive[i].value) {
            irk_tool_usage_error(tool, "--%s must be at least 1", positive[i].name);
            return false;
        }
    }
    return is_read;
}

static int check_usage(const irk_tool *tool) {
    if (!irk_tool_has(tool, "out")) {
        return irk_tool_usage_error(tool, "name the folder for the findings with --out DIR");
    }
    if (!tool->trailing || !tool->trailing[0]) {
        return irk_tool_usage_error(tool, "`-- COMMAND...` is missing");
    }
    if (irk_tool_has(tool, "reference") && !irk_tool_has(tool, "defined")) {
        return irk_tool_usage_error(tool, "--reference needs --defined");
    }
    if (irk_tool_has(tool, "most-passes") && !irk_tool_has(tool, "passes")) {
        return irk_tool_usage_error(tool, "--most-passes needs --passes");
    }
    return irk_tool_has(tool, "gradient") ? irk_tool_usage_error(tool, "a campaign takes no --gradient")
                                          : IRK_EXIT_DONE;
}

static irk_status choose_reference(session *state) {
    const char *given = irk_tool_value(state->tool, "reference");
    if (given) {
        irk_buffer_format(&state->script, "%s \"$@\"", given);
        const char *words[] = {"sh", "-c", irk_buffer_text(&state->script), "sh"};
        memcpy((void *)state->reference, (const void *)words, sizeof words);
        return state->script.failed ? IRK_NO_MEMORY : IRK_OK;
    }
    state->reference[0] = realpath("/proc/self/exe", state->own_path);
    state->reference[1] = "run";
    return state->reference[0] ? IRK_OK
                               : irk_error(state->tool->context, IRK_IO, (irk_place){0},
                                           "cannot find irkit's own file; name a command with --reference");
}

static irk_status summarise(irk_tool *tool, const irk_campaign_report *report) {
    irk_buffer path = {.context = tool->context};
    irk_buffer_format(&path, "%s/" IRK_FINDINGS_FILE, irk_tool_value(tool, "out"));
    irk_status status = IRK_OK;
    if (irk_tool_has(tool, "json")) {
        irk_input list;
        status = irk_tool_read_file(tool, irk_buffer_text(&path), &list);
        status = status == IRK_OK ? irk_tool_write_bytes(tool, "-", list.bytes) : status;
    } else if (!irk_tool_has(tool, "quiet")) {
        irk_buffer line = {.context = tool->context};
        irk_buffer_format(
            &line,
            "%s%" PRIu64 " runs, %" PRIu64 " of them refused; %u findings, %u of them reduced; see %s\n",
            report->ending == IRK_WAS_STOPPED ? "interrupted after " : "", report->run_count,
            report->refused_count, report->finding_count, report->reduced_count, irk_buffer_text(&path));
        irk_tool_report(tool, irk_buffer_string(&line));
        irk_buffer_free(&line);
    }
    irk_buffer_free(&path);
    return status;
}

static irk_status run_campaign(session *state, irk_campaign_options *wanted) {
    irk_tool *tool = state->tool;
    irk_input passes = {0};
    const char *path = irk_tool_value(tool, "passes");
    irk_status status = path ? irk_tool_read_file(tool, path, &passes) : IRK_OK;
    wanted->passes = path && !passes.bytes.data ? irk_string_of("") : passes.bytes;
    wanted->passes_name = passes.name;
    if (status == IRK_OK && irk_tool_has(tool, "defined")) {
        status = choose_reference(state);
        wanted->reference = state->reference;
    }
    if (status != IRK_OK) {
        return status;
    }
    irk_context_set_thread_count(tool->context, 1); /* The processors are for the runs. */
    irk_catch_interrupts();
    irk_campaign_report report;
    status = irk_campaign_run(tool->context, wanted, &report);
    irk_progress_clear(&state->progress);
    return status == IRK_OK ? summarise(tool, &report) : status;
}

static int run(irk_tool *tool) {
    bool is_quiet = irk_tool_has(tool, "quiet");
    session state = {tool, is_quiet ? (irk_progress){0} : irk_progress_start("fuzzing"),
                     .script = {.context = tool->context}};
    irk_campaign_options wanted = {.command = (const char *const *)tool->trailing,
                                   .folder = irk_tool_value(tool, "out"),
                                   .job_count = irk_context_thread_count(tool->context),
                                   .corpus = irk_tool_value(tool, "corpus"),
                                   .dialects = irk_tool_value(tool, "dialects"),
                                   .is_text = irk_tool_has(tool, "text"),
                                   .watch = watch,
                                   .found = is_quiet || irk_tool_has(tool, "json") ? NULL : print_finding,
                                   .user = &state};
    if (check_usage(tool) != IRK_EXIT_DONE || !read_numbers(tool, &wanted)) {
        return IRK_EXIT_USAGE;
    }
    irk_status status = run_campaign(&state, &wanted);
    irk_buffer_free(&state.script);
    return irk_exit_status(status);
}

const irk_command irk_fuzz_command = {
    .name = "fuzz",
    .usage = "--out DIR [--time-limit SECONDS] [OPTION...] -- COMMAND...",
    .summary = "find, group and reduce a compiler's crashes, hangs and wrong results",
    .description =
        "Runs COMMAND, -j at a time, with the path of a generated or mutated program as its last argument.\n"
        "One reduced case of each kind of fault goes into DIR, with findings.json and a line that\n"
        "reproduces it. Passes come before the path, or with commas between them where a word of COMMAND\n"
        "has {passes}. Ctrl-C keeps what was found.\n"
        "\n"
        "  irkit fuzz --out found --time-limit 600 --corpus tests -- my-opt --canonicalize\n"
        "  irkit fuzz --out found --passes list -- my-opt '--pass-pipeline=builtin.module({passes})'\n"
        "  irkit fuzz --out found --defined -- ./compile-and-run.sh\n",
    .options = options,
    .takes = IRK_TAKES_INPUT | IRK_TAKES_TRAILING,
    .keeps_terminal = true,
    .run = run,
};
