#include "ir/definitions/file.h"

#include "ir/support/diagnostic.h"

static inline bool is_space(char character) {
    return character == ' ' || character == '\t' || character == '\r';
}

static irk_string skip_spaces(irk_string text) {
    while (text.size && is_space(text.data[0])) {
        text.data++;
        text.size--;
    }
    return text;
}

/* Unlike irk_string_drop, it keeps pointing into the file at the end of a line. */
static irk_string take(irk_string *text, size_t size) {
    irk_string taken = {text->data, size};
    *text = (irk_string){text->data + size, text->size - size};
    return taken;
}

static irk_string take_line(irk_string *text) {
    const char *end = memchr(text->data, '\n', text->size);
    irk_string line = take(text, end ? (size_t)(end - text->data) : text->size);
    take(text, end ? 1 : 0);
    return line;
}

void irk_line_error(irk_line_reader *reader, const char *place, const char *format, ...) {
    if (reader->status != IRK_OK) {
        return;
    }
    reader->status = IRK_MALFORMED;
    irk_place where = {.file = irk_string_of(reader->file->name)};
    irk_string rest = reader->file->text;
    do {
        where.source_line = take_line(&rest);
        where.line++;
    } while (rest.size && rest.data <= place);
    where.column = (uint32_t)(place - where.source_line.data) + 1;
    va_list arguments;
    va_start(arguments, format);
    irk_diagnostic_emit(irk_diagnostic_create_list(reader->context, IRK_ERROR, where, format, arguments));
    va_end(arguments);
}

bool irk_next_line(irk_line_reader *reader) {
    while (reader->status == IRK_OK && reader->rest.size) {
        reader->line = skip_spaces(take_line(&reader->rest));
        if (reader->line.size && reader->line.data[0] != ';') {
            return true;
        }
    }
    return false;
}

/* Every run reads hundreds of lines this way, and letters, which lie behind any `stop`, need one test. */
static irk_string take_bare(irk_string *line, char stop) {
    const char *at = line->data;
    const char *end = at + line->size;
    while (at < end && (*at > '=' || (!is_space(*at) && *at != stop))) {
        at++;
    }
    return take(line, (size_t)(at - line->data));
}

static irk_string take_quoted(irk_line_reader *reader) {
    irk_string *line = &reader->line;
    const char *quote = take(line, 1).data;
    size_t size = 0;
    while (size < line->size && line->data[size] != '"') {
        size += line->data[size] == '\\' ? 2 : 1;
    }
    if (size >= line->size) {
        irk_line_error(reader, quote, "this quote is not closed");
        return take(line, 0);
    }
    irk_string value = take(line, size);
    take(line, 1);
    return value;
}

bool irk_next_field(irk_line_reader *reader, irk_field *field) {
    irk_string *line = &reader->line;
    do {
        *line = skip_spaces(*line);
        field->key = take_bare(line, '=');
    } while (irk_string_is(field->key, "|"));
    field->value = take(line, 0);
    if (irk_string_starts_with(*line, "=")) {
        take(line, 1);
        field->value = irk_string_starts_with(*line, "\"") ? take_quoted(reader) : take_bare(line, ' ');
        if (!field->key.size) {
            irk_line_error(reader, field->key.data, "expected a name before '='");
        }
    }
    return reader->status == IRK_OK && field->key.size;
}

irk_string irk_expect_word(irk_line_reader *reader, const char *what) {
    irk_field field;
    if (!irk_next_field(reader, &field) || field.value.size) {
        irk_line_error(reader, field.key.data, "expected %s", what);
    }
    return field.key;
}

irk_string irk_rest_of_line(irk_line_reader *reader) {
    irk_string rest = skip_spaces(take(&reader->line, reader->line.size));
    while (rest.size && is_space(rest.data[rest.size - 1])) {
        rest.size--;
    }
    return rest;
}

uint64_t irk_expect_number(irk_line_reader *reader, irk_string digits, uint64_t most) {
    uint64_t number = 0;
    bool is_valid = digits.size > 0;
    for (size_t i = 0; i < digits.size && is_valid; i++) {
        unsigned digit = (unsigned)(digits.data[i] - '0');
        is_valid = digit <= 9 && !__builtin_mul_overflow(number, 10U, &number) &&
                   !__builtin_add_overflow(number, digit, &number) && number <= most;
    }
    if (!is_valid) {
        irk_line_error(reader, digits.data, "expected a number from 0 to %ju", (uintmax_t)most);
    }
    return is_valid ? number : 0;
}
