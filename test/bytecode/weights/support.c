#include "test/bytecode/weights/support.h"

const char *run_quietly(const char *command) {
    test_result result = test_run(IRK_LITERAL(""), "%s", command);
    cr_assert(!result.status && !result.err.size, "%s: %s%s", command, result.out.data, result.err.data);
    return result.out.data;
}

void put_model(void) {
    QUIETLY("mlir-opt-22 --allow-unregistered-dialect " DATA "model.mlir --emit-bytecode -o in");
}
