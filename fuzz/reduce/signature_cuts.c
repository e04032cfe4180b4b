/* Cuts of what goes into and comes out of functions and other ops with regions. */
#include "fuzz/reduce/cuts.h"
#include "ir/ops/uses.h"
#include "irkit/symbols.h"

#define NO_POSITION UINT32_MAX

/* Results cannot be taken out while others are in use, so all uses wait on placeholders meanwhile. */
static void drop_result(irk_op op, uint32_t position) {
    irk_context *context = irk_op_context(op);
    irk_replace_with_stand_in(irk_op_result(op, position), op);
    irk_type_vector types = {0};
    irk_value_vector placeholders = {0};
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        if (i != position && irk_vector_push(context, &types, irk_op_result_type(op, i)) &&
            irk_vector_push(context, &placeholders,
                            irk_placeholder_create(op.body, irk_op_result_type(op, i)))) {
            irk_value_replace_uses(irk_op_result(op, i), *irk_vector_last(&placeholders));
        }
    }
    irk_op_set_result_types(op, types.items, types.count);
    for (uint32_t i = 0; i < placeholders.count; i++) {
        irk_value_replace_uses(placeholders.items[i], irk_op_result(op, i));
    }
    irk_vector_free(context, &types);
    irk_vector_free(context, &placeholders);
}

/* Drops an operand of the ops that leave the region, counted from their last, which is 1. */
static void drop_yielded(irk_region region, uint32_t from_end) {
    IRK_FOR_EACH_BLOCK(block, region) {
        irk_op last = irk_block_last_op(block);
        if (last.index && !irk_op_successor_count(last)) {
            irk_drop_operand(last, irk_op_operand_count(last) - from_end);
        }
    }
}

static const irk_node *signature_of(irk_op op) {
    irk_module *module = irk_op_module(op);
    return irk_type_node(module, irk_attribute_type(module, irk_op_attribute(op, "function_type")));
}

static bool has_signature(irk_op op) {
    return irk_op_region_count(op) && signature_of(op)->kind == IRK_TYPE_FUNCTION;
}

static uint32_t count_signature(irk_op op) {
    return has_signature(op) ? signature_of(op)->child_count : 0;
}

/* Leaves out the input or result at `dropped`, or adds a last input. */
static void edit_signature(irk_op op, uint32_t dropped, irk_type added) {
    irk_module *module = irk_op_module(op);
    const irk_node *old = signature_of(op);
    irk_type_vector inputs = {0};
    irk_type_vector results = {0};
    for (uint32_t i = 0; i < old->child_count; i++) {
        irk_type_vector *types = i < old->numbers[0] ? &inputs : &results;
        (void)(i == dropped || irk_vector_push(module->context, types, irk_node_type(old, i)));
    }
    (void)(!added.id || irk_vector_push(module->context, &inputs, added));
    irk_type type = irk_function_type(module, inputs.items, inputs.count, results.items, results.count);
    irk_op_set_attribute(op, IRK_LITERAL("function_type"), irk_type_attribute(module, type));
    irk_vector_free(module->context, &inputs);
    irk_vector_free(module->context, &results);
}

static void note_call(void *calls, irk_op op, irk_attribute reference) {
    (void)reference;
    if (irk_op_has_trait(op, IRK_TRAIT_CALL)) {
        (void)irk_vector_push(irk_op_context(op), (irk_op_vector *)calls, op);
    }
}

irk_op_vector irk_calls_of(irk_op function) {
    irk_op_vector calls = {0};
    if (irk_op_is_symbol(function) && irk_op_parent(function).index) {
        irk_region region = irk_block_region(irk_op_block(function));
        irk_symbol_visit_uses_of_name(irk_symbol_name(function), irk_within_region(region), note_call,
                                      &calls);
    }
    return calls;
}

