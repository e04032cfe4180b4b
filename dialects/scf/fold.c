/* The rows of scf, and the canonicalizations that need no file of their own in fold/. */
#include "dialects/scf/fold/hooks.h"
#include "ir/analysis/effects.h"
#include "ir/ops/uses.h"

enum {
    FIRST_INIT = 3,
};

static bool yields_only_outer_values(irk_op op) {
    irk_op yield = irk_region_terminator(op, 0);
    bool is_outer = irk_block_is_bare(irk_op_entry_block(op, 0));
    for (uint32_t i = 0; i < irk_op_operand_count(yield) && is_outer; i++) {
        is_outer = irk_comes_from_outside(op, irk_op_operand(yield, i));
    }
    return is_outer;
}

static bool canonicalize_for(irk_op op) {
    irk_block body = irk_op_entry_block(op, 0);
    irk_trip_class trips = irk_classify_range((irk_loop_range){{irk_op_operand(op, 0), 0},
                                                               {irk_op_operand(op, 1), 0},
                                                               {irk_op_operand(op, 2), 0},
                                                               irk_op_attribute(op, "unsignedCmp").id != 0});
    if (trips == IRK_RUNS_NEVER) {
        return irk_replace_by_inits(op);
    }
    if (trips == IRK_RUNS_ONCE || (trips == IRK_RUNS_OFTEN && yields_only_outer_values(op))) {
        for (uint32_t i = 0; i < irk_block_argument_count(body); i++) {
            irk_value_replace_uses(irk_block_argument(body, i),
                                   irk_op_operand(op, i ? FIRST_INIT + i - 1 : 0));
        }
        return irk_replace_by_block(op, body);
    }
    return irk_simplify_lanes(op);
}

/* The first region is the default. */
static bool canonicalize_index_switch(irk_op op) {
    int64_t value = 0;
    if (!irk_value_integer(irk_op_operand(op, 0), &value)) {
        return irk_simplify_lanes(op);
    }
    irk_attribute cases = irk_op_attribute(op, "cases");
    uint32_t region = irk_op_region_count(op) - 1;
    while (region && irk_array_integer(irk_op_module(op), cases, region - 1) != value) {
        region--;
    }
    return irk_replace_by_block(op, irk_op_entry_block(op, region));
}

/* Splits the op's block around it, and turns each yield into a branch to the second half. */
static bool inline_blocks(irk_op op) {
    irk_region region = irk_op_region(op, 0);
    irk_block head = irk_op_block(op);
    irk_block tail = irk_block_split(op);
    irk_builder builder = {irk_at_end(head), irk_op_location(op)};
    irk_value_vector values = {0};
    bool is_done =
        tail.index &&
        irk_build(&builder, "cf.br", (irk_op_parts){IRK_SUCCESSORS(irk_region_first_block(region))}).index;
    IRK_FOR_EACH_BLOCK(block, region) {
        irk_op yield = irk_block_last_op(block);
        if (is_done && irk_op_is(yield, "scf.yield")) {
            builder = irk_builder_before(yield);
            values.count = 0;
            is_done =
                irk_append_operands(yield, 0, irk_op_operand_count(yield), &values) &&
                irk_build(&builder, "cf.br",
                          (irk_op_parts){
                              .operands = values.items, .operand_count = values.count, IRK_SUCCESSORS(tail)})
                    .index &&
                irk_op_erase(yield);
        }
    }
    values.count = 0;
    for (uint32_t i = 0; i < irk_op_result_count(op) && is_done; i++) {
        irk_value argument = irk_block_add_argument(tail, irk_op_result_type(op, i), irk_op_location(op));
        is_done = irk_vector_push(irk_op_context(op), &values, argument);
    }
    is_done = is_done && irk_region_move_blocks(region, irk_block_region(head), tail) &&
              irk_op_replace(op, values.items, values.count);
    irk_vector_free(irk_op_context(op), &values);
    return is_done;
}

static bool ends_in_known_ways(irk_region region) {
    IRK_FOR_EACH_BLOCK(block, region) {
        irk_op last = irk_block_last_op(block);
        if (!irk_op_is(last, "scf.yield") && !irk_op_has_trait(last, IRK_TRAIT_BRANCH) &&
            !irk_op_is(last, "ub.unreachable")) {
            return false;
        }
    }
    return true;
}

static bool may_be_inlined(irk_op op) {
    return irk_op_is(op, "scf.execute_region") && !irk_op_attribute(op, "no_inline").id &&
           ends_in_known_ways(irk_op_region(op, 0));
}

static bool has_one_plain_block(irk_op op) {
    return !irk_block_next(irk_op_entry_block(op, 0)).index &&
           irk_op_is(irk_region_terminator(op, 0), "scf.yield");
}

static bool allows_blocks(irk_op parent) {
    return irk_op_is(parent, "scf.execute_region") ||
           (irk_op_has_trait(parent, IRK_TRAIT_FUNCTION) &&
            !irk_op_has_trait(parent, IRK_TRAIT_SINGLE_BLOCK | IRK_TRAIT_GRAPH_REGIONS));
}

static bool canonicalize_execute_region(irk_op op) {
    if (may_be_inlined(op) && has_one_plain_block(op)) {
        return irk_replace_by_block(op, irk_op_entry_block(op, 0));
    }
    if (!may_be_inlined(op) || !allows_blocks(irk_op_parent(op))) {
        return irk_simplify_lanes(op);
    }
    /* A split moves the rest of the block, so the later ones go first and each op moves once. */
    for (irk_op later = irk_block_last_op(irk_op_block(op)); later.index != op.index;) {
        irk_op previous = irk_op_previous(later);
        if (may_be_inlined(later) && (irk_op_is_used(later) || !irk_op_is_removable(later)) &&
            !has_one_plain_block(later) && !inline_blocks(later)) {
            return false;
        }
        later = previous;
    }
    return inline_blocks(op);
}

static const irk_op_hooks rows[] = {
    {"execute_region", .canonicalize = canonicalize_execute_region},
    {"for", .canonicalize = canonicalize_for},
    {"forall", .canonicalize = irk_canonicalize_forall},
    {"if", .fold = irk_fold_if, .canonicalize = irk_canonicalize_if},
    {"index_switch", .canonicalize = canonicalize_index_switch},
    {"parallel", .canonicalize = irk_canonicalize_parallel},
    {"while", .canonicalize = irk_canonicalize_while},
};

const irk_hook_table irk_scf_fold = {IRK_OP_HOOKS(rows)};
