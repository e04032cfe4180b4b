/* Each pass keeps a valid program valid. An input that starts with 'G' instead steers the generator, and its
 * program must also give the same result before and after, as LLVM runs it. */
#include "fuzz/drivers/harnesses/harness.h"
#include "irkit/fuzz.h"
#include "irkit/pass.h"
#include "irkit/verify.h"
#include "passes/llvm/compile.h"

enum {
    GENERATED_OP_COUNT = 60,
};

static void check_passes(fuzz_run *run, irk_module *module, size_t first) {
    static const char *const passes[] = {"inline", "canonicalize", "loop-invariant-code-motion", "cse",
                                         "symbol-dce"};
    for (size_t i = 0; i < IRK_COUNT_OF(passes); i++) {
        const char *pass = passes[(first + i) % IRK_COUNT_OF(passes)];
        if (!fuzz_succeeds(run, irk_run_pass(irk_module_root(module), pass, NULL))) {
            return;
        }
        fuzz_expect(run, irk_verify_module(module, 0) == IRK_OK, pass);
    }
    fuzz_check_writing(run, module, irk_module_format(module), 0);
}

static void check_results(fuzz_run *run, irk_string bytes) {
    irk_generate_options options = {
        .mode = IRK_GENERATE_DEFINED, .bytes = bytes, .op_count = GENERATED_OP_COUNT};
    irk_module *module = NULL;
    irk_buffer before = {.context = run->context};
    irk_buffer after = {.context = run->context};
    fuzz_expect(run, irk_generate(run->context, &options, &module) == IRK_OK, "any bytes give a program");
    if (module) {
        fuzz_expect(run, irk_execute(module, "main", NULL, 0, &before) == IRK_OK, "a generated program runs");
        check_passes(run, module, bytes.size);
        irk_execute(module, "main", NULL, 0, &after);
        fuzz_expect(run, irk_string_equal(irk_buffer_string(&before), irk_buffer_string(&after)),
                    "passes keep results");
    }
    irk_buffer_free(&before);
    irk_buffer_free(&after);
    irk_module_destroy(module);
}

void fuzz_one(fuzz_run *run, irk_string input) {
    if (irk_string_starts_with(input, "G")) {
        check_results(run, input);
        return;
    }
    irk_module *module = fuzz_read(run, input);
    if (module && irk_module_release(module) == 22 && irk_module_root(module).index &&
        fuzz_succeeds(run, irk_verify_module(module, 0))) {
        check_passes(run, module, input.size);
    }
    irk_module_destroy(module);
}
