#include "ir/analysis/effects.h"

#include "ir/ops/groups.h"

static void visit_rule(irk_op op, const irk_effect_rule *rule, irk_effect_visitor *visitor, void *user) {
    irk_effect effect = {rule->kind, rule->resource, {op.body, 0}};
    if (rule->part.kind != IRK_OPERAND_PART && rule->part.kind != IRK_RESULT_PART) {
        visitor(user, &effect);
        return;
    }
    irk_span span = irk_op_part_span(op, rule->part);
    for (uint32_t i = span.start; i < span.start + span.count; i++) {
        effect.value = rule->part.kind == IRK_OPERAND_PART ? irk_op_operand(op, i) : irk_op_result(op, i);
        visitor(user, &effect);
    }
}

typedef struct {
    irk_body *body;
    irk_effect_visitor *visitor;
    void *user;
} effect_relay;

/* A hook may leave the value zeroed, but a none that is looked into needs a body. */
static void relay_effect(void *user, const irk_effect *effect) {
    const effect_relay *relay = user;
    irk_effect whole = *effect;
    whole.value.body = whole.value.body ? whole.value.body : relay->body;
    relay->visitor(relay->user, &whole);
}

bool irk_op_visit_effects(irk_op op, irk_effect_visitor *visitor, void *user) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    if (kind->traits & IRK_TRAIT_CODED_EFFECTS) {
        return kind->hooks.effects &&
               kind->hooks.effects(op, relay_effect, &(effect_relay){op.body, visitor, user});
    }
    if (!(kind->traits & (IRK_TRAIT_DECLARED_EFFECTS | IRK_TRAIT_RECURSIVE_EFFECTS))) {
        return false;
    }
    for (uint32_t i = 0; i < kind->definition->effect_count; i++) {
        visit_rule(op, &kind->definition->effects[i], visitor, user);
    }
    return true;
}

static void add_kind(void *user, const irk_effect *effect) {
    *(uint32_t *)user |= effect->kind;
}

/* Of the op itself. Only a rule for a group that may be empty needs a look at the op's values. */
static uint32_t own_effect_kinds(irk_op op) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    uint32_t kinds = 0;
    if (kind->traits & IRK_TRAIT_NO_EFFECTS) {
        return 0;
    }
    if ((kind->traits & (IRK_TRAIT_CODED_EFFECTS | IRK_TRAIT_DECLARED_EFFECTS)) !=
        IRK_TRAIT_DECLARED_EFFECTS) {
        return irk_op_visit_effects(op, add_kind, &kinds) ? kinds : IRK_ALL_EFFECTS;
    }
    for (uint32_t i = 0; i < kind->definition->effect_count; i++) {
        const irk_effect_rule *rule = &kind->definition->effects[i];
        const irk_group *group = irk_part_group(kind->definition, rule->part);
        if (group && group->arity == IRK_SINGLE) {
            kinds |= rule->kind;
        } else {
            visit_rule(op, rule, add_kind, &kinds);
        }
    }
    return kinds;
}

uint32_t irk_op_effect_kinds(irk_op op) {
    uint32_t kinds = 0;
    for (irk_op inner = op; inner.index && kinds != IRK_ALL_EFFECTS;
         inner = irk_walk_next_through(inner, op, IRK_TRAIT_RECURSIVE_EFFECTS)) {
        kinds |= own_effect_kinds(inner);
    }
    return kinds;
}

/* Judges the effects of one op, after a first pass has found the results that it allocates. */
typedef struct {
    irk_op op;
    uint64_t allocated_results; /* A bit for each of the first 64. */
    bool is_observable;
} effect_judge;

static uint64_t result_bit(const effect_judge *judge, irk_value value) {
    bool is_result = IRK_SAME(irk_value_defining_op(value), judge->op) && irk_value_position(value) < 64;
    return is_result ? 1ULL << irk_value_position(value) : 0;
}

static void note_allocation(void *user, const irk_effect *effect) {
    effect_judge *judge = user;
    if (effect->kind == IRK_EFFECT_ALLOCATE) {
        judge->allocated_results |= result_bit(judge, effect->value);
    }
}

static void judge_effect(void *user, const irk_effect *effect) {
    effect_judge *judge = user;
    if (effect->kind != IRK_EFFECT_READ && !(judge->allocated_results & result_bit(judge, effect->value))) {
        judge->is_observable = true;
    }
}

static bool has_observable_effect(irk_op op) {
    uint32_t kinds = own_effect_kinds(op);
    if (!(kinds & IRK_EFFECT_ALLOCATE)) {
        return kinds & ~(uint32_t)IRK_EFFECT_READ;
    }
    effect_judge judge = {.op = op};
    return !irk_op_visit_effects(op, note_allocation, &judge) ||
           !irk_op_visit_effects(op, judge_effect, &judge) || judge.is_observable;
}

bool irk_op_is_removable(irk_op op) {
    irk_traits traits = irk_op_kind_of(op)->traits;
    if (traits & (IRK_TRAIT_TERMINATOR | IRK_TRAIT_SYMBOL)) {
        return false;
    }
    if ((traits & (IRK_TRAIT_NO_EFFECTS | IRK_TRAIT_RECURSIVE_EFFECTS)) == IRK_TRAIT_NO_EFFECTS) {
        return true;
    }
    for (irk_op inner = op; inner.index;
         inner = irk_walk_next_through(inner, op, IRK_TRAIT_RECURSIVE_EFFECTS)) {
        if (has_observable_effect(inner)) {
            return false;
        }
    }
    return op.index != 0;
}
