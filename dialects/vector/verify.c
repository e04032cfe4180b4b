#include "dialects/vector/mask_rules.h"
#include "dialects/vector/memory_rules.h"
#include "dialects/vector/reduction_rules.h"

enum {
    POISON_POSITION = -1,
};

static irk_status verify_bitcast(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    uint64_t before = irk_type_width(source.module, source.element);
    uint64_t after = irk_type_width(source.module, result.element);
    for (uint32_t i = 0; i + 1 < source.rank; i++) {
        IRK_REQUIRE(op, irk_size_at(source, i) == irk_size_at(result, i), "must not change dimension %u", i);
    }
    if (source.rank) {
        before *= (uint64_t)irk_size_at(source, source.rank - 1);
        after *= (uint64_t)irk_size_at(result, source.rank - 1);
    }
    return irk_require_of_shapes(op, !before || !after || before == after,
                                 "needs as many bits in the last dimension of both", source, result);
}

static irk_status verify_broadcast(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    bool fits = source.rank <= result.rank && (irk_is_vector(source) || source.type.id == result.element.id);
    for (uint32_t i = 0; i < source.rank && fits; i++) {
        fits = (irk_size_at(source, i) == 1 && !irk_is_scalable_at(source, i)) ||
               irk_same_dimension(source, i, result, result.rank - source.rank + i);
    }
    return irk_require_of_shapes(op, fits, "needs each dimension of its source to be 1 or that of its result",
                                 source, result);
}

static irk_status require_position(irk_op op, irk_shape whole, irk_shape part) {
    irk_integers position = irk_op_integers(op, "static_position");
    IRK_REQUIRE(op, !irk_is_vector(part) || part.rank, "needs a scalar in place of a vector of the rank 0");
    IRK_REQUIRE(op, position.count <= whole.rank, "has %u indices into a vector of the rank %u",
                position.count, whole.rank);
    for (uint32_t i = 0; i < position.count; i++) {
        int64_t index = irk_integer_at(position, i);
        IRK_REQUIRE(op, index == IRK_DYNAMIC || (index >= POISON_POSITION && index < irk_size_at(whole, i)),
                    "has the index %" PRId64 " in a dimension of %" PRId64, index, irk_size_at(whole, i));
    }
    return IRK_OK;
}

static irk_status verify_extract(irk_op op) {
    IRK_CHECK(require_position(op, irk_operand_shape(op, 0), irk_result_shape(op)));
    return irk_require_mixed_list(op, "static_position", "dynamic_position",
                                  irk_op_integers(op, "static_position").count);
}

static irk_status verify_insert(irk_op op) {
    irk_shape part = irk_operand_shape(op, 0);
    irk_shape whole = irk_operand_shape(op, 1);
    IRK_CHECK(require_position(op, whole, part));
    irk_integers position = irk_op_integers(op, "static_position");
    IRK_REQUIRE(op, irk_count_dynamic(position) <= irk_op_span(op, "dynamic_position").count,
                "needs an operand for each dynamic index");
    return irk_require_of_shapes(op, position.count + part.rank == whole.rank,
                                 "needs an index for each dimension that the inserted value lacks", part,
                                 whole);
}

static irk_status require_unit_strides(irk_op op, uint32_t count) {
    irk_integers strides = irk_op_integers(op, "strides");
    IRK_CHECK(irk_require_count(op, "strides", strides.count, count));
    for (uint32_t i = 0; i < count; i++) {
        IRK_REQUIRE(op, irk_integer_at(strides, i) == 1, "needs all strides to be 1");
    }
    return IRK_OK;
}

static irk_status require_range(irk_op op, irk_shape whole, uint32_t dimension, int64_t offset,
                                int64_t size) {
    int64_t bound = irk_size_at(whole, dimension);
    IRK_REQUIRE(op, offset >= 0 && size > 0 && offset < bound && size <= bound - offset,
                "has %" PRId64 " elements from %" PRId64 " on in dimension %u, whose size is %" PRId64, size,
                offset, dimension, bound);
    return IRK_OK;
}

