/* How a dialect simplifies its ops, and folding of single ops. passes/driver/rewriter.c drives both over a
 * body. */
#ifndef IRK_DIALECTS_COMMON_FOLDER_H
#define IRK_DIALECTS_COMMON_FOLDER_H

#include "ir/analysis/predecessors.h"
#include "ir/ops/builder.h"

typedef struct irk_folder irk_folder;

/* Edits and returns true, or changes nothing and returns false. The op is valid. */
typedef bool irk_fold_hook(irk_folder *folder, irk_op op);

/* For a branch whose last operands go to its successors, in order. `starts` has the position of the first
 * operand of each successor, and then the operand count. */
typedef struct {
    void (*read)(irk_op op, uint32_t *starts);
    bool (*write)(irk_op op, const uint32_t *starts); /* Sets the attributes that say so. */
} irk_branch_hooks;

typedef struct {
    const char *name;
    irk_fold_hook *fold; /* Changes the op in place or replaces it, and creates no ops but constants. */
    irk_fold_hook *canonicalize;
    const irk_branch_hooks *branch;
} irk_fold_row;

/* dialects/D/fold.c defines one with IRK_FOLD_ROWS. Its rows may be structures that start with an
 * irk_fold_row. */
struct irk_dialect_fold {
    const void *rows;
    size_t row_size;
    size_t row_count;
};

#define IRK_FOLD_ROWS(rows) {(rows), sizeof *(rows), IRK_COUNT_OF(rows)}

typedef struct {
    const irk_op_kind *kind; /* NULL until the kind is first met. */
    const irk_fold_row *row; /* One without hooks if the dialect has none. */
    const struct irk_dialect_fold *dialect;
} irk_fold_entry;

/* What hooks look up often. Starts as `{.module = module}` and belongs to one thread. */
struct irk_folder {
    irk_module *module;
    IRK_VECTOR(irk_fold_entry) kinds;
    irk_predecessors predecessors;
};

void irk_folder_free(irk_folder *folder);

irk_fold_entry irk_folder_look_up(irk_folder *folder, irk_op op);

/* Accepts the none op. */
static inline irk_fold_entry irk_folder_entry(irk_folder *folder, irk_op op) {
    uint32_t kind = irk_op_row_of(op)->kind;
    if (IRK_UNLIKELY(kind >= folder->kinds.count || !folder->kinds.items[kind].kind)) {
        return irk_folder_look_up(folder, op);
    }
    return folder->kinds.items[kind];
}

/* Tries the op's own fold, and then those that follow from its traits. */
bool irk_folder_fold(irk_folder *folder, irk_op op);

/* Fills `starts` as irk_branch_hooks describes. False if the op is no branch that irkit knows. */
bool irk_folder_read_branch(irk_folder *folder, irk_op op, irk_index_vector *starts);

/* Replaces an op that has one result. False for none, and for the result itself, which a cycle in a graph
 * region or in an unreachable block can yield. */
bool irk_fold_to_value(irk_op op, irk_value value);

/* The same for any number of results. */
bool irk_fold_to_values(irk_op op, const irk_value *values, uint32_t count);

/* Replaces an op by the operands of `holder`, which may be the op itself or lie inside it. */
bool irk_fold_to_operands(irk_op op, irk_op holder);

/* Appends `count` of the op's operands from `first`. */
bool irk_append_operands(irk_op op, uint32_t first, uint32_t count, irk_value_vector *values);

/* Gives `op` a constant `truth` for each use of the i1 `condition`. `*known` is that constant: it starts as
 * none, and is built when it is first needed. */
void irk_assume_condition(const irk_builder *builder, irk_op op, irk_value condition, bool truth,
                          irk_value *known);

/* Folds one op, as a builder may just after creating it. Returns true if the op was changed in place, or
 * replaced and erased. New constants stand where it stood. */
bool irk_op_fold(irk_op op);

/* Folds an op with one result, and returns the value that stands for it afterwards. */
irk_value irk_value_fold(irk_value result);

#endif
