#include "test/passes/amdgpu/kernel.h"

#include <stdlib.h>

typedef struct {
    long until_failure; /* Negative for never. */
    long live;
} budget;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    budget *state = user;
    if (!new_size) {
        state->live -= block != NULL;
        free(block);
        return NULL;
    }
    if (state->until_failure-- == 0) {
        return NULL;
    }
    state->live += block == NULL;
    return realloc(block, new_size);
}

/* Returns whether the allocation that was to fail was reached. */
static bool fail_once(irk_string input, const irk_schedule_options *options, long position) {
    budget state = {.until_failure = -1};
    irk_context *context = irk_context_create(allocate, &state);
    irk_module *module = NULL;
    cr_assert_eq(irk_module_read(context, input.data, input.size, "in", 0, &module), IRK_OK);
    irk_op loop = test_find(module, "scf.for");
    state.until_failure = position;
    irk_status status = irk_schedule_loop(loop, options, NULL);
    bool has_failed = state.until_failure < 0;
    cr_assert_eq(status, has_failed ? IRK_NO_MEMORY : IRK_OK, "allocation %ld gave %d", position, status);
    irk_module_destroy(module);
    irk_context_destroy(context);
    cr_assert_eq(state.live, 0, "allocation %ld leaked", position);
    return has_failed;
}

Test(memory, any_allocation_may_fail) {
    const char *text = kernel_text("%l = vector.load %s[%i] : !lds, !h4\n"
                                   "%e = arith.mulf %acc, %acc : !acc\n" MFMA("%m", "%l", "%e") //
                                   "rocdl.sched.group.barrier 8, 1, 0\nrocdl.sched.group.barrier 256, 1, 0\n",
                                   "%x, %a, %m, %w, %v");
    irk_string input = test_mlir_opt(irk_string_of(text), "--emit-bytecode");
    const irk_schedule_options options[] = {{0}, {.strategy = "hints", .branch_budget = 10}};
    for (size_t i = 0; i < IRK_COUNT_OF(options); i++) {
        long position = 0;
        while (fail_once(input, &options[i], position)) {
            position++;
        }
        cr_assert_gt(position, 20);
    }
}
