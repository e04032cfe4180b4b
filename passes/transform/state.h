/* The state of a running script, and what the built-in ops use beyond irkit/transform.h.
 *
 * Handles are checked when they are used, not when the payload changes. Consuming one stamps its ops, a
 * replacement leaves a forwarding note, and a handle is looked through only if either has happened since it
 * was last used. So the cost of a step follows its own operands, however large the other handles are. */
#ifndef IRK_PASSES_TRANSFORM_STATE_H
#define IRK_PASSES_TRANSFORM_STATE_H

#include "dialects/transform/script.h"
#include "irkit/transform.h"

/* A list of payload items. It never changes once it is shared. */
typedef struct irk_handle {
    irk_handle_kind kind;
    uint32_t references;
    uint32_t tracked_count; /* How many of the items are in the state's `tracked`. */
    IRK_VECTOR(irk_payload) items;
    struct irk_handle *next_free;
} irk_handle;

typedef IRK_VECTOR(irk_handle *) irk_handle_vector;

/* A value of the script with what it holds. */
typedef struct {
    irk_value value;
    irk_handle *handle;
    uint32_t frame;
    uint32_t born;        /* The consumptions up to this one came before it. */
    uint32_t consumption; /* The one that named this very value, or 0. */
    uint64_t checked;     /* The revision at which it was last found to be up to date. */
} irk_binding;

/* They are counted from 1. */
typedef struct {
    irk_op op;
    uint32_t position;
} irk_consumption;

/* One run of an isolated region of the script: the payload consumed in it, each with its last consumption. */
typedef struct {
    irk_map ops;
    irk_map values;
} irk_frame;

typedef struct {
    uint64_t key;
    irk_payload replacement;
    uint32_t consumption_count; /* At the time. */
} irk_forwarding;

/* What was found out about an op of the script before the run. */
typedef struct {
    const irk_transform_op *implementation;
    uint32_t facts;
    uint32_t first_consumed; /* In the state's `consumed_positions`. */
    uint32_t consumed_count;
    uint32_t first_callee; /* In the state's `callees`. */
} irk_plan;

/* An op that is being applied. Its operands and then its results stand on the state's `stack`. */
typedef struct irk_step {
    irk_op op;
    const irk_plan *plan;
    uint32_t first_operand;
    uint32_t first_result;
    uint32_t depth;
    struct irk_step *outer;
} irk_step;

typedef struct {
    const irk_extension_kind *kind;
    void *object;
} irk_extension;

struct irk_transform {
    irk_context *context;
    irk_module *module; /* Of the payload. */
    irk_op root;
    irk_transform_options options;

    irk_map body_numbers; /* A script may span modules, so its bodies get numbers of their own. */
    irk_map plan_numbers;
    IRK_VECTOR(irk_plan) plans;
    irk_index_vector consumed_positions;
    irk_op_vector callees;

    irk_step *step;
    irk_handle_vector stack;
    irk_handle *free_handles;
    IRK_VECTOR(irk_binding) bindings;
    irk_map binding_numbers;
    uint32_t silencer_count; /* The running ops that will drop a silenceable failure. */
    irk_map scopes;          /* The payload ops that running `alternatives` work on. */

    uint64_t revision; /* Grows when the payload is consumed or may have changed. */
    IRK_VECTOR(irk_frame) frames;
    IRK_VECTOR(irk_consumption) consumptions;

    irk_listener listener;
    irk_map tracked; /* The ops and values that a handle may hold. */
    irk_map forwarding_numbers;
    IRK_VECTOR(irk_forwarding) forwardings;
    irk_map lost; /* The tracked ops that this step replaced with nothing alike. */

    IRK_VECTOR(irk_extension) extensions;
};

