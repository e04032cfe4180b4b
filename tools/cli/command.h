/* What a subcommand or a step of `opt` is made of, and what the tool does for it.
 *
 * tools/commands/NAME.c defines `const irk_command irk_NAME_command`, and tools/steps/NAME.c defines
 * `const irk_step_group irk_NAME_steps`. The build lists them. */
#ifndef IRK_TOOLS_CLI_COMMAND_H
#define IRK_TOOLS_CLI_COMMAND_H

#include "irkit/diagnostic.h"
#include "irkit/export.h"
#include "irkit/vector.h"

enum {
    IRK_EXIT_DONE = 0,
    IRK_EXIT_FAILED = 1, /* Bad input or a failed script. */
    IRK_EXIT_USAGE = 2,
};

/* Lists of options end with one that has no name. */
typedef struct {
    const char *name;       /* Without dashes. */
    const char *value;      /* What --help calls its value, if any. FILE and SCRIPT are inputs. */
    const char *help;       /* NULL hides it. */
    char letter;            /* Of its short form, if any. */
    bool value_is_optional; /* It must then be given as --name=VALUE. */
} irk_option;

/* An option as it was given. */
typedef struct {
    const irk_option *option;
    const char *value; /* NULL if none was. */
} irk_argument;

typedef struct irk_mapped_file irk_mapped_file;

/* The bytes of a file, mapped if it is a regular one. */
typedef struct {
    const char *name; /* For diagnostics: "<stdin>" for "-". */
    irk_string bytes;
    irk_mapped_file *mapping; /* NULL if the bytes were read. */
} irk_input;

typedef struct irk_command irk_command;

typedef struct {
    irk_context *context; /* It prints diagnostics to standard error. */
    const irk_command *command;
    IRK_VECTOR(irk_argument) arguments; /* In the order given. */
    IRK_VECTOR(char *) operands;
    char **trailing; /* What follows `--`, NULL-terminated, for a command that takes it. */
    IRK_VECTOR(irk_input) inputs;
    _Atomic(uint32_t) written_count; /* The outputs so far. */
    irk_buffer *transcript;          /* If set, it gets a copy of all diagnostics as they are printed. */
} irk_tool;

/* Sets of options that several commands take. */
enum {
    IRK_TAKES_INPUT = 1U << 0U,      /* --from-release, --dialect, --memory-limit, -j */
    IRK_TAKES_OUTPUT = 1U << 1U,     /* -o */
    IRK_TAKES_CONVERSION = 1U << 2U, /* --bytecode-version, --compress and the like */
    IRK_TAKES_STEPS = 1U << 3U,
    IRK_TAKES_TRAILING = 1U << 4U,          /* `-- COMMAND...` */
    IRK_TAKES_NEGATIVE_OPERANDS = 1U << 5U, /* `-5` is an operand. */
    IRK_TAKES_CACHE = 1U << 6U,             /* --cache and its settings; see tools/cli/caching.h */
    IRK_TAKES_PARTS = 1U << 7U,             /* --split-input-file */
};

#define IRK_ANY_COUNT UINT32_MAX

struct irk_command {
    const char *name;
    const char *usage;       /* What follows "irkit NAME". */
    const char *summary;     /* One line. */
    const char *description; /* Paragraphs and examples for --help, already wrapped. */
    const irk_option *options;
    uint32_t takes;
    uint32_t least_operands;
    uint32_t most_operands;
    bool keeps_terminal;        /* It shows its own progress, or runs a program that may print. */
    int (*run)(irk_tool *tool); /* Returns the exit status. */
};

typedef struct {
    const irk_option *steps;    /* Each use of one of these runs, in the order of the command line. */
    const irk_option *settings; /* Options that steer them. */
    /* `opt` first verifies the input and brings it to the newest release. */
    bool needs_valid_input;
    /* Optional. Checks a step's value before any input is read, and returns an exit status. */
    int (*check)(irk_tool *tool, const irk_argument *step);
    irk_status (*run)(irk_tool *tool, irk_module *module, const irk_argument *step);
} irk_step_group;

extern const irk_command *const irk_commands[];
extern const irk_step_group *const irk_steps[];

static inline int irk_exit_status(irk_status status) {
    return status == IRK_OK ? IRK_EXIT_DONE : IRK_EXIT_FAILED;
}

/* Whether the option was given. */
bool irk_tool_has(const irk_tool *tool, const char *name);

/* The value of its last use, or NULL. */
const char *irk_tool_value(const irk_tool *tool, const char *name);

/* Reads a whole number up to `most`, which may end in K, M or G for powers of 1024, and leaves `*number`
 * alone if the option was not given. Otherwise prints a usage error and returns false. */
bool irk_tool_number(const irk_tool *tool, const char *name, uint64_t most, uint64_t *number);

/* The same for a number of bytes, such as 512MB, 1GiB or 1.5G. */
bool irk_tool_size(const irk_tool *tool, const char *name, uint64_t *size);

/* Prints to standard error and the transcript, with control characters escaped. */
void irk_tool_report(const irk_tool *tool, irk_string lines);

/* Prints the message and a pointer to --help. Returns IRK_EXIT_USAGE. `tool` is NULL before a command is
 * known. */
int irk_tool_usage_error(const irk_tool *tool, const char *format, ...) IRK_PRINTF(2, 3);

/* Reads a file, or standard input for "-". The bytes stay until the tool ends, and a path is read only once.
 */
irk_status irk_tool_read_file(irk_tool *tool, const char *path, irk_input *input);

/* Reads a file as a module, which the caller destroys. */
irk_status irk_tool_read_module(irk_tool *tool, const char *path, irk_module **module);

/* Hands the file's module to `visit`, or with --split-input-file each of its parts. */
irk_status irk_tool_visit_modules(irk_tool *tool, const char *path, irk_part_visitor *visit, void *user);

/* Destroys an operand's module, unless it is large and the only one: the end of the process frees that
 * sooner. */
void irk_tool_finish_module(const irk_tool *tool, irk_module *module);

/* IRK_IO, after an error, if a file was written to since it was mapped: what came of it is then worthless. */
irk_status irk_tool_check_inputs(const irk_tool *tool);

/* The file that -o names. Without -o it prints a usage error and returns NULL: bytecode is not for a
 * terminal. */
const char *irk_tool_required_output(const irk_tool *tool);

/* Hands all of an output to `sink`. */
typedef irk_status irk_producer(void *user, irk_sink *sink, void *sink_user);

/* Writes a file, or standard output for "-" or NULL. A regular file is replaced only once `produce`
 * succeeded. A terminal gets control characters escaped. */
irk_status irk_tool_write(irk_tool *tool, const char *path, irk_producer *produce, void *user);
irk_status irk_tool_write_bytes(irk_tool *tool, const char *path, irk_string bytes);

/* Applies the conversion options to the module and hands its bytecode to `sink`. */
irk_status irk_tool_encode_module(irk_tool *tool, irk_module *module, irk_sink *sink, void *sink_user);

/* The same, to a file. */
irk_status irk_tool_write_module(irk_tool *tool, irk_module *module, const char *path);

#endif
