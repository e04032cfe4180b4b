#include "ir/entries/parameters.h"
#include "ir/text/format/op_format.h"

static irk_type metadata_of(irk_module *module, irk_type type) {
    return (irk_type){type.id ? IRK_BUILD_ENTRY(module, "!ptr.ptr_metadata", type.id) : 0};
}

/* The type of the first group. The second, if it has a value, is the metadata for that. */
static void parse_described(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_type type = irk_parse_type(reader->parser);
    uint32_t group = arguments[1]->position;
    irk_form_add_type(reader, arguments[0], type);
    if (irk_format_arity(reader->format, group) == IRK_SINGLE || reader->names[group].count) {
        irk_form_add_type(reader, arguments[1], metadata_of(reader->parser->module, type));
    }
}

static bool print_described(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_form_print_types(writer, arguments[0]);
    return irk_form_has_type(writer, arguments[1],
                             metadata_of(writer->module, irk_form_type(writer, arguments[0], 0)));
}

static const irk_directive directives[] = {
    {"Described", "tt", .parse = parse_described, .print = print_described},
};

const irk_hook_table irk_ptr_syntax = {IRK_DIRECTIVES(directives)};
