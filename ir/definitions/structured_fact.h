/* What the lines `structured` of a row say; see docs/facts.md. ir/analysis/structured.h applies it to an op.
 */
#ifndef IRK_IR_DEFINITIONS_STRUCTURED_FACT_H
#define IRK_IR_DEFINITIONS_STRUCTURED_FACT_H

#include "ir/definitions/records.h"

/* Where the indexing maps come from, unless an attribute lists them. */
typedef enum {
    IRK_MAPS_LISTED_ONLY,
    IRK_MAPS_LETTERS,
    IRK_MAPS_IDENTITY,     /* An operand of the rank 0 stands for all points. */
    IRK_MAPS_PERMUTATION,  /* Dimension i of the outputs is dimension `dimensions[i]` of the inputs. */
    IRK_MAPS_INPUTS_LACK,  /* The inputs have all loops but `dimensions`. */
    IRK_MAPS_OUTPUTS_LACK, /* So have the outputs. */
} irk_map_rule;

enum {
    IRK_ANY_INPUT_COUNT = -1,
};

typedef struct irk_structured_fact {
    irk_part outputs;    /* The last group of operands. */
    int32_t input_count; /* Of an op that has one output; or IRK_ANY_INPUT_COUNT. */
    irk_map_rule rule;
    const char *letters;
    uint32_t letter_count; /* The loops that they name. */
    irk_part strides;      /* Of the windows among the letters. Either may be no part. */
    irk_part dilations;
    irk_part dimensions;
    const char *listed_maps; /* The name of an attribute that overrules `rule`, or NULL. */
    irk_part iterators;
    const char *recipe; /* The body, as dialects/linalg/implied_body.h reads it; or NULL. */
    irk_part choice;    /* The slot that the recipe names. */
} irk_structured_fact;

/* Reads the rest of a line, which adds to `earlier` unless that is NULL. */
const irk_structured_fact *irk_read_structured_fact(irk_record_reader *reader, const irk_op_definition *row,
                                                    const irk_structured_fact *earlier);

#endif
