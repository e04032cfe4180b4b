#include "dialects/pdl/syntax.h"

#include "ir/entries/parameters.h"
#include "ir/text/format/pieces.h"

#define VALUE_RANGE "!pdl.range<value>"

/* The range of a handle; a range is its own. None for any other type. */
static irk_type range_of(irk_module *module, irk_type type) {
    if (irk_node_is(irk_type_node(module, type), "!pdl.range")) {
        return type;
    }
    irk_entry range = type.id ? IRK_BUILD_ENTRY(module, "!pdl.range", type.id) : 0;
    return (irk_type){irk_entry_fault(module, range) ? 0 : range};
}

void irk_pdl_parse_attribute_values(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_attribute_vector names = {0};
    if (irk_accept(parser, '{')) {
        do {
            irk_attribute name = irk_string_attribute(parser->module, irk_parse_string(parser));
            (void)irk_parser_push(parser, &names, name);
            irk_expect(parser, '=');
            irk_form_add_operand(reader, arguments[0], irk_parse_operand(parser));
        } while (irk_accept(parser, ','));
        irk_expect(parser, '}');
    }
    irk_form_set_slot(reader, arguments[1], irk_array_attribute(parser->module, names.items, names.count));
    irk_vector_free(parser->context, &names);
}

bool irk_pdl_print_attribute_values(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute names = irk_form_slot(writer, arguments[1]);
    uint32_t count = irk_form_count(writer, arguments[0]);
    for (uint32_t i = 0; i < count; i++) {
        irk_attribute name = irk_array_element(writer->module, names, i);
        if (irk_attribute_kind(writer->module, name) != IRK_ATTRIBUTE_STRING) {
            return false;
        }
        irk_print_text(writer->printer, i ? ", " : " {");
        irk_print_attribute(writer->printer, name);
        irk_print_text(writer->printer, " = ");
        irk_print_value(writer->printer, irk_form_value(writer, arguments[0], i));
    }
    irk_print_text(writer->printer, count ? "}" : "");
    return irk_attribute_count(writer->module, names) == count;
}

void irk_pdl_parse_range_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type first = irk_form_parsed_type(reader, arguments[0]);
    irk_type type = range_of(parser->module, first);
    if (!first.id) {
        irk_expect(parser, ':');
        type = irk_parse_type(parser);
    } else if (!type.id) {
        irk_parser_error(parser, parser->state->place, "the elements of a range must be PDL handles");
    }
    irk_form_add_type(reader, arguments[1], type);
}

bool irk_pdl_print_range_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type first = irk_form_type(writer, arguments[0], 0);
    if (first.id) {
        return irk_form_has_type(writer, arguments[1], range_of(writer->module, first));
    }
    irk_print_text(writer->printer, ": ");
    irk_form_print_types(writer, arguments[1]);
    return true;
}

/* All results are a range of values; those of one group say their type. */
static void parse_results_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    bool has_type = parser->state->slots[arguments[0]->position].id && irk_expect_word(parser, "->");
    irk_form_add_type(reader, arguments[1],
                      has_type ? irk_parse_type(parser) : irk_type_of_text(parser->module, VALUE_RANGE));
}

static bool print_results_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (!irk_form_slot(writer, arguments[0]).id) {
        return irk_form_has_type(writer, arguments[1], irk_type_of_text(writer->module, VALUE_RANGE));
    }
    irk_print_text(writer->printer, " -> ");
    irk_form_print_types(writer, arguments[1]);
    return true;
}

static const irk_directive directives[] = {
    {"OperationOpAttributes", "os", .parse = irk_pdl_parse_attribute_values,
     .print = irk_pdl_print_attribute_values},
    {"RangeType", "tt", .parse = irk_pdl_parse_range_type, .print = irk_pdl_print_range_type},
    {"ResultsValueType", "st", .parse = parse_results_type, .print = print_results_type},
};

const irk_hook_table irk_pdl_syntax = {IRK_DIRECTIVES(directives)};
