/* Builtin types. */
#include "ir/entries/affine.h"
#include "ir/text/parse/internal.h"

/* The rules call one another under irk_parser_enter, which limits their depth. */

enum {
    LONGEST_REMEMBERED = 256,
};

static bool at_dimension(const irk_parser *parser) {
    return irk_is_digit(irk_peek(parser)) || irk_peek(parser) == '?';
}

bool irk_parse_dimensions(irk_parser *parser, irk_number_vector *shape, bool has_trailing_x) {
    bool continues = at_dimension(parser);
    while (continues) {
        int64_t size = irk_accept(parser, '?') ? IRK_DYNAMIC : irk_parse_size(parser);
        continues =
            irk_parser_push(parser, shape, size) &&
            (has_trailing_x ? irk_expect(parser, 'x') && at_dimension(parser) : irk_accept(parser, 'x'));
    }
    return irk_parser_ok(parser);
}

bool irk_parse_types(irk_parser *parser, irk_type_vector *types) {
    do {
        irk_type type = irk_parse_type(parser);
        (void)irk_parser_push(parser, types, type);
    } while (irk_accept(parser, ','));
    return irk_parser_ok(parser);
}

bool irk_parse_type_list(irk_parser *parser, char opener, char closer, irk_type_vector *types) {
    return irk_expect(parser, opener) &&
           (irk_accept(parser, closer) || (irk_parse_types(parser, types) && irk_expect(parser, closer)));
}

bool irk_parse_result_types(irk_parser *parser, irk_type_vector *types) {
    if (irk_peek(parser) == '(') {
        return irk_parse_type_list(parser, '(', ')', types);
    }
    irk_type type = irk_parse_type(parser);
    return type.id && irk_parser_push(parser, types, type);
}

static irk_entry parse_function(irk_parser *parser) {
    irk_type_vector *types = &parser->tables->types;
    uint32_t first = types->count;
    irk_parse_type_list(parser, '(', ')', types);
    int64_t input_count = types->count - first;
    irk_expect_word(parser, "->");
    irk_parse_result_types(parser, types);
    irk_node key = {.kind = IRK_TYPE_FUNCTION,
                    .children = types->items ? (const irk_entry *)types->items + first : NULL,
                    .child_count = types->count - first,
                    .numbers = &input_count,
                    .number_count = 1};
    types->count = first;
    return irk_parser_intern(parser, &key);
}

static irk_type parse_tuple(irk_parser *parser) {
    irk_type_vector types = {0};
    irk_type tuple = {0};
    if (irk_parse_type_list(parser, '<', '>', &types)) {
        tuple = irk_tuple_type(parser->module, types.items, types.count);
    }
    irk_vector_free(parser->context, &types);
    return tuple;
}

static irk_type parse_element(irk_parser *parser, irk_entry_kind container, const char *name) {
    const char *place = parser->at;
    irk_type element = irk_parse_type(parser);
    if (element.id && !irk_type_may_hold(container, irk_type_kind(parser->module, element))) {
        irk_parser_error(parser, place, "invalid %s element type '%s'", name,
                         irk_parser_describe(parser, element.id));
    }
    return element;
}

static irk_type parse_complex(irk_parser *parser) {
    irk_expect(parser, '<');
    irk_type element = parse_element(parser, IRK_TYPE_COMPLEX, "complex");
    irk_expect(parser, '>');
    return irk_complex_type(parser->module, element);
}

static irk_type parse_vector(irk_parser *parser) {
    irk_number_vector shape = {0};
    IRK_VECTOR(bool) scalable = {0};
    irk_expect(parser, '<');
    while (at_dimension(parser) || irk_peek(parser) == '[') {
        const char *place = parser->at;
        bool is_scalable = irk_accept(parser, '[');
        int64_t size = irk_accept(parser, '?') ? 0 : irk_parse_size(parser);
        if (size <= 0) {
            irk_parser_error(parser, place, "vector types must have positive constant sizes");
        }
        (void)((!is_scalable || irk_expect(parser, ']')) && irk_expect(parser, 'x') &&
               irk_parser_push(parser, &shape, size) && irk_parser_push(parser, &scalable, is_scalable));
    }
    irk_type type = parse_element(parser, IRK_TYPE_VECTOR, "vector");
    if (irk_expect(parser, '>')) {
        type = irk_scalable_vector_type(parser->module, shape.items, scalable.items, shape.count, type);
    }
    irk_vector_free(parser->context, &shape);
    irk_vector_free(parser->context, &scalable);
    return type;
}