static irk_status verify_extract_strided_slice(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    irk_integers offsets = irk_op_integers(op, "offsets");
    irk_integers sizes = irk_op_integers(op, "sizes");
    IRK_CHECK(irk_require_count(op, "sizes", sizes.count, offsets.count));
    IRK_CHECK(require_unit_strides(op, offsets.count));
    bool fits =
        source.rank == result.rank && sizes.count <= source.rank && source.element.id == result.element.id;
    for (uint32_t i = 0; i < source.rank && fits; i++) {
        int64_t size = i < sizes.count ? irk_integer_at(sizes, i) : irk_size_at(source, i);
        IRK_CHECK(require_range(op, source, i, irk_integer_at(offsets, i), size));
        fits = irk_size_at(result, i) == size &&
               (irk_is_scalable_at(source, i) ? irk_same_dimension(source, i, result, i)
                                              : !irk_is_scalable_at(result, i));
    }
    return irk_require_of_shapes(op, fits,
                                 "needs a result with the sizes of its slice, and scalable dimensions whole",
                                 source, result);
}

static irk_status verify_insert_strided_slice(irk_op op) {
    irk_shape part = irk_operand_shape(op, 0);
    irk_shape whole = irk_operand_shape(op, 1);
    irk_integers offsets = irk_op_integers(op, "offsets");
    IRK_CHECK(irk_require_count(op, "offsets", offsets.count, whole.rank));
    IRK_CHECK(require_unit_strides(op, part.rank));
    IRK_CHECK(irk_require_of_shapes(op, part.rank <= whole.rank, "cannot insert a vector of a higher rank",
                                    part, whole));
    uint32_t skipped = whole.rank - part.rank;
    for (uint32_t i = 0; i < whole.rank; i++) {
        IRK_CHECK(require_range(op, whole, i, irk_integer_at(offsets, i),
                                i < skipped ? 1 : irk_size_at(part, i - skipped)));
    }
    for (uint32_t i = 0; i < part.rank; i++) {
        bool is_scalable = irk_is_scalable_at(part, i) || irk_is_scalable_at(whole, skipped + i);
        IRK_REQUIRE(op, !is_scalable || irk_same_dimension(part, i, whole, skipped + i),
                    "must insert a scalable dimension whole");
    }
    return IRK_OK;
}

static irk_status require_elements(irk_op op, irk_shape vector, uint32_t count,
                                   irk_type (*type_at)(irk_op, uint32_t)) {
    for (uint32_t i = 0; i < count; i++) {
        IRK_CHECK(irk_require_type(op, "element", type_at(op, i), vector.element));
    }
    return irk_require_count(op, "elements", count,
                             (uint64_t)irk_type_element_count(vector.module, vector.type));
}

static irk_status verify_from_elements(irk_op op) {
    return require_elements(op, irk_result_shape(op), irk_op_operand_count(op), irk_op_operand_type);
}

static irk_status verify_to_elements(irk_op op) {
    return require_elements(op, irk_operand_shape(op, 0), irk_op_result_count(op), irk_op_result_type);
}

static irk_status require_aligned_position(irk_op op, irk_shape part) {
    uint64_t length = (uint64_t)irk_size_at(part, 0);
    IRK_REQUIRE(op, length && (uint64_t)irk_op_integer(op, "pos", 0) % length == 0,
                "needs a position that is a multiple of %" PRIu64, length);
    return IRK_OK;
}

static irk_status verify_scalable_extract(irk_op op) {
    return require_aligned_position(op, irk_result_shape(op));
}

static irk_status verify_scalable_insert(irk_op op) {
    return require_aligned_position(op, irk_operand_shape(op, 0));
}

static irk_status verify_deinterleave(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    IRK_REQUIRE(op, irk_size_at(source, source.rank - 1) % 2 == 0,
                "needs an even size in its last dimension");
    return IRK_OK;
}

static irk_status verify_print(irk_op op) {
    irk_string punctuation = irk_op_enum_case(op, "punctuation");
    IRK_REQUIRE(
        op,
        !irk_op_attribute(op, "stringLiteral").id ||
            (!irk_op_operand_count(op) && (!punctuation.size || irk_string_is(punctuation, "newline"))),
        "cannot print a string together with a value or punctuation");
    return IRK_OK;
}

static irk_status verify_shape_cast(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(irk_require_same_element(op, source, result));
    bool fits = irk_type_element_count(source.module, source.type) ==
                    irk_type_element_count(source.module, result.type) &&
                irk_count_scalable(source) == irk_count_scalable(result);
    return irk_require_of_shapes(op, fits, "needs as many elements and scalable dimensions in both", source,
                                 result);
}

