/* What threads write all the time, such as arenas and counters, stands once for each lane. A cache line that
 * two cores take turns to write costs more than most of the work that is done on it. */
#ifndef IRK_IR_SUPPORT_LANES_H
#define IRK_IR_SUPPORT_LANES_H

#include <pthread.h>
#include <stdint.h>

enum {
    IRK_LANE_COUNT = 16,
    /* Padding of this size keeps its neighbours on different cache lines, however they are aligned. */
    IRK_CACHE_LINE_SIZE = 64,
};

/* The calling thread's. It is 0 in all threads but those of irk_run_tasks, and with many of those, some share
 * one. So a lane still needs a lock or atomics, which are cheap while nobody else wants them. */
extern _Thread_local uint32_t irk_current_lane;

/* For a lock that is held for less time than it takes to put a thread to sleep. */
#ifdef PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#define IRK_BRIEF_LOCK PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#else
#define IRK_BRIEF_LOCK PTHREAD_MUTEX_INITIALIZER
#endif

#endif
