/* The stack trace that LLVM or a sanitizer prints, with or without a symbolizer. */
#ifndef IRK_FUZZ_CAMPAIGN_FRAMES_H
#define IRK_FUZZ_CAMPAIGN_FRAMES_H

#include "irkit/buffer.h"

enum {
    IRK_MOST_FRAMES = 256,
    IRK_FRAME_NAME_SIZE = 96,
};

/* A function's name without parameters and template arguments. A frame that has no name is `+abc`, after the
 * last three digits of its address: a program is loaded at the start of a page, so those never change. */
typedef struct {
    char name[IRK_FRAME_NAME_SIZE];
} irk_frame;

/* The innermost comes first. Those of the C library, of the crash handler and in no program are left out. */
typedef struct {
    irk_frame frames[IRK_MOST_FRAMES];
    uint32_t count;
    uint32_t printed_count;
} irk_stack;

/* Reads the first trace in what a command wrote. */
void irk_stack_read(irk_string output, irk_stack *stack);

/* Appends up to `most` frames that tell where the fault is, behind the utility that they called, if any. */
void irk_stack_spell_top(const irk_stack *stack, uint32_t most, irk_buffer *out);

/* For an overflow, which may stop anywhere in its cycle: appends frames that do not depend on where. */
void irk_stack_spell_cycle(const irk_stack *stack, irk_buffer *out);

#endif