static irk_status verify_shuffle(irk_op op) {
    irk_shape first = irk_operand_shape(op, 0);
    irk_shape second = irk_operand_shape(op, 1);
    irk_shape result = irk_result_shape(op);
    bool fits = first.rank == second.rank && result.rank == IRK_MAX(first.rank, 1);
    for (uint32_t i = 1; i < first.rank && fits; i++) {
        fits = irk_size_at(first, i) == irk_size_at(result, i) &&
               irk_size_at(second, i) == irk_size_at(result, i);
    }
    IRK_REQUIRE(op, fits, "needs operands and a result that differ in their first dimension only");
    irk_integers mask = irk_op_integers(op, "mask");
    IRK_CHECK(irk_require_count(op, "mask entries", mask.count, (uint64_t)irk_size_at(result, 0)));
    int64_t bound = first.rank ? irk_size_sum(irk_size_at(first, 0), irk_size_at(second, 0)) : 2;
    for (uint32_t i = 0; i < mask.count; i++) {
        int64_t index = irk_integer_at(mask, i);
        IRK_REQUIRE(op, index >= POISON_POSITION && index < bound,
                    "has the mask entry %" PRId64 ", but only %" PRId64 " elements to pick from", index,
                    bound);
    }
    return IRK_OK;
}

static irk_status verify_transpose(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    irk_integers permutation = irk_op_integers(op, "permutation");
    IRK_CHECK(irk_require_count(op, "entries in its permutation", permutation.count, source.rank));
    uint64_t seen = 0;
    bool fits = source.rank == result.rank;
    for (uint32_t i = 0; i < source.rank && fits; i++) {
        uint64_t from = (uint64_t)irk_integer_at(permutation, i);
        uint64_t bit = from < IRK_MAX_CHECKED_RANK ? 1ULL << from : 0;
        IRK_REQUIRE(op, from < source.rank && !(seen & bit), "needs a permutation of its %u dimensions",
                    source.rank);
        seen |= bit;
        fits = irk_size_at(result, i) == irk_size_at(source, (uint32_t)from);
    }
    return irk_require_of_shapes(op, fits, "needs a result with the permuted sizes of its operand", source,
                                 result);
}

static const irk_op_hooks ops[] = {
    {"bitcast", .verify_signature = verify_bitcast},
    {"broadcast", .verify_signature = verify_broadcast},
    {"compressstore", .verify_signature = irk_vector_verify_compressed_access},
    {"constant_mask", .verify_signature = irk_vector_verify_constant_mask},
    {"contract", .verify_signature = irk_vector_verify_contract},
    {"create_mask", .verify_signature = irk_vector_verify_create_mask},
    {"deinterleave", .verify_signature = verify_deinterleave},
    {"expandload", .verify_signature = irk_vector_verify_compressed_access},
    {"extract", .verify_signature = verify_extract},
    {"extract_strided_slice", .verify_signature = verify_extract_strided_slice},
    {"from_elements", .verify_signature = verify_from_elements},
    {"gather", .verify_signature = irk_vector_verify_indexed_access},
    {"insert", .verify_signature = verify_insert},
    {"insert_strided_slice", .verify_signature = verify_insert_strided_slice},
    {"load", .verify_signature = irk_vector_verify_plain_access},
    {"mask", .verify_regions = irk_vector_verify_mask},
    {"maskedload", .verify_signature = irk_vector_verify_masked_access},
    {"maskedstore", .verify_signature = irk_vector_verify_masked_access},

    {"outerproduct", .verify_signature = irk_vector_verify_outer_product},
    {"print", .verify_signature = verify_print},
    {"reduction", .verify_signature = irk_vector_verify_reduction},
    {"scalable.extract", .verify_signature = verify_scalable_extract},
    {"scalable.insert", .verify_signature = verify_scalable_insert},
    {"scan", .verify_signature = irk_vector_verify_scan},
    {"scatter", .verify_signature = irk_vector_verify_indexed_access},
    {"shape_cast", .verify_signature = verify_shape_cast},
    {"shuffle", .verify_signature = verify_shuffle},
    {"store", .verify_signature = irk_vector_verify_plain_access},
    {"to_elements", .verify_signature = verify_to_elements},
    {"transfer_read", .verify_signature = irk_vector_verify_transfer_read},
    {"transfer_write", .verify_signature = irk_vector_verify_transfer_write},
    {"transpose", .verify_signature = verify_transpose},
    {"type_cast", .verify_signature = irk_vector_verify_type_cast},
};

const irk_hook_table irk_vector_verify = {IRK_OP_HOOKS(ops)};
