/* Finds the name that is the fewest slips away from a misspelt one. */
#include "irkit/memory.h"
#include "irkit/string_view.h"

enum {
    LONGEST_NAME = 64,
    LETTERS_PER_SLIP = 3,
    SHORTEST_ABBREVIATION = 3,
};

/* A slip adds, drops or changes a letter, or swaps two neighbours. */
static size_t count_slips(irk_string from, irk_string to) {
    uint8_t slips[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= from.size; i++) {
        for (size_t j = 0; j <= to.size; j++) {
            size_t least = i + j;
            if (i && j) {
                least = IRK_MIN(slips[i - 1][j], slips[i][j - 1]) + 1U;
                least = IRK_MIN(least, slips[i - 1][j - 1] + (size_t)(from.data[i - 1] != to.data[j - 1]));
            }
            if (i > 1 && j > 1 && from.data[i - 1] == to.data[j - 2] && from.data[i - 2] == to.data[j - 1]) {
                least = IRK_MIN(least, slips[i - 2][j - 2] + 1U);
            }
            slips[i][j] = (uint8_t)least;
        }
    }
    return slips[from.size][to.size];
}

void irk_suggestion_consider(irk_suggestion *suggestion, const char *name) {
    irk_string given = suggestion->given;
    irk_string known = irk_string_of(name);
    if (given.size > LONGEST_NAME || known.size > LONGEST_NAME) {
        return;
    }
    size_t distance = count_slips(given, known);
    bool is_close = distance <= (given.size + 1) / LETTERS_PER_SLIP ||
                    (given.size >= SHORTEST_ABBREVIATION && irk_string_contains(known, given));
    if (is_close && (!suggestion->closest || distance < suggestion->distance)) {
        suggestion->closest = name;
        suggestion->distance = distance;
    }
}
