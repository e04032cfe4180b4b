/* A libFuzzer harness for an MLIR compiler. It has no code for mutation: linking libirkit-libfuzzer gives
 * libFuzzer valid programs, and it needs no seed files.
 *
 *   clang -fsanitize=fuzzer,address harness.c -u LLVMFuzzerCustomMutator -lirkit-libfuzzer -lirkit
 *   ./a.out -max_len=8192
 *
 * irkit's own passes stand in for the compiler. Put yours in `compile`: with MLIR's C API that is
 * mlirModuleCreateParse, which also reads bytecode, and mlirPassManagerRunOnOp. */
#include <irkit/pass.h>
#include <irkit/verify.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Returns whether the input was a program. */
static bool compile(irk_context *context, const uint8_t *data, size_t size) {
    irk_module *module = NULL;
    bool is_program = size && irk_module_read(context, data, size, "input", 0, &module) == IRK_OK &&
                      irk_module_root(module).index && irk_verify_module(module, 0) == IRK_OK;
    if (is_program && irk_run_pipeline(irk_module_root(module), "canonicalize,cse") == IRK_OK &&
        irk_verify_module(module, 0) != IRK_OK) {
        (void)fputs("the passes broke a valid program\n", stderr);
        abort();
    }
    irk_module_destroy(module);
    return is_program;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static irk_context *context;
    static unsigned long program_count;
    if (!context) {
        context = irk_context_create(NULL, NULL);
    }
    if (context && compile(context, data, size) && ++program_count % 100 == 0) {
        (void)fprintf(stderr, "compiled %lu programs\n", program_count);
    }
    return 0;
}
