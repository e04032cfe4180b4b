#include "passes/structured/vector_body.h"

#include "irkit/type.h"

typedef enum {
    UNSUPPORTED,
    UNIFORM,
    COUNTER,
    AFFINE,
    GATHER,
    ELEMENTWISE,
} treatment;

static const irk_axes no_axes;

bool irk_is_lane_type(irk_module *module, irk_type type) {
    irk_entry_kind kind = irk_type_kind(module, type);
    return kind == IRK_TYPE_INTEGER || kind == IRK_TYPE_INDEX || kind == IRK_TYPE_FLOAT;
}

static bool is_on_lane_types(irk_op op, uint32_t first_operand) {
    bool is = true;
    for (uint32_t i = first_operand; i < irk_op_operand_count(op); i++) {
        is &= irk_is_lane_type(irk_op_module(op), irk_op_operand_type(op, i));
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        is &= irk_is_lane_type(irk_op_module(op), irk_op_result_type(op, i));
    }
    return is;
}

/* Whether the op is defined wherever its second operand is 1. */
static bool divides(irk_op op) {
    const irk_op_facts *facts = irk_op_facts_of(op);
    return irk_facts_condition(facts, IRK_IF_NONZERO) || irk_facts_condition(facts, IRK_IF_SIGNED_DIVISOR);
}

static bool is_elementwise(const irk_vector_body *body, irk_op op) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    return irk_op_has_trait(op, IRK_TRAIT_ELEMENTWISE) &&
           irk_name_list_has(row->interfaces, IRK_LITERAL("Vectorizable")) && is_on_lane_types(op, 0) &&
           (!body->lanes.masked || irk_is_defined_everywhere(op) || divides(op));
}

static treatment treatment_of(const irk_vector_body *body, irk_op op, bool has_varying_operand) {
    if (irk_op_facts_of(op)->loop_index.kind) {
        return COUNTER;
    }
    if (irk_op_region_count(op)) {
        return UNSUPPORTED;
    }
    if (!has_varying_operand && (body->surely_runs || irk_is_defined_everywhere(op))) {
        return UNIFORM;
    }
    if (irk_op_is(op, "affine.apply")) {
        irk_affine map = irk_affine_of(irk_op_module(op), irk_op_attribute(op, "map"));
        return irk_affine_is_total(&map) ? AFFINE : UNSUPPORTED;
    }
    if (irk_op_is(op, "tensor.extract")) {
        bool is_plain = irk_op_operand_count(op) <= IRK_MAX_LOOPS &&
                        !irk_type_encoding(irk_op_module(op), irk_op_operand_type(op, 0)).id;
        return is_plain && is_on_lane_types(op, 1) ? GATHER : UNSUPPORTED;
    }
    return is_elementwise(body, op) ? ELEMENTWISE : UNSUPPORTED;
}

static const char *check_op(const irk_vector_body *body, irk_op op, irk_map *varying) {
    bool has_varying_operand = false;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        has_varying_operand |= irk_map_get(varying, irk_op_operand(op, i).index) != 0;
    }
    treatment chosen = treatment_of(body, op, has_varying_operand);
    if (chosen == UNSUPPORTED) {
        return "its body has an op with no form on vectors";
    }
    if (chosen == GATHER && irk_op_operand_count(op) > 2 && !body->gathers_any_rank) {
        return "a tensor.extract with several indices needs vectorize_nd_extract";
    }
    for (uint32_t i = 0; i < irk_op_result_count(op) && chosen != UNIFORM; i++) {
        if (!irk_map_set(irk_op_context(op), varying, irk_op_result(op, i).index, 1)) {
            return "memory ran out";
        }
    }
    return NULL;
}

