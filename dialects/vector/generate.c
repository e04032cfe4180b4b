/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/shape_guides.h"
#include "ir/entries/affine.h"
#include "ir/ops/groups.h"

static irk_outline draw_vector(irk_sketch *sketch, uint32_t least_rank, uint32_t flags) {
    return irk_draw_outline(sketch, IRK_TYPE_VECTOR, least_rank, 4, flags);
}

static void give_scalar_or_vector(irk_sketch *sketch, const char *group, irk_outline outline) {
    outline.kind = outline.rank ? outline.kind : IRK_ABSENT;
    irk_give_outline(sketch, group, &outline);
}

static irk_outline last_dimensions(const irk_outline *outline, uint32_t count) {
    irk_outline rest = *outline;
    while (rest.rank > count) {
        rest = irk_outline_without(&rest, 0);
    }
    return rest;
}

static irk_outline mask_of(irk_sketch *sketch, irk_outline outline) {
    outline.element = irk_integer_type(sketch->module, 1, IRK_SIGNLESS);
    return outline;
}

static void give_kind(irk_sketch *sketch, irk_type element) {
    irk_give(sketch, irk_type_kind(sketch->module, element) == IRK_TYPE_FLOAT
                         ? "kind = #vector.kind<{add|mul|minnumf|maximumf|minimumf}>"
                         : "kind = #vector.kind<{add|mul|minui|maxsi|and|xor}>");
}

static void draw_broadcast(irk_sketch *sketch) {
    irk_outline result = irk_given_outline(sketch, "vector");
    irk_outline source =
        last_dimensions(&result, irk_draw_one_in(sketch, 2) ? 0 : irk_draw_below(sketch, result.rank + 1));
    for (uint32_t i = 0; i < source.rank; i++) {
        if (irk_draw_one_in(sketch, 3)) {
            source.sizes[i] = 1;
            source.scalable[i] = false;
        }
    }
    source.kind = source.rank || irk_draw_one_in(sketch, 8) ? source.kind : IRK_ABSENT;
    irk_give_outline(sketch, "source", &source);
}

static void draw_constant_mask(irk_sketch *sketch) {
    irk_outline mask = mask_of(sketch, draw_vector(sketch, 0, 0));
    int64_t sizes[IRK_MOST_DRAWN_RANK] = {0};
    bool is_empty = irk_draw_one_in(sketch, 6);
    sizes[0] = !is_empty;
    for (uint32_t i = 0; i < mask.rank && !is_empty; i++) {
        sizes[i] = mask.scalable[i] ? mask.sizes[i] : 1 + irk_draw_below(sketch, (uint32_t)mask.sizes[i]);
    }
    irk_give_numbers(sketch, "mask_dim_sizes", sizes, IRK_MAX(mask.rank, 1U));
    irk_give_outline(sketch, "result:0", &mask);
}

static void draw_create_mask(irk_sketch *sketch) {
    irk_give_indices(sketch, "operands", IRK_MAX(irk_given_outline(sketch, "result:0").rank, 1U));
}

/* Returns what stands at the position. */
static irk_outline give_position(irk_sketch *sketch, const irk_outline *whole) {
    int64_t position[IRK_MOST_DRAWN_RANK];
    uint32_t count = irk_draw_one_in(sketch, 2) ? whole->rank : irk_draw_below(sketch, whole->rank + 1);
    for (uint32_t i = 0; i < count; i++) {
        position[i] = irk_draw_below(sketch, (uint32_t)whole->sizes[i]);
        position[i] = irk_draw_one_in(sketch, 5)    ? IRK_DYNAMIC
                      : irk_draw_one_in(sketch, 24) ? -1
                                                    : position[i];
    }
    irk_give_mixed(sketch, "static_position", "dynamic_position", position, count);
    return last_dimensions(whole, whole->rank - count);
}

static void draw_extract(irk_sketch *sketch) {
    irk_outline source = irk_given_outline(sketch, "source");
    give_position(sketch, &source);
}

static void draw_insert(irk_sketch *sketch) {
    irk_outline dest = irk_given_outline(sketch, "dest");
    give_scalar_or_vector(sketch, "valueToStore", give_position(sketch, &dest));
}

