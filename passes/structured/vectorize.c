#include "passes/structured/vectorize.h"

#include "dialects/arith/fold/rows.h"
#include "irkit/type.h"
#include "passes/structured/bounds.h"
#include "passes/structured/combiner.h"
#include "passes/structured/tiling.h"
#include "passes/structured/vector_body.h"

/* Sets the size along a loop, and has `excess` tile it if it may be longer. */
static const char *plan_loop(irk_vector_body *body, const irk_vectorization *options, uint32_t loop,
                             irk_tiling *excess) {
    const irk_structured *view = body->view;
    irk_loop_set bit = irk_loop_bit(loop);
    irk_interval extent = irk_extent_interval(view, loop);
    bool is_constant = extent.least == extent.most;
    bool is_scalable = options->scalable & bit;
    int64_t size = options->size_count ? options->sizes[loop] : extent.most;
    if (!options->size_count && !is_constant) {
        return "a loop has no constant extent, so the op needs vector_sizes";
    }
    if (size < 1 || (is_constant && !is_scalable && size < extent.most)) {
        return "a vector size is not positive, or is below the extent of its loop";
    }
    body->lanes.sizes[loop] = size;
    body->single |= irk_interval_is(extent, 1) ? bit : 0;
    if (!is_constant && options->assumes_full) {
        return NULL;
    }
    body->surely_runs &= extent.least > 0;
    body->lanes.masked |= is_scalable || !irk_interval_is(extent, size) ? bit : 0;
    if (extent.most > size && !(is_scalable && irk_extent_fits_scalable(view, loop, size))) {
        excess->sizes[loop] = irk_mixed_constant(size);
        excess->scalable |= options->scalable & bit;
        excess->size_count = loop + 1;
    }
    return NULL;
}

/* The loops that must run once for an operand to have a placement. A window along two loops gives up the
 * reduction, else the other one, else both. */
static irk_loop_set stepped_loops(const irk_vector_body *body, uint32_t operand) {
    irk_affine map = irk_structured_map(body->view, operand);
    irk_loop_set window = irk_loops_used(&map) & ~irk_loops_indexing(&map) & ~body->single;
    irk_loop_set choices[] = {0, window & body->view->reductions, window & ~body->view->reductions, window};
    for (size_t i = 0; i < IRK_COUNT_OF(choices) && __builtin_popcountll(window) <= 2; i++) {
        if (irk_place_operand(body->view, operand, body->single | choices[i], &(irk_placement){0})) {
            return choices[i];
        }
    }
    return 0;
}

static void step_through(irk_vector_body *body, irk_loop_set loops, irk_tiling *excess) {
    body->single |= loops;
    body->lanes.masked &= ~loops;
    body->lanes.scalable &= ~loops;
    excess->scalable &= ~loops;
    for (; loops; loops &= loops - 1) {
        uint32_t loop = (uint32_t)__builtin_ctzll(loops);
        body->lanes.sizes[loop] = 1;
        excess->sizes[loop] = irk_mixed_constant(1);
        excess->size_count = IRK_MAX(excess->size_count, loop + 1);
    }
}

static const char *plan_loops(const irk_structured *view, const irk_vectorization *options,
                              irk_vector_body *body, irk_tiling *excess) {
    *body = (irk_vector_body){view,
                              {.scalable = options->scalable},
                              irk_axes_of(irk_first_loops(view->loop_count)),
                              .surely_runs = true,
                              .gathers_any_rank = options->gathers_any_rank};
    *excess = (irk_tiling){0};
    if (options->size_count && options->size_count != view->loop_count) {
        return "vector_sizes needs one entry for each loop of the op";
    }
    const char *refusal = NULL;
    int64_t count = 1;
    for (uint32_t i = 0; i < view->loop_count && !refusal; i++) {
        refusal = plan_loop(body, options, i, excess);
        if (!refusal && __builtin_mul_overflow(count, body->lanes.sizes[i], &count)) {
            refusal = "the number of lanes does not fit 64 bits";
        }
    }
    for (uint32_t i = 0; i < view->input_count && !refusal; i++) {
        step_through(body, stepped_loops(body, i), excess);
    }
    return refusal;
}

