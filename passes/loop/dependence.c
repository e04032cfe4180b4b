#include "passes/loop/dependence.h"

#include "passes/loop/internal.h"

enum {
    MOST_PAIRS = 1 << 20,
};

static void test_pair(irk_prover *prover, const irk_access *first, const irk_access *second,
                      irk_swap_test *may_swap, const void *user) {
    if (++prover->pair_count > MOST_PAIRS) {
        prover->refusal = "there are too many pairs of accesses to prove them independent";
    } else if (may_swap(prover, user, first, second)) {
        prover->refusal = "cannot prove that two ops whose runs would change places are independent";
        prover->proof->obstacles[0] = first->op;
        prover->proof->obstacles[1] = second->op;
    }
}

void irk_prove_pairs(irk_prover *prover, const irk_access_vector *firsts, const irk_access_vector *seconds,
                     irk_swap_test *may_swap, const void *user) {
    if (prover->proof->is_assumed) {
        return;
    }
    for (uint32_t i = 0; i < firsts->count; i++) {
        for (uint32_t j = 0; j < seconds->count && firsts->items[i].writes && !prover->refusal; j++) {
            test_pair(prover, &firsts->items[i], &seconds->items[j], may_swap, user);
        }
    }
    for (uint32_t j = 0; j < seconds->count; j++) {
        for (uint32_t i = 0; i < firsts->count && seconds->items[j].writes && !prover->refusal; i++) {
            if (!firsts->items[i].writes) {
                test_pair(prover, &firsts->items[i], &seconds->items[j], may_swap, user);
            }
        }
    }
}

const char *irk_prover_finish(irk_prover *prover, irk_op loop) {
    irk_overlap_cache_free(irk_op_context(loop), &prover->cache);
    return irk_module_status(irk_op_module(loop)) == IRK_OK ? prover->refusal : "the module has failed";
}

irk_level irk_level_of(irk_op first_loop, irk_op second_loop, int64_t least, int64_t most) {
    irk_trip_range range;
    int64_t furthest = irk_loop_constant_range(first_loop, &range) ? range.trips - 1 : IRK_ANY_TRIPS;
    return (irk_level){{irk_loop_counter(first_loop), irk_loop_counter(second_loop)},
                       irk_counter_of(first_loop, 0).step,
                       least == -IRK_ANY_TRIPS ? -furthest : IRK_MAX(least, -furthest),
                       most == IRK_ANY_TRIPS ? furthest : IRK_MIN(most, furthest)};
}

bool irk_may_meet(irk_prover *prover, const irk_access *first, const irk_access *second,
                  const irk_instances *instances) {
    for (uint32_t i = 0; i < instances->level_count; i++) {
        if (instances->levels[i].least > instances->levels[i].most) {
            return false;
        }
    }
    return irk_may_overlap(&prover->cache, first, second, instances);
}
