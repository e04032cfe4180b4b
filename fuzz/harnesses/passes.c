/* Each pass keeps a valid program valid. */
#include "fuzz/harnesses/harness.h"
#include "irkit/pass.h"
#include "irkit/verify.h"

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

void fuzz_one(fuzz_run *run, irk_string input) {
    irk_module *module = fuzz_read(run, input);
    if (module && irk_module_release(module) == 22 && irk_module_root(module).index &&
        fuzz_succeeds(run, irk_verify_module(module, 0))) {
        check_passes(run, module, input.size);
    }
    irk_module_destroy(module);
}
