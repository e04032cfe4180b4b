/* Whether two accesses may touch the same memory. */
#include "ir/analysis/overlap.h"
#include "ir/analysis/counter.h"
#include "irkit/symbols.h"
#include "test/support/fixture.h"

static void list_marked(irk_op loop, const char *mark, irk_access_vector *accesses) {
    IRK_WALK_PRE_ORDER(op, loop) {
        cr_assert(!irk_op_attribute(op, mark).id || irk_list_accesses(op, accesses));
    }
    cr_assert_gt(accesses->count, 0);
}

static bool may_meet(irk_op loop, int64_t least, int64_t most) {
    irk_access_vector first = {0};
    irk_access_vector second = {0};
    list_marked(loop, "first", &first);
    list_marked(loop, "second", &second);
    irk_value counter = irk_block_argument(irk_op_entry_block(loop, 0), 0);
    irk_instances instances = {{{{counter, counter}, irk_counter_of(loop, 0).step, least, most}},
                               .level_count = 1};
    irk_overlap_cache cache = {0};
    bool meets = false;
    for (uint32_t i = 0; i < first.count * second.count; i++) {
        meets |= irk_may_overlap(&cache, &first.items[i % first.count], &second.items[i / first.count],
                                 &instances);
    }
    irk_overlap_cache_free(test_context(), &cache);
    irk_vector_free(test_context(), &first);
    irk_vector_free(test_context(), &second);
    return meets;
}

Test(overlap, is_ruled_out_by_roots_spaces_and_indices_and_by_nothing_else) {
    irk_module *module = test_compile(test_get_file(IRK_SOURCE_DIR "/test/ir/analysis/overlap.mlir").data);
    uint32_t count = 0;
    IRK_FOR_EACH_OP(function, irk_op_entry_block(irk_module_root(module), 0)) {
        irk_attribute wanted = irk_op_attribute(function, "meets");
        if (!wanted.id) {
            continue;
        }
        irk_op loop = irk_op_previous(irk_block_last_op(irk_op_entry_block(function, 0)));
        const char *found =
            test_format("%s%s%s", may_meet(loop, -IRK_ANY_TRIPS, -1) ? "<" : "",
                        may_meet(loop, 0, 0) ? "=" : "", may_meet(loop, 1, IRK_ANY_TRIPS) ? ">" : "");
        cr_expect(irk_string_is(irk_attribute_string(module, wanted), found), "@%.*s meets '%s'",
                  IRK_SPELL(irk_symbol_name(function)), found);
        count++;
    }
    cr_assert_gt(count, 30);
}
