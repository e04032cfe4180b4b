/* Delta debugging: each kind of cut is tried at all places at once, then at halves, and so on down to single
 * places. Outer ops go first, since they take the most with them.
 *
 * A batch holds the candidates that would come next if none of them were interesting. The first that is wins,
 * so the result is that of testing one at a time. */
#include "bytecode/hash/digest.h"
#include "fuzz/reduce/cuts.h"
#include "irkit/fuzz.h"
#include "irkit/text.h"
#include "irkit/verify.h"

/* What is known of some bytes. */
enum {
    UNSEEN,
    REJECTED,  /* They are boring, or wait for their test, or were the best once. */
    PROMISING, /* They are interesting, but another candidate of their batch won. */
};

/* A cut at the places from `start` up to `end`, and what came of it. */
typedef struct {
    uint32_t start;
    uint32_t end;
    uint64_t key;
    irk_buffer bytes;
} trial;

typedef struct {
    irk_module *whole;
    irk_module *module; /* The one that is being cut: the whole, or one of its gradients. */
    irk_context *context;
    irk_reduce_options options;
    uint32_t print_flags;
    irk_op_checker checker;
    bool stays_valid;
    bool is_stopped;
    bool has_shrunk;
    irk_map verdicts;
    uint64_t best_key;

    const irk_cut *cut;
    IRK_VECTOR(irk_cut_place) places;
    IRK_VECTOR(bool) done; /* For each place: it was cut, or there was nothing to cut. */

    trial *trials; /* The batch: both have room for `options.batch_size`. */
    irk_candidate *candidates;
    uint32_t count;
} reducer;

static bool goes_on(reducer *state) {
    state->is_stopped =
        state->is_stopped || (state->options.goes_on && !state->options.goes_on(state->options.user));
    return !state->is_stopped && irk_module_status(state->module) == IRK_OK;
}

/* Writes the program as it is now into the batch's next place. */
static irk_status write_candidate(reducer *state) {
    trial *next = &state->trials[state->count];
    next->bytes.context = state->context;
    next->bytes.size = 0;
    irk_status status =
        state->options.flags & IRK_REDUCE_TEXT
            ? irk_module_print(state->whole, state->print_flags, irk_buffer_sink, &next->bytes)
            : irk_module_write(state->whole, irk_module_format(state->whole), 0, irk_buffer_sink,
                               &next->bytes);
    irk_candidate candidate = {.bytes = irk_buffer_string(&next->bytes)};
    IRK_WALK_MODULE(op, state->module) {
        candidate.op_count++;
    }
    state->candidates[state->count] = candidate;
    irk_digest digest = irk_digest_of(candidate.bytes);
    memcpy(&next->key, digest.bytes, sizeof next->key);
    next->key >>= 1U; /* A map has no place for all ones. */
    return next->bytes.failed ? IRK_NO_MEMORY : status;
}

static bool write_if_sound(reducer *state) {
    if (state->stays_valid && !irk_is_valid(&state->checker, IRK_VERIFY_ONLY_CHANGED)) {
        return false;
    }
    irk_silence silence = irk_silence_begin(state->context);
    irk_status status = write_candidate(state);
    irk_silence_end(silence);
    return status == IRK_OK;
}

/* Has the candidates tested, but for a last one that is known to be interesting. Empties the batch, and
 * returns the trial of the first that is interesting, or NULL. */
static const trial *judge(reducer *state) {
    uint32_t count = state->count;
    uint32_t unknown_count = count - (count && state->candidates[count - 1].interest == IRK_INTERESTING);
    if (unknown_count) {
        state->options.test(state->options.user, state->candidates, unknown_count);
    }
    state->count = 0;
    const trial *winner = NULL;
    for (uint32_t i = 0; i < count; i++) {
        irk_interest interest = state->candidates[i].interest;
        state->is_stopped |= interest == IRK_STOP_REDUCING;
        irk_map_set(state->context, &state->verdicts, state->trials[i].key,
                    interest == IRK_INTERESTING && winner ? PROMISING : REJECTED);
        if (interest == IRK_INTERESTING && !winner) {
            winner = &state->trials[i];
            state->best_key = winner->key;
            if (state->options.kept) {
                state->options.kept(state->options.user, &state->candidates[i]);
            }
        }
    }
    return winner;
}

static bool apply(const reducer *state, uint32_t start, uint32_t end) {
    if (state->cut->apply_all) {
        return state->cut->apply_all(state->places.items + start, end - start);
    }
    bool is_applied = false;
    for (uint32_t i = end; i-- > start;) {
        irk_cut_place at = state->places.items[i];
        is_applied |= !irk_op_is_erased(at.op) && state->cut->apply(at.op, at.way);
    }
    return is_applied;
}

