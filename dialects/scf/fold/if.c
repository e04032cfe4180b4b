/* scf.if. Its `else` region may have no block if it has no results. */
#include "dialects/arith/builder.h"
#include "dialects/arith/fold/rows.h"
#include "dialects/scf/fold/hooks.h"
#include "ir/ops/uses.h"

enum {
    THEN,
    ELSE,
};

/* What the op's condition is the negation of, or none. */
static irk_value negated_condition(irk_op op) {
    irk_op negation = irk_arith_source(op, 0, IRK_XORI);
    return negation.index && irk_operand_is(negation, 1, IRK_IS_ONE) ? irk_op_operand(negation, 0)
                                                                     : (irk_value){op.body, 0};
}

bool irk_fold_if(irk_op op) {
    irk_value condition = negated_condition(op);
    irk_block none = {op.body, 0};
    irk_block then_block = irk_op_entry_block(op, THEN);
    irk_block else_block = irk_op_entry_block(op, ELSE);
    return condition.index && else_block.index && irk_block_move(then_block, irk_op_region(op, ELSE), none) &&
           irk_block_move(else_block, irk_op_region(op, THEN), none) && irk_op_set_operand(op, 0, condition);
}

static bool take_known_branch(irk_op op) {
    int64_t condition = 0;
    return irk_value_integer(irk_op_operand(op, 0), &condition) &&
           irk_replace_by_block(op, irk_op_entry_block(op, condition ? THEN : ELSE));
}

/* The next op inside a region of `root`, isolated ones aside. */
static irk_op next_in_region(irk_op op, irk_op root, irk_op terminator) {
    return op.index == terminator.index ? (irk_op){op.body, 0} : irk_walk_next_in_body(op, root);
}

static bool propagate_condition(irk_op op, uint32_t region) {
    irk_value condition = irk_op_operand(op, 0);
    irk_builder builder = irk_builder_before(op);
    irk_value known = {op.body, 0};
    irk_op terminator = irk_region_terminator(op, region);
    for (irk_op inner = irk_block_first_op(irk_op_entry_block(op, region));
         inner.index && !irk_value_has_one_use(condition); inner = next_in_region(inner, op, terminator)) {
        irk_assume_condition(&builder, inner, condition, region == THEN, &known);
    }
    return known.index != 0;
}

static bool select_result(irk_op op, uint32_t position) {
    irk_value result = irk_op_result(op, position);
    irk_value if_true = irk_op_operand(irk_region_terminator(op, THEN), position);
    irk_value if_false = irk_op_operand(irk_region_terminator(op, ELSE), position);
    if (!irk_value_is_used(result) || !irk_comes_from_outside(op, if_true) ||
        !irk_comes_from_outside(op, if_false)) {
        return false;
    }
    irk_builder builder = irk_builder_before(op);
    irk_op_parts parts = {IRK_OPERANDS(irk_op_operand(op, 0), if_true, if_false),
                          IRK_RESULTS(irk_value_type(result))};
    return irk_value_replace_uses(result, irk_build_value(&builder, "arith.select", parts));
}

/* A result that comes from outside either way needs no branch. */
static bool select_results(irk_op op) {
    bool is_changed = false;
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        is_changed |= select_result(op, i);
    }
    return is_changed;
}

static bool drop_empty_else(irk_op op) {
    irk_block block = irk_op_entry_block(op, ELSE);
    return !irk_op_result_count(op) && block.index && irk_block_is_bare(block) && irk_block_erase(block);
}

/* Whether the op yields the same when only the inner condition is false as when its own is. */
static bool else_values_agree(irk_op op, irk_op inner) {
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_value yielded = irk_op_operand(irk_region_terminator(op, THEN), i);
        if (IRK_SAME(irk_value_defining_op(yielded), inner) &&
            !irk_operands_match(irk_region_terminator(inner, ELSE), irk_value_position(yielded),
                                irk_region_terminator(op, ELSE), i)) {
            return false;
        }
    }
    return true;
}

/* An `andi` would let the inner condition count where it is poison and the outer one false. */
static irk_value build_conjunction(irk_op place, irk_value outer, irk_value inner) {
    if (IRK_SAME(outer, inner)) {
        return outer;
    }
    irk_builder builder = irk_builder_before(place);
    irk_value never = irk_build_constant(&builder, irk_bool_attribute(irk_op_module(place), false));
    return irk_build_value(
        &builder, "arith.select",
        (irk_op_parts){IRK_OPERANDS(outer, inner, never), IRK_RESULTS(irk_value_type(never))});
}

