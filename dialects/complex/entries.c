/* `#complex.number<:f32 1.0, 0.5> : complex<f32>` */
#include "ir/number/float.h"
#include "ir/text/entry_syntax.h"

enum {
    REAL,
    IMAGINARY,
    TYPE,
};

static irk_float_format format_of(irk_module *module, irk_type type) {
    return (irk_float_format)irk_type_node(module, type)->numbers[0];
}

/* A part is written as a double, also in hexadecimal, and then rounded. */
static irk_entry parse_part(irk_parser *parser, irk_type type) {
    const char *place = parser->at;
    irk_float value = irk_float_decode(IRK_F64, (uint64_t)irk_parse_double(parser));
    irk_uint128 bits = 0;
    if (irk_float_encode(format_of(parser->module, type), value, &bits) == IRK_NOT_ENCODED) {
        irk_parser_error(parser, place, "the element type has no such number");
    }
    return irk_bits_attribute(parser->module, type,
                              (const uint64_t[]){(uint64_t)bits, (uint64_t)(bits >> 64U)}, 2)
        .id;
}

/* The bits of a narrower float would be read as those of a double. */
static void print_part(irk_printer *printer, const irk_node *part) {
    irk_float_format format = format_of(printer->module, irk_node_type(part, 0));
    uint64_t words[2] = {(uint64_t)part->numbers[0], part->number_count > 1 ? (uint64_t)part->numbers[1] : 0};
    irk_buffer text = {.context = printer->module->context};
    irk_spell_without_type(printer->module, (irk_attribute){part->id}, &text);
    if (irk_string_starts_with(irk_buffer_string(&text), "0x")) {
        irk_uint128 bits = 0;
        (void)irk_float_encode(IRK_F64, irk_float_decode(format, words[0] | ((irk_uint128)words[1] << 64U)),
                               &bits);
        irk_print_double(printer, (int64_t)bits);
    } else {
        irk_print_string(printer, irk_buffer_string(&text));
    }
    printer->out.failed |= text.failed;
    irk_buffer_free(&text);
}

/* The type follows from the parts, whichever is written behind them. */
static void take_type(irk_parser *parser, irk_entry *values, const char *place) {
    (void)place;
    values[TYPE] =
        irk_complex_type(parser->module, irk_attribute_type(parser->module, (irk_attribute){values[REAL]}))
            .id;
}

static bool parse_number(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    (void)definition;
    irk_expect(parser, '<');
    irk_expect(parser, ':');
    const char *place = parser->at;
    irk_type element = irk_parse_type(parser);
    if (irk_type_kind(parser->module, element) != IRK_TYPE_FLOAT) {
        return irk_parser_error(parser, place, "expected a float type");
    }
    values[REAL] = parse_part(parser, element);
    irk_expect(parser, ',');
    values[IMAGINARY] = parse_part(parser, element);
    take_type(parser, values, place);
    return irk_expect(parser, '>');
}

static bool print_number(irk_printer *printer, const irk_node *node) {
    const irk_node *real = irk_node_child(printer->module, node, REAL);
    irk_print_text(printer, "<:");
    irk_print_type(printer, irk_node_type(real, 0));
    irk_print_char(printer, ' ');
    print_part(printer, real);
    irk_print_text(printer, ", ");
    print_part(printer, irk_node_child(printer->module, node, IMAGINARY));
    irk_print_char(printer, '>');
    return true;
}

static const irk_entry_hooks entries[] = {
    {"#complex.number", IRK_ENTRY_SYNTAX(parse_number, print_number, .take_type = take_type)},
};

const irk_hook_table irk_complex_entries = {IRK_ENTRY_HOOKS(entries)};