static void mark_done(reducer *state, uint32_t start, uint32_t end, bool is_done) {
    memset(state->done.items + start, is_done, end - start);
}

/* Adds the cut to the batch if it gives a program worth a test. Returns whether the batch is complete. */
static bool propose(reducer *state, uint32_t start, uint32_t end) {
    if (!irk_module_checkpoint(state->module)) {
        return true;
    }
    bool is_applied = apply(state, start, end);
    bool is_written = is_applied && write_if_sound(state);
    irk_module_rollback(state->module);
    trial *next = &state->trials[state->count];
    mark_done(state, start, end, !is_applied || (is_written && next->key == state->best_key));
    uint64_t verdict = is_written ? irk_map_get(&state->verdicts, next->key) : REJECTED;
    if (verdict == REJECTED) {
        return false;
    }
    next->start = start;
    next->end = end;
    irk_map_set(state->context, &state->verdicts, next->key, REJECTED);
    state->candidates[state->count++].interest = verdict == PROMISING ? IRK_INTERESTING : IRK_BORING;
    return verdict == PROMISING || state->count == state->options.batch_size;
}

static void forget_done_places(reducer *state) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < state->places.count; i++) {
        if (!state->done.items[i]) {
            state->places.items[kept++] = state->places.items[i];
        }
    }
    state->places.count = kept;
}

/* Goes from the last places to the first, so that users are gone before what they use. */
static void cut_in_runs_of(reducer *state, uint32_t size) {
    for (uint32_t end = state->places.count; end > 0 && goes_on(state);) {
        uint32_t start = end - IRK_MIN(end, size);
        const trial *winner = propose(state, start, end) || !start ? judge(state) : NULL;
        if (winner) {
            apply(state, winner->start, winner->end);
            mark_done(state, winner->start, winner->end, true);
            state->has_shrunk = true;
        }
        end = winner ? winner->start : start;
    }
    forget_done_places(state);
}

