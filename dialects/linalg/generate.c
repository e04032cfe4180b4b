/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/shape_guides.h"
#include "dialects/linalg/implied_body.h"
#include "ir/entries/affine_evaluate.h"
#include "ir/entries/spelling.h"

enum {
    MOST_OPERANDS = 6,
};

/* The operands of a structured op so far. */
typedef struct {
    irk_entry_kind kind;
    irk_type_list elements;
    irk_type_list results; /* The elements of the outputs. */
} operands;

static operands start_operands(irk_sketch *sketch) {
    return (operands){.kind = irk_draw_one_in(sketch, 3) ? IRK_TYPE_MEMREF : IRK_TYPE_TENSOR};
}

static void give_input(irk_sketch *sketch, operands *given, const irk_outline *outline) {
    irk_give_outline(sketch, "operand:0", outline);
    irk_type_list_add(&given->elements, outline->element);
}

static void give_output(irk_sketch *sketch, operands *given, const irk_outline *outline) {
    irk_give_outline(sketch, "operand:1", outline);
    if (outline->kind == IRK_TYPE_TENSOR) {
        irk_give_outline(sketch, "result:0", outline);
    }
    irk_type_list_add(&given->elements, outline->element);
    irk_type_list_add(&given->results, outline->element);
}

static irk_op append(void *user, irk_block block, irk_string name, irk_op_parts parts) {
    parts.kind = irk_module_op_kind(((irk_sketch *)user)->module, name);
    return irk_op_create(irk_at_end(block), &parts);
}

static void add_implied_body(irk_sketch *sketch, const operands *given) {
    irk_block block = irk_sketch_enter(sketch, 0, &given->elements);
    if (block.index && !irk_linalg_build_body(block, irk_op_recipe(irk_block_parent(block)),
                                              (irk_op_appender){append, sketch})) {
        irk_sketch_abandon(sketch);
    }
    irk_sketch_leave(sketch, NULL, NULL);
}

static void draw_counter(irk_sketch *sketch) {
    irk_give_number(sketch, "dim", irk_draw_below(sketch, *(const uint32_t *)sketch->user));
}

static void add_free_body(irk_sketch *sketch, const operands *given, uint32_t loop_count) {
    irk_sketch_enter(sketch, 0, &given->elements);
    if (loop_count && irk_draw_one_in(sketch, 3)) {
        irk_sketch_add(sketch, "linalg.index", draw_counter, &loop_count);
    }
    if (irk_draw_one_in(sketch, 8)) {
        irk_sketch_fill(sketch);
    }
    irk_sketch_compute(sketch);
    irk_sketch_leave(sketch, "linalg.yield", &given->results);
}

/* The operand that a map reaches all of, when the loops have these extents. */
static irk_outline image_of(irk_sketch *sketch, const irk_outline *loops, irk_attribute attribute) {
    irk_affine map = irk_affine_of(sketch->module, attribute);
    irk_outline image = {.kind = loops->kind, .element = loops->element};
    int64_t last[IRK_MOST_DRAWN_RANK];
    int64_t reached[IRK_MOST_DRAWN_RANK];
    for (uint32_t i = 0; i < loops->rank; i++) {
        last[i] = loops->sizes[i] == IRK_DYNAMIC ? IRK_DYNAMIC : loops->sizes[i] - 1;
    }
    bool is_known = irk_affine_evaluate(sketch->module->context, &map, last, reached);
    for (uint32_t i = 0; i < map.result_count && is_known; i++) {
        irk_outline_add(&image, reached[i] == IRK_DYNAMIC ? IRK_DYNAMIC : reached[i] + 1);
    }
    return image;
}

/* A window over no elements has no size, and one of constants would be large in so many dimensions. */
static irk_outline draw_loops(irk_sketch *sketch, irk_entry_kind kind, uint32_t count) {
    irk_outline loops = irk_draw_outline(sketch, kind, count, count, count > 3 ? IRK_DRAW_FILLED : 0);
    for (uint32_t i = 0; i < count && count > 4; i++) {
        loops.sizes[i] = irk_draw_one_in(sketch, 4) ? 1 : IRK_MIN(loops.sizes[i], 8);
    }
    return loops;
}

static irk_attribute give_window_steps(irk_sketch *sketch, irk_part slot, const char *letters) {
    int64_t steps[IRK_MOST_DRAWN_RANK];
    int64_t count = 0;
    for (const char *at = letters; *at && *at != ','; at++) {
        if (*at == '+') {
            steps[count++] = 1 + irk_draw_one_in(sketch, 4);
        }
    }
    if (!slot.kind) {
        return (irk_attribute){0};
    }
    irk_module *module = sketch->module;
    irk_type type =
        irk_tensor_type(module, &count, 1, irk_integer_type(module, 64, IRK_SIGNLESS), (irk_attribute){0});
    irk_attribute value = irk_dense_elements_attribute(
        module, type, (irk_string){(const char *)steps, (size_t)count * sizeof *steps});
    irk_give_attribute(sketch, sketch->row->slots[slot.position].name.data, value);
    return value;
}

