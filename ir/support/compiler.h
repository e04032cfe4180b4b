/* Hints to the compiler. */
#ifndef IRK_IR_SUPPORT_COMPILER_H
#define IRK_IR_SUPPORT_COMPILER_H

/* For the few small functions that run several times for each op. */
#define IRK_ALWAYS_INLINE static inline __attribute__((always_inline))
/* For the definition of such a function that other files call. The optimiser would spend its budget
 * elsewhere. */
#define IRK_INLINED_ACROSS_FILES extern inline __attribute__((always_inline))
/* For the rare part of such a function, which would make it save registers for nothing. */
#define IRK_SELDOM static __attribute__((noinline))
#define IRK_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

enum {
    /* How far ahead a loop over scattered things asks for their memory. */
    IRK_PREFETCH_DISTANCE = 8,
};

/* GCC drops the calls of a function that only prefetches, unless that seems to have an effect. */
IRK_ALWAYS_INLINE void irk_prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}

#endif
