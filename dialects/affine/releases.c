/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "ir/entries/affine.h"

static int64_t input_count(irk_draft *draft, const char *map_name) {
    irk_affine map = irk_affine_of(draft->module, irk_draft_get(draft, map_name));
    return (int64_t)map.dimension_count + map.symbol_count;
}

/* Before release 19, the maps alone tell which operands are theirs. */
static void for_up(irk_draft *draft) {
    int64_t sizes[] = {input_count(draft, "lower_bound"), input_count(draft, "upper_bound"),
                       irk_op_result_count(draft->op)};
    irk_draft_set(draft, "operandSegmentSizes",
                  irk_dense_array_attribute(draft->module, 32, sizes, IRK_COUNT_OF(sizes)));
    draft->is_reshaped = true;
}

static void for_down(irk_draft *draft) {
    irk_draft_set(draft, "operandSegmentSizes", (irk_attribute){0});
    draft->is_reshaped = true;
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(for_up),
    IRK_RESTRUCTURING(for_down),
};

const irk_hook_table irk_affine_releases = {IRK_RESTRUCTURINGS(functions)};
