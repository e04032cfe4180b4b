/* The syntax of the quantized types. */
#include "ir/support/characters.h"
#include "ir/text/entry_syntax.h"

#include <limits.h>

/* `!quant.any` has the first five. */
enum {
    FLAGS,
    STORAGE,
    EXPRESSED,
    LEAST,
    MOST,
    SCALE,
    ZERO_POINT,
    DIMENSION,
    SCALES,
    ZERO_POINTS,
    BLOCK_DIMENSIONS,
    BLOCK_SIZES,
    BLOCK_SCALES,
    BLOCK_ZERO_POINTS
};

enum {
    IS_SIGNED = 1,
    MAX_WIDTH = 32,
};

/* The range that text leaves out: all of the storage type's. */
static int64_t least_of(bool is_signed, uint32_t width) {
    return is_signed ? -(int64_t)(1ULL << (width - 1)) : 0;
}

static int64_t most_of(bool is_signed, uint32_t width) {
    return (int64_t)(1ULL << (width - is_signed)) - 1;
}

/* `<i8` or `<u4<0:7>`, and then any `:f32`. It declines other storage types. */
static bool parse_storage(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_module *module = parser->module;
    irk_string name = irk_expect(parser, '<') ? irk_accept_identifier(parser) : IRK_LITERAL("");
    irk_signedness signedness = irk_string_starts_with(name, "ui") ? IRK_UNSIGNED : IRK_SIGNLESS;
    signedness = irk_string_starts_with(name, "si") ? IRK_SIGNED : signedness;
    uint32_t width = 0;
    for (size_t i = 1 + (signedness != IRK_SIGNLESS); i < name.size && width <= MAX_WIDTH; i++) {
        width = irk_is_digit(name.data[i]) ? (10 * width) + irk_hex_digit(name.data[i]) : UINT8_MAX;
    }
    if (!width || width > MAX_WIDTH ||
        (name.data[0] != 'i' && name.data[0] != 'u' && signedness != IRK_SIGNED)) {
        return false;
    }
    bool is_signed = name.data[0] != 'u';
    values[FLAGS] = irk_number_value(module, is_signed ? IS_SIGNED : 0);
    values[STORAGE] = irk_integer_type(module, width, signedness).id;
    values[LEAST] = irk_number_value(module, least_of(is_signed, width));
    values[MOST] = irk_number_value(module, most_of(is_signed, width));
    if (irk_accept(parser, '<')) {
        values[LEAST] = irk_parse_parameter(parser, definition, LEAST);
        irk_expect(parser, ':');
        values[MOST] = irk_parse_parameter(parser, definition, MOST);
        irk_expect(parser, '>');
    }
    values[EXPRESSED] = irk_accept(parser, ':') ? irk_parse_type(parser).id : 0;
    return true;
}

static bool print_storage(irk_printer *printer, const irk_node *node) {
    irk_module *module = printer->module;
    uint32_t width = irk_type_width(module, irk_node_type(node, STORAGE));
    if (irk_node_child(module, node, STORAGE)->kind != IRK_TYPE_INTEGER || !width || width > MAX_WIDTH) {
        return false;
    }
    bool is_signed = (uint64_t)irk_number_at(module, node, FLAGS) & IS_SIGNED;
    int64_t least = irk_number_at(module, node, LEAST);
    int64_t most = irk_number_at(module, node, MOST);
    bool is_unsigned_type = irk_node_child(module, node, STORAGE)->numbers[1] == IRK_UNSIGNED;
    const char *unsigned_prefix = is_unsigned_type && irk_prints_for_later_release(printer) ? "ui" : "u";
    irk_buffer_format(&printer->out, "<%s%u", is_signed ? "i" : unsigned_prefix, width);
    if (least != least_of(is_signed, width) || most != most_of(is_signed, width)) {
        irk_buffer_format(&printer->out, "<%jd:%jd>", (intmax_t)least, (intmax_t)most);
    }
    if (node->children[EXPRESSED]) {
        irk_print_char(printer, ':');
        irk_print_parameter(printer, node, EXPRESSED);
    }
    return true;
}

