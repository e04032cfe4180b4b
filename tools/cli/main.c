#include "irkit/definition.h"
#include "tools/cli/tool.h"

#include <sched.h>
#include <signal.h>

static const irk_command *find_command(const char *name) {
    for (const irk_command *const *command = irk_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
    }
    (void)fprintf(stderr, "irkit: error: there is no command '%s'\nSee 'irkit --help'.\n", name);
    return NULL;
}

static uint64_t processor_count(void) {
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof processors, &processors) == 0 ? (uint64_t)CPU_COUNT(&processors) : 1;
}

static int configure(irk_tool *tool) {
    uint64_t thread_count = processor_count();
    uint64_t memory_limit = 0;
    uint64_t release = 0;
    if (!irk_tool_number(tool, "jobs", UINT32_MAX, &thread_count) ||
        !irk_tool_number(tool, "memory-limit", SIZE_MAX / 2, &memory_limit) ||
        !irk_tool_number(tool, "from-release", UINT8_MAX, &release)) {
        return IRK_EXIT_USAGE;
    }
    irk_context_set_thread_count(tool->context, (uint32_t)thread_count);
    if (irk_tool_has(tool, "memory-limit")) {
        irk_context_set_memory_limit(tool->context, memory_limit);
    }
    return irk_tool_check_conversion(tool);
}

static irk_status load_dialects(irk_tool *tool) {
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < tool->arguments.count && status == IRK_OK; i++) {
        const irk_argument *argument = &tool->arguments.items[i];
        irk_input input;
        if (strcmp(argument->option->name, "dialect") != 0 || !(tool->command->takes & IRK_TAKES_INPUT)) {
            continue;
        }
        status = irk_tool_read_file(tool, argument->value, &input);
        if (status == IRK_OK) {
            status = irk_context_load_dialect(tool->context, input.bytes.data, input.bytes.size, input.name);
        }
    }
    return status;
}

static int parse_and_run(irk_tool *tool, int count, char **words) {
    int status = irk_tool_parse(tool, count, words);
    if (status != IRK_EXIT_DONE) {
        return status;
    }
    if (irk_tool_has(tool, "help")) {
        irk_print_help(tool->command, stdout);
        return IRK_EXIT_DONE;
    }
    if (irk_tool_has(tool, "options")) {
        irk_print_option_names(tool->command, stdout);
        return IRK_EXIT_DONE;
    }
    status = configure(tool);
    if (status == IRK_EXIT_DONE) {
        status = irk_exit_status(load_dialects(tool));
    }
    return status == IRK_EXIT_DONE ? tool->command->run(tool) : status;
}

static int run_command(const irk_command *command, int count, char **words) {
    irk_tool tool = {.context = irk_context_create(NULL, NULL), .command = command};
    if (!tool.context) {
        (void)fputs("irkit: error: out of memory\n", stderr);
        return IRK_EXIT_FAILED;
    }
    irk_context_set_handler(tool.context, irk_tool_print_diagnostic, &tool);
    int status = parse_and_run(&tool, count, words);
    irk_tool_close_inputs(&tool);
    irk_vector_free(tool.context, &tool.arguments);
    irk_vector_free(tool.context, &tool.operands);
    irk_context_destroy(tool.context);
    return status;
}

static int dispatch(int count, char **words) {
    if (count < 2) {
        irk_print_overview(stderr);
        return IRK_EXIT_USAGE;
    }
    if (strcmp(words[1], "--version") == 0) {
        (void)printf("irkit %s\n", irk_version());
        return IRK_EXIT_DONE;
    }
    if (strcmp(words[1], "--manual") == 0) {
        irk_print_manual(stdout);
        return IRK_EXIT_DONE;
    }
    bool wants_help =
        strcmp(words[1], "--help") == 0 || strcmp(words[1], "-h") == 0 || strcmp(words[1], "help") == 0;
    if (wants_help && count == 2) {
        irk_print_overview(stdout);
        return IRK_EXIT_DONE;
    }
    const irk_command *command = find_command(words[wants_help ? 2 : 1]);
    if (command && wants_help) {
        irk_print_help(command, stdout);
        return IRK_EXIT_DONE;
    }
    return command ? run_command(command, count - 1, words + 1) : IRK_EXIT_USAGE;
}

int main(int count, char **words) {
    (void)signal(SIGXFSZ, SIG_IGN); /* A file size limit is then an error that can be reported. */
    int status = dispatch(count, words);
    if (fflush(stdout) != 0 && status == IRK_EXIT_DONE) {
        perror("irkit: error: cannot write to standard output");
        return IRK_EXIT_FAILED;
    }
    return status;
}
