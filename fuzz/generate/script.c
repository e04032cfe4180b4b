/* Transform scripts. Each step finds its own ops from the root, so none uses a handle that another consumed,
 * and a step that does not apply is passed over. The steps keep what the payload computes. */
#include "fuzz/generate/generator.h"

enum {
    OPS_PER_STEP = 10,
};

#define OPS "!transform.any_op"
#define OPS_TO_OPS " : (" OPS ") -> " OPS "\n"

/* Each makes %found of %matched. */
static const char *const moves[] = {
    "%found = transform.cast %matched : " OPS " to " OPS "\n",
    "%found = transform.get_parent_op %matched {deduplicate, allow_empty_results}" OPS_TO_OPS,
    "%found = transform.get_parent_op %matched {isolated_from_above, deduplicate}" OPS_TO_OPS,
    "%found = transform.get_producer_of_operand %matched[0]" OPS_TO_OPS,
    "%found = transform.merge_handles deduplicate %matched, %root : " OPS "\n",
    "%found = transform.select \"scf.for\" in %matched" OPS_TO_OPS,
    "%values = transform.get_result %matched[all] : (" OPS ") -> !transform.any_value\n"
    "%found = transform.get_defining_op %values : (!transform.any_value) -> " OPS "\n",
};

static const char *const function_steps[] = {
    "transform.apply_cse to %matched : " OPS "\n",
    "transform.apply_dce to %matched : " OPS "\n",
    "transform.apply_patterns to %matched { transform.apply_patterns.canonicalization } : " OPS "\n",
    "%same = transform.apply_registered_pass \"canonicalize\" to %matched" OPS_TO_OPS,
};

/* What is done to one op, `%op`, in each function. A number from 1 to 4 stands between the two parts of the
 * text, if there are two. */
typedef struct {
    const char *targets; /* As `structured.match` selects them. */
    const char *text[2];
    bool takes_next; /* Whether it also uses the next match, `%next`. */
} loop_step;

#define FOR "ops{[\"scf.for\"]}"
#define OUTER " attributes {fuzz.outer}"
#define FORALL "ops{[\"scf.forall\"]}"
#define FOR_OR_FORALL "ops{[\"scf.for\", \"scf.forall\"]}"
#define FOR_OR_AFFINE "ops{[\"scf.for\", \"affine.for\"]}"
#define ANY_LOOP "ops{[\"scf.for\", \"scf.forall\", \"scf.parallel\", \"scf.while\", \"affine.for\"]}"
#define ON_OPS " : " OPS "\n"
#define TO_TWO " -> (" OPS ", " OPS ")\n"
#define OF_FOR " : (!transform.op<\"scf.for\">)"
#define AS_FOR "%for = transform.cast %op : " OPS " to !transform.op<\"scf.for\">\n"

static const loop_step loop_steps[] = {
    {ANY_LOOP, .text = {"transform.apply_licm to %op" ON_OPS}},
    {ANY_LOOP, .text = {"transform.loop.promote_if_one_iteration %op" ON_OPS}},
    {FOR, .text = {"transform.loop.hoist_loop_invariant_subsets %op" ON_OPS}},
    {FOR_OR_AFFINE, .text = {"transform.loop.unroll %op {factor = ", "}" ON_OPS}},
    {FOR_OR_AFFINE OUTER, .text = {"transform.loop.unroll %op {factor = ", "}" ON_OPS}},
    {FOR, .text = {"transform.loop.unroll_and_jam %op {factor = ", "}" ON_OPS}},
    {FOR OUTER, .text = {"transform.loop.unroll_and_jam %op {factor = 2}" ON_OPS}},
    {FOR, .text = {AS_FOR "%most, %rest = transform.loop.peel %for" OF_FOR TO_TWO}},
    {FOR, .text = {AS_FOR "%one, %rest = transform.loop.peel %for {peel_front = true}" OF_FOR TO_TWO}},
    {FOR OUTER, .text = {"%new = transform.loop.coalesce %op" OPS_TO_OPS}},
    {FOR,
     .text = {AS_FOR "%new = transform.loop.pipeline %for {read_latency = ", "}" OF_FOR " -> " OPS "\n"}},
    {FOR OUTER,
     .text = {AS_FOR "%new = transform.loop.pipeline %for {iteration_interval = 4, read_latency = ",
              "}" OF_FOR " -> " OPS "\n"}},
    {FOR_OR_FORALL OUTER,
     {"%new = transform.loop.fuse_sibling %op into %next : (" OPS ", " OPS ") -> " OPS "\n"},
     true},
    {FOR_OR_FORALL OUTER,
     {"%new = transform.loop.fuse_sibling %next into %op : (" OPS ", " OPS ") -> " OPS "\n"},
     true},
    {"ops{[\"scf.for\", \"scf.execute_region\"]}",
     .text = {"%new, %call = transform.loop.outline %op {func_name = \"outlined\"} : (" OPS ")" TO_TWO}},
    {FORALL, .text = {"%rows, %columns = transform.loop.forall_to_for %op : (" OPS ")" TO_TWO}},
    {FORALL, .text = {"%new = transform.loop.forall_to_parallel %op" OPS_TO_OPS}},
    {"ops{[\"scf.parallel\"]}", .text = {"%new = transform.loop.parallel_for_to_nested_fors %op" OPS_TO_OPS}},
    {"ops{[\"scf.if\"]} attributes {fuzz.taken}",
     .text = {"transform.scf.take_assumed_branch %op : (" OPS ") -> ()\n"}},
};

