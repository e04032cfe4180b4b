#include "test/passes/amdgpu/kernel.h"

/* Two small programs, with a name for each node. */
enum {
    FIRST_MFMA,
    FMA,
    WIDE_FMA,
    EXP,
    SHARED_EXP,
    ADD,
    WIDE_ADD,
    SCALE,
    CONVERT,
    BF16_CONVERT,
    TO_INTEGER,
    CHAIN_START,
    CHAIN_END,
    OTHER_CHAIN,
    LATE_MUL,
    FIFTH_MFMA,
    NOBODY,
};

static const char softmax[] = MFMA("%m0", "%a", "%acc") //
    "%f = math.fma %x, %x, %x : f32\n"
    "%wf = math.fma %acc, %acc, %acc : !acc\n"
    "%e = math.exp2 %f : f32\n"
    "%d = math.exp2 %x : f32\n"
    "%sum = arith.addf %d, %x : f32\n"
    "%ds = vector.broadcast %d : f32 to !acc\n"
    "%ws = arith.addf %ds, %acc : !acc\n"
    "%scaled = arith.mulf %ds, %acc : !acc\n"
    "%es = vector.broadcast %e : f32 to !acc\n"
    "%p = arith.truncf %es : !acc to !h4\n"
    "%b = arith.truncf %x : f32 to bf16\n"
    "%k = arith.fptosi %x : f32 to i32\n"                                           //
    MFMA("%m1", "%a", "%scaled") MFMA("%m2", "%p", "%m1") MFMA("%m3", "%p", "%acc") //
    "%late = arith.mulf %acc, %acc : !acc\n"                                        //
    MFMA("%m4", "%a", "%late");

enum {
    PERM,
    SIBLING_PERM,
    OTHER_PERM,
    UNSTORED_PERM,
    WRITE,
    OTHER_WRITE,
    RELOAD,
    NARROW_LOAD,
    WIDE_LOAD,
};

static const char transpose[] =
    "%p0 = vector.shuffle %a, %a [0, 2] : !h4, !h4\n"
    "%p1 = vector.shuffle %a, %a [1, 3] : !h4, !h4\n"
    "%p2 = vector.shuffle %v, %v [0, 2] : !h8, !h8\n"
    "%p3 = vector.shuffle %v, %v [1, 3] : !h8, !h8\n"
    "%both = vector.shuffle %p0, %p1 [0, 1, 2, 3] : vector<2xf16>, vector<2xf16>\n"
    "vector.store %both, %s[%tid] : !lds, !h4\n"
    "vector.store %p2, %t[%tid] : !lds, vector<2xf16>\n"
    "%next = vector.load %g[%i] : !global, !h4\n"
    "%narrow = vector.load %h[%i] : !global, !h4\n"
    "%wide = vector.load %h[%i] : !global, !h8\n";

/* Three groups of one sync id, the last with the rules. Each may start with one member. */
typedef struct {
    uint32_t two_back;
    uint32_t one_back;
    uint32_t own;
} members;

static const members empty = {NOBODY, NOBODY, NOBODY};
static irk_graph *graph;

static void load_softmax(void) {
    graph = kernel_graph(softmax, NULL);
    cr_assert_eq(graph->nodes.count, FIFTH_MFMA + 1);
}

static void load_transpose(void) {
    graph = kernel_graph(transpose, "%x, %next, %acc, %w, %v");
    cr_assert_eq(graph->nodes.count, WIDE_LOAD + 1);
    irk_graph_prefer_reloads(graph);
}

TestSuite(softmax_rules, .init = load_softmax);
TestSuite(transpose_rules, .init = load_transpose);

static bool accepts(const char *rules, members held, uint32_t node) {
    irk_grouping pipeline = {.graph = graph};
    const uint32_t nodes[] = {held.two_back, held.one_back, held.own};
    for (uint32_t group = 0; group < 3; group++) {
        irk_grouping_add_written_group(&pipeline,
                                       &(irk_schedule_group){0x7FF, 4, 0, group == 2 ? rules : NULL});
        if (nodes[group] != NOBODY) {
            irk_grouping_join(&pipeline, group, nodes[group]);
        }
    }
    cr_assert_eq(pipeline.rules.count, 1);
    cr_assert_not_null(irk_grouping_facts(&pipeline));
    bool is_accepted = irk_rules_accept(&pipeline, 2, node);
    irk_grouping_free(&pipeline);
    return is_accepted;
}

