#include "dialects/common/shape_rules.h"

static irk_status verify_allocation(irk_op op) {
    if (irk_op_span(op, "copy").count) {
        IRK_REQUIRE(op, !irk_op_span(op, "dynamic_sizes").count,
                    "takes its sizes from the tensor that it copies");
        return IRK_OK;
    }
    return irk_require_dynamic_sizes(op, "dynamic_sizes", irk_result_shape(op));
}

static irk_status verify_deallocation(irk_op op) {
    return irk_require_count(op, "conditions", irk_op_span(op, "conditions").count,
                             irk_op_span(op, "memrefs").count);
}

static irk_status verify_materialization(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape target = irk_operand_shape(op, 1);
    bool is_buffer = target.node->kind == IRK_TYPE_MEMREF || target.node->kind == IRK_TYPE_UNRANKED_MEMREF;
    IRK_CHECK(irk_require_count(op, "results", irk_op_result_count(op), !is_buffer));
    IRK_REQUIRE(op, is_buffer || !irk_op_attribute(op, "restrict").id, "may be 'restrict' only for a memref");
    IRK_REQUIRE(op, is_buffer == (irk_op_attribute(op, "writable").id != 0),
                "needs 'writable' exactly if its destination is a memref");
    return irk_require_of_shapes(op,
                                 source.is_ranked == target.is_ranked && irk_compatible_sizes(source, target),
                                 "needs compatible shapes", source, target);
}

/* The rows compare the shapes only if both have a rank. */
static irk_status verify_conversion(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    return irk_require_of_shapes(op,
                                 source.rank == result.rank || irk_node_is_foreign(source.node) ||
                                     irk_node_is_foreign(result.node),
                                 "needs one shape", source, result);
}

static irk_status verify_attribute(irk_op op, irk_named_attribute attribute) {
    IRK_REQUIRE(
        op, irk_string_is(attribute.name, "bufferization.manual_deallocation") || !irk_op_is_since(op, 22),
        "cannot have the attribute '%.*s'", IRK_SPELL(attribute.name));
    return IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"alloc_tensor", .verify_signature = verify_allocation},
    {"dealloc", .verify_signature = verify_deallocation},
    {"materialize_in_destination", .verify_signature = verify_materialization},
    {"to_buffer", .verify_signature = verify_conversion},
    {"to_tensor", .verify_signature = verify_conversion},
};

const irk_hook_table irk_bufferization_verify = {IRK_OP_HOOKS(ops), .verify_attribute = verify_attribute};
