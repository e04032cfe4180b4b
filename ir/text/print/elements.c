/* Dense arrays, and dense and sparse elements. */
#include "ir/text/print/internal.h"

enum {
    MOST_SPELLED_ELEMENTS = 100,
};

static void print_scalar(irk_printer *printer, const irk_node *type, irk_string bits) {
    if (type->kind == IRK_TYPE_INTEGER && type->numbers[0] == 1) {
        irk_print_text(printer, bits.data[0] ? "true" : "false");
    } else {
        irk_print_number(printer, type, bits);
    }
}

void irk_print_dense_array(irk_printer *printer, const irk_node *node) {
    irk_type element = irk_node_type(node, 0);
    size_t size = irk_element_size(printer->module, element);
    irk_print_text(printer, "array<");
    irk_print_type(printer, element);
    for (size_t at = 0; size && at + size <= node->bytes.size; at += size) {
        irk_print_text(printer, at ? ", " : ": ");
        print_scalar(printer, irk_type_node(printer->module, element),
                     (irk_string){node->bytes.data + at, size});
    }
    irk_print_char(printer, '>');
}

/* What all elements of a constant have in common. */
typedef struct {
    const irk_node *node;
    const irk_node *type;
    size_t size;
    bool are_bits;
} element_list;

static element_list elements_of(irk_module *module, const irk_node *node) {
    irk_type element = irk_type_element(module, irk_node_type(node, 0));
    return (element_list){node, irk_type_node(module, element), irk_element_size(module, element),
                          irk_type_width(module, element) == 1};
}

static void print_element(irk_printer *printer, const element_list *list, uint64_t position) {
    irk_module *module = printer->module;
    if (list->node->kind == IRK_ATTRIBUTE_DENSE_STRINGS) {
        irk_print_quoted(printer, irk_node_child(module, list->node, (uint32_t)position + 1)->bytes);
        return;
    }
    if (list->are_bits) {
        char bit = 0;
        irk_dense_element(module, list->node, position, &bit);
        print_scalar(printer, list->type, (irk_string){&bit, 1});
        return;
    }
    size_t size = list->size;
    const char *bits = list->node->bytes.data + position * size;
    if (list->type->kind != IRK_TYPE_COMPLEX) {
        print_scalar(printer, list->type, (irk_string){bits, size});
        return;
    }
    for (size_t part = 0; part < 2; part++) {
        irk_print_char(printer, part ? ',' : '(');
        print_scalar(printer, irk_node_child(module, list->type, 0),
                     (irk_string){bits + part * size / 2, size / 2});
    }
    irk_print_char(printer, ')');
}

/* A bracket for each row, of any depth, that starts at this position. */
static void print_brackets(irk_printer *printer, const irk_node *type, int64_t position, char bracket) {
    for (uint32_t i = type->number_count; i-- > 0 && position % type->numbers[i] == 0;) {
        irk_print_char(printer, bracket);
        position /= type->numbers[i];
    }
}

static void print_rows(irk_printer *printer, const element_list *list, int64_t count) {
    const irk_node *shape = irk_type_shape(printer->module, irk_node_type(list->node, 0));
    int64_t row_size = shape->number_count ? shape->numbers[shape->number_count - 1] : 1;
    for (int64_t start = 0; start < count && !printer->out.failed; start += row_size) {
        irk_print_comma(printer, (uint64_t)start);
        print_brackets(printer, shape, start, '[');
        for (int64_t i = 0; i < row_size; i++) {
            irk_print_comma(printer, (uint64_t)i);
            print_element(printer, list, (uint64_t)(start + i));
        }
        print_brackets(printer, shape, start + row_size, ']');
    }
}

static int64_t element_count(irk_module *module, const irk_node *node) {
    return irk_type_element_count(module, irk_node_type(node, 0));
}

static bool is_dense(const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS || node->kind == IRK_ATTRIBUTE_DENSE_STRINGS;
}

static bool is_splat(irk_module *module, const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_DENSE_STRINGS ? node->child_count == 2
                                                     : irk_dense_is_splat(module, node);
}

static bool is_elided(const irk_printer *printer, const irk_node *node) {
    return is_dense(node) &&
           (uint64_t)element_count(printer->module, node) > printer->tables->elision.most_elements &&
           !is_splat(printer->module, node);
}

typedef enum {
    AS_LIST,
    AS_STORED,
    AS_BYTES,
} literal_style;

bool irk_prints_for_later_release(const irk_printer *printer) {
    const irk_module *module = printer->module;
    bool is_later = module->provenance.exact > IRK_NEWEST_RELEASE;
    for (uint32_t i = 0; i < irk_registry_count(&module->kinds) && !is_later; i++) {
        const irk_op_definition *row = irk_op_kind_at(module, i)->definition;
        is_later = row && row->has_later_readers;
    }
    return is_later;
}

/* In hex, i1 has a bit for each element up to release 22 and a byte after it, and neither reads the other.
 * Both read a list, so generic text that may be for either has that. */
static literal_style hex_style(const irk_printer *printer, const irk_node *node) {
    irk_module *module = printer->module;
    if (irk_type_width(module, irk_type_element(module, irk_node_type(node, 0))) != 1 ||
        !irk_prints_for_later_release(printer)) {
        return AS_STORED;
    }
    bool may_be_for_either = module->provenance.exact <= IRK_NEWEST_RELEASE &&
                             (!module->file.data || !irk_file_may_be_later(&module->file));
    return may_be_for_either && (printer->tables->flags & IRK_PRINT_GENERIC) ? AS_LIST : AS_BYTES;
}

static void print_literal(irk_printer *printer, const irk_node *node, bool may_be_hex) {
    irk_module *module = printer->module;
    bool are_strings = node->kind == IRK_ATTRIBUTE_DENSE_STRINGS;
    int64_t count = element_count(module, node);
    literal_style style =
        !are_strings && may_be_hex && count > MOST_SPELLED_ELEMENTS ? hex_style(printer, node) : AS_LIST;
    element_list list = elements_of(module, node);
    if (is_splat(module, node)) {
        print_element(printer, &list, 0);
    } else if (style != AS_LIST) {
        irk_print_text(printer, "\"0x");
        if (style == AS_STORED) {
            irk_print_hex_later(printer, &node->bytes);
        }
        for (int64_t i = 0; style == AS_BYTES && i < count; i++) {
            irk_print_text(printer,
                           ((unsigned)(uint8_t)node->bytes.data[i / 8] >> (i % 8)) & 1U ? "01" : "00");
        }
        irk_print_char(printer, '"');
    } else {
        print_rows(printer, &list, count);
    }
}

void irk_print_elements(irk_printer *printer, const irk_node *node) {
    const irk_node *indices = irk_node_child(printer->module, node, 1);
    const irk_node *values = irk_node_child(printer->module, node, 2);
    if (is_dense(node) ? is_elided(printer, node)
                       : is_elided(printer, indices) || is_elided(printer, values)) {
        irk_print_text(printer, "dense_resource<__elided__>");
        return;
    }
    irk_print_text(printer, is_dense(node) ? "dense<" : "sparse<");
    if (is_dense(node)) {
        print_literal(printer, node, true);
    } else if (is_dense(indices) && is_dense(values) && element_count(printer->module, indices) != 0) {
        print_literal(printer, indices, false);
        irk_print_text(printer, ", ");
        print_literal(printer, values, true);
    }
    irk_print_char(printer, '>');
}
