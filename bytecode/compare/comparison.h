/* The state of a structural comparison between two modules. Index 0 of each pair is the left side. */
#ifndef IRK_BYTECODE_COMPARE_COMPARISON_H
#define IRK_BYTECODE_COMPARE_COMPARISON_H

#include "ir/entries/resource.h"
#include "ir/ops/properties.h"
#include "irkit/compare.h"

/* Things of the two sides that stand for each other, paired when first seen together. */
typedef struct {
    irk_map partners[2];
    bool has_conflict; /* Something was seen with a second partner. */
} irk_pairing;

/* Set `modules` and `flags`, and zero the rest. */
typedef struct {
    irk_module *modules[2];
    uint32_t flags;
    irk_pairing values;
    irk_pairing blocks;
    irk_pairing identities;
    irk_map verdicts;    /* By pair of nodes. They hold under `identities`. */
    irk_map inherent[2]; /* By kind and properties, the dictionary of what they mean. */
    bool has_compared_tables;
    bool tables_agree;
    bool met_unreadable; /* A difference may lie only in the numbering of tables. */
} irk_comparison;

/* Forgets what was paired and frees it. The comparison can be used again. */
void irk_comparison_clear(irk_comparison *comparison);

/* The first failure of either module. */
irk_status irk_comparison_status(const irk_comparison *comparison);

/* False if either has another partner. Keys must be below UINT64_MAX. */
bool irk_pair_up(irk_comparison *comparison, irk_pairing *pairing, uint64_t left, uint64_t right);

void irk_pairing_clear(irk_context *context, irk_pairing *pairing);

bool irk_entries_match(irk_comparison *comparison, irk_entry left, irk_entry right);

/* For bytes that may refer into the tables of their files. */
bool irk_unreadable_bytes_match(irk_comparison *comparison, irk_string left, irk_string right);

/* Compares the ops but for their regions, and with them. */
bool irk_op_heads_match(irk_comparison *comparison, irk_op left, irk_op right);
bool irk_ops_match(irk_comparison *comparison, irk_op left, irk_op right);

/* Appends the hunks of a unified diff, each with `title` in its header. */
void irk_diff_lines(irk_string left, irk_string right, irk_string title, irk_buffer *out);

#endif
