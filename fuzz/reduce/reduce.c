/* Delta debugging: each kind of cut is tried at all places at once, then at halves, and so on down to single
 * places. Outer ops go first, since they take the most with them. */
#include "fuzz/reduce/cuts.h"
#include "irkit/fuzz.h"
#include "irkit/symbols.h"
#include "irkit/verify.h"

typedef struct {
    irk_op op;
    uint32_t way;
} place;

typedef struct {
    irk_module *whole;
    irk_module *module; /* The one that is being cut: the whole, or one of its gradients. */
    irk_interest_test *test;
    void *user;
    irk_op_checker checker;
    bool stays_valid;
    bool is_stopped;
    bool has_shrunk;
    IRK_VECTOR(place) places;
    irk_buffer candidate;
} reducer;

typedef struct {
    irk_string_map erased_names;
    irk_op_vector users;
} dangling_uses;

static bool goes_on(const reducer *state) {
    return !state->is_stopped && irk_module_status(state->module) == IRK_OK;
}

static irk_status write_candidate(reducer *state) {
    state->candidate.size = 0;
    return irk_module_write(state->whole, irk_module_format(state->whole), 0, irk_buffer_sink,
                            &state->candidate);
}

static bool is_interesting(reducer *state) {
    irk_module *module = state->module;
    if (state->stays_valid && !irk_is_valid(&state->checker, IRK_VERIFY_ONLY_CHANGED)) {
        return false;
    }
    irk_silence silence = irk_silence_begin(module->context);
    irk_status status = write_candidate(state);
    irk_silence_end(silence);
    if (status != IRK_OK) {
        return false;
    }
    uint64_t op_count = 0;
    IRK_WALK_MODULE(op, module) {
        op_count++;
    }
    irk_interest interest = state->test(state->user, irk_buffer_string(&state->candidate), op_count);
    state->is_stopped = interest == IRK_STOP_REDUCING;
    return interest == IRK_INTERESTING;
}

static void note_dangling_use(void *user, irk_op op, irk_attribute reference) {
    dangling_uses *uses = user;
    if (irk_string_map_get(&uses->erased_names, irk_symbol_reference_name(irk_op_module(op), reference, 0))) {
        (void)irk_vector_push(irk_op_context(op), &uses->users, op);
    }
}

/* Calls and the like go with the outermost symbols that they name. */
static void erase_users(irk_module *module, dangling_uses *uses) {
    irk_region region = irk_op_region(irk_module_root(module), 0);
    if (uses->erased_names.count && region.index) {
        irk_symbol_visit_all_uses(irk_within_region(region), note_dangling_use, uses);
    }
    while (uses->users.count) {
        irk_op op = irk_vector_pop(&uses->users);
        if (!irk_op_is_erased(op) && irk_cut_ops.count(op)) {
            irk_cut_ops.apply(op, 0);
        }
    }
    irk_vector_free(module->context, &uses->users);
    irk_string_map_free(module->context, &uses->erased_names);
}

static bool apply(reducer *state, const irk_cut *cut, uint32_t start, uint32_t end) {
    irk_module *module = state->module;
    dangling_uses uses = {0};
    bool is_applied = false;
    for (uint32_t i = end; i > start; i--) {
        place at = state->places.items[i - 1];
        if (irk_op_is_erased(at.op)) {
            continue;
        }
        if (cut == &irk_cut_symbols && !irk_op_parent(irk_op_parent(at.op)).index) {
            irk_string_map_set(module->context, &uses.erased_names, irk_symbol_name(at.op), 1);
        }
        is_applied |= cut->apply(at.op, at.way);
    }
    erase_users(module, &uses);
    return is_applied;
}

/* Returns whether the places are done with: they were cut, or there was nothing to cut. */
static bool try_cut(reducer *state, const irk_cut *cut, uint32_t start, uint32_t end) {
    if (!irk_module_checkpoint(state->module)) {
        return true;
    }
    bool is_applied = apply(state, cut, start, end);
    if (is_applied && is_interesting(state)) {
        irk_module_commit(state->module);
        state->has_shrunk = true;
        return true;
    }
    irk_module_rollback(state->module);
    return !is_applied;
}

