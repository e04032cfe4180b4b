/* Scheduling groups, the rules that narrow them, and the solver that fills them. */
#ifndef IRK_PASSES_AMDGPU_PIPELINE_H
#define IRK_PASSES_AMDGPU_PIPELINE_H

#include "passes/amdgpu/graph.h"

/* docs/amdgpu.md says what each accepts. */
typedef enum {
    IRK_RULE_IS_PIPE_EXP,
    IRK_RULE_ENABLES_NTH_MFMA,
    IRK_RULE_ENABLES_NTH_MFMA_IN_CHAIN,
    IRK_RULE_LESS_THAN_N_SUCCS,
    IRK_RULE_AT_LEAST_N_SUCCS,
    IRK_RULE_IS_CVT,
    IRK_RULE_IS_FMA,
    IRK_RULE_IS_PIPE_ADD,
    IRK_RULE_IS_SUCC_OF_PREV_NTH_GROUP,
    IRK_RULE_IS_REACHABLE_FROM_PREV_NTH_GROUP,
    IRK_RULE_OCCURS_AT_OR_AFTER_NODE,
    IRK_RULE_IS_EXACT_MFMA,
    IRK_RULE_OCCURS_AFTER_EXP,
    IRK_RULE_ENABLES_INITIAL_MFMA,
    IRK_RULE_IS_PERM_FOR_DSW,
    IRK_RULE_IS_SUCC_OF_PREV_GROUP,
    IRK_RULE_VMEM_SIZE,
    IRK_RULE_SHARES_PRED_WITH_PREV_NTH_GROUP,
    IRK_RULE_COUNT,
} irk_rule_kind;

typedef struct {
    irk_rule_kind kind;
    uint32_t n;
    uint32_t second; /* The chain, or 1 to look at the users' users too. */
} irk_rule;

typedef struct {
    uint32_t mask;
    uint32_t size;
    uint32_t sync_id;
    uint32_t limit; /* Only the nodes below this number may join. */
    irk_op hint;    /* The op that asked for it, if any. */
    uint32_t first_rule;
    uint32_t rule_count;

    uint32_t lane;     /* Dense over the sync ids. */
    uint32_t previous; /* The group before it with its sync id, or IRK_NO_GROUP. */
    uint32_t newest;   /* Its newest member, counted from 1; 0 if it is empty. */
    uint32_t member_count;
} irk_sched_group;

#define IRK_NO_GROUP UINT32_MAX

typedef struct {
    uint32_t node;
    uint32_t group;
    uint32_t older; /* The member that joined the group before it, counted from 1; or 0. */
} irk_member;

/* Starts as `{.graph = graph}`. */
typedef struct {
    irk_graph *graph;
    IRK_VECTOR(irk_sched_group) groups;
    IRK_VECTOR(irk_rule) rules;
    IRK_VECTOR(irk_member) members; /* In the order in which they joined. */
    irk_index_vector lane_ends;     /* The last group of each sync id. */
    irk_map lanes;
    struct irk_rule_facts *facts;
} irk_grouping;

void irk_grouping_free(irk_grouping *pipeline);

/* Appends a group that any node may join. Like all of these, it sets the graph's `failed` on failure. */
void irk_grouping_add_group(irk_grouping *pipeline, uint32_t mask, uint32_t size, uint32_t sync_id);

/* Adds a rule to the newest group. */
void irk_grouping_add_rule(irk_grouping *pipeline, irk_rule_kind kind, uint32_t n, uint32_t second);

/* Appends a user's group, whose rules must have passed irk_rules_check. */
void irk_grouping_add_written_group(irk_grouping *pipeline, const irk_schedule_group *group);

/* Whether a list such as "IsFMA, EnablesNthMFMA(2)" is well formed. If not, writes why to `why`. */
bool irk_rules_check(const char *text, irk_buffer *why);

bool irk_grouping_has_rule(const irk_grouping *pipeline, irk_rule_kind kind);

void irk_grouping_join(irk_grouping *pipeline, uint32_t group, uint32_t node);

/* Takes back the newest join. */
void irk_grouping_leave(irk_grouping *pipeline);

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared. */
#define IRK_FOR_EACH_MEMBER(member, pipeline, group)                                                         \
    for (const irk_member *member = irk_grouping_member(pipeline, (pipeline)->groups.items[group].newest);   \
         member; member = irk_grouping_member(pipeline, member->older))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline const irk_member *irk_grouping_member(const irk_grouping *pipeline, uint32_t number) {
    return number ? &pipeline->members.items[number - 1] : NULL;
}

/* What rules know about the graph. The edges that the solver adds play no part in it. */
typedef struct irk_rule_facts {
    uint32_t first_trans; /* IRK_NO_NODE if there is none. */
    uint32_t *mfmas;      /* In source order. */
    uint32_t mfma_count;
    uint32_t early_mfmas;  /* Those above `first_trans`. */
    uint32_t *chains;      /* By node: an MFMA's accumulator chain, numbered in source order. */
    uint32_t *chain_steps; /* By node: the MFMAs above it in its chain. */
    uint32_t chain_count;
    uint32_t *user_counts; /* By node. */

    /* The node that was asked about last, and all that dependences join it to. */
    uint32_t subject;
    uint32_t stamp;
    uint32_t *related[2];
} irk_rule_facts;

/* Works the facts out on first use. NULL if memory ran out. */
irk_rule_facts *irk_grouping_facts(irk_grouping *pipeline);

/* Whether a path of dependences leads from `node` to `other`, or from `other` to `node`, as `side` says. */
bool irk_facts_relate(irk_grouping *pipeline, uint32_t node, irk_side side, uint32_t other);

/* Whether the node meets the group's rules, given the members so far. The facts must be known. */
bool irk_rules_accept(irk_grouping *pipeline, uint32_t group, uint32_t node);

typedef struct {
    uint64_t cost; /* The pairs of members that are out of order, plus a penalty for each op left out. */
    uint32_t branches;
    bool is_optimal; /* No assignment costs less. */
} irk_solution;

/* Gives each op a group or none for each sync id, and adds the edges that put the groups in order. It is
 * greedy at first, and then searches by branch and bound for at most `branch_budget` branches. */
irk_solution irk_grouping_solve(irk_grouping *pipeline, uint32_t branch_budget);

#endif
