/* The rules that narrow which ops may join a group, and how a user writes them. */
#include "passes/amdgpu/lanes.h"
#include "passes/amdgpu/pipeline.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    irk_grouping *pipeline;
    const irk_graph *graph;
    const irk_rule_facts *facts;
    uint32_t group;
    uint32_t node;
    irk_op op;
    irk_rule rule;
} question;

static bool reaches(const question *asked, uint32_t other) {
    return irk_facts_relate(asked->pipeline, asked->node, IRK_AFTER, other);
}

static bool reaches_one_of_first(const question *asked, uint32_t mfma_count) {
    for (uint32_t i = 0; i < IRK_MIN(mfma_count, asked->facts->mfma_count); i++) {
        if (reaches(asked, asked->facts->mfmas[i])) {
            return true;
        }
    }
    return false;
}

static bool is_pipe_exp(const question *asked) {
    return reaches_one_of_first(asked, asked->facts->mfma_count);
}

static bool enables_initial_mfma(const question *asked) {
    return reaches_one_of_first(asked, 4);
}

static bool enables_nth_mfma(const question *asked) {
    const irk_rule_facts *facts = asked->facts;
    uint32_t n = asked->rule.n;
    return facts->first_trans != IRK_NO_NODE && n && n <= facts->mfma_count - facts->early_mfmas &&
           reaches(asked, facts->mfmas[facts->early_mfmas + n - 1]);
}

static bool is_at_step(const question *asked, uint32_t mfma) {
    return asked->facts->chains[mfma] == asked->rule.second &&
           asked->facts->chain_steps[mfma] == asked->rule.n;
}

static bool enables_nth_mfma_in_chain(const question *asked) {
    for (uint32_t i = 0; i < asked->facts->mfma_count; i++) {
        if (is_at_step(asked, asked->facts->mfmas[i]) && reaches(asked, asked->facts->mfmas[i])) {
            return true;
        }
    }
    return false;
}

static bool is_exact_mfma(const question *asked) {
    return irk_graph_is(asked->graph, asked->node, IRK_CLASS_MFMA) && is_at_step(asked, asked->node);
}

static bool has_at_least_n_succs(const question *asked) {
    const uint32_t *counts = asked->facts->user_counts;
    IRK_FOR_EACH_EDGE(edge, asked->graph, asked->node, IRK_AFTER) {
        if (asked->rule.second && edge->kind == IRK_EDGE_VALUE &&
            counts[edge->ends[IRK_AFTER]] >= asked->rule.n) {
            return true;
        }
    }
    return counts[asked->node] >= asked->rule.n;
}

static bool has_less_than_n_succs(const question *asked) {
    return !has_at_least_n_succs(asked);
}

static bool has_format(irk_value value, irk_float_format format) {
    irk_module *module = value.body->module;
    return irk_type_equal(module, irk_type_element(module, irk_value_type(value)),
                          irk_float_type(module, format));
}

static bool is_cvt(const question *asked) {
    irk_value result = irk_op_result(asked->op, 0);
    bool has_result_type = irk_op_is(asked->op, "arith.truncf")
                               ? has_format(result, IRK_F16)
                               : irk_op_is(asked->op, "arith.fptosi") && irk_lane_shape_of(result).bits == 32;
    return has_result_type && has_format(irk_op_operand(asked->op, 0), IRK_F32);
}

static bool is_fma(const question *asked) {
    irk_value result = irk_op_result(asked->op, 0);
    uint32_t count = irk_lane_shape_of(result).count;
    return irk_op_is(asked->op, "math.fma") && has_format(result, IRK_F32) && (count == 1 || count == 2);
}

static bool is_pipe_add(const question *asked) {
    irk_value result = irk_op_result(asked->op, 0);
    return irk_op_is(asked->op, "arith.addf") && has_format(result, IRK_F32) &&
           !irk_lane_shape_of(result).is_vector;
}

static bool occurs_at_or_after_node(const question *asked) {
    return asked->node >= asked->rule.n;
}

static bool occurs_after_exp(const question *asked) {
    return asked->node > asked->facts->first_trans;
}

typedef bool member_test(const question *asked, uint32_t member);

/* Whether the group `distance` places back passes the test with some member. An empty one passes if
 * `empty_passes`, and one that does not exist never does. */
static bool earlier_group_has(const question *asked, uint32_t distance, bool empty_passes,
                              member_test *test) {
    const irk_grouping *pipeline = asked->pipeline;
    uint32_t group = asked->group;
    for (uint32_t i = 0; i < distance && group != IRK_NO_GROUP; i++) {
        group = pipeline->groups.items[group].previous;
    }
    if (group == IRK_NO_GROUP) {
        return false;
    }
    IRK_FOR_EACH_MEMBER(member, pipeline, group) {
        if (test(asked, member->node)) {
            return true;
        }
    }
    return empty_passes && !pipeline->groups.items[group].member_count;
}

