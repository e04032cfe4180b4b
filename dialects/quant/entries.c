/* The syntax of the quantized types. */
#include "ir/support/characters.h"
#include "ir/text/entry_syntax.h"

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
    bool is_unsigned_type = irk_string_starts_with(name, "ui");
    uint32_t width = 0;
    for (size_t i = 1 + is_unsigned_type; i < name.size && width <= MAX_WIDTH; i++) {
        width = irk_is_digit(name.data[i]) ? (10 * width) + irk_hex_digit(name.data[i]) : UINT8_MAX;
    }
    if (!width || width > MAX_WIDTH || (name.data[0] != 'i' && name.data[0] != 'u')) {
        return false;
    }
    bool is_signed = name.data[0] == 'i';
    values[FLAGS] = irk_number_value(module, is_signed ? IS_SIGNED : 0);
    values[STORAGE] = irk_integer_type(module, width, is_unsigned_type ? IRK_UNSIGNED : IRK_SIGNLESS).id;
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

/* It declines the form with blocks. */
static bool parse_uniform(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    if (!parse_storage(parser, definition, values)) {
        return false;
    }
    if (!irk_accept(parser, ':')) {
        irk_expect(parser, ',');
        values[SCALE] = irk_parse_parameter(parser, definition, SCALE);
        values[ZERO_POINT] = irk_number_value(parser->module, parse_zero_point(parser));
    } else if (irk_peek(parser) == '{') {
        return false;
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
