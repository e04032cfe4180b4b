/* The blocks inside a sketched op. */
#include "fuzz/generate/rows/plan.h"

enum {
    MOST_COMPUTED_OPS = 3,
};

irk_frame irk_frame_save(const irk_generator *generator) {
    const irk_row_state *state = generator->rows;
    return (irk_frame){generator->builder.position,
                       generator->scope.count,
                       generator->scope_floor,
                       generator->depth,
                       generator->allows_blocks,
                       state->only,
                       state->entry,
                       state->table};
}

void irk_frame_restore(irk_generator *generator, const irk_frame *frame) {
    generator->builder.position = frame->position;
    generator->scope.count = frame->scope_size;
    generator->scope_floor = frame->scope_floor;
    generator->depth = frame->depth;
    generator->allows_blocks = frame->allows_blocks;
    generator->rows->only = frame->only;
    generator->rows->entry = frame->entry;
    generator->rows->table = frame->table;
}

irk_block irk_sketch_enter(irk_sketch *sketch, uint32_t region, const irk_type_list *arguments) {
    irk_plan *plan = irk_plan_of(sketch);
    irk_generator *generator = plan->generator;
    for (uint32_t i = 0; arguments && i < arguments->count; i++) {
        irk_plan_require(plan, arguments->items[i].id);
    }
    irk_op op = irk_sketch_create(sketch);
    irk_block block = op.index ? irk_block_create(irk_op_region(op, region), (irk_block){0}) : (irk_block){0};
    if (!irk_plan_require(plan, block.index)) {
        return block;
    }
    plan->outer = irk_frame_save(generator);
    plan->is_inside = true;
    generator->builder.position = irk_at_end(block);
    generator->allows_blocks = sketch->allows_blocks;
    generator->depth++;
    if (sketch->row->traits & IRK_TRAIT_ISOLATED) {
        generator->scope_floor = generator->scope.count;
        generator->rows->entry = (irk_block){0};
    }
    if (sketch->row->traits & IRK_TRAIT_SYMBOL_TABLE) {
        generator->rows->table = op;
    }
    if (irk_plan_book(plan)->is_closed) {
        generator->rows->only = plan->offer->catalog;
    }
    for (uint32_t i = 0; arguments && i < arguments->count; i++) {
        irk_scope_add(generator, irk_block_add_argument(block, arguments->items[i], (irk_attribute){0}));
    }
    return block;
}

void irk_sketch_fill(irk_sketch *sketch) {
    irk_plan *plan = irk_plan_of(sketch);
    if (!plan->has_failed) {
        irk_add_ops(plan->generator, irk_draw_below(sketch, plan->generator->rows->block_ops + 1));
    }
}

void irk_sketch_compute(irk_sketch *sketch) {
    irk_plan *plan = irk_plan_of(sketch);
    uint32_t dialects = plan->generator->dialects;
    plan->generator->dialects &= ~(uint32_t)IRK_USES_VECTOR;
    for (uint32_t left = 1 + irk_draw_below(sketch, MOST_COMPUTED_OPS); left && !plan->has_failed; left--) {
        irk_add_elementwise(plan->generator);
    }
    plan->generator->dialects = dialects;
}

irk_op irk_sketch_add(irk_sketch *sketch, const char *name, irk_drawing *draw, void *user) {
    irk_plan *plan = irk_plan_of(sketch);
    if (plan->has_failed) {
        return (irk_op){0};
    }
    const irk_offer *offer = irk_offer_find(sketch->module->context, irk_string_of(name));
    irk_order order = {draw, user, {0}};
    irk_op op = offer && (offer->row->traits & IRK_TRAIT_SYMBOL)
                    ? irk_add_symbol(plan->generator, offer, order)
                    : irk_add_offer(plan->generator, offer, order);
    irk_plan_require(plan, op.index);
    return op;
}

