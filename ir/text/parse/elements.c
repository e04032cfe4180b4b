/* Dense arrays, and dense and sparse elements. The type of elements stands behind them, so they are passed
 * over at first and read once it is known. */
#include "ir/text/parse/internal.h"

/* The rules call one another under irk_parser_enter, which limits their depth. */

enum {
    UNKNOWN_SIZE = -1,
};

/* A literal of elements, as far as it has been read. */
typedef struct {
    const char *place;
    irk_type element;
    irk_number_vector shape; /* Empty for one element that stands for all. */
    bool is_rank_known;
    bool is_hex;
    irk_buffer bytes;
    irk_index_vector children; /* A place for the type, then the strings. */
} literal;

static bool is_numeric(irk_module *module, irk_type element) {
    irk_entry_kind kind = irk_type_kind(module, element);
    return kind == IRK_TYPE_INTEGER || kind == IRK_TYPE_INDEX || kind == IRK_TYPE_FLOAT ||
           kind == IRK_TYPE_COMPLEX;
}

static void parse_scalar(irk_parser *parser, irk_type type, irk_buffer *bytes) {
    const char *place = parser->at;
    bool is_true = irk_accept_word(parser, "true");
    if (!is_true && !irk_accept_word(parser, "false")) {
        irk_append_number(parser, irk_parse_number(parser), type, bytes);
    } else if (irk_type_width(parser->module, type) == 1) {
        irk_buffer_append_byte(bytes, is_true);
    } else {
        irk_parser_error(parser, place, "'true' and 'false' need the type i1");
    }
}

static void parse_element(irk_parser *parser, literal *read) {
    irk_module *module = parser->module;
    if (!is_numeric(module, read->element)) {
        irk_entry string = irk_parser_made(parser, irk_string_attribute(module, irk_parse_string(parser)).id);
        (void)irk_parser_push(parser, &read->children, string);
    } else if (irk_type_kind(module, read->element) == IRK_TYPE_COMPLEX) {
        irk_expect(parser, '(');
        parse_scalar(parser, irk_type_element(module, read->element), &read->bytes);
        irk_expect(parser, ',');
        parse_scalar(parser, irk_type_element(module, read->element), &read->bytes);
        irk_expect(parser, ')');
    } else {
        parse_scalar(parser, read->element, &read->bytes);
    }
}

static void parse_nested(irk_parser *parser, literal *read, uint32_t depth) {
    const char *place = parser->at;
    bool is_list = irk_peek(parser) == '[';
    if (is_list && !read->is_rank_known) {
        (void)irk_parser_push(parser, &read->shape, UNKNOWN_SIZE);
    }
    if (is_list != (depth < read->shape.count)) {
        irk_parser_error(parser, place, "the elements of this literal have different ranks");
    }
    if (!is_list) {
        read->is_rank_known = true;
        parse_element(parser, read);
        return;
    }
    if (!irk_parser_enter(parser)) {
        return;
    }
    int64_t count = 0;
    irk_expect(parser, '[');
    for (bool continues = irk_peek(parser) != ']'; continues; continues = irk_accept(parser, ',')) {
        bool is_innermost = depth + 1 == read->shape.count;
        int64_t taken = is_innermost ? irk_append_short_numbers(parser, read->element, &read->bytes) : 0;
        if (taken) {
            read->is_rank_known = true;
        } else {
            parse_nested(parser, read, depth + 1);
        }
        count += IRK_MAX(taken, 1);
    }
    irk_parser_leave(parser);
    if (!irk_accept(parser, ']')) {
        irk_parser_expected(parser, "',' or ']'");
    } else if (read->shape.items[depth] != UNKNOWN_SIZE && read->shape.items[depth] != count) {
        irk_parser_error(parser, place, "the rows of this literal have different lengths");
    } else {
        read->shape.items[depth] = count;
        read->is_rank_known = true;
    }
}

/* Packs bytes of 0 and 1 eight to a byte. */
static void pack_bits(irk_buffer *bytes) {
    uint8_t *data = (uint8_t *)bytes->data;
    if (bytes->size == 1) {
        data[0] = data[0] ? UINT8_MAX : 0;
        return;
    }
    for (size_t i = 0; i < bytes->size; i++) {
        data[i / 8] = (uint8_t)((i % 8 ? data[i / 8] : 0U) | (unsigned)data[i] << (i % 8));
    }
    bytes->size = (bytes->size + 7) / 8;
}

