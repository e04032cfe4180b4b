/* Integers of any width, as words with the low one first. */
#ifndef IRK_IR_TEXT_WORDS_H
#define IRK_IR_TEXT_WORDS_H

#include <stdbool.h>
#include <stdint.h>

/* Takes the two's complement, and returns whether the number is not zero. */
static inline bool irk_negate_words(uint64_t *words, uint32_t count) {
    bool borrows = false;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t word = words[i];
        words[i] = 0 - word - borrows;
        borrows |= word != 0;
    }
    return borrows;
}

#endif
