/* The directives for regions whose arguments are named before them, which any dialect's formats may use. One
 * of them leaves the names in the parser's state, and irkit.Body takes them from there. docs/syntax.md
 * describes them. */
#include "ir/text/format/function.h"
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

static irk_block entry_of(const irk_form_writer *writer, const irk_element *region) {
    return irk_op_entry_block(writer->op, region->position);
}

/* The region comes last, behind the slots that the directive has. */
static const irk_element *region_among(const irk_element *first) {
    while (first->kind != IRK_ELEMENT_REGION) {
        first = first->next;
    }
    return first;
}

static const char *check_naming(const irk_op_format *format, const irk_element *first) {
    const irk_element *region = region_among(first);
    return region->is_reference && format->row->regions.items[region->position].arity == IRK_SINGLE
               ? NULL
               : "expected a single region in ref(...) for";
}

static void set_attribute_list(irk_form_reader *reader, const irk_element *slot, irk_attribute list,
                               const char *place) {
    if (list.id && slot) {
        irk_form_set_slot(reader, slot, list);
    } else if (list.id) {
        irk_parser_error(reader->parser, place, "the arguments and results of '%s' cannot have attributes",
                         reader->format->row->name.data);
    }
}

/* `(%a: i32 {...}) -> (f32 {...})`, or the same without names. */
static void parse_signature(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    bool has_lists = arguments[1]->kind == IRK_ELEMENT_SLOT;
    irk_function_signature signature = irk_parse_nameless_signature(parser, NULL);
    irk_form_set_slot(reader, arguments[0], irk_type_attribute(parser->module, signature.type));
    set_attribute_list(reader, has_lists ? arguments[1] : NULL, signature.argument_attributes, place);
    set_attribute_list(reader, has_lists ? arguments[2] : NULL, signature.result_attributes, place);
}

static bool print_signature(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_function_signature signature = {
        .type = irk_attribute_type(writer->module, irk_form_slot(writer, arguments[0]))};
    if (arguments[1]->kind == IRK_ELEMENT_SLOT) {
        signature.argument_attributes = irk_form_slot(writer, arguments[1]);
        signature.result_attributes = irk_form_slot(writer, arguments[2]);
    }
    irk_block entry = entry_of(writer, region_among(arguments[0]));
    if (!irk_nameless_signature_fits(writer->module, signature, entry, 0)) {
        return false;
    }
    irk_print_nameless_signature(writer->printer, signature, entry, false);
    return true;
}

/* `(%a: i32, %b: f32)` */
static void parse_arguments(irk_form_reader *reader, irk_directive_arguments arguments) {
    (void)arguments;
    irk_parser *parser = reader->parser;
    parser->state->arguments.count = 0;
    irk_expect(parser, '(');
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        irk_argument_name argument = irk_parse_argument(parser, true, false);
        (void)irk_parser_push(parser, &parser->state->arguments, argument);
    }
    irk_expect(parser, ')');
}

static bool print_arguments(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_block entry = entry_of(writer, arguments[0]);
    irk_print_char(writer->printer, '(');
    for (uint32_t i = 0; i < irk_block_argument_count(entry); i++) {
        irk_print_comma(writer->printer, i);
        irk_print_argument(writer->printer, irk_block_argument(entry, i), true, (irk_attribute){0});
    }
    irk_print_char(writer->printer, ')');
    return true;
}

/* `(%argument = %value, ...)`, if that is next. */
static void parse_assignments(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    parser->state->arguments.count = 0;
    if (!irk_accept(parser, '(')) {
        return;
    }
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        irk_argument_name argument = irk_parse_argument(parser, false, false);
        (void)irk_parser_push(parser, &parser->state->arguments, argument);
        irk_expect(parser, '=');
        irk_form_add_operand(reader, arguments[0], irk_parse_operand(parser));
    }
    irk_expect(parser, ')');
}

static bool print_assignments(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_block entry = entry_of(writer, arguments[1]);
    uint32_t count = irk_form_count(writer, arguments[0]);
    if (irk_block_argument_count(entry) != count) {
        return false;
    }
    irk_print_char(writer->printer, '(');
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(writer->printer, i);
        irk_print_value(writer->printer, irk_block_argument(entry, i));
        irk_print_text(writer->printer, " = ");
        irk_print_value(writer->printer, irk_form_value(writer, arguments[0], i));
    }
    irk_print_char(writer->printer, ')');
    return true;
}

