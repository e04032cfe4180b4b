/* What changed between the versions of a dialect and cannot be told from the rows of the ops. */
#ifndef IRK_IR_DEFINITIONS_CHANGES_H
#define IRK_IR_DEFINITIONS_CHANGES_H

#include "ir/definitions/row.h"

typedef struct irk_draft irk_draft;
typedef void irk_restructuring(irk_draft *draft);

/* A function that a line `code` may name. dialects/D/releases.c has a table of them. */
typedef struct irk_named_restructuring {
    const char *name;
    irk_restructuring *function;
} irk_named_restructuring;

#define IRK_RESTRUCTURING(function) {#function, function}
#define IRK_RESTRUCTURINGS(rows) .restructurings = (rows), .restructuring_count = IRK_COUNT_OF(rows)

typedef enum {
    IRK_RENAMED_OP,
    IRK_RETIRED_OP,        /* The new op does all that the old one did, but not the reverse. */
    IRK_RENAMED_ATTRIBUTE, /* Also one that enters or leaves the dictionary. */
    IRK_RENUMBERED_CASES,  /* Of an enum that is stored as an integer. */
    IRK_ADDED_CASES,       /* Behind the `count` old ones. */
    IRK_CHANGED_VALUE,     /* One value of an attribute stands for another. A side with no name is absent. */
    IRK_CONSTANT_OPERAND,  /* The operand at `position` became an attribute. `old_name` makes one. */
    IRK_ADDED_RESULT,      /* Behind the others. */
    IRK_WIDENED_TYPES,     /* Operands and results all had to be of the type `old_value`. */
    IRK_ADDED_ENTRIES,     /* `ops` lists attributes and types. */
    IRK_ADDED_OPS,         /* For ops whose rows name no versions. */
    IRK_CHANGED_MEANING,   /* The ops cannot be taken across. */
    IRK_RESTRUCTURED,
} irk_change_kind;

/* Conversion applies a step's changes in order going up, and in reverse going down. */
typedef struct {
    irk_change_kind kind;
    uint32_t position;
    uint32_t count;
    const uint8_t *numbers; /* For each old case its new number. */
    const char *ops;        /* By their names in the newer release, between commas. */
    const char *old_name;
    const char *new_name;
    const char *old_value; /* As text. */
    const char *new_value;
    irk_restructuring *up; /* Either may be NULL. */
    irk_restructuring *down;
    bool is_by_labels; /* Those two look at nothing but the attributes and counts, and change only attributes.
                        */
} irk_change;

enum {
    /* The changes that concern an op are kept as bits of a word. */
    IRK_MAX_STEP_CHANGES = 63,
};

typedef struct irk_changes {
    const irk_change *items;
    uint32_t count;
} irk_changes;

/* The changes that a file lists from the version before `version` to that one. They are read on first use. */
const irk_changes *irk_changes_find(irk_context *context, const struct irk_definition_file *file,
                                    uint32_t version);

#endif
