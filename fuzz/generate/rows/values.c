/* Finds or makes the values of operands. */
#include "fuzz/generate/rows/plan.h"

enum {
    MOST_ARGUMENTS = IRK_MOST_LISTED_TYPES,
    FRESH_ONE_IN = 8,
    EDGE_INDEX_ONE_IN = 12,
};

/* Most often the newest that is not used yet. `passes` may be NULL. */
static irk_value find_in_scope(irk_generator *generator, irk_type type, bool (*passes)(irk_value)) {
    irk_nearby_values fitting;
    fitting.count = 0;
    irk_value unused = {0};
    for (uint32_t i = irk_first_nearby(generator); i < generator->scope.count; i++) {
        irk_value value = generator->scope.items[i];
        if (irk_type_equal(generator->module, irk_value_type(value), type) && (!passes || passes(value))) {
            fitting.items[fitting.count++] = value;
            unused = irk_value_is_used(value) ? unused : value;
        }
    }
    if (!fitting.count || (unused.index && !irk_one_in(generator->choices, 4))) {
        return unused;
    }
    return fitting.items[irk_choose(generator->choices, fitting.count)];
}

/* None if the op that makes the dialect's constants does not take it. */
static irk_value make_constant(irk_plan *plan, irk_attribute constant) {
    irk_module *module = plan->sketch.module;
    irk_type type = irk_attribute_type(module, constant);
    const char *own = irk_plan_book(plan)->constant;
    const irk_node *element = irk_type_node(module, irk_type_element(module, type));
    const irk_op_kind *kind = irk_module_op_kind(module, irk_string_of(own ? own : "arith.constant"));
    if (!constant.id || !kind || !kind->definition ||
        (!own && element->kind == IRK_TYPE_INTEGER && element->numbers[1] != IRK_SIGNLESS) ||
        !irk_constraint_allows(module, kind->definition->results.items[0].constraint,
                               irk_type_node(module, type))) {
        return (irk_value){0};
    }
    irk_named_attribute value = {kind->definition->slots[0].name, constant};
    return irk_emit_value(plan->generator, kind->name.data,
                          (irk_op_parts){IRK_RESULTS(type), .attributes = &value, .attribute_count = 1});
}

/* Most indices are small, so that accesses and loops are not all absurd. */
static irk_value make_any_constant(irk_plan *plan, irk_type type) {
    irk_sketch *sketch = &plan->sketch;
    bool is_small =
        irk_type_kind(sketch->module, type) == IRK_TYPE_INDEX && !irk_draw_one_in(sketch, EDGE_INDEX_ONE_IN);
    return make_constant(plan, is_small
                                   ? irk_integer_attribute(sketch->module, type, irk_draw_below(sketch, 5))
                                   : irk_draw_constant(sketch, type));
}

static irk_value make_with(irk_generator *generator, const irk_offer *offer, irk_type type) {
    irk_conjunction constraints = irk_conjunction_of(offer ? offer->row->results.items[0].constraint : NULL);
    bool fits = offer && (offer->catalog->book->admits ||
                          irk_conjunction_holds(generator->module, &constraints, type.id));
    irk_op op = fits ? irk_add_offer(generator, offer, (irk_order){.result = type}) : (irk_op){0};
    return op.index ? irk_op_result(op, 0) : (irk_value){0};
}

static irk_value make_from_dialect(irk_generator *generator, irk_catalog *catalog, irk_type type) {
    if (!catalog->has_book) {
        const irk_offer *offer = irk_choose_offer(generator, catalog, IRK_TRAIT_CONSTANT,
                                                  irk_block_parent(generator->builder.position.block));
        return offer && offer->row->results.count ? make_with(generator, offer, type) : (irk_value){0};
    }
    irk_string name = {0};
    uint32_t count = 0;
    for (irk_string rest = irk_string_of(catalog->book->sources ? catalog->book->sources : ""); rest.size;) {
        irk_string next = irk_string_split(&rest, ',');
        name = irk_one_in(generator->choices, ++count) ? next : name;
    }
    return count ? make_with(generator, irk_offer_find(generator->module->context, name), type)
                 : (irk_value){0};
}

static irk_value make_value(irk_plan *plan, irk_type type) {
    irk_generator *generator = plan->generator;
    const irk_repertoire *repertoire = generator->rows->repertoire;
    bool is_shaped = irk_node_is_shaped(irk_type_node(generator->module, type));
    /* A dialect with no book may have constants of its own. */
    bool prefers_dialect =
        !plan->offer->catalog->has_book || (is_shaped && irk_draw_one_in(&plan->sketch, 3));
    irk_value value =
        prefers_dialect ? make_from_dialect(generator, plan->offer->catalog, type) : (irk_value){0};
    value = value.index ? value : make_any_constant(plan, type);
    value = value.index ? value : make_from_dialect(generator, plan->offer->catalog, type);
    for (uint32_t i = 0; i < repertoire->count && !value.index && !generator->rows->only; i++) {
        if (repertoire->items[i] != plan->offer->catalog && !repertoire->items[i]->book->is_closed) {
            value = make_from_dialect(generator, repertoire->items[i], type);
        }
    }
    return value;
}

static irk_value add_argument(irk_generator *generator, irk_type type) {
    irk_value value = irk_block_add_argument(generator->rows->entry, type, (irk_attribute){0});
    irk_scope_add(generator, value);
    return value;
}

irk_value irk_supply_operand(irk_plan *plan, const irk_given *operand) {
    irk_generator *generator = plan->generator;
    irk_type type = operand->type;
    if (operand->value.index || operand->constant.id) {
        return operand->value.index ? operand->value : make_constant(plan, operand->constant);
    }
    irk_value known = find_in_scope(generator, type, NULL);
    if (known.index && !irk_one_in(generator->choices, FRESH_ONE_IN)) {
        return known;
    }
    irk_block entry = generator->rows->entry;
    if (entry.index && !known.index && irk_block_argument_count(entry) < MOST_ARGUMENTS &&
        irk_one_in(generator->choices, 2)) {
        return add_argument(generator, type);
    }
    irk_value value = make_value(plan, type);
    if (value.index || known.index) {
        return value.index ? value : known;
    }
    if (entry.index) {
        return add_argument(generator, type);
    }
    return generator->rows->only ? value
                                 : irk_emit_value(generator, "builtin.unrealized_conversion_cast",
                                                  (irk_op_parts){IRK_RESULTS(type)});
}

irk_value irk_draw_index(irk_sketch *sketch, bool (*passes)(irk_value value)) {
    irk_plan *plan = irk_plan_of(sketch);
    irk_type index = irk_index_type(sketch->module);
    irk_value known = irk_draw_one_in(sketch, FRESH_ONE_IN) ? (irk_value){0}
                                                            : find_in_scope(plan->generator, index, passes);
    if (known.index || plan->has_failed) {
        return known;
    }
    bool adds_argument = plan->generator->rows->entry.index && irk_draw_one_in(sketch, 2);
    return adds_argument ? add_argument(plan->generator, index) : make_any_constant(plan, index);
}
