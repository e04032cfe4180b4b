/* Finds the name that is the fewest slips away from a misspelt one. */
#include "ir/support/suggestion.h"

#include "irkit/memory.h"

enum {
    LONGEST_COMPARED_NAME = 128,
    LETTERS_PER_SLIP = 3,
    SHORTEST_ABBREVIATION = 3,
};

uint32_t irk_edit_distance(irk_string left, irk_string right) {
    uint32_t rows[3][LONGEST_COMPARED_NAME + 1] = {0};
    left.size = IRK_MIN(left.size, (size_t)LONGEST_COMPARED_NAME);
    right.size = IRK_MIN(right.size, (size_t)LONGEST_COMPARED_NAME);
    for (uint32_t i = 0; i <= left.size; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= right.size; j++) {
            row[j] = i ? IRK_MIN(above[j], row[j - 1]) + 1 : j;
            if (i) {
                row[j] = IRK_MIN(row[j], above[j - 1] + (left.data[i - 1] != right.data[j - 1]));
            }
            if (i > 1 && j > 1 && left.data[i - 1] == right.data[j - 2] &&
                left.data[i - 2] == right.data[j - 1]) {
                row[j] = IRK_MIN(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[left.size % 3][right.size];
}

void irk_suggestion_consider(irk_suggestion *suggestion, const char *name) {
    irk_string given = suggestion->given;
    irk_string known = irk_string_of(name);
    size_t distance = irk_edit_distance(given, known);
    bool is_close = distance <= (given.size + 1) / LETTERS_PER_SLIP ||
                    (given.size >= SHORTEST_ABBREVIATION && irk_string_contains(known, given));
    if (is_close && (!suggestion->closest || distance < suggestion->distance)) {
        suggestion->closest = name;
        suggestion->distance = distance;
    }
}
