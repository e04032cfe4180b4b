#include "ir/analysis/access.h"

#include "ir/analysis/effects.h"

static irk_access access_to_spaces(irk_op op, bool writes, irk_spaces spaces) {
    irk_value none = {op.body, 0};
    return (irk_access){op, writes, none, {none, .spaces = spaces}, NULL};
}

irk_access irk_access_of(irk_op op, const irk_access_fact *fact) {
    irk_access access = access_to_spaces(op, fact->effects & IRK_EFFECT_WRITE, fact->spaces);
    if (fact->memory.kind) {
        access.memory = irk_op_part_value(op, fact->memory, 0);
        access.root = irk_root_of(access.memory);
        access.footprint = &fact->footprint;
        irk_spaces agreed = access.root.spaces & fact->spaces;
        access.root.spaces = agreed ? agreed : access.root.spaces | fact->spaces;
    }
    return access;
}

/* A fact is about one value, so a group of several goes by the op's effects. */
static bool applies(irk_op op, const irk_access_fact *fact) {
    return !fact->memory.kind || irk_op_part_span(op, fact->memory).count == 1;
}

static bool is_described(irk_op op, const irk_effect *effect) {
    const irk_op_facts *facts = irk_op_facts_of(op);
    for (const irk_access_fact *fact = facts->accesses; fact < facts->accesses + facts->access_count;
         fact++) {
        if ((fact->effects & effect->kind) && applies(op, fact) &&
            irk_op_part_value(op, fact->memory, 0).index == effect->value.index) {
            return true;
        }
    }
    return false;
}

typedef struct {
    irk_op op;
    bool has_others;
} effect_survey;

static void survey_effect(void *user, const irk_effect *effect) {
    effect_survey *survey = user;
    survey->has_others = survey->has_others || !is_described(survey->op, effect);
}

bool irk_op_only_accesses(irk_op op) {
    const irk_op_facts *facts = irk_op_facts_of(op);
    for (uint32_t i = 0; i < facts->access_count; i++) {
        irk_value memory = irk_op_part_value(op, facts->accesses[i].memory, 0);
        if (!memory.index || irk_value_is_tensor(memory) || facts->accesses[i].is_atomic) {
            return false;
        }
    }
    effect_survey survey = {op, false};
    return facts->access_count && !irk_op_region_count(op) &&
           irk_op_visit_effects(op, survey_effect, &survey) && !survey.has_others;
}

bool irk_op_falls_through(irk_op op) {
    return !irk_op_region_count(op) && (irk_op_is_effect_free(op) || irk_op_only_accesses(op));
}

typedef struct {
    irk_op op;
    irk_access_vector *accesses;
    bool is_whole;
} listing;

static void add(listing *list, irk_access access) {
    list->is_whole = list->is_whole && irk_vector_push(irk_op_context(list->op), list->accesses, access);
}

/* Nothing can refer to memory before it is allocated. To free it is to write it. */
static void add_effect(void *user, const irk_effect *effect) {
    listing *list = user;
    if (effect->kind == IRK_EFFECT_ALLOCATE || is_described(list->op, effect)) {
        return;
    }
    irk_access access =
        access_to_spaces(list->op, effect->kind != IRK_EFFECT_READ, IRK_ANY_MEMORY | IRK_SPACE_OUTPUT);
    if (effect->value.index) {
        access.memory = effect->value;
        access.root = irk_root_of(effect->value);
    }
    add(list, access);
}

static void add_fact(listing *list, const irk_access_fact *fact) {
    if (fact->is_atomic) {
        add(list, access_to_spaces(list->op, true, IRK_ANY_MEMORY));
    } else if (applies(list->op, fact) &&
               !irk_value_is_tensor(irk_op_part_value(list->op, fact->memory, 0))) {
        add(list, irk_access_of(list->op, fact));
    }
}

bool irk_list_own_accesses(irk_op op, irk_access_vector *accesses) {
    const irk_op_facts *facts = irk_op_facts_of(op);
    listing list = {op, accesses, true};
    uint32_t count = accesses->count;
    if (facts->barrier) {
        /* Stores to any space may be what it publishes. */
        add(&list, access_to_spaces(op, true, facts->barrier));
        add(&list, access_to_spaces(op, false, IRK_ANY_MEMORY));
    } else if (!irk_op_visit_effects(op, add_effect, &list)) {
        add(&list, access_to_spaces(op, true, IRK_ANY_MEMORY | IRK_SPACE_OUTPUT | IRK_SPACE_PROGRESS));
    }
    for (uint32_t i = 0; i < facts->access_count; i++) {
        add_fact(&list, &facts->accesses[i]);
    }
    if (accesses->count == count && !irk_op_has_trait(op, IRK_TRAIT_TERMINATOR) &&
        !irk_op_is_speculatable_alone(op)) {
        add(&list, access_to_spaces(op, false, IRK_SPACE_PROGRESS));
    }
    return list.is_whole;
}

bool irk_list_accesses(irk_op op, irk_access_vector *accesses) {
    for (irk_op inner = op; inner.index;
         inner = irk_walk_next_through(inner, op, IRK_TRAIT_RECURSIVE_EFFECTS)) {
        if (!irk_list_own_accesses(inner, accesses)) {
            return false;
        }
    }
    return true;
}
