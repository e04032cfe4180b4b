/* What the generator, the mutator and the reducer need to try an edit. */
#ifndef IRK_FUZZ_COMMON_TRIAL_H
#define IRK_FUZZ_COMMON_TRIAL_H

#include "ir/ops/builder.h"
#include "ir/verify/op_checker.h"

typedef struct {
    irk_context *context;
    irk_diagnostic_handler *handler;
    uint32_t failed_allocations;
} irk_silence;

/* Drops the context's diagnostics until the end, which reports a lack of memory if there was one. */
irk_silence irk_silence_begin(irk_context *context);
void irk_silence_end(irk_silence silence);

/* Whether the checker's module passes irk_verify with these flags. Reports nothing. */
bool irk_is_valid(irk_op_checker *checker, uint32_t flags);

/* As irk_artifact_open, but it leaves an artifact that this would fail on as it is. */
void irk_open_if_sound(irk_module *module);

/* A pre-order step over all ops of a module, which starts at the first op of its top block. */
static inline irk_op irk_walk_module(irk_op op) {
    return irk_walk_next_pre_order(op, (irk_op){op.body, 0});
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define IRK_WALK_MODULE(op, module)                                                                          \
    for (irk_op op = irk_block_first_op(irk_module_top_block(module)); op.index; op = irk_walk_module(op))
/* NOLINTEND(bugprone-macro-parentheses) */

enum {
    /* How many of the nearest values are looked at. It keeps the cost of an edit constant. */
    IRK_NEARBY_COUNT = 48,
};

typedef struct {
    irk_value items[IRK_NEARBY_COUNT];
    uint32_t count;
} irk_nearby_values;

/* Finds values that `op` may use, nearest first. It does not look out of an opaque op, which may be isolated
 * from above. If `type` is not none, only values of that type count. */
void irk_find_nearby_values(irk_op op, irk_type type, irk_nearby_values *values);

/* Whether the op ends its block, or may: an opaque op does if it stands last where a terminator can. */
bool irk_op_may_terminate(irk_op op);

#endif
