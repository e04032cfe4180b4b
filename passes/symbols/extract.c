#include "ir/ops/require.h"
#include "ir/symbols/linkage.h"
#include "irkit/link.h"
#include "passes/symbols/liveness.h"

/* In a nested table, ops without a name are part of what the table is. */
static bool is_root(const irk_liveness *liveness, irk_op op) {
    if (irk_op_has_trait(op, IRK_TRAIT_TERMINATOR)) {
        return true;
    }
    irk_op table = irk_op_parent(op);
    if (IRK_SAME(table, liveness->root)) {
        /* A table with no name is a program of its own, which nothing here can refer to. */
        return irk_op_starts_by_itself(op) && !irk_op_is_symbol_table(op);
    }
    return !irk_op_is_symbol(op) || irk_op_starts_by_itself(op) ||
           (!irk_op_is_symbol(table) && irk_symbol_visibility(op) == IRK_PUBLIC);
}

irk_status irk_extract(irk_op table, const irk_op *symbols, uint32_t count) {
    if (irk_check_root(table, "extract from") != IRK_OK) {
        return IRK_INVALID;
    }
    irk_status status = irk_require_symbol_table(table, "extraction");
    for (uint32_t i = 0; i < count && status == IRK_OK; i++) {
        irk_op parent = irk_op_parent(symbols[i]);
        while (irk_op_is_symbol_table(parent) && !IRK_SAME(parent, table)) {
            parent = irk_op_parent(parent);
        }
        if (!IRK_SAME(parent, table) || irk_op_is_erased(symbols[i])) {
            status = irk_op_error(table, IRK_INVALID, "does not hold symbol #%u of those to extract", i);
        }
    }
    irk_liveness liveness = {.root = table, .is_root = is_root, .keeps_named_tables_whole = true};
    return status == IRK_OK ? irk_erase_dead_symbols(&liveness, symbols, count) : status;
}
