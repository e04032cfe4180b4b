/* What the tool's own files share, beyond what commands see. */
#ifndef IRK_TOOLS_CLI_TOOL_H
#define IRK_TOOLS_CLI_TOOL_H

#include "tools/cli/command.h"

#include <stdio.h>

extern const irk_option irk_conversion_options[];

/* Checks the values of those options before any input is read. Returns an exit status. */
int irk_tool_check_conversion(const irk_tool *tool);

/* Options that --help shows under one heading. */
typedef struct {
    const char *heading;
    const irk_option *options;
} irk_option_list;

enum {
    IRK_MAX_OPTION_LISTS = 24,
};

/* Fills `lists` with all options of a command, and returns their count. */
size_t irk_command_option_lists(const irk_command *command, irk_option_list *lists);

/* Fills in the tool's arguments and operands from a command line that starts with the command's name. Returns
 * an exit status. */
int irk_tool_parse(irk_tool *tool, int count, char **words);

void irk_print_overview(FILE *out);
void irk_print_help(const irk_command *command, FILE *out);

/* Each spelling of each option, on a line. */
void irk_print_option_names(const irk_command *command, FILE *out);

/* All of the help as a man page. */
void irk_print_manual(FILE *out);

/* The diagnostic handler of the tool, which is its `user`. */
void irk_tool_print_diagnostic(void *tool, const irk_diagnostic *diagnostic);

/* Reports `errno` as the cause of a failure to `action` the file. Returns IRK_IO. */
irk_status irk_tool_file_error(irk_tool *tool, const char *path, const char *action);

/* Readies the C library's heap for a module that is read from this many bytes. */
void irk_prepare_heap(size_t input_size);

/* Returns what irk_tool_check_inputs does. */
irk_status irk_tool_close_inputs(irk_tool *tool);

#endif
