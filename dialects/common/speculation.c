#include "dialects/common/speculation.h"

#include "ir/entries/attribute.h"
#include "ir/ops/builder.h"

/* Reads a constant integer, or a splat of one, of at most 64 bits, extended with zeros. */
static bool read_constant(irk_value value, uint64_t *bits, uint32_t *width) {
    irk_module *module = value.body->module;
    const irk_node *constant = irk_attribute_node(module, irk_value_constant(value));
    *width = irk_type_width(module, irk_type_element(module, irk_value_type(value)));
    if (*width == 0 || *width > 64) {
        return false;
    }
    if (constant->kind == IRK_ATTRIBUTE_INTEGER) {
        *bits = constant->number_count ? (uint64_t)constant->numbers[0] : 0;
        return true;
    }
    if (constant->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS || !irk_dense_is_splat(module, constant) ||
        irk_element_size(module, irk_type_element(module, irk_node_type(constant, 0))) > sizeof *bits) {
        return false;
    }
    *bits = 0;
    irk_dense_element(module, constant, 0, bits);
    return true;
}

bool irk_unsigned_division_is_safe(irk_op op) {
    uint64_t divisor = 0;
    uint32_t width = 0;
    return read_constant(irk_op_operand(op, 1), &divisor, &width) && divisor != 0;
}

bool irk_signed_division_is_safe(irk_op op) {
    uint64_t divisor = 0;
    uint32_t width = 0;
    return read_constant(irk_op_operand(op, 1), &divisor, &width) && divisor != 0 &&
           divisor != UINT64_MAX >> (64 - width);
}

bool irk_dimension_query_is_safe(irk_op op) {
    int64_t dimension = 0;
    return irk_value_integer(irk_op_operand(op, 1), &dimension) && dimension >= 0 &&
           dimension < irk_type_rank(irk_op_module(op), irk_op_operand_type(op, 0));
}

bool irk_has_value_operands_only(irk_op op) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        irk_entry_kind kind = irk_type_kind(irk_op_module(op), irk_op_operand_type(op, i));
        if (kind == IRK_TYPE_MEMREF || kind == IRK_TYPE_UNRANKED_MEMREF) {
            return false;
        }
    }
    return true;
}