static void cut_at(reducer *state, const irk_cut *cut, const irk_op_vector *ops) {
    state->cut = cut;
    state->places.count = 0;
    for (uint32_t i = 0; i < ops->count; i++) {
        irk_op op = ops->items[i];
        uint32_t count = irk_op_is_erased(op) ? 0 : cut->count(op);
        for (uint32_t way = 0; way < count; way++) {
            (void)irk_vector_push(state->context, &state->places, (irk_cut_place){op, way});
        }
    }
    (void)irk_vector_resize(state->context, &state->done, state->places.count);
    for (uint32_t size = state->places.count; state->places.count && goes_on(state);) {
        cut_in_runs_of(state, size);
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

/* The cuts end with NULL. */
static void cut_level_by_level(reducer *state, const irk_cut *const *cuts) {
    irk_op_vector level = {0};
    add_block_ops(irk_module_top_block(state->module), &level);
    while (level.count && goes_on(state)) {
        for (const irk_cut *const *cut = cuts; *cut; cut++) {
            cut_at(state, *cut, &level);
        }
        descend(state->context, &level);
    }
    irk_vector_free(state->context, &level);
}

static void cut_everywhere(reducer *state, const irk_cut *cut) {
    irk_op_vector ops = {0};
    IRK_WALK_MODULE(op, state->module) {
        (void)irk_vector_push(state->context, &ops, op);
    }
    cut_at(state, cut, &ops);
    irk_vector_free(state->context, &ops);
}

/* With its weights, each candidate of a model would be as large as the model. So all go first, if they can.
 */
static void cut_all_weights(reducer *state) {
    state->cut = &irk_cut_weights;
    state->places.count = 0;
    IRK_WALK_MODULE(op, state->module) {
        if (state->cut->count(op)) {
            (void)irk_vector_push(state->context, &state->places, (irk_cut_place){op, 0});
        }
    }
    if (irk_vector_resize(state->context, &state->done, state->places.count)) {
        cut_in_runs_of(state, state->places.count);
    }
}

/* The fine cuts have many places, so they wait until the coarse ones have done all they can. */
static void shrink(reducer *state) {
    static const irk_cut *const coarse[] = {&irk_cut_symbols, &irk_cut_branches, &irk_cut_exits, &irk_cut_ops,
                                            NULL};
    static const irk_cut *const middle[] = {&irk_cut_chains, &irk_cut_nesting, &irk_cut_regions,
                                            &irk_cut_last_ops, NULL};
    static const irk_cut *const fine[] = {
        &irk_cut_results,    &irk_cut_casts_of_nothing, &irk_cut_signatures, &irk_cut_operands,
        &irk_cut_attributes, &irk_cut_weights,          &irk_cut_locations,  &irk_cut_types};
    cut_all_weights(state);
    do {
        state->has_shrunk = false;
        cut_level_by_level(state, coarse);
        if (!state->has_shrunk) {
            cut_level_by_level(state, middle);
        }
        for (size_t i = 0, count = state->has_shrunk ? 0 : IRK_COUNT_OF(fine); i < count; i++) {
            cut_everywhere(state, fine[i]);
        }
    } while (state->has_shrunk && goes_on(state));
}

static void shrink_defined(reducer *state) {
    static const irk_cut *const cuts[] = {&irk_cut_defined_terms, &irk_cut_defined_ops,
                                          &irk_cut_defined_chains, NULL};
    do {
        state->has_shrunk = false;
        cut_level_by_level(state, cuts);
    } while (state->has_shrunk && goes_on(state));
    cut_everywhere(state, &irk_cut_locations);
}

static void shrink_module(reducer *state, irk_module *module) {
    state->module = module;
    state->checker = (irk_op_checker){.module = module};
    state->stays_valid = irk_is_valid(&state->checker, 0);
    (state->options.flags & IRK_REDUCE_KEEP_DEFINED ? shrink_defined : shrink)(state);
    irk_op_checker_free(&state->checker);
}

/* Damage is reported, and broken rules are not. */
static irk_status test_whole(reducer *state, bool *is_interesting) {
    irk_status status = write_candidate(state);
    state->count = status == IRK_OK;
    *is_interesting = judge(state) != NULL;
    return status;
}

/* Only the generic form can hold a program that is not valid. */
static irk_status test_whole_as_text(reducer *state, bool *is_interesting) {
    irk_op_checker checker = {.module = state->whole};
    state->print_flags = irk_is_valid(&checker, 0) ? 0 : IRK_PRINT_GENERIC;
    irk_op_checker_free(&checker);
    irk_status status = test_whole(state, is_interesting);
    if (status != IRK_OK || *is_interesting || state->is_stopped) {
        return status;
    }
    state->print_flags |= IRK_PRINT_LOCATIONS;
    return test_whole(state, is_interesting);
}

static irk_status reduce(reducer *state) {
    bool is_text = state->options.flags & IRK_REDUCE_TEXT;
    if (is_text && state->whole->gradient) {
        return irk_error(state->context, IRK_UNSUPPORTED,
                         (irk_place){.file = irk_string_of(state->whole->name)},
                         "text cannot hold a program together with its gradient; choose one of them");
    }
    for (irk_module *part = state->whole; part; part = part->gradient) {
        irk_open_if_sound(part);
        part->drops_unused_entries = true;
    }
    state->whole->hides_removed |= !(state->options.flags & IRK_REDUCE_KEEP_TABLES);
    bool starts = false;
    irk_status status = is_text ? test_whole_as_text(state, &starts) : test_whole(state, &starts);
    for (irk_module *part = state->whole; part && status == IRK_OK; part = part->gradient) {
        if (starts && !state->is_stopped) {
            shrink_module(state, part);
        }
        status = irk_module_status(part);
    }
    if (status == IRK_OK && !starts && !state->is_stopped) {
        return irk_error(state->context, IRK_FAILED, (irk_place){.file = irk_string_of(state->whole->name)},
                         "the test does not find the whole program interesting");
    }
    return status;
}

irk_status irk_reduce_with(irk_module *module, const irk_reduce_options *options) {
    reducer state = {.whole = module, .module = module, .context = module->context, .options = *options};
    uint32_t batch_size = state.options.batch_size = IRK_MAX(options->batch_size, 1U);
    state.trials = irk_allocate(state.context, batch_size, sizeof *state.trials);
    state.candidates = irk_allocate(state.context, batch_size, sizeof *state.candidates);
    irk_status status = state.trials && state.candidates ? reduce(&state) : IRK_NO_MEMORY;
    for (uint32_t i = 0; state.trials && i < batch_size && state.trials[i].bytes.context; i++) {
        irk_buffer_free(&state.trials[i].bytes);
    }
    irk_free(state.context, state.trials);
    irk_free(state.context, state.candidates);
    irk_vector_free(state.context, &state.places);
    irk_vector_free(state.context, &state.done);
    irk_map_free(state.context, &state.verdicts);
    return status;
}

typedef struct {
    irk_interest_test *test;
    void *user;
} single_test;

static void test_one(void *user, irk_candidate *candidates, uint32_t count) {
    (void)count;
    const single_test *single = user;
    candidates->interest = single->test(single->user, candidates->bytes, candidates->op_count);
}

irk_status irk_reduce(irk_module *module, irk_interest_test *test, void *user) {
    single_test single = {test, user};
    return irk_reduce_with(
        module, &(irk_reduce_options){.flags = IRK_REDUCE_KEEP_TABLES, .test = test_one, .user = &single});
}
