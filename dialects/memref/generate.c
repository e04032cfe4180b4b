/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/shape_guides.h"
#include "dialects/common/shape_rules.h"
#include "ir/entries/affine.h"
#include "irkit/symbols.h"

static void draw_cast(irk_sketch *sketch) {
    irk_give_cast(sketch, IRK_TYPE_MEMREF);
}

static void draw_collapse_shape(irk_sketch *sketch) {
    irk_give_collapse_shape(sketch, IRK_TYPE_MEMREF);
}

static void draw_expand_shape(irk_sketch *sketch) {
    irk_give_expand_shape(sketch, IRK_TYPE_MEMREF);
}

/* A layout has a symbol for each number that it leaves open. */
static void draw_allocation(irk_sketch *sketch) {
    irk_attribute layout = irk_given_outline(sketch, "memref").layout;
    const irk_node *node = irk_attribute_node(sketch->module, layout);
    for (uint32_t i = 0; node->kind == IRK_ATTRIBUTE_STRIDED_LAYOUT && i < node->number_count; i++) {
        irk_give_indices(sketch, "symbolOperands", node->numbers[i] == IRK_DYNAMIC);
    }
    irk_give(sketch, "dynamicSizes ? memref; {alignment = 16|alignment = 64||||}");
}

static void draw_scope(irk_sketch *sketch) {
    irk_type_list results = irk_draw_types(sketch, 0, 2);
    irk_give_types(sketch, "results", &results);
    irk_sketch_region(sketch, 0, NULL, "memref.alloca_scope.return", &results);
}

static void draw_atomic_body(irk_sketch *sketch) {
    irk_type_list element = irk_one_type(irk_given_outline(sketch, "memref").element);
    irk_sketch_enter(sketch, 0, &element);
    irk_sketch_compute(sketch);
    irk_sketch_leave(sketch, "memref.atomic_yield", &element);
}

static void draw_global(irk_sketch *sketch) {
    irk_outline outline = irk_draw_outline(sketch, IRK_TYPE_MEMREF, 0, 3, IRK_DRAW_STATIC | IRK_DRAW_PLAIN);
    irk_give_attribute(sketch, "type",
                       irk_type_attribute(sketch->module, irk_outline_type(sketch->module, &outline)));
    outline.kind = IRK_TYPE_TENSOR;
    irk_attribute value = irk_draw_constant(sketch, irk_outline_type(sketch->module, &outline));
    if (value.id && !irk_draw_one_in(sketch, 3)) {
        irk_give_attribute(sketch, "initial_value", value);
    } else {
        irk_give(sketch, "{initial_value = unit|sym_visibility = \"private\"}");
    }
}

static void draw_get_global(irk_sketch *sketch) {
    irk_op global = irk_draw_symbol(sketch, "memref.global");
    if (global.index) {
        irk_give_attribute(sketch, "name", irk_symbol_ref_attribute(sketch->module, irk_symbol_name(global)));
        irk_give_type(sketch, "result", irk_attribute_type(sketch->module, irk_op_attribute(global, "type")));
    }
}

static void draw_memory_space_cast(irk_sketch *sketch) {
    irk_outline outline = irk_given_outline(sketch, "source");
    irk_type word = irk_integer_type(sketch->module, 64, IRK_SIGNLESS);
    outline.space = outline.space.id ? (irk_attribute){0} : irk_integer_attribute(sketch->module, word, 1);
    irk_give_outline(sketch, "dest", &outline);
}

static void draw_reinterpret_cast(irk_sketch *sketch) {
    irk_outline source = irk_given_outline(sketch, "source");
    irk_outline result = irk_draw_outline(sketch, IRK_TYPE_MEMREF, 0, 3, 0);
    int64_t strides[IRK_MOST_DRAWN_RANK];
    for (uint32_t i = 0; i < result.rank; i++) {
        strides[i] =
            i + 1 == result.rank && irk_draw_one_in(sketch, 2) ? 1 : irk_draw_size(sketch, IRK_DRAW_FILLED);
    }
    int64_t offset = irk_draw_one_in(sketch, 2) ? 0 : irk_draw_size(sketch, 0);
    result.element = source.element;
    result.space = source.space;
    result.layout = irk_strided_layout(sketch->module, offset, strides, result.rank);
    irk_give_mixed(sketch, "static_offsets", "offsets", &offset, 1);
    irk_give_mixed(sketch, "static_sizes", "sizes", result.sizes, result.rank);
    irk_give_mixed(sketch, "static_strides", "strides", strides, result.rank);
    irk_give_outline(sketch, "result", &result);
}

