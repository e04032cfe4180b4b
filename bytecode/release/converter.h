/* Takes all ops of a module to a release: for good, or to the newest one and back. */
#ifndef IRK_BYTECODE_RELEASE_CONVERTER_H
#define IRK_BYTECODE_RELEASE_CONVERTER_H

#include "bytecode/release/draft.h"
#include "bytecode/release/entries.h"
#include "bytecode/release/sample.h"

/* What a raised module keeps for its way back. */
typedef struct irk_raised {
    irk_provenance home;
    irk_string home_producer; /* It states the versions of dialects that have their own. */
    uint32_t home_release;    /* The newest one that all of its ops fit. */
    irk_string_map home_kinds;

    irk_map old_labels; /* By the new kind and properties, the old ones. */

    irk_map stand_in_homes; /* By the opaque kind of an op that was set aside, the release that it got to. */
} irk_raised;

/* What ops with the same labels and shape all become. */
typedef struct {
    uint64_t key[3];
    const irk_op_kind *kind; /* NULL if they stay as they are. */
    irk_op_attributes labels;
} irk_outcome;

typedef struct {
    irk_conversion shared;
    irk_entry_checker entries;
    bool checks_entries;
    bool leaves_release; /* For good, and so with the target's constraints. */
    irk_draft draft;
    irk_raised *raised; /* Or NULL. */
    bool is_restoring;
    bool stops_at_refusal;
    irk_sample *sample; /* Or NULL, if all ops are converted. */
    IRK_VECTOR(irk_outcome) outcomes;
    irk_map outcome_positions;
    irk_map kinds_by_row;
} irk_converter;

/* The module must have the target's provenance already, so that new ops get its rows. */
void irk_convert_op(irk_converter *converter, irk_op op);

/* For irk_sample_try_release, which undoes it and has set the module's `kinds_by_name` aside. A refusal does
 * not fail the module. */
irk_status irk_convert_sample(irk_sample *sample, uint32_t release);

/* Refuses the converted ops that break a constraint of the target's row, where the source's was another. */
void irk_check_constraints(irk_converter *converter, const irk_op_vector *ops);

#endif
