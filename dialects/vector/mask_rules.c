#include "dialects/vector/mask_rules.h"

#include "dialects/vector/memory_rules.h"
#include "ir/entries/affine.h"

irk_status irk_vector_verify_constant_mask(irk_op op) {
    irk_shape result = irk_result_shape(op);
    irk_integers sizes = irk_op_integers(op, "mask_dim_sizes");
    IRK_CHECK(irk_require_count(op, "mask sizes", sizes.count, IRK_MAX(result.rank, 1)));
    uint32_t zero_count = 0;
    for (uint32_t i = 0; i < sizes.count; i++) {
        int64_t size = irk_integer_at(sizes, i);
        int64_t most = result.rank ? irk_size_at(result, i) : 1;
        IRK_REQUIRE(op, size >= 0 && size <= most, "has the mask size %" PRId64 " in a dimension of %" PRId64,
                    size, most);
        IRK_REQUIRE(op, !irk_is_scalable_at(result, i) || !size || size == most,
                    "must set all of a scalable dimension, or none of it");
        zero_count += !size;
    }
    IRK_REQUIRE(op, !zero_count || zero_count == sizes.count, "needs all mask sizes to be 0 if one is");
    return IRK_OK;
}

irk_status irk_vector_verify_create_mask(irk_op op) {
    return irk_require_count(op, "operands", irk_op_operand_count(op), IRK_MAX(irk_result_shape(op).rank, 1));
}

/* The mask of a contraction has a dimension for each iterator. */
static bool fits_contraction(irk_shape mask, irk_op op) {
    bool fits = mask.rank == irk_op_integers(op, "iterator_types").count;
    for (uint32_t factor = 0; factor < 2; factor++) {
        irk_affine map = irk_affine_of(
            mask.module, irk_array_element(mask.module, irk_op_attribute(op, "indexing_maps"), factor));
        for (uint32_t i = 0; i < map.result_count && fits; i++) {
            fits = irk_same_dimension(mask, (uint32_t)irk_affine_result_term(&map, i).left,
                                      irk_operand_shape(op, factor), i);
        }
    }
    return fits;
}

static bool has_dimensions_of(irk_shape mask, irk_shape vector) {
    return irk_type_equal(mask.module, mask.type,
                          irk_type_with_element(mask.module, vector.type, mask.element));
}

static bool fits_op(irk_shape mask, irk_op op) {
    irk_string name = irk_op_name(op);
    if (irk_name_list_has("vector.reduction,vector.multi_reduction", name)) {
        return has_dimensions_of(mask, irk_operand_shape(op, 0));
    }
    if (irk_name_list_has("vector.gather,vector.outerproduct", name)) {
        return has_dimensions_of(mask, irk_result_shape(op));
    }
    if (irk_name_list_has("vector.transfer_read,vector.transfer_write", name)) {
        return irk_vector_mask_fits_transfer(mask, op);
    }
    return !irk_string_is(name, "vector.contract") || fits_contraction(mask, op);
}

static irk_status verify_masked_op(irk_op op, irk_op masked, irk_op yield) {
    const irk_op_definition *row = irk_op_kind_of(masked)->definition;
    IRK_REQUIRE(op, IRK_SAME(irk_op_next(masked), yield), "can mask only one op");
    IRK_REQUIRE(op, !row || irk_name_list_has(row->interfaces, IRK_LITERAL("MaskableOpInterface")),
                "cannot mask a '%.*s'", IRK_SPELL(irk_op_name(masked)));
    IRK_CHECK(irk_require_flow(op, irk_result_types(masked, "results of the masked op"),
                               irk_result_types(op, "its own")));
    for (uint32_t i = 0; i < irk_op_result_count(masked); i++) {
        IRK_REQUIRE(op, IRK_SAME(irk_op_result(masked, i), irk_op_operand(yield, i)),
                    "must yield the results of the masked op");
    }
    IRK_REQUIRE(op, !row || fits_op(irk_operand_shape(op, 0), masked),
                "needs a mask with the dimensions that its '%.*s' runs over", IRK_SPELL(irk_op_name(masked)));
    if (irk_op_operand_count(op) == 1) {
        return IRK_OK;
    }
    IRK_REQUIRE(op, !row || irk_op_is(masked, "vector.gather"),
                "takes a pass-through value for a 'vector.gather' only");
    return irk_require_type(op, "pass-through value", irk_op_operand_type(op, 1),
                            irk_op_result_type(masked, 0));
}

irk_status irk_vector_verify_mask(irk_op op) {
    irk_block body = irk_op_entry_block(op, 0);
    IRK_CHECK(irk_require_terminator(op, body, "vector.yield"));
    irk_op yield = irk_block_last_op(body);
    irk_op masked = irk_block_first_op(body);
    IRK_CHECK(irk_require_count(op, "yielded values", irk_op_operand_count(yield), irk_op_result_count(op)));
    return IRK_SAME(masked, yield) ? IRK_OK : verify_masked_op(op, masked, yield);
}
