/* The inliner goes through the components of the call graph, callees first. In each it simplifies the
 * functions and inlines their calls, in turns, until no call is left that it may inline. */
#include "ir/ops/parallel.h"
#include "passes/inline/call.h"
#include "passes/symbols/passes.h"

enum {
    DEFAULT_ITERATIONS = 4,
    /* A function that will move into its only caller leaves a callee that holds this many levels of inlined
     * calls for that caller to inline. Otherwise a chain of functions would be copied and simplified once for
     * each link. */
    DEFERRED_DEPTH = 8,
    /* Unrolling recursion may add this many ops to a program, and as many as it had. */
    RECURSION_ALLOWANCE = 10000,
};

typedef struct {
    irk_op op;
    uint32_t caller;
    uint32_t callee;
    uint32_t origin; /* The call, counted from 1, whose inlining brought this one; or 0. */
} call_site;

typedef struct {
    const uint32_t *first;
    const uint32_t *end;
} function_list;

typedef struct {
    irk_call_graph graph;
    irk_context *context;
    const char *default_pipeline;
    const char *op_pipelines;
    uint64_t max_iterations;
    uint64_t threshold; /* In percent; UINT32_MAX for none. */
    uint64_t recursion_budget;
    bool may_defer;
    IRK_VECTOR(call_site) calls;
    irk_op_vector ops;
} inliner;

static irk_function *function_at(const inliner *state, uint32_t function) {
    return &state->graph.functions.items[function];
}

static irk_status status_of(const inliner *state) {
    return irk_module_status(irk_op_module(state->graph.root));
}

/* Splits "a(x,y),b(z)" behind its first item. */
static irk_string take_pipeline(irk_string *list) {
    size_t size = 0;
    for (int depth = 0; size < list->size && (depth || list->data[size] != ','); size++) {
        depth += (list->data[size] == '(') - (list->data[size] == ')');
    }
    irk_string item = {list->data, size};
    *list = irk_string_drop(*list, size + 1);
    return item;
}

static irk_status simplify(void *user, irk_op function, uint32_t worker) {
    const inliner *state = user;
    (void)worker;
    for (irk_string list = irk_string_of(state->op_pipelines); list.size;) {
        irk_string passes = take_pipeline(&list);
        irk_string name = irk_string_split(&passes, '(');
        if (!passes.size || passes.data[--passes.size] != ')') {
            return irk_op_error(function, IRK_INVALID,
                                "cannot be simplified: 'op-pipelines' needs `op.name(passes)`");
        }
        if (irk_string_equal(name, irk_op_name(function))) {
            char *pipeline = irk_copy_string(state->context, passes);
            irk_status status = pipeline ? irk_run_pipeline(function, pipeline) : IRK_NO_MEMORY;
            irk_free(state->context, pipeline);
            return status;
        }
    }
    return state->default_pipeline[0] ? irk_run_pipeline(function, state->default_pipeline) : IRK_OK;
}

/* Simplifying a function that holds others might erase them behind the graph's back. */
static bool can_be_simplified(const irk_function *function) {
    return !function->holds_functions && !function->is_dead &&
           irk_op_has_trait(function->op, IRK_TRAIT_ISOLATED);
}

/* The first turn of every function depends on no other, so all of them run at once. */
static irk_status simplify_all(inliner *state) {
    for (uint32_t i = 1; i < state->graph.functions.count; i++) {
        state->recursion_budget += function_at(state, i)->facts.size;
        if (can_be_simplified(function_at(state, i)) &&
            !irk_vector_push(state->context, &state->ops, function_at(state, i)->op)) {
            return IRK_NO_MEMORY;
        }
    }
    return irk_for_each_isolated(state->ops.items, state->ops.count, simplify, state);
}

static bool has_uses(const inliner *state, const irk_function *function, int64_t count) {
    return function->is_discardable && !state->graph.has_unknown_uses && function->use_count == count;
}

/* Calls are queued last one first: a block is split at a call, which then moves only the ops up to the next.
 */
