/* The parts that a sketch has been given so far. */
#include "fuzz/generate/rows/plan.h"
#include "ir/entries/spelling.h"
#include "ir/ops/slots.h"

void irk_plan_start(irk_plan *plan, irk_generator *generator, const irk_offer *offer) {
    *plan = (irk_plan){.sketch = {.module = generator->module,
                                  .row = offer->row,
                                  .parent = irk_block_parent(generator->builder.position.block),
                                  .release = generator->release},
                       .generator = generator,
                       .offer = offer};
}

void irk_sketch_abandon(irk_sketch *sketch) {
    irk_plan_of(sketch)->has_failed = true;
}

irk_part irk_plan_part(const irk_plan *plan, irk_string name) {
    irk_string number = name;
    irk_string role = irk_string_split(&number, ':');
    if (number.size) {
        return (irk_part){irk_string_is(role, "result") ? IRK_RESULT_PART : IRK_OPERAND_PART,
                          (uint32_t)(number.data[0] - '0')};
    }
    return irk_part_find(plan->sketch.row, name);
}

static irk_part part_named(irk_sketch *sketch, const char *name) {
    return irk_plan_part(irk_plan_of(sketch), irk_string_of(name));
}

static bool is_of(const irk_given *given, irk_part group) {
    return given->part.kind == group.kind && given->part.position == group.position;
}

uint32_t irk_plan_count(const irk_plan *plan, irk_part group) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->given_count; i++) {
        count += is_of(&plan->given[i], group);
    }
    return count;
}

irk_type irk_plan_type(const irk_plan *plan, irk_part part, uint32_t position) {
    if (part.kind == IRK_SLOT_PART) {
        return irk_attribute_type(plan->sketch.module, plan->slots[part.position]);
    }
    for (uint32_t i = 0; i < plan->given_count; i++) {
        if (is_of(&plan->given[i], part) && !position--) {
            return plan->given[i].type;
        }
    }
    return (irk_type){0};
}

void irk_plan_give(irk_plan *plan, irk_given given) {
    const irk_group *group = irk_part_group(plan->sketch.row, given.part);
    if (!irk_plan_require(plan, group && given.type.id && plan->given_count < IRK_MOST_GIVEN)) {
        return;
    }
    /* The result that was ordered is there before the guide runs. */
    irk_type known = group->arity == IRK_VARIADIC ? (irk_type){0} : irk_plan_type(plan, given.part, 0);
    if (known.id) {
        irk_plan_require(plan, irk_type_equal(plan->sketch.module, known, given.type));
    } else {
        plan->given[plan->given_count++] = given;
    }
}

void irk_give_type(irk_sketch *sketch, const char *group, irk_type type) {
    irk_plan_give(irk_plan_of(sketch), (irk_given){.part = part_named(sketch, group), .type = type});
}

void irk_give_types(irk_sketch *sketch, const char *group, const irk_type_list *types) {
    for (uint32_t i = 0; i < types->count; i++) {
        irk_give_type(sketch, group, types->items[i]);
    }
}

void irk_give_outline(irk_sketch *sketch, const char *group, const irk_outline *outline) {
    irk_give_type(sketch, group, irk_outline_type(sketch->module, outline));
}

void irk_give_value(irk_sketch *sketch, const char *group, irk_value value) {
    irk_type type = value.index ? irk_value_type(value) : (irk_type){0};
    irk_plan_give(irk_plan_of(sketch),
                  (irk_given){.part = part_named(sketch, group), .type = type, .value = value});
}

void irk_give_indices(irk_sketch *sketch, const char *group, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        irk_give_type(sketch, group, irk_index_type(sketch->module));
    }
}

void irk_give_constant(irk_sketch *sketch, const char *group, irk_attribute constant) {
    irk_plan_give(irk_plan_of(sketch), (irk_given){.part = part_named(sketch, group),
                                                   .type = irk_attribute_type(sketch->module, constant),
                                                   .constant = constant});
}

void irk_give_attribute(irk_sketch *sketch, const char *name, irk_attribute value) {
    irk_plan *plan = irk_plan_of(sketch);
    irk_part part = part_named(sketch, name);
    if (!irk_plan_require(plan, value.id)) {
        return;
    }
    if (part.kind == IRK_SLOT_PART) {
        plan->slots[part.position] = value;
    } else if (irk_plan_require(plan, plan->discardable_count < IRK_MOST_DISCARDABLE)) {
        irk_module *module = sketch->module;
        irk_string kept = irk_attribute_string(module, irk_string_attribute(module, irk_string_of(name)));
        plan->discardable[plan->discardable_count++] = (irk_named_attribute){kept, value};
    }
}

static const irk_slot *slot_named(irk_sketch *sketch, const char *name) {
    irk_part part = part_named(sketch, name);
    return irk_plan_require(irk_plan_of(sketch), part.kind == IRK_SLOT_PART)
               ? &sketch->row->slots[part.position]
               : NULL;
}

void irk_give_number(irk_sketch *sketch, const char *slot, int64_t number) {
    const irk_slot *found = slot_named(sketch, slot);
    if (found) {
        irk_give_attribute(sketch, slot, irk_slot_integer_attribute(sketch->module, found, number));
    }
}

static irk_attribute list_of(irk_module *module, irk_storage storage, uint32_t width, const int64_t *numbers,
                             uint32_t count) {
    irk_type type = irk_integer_type(module, width, IRK_SIGNLESS);
    if (storage == IRK_STORES_ARRAY) {
        irk_attribute elements[IRK_MOST_GIVEN];
        for (uint32_t i = 0; i < count; i++) {
            elements[i] = irk_integer_attribute(module, type, numbers[i]);
        }
        return irk_array_attribute(module, elements, count);
    }
    irk_attribute array = irk_dense_array_attribute(module, width, numbers, count);
    if (storage != IRK_STORES_ELEMENTS) {
        return array;
    }
    irk_type tensor = irk_tensor_type(module, &(int64_t){count}, 1, type, (irk_attribute){0});
    return irk_dense_elements_attribute(module, tensor, irk_attribute_node(module, array)->bytes);
}

void irk_give_numbers(irk_sketch *sketch, const char *slot, const int64_t *numbers, uint32_t count) {
    static const uint32_t widths[] = {64, 32, 1};
    const irk_slot *found = count <= IRK_MOST_GIVEN ? slot_named(sketch, slot) : NULL;
    for (uint32_t i = 0; found && i < IRK_COUNT_OF(widths) - (found->storage != IRK_STORES_ARRAY); i++) {
        irk_attribute list = list_of(sketch->module, found->storage, widths[i], numbers, count);
        if (irk_constraint_allows(sketch->module, found->constraint,
                                  irk_attribute_node(sketch->module, list))) {
            irk_give_attribute(sketch, slot, list);
            return;
        }
    }
    irk_sketch_abandon(sketch);
}

void irk_give_mixed(irk_sketch *sketch, const char *slot, const char *group, const int64_t *numbers,
                    uint32_t count) {
    irk_give_numbers(sketch, slot, numbers, count);
    for (uint32_t i = 0; i < count; i++) {
        irk_give_indices(sketch, group, numbers[i] == IRK_DYNAMIC);
    }
}

irk_type irk_given_type(irk_sketch *sketch, const char *group) {
    irk_plan *plan = irk_plan_of(sketch);
    irk_part part = part_named(sketch, group);
    irk_type type = irk_plan_type(plan, part, 0);
    return type.id ? type : irk_plan_draw_member(plan, part);
}

irk_outline irk_given_outline(irk_sketch *sketch, const char *group) {
    return irk_outline_of(sketch->module, irk_given_type(sketch, group));
}
