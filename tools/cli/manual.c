/* The man page, made from the same tables as --help. */
#include "tools/cli/tool.h"

static void print_escaped(const char *text, FILE *out) {
    for (bool starts_line = true; *text; starts_line = *text++ == '\n') {
        if (starts_line && (*text == '.' || *text == '\'')) {
            (void)fputs("\\&", out);
        }
        if (*text == '-' || *text == '\\') {
            (void)fputc('\\', out);
        }
        (void)fputc(*text, out);
    }
}

static void print_option(const irk_option *option, FILE *out) {
    (void)fputs(".TP\n\\fB", out);
    if (option->letter) {
        (void)fprintf(out, "\\-%c, ", option->letter);
    }
    (void)fputs("\\-\\-", out);
    print_escaped(option->name, out);
    (void)fputs("\\fR", out);
    if (option->value) {
        (void)fprintf(out, option->value_is_optional ? "[=\\fI%s\\fR]" : " \\fI%s\\fR", option->value);
    }
    (void)fputc('\n', out);
    print_escaped(option->help, out);
    (void)fputc('\n', out);
}

static void print_command(const irk_command *command, FILE *out) {
    (void)fprintf(out, ".SS irkit %s ", command->name);
    print_escaped(command->usage, out);
    (void)fputs("\n.nf\n", out);
    print_escaped(command->description ? command->description : command->summary, out);
    (void)fputs("\n.fi\n", out);
    irk_option_list lists[IRK_MAX_OPTION_LISTS];
    size_t count = irk_command_option_lists(command, lists);
    for (size_t i = 0; i < count; i++) {
        for (const irk_option *option = lists[i].options; option && option->name; option++) {
            if (option->help && option->letter != 'h') {
                print_option(option, out);
            }
        }
    }
}

void irk_print_manual(FILE *out) {
    (void)fprintf(out,
                  ".TH IRKIT 1 \"\" \"irkit %s\"\n"
                  ".SH NAME\nirkit \\- read, edit, schedule and write MLIR bytecode without MLIR\n"
                  ".SH SYNOPSIS\n.B irkit\n.I COMMAND\n[\\fIARGUMENT\\fR...]\n"
                  ".SH DESCRIPTION\nAn input is bytecode, text, or either in a zstd frame.\n"
                  "A file called \\- is standard input or output.\n"
                  "An output file is replaced only once the command has succeeded.\n"
                  ".SH COMMANDS\n",
                  irk_version());
    for (const irk_command *const *command = irk_commands; *command; command++) {
        print_command(*command, out);
    }
    (void)fputs(".SH EXIT STATUS\n0 if done, 1 for bad input or a failed script, 2 for wrong usage.\n", out);
}
