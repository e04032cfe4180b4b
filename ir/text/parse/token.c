/* Space, keywords, names and strings. There is no token stream: each rule looks at the characters itself. */
#include "ir/text/parse/internal.h"

#include <stdio.h>

static inline irk_lanes mark_space_stops(irk_lanes bytes) {
    return ~(irk_mark_byte(bytes, ' ') | irk_mark_range(bytes, '\t', '\n') | irk_mark_byte(bytes, '\r'));
}

static inline irk_lanes mark_comment_stops(irk_lanes bytes) {
    return irk_mark_byte(bytes, '\n') | irk_mark_byte(bytes, '\r') | irk_mark_byte(bytes, '\0');
}

static const char *comment_end(const char *at, const char *end) {
    do {
        at = irk_scan(at + 1, end, mark_comment_stops);
    } while (at < end && !*at);
    return at;
}

void irk_skip_space(irk_parser *parser) {
    const char *end = parser->end;
    const char *at = irk_scan(parser->at, end, mark_space_stops);
    while (end - at > 1 && at[0] == '/' && at[1] == '/') {
        at = irk_scan(comment_end(at, end), end, mark_space_stops);
    }
    parser->at = at;
}

static bool accept_rest_of_token(irk_parser *parser, irk_string token) {
    size_t left = (size_t)(parser->end - parser->at);
    if (left < token.size || memcmp(parser->at, token.data, token.size) != 0) {
        return false;
    }
    if (left > token.size && irk_starts_identifier(*token.data) &&
        irk_continues_identifier(parser->at[token.size])) {
        return false;
    }
    irk_advance(parser, token.size);
    return true;
}

/* Most tries fail at the first byte. */
IRK_INLINED_ACROSS_FILES bool irk_accept_token(irk_parser *parser, irk_string token) {
    return token.size && irk_peek(parser) == *token.data && accept_rest_of_token(parser, token);
}

bool irk_expect_token(irk_parser *parser, irk_string token) {
    if (irk_accept_token(parser, token)) {
        return true;
    }
    char quoted[80];
    (void)snprintf(quoted, sizeof quoted, "'%.*s'", IRK_SPELL(token));
    return irk_parser_expected(parser, quoted);
}

irk_string irk_peek_identifier(const irk_parser *parser) {
    return irk_between(parser->at, irk_scan_identifier(parser->at, parser->end));
}

irk_string irk_accept_identifier(irk_parser *parser) {
    irk_string identifier = irk_peek_identifier(parser);
    irk_advance(parser, identifier.size);
    return identifier;
}

irk_string irk_parse_identifier(irk_parser *parser) {
    irk_string identifier = irk_accept_identifier(parser);
    if (!identifier.size) {
        irk_parser_expected(parser, "a keyword");
    }
    return identifier;
}

IRK_INLINED_ACROSS_FILES irk_string irk_parse_suffixed(irk_parser *parser, char sigil, const char *what) {
    irk_string name = {parser->at, 0};
    if (irk_peek(parser) == sigil) {
        name = irk_between(parser->at, irk_scan_suffix(parser->at, parser->end));
    }
    if (name.size < 2) {
        irk_parser_expected(parser, what);
        return (irk_string){parser->at, 0};
    }
    irk_advance(parser, name.size);
    return name;
}

/* `*at` follows a backslash. */
static char take_escape(irk_parser *parser, const char **at, const char *end) {
    const char *escape = (*at)++;
    switch (*escape) {
    case 'n':
        return '\n';
    case 't':
        return '\t';
    case '"':
    case '\\':
        return *escape;
    default:
        break;
    }
    if (*at == end || irk_hex_digit(escape[0]) > 15 || irk_hex_digit(escape[1]) > 15) {
        irk_parser_error(parser, escape - 1, "unknown escape in a string; write a backslash as \\\\");
        return '\0';
    }
    ++*at;
    return (char)(irk_hex_digit(escape[0]) << 4U | irk_hex_digit(escape[1]));
}

static irk_string unescape(irk_parser *parser, irk_string content) {
    char *bytes = irk_arena_allocate(parser->context, &parser->tables->arena, content.size);
    if (!bytes) {
        irk_parser_out_of_memory(parser);
        return IRK_LITERAL("");
    }
    size_t size = 0;
    for (const char *at = content.data; at < irk_string_end(content);) {
        char character = *at++;
        bytes[size++] =
            (char)(character == '\\' ? take_escape(parser, &at, irk_string_end(content)) : character);
    }
    return (irk_string){bytes, size};
}

irk_string irk_parse_string(irk_parser *parser) {
    if (irk_peek(parser) != '"') {
        irk_parser_expected(parser, "a string");
        return IRK_LITERAL("");
    }
    const char *plain_end = irk_scan_plain_string(parser->at, parser->end);
    const char *end = plain_end ? plain_end : irk_quoted_end(parser->at, parser->end);
    if (!end) {
        irk_parser_error(parser, parser->at, "this string has no closing '\"' on its line");
        return IRK_LITERAL("");
    }
    irk_string content = irk_between(parser->at + 1, end - 1);
    irk_parser_jump(parser, end);
    return plain_end ? content : unescape(parser, content);
}

irk_string irk_parse_name(irk_parser *parser) {
    if (irk_peek(parser) == '"') {
        return irk_parse_string(parser);
    }
    irk_string name = irk_accept_identifier(parser);
    if (!name.size) {
        irk_parser_expected(parser, "a name or a string");
    }
    return name;
}

irk_string irk_parse_symbol_name(irk_parser *parser) {
    if (irk_peek(parser) != '@') {
        irk_parser_expected(parser, "a symbol name such as @name");
        return IRK_LITERAL("");
    }
    parser->at++;
    if (irk_peek(parser) != '"' && !irk_starts_identifier(irk_peek(parser))) {
        irk_parser_error(parser, parser->at, "a symbol name starts with a letter or '_', or is quoted");
    }
    return irk_parse_name(parser);
}

bool irk_read_hex(irk_parser *parser, const char *place, irk_string text, char *bytes) {
    return (irk_string_starts_with(text, "0x") && irk_decode_hex(irk_string_drop(text, 2), bytes)) ||
           irk_parser_error(parser, place, "expected a string of '0x' and pairs of hexadecimal digits");
}

bool irk_append_hex(irk_parser *parser, const char *place, irk_string text, irk_buffer *bytes) {
    if (!irk_buffer_reserve(bytes, (text.size / 2) + 1)) {
        return irk_parser_out_of_memory(parser);
    }
    if (irk_read_hex(parser, place, text, bytes->data + bytes->size)) {
        bytes->size += (text.size / 2) - 1;
    }
    return irk_parser_ok(parser);
}

bool irk_parse_hex_string(irk_parser *parser, irk_buffer *bytes) {
    const char *place = parser->at;
    return irk_append_hex(parser, place, irk_parse_string(parser), bytes);
}
