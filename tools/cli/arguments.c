/* Parses a command line against a command's options, and answers questions about it. */
#include "tools/cli/caching.h"
#include "tools/cli/tool.h"

#include <ctype.h>
#include <getopt.h>

enum {
    MAX_OPTIONS = 96,
    OPERAND = 1,            /* What getopt returns for one when it keeps their order. */
    FIRST_LONG_OPTION = 256 /* Past all letters. */
};

static const irk_option input_options[] = {
    {.name = "from-release",
     .value = "R",
     .help = "the MLIR release that wrote the input, if its producer does not say"},
    {.name = "dialect",
     .value = "FILE",
     .help = "load op definitions made by import-dialect; may be repeated"},
    {.name = "gradient",
     .value = "N",
     .help = "of JAX's flatbuffer, take only the Nth gradient; 0 is the function"},
    {.name = "jobs", .letter = 'j', .value = "N", .help = "threads to use (default: one for each processor)"},
    {.name = "memory-limit",
     .value = "BYTES",
     .help = "fail past this much memory, such as 512M or 1.5GB (default: half the machine's)"},
    {.name = "allow-unregistered-dialect"},
    {0},
};

static const irk_option part_options[] = {
    {.name = "split-input-file", .help = "take each part between '// -----' lines as a file of its own"},
    {0},
};

static const irk_option output_options[] = {
    {.name = "output", .letter = 'o', .value = "OUT", .help = "the file to write; - is standard output"},
    {0},
};

static const irk_option help_options[] = {
    {.name = "help", .letter = 'h', .help = "show this help"},
    {.name = "options"}, /* Lists all of them, the hidden ones too. */
    {0},
};

size_t irk_command_option_lists(const irk_command *command, irk_option_list *lists) {
    size_t count = 0;
    for (const irk_step_group *const *group = irk_steps; *group && (command->takes & IRK_TAKES_STEPS);
         group++) {
        lists[count++] = (irk_option_list){"Steps, which run in the order given", (*group)->steps};
    }
    for (const irk_step_group *const *group = irk_steps; *group && (command->takes & IRK_TAKES_STEPS);
         group++) {
        lists[count++] = (irk_option_list){"Settings for steps", (*group)->settings};
    }
    lists[count++] = (irk_option_list){"Options", command->takes & IRK_TAKES_OUTPUT ? output_options : NULL};
    lists[count++] = (irk_option_list){"Options", command->options};
    lists[count++] = (irk_option_list){"Options", command->takes & IRK_TAKES_PARTS ? part_options : NULL};
    lists[count++] =
        (irk_option_list){"Options", command->takes & IRK_TAKES_CONVERSION ? irk_conversion_options : NULL};
    lists[count++] = (irk_option_list){"Options", command->takes & IRK_TAKES_INPUT ? input_options : NULL};
    lists[count++] = (irk_option_list){"Options", help_options};
    lists[count++] = (irk_option_list){"Cache", command->takes & IRK_TAKES_CACHE ? irk_cache_options : NULL};
    return count;
}

