/* Draws the parts of an op that no guide gave, from the constraints and relations of its row. */
#include "fuzz/generate/rows/plan.h"
#include "ir/analysis/infer.h"
#include "ir/definitions/derivation.h"

enum {
    MOST_TRIES = 10,
    MOST_VARIADIC = 3,
    OPTIONAL_SLOT_ONE_IN = 4,
};

static bool is_part(irk_part left, irk_part right) {
    return left.kind == right.kind && left.position == right.position;
}

/* The far side of a relation, or no part if this one is not in it. */
static irk_part other_side(const irk_relation *relation, irk_part part) {
    if (is_part(relation->target, part)) {
        return relation->source;
    }
    return is_part(relation->source, part) && !relation->derivation ? relation->target : (irk_part){0};
}

static irk_type implied_type(irk_plan *plan, irk_part part) {
    const irk_op_definition *row = plan->sketch.row;
    irk_type operands[IRK_MAX_GROUPS];
    irk_type results[IRK_MAX_GROUPS];
    for (uint32_t i = 0; i < row->operands.count; i++) {
        operands[i] = irk_plan_type(plan, (irk_part){IRK_OPERAND_PART, i}, 0);
    }
    for (uint32_t i = 0; i < row->results.count; i++) {
        results[i] = irk_plan_type(plan, (irk_part){IRK_RESULT_PART, i}, 0);
    }
    irk_type *own = &(part.kind == IRK_OPERAND_PART ? operands : results)[part.position];
    if (!(row->traits & (IRK_TRAIT_SAME_TYPES | IRK_TRAIT_SAME_TYPE_OPERANDS))) {
        *own = (irk_type){0};
    }
    irk_complete_group_types(plan->sketch.module, row, plan->slots, operands, results);
    return *own;
}

/* Types whose shape and whose element a part must have; either may be none. */
typedef struct {
    irk_type shape;
    irk_type element;
} likeness;

static likeness likeness_of(const irk_plan *plan, irk_part part) {
    const irk_op_definition *row = plan->sketch.row;
    bool is_operand = part.kind == IRK_OPERAND_PART;
    irk_traits shapes =
        IRK_TRAIT_SAME_SHAPES | IRK_TRAIT_ELEMENTWISE | (is_operand ? IRK_TRAIT_SAME_OPERAND_SHAPES : 0);
    irk_traits elements =
        IRK_TRAIT_SAME_ELEMENT_TYPES | (is_operand ? IRK_TRAIT_SAME_OPERAND_ELEMENT_TYPES : 0);
    irk_type first = plan->given_count && part.kind != IRK_SLOT_PART ? plan->given[0].type : (irk_type){0};
    likeness like = {row->traits & shapes ? first : (irk_type){0},
                     row->traits & elements ? first : (irk_type){0}};
    for (uint32_t i = 0; i < row->relation_count; i++) {
        const irk_relation *relation = &row->relations[i];
        irk_part other = other_side(relation, part);
        irk_type type = other.kind ? irk_plan_type(plan, other, 0) : (irk_type){0};
        if (type.id) {
            *(relation->kind == IRK_SAME_ELEMENT_TYPE ? &like.element : &like.shape) = type;
        }
    }
    return like;
}

static irk_type make_like(irk_module *module, irk_type type, likeness like, bool keeps_kind) {
    irk_outline outline = irk_outline_of(module, type);
    irk_type element = like.element.id ? irk_outline_of(module, like.element).element : outline.element;
    if (like.shape.id) {
        irk_entry_kind kind = outline.kind;
        outline = irk_outline_of(module, like.shape);
        outline.kind = keeps_kind && kind && outline.kind ? kind : outline.kind;
    }
    outline.element = element;
    return type.id && (like.shape.id || like.element.id) ? irk_outline_type(module, &outline) : type;
}

