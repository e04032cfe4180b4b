#include "ir/ops/properties.h"
#include "test/passes/amdgpu/kernel.h"

static const char reads_then_mfmas[] = "%l0 = vector.load %s[%i] : !lds, !h4\n"
                                       "%l1 = vector.load %s[%i] : !lds, !h4\n"
                                       "%l2 = vector.load %s[%i] : !lds, !h4\n"
                                       "%l3 = vector.load %s[%i] : !lds, !h4\n"
                                       "%l4 = vector.load %s[%i] : !lds, !h4\n"
                                       "%l5 = vector.load %s[%i] : !lds, !h4\n" MFMA("%m0", "%l0", "%acc")
                                           MFMA("%m1", "%l2", "%m0") MFMA("%m2", "%l3", "%m1");

static irk_op scheduled(const char *body, const char *yielded, irk_schedule_options options) {
    irk_module *module = test_compile(kernel_text(body, yielded));
    irk_op loop = test_find(module, "scf.for");
    cr_assert_eq(irk_schedule_loop(loop, &options, NULL), IRK_OK, "%s", test_diagnostics());
    TEST_ASSERT_LACKS(test_generic(test_write(module)), "rocdl.sched.group.barrier");
    return loop;
}

static const char *letters(const char *strategy, const char *body) {
    return loop_letters(scheduled(body, NULL, (irk_schedule_options){.strategy = strategy}));
}

static void assert_refused(const char *strategy, const char *body, const char *cause) {
    irk_module *module = test_compile(kernel_text(body, NULL));
    irk_string before = test_write(module);
    irk_schedule_options options = {.strategy = strategy};
    cr_assert_eq(irk_schedule_loop(test_find(module, "scf.for"), &options, NULL), IRK_FAILED);
    TEST_ASSERT_CONTAINS(test_diagnostics(), cause);
    cr_assert(irk_string_equal(test_write(module), before), "the splitting must be undone");
}

Test(strategies, small_gemm_alternates_two_accesses_with_an_mfma) {
    cr_assert_str_eq(letters("small-gemm", reads_then_mfmas), "rrMrrMrrM");
}

Test(strategies, single_wave_puts_mfmas_between_reads_writes_and_reloads) {
    static const char rest[] =
        MFMA("%m3", "%l1", "%m2") MFMA("%m4", "%l4", "%m3") MFMA("%m5", "%l5", "%m4") //
        "%perm = vector.shuffle %v, %v [0, 2] : !h8, !h8\n"
        "vector.store %perm, %t[%i] : !lds, vector<2xf16>\n"
        "%next = vector.load %g[%i] : !global, !h8\n";
    irk_op loop = scheduled(test_format("%s%s", reads_then_mfmas, rest), "%x, %a, %m5, %w, %next",
                            (irk_schedule_options){.strategy = "single-wave"});
    cr_assert_str_eq(loop_letters(loop), "rrrrMrMrMMwMLM");
}

Test(strategies, exp_simple_alternates_an_exp_with_an_mfma) {
    const char *body = "%e = math.exp2 %acc : !acc\n" MFMA("%m0", "%a", "%acc") MFMA("%m1", "%a", "%m0")
        MFMA("%m2", "%a", "%m1") MFMA("%m3", "%a", "%m2");
    cr_assert_str_eq(letters("exp-simple", body), "TMTMTMTM");
}

Test(strategies, exp_interleave_runs_exps_two_rounds_ahead) {
    irk_schedule_options options = {.strategy = "exp-interleave"};
    cr_assert_str_eq(loop_letters_among(scheduled(attention_body(32, 2), NULL, options), "TM"),
                     "T"
                     "TTTTTTTT"
                     "MTTMTTMTTMTTMTTMTTMTTMTTMTTMTTMTTMTT"
                     "MMMM");
    const char *wide = loop_letters_among(scheduled(attention_body(64, 4), NULL, options), "TM");
    cr_assert(irk_string_starts_with(irk_string_of(wide), "TTTTTTTTTMMTTMMTT"), "%s", wide);
}

Test(strategies, exp_interleave_says_why_it_does_not_apply) {
    assert_refused("exp-interleave", reads_then_mfmas, "no exp feeds an MFMA through a conversion");
    assert_refused("exp-interleave", attention_body(16, 2), "16 exps feed 2 MFMAs each");
}

Test(hints, groups_are_filled_in_the_order_written) {
    const char *hints = "rocdl.sched.group.barrier 256, 1, 0\nrocdl.sched.group.barrier 8, 1, 0\n"
                        "rocdl.sched.group.barrier 256, 3, 0\nrocdl.sched.group.barrier 8, 2, 0\n"
                        "rocdl.sched.group.barrier 256, 2, 0\n";
    cr_assert_str_eq(letters("hints", test_format("%s%s", reads_then_mfmas, hints)), "rMrrrMMrr");
    cr_assert_str_eq(test_diagnostics(), "");
}

Test(hints, a_group_that_dependences_forbid_is_named) {
    const char *body = "%l = vector.load %s[%i] : !lds, !h4\n" MFMA("%m", "%l", "%acc") //
        "rocdl.sched.group.barrier 8, 1, 0\nrocdl.sched.group.barrier 256, 1, 0\n";
    cr_assert_str_eq(letters("hints", body), "rM");
    TEST_ASSERT_CONTAINS(test_diagnostics(),
                         ":18:1: warning: group 1 (mask 0x100, size 1, sync id 0) is not met: "
                         "dependences put one of its ops before one of an earlier group");
    TEST_ASSERT_LACKS(test_diagnostics(), "group 0");
}

