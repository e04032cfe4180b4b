/* The custom directives that any dialect's formats may use. */
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

static void parse_indices(irk_form_reader *reader, irk_directive_arguments arguments,
                          irk_attribute *scalable) {
    const irk_operand_name_vector *names = &reader->parser->state->names;
    uint32_t start = names->count;
    irk_form_set_slot(reader, arguments[1], irk_parse_index_list(reader->parser, "[]", scalable));
    reader->names[arguments[0]->position] = (irk_span){start, names->count - start};
}

static bool print_indices(const irk_form_writer *writer, irk_directive_arguments arguments,
                          irk_attribute scalable) {
    irk_attribute integers = irk_form_slot(writer, arguments[1]);
    if (!irk_index_list_fits(writer->module, integers, irk_form_count(writer, arguments[0]))) {
        return false;
    }
    irk_print_index_list(writer, "[]", writer->groups[arguments[0]->position], integers, scalable);
    return true;
}

void irk_parse_dynamic_indices(irk_form_reader *reader, irk_directive_arguments arguments) {
    parse_indices(reader, arguments, NULL);
}

bool irk_print_dynamic_indices(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return print_indices(writer, arguments, (irk_attribute){0});
}

static void parse_scalable_indices(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_attribute scalable = {0};
    parse_indices(reader, arguments, &scalable);
    irk_form_set_slot(reader, arguments[2], scalable);
}

static bool print_scalable_indices(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute scalable = irk_form_slot(writer, arguments[2]);
    uint32_t count = irk_attribute_count(writer->module, scalable);
    if (count && count != irk_attribute_count(writer->module, irk_form_slot(writer, arguments[1]))) {
        return false;
    }
    return print_indices(writer, arguments, count ? scalable : (irk_attribute){0});
}

static void parse_results(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_type_vector *types = &reader->parser->state->types;
    uint32_t start = types->count;
    if (irk_accept_word(reader->parser, "->")) {
        irk_parse_result_types(reader->parser, types);
    }
    reader->types[arguments[0]->position] = (irk_span){start, types->count - start};
}

static bool print_results(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (irk_form_count(writer, arguments[0])) {
        irk_print_text(writer->printer, " -> ");
        irk_form_print_result_types(writer, arguments[0]);
    }
    return true;
}

static bool print_result_list(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (irk_form_count(writer, arguments[0])) {
        irk_print_text(writer->printer, " -> (");
        irk_form_print_types(writer, arguments[0]);
        irk_print_char(writer->printer, ')');
    }
    return true;
}

/* One type that stands for two groups. */
static void parse_shared_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_type type = irk_parse_type(reader->parser);
    irk_form_add_type(reader, arguments[0], type);
    irk_form_add_type(reader, arguments[1], type);
}

static bool print_shared_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_form_print_types(writer, arguments[0]);
    return irk_form_has_type(writer, arguments[1], irk_form_type(writer, arguments[0], 0));
}

/* irkit's own are for formats that stand in for code. Its two lists of results differ in the parentheses
 * around a single one. */
static const irk_directive directives[] = {
    {"DynamicIndexList", "os", irk_parse_dynamic_indices, irk_print_dynamic_indices},
    {"DynamicIndexList", "oss", parse_scalable_indices, print_scalable_indices},
    {"irkit.SharedType", "tt", parse_shared_type, print_shared_type},
    {"irkit.Results", "t", parse_results, print_results},
    {"irkit.ResultList", "t", parse_results, print_result_list},
};

const irk_directive *irk_common_directive(irk_string name, const char *signature) {
    return irk_directive_find(directives, IRK_COUNT_OF(directives), name, signature);
}
