#include "dialects/common/shape_rules.h"

#include "ir/entries/affine.h"

irk_shape irk_shape_of(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    bool is_ranked = irk_node_is_ranked(node);
    return (irk_shape){.module = module,
                       .type = {node->id},
                       .element = {irk_node_is_shaped(node) ? irk_node_type(node, 0).id : node->id},
                       .node = node,
                       .rank = is_ranked ? node->number_count : 0,
                       .is_ranked = is_ranked};
}

irk_shape irk_operand_shape(irk_op op, uint32_t position) {
    return irk_shape_of(irk_op_module(op), irk_op_operand_type(op, position));
}

irk_shape irk_result_shape(irk_op op) {
    return irk_shape_of(irk_op_module(op), irk_op_result_type(op, 0));
}

irk_shape irk_named_shape(irk_op op, const char *name) {
    return irk_shape_of(irk_op_module(op), irk_value_type(irk_op_named_value(op, name, 0)));
}

bool irk_same_dimension(irk_shape left, uint32_t left_dimension, irk_shape right, uint32_t right_dimension) {
    return irk_size_at(left, left_dimension) == irk_size_at(right, right_dimension) &&
           irk_is_scalable_at(left, left_dimension) == irk_is_scalable_at(right, right_dimension);
}

bool irk_same_sizes(irk_shape left, irk_shape right) {
    bool is_same = left.rank == right.rank;
    for (uint32_t i = 0; i < left.rank && is_same; i++) {
        is_same = irk_size_at(left, i) == irk_size_at(right, i);
    }
    return is_same;
}

bool irk_compatible_sizes(irk_shape left, irk_shape right) {
    if (!left.is_ranked || !right.is_ranked) {
        return true;
    }
    bool is_compatible = left.rank == right.rank;
    for (uint32_t i = 0; i < left.rank && is_compatible; i++) {
        is_compatible = irk_may_be_equal(irk_size_at(left, i), irk_size_at(right, i));
    }
    return is_compatible;
}

uint32_t irk_count_sizes(irk_shape shape, int64_t size) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape.rank; i++) {
        count += irk_size_at(shape, i) == size;
    }
    return count;
}

uint32_t irk_count_scalable(irk_shape shape) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape.rank; i++) {
        count += irk_is_scalable_at(shape, i);
    }
    return count;
}

int64_t irk_size_sum(int64_t left, int64_t right) {
    return left == IRK_DYNAMIC || right == IRK_DYNAMIC ? IRK_DYNAMIC
                                                       : (int64_t)((uint64_t)left + (uint64_t)right);
}

int64_t irk_size_product(int64_t left, int64_t right) {
    if (!left || !right) {
        return 0;
    }
    return left == IRK_DYNAMIC || right == IRK_DYNAMIC ? IRK_DYNAMIC
                                                       : (int64_t)((uint64_t)left * (uint64_t)right);
}

irk_integers irk_integers_of(irk_module *module, irk_attribute array) {
    return (irk_integers){module, array, irk_attribute_count(module, array)};
}

irk_integers irk_op_integers(irk_op op, const char *name) {
    return irk_integers_of(irk_op_module(op), irk_op_attribute(op, name));
}

uint32_t irk_count_dynamic(irk_integers list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        count += irk_integer_at(list, i) == IRK_DYNAMIC;
    }
    return count;
}

irk_status irk_require_of_shapes(irk_op op, bool holds, const char *cause, irk_shape first,
                                 irk_shape second) {
    return irk_require_of_types(op, holds, cause, first.type, second.type);
}

irk_status irk_require_same_element(irk_op op, irk_shape first, irk_shape second) {
    return irk_require_of_shapes(op, first.element.id == second.element.id, "needs one element type", first,
                                 second);
}

irk_status irk_require_indices(irk_op op, const char *group, irk_shape shape) {
    return irk_require_count(op, "indices", irk_op_span(op, group).count, shape.rank);
}

irk_status irk_require_dynamic_sizes(irk_op op, const char *group, irk_shape shape) {
    return irk_require_count(op, "dynamic sizes", irk_op_span(op, group).count,
                             irk_count_sizes(shape, IRK_DYNAMIC));
}

