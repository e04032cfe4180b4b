/* Prints single ops of a block for people to read. The block is named once for all of them. Long attributes
 * and types stand in place only while that costs little; else they are named, and each is defined once. */
#ifndef IRK_IR_TEXT_EXCERPT_H
#define IRK_IR_TEXT_EXCERPT_H

#include "ir/entries/entry.h"
#include "irkit/buffer.h"
#include "irkit/text.h"

typedef struct irk_excerpts irk_excerpts;

/* For a block in a region. NULL if memory ran out, which the others accept. */
irk_excerpts *irk_excerpts_create(irk_block block, uint32_t flags, irk_elision elision,
                                  bool names_long_parts);
void irk_excerpts_destroy(irk_excerpts *excerpts);

/* Whether long parts have taken too much text. Nothing more is printed then, and nothing is reported. */
bool irk_excerpts_need_names(const irk_excerpts *excerpts);

/* Appends a line for each long part that the excerpts so far have named, and for those inside them. */
irk_status irk_excerpt_long_parts(irk_excerpts *excerpts, irk_buffer *out);

/* Appends an op of the block, and a newline. */
irk_status irk_excerpt_op(irk_excerpts *excerpts, irk_op op, irk_buffer *out);

/* A line that stands for an op without its regions. The attributes and the location may be none. */
typedef struct {
    irk_string name; /* Holds no NUL. */
    irk_attribute attributes;
    irk_attribute location;
} irk_heading;

irk_status irk_excerpt_heading(irk_excerpts *excerpts, irk_heading heading, irk_buffer *out);

#endif