/* Where the row is silent, the parts of an op are still most often alike, so that is tried first. */
static irk_type draw_type(irk_plan *plan, irk_part part, const irk_conjunction *constraints) {
    irk_choices *choices = irk_plan_choices(plan);
    irk_type first = plan->given_count ? plan->given[0].type : (irk_type){0};
    likeness like = likeness_of(plan, part);
    bool may_repeat = !(plan->sketch.row->traits & IRK_TRAIT_CAST) && !irk_one_in(choices, 3);
    for (uint32_t i = 0; i < MOST_TRIES; i++) {
        irk_type type = i == 0 && may_repeat ? first : (irk_type){0};
        if (!type.id && i < 2 && part.kind == IRK_OPERAND_PART && !irk_one_in(choices, 3)) {
            type = irk_type_in_scope(plan, constraints);
        }
        bool is_fresh = !type.id;
        type = is_fresh ? irk_fresh_type(plan, constraints) : type;
        likeness tried = {like.shape.id || i >= MOST_TRIES / 2 || !is_fresh ? like.shape : first,
                          like.element};
        irk_type shaped = make_like(plan->sketch.module, type, tried, i % 2);
        if (shaped.id && ((is_fresh && shaped.id == type.id) || irk_plan_admits(plan, constraints, shaped))) {
            return shaped;
        }
    }
    return (irk_type){0};
}

irk_type irk_plan_draw_member(irk_plan *plan, irk_part group) {
    const irk_group *found = irk_part_group(plan->sketch.row, group);
    if (!irk_plan_require(plan, found)) {
        return (irk_type){0};
    }
    irk_type type = implied_type(plan, group);
    if (!type.id && found->definition) {
        type.id = irk_draw_entry(plan, found->definition);
    }
    if (!type.id) {
        irk_conjunction constraints = irk_conjunction_of(found->constraint);
        type = draw_type(plan, group, &constraints);
    }
    irk_plan_give(plan, (irk_given){.part = group, .type = type});
    return type;
}

/* Gives a group whose count, and the type at each position, follow from another part. */
static bool follow_relation(irk_plan *plan, irk_part part, const irk_relation *relation) {
    irk_module *module = plan->sketch.module;
    irk_part other = other_side(relation, part);
    const irk_derivation *derivation = relation->derivation;
    if (!other.kind || !irk_plan_type(plan, other, 0).id ||
        !(derivation
              ? derivation->count != NULL
              : relation->kind == IRK_SAME_TYPE && irk_relation_is_positional(plan->sketch.row, relation))) {
        return false;
    }
    const irk_node *source = irk_type_node(module, irk_plan_type(plan, other, 0));
    int64_t count = derivation ? derivation->count(module, source) : irk_plan_count(plan, other);
    for (uint32_t i = 0; i < count && !plan->has_failed; i++) {
        irk_type type = derivation ? derivation->type(module, source, i) : irk_plan_type(plan, other, i);
        irk_plan_give(plan, (irk_given){.part = part, .type = type});
    }
    return true;
}

static uint32_t draw_count(irk_plan *plan, const irk_group *group, uint32_t common_count) {
    const irk_op_definition *row = plan->sketch.row;
    if (group->arity == IRK_SINGLE) {
        return 1;
    }
    if (plan->keeps_groups_small || group->subgroup_sizes || row->successors.count) {
        return 0;
    }
    if (row->traits & (IRK_TRAIT_SAME_VARIADIC_OPERANDS | IRK_TRAIT_SAME_VARIADIC_RESULTS)) {
        return common_count;
    }
    return irk_draw_below(&plan->sketch, group->arity == IRK_OPTIONAL ? 2 : MOST_VARIADIC + 1);
}

static bool is_derived(const irk_op_definition *row, irk_part part) {
    for (uint32_t i = 0; i < row->relation_count; i++) {
        if (row->relations[i].derivation && is_part(row->relations[i].target, part)) {
            return true;
        }
    }
    return false;
}

static void complete_groups(irk_plan *plan, irk_part_kind kind, bool are_derived) {
    const irk_op_definition *row = plan->sketch.row;
    irk_groups groups = irk_groups_of(row, kind);
    uint32_t common_count = irk_draw_below(&plan->sketch, MOST_VARIADIC);
    for (irk_part part = {kind, 0}; part.position < groups.count && !plan->has_failed; part.position++) {
        bool is_done = is_derived(row, part) != are_derived || irk_plan_count(plan, part);
        for (uint32_t i = 0; i < row->relation_count && !is_done; i++) {
            is_done = follow_relation(plan, part, &row->relations[i]);
        }
        for (uint32_t left = is_done ? 0 : draw_count(plan, &groups.items[part.position], common_count); left;
             left--) {
            irk_plan_draw_member(plan, part);
        }
    }
}

