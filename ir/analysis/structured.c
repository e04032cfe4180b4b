#include "ir/analysis/structured.h"

#include "ir/entries/parameters.h"

const char irk_structured_too_large[] = "has more than 64 loops or dimensions";

irk_type irk_structured_element(irk_module *module, irk_type operand) {
    irk_entry_kind kind = irk_type_kind(module, operand);
    return kind == IRK_TYPE_TENSOR || kind == IRK_TYPE_MEMREF ? irk_type_element(module, operand) : operand;
}

uint32_t irk_structured_rank(irk_module *module, irk_type operand) {
    const irk_node *type = irk_type_node(module, operand);
    return type->kind == IRK_TYPE_TENSOR || type->kind == IRK_TYPE_MEMREF ? type->number_count : 0;
}

irk_affine irk_structured_map(const irk_structured *view, uint32_t operand) {
    return irk_affine_of(view->module, irk_array_element(view->module, view->maps, operand));
}

int64_t irk_structured_extent(const irk_structured *view, uint32_t loop) {
    irk_operand_dimension extent = view->extents[loop];
    return irk_type_dimension(view->module, irk_op_operand_type(view->op, extent.operand), extent.dimension);
}

irk_loop_set irk_loops_used(const irk_affine *map) {
    irk_loop_set loops = 0;
    for (uint32_t i = 0; i < map->term_count; i++) {
        loops |= map->terms[i].kind == IRK_AFFINE_DIMENSION ? irk_loop_bit((uint32_t)map->terms[i].left) : 0;
    }
    return loops;
}

irk_loop_set irk_loops_indexing(const irk_affine *map) {
    irk_loop_set loops = 0;
    for (uint32_t i = 0; i < map->result_count; i++) {
        irk_affine_term term = irk_affine_result_term(map, i);
        loops |= term.kind == IRK_AFFINE_DIMENSION ? irk_loop_bit((uint32_t)term.left) : 0;
    }
    return loops;
}

irk_attribute irk_projection_map(irk_module *module, uint32_t loop_count, const uint32_t *loops,
                                 uint32_t count) {
    irk_affine_builder builder = {.module = module};
    for (uint32_t i = 0; i < count; i++) {
        irk_affine_add_result(&builder, irk_affine_leaf(&builder, IRK_AFFINE_DIMENSION, loops[i]), false);
    }
    return irk_affine_finish(&builder, IRK_ATTRIBUTE_AFFINE_MAP, loop_count, 0);
}

static irk_affine_expression scaled_loop(irk_affine_builder *builder, char letter, irk_attribute factors,
                                         uint32_t window) {
    int64_t factor = 1;
    if (factors.id) {
        irk_dense_element(builder->module, irk_attribute_node(builder->module, factors), window, &factor);
    }
    irk_affine_expression loop = irk_affine_leaf(builder, IRK_AFFINE_DIMENSION, letter - 'a');
    return irk_affine_binary(builder, IRK_AFFINE_MUL, loop,
                             irk_affine_leaf(builder, IRK_AFFINE_CONSTANT, factor));
}

static irk_attribute map_of_letters(irk_module *module, irk_string letters, uint32_t loop_count,
                                    irk_attribute strides, irk_attribute dilations, uint32_t *window) {
    irk_affine_builder builder = {.module = module};
    for (size_t i = 0; i < letters.size; i++) {
        bool is_window = i + 1 < letters.size && letters.data[i + 1] == '+';
        irk_affine_expression index =
            scaled_loop(&builder, letters.data[i], is_window ? strides : (irk_attribute){0}, *window);
        if (is_window) {
            i += 2;
            index = irk_affine_binary(&builder, IRK_AFFINE_ADD, index,
                                      scaled_loop(&builder, letters.data[i], dilations, (*window)++));
        }
        irk_affine_add_result(&builder, index, false);
    }
    return irk_affine_finish(&builder, IRK_ATTRIBUTE_AFFINE_MAP, loop_count, 0);
}

static bool factors_fit(irk_module *module, irk_attribute factors, uint32_t window_count) {
    irk_type type = irk_attribute_type(module, factors);
    return !factors.id || (irk_attribute_kind(module, factors) == IRK_ATTRIBUTE_DENSE_ELEMENTS &&
                           irk_type_is_integer(module, irk_type_element(module, type), 64) &&
                           irk_type_element_count(module, type) == window_count);
}

