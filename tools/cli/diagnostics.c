/* All that goes to standard error: diagnostics as compilers print them, and reports. Nothing here allocates
 * but the transcript, for memory may have run out. */
#include "ir/support/escape.h"
#include "tools/cli/tool.h"

#include <inttypes.h>

enum {
    /* Of a longer source line, only the part around the caret is shown. */
    SHOWN_LINE_SIZE = 160,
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
    (void)fwrite(out->pending, 1, out->size, stderr);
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

static bool continues_a_character(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

/* Takes as much room as the piece would. */
static bool take_as_indent(void *out, const void *data, size_t size) {
    for (const char *byte = data; byte < (const char *)data + size; byte++) {
        take_piece(out, *byte == '\t' ? "\t" : " ", !continues_a_character(*byte));
    }
    return true;
}

static void add_source_line(message *out, irk_string line, size_t column) {
    size_t caret = IRK_MIN(column - 1, line.size);
    size_t start =
        caret > SHOWN_LINE_SIZE / 2 && line.size > SHOWN_LINE_SIZE ? caret - SHOWN_LINE_SIZE / 2 : 0;
    irk_string shown = {line.data + start, IRK_MIN(line.size - start, (size_t)SHOWN_LINE_SIZE)};
    irk_write_escaped(shown, IRK_ONE_LINE, take_piece, out);
    end_line(out);
    irk_write_escaped((irk_string){shown.data, caret - start}, IRK_ONE_LINE, take_as_indent, out);
    add(out, "^");
    end_line(out);
}

static void add_diagnostic(message *out, const irk_diagnostic *diagnostic) {
    static const char *const severities[] = {[IRK_ERROR] = ": error: ",
                                             [IRK_WARNING] = ": warning: ",
                                             [IRK_REMARK] = ": remark: ",
                                             [IRK_NOTE] = ": note: "};
    char position[32] = "";
    char offset[40] = "";
    if (irk_diagnostic_line(diagnostic)) {
        (void)snprintf(position, sizeof position, ":%u:%u", irk_diagnostic_line(diagnostic),
                       irk_diagnostic_column(diagnostic));
    }
    if (irk_diagnostic_offset(diagnostic) != IRK_NO_OFFSET) {
        (void)snprintf(offset, sizeof offset, "at byte %" PRIu64 ": ", irk_diagnostic_offset(diagnostic));
    }
    add(out, *irk_diagnostic_file(diagnostic) ? irk_diagnostic_file(diagnostic) : "irkit");
    add(out, position);
    add(out, severities[irk_diagnostic_severity(diagnostic)]);
    add(out, offset);
    add(out, irk_diagnostic_message(diagnostic));
    end_line(out);
    if (*irk_diagnostic_source_line(diagnostic) && irk_diagnostic_column(diagnostic)) {
        add_source_line(out, irk_string_of(irk_diagnostic_source_line(diagnostic)),
                        irk_diagnostic_column(diagnostic));
    }
}

void irk_tool_print_diagnostic(void *tool, const irk_diagnostic *diagnostic) {
    message out = {.transcript = ((irk_tool *)tool)->transcript};
    for (; diagnostic; diagnostic = irk_diagnostic_next_note(diagnostic)) {
        add_diagnostic(&out, diagnostic);
    }
    flush(&out);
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