/* Cuts the dimensions from `first` to `end`, and gives an offset for each before `end`. */
static irk_outline give_offsets(irk_sketch *sketch, const irk_outline *whole, uint32_t first, uint32_t end) {
    static const int64_t ones[IRK_MOST_DRAWN_RANK] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    int64_t offsets[IRK_MOST_DRAWN_RANK] = {0};
    irk_outline part = *whole;
    for (uint32_t i = 0; i < end; i++) {
        if (!whole->scalable[i] && !irk_draw_one_in(sketch, 3)) {
            offsets[i] = irk_draw_below(sketch, (uint32_t)whole->sizes[i]);
            part.sizes[i] = 1 + irk_draw_below(sketch, (uint32_t)(whole->sizes[i] - offsets[i]));
        }
    }
    irk_give_numbers(sketch, "offsets", offsets, end);
    irk_give_numbers(sketch, "strides", ones, end - first);
    return last_dimensions(&part, whole->rank - first);
}

static void draw_extract_strided_slice(irk_sketch *sketch) {
    irk_outline source = irk_given_outline(sketch, "source");
    uint32_t count = 1 + irk_draw_below(sketch, source.rank);
    irk_outline part = give_offsets(sketch, &source, 0, count);
    irk_give_numbers(sketch, "sizes", part.sizes, count);
    irk_give_outline(sketch, "result:0", &part);
}

static void draw_insert_strided_slice(irk_sketch *sketch) {
    irk_outline dest = irk_given_outline(sketch, "dest");
    irk_outline part = give_offsets(sketch, &dest, irk_draw_below(sketch, dest.rank), dest.rank);
    irk_give_outline(sketch, "valueToStore", &part);
}

static void draw_multi_reduction(irk_sketch *sketch) {
    irk_outline source = irk_given_outline(sketch, "source");
    int64_t dimensions[IRK_MOST_DRAWN_RANK];
    uint32_t count = irk_draw_subset(sketch, source.rank, !irk_draw_one_in(sketch, 8), dimensions);
    irk_give_numbers(sketch, "reduction_dims", dimensions, count);
    give_scalar_or_vector(sketch, "acc", irk_outline_reduced(&source, dimensions, count));
    give_kind(sketch, source.element);
}

static void draw_reduction(irk_sketch *sketch) {
    give_kind(sketch, irk_given_outline(sketch, "vector").element);
}

static void draw_scan(irk_sketch *sketch) {
    irk_outline source = irk_given_outline(sketch, "source");
    uint32_t dimension = irk_draw_below(sketch, source.rank);
    irk_outline rest = irk_outline_without(&source, dimension);
    irk_give_number(sketch, "reduction_dim", dimension);
    irk_give_outline(sketch, "initial_value", &rest);
    give_kind(sketch, source.element);
}

static void draw_shape_cast(irk_sketch *sketch) {
    irk_outline source = irk_given_outline(sketch, "source");
    irk_outline result = last_dimensions(&source, 0);
    for (uint32_t i = 0; i < source.rank; i++) {
        uint32_t way = irk_draw_below(sketch, 4);
        if (way == 0 && result.rank && !result.scalable[result.rank - 1]) {
            result.sizes[result.rank - 1] *= source.sizes[i];
            result.scalable[result.rank - 1] = source.scalable[i];
        } else if (way == 1) {
            int64_t factor = source.sizes[i] % 2 ? 1 : 2;
            irk_outline_add(&result, factor);
            irk_outline_add_from(&result, &source, i);
            result.sizes[result.rank - 1] /= factor;
        } else if (source.sizes[i] != 1 || source.scalable[i] || way == 2) {
            irk_outline_add_from(&result, &source, i);
        }
    }
    if (irk_draw_one_in(sketch, 4)) {
        irk_outline_add(&result, 1);
    }
    irk_give_outline(sketch, "result", &result);
}

static void draw_shuffle(irk_sketch *sketch) {
    irk_outline outline = irk_given_outline(sketch, "v1");
    int64_t total = outline.rank ? outline.sizes[0] : 1;
    if (outline.rank && irk_draw_one_in(sketch, 3)) {
        outline.sizes[0] = irk_draw_size(sketch, IRK_DRAW_STATIC | IRK_DRAW_FILLED);
    }
    total += outline.rank ? outline.sizes[0] : 1;
    int64_t mask[6];
    uint32_t count = 1 + irk_draw_below(sketch, IRK_COUNT_OF(mask));
    for (uint32_t i = 0; i < count; i++) {
        mask[i] = irk_draw_one_in(sketch, 12) ? -1 : (int64_t)irk_draw_below(sketch, (uint32_t)total);
    }
    irk_give_outline(sketch, "v2", &outline);
    irk_give_numbers(sketch, "mask", mask, count);
}

static void draw_transpose(irk_sketch *sketch) {
    irk_outline source = irk_given_outline(sketch, "vector");
    int64_t order[IRK_MOST_DRAWN_RANK];
    irk_draw_permutation(sketch, source.rank, order);
    irk_outline result = irk_outline_permuted(&source, order);
    irk_give_numbers(sketch, "permutation", order, source.rank);
    irk_give_outline(sketch, "result", &result);
}

