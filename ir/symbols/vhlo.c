#include "ir/symbols/vhlo.h"

enum {
    STRING_V1_CODE = 14,
};

bool irk_is_vhlo_string(irk_module *module, const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_RECORD && node->number_count && node->numbers[0] == STRING_V1_CODE &&
           irk_string_is(irk_node_dialect(module, node), "vhlo");
}

irk_attribute irk_vhlo_string_like(irk_module *module, const irk_node *model, irk_string text) {
    irk_node key = {.kind = model->kind,
                    .dialect = model->dialect,
                    .numbers = model->numbers,
                    .number_count = model->number_count,
                    .bytes = text};
    return (irk_attribute){irk_intern(module, &key)};
}

const char *irk_vhlo_reference_attribute(irk_op op) {
    static const struct {
        const char *op_stem; /* Its version follows. */
        const char *attribute;
    } users[] = {
        {"vhlo.call_v", "callee"},
        {"vhlo.composite_v", "decomposition"},
        {"vhlo.custom_call_v", "called_computations"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(users); i++) {
        if (irk_string_starts_with(irk_op_name(op), users[i].op_stem)) {
            return users[i].attribute;
        }
    }
    return NULL;
}
