/* The directives of Shardy's formats. */
#include "dialects/stablehlo/forms.h"
#include "ir/text/entry_syntax.h"

/* The list alone, without the angle brackets around it. */
static void parse_shardings(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const irk_entry_definition *definition =
        irk_entry_definition_find(parser->context, IRK_LITERAL("#sdy.sharding_per_value"));
    irk_entry list = irk_parse_parameter(parser, definition, 0);
    irk_form_set_slot(reader, arguments[0],
                      (irk_attribute){irk_entry_build(parser->module, definition, &list)});
}

static bool print_shardings(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *shardings = irk_attribute_node(writer->module, irk_form_slot(writer, arguments[0]));
    return irk_node_is(shardings, "#sdy.sharding_per_value") &&
           irk_print_parameter(writer->printer, shardings, 0);
}

/* `(%argument: type) {...}`, always with its terminator. */
static void parse_body(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_argument_name_vector *names = &parser->state->arguments;
    irk_expect(parser, '(');
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        irk_argument_name argument = irk_parse_argument(parser, true, false);
        (void)irk_parser_push(parser, names, argument);
    }
    irk_expect(parser, ')');
    irk_parse_region(parser, arguments[0]->position, names->items, names->count);
}

static bool print_body(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_region body = irk_op_region(writer->op, arguments[0]->position);
    irk_block block = irk_region_first_block(body);
    irk_print_char(writer->printer, '(');
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        irk_print_comma(writer->printer, i);
        irk_print_argument(writer->printer, irk_block_argument(block, i), true, (irk_attribute){0});
    }
    irk_print_text(writer->printer, ") ");
    irk_print_region(writer->printer, body, IRK_OMIT_ENTRY_ARGUMENTS);
    return true;
}

static const irk_op_hooks forms[] = {
    {"constant", .parse = irk_hlo_parse_constant, .print = irk_hlo_print_constant},
};

static const irk_directive directives[] = {
    {"SingleBlockRegionNoBlockId", "r", .parse = parse_body, .print = print_body},
    {"StrippedTensorShardingPerValueAttr", "s", .parse = parse_shardings, .print = print_shardings},
};

const irk_hook_table irk_sdy_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