static void queue_calls(inliner *state, uint32_t caller, uint32_t origin) {
    while (state->ops.count) {
        irk_op op = irk_vector_pop(&state->ops);
        call_site call = {op, caller, irk_call_graph_callee(&state->graph, caller, op), origin};
        if (call.callee) {
            irk_function *callee = function_at(state, call.callee);
            callee->is_recursive = callee->is_recursive || !callee->is_finished;
            (void)irk_vector_push(state->context, &state->calls, call);
        }
    }
}

static void queue_calls_of(inliner *state, uint32_t caller) {
    irk_op function = function_at(state, caller)->op;
    state->ops.count = 0;
    IRK_WALK_SCOPE(op, function) {
        if (irk_op_has_trait(op, IRK_TRAIT_CALL)) {
            (void)irk_vector_push(state->context, &state->ops, op);
        }
    }
    queue_calls(state, caller, 0);
}

static bool came_from_its_callee(const inliner *state, call_site call) {
    uint32_t origin = call.origin;
    while (origin && state->calls.items[origin - 1].callee != call.callee) {
        origin = state->calls.items[origin - 1].origin;
    }
    return origin != 0;
}

/* Every cycle of calls passes through a function that is marked as recursive, so the budget ends them all. */
static bool would_recurse(const inliner *state, call_site call) {
    const irk_function *callee = function_at(state, call.callee);
    return irk_op_contains(callee->op, call.op) ||
           irk_call_graph_has_edge(&state->graph, call.callee, call.callee) ||
           irk_call_graph_has_edge(&state->graph, call.callee, call.caller) ||
           (callee->is_recursive &&
            (callee->facts.size > state->recursion_budget || came_from_its_callee(state, call)));
}

static bool is_worth_it(const inliner *state, const irk_function *caller, const irk_function *callee) {
    return state->threshold >= UINT32_MAX ||
           (state->threshold &&
            callee->facts.size * 100 / IRK_MAX(caller->facts.size, 1) <= state->threshold);
}

static bool should_inline(inliner *state, call_site call) {
    irk_function *caller = function_at(state, call.caller);
    const irk_function *callee = function_at(state, call.callee);
    if (caller->is_dead || callee->is_dead || would_recurse(state, call) ||
        !is_worth_it(state, caller, callee) || !irk_call_can_be_inlined(call.op, caller, callee)) {
        return false;
    }
    bool waits = state->may_defer && callee->depth >= DEFERRED_DEPTH && has_uses(state, caller, 1) &&
                 !caller->is_recursive;
    caller->is_deferred = caller->is_deferred || waits;
    return !waits;
}

static void inline_call(inliner *state, uint32_t position) {
    call_site call = state->calls.items[position];
    irk_function *caller = function_at(state, call.caller);
    irk_function *callee = function_at(state, call.callee);
    bool is_last_use = has_uses(state, callee, 1);
    state->recursion_budget -= callee->is_recursive ? callee->facts.size : 0;
    irk_call_graph_count_uses(&state->graph, call.caller, call.op, -1);
    state->ops.count = 0;
    irk_inline_call(call.op, callee->op, &state->ops);
    for (uint32_t i = 0; i < state->ops.count; i++) {
        irk_call_graph_count_uses(&state->graph, call.caller, state->ops.items[i], 1);
    }
    caller->depth = IRK_MAX(caller->depth, callee->depth + 1);
    caller->facts.size = caller->facts.size + state->ops.count - 1;
    irk_note_inlined_body(&caller->facts, &callee->facts);
    queue_calls(state, call.caller, position + 1);
    if (is_last_use) {
        irk_call_graph_release_uses(&state->graph, call.callee);
        callee->is_dead = true;
    }
}

/* Returns whether any call was inlined. */
static bool inline_calls(inliner *state, function_list component) {
    state->calls.count = 0;
    for (const uint32_t *member = component.first; member < component.end; member++) {
        irk_function *function = function_at(state, *member);
        function->is_dead = function->is_dead || has_uses(state, function, 0);
        if (!function->is_dead) {
            queue_calls_of(state, *member);
        }
    }
    bool has_inlined = false;
    for (uint32_t i = 0; i < state->calls.count && status_of(state) == IRK_OK; i++) {
        if (should_inline(state, state->calls.items[i])) {
            inline_call(state, i);
            has_inlined = true;
        }
    }
    return has_inlined;
}

