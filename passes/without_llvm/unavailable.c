/* Stands in for this folder in a build without LLVM. */
#include "ir/support/diagnostic.h"
#include "passes/llvm/compile.h"

static irk_status refuse(irk_context *context) {
    return irk_error(context, IRK_UNSUPPORTED, (irk_place){0},
                     "this irkit was built without LLVM: install llvm-22-dev and build it again");
}

irk_status irk_compile(irk_module *module, const char *cpu, irk_emission emission, irk_buffer *out) {
    (void)cpu;
    (void)emission;
    (void)out;
    return refuse(irk_module_context(module));
}

irk_status irk_execute(irk_module *module, const char *entry, char *const *arguments, uint32_t argument_count,
                       irk_buffer *out) {
    (void)entry;
    (void)arguments;
    (void)argument_count;
    (void)out;
    return refuse(irk_module_context(module));
}

irk_status irk_describe_llvm(irk_context *context, const char *cpu, irk_buffer *out) {
    (void)cpu;
    (void)out;
    return refuse(context);
}
