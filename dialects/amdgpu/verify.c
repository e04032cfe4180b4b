#include "dialects/common/shape_rules.h"
#include "ir/entries/parameters.h"

enum {
    WAVE_SIZE = 64,
    ROW_SIZE = 16,
    QUAD_SIZE = 4,
    GLOBAL_SPACE = 1,
    WORKGROUP_SPACE = 3,
    FAT_BUFFER_SPACE = 7,
};

/* The number that the target has for the memory space; -1 if it is none of those above. */
static int64_t address_space(irk_shape memref) {
    irk_attribute space = irk_memory_space(memref);
    if (!space.id || irk_attribute_kind(memref.module, space) == IRK_ATTRIBUTE_INTEGER) {
        int64_t number = irk_attribute_integer(memref.module, space);
        return number ? number : GLOBAL_SPACE;
    }
    const irk_node *node = irk_attribute_node(memref.module, space);
    irk_string name = irk_attribute_case(memref.module, space);
    if (irk_node_is(node, "#gpu.address_space") && irk_string_is(name, "global")) {
        return GLOBAL_SPACE;
    }
    if (irk_node_is(node, "#gpu.address_space") && irk_string_is(name, "workgroup")) {
        return WORKGROUP_SPACE;
    }
    return irk_node_is(node, "#amdgpu.address_space") && irk_string_is(name, "fat_raw_buffer")
               ? FAT_BUFFER_SPACE
               : -1;
}

static int64_t element_count(irk_shape shape) {
    return irk_is_vector(shape) ? irk_type_element_count(shape.module, shape.type) : 1;
}

static uint32_t element_width(irk_shape shape) {
    return irk_type_width(shape.module, shape.element);
}

static bool holds_floats(irk_shape shape) {
    return irk_type_kind(shape.module, shape.element) == IRK_TYPE_FLOAT;
}

static irk_status verify_buffer_access(irk_op op) {
    irk_shape buffer = irk_named_shape(op, "memref");
    IRK_REQUIRE(op, buffer.is_ranked && address_space(buffer) == GLOBAL_SPACE,
                "needs a ranked memref in global memory");
    return irk_require_indices(op, "indices", buffer);
}

static irk_status verify_fat_buffer_cast(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(irk_require_same_element(op, source, result));
    return irk_require_of_shapes(
        op, irk_same_sizes(source, result) && address_space(result) == FAT_BUFFER_SPACE,
        "needs a result of its source's shape in the fat raw buffer space", source, result);
}

/* An integer operand of a matrix op packs bytes. */
static int64_t packed_count(irk_shape source) {
    return holds_floats(source) ? element_count(source) : element_count(source) * (element_width(source) / 8);
}

static bool holds_small_floats(irk_shape shape) {
    return holds_floats(shape) && element_width(shape) <= 8;
}

static irk_status require_alike_elements(irk_op op) {
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape right = irk_operand_shape(op, 1);
    return irk_require_of_shapes(
        op, left.element.id == right.element.id || (holds_small_floats(left) && holds_small_floats(right)),
        "needs sources of one element type, or of floats of at most 8 bits", left, right);
}

static irk_status require_values(irk_op op, const char *what, irk_shape shape, int64_t count) {
    return irk_require_count(op, what, (uint64_t)element_count(shape), (uint64_t)count);
}

static irk_status verify_mfma_modifiers(irk_op op) {
    int64_t broadcast = irk_op_integer(op, "cbsz", 0);
    irk_string permutation = irk_op_enum_case(op, "blgp");
    bool negates = irk_op_attribute(op, "negateA").id || irk_op_attribute(op, "negateB").id ||
                   irk_op_attribute(op, "negateC").id;
    if (element_width(irk_result_shape(op)) == 64) {
        IRK_REQUIRE(op, !broadcast && (!permutation.size || irk_string_is(permutation, "none")),
                    "cannot permute the lanes of f64 operands");
    } else {
        IRK_REQUIRE(op, !negates, "can negate f64 operands only");
    }
    IRK_REQUIRE(op, (uint32_t)irk_op_integer(op, "abid", 0) >> ((uint64_t)broadcast % 32) == 0,
                "needs 'abid' to be below 2 to the power of 'cbsz'");
    return IRK_OK;
}

