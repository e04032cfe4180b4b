/* Checks a symbol table and the uses of symbols in its scope. */
#include "ir/symbols/symbol.h"
#include "ir/verify/checks.h"
#include "ir/verify/flow.h"

typedef struct {
    irk_symbol_tables *tables;
    bool only_changed;
} use_verifier;

static bool is_entered(const use_verifier *state, irk_op op) {
    const irk_body *inner = irk_op_inner_body(op);
    return irk_op_row_of(op)->structure && !irk_op_is_symbol_table(op) &&
           (!state->only_changed || !inner || irk_body_holds_changes(inner));
}

/* The next op in the table's scope. Most ops have a next one and no regions, and need no call. */
static inline irk_op step(const use_verifier *state, irk_op op, irk_op table) {
    const irk_op_row *row = irk_op_row_of(op);
    if (row->next && !row->structure) {
        return (irk_op){op.body, row->next};
    }
    return is_entered(state, op) ? irk_walk_next_pre_order(op, table) : irk_walk_skip(op, table);
}

irk_status irk_verify_symbol_table(irk_op op, bool only_changed) {
    use_verifier state = {.tables = irk_symbol_tables_create(irk_op_context(op)),
                          .only_changed = only_changed};
    irk_status status = state.tables ? irk_symbol_table_index_and_verify(state.tables, op) : IRK_NO_MEMORY;
    for (irk_op user = irk_walk_next_pre_order(op, op); user.index && status == IRK_OK;
         user = step(&state, user, op)) {
        const irk_op_kind *kind = irk_op_kind_of(user);
        if ((kind->traits & IRK_TRAIT_CALL) && kind->definition->symbols.callee.kind != IRK_NO_PART) {
            status = irk_verify_call(user, state.tables);
        }
        if (kind->hooks.verify_symbol_uses && status == IRK_OK) {
            status = kind->hooks.verify_symbol_uses(user, state.tables);
        }
    }
    irk_symbol_tables_destroy(state.tables);
    return status;
}
