#include "irkit/definition.h"
#include "tools/cli/activity.h"
#include "tools/cli/input.h"
#include "tools/cli/json.h"
#include "tools/cli/tool.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

static const irk_command *find_command(const char *name) {
    irk_suggestion suggestion = {.given = irk_string_of(name)};
    for (const irk_command *const *command = irk_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) {
            return *command;
        }
        irk_suggestion_consider(&suggestion, (*command)->name);
    }
    irk_tool_usage_error(NULL, "there is no command '%s'%s%s%s", name, IRK_SPELL_SUGGESTION(suggestion));
    return NULL;
}

static uint64_t processor_count(void) {
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof processors, &processors) == 0 ? (uint64_t)CPU_COUNT(&processors) : 1;
}

static int configure(irk_tool *tool) {
    uint64_t thread_count = processor_count();
    uint64_t memory_limit = 0;
    uint64_t number = 0;
    if (!irk_tool_number(tool, "jobs", UINT32_MAX, &thread_count) ||
        !irk_tool_size(tool, "memory-limit", &memory_limit) ||
        !irk_tool_number(tool, "from-release", UINT8_MAX, &number) ||
        !irk_tool_number(tool, "gradient", UINT8_MAX, &number)) {
        return IRK_EXIT_USAGE;
    }
    irk_context_set_thread_count(tool->context, (uint32_t)thread_count);
    if (irk_tool_has(tool, "memory-limit")) {
        irk_context_set_memory_limit(tool->context, memory_limit);
    }
    return irk_tool_check_conversion(tool);
}

static irk_status load_dialect(irk_tool *tool, const char *path) {
    irk_input input;
    irk_status status = irk_tool_read_file(tool, path, &input);
    return status == IRK_OK
               ? irk_context_load_dialect(tool->context, input.bytes.data, input.bytes.size, input.name)
               : status;
}

static irk_status load_dialects(irk_tool *tool) {
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < tool->arguments.count && status == IRK_OK; i++) {
        const irk_argument *argument = &tool->arguments.items[i];
        if (strcmp(argument->option->name, "dialect") == 0 && (tool->command->takes & IRK_TAKES_INPUT)) {
            status = load_dialect(tool, argument->value);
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
    if (status == IRK_EXIT_DONE && !tool->command->keeps_terminal) {
        irk_activity_start(tool->command->name);
    }
    status = status == IRK_EXIT_DONE ? tool->command->run(tool) : status;
    irk_activity_stop();
    return status;
}

static int run_command(const irk_command *command, int count, char **words) {
    irk_tool tool = {.context = irk_context_create(NULL, NULL), .command = command};
    if (!tool.context) {
        (void)fputs("irkit: error: out of memory\n", stderr);
        return IRK_EXIT_FAILED;
    }
    irk_context_set_handler(tool.context, irk_tool_print_diagnostic, &tool);
    irk_context_set_page_releaser(tool.context, irk_tool_release_pages, &tool);
    int status = parse_and_run(&tool, count, words);
    if (irk_tool_close_inputs(&tool) != IRK_OK && status == IRK_EXIT_DONE) {
        status = IRK_EXIT_FAILED;
    }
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

/* The next file to be opened would take the number of a closed standard descriptor, and get what is meant for
 * that. Input and output still fail as closed ones do; messages are dropped. */
static void reserve_standard_descriptors(void) {
    static const int modes[] = {
        [STDIN_FILENO] = O_WRONLY, [STDOUT_FILENO] = O_RDONLY, [STDERR_FILENO] = O_WRONLY};
    for (int descriptor = 0; descriptor < (int)IRK_COUNT_OF(modes); descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            (void)open("/dev/null", modes[descriptor] | O_CLOEXEC);
        }
    }
}

int main(int count, char **words) {
    reserve_standard_descriptors();
    irk_json_start();
    (void)signal(SIGXFSZ, SIG_IGN); /* A file size limit is then an error that can be reported. */
    int status = dispatch(count, words);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == IRK_EXIT_DONE) {
        perror("irkit: error: cannot write to standard output");
        return IRK_EXIT_FAILED;
    }
    return status;
}
