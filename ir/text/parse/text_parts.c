/* The one lexer for attributes and types that are kept as text. It finds the parts whose meaning does not
 * depend on the dialect, and makes them the node's children, so that nothing else needs to look into a
 * spelling. Only what parses is a part: `loc(3, 4)` is no location. */
#include "ir/entries/parameters.h"
#include "ir/text/parse/internal.h"

typedef struct {
    irk_parser parser; /* Over the text, with the tables of the one that met it. */
    irk_string text;
    irk_index_vector parts;
    irk_number_vector spans;
} lexer;

typedef irk_entry part_reader(irk_parser *parser);

static irk_entry read_attribute(irk_parser *parser) {
    return irk_parse_attribute(parser).id;
}

/* The handle alone is the part, since a dialect may give its type in a way of its own. */
static irk_entry read_resource(irk_parser *parser) {
    irk_accept_identifier(parser);
    /* No program has the type that stands in for it, `tensor<*xnone>`, and so no builder makes it. */
    irk_entry parts[] = {irk_none_type(parser->module).id, 0};
    irk_node stand_in = {.kind = IRK_TYPE_UNRANKED_TENSOR, .children = parts, .child_count = 2};
    return irk_parse_dense_resource(parser, (irk_type){irk_intern_parts(parser->module, &stand_in, 1)}).id;
}

static irk_entry read_float_type(irk_parser *parser) {
    return irk_parse_type(parser).id;
}

static part_reader *reader_for_keyword(irk_string rest, irk_string word) {
    static const struct {
        const char *start;
        part_reader *read;
    } keywords[] = {
        {"loc(", read_attribute},        {"distinct[", read_attribute},      {"affine_map<", read_attribute},
        {"affine_set<", read_attribute}, {"dense_resource<", read_resource},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(keywords); i++) {
        if (irk_string_starts_with(rest, keywords[i].start)) {
            return keywords[i].read;
        }
    }
    irk_float_format format = IRK_F32;
    bool is_recent = irk_float_format_find(word, &format) &&
                     irk_float_layout_of(format)->first_release > IRK_OLDEST_RELEASE;
    return is_recent ? read_float_type : NULL;
}

/* Whether `name`, which has its sigil, starts an attribute or a type that has a definition. */
static bool is_defined(irk_parser *parser, irk_string name) {
    irk_string mnemonic = irk_string_drop(name, 1);
    irk_string dialect = irk_string_split(&mnemonic, '.');
    const char *behind = irk_string_end(name);
    if (!mnemonic.size && behind < parser->end && *behind == '<') {
        mnemonic = irk_between(behind + 1, irk_identifier_end(behind + 1, parser->end));
    }
    return irk_entry_definition_of(parser->context, name.data[0], dialect, mnemonic);
}

/* Returns where the token at `at` ends, and how to read the part that it may start. */
static const char *next_token(lexer *state, const char *at, part_reader **read) {
    const char *end = irk_string_end(state->text);
    const char *next = at + 1;
    *read = *at == '@' ? read_attribute : NULL;
    if (*at == '"') {
        next = irk_quoted_end(at, end);
    } else if (*at == '#' || *at == '!') {
        next = irk_suffix_end(at, end);
        *read = at != state->text.data && is_defined(&state->parser, irk_between(at, next))
                    ? irk_parse_dialect_entry
                    : NULL;
    } else if (*at == 'x' && at != state->text.data && (irk_is_digit(at[-1]) || at[-1] == '?')) {
        return next; /* It belongs to a shape, as in `4xf32`. */
    } else if (irk_starts_identifier(*at)) {
        next = irk_identifier_end(at, end);
        *read =
            at != state->text.data ? reader_for_keyword(irk_between(at, end), irk_between(at, next)) : NULL;
    }
    return next ? next : at + 1;
}

/* Returns where the part ends, or NULL if none stands at `at`. */
static const char *try_part(lexer *state, const char *at, part_reader *read) {
    irk_parser *parser = &state->parser;
    parser->at = at;
    irk_attempt_start(parser);
    irk_entry part = read(parser);
    if (!irk_attempt_finish(parser, at) || !part) {
        return NULL;
    }
    const char *end = parser->at;
    while ((uint8_t)end[-1] <= ' ') {
        end--;
    }
    (void)(irk_parser_push(parser, &state->parts, part) &&
           irk_parser_push(parser, &state->spans, at - state->text.data) &&
           irk_parser_push(parser, &state->spans, end - at));
    return end;
}

/* In `#dialect<"...">` the quotes enclose the dialect's own syntax, and not a string. */
static const char *start_of(irk_string text) {
    const char *end = irk_string_end(text);
    bool has_sigil = irk_string_starts_with(text, "#") || irk_string_starts_with(text, "!");
    const char *name_end = has_sigil ? irk_suffix_end(text.data, end) : end;
    bool is_quoted = irk_string_starts_with(irk_between(name_end, end), "<\"") &&
                     !memchr(text.data, '.', (size_t)(name_end - text.data));
    return is_quoted ? name_end + 2 : text.data;
}

static void find_parts(lexer *state) {
    for (const char *at = start_of(state->text);
         at < irk_string_end(state->text) && irk_parser_ok(&state->parser);) {
        part_reader *read = NULL;
        const char *next = next_token(state, at, &read);
        const char *behind_part = read ? try_part(state, at, read) : NULL;
        at = behind_part ? behind_part : next;
    }
}

irk_entry irk_parser_text_node(irk_parser *parser, irk_string text, bool is_type) {
    irk_parser_tables *tables = parser->tables;
    if (tables->text_depth == IRK_MAX_TEXT_DEPTH) {
        return irk_parser_refuse(parser, parser->at,
                                 "attributes or types of unknown syntax are nested more than %d deep",
                                 IRK_MAX_TEXT_DEPTH);
    }
    lexer state = {.parser = *parser, .text = text};
    state.parser.end = irk_string_end(text);
    /* The text may be a copy, in which no place can be shown. */
    bool was_quiet = tables->is_quiet;
    tables->is_quiet = true;
    /* The text has the same parts when it comes from bytecode, which is read so. */
    bool was_of_any_release = tables->is_of_any_release;
    tables->is_of_any_release = true;
    tables->text_depth++;
    find_parts(&state);
    tables->text_depth--;
    tables->is_of_any_release = was_of_any_release;
    tables->is_quiet = was_quiet;
    if (!irk_parser_ok(&state.parser)) {
        irk_parser_refuse(
            parser, parser->at,
            "the attribute or type that ends here has a part that is too large or nested too deep");
    }
    irk_node key = {.kind = is_type ? IRK_TYPE_TEXT : IRK_ATTRIBUTE_TEXT,
                    .children = state.parts.items,
                    .child_count = state.parts.count,
                    .numbers = state.spans.items,
                    .number_count = state.spans.count,
                    .bytes = text};
    irk_entry node = irk_parser_intern(parser, &key);
    irk_vector_free(parser->context, &state.parts);
    irk_vector_free(parser->context, &state.spans);
    return node;
}
