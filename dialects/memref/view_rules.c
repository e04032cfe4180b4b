#include "dialects/memref/view_rules.h"

#include "ir/entries/affine.h"

/* The two sides of a view. */
typedef struct {
    irk_shape source;
    irk_shape result;
    irk_layout from;
    irk_layout to;
    bool are_strided;
} view;

/* In the identity layout, MLIR gives no number for the strides that step over a dimension of the size 0. */
static void forget_strides_past_empty(irk_shape memref, irk_layout *layout) {
    for (uint32_t i = 0; i < memref.rank; i++) {
        if (!layout->strides[i] && irk_has_identity_layout(memref)) {
            layout->strides[i] = IRK_DYNAMIC;
        }
    }
}

static view view_of(irk_op op) {
    view sides = {.source = irk_operand_shape(op, 0), .result = irk_result_shape(op)};
    sides.are_strided = irk_layout_of(sides.source, &sides.from) && irk_layout_of(sides.result, &sides.to);
    if (sides.are_strided) {
        forget_strides_past_empty(sides.source, &sides.from);
        forget_strides_past_empty(sides.result, &sides.to);
    }
    return sides;
}

static bool is_too_large(const view *sides) {
    return IRK_MAX(sides->source.rank, sides->result.rank) > IRK_MAX_CHECKED_RANK;
}

static irk_status require(irk_op op, bool holds, const char *cause) {
    return irk_require_of_types(op, holds, cause, irk_op_operand_type(op, 0), irk_op_result_type(op, 0));
}

irk_status irk_memref_require_same_space(irk_op op) {
    return require(op,
                   irk_memory_space(irk_operand_shape(op, 0)).id == irk_memory_space(irk_result_shape(op)).id,
                   "needs one memory space");
}

irk_status irk_memref_require_identity_layouts(irk_op op) {
    return require(op,
                   irk_has_identity_layout(irk_operand_shape(op, 0)) &&
                       irk_has_identity_layout(irk_result_shape(op)),
                   "needs identity layouts");
}

static irk_status require_same_memory(irk_op op) {
    IRK_CHECK(irk_memref_require_same_space(op));
    return irk_require_same_element(op, irk_operand_shape(op, 0), irk_result_shape(op));
}

static bool have_same_layout(const view *sides) {
    return irk_node_attribute(sides->source.node, 1).id == irk_node_attribute(sides->result.node, 1).id;
}

static bool have_compatible_strides(const view *sides) {
    bool is_compatible = sides->are_strided && irk_may_be_equal(sides->from.offset, sides->to.offset);
    for (uint32_t i = 0; i < sides->source.rank && is_compatible; i++) {
        is_compatible = irk_may_be_equal(sides->from.strides[i], sides->to.strides[i]);
    }
    return is_compatible;
}

irk_status irk_memref_verify_cast(irk_op op) {
    view sides = view_of(op);
    IRK_CHECK(require_same_memory(op));
    IRK_CHECK(require(op, sides.source.is_ranked || sides.result.is_ranked, "needs one side to be ranked"));
    IRK_CHECK(require(op, irk_compatible_sizes(sides.source, sides.result), "needs compatible shapes"));
    if (!sides.source.is_ranked || !sides.result.is_ranked || have_same_layout(&sides) ||
        is_too_large(&sides)) {
        return IRK_OK;
    }
    return require(op, have_compatible_strides(&sides), "needs compatible layouts");
}

irk_status irk_memref_verify_memory_space_cast(irk_op op) {
    view sides = view_of(op);
    IRK_CHECK(irk_require_same_element(op, sides.source, sides.result));
    return require(op,
                   sides.source.is_ranked == sides.result.is_ranked &&
                       irk_same_sizes(sides.source, sides.result) && have_same_layout(&sides),
                   "may change nothing but the memory space");
}

