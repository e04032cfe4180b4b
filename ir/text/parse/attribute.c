/* Builtin attributes, but for elements, affine maps and locations. */
#include "ir/entries/affine.h"
#include "ir/entries/spelling.h"
#include "ir/text/entry.h"
#include "ir/text/parse/internal.h"

/* The rules call one another under irk_parser_enter, which limits their depth. */

enum {
    /* From this many entries on, a dictionary is searched for repeated names with a map. */
    MANY_ENTRIES = 16,
};

static bool is_repeated(irk_parser *parser, const irk_named_attribute_vector *entries, irk_string_map *seen,
                        irk_string name) {
    for (uint32_t i = 0; i < IRK_MIN(entries->count, (uint32_t)MANY_ENTRIES); i++) {
        if (irk_string_equal(entries->items[i].name, name)) {
            return true;
        }
    }
    return entries->count >= MANY_ENTRIES &&
           (irk_string_map_get(seen, name) || !irk_parser_remember(parser, seen, name, 1));
}

bool irk_parse_optional_dictionary(irk_parser *parser, irk_named_attribute_vector *entries) {
    if (irk_at_file_metadata(parser) || !irk_accept(parser, '{') || irk_accept(parser, '}')) {
        return irk_parser_ok(parser);
    }
    irk_string_map seen = {0};
    do {
        const char *place = parser->at;
        irk_named_attribute entry = {irk_parse_name(parser), {0}};
        if (!entry.name.size) {
            irk_parser_error(parser, place, "the name of an attribute cannot be empty");
        } else if (is_repeated(parser, entries, &seen, entry.name)) {
            irk_parser_error(parser, place, "duplicate key '%.*s' in a dictionary", IRK_SPELL(entry.name));
        }
        entry.value =
            irk_accept(parser, '=') ? irk_parse_attribute(parser) : irk_unit_attribute(parser->module);
        (void)irk_parser_push(parser, entries, entry);
    } while (irk_accept(parser, ','));
    irk_string_map_free(parser->context, &seen);
    return irk_accept(parser, '}') || irk_parser_expected(parser, "',' or '}'");
}

static irk_attribute parse_dictionary(irk_parser *parser) {
    irk_named_attribute_vector entries = {0};
    irk_attribute dictionary = {0};
    if (irk_parse_optional_dictionary(parser, &entries)) {
        dictionary = irk_dictionary_attribute(parser->module, entries.items, entries.count);
    }
    irk_vector_free(parser->context, &entries);
    return dictionary;
}

static irk_attribute parse_array(irk_parser *parser) {
    IRK_LOCAL_ROOM(irk_attribute, IRK_USUAL_LIST_SIZE) room;
    irk_attribute_vector elements = IRK_VECTOR_IN(room);
    irk_expect(parser, '[');
    for (bool continues = irk_peek(parser) != ']'; continues; continues = irk_accept(parser, ',')) {
        irk_attribute element = irk_parse_attribute(parser);
        (void)irk_parser_push(parser, &elements, element);
    }
    irk_attribute array = {0};
    if (irk_accept(parser, ']') || irk_parser_expected(parser, "',' or ']'")) {
        array = irk_array_attribute(parser->module, elements.items, elements.count);
    }
    irk_vector_free(parser->context, &elements);
    return array;
}

static irk_attribute parse_symbol_ref(irk_parser *parser) {
    irk_attribute first = irk_parser_string(parser, irk_parse_symbol_name(parser));
    irk_attribute_vector names = {&first, 1, 0};
    while (irk_accept_word(parser, "::")) {
        irk_attribute name = irk_string_attribute(parser->module, irk_parse_symbol_name(parser));
        (void)irk_parser_push(parser, &names, name);
    }
    irk_node key = {.kind = IRK_ATTRIBUTE_SYMBOL_REF,
                    .children = (const irk_entry *)names.items,
                    .child_count = names.count};
    irk_attribute reference = {irk_parser_intern(parser, &key)};
    irk_vector_free(parser->context, &names);
    return reference;
}

static irk_type parse_trailing_type(irk_parser *parser, irk_type given) {
    return !given.id && irk_accept(parser, ':') ? irk_parse_type(parser) : given;
}

static irk_attribute parse_string(irk_parser *parser, irk_type type) {
    irk_string text = irk_parse_string(parser);
    type = parse_trailing_type(parser, type);
    bool is_typed = type.id && irk_type_kind(parser->module, type) != IRK_TYPE_NONE;
    irk_node key = {.kind = IRK_ATTRIBUTE_STRING, .children = &type.id, .child_count = 1, .bytes = text};
    return is_typed ? (irk_attribute){irk_parser_intern(parser, &key)} : irk_parser_string(parser, text);
}

static irk_attribute parse_number(irk_parser *parser, irk_type type) {
    irk_number_literal literal = irk_parse_number(parser);
    type = parse_trailing_type(parser, type);
    if (!type.id) {
        type = literal.is_float ? irk_float_type(parser->module, IRK_F64)
                                : irk_integer_type(parser->module, 64, IRK_SIGNLESS);
    }
    return irk_number_attribute(parser, literal, type);
}

static irk_attribute parse_affine(irk_parser *parser, irk_entry_kind kind, const char *what) {
    irk_expect(parser, '<');
    const char *place = parser->at;
    irk_attribute attribute = irk_parse_affine_body(parser);
    if (irk_attribute_kind(parser->module, attribute) != kind) {
        irk_parser_error(parser, place, "expected %s", what);
    }
    irk_expect(parser, '>');
    return attribute;
}

static irk_attribute parse_affine_map(irk_parser *parser, irk_type type) {
    (void)type;
    return parse_affine(parser, IRK_ATTRIBUTE_AFFINE_MAP, "an affine map, but found an integer set");
}

