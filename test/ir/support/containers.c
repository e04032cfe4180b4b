#include "ir/support/context.h"
#include "ir/support/local_room.h"
#include "ir/support/map.h"
#include "ir/support/string_list.h"
#include "test/support/fixture.h"

enum {
    KEY_COUNT = 500,
};

Test(map, agrees_with_an_array_under_random_sets_and_removals) {
    uint64_t expected[KEY_COUNT] = {0};
    irk_map map = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 20000; step++) {
        seed = irk_hash_mix(seed, (uint64_t)step);
        uint64_t key = seed % KEY_COUNT;
        expected[key] = (seed >> 20U) % 3;
        cr_assert(irk_map_set(test_context(), &map, key << 32U, expected[key]));
    }
    for (uint64_t key = 0; key < KEY_COUNT; key++) {
        cr_assert_eq(irk_map_get(&map, key << 32U), expected[key]);
    }
    irk_map_free(test_context(), &map);
}

Test(map, the_empty_string_is_a_key) {
    irk_string_map map = {0};
    cr_assert(irk_string_map_set(test_context(), &map, (irk_string){0}, 7));
    cr_assert_eq(irk_string_map_get(&map, IRK_LITERAL("")), 7);
    cr_assert_eq(irk_string_map_get(&map, IRK_LITERAL("other")), 0);
    irk_string_map_free(test_context(), &map);
}

Test(vector, borrowed_items_are_copied_before_they_change) {
    uint32_t borrowed[] = {1, 2};
    irk_index_vector vector = {borrowed, 2, 0};
    cr_assert(irk_vector_push(test_context(), &vector, 3));
    vector.items[0] = 9;
    cr_assert_eq(borrowed[0], 1);
    cr_assert_eq(vector.items[1], 2);
    irk_vector_free(test_context(), &vector);
}

Test(memory, the_budget_refuses_with_a_diagnostic_and_gets_freed_bytes_back) {
    irk_context *context = test_context();
    irk_context_set_memory_limit(context, 1000);
    void *block = irk_allocate(context, 600, 1);
    cr_assert(block);
    cr_assert_null(irk_allocate(context, 600, 1));
    TEST_ASSERT_CONTAINS(test_diagnostics(), "out of memory; the memory limit is 1000 bytes");
    irk_free(context, block);
    cr_assert_eq(irk_memory_left(context), 1000);
}

Test(local_room, a_vector_takes_memory_only_once_it_outgrows_its_room) {
    irk_context *context = test_context();
    size_t before = irk_memory_left(context);
    IRK_LOCAL_ROOM(uint32_t, 4) room;
    irk_index_vector vector = IRK_VECTOR_IN(room);
    for (uint32_t i = 0; i < 20; i++) {
        cr_assert(irk_vector_push(context, &vector, i * i));
        cr_assert_eq(irk_memory_left(context) == before, i < 4);
    }
    for (uint32_t i = 0; i < 20; i++) {
        cr_assert_eq(vector.items[i], i * i);
    }
    irk_vector_free(context, &vector);
    cr_assert_eq(irk_memory_left(context), before);
}

Test(string_list, strings_keep_their_positions_as_the_list_grows) {
    irk_string borrowed[] = {IRK_LITERAL("a"), IRK_LITERAL("")};
    irk_string_list list = {.all = {borrowed, 2, 0}};
    for (uint32_t i = 0; i < 2 * KEY_COUNT; i++) {
        irk_string key = irk_string_of(test_format("%u", i % KEY_COUNT));
        cr_assert_eq(irk_string_list_add(test_context(), &list, key, NULL), 2 + (i % KEY_COUNT));
    }
    cr_assert_eq(irk_string_list_add(test_context(), &list, IRK_LITERAL(""), NULL), 1);
    cr_assert_eq(list.all.count, 2 + KEY_COUNT);
    irk_string_list_free(test_context(), &list);
}