static bool parse_any(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    return parse_storage(parser, definition, values) && irk_expect(parser, '>');
}

static bool print_any(irk_printer *printer, const irk_node *node) {
    bool is_spelled = print_storage(printer, node);
    irk_print_char(printer, '>');
    return is_spelled;
}

static int64_t parse_zero_point(irk_parser *parser) {
    return irk_accept(parser, ':') ? irk_parse_integer(parser) : 0;
}

static void print_zero_point(irk_printer *printer, int64_t zero_point) {
    if (zero_point) {
        irk_print_char(printer, ':');
        irk_print_integer(printer, zero_point);
    }
}

/* `{1.0:2,3.0}` */
static void parse_scales(irk_parser *parser, irk_entry *values) {
    irk_number_vector scales = {0};
    irk_number_vector zero_points = {0};
    irk_expect(parser, '{');
    do {
        int64_t scale = irk_parse_double(parser);
        int64_t zero_point = parse_zero_point(parser);
        (void)(irk_parser_push(parser, &scales, scale) && irk_parser_push(parser, &zero_points, zero_point));
    } while (irk_accept(parser, ','));
    irk_expect(parser, '}');
    values[SCALES] = irk_numbers_value(parser->module, scales.items, scales.count);
    values[ZERO_POINTS] = irk_numbers_value(parser->module, zero_points.items, zero_points.count);
    irk_vector_free(parser->context, &scales);
    irk_vector_free(parser->context, &zero_points);
}

static bool print_scales(irk_printer *printer, const irk_node *node) {
    const irk_node *scales = irk_node_child(printer->module, node, SCALES);
    const irk_node *zero_points = irk_node_child(printer->module, node, ZERO_POINTS);
    if (scales->number_count != zero_points->number_count) {
        return false;
    }
    irk_buffer_format(&printer->out, ":%jd, {", (intmax_t)irk_number_at(printer->module, node, DIMENSION));
    for (uint32_t i = 0; i < scales->number_count; i++) {
        irk_print_text(printer, i ? "," : "");
        irk_print_double(printer, scales->numbers[i]);
        print_zero_point(printer, zero_points->numbers[i]);
    }
    irk_print_char(printer, '}');
    return true;
}

static irk_attribute element_at(irk_module *module, const irk_node *dense, uint64_t position) {
    uint64_t words[2] = {0};
    irk_dense_element(module, dense, position, words);
    return irk_bits_attribute(module, irk_type_element(module, irk_node_type(dense, 0)), words,
                              IRK_COUNT_OF(words));
}

/* Prints a brace for each dimension that starts at this element. */
static void print_braces(irk_printer *printer, const irk_node *type, uint64_t position, char brace) {
    for (uint32_t i = type->number_count; i-- > 0 && position % (uint64_t)type->numbers[i] == 0;) {
        irk_print_char(printer, brace);
        position /= (uint64_t)type->numbers[i];
    }
}

static bool holds_scalars(irk_module *module, const irk_node *dense, int64_t count) {
    irk_type type = irk_node_type(dense, 0);
    uint32_t width = irk_type_width(module, irk_type_element(module, type));
    return dense->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS && irk_type_element_count(module, type) == count &&
           width && width <= 128;
}