static irk_status require_reassociation(irk_op op, irk_shape collapsed, irk_shape expanded) {
    IRK_CHECK(irk_require_reassociation(op, collapsed, expanded));
    IRK_CHECK(require(op, collapsed.rank || irk_count_sizes(expanded, 1) == expanded.rank,
                      "needs all sizes to be 1 where the other side has the rank 0"));
    return irk_memref_require_same_space(op);
}

static uint32_t group_size(irk_op op, uint32_t group) {
    irk_module *module = irk_op_module(op);
    return irk_attribute_count(module,
                               irk_array_element(module, irk_op_attribute(op, "reassociation"), group));
}

static bool expands_strides(irk_op op, const view *sides) {
    uint32_t dimension = sides->result.rank;
    for (uint32_t group = sides->source.rank; group-- > 0;) {
        int64_t stride = sides->from.strides[group];
        for (uint32_t left = group_size(op, group); left > 0; left--) {
            if (sides->to.strides[--dimension] != stride) {
                return false;
            }
            stride = irk_size_product(stride, irk_size_at(sides->result, dimension));
        }
    }
    return true;
}

/* Whether the dimensions from `first` to `last` follow each other in memory, and together have `stride`. */
static bool collapses_to(const view *sides, uint32_t first, uint32_t last, int64_t stride) {
    uint32_t inner = last;
    while (inner > first && irk_size_at(sides->source, inner) == 1) {
        inner--;
    }
    /* A dynamic size may turn out to be 1, and its stride then says nothing. */
    bool is_known = inner == first || irk_size_at(sides->source, inner) != IRK_DYNAMIC;
    if (stride != (is_known ? sides->from.strides[inner] : IRK_DYNAMIC)) {
        return false;
    }
    for (uint32_t i = last; i > first; i--) {
        stride = irk_size_product(stride, irk_size_at(sides->source, i));
        if (irk_size_at(sides->source, i - 1) != 1 && !irk_may_be_equal(stride, sides->from.strides[i - 1])) {
            return false;
        }
    }
    return true;
}

static bool collapses_strides(irk_op op, const view *sides) {
    uint32_t first = 0;
    for (uint32_t group = 0; group < sides->result.rank; group++) {
        uint32_t size = group_size(op, group);
        if (size && !collapses_to(sides, first, first + size - 1, sides->to.strides[group])) {
            return false;
        }
        first += size;
    }
    return true;
}

static irk_status require_reshaped_layout(irk_op op, const view *sides,
                                          bool (*follows)(irk_op, const view *)) {
    if (irk_has_identity_layout(sides->source)) {
        return irk_memref_require_identity_layouts(op);
    }
    bool is_stated =
        irk_node_child(sides->result.module, sides->result.node, 1)->kind == IRK_ATTRIBUTE_STRIDED_LAYOUT;
    return require(op,
                   is_too_large(sides) || (is_stated && sides->are_strided &&
                                           sides->from.offset == sides->to.offset && follows(op, sides)),
                   "needs contiguous groups, and a result layout that follows from the source's");
}

irk_status irk_memref_verify_collapse_shape(irk_op op) {
    view sides = view_of(op);
    IRK_CHECK(require_reassociation(op, sides.result, sides.source));
    return require_reshaped_layout(op, &sides, collapses_strides);
}

/* A number that the type states must be the one in the op's list. */
static irk_status require_stated(irk_op op, const char *what, int64_t stated, int64_t listed) {
    IRK_REQUIRE(op, stated == IRK_DYNAMIC || stated == listed,
                "has the %s %" PRId64 " in its result type, and another in its operands", what, stated);
    return IRK_OK;
}

irk_status irk_memref_verify_expand_shape(irk_op op) {
    view sides = view_of(op);
    IRK_CHECK(require_reassociation(op, sides.source, sides.result));
    IRK_CHECK(require_reshaped_layout(op, &sides, expands_strides));
    IRK_CHECK(irk_require_mixed_list(op, "static_output_shape", "output_shape", sides.result.rank));
    irk_integers sizes = irk_op_integers(op, "static_output_shape");
    for (uint32_t i = 0; i < sizes.count; i++) {
        IRK_CHECK(require_stated(op, "size", irk_size_at(sides.result, i), irk_integer_at(sizes, i)));
    }
    return IRK_OK;
}

