/* Cuts of blocks and regions. */
#include "fuzz/reduce/cuts.h"
#include "ir/analysis/dominance.h"
#include "ir/analysis/predecessors.h"

static void erase_unreachable_blocks(irk_region region) {
    irk_context *context = region.body->module->context;
    irk_dominance dominance = {0};
    irk_block_vector dead = {0};
    IRK_FOR_EACH_BLOCK(block, region) {
        if (!irk_block_is_reachable(&dominance, block)) {
            (void)irk_vector_push(context, &dead, block);
        }
    }
    irk_dominance_free(context, &dominance);
    while (dead.count) {
        irk_block_erase(irk_vector_pop(&dead));
    }
    irk_vector_free(context, &dead);
}

/* Moves the ops of `block`, from its first up to `end`, to before `anchor`. */
static void pull_ops(irk_block block, irk_op end, irk_op anchor) {
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        irk_replace_with_stand_in(irk_block_argument(block, i), anchor);
    }
    irk_op op = irk_block_first_op(block);
    while (op.index && !IRK_SAME(op, end) && irk_op_move(op, irk_before(anchor), NULL).index) {
        op = irk_block_first_op(block);
    }
}

/* Cuts of branches leave blocks behind. Those are cleared away once for each region, and not once for each
 * branch, which would take quadratic time. */
typedef struct {
    irk_context *context;
    IRK_VECTOR(irk_region) regions;
    irk_map exits;    /* For each of `regions`, the index of an op that leaves it, plus 1. */
    irk_map followed; /* The branches that have been given one successor; 2 if they had more. */
} branch_edits;

/* Notes the region, and returns an op that leaves it, or none. */
static irk_op note_region(branch_edits *edits, irk_region region) {
    uint64_t noted = irk_map_get(&edits->exits, IRK_HANDLE_KEY(region));
    if (noted) {
        return (irk_op){region.body, (uint32_t)(noted - 1)};
    }
    irk_op exit = {region.body, 0};
    IRK_FOR_EACH_BLOCK(block, region) {
        irk_op last = irk_block_last_op(block);
        exit = last.index && !irk_op_successor_count(last) && !irk_op_region_count(last) ? last : exit;
    }
    irk_map_set(edits->context, &edits->exits, IRK_HANDLE_KEY(region), exit.index + 1ULL);
    (void)irk_vector_push(edits->context, &edits->regions, region);
    return exit;
}

static void free_edits(branch_edits *edits) {
    irk_vector_free(edits->context, &edits->regions);
    irk_map_free(edits->context, &edits->exits);
    irk_map_free(edits->context, &edits->followed);
}

static bool is_followed(const branch_edits *edits, irk_op branch) {
    return branch.index && irk_map_get(&edits->followed, IRK_HANDLE_KEY(branch));
}

/* Puts the ops of the branch's successor in its place. */
static void merge_successor(irk_op branch) {
    irk_block next = irk_op_successor(branch, 0);
    bool passes_all = irk_op_operand_count(branch) == irk_block_argument_count(next);
    for (uint32_t i = 0; passes_all && i < irk_block_argument_count(next); i++) {
        irk_value argument = irk_block_argument(next, i);
        irk_value passed = irk_op_operand(branch, i);
        if (irk_type_equal(irk_op_module(branch), irk_value_type(argument), irk_value_type(passed))) {
            irk_value_replace_uses(argument, passed);
        }
    }
    pull_ops(next, (irk_op){0}, branch);
    irk_op_erase(branch);
    irk_block_erase(next);
}

/* Puts the plain branch of its dialect, if that has one, in place of a fork that has one successor left. */
static void straighten(irk_op fork) {
    irk_module *module = irk_op_module(fork);
    irk_buffer name = {.context = module->context};
    irk_buffer_format(&name, "%.*s.br", IRK_SPELL(irk_op_kind_of(fork)->dialect));
    irk_block next = irk_op_successor(fork, 0);
    irk_value_vector operands = {0};
    if (irk_definition_find(module->context, irk_buffer_string(&name), irk_module_likely_release(module))) {
        for (uint32_t i = 0; i < irk_block_argument_count(next); i++) {
            irk_value operand = irk_stand_in(irk_value_type(irk_block_argument(next, i)), fork);
            (void)irk_vector_push(module->context, &operands, operand);
        }
        irk_builder builder = irk_builder_before(fork);
        irk_build(&builder, irk_buffer_text(&name),
                  (irk_op_parts){
                      .operands = operands.items, .operand_count = operands.count, IRK_SUCCESSORS(next)});
        irk_op_erase(fork);
    }
    irk_vector_free(module->context, &operands);
    irk_buffer_free(&name);
}

/* Merges along the followed branches from this block on. */
static bool merge_chain(const branch_edits *edits, irk_block block) {
    bool has_merged = false;
    irk_op branch = irk_block_last_op(block);
    while (is_followed(edits, branch) && !IRK_SAME(irk_op_successor(branch, 0), block) &&
           irk_only_predecessor(irk_op_successor(branch, 0)).op.index) {
        merge_successor(branch);
        has_merged = true;
        branch = irk_block_last_op(block);
    }
    if (is_followed(edits, branch) && irk_map_get(&edits->followed, IRK_HANDLE_KEY(branch)) > 1) {
        straighten(branch);
    }
    return has_merged;
}