static irk_attribute parse_affine_set(irk_parser *parser, irk_type type) {
    (void)type;
    return parse_affine(parser, IRK_ATTRIBUTE_INTEGER_SET, "an integer set, but found an affine map");
}

static int64_t parse_stride(irk_parser *parser) {
    if (irk_accept(parser, '?')) {
        return IRK_DYNAMIC;
    }
    const char *place = parser->at;
    int64_t stride = irk_parse_integer(parser);
    if (stride == IRK_DYNAMIC || (stride < 0 && *place != '-')) {
        irk_parser_error(parser, place, "expected a 64-bit signed integer or '?'");
    }
    return stride;
}

static irk_attribute parse_strided(irk_parser *parser, irk_type type) {
    (void)type;
    irk_number_vector strides = {0};
    irk_expect(parser, '<');
    irk_expect(parser, '[');
    for (bool continues = irk_peek(parser) != ']'; continues; continues = irk_accept(parser, ',')) {
        int64_t stride = parse_stride(parser);
        (void)irk_parser_push(parser, &strides, stride);
    }
    irk_expect(parser, ']');
    int64_t offset = 0;
    if (irk_accept(parser, ',') && irk_expect_word(parser, "offset") && irk_expect(parser, ':')) {
        offset = parse_stride(parser);
    }
    irk_attribute layout = {0};
    if (irk_expect(parser, '>')) {
        layout = irk_strided_layout(parser->module, offset, strides.items, strides.count);
    }
    irk_vector_free(parser->context, &strides);
    return layout;
}

static irk_attribute parse_distinct(irk_parser *parser, irk_type type) {
    irk_expect(parser, '[');
    const char *place = parser->at;
    uint64_t number = (uint64_t)irk_parse_size(parser);
    if (number > IRK_MAX_DISTINCT_NUMBER) {
        irk_parser_refuse(parser, place, "the number of a distinct attribute is at most %d",
                          IRK_MAX_DISTINCT_NUMBER);
    }
    irk_expect(parser, ']');
    irk_expect(parser, '<');
    irk_attribute inner = irk_peek(parser) == '>' ? irk_unit_attribute(parser->module)
                                                  : irk_parse_attribute_of_type(parser, type);
    irk_expect(parser, '>');
    irk_node key = {.kind = IRK_ATTRIBUTE_DISTINCT,
                    .identity = irk_distinct_identity(irk_parser_distinct_scope(parser), number),
                    .children = &inner.id,
                    .child_count = 1};
    irk_entry distinct = irk_parser_made(parser, inner.id) ? irk_parser_intern(parser, &key) : 0;
    irk_define_distinct(parser, place, (uint32_t)number, distinct);
    return (irk_attribute){distinct};
}

static irk_attribute parse_unit(irk_parser *parser, irk_type type) {
    (void)type;
    return irk_unit_attribute(parser->module);
}

typedef irk_attribute attribute_rule(irk_parser *parser, irk_type type);

static attribute_rule *find_rule(irk_string word) {
    static const struct {
        const char *keyword;
        attribute_rule *parse;
    } rules[] = {
        {"array", irk_parse_dense_array},
        {"dense", irk_parse_dense},
        {"affine_map", parse_affine_map},
        {"affine_set", parse_affine_set},
        {"loc", irk_parse_location},
        {"strided", parse_strided},
        {"unit", parse_unit},
        {"distinct", parse_distinct},
        {"sparse", irk_parse_sparse},
        {"dense_resource", irk_parse_dense_resource},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(rules); i++) {
        if (irk_is_keyword(word, rules[i].keyword)) {
            return rules[i].parse;
        }
    }
    return NULL;
}

bool irk_at_attribute(const irk_parser *parser) {
    char first = irk_peek(parser);
    irk_string word = irk_peek_identifier(parser);
    bool is_arrow = first == '-' && parser->at + 1 < parser->end && parser->at[1] == '>';
    return irk_is_digit(first) || (first && strchr("\"#-@[{", first) && !is_arrow) ||
           irk_string_is(word, "true") || irk_string_is(word, "false") || find_rule(word) ||
           irk_at_type(parser);
}

static irk_attribute parse_by_keyword(irk_parser *parser, irk_type type) {
    bool is_true = irk_accept_word(parser, "true");
    if (is_true || irk_accept_word(parser, "false")) {
        return irk_bool_attribute(parser->module, is_true);
    }
    attribute_rule *rule = find_rule(irk_peek_identifier(parser));
    if (rule) {
        irk_accept_identifier(parser);
        return rule(parser, type);
    }
    if (!irk_at_type(parser)) {
        irk_parser_expected(parser, "an attribute value");
    }
    return irk_type_attribute(parser->module, irk_parse_type(parser));
}

static irk_attribute parse_any(irk_parser *parser, irk_type type) {
    char first = irk_peek(parser);
    switch (first) {
    case '"':
        return parse_string(parser, type);
    case '#':
        return (irk_attribute){irk_parse_extended(parser)};
    case '@':
        return parse_symbol_ref(parser);
    case '[':
        return parse_array(parser);
    case '{':
        return parse_dictionary(parser);
    default:
        return irk_is_digit(first) || first == '-' ? parse_number(parser, type)
                                                   : parse_by_keyword(parser, type);
    }
}

irk_attribute irk_parse_attribute_of_type(irk_parser *parser, irk_type type) {
    if (!irk_parser_enter(parser)) {
        return (irk_attribute){0};
    }
    irk_attribute attribute = parse_any(parser, type);
    irk_parser_leave(parser);
    return (irk_attribute){irk_parser_made(parser, attribute.id)};
}

irk_attribute irk_parse_attribute(irk_parser *parser) {
    return irk_parse_attribute_of_type(parser, (irk_type){0});
}