static void draw_transfer(irk_sketch *sketch) {
    bool reads = irk_string_is(sketch->row->name, "vector.transfer_read");
    irk_outline base =
        irk_draw_outline(sketch, irk_draw_one_in(sketch, 2) ? IRK_TYPE_TENSOR : IRK_TYPE_MEMREF, 0, 4, 0);
    irk_outline vector = irk_draw_outline(sketch, IRK_TYPE_VECTOR, IRK_MIN(base.rank, 1U), base.rank, 0);
    int64_t dimensions[IRK_MOST_DRAWN_RANK];
    int64_t in_bounds[IRK_MOST_DRAWN_RANK];
    bool is_plain = !irk_draw_one_in(sketch, 3);
    /* MLIR's verifier divides by the width. */
    vector.element = irk_type_width(sketch->module, base.element) ? base.element : (irk_type){0};
    irk_draw_permutation(sketch, base.rank, dimensions);
    for (uint32_t i = 0; i < vector.rank; i++) {
        dimensions[i] = is_plain                              ? base.rank - vector.rank + i
                        : reads && irk_draw_one_in(sketch, 4) ? -1
                                                              : dimensions[i];
        in_bounds[i] = dimensions[i] < 0 || irk_draw_one_in(sketch, 2);
    }
    irk_give_outline(sketch, "base", &base);
    irk_give_indices(sketch, "indices", base.rank);
    irk_give_outline(sketch, reads ? "vector" : "valueToStore", &vector);
    irk_give_attribute(sketch, "permutation_map",
                       irk_map_to_dimensions(sketch->module, base.rank, dimensions, vector.rank));
    irk_give_numbers(sketch, "in_bounds", in_bounds, vector.rank);
    if (reads) {
        irk_give_type(sketch, "padding", base.element);
    } else if (base.kind == IRK_TYPE_TENSOR) {
        irk_give_outline(sketch, "result", &base);
    }
    if (is_plain && vector.rank && irk_draw_one_in(sketch, 3)) {
        irk_outline mask = mask_of(sketch, vector);
        irk_give_outline(sketch, "mask", &mask);
    }
}

/* The vector whose lanes a mask switches off; none if the op has a mask already, or a map to apply to it. */
static irk_type masked_type(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_attribute permutation = irk_op_attribute(op, "permutation_map");
    irk_affine map = irk_affine_of(module, permutation);
    if (permutation.id && (!irk_affine_is_minor_identity(&map) || irk_op_span(op, "mask").count)) {
        return (irk_type){0};
    }
    return irk_op_is(op, "vector.transfer_read") ? irk_op_result_type(op, 0) : irk_op_operand_type(op, 0);
}

/* The masked op is drawn first, and moves in. */
static void draw_mask(irk_sketch *sketch) {
    static const char *const maskable[] = {"vector.reduction", "vector.multi_reduction",
                                           "vector.transfer_read", "vector.transfer_write"};
    irk_op masked =
        irk_sketch_add(sketch, maskable[irk_draw_below(sketch, IRK_COUNT_OF(maskable))], NULL, NULL);
    if (!masked.index) {
        return;
    }
    irk_outline mask = mask_of(sketch, irk_outline_of(sketch->module, masked_type(masked)));
    irk_value result = irk_op_result(masked, 0);
    irk_give_outline(sketch, "mask", &mask);
    if (result.index) {
        irk_give_type(sketch, "results", irk_value_type(result));
    }
    irk_block block = irk_sketch_enter(sketch, 0, NULL);
    if (block.index) {
        irk_builder builder = {irk_at_end(block), irk_op_location(masked)};
        result = irk_op_result(irk_op_clone(masked, builder.position, NULL), 0);
        irk_build(&builder, "vector.yield",
                  (irk_op_parts){.operands = &result, .operand_count = result.index != 0});
    }
    irk_sketch_leave(sketch, NULL, NULL);
}

#define PARALLEL "#vector.iterator_type<parallel>, "
#define REDUCTION "#vector.iterator_type<reduction>"
#define MAP3(results) "affine_map<(i, j, k) -> (" results ")>"
#define MAP2(results) "affine_map<(i, k) -> (" results ")>"
#define MAP1(results) "affine_map<(k) -> (" results ")>"
#define MASKED "mask : vector<$Vi1>; "
#define MASKED_ROW "base; indices @ base; mask : vector<$axi1>; "
#define SPREAD "base; offsets @ base; indices : vector<$V{index|$I}>; " MASKED

