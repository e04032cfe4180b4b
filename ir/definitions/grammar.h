/* The grammar of declarative assembly formats, which ops, attributes and types share. */
#ifndef IRK_IR_DEFINITIONS_GRAMMAR_H
#define IRK_IR_DEFINITIONS_GRAMMAR_H

#include "irkit/memory.h"
#include "irkit/string_view.h"

typedef enum {
    IRK_ELEMENT_SEQUENCE,
    IRK_ELEMENT_KEYWORD,
    IRK_ELEMENT_PUNCTUATION,
    IRK_ELEMENT_WHITESPACE, /* `text` is empty, a space or a line break. */
    IRK_ELEMENT_STRING,     /* A C++ argument of a custom directive. */
    IRK_ELEMENT_VARIABLE,   /* Until it is bound, and becomes one of the last kinds. */
    IRK_ELEMENT_OPTIONAL,   /* Holds a sequence, and perhaps another for when the group is absent. */
    IRK_ELEMENT_CLAUSES,    /* `oilist`. Holds sequences that start with a literal. */
    IRK_ELEMENT_CUSTOM,     /* `text` is the directive's name. */
    IRK_ELEMENT_ATTRIBUTES,
    IRK_ELEMENT_ATTRIBUTES_WITH_KEYWORD,
    IRK_ELEMENT_PROPERTIES,
    IRK_ELEMENT_TYPE,
    IRK_ELEMENT_FUNCTIONAL_TYPE,
    IRK_ELEMENT_ALL_OPERANDS,
    IRK_ELEMENT_ALL_RESULTS,
    IRK_ELEMENT_ALL_REGIONS,
    IRK_ELEMENT_ALL_SUCCESSORS,
    IRK_ELEMENT_ALL_PARAMETERS,
    IRK_ELEMENT_STRUCT,

    IRK_ELEMENT_OPERAND,
    IRK_ELEMENT_RESULT,
    IRK_ELEMENT_REGION,
    IRK_ELEMENT_SUCCESSOR,
    IRK_ELEMENT_SLOT,
    IRK_ELEMENT_PARAMETER,
} irk_element_kind;

/* A node of a format's tree. */
typedef struct irk_element {
    irk_element_kind kind;
    bool is_anchor;    /* It is followed by `^`. */
    bool is_qualified; /* It stands in `qualified(...)`. */
    bool is_reference; /* It stands in `ref(...)`. */
    bool is_implied;   /* A unit attribute that is not written, because its group says that it is there. */
    bool follows_space;
    bool is_plain; /* One operand, one whole type, or punctuation of one character: what most of a text is. */
    char guard;    /* If not NUL, the element is absent unless the text goes on with this character. */
    uint32_t position; /* Of a bound variable among its like. */
    irk_string text;
    struct irk_element *first;
    struct irk_element *next;
    const struct irk_element *anchor;      /* Of an optional group. */
    const struct irk_directive *directive; /* Of a custom element, once it is bound. */
} irk_element;

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define IRK_FOR_EACH_ELEMENT(element, parent)                                                                \
    for (const irk_element *element = (parent)->first; element; element = element->next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Reads a format into a sequence that lives in `arena` and borrows `text`. NULL if the format is malformed or
 * memory ran out. The tree is shallow enough to recurse over. */
irk_element *irk_format_read(irk_context *context, irk_arena *arena, irk_string text);

/* Why a format is of no use. */
typedef struct {
    const char *place; /* In the format. */
    const char *cause; /* NULL if memory ran out. */
    irk_string name;   /* What the cause ends with, or empty. */
    bool is_mistake;   /* Otherwise it may be right, and only takes code that irkit does not have. */
} irk_format_fault;

/* The same, but says what is malformed. */
irk_element *irk_format_read_checked(irk_context *context, irk_arena *arena, irk_string text,
                                     irk_format_fault *fault);

/* Sets `follows_space` throughout. Spacing depends on the order of the format alone, not on which groups an
 * op has. `is_implied` must have been set. */
void irk_format_lay_out(irk_element *sequence, bool is_of_entry);

/* The element at a position among the children, or NULL. */
const irk_element *irk_element_child(const irk_element *parent, uint32_t position);

/* The first element of a sequence that is not whitespace, or NULL. */
const irk_element *irk_sequence_start(const irk_element *sequence);

static inline bool irk_element_is_literal(const irk_element *element) {
    return element->kind == IRK_ELEMENT_KEYWORD || element->kind == IRK_ELEMENT_PUNCTUATION;
}

#endif