static bool print_blocks(irk_printer *printer, const irk_node *node) {
    irk_module *module = printer->module;
    const irk_node *dimensions = irk_node_child(module, node, BLOCK_DIMENSIONS);
    const irk_node *sizes = irk_node_child(module, node, BLOCK_SIZES);
    const irk_node *scales = irk_node_child(module, node, BLOCK_SCALES);
    const irk_node *zero_points = irk_node_child(module, node, BLOCK_ZERO_POINTS);
    int64_t count = irk_type_element_count(module, irk_node_type(scales, 0));
    if (count <= 0 || count > IRK_MAX_TABLE_SIZE || !holds_scalars(module, scales, count) ||
        !holds_scalars(module, zero_points, count) || dimensions->number_count != sizes->number_count) {
        return false;
    }
    irk_print_text(printer, ":{");
    for (uint32_t i = 0; i < sizes->number_count; i++) {
        irk_buffer_format(&printer->out, "%s%jd:%jd", i ? ", " : "", (intmax_t)dimensions->numbers[i],
                          (intmax_t)sizes->numbers[i]);
    }
    irk_print_char(printer, '}');
    const irk_node *type = irk_node_child(module, scales, 0);
    for (uint64_t i = 0; i < (uint64_t)count && !printer->out.failed; i++) {
        irk_print_text(printer, ", ");
        print_braces(printer, type, i, '{');
        irk_print_attribute_without_type(printer, element_at(module, scales, i));
        print_zero_point(printer, irk_attribute_integer(module, element_at(module, zero_points, i)));
        print_braces(printer, type, i + 1, '}');
    }
    return true;
}

/* Nested lists of `scale:zero_point`, all of one shape. */
typedef struct {
    irk_type expressed;
    uint32_t zero_point_width;
    irk_number_vector shape; /* A size is 0 until its first list ends. */
    irk_buffer scales;
    irk_buffer zero_points;
} grid_reader;

static void parse_cell(irk_parser *parser, grid_reader *grid) {
    irk_module *module = parser->module;
    const char *place = parser->at;
    const irk_node *scale = irk_attribute_node(module, irk_parse_attribute_of_type(parser, grid->expressed));
    int64_t zero_point = parse_zero_point(parser);
    if (scale->kind != IRK_ATTRIBUTE_FLOAT) {
        irk_parser_error(parser, place, "expected a scale");
        return;
    }
    if (zero_point < least_of(true, grid->zero_point_width) ||
        zero_point > most_of(false, grid->zero_point_width)) {
        irk_parser_error(parser, place, "this zero point does not fit in %u bits", grid->zero_point_width);
    }
    irk_buffer_append(&grid->scales, scale->numbers, irk_element_size(module, grid->expressed));
    uint64_t bits = (uint64_t)zero_point & ((1ULL << grid->zero_point_width) - 1);
    irk_buffer_append(&grid->zero_points, &bits, (grid->zero_point_width + CHAR_BIT - 1) / CHAR_BIT);
}

/* The first list at each depth sets its size, and the first cell the number of dimensions. */
static void parse_grid(irk_parser *parser, grid_reader *grid, uint32_t depth) {
    const char *place = parser->at;
    if (!irk_expect(parser, '{') || !irk_parser_enter(parser)) {
        return;
    }
    if (!grid->scales.size) {
        (void)irk_parser_push(parser, &grid->shape, 0);
    }
    int64_t size = 0;
    do {
        if (grid->scales.size ? depth + 1 < grid->shape.count : irk_peek(parser) == '{') {
            parse_grid(parser, grid, depth + 1);
        } else {
            parse_cell(parser, grid);
        }
        size++;
    } while (irk_accept(parser, ','));
    irk_parser_leave(parser);
    if (grid->scales.failed || grid->zero_points.failed) {
        irk_parser_out_of_memory(parser);
    }
    if (irk_expect(parser, '}') && grid->shape.items[depth] && grid->shape.items[depth] != size) {
        irk_parser_error(parser, place, "expected a list of %jd, as before",
                         (intmax_t)grid->shape.items[depth]);
    } else if (irk_parser_ok(parser)) {
        grid->shape.items[depth] = size;
    }
}