static irk_placement placement_of(const irk_vector_body *body, uint32_t operand) {
    irk_placement placement;
    irk_place_operand(body->view, operand, body->single, &placement);
    return placement;
}

/* The old element of an output that is reduced has no vector along all loops, so it stays unmapped. */
static bool is_reduced(const irk_vector_body *body, uint32_t operand) {
    return operand >= body->view->input_count && placement_of(body, operand).axes.set != body->all.set;
}

/* Memory pads each element to a power of two of bytes, but a vector packs them. */
static bool lies_as_in_memory(irk_module *module, irk_type element) {
    uint32_t width = irk_type_width(module, element);
    return width >= 8 && !(width & (width - 1));
}

static const char *check_operand(const irk_vector_body *body, uint32_t operand) {
    const irk_structured *view = body->view;
    irk_placement placement;
    if (!irk_place_operand(view, operand, body->single, &placement)) {
        return "the indices of an operand are no distinct loops; tile all windows but one by 1 first";
    }
    irk_type element = irk_operand_element(view, operand);
    if (!irk_is_lane_type(view->module, element) ||
        (placement.axes.count && !lies_as_in_memory(view->module, element))) {
        return "the elements of an operand are no integers or floats of 8, 16, 32... bits";
    }
    return is_reduced(body, operand) ? irk_find_combiner(view, operand, &(irk_combiner){0}) : NULL;
}

const char *irk_check_vectorization(const irk_structured *view, const irk_vectorization *options) {
    irk_vector_body body;
    irk_tiling excess;
    const char *refusal = irk_check_plain(view);
    refusal = refusal ? refusal : plan_loops(view, options, &body, &excess);
    for (uint32_t i = 0; i < view->operand_count && !refusal; i++) {
        refusal = check_operand(&body, i);
    }
    refusal = refusal ? refusal : irk_check_vector_body(&body);
    return refusal || !excess.size_count ? refusal : irk_check_tiling(view, &excess);
}

static irk_value read_operand(const irk_vector_body *body, uint32_t operand, const irk_placement *placement) {
    irk_value value = irk_op_operand(body->view->op, operand);
    bool is_shaped = irk_value_is_tensor(value) || irk_value_is_memref(value);
    return is_shaped ? irk_build_read(&body->lanes, value, placement, (irk_value){0}) : value;
}

/* One side of a product: an element of an input, which one op may convert. */
typedef struct {
    uint32_t input;
    irk_op conversion;
    irk_placement placement;
} factor;

static bool find_factor(const irk_vector_body *body, irk_value value, factor *found) {
    irk_op op = irk_value_defining_op(value);
    found->conversion = (irk_op){0};
    if (op.index && irk_arith_code_of(op) != IRK_NOT_ARITH && irk_op_operand_count(op) == 1) {
        found->conversion = op;
        value = irk_op_operand(op, 0);
    }
    found->input = irk_value_position(value);
    if (found->input >= body->view->input_count ||
        !IRK_SAME(value, irk_block_argument(body->view->body, found->input))) {
        return false;
    }
    found->placement = placement_of(body, found->input);
    return true;
}

/* Whether the only output is a sum of products along loops that both factors have. */
static bool find_contraction(const irk_vector_body *body, factor *factors) {
    const irk_structured *view = body->view;
    irk_combiner sum;
    if (view->operand_count != view->input_count + 1 || irk_find_combiner(view, view->input_count, &sum)) {
        return false;
    }
    irk_op product = irk_value_defining_op(sum.term);
    irk_arith_code code = irk_arith_code_of(sum.op);
    if (!product.index || (code != IRK_ADDI && code != IRK_ADDF) ||
        irk_arith_code_of(product) != (code == IRK_ADDI ? IRK_MULI : IRK_MULF) ||
        !find_factor(body, irk_op_operand(product, 0), &factors[0]) ||
        !find_factor(body, irk_op_operand(product, 1), &factors[1])) {
        return false;
    }
    irk_loop_set left = factors[0].placement.axes.set;
    irk_loop_set right = factors[1].placement.axes.set;
    irk_loop_set reduced = body->all.set & ~placement_of(body, view->input_count).axes.set;
    return reduced && !(reduced & ~(left & right)) && (left | right) == body->all.set;
}

