#include "dialects/vector/memory_rules.h"

#include "ir/entries/affine.h"

/* The vector that the op reads or writes. `vector.mask` asks this of older transfers too, whose operands have
 * other names. */
static irk_shape moved_vector(irk_op op) {
    irk_shape stored = irk_op_is(op, "vector.transfer_write") ? irk_operand_shape(op, 0)
                                                              : irk_named_shape(op, "valueToStore");
    return stored.type.id ? stored : irk_result_shape(op);
}

static irk_status require_unit_stride(irk_op op, irk_shape base, irk_shape vector) {
    if (!base.rank || base.rank > IRK_MAX_CHECKED_RANK ||
        (!irk_count_scalable(vector) && irk_type_element_count(vector.module, vector.type) == 1)) {
        return IRK_OK;
    }
    irk_layout layout;
    IRK_REQUIRE(op, irk_layout_of(base, &layout) && layout.strides[base.rank - 1] == 1,
                "needs a memref whose last dimension has the stride 1");
    return IRK_OK;
}

irk_status irk_vector_verify_plain_access(irk_op op) {
    irk_shape base = irk_named_shape(op, "base");
    irk_shape vector = moved_vector(op);
    IRK_CHECK(require_unit_stride(op, base, vector));
    IRK_CHECK(irk_require_of_shapes(op, base.rank >= vector.rank,
                                    "needs a memref of at least its vector's rank", base, vector));
    if (base.element.id != vector.type.id) {
        IRK_CHECK(irk_require_same_element(op, base, vector));
    }
    return irk_require_indices(op, "indices", base);
}

static irk_status require_masked(irk_op op, const char *indices, bool fits_mask) {
    irk_shape base = irk_named_shape(op, "base");
    irk_shape vector = moved_vector(op);
    irk_shape passed = irk_named_shape(op, "pass_thru");
    IRK_CHECK(irk_require_same_element(op, base, vector));
    IRK_CHECK(irk_require_indices(op, indices, base));
    IRK_CHECK(irk_require_of_shapes(op, fits_mask, "needs a mask of its vector's shape",
                                    irk_named_shape(op, "mask"), vector));
    return passed.type.id ? irk_require_type(op, "pass-through value", passed.type, vector.type) : IRK_OK;
}

irk_status irk_vector_verify_masked_access(irk_op op) {
    return require_masked(op, "indices", irk_same_sizes(irk_named_shape(op, "mask"), moved_vector(op)));
}

irk_status irk_vector_verify_compressed_access(irk_op op) {
    return require_masked(op, "indices",
                          irk_size_at(irk_named_shape(op, "mask"), 0) == irk_size_at(moved_vector(op), 0));
}

irk_status irk_vector_verify_indexed_access(irk_op op) {
    irk_shape vector = moved_vector(op);
    irk_shape indices = irk_named_shape(op, "indices");
    IRK_REQUIRE(op, irk_named_shape(op, "base").is_ranked, "needs a ranked base");
    IRK_CHECK(irk_require_of_shapes(op, irk_same_sizes(indices, vector),
                                    "needs indices of its vector's shape", indices, vector));
    return require_masked(op, "offsets", irk_same_sizes(irk_named_shape(op, "mask"), vector));
}

/* The bits in the innermost dimension of a vector, or in a scalar; 0 if they are not known. */
static uint64_t minor_bits(irk_shape shape) {
    uint64_t count = irk_is_vector(shape) && shape.rank ? (uint64_t)irk_size_at(shape, shape.rank - 1) : 1;
    return count * irk_type_width(shape.module, shape.element);
}

bool irk_vector_mask_fits_transfer(irk_shape mask, irk_op transfer) {
    irk_shape vector = moved_vector(transfer);
    irk_affine map = irk_affine_of(mask.module, irk_op_attribute(transfer, "permutation_map"));
    if (map.dimension_count > IRK_MAX_CHECKED_RANK) {
        return true;
    }
    uint32_t at = 0;
    for (uint32_t dimension = 0; dimension < map.dimension_count; dimension++) {
        for (uint32_t i = 0; i < map.result_count; i++) {
            irk_affine_term term = irk_affine_result_term(&map, i);
            if (term.kind == IRK_AFFINE_DIMENSION && term.left == dimension &&
                !irk_same_dimension(mask, at++, vector, i)) {
                return false;
            }
        }
    }
    return at ? at == mask.rank : mask.rank == 1 && irk_size_at(mask, 0) == 1;
}

