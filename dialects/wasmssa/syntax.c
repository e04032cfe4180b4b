#include "ir/entries/parameters.h"
#include "ir/text/format/function.h"
#include "ir/text/format/pieces.h"

/* The arguments of the directive for a signature. */
enum {
    TYPE,
    ARGUMENT_ATTRIBUTES,
    RESULT_ATTRIBUTES,
};

static irk_type local_of(irk_module *module, irk_type type) {
    return (irk_type){IRK_BUILD_ENTRY(module, "!wasmssa.local", type.id)};
}

static irk_type held_by(irk_module *module, irk_type local) {
    const irk_node *node = irk_type_node(module, local);
    return irk_node_is(node, "!wasmssa.local") ? irk_node_type(node, 0) : (irk_type){0};
}

/* None unless it is a function type and `change` gives a type for each input. */
static irk_type with_inputs_changed(irk_module *module, irk_type function,
                                    irk_type (*change)(irk_module *, irk_type)) {
    const irk_node *node = irk_type_node(module, function);
    uint32_t input_count = irk_type_input_count(module, function);
    irk_type_vector types = {0};
    if (!input_count || !irk_vector_resize(module->context, &types, node->child_count)) {
        return input_count ? (irk_type){0} : function;
    }
    for (uint32_t i = 0; i < types.count; i++) {
        types.items[i] = i < input_count ? change(module, irk_node_type(node, i)) : irk_node_type(node, i);
    }
    function = irk_function_type(module, types.items, input_count, types.items + input_count,
                                 types.count - input_count);
    irk_vector_free(module->context, &types);
    return function;
}

/* The arguments are locals, and the function's type has what they hold. */
static void parse_signature(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    irk_function_signature signature = irk_parse_nameless_signature(parser, NULL);
    irk_type type = with_inputs_changed(parser->module, signature.type, held_by);
    if (!type.id) {
        irk_parser_error(parser, place,
                         "expected a type such as !wasmssa<local ref to i32> for each argument");
    }
    irk_form_set_slot(reader, arguments[TYPE], irk_type_attribute(parser->module, type));
    parser->state->slots[arguments[ARGUMENT_ATTRIBUTES]->position] = signature.argument_attributes;
    parser->state->slots[arguments[RESULT_ATTRIBUTES]->position] = signature.result_attributes;
}

static bool print_signature(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_module *module = writer->module;
    irk_function_signature signature = {
        with_inputs_changed(module, irk_attribute_type(module, irk_form_slot(writer, arguments[TYPE])),
                            local_of),
        irk_form_slot(writer, arguments[ARGUMENT_ATTRIBUTES]),
        irk_form_slot(writer, arguments[RESULT_ATTRIBUTES])};
    irk_block entry = irk_op_entry_block(writer->op, 0);
    if (!irk_nameless_signature_fits(module, signature, entry, 0)) {
        return false;
    }
    irk_print_nameless_signature(writer->printer, signature, entry, false);
    return true;
}

/* mlir-opt prints the keyword as the string "else ". */
static void parse_else(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (irk_accept_word(parser, "else") || irk_accept_word(parser, "\"else \"")) {
        irk_parse_region(parser, arguments[0]->position, NULL, 0);
    }
}

static bool print_else(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_block entry = irk_op_entry_block(writer->op, arguments[0]->position);
    if (entry.index) {
        irk_print_text(writer->printer, "else ");
        irk_form_print_region(writer, irk_block_region(entry), 0);
    }
    return true;
}

static const irk_directive directives[] = {
    {"Body", "r", .parse = irk_parse_optional_body, .print = irk_print_optional_body},
    {"ElseRegion", "r", .parse = parse_else, .print = print_else},
    {"LocalSignature", "sss", .parse = parse_signature, .print = print_signature},
};

const irk_hook_table irk_wasmssa_syntax = {IRK_DIRECTIVES(directives)};
