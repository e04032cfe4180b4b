/* Builtin attributes and locations. */
#include "ir/entries/affine.h"
#include "ir/entries/builtin_codes.h"
#include "ir/entries/spelling.h"
#include "ir/text/entry.h"
#include "ir/text/print/internal.h"

void irk_print_named(irk_printer *printer, irk_named_attribute entry) {
    irk_print_name(printer, entry.name);
    if (irk_attribute_kind(printer->module, entry.value) != IRK_ATTRIBUTE_UNIT) {
        irk_print_text(printer, " = ");
        irk_print_attribute(printer, entry.value);
    }
}

void irk_print_optional_dictionary(irk_printer *printer, const char *prefix,
                                   const irk_named_attribute *entries, uint32_t count) {
    if (!count) {
        return;
    }
    irk_print_text(printer, prefix);
    irk_print_char(printer, '{');
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(printer, i);
        irk_print_named(printer, entries[i]);
    }
    irk_print_char(printer, '}');
}

static void print_dictionary(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '{');
    for (uint32_t i = 0; i < node->child_count / 2; i++) {
        irk_print_comma(printer, i);
        irk_print_named(printer, irk_dictionary_entry(printer->module, (irk_attribute){node->id}, i));
    }
    irk_print_char(printer, '}');
}

static void print_array(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '[');
    for (uint32_t i = 0; i < node->child_count; i++) {
        irk_print_comma(printer, i);
        irk_print_entry(printer, node->children[i], IRK_TYPE_UNLESS_DEFAULT);
    }
    irk_print_char(printer, ']');
}

static void print_symbol_ref(irk_printer *printer, const irk_node *node) {
    for (uint32_t i = 0; i < node->child_count; i++) {
        irk_print_text(printer, i ? "::" : "");
        irk_print_symbol_name(printer, irk_node_child(printer->module, node, i)->bytes);
    }
}

/* Returns whether the type must follow. */
static bool print_scalar(irk_printer *printer, const irk_node *node, irk_type_policy policy) {
    irk_type type = irk_node_type(node, 0);
    if (irk_type_is_integer(printer->module, type, 1)) {
        irk_print_text(printer, node->numbers[0] ? "true" : "false");
        return false;
    }
    const irk_node *type_node = irk_type_node(printer->module, type);
    irk_string bits = {(const char *)node->numbers, node->number_count * sizeof *node->numbers};
    bool is_decimal = irk_print_number(printer, type_node, bits);
    bool is_default = type_node->kind == IRK_TYPE_FLOAT ? type_node->numbers[0] == IRK_F64 && is_decimal
                                                        : irk_type_is_integer(printer->module, type, 64);
    return !is_default || policy != IRK_TYPE_UNLESS_DEFAULT;
}

void irk_print_distinct_number(irk_printer *printer, uint64_t identity) {
    if (printer->tables->uses_marks) {
        irk_print_mark(printer, IRK_MARK_DISTINCT, identity);
    } else {
        irk_print_unsigned(printer, irk_distinct_number(identity));
    }
}

static void print_distinct(irk_printer *printer, const irk_node *node) {
    irk_print_text(printer, "distinct[");
    irk_print_distinct_number(printer, node->identity);
    irk_print_text(printer, "]<");
    if (irk_node_child(printer->module, node, 0)->kind != IRK_ATTRIBUTE_UNIT) {
        irk_print_attribute(printer, irk_node_attribute(node, 0));
    }
    irk_print_char(printer, '>');
}

static void print_dense_resource(irk_printer *printer, const irk_node *node) {
    irk_print_text(printer, "dense_resource<");
    irk_print_name(printer, printer->module->resources.items[node->numbers[0]].key);
    irk_print_char(printer, '>');
    if (printer->tables->uses_marks) {
        irk_print_mark(printer, IRK_MARK_RESOURCE, (uint64_t)node->numbers[0]);
    }
}

/* Returns whether a type, the node's first child, must follow. */
static bool print_value(irk_printer *printer, const irk_node *node, irk_type_policy policy) {
    switch (node->kind) {
    case IRK_ATTRIBUTE_INTEGER:
    case IRK_ATTRIBUTE_FLOAT:
        return print_scalar(printer, node, policy);
    case IRK_ATTRIBUTE_STRING:
        irk_print_quoted(printer, node->bytes);
        return node->child_count != 0;
    case IRK_ATTRIBUTE_DENSE_ELEMENTS:
    case IRK_ATTRIBUTE_DENSE_STRINGS:
    case IRK_ATTRIBUTE_SPARSE_ELEMENTS:
        irk_print_elements(printer, node);
        return true;
    case IRK_ATTRIBUTE_DENSE_RESOURCE:
        print_dense_resource(printer, node);
        return true;
    case IRK_ATTRIBUTE_ARRAY:
        print_array(printer, node);
        break;
    case IRK_ATTRIBUTE_DICTIONARY:
        print_dictionary(printer, node);
        break;
    case IRK_ATTRIBUTE_SYMBOL_REF:
        print_symbol_ref(printer, node);
        break;
    case IRK_ATTRIBUTE_TYPE:
        irk_print_type(printer, irk_node_type(node, 0));
        break;
    case IRK_ATTRIBUTE_UNIT:
        irk_print_text(printer, "unit");
        break;
    case IRK_ATTRIBUTE_DENSE_ARRAY:
        irk_print_dense_array(printer, node);
        break;
    case IRK_ATTRIBUTE_DISTINCT:
        print_distinct(printer, node);
        break;
    case IRK_ATTRIBUTE_AFFINE_MAP:
    case IRK_ATTRIBUTE_INTEGER_SET:
    case IRK_ATTRIBUTE_STRIDED_LAYOUT:
        irk_print_string(printer, node->bytes);
        break;
    default:
        irk_print_text(printer, "<<NONE>>");
        break;
    }
    return false;
}

