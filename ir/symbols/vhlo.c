#include "ir/symbols/vhlo.h"

#include "ir/symbols/reference_text.h"

#define STRING_V1_PREFIX "#vhlo.string_v1<"

enum {
    STRING_V1_CODE = 14,
};

irk_string irk_vhlo_string(irk_module *module, const irk_node *node) {
    if (node->kind == IRK_ATTRIBUTE_TEXT && irk_string_starts_with(node->bytes, STRING_V1_PREFIX)) {
        irk_reference_scanner scanner = {.module = module, .text = node->bytes, .takes_strings = true};
        return irk_attribute_string(module, irk_reference_scanner_next(&scanner));
    }
    bool is_string = node->kind == IRK_ATTRIBUTE_RECORD && node->number_count &&
                     node->numbers[0] == STRING_V1_CODE &&
                     irk_string_is(irk_node_dialect(module, node), "vhlo");
    return is_string ? node->bytes : (irk_string){0};
}

static irk_attribute string_as_text(irk_module *module, irk_string string) {
    irk_buffer text = {.context = module->context};
    irk_buffer_append_text(&text, STRING_V1_PREFIX);
    irk_spell_literal(&text, string);
    irk_buffer_append_byte(&text, '>');
    irk_entry entry =
        irk_intern(module, &(irk_node){.kind = IRK_ATTRIBUTE_TEXT, .bytes = irk_buffer_string(&text)});
    irk_buffer_free(&text);
    return (irk_attribute){entry};
}

irk_attribute irk_vhlo_string_like(irk_module *module, const irk_node *model, irk_string text) {
    if (model->kind == IRK_ATTRIBUTE_TEXT) {
        return string_as_text(module, text);
    }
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
    if (!irk_string_is(irk_op_kind_of(op)->dialect, "vhlo")) {
        return NULL;
    }
    for (size_t i = 0; i < IRK_COUNT_OF(users); i++) {
        if (irk_string_starts_with(irk_op_name(op), users[i].op_stem)) {
            return users[i].attribute;
        }
    }
    return NULL;
}