/* Each group takes one type in turn, and a variadic one all that are left. */
static void give_in_order(irk_sketch *sketch) {
    const irk_type_list *types = sketch->user;
    irk_groups groups = sketch->row->operands;
    for (uint32_t i = 0, group = 0; types && i < types->count; i++) {
        irk_plan_give(irk_plan_of(sketch),
                      (irk_given){.part = {IRK_OPERAND_PART, group}, .type = types->items[i]});
        group += group < groups.count && groups.items[group].arity != IRK_VARIADIC;
    }
}

void irk_sketch_leave(irk_sketch *sketch, const char *terminator, const irk_type_list *types) {
    irk_plan *plan = irk_plan_of(sketch);
    if (terminator) {
        irk_sketch_add(sketch, terminator, give_in_order, (void *)types);
    }
    if (plan->is_inside) {
        irk_frame_restore(plan->generator, &plan->outer);
        plan->is_inside = false;
    }
}

void irk_sketch_region(irk_sketch *sketch, uint32_t region, const irk_type_list *arguments,
                       const char *terminator, const irk_type_list *types) {
    irk_sketch_enter(sketch, region, arguments);
    irk_sketch_fill(sketch);
    irk_sketch_leave(sketch, terminator, types);
}

/* One that names the op as its parent is better than one that may stand anywhere. NULL if it needs none. */
const char *irk_plan_terminator(irk_plan *plan) {
    const irk_op_definition *row = plan->sketch.row;
    if (row->implicit_terminator || (row->traits & IRK_TRAIT_NO_TERMINATOR)) {
        return row->implicit_terminator;
    }
    const irk_catalog *catalog = plan->offer->catalog;
    const char *chosen[2] = {0};
    uint32_t counts[2] = {0};
    for (uint32_t i = 0; i < catalog->offers.count; i++) {
        const irk_op_definition *end = catalog->offers.items[i].row;
        bool is_own = end->parents
                          ? irk_name_list_has(end->parents, row->name)
                          : (end->traits & IRK_TRAIT_RETURNS_RESULTS) && (row->traits & IRK_TRAIT_FUNCTION);
        bool fits = is_own || (!end->parents && !(end->traits & IRK_TRAIT_RETURNS_RESULTS));
        if ((end->traits & IRK_TRAIT_TERMINATOR) && !end->successors.count && fits &&
            irk_draw_one_in(&plan->sketch, ++counts[is_own])) {
            chosen[is_own] = end->name.data;
        }
    }
    return chosen[true] ? chosen[true] : chosen[false];
}

static bool takes_any_count(irk_context *context, const char *terminator) {
    const irk_offer *offer = terminator ? irk_offer_find(context, irk_string_of(terminator)) : NULL;
    return offer && offer->row->operands.count == 1 && offer->row->operands.items[0].arity == IRK_VARIADIC;
}

void irk_plan_fill_regions(irk_plan *plan) {
    irk_sketch *sketch = &plan->sketch;
    if (sketch->row->traits & (IRK_TRAIT_FUNCTION | IRK_TRAIT_SYMBOL_TABLE)) {
        (sketch->row->traits & IRK_TRAIT_FUNCTION ? irk_plan_fill_function : irk_plan_fill_table)(plan);
        return;
    }
    if (sketch->row->regions.items[sketch->row->regions.count - 1].arity == IRK_VARIADIC) {
        sketch->variadic_region_count = irk_draw_below(sketch, 3);
    }
    irk_op op = irk_sketch_create(sketch);
    const char *terminator = irk_plan_terminator(plan);
    irk_type_list results = {0};
    for (uint32_t i = 0; op.index && i < irk_op_result_count(op); i++) {
        irk_type_list_add(&results, irk_op_result_type(op, i));
    }
    bool yields = takes_any_count(sketch->module->context, terminator);
    for (uint32_t i = 0; op.index && i < irk_op_region_count(op); i++) {
        irk_sketch_region(sketch, i, NULL, terminator, yields ? &results : NULL);
    }
}
