/* How long a server is waited for: the timeout since anything last moved. So that one that drips bytes cannot
 * hold a build for good, a batch also has several timeouts in all, and a millisecond more for each byte that
 * has moved. */
#ifndef IRK_BYTECODE_CACHE_PATIENCE_H
#define IRK_BYTECODE_CACHE_PATIENCE_H

#include "irkit/memory.h"

#include <time.h>

enum {
    IRK_TIMEOUTS_PER_BATCH = 8,
};

typedef struct {
    int64_t timeout;
    int64_t stall_deadline;
    int64_t final_deadline;
} irk_patience;

static inline int64_t irk_milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static inline irk_patience irk_patience_start(uint32_t timeout) {
    int64_t now = irk_milliseconds_now();
    return (irk_patience){timeout, now + timeout, now + (int64_t)timeout * IRK_TIMEOUTS_PER_BATCH};
}

static inline void irk_patience_note_bytes(irk_patience *patience, size_t size) {
    patience->stall_deadline = irk_milliseconds_now() + patience->timeout;
    patience->final_deadline += (int64_t)size;
}

/* A server may take a timeout over each request. */
static inline void irk_patience_note_answer(irk_patience *patience) {
    irk_patience_note_bytes(patience, (size_t)patience->timeout);
}

/* The milliseconds that are left; 0 if it has run out. */
static inline int irk_patience_left(const irk_patience *patience) {
    int64_t left = IRK_MIN(patience->stall_deadline, patience->final_deadline) - irk_milliseconds_now();
    return (int)IRK_MIN(IRK_MAX(left, 0), INT32_MAX);
}

#endif
