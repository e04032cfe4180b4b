#include "dialects/common/shape_rules.h"
#include "ir/entries/affine.h"

static irk_affine map_of(irk_op op) {
    return irk_affine_of(irk_op_module(op), irk_op_attribute(op, "map"));
}

static irk_status verify_application(irk_op op) {
    irk_affine map = map_of(op);
    IRK_REQUIRE(op, irk_op_operand_count(op) == (uint64_t)map.dimension_count + map.symbol_count,
                "needs an operand for each dimension and symbol of its map");
    IRK_REQUIRE(op, map.result_count != 0, "needs a map with a result");
    return IRK_OK;
}

static irk_status verify_apply(irk_op op) {
    IRK_REQUIRE(op, map_of(op).result_count == 1, "needs a map with one result");
    return verify_application(op);
}

static const irk_op_hooks ops[] = {
    {"apply", .verify_signature = verify_apply},
    {"max", .verify_signature = verify_application},
    {"min", .verify_signature = verify_application},
};

const irk_hook_table irk_affine_verify = {IRK_OP_HOOKS(ops)};
