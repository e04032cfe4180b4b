#include "dialects/common/clauses.h"
#include "ir/entries/parameters.h"
#include "ir/text/format/function.h"

/* The type that the initial value of a variable has: an array's is a tensor. */
static irk_type initial_type(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    if (!irk_node_is(node, "!emitc.array")) {
        return type;
    }
    const irk_node *shape = irk_parameter_of(module, node, "shape");
    return irk_tensor_type(module, shape->numbers, shape->number_count,
                           (irk_type){irk_parameter_of(module, node, "elementType")->id}, (irk_attribute){0});
}

/* `type = value`; the value is optional. */
static void parse_variable_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type type = irk_parse_type(parser);
    irk_form_set_slot(reader, arguments[0], irk_type_attribute(parser->module, type));
    if (irk_accept(parser, '=')) {
        irk_form_set_slot(reader, arguments[1],
                          irk_parse_attribute_of_type(parser, initial_type(parser->module, type)));
    }
}

static bool print_variable_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_module *module = writer->module;
    irk_type type = irk_attribute_type(module, irk_form_slot(writer, arguments[0]));
    irk_attribute value = irk_form_slot(writer, arguments[1]);
    irk_print_type(writer->printer, type);
    if (!value.id) {
        return true;
    }
    irk_print_text(writer->printer, " = ");
    irk_print_attribute_without_type(writer->printer, value);
    return irk_node_is(irk_attribute_node(module, value), "#emitc.opaque") ||
           irk_type_equal(module, irk_attribute_type(module, value), initial_type(module, type));
}

/* `"file"`, or `<"file">` for a standard one. */
static void parse_header(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    bool is_standard = irk_accept(parser, '<');
    irk_form_parse_slot(reader, arguments[0]);
    if (is_standard && irk_expect(parser, '>')) {
        irk_form_set_slot(reader, arguments[1], irk_unit_attribute(parser->module));
    }
}

static bool print_header(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool is_standard = irk_form_slot(writer, arguments[1]).id != 0;
    irk_print_text(writer->printer, is_standard ? "<" : "");
    bool fits = irk_form_print_slot(writer, arguments[0]);
    irk_print_text(writer->printer, is_standard ? ">" : "");
    return fits;
}

static void parse_variable(irk_form_reader *reader, irk_directive_arguments arguments) {
    (void)arguments;
    irk_parse_variable(reader->parser, (irk_type){0});
}

static bool print_variable(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_block body = irk_op_entry_block(writer->op, 0);
    if (irk_block_argument_count(body) != 1 ||
        !irk_argument_has_type(body, 0, irk_form_type(writer, arguments[0], 0))) {
        return false;
    }
    irk_print_value(writer->printer, irk_block_argument(body, 0));
    return true;
}

/* `: type {...}`, behind that variable; the type is left out if it is index. */
static void parse_loop(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type type = irk_accept(parser, ':') ? irk_parse_type(parser) : irk_index_type(parser->module);
    irk_form_add_type(reader, arguments[0], type);
    if (irk_parser_ok(parser)) {
        parser->state->arguments.items[0].type = type;
        irk_parse_named_region(parser, arguments[1]->position);
    }
}

static bool print_loop(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (!irk_form_has_type(writer, arguments[0], irk_index_type(writer->module))) {
        irk_print_text(writer->printer, " : ");
        irk_form_print_types(writer, arguments[0]);
        irk_print_char(writer->printer, ' ');
    }
    irk_form_print_region(writer, irk_op_region(writer->op, arguments[1]->position),
                          IRK_OMIT_ENTRY_ARGUMENTS);
    return true;
}

/* A region whose arguments have the names of the operands. */
static void parse_expression(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_op_state *state = parser->state;
    irk_span names = reader->names[arguments[1]->position];
    irk_span types = reader->types[arguments[1]->position];
    if (names.count != types.count) {
        irk_parser_error(parser, state->place, "there are %u operands, but %u types for them", names.count,
                         types.count);
    }
    for (uint32_t i = 0; i < names.count && irk_parser_ok(parser); i++) {
        irk_argument_name argument = {.name = state->names.items[names.start + i],
                                      .type = state->types.items[types.start + i]};
        (void)irk_parser_push(parser, &state->arguments, argument);
    }
    irk_parse_named_region(parser, arguments[0]->position);
}

static bool has_distinct_operands(const irk_form_writer *writer) {
    irk_context *context = writer->module->context;
    irk_map seen = {0};
    bool fits = true;
    for (uint32_t i = 0; i < irk_op_operand_count(writer->op) && fits; i++) {
        uint64_t key = IRK_HANDLE_KEY(irk_op_operand(writer->op, i));
        fits = !irk_map_get(&seen, key);
        writer->printer->out.failed |= !irk_map_set(context, &seen, key, 1);
    }
    irk_map_free(context, &seen);
    return fits;
}

static bool print_expression(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_region body = irk_op_region(writer->op, arguments[0]->position);
    irk_span operands = writer->groups[arguments[1]->position];
    if (!irk_named_region_fits(body, operands.count) || !has_distinct_operands(writer) ||
        !irk_arguments_are_like(irk_region_first_block(body), 0, writer->op, operands)) {
        return false;
    }
    irk_print_region(writer->printer, body, IRK_OMIT_ENTRY_ARGUMENTS | IRK_SHADOW_OPERANDS);
    return true;
}

/* As other functions, but its visibility is no inherent attribute. */
static void parse_function(irk_parser *parser) {
    if (irk_name_list_has(IRK_VISIBILITIES, irk_peek_identifier(parser))) {
        irk_set_parsed_attribute(parser, "sym_visibility",
                                 irk_string_attribute(parser->module, irk_parse_identifier(parser)));
    }
    irk_set_parsed_attribute(parser, "function_type",
                             irk_type_attribute(parser->module, irk_parse_signature(parser, NULL)));
    irk_parse_attributes_with_keyword(parser);
    irk_parse_function_body(parser);
}

static bool print_function(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_type type = irk_attribute_type(writer->module, irk_op_attribute(writer->op, "function_type"));
    const irk_node *visibility =
        irk_attribute_node(writer->module, irk_op_attribute(writer->op, "sym_visibility"));
    if (!irk_signature_fits(writer->op, type, 0) ||
        (visibility->id && !(visibility->kind == IRK_ATTRIBUTE_STRING &&
                             irk_name_list_has(IRK_VISIBILITIES, visibility->bytes)))) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_string(printer, visibility->bytes);
    irk_print_text(printer, visibility->id ? " " : "");
    irk_print_signature(printer, writer->op, type, false);
    irk_print_attributes_except(writer, " attributes ",
                                "sym_name,sym_visibility,function_type,arg_attrs,res_attrs");
    irk_print_function_body(printer, writer->op);
    return true;
}

static const irk_op_hooks forms[] = {
    {"func", .parse = parse_function, .print = print_function},
};

static const irk_directive directives[] = {
    {"EmitCFieldOpTypeAndInitialValue", "ss", .parse = parse_variable_type, .print = print_variable_type},
    {"EmitCGlobalOpTypeAndInitialValue", "ss", .parse = parse_variable_type, .print = print_variable_type},
    {"Expression", "ro", .parse = parse_expression, .print = print_expression},
    {"Header", "ss", .parse = parse_header, .print = print_header},
    {"Loop", "tr", .parse = parse_loop, .print = print_loop},
    {"Variable", "o", .parse = parse_variable, .print = print_variable},
};

const irk_hook_table irk_emitc_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