/* A `vector.contract` widens as `arith.extsi` and `extf` do. */
static bool only_extend(const irk_vector_body *body, const factor *factors) {
    bool all = irk_type_equal(body->view->module, irk_operand_element(body->view, factors[0].input),
                              irk_operand_element(body->view, factors[1].input));
    for (uint32_t i = 0; i < 2 && all; i++) {
        irk_arith_code code =
            factors[i].conversion.index ? irk_arith_code_of(factors[i].conversion) : IRK_NOT_ARITH;
        all = code == IRK_EXTSI || code == IRK_EXTF;
    }
    return all;
}

static irk_value build_contraction(const irk_vector_body *body, const factor *factors, bool folds_extensions,
                                   const irk_placement *output) {
    irk_axes axes[] = {factors[0].placement.axes, factors[1].placement.axes, output->axes};
    irk_value operands[3];
    for (uint32_t i = 0; i < 2; i++) {
        operands[i] = read_operand(body, factors[i].input, &factors[i].placement);
        if (factors[i].conversion.index && !(folds_extensions && only_extend(body, factors))) {
            irk_op conversion = irk_widen_op(&body->lanes, &axes[i], factors[i].conversion);
            irk_op_set_operand(conversion, 0, operands[i]);
            operands[i] = irk_op_result(conversion, 0);
        }
    }
    operands[2] = read_operand(body, body->view->input_count, output);
    return irk_build_contraction(&body->lanes, body->all.count, operands, axes);
}

static bool is_combiner(const irk_vector_body *body, irk_op op) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_value operand = irk_op_operand(op, i);
        uint32_t position = irk_value_position(operand);
        if (IRK_SAME(operand, irk_block_argument(body->view->body, position)) && is_reduced(body, position)) {
            return true;
        }
    }
    return false;
}

static void compute_body(const irk_vector_body *body) {
    const irk_structured *view = body->view;
    for (uint32_t i = 0; i < view->operand_count; i++) {
        irk_value argument = irk_block_argument(view->body, i);
        if (irk_value_is_used(argument) && !is_reduced(body, i)) {
            irk_placement placement = placement_of(body, i);
            irk_value value = read_operand(body, i, &placement);
            irk_mapping_set_value(body->values, argument,
                                  placement.axes.count
                                      ? irk_build_aligned(&body->lanes, value, &placement.axes, &body->all)
                                      : value);
        }
    }
    for (irk_op op = irk_block_first_op(view->body); irk_op_next(op).index; op = irk_op_next(op)) {
        if (!is_combiner(body, op)) {
            irk_vectorize_op(body, op);
        }
    }
}

static irk_value compute_output(const irk_vector_body *body, uint32_t operand,
                                const irk_placement *placement) {
    const irk_structured *view = body->view;
    const irk_lanes *lanes = &body->lanes;
    irk_combiner combiner;
    if (!is_reduced(body, operand) || irk_find_combiner(view, operand, &combiner)) {
        return irk_build_aligned(lanes, irk_vector_of(body, irk_yielded_for(view, operand)), &body->all,
                                 &placement->axes);
    }
    irk_axes kept = irk_axes_of(placement->axes.set);
    irk_axes reduced = irk_axes_of(body->all.set & ~kept.set);
    int64_t dimensions[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < reduced.count; i++) {
        dimensions[i] = reduced.loops[i];
    }
    irk_value terms = irk_vector_of(body, combiner.term);
    irk_value old = irk_build_aligned(lanes, read_operand(body, operand, placement), &placement->axes, &kept);
    irk_value result = irk_build_masked(
        lanes, &body->all, "vector.multi_reduction",
        (irk_op_parts){
            IRK_OPERANDS(terms, old), IRK_RESULTS(irk_value_type(old)),
            IRK_ATTRIBUTES(IRK_NAMED("kind", irk_case_attribute(view->module, "#vector.kind", combiner.kind)),
                           IRK_NAMED("reduction_dims", irk_dense_array_attribute(view->module, 64, dimensions,
                                                                                 reduced.count)))});
    return irk_build_aligned(lanes, result, &kept, &placement->axes);
}

