/* A `pdl.pattern`, prepared for matching the ops of one module. */
#ifndef IRK_PASSES_PDL_PATTERN_H
#define IRK_PASSES_PDL_PATTERN_H

#include "ir/ops/groups.h"
#include "irkit/pdl.h"

typedef enum {
    IRK_PDL_OPERATION_NODE,
    IRK_PDL_OPERAND_NODE,
    IRK_PDL_RESULT_NODE,
    IRK_PDL_TYPE_NODE,
    IRK_PDL_ATTRIBUTE_NODE,
    IRK_PDL_CONSTRAINT_NODE,
} irk_pdl_node_kind;

typedef struct {
    char *name;
    irk_pdl_constraint *test;
    void *user;
} irk_pdl_native;

#define IRK_PDL_ALL_RESULTS UINT32_MAX

/* One op of the pattern. */
typedef struct {
    irk_pdl_node_kind kind;
    irk_op op;
    bool is_range;
    irk_span inputs; /* The nodes of its operands, in the pattern's `inputs`. */

    irk_string name; /* Of an operation; empty for any. Its inputs are its operands, attributes and types. */
    uint32_t operand_count;
    irk_attribute attribute_names; /* In the pattern's own module. */
    uint32_t attribute_count;

    uint32_t position; /* Of a result or a group of them. */
    bool is_group;

    irk_pdl_native native;
    bool is_negated;

    bool is_bound;
    irk_span items; /* What it has matched, in the pattern's `items`. */
} irk_pdl_node;

/* Belongs to one thread. */
typedef struct {
    irk_module *module; /* Of the payload. */
    IRK_VECTOR(irk_pdl_node) nodes;
    irk_index_vector inputs;
    uint32_t root;
    IRK_VECTOR(uint8_t) root_kinds; /* For each kind of op, whether it has the root's name, plus one. */

    IRK_VECTOR(irk_pdl_item) items; /* Constants first. */
    irk_index_vector bound;         /* The nodes that the current match has bound, in order. */
    IRK_VECTOR(irk_pdl_argument) arguments;
} irk_pdl_pattern;

/* Fills a zeroed pattern from a valid `pdl.pattern`, which may lie in another module. Free it even if this
 * fails. */
irk_status irk_pdl_pattern_prepare(irk_pdl_pattern *pattern, irk_op op, irk_module *payload);
void irk_pdl_pattern_free(irk_pdl_pattern *pattern);

/* Whether the pattern matches with its root at `op`. */
bool irk_pdl_pattern_matches(irk_pdl_pattern *pattern, irk_op op);

#endif
