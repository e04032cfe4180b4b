/* Padding, promotion, partial reductions and vectorization keep the results of each function.
 *
 * Its `has` lists what it must hold afterwards: a number and the name of an op, or a piece of its text. */
#include <ctype.h>

#include "irkit/verify.h"
#include "test/passes/structured/kernels.h"

enum {
    SEED_COUNT = 8,
    MOST_LOOPS = 3,
};

static uint32_t count_inside(irk_op function, const char *name) {
    uint32_t count = 0;
    IRK_WALK_PRE_ORDER(op, function) {
        count += irk_op_is(op, name);
    }
    return count;
}

static void check_contents(irk_op function, const char *module_text) {
    const char *name = text_attribute(function, "sym_name");
    const char *start = strchr(strstr(module_text, test_format("@%s(", name)), '\n');
    const char *text = test_format("%.*s", (int)(strstr(start, "\n  }") - start), start);
    for (irk_string rest = irk_string_of(text_attribute(function, "has")); rest.size;) {
        irk_string piece = irk_string_split(&rest, ',');
        const char *wanted = test_format("%.*s", IRK_SPELL(piece)) + (piece.data[0] == ' ');
        bool holds = isdigit(wanted[0]) ? count_inside(function, wanted + 2) == (uint32_t)(wanted[0] - '0')
                                        : strstr(text, wanted) != NULL;
        cr_expect(holds, "@%s lacks %s:%s", name, wanted, text);
    }
}

static irk_module *transformed(case_file cases) {
    irk_module *payload = read_payload(cases.payload);
    irk_module *script = read_script(cases.sequences);
    FOR_EACH_KERNEL(function, payload) {
        const char *name = text_attribute(function, "sym_name");
        cr_assert_eq(run_sequence(function, script, name), IRK_OK, "@%s: %s\n%s", name, test_diagnostics(),
                     cases.sequences);
    }
    cr_assert_eq(irk_verify_module(payload, 0), IRK_OK, "%s", test_diagnostics());
    return payload;
}

static irk_module *checked(case_file cases) {
    irk_module *payload = transformed(cases);
    const char *text = test_mlir_opt(test_write(payload), "").data;
    FOR_EACH_KERNEL(function, payload) {
        check_contents(function, text);
    }
    return payload;
}

static void check_cases(const char *name) {
    case_file cases = read_cases(name);
    assert_same_results(results_of(checked(cases)), results_of(read_payload(cases.payload)), name);
}

Test(structured, padding_and_promotion_keep_results) {
    check_cases("operands.mlir");
}

Test(structured, partial_reductions_keep_results) {
    check_cases("reductions.mlir");
}

Test(structured, vectorization_keeps_results) {
    check_cases("vectors.mlir");
}

Test(structured, patterns_on_vectors_keep_results) {
    check_cases("vector_patterns.mlir");
}

Test(structured, splitting_a_loop_keeps_results) {
    check_cases("split.mlir");
}

Test(structured, scalable_vectors_and_gpu_buffers_have_their_types) {
    checked(read_cases("other_targets.mlir"));
}

static uint32_t roll(uint64_t *random, uint32_t sides) {
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*random >> 33U) % sides;
}

static void append_instance(irk_buffer *out, const char *text, uint32_t seed, uint64_t *random) {
    static const char letters[] = "MNK";
    uint32_t sizes[MOST_LOOPS];
    bool is_dynamic[MOST_LOOPS];
    for (uint32_t i = 0; i < MOST_LOOPS; i++) {
        sizes[i] = 1 + roll(random, 7);
        is_dynamic[i] = roll(random, 2);
    }
    for (const char *at = strchr(text, '\n'); *at; at++) {
        if (*at != '$' && *at != '#') {
            irk_buffer_format(out, "%c", *at);
        } else if (*++at == 'S') {
            irk_buffer_format(out, "%u", seed);
        } else {
            ptrdiff_t i = strchr(letters, *at) - letters;
            const char *size = test_format("%u", sizes[i]);
            const char *entry = is_dynamic[i] ? test_format("%s, ", size) : "";
            size = is_dynamic[i] ? "?" : size;
            irk_buffer_append_text(out, at[-1] == '$' ? size : entry);
        }
    }
}

