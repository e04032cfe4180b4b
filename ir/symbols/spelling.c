/* Names of symbols in messages and reports. */
#include "ir/support/characters.h"
#include "ir/symbols/symbol.h"

static void spell_literal(irk_buffer *out, irk_string text) {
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
    if (name.size && irk_identifier_end(name.data, irk_string_end(name)) == irk_string_end(name)) {
        irk_buffer_append_string(out, name);
    } else {
        spell_literal(out, name);
    }
}

void irk_symbol_spell_reference(irk_buffer *out, irk_module *module, irk_attribute reference) {
    for (uint32_t i = 0; i < irk_symbol_reference_length(module, reference); i++) {
        irk_buffer_append_text(out, i ? "::@" : "@");
        irk_symbol_spell_name(out, irk_symbol_reference_name(module, reference, i));
    }
}
