#include "dialects/common/shape_guides.h"

#include "dialects/common/shape_rules.h"
#include "ir/entries/affine.h"

enum {
    /* Before this release, a reshape had to change the rank and to imply all its sizes. */
    FIRST_FREE_RESHAPES = 19,
};

static int64_t perhaps_dynamic(irk_sketch *sketch, int64_t number) {
    return irk_draw_one_in(sketch, 4) ? IRK_DYNAMIC : number;
}

irk_drawn_slice irk_give_slice(irk_sketch *sketch, const irk_outline *whole) {
    irk_drawn_slice slice = {.part = *whole};
    int64_t sizes[IRK_MOST_DRAWN_RANK];
    bool reduces_rank = irk_draw_one_in(sketch, 3);
    slice.part.rank = 0;
    for (uint32_t i = 0; i < whole->rank; i++) {
        uint32_t room = whole->sizes[i] == IRK_DYNAMIC ? 8 : (uint32_t)whole->sizes[i];
        uint32_t offset = irk_draw_one_in(sketch, 2) ? 0 : irk_draw_below(sketch, room);
        uint32_t stride = irk_draw_one_in(sketch, 4) ? 2 : 1;
        uint32_t most = (room - offset + stride - 1) / stride;
        sizes[i] = irk_draw_one_in(sketch, 2) ? most : IRK_MIN(most, 1U) + irk_draw_below(sketch, most);
        sizes[i] = perhaps_dynamic(sketch, irk_draw_one_in(sketch, 32) ? 0 : sizes[i]);
        slice.offsets[i] = room ? perhaps_dynamic(sketch, offset) : IRK_DYNAMIC;
        slice.strides[i] = irk_draw_one_in(sketch, 10) ? IRK_DYNAMIC : (int64_t)stride;
        slice.is_dropped[i] = reduces_rank && sizes[i] == 1;
        if (!slice.is_dropped[i]) {
            irk_outline_add(&slice.part, sizes[i]);
        }
    }
    irk_give_mixed(sketch, "static_offsets", "offsets", slice.offsets, whole->rank);
    irk_give_mixed(sketch, "static_sizes", "sizes", sizes, whole->rank);
    irk_give_mixed(sketch, "static_strides", "strides", slice.strides, whole->rank);
    return slice;
}

static uint32_t count_dynamic(const irk_outline *outline) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < outline->rank; i++) {
        count += outline->sizes[i] == IRK_DYNAMIC;
    }
    return count;
}

/* `lengths` says how many dimensions of the expanded side go into each group. */
static void give_reassociation(irk_sketch *sketch, const uint32_t *lengths, uint32_t count,
                               const irk_outline *expanded) {
    if (sketch->release < FIRST_FREE_RESHAPES && (count == expanded->rank || count_dynamic(expanded) > 1)) {
        irk_sketch_abandon(sketch);
    }
    irk_module *module = sketch->module;
    irk_attribute groups[IRK_MOST_DRAWN_RANK];
    irk_attribute members[IRK_MOST_DRAWN_RANK];
    for (uint32_t group = 0, next = 0; group < count; group++) {
        for (uint32_t i = 0; i < lengths[group]; i++) {
            members[i] = irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), next++);
        }
        groups[group] = irk_array_attribute(module, members, lengths[group]);
    }
    irk_give_attribute(sketch, "reassociation", irk_array_attribute(module, groups, count));
}

void irk_give_collapse_shape(irk_sketch *sketch, irk_entry_kind kind) {
    irk_outline expanded = irk_draw_outline(sketch, kind, 1, 6, IRK_DRAW_PLAIN);
    irk_outline collapsed = expanded;
    uint32_t lengths[IRK_MOST_DRAWN_RANK] = {0};
    collapsed.rank = 0;
    for (uint32_t i = 0; i < expanded.rank; i++) {
        if (!i || irk_draw_one_in(sketch, 3)) {
            irk_outline_add(&collapsed, 1);
        }
        int64_t *size = &collapsed.sizes[collapsed.rank - 1];
        *size = *size == IRK_DYNAMIC || expanded.sizes[i] == IRK_DYNAMIC
                    ? IRK_DYNAMIC
                    : irk_size_product(*size, expanded.sizes[i]);
        lengths[collapsed.rank - 1]++;
    }
    collapsed.rank -= collapsed.rank == 1 && collapsed.sizes[0] == 1 && irk_draw_one_in(sketch, 2);
    give_reassociation(sketch, lengths, collapsed.rank, &expanded);
    irk_give_outline(sketch, "src", &expanded);
    irk_give_outline(sketch, "result", &collapsed);
}

