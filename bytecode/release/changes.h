/* What changed between MLIR releases and cannot be told from the rows of the ops. */
#ifndef IRK_BYTECODE_RELEASE_CHANGES_H
#define IRK_BYTECODE_RELEASE_CHANGES_H

#include "ir/support/release.h"
#include "ir/support/vector.h"
#include "irkit/module.h"

typedef struct irk_draft irk_draft;
typedef void irk_restructuring(irk_draft *draft);

typedef enum {
    IRK_RENAMED_OP,
    IRK_RETIRED_OP,        /* The new op does all that the old one did, but not the reverse. */
    IRK_RENAMED_ATTRIBUTE, /* Also one that enters or leaves the dictionary. */
    IRK_RENUMBERED_CASES,  /* Of an enum that is stored as an integer. */
    IRK_ADDED_CASES,       /* Behind the `count` old ones. */
    IRK_CHANGED_VALUE,     /* One value of an attribute stands for another. A side with no name is absent. */
    IRK_CONSTANT_OPERAND,  /* The operand at `position` became an attribute. */
    IRK_ADDED_RESULT,      /* Behind the others. */
    IRK_WIDENED_TYPES,     /* Operands and results all had to be of the type `old_value`. */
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
} irk_change;

enum {
    /* The changes that concern an op are kept as bits of a word. */
    IRK_MAX_STEP_CHANGES = 63,
};

typedef IRK_VECTOR(irk_change) irk_step_changes;

/* Starts zeroed. */
typedef struct {
    irk_step_changes steps[IRK_NEWEST_RELEASE + 1]; /* To each release from the known one before it. */

    irk_arena arena;
} irk_release_changes;

/* The text of dialects/releases.irkdef, which cmake/Registries.cmake embeds. */
extern const char *const irk_release_changes_text;

/* Reads a file in that format, which errors call `name`. After a failure `changes` is empty. */
irk_status irk_release_changes_parse(irk_context *context, irk_string text, const char *name,
                                     irk_release_changes *changes);
void irk_release_changes_free(irk_context *context, irk_release_changes *changes);

/* The embedded file's changes, which the module's context parses on first use and then keeps. Returns NULL
 * only after it has failed the module. */
const irk_release_changes *irk_release_changes_for(irk_module *module);

#endif
