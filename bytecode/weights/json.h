/* Reads JSON in one pass, without a tree, so that memory follows what the reader keeps. The first error wins:
 * from then on, nothing is accepted. */
#ifndef IRK_BYTECODE_WEIGHTS_JSON_H
#define IRK_BYTECODE_WEIGHTS_JSON_H

#include "irkit/buffer.h"

typedef struct {
    const char *at;
    const char *end;
    const char *expected; /* What should have stood at `at`; NULL while all is well. */
} irk_json;

/* Takes the character if it is next. */
bool irk_json_accept(irk_json *json, char character);

/* Is at `opening` if `*count` is 0, and behind an element otherwise. Returns whether another element follows,
 * and counts it. */
bool irk_json_next(irk_json *json, char opening, uint64_t *count);

/* Puts the string's value in `text`. */
void irk_json_read_string(irk_json *json, irk_buffer *text);

/* The same for a key and its colon. */
void irk_json_read_key(irk_json *json, irk_buffer *text);

uint64_t irk_json_read_size(irk_json *json);

/* Passes over any value. Inside it, only strings and the balance of brackets are checked. */
void irk_json_skip(irk_json *json, irk_buffer *scratch);

void irk_json_finish(irk_json *json);
void irk_json_fail(irk_json *json, const char *expected);

#endif
