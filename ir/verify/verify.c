/* The verifier's walk. It checks that operands are defined where they are used, and hands each op to the
 * checker. Functions, and other isolated ops that share no value with the ops around them, are put off and
 * then verified in parallel. */
#include "irkit/verify.h"

#include "ir/analysis/dominance.h"
#include "ir/ops/parallel.h"
#include "ir/ops/require.h"
#include "ir/support/compiler.h"
#include "ir/verify/ahead.h"
#include "ir/verify/checks.h"
#include "ir/verify/flow.h"
#include "ir/verify/op_checker.h"

enum {
    /* Weighing more functions than this is not worth the while. */
    MOST_BESIDE_HEAVY = 1024,
};

/* The state of one thread. */
typedef struct {
    irk_op_checker checker;
    irk_dominance dominance;
    bool only_changed;

    /* For each body that the walk is in: for each block whether the walk is in it, and then for each value
     * the block that it was defined in, or 0 if the walk has not got past its definition. */
    irk_index_vector marks;
    const irk_body *body;          /* The innermost. */
    const irk_body *checked_ahead; /* The signatures of its ops without regions or successors are right. */
    uint32_t *is_open;
    uint32_t *defining_blocks;

    irk_op_vector *put_off; /* NULL inside an op that was put off. */
    /* Those of all ops that were put off and that it took. They are of use if the op has no table inside,
     * and no part of it was passed over. */
    irk_op_vector symbol_users;
    bool has_all_users;
    char padding[IRK_CACHE_LINE_SIZE];
} walker;

typedef struct {
    irk_module *module;
    walker main;
    walker *workers; /* Made when first needed. */
    irk_op_vector put_off;
    irk_users_by_body noted;
    irk_op_checker *lent; /* Stands in for the first worker's own, if it is not NULL. */
} verifier;

static uint64_t mark_count(const irk_body *body) {
    return (uint64_t)body->rows.blocks.count + body->rows.values.count;
}

static void point_at_marks(walker *walk, const irk_body *body) {
    walk->body = body;
    walk->is_open = walk->marks.items + (walk->marks.count - mark_count(body));
    walk->defining_blocks = walk->is_open + body->rows.blocks.count;
}

static bool enter_body(walker *walk, const irk_body *body) {
    if (!irk_vector_resize(body->module->context, &walk->marks, walk->marks.count + mark_count(body))) {
        return false;
    }
    point_at_marks(walk, body);
    return true;
}

static void leave_body(walker *walk) {
    walk->marks.count -= (uint32_t)mark_count(walk->body);
    point_at_marks(walk, walk->body->owner.body);
}

static irk_status refuse_operand(irk_op op, uint32_t position) {
    irk_value value = irk_op_operand(op, position);
    if (!irk_value_block(value).index || irk_value_is_erased(value)) {
        return irk_op_error(op, IRK_INVALID, "operand #%u is a value that is no longer, or not yet, defined",
                            position);
    }
    irk_module *module = irk_op_module(op);
    irk_diagnostic *error = irk_diagnostic_create(module->context, IRK_ERROR, irk_place_of_op(op),
                                                  "operand #%u does not dominate this use", position);
    irk_diagnostic_add_note(error, irk_place_of_location(module, irk_value_location(value)),
                            "operand defined here");
    irk_diagnostic_emit_in(op.body, error);
    return IRK_INVALID;
}

/* A value that was defined earlier in a block around the op needs no dominator tree. */
static inline irk_status check_operands(walker *walk, irk_op op, const irk_op_row *row) {
    const uint32_t *operands = op.body->rows.operands.items + row->first_operand;
    for (uint32_t i = 0; i < row->operand_count; i++) {
        if (IRK_UNLIKELY(!walk->is_open[walk->defining_blocks[operands[i]]])) {
            irk_value value = {op.body, operands[i]};
            bool is_usable = row->block ? irk_value_dominates(&walk->dominance, value, op) : value.index != 0;
            if (!is_usable || irk_value_is_erased(value)) {
                return refuse_operand(op, i);
            }
        }
    }
    return IRK_OK;
}