irk_attribute irk_maps_of_letters(irk_module *module, const irk_structured_fact *fact, irk_attribute strides,
                                  irk_attribute dilations) {
    uint32_t window_count = 0;
    for (const char *at = fact->letters; *at; at++) {
        window_count += *at == '+';
    }
    irk_attribute_vector maps = {0};
    if (!factors_fit(module, strides, window_count) || !factors_fit(module, dilations, window_count) ||
        !irk_vector_resize(module->context, &maps, (uint32_t)fact->input_count + 1)) {
        return (irk_attribute){0};
    }
    irk_string rest = irk_string_of(fact->letters);
    for (uint32_t i = 0, window = 0; i < maps.count; i++) {
        maps.items[i] = map_of_letters(module, irk_string_split(&rest, ','), fact->letter_count, strides,
                                       dilations, &window);
    }
    irk_attribute array = irk_array_attribute(module, maps.items, maps.count);
    irk_vector_free(module->context, &maps);
    return array;
}

static uint32_t rank_of(const irk_structured *view, uint32_t operand) {
    return irk_structured_rank(view->module, irk_op_operand_type(view->op, operand));
}

static irk_attribute map_without(const irk_structured *view, uint32_t loop_count, irk_loop_set lacking) {
    uint32_t loops[IRK_MAX_LOOPS] = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < loop_count; i++) {
        loops[count] = i;
        count += !(lacking & irk_loop_bit(i));
    }
    return irk_projection_map(view->module, loop_count, loops, count);
}

/* The map of the side that a list of dimensions speaks of; none if the list is wrong. */
static irk_attribute map_of_dimensions(const irk_structured *view, uint32_t loop_count) {
    irk_attribute list = irk_op_part_attribute(view->op, view->fact->dimensions);
    uint32_t count = irk_attribute_count(view->module, list);
    uint32_t inverse[IRK_MAX_LOOPS] = {0};
    irk_loop_set listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        int64_t loop = irk_array_integer(view->module, list, i);
        if (loop < 0 || loop >= loop_count || (listed & irk_loop_bit((uint32_t)loop))) {
            return (irk_attribute){0};
        }
        listed |= irk_loop_bit((uint32_t)loop);
        inverse[loop] = i;
    }
    if (view->fact->rule != IRK_MAPS_PERMUTATION) {
        return map_without(view, loop_count, listed);
    }
    return count == loop_count ? irk_projection_map(view->module, count, inverse, count) : (irk_attribute){0};
}

/* For the rules by which all inputs have one map, and so have all outputs. */
static const char *find_uniform_maps(irk_structured *view) {
    irk_map_rule rule = view->fact->rule;
    bool outputs_differ = rule == IRK_MAPS_OUTPUTS_LACK;
    uint32_t loop_count = rank_of(view, outputs_differ ? 0 : view->input_count);
    irk_attribute identity = map_without(view, loop_count, 0);
    irk_attribute other = rule == IRK_MAPS_IDENTITY ? identity : map_of_dimensions(view, loop_count);
    if (!other.id) {
        return rule == IRK_MAPS_PERMUTATION ? "needs a permutation of the dimensions of its output"
                                            : "lists a dimension twice, or one that is not there";
    }
    irk_attribute_vector maps = {0};
    if (irk_vector_resize(view->module->context, &maps, view->operand_count)) {
        for (uint32_t i = 0; i < maps.count; i++) {
            maps.items[i] = (i >= view->input_count) == outputs_differ ? other : identity;
            if (rule == IRK_MAPS_IDENTITY && !rank_of(view, i)) {
                maps.items[i] = map_without(view, loop_count, UINT64_MAX);
            }
        }
        view->maps = irk_array_attribute(view->module, maps.items, maps.count);
    }
    irk_vector_free(view->module->context, &maps);
    return NULL;
}

static const char *find_maps(irk_structured *view) {
    const irk_structured_fact *fact = view->fact;
    view->maps = fact->listed_maps ? irk_op_attribute(view->op, fact->listed_maps) : (irk_attribute){0};
    if (view->maps.id || fact->rule == IRK_MAPS_LISTED_ONLY) {
        return NULL;
    }
    if (fact->rule != IRK_MAPS_LETTERS) {
        return find_uniform_maps(view);
    }
    view->maps = irk_maps_of_letters(view->module, fact, irk_op_part_attribute(view->op, fact->strides),
                                     irk_op_part_attribute(view->op, fact->dilations));
    return view->maps.id ? NULL : "needs one i64 for each window in 'strides' and 'dilations'";
}