/* Gives a source that has strides. */
static irk_outline give_strided(irk_sketch *sketch, const char *group, int64_t *offset, int64_t *strides) {
    irk_outline source = irk_draw_outline(sketch, IRK_TYPE_MEMREF, 0, 5, IRK_DRAW_FILLED);
    irk_type type = irk_outline_type(sketch->module, &source);
    bool is_strided = type.id && irk_memref_strides(sketch->module, type, offset, strides);
    irk_give_type(sketch, group, is_strided ? type : (irk_type){0});
    source.rank = is_strided ? source.rank : 0;
    return source;
}

static void draw_subview(irk_sketch *sketch) {
    int64_t offset = 0;
    int64_t strides[IRK_MOST_DRAWN_RANK];
    irk_outline source = give_strided(sketch, "source", &offset, strides);
    irk_drawn_slice slice = irk_give_slice(sketch, &source);
    for (uint32_t i = 0, kept = 0; i < source.rank; i++) {
        offset = irk_size_sum(offset, irk_size_product(strides[i], slice.offsets[i]));
        if (!slice.is_dropped[i]) {
            strides[kept++] = irk_size_product(strides[i], slice.strides[i]);
        }
    }
    slice.part.layout = irk_strided_layout(sketch->module, offset, strides, slice.part.rank);
    irk_give_outline(sketch, "result", &slice.part);
}

static void draw_transpose(irk_sketch *sketch) {
    int64_t offset = 0;
    int64_t strides[IRK_MOST_DRAWN_RANK];
    int64_t order[IRK_MOST_DRAWN_RANK];
    int64_t permuted[IRK_MOST_DRAWN_RANK];
    irk_outline source = give_strided(sketch, "in", &offset, strides);
    irk_draw_permutation(sketch, source.rank, order);
    for (uint32_t i = 0; i < source.rank; i++) {
        permuted[i] = strides[order[i]];
    }
    irk_outline result = irk_outline_permuted(&source, order);
    result.layout = irk_strided_layout(sketch->module, offset, permuted, source.rank);
    irk_give_attribute(sketch, "permutation",
                       irk_map_to_dimensions(sketch->module, source.rank, order, source.rank));
    irk_give_outline(sketch, "result:0", &result);
}

static const irk_guide guides[] = {
    {"alloc,alloca", .draw = draw_allocation},
    {"alloca_scope", .draw = draw_scope},
    {"assume_alignment", .parts = "alignment = {1|4|64} : i32"},
    {"atomic_rmw,load,prefetch,store", .parts = "memref; indices @ memref"},
    {"cast", .draw = draw_cast},
    {"collapse_shape", .draw = draw_collapse_shape},
    {"dim", .draw = irk_give_dimension},
    {"distinct_objects", .parts = "operands; {operands|}"},
    {"dma_start",
     .parts = "operands : memref<$nx$E>; operands : index; operands : memref<$ax$E, 1>; operands : index;"
              "operands : index; operands : memref<1xi32>; operands : index; {|operands : index; operands : "
              "index}"},
    {"dma_wait", .parts = "tagMemRef; tagIndices @ tagMemRef"},
    {"expand_shape", .draw = draw_expand_shape},
    {"generic_atomic_rmw", "memref; indices @ memref", draw_atomic_body},
    {"get_global", .draw = draw_get_global},
    {"global", .draw = draw_global},
    {"memory_space_cast", .draw = draw_memory_space_cast},
    {"realloc", .parts = "source : memref<$nx$E>; result:0 : memref<$ox$E>; dynamicResultSize ? result:0"},
    {"reinterpret_cast", .draw = draw_reinterpret_cast},
    {"reshape",
     .parts = "source : memref<$S$E>; shape : memref<{1|?|2}x{index|$I}>; result : memref<{?x|*x|$nx?x}$E>"},
    {"subview", .draw = draw_subview},
    {"transpose", .draw = draw_transpose},
    {"view", .parts = "source : memref<$nxi8>; result:0 : memref<$S$E>; sizes ? result:0"},
};

const irk_guidebook irk_memref_guidebook = {IRK_GUIDES(guides), .brings = IRK_BRINGS_MEMREFS,
                                            .sources = "memref.alloc,memref.alloca", .is_common = true};