Test(hints, a_group_takes_only_ops_from_above_it) {
    letters("hints",
            MFMA("%m0", "%a", "%acc") "rocdl.sched.group.barrier 8, 2, 0\n" MFMA("%m1", "%a", "%m0"));
    TEST_ASSERT_CONTAINS(test_diagnostics(), "only 1 of its 2 ops could join it");
}

Test(hints, iglp_opt_names_a_strategy) {
    cr_assert_str_eq(letters("hints", test_format("rocdl.iglp.opt 0\n%s", reads_then_mfmas)), "rrMrrMrrM");
    assert_refused("hints", "rocdl.iglp.opt 2\n", "asks for exp-interleave, but no exp feeds");
    assert_refused("hints", "rocdl.iglp.opt 9\n", "'rocdl.iglp.opt 9' names no strategy");
    assert_refused("hints", "rocdl.iglp.opt 0\nrocdl.sched.group.barrier 8, 1, 0\n", "cannot be mixed");
    assert_refused("hints", reads_then_mfmas, "the loop has no 'rocdl.sched.group.barrier'");
}

Test(search, only_the_classes_in_the_mask_cross_a_sched_barrier) {
    const char *above = MFMA("%m0", "%a", "%acc") MFMA("%m1", "%a", "%m0");
    const char *below = "%l = vector.load %s[%i] : !lds, !h4\n" MFMA("%m2", "%l", "%m1");
    cr_assert_str_eq(letters(NULL, test_format("%srocdl.sched.barrier 0\n%s", above, below)), "MMrM");
    cr_assert_str_eq(letters(NULL, test_format("%srocdl.sched.barrier 512\n%s", above, below)), "MMrM");
    cr_assert_str_eq(letters(NULL, test_format("%srocdl.sched.barrier 128\n%s", above, below)), "rMMM");
}

/* The mask of each pin, and a dot for every other op. */
static const char *pins(const char *body) {
    const char *text = "";
    IRK_FOR_EACH_OP(
        op, irk_op_entry_block(scheduled(body, NULL, (irk_schedule_options){.strategy = "small-gemm"}), 0)) {
        int64_t mask = irk_op_integer(op, "mask", -1);
        text = mask < 0 ? test_format("%s.", text) : test_format("%s%d", text, (int)mask);
    }
    return text;
}

Test(search, each_mfma_and_access_is_pinned_on_both_sides) {
    cr_assert_str_eq(pins("%l = vector.load %s[%i] : !lds, !h4\n" MFMA("%m", "%l", "%acc")), "0.0.0.");
}

Test(search, the_last_mfmas_let_the_latch_pass) {
    cr_assert_str_eq(pins(MFMA("%m0", "%a", "%acc") MFMA("%m1", "%a", "%m0") MFMA("%m2", "%a", "%m1")),
                     "0.6.6..");
}

Test(search, the_register_budget_holds_loads_back) {
    /* All 48 loads at once would take 192 registers, and the kernel's LDS leaves room for 128. */
    const char *loads = "";
    const char *stores = "";
    for (int i = 0; i < 48; i++) {
        loads = test_format("%s%%l%d = vector.load %%g[%%i] : !global, !h8\n", loads, i);
        stores = test_format("%svector.store %%l%d, %%s[%%i] : !lds, !h8\n", stores, i);
    }
    irk_module *module = test_compile(kernel_text(test_format("%s%s", loads, stores), NULL));
    irk_schedule_result result;
    cr_assert_eq(irk_schedule_loop(test_find(module, "scf.for"), NULL, &result), IRK_OK);
    int in_flight = 0;
    int most = 0;
    for (const char *letter = loop_letters(test_find(module, "scf.for")); *letter; letter++) {
        in_flight += *letter == 'L' ? 1 : -1;
        most = IRK_MAX(most, in_flight);
    }
    cr_assert_leq(result.registers, 128);
    cr_assert(most >= 8 && 4 * most <= 128 - 27, "%d loads are in flight beside 27 carried registers", most);
}

Test(search, other_ops_and_bad_options_are_refused) {
    irk_module *module = test_compile(kernel_text(reads_then_mfmas, NULL));
    irk_op loop = test_find(module, "scf.for");
    const irk_schedule_group group = {IRK_CLASS_MFMA, 1, 0, "IsNothing"};
    cr_assert_eq(irk_schedule_loop(irk_op_parent(loop), NULL, NULL), IRK_INVALID);
    cr_assert_eq(irk_schedule_loop(loop, &(irk_schedule_options){.cpu = "gfx1100"}, NULL), IRK_UNSUPPORTED);
    cr_assert_eq(irk_schedule_loop(loop, &(irk_schedule_options){.groups = &group, .group_count = 1}, NULL),
                 IRK_INVALID);
    TEST_ASSERT_CONTAINS(test_diagnostics(), "'gpu.func' op cannot be scheduled");
    TEST_ASSERT_CONTAINS(
        test_diagnostics(),
        "no machine table for the GPU 'gfx1100'; there are tables for gfx90a, gfx942, gfx950");
    TEST_ASSERT_CONTAINS(test_diagnostics(), "there is no rule called 'IsNothing' (in group 0)");
}