static inline void define_results(walker *walk, const irk_op_row *row) {
    for (uint32_t i = 0; i < row->result_count; i++) {
        walk->defining_blocks[row->first_result + i] = row->block;
    }
}

static void open_block(walker *walk, irk_block block) {
    walk->is_open[block.index] = true;
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        walk->defining_blocks[irk_block_argument(block, i).index] = block.index;
    }
}

static bool is_trusted(const walker *walk, const irk_body *body) {
    return walk->only_changed && !body->rows.is_changed && !body->is_new;
}

static bool is_passed_over(const walker *walk, irk_op op) {
    const irk_body *inner = irk_op_inner_body(op);
    return inner && walk->only_changed && !irk_body_holds_changes(inner);
}

/* The first block of this region or of one behind it. */
static irk_block first_block_from(irk_region region) {
    while (region.index && !irk_region_first_block(region).index) {
        region = irk_region_next(region);
    }
    return irk_region_first_block(region);
}

static irk_block block_after(irk_block block) {
    irk_block next = irk_block_next(block);
    return next.index ? next : first_block_from(irk_region_next(irk_block_region(block)));
}

static bool can_be_put_off(const walker *walk, irk_op op) {
    return walk->put_off && irk_op_inner_body(op) && !irk_op_operand_count(op) && !irk_op_result_count(op) &&
           !irk_op_has_trait(op, IRK_TRAIT_SYMBOL_TABLE);
}

/* Checks an op that has regions or successors, and says whether the walk must go into it. */
static irk_status start_op(walker *walk, irk_op op, bool is_root, bool *is_entered) {
    const irk_op_row *row = irk_op_row_of(op);
    bool is_unchanged = is_passed_over(walk, op);
    *is_entered = false;
    walk->has_all_users &= !is_unchanged && !irk_op_has_trait(op, IRK_TRAIT_SYMBOL_TABLE);
    if (is_unchanged && is_trusted(walk, op.body)) {
        return IRK_OK;
    }
    /* Checking a function would decode it, so its body and properties are trusted if they are the file's. */
    if (is_unchanged && irk_properties_are_blob(row->properties) &&
        !irk_op_has_trait(op, IRK_TRAIT_SYMBOL_TABLE)) {
        irk_status status = check_operands(walk, op, row);
        return status == IRK_OK && row->attributes.id ? irk_check_discardable_attributes(&walk->checker, op)
                                                      : status;
    }
    if (!is_root && can_be_put_off(walk, op)) {
        return irk_vector_push(irk_op_context(op), walk->put_off, op) ? IRK_OK : IRK_NO_MEMORY;
    }
    *is_entered = irk_op_region_count(op) > 0;
    irk_status status = is_root && !row->operand_count ? IRK_OK : check_operands(walk, op, row);
    return status == IRK_OK ? irk_check_op(&walk->checker, op) : status;
}

/* Checks the ops from `*op` on, and stops at the end of the block or at one that the walk must go into. */
static irk_status check_run(walker *walk, irk_op *op) {
    irk_body *body = op->body;
    bool trusts_ops = is_trusted(walk, body);
    walk->has_all_users &= !trusts_ops;
    irk_status (*check)(irk_op_checker *, irk_op) =
        body == walk->checked_ahead ? irk_check_past_signature : irk_check_op;
    for (irk_op current = *op; current.index; current.index = body->rows.ops.items[current.index].next) {
        const irk_op_row *row = irk_op_row_of(current);
        if (walk->has_all_users && irk_kind_uses_symbols(irk_op_kind_at(body->module, row->kind))) {
            walk->has_all_users = irk_vector_push(body->module->context, &walk->symbol_users, current);
        }
        irk_status status = IRK_OK;
        bool is_entered = false;
        if (row->structure) {
            status = start_op(walk, current, false, &is_entered);
        } else if (!trusts_ops) {
            status = check_operands(walk, current, row);
            status = status == IRK_OK ? check(&walk->checker, current) : status;
        }
        if (status != IRK_OK || is_entered) {
            *op = current;
            return status;
        }
        define_results(walk, row);
    }
    op->index = 0;
    return IRK_OK;
}

