/* Dominator trees against the definition: A dominates B if B cannot be reached once A is taken out. */
#include "ir/analysis/dominance.h"
#include "test/support/fixture.h"

enum {
    BLOCK_COUNT = 14,
    GRAPH_COUNT = 300,
};

typedef struct {
    irk_block blocks[BLOCK_COUNT];
    uint32_t successors[BLOCK_COUNT]; /* A bit for each block. */
} graph;

static graph random_graph(irk_module *module, uint64_t seed) {
    graph made = {0};
    const irk_op_kind *kind = irk_module_op_kind(module, IRK_LITERAL("other.op"));
    irk_op holder = irk_op_create(irk_at_end(irk_op_entry_block(irk_module_root(module), 0)),
                                  &(irk_op_parts){.kind = kind, .region_count = 1});
    for (uint32_t i = 0; i < BLOCK_COUNT; i++) {
        made.blocks[i] = irk_block_create(irk_op_region(holder, 0), (irk_block){0});
    }
    for (uint32_t i = 0; i < BLOCK_COUNT; i++) {
        irk_block targets[2];
        for (uint32_t j = 0; j < IRK_COUNT_OF(targets); j++) {
            uint32_t target = 1 + (uint32_t)(irk_hash_mix(irk_hash_mix(seed, i), j) % (BLOCK_COUNT - 1));
            targets[j] = made.blocks[target];
            made.successors[i] |= 1U << target;
        }
        irk_op_create(irk_at_end(made.blocks[i]),
                      &(irk_op_parts){.kind = kind, .successors = targets, .successor_count = 2});
    }
    return made;
}

static uint32_t reachable_without(const graph *blocks, uint32_t removed) {
    uint32_t reached = 1U & ~removed;
    for (uint32_t step = 0; step < BLOCK_COUNT * BLOCK_COUNT; step++) {
        reached |=
            reached >> (step % BLOCK_COUNT) & 1U ? blocks->successors[step % BLOCK_COUNT] & ~removed : 0;
    }
    return reached;
}

static void check_graph(irk_dominance *dominance, const graph *made) {
    uint32_t reachable = reachable_without(made, 0);
    for (uint32_t a = 0; a < BLOCK_COUNT; a++) {
        uint32_t escaping = reachable_without(made, 1U << a);
        irk_block parent = irk_block_immediate_dominator(dominance, made->blocks[a]);
        cr_assert_eq(irk_block_is_reachable(dominance, made->blocks[a]), reachable >> a & 1U);
        cr_assert_eq(parent.index != 0, a && (reachable >> a & 1U));
        for (uint32_t b = 0; b < BLOCK_COUNT; b++) {
            if (irk_block_dominates(dominance, made->blocks[a], made->blocks[b]) == (escaping >> b & 1U)) {
                cr_assert_fail("blocks %u and %u", a, b);
            }
        }
    }
}

Test(dominance, agrees_with_reachability_on_random_graphs) {
    irk_module *module = NULL;
    cr_assert_eq(irk_module_create(test_context(), &module), IRK_OK);
    irk_dominance dominance = {0};
    for (uint64_t seed = 1; seed <= GRAPH_COUNT; seed++) {
        graph made = random_graph(module, seed << 8U);
        check_graph(&dominance, &made);
    }
    irk_dominance_free(test_context(), &dominance);
    irk_module_destroy(module);
}
