/* An op on its way from one version to another. Its labels (name and attributes) change here, step by step,
 * and reach the op only at the end. Changes to its structure are made at once. */
#ifndef IRK_BYTECODE_RELEASE_DRAFT_H
#define IRK_BYTECODE_RELEASE_DRAFT_H

#include "ir/definitions/changes.h"
#include "ir/ops/builder.h"

/* What all drafts of one conversion share. */
typedef struct {
    irk_module *module;
    const irk_axis *axis;
    uint32_t target;
    irk_releases sources; /* The versions that the module may be of; none if each op is of its newest. */
    bool allows_loss;
    bool is_tolerant; /* Nothing is reported: what cannot be converted is set aside. */
    uint32_t refusal_count;
    irk_map changes_by_row;
    irk_map notes; /* For what a dialect's code finds out about the whole module once. */
} irk_conversion;

typedef struct {
    irk_string name;
    irk_attribute value;
    const irk_slot *slot; /* Where it stood before the step; NULL if in the dictionary. */
    bool is_placed;       /* A change of this step gave it its name. */
} irk_draft_attribute;

typedef IRK_VECTOR(irk_draft_attribute) irk_draft_attributes;

struct irk_draft {
    irk_conversion *conversion;
    irk_module *module;
    irk_op op;
    irk_string name;
    const irk_op_definition *row; /* It has the parts that the op has in `version`. */
    uint32_t version;
    uint32_t next_version;
    uint32_t newest_source; /* Up to here, the op may be of the next version already. */
    irk_draft_attributes attributes;

    bool is_reshaped;   /* A change of this step has seen to its operands and results. */
    bool is_particular; /* The outcome does not hold for other ops with the same labels. */
    bool looks_around;  /* Nor for those with its types, constant operands and sort of parent too. */
    bool is_refused;
    bool is_erased;
};

static inline bool irk_draft_goes_up(const irk_draft *draft) {
    return draft->next_version > draft->version;
}

/* For messages: "release 21" or "version 1.9.0", where the draft is and where it goes. */
#define IRK_THIS_VERSION(draft) irk_axis_title((draft)->conversion->axis, (draft)->version).text
#define IRK_NEXT_VERSION(draft) irk_axis_title((draft)->conversion->axis, (draft)->next_version).text

/* Starts on `op`, whose inherent attributes `labels` holds as slots of `row`, or else as a dictionary. */
bool irk_draft_start(irk_draft *draft, irk_op op, const irk_op_definition *row, irk_op_attributes labels);

/* Sorts the attributes into the slots of `kind`, and a dictionary. If `kind` has no row, the inherent ones
 * become a dictionary of their own. */
irk_op_attributes irk_draft_labels(const irk_draft *draft, const irk_op_kind *kind);

irk_draft_attribute *irk_draft_find(const irk_draft *draft, irk_string name);
irk_attribute irk_draft_get(const irk_draft *draft, const char *name);

/* A value of none removes the attribute. */
void irk_draft_set(irk_draft *draft, const char *name, irk_attribute value);

/* Says why the op cannot be converted at all. */
void irk_draft_refuse(irk_draft *draft, const char *format, ...) IRK_PRINTF(2, 3);

/* The same for a part of it. Returns true if loss is allowed, and the caller is to drop that part. */
bool irk_draft_lose(irk_draft *draft, const char *format, ...) IRK_PRINTF(2, 3);

/* To be called before a change that gives `what` another meaning. Refuses the op, and returns false, if it is
 * not certain which meaning it has. */
bool irk_draft_reinterpret(irk_draft *draft, const char *what);

void irk_draft_erase(irk_draft *draft);

/* Takes the draft to `next_version`, a neighbour of its own, unless that is refused. */
void irk_draft_step(irk_draft *draft);

/* Gives an op that may be of the interim release the labels of one of its neighbours. */
void irk_draft_leave_interim(irk_draft *draft);

/* The two halves of a step that follow from the rows; see slots.c and groups.c. */
void irk_draft_move_slots(irk_draft *draft, const irk_op_definition *to);
void irk_draft_move_groups(irk_draft *draft, const irk_op_definition *to);

/* Whether the op has as many operands, results and regions as the row allows. */
bool irk_op_has_shape(irk_op op, const irk_op_definition *row);

/* The slot of this name, or NULL. */
const irk_slot *irk_row_slot(const irk_op_definition *row, irk_string name);

/* What a slot means when it is not set; none if it has no such value. */
irk_attribute irk_slot_unset_value(irk_module *module, const irk_slot *slot);

#endif