/* Reads `<` and the dimensions, and returns whether there is a rank. */
static bool parse_shape(irk_parser *parser, irk_number_vector *shape) {
    irk_expect(parser, '<');
    if (irk_accept(parser, '*')) {
        irk_expect(parser, 'x');
        return false;
    }
    irk_parse_dimensions(parser, shape, true);
    return true;
}

static irk_type parse_tensor(irk_parser *parser) {
    IRK_LOCAL_ROOM(int64_t, IRK_USUAL_LIST_SIZE) room;
    irk_number_vector shape = IRK_VECTOR_IN(room);
    bool is_ranked = parse_shape(parser, &shape);
    irk_type type = parse_element(parser, IRK_TYPE_TENSOR, "tensor");
    irk_attribute encoding = {0};
    if (irk_accept(parser, ',')) {
        if (!is_ranked) {
            irk_parser_error(parser, parser->at, "an unranked tensor cannot have an encoding");
        }
        encoding = irk_parse_attribute(parser);
    }
    if (irk_expect(parser, '>')) {
        type = is_ranked ? irk_tensor_type(parser->module, shape.items, shape.count, type, encoding)
                         : irk_unranked_tensor_type(parser->module, type);
    }
    irk_vector_free(parser->context, &shape);
    return type;
}

static bool is_builtin_layout(const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_AFFINE_MAP || node->kind == IRK_ATTRIBUTE_STRIDED_LAYOUT;
}

static bool is_of_dialect(const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_TEXT || node->kind == IRK_ATTRIBUTE_RECORD;
}

static void check_layout(irk_parser *parser, const char *place, irk_attribute layout, uint32_t rank) {
    const irk_node *node = irk_attribute_node(parser->module, layout);
    uint32_t count = node->kind == IRK_ATTRIBUTE_STRIDED_LAYOUT
                         ? node->number_count - 1
                         : irk_affine_of(parser->module, layout).dimension_count;
    if (is_builtin_layout(node) && count != rank) {
        irk_parser_error(parser, place, "the layout has %u dimensions, but the memref has %u", count, rank);
    }
}

/* A lone attribute of a dialect is taken for a memory space, and one before another for a layout. */
static void parse_layout_and_space(irk_parser *parser, bool is_ranked, uint32_t rank, irk_attribute *layout,
                                   irk_attribute *space) {
    const char *place = parser->at;
    *space = irk_parse_attribute(parser);
    const irk_node *node = irk_attribute_node(parser->module, *space);
    if (is_builtin_layout(node) || (is_of_dialect(node) && irk_peek(parser) == ',')) {
        if (!is_ranked) {
            irk_parser_error(parser, place, "an unranked memref cannot have a layout");
        }
        *layout = *space;
        check_layout(parser, place, *layout, rank);
        bool has_space = irk_accept(parser, ',');
        place = parser->at;
        *space = has_space ? irk_parse_attribute(parser) : (irk_attribute){0};
        node = irk_attribute_node(parser->module, *space);
    }
    if (space->id && !is_of_dialect(node) && node->kind != IRK_ATTRIBUTE_INTEGER &&
        node->kind != IRK_ATTRIBUTE_STRING && node->kind != IRK_ATTRIBUTE_DICTIONARY) {
        irk_parser_error(parser, place,
                         "a memory space is an integer, a string, a dictionary or of a dialect");
    }
}

static irk_type parse_memref(irk_parser *parser) {
    IRK_LOCAL_ROOM(int64_t, IRK_USUAL_LIST_SIZE) room;
    irk_number_vector shape = IRK_VECTOR_IN(room);
    bool is_ranked = parse_shape(parser, &shape);
    irk_type type = parse_element(parser, IRK_TYPE_MEMREF, "memref");
    irk_attribute layout = {0};
    irk_attribute space = {0};
    if (irk_accept(parser, ',')) {
        parse_layout_and_space(parser, is_ranked, shape.count, &layout, &space);
    }
    if (irk_expect(parser, '>')) {
        type = is_ranked ? irk_memref_type(parser->module, shape.items, shape.count, type, layout, space)
                         : irk_unranked_memref_type(parser->module, type, space);
    }
    irk_vector_free(parser->context, &shape);
    return type;
}

static irk_type parse_index(irk_parser *parser) {
    return irk_index_type(parser->module);
}

static irk_type parse_none(irk_parser *parser) {
    return irk_none_type(parser->module);
}

typedef irk_type type_rule(irk_parser *parser);

