/* `#smt.bv<-1> : !smt.bv<8>` */
#include "dialects/smt/bit_vector.h"
#include "ir/support/characters.h"

enum {
    VALUE,
    TYPE,
};

enum {
    BITS_OF_DIGIT = 4,
    MOST_BITS = (1 << 24) - 1,
};

uint32_t irk_smt_literal_width(irk_string text) {
    text = irk_string_drop(text, irk_string_starts_with(text, "-"));
    bool is_hex = irk_string_starts_with(text, "0x");
    text = irk_string_drop(text, is_hex ? 2 : 0);
    while (irk_string_starts_with(text, "0")) {
        text = irk_string_drop(text, 1);
    }
    uint32_t count = 0;
    while (count < IRK_MIN(text.size, (size_t)MOST_BITS / BITS_OF_DIGIT) &&
           irk_hex_digit(text.data[count]) < (is_hex ? 16U : 10U)) {
        count++;
    }
    bool fills_digits = count && (is_hex || count == 1) && text.data[0] >= '8';
    return count ? (count * BITS_OF_DIGIT) + fills_digits : 64;
}

irk_attribute irk_smt_parse_literal(irk_parser *parser) {
    const char *place = parser->at;
    irk_accept(parser, '-');
    if (!irk_is_digit(irk_peek(parser))) {
        irk_parser_expected(parser, "an integer");
    }
    uint32_t width = irk_smt_literal_width(irk_between(parser->at, parser->end));
    irk_parser_rewind(parser, place);
    return irk_parse_attribute_of_type(parser, irk_integer_type(parser->module, width, IRK_SIGNLESS));
}

/* With one bit, the value would be spelled as a truth value. */
static irk_type value_type(irk_module *module, int64_t width) {
    return irk_integer_type(module, (uint32_t)width, IRK_SIGNED);
}

static bool parse_value(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    (void)definition;
    irk_expect(parser, '<');
    values[VALUE] = irk_smt_parse_literal(parser).id;
    return irk_expect(parser, '>');
}

static bool print_value(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '<');
    irk_print_attribute_without_type(printer, irk_node_attribute(node, VALUE));
    irk_print_char(printer, '>');
    return true;
}

static bool bit_of(const irk_node *integer, uint32_t position) {
    return position / 64 < integer->number_count &&
           (((uint64_t)integer->numbers[position / 64] >> (position % 64)) & 1U);
}

/* The literal may be signed or unsigned. It is kept as the signed number with the same bits, at its least
 * width. */
static void take_type(irk_parser *parser, irk_entry *values, const char *place) {
    irk_module *module = parser->module;
    const irk_node *literal = irk_resolve(module, values[VALUE]);
    uint32_t given = irk_type_width(module, irk_node_type(literal, 0));
    int64_t width = irk_smt_width(module, (irk_type){values[TYPE]});
    if (width <= 0 || width > MOST_BITS) {
        irk_parser_error(parser, place, "expected a !smt.bv of 1 to %d bits", MOST_BITS);
        return;
    }
    bool is_negative = bit_of(literal, given - 1);
    for (int64_t i = width - is_negative; i < given; i++) {
        if (bit_of(literal, (uint32_t)i) != is_negative) {
            irk_parser_error(parser, place, "the value does not fit in %d bits", (int)width);
        }
    }
    uint32_t kept = (uint32_t)IRK_MIN(width, (int64_t)given);
    while (kept > 1 && bit_of(literal, kept - 1) == bit_of(literal, kept - 2)) {
        kept--;
    }
    values[VALUE] = irk_bits_attribute(module, value_type(module, kept), (const uint64_t *)literal->numbers,
                                       literal->number_count)
                        .id;
}

static const irk_entry_hooks entries[] = {
    {"#smt.bv", IRK_ENTRY_SYNTAX(parse_value, print_value, .take_type = take_type)},
};

const irk_hook_table irk_smt_entries = {IRK_ENTRY_HOOKS(entries)};
