/* The attributes of VHLO that are spelled as builtin ones, and its function type. */
#include "dialects/vhlo/values.h"
#include "ir/text/entry_syntax.h"

enum {
    TYPE,
    VALUE
};
enum {
    INPUTS,
    OUTPUTS
};

/* `<4 : i32>` and `<dense<[1, 2]> : tensor<2xi32>>` */
static bool parse_builtin(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_module *module = parser->module;
    irk_expect(parser, '<');
    const irk_node *own =
        irk_resolve(module, irk_vhlo_counterpart(module, IRK_TO_VHLO, irk_parse_attribute(parser).id));
    values[TYPE] = irk_node_attribute(own, TYPE).id;
    values[VALUE] = irk_node_attribute(own, VALUE).id;
    return own->definition == definition && irk_expect(parser, '>');
}

static bool print_builtin(irk_printer *printer, const irk_node *node) {
    irk_attribute value = {irk_vhlo_counterpart(printer->module, IRK_FROM_VHLO, node->id)};
    irk_print_char(printer, '<');
    irk_print_attribute(printer, value);
    irk_print_char(printer, '>');
    return value.id != 0;
}

/* `<1.0 : !vhlo.f32_v1>`. The literal can be read only once its type is known. */
static bool parse_float(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '<');
    const char *literal = parser->at;
    irk_parse_attribute_of_type(parser, irk_float_type(parser->module, IRK_F64));
    irk_expect(parser, ':');
    values[TYPE] = irk_parse_parameter(parser, definition, TYPE);
    const char *end = parser->at;
    irk_parser_rewind(parser, literal);
    irk_type type = irk_builtin_equivalent(parser->module, (irk_type){values[TYPE]});
    const irk_node *number = irk_attribute_node(parser->module, irk_parse_attribute_of_type(parser, type));
    irk_parser_rewind(parser, end);
    values[VALUE] = irk_number_value(parser->module, number->numbers[0]);
    return number->kind == IRK_ATTRIBUTE_FLOAT && type.id != values[TYPE] && irk_expect(parser, '>');
}

static bool print_float(irk_printer *printer, const irk_node *node) {
    irk_attribute number = {irk_vhlo_counterpart(printer->module, IRK_FROM_VHLO, node->id)};
    irk_print_char(printer, '<');
    irk_print_attribute_without_type(printer, number);
    irk_print_text(printer, " : ");
    irk_print_parameter(printer, node, TYPE);
    irk_print_char(printer, '>');
    return number.id != 0;
}

/* An empty list is `()`. */
static irk_entry parse_types(irk_parser *parser, const irk_entry_definition *definition, uint32_t position) {
    if (irk_accept(parser, '(')) {
        irk_expect(parser, ')');
        return 0;
    }
    return irk_parse_parameter(parser, definition, position);
}

static void print_types(irk_printer *printer, const irk_node *node, uint32_t position) {
    irk_print_text(printer, node->children[position] ? "" : "()");
    irk_print_parameter(printer, node, position);
}

/* `<(inputs) -> outputs>` */
static bool parse_function(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '<');
    irk_expect(parser, '(');
    values[INPUTS] = parse_types(parser, definition, INPUTS);
    irk_expect(parser, ')');
    irk_expect_word(parser, "->");
    values[OUTPUTS] = parse_types(parser, definition, OUTPUTS);
    return irk_expect(parser, '>');
}

static bool print_function(irk_printer *printer, const irk_node *node) {
    irk_print_text(printer, "<(");
    print_types(printer, node, INPUTS);
    irk_print_text(printer, ") -> ");
    print_types(printer, node, OUTPUTS);
    irk_print_char(printer, '>');
    return true;
}

static const irk_entry_hooks entries[] = {
    {"#vhlo.float_v1", IRK_ENTRY_SYNTAX(parse_float, print_float)},
    {"#vhlo.integer_v1", IRK_ENTRY_SYNTAX(parse_builtin, print_builtin)},
    {"#vhlo.tensor_v1", IRK_ENTRY_SYNTAX(parse_builtin, print_builtin)},
    {"!vhlo.func_v1", IRK_ENTRY_SYNTAX(parse_function, print_function)},
};

const irk_hook_table irk_vhlo_entries = {IRK_ENTRY_HOOKS(entries)};
