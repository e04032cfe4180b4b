#include "ir/entries/parameters.h"
#include "ir/text/format/pieces.h"

/* The arguments of the directives for lists. Only some lists have the last. */
enum {
    VALUES,
    NAMES,
    ARITIES,
};

/* A body without ops is left out. */
static void parse_body(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    uint32_t position = arguments[0]->position;
    irk_region region = irk_at_brace(parser) ? irk_parse_region(parser, position, NULL, 0)
                                             : irk_parser_region(parser, position);
    irk_ensure_terminator(parser, region, IRK_LITERAL(""));
}

static bool print_body(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_block block = irk_op_entry_block(writer->op, arguments[0]->position);
    if (irk_block_first_op(block).index) {
        irk_print_region(writer->printer, irk_block_region(block), 0);
        return true;
    }
    return block.index && !irk_block_argument_count(block) && !irk_block_next(block).index;
}

static void parse_arity(irk_parser *parser, irk_buffer *arities) {
    bool is_given = irk_name_list_has("single,optional,variadic", irk_peek_identifier(parser));
    irk_buffer_append_string(arities, is_given ? irk_parse_identifier(parser) : IRK_LITERAL("single"));
}

/* `(name: optional %value, ...)`, or as `marks` say `{"name" = %value, ...}`. */
static void parse_list(irk_form_reader *reader, irk_directive_arguments arguments, const char *marks) {
    irk_parser *parser = reader->parser;
    irk_attribute_vector names = {0};
    irk_buffer arities = {.context = parser->context};
    bool has_arities = arguments[NAMES]->next != NULL;
    bool is_there =
        marks[0] == '(' ? irk_expect(parser, '(') : irk_at_brace(parser) && irk_accept(parser, '{');
    irk_buffer_append_text(&arities, "#irdl<variadicity_array[");
    for (bool has_more = is_there && irk_peek(parser) != marks[2]; has_more;
         has_more = irk_accept(parser, ',')) {
        irk_attribute name = irk_string_attribute(parser->module, irk_parse_name(parser));
        irk_expect(parser, marks[1]);
        if (has_arities) {
            irk_buffer_append_text(&arities, names.count ? ", " : "");
            parse_arity(parser, &arities);
        }
        (void)irk_parser_push(parser, &names, name);
        irk_form_add_operand(reader, arguments[VALUES], irk_parse_operand(parser));
    }
    if (is_there) {
        irk_expect(parser, marks[2]);
    }
    irk_buffer_append_text(&arities, "]>");
    irk_form_set_slot(reader, arguments[NAMES],
                      irk_array_attribute(parser->module, names.items, names.count));
    if (has_arities) {
        irk_attribute list = {
            arities.failed ? 0 : irk_text_entry(parser->module, irk_buffer_string(&arities), false, 0)};
        irk_form_set_slot(reader, arguments[ARITIES], list);
    }
    irk_vector_free(parser->context, &names);
    irk_buffer_free(&arities);
}

static void parse_values(irk_form_reader *reader, irk_directive_arguments arguments) {
    parse_list(reader, arguments, "(:)");
}

static void parse_attributes(irk_form_reader *reader, irk_directive_arguments arguments) {
    parse_list(reader, arguments, "{=}");
}

static bool names_fit(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *names = irk_attribute_node(writer->module, irk_form_slot(writer, arguments[NAMES]));
    bool fits = names->child_count == irk_form_count(writer, arguments[VALUES]);
    for (uint32_t i = 0; i < names->child_count && fits; i++) {
        const irk_node *name = irk_node_child(writer->module, names, i);
        fits = irk_attribute_equal(writer->module, irk_node_attribute(names, i),
                                   irk_string_attribute(writer->module, name->bytes));
    }
    return fits;
}

static irk_attribute name_at(const irk_form_writer *writer, irk_directive_arguments arguments,
                             uint32_t position) {
    return irk_array_element(writer->module, irk_form_slot(writer, arguments[NAMES]), position);
}

static bool print_values(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_module *module = writer->module;
    irk_printer *printer = writer->printer;
    uint32_t count = irk_form_count(writer, arguments[VALUES]);
    const irk_node *arities =
        arguments[NAMES]->next
            ? irk_parameter_of(module, irk_attribute_node(module, irk_form_slot(writer, arguments[ARITIES])),
                               "value")
            : NULL;
    if (!names_fit(writer, arguments) || (arities && arities->child_count != count)) {
        return false;
    }
    irk_print_char(printer, '(');
    for (uint32_t i = 0; i < count; i++) {
        irk_string arity =
            arities ? irk_attribute_case(module, irk_node_attribute(arities, i)) : IRK_LITERAL("single");
        irk_print_comma(printer, i);
        irk_print_name(printer, irk_attribute_string(module, name_at(writer, arguments, i)));
        irk_print_text(printer, ": ");
        if (!irk_string_is(arity, "single")) {
            irk_buffer_format(&printer->out, "%.*s ", IRK_SPELL(arity));
        }
        irk_print_value(printer, irk_form_value(writer, arguments[VALUES], i));
    }
    irk_print_char(printer, ')');
    return true;
}

static bool print_attributes(const irk_form_writer *writer, irk_directive_arguments arguments) {
    uint32_t count = irk_form_count(writer, arguments[VALUES]);
    /* With no list, a dictionary would be taken for one. */
    if (!names_fit(writer, arguments) || (!count && irk_op_row_of(writer->op)->attributes.id)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_print_text(writer->printer, i ? ", " : "{");
        irk_print_attribute(writer->printer, name_at(writer, arguments, i));
        irk_print_text(writer->printer, " = ");
        irk_print_value(writer->printer, irk_form_value(writer, arguments[VALUES], i));
    }
    irk_print_text(writer->printer, count ? "}" : "");
    return true;
}

static const irk_directive directives[] = {
    {"AttributesOp", "os", .parse = parse_attributes, .print = print_attributes},
    {"NamedValueList", "os", .parse = parse_values, .print = print_values},
    {"NamedValueListWithVariadicity", "oss", .parse = parse_values, .print = print_values},
    {"SingleBlockRegion", "r", .parse = parse_body, .print = print_body},
};

const irk_hook_table irk_irdl_syntax = {IRK_DIRECTIVES(directives)};
