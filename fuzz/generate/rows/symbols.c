/* Functions, other symbols, their tables, and the ops that refer to them. A symbol is used only once it is
 * finished, so no call is recursive. */
#include "irkit/symbols.h"
#include "fuzz/generate/rows/plan.h"

#include <stdio.h>

enum {
    LEAST_FUNCTION_OPS = 8,
    MOST_FUNCTION_OPS = 64,
    HELPER_OPS = 6,
    MOST_BLOCK_OPS = 7,
    MOST_RESULTS = 12,
    MOST_MEMBERS = 3,
    MOST_IDLE_ROUNDS = 16,
};

void irk_plan_name_symbol(irk_plan *plan) {
    char name[16];
    (void)snprintf(name, sizeof name, "%c%u", plan->sketch.row->traits & IRK_TRAIT_FUNCTION ? 'f' : 'g',
                   plan->generator->rows->next_name++);
    irk_give_attribute(&plan->sketch, "sym_name",
                       irk_string_attribute(plan->sketch.module, irk_string_of(name)));
}

irk_op irk_add_symbol(irk_generator *generator, const irk_offer *offer, irk_order order) {
    irk_row_state *state = generator->rows;
    irk_block body = state->table.index ? irk_op_entry_block(state->table, 0) : (irk_block){0};
    if (!offer || !body.index ||
        (offer->row->parents && !irk_name_list_has(offer->row->parents, irk_op_name(state->table)))) {
        return (irk_op){0};
    }
    irk_frame outer = irk_frame_save(generator);
    uint32_t function_ops = state->function_ops;
    if (!IRK_SAME(outer.position.block, body)) {
        generator->builder.position = irk_at_start(body);
        state->function_ops = IRK_MIN(function_ops, HELPER_OPS);
    }
    generator->scope_floor = generator->scope.count;
    generator->depth = 0;
    state->entry = (irk_block){0};
    irk_op op = irk_add_offer(generator, offer, order);
    irk_frame_restore(generator, &outer);
    state->function_ops = function_ops;
    return op.index && irk_vector_push(generator->module->context, &state->symbols, op) ? op : (irk_op){0};
}

static irk_op find_symbol(irk_generator *generator, const irk_offer *offer) {
    const irk_row_state *state = generator->rows;
    irk_op chosen = {0};
    uint32_t count = 0;
    for (uint32_t i = state->symbols.count - IRK_MIN(state->symbols.count, IRK_NEARBY_COUNT);
         offer && i < state->symbols.count; i++) {
        irk_op symbol = state->symbols.items[i];
        if (IRK_SAME(irk_op_parent(symbol), state->table) &&
            irk_string_equal(irk_op_name(symbol), offer->row->name) &&
            irk_one_in(generator->choices, ++count)) {
            chosen = symbol;
        }
    }
    return chosen.index && !irk_one_in(generator->choices, 4)
               ? chosen
               : irk_add_symbol(generator, offer, (irk_order){0});
}

irk_op irk_draw_symbol(irk_sketch *sketch, const char *name) {
    irk_plan *plan = irk_plan_of(sketch);
    irk_op symbol =
        plan->has_failed
            ? (irk_op){0}
            : find_symbol(plan->generator, irk_offer_find(sketch->module->context, irk_string_of(name)));
    irk_plan_require(plan, symbol.index);
    return symbol;
}

/* One of the op's own dialect with these traits, or else a `func.func`. */
static irk_op draw_own_symbol(irk_plan *plan, irk_traits traits) {
    irk_generator *generator = plan->generator;
    const irk_offer *own = irk_choose_offer(generator, plan->offer->catalog, traits, generator->rows->table);
    return irk_draw_symbol(&plan->sketch, own ? own->row->name.data : "func.func");
}

irk_attribute irk_draw_reference(irk_plan *plan) {
    irk_op symbol = draw_own_symbol(plan, IRK_TRAIT_SYMBOL);
    return symbol.index ? irk_symbol_ref_attribute(plan->sketch.module, irk_symbol_name(symbol))
                        : (irk_attribute){0};
}

void irk_plan_call(irk_plan *plan) {
    irk_module *module = plan->sketch.module;
    const irk_symbol_facts *facts = &plan->sketch.row->symbols;
    irk_op callee = facts->callee_kind ? irk_draw_symbol(&plan->sketch, facts->callee_kind)
                                       : draw_own_symbol(plan, IRK_TRAIT_FUNCTION);
    if (!callee.index) {
        return;
    }
    irk_type type = irk_attribute_type(module, irk_op_attribute(callee, "function_type"));
    irk_part arguments = facts->arguments.kind ? facts->arguments : (irk_part){IRK_OPERAND_PART, 0};
    plan->slots[facts->callee.position] = irk_symbol_ref_attribute(module, irk_symbol_name(callee));
    plan->keeps_groups_small = true;
    for (uint32_t i = 0; i < irk_type_input_count(module, type); i++) {
        irk_plan_give(plan, (irk_given){.part = arguments, .type = irk_type_input(module, type, i)});
    }
    for (uint32_t i = 0; i < irk_type_result_count(module, type); i++) {
        irk_plan_give(plan,
                      (irk_given){.part = {IRK_RESULT_PART, 0}, .type = irk_type_result(module, type, i)});
    }
}

typedef struct {
    irk_value items[MOST_RESULTS];
    uint32_t count;
} returned_values;

static void give_returned(irk_sketch *sketch) {
    const returned_values *values = sketch->user;
    for (uint32_t i = 0; i < values->count; i++) {
        irk_give_value(sketch, "operand:0", values->items[i]);
    }
}

