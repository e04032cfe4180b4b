/* The storage of ops, values, blocks and regions: one set of arrays for each body.
 *
 * Row 0 of each array is all zeros and stands for none, so accessors need no test for it. Rows are never
 * reused, not even after a rollback, so a stale handle can be told from a live one, and an index suits a side
 * table. Arrays move as they grow: hold handles across edits, never row pointers. */
#ifndef IRK_IR_OPS_BODY_H
#define IRK_IR_OPS_BODY_H

#include "ir/ops/op_kind.h"
#include "ir/ops/report.h"
#include "irkit/edit.h"

typedef struct {
    uint32_t kind : 31;
    uint32_t is_erased : 1;
    irk_attribute location;
    irk_attribute attributes;
    uint32_t properties; /* See ir/ops/properties.h. */
    uint32_t first_operand;
    uint32_t operand_count;
    uint32_t first_result;
    uint32_t result_count;
    uint32_t block;
    uint32_t previous;
    uint32_t next;
    uint32_t structure; /* 0 if it has no regions and no successors, like most. */
} irk_op_row;

_Static_assert(sizeof(irk_op_row) == 48, "a million ops should stay small");

typedef struct {
    irk_body *inner;       /* Holds the regions of an isolated op; otherwise NULL. */
    uint32_t first_region; /* In `inner` if there is one. */
    uint32_t region_count;
    uint32_t first_successor; /* In `lists`. */
    uint32_t successor_count;
} irk_structure_row;

typedef struct {
    irk_type type;
    uint32_t owner : 31; /* An op, or a row of `arguments`. */
    uint32_t is_argument : 1;
} irk_value_row;

typedef struct {
    uint32_t block;
    uint32_t position;
    irk_attribute location; /* None if unknown. */
} irk_argument_row;

typedef struct {
    uint32_t region;
    uint32_t previous;
    uint32_t next;
    uint32_t first_op;
    uint32_t last_op;
    uint32_t first_argument; /* In `lists`. */
    uint32_t argument_count;
    bool is_ordered; /* Whether `order` is right for its ops. */
} irk_block_row;

typedef struct {
    uint32_t op; /* 0 for a region of the body's owner. */
    uint32_t next;
    uint32_t last_sibling; /* Kept in an op's first region only. */
    uint32_t first_block;
    uint32_t last_block;
    bool is_undone; /* By a rollback. */
} irk_region_row;

/* Links the operand at the same index into the use list of its value. */
typedef struct {
    uint32_t op;
    uint32_t previous;
    uint32_t next;
} irk_use_row;

/* The order of a value's uses as a file recorded it. It is not meaning, and goes when the uses change. */
typedef struct {
    uint32_t value;
    irk_string record; /* Empty once dropped. */
} irk_use_order;

/* All that an edit can change. */
typedef struct {
    IRK_VECTOR(irk_op_row) ops;
    IRK_VECTOR(irk_value_row) values;
    irk_index_vector operands;
    IRK_VECTOR(irk_structure_row) structures;
    IRK_VECTOR(irk_argument_row) arguments;
    IRK_VECTOR(irk_block_row) blocks;
    IRK_VECTOR(irk_region_row) regions;
    irk_index_vector lists;
    IRK_VECTOR(irk_use_order) use_orders; /* Sorted by value. */

    /* Built on demand. */
    IRK_VECTOR(irk_use_row) uses;
    irk_index_vector first_uses; /* For each value. */
    irk_index_vector order;      /* For each op a number that grows along its block. */

    void *packed;    /* One block that the arrays of a small body borrow until they grow. */
    bool is_changed; /* It may differ from the file's. */
} irk_body_rows;

struct irk_body {
    irk_module *module;
    irk_op owner;   /* Has no body for the module's top. */
    uint32_t index; /* Dense in the module. */
    uint32_t depth; /* The regions around its own. */
    irk_body_rows rows;
    uint64_t
        revision; /* Grows with each edit but those to labels, so that analyses can tell they are stale. */

    irk_string source; /* Its regions in the file, if they stand in a section of their own. */
    uint32_t source_region_count;
    _Atomic(bool) is_loaded;
    pthread_mutex_t load_lock;

    bool is_new; /* Made by an edit. */
    uint64_t saved_for_checkpoint;
    irk_listener *listeners;
    irk_diagnostic_queue *held_diagnostics;
    struct irk_predecessors *predecessors; /* Set while a rewriter works on it. */
    bool has_failed_pattern;               /* That rewriter is to stop. */
};