static irk_status verify_put_off(verifier *state);

static irk_status finish_op(verifier *state, walker *walk, irk_op op) {
    irk_status status = walk->put_off ? verify_put_off(state) : IRK_OK;
    return status == IRK_OK
               ? irk_check_op_after_regions(&walk->checker, op, walk->only_changed, &state->noted)
               : status;
}

/* Where a walk stands: in a block of `parent`, or past its last if `block` is none. */
typedef struct {
    irk_op parent;
    irk_block block;
    irk_op op;
} place;

static place start_of_block(walker *walk, irk_op parent, irk_block block) {
    if (block.index) {
        open_block(walk, block);
    }
    return (place){parent, block, irk_block_first_op(block)};
}

static irk_status enter_op(walker *walk, irk_op op, place *at) {
    irk_block first = first_block_from(irk_op_region(op, 0));
    irk_body *inner = irk_op_inner_body(op);
    if (inner && !enter_body(walk, inner)) {
        return IRK_NO_MEMORY;
    }
    if (inner && !is_trusted(walk, inner) && irk_signatures_pass_ahead(inner)) {
        walk->checked_ahead = inner;
    }
    *at = start_of_block(walk, op, first);
    return irk_module_status(irk_op_module(op));
}

static irk_status step_in_block(walker *walk, place *at) {
    irk_status status = check_run(walk, &at->op);
    if (status != IRK_OK || at->op.index) {
        return status == IRK_OK ? enter_op(walk, at->op, at) : status;
    }
    walk->is_open[at->block.index] = false;
    status = irk_verify_block_end(at->block);
    *at = start_of_block(walk, at->parent, block_after(at->block));
    return status;
}

static place leave_op(walker *walk, irk_op op) {
    if (irk_op_inner_body(op)) {
        leave_body(walk);
    }
    define_results(walk, irk_op_row_of(op));
    return (place){irk_op_parent(op), irk_op_block(op), irk_op_next(op)};
}

/* NOLINTBEGIN(misc-no-recursion): only the main walk puts ops off, so this nests once. */
static irk_status verify_tree(verifier *state, walker *walk, irk_op root) {
    walk->marks.count = 0;
    /* An op that was put off needs no marks in the body that holds it, which may be large. */
    bool needs_marks = irk_op_operand_count(root) || !irk_op_inner_body(root);
    bool is_entered = false;
    irk_status status =
        !needs_marks || enter_body(walk, root.body) ? start_op(walk, root, true, &is_entered) : IRK_NO_MEMORY;
    if (status != IRK_OK || !is_entered) {
        return status;
    }
    place at;
    status = enter_op(walk, root, &at);
    while (status == IRK_OK) {
        if (at.block.index) {
            status = step_in_block(walk, &at);
            continue;
        }
        status = finish_op(state, walk, at.parent);
        if (IRK_SAME(at.parent, root)) {
            break;
        }
        at = leave_op(walk, at.parent);
    }
    return status;
}

static irk_status verify_task(void *user, irk_op op, uint32_t worker) {
    verifier *state = user;
    walker *walk = &state->workers[worker];
    uint32_t first = walk->symbol_users.count;
    walk->has_all_users = true;
    irk_status status = verify_tree(state, walk, op);
    if (walk->has_all_users) {
        *irk_users_inside(&state->noted, op) =
            (irk_noted_users){&walk->symbol_users, first, walk->symbol_users.count};
    }
    irk_dominance_free(state->module->context, &walk->dominance);
    return status;
}

/* The position of an op that outweighs all others together, or else `count`. */
static uint32_t find_heavy(const irk_op *ops, uint32_t count) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < count && count <= MOST_BESIDE_HEAVY; i++) {
        total += irk_op_weight(ops[i]);
    }
    uint32_t position = total ? 0 : count;
    while (position < count && irk_op_weight(ops[position]) <= total / 2) {
        position++;
    }
    return position;
}

