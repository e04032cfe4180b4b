/* Builtin types. */
#include "ir/entries/affine.h"
#include "ir/text/print/internal.h"

void irk_print_types(irk_printer *printer, const irk_type *types, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(printer, i);
        irk_print_type(printer, types[i]);
    }
}

void irk_print_result_types(irk_printer *printer, const irk_type *types, uint32_t count) {
    bool is_bare = count == 1 && irk_type_kind(printer->module, types[0]) != IRK_TYPE_FUNCTION;
    irk_print_text(printer, is_bare ? "" : "(");
    irk_print_types(printer, types, count);
    irk_print_text(printer, is_bare ? "" : ")");
}

static void print_function(irk_printer *printer, const irk_node *node) {
    const irk_type *types = (const irk_type *)node->children;
    uint32_t input_count = (uint32_t)node->numbers[0];
    irk_print_char(printer, '(');
    irk_print_types(printer, types, input_count);
    irk_print_text(printer, ") -> ");
    irk_print_result_types(printer, types + input_count, node->child_count - input_count);
}

static void print_option(irk_printer *printer, irk_attribute attribute, irk_type_policy policy) {
    if (attribute.id) {
        irk_print_text(printer, ", ");
        irk_print_entry(printer, attribute.id, policy);
    }
}

static bool is_identity_layout(irk_module *module, irk_attribute layout) {
    irk_affine map = irk_affine_of(module, layout);
    return irk_attribute_kind(module, layout) == IRK_ATTRIBUTE_AFFINE_MAP && irk_affine_is_identity(&map);
}

static void print_shaped(irk_printer *printer, const irk_node *node, const char *opening) {
    irk_print_text(printer, opening);
    irk_print_text(printer, irk_node_is_ranked(node) ? "" : "*x");
    for (uint32_t i = 0; i < node->number_count; i++) {
        bool is_scalable = i < node->bytes.size && node->bytes.data[i];
        irk_print_text(printer, is_scalable ? "[" : "");
        irk_print_dimensions(printer, &node->numbers[i], 1);
        irk_print_text(printer, is_scalable ? "]x" : "x");
    }
    irk_print_type(printer, irk_node_type(node, 0));
    if (node->kind == IRK_TYPE_TENSOR || !is_identity_layout(printer->module, irk_node_attribute(node, 1))) {
        print_option(printer, irk_node_attribute(node, 1), IRK_TYPE_ALWAYS);
    }
    print_option(printer, irk_node_attribute(node, 2), IRK_TYPE_UNLESS_DEFAULT);
    irk_print_char(printer, '>');
}

void irk_print_builtin_type(irk_printer *printer, const irk_node *node) {
    static const char *const integer_prefixes[] = {
        [IRK_SIGNLESS] = "i", [IRK_SIGNED] = "si", [IRK_UNSIGNED] = "ui"};
    switch (node->kind) {
    case IRK_TYPE_INTEGER:
        irk_print_text(printer, integer_prefixes[node->numbers[1]]);
        irk_print_integer(printer, node->numbers[0]);
        break;
    case IRK_TYPE_INDEX:
        irk_print_text(printer, "index");
        break;
    case IRK_TYPE_FLOAT:
        irk_print_string(printer, node->bytes);
        break;
    case IRK_TYPE_NONE:
        irk_print_text(printer, "none");
        break;
    case IRK_TYPE_FUNCTION:
        print_function(printer, node);
        break;
    case IRK_TYPE_COMPLEX:
    case IRK_TYPE_TUPLE:
        irk_print_text(printer, node->kind == IRK_TYPE_TUPLE ? "tuple<" : "complex<");
        irk_print_types(printer, (const irk_type *)node->children, node->child_count);
        irk_print_char(printer, '>');
        break;
    case IRK_TYPE_VECTOR:
        print_shaped(printer, node, "vector<");
        break;
    case IRK_TYPE_TENSOR:
    case IRK_TYPE_UNRANKED_TENSOR:
        print_shaped(printer, node, "tensor<");
        break;
    default:
        print_shaped(printer, node, "memref<");
        break;
    }
}