#define IRK_NO_PAYLOAD ((irk_op){0})

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define IRK_FOR_EACH_ITEM(item, list)                                                                        \
    for (const irk_payload *item = (list).items, *item##_end = item ? item + (list).count : NULL;            \
         item != item##_end; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* A key for an irk_map that is unique among the script's ops, or among its values. */
uint64_t irk_script_key(irk_transform *state, const irk_body *body, uint32_t index);

/* The same among the payload's ops, values and params. */
uint64_t irk_payload_key(const irk_transform *state, irk_handle_kind kind, irk_payload item);

/* An empty handle with one reference; NULL if memory ran out. */
irk_handle *irk_handle_create(irk_transform *state, irk_handle_kind kind);
void irk_handle_release(irk_transform *state, irk_handle *handle);

static inline irk_payload_list irk_handle_list(const irk_handle *handle) {
    return (irk_payload_list){handle->items.items, handle->items.count};
}

/* Both push a handle on the stack, the first a shared one and the second a copy of `items`. */
bool irk_push_handle(irk_transform *state, irk_handle *handle);
bool irk_push_items(irk_transform *state, irk_handle_kind kind, irk_payload_list items);

/* Releases the handles from position `count` on. */
void irk_pop_handles(irk_transform *state, uint32_t count);

static inline irk_handle *irk_operand_handle(const irk_transform *state, uint32_t position) {
    return state->stack.items[state->step->first_operand + position];
}

/* Appends part of a handle to a result of the current op. Fails if they are of different kinds. */
irk_outcome irk_append_to_result(irk_transform *state, uint32_t position, const irk_handle *from,
                                 uint32_t first, uint32_t count);

/* Makes a result hold what `handle` holds, without a copy. Nothing may be added to it afterwards. */
void irk_share_as_result(irk_transform *state, uint32_t position, irk_handle *handle);

/* Empties all results, none of which may be shared. */
void irk_clear_results(irk_transform *state);

/* Drops the repeats from a result. */
void irk_deduplicate_result(irk_transform *state, uint32_t position);

/* Binds a value of the script, if its type admits the handle. */
irk_outcome irk_bind(irk_transform *state, irk_value value, irk_handle *handle);

/* NULL if the value is not bound. */
irk_binding *irk_binding_of(irk_transform *state, irk_value value);

/* Ends the bindings from position `count` on. */
void irk_unbind(irk_transform *state, uint32_t count);

/* Pushes what an operand of `op` holds now, or fails if it was invalidated. */
irk_outcome irk_push_operand(irk_transform *state, irk_op op, uint32_t position);

/* Invalidates an operand of the current op, and all handles to the same payload or into it. */
irk_outcome irk_consume_operand(irk_transform *state, uint32_t position);

/* Follows an item to what stands for it now. False if nothing does. */
bool irk_follow_item(const irk_transform *state, irk_handle_kind kind, irk_payload *item);

/* Has handles follow the edits between the two calls. The second fails if the op reports lost handles and one
 * that is still needed could not follow. */
void irk_start_tracking(irk_transform *state);
irk_outcome irk_stop_tracking(irk_transform *state);

/* The next step of an item that was replaced; NULL if it was not. */
const irk_forwarding *irk_forwarding_of(const irk_transform *state, irk_handle_kind kind, irk_payload item);

/* Forgets the replacements from position `count` on, after a rollback. */
void irk_forget_forwardings(irk_transform *state, uint32_t count);

/* Verifies the script, and plans all ops that `entry` can reach. */
irk_status irk_prepare_script(irk_transform *state, irk_op entry);

/* The implementation of an op, or NULL. */
const irk_transform_op *irk_find_transform_op(irk_context *context, irk_string name);

/* Makes the built-in ops known to the context. False if memory ran out. */
bool irk_register_built_in_ops(irk_context *context);

/* The definition behind one of the current op's references to named sequences. */
static inline irk_op irk_step_callee(const irk_transform *state, uint32_t position) {
    return state->callees.items[state->step->plan->first_callee + position];
}

typedef enum {
    IRK_PROPAGATE, /* Stop at the first failure. */
    IRK_SUPPRESS,  /* Drop silenceable failures. */
    IRK_CONTINUE,  /* Go on after a silenceable failure, and return it at the end. */
    IRK_MATCH,     /* Stop at the first failure, drop its message, and admit only matchers. */
} irk_block_mode;

/* Runs a block, whose arguments are the handles on the stack from position `base` on. What it yields takes
 * their place, or nothing if it stopped early. */
irk_outcome irk_run_block(irk_transform *state, irk_block block, uint32_t base, irk_block_mode mode);

/* Drops what `loop.outline` remembers of the payload's symbols. */
void irk_forget_symbols(irk_transform *state);

/* The parent of a payload op; none for the scope of `alternatives`, which acts as a detached copy. */
irk_op irk_payload_parent(const irk_transform *state, irk_op op);

/* Fails definitely if `target` holds the op that is being applied. */
irk_outcome irk_check_outside_script(irk_transform *state, irk_op target);

/* The one op of an operand. Fails with `outcome` if it holds any other number. */
irk_outcome irk_single_operand(irk_transform *state, uint32_t position, irk_outcome outcome, irk_op *target);

/* A script's attribute in the payload's module; none if it is none or cannot be carried over. */
irk_attribute irk_import_param(irk_transform *state, irk_op op, irk_attribute attribute);

static inline irk_outcome irk_outcome_of(irk_status status) {
    return status == IRK_OK ? IRK_SUCCESS : IRK_DEFINITE_FAILURE;
}

static inline irk_outcome irk_worse_outcome(irk_outcome left, irk_outcome right) {
    return IRK_MAX(left, right);
}

static inline void irk_add_result_op(irk_transform *state, uint32_t position, irk_op op) {
    irk_transform_add_result(state, position, (irk_payload){.op = op});
}

/* Writes the current op and its operands, or its outcome and its results, to the trace. */
void irk_trace_start(irk_transform *state);
void irk_trace_end(irk_transform *state, irk_outcome outcome);
void irk_trace_failure(irk_transform *state, const char *message);

#endif
