/* The source of every decision: a fuzzer's bytes while they last, and then numbers that follow from a seed.
 *
 * C leaves the order of arguments and initialisers open, so draw at most once in one expression: a seed must
 * give the same program with every compiler. */
#ifndef IRK_FUZZ_COMMON_CHOICES_H
#define IRK_FUZZ_COMMON_CHOICES_H

#include "irkit/memory.h"
#include "irkit/string_view.h"

typedef struct {
    irk_string bytes;
    uint64_t state;
} irk_choices;

/* Returns a word of which at least the low `size` bytes are free. */
static inline uint64_t irk_choose_word(irk_choices *choices, size_t size) {
    uint64_t word = 0;
    if (choices->bytes.size >= size) {
        for (size_t i = 0; i < size; i++) {
            word = word << 8U | (uint8_t)choices->bytes.data[i];
        }
        choices->bytes = irk_string_drop(choices->bytes, size);
        return word;
    }
    /* SplitMix64, whose neighbouring seeds give unrelated numbers. */
    choices->state += 0x9E3779B97F4A7C15U;
    word = choices->state;
    word = (word ^ word >> 30U) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27U) * 0x94D049BB133111EBU;
    return word ^ word >> 31U;
}

/* A number below `count`; 0 if that is 0. */
static inline uint32_t irk_choose(irk_choices *choices, uint32_t count) {
    return count > 1 ? (uint32_t)irk_choose_word(choices, count <= 256 ? 1 : 4) % count : 0;
}

static inline bool irk_one_in(irk_choices *choices, uint32_t count) {
    return irk_choose(choices, count) == 0;
}

#define IRK_CHOOSE_FROM(choices, array) ((array)[irk_choose(choices, IRK_COUNT_OF(array))])

#endif