static void count_segments(irk_plan *plan, irk_part_kind kind) {
    const irk_op_definition *row = plan->sketch.row;
    irk_groups groups = irk_groups_of(row, kind);
    int64_t sizes[IRK_MAX_GROUPS];
    for (uint32_t i = 0; i < groups.count; i++) {
        sizes[i] = irk_plan_count(plan, (irk_part){kind, i});
        if (groups.items[i].subgroup_sizes) {
            irk_give_numbers(&plan->sketch, groups.items[i].subgroup_sizes, sizes, 0);
        }
    }
    uint32_t slot = irk_segments_slot(row, kind);
    if (slot != IRK_NO_SLOT) {
        plan->slots[slot] = irk_dense_array_attribute(plan->sketch.module, 32, sizes, groups.count);
    }
}

static void complete_slots(irk_plan *plan) {
    const irk_op_definition *row = plan->sketch.row;
    count_segments(plan, IRK_OPERAND_PART);
    for (uint32_t i = 0; i < row->slot_count && !plan->has_failed; i++) {
        const irk_slot *slot = &row->slots[i];
        bool is_required = slot->encoding == IRK_SLOT_REQUIRED;
        if (plan->slots[i].id || !(is_required || (irk_draw_one_in(&plan->sketch, OPTIONAL_SLOT_ONE_IN) &&
                                                   irk_plan_may_set(plan, slot)))) {
            continue;
        }
        irk_type type = likeness_of(plan, (irk_part){IRK_SLOT_PART, i}).shape;
        if (!type.id && (row->traits & IRK_TRAIT_CONSTANT) && slot->storage == IRK_STORES_ANY) {
            type = irk_plan_type(plan, (irk_part){IRK_RESULT_PART, 0}, 0);
        }
        plan->slots[i] = irk_plan_draw_slot(plan, slot, type);
        irk_plan_require(plan, plan->slots[i].id || !is_required);
    }
}

static void infer_results(irk_plan *plan, const irk_op_kind *kind) {
    irk_module *module = plan->sketch.module;
    const irk_op_definition *row = plan->sketch.row;
    irk_type operands[IRK_MOST_GIVEN];
    irk_signature signature = {
        module, kind, operands, 0,
        irk_resolve(module, irk_properties_intern(module, plan->slots, row->slot_count))};
    for (irk_part part = {IRK_OPERAND_PART, 0}; part.position < row->operands.count; part.position++) {
        for (uint32_t i = 0; i < irk_plan_count(plan, part); i++) {
            operands[signature.operand_count++] = irk_plan_type(plan, part, i);
        }
    }
    irk_type_vector results = {0};
    irk_plan_require(plan, irk_infer_result_types(&signature, &results) == IRK_OK);
    /* Groups that are not single share what the others leave. */
    uint32_t single_count = 0;
    for (uint32_t i = 0; i < row->results.count; i++) {
        single_count += row->results.items[i].arity == IRK_SINGLE;
    }
    uint32_t share = (results.count - IRK_MIN(results.count, single_count)) /
                     IRK_MAX(row->results.count - single_count, 1U);
    for (uint32_t group = 0, next = 0; group < row->results.count; group++) {
        uint32_t count = row->results.items[group].arity == IRK_SINGLE ? 1 : share;
        for (; count && next < results.count; count--) {
            irk_plan_give(plan, (irk_given){.part = {IRK_RESULT_PART, group}, .type = results.items[next++]});
        }
    }
    irk_vector_free(module->context, &results);
}

void irk_plan_complete(irk_plan *plan) {
    const irk_op_definition *row = plan->sketch.row;
    const irk_op_kind *kind = irk_module_op_kind(plan->sketch.module, row->name);
    if (!irk_plan_require(plan, kind && irk_rows_are_alike(kind->definition, row))) {
        return;
    }
    bool infers = kind->hooks.result_types && !irk_plan_count(plan, (irk_part){IRK_RESULT_PART, 0});
    complete_groups(plan, IRK_OPERAND_PART, false);
    if (!infers) {
        complete_groups(plan, IRK_RESULT_PART, false);
    }
    complete_groups(plan, IRK_OPERAND_PART, true);
    if (!infers) {
        complete_groups(plan, IRK_RESULT_PART, true);
    }
    complete_slots(plan);
    if (infers && !plan->has_failed) {
        infer_results(plan, kind);
    }
    count_segments(plan, IRK_RESULT_PART);
}