static irk_status verify_mfma(irk_op op) {
    int64_t rows = irk_op_integer(op, "m", 0) * irk_op_integer(op, "blocks", 1);
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape right = irk_operand_shape(op, 1);
    IRK_CHECK(require_alike_elements(op));
    IRK_CHECK(irk_require_of_shapes(op,
                                    holds_small_floats(left) ? element_count(left) == element_count(right)
                                                             : left.type.id == right.type.id,
                                    "needs sources of one shape", left, right));
    IRK_CHECK(irk_require_count(op, "source values", (uint64_t)packed_count(irk_operand_shape(op, 0)),
                                (uint64_t)(rows * irk_op_integer(op, "k", 0) / WAVE_SIZE)));
    IRK_CHECK(require_values(op, "result values", irk_result_shape(op),
                             rows * irk_op_integer(op, "n", 0) / WAVE_SIZE));
    return verify_mfma_modifiers(op);
}

static irk_status verify_sparse_mfma(irk_op op) {
    irk_shape sparse = irk_operand_shape(op, 0);
    irk_shape dense = irk_operand_shape(op, 1);
    int64_t rows = irk_op_integer(op, "m", 0);
    IRK_CHECK(require_alike_elements(op));
    IRK_CHECK(require_values(op, "dense values", dense, 2 * element_count(sparse)));
    IRK_CHECK(require_values(op, "dense values", dense, rows * irk_op_integer(op, "k", 0) / WAVE_SIZE));
    IRK_CHECK(require_values(op, "result values", irk_result_shape(op),
                             rows * irk_op_integer(op, "n", 0) / WAVE_SIZE));
    /* The indices come in sets, of which 'abid' picks one. */
    uint32_t set_count = element_width(sparse) == 8 ? 2 : 4;
    IRK_CHECK(require_values(op, "sets of indices", irk_operand_shape(op, 3), set_count));
    IRK_REQUIRE(op, irk_op_integer(op, "cbsz", 0) || (uint32_t)irk_op_integer(op, "abid", 0) < set_count,
                "needs 'abid' to be below %u", set_count);
    return IRK_OK;
}

static irk_status verify_wmma(irk_op op) {
    irk_shape left = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(require_alike_elements(op));
    IRK_CHECK(
        require_values(op, "values in its second source", irk_operand_shape(op, 1), element_count(left)));
    IRK_CHECK(irk_require_of_shapes(op, holds_floats(left) == holds_floats(result),
                                    "needs floats or integers on both sides", left, result));
    IRK_REQUIRE(op,
                !holds_floats(left) ||
                    !(irk_op_attribute(op, "clamp").id || irk_op_attribute(op, "unsignedA").id ||
                      irk_op_attribute(op, "unsignedB").id),
                "cannot clamp floats or take them as unsigned");
    return IRK_OK;
}

static irk_status verify_quad_permutation(irk_op op) {
    irk_integers lanes = irk_op_integers(op, "permArgument");
    IRK_CHECK(irk_require_count(op, "lanes in its permutation", lanes.count, QUAD_SIZE));
    for (uint32_t i = 0; i < lanes.count; i++) {
        IRK_REQUIRE(op, (uint64_t)irk_integer_at(lanes, i) < QUAD_SIZE,
                    "needs lanes from 0 to 3 in its permutation");
    }
    return IRK_OK;
}

static irk_status verify_dpp(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_string kind = irk_op_enum_case(op, "kind");
    irk_attribute argument = irk_op_attribute(op, "permArgument");
    IRK_REQUIRE(op, irk_type_width(module, irk_op_result_type(op, 0)) <= 64, "cannot move more than 64 bits");
    if (irk_string_is(kind, "quad_perm")) {
        return verify_quad_permutation(op);
    }
    if (!irk_name_list_has("row_shl,row_shr,row_ror", kind)) {
        IRK_REQUIRE(op, !argument.id || irk_attribute_kind(module, argument) == IRK_ATTRIBUTE_UNIT,
                    "takes no argument for '%.*s'", IRK_SPELL(kind));
        return IRK_OK;
    }
    int64_t shift = irk_attribute_kind(module, argument) == IRK_ATTRIBUTE_INTEGER
                        ? irk_attribute_integer(module, argument)
                        : 1;
    IRK_REQUIRE(op, argument.id && shift > 0 && shift < ROW_SIZE, "needs a shift from 1 to 15");
    return IRK_OK;
}