void irk_print_node(irk_printer *printer, const irk_node *node, irk_type_policy policy) {
    if (irk_node_is_foreign(node)) {
        irk_print_dialect_node(printer, node, policy);
    } else if (irk_node_is_type(node)) {
        irk_print_builtin_type(printer, node);
    } else if (irk_node_is_location(node)) {
        irk_print_text(printer, "loc(");
        irk_print_location_node(printer, node);
        irk_print_char(printer, ')');
    } else if (print_value(printer, node, policy) && policy != IRK_TYPE_NEVER) {
        irk_print_text(printer, " : ");
        irk_print_type(printer, irk_node_type(node, 0));
    }
}

static void print_file_range(irk_printer *printer, const irk_node *node) {
    const int64_t *numbers = node->numbers;
    irk_print_quoted(printer, irk_node_child(printer->module, node, 0)->bytes);
    for (int i = 0; i < 2; i++) {
        irk_print_char(printer, ':');
        irk_print_integer(printer, numbers[i]);
    }
    bool has_ranges = irk_module_likely_release(printer->module) >= IRK_RELEASE_WITH_RANGES;
    if (!has_ranges || (numbers[2] == numbers[0] && numbers[3] == numbers[1])) {
        return;
    }
    irk_print_text(printer, " to ");
    if (numbers[2] != numbers[0]) {
        irk_print_integer(printer, numbers[2]);
    }
    irk_print_char(printer, ':');
    irk_print_integer(printer, numbers[3]);
}

void irk_print_inner_location(irk_printer *printer, irk_entry location) {
    const irk_node *node = irk_resolve(printer->module, location);
    if (printer->tables->uses_aliases || !irk_node_is_location(node) || irk_alias_stem(printer, node).size) {
        irk_print_entry(printer, location, IRK_TYPE_ALWAYS);
    } else if (!printer->out.failed && printer->out.size <= printer->tables->size_limit) {
        if (irk_expansion_enter(printer, node)) {
            irk_print_location_node(printer, node);
        }
        irk_expansion_leave(printer);
    }
}

static void print_fused(irk_printer *printer, const irk_node *node) {
    irk_print_text(printer, "fused");
    if (node->children[0]) {
        irk_print_char(printer, '<');
        irk_print_attribute(printer, irk_node_attribute(node, 0));
        irk_print_char(printer, '>');
    }
    irk_print_char(printer, '[');
    for (uint32_t i = 1; i < node->child_count; i++) {
        irk_print_comma(printer, i - 1);
        irk_print_inner_location(printer, node->children[i]);
    }
    irk_print_char(printer, ']');
}

void irk_print_location_node(irk_printer *printer, const irk_node *node) {
    switch (node->kind) {
    case IRK_LOCATION_FILE:
        print_file_range(printer, node);
        break;
    case IRK_LOCATION_NAME:
        irk_print_quoted(printer, irk_node_child(printer->module, node, 0)->bytes);
        if (irk_node_child(printer->module, node, 1)->kind != IRK_LOCATION_UNKNOWN) {
            irk_print_char(printer, '(');
            irk_print_inner_location(printer, node->children[1]);
            irk_print_char(printer, ')');
        }
        break;
    case IRK_LOCATION_CALL_SITE:
        irk_print_text(printer, "callsite(");
        irk_print_inner_location(printer, node->children[0]);
        irk_print_text(printer, " at ");
        irk_print_inner_location(printer, node->children[1]);
        irk_print_char(printer, ')');
        break;
    case IRK_LOCATION_FUSED:
        print_fused(printer, node);
        break;
    case IRK_LOCATION_UNKNOWN:
        irk_print_text(printer, "unknown");
        break;
    default:
        irk_print_entry(printer, node->id, IRK_TYPE_ALWAYS);
        break;
    }
}

void irk_print_affine_body(irk_printer *printer, irk_attribute map_or_set) {
    irk_string body = irk_attribute_string(printer->module, map_or_set);
    irk_string_split(&body, '<');
    body.size -= body.size != 0;
    irk_print_string(printer, body);
}

typedef struct {
    irk_printer *printer;
    irk_op op;
    uint32_t first_dimension;
    uint32_t first_symbol;
} map_operands;

static void print_map_operand(void *user, irk_affine_term input) {
    const map_operands *operands = user;
    bool is_symbol = input.kind == IRK_AFFINE_SYMBOL;
    uint32_t first = is_symbol ? operands->first_symbol : operands->first_dimension;
    irk_print_text(operands->printer, is_symbol ? "symbol(" : "");
    irk_print_value(operands->printer, irk_op_operand(operands->op, first + (uint32_t)input.left));
    irk_print_text(operands->printer, is_symbol ? ")" : "");
}

void irk_print_affine_map_of_operands(irk_printer *printer, irk_attribute map, irk_op op,
                                      uint32_t first_operand) {
    irk_affine parts = irk_affine_of(printer->module, map);
    map_operands operands = {printer, op, first_operand, first_operand + parts.dimension_count};
    for (uint32_t i = 0; i < parts.result_count; i++) {
        irk_print_comma(printer, i);
        irk_affine_spell_result(&parts, i, &printer->out, print_map_operand, &operands);
    }
}