Test(softmax_rules, is_pipe_exp_wants_a_path_to_an_mfma) {
    cr_assert(accepts("IsPipeExp", empty, EXP));
    cr_assert_not(accepts("IsPipeExp", empty, ADD));
}

Test(softmax_rules, enables_nth_mfma_counts_from_the_first_exp) {
    cr_assert(accepts("EnablesNthMFMA(1)", empty, SCALE));
    cr_assert(accepts("EnablesNthMFMA(2)", empty, EXP));
    cr_assert_not(accepts("EnablesNthMFMA(1)", empty, EXP));
    cr_assert_not(accepts("EnablesNthMFMA(5)", empty, EXP));
}

Test(softmax_rules, enables_nth_mfma_in_chain_follows_accumulators) {
    cr_assert(accepts("EnablesNthMFMAInChain(1, 1)", empty, CONVERT));
    cr_assert(accepts("EnablesNthMFMAInChain(0, 2)", empty, CONVERT));
    cr_assert_not(accepts("EnablesNthMFMAInChain(0, 1)", empty, CONVERT));
}

Test(softmax_rules, less_than_n_succs_counts_users_through_free_ops) {
    cr_assert(accepts("LessThanNSuccs(2)", empty, EXP));
    cr_assert_not(accepts("LessThanNSuccs(3)", empty, SHARED_EXP));
    cr_assert_not(accepts("LessThanNSuccs(2, 1)", empty, EXP), "its convert has two users");
}

Test(softmax_rules, at_least_n_succs_may_look_one_user_further) {
    cr_assert(accepts("GreaterThanOrEqualToNSuccs(3)", empty, SHARED_EXP));
    cr_assert(accepts("GreaterThanOrEqualToNSuccs(2, 1)", empty, EXP));
    cr_assert_not(accepts("GreaterThanOrEqualToNSuccs(2)", empty, EXP));
}

Test(softmax_rules, is_cvt_knows_two_conversions) {
    cr_assert(accepts("IsCvt", empty, CONVERT));
    cr_assert(accepts("IsCvt", empty, TO_INTEGER));
    cr_assert_not(accepts("IsCvt", empty, BF16_CONVERT));
    cr_assert_not(accepts("IsCvt", empty, FIRST_MFMA));
}

Test(softmax_rules, is_fma_wants_one_or_two_floats) {
    cr_assert(accepts("IsFMA", empty, FMA));
    cr_assert_not(accepts("IsFMA", empty, WIDE_FMA));
}

Test(softmax_rules, is_pipe_add_wants_a_scalar) {
    cr_assert(accepts("IsPipeAdd", empty, ADD));
    cr_assert_not(accepts("IsPipeAdd", empty, WIDE_ADD));
}

Test(softmax_rules, is_succ_of_prev_nth_group_wants_a_direct_use) {
    members held = {FMA, SHARED_EXP, NOBODY};
    cr_assert(accepts("IsSuccOfPrevNthGroup(2)", held, EXP));
    cr_assert(accepts("IsSuccOfPrevNthGroup(2)", empty, CONVERT));
    cr_assert_not(accepts("IsSuccOfPrevNthGroup(2)", held, CONVERT));
    cr_assert_not(accepts("IsSuccOfPrevNthGroup(1)", held, EXP));
}

Test(softmax_rules, is_reachable_from_prev_nth_group_takes_any_path) {
    members held = {FMA, NOBODY, NOBODY};
    cr_assert(accepts("IsReachableFromPrevNthGroup(2)", held, CHAIN_END));
    cr_assert(accepts("IsReachableFromPrevNthGroup(1)", held, CHAIN_START));
    cr_assert_not(accepts("IsReachableFromPrevNthGroup(2)", held, CHAIN_START));
}

