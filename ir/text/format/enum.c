#include "ir/text/format/enum.h"

static const irk_enum_case *find_name(const irk_enum *enumeration, irk_string name) {
    for (uint32_t i = 0; i < enumeration->case_count; i++) {
        if (irk_string_equal(enumeration->cases[i].name, name)) {
            return &enumeration->cases[i];
        }
    }
    return NULL;
}

static const irk_enum_case *find_value(const irk_enum *enumeration, uint64_t value) {
    for (uint32_t i = 0; i < enumeration->case_count; i++) {
        if (enumeration->cases[i].value == value) {
            return &enumeration->cases[i];
        }
    }
    return NULL;
}

static char separator_mark(const irk_enum *enumeration) {
    return enumeration->separator && strchr(enumeration->separator, ',') ? ',' : '|';
}

static uint64_t refuse(irk_parser *parser, const char *place, const irk_enum *enumeration) {
    irk_buffer names = {.context = parser->context};
    for (uint32_t i = 0; i < enumeration->case_count; i++) {
        irk_buffer_append_text(&names, i ? ", " : "");
        irk_buffer_append_string(&names, enumeration->cases[i].name);
    }
    irk_parser_error(parser, place, "expected one of [%s]", irk_buffer_text(&names));
    irk_buffer_free(&names);
    return 0;
}

static irk_string trim(irk_string text) {
    while (text.size && text.data[0] == ' ') {
        text = irk_string_drop(text, 1);
    }
    while (text.size && text.data[text.size - 1] == ' ') {
        text.size--;
    }
    return text;
}

static uint64_t parse_quoted(irk_parser *parser, const irk_enum *enumeration) {
    const char *place = parser->at;
    irk_string rest = irk_parse_string(parser);
    const irk_enum_case *whole = find_name(enumeration, rest);
    if (whole || !enumeration->is_bits) {
        return whole ? whole->value : refuse(parser, place, enumeration);
    }
    uint64_t value = 0;
    while (rest.size) {
        irk_string name = trim(irk_string_split(&rest, separator_mark(enumeration)));
        const irk_enum_case *found = find_name(enumeration, name);
        if (!found) {
            return refuse(parser, place, enumeration);
        }
        value |= found->value;
    }
    return value;
}

/* A comma may also belong to what holds the enum, so it counts only before another case. */
static bool accept_separator(irk_parser *parser, const irk_enum *enumeration) {
    const char *place = parser->at;
    char mark = separator_mark(enumeration);
    if (!enumeration->is_bits || !irk_accept(parser, mark)) {
        return false;
    }
    if (mark == ',' && !find_name(enumeration, irk_peek_identifier(parser))) {
        irk_parser_rewind(parser, place);
        return false;
    }
    return true;
}

bool irk_at_enum(const irk_parser *parser, const irk_enum *enumeration) {
    return irk_peek(parser) == '"' || find_name(enumeration, irk_peek_identifier(parser));
}

uint64_t irk_parse_enum(irk_parser *parser, const irk_enum *enumeration) {
    if (irk_peek(parser) == '"') {
        return parse_quoted(parser, enumeration);
    }
    uint64_t value = 0;
    do {
        const char *place = parser->at;
        const irk_enum_case *found = find_name(enumeration, irk_accept_identifier(parser));
        if (!found) {
            return refuse(parser, place, enumeration);
        }
        value |= found->value;
    } while (accept_separator(parser, enumeration));
    return value;
}

bool irk_enum_holds(const irk_enum *enumeration, uint64_t value) {
    if (!enumeration->is_bits) {
        return find_value(enumeration, value) != NULL;
    }
    uint64_t covered = 0;
    for (uint32_t i = 0; i < enumeration->case_count; i++) {
        uint64_t bits = enumeration->cases[i].value;
        covered |= (bits & value) == bits ? bits : 0;
    }
    return covered == value;
}

static bool is_keyword(irk_string name) {
    for (size_t i = 0; i < name.size; i++) {
        char next = name.data[i];
        bool is_letter = next == '_' || (next >= 'a' && next <= 'z') || (next >= 'A' && next <= 'Z');
        if (!is_letter && !(i && ((next >= '0' && next <= '9') || next == '$' || next == '.'))) {
            return false;
        }
    }
    return name.size != 0;
}

static bool has_several_bits(uint64_t value) {
    return (value & (value - 1)) != 0;
}

static void spell_union(const irk_enum *enumeration, uint64_t value, irk_buffer *out) {
    const char *separator = "";
    for (uint32_t i = enumeration->prints_groups ? enumeration->case_count : 0; i-- > 0;) {
        const irk_enum_case *group = &enumeration->cases[i];
        if (has_several_bits(group->value) && (group->value & value) == group->value) {
            irk_buffer_append_text(out, separator);
            irk_buffer_append_string(out, group->name);
            separator = enumeration->separator;
            value &= ~group->value;
        }
    }
    for (uint32_t i = 0; i < enumeration->case_count; i++) {
        const irk_enum_case *bit = &enumeration->cases[i];
        if (bit->value && (bit->value & value) == bit->value) {
            irk_buffer_append_text(out, separator);
            irk_buffer_append_string(out, bit->name);
            separator = enumeration->separator;
        }
    }
}

void irk_spell_enum(const irk_enum *enumeration, uint64_t value, bool quotes_union, irk_buffer *out) {
    const irk_enum_case *named = find_value(enumeration, value);
    bool is_quoted = named ? !is_keyword(named->name) : quotes_union || !value;
    irk_buffer_append(out, "\"", is_quoted);
    if (enumeration->is_bits && value) {
        spell_union(enumeration, value, out);
    } else if (named) {
        irk_buffer_append_string(out, named->name);
    }
    irk_buffer_append(out, "\"", is_quoted);
}
