/* Cuts for a program whose result is compared, which is worthless once the program has undefined behaviour.
 * Only a value that is harmless may change: it reaches nothing but integer arithmetic that is defined for all
 * operands, and in the end the program's result. So no divisor, index, bound or condition ever changes. */
#include "fuzz/reduce/cuts.h"
#include "ir/definitions/facts.h"
#include "ir/ops/uses.h"
#include "irkit/symbols.h"

typedef struct {
    irk_context *context;
    irk_value_vector pending;
    irk_map seen;
} flow;

static bool reach(flow *state, irk_value value) {
    return value.index && (irk_map_get(&state->seen, IRK_HANDLE_KEY(value)) ||
                           (irk_map_set(state->context, &state->seen, IRK_HANDLE_KEY(value), 1) &&
                            irk_vector_push(state->context, &state->pending, value)));
}

static bool holds_integers(irk_module *module, irk_type type) {
    irk_entry_kind kind = irk_type_kind(module, irk_type_element(module, type));
    return kind == IRK_TYPE_INTEGER || kind == IRK_TYPE_INDEX;
}

/* A select is not: its condition may keep poison out. Nor is an op with flags. */
static bool is_total(irk_op op) {
    irk_module *module = irk_op_module(op);
    const irk_op_kind *kind = irk_op_kind_of(op);
    const irk_op_facts *facts = kind->definition ? kind->definition->facts : NULL;
    return facts && irk_op_has_trait(op, IRK_TRAIT_ELEMENTWISE) &&
           irk_op_has_trait(op, IRK_TRAIT_SPECULATABLE) && !facts->condition_count && !facts->poison &&
           !facts->has_open_answer && irk_op_operand_count(op) <= 2 && irk_op_result_count(op) == 1 &&
           holds_integers(module, irk_op_operand_type(op, 0)) &&
           irk_op_properties(op)->id == irk_resolve(module, irk_properties_defaults(module, kind))->id;
}

static bool reach_callers(flow *state, irk_op function, uint32_t position) {
    irk_op_vector calls = irk_calls_of(function);
    bool is_followed = true;
    for (uint32_t i = 0; i < calls.count && is_followed; i++) {
        is_followed = reach(state, irk_op_result(calls.items[i], position));
    }
    irk_vector_free(state->context, &calls);
    return is_followed;
}

/* Queues the values that an operand goes into. False if it may matter in another way. */
static bool follow_use(flow *state, irk_op op, uint32_t position) {
    irk_op parent = irk_op_parent(op);
    if (!irk_op_has_trait(op, IRK_TRAIT_RETURN_LIKE)) {
        return is_total(op) && reach(state, irk_op_result(op, 0));
    }
    if (irk_op_has_trait(parent, IRK_TRAIT_FUNCTION)) {
        return reach_callers(state, parent, position);
    }
    if (!irk_op_has_trait(parent, IRK_TRAIT_REGION_BRANCH)) {
        return false;
    }
    irk_block body = irk_op_entry_block(parent, 0);
    bool counts =
        irk_op_region_count(parent) == 1 && irk_block_argument_count(body) == irk_op_operand_count(op) + 1;
    return (!irk_op_has_trait(parent, IRK_TRAIT_LOOP) ||
            (counts && reach(state, irk_block_argument(body, position + 1)))) &&
           reach(state, irk_op_result(parent, position));
}

static bool is_harmless(irk_value value) {
    flow state = {.context = value.body->module->context};
    bool is_followed = reach(&state, value);
    while (is_followed && state.pending.count) {
        irk_value next = irk_vector_pop(&state.pending);
        IRK_FOR_EACH_USE(use, next) {
            is_followed = is_followed && follow_use(&state, irk_use_op(use), irk_use_position(use));
        }
    }
    irk_vector_free(state.context, &state.pending);
    irk_map_free(state.context, &state.seen);
    return is_followed;
}

/* A write may be what gives a buffer its first content. A function that gets no buffer has only its own. */
static bool may_write(irk_op op) {
    if (!irk_op_has_trait(op, IRK_TRAIT_CALL)) {
        return irk_op_effect_kinds(op) & IRK_EFFECT_WRITE;
    }
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        if (irk_type_kind(irk_op_module(op), irk_op_operand_type(op, i)) > IRK_TYPE_VECTOR) {
            return true;
        }
    }
    return false;
}

static uint32_t count_op(irk_op op) {
    return irk_op_parent(op).index && !irk_op_may_terminate(op);
}

/* A value from nearby might be poison, so only a constant stands in. */
static bool erase_op(irk_op op, uint32_t way) {
    (void)way;
    irk_module *module = irk_op_module(op);
    if (irk_op_is_symbol(op)) {
        return irk_symbol_visibility(op) != IRK_PUBLIC &&
               irk_symbol_is_known_unused(op, irk_within_region(irk_block_region(irk_op_block(op)))) &&
               irk_op_erase(op);
    }
    bool can_go = !may_write(op) && !(irk_op_has_trait(op, IRK_TRAIT_CONSTANT) && irk_op_is_used(op));
    for (uint32_t i = 0; can_go && i < irk_op_result_count(op); i++) {
        irk_value result = irk_op_result(op, i);
        can_go = !irk_value_is_used(result) ||
                 (irk_type_kind(module, irk_value_type(result)) <= IRK_TYPE_FLOAT && is_harmless(result));
    }
    for (uint32_t i = 0; can_go && i < irk_op_result_count(op); i++) {
        irk_value result = irk_op_result(op, i);
        if (irk_value_is_used(result)) {
            irk_value constant = irk_make_constant(irk_value_type(result), op);
            can_go = constant.index && irk_value_replace_uses(result, constant);
        }
    }
    return can_go && irk_op_erase(op);
}

const irk_cut irk_cut_defined_ops = {.count = count_op, .apply = erase_op};

static uint32_t count_links(irk_op op) {
    return is_total(op) ? irk_cut_chains.count(op) : 0;
}

static bool bypass(irk_op op, uint32_t position) {
    return is_harmless(irk_op_result(op, 0)) && irk_cut_chains.apply(op, position);
}

const irk_cut irk_cut_defined_chains = {.count = count_links, .apply = bypass};

/* Users come behind what they use, so one walk backwards through a block finds all that is dead in it. */
static bool sweep(irk_op root) {
    irk_op_vector ops = {0};
    IRK_WALK_PRE_ORDER(op, root) {
        (void)irk_vector_push(irk_op_context(root), &ops, op);
    }
    bool has_erased = false;
    while (ops.count) {
        irk_op op = irk_vector_pop(&ops);
        has_erased |= count_op(op) && !irk_op_is_used(op) && erase_op(op, 0);
    }
    irk_vector_free(irk_op_context(root), &ops);
    return has_erased;
}

static uint32_t count_term(irk_op op) {
    return count_links(op) == 2 && is_harmless(irk_op_result(op, 0));
}

/* Takes terms out of a checksum, together with all that only they need. */
static bool drop_terms(const irk_cut_place *places, uint32_t count) {
    bool is_applied = false;
    for (uint32_t i = count; i-- > 0;) {
        is_applied |= !irk_op_is_erased(places[i].op) && bypass(places[i].op, 0);
    }
    while (is_applied && sweep(irk_module_root(irk_op_module(places->op)))) {
    }
    return is_applied;
}

const irk_cut irk_cut_defined_terms = {.count = count_term, .apply_all = drop_terms};
