/* Cycles and registers of small loops, worked out by hand from the table of gfx942. */
#include "test/passes/amdgpu/kernel.h"

enum {
    /* Five instructions and the branch. */
    LATCH = 5 * 4 + 16,
    LLVM_LATCH = 5 * 4 + 32,
};

static irk_rating rate(const char *body, const char *yielded) {
    irk_graph *graph = kernel_graph(body, yielded);
    irk_search search;
    cr_assert(irk_search_create(&search, graph));
    uint32_t *order = irk_graph_new_order(graph);
    irk_order_like_source(&search, order);
    return irk_search_rate(&search, order);
}

Test(model, mfmas_queue_for_their_pipe) {
    irk_rating rating = rate(MFMA("%m0", "%a", "%acc") MFMA("%m1", "%a", "%acc")
                                 MFMA("%m2", "%a", "%acc") "%y = arith.subf %x, %x : f32\n",
                             NULL);
    cr_assert_eq(rating.cycles.under[IRK_EXPECTED_TIMING], 16 + 16 + 4 + 4 + LATCH);
}

Test(model, the_latch_hides_between_the_last_mfmas) {
    irk_rating rating = rate(MFMA("%m0", "%a", "%acc") MFMA("%m1", "%a", "%acc") MFMA("%m2", "%a", "%acc")
                                 MFMA("%m3", "%a", "%acc"),
                             NULL);
    cr_assert_eq(rating.cycles.under[IRK_EXPECTED_TIMING], 3 * 16 + 4 + 16);
}

Test(model, an_lds_read_takes_its_bandwidth_and_its_latency) {
    irk_rating rating = rate("%l = vector.load %s[%tid] : !lds, !h4\n" MFMA("%m", "%l", "%acc"), NULL);
    /* 64 lanes of 8 bytes on 4 SIMDs at 128 bytes a cycle; then the wait and the MFMA issue. */
    cr_assert_eq(rating.cycles.under[IRK_EXPECTED_TIMING], 16 + 64 + 4 + 4 + LATCH);
    cr_assert_eq(rating.cycles.under[IRK_LLVM_TIMING], 20 + 4 + 4 + LLVM_LATCH);
}

Test(model, a_carried_load_arrives_in_the_next_iteration) {
    irk_rating rating = rate("vector.store %v, %s[%tid] : !lds, !h8\n"
                             "%next = vector.load %g[%i] : !global, !h8\n",
                             "%x, %a, %acc, %w, %next");
    /* The load, its wait, the store and three instructions for the address form a cycle. */
    cr_assert_eq(rating.cycles.under[IRK_EXPECTED_TIMING], 64 + 500 + 4 + 4 + 12);
    cr_assert_eq(rating.cycles.under[IRK_LLVM_TIMING], 320 + 4 + 4 + 12);
}

Test(model, a_reader_of_an_mfma_waits_for_nops) {
    irk_rating rating = rate(MFMA("%m", "%a", "%acc") "%e = vector.extract %m[0] : f32 from !acc\n"
                                                      "%y = arith.subf %e, %x : f32\n",
                             NULL);
    cr_assert_eq(rating.cycles.under[IRK_EXPECTED_TIMING], 4 + (4 + 3) * 4 + 4 + LATCH);
}

Test(model, a_register_is_free_after_its_last_reader) {
    static const char load[] = "%%l%d = vector.load %%s[%%tid] : !lds, !h8\n";
    static const char store[] = "vector.store %%l%d, %%t[%%tid] : !lds, !h8\n";
    const char *loads[] = {test_format(load, 0), test_format(load, 1)};
    const char *stores[] = {test_format(store, 0), test_format(store, 1)};
    irk_rating in_turn = rate(test_format("%s%s%s%s", loads[0], stores[0], loads[1], stores[1]), NULL);
    irk_rating at_once = rate(test_format("%s%s%s%s", loads[0], loads[1], stores[0], stores[1]), NULL);
    cr_assert_eq(at_once.registers.peak - in_turn.registers.peak, 4);
}

Test(model, occupancy_follows_lds_and_registers) {
    /* Two buffers of 8 KiB let four workgroups of four waves share four SIMDs. */
    irk_graph *graph = kernel_graph("", NULL);
    cr_assert_eq(irk_occupancy(graph, 64), 4);
    cr_assert_eq(irk_occupancy(graph, 128), 4);
    cr_assert_eq(irk_occupancy(graph, 129), 3);
    cr_assert_eq(irk_occupancy(graph, 169), 2);
    cr_assert_eq(irk_register_budget(graph->machine, 3), 168);
    cr_assert_eq(irk_register_budget(graph->machine, 1), 256);
}
