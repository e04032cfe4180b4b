#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

static void parse_properties(irk_form_reader *reader, irk_directive_arguments arguments) {
    (void)arguments;
    irk_expect(reader->parser, '<');
    irk_parse_required_dictionary(reader->parser);
    irk_expect(reader->parser, '>');
}

static bool print_properties(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_printer *printer = writer->printer;
    for (const irk_element *element = arguments[0]; element; element = element->next) {
        const irk_slot_format *slot = &writer->format->slots[element->position];
        irk_attribute value = irk_form_slot(writer, element);
        irk_print_text(printer, element == arguments[0] ? "<{" : ", ");
        irk_print_string(printer, slot->row->name);
        irk_print_text(printer, " = ");
        irk_print_attribute(printer, value.id ? value : slot->usual);
    }
    irk_print_text(printer, "}>");
    return true;
}

static const irk_directive directives[] = {
    {"AllProperties", "s+", .parse = parse_properties, .print = print_properties},
};

const irk_hook_table irk_xevm_syntax = {IRK_DIRECTIVES(directives)};