/* Whether an edge of `last_kind`, or of a kind before it, leads from one node to the other. */
static bool has_edge(const irk_graph *graph, uint32_t from, uint32_t to, irk_edge_kind last_kind) {
    IRK_FOR_EACH_EDGE(edge, graph, to, IRK_BEFORE) {
        if (edge->ends[IRK_BEFORE] == from && edge->kind <= last_kind) {
            return true;
        }
    }
    return false;
}

static bool uses_member(const question *asked, uint32_t member) {
    return has_edge(asked->graph, member, asked->node, IRK_EDGE_VALUE);
}

static bool depends_on_member(const question *asked, uint32_t member) {
    return has_edge(asked->graph, member, asked->node, IRK_EDGE_RELOAD);
}

static bool is_reached_from(const question *asked, uint32_t other) {
    return irk_facts_relate(asked->pipeline, asked->node, IRK_BEFORE, other);
}

static bool is_reached_from_perm_of(const question *asked, uint32_t member) {
    IRK_FOR_EACH_EDGE(edge, asked->graph, member, IRK_BEFORE) {
        uint32_t source = edge->ends[IRK_BEFORE];
        if (edge->kind == IRK_EDGE_VALUE && irk_graph_instruction(asked->graph, source)->is_permute &&
            is_reached_from(asked, source)) {
            return true;
        }
    }
    return false;
}

static bool is_succ_of_prev_nth_group(const question *asked) {
    return earlier_group_has(asked, asked->rule.n, true, uses_member);
}

static bool is_reachable_from_prev_nth_group(const question *asked) {
    return earlier_group_has(asked, asked->rule.n, true, is_reached_from);
}

static bool is_succ_of_prev_group(const question *asked) {
    return earlier_group_has(asked, 1, true, depends_on_member);
}

static bool shares_pred_with_prev_nth_group(const question *asked) {
    return earlier_group_has(asked, asked->rule.n, false, is_reached_from_perm_of);
}

static bool feeds_store_with_members(const question *asked, uint32_t store) {
    IRK_FOR_EACH_MEMBER(member, asked->pipeline, asked->group) {
        if (!has_edge(asked->graph, member->node, store, IRK_EDGE_VALUE)) {
            return false;
        }
    }
    return irk_graph_is(asked->graph, store, IRK_CLASS_DS_WRITE);
}

static bool is_perm_for_dsw(const question *asked) {
    IRK_FOR_EACH_EDGE(edge, asked->graph, asked->node, IRK_AFTER) {
        if (edge->kind == IRK_EDGE_VALUE && feeds_store_with_members(asked, edge->ends[IRK_AFTER])) {
            return irk_graph_instruction(asked->graph, asked->node)->is_permute;
        }
    }
    return false;
}

static uint32_t access_size(const irk_graph *graph, uint32_t node) {
    const irk_instruction *instruction = irk_graph_instruction(graph, node);
    return irk_instruction_is_access(instruction) ? instruction->count * instruction->amount : 0;
}

static bool keeps_vmem_size(const question *asked) {
    uint32_t size = access_size(asked->graph, asked->node);
    IRK_FOR_EACH_MEMBER(member, asked->pipeline, asked->group) {
        size += access_size(asked->graph, member->node);
    }
    return irk_graph_instruction(asked->graph, asked->node)->role == IRK_ROLE_LOAD &&
           size <= asked->graph->machine->widest_access;
}

static const struct {
    const char *name;
    bool (*accepts)(const question *asked);
    uint32_t least_numbers;
    uint32_t most_numbers;
} rule_rows[IRK_RULE_COUNT] = {
    [IRK_RULE_IS_PIPE_EXP] = {"IsPipeExp", is_pipe_exp, 0, 0},
    [IRK_RULE_ENABLES_NTH_MFMA] = {"EnablesNthMFMA", enables_nth_mfma, 1, 1},
    [IRK_RULE_ENABLES_NTH_MFMA_IN_CHAIN] = {"EnablesNthMFMAInChain", enables_nth_mfma_in_chain, 2, 2},
    [IRK_RULE_LESS_THAN_N_SUCCS] = {"LessThanNSuccs", has_less_than_n_succs, 1, 2},
    [IRK_RULE_AT_LEAST_N_SUCCS] = {"GreaterThanOrEqualToNSuccs", has_at_least_n_succs, 1, 2},
    [IRK_RULE_IS_CVT] = {"IsCvt", is_cvt, 0, 0},
    [IRK_RULE_IS_FMA] = {"IsFMA", is_fma, 0, 0},
    [IRK_RULE_IS_PIPE_ADD] = {"IsPipeAdd", is_pipe_add, 0, 0},
    [IRK_RULE_IS_SUCC_OF_PREV_NTH_GROUP] = {"IsSuccOfPrevNthGroup", is_succ_of_prev_nth_group, 1, 1},
    [IRK_RULE_IS_REACHABLE_FROM_PREV_NTH_GROUP] = {"IsReachableFromPrevNthGroup",
                                                   is_reachable_from_prev_nth_group, 1, 1},
    [IRK_RULE_OCCURS_AT_OR_AFTER_NODE] = {"OccursAtOrAfterNode", occurs_at_or_after_node, 1, 1},
    [IRK_RULE_IS_EXACT_MFMA] = {"IsExactMFMA", is_exact_mfma, 2, 2},
    [IRK_RULE_OCCURS_AFTER_EXP] = {"OccursAfterExp", occurs_after_exp, 0, 0},
    [IRK_RULE_ENABLES_INITIAL_MFMA] = {"EnablesInitialMFMA", enables_initial_mfma, 0, 0},
    [IRK_RULE_IS_PERM_FOR_DSW] = {"IsPermForDSW", is_perm_for_dsw, 0, 0},
    [IRK_RULE_IS_SUCC_OF_PREV_GROUP] = {"IsSuccOfPrevGroup", is_succ_of_prev_group, 0, 0},
    [IRK_RULE_VMEM_SIZE] = {"VMEMSize", keeps_vmem_size, 0, 0},
    [IRK_RULE_SHARES_PRED_WITH_PREV_NTH_GROUP] = {"SharesPredWithPrevNthGroup",
                                                  shares_pred_with_prev_nth_group, 1, 1},
};

