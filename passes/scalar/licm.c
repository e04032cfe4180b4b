/* Loop-invariant code motion. */
#include "ir/analysis/access.h"
#include "ir/analysis/counter.h"
#include "ir/analysis/effects.h"
#include "passes/driver/bodies.h"
#include "passes/scalar/standard.h"

/* An op in the loop can only use values of the loop that lie directly in it, or inside the op itself. */
static bool uses_values_of(irk_op loop, irk_op op) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        if (IRK_SAME(irk_block_parent(irk_value_block(irk_op_operand(op, i))), loop)) {
            return true;
        }
    }
    return false;
}

static bool is_invariant(irk_op loop, irk_op op) {
    if (irk_op_has_trait(op, IRK_TRAIT_TERMINATOR | IRK_TRAIT_SYMBOL) || uses_values_of(loop, op)) {
        return false;
    }
    if (!irk_op_inner_body(op)) {
        IRK_WALK_BODY(inner, op) {
            if (uses_values_of(loop, inner)) {
                return false;
            }
        }
    }
    return irk_op_is_effect_free(op);
}

/* Whether the loop's first trip is sure to reach an op of its block. `*frontier` starts as the block's first
 * op, and saves looking at an op twice; none means that no later op is reached. */
static bool is_reached(irk_op loop, irk_op op, irk_op *frontier) {
    if (!IRK_SAME(irk_op_block(op), irk_op_entry_block(loop, 0)) || !irk_loop_surely_runs(loop)) {
        frontier->index = 0;
    }
    while (frontier->index && !IRK_SAME(*frontier, op)) {
        *frontier = irk_op_falls_through(*frontier) ? irk_op_next(*frontier) : (irk_op){op.body, 0};
    }
    return frontier->index != 0;
}

/* An op that may never be reached must be harmless wherever it runs. */
static bool hoist_from_block(irk_op loop, irk_block block) {
    bool is_changed = false;
    irk_op frontier = irk_block_first_op(block);
    for (irk_op op = frontier; op.index;) {
        irk_op next = irk_op_next(op);
        if (is_invariant(loop, op) && (irk_op_is_speculatable(op) || is_reached(loop, op, &frontier))) {
            frontier = IRK_SAME(frontier, op) ? next : frontier;
            is_changed |= irk_op_move(op, irk_before(loop), NULL).index != 0;
        }
        op = next;
    }
    return is_changed;
}

irk_status irk_hoist_from_loop(irk_op loop) {
    if (irk_op_inner_body(loop)) {
        return IRK_OK;
    }
    IRK_FOR_EACH_REGION(region, loop) {
        /* Blocks need not stand in the order of dominance. */
        for (bool is_changed = true; is_changed;) {
            is_changed = false;
            IRK_FOR_EACH_BLOCK(block, region) {
                is_changed |= hoist_from_block(loop, block);
            }
            is_changed = is_changed && irk_block_next(irk_region_first_block(region)).index;
        }
    }
    return irk_module_status(irk_op_module(loop));
}

static irk_status hoist_in_body(void *user, irk_op root, uint32_t worker) {
    (void)user;
    (void)worker;
    irk_op_vector loops = {0};
    IRK_WALK_BODY(op, root) {
        if (irk_op_has_trait(op, IRK_TRAIT_LOOP) && !irk_vector_push(irk_op_context(root), &loops, op)) {
            break;
        }
    }
    /* Backwards through a pre-order, inner loops come first. */
    while (loops.count) {
        irk_hoist_from_loop(irk_vector_pop(&loops));
    }
    irk_vector_free(irk_op_context(root), &loops);
    return irk_module_status(irk_op_module(root));
}

irk_status irk_hoist_loop_invariants(irk_op root) {
    return irk_for_each_body(root, hoist_in_body, NULL);
}

static irk_status run(void *user, irk_op op, const irk_pass_arguments *arguments) {
    (void)user;
    (void)arguments;
    return irk_hoist_loop_invariants(op);
}

const irk_pass irk_licm_pass = {.name = "loop-invariant-code-motion", .run = run};
