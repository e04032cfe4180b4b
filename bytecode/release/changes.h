/* What changed between MLIR releases and cannot be told from the rows of the ops. */
#ifndef IRK_BYTECODE_RELEASE_CHANGES_H
#define IRK_BYTECODE_RELEASE_CHANGES_H

#include "ir/release.h"

typedef struct irk_draft irk_draft;

typedef enum {
    IRK_RENAMED_OP,
    IRK_RETIRED_OP,        /* The new op does all that the old one did, but not the reverse. */
    IRK_RENAMED_ATTRIBUTE, /* Also one that enters or leaves the dictionary. */
    IRK_RENUMBERED_CASES,  /* Of an enum that is stored as an integer. */
    IRK_ADDED_CASES,       /* Behind the `count` old ones. */
    IRK_CHANGED_VALUE,     /* One value of an attribute stands for another. A side with no name is absent. */
    IRK_CONSTANT_OPERAND,  /* The operand at `position` became an attribute. */
    IRK_ADDED_RESULT,      /* Behind the others. */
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
    void (*up)(irk_draft *draft); /* Either may be NULL. */
    void (*down)(irk_draft *draft);
} irk_change;

enum {
    /* The changes that concern an op are kept as bits of a word. */
    IRK_MAX_STEP_CHANGES = 63,
};

typedef struct {
    const irk_change *changes;
    uint32_t count;
} irk_step_changes;

/* From the known release before `release`. */
irk_step_changes irk_changes_in(uint32_t release);

/* The releases that can read a part of an attribute's or a type's spelling. A bound of 0 is open. */
typedef struct {
    const char *name;      /* "#llvm.di_label", or a prefix that ends in '*'. */
    const char *parameter; /* NULL for the whole, "<" for a first parameter that is no number, or the name of
                              a parameter or a case. */
    bool must_lead;        /* The rule is about `parameter` standing first. */
    uint8_t since;
    uint8_t until;
    uint8_t redefined_in; /* It means something else from this release on. */
} irk_spelling_change;

extern const irk_spelling_change irk_spelling_changes[];
extern const size_t irk_spelling_change_count;

#endif
