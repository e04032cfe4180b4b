/* The lists of a data layout: `<key = value, ...>`, in which each pair is a #dlti.dl_entry. */
#include "ir/text/entry_syntax.h"

enum {
    RELEASE_WITH_PAIRS = 20,
};

static irk_entry parse_item(irk_parser *parser) {
    irk_attribute key = irk_peek(parser) == '"'
                            ? irk_string_attribute(parser->module, irk_parse_string(parser))
                            : irk_parse_attribute(parser);
    if (!irk_accept(parser, '=')) {
        return key.id;
    }
    irk_attribute value = irk_parse_attribute(parser);
    return irk_parser_ok(parser) ? IRK_BUILD_ENTRY(parser->module, "#dlti.dl_entry", key.id, value.id) : 0;
}

static bool parse_list(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    (void)definition;
    irk_index_vector items = {0};
    irk_expect(parser, '<');
    for (bool has_more = irk_peek(parser) != '>'; has_more; has_more = irk_accept(parser, ',')) {
        const char *place = parser->at;
        irk_entry item = parse_item(parser);
        if (!irk_node_is_foreign(irk_resolve(parser->module, item))) {
            irk_parser_error(parser, place, "expected 'key = value' or a #dlti.dl_entry");
        }
        (void)irk_parser_push(parser, &items, item);
    }
    values[0] = irk_list_value(parser->module, items.items, items.count);
    irk_vector_free(parser->context, &items);
    return irk_expect(parser, '>');
}

static bool print_list(irk_printer *printer, const irk_node *node) {
    const irk_node *items = irk_node_child(printer->module, node, 0);
    bool has_pairs = irk_module_likely_release(printer->module) >= RELEASE_WITH_PAIRS;
    irk_print_char(printer, '<');
    for (uint32_t i = 0; i < items->child_count; i++) {
        const irk_node *item = irk_node_child(printer->module, items, i);
        irk_print_comma(printer, i);
        if (has_pairs && irk_node_is(item, "#dlti.dl_entry")) {
            irk_print_parameter(printer, item, 0);
            irk_print_text(printer, " = ");
            irk_print_parameter(printer, item, 1);
        } else {
            irk_print_attribute(printer, (irk_attribute){item->id});
        }
    }
    irk_print_char(printer, '>');
    return true;
}

static const irk_entry_syntax list = {.parse = parse_list, .print = print_list};

static uint32_t index_width(irk_module *module, irk_attribute layout) {
    const irk_node *items = irk_parameter_of(module, irk_attribute_node(module, layout), "entries");
    for (uint32_t i = 0; i < items->child_count; i++) {
        const irk_node *item = irk_node_child(module, items, i);
        irk_attribute key = {irk_parameter_of(module, item, "key")->id};
        irk_attribute value = {irk_parameter_of(module, item, "value")->id};
        if (irk_attribute_kind(module, key) == IRK_ATTRIBUTE_TYPE &&
            irk_type_kind(module, irk_attribute_type(module, key)) == IRK_TYPE_INDEX) {
            return (uint32_t)IRK_MIN((uint64_t)irk_attribute_integer(module, value), UINT32_MAX);
        }
    }
    return 0;
}

static const irk_entry_hooks entries[] = {
    {"#dlti.dl_spec", .index_width = index_width, .syntax = &list},
    {"#dlti.map", .syntax = &list},
    {"#dlti.target_device_spec", .syntax = &list},
    {"#dlti.target_system_spec", .syntax = &list},
};

const irk_hook_table irk_dlti_entries = {IRK_ENTRY_HOOKS(entries)};
