/* What passes know of an op besides its shape and its effects. docs/facts.md describes the lines that say it.
 * A part that a fact does not name is of the kind IRK_NO_PART. */
#ifndef IRK_IR_DEFINITIONS_FACTS_H
#define IRK_IR_DEFINITIONS_FACTS_H

#include "ir/definitions/row.h"

enum {
    IRK_MAX_ACCESS_FACTS = 4,
    IRK_MAX_CONDITIONS = 6,
    IRK_MAX_TALLIES = 4,
};

/* A set of memory spaces. Memory of which nothing is known may be in any of the first three. */
typedef uint32_t irk_spaces;

enum {
    IRK_SPACE_GLOBAL = 1U << 0U,
    IRK_SPACE_WORKGROUP = 1U << 1U,
    IRK_SPACE_PRIVATE = 1U << 2U,
    IRK_SPACE_OUTPUT = 1U << 3U, /* What the program prints. */
    /* Whether the program goes on. An op of unknown effects may end it, and so guard an op that can trap. */
    IRK_SPACE_PROGRESS = 1U << 4U,
    IRK_ANY_MEMORY = IRK_SPACE_GLOBAL | IRK_SPACE_WORKGROUP | IRK_SPACE_PRIVATE,
};

/* Which elements of a shaped operand a view or an access stands for. */
typedef enum {
    IRK_ANY_ELEMENTS, /* A view may even reach past its source, within the same allocation. */
    IRK_INSIDE,       /* Of a view: some elements of the source. */
    IRK_SAME_INDICES, /* Of a view: each index means what it does in the source. */
    IRK_FROM_BYTE,    /* Of a view: the bytes of the source from `start` on. */
    IRK_AT_INDICES,   /* From `start` on; a vector lies along the last dimensions. */
    IRK_TRANSFER,     /* The same, but `permutation_map` says along which dimensions. */
    IRK_SLICE,        /* As `offsets`, `sizes` and `strides` say, with their `static_` lists. */
} irk_coverage;

typedef struct {
    irk_coverage coverage;
    irk_part start;
    irk_part map;  /* Turns `start` into the indices. */
    irk_part data; /* The value that is loaded or stored, or a slot with its type. */
} irk_footprint;

/* Where the memory that the values of `result` refer to comes from. */
typedef struct {
    irk_part result;
    irk_part source; /* Each result is a view of the operand at its position in this group. */
    irk_part symbol; /* Or it is the global that this slot names. */
    irk_footprint footprint;
    irk_spaces spaces; /* 0 if the op does not say. */
    bool is_distinct;  /* No two results overlap. */
} irk_memory_fact;

typedef struct {
    uint32_t effects; /* IRK_EFFECT_READ, IRK_EFFECT_WRITE or both. */
    bool is_atomic;
    irk_part memory; /* Without it, anything in `spaces`. */
    irk_footprint footprint;
    irk_spaces spaces; /* 0 if the op does not say. */
} irk_access_fact;

/* A wait that lets some of the newest accesses to `spaces` go on, so that it matters which are the newest. */
typedef struct {
    irk_spaces spaces;
    irk_part count; /* If this slot is named, the op waits only where that is set, and for all if it is 0. */
} irk_tally;

typedef enum {
    IRK_IF_NEVER,
    IRK_IF_CONSTANT,
    IRK_IF_NONZERO,
    IRK_IF_SIGNED_DIVISOR,
    IRK_IF_POSITIVE,
    IRK_IF_ONE,
    IRK_IF_RANKED,
    IRK_IF_TOTAL_MAP,
    IRK_IF_DIMENSION,
    IRK_IF_IN_BOUNDS,
    IRK_IF_NO_MEMREFS,
} irk_condition_kind;

/* One of the conditions under which an op is safe to speculate. */
typedef struct {
    irk_condition_kind kind;
    irk_part parts[2];
} irk_condition;

/* The first argument of a loop's region counts from `lower` up to `upper`. A bound is an operand, or a slot
 * with an affine map over its `operands`. */
typedef struct {
    irk_part bounds[2];
    irk_part operands[2];
    irk_part step;
    const char *unsigned_attribute; /* Or NULL. */
} irk_range_fact;

