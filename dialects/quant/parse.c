/* Reads quantized types from text, so that they equal their binary form. */
#include "dialects/quant/codec.h"

#include <ctype.h>

typedef struct {
    int64_t flags;
    irk_type storage;
    irk_type expressed;
    int64_t least;
    int64_t most;
    int64_t axis;
    irk_number_vector scales;
    irk_number_vector zero_points;
} parts;

#define NUMBER(value) {.numbers = &(value), .count = 1}
#define NUMBERS(vector) {.numbers = (vector).items, .count = (vector).count}
#define TYPE(type) {.children = &(type).id, .count = 1}

static irk_entry finish(irk_parser *parser, uint32_t code, const irk_field_values *fields) {
    bool is_closed = irk_accept(parser, '>') && irk_parser_ok(parser);
    return is_closed ? irk_record_intern(parser->module, &irk_quant_schemas, true, code, fields) : 0;
}

static int64_t parse_double(irk_parser *parser) {
    irk_attribute number = irk_parse_attribute_of_type(parser, irk_float_type(parser->module, IRK_F64));
    const irk_node *node = irk_attribute_node(parser->module, number);
    return node->kind == IRK_ATTRIBUTE_FLOAT ? node->numbers[0] : irk_parser_expected(parser, "a number");
}

static bool parse_storage(irk_parser *parser, parts *type) {
    irk_string name = irk_accept_identifier(parser);
    uint32_t width = 0;
    for (size_t i = 1; i < name.size && width <= IRK_QUANT_MAX_WIDTH; i++) {
        width =
            isdigit((unsigned char)name.data[i]) ? 10 * width + (uint32_t)(name.data[i] - '0') : UINT8_MAX;
    }
    if (!width || width > IRK_QUANT_MAX_WIDTH || (name.data[0] != 'i' && name.data[0] != 'u')) {
        return false;
    }
    bool is_signed = name.data[0] == 'i';
    type->flags = is_signed ? IRK_QUANT_IS_SIGNED : 0;
    type->storage = irk_integer_type(parser->module, width, IRK_SIGNLESS);
    type->least = irk_quant_least(is_signed, width);
    type->most = irk_quant_most(is_signed, width);
    if (irk_accept(parser, '<') && !(irk_accept_integer(parser, &type->least) && irk_accept(parser, ':') &&
                                     irk_accept_integer(parser, &type->most) && irk_accept(parser, '>'))) {
        return false;
    }
    type->expressed = irk_accept(parser, ':') ? irk_parse_type(parser) : (irk_type){0};
    return true;
}

static bool parse_scale(irk_parser *parser, parts *type) {
    int64_t scale = parse_double(parser);
    int64_t zero_point = irk_accept(parser, ':') ? irk_parse_integer(parser) : 0;
    return irk_parser_push(parser, &type->scales, scale) &&
           irk_parser_push(parser, &type->zero_points, zero_point);
}

static irk_entry parse_uniform(irk_parser *parser, parts *type) {
    if (!irk_accept(parser, ':')) {
        if (!irk_accept(parser, ',') || !parse_scale(parser, type)) {
            return 0;
        }
        irk_field_values fields[] = {NUMBER(type->flags),   TYPE(type->storage),        TYPE(type->expressed),
                                     NUMBERS(type->scales), NUMBERS(type->zero_points), NUMBER(type->least),
                                     NUMBER(type->most)};
        return finish(parser, IRK_QUANT_UNIFORM, fields);
    }
    if (!irk_accept_integer(parser, &type->axis) || !irk_accept(parser, ',') || !irk_accept(parser, '{')) {
        return 0;
    }
    while (parse_scale(parser, type) && irk_accept(parser, ',')) {
    }
    irk_field_values fields[] = {NUMBER(type->flags),   TYPE(type->storage),       TYPE(type->expressed),
                                 NUMBER(type->axis),    NUMBER(type->least),       NUMBER(type->most),
                                 NUMBERS(type->scales), NUMBERS(type->zero_points)};
    return irk_accept(parser, '}') ? finish(parser, IRK_QUANT_PER_AXIS, fields) : 0;
}

static irk_entry parse_any(irk_parser *parser, const parts *type) {
    irk_field_values bare[] = {NUMBER(type->flags), TYPE(type->storage), NUMBER(type->least),
                               NUMBER(type->most)};
    irk_field_values expressed[] = {bare[0], bare[1], TYPE(type->expressed), bare[2], bare[3]};
    return type->expressed.id ? finish(parser, IRK_QUANT_ANY_EXPRESSED, expressed)
                              : finish(parser, IRK_QUANT_ANY, bare);
}

static irk_entry parse_calibrated(irk_parser *parser) {
    irk_type expressed = irk_parse_type(parser);
    irk_expect(parser, '<');
    int64_t least = parse_double(parser);
    irk_expect(parser, ':');
    int64_t most = parse_double(parser);
    irk_expect(parser, '>');
    return finish(parser, IRK_QUANT_CALIBRATED,
                  (irk_field_values[]){TYPE(expressed), NUMBER(least), NUMBER(most)});
}

irk_entry irk_quant_parse(irk_parser *parser, irk_string mnemonic, bool is_type) {
    if (!is_type || !irk_accept(parser, '<')) {
        return 0;
    }
    if (irk_string_is(mnemonic, "calibrated")) {
        return parse_calibrated(parser);
    }
    parts type = {0};
    irk_entry parsed = 0;
    if (irk_string_is(mnemonic, "any") && parse_storage(parser, &type)) {
        parsed = parse_any(parser, &type);
    } else if (irk_string_is(mnemonic, "uniform") && parse_storage(parser, &type) && type.expressed.id) {
        parsed = parse_uniform(parser, &type);
    }
    irk_vector_free(parser->context, &type.scales);
    irk_vector_free(parser->context, &type.zero_points);
    return parsed;
}
