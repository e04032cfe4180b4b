#include "ir/text/print/numerals.h"

#include "ir/number/digits.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

enum {
    GROUP_SIZE = 8,
    GROUP_BASE = 100000000,
};

/* A digit in each byte, the first in the lowest. Each step halves all the lanes of the word at once; the
 * multiplications divide by 100 and by 10. */
static inline uint64_t spread_digits(uint32_t group) {
    uint64_t fours = group / 10000 | (uint64_t)(group % 10000) << 32U;
    uint64_t high = (fours * 10486 >> 20U) & 0x0000007F0000007FU;
    uint64_t twos = high | (fours - 100 * high) << 16U;
    high = (twos * 103 >> 10U) & 0x000F000F000F000FU;
    return high | (twos - 10 * high) << 8U;
}

static inline char *write_group(char *at, uint32_t group, uint32_t count) {
    uint64_t digits = (spread_digits(group) | 0x3030303030303030U) >> (8 * (GROUP_SIZE - count));
    memcpy(at, &digits, sizeof digits);
    return at + count;
}

char *irk_write_decimal(char *at, uint64_t value) {
    if (value >= GROUP_BASE) {
        return write_group(irk_write_decimal(at, value / GROUP_BASE), (uint32_t)(value % GROUP_BASE),
                           GROUP_SIZE);
    }
    return write_group(at, (uint32_t)value, irk_decimal_digit_count(value));
}

/* Both need only the vector instructions that every processor of a target has. */
typedef uint8_t byte_lanes __attribute__((vector_size(16)));
typedef uint16_t pair_lanes __attribute__((vector_size(32)));

static byte_lanes hex_digits_of(byte_lanes nibbles) {
    return nibbles + '0' + ((byte_lanes)(nibbles > 9) & ('A' - '9' - 1));
}

static const char hex_digits[] = "0123456789ABCDEF";

/* Each converts all whole vectors, and returns their size. */
static size_t write_hex_vectors(char *at, irk_string bytes) {
    size_t done = 0;
    for (; bytes.size - done >= sizeof(byte_lanes); done += sizeof(byte_lanes)) {
        byte_lanes narrow;
        memcpy(&narrow, bytes.data + done, sizeof narrow);
        pair_lanes pairs = __builtin_convertvector(hex_digits_of(narrow >> 4U), pair_lanes) |
                           __builtin_convertvector(hex_digits_of(narrow & 0x0FU), pair_lanes) << 8U;
        memcpy(at + 2 * done, &pairs, sizeof pairs);
    }
    return done;
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static size_t write_hex_with_avx2(char *at, irk_string bytes) {
    const __m256i table = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)hex_digits));
    size_t done = 0;
    for (; bytes.size - done >= sizeof(__m256i); done += sizeof(__m256i)) {
        /* Unpacking works within halves, so the middle quarters change places first. */
        __m256i both = _mm256_permute4x64_epi64(_mm256_loadu_si256((const void *)(bytes.data + done)), 0xD8);
        __m256i high =
            _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16(both, 4), _mm256_set1_epi8(0x0F)));
        __m256i low = _mm256_shuffle_epi8(table, _mm256_and_si256(both, _mm256_set1_epi8(0x0F)));
        _mm256_storeu_si256((void *)(at + 2 * done), _mm256_unpacklo_epi8(high, low));
        _mm256_storeu_si256((void *)(at + 2 * done + sizeof both), _mm256_unpackhi_epi8(high, low));
    }
    return done;
}
#endif

void irk_write_hex(char *at, irk_string bytes) {
    size_t done = 0;
#ifdef __x86_64__
    done = __builtin_cpu_supports("avx2") ? write_hex_with_avx2(at, bytes) : 0;
#endif
    done += write_hex_vectors(at + 2 * done, (irk_string){bytes.data + done, bytes.size - done});
    for (; done < bytes.size; done++) {
        at[2 * done] = hex_digits[(uint8_t)bytes.data[done] / 16];
        at[2 * done + 1] = hex_digits[(uint8_t)bytes.data[done] % 16];
    }
}