static void give_by_maps(irk_sketch *sketch, irk_attribute maps, uint32_t loop_count) {
    irk_module *module = sketch->module;
    operands given = start_operands(sketch);
    irk_outline loops = draw_loops(sketch, given.kind, loop_count);
    uint32_t count = irk_attribute_count(module, maps);
    /* Only ops on integers have zero points. */
    irk_type input = count == 5 ? irk_sketch_type(sketch, "{i8|$I}") : loops.element;
    irk_type output = count == 5                   ? irk_sketch_type(sketch, "i32")
                      : irk_draw_one_in(sketch, 4) ? irk_sketch_type(sketch, "$D")
                                                   : input;
    for (uint32_t i = 0; i < count; i++) {
        irk_outline image = image_of(sketch, &loops, irk_array_element(module, maps, i));
        bool is_scalar = !image.rank && i + 1 < count;
        image.kind = is_scalar ? IRK_ABSENT : image.kind;
        image.element = is_scalar || i + 1 == count ? output : input;
        (i + 1 < count ? give_input : give_output)(sketch, &given, &image);
    }
    add_implied_body(sketch, &given);
}

static void draw_elementwise(irk_sketch *sketch, uint32_t input_count) {
    operands given = start_operands(sketch);
    irk_outline outline = irk_draw_outline(sketch, given.kind, 0, 4, 0);
    if (irk_draw_one_in(sketch, 3)) {
        outline.element = irk_sketch_type(sketch, "$F");
    }
    for (uint32_t i = 0; i < input_count; i++) {
        irk_outline input = outline;
        input.kind = irk_string_is(sketch->row->name, "linalg.fill") ? IRK_ABSENT : input.kind;
        input.element = input_count == 3 && !i ? irk_sketch_type(sketch, "i1") : input.element;
        give_input(sketch, &given, &input);
    }
    give_output(sketch, &given, &outline);
    if (irk_string_is(sketch->row->name, "linalg.elementwise")) {
        irk_attribute identity = irk_identity_map(sketch->module, outline.rank);
        irk_attribute maps[] = {identity, identity, identity, identity};
        irk_give_attribute(sketch, "indexing_maps",
                           irk_array_attribute(sketch->module, maps, input_count + 1));
    }
    add_implied_body(sketch, &given);
}

static void draw_named(irk_sketch *sketch) {
    const irk_structured_fact *fact = sketch->row->facts->structured;
    if (!fact) {
        irk_sketch_abandon(sketch);
    } else if (fact->rule == IRK_MAPS_LETTERS) {
        irk_attribute strides = give_window_steps(sketch, fact->strides, fact->letters);
        irk_attribute dilations = give_window_steps(sketch, fact->dilations, fact->letters);
        irk_attribute maps = irk_maps_of_letters(sketch->module, fact, strides, dilations);
        if (fact->listed_maps && irk_part_find(sketch->row, irk_string_of(fact->listed_maps)).kind) {
            irk_give_attribute(sketch, fact->listed_maps, maps);
        }
        give_by_maps(sketch, maps, fact->letter_count);
    } else {
        draw_elementwise(sketch, (uint32_t)fact->input_count);
    }
}

static void draw_any_kind(irk_sketch *sketch) {
    static const char *const kinds[] = {"{exp|abs|negf|reciprocal|square|erf}",
                                        "{add|sub|mul|div|max_signed|powf}", "select"};
    uint32_t input_count = 1 + irk_draw_below(sketch, 7) / 3;
    irk_give_formatted(sketch, "kind = #linalg.elementwise_kind<%s>", kinds[input_count - 1]);
    draw_elementwise(sketch, input_count);
}

static void draw_contract(irk_sketch *sketch) {
    static const int64_t loops[][3][3] = {{{0, 1, 3}, {0, 3, 2}, {0, 1, 2}},
                                          {{3, 1, 0}, {2, 0, 3}, {2, 1, 0}}};
    uint32_t chosen = irk_draw_below(sketch, IRK_COUNT_OF(loops));
    irk_attribute maps[3];
    for (uint32_t i = 0; i < IRK_COUNT_OF(maps); i++) {
        maps[i] = irk_map_to_dimensions(sketch->module, 4, loops[chosen][i], 3);
    }
    irk_attribute list = irk_array_attribute(sketch->module, maps, IRK_COUNT_OF(maps));
    irk_give_attribute(sketch, "indexing_maps", list);
    give_by_maps(sketch, list, 4);
}

