#include "ir/verify/checks.h"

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