/* Gives the named arguments the types that were read for a group. */
static void type_arguments(irk_form_reader *reader, const irk_element *group) {
    irk_op_state *state = reader->parser->state;
    irk_span types = reader->types[group->position];
    if (types.count != state->arguments.count) {
        irk_parser_error(reader->parser, state->place, "'%s' names %u arguments, but has types for %u",
                         state->kind->name.data, state->arguments.count, types.count);
        return;
    }
    for (uint32_t i = 0; i < types.count; i++) {
        state->arguments.items[i].type = state->types.items[types.start + i];
    }
}

static void parse_body(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const irk_argument_name_vector *names = &parser->state->arguments;
    const char *place = parser->at;
    if (((reader->format->optional_regions >> arguments[0]->position) & 1U) && !irk_at_brace(parser)) {
        return;
    }
    if (arguments[0]->next) {
        type_arguments(reader, arguments[0]->next);
    }
    bool has_names = names->count && names->items[0].name.name.size;
    irk_region body =
        irk_form_parse_region(parser, arguments[0]->position, names->items, has_names ? names->count : 0);
    if (irk_parser_ok(parser) && reader->format->has_signature && !irk_region_first_block(body).index) {
        irk_parser_error(parser, place, "a function's body may be left out, but not be empty");
    }
}

static bool has_types_of(const irk_form_writer *writer, irk_block entry, const irk_element *group) {
    bool fits = irk_block_argument_count(entry) == irk_form_count(writer, group);
    for (uint32_t i = 0; i < irk_form_count(writer, group) && fits; i++) {
        fits = irk_type_equal(writer->module, irk_value_type(irk_block_argument(entry, i)),
                              irk_form_type(writer, group, i));
    }
    return fits;
}

static bool print_body(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_block entry = entry_of(writer, arguments[0]);
    /* With no argument and no op, the text would not show that there is an entry block. */
    bool is_seen = irk_block_argument_count(entry) || irk_block_first_op(entry).index;
    if (!is_seen || (arguments[0]->next && !has_types_of(writer, entry, arguments[0]->next))) {
        return false;
    }
    irk_form_print_region(writer, irk_block_region(entry), IRK_OMIT_ENTRY_ARGUMENTS);
    return true;
}

/* `case 1 {...}` for each number of an array, on lines of their own. */
static void parse_cases(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    parser->state->numbers.count = 0;
    for (uint32_t region = arguments[1]->position; irk_accept_word(parser, "case"); region++) {
        irk_push_number(parser, irk_parse_integer(parser));
        irk_form_parse_region(parser, region, NULL, 0);
    }
    irk_form_set_slot(reader, arguments[0], irk_take_numbers(parser, 64));
}

static bool print_cases(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_printer *printer = writer->printer;
    irk_attribute cases = irk_form_slot(writer, arguments[0]);
    uint32_t count = irk_attribute_count(writer->module, cases);
    if (irk_op_region_count(writer->op) != arguments[1]->position + count) {
        return false;
    }
    irk_region region = irk_op_region(writer->op, arguments[1]->position);
    for (uint32_t i = 0; i < count; i++) {
        irk_print_newline(printer);
        irk_print_text(printer, "case ");
        irk_print_integer(printer, irk_array_integer(writer->module, cases, i));
        irk_print_char(printer, ' ');
        irk_print_region(printer, region, 0);
        region = irk_region_next(region);
    }
    return true;
}

static const char *check_cases(const irk_op_format *format, const irk_element *first) {
    const char *type = format->row->slots[first->position].value_type;
    bool fits = irk_form_storage(format, first) == IRK_STORES_DENSE_ARRAY && type &&
                strcmp(type, "i64") == 0 &&
                format->row->regions.items[first->next->position].arity == IRK_VARIADIC;
    return fits ? NULL : "expected a dense array of i64 and a list of regions for";
}

const irk_directive irk_region_directives[] = {
    {"irkit.Arguments", "r", .parse = parse_arguments, .print = print_arguments, .check = check_naming},
    {"irkit.Assignments", "or", .parse = parse_assignments, .print = print_assignments,
     .check = check_naming},
    {"irkit.Body", "r", .parse = parse_body, .print = print_body},
    {"irkit.Body", "rt", .parse = parse_body, .print = print_body},
    {"irkit.RegionCases", "sr", .parse = parse_cases, .print = print_cases, .check = check_cases},
    {"irkit.Signature", "sr", .parse = parse_signature, .print = print_signature, .check = check_naming},
    {"irkit.Signature", "sssr", .parse = parse_signature, .print = print_signature, .check = check_naming},
    {0},
};