static const irk_guide guides[] = {
    {"bitcast", .parts = "source : vector<{|$ax}{4xi32|2xf64|8xi1|4xi4|[2]xf32}>; result : "
                         "vector<{|$ax}{8xf16|4xi32|1xi8|2xi8|[2]xi32}>"},
    {"broadcast", .draw = draw_broadcast},
    {"compressstore", .parts = MASKED_ROW "valueToStore : vector<$ax$E>"},
    {"constant_mask", .draw = draw_constant_mask},
    {"contract",
     .parts =
         "lhs : vector<{$ax$cx|$cx$ax|$ax$cx|$cx}$E>; rhs : vector<{$cx$bx|$bx$cx|$cx|$cx}$E>;"
         "acc : {vector<$ax$bx$E>|vector<$bx$ax$E>|vector<$ax$E>|$E}; result:0 : "
         "{vector<$ax$bx$E>|vector<$bx$ax$E>|vector<$ax$E>|$E};"
         "indexing_maps = [{" MAP3("i, k") ", " MAP3("k, j") ", " MAP3("i, j") "|" MAP3("k, i") ", " MAP3(
             "j,"
             " "
             "k") ", " MAP3("j, i") "|" MAP2("i, k") ", " MAP2("k") ", " MAP2("i") "|" MAP1("k") ", " MAP1("k") ", " MAP1("") "}];"
                                                                                                                              "iterator_"
                                                                                                                              "types = "
                                                                                                                              "["
                                                                                                                              "{" PARALLEL PARALLEL
                                                                                                                              "|" PARALLEL PARALLEL
                                                                                                                              "|" PARALLEL
                                                                                                                              "|}" REDUCTION
                                                                                                                              "]"},
    {"create_mask", .draw = draw_create_mask},
    {"expandload", .parts = MASKED_ROW "pass_thru : vector<$ax$E>; result : vector<$ax$E>"},
    {"extract", .draw = draw_extract},
    {"extract_strided_slice", .draw = draw_extract_strided_slice},
    {"from_elements", .parts = "dest : vector<{|1x|2x|3x|2x2x|1x2x1x}$E>"},
    {"gather", .parts = SPREAD "pass_thru : vector<$V$E>; result : vector<$V$E>"},
    {"insert", .draw = draw_insert},
    {"insert_strided_slice", .draw = draw_insert_strided_slice},
    {"load", .parts = "base; indices @ base; result : vector<{$Lx|$V}$E>"},
    {"mask", .draw = draw_mask},
    {"maskedload",
     .parts = "base; indices @ base; " MASKED "pass_thru : vector<$V$E>; result : vector<$V$E>"},
    {"maskedstore", .parts = "base; indices @ base; " MASKED "valueToStore : vector<$V$E>"},
    {"multi_reduction", .draw = draw_multi_reduction},
    {"outerproduct", .parts = "lhs : vector<$ax$E>; rhs : {vector<$Lx$E>|vector<$Lx$E>|$E}; {acc : "
                              "vector<$ax$Lx$E>||acc : vector<$ax$E>};"
                              "result:0 : vector<$ax{$Lx|$Lx|}$E>"},
    {"print", .parts = "{source|source|source|stringLiteral = \"a\"|}"},
    {"reduction", "vector : vector<{$Lx|$Lx|$Lx|$Lx|}$E>; dest : $E; {acc|}", draw_reduction},
    {"scalable.extract", .parts = "source : vector<[{4|8}]x$E>; result : vector<{2|[4]}x$E>; pos = {0|4|0}"},
    {"scalable.insert",
     .parts = "dest : vector<[{4|8}]x$E>; valueToStore : vector<{2|[4]}x$E>; pos = {0|4|0}"},
    {"scan", .draw = draw_scan},
    {"scatter", .parts = "base : {memref|tensor}<$S$E>; {|result : tensor<$S$E>}; " SPREAD
                         "valueToStore : vector<$V$E>"},
    {"shape_cast", .draw = draw_shape_cast},
    {"shuffle", .draw = draw_shuffle},
    {"store", .parts = "base; indices @ base; valueToStore : vector<{$Lx|$V}$E>"},
    {"to_elements", .parts = "source : vector<{|1x|2x|4x|2x2x}$E>"},
    {"transfer_read,transfer_write", .draw = draw_transfer},
    {"transpose", .draw = draw_transpose},
    {"type_cast", .parts = "memref : memref<$ax$bx$E>; result : memref<{vector<$ax$bx$E>|$axvector<$bx$E>}>"},
};

const irk_guidebook irk_vector_guidebook = {IRK_GUIDES(guides), .brings = IRK_BRINGS_VECTORS,
                                            .is_common = true};
