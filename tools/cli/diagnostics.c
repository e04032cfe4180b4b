/* Prints diagnostics as compilers do. */
#include "tools/cli/tool.h"

#include <inttypes.h>

enum {
    /* Of a longer source line, only the part around the caret is shown. */
    SHOWN_LINE_SIZE = 160,
};

/* Standard error, and the transcript if there is one. Printing allocates nothing, for memory may have run
 * out. */
IRK_PRINTF(2, 3) static void say(irk_buffer *transcript, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    if (transcript) {
        va_start(arguments, format);
        irk_buffer_format_list(transcript, format, arguments);
        va_end(arguments);
    }
}

static bool continues_a_character(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

static void print_source_line(irk_buffer *transcript, const char *line, size_t column) {
    size_t caret = IRK_MIN(column - 1, strlen(line));
    size_t start =
        caret > SHOWN_LINE_SIZE / 2 && strlen(line) > SHOWN_LINE_SIZE ? caret - SHOWN_LINE_SIZE / 2 : 0;
    char indent[SHOWN_LINE_SIZE + 1] = "";
    size_t size = 0;
    for (size_t i = start; i < caret; i++) {
        if (!continues_a_character(line[i])) {
            indent[size++] = line[i] == '\t' ? '\t' : ' ';
        }
    }
    say(transcript, "%.*s\n%s^\n", SHOWN_LINE_SIZE, line + start, indent);
}

static void print_one(irk_buffer *transcript, const irk_diagnostic *diagnostic) {
    static const char *const severities[] = {
        [IRK_ERROR] = "error", [IRK_WARNING] = "warning", [IRK_REMARK] = "remark", [IRK_NOTE] = "note"};
    const char *file = irk_diagnostic_file(diagnostic);
    char position[32] = "";
    char offset[40] = "";
    if (irk_diagnostic_line(diagnostic)) {
        (void)snprintf(position, sizeof position, ":%u:%u", irk_diagnostic_line(diagnostic),
                       irk_diagnostic_column(diagnostic));
    }
    if (irk_diagnostic_offset(diagnostic) != IRK_NO_OFFSET) {
        (void)snprintf(offset, sizeof offset, "at byte %" PRIu64 ": ", irk_diagnostic_offset(diagnostic));
    }
    say(transcript, "%s%s: %s: %s%s\n", *file ? file : "irkit", position,
        severities[irk_diagnostic_severity(diagnostic)], offset, irk_diagnostic_message(diagnostic));
    if (*irk_diagnostic_source_line(diagnostic) && irk_diagnostic_column(diagnostic)) {
        print_source_line(transcript, irk_diagnostic_source_line(diagnostic),
                          irk_diagnostic_column(diagnostic));
    }
}

void irk_tool_print_diagnostic(void *tool, const irk_diagnostic *diagnostic) {
    for (; diagnostic; diagnostic = irk_diagnostic_next_note(diagnostic)) {
        print_one(((irk_tool *)tool)->transcript, diagnostic);
    }
}