const char *irk_check_vector_body(const irk_vector_body *body) {
    const irk_structured *view = body->view;
    irk_context *context = view->module->context;
    irk_map varying = {0};
    const char *refusal = NULL;
    for (uint32_t i = 0; i < view->operand_count && !refusal; i++) {
        if (irk_loops_of_operand(view, i) &&
            !irk_map_set(context, &varying, irk_block_argument(view->body, i).index, 1)) {
            refusal = "memory ran out";
        }
    }
    for (irk_op op = irk_block_first_op(view->body); irk_op_next(op).index && !refusal;
         op = irk_op_next(op)) {
        refusal = check_op(body, op, &varying);
    }
    irk_map_free(context, &varying);
    return refusal;
}

static bool is_varying(const irk_vector_body *body, irk_value value) {
    return !irk_type_equal(body->view->module, irk_value_type(value),
                           irk_value_type(irk_mapping_value(body->values, value)));
}

static irk_value build_splat(const irk_vector_body *body, irk_value scalar) {
    return irk_build_aligned(&body->lanes, scalar, &no_axes, &body->all);
}

static irk_value build_uniform(const irk_vector_body *body, irk_type element, int64_t number) {
    return build_splat(body, irk_build_integer(&body->lanes.builder, element, number));
}

irk_value irk_vector_of(const irk_vector_body *body, irk_value value) {
    irk_value mapped = irk_mapping_value(body->values, value);
    return is_varying(body, value) ? mapped : build_splat(body, mapped);
}

static irk_value build_counter(const irk_vector_body *body, irk_op op) {
    irk_axes axis = irk_axes_of(irk_loop_bit(irk_loop_of_index(op)));
    irk_type type = irk_lanes_type(&body->lanes, &axis, irk_op_result_type(op, 0));
    irk_value steps = irk_build_value(&body->lanes.builder, "vector.step", (irk_op_parts){IRK_RESULTS(type)});
    return irk_build_aligned(&body->lanes, steps, &axis, &body->all);
}

static irk_value build_affine_operation(const irk_builder *builder, int64_t kind, irk_value left,
                                        irk_value right) {
    static const char *const names[] = {[IRK_AFFINE_ADD] = "arith.addi",
                                        [IRK_AFFINE_MUL] = "arith.muli",
                                        [IRK_AFFINE_MOD] = "arith.floordivsi",
                                        [IRK_AFFINE_FLOOR_DIV] = "arith.floordivsi",
                                        [IRK_AFFINE_CEIL_DIV] = "arith.ceildivsi"};
    irk_value result = irk_build_binary(builder, names[kind], left, right);
    return kind == IRK_AFFINE_MOD ? irk_build_binary(builder, "arith.subi", left,
                                                     irk_build_binary(builder, "arith.muli", result, right))
                                  : result;
}

static irk_value build_affine(const irk_vector_body *body, irk_op op) {
    irk_module *module = body->view->module;
    irk_affine map = irk_affine_of(module, irk_op_attribute(op, "map"));
    irk_value_vector terms = {0};
    if (!irk_vector_resize(module->context, &terms, map.term_count)) {
        return (irk_value){op.body, 0};
    }
    for (uint32_t i = 0; i < map.term_count; i++) {
        irk_affine_term term = map.terms[i];
        if (term.kind >= IRK_AFFINE_ADD) {
            terms.items[i] = build_affine_operation(&body->lanes.builder, term.kind, terms.items[term.left],
                                                    terms.items[term.right]);
        } else if (term.kind == IRK_AFFINE_CONSTANT) {
            terms.items[i] = build_uniform(body, irk_index_type(module), term.left);
        } else {
            uint32_t first = term.kind == IRK_AFFINE_SYMBOL ? map.dimension_count : 0;
            terms.items[i] = irk_vector_of(body, irk_op_operand(op, first + (uint32_t)term.left));
        }
    }
    irk_value result = terms.items[map.results[0].term];
    irk_vector_free(module->context, &terms);
    return result;
}

