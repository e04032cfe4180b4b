/* Modules, functions, symbols and control flow. */
#include "dialects/common/branch_rules.h"
#include "dialects/spirv/verify/rules.h"

/* The closest op around it that is a function or a symbol table, or may be one. */
static irk_op holder_of(irk_op op) {
    do {
        op = irk_op_parent(op);
    } while (op.index && irk_op_kind_of(op)->definition &&
             !irk_op_has_trait(op, IRK_TRAIT_FUNCTION | IRK_TRAIT_SYMBOL_TABLE));
    return op;
}

irk_status irk_spirv_verify_in_function(irk_op op) {
    irk_op holder = holder_of(op);
    IRK_REQUIRE(op, holder.index && !irk_op_has_trait(holder, IRK_TRAIT_SYMBOL_TABLE),
                "must stand in a function");
    return IRK_OK;
}

irk_status irk_spirv_verify_in_module(irk_op op) {
    irk_op parent = irk_op_parent(op);
    IRK_REQUIRE(
        op, !parent.index || irk_op_is_unreadable(parent) || irk_op_has_trait(parent, IRK_TRAIT_SYMBOL_TABLE),
        "must stand directly in a module");
    return IRK_OK;
}

static irk_status require_own_ops(irk_region region) {
    IRK_FOR_EACH_BLOCK(block, region) {
        IRK_FOR_EACH_OP(op, block) {
            IRK_REQUIRE(op, irk_string_starts_with(irk_op_name(op), "spirv."),
                        "stands in a 'spirv.module', which may hold only ops of spirv");
        }
    }
    return IRK_OK;
}

irk_status irk_spirv_verify_module(irk_op op) {
    IRK_CHECK(require_own_ops(irk_op_region(op, 0)));
    IRK_FOR_EACH_OP(inner, irk_op_entry_block(op, 0)) {
        if (irk_op_is(inner, "spirv.func")) {
            IRK_REQUIRE(
                inner, irk_op_entry_block(inner, 0).index || irk_op_attribute(inner, "linkage_attributes").id,
                "has no body, so it needs the linkage 'Import'");
            IRK_CHECK(require_own_ops(irk_op_region(inner, 0)));
        }
    }
    return IRK_OK;
}

irk_status irk_spirv_verify_function(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_type type = irk_function_type_of(op);
    irk_block entry = irk_op_entry_block(op, 0);
    IRK_CHECK(irk_spirv_verify_in_module(op));
    IRK_REQUIRE(op, irk_type_result_count(module, type) <= 1, "cannot have more than one result");
    return entry.index ? irk_require_flow(op, irk_argument_types(entry, 0, "block arguments"),
                                          irk_function_inputs(module, type, "inputs"))
                       : IRK_OK;
}

irk_status irk_spirv_verify_return(irk_op op) {
    irk_op function = holder_of(op);
    IRK_CHECK(irk_spirv_verify_in_function(op));
    return irk_op_is(function, "spirv.func")
               ? irk_require_flow(op, irk_all_operand_types(op, "operands"),
                                  irk_function_results(irk_op_module(op), irk_function_type_of(function),
                                                       "function results"))
               : IRK_OK;
}

irk_status irk_spirv_verify_branch(irk_op op) {
    IRK_CHECK(irk_spirv_verify_in_function(op));
    return irk_verify_branch(op);
}

irk_status irk_spirv_verify_conditional_branch(irk_op op) {
    IRK_CHECK(irk_spirv_verify_in_function(op));
    IRK_CHECK(irk_verify_branch_weights(op));
    IRK_CHECK(irk_require_branch(op, irk_op_span(op, "trueTargetOperands"), 0));
    return irk_require_branch(op, irk_op_span(op, "falseTargetOperands"), 1);
}

/* A selection or a loop has no blocks, or ends with a block of its own that merges. */
irk_status irk_spirv_verify_construct_ends(irk_op op) {
    irk_region region = irk_op_region(op, 0);
    irk_block last = irk_region_last_block(region);
    IRK_FOR_EACH_BLOCK(block, region) {
        IRK_REQUIRE(op, irk_op_is(irk_block_last_op(block), "spirv.mlir.merge") == IRK_SAME(block, last),
                    "needs its last block, and no other, to end with 'spirv.mlir.merge'");
    }
    IRK_REQUIRE(op,
                !last.index || (IRK_SAME(irk_block_first_op(last), irk_block_last_op(last)) &&
                                !IRK_SAME(last, irk_region_first_block(region))),
                "needs a first block, and a last one that holds nothing but 'spirv.mlir.merge'");
    return IRK_OK;
}

irk_status irk_spirv_verify_global(irk_op op) {
    irk_module *module = irk_op_module(op);
    const irk_node *pointer = irk_type_node(module, irk_attribute_type(module, irk_op_attribute(op, "type")));
    irk_string storage = irk_spirv_storage_class(module, pointer);
    IRK_REQUIRE(op, !irk_name_list_has("Generic,Function", storage), "cannot have the storage class '%.*s'",
                IRK_SPELL(storage));
    return irk_spirv_verify_in_module(op);
}

irk_status irk_spirv_verify_address(irk_op op, irk_symbol_tables *tables) {
    irk_op variable;
    IRK_CHECK(
        irk_require_symbol(op, tables, irk_op_attribute(op, "variable"), "spirv.GlobalVariable", &variable));
    return variable.index
               ? irk_require_type(op, "result", irk_op_result_type(op, 0),
                                  irk_attribute_type(irk_op_module(op), irk_op_attribute(variable, "type")))
               : IRK_OK;
}

irk_status irk_spirv_verify_reference(irk_op op, irk_symbol_tables *tables) {
    irk_op constant;
    IRK_CHECK(irk_require_symbol(op, tables, irk_op_attribute(op, "spec_const"), NULL, &constant));
    if (!constant.index) {
        return IRK_OK;
    }
    bool is_scalar = irk_op_is(constant, "spirv.SpecConstant");
    IRK_REQUIRE(op, is_scalar || irk_op_is(constant, "spirv.SpecConstantComposite"),
                "refers to a '%.*s', which is no specialization constant", IRK_SPELL(irk_op_name(constant)));
    return irk_require_type(
        op, "result", irk_op_result_type(op, 0),
        irk_attribute_type(irk_op_module(op),
                           irk_op_attribute(constant, is_scalar ? "default_value" : "type")));
}
