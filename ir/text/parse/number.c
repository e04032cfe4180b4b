/* Integer and float literals. */
#include "ir/number/integer.h"
#include "ir/text/float.h"
#include "ir/text/parse/internal.h"

enum {
    LOCAL_WORD_COUNT = 2,
};

typedef IRK_VECTOR(uint64_t) word_vector;

static const char *digits_end(const char *at, const char *end, unsigned base) {
    while (at < end && irk_hex_digit(*at) < base) {
        at++;
    }
    return at;
}

static const char *exponent_end(const char *at, const char *end) {
    if (at == end || (*at != 'e' && *at != 'E')) {
        return at;
    }
    const char *digits = at + 1;
    digits += digits < end && (*digits == '+' || *digits == '-');
    return digits < end && irk_is_digit(*digits) ? digits_end(digits, end, 10) : at;
}

irk_number_literal irk_parse_number(irk_parser *parser) {
    irk_number_literal literal = {.place = parser->at, .digits = IRK_LITERAL("0")};
    literal.is_negative = irk_accept(parser, '-');
    if (!irk_is_digit(irk_peek(parser))) {
        irk_parser_expected(parser, "a number");
        return literal;
    }
    const char *start = parser->at;
    literal.is_hex =
        parser->end - start > 2 && start[0] == '0' && start[1] == 'x' && irk_hex_digit(start[2]) < 16;
    start += literal.is_hex ? 2 : 0;
    const char *end = digits_end(start, parser->end, literal.is_hex ? 16 : 10);
    literal.is_float = !literal.is_hex && end < parser->end && *end == '.';
    if (literal.is_float) {
        end = exponent_end(digits_end(end + 1, parser->end, 10), parser->end);
    }
    literal.digits = irk_between(start, end);
    irk_parser_jump(parser, end);
    return literal;
}

/* Each reads into `count` zeroed words, and returns false if they are too few. */
static bool read_hex(irk_string digits, uint64_t *words, uint32_t count) {
    for (size_t i = 0; i < digits.size; i++) {
        uint64_t digit = irk_hex_digit(digits.data[digits.size - 1 - i]);
        if (i / 16 < count) {
            words[i / 16] |= digit << (4 * (i % 16));
        } else if (digit) {
            return false;
        }
    }
    return true;
}

static bool read_decimal(irk_string digits, uint64_t *words, uint32_t count) {
    uint32_t used = 0;
    for (size_t at = 0; at < digits.size;) {
        uint64_t carry = 0;
        uint64_t scale = 1;
        for (; at < digits.size && scale <= UINT64_MAX / 10; at++, scale *= 10) {
            carry = 10 * carry + irk_hex_digit(digits.data[at]);
        }
        for (uint32_t i = 0; i < used; i++) {
            irk_uint128 product = (irk_uint128)words[i] * scale + carry;
            words[i] = (uint64_t)product;
            carry = (uint64_t)(product >> 64U);
        }
        if (carry && used == count) {
            return false;
        }
        if (carry) {
            words[used++] = carry;
        }
    }
    return true;
}

/* Reads the magnitude into (width + 63) / 64 words, or one, and returns whether it fits the width. */
static bool read_magnitude(irk_number_literal literal, uint32_t width, word_vector words) {
    bool fits = (literal.is_hex ? read_hex : read_decimal)(literal.digits, words.items, words.count);
    return fits && ((width && width % 64 == 0) || !(words.items[words.count - 1] >> (width % 64)));
}

static bool read_integer(irk_parser *parser, irk_number_literal literal, irk_type type, word_vector words) {
    const irk_node *node = irk_type_node(parser->module, type);
    irk_signedness signedness = node->kind == IRK_TYPE_INDEX ? IRK_SIGNED : (irk_signedness)node->numbers[1];
    uint32_t width = irk_type_width(parser->module, type);
    if (literal.is_float) {
        return irk_parser_error(parser, literal.place, "a floating point literal cannot have the type '%s'",
                                irk_parser_describe(parser, type.id));
    }
    if (!literal.is_hex && literal.digits.size > IRK_MAX_DECIMAL_DIGITS) {
        return irk_parser_refuse(parser, literal.place,
                                 "an integer has more than %d digits; write it in hexadecimal",
                                 IRK_MAX_DECIMAL_DIGITS);
    }
    bool fits = read_magnitude(literal, width, words);
    irk_bits bits = {words.items, width};
    bool is_negative = literal.is_negative && irk_bits_length(bits);
    if (is_negative) {
        irk_bits_negate(bits);
    }
    bool has_sign_bit = irk_bits_is_negative(bits);
    fits &=
        is_negative ? has_sign_bit && signedness != IRK_UNSIGNED : !has_sign_bit || signedness != IRK_SIGNED;
    return fits || irk_parser_error(parser, literal.place, "integer constant out of range for the type '%s'",
                                    irk_parser_describe(parser, type.id));
}

