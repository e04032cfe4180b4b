#include "irkit/fuzz.h"
#include "test/support/fixture.h"

#include <stdlib.h>

typedef struct {
    uint64_t allocations_left;
    uint64_t live_count;
    bool has_failed;
} heap;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size) {
    heap *state = user;
    (void)old_size;
    if (!new_size) {
        state->live_count -= block != NULL;
        free(block);
        return NULL;
    }
    if (state->allocations_left-- == 0) {
        state->has_failed = true;
        return NULL;
    }
    state->live_count += block == NULL;
    return realloc(block, new_size);
}

static irk_interest is_large(void *user, irk_string bytecode, uint64_t op_count) {
    (void)user;
    (void)bytecode;
    return op_count > 8 ? IRK_INTERESTING : IRK_BORING;
}

static irk_status use_everything(irk_context *context, uint64_t seed) {
    irk_module *module = NULL;
    irk_module *donor = NULL;
    irk_status status = irk_generate(context, &(irk_generate_options){.seed = seed, .op_count = 30}, &module);
    irk_generate_options defined = {.mode = IRK_GENERATE_DEFINED, .seed = seed + 1, .op_count = 20};
    status = status == IRK_OK ? irk_generate(context, &defined, &donor) : status;
    for (uint64_t i = 0; i < 12 && status == IRK_OK; i++) {
        status = i % 4 ? irk_mutate(module, seed + i, 0) : irk_splice(module, donor, seed + i);
    }
    status = status == IRK_OK ? irk_reduce(module, is_large, NULL) : status;
    irk_module_destroy(donor);
    irk_module_destroy(module);
    return status;
}

static irk_status use_all_dialects(irk_context *context, uint64_t seed) {
    irk_module *module = NULL;
    irk_status status = irk_generate(
        context, &(irk_generate_options){.seed = seed, .op_count = 60, .dialects = "all"}, &module);
    status = status == IRK_OK ? irk_mutate_with(module, &(irk_mutate_options){.dialects = "all"}, seed, 12)
                              : status;
    irk_module_destroy(module);
    return status;
}

static void fail_allocations(irk_status (*use)(irk_context *context, uint64_t seed)) {
    for (uint64_t allowed = 1; allowed < 3000; allowed += 7) {
        heap state = {.allocations_left = allowed};
        irk_context *context = irk_context_create(allocate, &state);
        irk_status status = context ? use(context, allowed) : IRK_NO_MEMORY;
        irk_context_destroy(context);
        cr_assert_eq(status, state.has_failed ? IRK_NO_MEMORY : IRK_OK, "allocation %d gave %d", (int)allowed,
                     status);
        cr_assert_eq(state.live_count, 0, "allocation %d", (int)allowed);
    }
}

Test(memory, a_failed_allocation_is_an_error_and_leaks_nothing) {
    fail_allocations(use_everything);
}

Test(memory, the_same_holds_when_drawing_from_all_dialects) {
    fail_allocations(use_all_dialects);
}