static irk_status require_transfer_mask(irk_op op, irk_shape element) {
    irk_shape mask = irk_named_shape(op, "mask");
    if (!mask.type.id) {
        return IRK_OK;
    }
    IRK_REQUIRE(op, !irk_is_vector(element), "cannot have a mask where its base holds vectors");
    return irk_require_of_shapes(op, irk_vector_mask_fits_transfer(mask, op),
                                 "needs a mask with the dimensions of its vector, as the base orders them",
                                 mask, moved_vector(op));
}

static irk_status require_transfer(irk_op op, bool may_broadcast) {
    irk_shape base = irk_named_shape(op, "base");
    irk_shape vector = moved_vector(op);
    irk_shape element = irk_shape_of(base.module, base.element);
    irk_affine map = irk_affine_of(base.module, irk_op_attribute(op, "permutation_map"));
    IRK_REQUIRE(op, base.is_ranked && !irk_is_vector(base), "needs a ranked memref or tensor as its base");
    IRK_CHECK(irk_require_indices(op, "indices", base));
    IRK_CHECK(
        irk_require_of_shapes(op,
                              element.rank <= vector.rank &&
                                  (!minor_bits(element) || minor_bits(vector) % minor_bits(element) == 0),
                              "needs a vector that is made of whole elements of its base", vector, base));
    IRK_CHECK(irk_require_count(op, "results in its permutation map", map.result_count,
                                vector.rank - element.rank));
    IRK_CHECK(irk_require_count(op, "dimensions in its permutation map", map.dimension_count, base.rank));
    IRK_CHECK(irk_require_count(op, "entries in 'in_bounds'", irk_op_integers(op, "in_bounds").count,
                                map.result_count));
    /* Broadcasts may give the map more results than dimensions. */
    irk_affine padded = map;
    padded.dimension_count = IRK_MAX(map.dimension_count, map.result_count);
    IRK_REQUIRE(op, irk_affine_is_projected_permutation(&padded, may_broadcast),
                "needs a permutation map whose results are distinct dimensions%s",
                may_broadcast ? " or 0" : "");
    return require_transfer_mask(op, element);
}

irk_status irk_vector_verify_transfer_read(irk_op op) {
    IRK_CHECK(require_transfer(op, true));
    return irk_require_type(op, "padding", irk_named_shape(op, "padding").type,
                            irk_operand_shape(op, 0).element);
}

irk_status irk_vector_verify_transfer_write(irk_op op) {
    IRK_CHECK(require_transfer(op, false));
    bool is_tensor = irk_operand_shape(op, 1).node->kind == IRK_TYPE_TENSOR;
    return irk_require_flow(op, irk_operand_types(op, (irk_span){1, is_tensor}, "tensor destinations"),
                            irk_result_types(op, "results"));
}

/* A size of a memref, whose dimensions go on into the vector that it holds. */
static int64_t nested_size(irk_shape memref, irk_shape element, uint32_t dimension) {
    return dimension < memref.rank ? irk_size_at(memref, dimension)
                                   : irk_size_at(element, dimension - memref.rank);
}

static bool is_contiguous(irk_shape memref) {
    irk_layout layout;
    if (irk_has_identity_layout(memref) || !irk_layout_of(memref, &layout)) {
        return irk_has_identity_layout(memref);
    }
    int64_t stride = 1;
    bool fits = layout.offset == 0;
    for (uint32_t i = memref.rank; i-- > 0 && fits;) {
        fits = layout.strides[i] == stride;
        stride = irk_size_product(stride, irk_size_at(memref, i));
    }
    return fits;
}

irk_status irk_vector_verify_type_cast(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    irk_shape from = irk_shape_of(source.module, source.element);
    irk_shape to = irk_shape_of(source.module, result.element);
    bool is_alike = source.rank + from.rank == result.rank + to.rank && from.element.id == to.element.id &&
                    irk_memory_space(source).id == irk_memory_space(result).id &&
                    irk_has_identity_layout(result) && is_contiguous(source) &&
                    from.is_ranked == irk_is_vector(from) && to.is_ranked == irk_is_vector(to);
    for (uint32_t i = 0; i < source.rank + from.rank && is_alike; i++) {
        is_alike = nested_size(source, from, i) == nested_size(result, to, i);
    }
    return irk_require_of_shapes(op, is_alike, "may only move dimensions between the memref and its vectors",
                                 source, result);
}
