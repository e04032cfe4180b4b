/* Dialect conversion with no patterns: folding is the one way to get rid of an op that is not legal. */
#include "dialects/common/folding.h"
#include "passes/transform/ops.h"

enum {
    /* An op that keeps folding in place is given up on. */
    MOST_FOLDS = 16,
};

typedef enum {
    NOT_LOOKED_UP,
    UNLISTED,
    LEGAL,
    ILLEGAL,
} legality;

typedef struct {
    irk_op request;

    irk_map legalities; /* By kind of op. */
} conversion;

static bool lists(irk_op request, const char *list_name, irk_string name) {
    irk_module *script = irk_op_module(request);
    irk_attribute list = irk_op_attribute(request, list_name);
    for (uint32_t i = 0; i < irk_attribute_count(script, list); i++) {
        if (irk_string_equal(irk_attribute_string(script, irk_array_element(script, list, i)), name)) {
            return true;
        }
    }
    return false;
}

/* An op's name wins over its dialect, and being illegal over being legal. */
static legality look_up(irk_op request, const irk_op_kind *kind) {
    if (lists(request, "illegal_ops", kind->name)) {
        return ILLEGAL;
    }
    if (lists(request, "legal_ops", kind->name)) {
        return LEGAL;
    }
    if (lists(request, "illegal_dialects", kind->dialect)) {
        return ILLEGAL;
    }
    return lists(request, "legal_dialects", kind->dialect) ? LEGAL : UNLISTED;
}

static legality legality_of(conversion *work, irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    legality found = (legality)irk_map_get(&work->legalities, kind->index);
    if (found == NOT_LOOKED_UP) {
        found = look_up(work->request, kind);
        irk_map_set(irk_op_context(op), &work->legalities, kind->index, found);
    }
    return found;
}

/* Folds a copy, to see whether the constants that this creates are legal. */
static bool folds_legally(conversion *work, irk_op op) {
    irk_op previous = irk_op_previous(op);
    irk_op copy = irk_op_clone(op, irk_before(op), NULL);
    bool is_legal = copy.index && irk_op_fold_once(copy);
    for (irk_op made = irk_op_previous(op); !IRK_SAME(made, previous); made = irk_op_previous(op)) {
        is_legal = is_legal && (IRK_SAME(made, copy) || legality_of(work, made) == LEGAL);
        if (!irk_op_erase(made)) {
            return false;
        }
    }
    return is_legal;
}

static bool fold_away(conversion *work, irk_op op) {
    bool may_make_constants = irk_op_result_count(op) && !irk_op_region_count(op);
    for (uint32_t i = 0; i < MOST_FOLDS && !irk_op_is_erased(op); i++) {
        if ((may_make_constants && !folds_legally(work, op)) || !irk_op_fold_once(op)) {
            break;
        }
    }
    return irk_op_is_erased(op);
}

/* Returns the first op that may not stay, or none. */
static irk_op convert(irk_op request, irk_op target) {
    irk_context *context = irk_op_context(target);
    conversion work = {.request = request};
    bool is_partial = irk_script_flag(request, "partial_conversion");
    irk_op_vector ops = {0};
    IRK_WALK_PRE_ORDER(op, target) {
        if (legality_of(&work, op) != LEGAL) {
            (void)irk_vector_push(context, &ops, op);
        }
    }
    irk_op stuck = IRK_NO_PAYLOAD;
    for (uint32_t i = 0; i < ops.count && !stuck.index; i++) {
        irk_op op = ops.items[i];
        if (!irk_op_is_erased(op) && !fold_away(&work, op) &&
            (!is_partial || legality_of(&work, op) == ILLEGAL)) {
            stuck = op;
        }
    }
    irk_vector_free(context, &ops);
    irk_map_free(context, &work.legalities);

    return stuck;
}

static irk_outcome apply_conversion_patterns(irk_transform *state, irk_op op, irk_op target) {
    if (irk_check_outside_script(state, target) || !irk_module_checkpoint(state->module)) {
        return IRK_DEFINITE_FAILURE;
    }
    uint32_t forwarding_count = state->forwardings.count;
    irk_op stuck = convert(op, target);
    if (!stuck.index) {
        irk_module_commit(state->module);
        return IRK_SUCCESS;
    }
    irk_module_rollback(state->module);
    irk_forget_forwardings(state, forwarding_count);
    irk_map_free(state->context, &state->lost);
    return irk_transform_fail(state, IRK_SILENCEABLE_FAILURE, stuck,
                              "dialect conversion failed: could not legalize '%.*s'",
                              IRK_SPELL(irk_op_name(stuck)));
}

const irk_transform_op irk_conversion_ops[] = {
    {.name = "transform.apply_conversion_patterns",
     .signature = "o ->",
     .apply_each = apply_conversion_patterns},
    {0},
};
