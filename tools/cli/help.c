/* What --help prints. */
#include "tools/cli/tool.h"

enum {
    HELP_COLUMN = 30,
    LINE_WIDTH = 100,
};

void irk_print_overview(FILE *out) {
    (void)fputs("irkit reads, edits, schedules and writes MLIR bytecode without MLIR.\n\n"
                "Usage: irkit COMMAND [ARGUMENT...]\n\nCommands:\n",
                out);
    for (const irk_command *const *command = irk_commands; *command; command++) {
        (void)fprintf(out, "  %-16s%s\n", (*command)->name, (*command)->summary);
    }
    (void)fputs(
        "\nAn input is bytecode, text, or either in a zstd frame; - is standard input or output.\n"
        "Exit status: 0 done, 1 bad input or a failed script, 2 wrong usage.\n"
        "'irkit COMMAND --help' lists a command's options, and 'irkit --version' gives the version.\n",
        out);
}

/* Prints words from the help column on, starting at `column`. */
static void print_wrapped(const char *text, int column, FILE *out) {
    bool must_break = column >= HELP_COLUMN - 1;
    for (irk_string rest = irk_string_of(text); rest.size;) {
        irk_string word = irk_string_split(&rest, ' ');
        if (must_break || column + 1 + (int)word.size > LINE_WIDTH) {
            (void)fputc('\n', out);
            column = 0;
            must_break = false;
        }
        column += fprintf(out, "%*s%.*s", IRK_MAX(HELP_COLUMN - column, 1), "", IRK_SPELL(word));
    }
    (void)fputc('\n', out);
}

static void print_option(const irk_option *option, FILE *out) {
    int column = option->letter ? fprintf(out, "  -%c, --%s", option->letter, option->name)
                                : fprintf(out, "  --%s", option->name);
    if (option->value) {
        column += fprintf(out, option->value_is_optional ? "[=%s]" : " %s", option->value);
    }
    print_wrapped(option->help, column, out);
}

void irk_print_help(const irk_command *command, FILE *out) {
    const char *description = command->description ? command->description : command->summary;
    bool ends_line = description[strlen(description) - 1] == '\n';
    (void)fprintf(out, "Usage: irkit %s %s\n\n%s%s", command->name, command->usage, description,
                  ends_line ? "" : "\n");
    irk_option_list lists[IRK_MAX_OPTION_LISTS];
    size_t count = irk_command_option_lists(command, lists);
    const char *heading = "";
    for (size_t i = 0; i < count; i++) {
        for (const irk_option *option = lists[i].options; option && option->name; option++) {
            if (option->help && strcmp(heading, lists[i].heading) != 0) {
                heading = lists[i].heading;
                (void)fprintf(out, "\n%s:\n", heading);
            }
            if (option->help) {
                print_option(option, out);
            }
        }
    }
}

void irk_print_option_names(const irk_command *command, FILE *out) {
    irk_option_list lists[IRK_MAX_OPTION_LISTS];
    size_t count = irk_command_option_lists(command, lists);
    for (size_t i = 0; i < count; i++) {
        for (const irk_option *option = lists[i].options; option && option->name; option++) {
            (void)fprintf(out, "--%s\n", option->name);
            if (option->letter) {
                (void)fprintf(out, "-%c\n", option->letter);
            }
        }
    }
}
