#include "dialects/transform/script.h"

#include "ir/entries/parameters.h"

static const struct {
    const char *name;
    irk_handle_kind kind;
    irk_handle_filter filter;
} handle_types[] = {
    {"!transform.any_op", IRK_OP_HANDLE, IRK_ADMITS_ANY},
    {"!transform.op", IRK_OP_HANDLE, IRK_ADMITS_NAMED_OPS},
    {"!pdl.operation", IRK_OP_HANDLE, IRK_ADMITS_ANY},
    {"!transform.any_value", IRK_VALUE_HANDLE, IRK_ADMITS_ANY},
    {"!transform.any_param", IRK_PARAM_HANDLE, IRK_ADMITS_ANY},
    {"!transform.param", IRK_PARAM_HANDLE, IRK_ADMITS_INTEGERS},
    {"!transform.type", IRK_PARAM_HANDLE, IRK_ADMITS_TYPES},
    {"!transform.affine_map", IRK_PARAM_HANDLE, IRK_ADMITS_AFFINE_MAPS},
};

irk_handle_type irk_handle_type_of(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    for (size_t i = 0; i < IRK_COUNT_OF(handle_types); i++) {
        if (irk_node_is(node, handle_types[i].name)) {
            return (irk_handle_type){handle_types[i].kind, handle_types[i].filter,
                                     irk_string_at(module, node, 0), irk_node_child(module, node, 0)};
        }
    }
    return (irk_handle_type){.kind = IRK_NOT_A_HANDLE};
}

bool irk_script_param_operand(irk_module *module, irk_attribute attribute, int64_t *index) {
    const irk_node *node = irk_attribute_node(module, attribute);
    if (!irk_node_is(node, "#transform.param_operand")) {
        return false;
    }
    const irk_node *number = irk_parameter_of(module, node, "index");
    *index = number->kind == IRK_ATTRIBUTE_INTEGER
                 ? irk_attribute_integer(module, (irk_attribute){number->id})
                 : -1;
    return true;
}
