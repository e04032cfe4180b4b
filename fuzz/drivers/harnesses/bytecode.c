/* Any bytes are refused, or can be written in each way, converted, verified and printed. */
#include "fuzz/drivers/harnesses/harness.h"
#include "ir/ops/body.h"
#include "irkit/release.h"
#include "irkit/text.h"
#include "irkit/verify.h"

static void check_edit(fuzz_run *run, irk_module *module) {
    IRK_WALK_PRE_ORDER(op, irk_module_root(module)) {
        irk_op_set_attribute(op, IRK_LITERAL("fuzz.mark"), irk_unit_attribute(module));
    }
    fuzz_check_writing(run, module, irk_module_format(module), 0);
}

void fuzz_one(fuzz_run *run, irk_string input) {
    static const uint32_t releases[] = {16, 17, 19, 20, 21, 23};
    irk_module *module = irk_string_starts_with(input, "ML") ? fuzz_read(run, input) : NULL;
    if (!module) {
        return;
    }
    fuzz_check_writing(run, module, irk_module_format(module), IRK_WRITE_CANONICAL);
    fuzz_check_writing(run, module, (uint32_t)(input.size % (IRK_NEWEST_FORMAT + 1)), IRK_WRITE_ALLOW_LOSSY);
    check_edit(run, module);
    irk_buffer text = {.context = run->context};
    if (fuzz_succeeds(run, irk_module_raise_release(module))) {
        fuzz_succeeds(run, irk_verify_module(module, 0));
        fuzz_succeeds(run, irk_module_print(module, IRK_PRINT_LOCATIONS, irk_buffer_sink, &text));
        fuzz_succeeds(run,
                      irk_module_convert_release(module, releases[input.size % IRK_COUNT_OF(releases)], 0));
    }
    irk_buffer_free(&text);
    irk_module_destroy(module);
}