static void add_match(irk_buffer *text, const char *name) {
    irk_buffer_format(text, "%%matched = transform.structured.match ops{[\"%s\"]} in %%root" OPS_TO_OPS,
                      name);
}

static void add_marking(irk_buffer *text, irk_choices *choices, uint32_t step) {
    static const char *const names[] = {"arith.addi",  "arith.constant", "arith.select", "func.call",
                                        "memref.load", "scf.for",        "scf.if",       "scf.yield"};
    add_match(text, IRK_CHOOSE_FROM(choices, names));
    irk_buffer_append_text(text, IRK_CHOOSE_FROM(choices, moves));
    irk_buffer_format(text,
                      "%%count = transform.num_associations %%found : (" OPS ") -> !transform.param<i64>\n"
                      "transform.annotate %%found \"fuzz.step%u\" = %%count : " OPS
                      ", !transform.param<i64>\n",
                      step);
}

/* A step that fails ends the inner sequence, and the outer one passes over that. */
static void open_attempt(irk_buffer *text) {
    irk_buffer_append_text(text, "transform.sequence %root : " OPS " failures(suppress) {\n"
                                 "^bb0(%outer: " OPS "):\n"
                                 "transform.sequence %outer : " OPS " failures(propagate) {\n"
                                 "^bb0(%inner: " OPS "):\n");
}

/* Loop transforms consume their handle, which must then hold no op inside another, so they take one match.
 * The split fails if there are too few. The function is added since mlir-opt 22 aborts on an empty handle. */
static void add_selection(irk_buffer *text, const loop_step *step, uint32_t skipped) {
    irk_buffer_format(text,
                      "%%matched = transform.structured.match %s in %%function" OPS_TO_OPS
                      "%%all = transform.merge_handles %%matched, %%function : " OPS "\n",
                      step->targets);
    for (uint32_t i = 0; i < skipped; i++) {
        irk_buffer_format(text, "%%skipped%u, ", i);
    }
    uint32_t count = skipped + 1 + step->takes_next;
    irk_buffer_format(text,
                      "%%op, %s%%others = transform.split_handle %%all {overflow_result = %u, "
                      "pass_through_empty_handle = false} : (" OPS ") -> (" OPS,
                      step->takes_next ? "%next, " : "", count);
    for (uint32_t i = 0; i < count; i++) {
        irk_buffer_append_text(text, ", " OPS);
    }
    irk_buffer_append_text(text, ")\n");
}

static void add_loop_step(irk_buffer *text, irk_choices *choices, uint32_t number) {
    const loop_step *step = &IRK_CHOOSE_FROM(choices, loop_steps);
    irk_buffer_format(text,
                      "%%functions%u = transform.structured.match ops{[\"func.func\"]} in %%root" OPS_TO_OPS
                      "transform.foreach %%functions%u : " OPS " {\n^bb0(%%function: " OPS "):\n",
                      number, number);
    open_attempt(text);
    add_selection(text, step, irk_one_in(choices, 3) ? 1 + irk_choose(choices, 2) : 0);
    irk_buffer_append_text(text, step->text[0]);
    if (step->text[1]) {
        irk_buffer_format(text, "%u%s", 1 + irk_choose(choices, 4), step->text[1]);
    }
    irk_buffer_append_text(text, "}\n}\n}\n");
}

static void add_step(irk_buffer *text, irk_choices *choices, uint32_t step) {
    uint32_t way = irk_choose(choices, 8);
    if (way > 1) {
        add_loop_step(text, choices, step);
        return;
    }
    open_attempt(text);
    if (way == 0) {
        add_marking(text, choices, step);
    } else {
        add_match(text, "func.func");
        irk_buffer_append_text(text, IRK_CHOOSE_FROM(choices, function_steps));
    }
    irk_buffer_append_text(text, "}\n}\n");
}

irk_status irk_generate_script(irk_module *module, irk_choices *choices, uint32_t op_count) {
    irk_buffer text = {.context = module->context};
    irk_buffer_append_text(&text, "module attributes {transform.with_named_sequence} {\n"
                                  "transform.named_sequence @__transform_main(%root: " OPS
                                  " {transform.readonly}) {\n");
    for (uint32_t step = 0; step <= op_count / OPS_PER_STEP && !text.failed; step++) {
        add_step(&text, choices, step);
    }
    irk_buffer_append_text(&text, "transform.yield\n}\n}\n");

    irk_module *parsed = NULL;
    irk_status status = irk_read_generated(&text, &parsed);
    if (status == IRK_OK) {
        irk_op empty = irk_module_root(module);
        irk_op_clone(irk_module_root(parsed), irk_before(empty), NULL);
        irk_op_erase(empty);
        status = irk_module_status(module);
    }
    irk_module_destroy(parsed);
    irk_buffer_free(&text);
    return status;
}