/* A command's options in the form that getopt wants. */
typedef struct {
    const irk_option *options[MAX_OPTIONS];
    struct option long_options[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
    int count;
} option_table;

static void add_option(option_table *table, const irk_option *option) {
    int needs_value = option->value_is_optional ? optional_argument : required_argument;
    table->options[table->count] = option;
    table->long_options[table->count] = (struct option){
        option->name, option->value ? needs_value : no_argument, NULL, FIRST_LONG_OPTION + table->count};
    table->count++;
    if (option->letter) {
        char *end = table->letters + strlen(table->letters);
        end[0] = option->letter;
        end[1] = option->value ? ':' : '\0';
    }
}

static void fill_table(option_table *table, const irk_command *command) {
    *table = (option_table){.letters = "-:"};
    irk_option_list lists[IRK_MAX_OPTION_LISTS];
    size_t list_count = irk_command_option_lists(command, lists);
    for (size_t i = 0; i < list_count; i++) {
        for (const irk_option *option = lists[i].options;
             option && option->name && table->count < MAX_OPTIONS; option++) {
            add_option(table, option);
        }
    }
}

/* getopt takes abbreviations. They are refused, since a later option would break the scripts that use one. */
static const irk_option *option_for(const option_table *table, int code, const char *word) {
    if (code >= FIRST_LONG_OPTION) {
        const irk_option *option = table->options[code - FIRST_LONG_OPTION];
        const char *name = word + strspn(word, "-");
        return irk_string_is((irk_string){name, strcspn(name, "=")}, option->name) ? option : NULL;
    }
    for (int i = 0; i < table->count; i++) {
        if (table->options[i]->letter == code) {
            return table->options[i];
        }
    }
    return NULL;
}

static int add_operand(irk_tool *tool, char *word) {
    return irk_vector_push(tool->context, &tool->operands, word) ? IRK_EXIT_DONE : IRK_EXIT_FAILED;
}

static int refuse_option(const irk_tool *tool, const option_table *table, const char *word) {
    const char *name = word + strspn(word, "-");
    irk_suggestion suggestion = {.given = {name, strcspn(name, "=")}};
    for (int i = 0; i < table->count; i++) {
        irk_suggestion_consider(&suggestion, table->options[i]->name);
    }
    if (!suggestion.closest) {
        return irk_tool_usage_error(tool, "'%s' is not an option of this command", word);
    }
    if (!suggestion.distance) {
        return irk_tool_usage_error(tool, "the option '--%s' takes no value", suggestion.closest);
    }
    return irk_tool_usage_error(tool, "'%s' is not an option of this command; did you mean '--%s'?", word,
                                suggestion.closest);
}

static int take_word(irk_tool *tool, const option_table *table, int code, const char *word) {
    if (code == OPERAND) {
        return add_operand(tool, optarg);
    }
    if (code == ':') {
        return irk_tool_usage_error(tool, "the option '%s' needs a value", word);
    }
    irk_argument argument = {option_for(table, code, word), optarg};
    if (!argument.option) {
        return refuse_option(tool, table, word);
    }
    return irk_vector_push(tool->context, &tool->arguments, argument) ? IRK_EXIT_DONE : IRK_EXIT_FAILED;
}

static bool is_negative_operand(const irk_tool *tool, const char *word) {
    return (tool->command->takes & IRK_TAKES_NEGATIVE_OPERANDS) && word[0] == '-' &&
           (isdigit((unsigned char)word[1]) || word[1] == '.' || strcmp(word, "-inf") == 0);
}

static int check_operand_count(const irk_tool *tool) {
    if (tool->operands.count > tool->command->most_operands) {
        return irk_tool_usage_error(tool, "'%s' is one argument too many",
                                    tool->operands.items[tool->command->most_operands]);
    }
    if (tool->operands.count < tool->command->least_operands && !irk_tool_has(tool, "help") &&
        !irk_tool_has(tool, "options")) {
        return irk_tool_usage_error(tool, "an argument is missing: irkit %s %s", tool->command->name,
                                    tool->command->usage);
    }
    return IRK_EXIT_DONE;
}

int irk_tool_parse(irk_tool *tool, int count, char **words) {
    option_table table;
    fill_table(&table, tool->command);
    int status = IRK_EXIT_DONE;
    while (status == IRK_EXIT_DONE && optind < count) {
        const char *word = words[optind];
        if (is_negative_operand(tool, word)) {
            status = add_operand(tool, words[optind++]);
            continue;
        }
        /* One dash will do before a long option, as in mlir-opt. */
        int code = getopt_long_only(count, words, table.letters, table.long_options, NULL);
        if (code == -1) {
            break;
        }
        status = take_word(tool, &table, code, word);
    }
    while (status == IRK_EXIT_DONE && optind < count && !(tool->command->takes & IRK_TAKES_TRAILING)) {
        status = add_operand(tool, words[optind++]);
    }
    tool->trailing = words + IRK_MIN(optind, count);
    return status == IRK_EXIT_DONE ? check_operand_count(tool) : status;
}

static const irk_argument *last_use(const irk_tool *tool, const char *name) {
    for (uint32_t i = tool->arguments.count; i-- > 0;) {
        if (strcmp(tool->arguments.items[i].option->name, name) == 0) {
            return &tool->arguments.items[i];
        }
    }
    return NULL;
}

bool irk_tool_has(const irk_tool *tool, const char *name) {
    return last_use(tool, name) != NULL;
}

const char *irk_tool_value(const irk_tool *tool, const char *name) {
    const irk_argument *argument = last_use(tool, name);
    return argument ? argument->value : NULL;
}

const char *irk_tool_required_output(const irk_tool *tool) {
    const char *path = irk_tool_value(tool, "output");
    if (!path) {
        irk_tool_usage_error(tool, "name the output with -o OUT; '-o -' is standard output");
    }
    return path;
}