/* What would otherwise be dead. */
static returned_values find_unused(const irk_plan *plan, uint32_t most) {
    const irk_generator *generator = plan->generator;
    returned_values values = {0};
    for (uint32_t i = generator->scope.count;
         i > generator->scope_floor && values.count < IRK_MIN(most, MOST_RESULTS); i--) {
        irk_value value = generator->scope.items[i - 1];
        if (!irk_value_is_used(value) && irk_value_defining_op(value).index) {
            values.items[values.count++] = value;
        }
    }
    return values;
}

static irk_type type_of_function(irk_module *module, irk_block entry, const returned_values *values) {
    irk_type_vector inputs = {0};
    irk_type results[MOST_RESULTS];
    for (uint32_t i = 0; i < irk_block_argument_count(entry); i++) {
        (void)irk_vector_push(module->context, &inputs, irk_value_type(irk_block_argument(entry, i)));
    }
    for (uint32_t i = 0; i < values->count; i++) {
        results[i] = irk_value_type(values->items[i]);
    }
    irk_type type = irk_function_type(module, inputs.items, inputs.count, results, values->count);
    irk_vector_free(module->context, &inputs);
    return type;
}

irk_type irk_sketch_function(irk_sketch *sketch, const char *terminator, const char *bare_terminator,
                             uint32_t most_results) {
    irk_plan *plan = irk_plan_of(sketch);
    irk_generator *generator = plan->generator;
    sketch->allows_blocks =
        !(sketch->row->traits & IRK_TRAIT_SINGLE_BLOCK) && sketch->row->regions.items[0].most_blocks != 1;
    irk_block entry = irk_sketch_enter(sketch, 0, NULL);
    if (plan->has_failed) {
        return (irk_type){0};
    }
    generator->rows->entry = entry;
    generator->depth = 0;
    irk_add_ops(generator, generator->rows->function_ops);
    returned_values values = find_unused(plan, most_results);
    const char *end = values.count ? terminator : bare_terminator;
    if (end) {
        irk_sketch_add(sketch, end, give_returned, &values);
    }
    irk_sketch_leave(sketch, NULL, NULL);
    return plan->has_failed ? (irk_type){0} : type_of_function(sketch->module, entry, &values);
}

static uint32_t most_returned(irk_context *context, const char *terminator) {
    const irk_offer *offer = terminator ? irk_offer_find(context, irk_string_of(terminator)) : NULL;
    if (!offer || offer->row->operands.count != 1 || offer->row->operands.items[0].constraint) {
        return 0;
    }
    return offer->row->operands.items[0].arity == IRK_VARIADIC ? MOST_RESULTS : 1;
}

void irk_plan_fill_function(irk_plan *plan) {
    irk_module *module = plan->sketch.module;
    const char *terminator = irk_plan_terminator(plan);
    irk_give(&plan->sketch, "function_type = () -> ()");
    irk_type type = irk_sketch_function(&plan->sketch, terminator, terminator,
                                        most_returned(module->context, terminator));
    if (type.id) {
        irk_op_set_attribute(plan->op, IRK_LITERAL("function_type"), irk_type_attribute(module, type));
    }
}

void irk_plan_fill_table(irk_plan *plan) {
    irk_generator *generator = plan->generator;
    irk_sketch_enter(&plan->sketch, 0, NULL);
    for (uint32_t left = 1 + irk_draw_below(&plan->sketch, MOST_MEMBERS); left && !plan->has_failed; left--) {
        irk_traits traits = left == 1 ? IRK_TRAIT_FUNCTION : IRK_TRAIT_SYMBOL;
        const irk_offer *offer = irk_choose_offer(generator, plan->offer->catalog, traits, plan->op);
        if (offer && !(offer->row->traits & IRK_TRAIT_SYMBOL_TABLE)) {
            irk_add_symbol(generator, offer, (irk_order){0});
        }
    }
    irk_sketch_leave(&plan->sketch, irk_plan_terminator(plan), NULL);
}

static const irk_offer *choose_container(irk_generator *generator) {
    const irk_row_state *state = generator->rows;
    irk_catalog *catalog = state->repertoire->items[irk_choose(generator->choices, state->repertoire->count)];
    const irk_offer *own =
        catalog && irk_one_in(generator->choices, 2)
            ? irk_choose_offer(generator, catalog, IRK_TRAIT_FUNCTION | IRK_TRAIT_SYMBOL_TABLE, state->table)
            : NULL;
    return own ? own : irk_offer_find(generator->module->context, IRK_LITERAL("func.func"));
}

irk_status irk_fill_from_rows(irk_generator *generator, const irk_repertoire *repertoire, uint32_t op_count) {
    irk_module *module = generator->module;
    irk_row_state state = {
        .repertoire = repertoire, .table = irk_module_root(module), .block_ops = MOST_BLOCK_OPS};
    irk_rows_start(generator, &state);
    generator->builder.position = irk_at_end(irk_op_entry_block(state.table, 0));
    irk_silence silence = irk_silence_begin(module->context);
    for (uint32_t idle = 0; generator->op_count < op_count && idle < MOST_IDLE_ROUNDS;) {
        uint32_t wanted =
            LEAST_FUNCTION_OPS + irk_choose(generator->choices, MOST_FUNCTION_OPS - LEAST_FUNCTION_OPS);
        state.function_ops = (uint32_t)IRK_MIN(wanted, op_count - generator->op_count);
        uint64_t before = generator->op_count;
        bool is_added = irk_add_symbol(generator, choose_container(generator), (irk_order){0}).index;
        generator->op_count = is_added ? generator->op_count : before;
        idle = is_added ? 0 : idle + 1;
    }
    irk_silence_end(silence);
    irk_rows_stop(generator);
    return irk_module_status(module);
}
