/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/shape_guides.h"

static bool is_symbol(irk_value value) {
    irk_op definition = irk_value_defining_op(value);
    return (definition.index && irk_op_has_trait(definition, IRK_TRAIT_CONSTANT)) ||
           irk_op_has_trait(irk_block_parent(irk_value_block(value)), IRK_TRAIT_FUNCTION);
}

static bool is_counter(irk_value value) {
    irk_op loop = irk_block_parent(irk_value_block(value));
    return !irk_value_defining_op(value).index &&
           (irk_op_is(loop, "affine.parallel") ||
            (irk_op_is(loop, "affine.for") && !irk_value_position(value)));
}

static bool is_dimension(irk_value value) {
    irk_op definition = irk_value_defining_op(value);
    bool is_applied = definition.index && irk_op_is(definition, "affine.apply");
    for (uint32_t i = 0; is_applied && i < irk_op_operand_count(definition); i++) {
        is_applied = is_counter(irk_op_operand(definition, i)) || is_symbol(irk_op_operand(definition, i));
    }
    return is_applied || is_counter(value) || is_symbol(value);
}

static bool is_in_loop(const irk_sketch *sketch) {
    return irk_op_is(sketch->parent, "affine.for") || irk_op_is(sketch->parent, "affine.parallel");
}

/* Gives a map or a set, and its inputs. */
static void give_affine(irk_sketch *sketch, const char *slot, const char *group, irk_entry_kind kind,
                        uint32_t result_count) {
    uint32_t dimension_count = is_in_loop(sketch) + irk_draw_below(sketch, 3);
    uint32_t symbol_count = irk_draw_below(sketch, 5) / 2;
    irk_give_attribute(sketch, slot,
                       irk_draw_affine(sketch, kind, dimension_count, symbol_count, result_count));
    for (uint32_t i = 0; i < dimension_count + symbol_count; i++) {
        bool prefers_counter = is_in_loop(sketch) && !irk_draw_one_in(sketch, 4);
        irk_give_value(sketch, group,
                       irk_draw_index(sketch, i >= dimension_count ? is_symbol
                                              : prefers_counter    ? is_counter
                                                                   : is_dimension));
    }
}

static void give_map(irk_sketch *sketch, const char *slot, const char *group, uint32_t result_count) {
    give_affine(sketch, slot, group, IRK_ATTRIBUTE_AFFINE_MAP, result_count);
}

static void draw_apply(irk_sketch *sketch) {
    give_map(sketch, "map", "mapOperands", 1);
}

static void draw_extreme(irk_sketch *sketch) {
    give_map(sketch, "map", "operands", 1 + irk_draw_below(sketch, 3));
}

static void draw_access(irk_sketch *sketch) {
    give_map(sketch, "map", "indices", irk_given_outline(sketch, "memref").rank);
}

static void draw_dma_start(irk_sketch *sketch) {
    static const char *const sides[][2] = {
        {"memref<$nx$E>", "src_map"}, {"memref<$ax$E, 1>", "dst_map"}, {"memref<1xi32>", "tag_map"}};
    for (uint32_t i = 0; i < IRK_COUNT_OF(sides); i++) {
        irk_give_type(sketch, "operands", irk_sketch_type(sketch, sides[i][0]));
        give_map(sketch, sides[i][1], "operands", 1);
    }
    irk_give_indices(sketch, "operands", 1 + 2 * irk_draw_below(sketch, 2));
}

static void draw_dma_wait(irk_sketch *sketch) {
    give_map(sketch, "tag_map", "operands", 1);
    irk_give_indices(sketch, "operands", 1);
}

static uint32_t give_basis(irk_sketch *sketch) {
    int64_t basis[3];
    uint32_t count = 1 + irk_draw_below(sketch, IRK_COUNT_OF(basis));
    for (uint32_t i = 0; i < count; i++) {
        basis[i] = irk_draw_size(sketch, IRK_DRAW_FILLED);
    }
    irk_give_mixed(sketch, "static_basis", "dynamic_basis", basis, count);
    return count;
}

/* The outermost size may be left out. */
static void draw_linearization(irk_sketch *sketch) {
    uint32_t count = give_basis(sketch);
    irk_give_indices(sketch, "multi_index", count + irk_draw_below(sketch, 2));
}

static void give_bound(irk_sketch *sketch, const char *slot, const char *group, int64_t usual) {
    if (irk_draw_one_in(sketch, 4)) {
        give_map(sketch, slot, group, 1 + irk_draw_one_in(sketch, 3));
    } else {
        irk_give_formatted(sketch, "%s = affine_map<() -> (%d)>", slot, (int)usual);
    }
}