static type_rule *find_rule(irk_string word) {
    static const struct {
        const char *keyword;
        type_rule *parse;
    } rules[] = {{"index", parse_index},   {"memref", parse_memref}, {"tensor", parse_tensor},
                 {"vector", parse_vector}, {"tuple", parse_tuple},   {"complex", parse_complex},
                 {"none", parse_none}};
    for (size_t i = 0; i < IRK_COUNT_OF(rules); i++) {
        if (irk_is_keyword(word, rules[i].keyword)) {
            return rules[i].parse;
        }
    }
    return NULL;
}

/* Takes `iN`, `siN` or `uiN` apart. A width past the limit comes out past the limit. */
static bool is_integer_keyword(irk_string word, uint32_t *width, irk_signedness *signedness) {
    *signedness = irk_string_starts_with(word, "s") ? IRK_SIGNED : IRK_SIGNLESS;
    *signedness = irk_string_starts_with(word, "u") ? IRK_UNSIGNED : *signedness;
    word = irk_string_drop(word, *signedness != IRK_SIGNLESS);
    *width = 0;
    for (size_t i = 1; i < word.size; i++) {
        if (!irk_is_digit(word.data[i])) {
            return false;
        }
        *width = IRK_MIN(10 * *width + irk_hex_digit(word.data[i]), IRK_MAX_INTEGER_WIDTH + 1U);
    }
    return word.size > 1 && word.data[0] == 'i';
}

bool irk_at_type(const irk_parser *parser) {
    if (!irk_starts_identifier(irk_peek(parser))) {
        return irk_peek(parser) == '(' || irk_peek(parser) == '!';
    }
    irk_string word = irk_peek_identifier(parser);
    uint32_t width = 0;
    irk_signedness signedness = IRK_SIGNLESS;
    irk_float_format format = IRK_F32;
    return is_integer_keyword(word, &width, &signedness) || find_rule(word) ||
           irk_float_format_find(word, &format);
}

static irk_entry parse_keyword_type(irk_parser *parser) {
    type_rule *rule = find_rule(irk_peek_identifier(parser));
    if (!rule && !irk_at_type(parser)) {
        return irk_parser_expected(parser, "a type");
    }
    irk_string word = irk_accept_identifier(parser);
    if (rule) {
        return rule(parser).id;
    }
    irk_float_format format = IRK_F32;
    if (irk_float_format_find(word, &format)) {
        return irk_float_type(parser->module, format).id;
    }
    uint32_t width = 0;
    irk_signedness signedness = IRK_SIGNLESS;
    is_integer_keyword(word, &width, &signedness);
    if (width > IRK_MAX_INTEGER_WIDTH) {
        return irk_parser_refuse(parser, word.data, "an integer type is at most %d bits wide",
                                 IRK_MAX_INTEGER_WIDTH);
    }
    return irk_integer_type(parser->module, width, signedness).id;
}

static irk_entry parse_new_type(irk_parser *parser) {
    if (!irk_parser_enter(parser)) {
        return 0;
    }
    irk_entry type = 0;
    if (irk_peek(parser) == '(') {
        type = parse_function(parser);
    } else {
        type = irk_peek(parser) == '!' ? irk_parse_extended(parser) : parse_keyword_type(parser);
    }
    irk_parser_leave(parser);
    return irk_parser_made(parser, type);
}

/* Programs spell few types many times, so a type is first looked up by the text that it seems to take. */
irk_type irk_parse_type(irk_parser *parser) {
    const char *start = parser->at;
    const char *limit = parser->end - start > LONGEST_REMEMBERED ? start + LONGEST_REMEMBERED : parser->end;
    irk_parser_cache *cache = parser->tables->cache;
    const char *end = !cache || irk_peek(parser) == '#' ? NULL : irk_scan_spelling(start, limit);
    if (!end || end == start || end == limit) {
        return (irk_type){parse_new_type(parser)};
    }
    irk_string spelling = irk_between(start, end);
    irk_recent_text *slot = irk_recall_text(cache->types, IRK_COUNT_OF(cache->types), spelling, parser->end);
    if (slot->entry) {
        irk_advance(parser, spelling.size);
        return (irk_type){slot->entry};
    }
    irk_recent_text met = *slot; /* The types inside this one may take its slot. */
    met.entry = parse_new_type(parser);
    const char *next = parser->at;
    irk_parser_jump(parser, end);
    if (parser->at == next && irk_peek(parser) != '<') {
        *slot = met;
    }
    irk_parser_rewind(parser, next);
    return (irk_type){met.entry};
}
