/* The worklist rewriter. A sweep visits each op of a body, and again whenever an edit may concern it. */
#include "ir/analysis/effects.h"
#include "ir/ops/require.h"
#include "ir/ops/uses.h"
#include "passes/driver/bodies.h"
#include "passes/driver/constant_pool.h"
#include "passes/driver/pattern_set.h"
#include "passes/driver/regions.h"
#include "passes/driver/worklist.h"

enum {
    DEFAULT_ITERATIONS = 10,
    /* Only patterns that undo each other get this far. */
    DEFAULT_REWRITES_PER_OP = 100,
};

/* One for each thread, on cache lines of its own. */
typedef struct {
    const irk_pattern_set *set;
    irk_rewrite_options options;
    irk_predecessors predecessors;
    irk_pattern_index patterns;
    irk_worklist worklist;
    irk_constant_pool constants;
    bool has_branches;
    bool may_have_cycles;
    char padding[IRK_CACHE_LINE_SIZE];
} rewriter;

static void note_regions(rewriter *state, irk_op op) {
    IRK_FOR_EACH_REGION(region, op) {
        state->has_branches |= irk_block_next(irk_region_first_block(region)).index != 0;
    }
    state->may_have_cycles |=
        !irk_op_kind_of(op)->definition || irk_op_has_trait(op, IRK_TRAIT_GRAPH_REGIONS);
}

/* Returns the number of ops. Constants are gathered first, so that patterns can compare them as values. */
static uint32_t list_all(rewriter *state, irk_op root) {
    uint32_t count = 0;
    state->has_branches = false;
    state->may_have_cycles = false;
    note_regions(state, root);
    IRK_WALK_BODY(op, root) {
        irk_worklist_add(&state->worklist, op);
        if (irk_op_row_of(op)->structure && !irk_op_inner_body(op)) {
            note_regions(state, op);
        }
        count++;
    }
    for (uint32_t i = 0, listed = state->worklist.stack.count; i < listed; i++) {
        irk_op op = {state->worklist.body, state->worklist.stack.items[i]};
        if (irk_op_kind_of(op)->traits & IRK_TRAIT_CONSTANT) {
            irk_constant_pool_gather(&state->constants, op);
        }
    }
    if (!state->options.is_bottom_up) {
        irk_worklist_reverse(&state->worklist);
    }
    return count;
}

bool irk_pattern_fail(irk_op op, const char *format, ...) {
    if (!op.body) {
        return false;
    }
    irk_buffer message = {.context = irk_op_context(op)};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    irk_op_error(op, IRK_FAILED, "%s", irk_buffer_text(&message));
    irk_buffer_free(&message);
    irk_body *body = op.body;
    while (body && !body->predecessors) {
        body = body->owner.body;
    }
    if (body) {
        body->has_failed_pattern = true;
    } else {
        irk_module_fail(irk_op_module(op), IRK_FAILED);
    }
    return false;
}

static irk_status status_of(const irk_body *body) {
    return body->has_failed_pattern ? IRK_FAILED : irk_module_status(body->module);
}

/* Returns whether a fold or a pattern applied. */
static bool visit(rewriter *state, irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    if (!irk_op_is_used(op) && irk_op_is_removable(op)) {
        irk_op_erase(op);
        return false;
    }
    if (kind->traits & IRK_TRAIT_CONSTANT) {
        irk_constant_pool_gather(&state->constants, op);
        if (irk_op_row_of(op)->is_erased) {
            return false;
        }
    }
    const irk_pattern_set *set = state->set;
    return irk_op_fold_once(op) || (set->entries.count && irk_pattern_set_apply(set, &state->patterns, op)) ||
           (set->has_canonicalizations && kind->hooks.canonicalize && kind->hooks.canonicalize(op));
}

