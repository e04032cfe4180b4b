#include "passes/symbols/liveness.h"
#include "passes/symbols/passes.h"

static bool is_root(const irk_liveness *liveness, irk_op op) {
    return !irk_symbol_is_discardable(op, liveness->root);
}

static irk_status run(void *user, irk_op op, const irk_pass_arguments *arguments) {
    (void)user;
    (void)arguments;
    irk_liveness liveness = {.root = op, .is_root = is_root, .refuses_possible_tables = true};
    irk_status status = irk_require_symbol_table(op, "symbol-dce");
    return status == IRK_OK ? irk_erase_dead_symbols(&liveness, NULL, 0) : status;
}

const irk_pass irk_symbol_dce_pass = {.name = "symbol-dce", .run = run};
