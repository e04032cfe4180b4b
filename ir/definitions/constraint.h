/* Constraints: tests on a type or an attribute, in the language that docs/definitions.md describes. */
#ifndef IRK_IR_DEFINITIONS_CONSTRAINT_H
#define IRK_IR_DEFINITIONS_CONSTRAINT_H

#include "ir/definitions/row.h"
#include "ir/entries/entry.h"

/* What cannot be told, such as whether some dialect's type is shaped, never refuses a program. */
typedef enum {
    IRK_FAILS,
    IRK_MAY_HOLD,
    IRK_HOLDS,
} irk_verdict;

/* What stands between the parentheses of a test. */
typedef enum {
    IRK_TAKES_NOTHING,
    IRK_TAKES_CONSTRAINT,
    IRK_TAKES_CONSTRAINTS,
    IRK_TAKES_RANGE,
    IRK_TAKES_NUMBERS,
    IRK_TAKES_NAME,
} irk_test_arguments;

typedef struct {
    const char *word;
    irk_test_arguments takes;
    irk_entry_kind kind; /* For a test that only looks at this. */
    irk_verdict (*decide)(irk_module *module, const irk_constraint *constraint, const irk_node *node);
} irk_test;

struct irk_constraint {
    const irk_test *test;
    const irk_constraint *children;
    const int64_t *numbers; /* A range is two of them. */
    uint32_t count;         /* Of children or numbers. */
    bool is_joined;         /* Its children are whole rules, each with a description. */
    irk_string name;
    const char *description; /* Of the outermost one: its name, or else its text. */
};

/* NULL if there is no such test. */
const irk_test *irk_test_find(irk_string word);

/* Whether the type or attribute may meet the constraint, which may be NULL. */
bool irk_constraint_allows(irk_module *module, const irk_constraint *constraint, const irk_node *node);

/* For a node that the constraint does not allow, the description of the rule that it breaks. */
const char *irk_constraint_broken_rule(irk_module *module, const irk_constraint *constraint,
                                       const irk_node *node);

/* Whether the node may be the type or attribute called `name`, such as "!dialect.type" or "f32". */
bool irk_node_may_be(irk_module *module, const irk_node *node, irk_string name);

#endif