static irk_status refresh(inliner *state, function_list component, bool is_simplified) {
    irk_status status = status_of(state);
    for (const uint32_t *member = component.first; member < component.end && status == IRK_OK; member++) {
        if (can_be_simplified(function_at(state, *member))) {
            status = is_simplified ? IRK_OK : simplify(state, function_at(state, *member)->op, 0);
            irk_call_graph_survey(&state->graph, *member);
        }
    }
    return status;
}

static irk_status inline_component(inliner *state, function_list component) {
    irk_status status = refresh(state, component, true);
    for (uint64_t turn = 1;
         status == IRK_OK && inline_calls(state, component) && turn < state->max_iterations; turn++) {
        status = refresh(state, component, false);
    }
    for (const uint32_t *member = component.first; member < component.end; member++) {
        function_at(state, *member)->is_finished = true;
    }
    return status == IRK_OK ? status_of(state) : status;
}

static irk_status inline_all(inliner *state) {
    const irk_digraph *components = &state->graph.components;
    const uint32_t *members = components->targets.items;
    irk_status status = simplify_all(state);
    for (uint32_t i = 0; i + 1 < components->ends.count && status == IRK_OK; i++) {
        function_list component = {members + irk_digraph_first_edge(components, i),
                                   members + components->ends.items[i]};
        status = inline_component(state, component);
    }
    /* Those that waited in vain now inline their own calls, callers first. */
    state->may_defer = false;
    for (uint32_t i = components->targets.count; i-- > 0 && status == IRK_OK;) {
        if (function_at(state, members[i])->is_deferred) {
            status = inline_component(state, (function_list){members + i, members + i + 1});
        }
    }
    /* Inner functions follow the ones around them, and must go first. */
    for (uint32_t i = state->graph.functions.count; i-- > 1 && status == IRK_OK;) {
        if (function_at(state, i)->is_dead) {
            irk_op_erase(function_at(state, i)->op);
        }
    }
    return status == IRK_OK ? status_of(state) : status;
}

static const char *text_or(const irk_pass_arguments *arguments, const char *name, const char *fallback) {
    const char *text = irk_pass_text(arguments, name);
    return text ? text : fallback;
}

static irk_status run(void *user, irk_op op, const irk_pass_arguments *arguments) {
    (void)user;
    irk_status status = irk_require_symbol_table(op, "the inliner");
    if (status != IRK_OK) {
        return status;
    }
    inliner state = {
        .context = irk_op_context(op),
        .default_pipeline = text_or(arguments, "default-pipeline", "canonicalize"),
        .op_pipelines = text_or(arguments, "op-pipelines", ""),
        .max_iterations = (uint64_t)irk_pass_number(arguments, "max-iterations", DEFAULT_ITERATIONS),
        .threshold = (uint64_t)irk_pass_number(arguments, "inlining-threshold", UINT32_MAX),
        .recursion_budget = RECURSION_ALLOWANCE,
    };
    state.may_defer = state.threshold >= UINT32_MAX; /* A threshold compares the sizes after inlining. */
    status = irk_load_all(op);
    if (status == IRK_OK) {
        status = irk_call_graph_build(op, &state.graph);
        status = status == IRK_OK ? inline_all(&state) : status;
        irk_call_graph_free(&state.graph);
    }
    irk_vector_free(state.context, &state.calls);
    irk_vector_free(state.context, &state.ops);
    return status;
}

static const irk_pass_option options[] = {
    {.name = "default-pipeline", .kind = IRK_OPTION_TEXT},
    {.name = "op-pipelines", .kind = IRK_OPTION_TEXT},
    {.name = "max-iterations", .kind = IRK_OPTION_NUMBER},
    {.name = "inlining-threshold", .kind = IRK_OPTION_NUMBER},
    {0},
};

const irk_pass irk_inline_pass = {.name = "inline", .options = options, .run = run};
