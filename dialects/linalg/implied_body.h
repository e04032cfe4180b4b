/* The bodies that the rows of structured ops give as recipes; docs/facts.md lists their words. One
 * interpreter both builds and compares, so text leaves a body out only if reading it would build the same
 * again. */
#ifndef IRK_DIALECTS_LINALG_IMPLIED_BODY_H
#define IRK_DIALECTS_LINALG_IMPLIED_BODY_H

#include "ir/analysis/structured.h"
#include "irkit/edit.h"

typedef struct {
    const char *words;
    irk_string choice; /* What `$slot` stands for. */
    irk_string cast;   /* The case in the op's slot `cast`, which the word `cast` follows. */
} irk_recipe;

/* The recipe of a row, given the attributes in the slot that it names and in `cast`, which may be none. */
irk_recipe irk_recipe_of(irk_module *module, const irk_op_definition *row, irk_attribute choice,
                         irk_attribute cast);
irk_recipe irk_op_recipe(irk_op op);

/* How many inputs an op with this recipe takes; IRK_ANY_INPUT_COUNT if its choice names no function. */
int32_t irk_recipe_input_count(const irk_structured_fact *fact, irk_recipe recipe);

/* Makes an op at the end of a block, or gives none. */
typedef struct {
    irk_op (*append)(void *user, irk_block block, irk_string name, irk_op_parts parts);
    void *user;
} irk_op_appender;

/* Fills a block that has an argument for an element of each operand, up to its `linalg.yield`. False if the
 * recipe does not suit their types; the block may then hold some of it. */
bool irk_linalg_build_body(irk_block block, irk_recipe recipe, irk_op_appender appender);

/* Whether the op's body is just what its recipe builds. */
bool irk_linalg_has_implied_body(irk_op op);

/* The op's block if it has an argument for an element of each of its first `count` operands, or none. */
irk_block irk_linalg_usual_block(irk_op op, uint32_t count);

/* Whether the op is the last, and yields this value and nothing else. */
bool irk_linalg_yields(irk_op op, irk_value value);

#endif