bool irk_rules_accept(irk_grouping *pipeline, uint32_t group, uint32_t node) {
    const irk_sched_group *row = &pipeline->groups.items[group];
    const irk_graph *graph = pipeline->graph;
    question asked = {pipeline, graph, pipeline->facts, group, node, irk_graph_instruction(graph, node)->op,
                      {0}};
    for (uint32_t i = 0; i < row->rule_count; i++) {
        asked.rule = pipeline->rules.items[row->first_rule + i];
        if (!rule_rows[asked.rule.kind].accepts(&asked)) {
            return false;
        }
    }
    return true;
}

static bool skip(const char **text, char wanted) {
    *text += strspn(*text, " ");
    bool is_there = **text == wanted;
    *text += is_there;
    *text += strspn(*text, " ");
    return is_there;
}

/* Reads "(1)" or "(1, 2)" if it is there, and returns how many numbers it holds; UINT32_MAX if it is wrong.
 */
static uint32_t read_numbers(const char **text, uint32_t *numbers) {
    if (!skip(text, '(')) {
        return 0;
    }
    uint32_t count = 0;
    do {
        char *end = NULL;
        unsigned long long number = strtoull(*text, &end, 10);
        if (!isdigit((unsigned char)**text) || number > UINT32_MAX) {
            return UINT32_MAX;
        }
        numbers[count++] = (uint32_t)number;
        *text = end;
    } while (count < 2 && skip(text, ','));
    return skip(text, ')') ? count : UINT32_MAX;
}

/* Reads one rule and the comma behind it. */
static bool read_rule(const char **text, irk_rule *rule, irk_buffer *why) {
    *text += strspn(*text, " ");
    irk_string name = {*text, strcspn(*text, " ,(")};
    uint32_t kind = 0;
    while (kind < IRK_RULE_COUNT && !irk_string_is(name, rule_rows[kind].name)) {
        kind++;
    }
    if (kind == IRK_RULE_COUNT) {
        irk_buffer_format(why, "there is no rule called '%.*s'", IRK_SPELL(name));
        return false;
    }
    *text += name.size;
    uint32_t numbers[2] = {0};
    uint32_t count = read_numbers(text, numbers);
    uint32_t least = rule_rows[kind].least_numbers;
    uint32_t most = rule_rows[kind].most_numbers;
    if (count < least || count > most) {
        static const char *const wanted[] = {"no numbers", "", "one number", "one or two numbers",
                                             "two numbers"};
        irk_buffer_format(why, "the rule '%.*s' takes %s in parentheses", IRK_SPELL(name),
                          wanted[least + most]);
        return false;
    }
    if (!skip(text, ',') && **text) {
        irk_buffer_format(why, "expected ',' before '%s'", *text);
        return false;
    }
    *rule = (irk_rule){(irk_rule_kind)kind, numbers[0], numbers[1]};
    return true;
}

bool irk_rules_check(const char *text, irk_buffer *why) {
    irk_rule rule;
    bool is_valid = true;
    while (is_valid && text && *text) {
        is_valid = read_rule(&text, &rule, why);
    }
    return is_valid;
}

void irk_grouping_add_written_group(irk_grouping *pipeline, const irk_schedule_group *group) {
    irk_grouping_add_group(pipeline, group->mask, group->size, group->sync_id);
    irk_buffer why = {.context = pipeline->graph->context};
    irk_rule rule;
    for (const char *text = group->rules; text && *text && read_rule(&text, &rule, &why);) {
        irk_grouping_add_rule(pipeline, rule.kind, rule.n, rule.second);
    }
    irk_buffer_free(&why);
}
