/* Transform scripts. Each step finds its own ops from the root, so none uses a handle that another consumed,
 * and a step that does not apply is passed over. The steps keep what the payload computes. */
#include "fuzz/generate/generator.h"

enum {
    OPS_PER_STEP = 5,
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

/* Loop transforms consume their handle, which must then hold no op inside another: they take the first loop,
 * an innermost one. The split fails if there is none, since mlir-opt 22 aborts on passing an empty handle. */
static const char first_loop[] =
    "%all = transform.merge_handles %matched, %root : " OPS "\n"
    "%loop, %others = transform.split_handle %all {overflow_result = 1, pass_through_empty_handle = false}"
    " : (" OPS ") -> (!transform.op<\"scf.for\">, " OPS ")\n";

static const char *const loop_steps[] = {
    "transform.apply_licm to %loop : !transform.op<\"scf.for\">\n",
    "transform.loop.promote_if_one_iteration %loop : !transform.op<\"scf.for\">\n",
    "transform.annotate %loop \"fuzz.loop\" : !transform.op<\"scf.for\">\n",
    "%most, %rest = transform.loop.peel %loop : (!transform.op<\"scf.for\">) -> (" OPS ", " OPS ")\n",
    "transform.loop.unroll %loop {factor = 2} : !transform.op<\"scf.for\">\n",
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

static void add_step(irk_buffer *text, irk_choices *choices, uint32_t step) {
    irk_buffer_append_text(text, "transform.sequence %root : " OPS " failures(suppress) {\n"
                                 "^bb0(%outer: " OPS "):\n"
                                 "transform.sequence %outer : " OPS " failures(propagate) {\n"
                                 "^bb0(%inner: " OPS "):\n");
    switch (irk_choose(choices, 3)) {
    case 0:
        add_marking(text, choices, step);
        break;
    case 1:
        add_match(text, "func.func");
        irk_buffer_append_text(text, IRK_CHOOSE_FROM(choices, function_steps));
        break;
    default:
        add_match(text, "scf.for");
        irk_buffer_append_text(text, first_loop);
        irk_buffer_append_text(text, IRK_CHOOSE_FROM(choices, loop_steps));
    }
    irk_buffer_append_text(text, "}\n}\n");
}

irk_status irk_generate_script(irk_module *module, irk_choices *choices, uint32_t op_count) {
    irk_buffer text = {.context = module->context};
    irk_buffer_append_text(&text, "module attributes {transform.with_named_sequence} {\n"
                                  "transform.named_sequence @__transform_main(%root: " OPS
                                  " {transform.readonly}) {\n");
    for (uint32_t step = 0; step <= op_count / (OPS_PER_STEP + 2) && !text.failed; step++) {
        add_step(&text, choices, step);
    }
    irk_buffer_append_text(&text, "transform.yield\n}\n}\n");

    /* A module borrows its text, so the caller gets a copy. */
    irk_module *parsed = NULL;
    irk_status status = text.failed
                            ? IRK_NO_MEMORY
                            : irk_module_read(module->context, text.data, text.size, "generated", 0, &parsed);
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
