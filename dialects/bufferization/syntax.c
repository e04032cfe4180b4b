/* Before release 20, the text of a conversion between a tensor and a memref has only the memref's type. */
#include "ir/entries/type.h"
#include "ir/text/format/form.h"

/* None if the type is no memref. */
static irk_type tensor_of(irk_module *module, irk_type memref) {
    const irk_node *node = irk_type_node(module, memref);
    irk_type element = irk_type_element(module, memref);
    if (node->kind == IRK_TYPE_MEMREF) {
        return irk_tensor_type(module, node->numbers, node->number_count, element, (irk_attribute){0});
    }
    return node->kind == IRK_TYPE_UNRANKED_MEMREF ? irk_unranked_tensor_type(module, element) : (irk_type){0};
}

static void parse_memref_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    irk_type memref = irk_parse_type(parser);
    irk_type tensor = tensor_of(parser->module, memref);
    if (!tensor.id) {
        irk_parser_error(parser, place, "expected a memref type");
    }
    irk_form_add_type(reader, arguments[0], memref);
    irk_form_add_type(reader, arguments[1], tensor);
}

static bool print_memref_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type tensor = tensor_of(writer->module, irk_form_type(writer, arguments[0], 0));
    irk_form_print_types(writer, arguments[0]);
    return tensor.id && irk_form_has_type(writer, arguments[1], tensor);
}

static const irk_directive directives[] = {
    {"MemRefType", "tt", .parse = parse_memref_type, .print = print_memref_type},
};

const irk_hook_table irk_bufferization_syntax = {IRK_DIRECTIVES(directives)};
