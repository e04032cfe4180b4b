/* The effects of llvm's memory accesses. */
#include "ir/analysis/infer.h"

enum {
    UNORDERED = 1,
};

static void visit_all_memory(irk_op op, irk_effect_visitor *visitor, void *user) {
    visitor(user, &(irk_effect){IRK_EFFECT_WRITE, "Default", {op.body, 0}});
    visitor(user, &(irk_effect){IRK_EFFECT_READ, "Default", {op.body, 0}});
}

/* A volatile or ordered access may be seen from elsewhere, and so acts on all memory. */
static bool visit_access(irk_op op, irk_effect_kind kind, irk_effect_visitor *visitor, void *user) {
    visitor(user, &(irk_effect){kind, "Default", irk_op_named_value(op, "addr", 0)});
    if (irk_op_attribute(op, "volatile_").id || irk_op_integer(op, "ordering", 0) > UNORDERED) {
        visit_all_memory(op, visitor, user);
    }
    return true;
}

static bool load_effects(irk_op op, irk_effect_visitor *visitor, void *user) {
    return visit_access(op, IRK_EFFECT_READ, visitor, user);
}

static bool store_effects(irk_op op, irk_effect_visitor *visitor, void *user) {
    return visit_access(op, IRK_EFFECT_WRITE, visitor, user);
}

static bool inline_asm_effects(irk_op op, irk_effect_visitor *visitor, void *user) {
    if (irk_op_attribute(op, "has_side_effects").id) {
        visit_all_memory(op, visitor, user);
    }
    return true;
}

static const irk_op_hooks ops[] = {
    {"inline_asm", .effects = inline_asm_effects},
    {"load", .effects = load_effects},
    {"store", .effects = store_effects},
};

const irk_hook_table irk_llvm_infer = {IRK_OP_HOOKS(ops)};
