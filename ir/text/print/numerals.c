#include "ir/text/print/numerals.h"

enum {
    GROUP_SIZE = 8,
    GROUP_BASE = 100000000,
};

/* A digit in each byte, the first in the lowest. Each step halves all the lanes of the word at once; the
 * multiplications divide by 100 and by 10. */
static uint64_t spread_digits(uint32_t group) {
    uint64_t fours = group / 10000 | (uint64_t)(group % 10000) << 32U;
    uint64_t high = (fours * 10486 >> 20U) & 0x0000007F0000007FU;
    uint64_t twos = high | (fours - 100 * high) << 16U;
    high = (twos * 103 >> 10U) & 0x000F000F000F000FU;
    return high | (twos - 10 * high) << 8U;
}

static char *write_group(char *at, uint64_t digits, uint32_t skipped_count) {
    digits = (digits | 0x3030303030303030U) >> (8 * skipped_count);
    memcpy(at, &digits, sizeof digits);
    return at + GROUP_SIZE - skipped_count;
}

char *irk_write_decimal(char *at, uint64_t value) {
    if (value >= GROUP_BASE) {
        return write_group(irk_write_decimal(at, value / GROUP_BASE), spread_digits((uint32_t)(value % GROUP_BASE)), 0);
    }
    uint64_t digits = spread_digits((uint32_t)value);
    return write_group(at, digits, (uint32_t)__builtin_ctzll(digits | 1ULL << 56U) / 8);
}

/* These need only the vector instructions that every processor of a target has. */
typedef uint8_t byte_lanes __attribute__((vector_size(16)));
typedef uint16_t pair_lanes __attribute__((vector_size(32)));

void irk_write_hex(char *at, irk_string bytes) {
    size_t done = 0;
    for (; bytes.size - done >= sizeof(byte_lanes); done += sizeof(byte_lanes)) {
        byte_lanes narrow;
        memcpy(&narrow, bytes.data + done, sizeof narrow);
        pair_lanes pairs = __builtin_convertvector(narrow, pair_lanes);
        pairs = (pairs >> 4U | pairs << 8U) & 0x0F0FU;
        pair_lanes are_letters = (pairs + 0x0606U) >> 4U & 0x0101U;
        pairs += 0x3030U + are_letters * ('A' - '9' - 1);
        memcpy(at + 2 * done, &pairs, sizeof pairs);
    }
    for (; done < bytes.size; done++) {
        at[2 * done] = "0123456789ABCDEF"[(uint8_t)bytes.data[done] / 16];
        at[2 * done + 1] = "0123456789ABCDEF"[(uint8_t)bytes.data[done] % 16];
    }
}
