#include "ir/verify/hooks.h"

const irk_op_verifier *irk_op_verifier_find(const irk_op_kind *kind) {
    const struct irk_dialect_verify *hooks = kind->built_in ? kind->built_in->verify : NULL;
    if (!hooks || !kind->definition || !(kind->definition->releases & IRK_RELEASE(IRK_NEWEST_RELEASE))) {
        return NULL;
    }
    const char *name = kind->name.data + kind->dialect.size + 1;
    for (size_t i = 0; i < hooks->op_count; i++) {
        if (strcmp(hooks->ops[i].name, name) == 0 || strcmp(hooks->ops[i].name, "*") == 0) {
            return &hooks->ops[i];
        }
    }
    return NULL;
}

/* Goes through the bodies in pre-order. An owner's place among the structures of its body is the way back. */
bool irk_body_holds_changes(const irk_body *body) {
    const irk_body *current = body;
    for (uint32_t next = 0; !current->rows.is_changed && !current->is_new; next++) {
        if (next < current->rows.structures.count) {
            const irk_body *inner = current->rows.structures.items[next].inner;
            if (inner && irk_op_row_of(inner->owner)->structure == next) {
                current = inner;
                next = 0;
            }
        } else if (current == body) {
            return false;
        } else {
            next = irk_op_row_of(current->owner)->structure;
            current = current->owner.body;
        }
    }
    return true;
}
