/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"

static void module_down(irk_draft *draft) {
    irk_block body = irk_op_entry_block(draft->op, 0);
    if (!body.index) {
        body = irk_block_create(irk_op_region(draft->op, 0), (irk_block){0});
    }
    irk_builder builder = {irk_at_end(body), irk_op_location(draft->op)};
    irk_build(&builder, "gpu.module_end", (irk_op_parts){0});
}

/* The parent has been converted before, so it has the name of the target. */
static void warp_yield_down(irk_draft *draft) {
    if (irk_op_is(irk_op_parent(draft->op), "vector.warp_execute_on_lane_0")) {
        draft->name = IRK_LITERAL("vector.yield");
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(module_down),
    IRK_RESTRUCTURING(warp_yield_down),
    IRK_RESTRUCTURING(irk_draft_erase),
};

const irk_hook_table irk_gpu_releases = {IRK_RESTRUCTURINGS(functions)};
