/* Bytes that look like JAX's flatbuffer are refused, or can be written, opened and given another version. */
#include "bytecode/format/exported.h"
#include "fuzz/drivers/harnesses/harness.h"
#include "irkit/stablehlo.h"
#include "irkit/verify.h"

static void check_version(fuzz_run *run, irk_module *module, irk_string version) {
    if (fuzz_succeeds(run, irk_artifact_open(module)) && fuzz_succeeds(run, irk_verify_module(module, 0)) &&
        fuzz_succeeds(run, irk_module_to_artifact(module, version, 0))) {
        fuzz_check_writing(run, module, irk_artifact_format(version), IRK_WRITE_CANONICAL);
    }
}

void fuzz_one(fuzz_run *run, irk_string input) {
    static const char *const versions[] = {"0.9.0", "0.20.0", "1.4.0", "1.9.0", "1.13.0"};
    irk_module *module = irk_is_exported(input) ? fuzz_read(run, input) : NULL;
    if (module) {
        fuzz_check_writing(run, module, irk_module_format(module), 0);
        check_version(run, module, irk_string_of(versions[input.size % IRK_COUNT_OF(versions)]));
    }
    irk_module_destroy(module);
}
