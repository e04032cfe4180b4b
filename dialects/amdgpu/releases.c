/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "ir/entries/type.h"
#include "ir/ops/uses.h"

/* The count of valid bytes, the second operand if there is one, grew from 32 bits to 64. */
static bool has_valid_bytes(const irk_draft *draft, uint32_t width) {
    return irk_array_integer(draft->module, irk_draft_get(draft, "operandSegmentSizes"), 1) == 1 &&
           irk_type_is_integer(draft->module, irk_op_operand_type(draft->op, 1), width);
}

static void valid_bytes_up(irk_draft *draft) {
    if (has_valid_bytes(draft, 32)) {
        irk_builder builder = irk_builder_before(draft->op);
        irk_op_parts parts = {IRK_OPERANDS(irk_op_operand(draft->op, 1)),
                              IRK_RESULTS(irk_integer_type(draft->module, 64, IRK_SIGNLESS))};
        irk_op_set_operand(draft->op, 1, irk_build_value(&builder, "arith.extui", parts));
    }
}

static void valid_bytes_down(irk_draft *draft) {
    if (!has_valid_bytes(draft, 64)) {
        return;
    }
    irk_draft_look_around(draft);
    irk_op widening = irk_value_defining_op(irk_op_operand(draft->op, 1));
    if (!irk_op_is(widening, "arith.extui") ||
        !irk_type_is_integer(draft->module, irk_op_operand_type(widening, 0), 32)) {
        irk_draft_refuse(draft, "%s takes 32 bits as 'validBytes'", IRK_NEXT_VERSION(draft));
        return;
    }
    irk_op_set_operand(draft->op, 1, irk_op_operand(widening, 0));
    if (!irk_op_is_used(widening)) {
        irk_op_erase(widening);
    }
}

static void wmma_up(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_type source = irk_op_operand_type(draft->op, 0);
    if (!irk_draft_get(draft, "k").id && irk_type_width(module, irk_type_element(module, source)) == 4 &&
        irk_type_element_count(module, source) == 16) {
        irk_draft_refuse(draft, "%s requires 'k', which for sixteen 4-bit elements depends on the chip",
                         IRK_NEXT_VERSION(draft));
    }
}

static bool has_strides(irk_module *module, irk_type memref) {
    return irk_node_child(module, irk_type_node(module, memref), 1)->kind == IRK_ATTRIBUTE_STRIDED_LAYOUT;
}

/* With `resetOffset`, release 22 drops a contiguous layout from the result's type, and 21 does not. */
static void reset_layout_down(irk_draft *draft) {
    if (has_strides(draft->module, irk_op_operand_type(draft->op, 0)) &&
        !has_strides(draft->module, irk_op_result_type(draft->op, 0))) {
        irk_draft_refuse(draft, "in %s its result keeps a `strided` layout", IRK_NEXT_VERSION(draft));
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(reset_layout_down),
    IRK_RESTRUCTURING(valid_bytes_up),
    IRK_RESTRUCTURING(valid_bytes_down),
    IRK_RESTRUCTURING(wmma_up),
};

const irk_hook_table irk_amdgpu_releases = {IRK_RESTRUCTURINGS(functions)};