/* An input that is used gives way to an earlier one of its type, if there is one. */
static bool drop_input(irk_value argument) {
    irk_block entry = irk_value_block(argument);
    for (uint32_t i = 0; i < irk_value_position(argument) && irk_value_is_used(argument); i++) {
        irk_value earlier = irk_block_argument(entry, i);
        if (irk_type_equal(entry.body->module, irk_value_type(earlier), irk_value_type(argument))) {
            irk_value_replace_uses(argument, earlier);
        }
    }
    return !irk_value_is_used(argument) && irk_block_erase_argument(entry, irk_value_position(argument));
}

/* Drops an input or a result, here and in all calls. */
static bool shorten_signature(irk_op op, uint32_t position) {
    uint32_t count = count_signature(op);
    if (position >= count) {
        return false;
    }
    uint32_t input_count = (uint32_t)signature_of(op)->numbers[0];
    irk_value argument = irk_block_argument(irk_op_entry_block(op, 0), position);
    if (position >= input_count) {
        drop_yielded(irk_op_region(op, 0), count - position);
    } else if (argument.index && !drop_input(argument)) {
        return false;
    }
    irk_op_vector calls = irk_calls_of(op);
    for (uint32_t i = 0; i < calls.count; i++) {
        if (position < input_count) {
            irk_drop_operand(calls.items[i], position);
        } else if (position - input_count < irk_op_result_count(calls.items[i])) {
            drop_result(calls.items[i], position - input_count);
        }
    }
    irk_vector_free(irk_op_context(op), &calls);
    edit_signature(op, position, (irk_type){0});
    return true;
}

const irk_cut irk_cut_signatures = {.count = count_signature, .apply = shorten_signature};

static uint32_t count_results(irk_op op) {
    return irk_op_region_count(op) && irk_op_parent(op).index ? irk_op_result_count(op) : 0;
}

static void drop_carried_argument(irk_block block, uint32_t from_end) {
    uint32_t position = irk_block_argument_count(block) - from_end;
    if (from_end <= irk_block_argument_count(block) && irk_block_first_op(block).index) {
        irk_value argument = irk_block_argument(block, position);
        irk_op owner = irk_block_parent(block);
        irk_replace_with_stand_in(argument, owner.body == block.body ? owner : irk_block_first_op(block));
        irk_block_erase_argument(block, position);
    }
}

/* Drops a result of an op with what its regions yield for it. The values that a loop carries end its lists of
 * operands and arguments. */
static bool shorten_results(irk_op op, uint32_t position) {
    if (position >= count_results(op)) {
        return false;
    }
    uint32_t from_end = irk_op_result_count(op) - position;
    bool carries = irk_op_has_trait(op, IRK_TRAIT_LOOP);
    IRK_FOR_EACH_REGION(region, op) {
        drop_yielded(region, from_end);
        if (carries) {
            drop_carried_argument(irk_region_first_block(region), from_end);
        }
    }
    if (carries) {
        irk_drop_operand(op, irk_op_operand_count(op) - from_end);
    }
    drop_result(op, position);
    return true;
}

const irk_cut irk_cut_results = {.count = count_results, .apply = shorten_results};

static uint32_t count_cast(irk_op op) {
    return irk_is_cast_of_nothing(op);
}

/* Makes a value that no constant could stand for an input of its function, as a person would write it. */
static bool turn_into_input(irk_op cast, uint32_t way) {
    (void)way;
    irk_op function = irk_op_parent(cast);
    while (function.index && !has_signature(function)) {
        function = irk_op_parent(function);
    }
    irk_block entry = irk_op_entry_block(function, 0);
    if (!entry.index || entry.body != cast.body) {
        return false;
    }
    irk_type type = irk_op_result_type(cast, 0);
    irk_value argument = irk_block_add_argument(entry, type, (irk_attribute){0});
    edit_signature(function, NO_POSITION, type);
    return irk_op_replace(cast, &argument, 1);
}

const irk_cut irk_cut_casts_of_nothing = {.count = count_cast, .apply = turn_into_input};
