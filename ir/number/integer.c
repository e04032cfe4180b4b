#include "ir/number/integer.h"

#include "ir/number/product.h"

/* The bits of the last word that lie within the width. */
static uint64_t last_word_mask(uint32_t width) {
    return width && width % 64 == 0 ? UINT64_MAX : (1ULL << (width % 64)) - 1;
}

void irk_bits_trim(irk_bits bits) {
    bits.words[irk_word_count(bits.width) - 1] &= last_word_mask(bits.width);
}

irk_uint128 irk_bits_get(irk_bits bits) {
    return (irk_uint128)(bits.width > 64 ? bits.words[1] : 0) << 64U | bits.words[0];
}

void irk_bits_set(irk_bits bits, irk_uint128 value) {
    for (uint32_t i = 0; i < irk_word_count(bits.width); i++) {
        bits.words[i] = (uint64_t)value;
        value >>= 64U;
    }
    irk_bits_trim(bits);
}

static uint64_t extended_word(irk_bits bits, int64_t index, bool is_signed) {
    uint64_t fill = is_signed && irk_bits_is_negative(bits) ? UINT64_MAX : 0;
    int64_t last = (int64_t)irk_word_count(bits.width) - 1;
    if (index < 0 || index > last) {
        return index < 0 ? 0 : fill;
    }
    return bits.words[index] | (index == last ? fill & ~last_word_mask(bits.width) : 0);
}

uint64_t irk_bits_window(irk_bits bits, int64_t position, bool is_signed) {
    uint64_t offset = (uint64_t)position % 64;
    int64_t index = (position - (int64_t)offset) / 64;
    uint64_t low = extended_word(bits, index, is_signed) >> offset;
    return offset ? low | extended_word(bits, index + 1, is_signed) << (64 - offset) : low;
}

uint32_t irk_bits_length(irk_bits bits) {
    for (uint32_t i = irk_word_count(bits.width); i > 0; i--) {
        if (bits.words[i - 1]) {
            return 64 * i - (uint32_t)__builtin_clzll(bits.words[i - 1]);
        }
    }
    return 0;
}

uint32_t irk_bits_count_ones(irk_bits bits) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < irk_word_count(bits.width); i++) {
        count += (uint32_t)__builtin_popcountll(bits.words[i]);
    }
    return count;
}

int irk_bits_compare(irk_bits left, irk_bits right, bool is_signed) {
    if (is_signed && irk_bits_is_negative(left) != irk_bits_is_negative(right)) {
        return irk_bits_is_negative(left) ? -1 : 1;
    }
    for (uint32_t i = irk_word_count(left.width); i > 0; i--) {
        if (left.words[i - 1] != right.words[i - 1]) {
            return left.words[i - 1] < right.words[i - 1] ? -1 : 1;
        }
    }
    return 0;
}

static void copy_from(irk_bits result, irk_bits source, int64_t position, bool is_signed) {
    for (uint32_t i = 0; i < irk_word_count(result.width); i++) {
        result.words[i] = irk_bits_window(source, position + 64 * (int64_t)i, is_signed);
    }
    irk_bits_trim(result);
}

void irk_bits_resize(irk_bits result, irk_bits source, bool is_signed) {
    copy_from(result, source, 0, is_signed);
}

/* Adds 1, or subtracts it. */
static void step(irk_bits bits, bool is_up) {
    for (uint32_t i = 0; i < irk_word_count(bits.width); i++) {
        bits.words[i] += is_up ? 1 : UINT64_MAX;
        if (bits.words[i] != (is_up ? 0 : UINT64_MAX)) {
            break;
        }
    }
    irk_bits_trim(bits);
}

void irk_bits_negate(irk_bits bits) {
    for (uint32_t i = 0; i < irk_word_count(bits.width); i++) {
        bits.words[i] = ~bits.words[i];
    }
    step(bits, true);
}

static void compute_by_word(irk_operation operation, irk_bits left, irk_bits right, irk_bits result) {
    irk_uint128 sum = operation == IRK_SUBTRACT;
    for (uint32_t i = 0; i < irk_word_count(result.width); i++) {
        switch (operation) {
        case IRK_AND:
            result.words[i] = left.words[i] & right.words[i];
            break;
        case IRK_OR:
            result.words[i] = left.words[i] | right.words[i];
            break;
        case IRK_XOR:
            result.words[i] = left.words[i] ^ right.words[i];
            break;
        default:
            sum += (irk_uint128)left.words[i] + (operation == IRK_ADD ? right.words[i] : ~right.words[i]);
            result.words[i] = (uint64_t)sum;
            sum >>= 64U;
        }
    }
    irk_bits_trim(result);
}

static bool shift(irk_operation operation, bool is_signed, irk_bits value, irk_bits amount, irk_bits result) {
    if (irk_bits_length(amount) > 32 || amount.words[0] >= value.width) {
        return false;
    }
    int64_t distance = (int64_t)amount.words[0];
    copy_from(result, value, operation == IRK_SHIFT_LEFT ? -distance : distance, is_signed);
    return true;
}

static bool divide(irk_operation operation, bool is_signed, irk_bits left, irk_bits right, irk_bits result) {
    bool is_exact = false;
    if (!irk_bits_length(right) ||
        !irk_bits_divide(operation == IRK_REMAINDER, is_signed, left, right, result, &is_exact)) {
        return false;
    }
    bool is_negative = is_signed && irk_bits_is_negative(left) != irk_bits_is_negative(right);
    if (operation != IRK_REMAINDER && is_signed && !is_negative && irk_bits_is_negative(result)) {
        return false;
    }
    if (!is_exact && operation == (is_negative ? IRK_DIVIDE_DOWN : IRK_DIVIDE_UP)) {
        step(result, !is_negative);
    }
    return true;
}

bool irk_bits_compute(irk_operation operation, bool is_signed, irk_bits left, irk_bits right,
                      irk_bits result) {
    switch (operation) {
    case IRK_ADD:
    case IRK_SUBTRACT:
    case IRK_AND:
    case IRK_OR:
    case IRK_XOR:
        compute_by_word(operation, left, right, result);
        return true;
    case IRK_MULTIPLY:
    case IRK_MULTIPLY_HIGH:
        return irk_bits_multiply(operation == IRK_MULTIPLY_HIGH, is_signed, left, right, result);
    case IRK_SHIFT_LEFT:
    case IRK_SHIFT_RIGHT:
        return shift(operation, is_signed, left, right, result);
    case IRK_MAXIMUM:
    case IRK_MAXIMUM_NUMBER:
        irk_bits_resize(result, irk_bits_compare(left, right, is_signed) > 0 ? left : right, false);
        return true;
    case IRK_MINIMUM:
    case IRK_MINIMUM_NUMBER:
        irk_bits_resize(result, irk_bits_compare(left, right, is_signed) < 0 ? left : right, false);
        return true;
    default:
        return divide(operation, is_signed, left, right, result);
    }
}
