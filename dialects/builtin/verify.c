#include "dialects/common/rules.h"
#include "ir/entries/parameters.h"

static irk_status verify_module(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_attribute attributes = irk_op_discardable_attributes(op);
    uint32_t layout_count = 0;
    for (uint32_t i = 0; i < irk_attribute_count(module, attributes); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, attributes, i);
        IRK_REQUIRE(op,
                    irk_string_contains(entry.name, IRK_LITERAL(".")) ||
                        irk_name_list_has(IRK_SYMBOL_NAME "," IRK_SYMBOL_VISIBILITY, entry.name),
                    "has the attribute '%.*s', whose name lacks a dialect", IRK_SPELL(entry.name));
        layout_count += irk_node_is(irk_attribute_node(module, entry.value), "#dlti.dl_spec");
    }
    IRK_REQUIRE(op, layout_count <= 1, "has more than one data layout");
    return IRK_OK;
}

static irk_status verify_conversion_cast(irk_op op) {
    IRK_REQUIRE(op, irk_op_result_count(op), "needs at least one result");
    return IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"module", .verify = verify_module},
    {"unrealized_conversion_cast", .verify_signature = verify_conversion_cast},
};

const irk_hook_table irk_builtin_verify = {IRK_OP_HOOKS(ops)};
