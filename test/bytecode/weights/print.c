#include "test/support/fixture.h"

static void check_elision(const char *option, int limit) {
    irk_string text = test_get_file(IRK_SOURCE_DIR "/test/bytecode/weights/elided.mlir");
    const char *flag = test_format("--mlir-elide-%s-if-larger=%d", option, limit);
    cr_assert_str_eq(test_run(text, "irkit print - %s", flag).out.data, test_mlir_opt(text, flag).data, "%s",
                     flag);
}

Test(print, leaves_out_the_constants_that_mlir_opt_does) {
    for (int limit = 0; limit <= 5; limit++) {
        check_elision("elementsattrs", limit);
    }
}

Test(print, leaves_out_the_resources_that_mlir_opt_does) {
    const int limits[] = {0, 4, 15, 16, 20, 21, 27, 28};
    for (size_t i = 0; i < IRK_COUNT_OF(limits); i++) {
        check_elision("resource-strings", limits[i]);
    }
}