/* Goes from the last places to the first, so that users are gone before what they use. */
static void cut_in_runs_of(reducer *state, const irk_cut *cut, uint32_t size) {
    place *places = state->places.items;
    uint32_t kept_start = state->places.count;
    for (uint32_t end = state->places.count; end > 0 && goes_on(state);) {
        uint32_t start = end - IRK_MIN(end, size);
        if (!try_cut(state, cut, start, end)) {
            kept_start -= end - start;
            memmove(places + kept_start, places + start, (end - start) * sizeof *places);
        }
        end = start;
    }
    state->places.count -= kept_start;
    memmove(places, places + kept_start, state->places.count * sizeof *places);
}

static void cut_at(reducer *state, const irk_cut *cut, const irk_op_vector *ops) {
    state->places.count = 0;
    for (uint32_t i = 0; i < ops->count; i++) {
        irk_op op = ops->items[i];
        uint32_t count = irk_op_is_erased(op) ? 0 : cut->count(op);
        for (uint32_t way = 0; way < count; way++) {
            (void)irk_vector_push(state->module->context, &state->places, (place){op, way});
        }
    }
    for (uint32_t size = state->places.count; state->places.count && goes_on(state);) {
        cut_in_runs_of(state, cut, size);
        if (size == 1) {
            return;
        }
        size = (IRK_MIN(size, state->places.count) + 1) / 2;
    }
}

static void add_block_ops(irk_block block, irk_op_vector *ops) {
    IRK_FOR_EACH_OP(op, block) {
        (void)irk_vector_push(block.body->module->context, ops, op);
    }
}

/* Replaces the ops by those directly inside them. */
static void descend(irk_context *context, irk_op_vector *ops) {
    irk_op_vector inner = {0};
    for (uint32_t i = 0; i < ops->count; i++) {
        if (irk_op_is_erased(ops->items[i])) {
            continue;
        }
        IRK_FOR_EACH_REGION(region, ops->items[i]) {
            IRK_FOR_EACH_BLOCK(block, region) {
                add_block_ops(block, &inner);
            }
        }
    }
    irk_vector_free(context, ops);
    *ops = inner;
}

static void cut_level_by_level(reducer *state, const irk_cut *const *cuts, size_t count) {
    irk_op_vector level = {0};
    add_block_ops(irk_module_top_block(state->module), &level);
    while (level.count && goes_on(state)) {
        for (size_t i = 0; i < count; i++) {
            cut_at(state, cuts[i], &level);
        }
        descend(state->module->context, &level);
    }
    irk_vector_free(state->module->context, &level);
}

/* The fine cuts have many places, so they wait until the coarse ones have done all they can. */
static void shrink(reducer *state) {
    static const irk_cut *const coarse[] = {&irk_cut_symbols, &irk_cut_branches, &irk_cut_ops};
    static const irk_cut *const fine[] = {&irk_cut_chains,     &irk_cut_nesting,    &irk_cut_regions,
                                          &irk_cut_last_ops,   &irk_cut_signatures, &irk_cut_operands,
                                          &irk_cut_attributes, &irk_cut_locations};
    do {
        state->has_shrunk = false;
        cut_level_by_level(state, coarse, IRK_COUNT_OF(coarse));
        if (!state->has_shrunk) {
            cut_level_by_level(state, fine, IRK_COUNT_OF(fine));
        }
    } while (state->has_shrunk && goes_on(state));
}

static void shrink_module(reducer *state, irk_module *module) {
    state->module = module;
    state->checker = (irk_op_checker){.module = module};
    state->stays_valid = irk_is_valid(&state->checker, 0);
    shrink(state);
    irk_op_checker_free(&state->checker);
}

irk_status irk_reduce(irk_module *module, irk_interest_test *test, void *user) {
    reducer state = {.whole = module,
                     .module = module,
                     .test = test,
                     .user = user,
                     .candidate = {.context = module->context}};
    for (irk_module *part = module; part; part = part->gradient) {
        irk_open_if_sound(part);
        part->drops_unused_entries = true;
    }
    /* Damage is reported, and broken rules are not. */
    irk_status status = write_candidate(&state);
    bool starts = status == IRK_OK && is_interesting(&state);
    for (irk_module *part = module; part && status == IRK_OK; part = part->gradient) {
        if (starts && !state.is_stopped) {
            shrink_module(&state, part);
        }
        status = irk_module_status(part);
    }
    irk_vector_free(module->context, &state.places);
    irk_buffer_free(&state.candidate);
    if (status == IRK_OK && !starts && !state.is_stopped) {
        return irk_error(module->context, IRK_FAILED, (irk_place){.file = irk_string_of(module->name)},
                         "the test does not find the whole program interesting");
    }
    return status;
}