irk_status irk_memref_verify_reinterpret_cast(irk_op op) {
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(irk_require_slice_lists(op, 1, result.rank));
    IRK_CHECK(require_same_memory(op));
    irk_slice slice = irk_slice_of(op);
    irk_layout layout;
    if (!irk_layout_of(result, &layout)) {
        return require(op, result.rank > IRK_MAX_CHECKED_RANK, "needs a strided result");
    }
    for (uint32_t i = 0; i < result.rank; i++) {
        IRK_CHECK(require_stated(op, "size", irk_size_at(result, i), irk_integer_at(slice.sizes, i)));
        IRK_CHECK(require_stated(op, "stride", layout.strides[i], irk_integer_at(slice.strides, i)));
    }
    return require_stated(op, "offset", layout.offset, irk_integer_at(slice.offsets, 0));
}

irk_status irk_memref_verify_reshape(irk_op op) {
    IRK_CHECK(irk_require_shape_operand(op));
    return irk_memref_require_identity_layouts(op);
}

static bool slices_layout(irk_slice slice, const view *sides) {
    int64_t offset = sides->from.offset;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sides->source.rank; i++) {
        int64_t size = irk_integer_at(slice.sizes, i);
        int64_t stride = irk_size_product(sides->from.strides[i], irk_integer_at(slice.strides, i));
        offset =
            irk_size_sum(offset, irk_size_product(sides->from.strides[i], irk_integer_at(slice.offsets, i)));
        if (kept < sides->result.rank && irk_size_at(sides->result, kept) == size &&
            sides->to.strides[kept] == stride) {
            kept++;
        } else if (size != 1) {
            return false;
        }
    }
    return kept == sides->result.rank && offset == sides->to.offset;
}

irk_status irk_memref_verify_subview(irk_op op) {
    view sides = view_of(op);
    IRK_CHECK(irk_require_slice(op, sides.source, sides.result));
    IRK_CHECK(irk_memref_require_same_space(op));
    return require(op, is_too_large(&sides) || (sides.are_strided && slices_layout(irk_slice_of(op), &sides)),
                   "needs a result whose offset and strides follow from the source's");
}

irk_status irk_memref_verify_transpose(irk_op op) {
    view sides = view_of(op);
    irk_affine map = irk_affine_of(irk_op_module(op), irk_op_attribute(op, "permutation"));
    IRK_REQUIRE(op, irk_affine_is_permutation(&map) && map.result_count == sides.source.rank,
                "needs a permutation of its source's %u dimensions", sides.source.rank);
    IRK_CHECK(irk_memref_require_strides(op));
    IRK_CHECK(require_same_memory(op));
    /* Strides mean nothing in a memref that has no elements. */
    sides.are_strided = sides.are_strided && !irk_count_sizes(sides.source, 0);
    bool follows = sides.source.rank == sides.result.rank &&
                   (!sides.are_strided || sides.from.offset == sides.to.offset);
    for (uint32_t i = 0; i < map.result_count && follows; i++) {
        uint32_t from = (uint32_t)irk_affine_result_term(&map, i).left;
        follows = irk_size_at(sides.result, i) == irk_size_at(sides.source, from) &&
                  (!sides.are_strided || sides.to.strides[i] == sides.from.strides[from]);
    }
    return require(op, follows, "needs a result with the permuted sizes and strides of its source");
}

irk_status irk_memref_require_strides(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_layout layout;
    IRK_REQUIRE(op, source.rank > IRK_MAX_CHECKED_RANK || irk_layout_of(source, &layout),
                "needs a strided memref");
    return IRK_OK;
}

irk_status irk_memref_verify_view(irk_op op) {
    IRK_CHECK(irk_memref_require_identity_layouts(op));
    IRK_CHECK(irk_memref_require_same_space(op));
    return irk_require_dynamic_sizes(op, "sizes", irk_result_shape(op));
}
