#include "ir/entries/parameters.h"
#include "ir/text/format/pieces.h"

enum {
    DEPENDENCIES,
    VALUES,
};

/* The `T` of an `!async.value<T>`; none for another type. */
static irk_type awaited_type(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    return (irk_type){irk_node_is(node, "!async.value") ? irk_parameter_of(module, node, "valueType")->id
                                                        : 0};
}

static void parse_awaited(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_type type = irk_parse_type(reader->parser);
    irk_type result = awaited_type(reader->parser->module, type);
    irk_form_add_type(reader, arguments[0], type);
    if (result.id) {
        irk_form_add_type(reader, arguments[1], result);
    }
}

static bool print_awaited(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type result = awaited_type(writer->module, irk_form_type(writer, arguments[0], 0));
    irk_form_print_types(writer, arguments[0]);
    return irk_form_count(writer, arguments[1]) == (result.id != 0) &&
           irk_form_has_type(writer, arguments[1], result);
}

/* `%value as %argument: !async.value<T>` */
static void parse_value(irk_parser *parser) {
    irk_operand_name value = irk_parse_operand(parser);
    irk_expect_word(parser, "as");
    const char *place = parser->at;
    irk_argument_name argument = irk_parse_argument(parser, true, false);
    irk_add_operand(parser, value, argument.type);
    argument.type = awaited_type(parser->module, argument.type);
    if (!argument.type.id) {
        irk_parser_error(parser, place, "the type of this argument must be an !async.value");
    }
    (void)irk_parser_push(parser, &parser->state->arguments, argument);
}

/* `[%token] (values) -> types attributes {...} {...}`; all but the region is optional. */
static void parse_execute(irk_parser *parser) {
    irk_op_state *state = parser->state;
    irk_type token = irk_type_of_text(parser->module, "!async.token");
    irk_span dependencies =
        irk_peek(parser) == '[' ? irk_parse_operand_list(parser, '[', ']') : (irk_span){0};
    irk_add_named_operands(parser, dependencies, token);
    if (irk_accept(parser, '(')) {
        for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
            parse_value(parser);
        }
        irk_expect(parser, ')');
    }
    irk_set_operand_segments(parser, (int64_t[]){dependencies.count, state->arguments.count}, 2);
    irk_add_result(parser, token);
    if (irk_accept_word(parser, "->")) {
        irk_parse_result_types(parser, &state->result_types);
    }
    irk_parse_attributes_with_keyword(parser);
    irk_parse_region(parser, 0, state->arguments.items, state->arguments.count);
}

static bool print_values(const irk_form_writer *writer, irk_block body) {
    irk_printer *printer = writer->printer;
    irk_span values = writer->groups[VALUES];
    bool fits = body.index && irk_block_argument_count(body) == values.count;
    for (uint32_t i = 0; i < values.count && fits; i++) {
        irk_type type = irk_op_operand_type(writer->op, values.start + i);
        irk_print_text(printer, i ? ", " : " (");
        irk_print_operands(printer, writer->op, values.start + i, 1);
        irk_print_text(printer, " as ");
        irk_print_value(printer, irk_block_argument(body, i));
        irk_print_text(printer, ": ");
        irk_print_type(printer, type);
        fits = irk_type_equal(writer->module, awaited_type(writer->module, type),
                              irk_value_type(irk_block_argument(body, i)));
    }
    irk_print_text(printer, values.count ? ")" : "");
    return fits;
}

static bool print_execute(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    uint32_t count = irk_op_result_count(op);
    if (writer->groups[DEPENDENCIES].count) {
        irk_print_text(printer, " [");
        irk_print_operands(printer, op, 0, writer->groups[DEPENDENCIES].count);
        irk_print_char(printer, ']');
    }
    if (!print_values(writer, irk_op_entry_block(op, 0))) {
        return false;
    }
    /* The first result is the token, which the text leaves out. */
    bool is_bare =
        count == 2 && irk_type_kind(writer->module, irk_op_result_type(op, 1)) != IRK_TYPE_FUNCTION;
    irk_print_text(printer, count > 1 ? " -> " : "");
    irk_print_text(printer, count > 1 && !is_bare ? "(" : "");
    for (uint32_t i = 1; i < count; i++) {
        irk_print_comma(printer, i - 1);
        irk_print_type(printer, irk_op_result_type(op, i));
    }
    irk_print_text(printer, count > 1 && !is_bare ? ")" : "");
    irk_print_attributes_except(writer, " attributes ", "");
    irk_print_char(printer, ' ');
    irk_print_region(printer, irk_op_region(op, 0), IRK_OMIT_ENTRY_ARGUMENTS);
    return true;
}

static const irk_op_hooks forms[] = {
    {"execute", .parse = parse_execute, .print = print_execute},
};

static const irk_directive directives[] = {
    {"AwaitResultType", "tt", .parse = parse_awaited, .print = print_awaited},
};

const irk_hook_table irk_async_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives),
                                         .is_for_any_op = true};
