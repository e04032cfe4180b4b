/* Any script inside a program fails with an error or ends, and rolling it back restores the program's hash.
 */
#include "irkit/transform.h"

#include "fuzz/drivers/harnesses/harness.h"
#include "irkit/release.h"
#include "irkit/verify.h"

static void check_script(fuzz_run *run, irk_module *module, irk_op entry) {
    irk_hash before;
    irk_hash after;
    if (!entry.index || irk_module_hash(module, IRK_HASH_LOCATIONS, &before) != IRK_OK ||
        !irk_module_checkpoint(module)) {
        return;
    }
    if (fuzz_succeeds(run, irk_transform_run(irk_module_root(module), entry, NULL))) {
        fuzz_succeeds(run, irk_verify_module(module, IRK_VERIFY_ONLY_CHANGED));
    }
    irk_module_rollback(module);
    if (irk_module_hash(module, IRK_HASH_LOCATIONS, &after) == IRK_OK) {
        fuzz_expect(run, strcmp(before.hex, after.hex) == 0, "a rollback restores the hash");
    }
}

void fuzz_one(fuzz_run *run, irk_string input) {
    irk_module *module = fuzz_read(run, input);
    if (module && fuzz_succeeds(run, irk_module_raise_release(module))) {
        irk_op entry = irk_transform_find_entry(module, "__transform_main");
        check_script(run, module, entry.index ? entry : irk_transform_find_entry(module, NULL));
    }
    irk_module_destroy(module);
}
