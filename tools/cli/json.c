#include "tools/cli/json.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    ESCAPE_SIZE = 3,
};

static atomic_bool has_run_out;

static void *allocate(size_t size) {
    void *block = malloc(size);
    if (!block) {
        has_run_out = true;
    }
    return block;
}

void irk_json_start(void) {
    json_set_alloc_funcs(allocate, free);
}

json_t *irk_json_text_or_null(irk_string text) {
    json_t *string = json_stringn(text.size ? text.data : "", text.size);
    return string ? string : json_null();
}

json_t *irk_json_text(irk_string text) {
    json_t *string = irk_json_text_or_null(text);
    if (!json_is_null(string)) {
        return string;
    }
    /* Not the context's memory, since a diagnostic handler may be calling. */
    char *escaped = allocate(text.size * ESCAPE_SIZE + 1);
    size_t size = 0;
    for (size_t i = 0; escaped && i < text.size; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        size += (size_t)snprintf(escaped + size, ESCAPE_SIZE + 1, byte > INT8_MAX ? "\\%02X" : "%c", byte);
    }
    string = irk_json_text_or_null((irk_string){escaped, size});
    free(escaped);
    return string;
}

static json_t *describe_message(const irk_diagnostic *diagnostic) {
    uint64_t offset = irk_diagnostic_offset(diagnostic);
    return json_pack("{s:s, s:o, s:o, s:I, s:I, s:o, s:o}", "severity",
                     irk_severity_name(irk_diagnostic_severity(diagnostic)), "message",
                     irk_json_text(irk_string_of(irk_diagnostic_message(diagnostic))), "file",
                     irk_json_text(irk_string_of(irk_diagnostic_file(diagnostic))), "line",
                     (json_int_t)irk_diagnostic_line(diagnostic), "column",
                     (json_int_t)irk_diagnostic_column(diagnostic), "offset",
                     offset == IRK_NO_OFFSET ? json_null() : json_integer((json_int_t)offset), "op",
                     irk_json_text(irk_string_of(irk_diagnostic_op_name(diagnostic))));
}

json_t *irk_json_diagnostic(const irk_diagnostic *diagnostic) {
    json_t *object = describe_message(diagnostic);
    json_t *notes = json_array();
    for (const irk_diagnostic *note = irk_diagnostic_next_note(diagnostic); note;
         note = irk_diagnostic_next_note(note)) {
        json_array_append_new(notes, describe_message(note));
    }
    json_object_set_new(object, "notes", notes);
    return object;
}

static int append(const char *text, size_t size, void *out) {
    return irk_buffer_sink(out, text, size) ? 0 : -1;
}

irk_status irk_json_print(json_t *document, irk_buffer *out) {
    bool is_printed = !has_run_out && json_dump_callback(document, append, out, JSON_INDENT(2)) == 0;
    json_decref(document);
    irk_buffer_append_byte(out, '\n');
    if (out->failed) {
        return IRK_NO_MEMORY;
    }
    return is_printed ? IRK_OK : irk_out_of_memory(out->context);
}

irk_status irk_tool_write_json(irk_tool *tool, const char *path, json_t *document) {
    irk_buffer out = {.context = tool->context};
    irk_status status = irk_json_print(document, &out);
    status = status == IRK_OK ? irk_tool_write_bytes(tool, path, irk_buffer_string(&out)) : status;
    irk_buffer_free(&out);
    return status;
}
