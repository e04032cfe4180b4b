/* The directives for types that any dialect's formats may use. docs/syntax.md describes them. */
#include "ir/entries/parameters.h"
#include "ir/entries/spelling.h"
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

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
    return irk_form_count(writer, arguments[0]) == 1 && irk_form_count(writer, arguments[1]) == 1 &&
           irk_form_has_type(writer, arguments[1], irk_form_type(writer, arguments[0], 0));
}

static const irk_element *last_of(const irk_element *element) {
    while (element->next) {
        element = element->next;
    }
    return element;
}

static const char *check_same_type(const irk_op_format *format, const irk_element *first) {
    for (const irk_element *group = first; group; group = group->next) {
        if ((group->position > format->all_operands) != !group->next) {
            return "expected the types of operands, and last of results, for";
        }
    }
    return NULL;
}

/* How many operands the text has named for a group, which may be that of all of them. */
static uint32_t named_count(const irk_form_reader *reader, const irk_element *group) {
    bool is_all = group->position == reader->format->all_operands;
    return is_all ? reader->parser->state->names.count : reader->names[group->position].count;
}

/* One type for all operands and the one result, or else a function type. */
static void parse_same_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    irk_type type = irk_parse_type(parser);
    const irk_node *node = irk_type_node(parser->module, type);
    bool is_function = node->kind == IRK_TYPE_FUNCTION;
    const irk_element *results = last_of(arguments[0]);
    uint32_t total = 0;
    for (const irk_element *group = arguments[0]; group != results; group = group->next) {
        total += named_count(reader, group);
    }
    if (is_function && node->numbers[0] != total) {
        irk_parser_error(parser, place, "expected the types of %u operands", total);
        return;
    }
    uint32_t next = 0;
    for (const irk_element *group = arguments[0]; group; group = group->next) {
        uint32_t result_count = is_function ? node->child_count - total : 1;
        for (uint32_t left = group == results ? result_count : named_count(reader, group); left; left--) {
            irk_form_add_type(reader, group, is_function ? irk_node_type(node, next++) : type);
        }
    }
}

static bool print_same_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_printer *printer = writer->printer;
    const irk_element *results = last_of(arguments[0]);
    irk_type type = irk_form_type(writer, results, 0);
    bool is_one =
        irk_form_count(writer, results) == 1 && irk_type_kind(writer->module, type) != IRK_TYPE_FUNCTION;
    for (const irk_element *group = arguments[0]; group != results && is_one; group = group->next) {
        is_one = irk_form_has_type(writer, group, type);
    }
    if (is_one) {
        irk_print_type(printer, type);
        return true;
    }
    uint32_t count = 0;
    irk_print_char(printer, '(');
    for (const irk_element *group = arguments[0]; group != results; group = group->next) {
        irk_print_comma(printer, count && irk_form_count(writer, group));
        irk_form_print_types(writer, group);
        count += irk_form_count(writer, group);
    }
    irk_print_text(printer, ") -> ");
    irk_form_print_result_types(writer, results);
    return true;
}

/* The type in a slot, and then `as TYPE` if the value has another. */
static void parse_type_alias(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type type = irk_parse_type(parser);
    irk_form_set_slot(reader, arguments[0], irk_type_attribute(parser->module, type));
    irk_form_add_type(reader, arguments[1], irk_accept_word(parser, "as") ? irk_parse_type(parser) : type);
}

static bool print_type_alias(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute stated = irk_form_slot(writer, arguments[0]);
    if (irk_attribute_kind(writer->module, stated) != IRK_ATTRIBUTE_TYPE ||
        irk_form_count(writer, arguments[1]) != 1) {
        return false;
    }
    irk_type type = irk_attribute_type(writer->module, stated);
    if (!irk_form_has_type(writer, arguments[1], type)) {
        irk_print_type(writer->printer, type);
        irk_print_text(writer->printer, " as ");
    }
    irk_form_print_types(writer, arguments[1]);
    return true;
}

static bool have_like_parameters(const irk_entry_definition *one, const irk_entry_definition *other) {
    bool fits = one->is_structured && other->is_structured && one->parameter_count == other->parameter_count;
    for (uint32_t i = 0; fits && i < one->parameter_count; i++) {
        fits = one->parameters[i].storage == other->parameters[i].storage &&
               one->parameters[i].flags == other->parameters[i].flags;
    }
    return fits;
}

/* The dialect's type of this name with the parameters of `type`; none if it cannot have them. */
static irk_type twin_of(irk_module *module, irk_type type, irk_string name) {
    const irk_node *node = irk_type_node(module, type);
    const irk_entry_definition *twin = irk_entry_definition_find(module->context, name);
    bool fits = twin && irk_defines_type(twin) && node->definition &&
                node->child_count == twin->parameter_count && have_like_parameters(node->definition, twin);
    return (irk_type){fits ? irk_entry_build(module, twin, node->children) : 0};
}

/* The type of the first group. That of the second has the same parameters and the given name. */
static void parse_twin_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    irk_type type = irk_parse_type(parser);
    irk_type twin = twin_of(parser->module, type, arguments[2]->text);
    if (!twin.id) {
        irk_parser_error(parser, place, "expected a type with the parameters of %.*s",
                         IRK_SPELL(arguments[2]->text));
    }
    irk_form_add_type(reader, arguments[0], type);
    irk_form_add_type(reader, arguments[1], twin);
}

static bool print_twin_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type twin = twin_of(writer->module, irk_form_type(writer, arguments[0], 0), arguments[2]->text);
    irk_form_print_types(writer, arguments[0]);
    return twin.id && irk_form_count(writer, arguments[0]) == 1 &&
           irk_form_count(writer, arguments[1]) == 1 && irk_form_has_type(writer, arguments[1], twin);
}

/* No text: the string is the type of the groups behind it. */
static void parse_fixed_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type type = {irk_text_entry(parser->module, arguments[0]->text, true, 0)};
    for (const irk_element *group = arguments[1]; group; group = group->next) {
        irk_form_add_type(reader, group, type);
    }
}

static bool print_fixed_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type type = {irk_text_entry(writer->module, arguments[0]->text, true, 0)};
    for (const irk_element *group = arguments[1]; group; group = group->next) {
        if (irk_form_count(writer, group) != 1 || !irk_form_has_type(writer, group, type)) {
            return false;
        }
    }
    return true;
}

/* The two lists of results differ in the parentheses around a single one. */
const irk_directive irk_type_directives[] = {
    {"irkit.FixedType", "ct+", .parse = parse_fixed_type, .print = print_fixed_type},
    {"irkit.ResultList", "t", .parse = parse_results, .print = print_result_list},
    {"irkit.Results", "t", .parse = parse_results, .print = print_results},
    {"irkit.SameType", "tt+", .parse = parse_same_type, .print = print_same_type, .check = check_same_type},
    {"irkit.SharedType", "tt", .parse = parse_shared_type, .print = print_shared_type},
    {"irkit.TypeAlias", "st", .parse = parse_type_alias, .print = print_type_alias},
    {"irkit.TwinType", "ttc", .parse = parse_twin_type, .print = print_twin_type},
    {0},
};
