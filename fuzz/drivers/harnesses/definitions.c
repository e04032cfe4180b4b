/* A definition file is refused, or its rows are safe to use. A program may follow it behind a form feed. */
#include "fuzz/drivers/harnesses/harness.h"
#include "irkit/definition.h"
#include "irkit/text.h"
#include "irkit/verify.h"

void fuzz_one(fuzz_run *run, irk_string input) {
    irk_string file = irk_string_split(&input, '\f');
    if (!fuzz_succeeds(run, irk_context_load_dialect(run->context, file.data, file.size, "dialect"))) {
        return;
    }
    run->spoils_context = true;
    irk_module *module = fuzz_read(run, input);
    irk_buffer text = {.context = run->context};
    if (module) {
        fuzz_succeeds(run, irk_module_print(module, 0, irk_buffer_sink, &text));
    }
    if (module && fuzz_succeeds(run, irk_verify_module(module, 0))) {
        fuzz_check_writing(run, module, irk_module_format(module), 0);
    }
    irk_buffer_free(&text);
    irk_module_destroy(module);
}
