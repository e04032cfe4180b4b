#include "passes/structured/growth.h"

#include "dialects/arith/fold/rows.h"
#include "ir/entries/parameters.h"
#include "passes/structured/bounds.h"

irk_attribute irk_padding_of(const irk_structured *view, const irk_growth *growth, uint32_t operand) {
    irk_type element = irk_operand_element(view, operand);
    if (irk_attribute_count(view->module, growth->values)) {
        return irk_array_element(view->module, growth->values, operand);
    }
    bool is_signless = irk_type_signedness(view->module, element) == IRK_SIGNLESS;
    return is_signless ? irk_uniform_attribute(view->op.body, element, 0) : (irk_attribute){0};
}

static bool is_poison(irk_module *module, irk_attribute value) {
    return irk_node_is(irk_attribute_node(module, value), "#ub.poison");
}

irk_value irk_build_padding(const irk_builder *builder, irk_attribute value, irk_type element) {
    return is_poison(irk_builder_module(builder), value)
               ? irk_build_value(builder, "ub.poison", (irk_op_parts){IRK_RESULTS(element)})
               : irk_build_constant(builder, value);
}

/* A copy of the body, folded for a trip past the old end of one loop. */
typedef struct {
    const irk_structured *view;
    irk_builder builder;
    irk_mapping *copies;
    bool has_poison;
} trial;

/* An input that the loop runs along gives its padding. Nothing is known of the others, nor of the outputs. */
static void bind_arguments(trial *run, const irk_growth *growth, uint32_t loop) {
    const irk_structured *view = run->view;
    for (uint32_t i = 0; i < view->operand_count; i++) {
        irk_affine map = irk_structured_map(view, i);
        irk_type element = irk_operand_element(view, i);
        irk_value operand = irk_op_operand(view->op, i);
        irk_value known = irk_block_add_argument(run->builder.position.block, element, (irk_attribute){0});
        irk_attribute padding = irk_padding_of(view, growth, i);
        if (i < view->input_count && (irk_loops_used(&map) & irk_loop_bit(loop))) {
            run->has_poison |= is_poison(view->module, padding);
        }
        if (i < view->input_count && (irk_loops_indexing(&map) & irk_loop_bit(loop))) {
            known = irk_build_padding(&run->builder, padding, element);
        } else if (!irk_value_is_tensor(operand) && !irk_value_is_memref(operand)) {
            known = operand;
        }
        irk_mapping_set_value(run->copies, irk_block_argument(view->body, i), known);
    }
}

static bool fold_body(const trial *run) {
    IRK_FOR_EACH_OP(op, run->view->body) {
        if (!irk_op_next(op).index) {
            break;
        }
        irk_op copy = irk_op_clone(op, run->builder.position, run->copies);
        if (!irk_is_defined_everywhere(copy)) {
            return false;
        }
        if (irk_op_result_count(op) == 1) {
            irk_mapping_set_value(run->copies, irk_op_result(op, 0), irk_value_fold(irk_op_result(copy, 0)));
        }
    }
    return true;
}

/* Adding 0.0 counts, although it makes a sum of -0.0 positive. */
static bool keeps_element(const trial *run, uint32_t operand) {
    irk_value old = irk_mapping_value(run->copies, irk_block_argument(run->view->body, operand));
    irk_value yielded = irk_mapping_value(run->copies, irk_yielded_for(run->view, operand));
    irk_op sum = irk_value_defining_op(yielded);
    for (uint32_t i = 0; i < 2 && sum.index && irk_arith_code_of(sum) == IRK_ADDF; i++) {
        if (IRK_SAME(irk_op_operand(sum, i), old) && irk_operand_is(sum, 1 - i, IRK_IS_ZERO)) {
            return true;
        }
    }
    return IRK_SAME(yielded, old);
}

static const char *check_trip(trial *run, const irk_growth *growth, uint32_t loop) {
    const irk_structured *view = run->view;
    bind_arguments(run, growth, loop);
    if (!fold_body(run)) {
        return "the body may be undefined on the padding, as when it divides by 0";
    }
    for (uint32_t i = view->input_count; i < view->operand_count; i++) {
        if (!(irk_loops_of_operand(view, i) & irk_loop_bit(loop)) &&
            (run->has_poison || !keeps_element(run, i))) {
            return "the padding is not known to be neutral for the reduction";
        }
    }
    return NULL;
}