static void add_access(irk_sketch *sketch, const char *name) {
    if (!irk_draw_one_in(sketch, 3)) {
        irk_sketch_add(sketch, name, NULL, NULL);
    }
}

/* The passes of this dialect look for nests of loops around loads and stores. */
static void fill_loop(irk_sketch *sketch, const irk_type_list *arguments, const irk_type_list *results) {
    irk_sketch_enter(sketch, 0, arguments);
    bool is_outer =
        !is_in_loop(sketch) || irk_op_has_trait(irk_op_parent(sketch->parent), IRK_TRAIT_FUNCTION);
    if (is_outer && irk_draw_one_in(sketch, 3)) {
        irk_sketch_add(sketch, "affine.for", NULL, NULL);
    } else {
        add_access(sketch, "affine.load");
        (irk_draw_one_in(sketch, 2) ? irk_sketch_fill : irk_sketch_compute)(sketch);
        add_access(sketch, "affine.store");
    }
    irk_sketch_leave(sketch, "affine.yield", results);
}

static void draw_for(irk_sketch *sketch) {
    irk_type_list carried = irk_draw_one_in(sketch, 3) ? irk_draw_types(sketch, 1, 2) : (irk_type_list){0};
    irk_type_list arguments = irk_indices_and(sketch->module, 1, &carried);
    give_bound(sketch, "lowerBoundMap", "lowerBoundOperands", irk_draw_below(sketch, 5) / 4);
    give_bound(sketch, "upperBoundMap", "upperBoundOperands", irk_draw_size(sketch, IRK_DRAW_STATIC));
    irk_give(sketch, "step = {1|1|1|1|2|3} : index");
    irk_give_types(sketch, "inits", &carried);
    irk_give_types(sketch, "results", &carried);
    fill_loop(sketch, &arguments, &carried);
}

static void draw_parallel(irk_sketch *sketch) {
    uint32_t rank = 1 + irk_draw_below(sketch, 2);
    irk_type_list counters = irk_indices_and(sketch->module, rank, NULL);
    irk_type_list results = {0};
    irk_give_numbers(sketch, "lowerBoundsGroups", (const int64_t[]){1, 1}, rank);
    irk_give_numbers(sketch, "upperBoundsGroups", (const int64_t[]){1, 1}, rank);
    irk_give_numbers(sketch, "steps", (const int64_t[]){1 + irk_draw_below(sketch, 2), 1}, rank);
    irk_give_attribute(sketch, "lowerBoundsMap",
                       irk_map_to_dimensions(sketch->module, 0, (const int64_t[]){-1, -1}, rank));
    give_map(sketch, "upperBoundsMap", "mapOperands", rank);
    if (irk_draw_one_in(sketch, 2)) {
        results = irk_one_type(irk_sketch_type(sketch, "{$F|$I|$I|$F}"));
    }
    /* The kinds are addf, addi, andi and maximumf. */
    irk_give(sketch, results.count ? "reductions = [{0|1|2|4}]" : "reductions = []");
    irk_give_types(sketch, "results", &results);
    fill_loop(sketch, &counters, &results);
}

static void draw_if(irk_sketch *sketch) {
    irk_type_list results = irk_draw_types(sketch, 0, 1);
    irk_give_types(sketch, "results", &results);
    give_affine(sketch, "condition", "operand:0", IRK_ATTRIBUTE_INTEGER_SET, 1 + irk_draw_below(sketch, 2));
    irk_sketch_region(sketch, 0, NULL, "affine.yield", &results);
    if (results.count || irk_draw_one_in(sketch, 2)) {
        irk_sketch_region(sketch, 1, NULL, "affine.yield", &results);
    }
}

static const irk_guide guides[] = {
    {"apply", .draw = draw_apply},
    {"delinearize_index,linearize_index", .draw = draw_linearization},
    {"dma_start", .draw = draw_dma_start},
    {"dma_wait", "operands : memref<1xi32>", draw_dma_wait},
    {"for", .draw = draw_for},
    {"if", .draw = draw_if},
    {"load", "memref; result : $E", draw_access},
    {"max,min", .draw = draw_extreme},
    {"parallel", .draw = draw_parallel},
    {"prefetch", .draw = draw_access},
    {"store", "memref; value : $E", draw_access},
    {"vector_load", "memref; result : vector<$V$E>", draw_access},
    {"vector_store", "memref; value : vector<$V$E>", draw_access},
};

const irk_guidebook irk_affine_guidebook = {IRK_GUIDES(guides), .brings = IRK_BRINGS_MEMREFS,
                                            .is_common = true};