static bool read_float(irk_parser *parser, irk_number_literal literal, irk_type type, word_vector words) {
    irk_float_format format = (irk_float_format)irk_type_node(parser->module, type)->numbers[0];
    const irk_float_layout *layout = irk_float_layout_of(format);
    if (literal.is_float) {
        return irk_read_short_float(literal, format, words.items) ||
               irk_float_read_decimal(format, literal.digits, literal.is_negative, words.items) ||
               irk_parser_error(parser, literal.place, "the type '%s' has no negative numbers", layout->name);
    }
    if (!literal.is_hex) {
        return irk_parser_error(
            parser, literal.place,
            "unexpected decimal integer literal for a floating point value; add a trailing dot");
    }
    if (literal.is_negative) {
        return irk_parser_error(parser, literal.place, "a hexadecimal float literal cannot have a minus");
    }
    return read_magnitude(literal, layout->width, words) ||
           irk_parser_error(parser, literal.place,
                            "hexadecimal float constant out of range for the type '%s'", layout->name);
}

/* `words` starts as LOCAL_WORD_COUNT borrowed zeros, and the caller frees it. */
static bool read_bits(irk_parser *parser, irk_number_literal literal, irk_type type, word_vector *words) {
    irk_entry_kind kind = irk_type_kind(parser->module, type);
    if (kind != IRK_TYPE_INTEGER && kind != IRK_TYPE_INDEX && kind != IRK_TYPE_FLOAT) {
        return irk_parser_error(parser, literal.place, "a number cannot have the type '%s'",
                                irk_parser_describe(parser, type.id));
    }
    uint32_t count = irk_word_count(irk_type_width(parser->module, type));
    if (count > LOCAL_WORD_COUNT && !irk_vector_resize(parser->context, words, count)) {
        return irk_parser_out_of_memory(parser);
    }
    words->count = count;
    return (kind == IRK_TYPE_FLOAT ? read_float : read_integer)(parser, literal, type, *words);
}

bool irk_append_number(irk_parser *parser, irk_number_literal literal, irk_type type, irk_buffer *bytes) {
    uint64_t local[LOCAL_WORD_COUNT] = {0};
    word_vector words = {local, LOCAL_WORD_COUNT, 0};
    if (read_bits(parser, literal, type, &words)) {
        irk_buffer_append(bytes, words.items, (irk_type_width(parser->module, type) + 7) / 8);
    }
    irk_vector_free(parser->context, &words);
    return bytes->failed ? irk_parser_out_of_memory(parser) : irk_parser_ok(parser);
}

irk_attribute irk_number_attribute(irk_parser *parser, irk_number_literal literal, irk_type type) {
    uint64_t local[LOCAL_WORD_COUNT] = {0};
    word_vector words = {local, LOCAL_WORD_COUNT, 0};
    irk_attribute number = {0};
    if (read_bits(parser, literal, type, &words)) {
        while (words.count > 1 && !*irk_vector_last(&words)) {
            words.count--;
        }
        bool is_float = irk_type_kind(parser->module, type) == IRK_TYPE_FLOAT;
        number.id = irk_parser_intern(
            parser, &(irk_node){.kind = is_float ? IRK_ATTRIBUTE_FLOAT : IRK_ATTRIBUTE_INTEGER,
                                .children = &type.id,
                                .child_count = 1,
                                .numbers = (const int64_t *)words.items,
                                .number_count = words.count});
    }
    irk_vector_free(parser->context, &words);
    return number;
}

bool irk_accept_integer(irk_parser *parser, int64_t *value) {
    const char *place = parser->at;
    bool is_true = irk_accept_word(parser, "true");
    if (is_true || irk_accept_word(parser, "false")) {
        *value = is_true;
        return true;
    }
    irk_accept(parser, '-');
    bool is_number = irk_is_digit(irk_peek(parser));
    irk_parser_rewind(parser, place);
    if (!is_number) {
        return false;
    }
    irk_number_literal literal = irk_parse_number(parser);
    if (literal.is_float) {
        irk_parser_rewind(parser, place);
        return false;
    }
    uint64_t magnitude = 0;
    if (!read_magnitude(literal, 64, (word_vector){&magnitude, 1, 0}) ||
        (literal.is_negative && magnitude > (uint64_t)INT64_MAX + 1)) {
        return irk_parser_error(parser, place, "this integer does not fit in 64 bits");
    }
    *value = (int64_t)(literal.is_negative ? 0 - magnitude : magnitude);
    return true;
}

int64_t irk_parse_integer(irk_parser *parser) {
    int64_t value = 0;
    if (!irk_accept_integer(parser, &value)) {
        irk_parser_expected(parser, "an integer");
    }
    return value;
}

int64_t irk_parse_size(irk_parser *parser) {
    if (!irk_is_digit(irk_peek(parser))) {
        return irk_parser_expected(parser, "a size");
    }
    const char *at = parser->at;
    int64_t size = 0;
    for (; at < parser->end && irk_is_digit(*at); at++) {
        if (__builtin_mul_overflow(size, 10, &size) || __builtin_add_overflow(size, *at - '0', &size)) {
            return irk_parser_refuse(parser, parser->at, "this size does not fit in 63 bits");
        }
    }
    irk_parser_jump(parser, at);
    return size;
}