static irk_status verify_permlane_swap(irk_op op) {
    int64_t length = irk_op_integer(op, "row_length", 0);
    IRK_REQUIRE(op, length == 16 || length == 32, "needs a row length of 16 or 32");
    return IRK_OK;
}

static irk_status verify_packing(irk_op op) {
    irk_type existing = irk_named_shape(op, "existing").type;
    return existing.id ? irk_require_type(op, "existing values", existing, irk_op_result_type(op, 0))
                       : IRK_OK;
}

static irk_status verify_gather_to_lds(irk_op op) {
    irk_shape source = irk_named_shape(op, "src");
    irk_shape target = irk_named_shape(op, "dst");
    irk_shape moved =
        irk_shape_of(source.module, irk_attribute_type(source.module, irk_op_attribute(op, "transferType")));
    int64_t bits = irk_size_product(element_count(moved), element_width(moved));
    IRK_CHECK(irk_require_same_element(op, source, target));
    IRK_REQUIRE(op, bits == 8 || bits == 16 || bits == 32 || bits == 96 || bits == 128,
                "needs a transfer type of 8, 16, 32, 96 or 128 bits");
    IRK_REQUIRE(op, address_space(source) == GLOBAL_SPACE || address_space(source) == FAT_BUFFER_SPACE,
                "needs a source in global memory or in a fat raw buffer");
    IRK_REQUIRE(op, address_space(target) == WORKGROUP_SPACE, "needs a destination in workgroup memory");
    return IRK_OK;
}

static irk_status verify_transpose_load(irk_op op) {
    irk_shape result = irk_result_shape(op);
    uint32_t width = element_width(result);
    IRK_REQUIRE(op, address_space(irk_operand_shape(op, 0)) == WORKGROUP_SPACE,
                "needs a source in workgroup memory");
    IRK_REQUIRE(op, width == 4 || width == 6 || width == 8 || width == 16,
                "needs elements of 4, 6, 8 or 16 bits");
    return irk_require_count(op, "result elements", (uint64_t)element_count(result),
                             width == 6 ? 16 : 64 / width);
}

static irk_status verify_dma_base(irk_op op) {
    IRK_REQUIRE(op,
                address_space(irk_named_shape(op, "global")) == GLOBAL_SPACE &&
                    address_space(irk_named_shape(op, "lds")) == WORKGROUP_SPACE,
                "needs one memref in global memory and one in workgroup memory");
    return IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"dpp", .verify_signature = verify_dpp},
    {"fat_raw_buffer_cast", .verify_signature = verify_fat_buffer_cast},
    {"gather_to_lds", .verify_signature = verify_gather_to_lds},
    {"make_dma_base", .verify_signature = verify_dma_base},
    {"make_gather_dma_base", .verify_signature = verify_dma_base},
    {"mfma", .verify_signature = verify_mfma},
    {"packed_scaled_trunc", .verify_signature = verify_packing},
    {"packed_stoch_round_fp8", .verify_signature = verify_packing},
    {"packed_trunc_2xfp8", .verify_signature = verify_packing},
    {"permlane_swap", .verify_signature = verify_permlane_swap},
    {"raw_buffer_atomic_cmpswap", .verify_signature = verify_buffer_access},
    {"raw_buffer_atomic_fadd", .verify_signature = verify_buffer_access},
    {"raw_buffer_atomic_fmax", .verify_signature = verify_buffer_access},
    {"raw_buffer_atomic_smax", .verify_signature = verify_buffer_access},
    {"raw_buffer_atomic_umin", .verify_signature = verify_buffer_access},
    {"raw_buffer_load", .verify_signature = verify_buffer_access},
    {"raw_buffer_store", .verify_signature = verify_buffer_access},
    {"sparse_mfma", .verify_signature = verify_sparse_mfma},
    {"transpose_load", .verify_signature = verify_transpose_load},
    {"wmma", .verify_signature = verify_wmma},
};

const irk_hook_table irk_amdgpu_verify = {IRK_OP_HOOKS(ops)};