Test(softmax_rules, occurs_at_or_after_node_counts_ops_that_are_not_free) {
    cr_assert(accepts("OccursAtOrAfterNode(7)", empty, SCALE));
    cr_assert_not(accepts("OccursAtOrAfterNode(7)", empty, WIDE_ADD));
}

Test(softmax_rules, is_exact_mfma_names_a_step_of_a_chain) {
    cr_assert(accepts("IsExactMFMA(1, 1)", empty, CHAIN_END));
    cr_assert_not(accepts("IsExactMFMA(1, 1)", empty, CHAIN_START));
    cr_assert_not(accepts("IsExactMFMA(0, 1)", empty, OTHER_CHAIN));
    cr_assert_not(accepts("IsExactMFMA(0, 0)", empty, FMA));
}

Test(softmax_rules, occurs_after_exp_excludes_the_first_exp) {
    cr_assert(accepts("OccursAfterExp", empty, SHARED_EXP));
    cr_assert_not(accepts("OccursAfterExp", empty, EXP));
}

Test(softmax_rules, enables_initial_mfma_looks_at_four) {
    cr_assert(accepts("EnablesInitialMFMA", empty, CONVERT));
    cr_assert_not(accepts("EnablesInitialMFMA", empty, LATE_MUL));
}

Test(transpose_rules, is_perm_for_dsw_keeps_to_one_store) {
    members held = {NOBODY, NOBODY, PERM};
    cr_assert(accepts("IsPermForDSW", held, SIBLING_PERM));
    cr_assert(accepts("IsPermForDSW", empty, OTHER_PERM));
    cr_assert_not(accepts("IsPermForDSW", held, OTHER_PERM));
    cr_assert_not(accepts("IsPermForDSW", empty, UNSTORED_PERM));
}

Test(transpose_rules, is_succ_of_prev_group_wants_an_edge) {
    members held = {NOBODY, PERM, NOBODY};
    cr_assert(accepts("IsSuccOfPrevGroup", held, WRITE));
    cr_assert(accepts("IsSuccOfPrevGroup", empty, OTHER_WRITE));
    cr_assert_not(accepts("IsSuccOfPrevGroup", held, OTHER_WRITE));
}

Test(transpose_rules, vmem_size_stops_at_128_bits) {
    members held = {NOBODY, NOBODY, RELOAD};
    cr_assert(accepts("VMEMSize", held, NARROW_LOAD));
    cr_assert(accepts("VMEMSize", empty, WIDE_LOAD));
    cr_assert_not(accepts("VMEMSize", held, WIDE_LOAD));
    cr_assert_not(accepts("VMEMSize", empty, WRITE));
}

Test(transpose_rules, shares_pred_finds_the_reload_of_a_permuted_register) {
    cr_assert(accepts("SharesPredWithPrevNthGroup(2)", (members){WRITE, NOBODY, NOBODY}, RELOAD));
    cr_assert_not(accepts("SharesPredWithPrevNthGroup(2)", (members){WRITE, NOBODY, NOBODY}, NARROW_LOAD));
    cr_assert_not(accepts("SharesPredWithPrevNthGroup(2)", (members){OTHER_WRITE, NOBODY, NOBODY}, RELOAD));
}

Test(rule_text, a_mistake_is_named) {
    static const char *const cases[][2] = {
        {"IsFma", "there is no rule called 'IsFma'"},
        {"IsFMA(1)", "the rule 'IsFMA' takes no numbers in parentheses"},
        {"IsCvt, IsExactMFMA(1)", "the rule 'IsExactMFMA' takes two numbers in parentheses"},
        {"EnablesNthMFMA(-1)", "the rule 'EnablesNthMFMA' takes one number in parentheses"},
        {"LessThanNSuccs(1, 2, 3)", "the rule 'LessThanNSuccs' takes one or two numbers in parentheses"},
        {"IsFMA IsCvt", "expected ',' before 'IsCvt'"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(cases); i++) {
        irk_buffer why = {.context = test_context()};
        cr_assert_not(irk_rules_check(cases[i][0], &why));
        cr_assert_str_eq(irk_buffer_text(&why), cases[i][1]);
        irk_buffer_free(&why);
    }
}
