/* Any bytes are refused as a program's weights, or join it to a valid program. */
#include "fuzz/drivers/harnesses/harness.h"
#include "irkit/verify.h"
#include "irkit/weights.h"

/* The seed is what `weights split --min-size 1` makes of this. */
static const char model[] = "memref.global @table : memref<2x2xf32> = dense<[[1.0, 2.0], [3.0, 4.0]]>\n"
                            "%mask = arith.constant dense<[true, false, true]> : tensor<3xi1>\n"
                            "%odd = arith.constant dense<[1, -2]> : tensor<2xi24>\n";

static const irk_weights_settings settings = {.min_size = 1};

static void split_model(fuzz_run *run, irk_buffer *program) {
    irk_buffer weights = {.context = run->context};
    irk_module *whole = fuzz_read(run, irk_string_of(model));
    fuzz_expect(run,
                whole && irk_weights_split(whole, &settings, irk_buffer_sink, program, irk_buffer_sink,
                                           &weights) == IRK_OK,
                "the model splits");
    irk_module_destroy(whole);
    irk_buffer_free(&weights);
}

void fuzz_one(fuzz_run *run, irk_string input) {
    irk_buffer program = {.context = run->context};
    irk_buffer joined = {.context = run->context};
    split_model(run, &program);
    irk_module *bare = fuzz_read(run, irk_buffer_string(&program));
    if (bare &&
        fuzz_succeeds(run, irk_weights_join(bare, &settings, input, "weights", irk_buffer_sink, &joined))) {
        irk_module *whole = fuzz_read(run, irk_buffer_string(&joined));
        fuzz_expect(run, whole && irk_verify_module(whole, 0) == IRK_OK, "the joined program is valid");
        irk_module_destroy(whole);
    }
    irk_module_destroy(bare);
    irk_buffer_free(&joined);
    irk_buffer_free(&program);
}
