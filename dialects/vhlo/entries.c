/* The attributes of VHLO that are spelled as builtin ones, and its function type. */
#include "ir/text/entry_syntax.h"

enum {
    TYPE,
    VALUE
};
enum {
    INPUTS,
    OUTPUTS
};

/* The reverse of irk_builtin_equivalent; none if VHLO has no such type. */
static irk_type own_scalar(irk_module *module, irk_type builtin) {
    irk_buffer name = {.context = module->context};
    irk_buffer_append_text(&name, "!vhlo.");
    if (irk_type_is_integer(module, builtin, 1)) {
        irk_buffer_append_text(&name, "bool");
    } else if (irk_type_equal(module, builtin, irk_float_type(module, IRK_TF32))) {
        irk_buffer_append_text(&name, "tf31");
    } else {
        irk_spell_entry(module, builtin.id, &name);
    }
    irk_buffer_append_text(&name, "_v1");
    const irk_entry_definition *own = irk_entry_definition_find(module->context, irk_buffer_string(&name));
    irk_buffer_free(&name);
    return (irk_type){own && own->builtin_type ? irk_entry_build(module, own, NULL) : 0};
}

/* None unless the number has the type of one of this kind. */
static irk_attribute builtin_number(irk_module *module, const irk_node *node, bool is_float) {
    irk_type type = irk_builtin_equivalent(module, irk_node_type(node, TYPE));
    uint64_t bits = (uint64_t)irk_number_at(module, node, VALUE);
    return (irk_type_kind(module, type) == IRK_TYPE_FLOAT) == is_float
               ? irk_bits_attribute(module, type, &bits, 1)
               : (irk_attribute){0};
}

/* `<4 : i32>` */
static bool parse_integer(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    (void)definition;
    irk_expect(parser, '<');
    const irk_node *number = irk_attribute_node(parser->module, irk_parse_attribute(parser));
    if (number->kind != IRK_ATTRIBUTE_INTEGER) {
        return false;
    }
    values[TYPE] = own_scalar(parser->module, irk_node_type(number, 0)).id;
    values[VALUE] = irk_number_value(parser->module, number->numbers[0]);
    return values[TYPE] && irk_expect(parser, '>');
}

static bool print_builtin(irk_printer *printer, irk_attribute value) {
    irk_print_char(printer, '<');
    irk_print_attribute(printer, value);
    irk_print_char(printer, '>');
    return value.id != 0;
}

static bool print_integer(irk_printer *printer, const irk_node *node) {
    return print_builtin(printer, builtin_number(printer->module, node, false));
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
    irk_attribute number = builtin_number(printer->module, node, true);
    irk_print_char(printer, '<');
    irk_print_attribute_without_type(printer, number);
    irk_print_text(printer, " : ");
    irk_print_parameter(printer, node, TYPE);
    irk_print_char(printer, '>');
    return number.id != 0;
}

static irk_type own_tensor(irk_module *module, const irk_node *builtin) {
    const irk_node *element = irk_node_child(module, builtin, 0);
    bool is_complex = element->kind == IRK_TYPE_COMPLEX;
    irk_entry scalar =
        own_scalar(module, is_complex ? irk_node_type(element, 0) : (irk_type){element->id}).id;
    if (!scalar || builtin->kind != IRK_TYPE_TENSOR || irk_node_attribute(builtin, 1).id) {
        return (irk_type){0};
    }
    irk_entry shape = irk_numbers_value(module, builtin->numbers, builtin->number_count);
    return (irk_type){
        IRK_BUILD_ENTRY(module, "!vhlo.tensor_v1", shape,
                        is_complex ? IRK_BUILD_ENTRY(module, "!vhlo.complex_v1", scalar) : scalar)};
}

static irk_type builtin_tensor(irk_module *module, const irk_node *tensor) {
    if (!irk_node_is(tensor, "!vhlo.tensor_v1") || irk_parameter_of(module, tensor, "encoding")->id) {
        return (irk_type){0};
    }
    const irk_node *shape = irk_parameter_of(module, tensor, "shape");
    const irk_node *element = irk_parameter_of(module, tensor, "elementType");
    irk_type scalar =
        irk_node_is(element, "!vhlo.complex_v1")
            ? irk_complex_type(module, irk_builtin_equivalent(module, irk_node_type(element, 0)))
            : irk_builtin_equivalent(module, (irk_type){element->id});
    return irk_tensor_type(module, shape->numbers, shape->number_count, scalar, (irk_attribute){0});
}

/* Some producers give each boolean a byte, where builtin elements pack eight. */
static irk_attribute builtin_elements(irk_module *module, irk_type type, irk_string bytes) {
    bool is_boolean = irk_type_is_integer(module, irk_type_element(module, type), 1);
    if (!is_boolean || bytes.size < 2 || (int64_t)bytes.size != irk_type_element_count(module, type)) {
        return irk_dense_elements_attribute(module, type, bytes);
    }
    size_t size = (bytes.size + 7) / 8;
    uint8_t *packed = irk_allocate(module->context, size, 1);
    for (size_t i = 0; i < bytes.size && packed; i++) {
        packed[i / 8] |= (uint8_t)((unsigned)(bytes.data[i] != 0) << (i % 8));
    }
    irk_attribute elements =
        packed ? irk_dense_elements_attribute(module, type, (irk_string){(const char *)packed, size})
               : (irk_attribute){0};
    irk_free(module->context, packed);
    return elements;
}

/* `<dense<[1, 2]> : tensor<2xi32>>` */
static bool parse_tensor(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    (void)definition;
    irk_module *module = parser->module;
    irk_expect(parser, '<');
    const irk_node *elements = irk_attribute_node(module, irk_parse_attribute(parser));
    if (elements->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS) {
        return false;
    }
    values[TYPE] = own_tensor(module, irk_node_child(module, elements, 0)).id;
    values[VALUE] = irk_blob_value(module, elements->bytes);
    return values[TYPE] && irk_expect(parser, '>');
}

static bool print_tensor(irk_printer *printer, const irk_node *node) {
    irk_module *module = printer->module;
    irk_type type = builtin_tensor(module, irk_node_child(module, node, TYPE));
    return print_builtin(printer, builtin_elements(module, type, irk_string_at(module, node, VALUE)));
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
    {"#vhlo.integer_v1", IRK_ENTRY_SYNTAX(parse_integer, print_integer)},
    {"#vhlo.tensor_v1", IRK_ENTRY_SYNTAX(parse_tensor, print_tensor)},
    {"!vhlo.func_v1", IRK_ENTRY_SYNTAX(parse_function, print_function)},
};

const irk_hook_table irk_vhlo_entries = {IRK_ENTRY_HOOKS(entries)};