/* Each result is a loop, in any order; an input that need not have all may also have a 0. */
static irk_attribute draw_projection(irk_sketch *sketch, uint32_t loop_count, uint32_t kept,
                                     bool may_be_partial) {
    int64_t order[IRK_MOST_DRAWN_RANK];
    irk_draw_permutation(sketch, kept, order);
    bool is_ordered = !irk_draw_one_in(sketch, 3);
    uint32_t count = 0;
    for (uint32_t i = 0; i < kept; i++) {
        if (!may_be_partial || !irk_draw_one_in(sketch, 4)) {
            order[count++] = may_be_partial && irk_draw_one_in(sketch, 10) ? -1 : is_ordered ? i : order[i];
        }
    }
    return irk_map_to_dimensions(sketch->module, loop_count, order, count);
}

static void draw_generic(irk_sketch *sketch) {
    irk_module *module = sketch->module;
    operands given = start_operands(sketch);
    irk_outline loops = irk_draw_outline(sketch, given.kind, 0, 4, 0);
    uint32_t parallel_count = irk_draw_one_in(sketch, 3) ? irk_draw_below(sketch, loops.rank) : loops.rank;
    uint32_t input_count = (parallel_count < loops.rank) + irk_draw_below(sketch, 3);
    uint32_t count = input_count + 1 + irk_draw_one_in(sketch, 4);
    irk_attribute maps[MOST_OPERANDS];
    for (uint32_t i = 0; i < count; i++) {
        maps[i] = draw_projection(sketch, loops.rank, i < input_count ? loops.rank : parallel_count,
                                  i && i < input_count);
        irk_outline image = image_of(sketch, &loops, maps[i]);
        image.element = irk_draw_one_in(sketch, 4) ? irk_sketch_type(sketch, "$D") : image.element;
        image.kind = !image.rank && i < input_count && irk_draw_one_in(sketch, 2) ? IRK_ABSENT : image.kind;
        (i < input_count ? give_input : give_output)(sketch, &given, &image);
    }
    irk_attribute iterators[IRK_MOST_DRAWN_RANK];
    for (uint32_t i = 0; i < loops.rank; i++) {
        iterators[i] = irk_attribute_of_text(module, i < parallel_count ? "#linalg.iterator_type<parallel>"
                                                                        : "#linalg.iterator_type<reduction>");
    }
    irk_give_attribute(sketch, "indexing_maps", irk_array_attribute(module, maps, count));
    irk_give_attribute(sketch, "iterator_types", irk_array_attribute(module, iterators, loops.rank));
    add_free_body(sketch, &given, loops.rank);
}

static void draw_map(irk_sketch *sketch) {
    operands given = start_operands(sketch);
    irk_outline outline = irk_draw_outline(sketch, given.kind, 0, 4, 0);
    for (uint32_t left = irk_draw_below(sketch, 3); left; left--) {
        give_input(sketch, &given, &outline);
    }
    give_output(sketch, &given, &outline);
    add_free_body(sketch, &given, outline.rank);
}

/* A broadcast is a reduction backwards. */
static void draw_reduce_or_broadcast(irk_sketch *sketch) {
    bool reduces = irk_string_is(sketch->row->name, "linalg.reduce");
    operands given = start_operands(sketch);
    irk_outline whole = irk_draw_outline(sketch, given.kind, 1, 4, 0);
    int64_t dimensions[IRK_MOST_DRAWN_RANK];
    uint32_t count = irk_draw_subset(sketch, whole.rank, !irk_draw_one_in(sketch, 8), dimensions);
    irk_outline rest = irk_outline_reduced(&whole, dimensions, count);
    irk_give_numbers(sketch, "dimensions", dimensions, count);
    give_input(sketch, &given, reduces ? &whole : &rest);
    give_output(sketch, &given, reduces ? &rest : &whole);
    reduces ? add_free_body(sketch, &given, whole.rank) : add_implied_body(sketch, &given);
}

static void draw_transpose(irk_sketch *sketch) {
    operands given = start_operands(sketch);
    /* MLIR's verifier crashes on the rank 0. */
    irk_outline input = irk_draw_outline(sketch, given.kind, 1, 5, 0);
    int64_t order[IRK_MOST_DRAWN_RANK];
    irk_draw_permutation(sketch, input.rank, order);
    irk_outline output = irk_outline_permuted(&input, order);
    irk_give_numbers(sketch, "permutation", order, input.rank);
    give_input(sketch, &given, &input);
    give_output(sketch, &given, &output);
    add_implied_body(sketch, &given);
}