static const char *check_loop(const irk_structured *view, const irk_growth *growth, uint32_t loop) {
    irk_builder detached = {.position.block = {view->op.body, 0}};
    irk_op holder = irk_build(&detached, "linalg.generic", (irk_op_parts){.region_count = 1});
    irk_block block = irk_block_create(irk_op_region(holder, 0), (irk_block){0});
    trial run = {view, {.position = irk_at_end(block)}, .copies = irk_mapping_create(view->module->context)};
    const char *refusal = run.copies && block.index ? check_trip(&run, growth, loop) : "memory ran out";
    irk_mapping_destroy(run.copies);
    irk_op_erase(holder);
    return refusal;
}

static const char *check_operand(const irk_structured *view, const irk_growth *growth, uint32_t operand) {
    irk_affine map = irk_structured_map(view, operand);
    if ((irk_loops_used(&map) & growth->loops) && !irk_padding_of(view, growth, operand).id) {
        return "an operand that is padded has no padding value";
    }
    if (operand >= view->input_count &&
        (irk_loops_used(&map) & ~irk_loops_indexing(&map) & growth->growing)) {
        return "an index of an output is computed from a loop that is padded";
    }
    return NULL;
}

const char *irk_check_growth(const irk_structured *view, const irk_growth *growth) {
    const char *refusal = NULL;
    for (uint32_t i = 0; i < view->operand_count && !refusal; i++) {
        refusal = check_operand(view, growth, i);
    }
    int64_t steps[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < view->loop_count; i++) {
        steps[i] = (growth->growing & irk_loop_bit(i)) != 0;
    }
    if (!refusal && growth->growing && irk_check_tile(view, steps)) {
        refusal = "an operand has no slices, or an index that does not rise evenly along a padded loop";
    }
    for (uint32_t i = 0; i < view->loop_count && !refusal; i++) {
        refusal = steps[i] ? check_loop(view, growth, i) : NULL;
    }
    return refusal;
}

void irk_build_grown_extents(const irk_builder *builder, const irk_structured *view, const irk_growth *growth,
                             irk_mixed_number *extents) {
    for (uint32_t i = 0; i < view->loop_count; i++) {
        bool is_new = growth->loops & irk_loop_bit(i);
        if (is_new && growth->extents[i] != IRK_DYNAMIC) {
            extents[i] = irk_mixed_constant(growth->extents[i]);
            continue;
        }
        extents[i] = irk_build_extent(builder, view, i);
        if (is_new) {
            irk_linear multiple = irk_index_constant(growth->multiples[i]);
            irk_linear count =
                irk_index_combine(builder, IRK_AFFINE_CEIL_DIV, irk_index_of(extents[i]), multiple);
            extents[i] =
                irk_build_index(builder, irk_index_combine(builder, IRK_AFFINE_MUL, count, multiple));
        }
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as an affine expression, which is limited. */
static irk_loop_set loops_of_term(const irk_affine *map, irk_affine_term term) {
    if (term.kind < IRK_AFFINE_ADD) {
        return term.kind == IRK_AFFINE_DIMENSION ? irk_loop_bit((uint32_t)term.left) : 0;
    }
    return loops_of_term(map, map->terms[term.left]) | loops_of_term(map, map->terms[term.right]);
}

uint64_t irk_grow_sizes(const irk_builder *builder, const irk_structured *view, const irk_growth *growth,
                        const irk_mixed_number *extents, uint32_t operand, irk_mixed_number *sizes) {
    irk_affine map = irk_structured_map(view, operand);
    uint64_t changed = 0;
    for (uint32_t i = 0; i < map.result_count; i++) {
        irk_affine_term term = irk_affine_result_term(&map, i);
        bool is_loop = term.kind == IRK_AFFINE_DIMENSION;
        if (!(loops_of_term(&map, term) & (is_loop ? growth->loops : growth->growing))) {
            continue;
        }
        irk_linear needed =
            irk_index_add(builder, irk_index_of_map(builder, &map, i, extents, -1), 1, irk_index_constant(1));
        /* A window may leave elements at the end of its dimension out. */
        bool covers = is_loop || irk_linear_is_at_least(
                                     needed, irk_size_interval(irk_op_operand(view->op, operand), i).most);
        irk_mixed_number size = covers ? irk_build_index(builder, needed)
                                       : irk_build_maximum(builder, needed, irk_index_of(sizes[i]));
        changed |= size.value.index || irk_mixed_static(sizes[i]) != size.number ? irk_loop_bit(i) : 0;
        sizes[i] = size;
    }
    return changed;
}
