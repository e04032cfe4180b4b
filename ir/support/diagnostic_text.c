/* Diagnostics as compilers print them. */
#include "irkit/diagnostic.h"
#include "irkit/escape.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    /* Of a longer source line, only the part around the caret is shown. */
    SHOWN_LINE_SIZE = 160,
};

typedef struct {
    irk_sink *sink;
    void *user;
    bool is_going;
} output;

static bool take(void *user, const void *data, size_t size) {
    output *out = user;
    out->is_going = out->is_going && out->sink(out->user, data, size);
    return out->is_going;
}

static void add(output *out, const char *text) {
    irk_write_escaped(irk_string_of(text), IRK_ONE_LINE, take, out);
}

static bool continues_a_character(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

/* Takes as much room as the piece would. */
static bool take_as_indent(void *out, const void *data, size_t size) {
    for (const char *byte = data; byte < (const char *)data + size; byte++) {
        take(out, *byte == '\t' ? "\t" : " ", !continues_a_character(*byte));
    }
    return true;
}

static void add_source_line(output *out, irk_string line, size_t column) {
    size_t caret = IRK_MIN(column - 1, line.size);
    size_t start =
        caret > SHOWN_LINE_SIZE / 2 && line.size > SHOWN_LINE_SIZE ? caret - SHOWN_LINE_SIZE / 2 : 0;
    irk_string shown = {line.data + start, IRK_MIN(line.size - start, (size_t)SHOWN_LINE_SIZE)};
    irk_write_escaped(shown, IRK_ONE_LINE, take, out);
    take(out, "\n", 1);
    irk_write_escaped((irk_string){shown.data, caret - start}, IRK_ONE_LINE, take_as_indent, out);
    take(out, "^\n", 2);
}

static void add_diagnostic(output *out, const irk_diagnostic *diagnostic) {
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
    add(out, ": ");
    add(out, irk_severity_name(irk_diagnostic_severity(diagnostic)));
    add(out, ": ");
    add(out, offset);
    add(out, irk_diagnostic_message(diagnostic));
    take(out, "\n", 1);
    if (*irk_diagnostic_source_line(diagnostic) && irk_diagnostic_column(diagnostic)) {
        add_source_line(out, irk_string_of(irk_diagnostic_source_line(diagnostic)),
                        irk_diagnostic_column(diagnostic));
    }
}

bool irk_diagnostic_print(const irk_diagnostic *diagnostic, irk_sink *sink, void *user) {
    output out = {sink, user, true};
    for (; diagnostic; diagnostic = irk_diagnostic_next_note(diagnostic)) {
        add_diagnostic(&out, diagnostic);
    }
    return out.is_going;
}

const char *irk_severity_name(irk_severity severity) {
    static const char *const names[] = {
        [IRK_ERROR] = "error", [IRK_WARNING] = "warning", [IRK_REMARK] = "remark", [IRK_NOTE] = "note"};
    return severity < IRK_COUNT_OF(names) ? names[severity] : "";
}
