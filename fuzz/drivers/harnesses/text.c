/* Any text is refused, or survives bytecode. A valid program also survives printing. */
#include "irkit/text.h"
#include "fuzz/drivers/harnesses/harness.h"
#include "irkit/verify.h"

static void check_printing(fuzz_run *run, irk_module *module, uint32_t flags, bool is_valid) {
    irk_buffer text = {.context = run->context};
    if (fuzz_succeeds(run, irk_module_print(module, flags, irk_buffer_sink, &text)) && is_valid) {
        irk_module *again = fuzz_read(run, irk_buffer_string(&text));
        fuzz_expect(run, again && irk_verify_module(again, 0) == IRK_OK, "a valid program's print is one");
        irk_module_destroy(again);
    }
    irk_buffer_free(&text);
}

void fuzz_one(fuzz_run *run, irk_string input) {
    irk_module *module = irk_string_starts_with(input, "ML") ? NULL : fuzz_read(run, input);
    if (module) {
        bool is_valid = fuzz_succeeds(run, irk_verify_module(module, 0));
        check_printing(run, module, 0, is_valid);
        check_printing(run, module, IRK_PRINT_GENERIC | IRK_PRINT_LOCATIONS, is_valid);
        if (is_valid) {
            fuzz_check_writing(run, module, irk_module_format(module), 0);
        }
    }
    irk_module_destroy(module);
}
