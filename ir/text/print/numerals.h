/* Writes numbers as digits into room that the caller has made. */
#ifndef IRK_IR_TEXT_PRINT_NUMERALS_H
#define IRK_IR_TEXT_PRINT_NUMERALS_H

#include "irkit/string_view.h"

enum {
    IRK_MOST_NUMERALS = 20,
};

/* Writes in decimal, and returns the end. It may change all of the IRK_MOST_NUMERALS bytes at `at`. */
char *irk_write_decimal(char *at, uint64_t value);

/* Writes two upper-case digits for each byte. */
void irk_write_hex(char *at, irk_string bytes);

#endif
