/* The types and attributes of xegpu whose syntax no format can express. */
#include "ir/text/entry_syntax.h"

enum {
    SHAPE,
    ELEMENT,
    ENCODING,
    LAYOUT,
};

static bool has_only_defaults(const irk_node *node) {
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (node->children[i]) {
            return false;
        }
    }
    return true;
}

/* `<8x16xf32, encoding, layout>`; the last two are optional, and may come in either order. */
static bool parse_descriptor(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '<');
    values[SHAPE] = irk_parse_parameter(parser, definition, SHAPE);
    values[ELEMENT] = irk_parse_type(parser).id;
    while (irk_accept(parser, ',')) {
        const char *place = parser->at;
        const irk_node *node = irk_attribute_node(parser->module, irk_parse_attribute(parser));
        bool is_block = irk_node_is(node, "#xegpu.block_tdesc_attr");
        if (is_block || irk_node_is(node, "#xegpu.scatter_tdesc_attr")) {
            values[ENCODING] = is_block && has_only_defaults(node) ? 0 : node->id;
        } else if (irk_node_is(node, "#xegpu.layout")) {
            values[LAYOUT] = node->id;
        } else {
            irk_parser_error(parser, place,
                             "expected #xegpu.layout, #xegpu.block_tdesc_attr or #xegpu.scatter_tdesc_attr");
        }
    }
    return irk_expect(parser, '>');
}

static bool print_descriptor(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '<');
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (node->children[i]) {
            irk_print_comma(printer, i >= ENCODING);
            irk_print_parameter(printer, node, i);
        }
    }
    irk_print_char(printer, '>');
    return true;
}

/* `<stride = [1, 16], block = [16, 16]>`, which is a dictionary. */
static bool parse_memory_layout(irk_parser *parser, const irk_entry_definition *definition,
                                irk_entry *values) {
    (void)definition;
    irk_named_attribute_vector entries = {0};
    irk_expect(parser, '<');
    const char *place = parser->at;
    do {
        irk_named_attribute entry = {.name = irk_parse_identifier(parser)};
        irk_expect(parser, '=');
        entry.value = irk_parse_attribute(parser);
        (void)irk_parser_push(parser, &entries, entry);
    } while (irk_accept(parser, ','));
    if (irk_expect(parser, '>')) {
        irk_attribute dictionary = irk_dictionary_attribute(parser->module, entries.items, entries.count);
        if (irk_attribute_count(parser->module, dictionary) != entries.count &&
            irk_module_status(parser->module) == IRK_OK) {
            irk_parser_error(parser, place, "a name may stand here only once");
        }
        values[0] = dictionary.id;
    }
    irk_vector_free(parser->context, &entries);
    return irk_parser_ok(parser);
}

static bool print_memory_layout(irk_printer *printer, const irk_node *node) {
    irk_attribute dictionary = irk_node_attribute(node, 0);
    irk_print_char(printer, '<');
    for (uint32_t i = 0; i < irk_attribute_count(printer->module, dictionary); i++) {
        irk_named_attribute entry = irk_dictionary_entry(printer->module, dictionary, i);
        irk_print_comma(printer, i);
        irk_print_string(printer, entry.name);
        irk_print_text(printer, " = ");
        irk_print_attribute(printer, entry.value);
    }
    irk_print_char(printer, '>');
    return true;
}

static const irk_entry_hooks entries[] = {
    {"!xegpu.tensor_desc", IRK_ENTRY_SYNTAX(parse_descriptor, print_descriptor)},
    {"#xegpu.mem_layout", IRK_ENTRY_SYNTAX(parse_memory_layout, print_memory_layout)},
};

const irk_hook_table irk_xegpu_entries = {IRK_ENTRY_HOOKS(entries)};
