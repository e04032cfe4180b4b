/* Seeded scripts on the functions of random.mlir. Each marks its last op `root`, and lists the iterators of
 * that in `loops`. */
#include "test/passes/structured/kernels.h"

enum {
    SEED_COUNT = 12,
    MOST_LOOPS = 8,
};

typedef struct {
    irk_buffer text;
    uint64_t random;
    const char *loops;
    uint32_t step; /* %tN is the tile that step N made, and %lN its outermost loop. */
} writer;

static uint32_t roll(writer *script, uint32_t sides) {
    script->random = script->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(script->random >> 33U) % sides;
}

/* Returns how many are not 0. The first loop is always parallel. */
static uint32_t write_sizes(writer *script, bool is_parallel) {
    static const int sizes[] = {0, 0, 1, 2, 3, 4, 5, 16};
    uint32_t count = 0;
    for (uint32_t i = 0; script->loops[i]; i++) {
        int size =
            is_parallel && script->loops[i] == 'r' ? 0 : sizes[i ? roll(script, 8) : 2 + roll(script, 6)];
        irk_buffer_format(&script->text, "%s%d", i ? ", " : "[", size);
        count += size != 0;
    }
    irk_buffer_append_text(&script->text, "] ");
    return count;
}

static void write_order(writer *script, const char *keyword) {
    uint32_t order[MOST_LOOPS] = {0};
    uint32_t count = (uint32_t)strlen(script->loops);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = roll(script, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    irk_buffer_append_text(&script->text, keyword);
    for (uint32_t i = 0; i < count; i++) {
        irk_buffer_format(&script->text, "%s%u", i ? ", " : "[", order[i]);
    }
    irk_buffer_append_text(&script->text, "] ");
}

static void write_tiling(writer *script, bool may_fuse) {
    static const char *const ops[] = {"tile_using_for", "tile_using_forall", "tile_using_forall", "fuse",
                                      "fuse"};
    static const char *const options[] = {"", "", "", "{apply_cleanup}", "{apply_cleanup, use_forall}"};
    uint32_t kind = roll(script, may_fuse ? 5 : 3);
    bool is_parallel = kind != 0 && kind != 3;
    writer tail = *script;
    tail.text = (irk_buffer){.context = test_context()};
    uint32_t count = write_sizes(&tail, is_parallel);
    count = is_parallel ? 1 : count;
    if (!is_parallel) {
        write_order(&tail, kind ? "interchange " : "interchange = ");
    }
    script->random = tail.random;
    script->step++;
    irk_buffer_format(&script->text,
                      "%%t%u, %%l%u:%u = transform.structured.%s %%t%u %s %s%s : (!op) -> (!op", script->step,
                      script->step, count, ops[kind], script->step - 1,
                      kind == 2 ? "num_threads" : "tile_sizes", irk_buffer_text(&tail.text), options[kind]);
    for (uint32_t i = 0; i < count; i++) {
        irk_buffer_append_text(&script->text, ", !op");
    }
    irk_buffer_append_text(&script->text, ")\n");
    irk_buffer_free(&tail.text);
}

/* A producer that the loop does not use, or cannot take in, is refused, and that is as good. */
static void write_fusion(writer *script) {
    irk_buffer_format(&script->text,
                      "transform.sequence %%l%u#0 : !op failures(suppress) { ^bb0(%%loop: !op):\n"
                      "%%fused:2 = transform.structured.fuse_into_containing_op %%producers into %%loop : "
                      "(!op, !op) -> (!op, !op)\n}\n",
                      script->step);
}

static void write_patterns(writer *script) {
    static const char *const sets[] = {
        "canonicalization", "linalg.tiling_canonicalization", "scf.for_loop_canonicalization",
        "tensor.merge_consecutive_insert_extract_slice", "memref.fold_memref_alias_ops"};
    irk_buffer_append_text(&script->text, "transform.apply_patterns to %f {\n");
    for (size_t i = 0; i < IRK_COUNT_OF(sets); i++) {
        irk_buffer_append_text(&script->text,
                               roll(script, 2) ? test_format("transform.apply_patterns.%s\n", sets[i]) : "");
    }
    irk_buffer_append_text(&script->text, "} : !op\n");
}

static void write_sequence(writer *script, irk_op function) {
    bool is_on_tensors = irk_op_operand_count(irk_block_last_op(irk_op_entry_block(function, 0)));
    script->loops = text_attribute(function, "loops");
    script->step = 0;
    irk_buffer_format(
        &script->text,
        "transform.named_sequence @%s(%%f: !op {transform.readonly}) {\n"
        "%%t0 = transform.structured.match attributes {root} in %%f : (!op) -> !op\n"
        "%%producers = transform.structured.match attributes {producer} in %%f : (!op) -> !op\n",
        text_attribute(function, "sym_name"));
    write_tiling(script, is_on_tensors);
    if (roll(script, 2)) {
        write_fusion(script);
    }
    if (roll(script, 2)) {
        write_tiling(script, is_on_tensors);
    }
    if (roll(script, 2)) {
        irk_buffer_format(&script->text, "%%last = transform.structured.%s %%t%u : (!op) -> !op\n",
                          is_on_tensors ? "generalize" : "convert_to_loops", script->step);
    }
    write_patterns(script);
    irk_buffer_append_text(&script->text, "transform.yield\n}\n");
}

Test(structured, random_scripts_keep_results) {
    const char *text = read_cases("random.mlir").payload;
    const char *wanted = results_of(read_payload(text));
    for (uint64_t seed = 0; seed < SEED_COUNT; seed++) {
        irk_module *payload = read_payload(text);
        writer script = {.text.context = test_context(), .random = seed};
        FOR_EACH_KERNEL(function, payload) {
            write_sequence(&script, function);
        }
        const char *sequences = irk_buffer_text(&script.text);
        irk_module *parsed = read_script(sequences);
        FOR_EACH_KERNEL(function, payload) {
            cr_assert_eq(run_sequence(function, parsed, text_attribute(function, "sym_name")), IRK_OK,
                         "%s\n%s", test_diagnostics(), sequences);
        }
        assert_same_results(results_of(payload), wanted, sequences);
        irk_buffer_free(&script.text);
    }
}