irk_status irk_require_mixed_list(irk_op op, const char *attribute, const char *group, uint32_t count) {
    irk_integers list = irk_op_integers(op, attribute);
    IRK_REQUIRE(op, list.count == count, "needs %u entries in '%s', but has %u", count, attribute,
                list.count);
    uint32_t dynamic_count = irk_count_dynamic(list);
    uint32_t operand_count = irk_op_span(op, group).count;
    IRK_REQUIRE(op, operand_count == dynamic_count,
                "has %u dynamic entries in '%s', but %u operands for them", dynamic_count, attribute,
                operand_count);
    return IRK_OK;
}

irk_slice irk_slice_of(irk_op op) {
    return (irk_slice){irk_op_integers(op, "static_offsets"), irk_op_integers(op, "static_sizes"),
                       irk_op_integers(op, "static_strides")};
}

static irk_status require_not_negative(irk_op op, irk_integers list, const char *what) {
    for (uint32_t i = 0; i < list.count; i++) {
        int64_t number = irk_integer_at(list, i);
        IRK_REQUIRE(op, number >= 0 || number == IRK_DYNAMIC, "has the negative %s %" PRId64, what, number);
    }
    return IRK_OK;
}

irk_status irk_require_slice_lists(irk_op op, uint32_t offset_count, uint32_t rank) {
    IRK_CHECK(irk_require_mixed_list(op, "static_offsets", "offsets", offset_count));
    IRK_CHECK(irk_require_mixed_list(op, "static_sizes", "sizes", rank));
    IRK_CHECK(irk_require_mixed_list(op, "static_strides", "strides", rank));
    if (!irk_op_is_since(op, 18)) {
        return IRK_OK;
    }
    irk_slice slice = irk_slice_of(op);
    IRK_CHECK(require_not_negative(op, slice.offsets, "offset"));
    return require_not_negative(op, slice.sizes, "size");
}

static bool drops_only_unit_sizes(irk_integers sizes, irk_shape part) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sizes.count; i++) {
        if (kept < part.rank && irk_size_at(part, kept) == irk_integer_at(sizes, i)) {
            kept++;
        } else if (irk_integer_at(sizes, i) != 1) {
            return false;
        }
    }
    return kept == part.rank;
}

static irk_status require_in_bounds(irk_op op, irk_slice slice, uint32_t dimension, int64_t bound) {
    int64_t offset = irk_integer_at(slice.offsets, dimension);
    int64_t steps = irk_size_sum(irk_integer_at(slice.sizes, dimension), -1);
    int64_t last = irk_size_sum(offset, irk_size_product(steps, irk_integer_at(slice.strides, dimension)));
    /* IRK_DYNAMIC is below every bound. */
    IRK_REQUIRE(op, bound == IRK_DYNAMIC || IRK_MAX(offset, last) < bound,
                "reaches position %" PRId64 " of dimension %u, whose size is %" PRId64, IRK_MAX(offset, last),
                dimension, bound);
    return IRK_OK;
}

irk_status irk_require_slice(irk_op op, irk_shape whole, irk_shape part) {
    IRK_CHECK(irk_require_slice_lists(op, whole.rank, whole.rank));
    IRK_CHECK(irk_require_same_element(op, whole, part));
    irk_slice slice = irk_slice_of(op);
    IRK_CHECK(irk_require_of_shapes(
        op, drops_only_unit_sizes(slice.sizes, part),
        "needs the slice's type to have its sizes, of which only 1s may be left out", whole, part));
    for (uint32_t i = 0; i < whole.rank && irk_op_is_since(op, 21); i++) {
        IRK_CHECK(require_in_bounds(op, slice, i, irk_size_at(whole, i)));
    }
    return IRK_OK;
}