/* Returns the number of rewrites. An op that survives one is tried again before the ops inside it. */
static uint64_t drain(rewriter *state, uint64_t most_rewrites) {
    uint64_t rewrites = 0;
    for (irk_op op = irk_worklist_take(&state->worklist); op.index && !op.body->has_failed_pattern;
         op = irk_worklist_take(&state->worklist)) {
        while (irk_op_row_of(op)->block && !irk_op_row_of(op)->is_erased && visit(state, op)) {
            if (++rewrites == most_rewrites || status_of(op.body) != IRK_OK) {
                return rewrites;
            }
        }
    }
    return rewrites;
}

static void simplify_regions(rewriter *state, irk_op root) {
    if (state->has_branches) {
        irk_erase_unreachable_blocks(root);
    }
    if (state->has_branches || state->may_have_cycles) {
        irk_erase_dead_values(root);
    }
    if (state->has_branches && state->options.regions == IRK_SIMPLIFY_AND_MERGE) {
        irk_merge_blocks(root);
    }
}

/* Returns whether anything changed. */
static bool sweep(rewriter *state, irk_op root) {
    irk_body *body = irk_body_inside(root);
    uint64_t revision = body->revision;
    bool simplifies_regions = state->options.regions != IRK_KEEP_REGIONS;
    irk_worklist_attach(&state->worklist, root);
    uint64_t most_rewrites = ((uint64_t)list_all(state, root) + 1) * DEFAULT_REWRITES_PER_OP;
    most_rewrites = state->options.max_rewrites ? state->options.max_rewrites : most_rewrites;
    if (state->has_branches && simplifies_regions) {
        irk_erase_unreachable_blocks(root);
    }
    uint64_t rewrites = drain(state, most_rewrites);
    irk_worklist_detach(&state->worklist);
    if (simplifies_regions && status_of(body) == IRK_OK) {
        simplify_regions(state, root);
    }
    return rewrites || body->revision != revision;
}

static irk_status rewrite_body(void *rewriters, irk_op root, uint32_t worker) {
    rewriter *state = (rewriter *)rewriters + worker;
    irk_module *module = irk_op_module(root);
    if (!irk_op_region(root, 0).index) {
        return irk_module_status(module);
    }
    irk_body *body = irk_body_inside(root);
    bool is_changed = true;
    irk_predecessors_serve(&state->predecessors, body);
    irk_constant_pool_attach(&state->constants, root);
    for (uint32_t i = 0; i < state->options.max_iterations && is_changed && status_of(body) == IRK_OK; i++) {
        is_changed = sweep(state, root);
    }
    irk_constant_pool_detach(&state->constants);
    irk_predecessors_free(&state->predecessors);
    irk_status status = status_of(body);
    body->has_failed_pattern = false;
    if (is_changed && state->options.must_converge && status == IRK_OK) {
        return irk_op_error(root, IRK_FAILED, "was still changing after %u sweeps of the rewriter",
                            state->options.max_iterations);
    }
    return status;
}

irk_status irk_apply_patterns(irk_op root, const irk_pattern_set *set, const irk_rewrite_options *options) {
    static const irk_pattern_set no_patterns = {0};
    if (irk_check_root(root, "rewrite") != IRK_OK) {
        return IRK_INVALID;
    }
    irk_context *context = irk_op_context(root);
    uint32_t count = context->thread_count;
    rewriter *rewriters = irk_allocate(context, count, sizeof *rewriters);
    if (!rewriters) {
        return IRK_NO_MEMORY;
    }
    irk_rewrite_options settled = options ? *options : (irk_rewrite_options){0};
    settled.max_iterations = settled.max_iterations ? settled.max_iterations : DEFAULT_ITERATIONS;
    for (uint32_t i = 0; i < count; i++) {
        rewriters[i].set = set ? set : &no_patterns;
        rewriters[i].options = settled;
    }
    irk_status status = irk_for_each_body(root, rewrite_body, rewriters);
    for (uint32_t i = 0; i < count; i++) {
        irk_pattern_index_free(context, &rewriters[i].patterns);
        irk_worklist_free(context, &rewriters[i].worklist);
        irk_constant_pool_free(context, &rewriters[i].constants);
    }
    irk_free(context, rewriters);
    return status;
}