typedef IRK_VECTOR(irk_op) irk_op_vector;
typedef IRK_VECTOR(irk_value) irk_value_vector;
typedef IRK_VECTOR(irk_block) irk_block_vector;

/* Creates an empty, loaded body that the module owns. NULL if memory ran out. */
irk_body *irk_body_create(irk_module *module, irk_op owner);

/* Decodes the body if that has not happened yet. On failure it is empty and the module has failed. */
bool irk_body_load(irk_body *body);

/* For a caller that is about to go through the body's rows: asks for them all at once. The arrays of a
 * function are too short for the processor to see that coming. */
void irk_body_prefetch(const irk_body *body);

/* Frees the rows of an unchanged body that only the caller has looked at, unless it holds other bodies. */
void irk_body_unload(irk_body *body);

/* Lets `read` fill an empty body. Its arrays start on the stack, and the small ones end in one block.
 * False if `read` says so or memory ran out. */
bool irk_body_fill_packed(irk_body *body, bool (*read)(void *user), void *user);

/* Lets an empty body start in the module's own memory, with room for a function of a few ops. Threads that
 * make many of those would wait for one another in the C library's allocator. */
void irk_body_give_room(irk_body *body);

void irk_body_rows_free(irk_context *context, irk_body_rows *rows);
bool irk_body_rows_copy(irk_context *context, irk_body_rows *copy, const irk_body_rows *rows);

/* Gives the body earlier rows, which it takes over, or none if that is NULL. Ops, values, blocks and regions
 * that were added since stay as tombstones, which read as none. Allocates nothing. */
void irk_body_restore(irk_body *body, const irk_body_rows *earlier);

/* Adds a region of `op` behind those that start at `first_region`, which is 0 for its first. */
uint32_t irk_body_add_region(irk_body *body, uint32_t op, uint32_t first_region);

static inline irk_op_row *irk_op_row_of(irk_op op) {
    return &op.body->rows.ops.items[op.index];
}

static inline irk_structure_row *irk_structure_row_of(irk_op op) {
    return &op.body->rows.structures.items[irk_op_row_of(op)->structure];
}

static inline irk_value_row *irk_value_row_of(irk_value value) {
    return &value.body->rows.values.items[value.index];
}

static inline irk_block_row *irk_block_row_of(irk_block block) {
    return &block.body->rows.blocks.items[block.index];
}

static inline irk_region_row *irk_region_row_of(irk_region region) {
    return &region.body->rows.regions.items[region.index];
}

static inline irk_context *irk_op_context(irk_op op) {
    return op.body->module->context;
}

IRK_ALWAYS_INLINE const irk_op_kind *irk_op_kind_of(irk_op op) {
    return op.body ? irk_op_kind_at(op.body->module, irk_op_row_of(op)->kind) : &irk_no_op_kind;
}

/* Whether the op has any of these traits. */
static inline bool irk_op_has_trait(irk_op op, irk_traits traits) {
    return (irk_op_kind_of(op)->traits & traits) != 0;
}

/* The body that holds the op's regions if that is not the op's own; else NULL. It may not be loaded yet. */
static inline irk_body *irk_op_inner_body(irk_op op) {
    return irk_structure_row_of(op)->inner;
}

/* As irk_body_prefetch, for the op's own body, if it has one. */
static inline void irk_op_prefetch_body(irk_op op) {
    if (irk_op_row_of(op)->structure && irk_op_inner_body(op)) {
        irk_body_prefetch(irk_op_inner_body(op));
    }
}

static inline irk_type irk_op_operand_type(irk_op op, uint32_t position) {
    return irk_value_type(irk_op_operand(op, position));
}

static inline irk_type irk_op_result_type(irk_op op, uint32_t position) {
    return irk_value_type(irk_op_result(op, position));
}

/* The first block of one of the op's regions. */
static inline irk_block irk_op_entry_block(irk_op op, uint32_t region) {
    return irk_region_first_block(irk_op_region(op, region));
}

/* Whether two handles of one type name the same thing. */
#define IRK_SAME(left, right) irk_same_handle((left).body, (left).index, (right).body, (right).index)

static inline bool irk_same_handle(const irk_body *left_body, uint32_t left, const irk_body *right_body,
                                   uint32_t right) {
    return left == right && (left_body == right_body || !left);
}

/* A key for an irk_map that is unique among the handles of one type in a module. */
#define IRK_HANDLE_KEY(handle) irk_pair((handle).body ? (handle).body->index : 0, (handle).index)

/* A pre-order step that visits isolated ops under `root` but does not enter, or decode, their bodies. */
irk_op irk_walk_next_in_body(irk_op op, irk_op root);

#endif
