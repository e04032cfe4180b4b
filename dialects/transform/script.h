/* What the verifier and the interpreter both know about the ops and types of a script. */
#ifndef IRK_DIALECTS_TRANSFORM_SCRIPT_H
#define IRK_DIALECTS_TRANSFORM_SCRIPT_H

#include "ir/ops/properties.h"
#include "irkit/transform.h"

typedef enum {
    IRK_NOT_A_HANDLE,
    IRK_OP_HANDLE,
    IRK_VALUE_HANDLE,
    IRK_PARAM_HANDLE,
} irk_handle_kind;

typedef enum {
    IRK_ADMITS_ANY,
    IRK_ADMITS_NAMED_OPS,
    IRK_ADMITS_INTEGERS,
    IRK_ADMITS_TYPES,
    IRK_ADMITS_AFFINE_MAPS,
} irk_handle_filter;

typedef struct {
    irk_handle_kind kind;
    irk_handle_filter filter;
    irk_string op_name;           /* For IRK_ADMITS_NAMED_OPS. */
    const irk_node *integer_type; /* For IRK_ADMITS_INTEGERS. */
} irk_handle_type;

/* What the type of a script's value says of its payload. */
irk_handle_type irk_handle_type_of(irk_module *module, irk_type type);

static inline irk_handle_kind irk_handle_kind_of(irk_value value) {
    return irk_handle_type_of(value.body->module, irk_value_type(value)).kind;
}

/* Whether the attribute is a `#transform.param_operand`, which stands for a param among an op's operands. */
bool irk_script_param_operand(irk_module *module, irk_attribute attribute, int64_t *index);

/* Facts about an op, beside the effects of irkit/transform.h. */
enum {
    IRK_SCRIPT_MATCHER = 1U << 8U,         /* It may stand in a matcher. */
    IRK_SCRIPT_TOP_LEVEL = 1U << 9U,       /* It may be a whole script. */
    IRK_SCRIPT_BINDS_OPERANDS = 1U << 10U, /* It does to its operands what its body does to the arguments. */
    IRK_SCRIPT_ALLOWS_REPEATS = 1U << 11U, /* A handle that it consumes may list an op twice. */
    IRK_SCRIPT_REPORTS_LOSS = 1U << 12U,   /* It fails if a live handle cannot follow a replacement. */
    IRK_SCRIPT_UNTRACKED = 1U << 13U,      /* Handles do not follow its changes. */
    IRK_SCRIPT_ANY_PAYLOAD = 1U << 14U,    /* Its own changes do not rely on what payload ops mean. */
    IRK_SCRIPT_KNOWN = 1U << 15U,
    IRK_SCRIPT_KEEPS_SYMBOLS =
        1U << 16U, /* It leaves the index of symbols that `loop.outline` keeps valid. */
};

/* The effects and facts of an op of MLIR's or a registered one; 0 for any other. */
uint32_t irk_script_facts(irk_op op);

/* The ops that were added to the context, by name: pointers to irk_transform_op. NULL if memory ran out. */
irk_string_map *irk_script_registry(irk_context *context);

static inline const irk_transform_op *irk_script_registered(const irk_string_map *registry, irk_string name) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): maps hold numbers. */
    return (const irk_transform_op *)(uintptr_t)irk_string_map_get(registry, name);
}

/* Whether an op directly in the argument's block consumes it. */
bool irk_script_consumes_argument(irk_value argument);

/* Whether an argument of a named sequence has the unit attribute `mark`. */
bool irk_script_argument_is_marked(irk_op sequence, uint32_t position, const char *mark);

/* The named sequence that a reference in `op` names; none if it names nothing or something else. */
irk_op irk_script_callee(irk_op op, irk_attribute reference);

static inline irk_string irk_script_string(irk_op op, const char *name) {
    return irk_attribute_string(irk_op_module(op), irk_op_attribute(op, name));
}

/* Whether the op has this unit attribute. */
static inline bool irk_script_flag(irk_op op, const char *name) {
    return irk_op_attribute(op, name).id != 0;
}

#endif