static bool merge_nested(irk_op op) {
    irk_op inner = irk_block_first_op(irk_op_entry_block(op, THEN));
    if (irk_op_region_count(inner) != 2 || !IRK_SAME(irk_op_next(inner), irk_region_terminator(op, THEN)) ||
        !irk_op_is(inner, "scf.if") || !irk_block_is_bare(irk_op_entry_block(op, ELSE)) ||
        !irk_block_is_bare(irk_op_entry_block(inner, ELSE)) || !else_values_agree(op, inner)) {
        return false;
    }
    irk_value both = build_conjunction(op, irk_op_operand(op, 0), irk_op_operand(inner, 0));
    select_results(op);
    return irk_replace_by_block(inner, irk_op_entry_block(inner, THEN)) && irk_op_set_operand(op, 0, both);
}

typedef enum {
    UNRELATED,
    SAME_TEST,
    OPPOSITE_TEST,
} relation;

static relation relate(irk_op op, irk_op other) {
    if (irk_op_region_count(other) != 2 || !irk_op_is(other, "scf.if")) {
        return UNRELATED;
    }
    if (irk_operands_match(op, 0, other, 0)) {
        return SAME_TEST;
    }
    return IRK_SAME(negated_condition(op), irk_op_operand(other, 0)) ||
                   IRK_SAME(negated_condition(other), irk_op_operand(op, 0))
               ? OPPOSITE_TEST
               : UNRELATED;
}

/* Ops in a row that test the condition of the first, or its negation. */
typedef struct {
    irk_op first;
    irk_op end;
    irk_type_vector types;
    irk_value_vector yields[2];
    irk_map first_results; /* For each op so far, the place of its results among all, counted from 1. */
} run;

/* Inside a branch, the results of the earlier ops are what their like branches yield. */
static void use_yielded_values(const run *ifs, uint32_t region, irk_block block) {
    for (irk_op op = irk_block_first_op(block); op.index && ifs->types.count;
         op = next_in_region(op, irk_block_parent(block), irk_block_last_op(block))) {
        for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
            irk_value operand = irk_op_operand(op, i);
            uint64_t place = irk_map_get(&ifs->first_results, irk_value_defining_op(operand).index);
            if (place) {
                irk_op_set_operand(op, i, ifs->yields[region].items[place - 1 + irk_value_position(operand)]);
            }
        }
    }
}

static bool append_branch(run *ifs, uint32_t region, irk_block block) {
    irk_op yield = irk_block_last_op(block);
    use_yielded_values(ifs, region, block);
    if (!irk_append_operands(yield, 0, irk_op_operand_count(yield), &ifs->yields[region])) {
        return false;
    }
    irk_block merged = irk_op_entry_block(ifs->first, region);
    if (!block.index || IRK_SAME(block, merged)) {
        return true;
    }
    return merged.index ? irk_move_body(block, irk_before(irk_block_last_op(merged)))
                        : irk_block_move(block, irk_op_region(ifs->first, region), merged);
}

static bool gather_run(run *ifs) {
    bool is_done = true;
    for (relation test = SAME_TEST; test != UNRELATED && is_done; test = relate(ifs->first, ifs->end)) {
        irk_op op = ifs->end;
        is_done = append_branch(ifs, THEN, irk_op_entry_block(op, test == SAME_TEST ? THEN : ELSE)) &&
                  append_branch(ifs, ELSE, irk_op_entry_block(op, test == SAME_TEST ? ELSE : THEN)) &&
                  irk_map_set(irk_op_context(op), &ifs->first_results, op.index, ifs->types.count + 1) &&
                  irk_append_result_types(op, &ifs->types);
        ifs->end = irk_op_next(op);
    }
    for (uint32_t region = THEN; region <= ELSE && is_done && ifs->types.count; region++) {
        is_done = irk_op_set_operands(irk_region_terminator(ifs->first, region), ifs->yields[region].items,
                                      ifs->types.count);
    }
    return is_done;
}

static bool merge_run(irk_op first) {
    run ifs = {.first = first, .end = first};
    irk_op merged = gather_run(&ifs) ? irk_rebuild_with_results(first, &ifs.types) : (irk_op){first.body, 0};
    bool is_done = merged.index != 0;
    for (uint32_t place = 0; is_done && irk_op_next(merged).index != ifs.end.index;) {
        irk_op op = irk_op_next(merged);
        is_done = irk_replace_by_results(op, merged, place);
        place += irk_op_result_count(op);
    }
    irk_map_free(irk_op_context(first), &ifs.first_results);
    irk_vector_free(irk_op_context(first), &ifs.yields[THEN]);
    irk_vector_free(irk_op_context(first), &ifs.yields[ELSE]);
    irk_vector_free(irk_op_context(first), &ifs.types);
    return is_done;
}

static bool merge_with_previous(irk_op op) {
    return relate(op, irk_op_previous(op)) != UNRELATED && merge_run(irk_op_previous(op));
}

bool irk_canonicalize_if(irk_op op) {
    return take_known_branch(op) || merge_with_previous(op) || merge_nested(op) ||
           propagate_condition(op, THEN) || propagate_condition(op, ELSE) || select_results(op) ||
           drop_empty_else(op) || irk_simplify_lanes(op);
}