/* `sizes` has a digit for each loop. */
static const char *list_of(const char *sizes) {
    const char *list = "";
    for (const char *size = sizes; *size; size++) {
        list = test_format("%s%s%c", list, size == sizes ? "" : ", ", *size);
    }
    return list;
}

/* Each takes %tile, whose loops run at most 4 times, and leaves %last. */
static const char *step_on_tensors(const char *loops, uint64_t *random) {
    int count = (int)strlen(loops);
    const char *zeros = test_format("%.*s", count - 1, "00");
    const char *padding = test_format(
        "pad %%tile pad_to_multiple_of [%s] {padding_dimensions = [%s]} : (!op) -> (!op, !op, !op)\n",
        list_of(test_format("%.*s", count, roll(random, 2) ? "124" : "244")),
        list_of(test_format("%.*s", count, "012")));
    uint32_t kind = roll(random, 4);
    if (kind == 0) {
        return test_format("%%last, %%others:2 = transform.structured.%s", padding);
    }
    if (kind == 1) {
        return test_format(
            "%%padded:3 = transform.structured.%s"
            "%%parts:3, %%merge = transform.structured.split_reduction %%padded#0 {split_factor = 2, "
            "insert_split_dimension = %u%s} : (!op) -> (!op, !op, !op, !op)\n",
            padding, roll(random, (uint32_t)count), roll(random, 2) ? ", inner_parallel" : "");
    }
    return test_format("%%fill, %%last, %%others:2 = transform.structured.tile_reduction_using_%s = [%s, %u] "
                       ": (!op) -> (!op, !op, !op, !op)\n",
                       kind == 2 ? "for %tile by tile_sizes" : "forall %tile by num_threads", list_of(zeros),
                       1 + roll(random, 3));
}

static void append_sequence(irk_buffer *out, irk_op function, uint64_t *random) {
    const char *loops = text_attribute(function, "loops");
    char sizes[MOST_LOOPS + 1] = {0};
    for (size_t i = 0; loops[i]; i++) {
        sizes[i] = (char)('1' + roll(random, 4));
    }
    bool is_on_tensors = irk_op_operand_count(irk_block_last_op(irk_op_entry_block(function, 0)));
    const char *step = is_on_tensors
                           ? step_on_tensors(loops, random)
                           : test_format("%%last = transform.structured.promote %%tile {%s} : (!op) -> !op\n",
                                         roll(random, 2) ? "use_full_tiles_by_default" : "");
    irk_buffer_format(out,
                      "transform.named_sequence @%s(%%f: !op {transform.readonly}) {\n"
                      "%%op = transform.structured.match interface{LinalgOp} in %%f : (!op) -> !op\n"
                      "%%tile, %%loops:%zu = transform.structured.tile_using_for %%op tile_sizes [%s] : "
                      "(!op) -> (!op%.*s)\n%s",
                      text_attribute(function, "sym_name"), strlen(loops), list_of(sizes),
                      (int)(strlen(loops) * strlen(", !op")), ", !op, !op, !op", step);
    if (strstr(step, "%last") && roll(random, 3)) {
        irk_buffer_format(out, "transform.structured.vectorize %%last vector_sizes [%s] {%s} : !op\n",
                          list_of(test_format("%.*s", (int)strlen(loops), "444")),
                          roll(random, 2) ? "create_named_contraction" : "");
    }
    irk_buffer_append_text(out, "transform.yield\n}\n");
}

Test(structured, rewrites_keep_results_at_random_sizes) {
    irk_buffer functions = {.context = test_context()};
    irk_buffer sequences = {.context = test_context()};
    uint64_t random = 1;
    for (uint32_t seed = 0; seed < SEED_COUNT; seed++) {
        append_instance(&functions, read_cases("random_sizes.mlir").payload, seed, &random);
    }
    irk_module *original = read_payload(irk_buffer_text(&functions));
    FOR_EACH_KERNEL(function, original) {
        append_sequence(&sequences, function, &random);
    }
    case_file cases = {irk_buffer_text(&functions), irk_buffer_text(&sequences)};
    assert_same_results(results_of(transformed(cases)), results_of(original), cases.sequences);
    irk_buffer_free(&functions);
    irk_buffer_free(&sequences);
}