static literal parse_literal(irk_parser *parser, irk_type element) {
    literal read = {.place = parser->at, .element = element, .bytes = {.context = parser->context}};
    if (!is_numeric(parser->module, element)) {
        (void)irk_parser_push(parser, &read.children, 0);
    }
    read.is_hex = irk_peek(parser) == '"' && is_numeric(parser->module, element);
    if (read.is_hex) {
        irk_parse_hex_string(parser, &read.bytes);
    } else if (irk_peek(parser) != '>') {
        parse_nested(parser, &read, 0);
    }
    if (read.bytes.failed) {
        irk_parser_out_of_memory(parser);
    } else if (!read.is_hex && irk_type_width(parser->module, element) == 1) {
        pack_bits(&read.bytes);
    }
    return read;
}

static irk_entry intern_strings(irk_parser *parser, irk_index_vector children, irk_type type) {
    bool is_splat = children.count > 1;
    for (uint32_t i = 2; i < children.count; i++) {
        is_splat &= children.items[i] == children.items[1];
    }
    children.items[0] = type.id;
    return irk_parser_intern(parser, &(irk_node){.kind = IRK_ATTRIBUTE_DENSE_STRINGS,
                                                 .children = children.items,
                                                 .child_count = is_splat ? 2 : children.count});
}

static bool fits_shape(irk_module *module, const literal *read, irk_type type) {
    const irk_node *node = irk_type_shape(module, type);
    if (!read->shape.count) {
        return read->is_rank_known || read->is_hex || irk_type_element_count(module, type) == 0;
    }
    return node && read->shape.count == node->number_count &&
           memcmp(read->shape.items, node->numbers, node->number_count * sizeof *node->numbers) == 0;
}

/* Makes the attribute and frees the literal. */
static irk_entry finish_literal(irk_parser *parser, literal *read, irk_type type) {
    irk_module *module = parser->module;
    irk_entry elements = 0;
    if (irk_parser_ok(parser) && fits_shape(module, read, type)) {
        elements = is_numeric(module, read->element)
                       ? irk_dense_elements_of_any_release(module, type, irk_buffer_string(&read->bytes)).id
                       : intern_strings(parser, read->children, type);
    }
    if (!elements && irk_parser_ok(parser)) {
        irk_parser_error(parser, read->place, "the %s of these elements does not match the type '%s'",
                         read->is_hex ? "size" : "shape", irk_parser_describe(parser, type.id));
    }
    irk_vector_free(parser->context, &read->shape);
    irk_vector_free(parser->context, &read->children);
    irk_buffer_free(&read->bytes);
    return elements;
}

irk_type irk_parse_elements_type(irk_parser *parser, irk_type type) {
    const char *place = parser->at;
    if (!type.id && irk_expect(parser, ':')) {
        place = parser->at;
        type = irk_parse_type(parser);
    }
    const irk_node *node = irk_type_shape(parser->module, type);
    bool is_static = node != NULL;
    for (uint32_t i = 0; is_static && i < node->number_count; i++) {
        is_static = node->numbers[i] >= 0;
    }
    if (!is_static) {
        irk_parser_error(parser, place, "elements need a tensor, vector or memref type of static shape");
    } else if (irk_type_element_count(parser->module, type) < 0) {
        irk_parser_refuse(parser, place, "the number of elements in this type does not fit in 63 bits");
    }
    return type;
}

static inline irk_lanes mark_literal_stops(irk_lanes bytes) {
    return irk_mark_byte(bytes, '>') | irk_mark_byte(bytes, ':') | irk_mark_byte(bytes, '}') |
           irk_mark_byte(bytes, '"') | irk_mark_byte(bytes, '/') | irk_mark_byte(bytes, '\0');
}

/* Passes over the rest of a literal, and reads the type behind its `>`. */
static irk_type read_type_ahead(irk_parser *parser, irk_type type) {
    for (;;) {
        irk_parser_jump(parser, irk_scan(parser->at, parser->end, mark_literal_stops));
        if (irk_peek(parser) == '"') {
            irk_parse_string(parser);
        } else if (irk_peek(parser) && !strchr(">:}", *parser->at)) {
            irk_advance(parser, 1);
        } else {
            irk_expect(parser, '>');
            return irk_parse_elements_type(parser, type);
        }
    }
}

irk_attribute irk_parse_dense(irk_parser *parser, irk_type type) {
    irk_expect(parser, '<');
    const char *start = parser->at;
    /* A lone string is most likely hex, which is long enough not to be passed over twice. */
    irk_string text = irk_peek(parser) == '"' ? irk_parse_string(parser) : (irk_string){0};
    bool is_lone_string = text.data && irk_peek(parser) == '>';
    type = read_type_ahead(parser, type);
    const char *resume = parser->at;
    irk_type element = irk_type_element(parser->module, type);
    literal read = {
        .place = start, .element = element, .is_hex = true, .bytes = {.context = parser->context}};
    if (is_lone_string && is_numeric(parser->module, element)) {
        irk_append_hex(parser, start, text, &read.bytes);
    } else {
        irk_parser_rewind(parser, start);
        read = parse_literal(parser, element);
        irk_expect(parser, '>');
    }
    irk_attribute elements = {finish_literal(parser, &read, type)};
    irk_parser_rewind(parser, resume);
    return elements;
}

