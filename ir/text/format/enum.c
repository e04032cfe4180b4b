#include "ir/text/format/enum.h"

static uint64_t refuse(irk_parser *parser, const char *place, const irk_enum *enumeration) {
    irk_buffer names = {.context = parser->context};
    for (uint32_t i = 0; i < enumeration->case_count; i++) {
        if (enumeration->cases[i].releases & irk_parser_releases(parser)) {
            irk_buffer_append_text(&names, names.size ? ", " : "");
            irk_buffer_append_string(&names, enumeration->cases[i].name);
        }
    }
    irk_parser_error(parser, place, "expected one of [%s]", irk_buffer_text(&names));
    irk_buffer_free(&names);
    return 0;
}

/* A comma may also belong to what holds the enum, so it counts only before another case. */
static bool accept_separator(irk_parser *parser, const irk_enum *enumeration) {
    const char *place = parser->at;
    char mark = irk_enum_separator(enumeration);
    if (!enumeration->is_bits || !irk_accept(parser, mark)) {
        return false;
    }
    if (mark == ',' && !irk_enum_case_named(enumeration, irk_peek_identifier(parser))) {
        irk_parser_rewind(parser, place);
        return false;
    }
    return true;
}

bool irk_at_enum(const irk_parser *parser, const irk_enum *enumeration) {
    return irk_peek(parser) == '"' || irk_enum_case_named(enumeration, irk_peek_identifier(parser));
}

static uint64_t parse_cases(irk_parser *parser, const irk_enum *enumeration, bool *is_known) {
    uint64_t value = 0;
    if (irk_peek(parser) == '"') {
        *is_known = irk_enum_read(enumeration, irk_parse_string(parser), &value);
        return value;
    }
    do {
        const irk_enum_case *found = irk_enum_case_named(enumeration, irk_accept_identifier(parser));
        *is_known = found != NULL;
        value |= found ? found->value : 0;
    } while (*is_known && accept_separator(parser, enumeration));
    return value;
}

uint64_t irk_parse_enum(irk_parser *parser, const irk_enum *enumeration) {
    const char *place = parser->at;
    bool is_known = false;
    uint64_t value = parse_cases(parser, enumeration, &is_known);
    return is_known && irk_enum_holds_in(enumeration, value, irk_parser_releases(parser))
               ? value
               : refuse(parser, place, enumeration);
}