static irk_value build_flat(const irk_builder *builder, irk_value tensor, uint32_t rank) {
    irk_module *module = irk_builder_module(builder);
    int64_t count = irk_type_element_count(module, irk_value_type(tensor));
    irk_type type =
        irk_type_with_sizes(module, irk_value_type(tensor), (int64_t[]){count < 0 ? IRK_DYNAMIC : count}, 1);
    return rank == 1
               ? tensor
               : irk_build_value(builder, "tensor.collapse_shape",
                                 (irk_op_parts){IRK_OPERANDS(tensor), IRK_RESULTS(type),
                                                IRK_ATTRIBUTES(IRK_NAMED(
                                                    "reassociation", irk_reassociation(module, &rank, 1)))});
}

/* The offsets of a gather run along the last dimension alone, so it reads a flat tensor. */
static irk_value build_gather(const irk_vector_body *body, irk_op op) {
    const irk_builder *builder = &body->lanes.builder;
    irk_value tensor = irk_mapping_value(body->values, irk_op_operand(op, 0));
    uint32_t rank = irk_op_operand_count(op) - 1;
    irk_value offsets = irk_vector_of(body, irk_op_operand(op, 1));
    for (uint32_t i = 1; i < rank; i++) {
        irk_value size =
            build_splat(body, irk_build_index_value(builder, irk_build_size(builder, tensor, i)));
        offsets = irk_build_binary(builder, "arith.muli", offsets, size);
        offsets =
            irk_build_binary(builder, "arith.addi", offsets, irk_vector_of(body, irk_op_operand(op, i + 1)));
    }
    irk_value flat = build_flat(builder, tensor, rank);
    irk_value start = irk_build_index_value(builder, irk_mixed_constant(0));
    irk_value mask = irk_build_mask(&body->lanes, &body->all);
    irk_value filler = build_splat(body, irk_build_filler(builder, irk_op_result_type(op, 0)));
    return irk_build_value(builder, "vector.gather",
                           (irk_op_parts){IRK_OPERANDS(flat, start, offsets, mask, filler),
                                          IRK_RESULTS(irk_value_type(filler))});
}

irk_op irk_widen_op(const irk_lanes *lanes, const irk_axes *axes, irk_op op) {
    irk_op copy = irk_op_clone(op, lanes->builder.position, NULL);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_value_set_type(irk_op_result(copy, i), irk_lanes_type(lanes, axes, irk_op_result_type(op, i)));
    }
    return copy;
}

/* The lanes that are masked off divide by 1. */
static irk_value guard_divisor(const irk_vector_body *body, irk_value divisor, irk_type element) {
    irk_value mask = irk_build_mask(&body->lanes, &body->all);
    irk_value one = build_uniform(body, element, 1);
    return irk_build_value(
        &body->lanes.builder, "arith.select",
        (irk_op_parts){IRK_OPERANDS(mask, divisor, one), IRK_RESULTS(irk_value_type(divisor))});
}

static void build_elementwise(const irk_vector_body *body, irk_op op) {
    irk_op copy = irk_widen_op(&body->lanes, &body->all, op);
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_value operand = irk_vector_of(body, irk_op_operand(op, i));
        bool needs_guard = i == 1 && body->lanes.masked && !irk_is_defined_everywhere(op);
        irk_op_set_operand(copy, i,
                           needs_guard ? guard_divisor(body, operand, irk_op_operand_type(op, i)) : operand);
    }
    irk_op_move(copy, body->lanes.builder.position, NULL);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_mapping_set_value(body->values, irk_op_result(op, i), irk_op_result(copy, i));
    }
}

void irk_vectorize_op(const irk_vector_body *body, irk_op op) {
    static irk_value (*const builders[])(const irk_vector_body *, irk_op) = {
        [COUNTER] = build_counter, [AFFINE] = build_affine, [GATHER] = build_gather};
    bool has_varying_operand = false;
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        has_varying_operand |= is_varying(body, irk_op_operand(op, i));
    }
    treatment chosen = treatment_of(body, op, has_varying_operand);
    if (chosen == ELEMENTWISE) {
        build_elementwise(body, op);
    } else if (builders[chosen]) {
        irk_mapping_set_value(body->values, irk_op_result(op, 0), builders[chosen](body, op));
    } else {
        irk_op_clone(op, body->lanes.builder.position, body->values);
    }
}
