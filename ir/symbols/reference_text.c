#include "ir/symbols/reference_text.h"

#include "ir/entries/attribute.h"
#include "ir/support/characters.h"
#include "ir/symbols/symbol.h"

size_t irk_identifier_size(irk_string text) {
    return text.size ? (size_t)(irk_identifier_end(text.data, irk_string_end(text)) - text.data) : 0;
}

void irk_spell_literal(irk_buffer *out, irk_string text) {
    irk_buffer_append_byte(out, '"');
    for (size_t i = 0; i < text.size; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        if (byte == '\\') {
            irk_buffer_append_text(out, "\\\\");
        } else if (byte < ' ' || byte > '~' || byte == '"') {
            irk_buffer_format(out, "\\%02X", byte);
        } else {
            irk_buffer_append_byte(out, byte);
        }
    }
    irk_buffer_append_byte(out, '"');
}

void irk_symbol_spell_name(irk_buffer *out, irk_string name) {
    if (name.size && irk_identifier_size(name) == name.size) {
        irk_buffer_append_string(out, name);
    } else {
        irk_spell_literal(out, name);
    }
}

void irk_symbol_spell_reference(irk_buffer *out, irk_module *module, irk_attribute reference) {
    for (uint32_t i = 0; i < irk_symbol_reference_length(module, reference); i++) {
        irk_buffer_append_text(out, i ? "::@" : "@");
        irk_symbol_spell_name(out, irk_symbol_reference_name(module, reference, i));
    }
}

/* The size, with its quotes, of the string literal that `text` starts with. */
static size_t literal_size(irk_string text) {
    const char *end = irk_quoted_end(text.data, irk_string_end(text));
    return end ? (size_t)(end - text.data) : text.size;
}

static irk_attribute string_of_literal(irk_module *module, irk_string literal) {
    irk_buffer name = {.context = module->context};
    for (size_t at = 1; at + 1 < literal.size; at++) {
        unsigned byte = (uint8_t)literal.data[at];
        if (byte == '\\' && at + 2 < literal.size && irk_hex_digit(literal.data[at + 1]) < 16) {
            byte = (16 * irk_hex_digit(literal.data[at + 1])) + irk_hex_digit(literal.data[at + 2]);
            at += 2;
        } else if (byte == '\\') {
            byte = (uint8_t)literal.data[++at];
            byte = byte == 'n' ? '\n' : byte;
            byte = byte == 't' ? '\t' : byte;
        }
        irk_buffer_append_byte(&name, (uint8_t)byte);
    }
    irk_attribute string = irk_string_attribute(module, irk_buffer_string(&name));
    irk_buffer_free(&name);
    return string;
}

/* The size of the `@name` or `@"name"` that `text` starts with, or 0. */
static size_t name_size(irk_string text) {
    if (!irk_string_starts_with(text, "@")) {
        return 0;
    }
    irk_string rest = irk_string_drop(text, 1);
    size_t size = irk_string_starts_with(rest, "\"") ? literal_size(rest) : irk_identifier_size(rest);
    return size ? size + 1 : 0;
}

static irk_string drop_spaces(irk_string text) {
    while (text.size && (text.data[0] == ' ' || text.data[0] == '\t' || text.data[0] == '\n')) {
        text = irk_string_drop(text, 1);
    }
    return text;
}

/* What follows the `::` that `text` starts with; empty if it starts with none. */
static irk_string behind_separator(irk_string text) {
    text = drop_spaces(text);
    return irk_string_starts_with(text, "::") ? drop_spaces(irk_string_drop(text, 2)) : IRK_LITERAL("");
}

static irk_attribute read_reference(irk_reference_scanner *scanner) {
    irk_module *module = scanner->module;
    irk_attribute_vector names = {0};
    bool is_whole = true;
    irk_string rest = irk_string_drop(scanner->text, scanner->start);
    for (size_t size = name_size(rest); size && is_whole; size = name_size(rest)) {
        irk_string spelled = {rest.data + 1, size - 1};
        irk_attribute name = spelled.data[0] == '"' ? string_of_literal(module, spelled)
                                                    : irk_string_attribute(module, spelled);
        is_whole = irk_vector_push(module->context, &names, name);
        scanner->end = (size_t)(rest.data - scanner->text.data) + size;
        rest = behind_separator(irk_string_drop(rest, size));
    }
    irk_attribute reference =
        is_whole ? irk_nested_symbol_ref(module, names.items, names.count) : (irk_attribute){0};
    irk_vector_free(module->context, &names);
    return reference;
}

irk_reference_scanner irk_reference_scanner_start(irk_module *module, irk_string text) {
    /* In `#dialect<"...">` the quotes enclose the dialect's own syntax, and not a string. */
    irk_string rest = irk_string_drop(text, 1);
    irk_string name = {rest.data, irk_identifier_size(rest)};
    bool is_quoted = !irk_string_contains(name, IRK_LITERAL(".")) &&
                     (irk_string_starts_with(text, "#") || irk_string_starts_with(text, "!")) &&
                     irk_string_starts_with(irk_string_drop(rest, name.size), "<\"");
    return (irk_reference_scanner){.module = module, .text = text, .end = is_quoted ? name.size + 3 : 0};
}

irk_attribute irk_reference_scanner_next(irk_reference_scanner *scanner) {
    for (size_t at = scanner->end; at < scanner->text.size;) {
        irk_string rest = irk_string_drop(scanner->text, at);
        if (scanner->takes_strings && rest.data[0] == '"') {
            scanner->start = at;
            scanner->end = at + literal_size(rest);
            irk_attribute name =
                string_of_literal(scanner->module, (irk_string){rest.data, scanner->end - at});
            return irk_nested_symbol_ref(scanner->module, &name, 1);
        }
        if (!scanner->takes_strings && name_size(rest)) {
            scanner->start = at;
            return read_reference(scanner);
        }
        at += rest.data[0] == '"' ? literal_size(rest) : 1;
    }
    return (irk_attribute){0};
}