static irk_entry take_elements(irk_parser *parser, const grid_reader *grid, irk_type element,
                               irk_buffer *bytes) {
    irk_attribute elements = {0};
    if (irk_parser_ok(parser)) {
        irk_type type = irk_tensor_type(parser->module, grid->shape.items, grid->shape.count, element,
                                        (irk_attribute){0});
        elements = irk_dense_elements_of_any_release(parser->module, type, irk_buffer_string(bytes));
        (void)(elements.id || irk_parser_out_of_memory(parser));
    }
    irk_buffer_free(bytes);
    return elements.id;
}

/* `{0:1, 1:2}` */
static void parse_block_sizes(irk_parser *parser, irk_entry *values) {
    irk_number_vector dimensions = {0};
    irk_number_vector sizes = {0};
    irk_expect(parser, '{');
    for (bool has_more = irk_peek(parser) != '}'; has_more; has_more = irk_accept(parser, ',')) {
        int64_t dimension = irk_parse_integer(parser);
        int64_t size = irk_expect(parser, ':') ? irk_parse_integer(parser) : 0;
        (void)(irk_parser_push(parser, &dimensions, dimension) && irk_parser_push(parser, &sizes, size));
    }
    irk_expect(parser, '}');
    values[BLOCK_DIMENSIONS] = irk_numbers_value(parser->module, dimensions.items, dimensions.count);
    values[BLOCK_SIZES] = irk_numbers_value(parser->module, sizes.items, sizes.count);
    irk_vector_free(parser->context, &dimensions);
    irk_vector_free(parser->context, &sizes);
}

/* `{0:1, 1:2}, {{1.0:2, 3.0}, {4.0, 5.0}}` */
static void parse_blocks(irk_parser *parser, irk_entry *values) {
    irk_type storage = {values[STORAGE]};
    grid_reader grid = {.expressed = {values[EXPRESSED]},
                        .zero_point_width = irk_type_width(parser->module, storage),
                        .scales.context = parser->context,
                        .zero_points.context = parser->context};
    if (irk_type_kind(parser->module, grid.expressed) != IRK_TYPE_FLOAT) {
        irk_parser_error(parser, parser->at, "the expressed type before this must be a float");
    }
    parse_block_sizes(parser, values);
    irk_expect(parser, ',');
    parse_grid(parser, &grid, 0);
    values[BLOCK_SCALES] = take_elements(parser, &grid, grid.expressed, &grid.scales);
    values[BLOCK_ZERO_POINTS] = take_elements(parser, &grid, storage, &grid.zero_points);
    irk_vector_free(parser->context, &grid.shape);
}

static bool parse_uniform(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    if (!parse_storage(parser, definition, values)) {
        return false;
    }
    if (!irk_accept(parser, ':')) {
        irk_expect(parser, ',');
        values[SCALE] = irk_parse_parameter(parser, definition, SCALE);
        values[ZERO_POINT] = irk_number_value(parser->module, parse_zero_point(parser));
    } else if (irk_peek(parser) == '{') {
        parse_blocks(parser, values);
    } else {
        values[DIMENSION] = irk_parse_parameter(parser, definition, DIMENSION);
        irk_expect(parser, ',');
        parse_scales(parser, values);
    }
    return irk_expect(parser, '>');
}

static bool print_uniform(irk_printer *printer, const irk_node *node) {
    bool is_spelled = print_storage(printer, node);
    if (node->children[SCALE]) {
        irk_print_text(printer, ", ");
        irk_print_parameter(printer, node, SCALE);
        print_zero_point(printer, irk_number_at(printer->module, node, ZERO_POINT));
    } else {
        is_spelled &= node->children[DIMENSION] ? print_scales(printer, node) : print_blocks(printer, node);
    }
    irk_print_char(printer, '>');
    return is_spelled;
}

static const irk_entry_hooks entries[] = {
    {"!quant.any", IRK_ENTRY_SYNTAX(parse_any, print_any)},
    {"!quant.uniform", IRK_ENTRY_SYNTAX(parse_uniform, print_uniform)},
};

const irk_hook_table irk_quant_entries = {IRK_ENTRY_HOOKS(entries)};