static bool make_room_for_users(verifier *state) {
    irk_context *context = state->module->context;
    irk_users_by_body *noted = &state->noted;
    bool has_room = true;
    for (uint32_t i = 0; i < state->put_off.count && has_room; i++) {
        has_room = irk_vector_push(context, &noted->ranges, (irk_noted_users){0}) &&
                   irk_map_set(context, &noted->positions, IRK_HANDLE_KEY(state->put_off.items[i]),
                               noted->ranges.count);
    }
    return has_room;
}

static irk_status verify_put_off(verifier *state) {
    irk_context *context = state->module->context;
    uint32_t count = state->put_off.count;
    if (count && !state->workers) {
        state->workers = irk_allocate(context, context->thread_count, sizeof *state->workers);
        if (!state->workers) {
            return IRK_NO_MEMORY;
        }
        for (uint32_t i = 0; i < context->thread_count; i++) {
            state->workers[i] =
                (walker){.checker.module = state->module, .only_changed = state->main.only_changed};
        }
        if (state->lent) {
            state->workers[0].checker = *state->lent;
        }
    }
    if (!make_room_for_users(state)) {
        return IRK_NO_MEMORY;
    }
    state->put_off.count = 0;
    /* One that is most of the work is better divided inside. */
    const irk_op *ops = state->put_off.items;
    uint32_t heavy = find_heavy(ops, count);
    IRK_CHECK(irk_for_each_isolated(ops, heavy, verify_task, state));
    if (heavy == count) {
        return IRK_OK;
    }
    IRK_CHECK(verify_task(state, ops[heavy], 0));
    return irk_for_each_isolated(ops + heavy + 1, count - heavy - 1, verify_task, state);
}
/* NOLINTEND(misc-no-recursion) */

static void free_walker(irk_context *context, walker *walk) {
    irk_op_checker_free(&walk->checker);
    irk_dominance_free(context, &walk->dominance);
    irk_vector_free(context, &walk->marks);
    irk_vector_free(context, &walk->symbol_users);
}

irk_status irk_verify_with(irk_op op, uint32_t flags, irk_op_checker *checker) {
    if (!op.index) {
        return op.body ? irk_module_status(op.body->module) : IRK_OK;
    }
    if (irk_check_root(op, "verify") != IRK_OK) {
        return IRK_INVALID;
    }
    irk_module *module = irk_op_module(op);
    irk_context *context = module->context;
    verifier state = {.module = module, .lent = checker};
    state.main = (walker){
        .checker.module = module, .only_changed = flags & IRK_VERIFY_ONLY_CHANGED, .put_off = &state.put_off};
    irk_status status = irk_module_status(module);
    if (status == IRK_OK) {
        status = verify_tree(&state, &state.main, op);
    }
    if (state.workers && checker) {
        *checker = state.workers[0].checker;
        state.workers[0].checker = (irk_op_checker){.module = module};
    }
    for (uint32_t i = 0; state.workers && i < context->thread_count; i++) {
        free_walker(context, &state.workers[i]);
    }
    irk_free(context, state.workers);
    free_walker(context, &state.main);
    irk_vector_free(context, &state.put_off);
    irk_map_free(context, &state.noted.positions);
    irk_vector_free(context, &state.noted.ranges);
    return irk_module_status(module) != IRK_OK ? irk_module_status(module) : status;
}

irk_status irk_verify(irk_op op, uint32_t flags) {
    return irk_verify_with(op, flags, NULL);
}

irk_status irk_verify_module(irk_module *module, uint32_t flags) {
    irk_status status = irk_module_status(module);
    for (irk_op op = irk_block_first_op(irk_module_top_block(module)); op.index && status == IRK_OK;
         op = irk_op_next(op)) {
        status = irk_verify(op, flags);
    }
    return status;
}
