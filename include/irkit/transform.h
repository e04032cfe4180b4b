/* The transform dialect: running scripts, asking what their ops do, and adding ops of one's own.
 * docs/transform.md lists the built-in ops; examples/transform_op.c adds one. */
#ifndef IRKIT_TRANSFORM_H
#define IRKIT_TRANSFORM_H

#include "irkit/edit.h"

/* One thing that a handle holds. The handle's type says which; a param belongs to the payload's module. */
typedef union {
    irk_op op;
    irk_value value;
    irk_attribute param;
} irk_payload;

typedef struct {
    const irk_payload *items;
    uint32_t count;
} irk_payload_list;

/* Zero is a valid value for every field. */
typedef struct {
    irk_module *const *libraries; /* Define the named sequences that the script only declares. */
    uint32_t library_count;
    const irk_payload_list *arguments; /* For the entry point's arguments after the first. */
    uint32_t argument_count;
    irk_sink *print; /* Takes what `transform.print` prints. */
    irk_sink *trace; /* Takes a line for each step and each of its handles. */
    void *user;      /* Of both sinks. */
} irk_transform_options;

/* The first named sequence called `name` that has a body. If `name` is NULL, the first `sequence`,
 * `alternatives` or `with_pdl_patterns` outside all other transform ops. None if there is no such op. */
IRK_API irk_op irk_transform_find_entry(irk_module *script, const char *name);

/* Checks the script, then runs `entry` on the payload at and under `root`. The script may lie in the
 * payload's module or in another one of the same context. `options` may be NULL. A failed script gives
 * IRK_FAILED, and leaves the changes that it had made.
 *
 * It raises the script's modules to the newest release (see irkit/release.h). It also raises and verifies the
 * payload, unless the script only finds and annotates ops. */
IRK_API irk_status irk_transform_run(irk_op root, irk_op entry, const irk_transform_options *options);

/* The state of a running script. It lives until irk_transform_run returns. */
typedef struct irk_transform irk_transform;

typedef enum {
    IRK_SUCCESS,
    IRK_SILENCEABLE_FAILURE, /* An enclosing op may drop it and go on. */
    IRK_DEFINITE_FAILURE,    /* Ends the script. */
} irk_outcome;

/* The effects of a transform op. Without any it reads its operands and the payload. */
enum {
    IRK_CONSUMES_FIRST_OPERAND = 1U << 0U,
    IRK_CONSUMES_OPERANDS = 1U << 1U,
    IRK_MODIFIES_PAYLOAD = 1U << 2U, /* Other handles follow what it replaces and erases. */
};

typedef struct {
    const char *name; /* Such as "transform.my.rename". */
    /* The operands, "->" and the results, a letter each: `o` for ops, `v` for values, `p` for params and `a`
     * for any of them. `?` behind a letter makes it optional and `*` repeats it, as in "o p? -> o*". */
    const char *signature;
    /* Exactly one of the two is set. `apply_each` gets each op of the first operand in turn, and goes on
     * after a silenceable failure. */
    irk_outcome (*apply)(irk_transform *state, irk_op op);
    irk_outcome (*apply_each)(irk_transform *state, irk_op op, irk_op target);
    uint32_t effects;
    void *user;
} irk_transform_op;

/* Adds an op, which the context borrows. IRK_INVALID if the name is taken or a field is missing. Not while a
 * script runs or is verified. */
IRK_API irk_status irk_transform_register_op(irk_context *context, const irk_transform_op *op);

/* The payload's outermost op, as given to irk_transform_run. */
IRK_API irk_op irk_transform_root(const irk_transform *state);

/* The `user` field of the op that is being applied. */
IRK_API void *irk_transform_user(const irk_transform *state);

/* What an operand of that op holds, valid until it returns. Empty for a position out of range. */
IRK_API irk_payload_list irk_transform_operand(const irk_transform *state, uint32_t position);

/* Appends to one of its results, which start empty. A lack of memory ends the script once the op returns. */
IRK_API void irk_transform_add_result(irk_transform *state, uint32_t position, irk_payload item);

/* Gives the cause of a failure and returns `outcome`. `payload`, which may be none, gets a note. */
IRK_API irk_outcome irk_transform_fail(irk_transform *state, irk_outcome outcome, irk_op payload,
                                       const char *format, ...) __attribute__((format(printf, 4, 5)));

/* A kind of object that a client keeps in the state. Its address is its identity. */
typedef struct {
    size_t size;
    void (*destroy)(irk_transform *state, void *object); /* Optional. Frees what the object owns. */
} irk_extension_kind;

/* Attaches a zeroed object, which stays until it is removed or the script ends. NULL if the state has one of
 * this kind already or memory ran out. */
IRK_API void *irk_transform_add_extension(irk_transform *state, const irk_extension_kind *kind);

/* NULL if there is none. */
IRK_API void *irk_transform_extension(const irk_transform *state, const irk_extension_kind *kind);
IRK_API void irk_transform_remove_extension(irk_transform *state, const irk_extension_kind *kind);

/* Whether a transform op consumes an operand; if not, it reads it. It always produces its results. */
IRK_API bool irk_transform_consumes(irk_op op, uint32_t position);

/* Whether the op, or one that it runs, may change the payload; if not, it reads it. */
IRK_API bool irk_transform_modifies_payload(irk_op op);

/* Stands for the op itself where a region's position is asked for: its entry or its results. */
#define IRK_PARENT_OP UINT32_MAX
#define IRK_UNBOUNDED UINT32_MAX

/* Whether control may pass straight from `from` to `to` in a `sequence`, `foreach`, `alternatives` or
 * `with_pdl_patterns`. */
IRK_API bool irk_transform_is_successor(irk_op op, uint32_t from, uint32_t to);

/* The operand that a region's argument receives, whole or item by item; none if it is the payload's root. */
IRK_API irk_value irk_transform_entry_operand(irk_op op, uint32_t argument);

typedef struct {
    uint32_t least;
    uint32_t most;
} irk_invocation_bounds;

/* How often a region runs each time that its op does. */
IRK_API irk_invocation_bounds irk_transform_invocation_bounds(irk_op op, uint32_t region);

#endif