static const char *check_operands(irk_structured *view) {
    irk_op op = view->op;
    view->is_on_tensors = false;
    bool has_memrefs = false;
    for (uint32_t i = 0; i < view->operand_count; i++) {
        irk_entry_kind kind = irk_type_kind(view->module, irk_op_operand_type(op, i));
        if (kind == IRK_TYPE_UNRANKED_TENSOR || kind == IRK_TYPE_UNRANKED_MEMREF) {
            return "needs ranked operands";
        }
        if (i >= view->input_count && kind != IRK_TYPE_TENSOR && kind != IRK_TYPE_MEMREF) {
            return "needs outputs that are tensors or memrefs";
        }
        if (rank_of(view, i) > IRK_MAX_LOOPS) {
            return irk_structured_too_large;
        }
        view->is_on_tensors |= kind == IRK_TYPE_TENSOR;
        has_memrefs |= kind == IRK_TYPE_MEMREF;
    }
    if (view->operand_count && view->is_on_tensors == has_memrefs) {
        return "needs either tensors or memrefs as operands, and not both";
    }
    uint32_t result_count = view->is_on_tensors ? view->operand_count - view->input_count : 0;
    bool fits = irk_op_result_count(op) == result_count;
    for (uint32_t i = 0; i < result_count && fits; i++) {
        fits = irk_type_equal(view->module, irk_op_result_type(op, i),
                              irk_op_operand_type(op, view->input_count + i));
    }
    return fits ? NULL : "needs a result of the same type for each tensor among its outputs, and no other";
}

static const char *check_maps(irk_structured *view) {
    irk_module *module = view->module;
    if (irk_attribute_kind(module, view->maps) != IRK_ATTRIBUTE_ARRAY ||
        irk_attribute_count(module, view->maps) != view->operand_count) {
        return "needs an indexing map for each operand";
    }
    irk_loop_set bounded = 0;
    for (uint32_t operand = 0; operand < view->operand_count; operand++) {
        irk_affine map = irk_structured_map(view, operand);
        if (!map.terms || map.symbol_count || map.dimension_count != view->loop_count) {
            return "needs indexing maps with a dimension for each loop, and no symbols";
        }
        if (map.result_count != rank_of(view, operand)) {
            return "needs indexing maps with a result for each dimension of their operand";
        }
        for (uint32_t i = 0; i < map.result_count; i++) {
            irk_affine_term term = irk_affine_result_term(&map, i);
            if (term.kind == IRK_AFFINE_DIMENSION && !(bounded & irk_loop_bit((uint32_t)term.left))) {
                bounded |= irk_loop_bit((uint32_t)term.left);
                view->extents[term.left] = (irk_operand_dimension){operand, i};
            }
        }
    }
    return bounded == irk_first_loops(view->loop_count) ? NULL
                                                        : "has a loop that runs along no operand's dimension";
}

static irk_loop_set find_reductions(const irk_structured *view, irk_attribute iterators) {
    irk_loop_set parallel = 0;
    for (uint32_t i = 0; i < irk_attribute_count(view->module, iterators); i++) {
        irk_attribute kind = irk_array_element(view->module, iterators, i);
        bool is_parallel = irk_string_is(irk_attribute_case(view->module, kind), "parallel") ||
                           irk_string_is(irk_attribute_string(view->module, kind), "parallel");
        parallel |= is_parallel ? irk_loop_bit(i) : 0;
    }
    for (uint32_t i = view->input_count; i < view->operand_count && !iterators.id; i++) {
        irk_affine map = irk_structured_map(view, i);
        parallel |= irk_loops_used(&map);
    }
    return irk_first_loops(view->loop_count) & ~parallel;
}

static const char *check_body(const irk_structured *view) {
    if (!irk_op_region_count(view->op) && view->fact->recipe) {
        return NULL;
    }
    if (!view->body.index || irk_block_next(view->body).index) {
        return "needs a body of one block";
    }
    bool fits = irk_block_argument_count(view->body) == view->operand_count;
    for (uint32_t i = 0; i < view->operand_count && fits; i++) {
        fits = irk_type_equal(view->module, irk_value_type(irk_block_argument(view->body, i)),
                              irk_structured_element(view->module, irk_op_operand_type(view->op, i)));
    }
    return fits ? NULL : "needs a body with an argument for an element of each operand";
}

static const char *find_loops(irk_structured *view) {
    irk_attribute iterators = irk_op_part_attribute(view->op, view->fact->iterators);
    view->loop_count = iterators.id ? irk_attribute_count(view->module, iterators)
                                    : irk_structured_map(view, 0).dimension_count;
    const char *fault = view->loop_count > IRK_MAX_LOOPS ? irk_structured_too_large : check_maps(view);
    view->reductions = fault ? 0 : find_reductions(view, iterators);
    return fault;
}

const char *irk_structured_view(irk_op op, irk_structured *view) {
    view->op = op;
    view->module = irk_op_module(op);
    view->fact = irk_op_facts_of(op)->structured;
    if (!view->fact) {
        return "is not a structured op";
    }
    view->operand_count = irk_op_operand_count(op);
    view->input_count = view->operand_count - irk_op_part_span(op, view->fact->outputs).count;
    view->body = irk_op_entry_block(op, 0);
    const char *fault = check_operands(view);
    fault = fault ? fault : find_maps(view);
    fault = fault ? fault : find_loops(view);
    return fault ? fault : check_body(view);
}
