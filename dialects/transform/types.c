#include "dialects/transform/script.h"

#include <stdlib.h>

static const struct {
    const char *prefix;
    const char *suffix; /* Behind the argument, if there is one. */
    irk_handle_kind kind;
    irk_handle_filter filter;
} spellings[] = {
    {"!transform.any_op", NULL, IRK_OP_HANDLE, IRK_ADMITS_ANY},
    {"!transform.op<\"", "\">", IRK_OP_HANDLE, IRK_ADMITS_NAMED_OPS},
    {"!pdl.operation", NULL, IRK_OP_HANDLE, IRK_ADMITS_ANY},
    {"!transform.any_value", NULL, IRK_VALUE_HANDLE, IRK_ADMITS_ANY},
    {"!transform.any_param", NULL, IRK_PARAM_HANDLE, IRK_ADMITS_ANY},
    {"!transform.param<", ">", IRK_PARAM_HANDLE, IRK_ADMITS_INTEGERS},
    {"!transform.type", NULL, IRK_PARAM_HANDLE, IRK_ADMITS_TYPES},
    {"!transform.affine_map", NULL, IRK_PARAM_HANDLE, IRK_ADMITS_AFFINE_MAPS},
};

irk_handle_type irk_handle_type_of(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    for (size_t i = 0; node->kind == IRK_TYPE_TEXT && i < IRK_COUNT_OF(spellings); i++) {
        if (!irk_string_starts_with(node->bytes, spellings[i].prefix)) {
            continue;
        }
        irk_string rest = irk_string_drop(node->bytes, strlen(spellings[i].prefix));
        const char *suffix = spellings[i].suffix ? spellings[i].suffix : "";
        size_t size = spellings[i].suffix ? rest.size - IRK_MIN(rest.size, strlen(suffix)) : 0;
        if (irk_string_is(irk_string_drop(rest, size), suffix)) {
            return (irk_handle_type){spellings[i].kind, spellings[i].filter, {rest.data, size}};
        }
    }
    return (irk_handle_type){.kind = IRK_NOT_A_HANDLE};
}

bool irk_script_param_operand(irk_module *module, irk_attribute attribute, int64_t *index) {
    const irk_node *node = irk_attribute_node(module, attribute);
    if (node->kind != IRK_ATTRIBUTE_TEXT ||
        !irk_string_starts_with(node->bytes, "#transform.param_operand<")) {
        return false;
    }
    irk_string digits = node->bytes;
    irk_string_split(&digits, '=');
    /* The closing bracket ends the number, if nothing before it does. */
    *index = digits.size && digits.data[digits.size - 1] == '>' ? strtoll(digits.data, NULL, 10) : -1;
    return true;
}