/* Parses a part of sparse elements. `shape` is its own if the literal shows none. */
static irk_entry parse_sparse_part(irk_parser *parser, irk_type element, irk_number_vector shape) {
    literal read = parse_literal(parser, element);
    shape = read.shape.count ? read.shape : shape;
    irk_type type = irk_tensor_type(parser->module, shape.items, shape.count, element, (irk_attribute){0});
    return finish_literal(parser, &read, type);
}

static bool are_indices_inside(irk_module *module, const irk_node *type, const irk_node *indices) {
    for (size_t i = 0; type->number_count &&
                       i < IRK_MAX(indices->bytes.size / sizeof(uint64_t), (size_t)type->number_count);
         i++) {
        uint64_t index = 0;
        irk_dense_element(module, indices, i, &index);
        if (index >= (uint64_t)type->numbers[i % type->number_count]) {
            return false;
        }
    }
    return true;
}

static void check_sparse(irk_parser *parser, const char *place, const irk_entry parts[3]) {
    irk_module *module = parser->module;
    const irk_node *type = irk_type_shape(module, (irk_type){parts[0]});
    const irk_node *indices = irk_resolve(module, parts[1]);
    const irk_node *index_type = irk_node_child(module, indices, 0);
    const irk_node *value_type = irk_node_child(module, irk_resolve(module, parts[2]), 0);
    bool has_rank = index_type->number_count == 2 ? index_type->numbers[1] == type->number_count
                                                  : index_type->number_count == 1 && type->number_count == 1;
    if (!has_rank || value_type->number_count != 1 || value_type->numbers[0] != index_type->numbers[0]) {
        irk_parser_error(parser, place,
                         "sparse elements need one value, and one index for each dimension, a row");
    } else if (index_type->numbers[0] && !are_indices_inside(module, type, indices)) {
        irk_parser_error(parser, place, "a sparse index lies outside the shape");
    }
}

irk_attribute irk_parse_sparse(irk_parser *parser, irk_type type) {
    irk_module *module = parser->module;
    irk_expect(parser, '<');
    const char *place = parser->at;
    type = read_type_ahead(parser, type);
    const char *resume = parser->at;
    irk_parser_rewind(parser, place);
    bool is_empty = irk_peek(parser) == '>';
    int64_t shape[] = {!is_empty, irk_type_rank(module, type)};
    irk_entry parts[3] = {type.id};
    parts[1] = parse_sparse_part(parser, irk_integer_type(module, 64, IRK_SIGNLESS),
                                 (irk_number_vector){shape, 2, 0});
    if (!is_empty) {
        irk_expect(parser, ',');
    }
    shape[0] = irk_type_dimension(module, irk_attribute_type(module, (irk_attribute){parts[1]}), 0);
    parts[2] = parse_sparse_part(parser, irk_type_element(module, type), (irk_number_vector){shape, 1, 0});
    if (irk_expect(parser, '>')) {
        check_sparse(parser, place, parts);
    }
    irk_parser_rewind(parser, resume);
    irk_node key = {.kind = IRK_ATTRIBUTE_SPARSE_ELEMENTS, .children = parts, .child_count = 3};
    return (irk_attribute){irk_parser_intern(parser, &key)};
}

irk_attribute irk_parse_dense_array(irk_parser *parser, irk_type type) {
    irk_expect(parser, '<');
    const char *place = parser->at;
    type = irk_parse_type(parser);
    uint32_t width = irk_type_width(parser->module, type);
    if (!width || (width != 1 && width % 8) || irk_type_kind(parser->module, type) == IRK_TYPE_INDEX) {
        irk_parser_error(parser, place, "a dense array holds i1, or integers or floats of whole bytes");
    }
    irk_buffer bytes = {.context = parser->context};
    int64_t count = 0;
    for (bool continues = irk_accept(parser, ':'); continues; continues = irk_accept(parser, ',')) {
        int64_t taken = irk_append_short_numbers(parser, type, &bytes);
        if (!taken) {
            parse_scalar(parser, type, &bytes);
        }
        count += IRK_MAX(taken, 1);
    }
    irk_expect(parser, '>');
    irk_node key = {.kind = IRK_ATTRIBUTE_DENSE_ARRAY,
                    .children = &type.id,
                    .child_count = 1,
                    .numbers = &count,
                    .number_count = 1,
                    .bytes = irk_buffer_string(&bytes)};
    irk_attribute array = {bytes.failed ? 0 : irk_parser_intern(parser, &key)};
    irk_buffer_free(&bytes);
    return array;
}