/* Checks one run of dimensions, which starts at `*next`, and steps over it. */
static irk_status require_run(irk_op op, irk_integers run, int64_t size, irk_shape expanded, uint32_t *next) {
    int64_t product = 1;
    bool is_dynamic = false;
    for (uint32_t i = 0; i < run.count; i++, (*next)++) {
        IRK_REQUIRE(op, irk_integer_at(run, i) == *next && *next < expanded.rank,
                    "needs its reassociation to list the %u expanded dimensions in order", expanded.rank);
        is_dynamic = is_dynamic || irk_size_at(expanded, *next) == IRK_DYNAMIC;
        product = irk_size_product(product, irk_size_at(expanded, *next));
    }
    IRK_REQUIRE(op, is_dynamic == (size == IRK_DYNAMIC),
                "needs a collapsed dimension to be dynamic exactly if one in its group is");
    IRK_REQUIRE(op, is_dynamic || product == size,
                "has a collapsed dimension of %" PRId64 " whose group has %" PRId64 " elements", size,
                product);
    return IRK_OK;
}

irk_status irk_require_reassociation(irk_op op, irk_shape collapsed, irk_shape expanded) {
    irk_module *module = irk_op_module(op);
    irk_attribute runs = irk_op_attribute(op, "reassociation");
    IRK_CHECK(irk_require_of_shapes(op, collapsed.rank <= expanded.rank,
                                    "has a collapsed type of a higher rank than its expanded one", collapsed,
                                    expanded));
    IRK_CHECK(
        irk_require_count(op, "reassociation groups", irk_attribute_count(module, runs), collapsed.rank));
    uint32_t next = 0;
    for (uint32_t i = 0; i < collapsed.rank; i++) {
        irk_integers run = irk_integers_of(module, irk_array_element(module, runs, i));
        IRK_CHECK(require_run(op, run, irk_size_at(collapsed, i), expanded, &next));
    }
    if (collapsed.rank) {
        IRK_CHECK(irk_require_count(op, "reassociated dimensions", next, expanded.rank));
    }
    return irk_require_same_element(op, collapsed, expanded);
}

irk_status irk_require_shape_operand(irk_op op) {
    irk_shape result = irk_result_shape(op);
    irk_shape sizes = irk_operand_shape(op, 1);
    IRK_CHECK(irk_require_same_element(op, irk_operand_shape(op, 0), result));
    return irk_require_of_shapes(op, !result.is_ranked || irk_size_at(sizes, 0) == result.rank,
                                 "needs a shape operand whose length is the result's rank", sizes, result);
}

irk_attribute irk_memory_space(irk_shape memref) {
    return irk_node_attribute(memref.node, 2);
}

bool irk_has_identity_layout(irk_shape memref) {
    irk_attribute layout = irk_node_attribute(memref.node, 1);
    const irk_node *node = irk_attribute_node(memref.module, layout);
    if (node->kind == IRK_ATTRIBUTE_STRIDED_LAYOUT) {
        /* As a map, `strided<[1]>` is the identity, and so is a layout with no strides and no offset. */
        return node->numbers[0] == 0 &&
               (node->number_count == 1 || (node->number_count == 2 && node->numbers[1] == 1));
    }
    irk_affine map = irk_affine_of(memref.module, layout);
    return !layout.id || (node->kind == IRK_ATTRIBUTE_AFFINE_MAP && irk_affine_is_identity(&map));
}

irk_status irk_verify_allocation(irk_op op) {
    irk_shape memref = irk_result_shape(op);
    IRK_CHECK(irk_require_dynamic_sizes(op, "dynamicSizes", memref));
    const irk_node *layout = irk_node_child(memref.module, memref.node, 1);
    uint32_t symbol_count = irk_affine_of(memref.module, (irk_attribute){layout->id}).symbol_count;
    if (layout->kind == IRK_ATTRIBUTE_STRIDED_LAYOUT) {
        for (uint32_t i = 0; i < layout->number_count; i++) {
            symbol_count += layout->numbers[i] == IRK_DYNAMIC;
        }
    } else if (layout->kind != IRK_ATTRIBUTE_AFFINE_MAP) {
        return IRK_OK;
    }
    return irk_require_count(op, "symbol operands", irk_op_span(op, "symbolOperands").count, symbol_count);
}

bool irk_layout_of(irk_shape memref, irk_layout *layout) {
    return memref.node->kind == IRK_TYPE_MEMREF && memref.rank <= IRK_MAX_CHECKED_RANK &&
           irk_memref_strides(memref.module, memref.type, &layout->offset, layout->strides);
}
