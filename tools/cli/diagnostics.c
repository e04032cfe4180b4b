/* All that goes to standard error: diagnostics and reports. Nothing here allocates
 * but the transcript, for memory may have run out. */
#include "irkit/escape.h"
#include "tools/cli/activity.h"
#include "tools/cli/tool.h"

enum {
    PENDING_CAPACITY = 1024,
    LONGEST_COMPLAINT = 8192,
};

/* Gathers pieces into one write, so that the lines of processes that share a terminal do not mix. */
typedef struct {
    irk_buffer *transcript;
    size_t size;
    char pending[PENDING_CAPACITY];
} message;

static void flush(message *out) {
    irk_write_above_activity(out->pending, out->size);
    if (out->transcript) {
        irk_buffer_append(out->transcript, out->pending, out->size);
    }
    out->size = 0;
}

static bool take_piece(void *user, const void *data, size_t size) {
    message *out = user;
    for (size_t i = 0; i < size; i++) {
        if (out->size == PENDING_CAPACITY) {
            flush(out);
        }
        out->pending[out->size++] = ((const char *)data)[i];
    }
    return true;
}

static void add(message *out, const char *text) {
    irk_write_escaped(irk_string_of(text), IRK_ONE_LINE, take_piece, out);
}

static void end_line(message *out) {
    take_piece(out, "\n", 1);
}

void irk_tool_print_diagnostic(void *tool, const irk_diagnostic *diagnostic) {
    message out = {.transcript = ((irk_tool *)tool)->transcript};
    flockfile(stderr);
    irk_diagnostic_print(diagnostic, take_piece, &out);
    flush(&out);
    funlockfile(stderr);
}

void irk_tool_report(const irk_tool *tool, irk_string lines) {
    message out = {.transcript = tool->transcript};
    irk_write_escaped(lines, IRK_MANY_LINES, take_piece, &out);
    flush(&out);
}

int irk_tool_usage_error(const irk_tool *tool, const char *format, ...) {
    char command[64] = "irkit";
    char complaint[LONGEST_COMPLAINT];
    if (tool) {
        (void)snprintf(command, sizeof command, "irkit %s", tool->command->name);
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(complaint, sizeof complaint, format, arguments);
    va_end(arguments);
    message out = {0};
    add(&out, command);
    add(&out, ": error: ");
    add(&out, complaint);
    end_line(&out);
    add(&out, "See '");
    add(&out, command);
    add(&out, " --help'.");
    end_line(&out);
    flush(&out);
    return IRK_EXIT_USAGE;
}