void irk_give_expand_shape(irk_sketch *sketch, irk_entry_kind kind) {
    irk_outline collapsed = irk_draw_outline(sketch, kind, 0, 3, IRK_DRAW_PLAIN);
    irk_outline expanded = collapsed;
    uint32_t lengths[IRK_MOST_DRAWN_RANK];
    expanded.rank = 0;
    for (uint32_t i = 0; i < collapsed.rank; i++) {
        int64_t size = collapsed.sizes[i];
        int64_t factor =
            irk_draw_size(sketch, size == IRK_DYNAMIC ? IRK_DRAW_FILLED : IRK_DRAW_FILLED | IRK_DRAW_STATIC);
        factor = size == IRK_DYNAMIC || size % factor == 0 ? factor : 1;
        int64_t sizes[] = {size == IRK_DYNAMIC ? size : size / factor, factor};
        uint32_t first = irk_draw_below(sketch, 2);
        lengths[i] = irk_draw_one_in(sketch, 3) ? 1 : 2;
        for (uint32_t j = 0; j < lengths[i]; j++) {
            irk_outline_add(&expanded, lengths[i] == 1 ? size : sizes[j ^ first]);
        }
    }
    for (uint32_t left = collapsed.rank ? 0 : 1 + irk_draw_below(sketch, 2); left; left--) {
        irk_outline_add(&expanded, 1);
    }
    give_reassociation(sketch, lengths, collapsed.rank, &expanded);
    irk_give_outline(sketch, "src", &collapsed);
    irk_give_mixed(sketch, "static_output_shape", "output_shape", expanded.sizes, expanded.rank);
    irk_give_outline(sketch, "result", &expanded);
}

void irk_give_cast(irk_sketch *sketch, irk_entry_kind kind) {
    irk_outline known = irk_draw_outline(sketch, kind, 0, 6, 0);
    irk_outline other = known;
    for (uint32_t i = 0; i < known.rank; i++) {
        if (irk_draw_one_in(sketch, 2)) {
            other.sizes[i] =
                known.sizes[i] == IRK_DYNAMIC ? irk_draw_size(sketch, IRK_DRAW_STATIC) : IRK_DYNAMIC;
        }
    }
    if (irk_draw_one_in(sketch, 8)) {
        other.kind = kind == IRK_TYPE_TENSOR ? IRK_TYPE_UNRANKED_TENSOR : IRK_TYPE_UNRANKED_MEMREF;
    } else if (kind == IRK_TYPE_MEMREF && irk_draw_one_in(sketch, 4)) {
        int64_t strides[IRK_MOST_DRAWN_RANK];
        for (uint32_t i = 0; i < known.rank; i++) {
            strides[i] = IRK_DYNAMIC;
        }
        other.layout = irk_strided_layout(sketch->module, IRK_DYNAMIC, strides, known.rank);
    }
    bool is_reversed = irk_draw_one_in(sketch, 4);
    irk_give_outline(sketch, "source", is_reversed ? &other : &known);
    irk_give_outline(sketch, "dest", is_reversed ? &known : &other);
}

void irk_give_dimension(irk_sketch *sketch) {
    uint32_t dimension = irk_draw_below(sketch, irk_given_outline(sketch, "source").rank);
    if (sketch->release != IRK_NEWEST_RELEASE || !irk_draw_one_in(sketch, 3)) {
        irk_give_constant(sketch, "index",
                          irk_integer_attribute(sketch->module, irk_index_type(sketch->module), dimension));
    }
}

irk_outline irk_outline_permuted(const irk_outline *outline, const int64_t *order) {
    irk_outline permuted = *outline;
    permuted.rank = 0;
    for (uint32_t i = 0; i < outline->rank; i++) {
        irk_outline_add_from(&permuted, outline, (uint32_t)order[i]);
    }
    return permuted;
}

irk_outline irk_outline_reduced(const irk_outline *outline, const int64_t *dimensions, uint32_t count) {
    irk_outline rest = *outline;
    rest.rank = 0;
    rest.layout = (irk_attribute){0};
    for (uint32_t i = 0, next = 0; i < outline->rank; i++) {
        if (next < count && dimensions[next] == i) {
            next++;
        } else {
            irk_outline_add_from(&rest, outline, i);
        }
    }
    return rest;
}

irk_outline irk_outline_without(const irk_outline *outline, uint32_t dimension) {
    return irk_outline_reduced(outline, &(int64_t){dimension}, 1);
}

uint32_t irk_draw_subset(irk_sketch *sketch, uint32_t count, uint32_t least, int64_t *chosen) {
    uint32_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (size + (count - i) <= least || irk_draw_one_in(sketch, 2)) {
            chosen[size++] = i;
        }
    }
    return size;
}

irk_attribute irk_map_to_dimensions(irk_module *module, uint32_t dimension_count, const int64_t *results,
                                    uint32_t result_count) {
    irk_affine_builder builder = {.module = module};
    for (uint32_t i = 0; i < result_count; i++) {
        irk_affine_kind kind = results[i] < 0 ? IRK_AFFINE_CONSTANT : IRK_AFFINE_DIMENSION;
        irk_affine_add_result(&builder, irk_affine_leaf(&builder, kind, IRK_MAX(results[i], 0)), false);
    }
    return irk_affine_finish(&builder, IRK_ATTRIBUTE_AFFINE_MAP, dimension_count, 0);
}

irk_type_list irk_indices_and(irk_module *module, uint32_t count, const irk_type_list *rest) {
    irk_type_list types = {0};
    for (uint32_t i = 0; i < count + (rest ? rest->count : 0); i++) {
        irk_type_list_add(&types, i < count ? irk_index_type(module) : rest->items[i - count]);
    }
    return types;
}
