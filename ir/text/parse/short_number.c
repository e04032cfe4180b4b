/* Decimal numbers whose digits fit a word, read in one pass. Whatever is unusual or wrong about a number
 * leaves it to number.c. */
#include "ir/number/short_decimal.h"
#include "ir/support/compiler.h"
#include "ir/text/parse/internal.h"

enum {
    MOST_FRACTION_DIGITS = 64,
    FAR_EXPONENT = 1000,
};

#define EACH_BYTE(byte) (0x0101010101010101U * (byte))

/* `digits * 10^exponent` */
typedef struct {
    uint64_t digits;
    int exponent;
    bool is_negative;
    bool is_float;
} short_number;

/* Appends digits to `*number`, and returns their end; NULL if they may be too many. */
static inline const char *take_digits(const char *at, const char *end, uint64_t *number) {
    for (; at < end && irk_is_digit(*at); at++) {
        if (*number >= UINT64_MAX / 10) {
            return NULL;
        }
        *number = (10 * *number) + irk_hex_digit(*at);
    }
    return at;
}

/* The same, for as long as there are eight at once. Neighbours are joined to pairs, fours and the whole. */
static inline const char *take_eights(const char *at, const char *end, uint64_t *number) {
    const uint64_t scale = 100000000;
    for (uint64_t word = 0; (size_t)(end - at) >= sizeof word && *number < UINT64_MAX / scale;
         at += sizeof word) {
        memcpy(&word, at, sizeof word);
        word ^= EACH_BYTE('0');
        if ((word | (word + EACH_BYTE(0x80 - 10))) & EACH_BYTE(0x80)) {
            break;
        }
        word = ((word * 10) + (word >> 8U)) & 0x00FF00FF00FF00FFU;
        word = ((word * 100) + (word >> 16U)) & 0x0000FFFF0000FFFFU;
        *number = (*number * scale) + (uint32_t)((word * 10000) + (word >> 32U));
    }
    return at;
}

static inline const char *take_exponent(const char *at, const char *end, int *exponent) {
    if (end - at < 2 || (*at != 'e' && *at != 'E')) {
        return at;
    }
    const char *digits = at + 1 + ((at[1] == '+') | (at[1] == '-'));
    uint64_t magnitude = 0;
    const char *next = take_digits(digits, end, &magnitude);
    if (next == digits || magnitude > FAR_EXPONENT) {
        return NULL;
    }
    *exponent += (int)magnitude * (1 - (2 * (at[1] == '-')));
    return next;
}

/* `at` follows the sign. Returns the end of the number, or NULL. */
IRK_ALWAYS_INLINE const char *take_number(const char *at, const char *end, short_number *number) {
    const char *point = take_digits(at, end, &number->digits);
    if (!point || point == at || (point < end && *point == 'x')) {
        return NULL;
    }
    number->is_float = point < end && *point == '.';
    if (!number->is_float) {
        return point;
    }
    at = take_digits(take_eights(point + 1, end, &number->digits), end, &number->digits);
    if (!at || at - point > MOST_FRACTION_DIGITS) {
        return NULL;
    }
    number->exponent = (int)(point + 1 - at);
    return take_exponent(at, end, &number->exponent);
}

/* As in MLIR, a literal is an f64 first. */
static inline bool encode_float(short_number number, const irk_float_layout *layout, uint64_t *bits) {
    return number.is_float && number.exponent >= -IRK_MAX_SHORT_EXPONENT &&
           number.exponent <= IRK_MAX_SHORT_EXPONENT &&
           irk_narrow_usual_double(layout, irk_double_of_short_decimal(number.digits, number.exponent),
                                   number.is_negative, bits);
}

static inline bool encode_integer(short_number number, uint32_t width, irk_signedness signedness,
                                  uint64_t *bits) {
    uint64_t mask = UINT64_MAX >> (64 - width);
    uint64_t most_positive = signedness == IRK_SIGNED ? mask / 2 : mask;
    uint64_t most_negative = signedness == IRK_UNSIGNED ? 0 : (mask / 2) + 1;
    *bits = (number.is_negative ? 0 - number.digits : number.digits) & mask;
    return !number.is_float && number.digits <= (number.is_negative ? most_negative : most_positive);
}

bool irk_read_short_float(irk_number_literal literal, irk_float_format format, uint64_t *bits) {
    short_number number = {.is_negative = literal.is_negative};
    return take_number(literal.digits.data, irk_string_end(literal.digits), &number) &&
           encode_float(number, irk_float_layout_of(format), bits);
}

int64_t irk_append_short_numbers(irk_parser *parser, irk_type type, irk_buffer *bytes) {
    const irk_node *node = irk_type_node(parser->module, type);
    uint32_t width = irk_type_width(parser->module, type);
    if (!width || width > 64) {
        return 0;
    }
    const irk_float_layout *layout =
        node->kind == IRK_TYPE_FLOAT ? irk_float_layout_of((irk_float_format)node->numbers[0]) : NULL;
    irk_signedness signedness =
        node->kind == IRK_TYPE_INTEGER ? (irk_signedness)node->numbers[1] : IRK_SIGNED;
    const char *reached = parser->at;
    int64_t count = 0;
    do {
        short_number number = {.is_negative = irk_peek(parser) == '-'};
        const char *next = take_number(parser->at + number.is_negative, parser->end, &number);
        uint64_t bits = 0;
        if (!next ||
            !(layout ? encode_float(number, layout, &bits)
                     : encode_integer(number, width, signedness, &bits)) ||
            !irk_buffer_reserve(bytes, sizeof bits)) {
            break;
        }
        memcpy(bytes->data + bytes->size, &bits, sizeof bits);
        bytes->size += (width + 7) / 8;
        count++;
        irk_parser_jump(parser, next);
        reached = parser->at;
    } while (irk_accept(parser, ','));
    irk_parser_rewind(parser, reached);
    return count;
}