/* The integer that an op's result is, in terms of its operands. */
typedef enum {
    IRK_COMPUTES_OTHER,
    IRK_COMPUTES_SUM,
    IRK_COMPUTES_DIFFERENCE,
    IRK_COMPUTES_PRODUCT,
    IRK_COMPUTES_SHIFT,     /* To the left. */
    IRK_COMPUTES_EXTENSION, /* The operand with its sign extended, or cut if the result is narrower. */
    IRK_COMPUTES_MAP,       /* The result of the affine map in `map`. */
} irk_computation;

/* What carries an op out on a GPU. */
typedef enum {
    IRK_ON_UNKNOWN,
    IRK_ON_NOTHING, /* It only renames registers. */
    IRK_ON_UNIFORM, /* Its result is the same in all lanes. */
    IRK_ON_ALU,
    IRK_ON_CONVERTER,
    IRK_ON_TRANSCENDENTAL,
    IRK_ON_MATRIX,
    IRK_ON_CROSSBAR, /* It moves values between lanes through the pipe of workgroup memory. */
    IRK_ON_HINT,     /* It asks a scheduler for an order. */
    IRK_ON_PIN,      /* Only the classes of ops in its `mask` may be scheduled across it. */
} irk_functional_unit;

enum {
    IRK_UNIT_PACKS = 1U << 0U,  /* One instruction does it on two f32. */
    IRK_UNIT_CHAINS = 1U << 1U, /* One instruction does two in a chain. */
    IRK_UNIT_SPARSE = 1U << 2U,
};

enum {
    IRK_INLINE_MOVES = 1U << 0U,
    IRK_INLINE_MOVES_TO_SCOPE = 1U << 1U, /* Only directly into an op that is an affine scope. */
    IRK_INLINE_HOSTS = 1U << 2U,
    IRK_INLINE_HOSTS_PURE = 1U << 3U, /* Only one block of ops without effects. */
    IRK_INLINE_CALL = 1U << 4U,
    IRK_INLINE_CALLEE = 1U << 5U,
};

/* When a result is poison, flags aside. */
typedef enum {
    IRK_POISON_UNSTATED,
    IRK_POISON_SHIFT,      /* The second operand is the width or more. */
    IRK_POISON_CONVERSION, /* The operand does not fit the result. */
} irk_poison_cause;

/* What a function says of the memory that its arguments refer to. */
typedef struct {
    const char *distinct_attribute; /* Of an argument that no other way leads to; or NULL. */
    const char *kernel_attribute;   /* Of a function whose arguments are all global memory; or NULL. */
    bool has_buffers;               /* The arguments behind those of its type are buffers of its own. */
} irk_argument_fact;

typedef struct irk_op_facts {
    irk_memory_fact memory;
    irk_access_fact accesses[IRK_MAX_ACCESS_FACTS];
    uint32_t access_count;
    irk_spaces barrier; /* No access to these crosses it. */
    irk_tally tallies[IRK_MAX_TALLIES];
    uint32_t tally_count;
    irk_condition conditions[IRK_MAX_CONDITIONS];
    uint32_t condition_count;
    irk_range_fact range;
    irk_argument_fact arguments;
    const struct irk_structured_fact *structured; /* See ir/definitions/structured_fact.h; or NULL. */
    irk_part loop_index; /* A slot that says whose counter, of the structured op around it, the op gives. */
    irk_computation computation;
    irk_functional_unit unit;
    uint32_t unit_flags;
    uint32_t inlining;
    irk_poison_cause poison;
    bool has_open_answer; /* Correct compilers may give different bits. */
    bool is_convergent;   /* Its result depends on which other lanes run it. */
    bool is_tileable;
} irk_op_facts;

/* The condition of this kind, or NULL. */
static inline const irk_condition *irk_facts_condition(const irk_op_facts *facts, irk_condition_kind kind) {
    for (uint32_t i = 0; i < facts->condition_count; i++) {
        if (facts->conditions[i].kind == kind) {
            return &facts->conditions[i];
        }
    }
    return NULL;
}

#endif
