/* Changes to branches and regions. */
#include "dialects/arith/builder.h"
#include "fuzz/mutate/mutation.h"

static bool take_same_arguments(irk_module *module, irk_block left, irk_block right) {
    bool same = irk_block_argument_count(left) == irk_block_argument_count(right);
    for (uint32_t i = 0; same && i < irk_block_argument_count(left); i++) {
        same = irk_type_equal(module, irk_value_type(irk_block_argument(left, i)),
                              irk_value_type(irk_block_argument(right, i)));
    }
    return same;
}

/* Few ops have successors or regions, so these changes go from the chosen op to the closest that has. */
bool irk_try_redirect_branch(irk_mutation *mutation, irk_op op) {
    irk_op branch = irk_block_last_op(irk_op_block(op));
    uint32_t position = irk_choose(&mutation->choices, irk_op_successor_count(branch));
    irk_block old = irk_op_successor(branch, position);
    irk_block chosen = {0};
    uint32_t count = 0;
    irk_block entry = irk_region_first_block(irk_block_region(old));
    for (irk_block block = irk_block_next(entry); block.index; block = irk_block_next(block)) {
        if (!IRK_SAME(block, old) && take_same_arguments(mutation->module, block, old) &&
            irk_one_in(&mutation->choices, ++count)) {
            chosen = block;
        }
    }
    return chosen.index && irk_op_set_successor(branch, position, chosen);
}

bool irk_try_swap_regions(irk_mutation *mutation, irk_op op) {
    irk_op choice = irk_op_parent(op);
    if (!choice.index || (!irk_op_is(choice, "scf.if") && !irk_op_is(choice, "scf.index_switch"))) {
        return false;
    }
    irk_region first = irk_op_region(choice, 0);
    irk_region other =
        irk_op_region(choice, 1 + irk_choose(&mutation->choices, irk_op_region_count(choice) - 1));
    irk_block first_block = irk_region_first_block(first);
    irk_block other_block = irk_region_first_block(other);
    return first_block.index && other_block.index && irk_block_move(first_block, other, (irk_block){0}) &&
           irk_block_move(other_block, first, (irk_block){0});
}

/* An op whose one region runs exactly once. */
static irk_op build_wrapper(irk_mutation *mutation, irk_builder *builder, irk_type result) {
    irk_module *module = mutation->module;
    irk_op_parts parts = {.result_types = &result, .result_count = result.id != 0, .region_count = 1};
    if (result.id || irk_one_in(&mutation->choices, 3)) {
        return irk_build(builder, "scf.execute_region", parts);
    }
    if (irk_one_in(&mutation->choices, 2)) {
        irk_value always = irk_build_integer(builder, irk_integer_type(module, 1, IRK_SIGNLESS), 1);
        return irk_build(builder, "scf.if", (irk_op_parts){IRK_OPERANDS(always), .region_count = 2});
    }
    irk_value zero = irk_build_integer(builder, irk_index_type(module), 0);
    irk_value one = irk_build_integer(builder, irk_index_type(module), 1);
    return irk_build(builder, "scf.for", (irk_op_parts){IRK_OPERANDS(zero, one, one), .region_count = 1});
}

/* A buffer on the stack may not outlive the region that allocates it, so no buffer is yielded. */
bool irk_try_wrap_in_region(irk_mutation *mutation, irk_op op) {
    irk_value result = irk_op_result(op, 0);
    if (!(mutation->dialects & IRK_USES_SCF) || !irk_admits_new_ops(mutation, op) || !irk_is_plain_step(op) ||
        irk_op_result_count(op) > 1 ||
        irk_type_kind(mutation->module, irk_value_type(result)) == IRK_TYPE_MEMREF) {
        return false;
    }
    irk_builder builder = irk_builder_before(op);
    irk_op wrapper = build_wrapper(mutation, &builder, irk_value_type(result));
    irk_block block = irk_block_create(irk_op_region(wrapper, 0), (irk_block){0});
    if (!block.index) {
        return false;
    }
    if (irk_op_is(wrapper, "scf.for")) {
        irk_block_add_argument(block, irk_index_type(mutation->module), (irk_attribute){0});
    }
    if (result.index) {
        irk_value_replace_uses(result, irk_op_result(wrapper, 0));
    }
    builder.position = irk_at_end(block);
    irk_op_move(op, builder.position, NULL);
    irk_op_parts yielded = {.operands = &result, .operand_count = result.index != 0};
    return irk_build(&builder, "scf.yield", yielded).index != 0;
}

bool irk_try_split_block(irk_mutation *mutation, irk_op op) {
    irk_op parent = irk_op_parent(op);
    if (!(mutation->dialects & IRK_USES_CF) || !parent.index ||
        (!irk_op_is(parent, "func.func") && !irk_op_is(parent, "scf.execute_region"))) {
        return false;
    }
    irk_builder builder = {irk_at_end(irk_op_block(op)), irk_op_location(op)};
    irk_block rest = irk_block_split(op);
    return rest.index && irk_build(&builder, "cf.br", (irk_op_parts){IRK_SUCCESSORS(rest)}).index;
}