static void draw_softmax(irk_sketch *sketch) {
    operands given = start_operands(sketch);
    irk_outline outline = irk_draw_outline(sketch, given.kind, 1, 4, 0);
    outline.element = irk_draw_one_in(sketch, 4) ? outline.element : irk_sketch_type(sketch, "$F");
    irk_give_number(sketch, "dimension", irk_draw_below(sketch, outline.rank));
    give_input(sketch, &given, &outline);
    give_output(sketch, &given, &outline);
}

static void give_tiles(irk_sketch *sketch, const int64_t *tiles, uint32_t count) {
    irk_give_numbers(sketch, "static_inner_tiles", tiles, count);
    for (uint32_t i = 0; i < count; i++) {
        if (tiles[i] == IRK_DYNAMIC) {
            irk_value tile = irk_draw_index(sketch, NULL);
            int64_t size = 1;
            bool is_empty = tile.index && irk_value_integer(tile, &size) && size <= 0;
            irk_give_value(sketch, "inner_tiles", is_empty ? (irk_value){0} : tile);
        }
    }
}

static void draw_packing(irk_sketch *sketch) {
    bool packs = irk_string_is(sketch->row->name, "linalg.pack");
    irk_outline plain = irk_draw_outline(sketch, IRK_TYPE_TENSOR, 1, 3, 0);
    irk_outline packed = plain;
    int64_t tiled[IRK_MOST_DRAWN_RANK];
    int64_t tiles[IRK_MOST_DRAWN_RANK];
    int64_t order[IRK_MOST_DRAWN_RANK];
    uint32_t count = 1 + irk_draw_below(sketch, plain.rank);
    bool pads = irk_draw_one_in(sketch, 4);
    irk_draw_permutation(sketch, plain.rank, tiled);
    for (uint32_t i = 0; i < count; i++) {
        int64_t *size = &packed.sizes[tiled[i]];
        tiles[i] = irk_draw_size(sketch, IRK_DRAW_FILLED);
        bool is_known = *size != IRK_DYNAMIC && tiles[i] != IRK_DYNAMIC;
        pads = pads || tiles[i] == IRK_DYNAMIC || (is_known && *size % tiles[i]);
        *size = is_known ? (*size + tiles[i] - 1) / tiles[i] : IRK_DYNAMIC;
    }
    if (irk_draw_one_in(sketch, 2)) {
        irk_draw_permutation(sketch, plain.rank, order);
        packed = irk_outline_permuted(&packed, order);
        irk_give_numbers(sketch, "outer_dims_perm", order, plain.rank);
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_outline_add(&packed, tiles[i]);
    }
    irk_give_numbers(sketch, "inner_dims_pos", tiled, count);
    give_tiles(sketch, tiles, count);
    irk_give_outline(sketch, "source", packs ? &plain : &packed);
    irk_give_outline(sketch, "dest", packs ? &packed : &plain);
    if (packs && pads) {
        irk_give_type(sketch, "padding_value", plain.element);
    }
}

static void draw_random_fill(irk_sketch *sketch) {
    operands given = start_operands(sketch);
    irk_outline output = irk_draw_outline(sketch, given.kind, 2, 2, 0);
    for (uint32_t i = 0; i < 3; i++) {
        give_input(sketch, &given, &(irk_outline){.element = irk_sketch_type(sketch, i < 2 ? "f64" : "i32")});
    }
    give_output(sketch, &given, &output);
    add_implied_body(sketch, &given);
}

#define WINOGRAD(input, output)                                                                              \
    "fmr = {0|1} : i32; " input "x$F>; output : tensor<" output "x$F>; result : tensor<" output "x$F>"

static const irk_guide guides[] = {
    {"broadcast,reduce", .draw = draw_reduce_or_broadcast},
    {"contract", .draw = draw_contract},
    {"elementwise", .draw = draw_any_kind},
    {"fill_rng_2d", .draw = draw_random_fill},
    {"generic", .draw = draw_generic},
    {"index", .draw = irk_sketch_abandon},
    {"map", .draw = draw_map},
    {"pack,unpack", .draw = draw_packing},
    {"softmax", .draw = draw_softmax},
    {"transpose", .draw = draw_transpose},
    {"winograd_filter_transform", .parts = WINOGRAD("filter : tensor<$nx3x3x$o", "{4x4|6x6}x$ox$n")},
    {"winograd_input_transform", .parts = WINOGRAD("input : tensor<$nx{6x4|10x6}x$o", "{4x4|6x6}x2x1x$nx$o")},
    {"winograd_output_transform", .parts = WINOGRAD("value : tensor<{4x4|6x6}x2x1x$nx$o", "$nx{4x2|8x4}x$o")},
    {"*", .draw = draw_named},
};

const irk_guidebook irk_linalg_guidebook = {
    IRK_GUIDES(guides), .brings = IRK_BRINGS_TENSORS | IRK_BRINGS_MEMREFS, .is_common = true};