static void replace_op(const irk_vector_body *body, const irk_vectorization *options) {
    const irk_structured *view = body->view;
    factor factors[2];
    bool contracts = options->contracts && find_contraction(body, factors);
    if (!contracts) {
        compute_body(body);
    }
    for (uint32_t i = view->input_count; i < view->operand_count && irk_module_status(view->module) == IRK_OK;
         i++) {
        irk_placement placement = placement_of(body, i);
        irk_value value = contracts ? build_contraction(body, factors, options->folds_extensions, &placement)
                                    : compute_output(body, i, &placement);
        irk_value written = irk_build_write(&body->lanes, value, irk_op_operand(view->op, i), &placement);
        if (view->is_on_tensors) {
            irk_value_replace_uses(irk_op_result(view->op, i - view->input_count), written);
        }
    }
    irk_op_erase(view->op);
}

void irk_vectorize(const irk_structured *view, const irk_vectorization *options) {
    irk_vector_body body;
    irk_tiling excess;
    plan_loops(view, options, &body, &excess);
    if (excess.size_count) {
        irk_tile_structured(view, &excess, &(irk_tiled_nest){0});
    }
    body.lanes.builder = irk_builder_before(view->op);
    for (uint32_t i = 0; i < view->loop_count; i++) {
        body.lanes.extents[i] = irk_build_extent(&body.lanes.builder, view, i);
    }
    body.values = irk_mapping_create(view->module->context);
    if (body.values && irk_module_status(view->module) == IRK_OK) {
        replace_op(&body, options);
    }
    irk_mapping_destroy(body.values);
}

static irk_value padding_of(irk_op pad) {
    return irk_op_operand(irk_block_last_op(irk_op_entry_block(pad, 0)), 0);
}

const char *irk_check_pad_vectorization(irk_op pad, const irk_vectorization *options) {
    irk_module *module = irk_op_module(pad);
    irk_type type = irk_op_result_type(pad, 0);
    uint32_t rank = irk_type_rank(module, type);
    irk_type element = irk_type_element(module, type);
    if (!rank || rank > IRK_MAX_LOOPS || irk_type_element_count(module, type) < 1 ||
        irk_type_encoding(module, type).id || !irk_is_lane_type(module, element) ||
        !lies_as_in_memory(module, element)) {
        return "a tensor.pad needs a static result with integers or floats of 8, 16, 32... bits";
    }
    if (irk_is_defined_inside(padding_of(pad), pad) && !irk_value_constant(padding_of(pad)).id) {
        return "a tensor.pad needs one value for all of its padding";
    }
    for (uint32_t i = 0; i < rank; i++) {
        if (!irk_same_index(irk_mixed_entry(pad, "static_low", "low", i), irk_mixed_constant(0))) {
            return "a tensor.pad may pad only at the high ends";
        }
        if (options->size_count &&
            (options->size_count != rank || options->sizes[i] < irk_type_dimension(module, type, i))) {
            return "vector_sizes needs an entry for each dimension of the result, and none below its size";
        }
    }
    return NULL;
}

void irk_vectorize_pad(irk_op pad, const irk_vectorization *options) {
    irk_module *module = irk_op_module(pad);
    irk_type type = irk_op_result_type(pad, 0);
    uint32_t rank = irk_type_rank(module, type);
    irk_lanes lanes = {irk_builder_before(pad), .scalable = options->scalable};
    irk_placement placement = {irk_axes_of(irk_first_loops(rank)), .rank = rank};
    irk_loop_set spare = options->scalable;
    for (uint32_t i = 0; i < rank; i++) {
        placement.dimensions[i] = i;
        lanes.extents[i] = irk_mixed_constant(irk_type_dimension(module, type, i));
        lanes.sizes[i] = options->size_count ? options->sizes[i] : lanes.extents[i].number;
        spare |= lanes.sizes[i] == lanes.extents[i].number ? 0 : irk_loop_bit(i);
    }
    irk_value padding = padding_of(pad);
    if (irk_is_defined_inside(padding, pad)) {
        irk_op_move(irk_value_defining_op(padding), lanes.builder.position, NULL);
    }
    irk_value padded = irk_build_read(&lanes, irk_op_operand(pad, 0), &placement, padding);
    irk_value empty = irk_build_empty(&lanes.builder, lanes.extents, rank, irk_value_type(padding), false);
    lanes.masked = spare;
    irk_value written = irk_build_write(&lanes, padded, empty, &placement);
    irk_op_replace(pad, &written, 1);
}