/* Each chain is merged from its head, so that no op moves twice. */
static bool merge_followed(const branch_edits *edits, irk_region region) {
    erase_unreachable_blocks(region);
    irk_predecessors index = {0};
    irk_predecessors_serve(&index, region.body);
    bool has_merged = false;
    IRK_FOR_EACH_BLOCK(block, region) {
        if (!irk_block_previous(block).index || !is_followed(edits, irk_only_predecessor(block).op)) {
            has_merged |= merge_chain(edits, block);
        }
    }
    irk_predecessors_free(&index);
    return has_merged;
}

static uint32_t count_successors(irk_op op) {
    return irk_op_result_count(op) ? 0 : irk_op_successor_count(op);
}

/* Makes each branch go one way only. */
static bool follow_branches(const irk_cut_place *places, uint32_t count) {
    branch_edits edits = {.context = irk_op_context(places->op)};
    bool is_applied = false;
    for (uint32_t i = count; i-- > 0;) {
        irk_op branch = places[i].op;
        irk_block next = irk_op_successor(branch, places[i].way);
        if (irk_op_is_erased(branch) || !next.index || is_followed(&edits, branch) ||
            IRK_SAME(next, irk_op_block(branch))) {
            continue;
        }
        bool is_fork = irk_op_successor_count(branch) > 1;
        is_applied |= is_fork && irk_op_set_successors(branch, &next, 1);
        irk_map_set(edits.context, &edits.followed, IRK_HANDLE_KEY(branch), is_fork ? 2 : 1);
        note_region(&edits, irk_block_region(next));
    }
    for (uint32_t i = 0; i < edits.regions.count; i++) {
        is_applied |= merge_followed(&edits, edits.regions.items[i]);
    }
    free_edits(&edits);
    return is_applied;
}

const irk_cut irk_cut_branches = {.count = count_successors, .apply_all = follow_branches};

static uint32_t count_exits(irk_op op) {
    return count_successors(op) != 0;
}

/* Puts a copy of an op that leaves the region in place of each branch. */
static bool leave_early(const irk_cut_place *places, uint32_t count) {
    branch_edits edits = {.context = irk_op_context(places->op)};
    bool is_applied = false;
    for (uint32_t i = count; i-- > 0;) {
        irk_op branch = places[i].op;
        irk_op exit = irk_op_is_erased(branch) ? (irk_op){0}
                                               : note_region(&edits, irk_block_region(irk_op_block(branch)));
        if (!exit.index) {
            continue;
        }
        irk_op copy = irk_op_clone(exit, irk_before(branch), NULL);
        for (uint32_t position = 0; position < irk_op_operand_count(copy); position++) {
            irk_op_set_operand(copy, position, irk_stand_in(irk_op_operand_type(copy, position), copy));
        }
        is_applied |= irk_op_erase(branch);
    }
    for (uint32_t i = 0; is_applied && i < edits.regions.count; i++) {
        erase_unreachable_blocks(edits.regions.items[i]);
    }
    free_edits(&edits);
    return is_applied;
}

const irk_cut irk_cut_exits = {.count = count_exits, .apply_all = leave_early};

static uint32_t count_nestings(irk_op op) {
    return irk_op_parent(op).index && !irk_op_inner_body(op) && !irk_op_may_terminate(op)
               ? irk_op_region_count(op)
               : 0;
}

/* Puts the ops of a region in place of the op that holds it. */
static bool unnest(irk_op op, uint32_t way) {
    irk_block block = irk_op_entry_block(op, way);
    irk_op last = irk_block_last_op(block);
    if (!last.index || irk_block_next(block).index) {
        return false;
    }
    irk_op end = irk_op_may_terminate(last) ? last : (irk_op){0};
    pull_ops(block, end, op);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_value result = irk_op_result(op, i);
        irk_value yielded = end.index ? irk_op_operand(end, i) : (irk_value){0};
        if (yielded.index && !IRK_SAME(yielded, result) &&
            irk_type_equal(irk_op_module(op), irk_value_type(yielded), irk_value_type(result))) {
            irk_value_replace_uses(result, yielded);
        }
        irk_replace_with_stand_in(result, op);
    }
    return irk_op_erase(op);
}

const irk_cut irk_cut_nesting = {.count = count_nestings, .apply = unnest};

static uint32_t count_regions(irk_op op) {
    return irk_op_parent(op).index ? irk_op_region_count(op) : 0;
}

/* Erases the blocks that nothing reaches, or if there are none, all of them. */
static bool empty_region(irk_op op, uint32_t way) {
    irk_region region = irk_op_region(op, way);
    irk_block last = irk_region_last_block(region);
    if (!last.index) {
        return false;
    }
    uint64_t revision = region.body->revision;
    erase_unreachable_blocks(region);
    bool erases_all = region.body->revision == revision;
    while (erases_all && last.index && irk_block_erase(last)) {
        last = irk_region_last_block(region);
    }
    return true;
}

const irk_cut irk_cut_regions = {.count = count_regions, .apply = empty_region};
