#include "dialects/common/rules.h"

#include "ir/entries/parameters.h"
#include "ir/symbols/symbol.h"
#include "ir/text/printer.h"

irk_status irk_require_count(irk_op op, const char *what, uint64_t found, uint64_t expected) {
    IRK_REQUIRE(op, found == expected, "has the wrong number of %s: %" PRIu64 " instead of %" PRIu64, what,
                found, expected);
    return IRK_OK;
}

irk_status irk_require_branch(irk_op op, irk_span span, uint32_t successor) {
    return irk_require_flow(op, irk_operand_types(op, span, "branch operands"),
                            irk_argument_types(irk_op_successor(op, successor), 0, "successor arguments"));
}

irk_status irk_require_terminator(irk_op op, irk_block block, const char *name) {
    IRK_REQUIRE(op, irk_op_is(irk_block_last_op(block), name), "needs a region that ends with '%s'", name);
    return IRK_OK;
}

irk_status irk_require_index_arguments(irk_op op, irk_block block, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        irk_type type = irk_value_type(irk_block_argument(block, i));
        IRK_REQUIRE(op, irk_type_kind(irk_op_module(op), type) == IRK_TYPE_INDEX,
                    "needs block argument #%u to be of type index", i);
    }
    return IRK_OK;
}

irk_string irk_enum_case_of(irk_module *module, irk_attribute attribute, const irk_enum *enumeration) {
    if (!enumeration || irk_attribute_kind(module, attribute) != IRK_ATTRIBUTE_INTEGER) {
        return irk_attribute_case(module, attribute);
    }
    const irk_enum_case *found =
        irk_enum_case_valued(enumeration, (uint64_t)irk_attribute_integer(module, attribute));
    return found ? found->name : IRK_LITERAL("");
}

irk_string irk_op_enum_case(irk_op op, const char *name) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    uint32_t slot = irk_slot_find(kind, irk_string_of(name));
    return irk_enum_case_of(irk_op_module(op), irk_op_attribute(op, name),
                            slot == IRK_NO_SLOT ? NULL : kind->definition->slots[slot].enumeration);
}

irk_status irk_require_reduction_kind(irk_op op, irk_string kind, irk_type element) {
    irk_entry_kind type = irk_type_kind(irk_op_module(op), element);
    bool is_float = type == IRK_TYPE_FLOAT;
    bool is_integer = type == IRK_TYPE_INTEGER || type == IRK_TYPE_INDEX;
    if (!kind.size || irk_name_list_has("add,mul,assign", kind)) {
        IRK_REQUIRE(op, is_float || is_integer, "needs integers or floats to combine");
    } else if (kind.data[kind.size - 1] == 'f') {
        IRK_REQUIRE(op, is_float, "needs floats for the kind '%.*s'", IRK_SPELL(kind));
    } else {
        IRK_REQUIRE(op, is_integer, "needs integers for the kind '%.*s'", IRK_SPELL(kind));
    }
    return IRK_OK;
}

bool irk_op_is_since(irk_op op, uint32_t release) {
    return !(irk_op_origins(op) & (IRK_RELEASE(release) - 1));
}
