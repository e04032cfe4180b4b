#include "dialects/llvm/verify/rules.h"

bool irk_llvm_is_float(const irk_node *type) {
    return type->kind == IRK_TYPE_FLOAT ? type->numbers[0] <= IRK_F128 : irk_node_is(type, "!llvm.ppc_fp128");
}

int64_t irk_llvm_address_space(irk_module *module, const irk_node *pointer) {
    return irk_parameter_number(module, pointer, "addressSpace");
}

bool irk_llvm_is_target_but(irk_module *module, const irk_node *type, const char *prefixes) {
    if (!irk_node_is(type, "!llvm.target")) {
        return false;
    }
    irk_string name = irk_parameter_string(module, type, "extTypeName");
    for (irk_string rest = irk_string_of(prefixes); rest.size;) {
        irk_string prefix = irk_string_split(&rest, ',');
        if (irk_string_equal(prefix, (irk_string){name.data, IRK_MIN(name.size, prefix.size)})) {
            return false;
        }
    }
    return true;
}

bool irk_llvm_hides_members(irk_module *module, const irk_node *type) {
    return irk_node_is(type, "!llvm.struct") ? irk_parameter_number(module, type, "recursive") != 0
                                             : irk_node_is_foreign(type) && !type->definition;
}

int64_t irk_llvm_member_count(irk_module *module, const irk_node *type) {
    if (irk_node_is(type, "!llvm.array")) {
        int64_t count = irk_parameter_number(module, type, "numElements");
        return count < 0 ? INT64_MAX : count;
    }
    return irk_node_is(type, "!llvm.struct") ? (int64_t)irk_parameter_of(module, type, "body")->child_count
                                             : -1;
}

const irk_node *irk_llvm_member(irk_module *module, const irk_node *type, int64_t position) {
    return irk_node_is(type, "!llvm.array")
               ? irk_parameter_of(module, type, "elementType")
               : irk_node_child(module, irk_parameter_of(module, type, "body"), (uint32_t)position);
}

bool irk_llvm_is_pair(irk_module *module, const irk_node *type, irk_type first, irk_type second) {
    return irk_node_is(type, "!llvm.struct") && irk_llvm_member_count(module, type) == 2 &&
           irk_llvm_member(module, type, 0) == irk_type_node(module, first) &&
           irk_llvm_member(module, type, 1) == irk_type_node(module, second);
}

irk_status irk_llvm_require_string_type(irk_op op, const irk_node *value, const irk_node *type) {
    irk_module *module = irk_op_module(op);
    const irk_node *element = irk_llvm_member(module, type, 0);
    bool fits = irk_node_is(type, "!llvm.array") && element->kind == IRK_TYPE_INTEGER &&
                element->numbers[0] == 8 && irk_llvm_member_count(module, type) == (int64_t)value->bytes.size;
    return fits ? IRK_OK
                : irk_verify_refuse(op, type->id, "needs an array of %zu i8 for its string",
                                    value->bytes.size);
}
