#include "fuzz/drivers/harnesses/harness.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MEMORY_LIMIT = 64 << 20,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void note_diagnostic(void *user, const irk_diagnostic *diagnostic) {
    fuzz_run *run = user;
    if (irk_diagnostic_severity(diagnostic) == IRK_ERROR) {
        run->error_count++;
        run->is_out_of_memory =
            run->is_out_of_memory || strstr(irk_diagnostic_message(diagnostic), "out of memory");
        (void)snprintf(run->last_error, sizeof run->last_error, "%s", irk_diagnostic_message(diagnostic));
    }
}

/* The context is kept from input to input, since parsing op definitions anew would take most of the time. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static irk_context *context;
    context = context ? context : irk_context_create(NULL, NULL);
    fuzz_run run = {.context = context};
    irk_context_set_memory_limit(context, MEMORY_LIMIT);
    irk_context_set_handler(context, note_diagnostic, &run);
    fuzz_one(&run, (irk_string){(const char *)data, size});
    if (run.spoils_context) {
        irk_context_destroy(context);
        context = NULL;
    }
    return 0;
}

void fuzz_expect(const fuzz_run *run, bool holds, const char *property) {
    if (!holds && !run->is_out_of_memory) {
        (void)fprintf(stderr, "This does not hold: %s\nThe last error: %s\n", property, run->last_error);
        abort();
    }
}

bool fuzz_succeeds(const fuzz_run *run, irk_status status) {
    fuzz_expect(run, status == IRK_OK || run->error_count, "a failure comes with an error");
    return status == IRK_OK;
}

irk_module *fuzz_read(fuzz_run *run, irk_string input) {
    irk_module *module = NULL;
    fuzz_succeeds(run, irk_module_read(run->context, input.data, input.size, "input", 0, &module));
    return module;
}

void fuzz_check_writing(fuzz_run *run, irk_module *module, uint32_t format, uint32_t flags) {
    irk_buffer bytes = {.context = run->context};
    irk_hash before;
    irk_hash after = {0};
    if (fuzz_succeeds(run, irk_module_write(module, format, flags, irk_buffer_sink, &bytes)) &&
        fuzz_succeeds(run, irk_module_hash(module, IRK_HASH_LOCATIONS, &before))) {
        irk_module *again = fuzz_read(run, irk_buffer_string(&bytes));
        fuzz_expect(run, again && irk_module_hash(again, IRK_HASH_LOCATIONS, &after) == IRK_OK,
                    "the output reads back");
        /* Another format, or a producer that names no release, may leave an op with another definition. */
        bool is_comparable =
            before.follows_content && format == irk_module_format(module) && irk_module_release(module);
        fuzz_expect(run, !is_comparable || strcmp(before.hex, after.hex) == 0,
                    "writing and reading is the identity");
        irk_module_destroy(again);
    }
    irk_buffer_free(&bytes);
}
