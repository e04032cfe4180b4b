#include "dialects/acc/device_clauses.h"

#include "ir/entries/parameters.h"

#define DEVICE "#acc.device_type"
#define KIND "#acc.gang_arg_type"

/* In the order of their letters. Those before SIZES are arrays. */
enum {
    ALONE,
    DEVICES,
    VALUES,
    DEVNUMS,
    KINDS,
    SIZES,
    OPERANDS,
    TYPES,
    ROLE_COUNT
};

static const char letters[ROLE_COUNT] = {'k', 'd', 'v', 'n', 'a', 's', 'o', 't'};

/* By the value of a KIND. */
static const char *const kinds[] = {"num", "dim", "static"};

typedef struct {
    const irk_element *parts[ROLE_COUNT]; /* NULL for those that the clause lacks. */
} clause;

static clause clause_of(irk_directive_arguments arguments, const char *roles) {
    clause found = {0};
    for (uint32_t role = 0; role < ROLE_COUNT; role++) {
        const char *letter = strchr(roles, letters[role]);
        found.parts[role] = letter ? arguments[letter - roles] : NULL;
    }
    return found;
}

static irk_attribute case_of(irk_module *module, const char *name, int64_t value) {
    return (irk_attribute){IRK_BUILD_ENTRY(module, name, irk_number_value(module, value))};
}

static bool is_any_device(irk_module *module, irk_attribute device) {
    return irk_node_is(irk_attribute_node(module, device), DEVICE) &&
           irk_string_is(irk_attribute_case(module, device), "none");
}

static irk_attribute parse_device_attribute(irk_parser *parser) {
    const char *place = parser->at;
    irk_attribute device = irk_parse_attribute(parser);
    if (!irk_node_is(irk_attribute_node(parser->module, device), DEVICE)) {
        irk_parser_error(parser, place, "expected an " DEVICE);
    }
    return device;
}

irk_attribute irk_acc_parse_device(irk_parser *parser) {
    if (!irk_accept(parser, '[')) {
        return case_of(parser->module, DEVICE, 0);
    }
    irk_attribute device = parse_device_attribute(parser);
    irk_expect(parser, ']');
    return device;
}

bool irk_acc_print_device(irk_printer *printer, irk_attribute device) {
    if (!is_any_device(printer->module, device)) {
        irk_print_text(printer, " [");
        irk_print_attribute(printer, device);
        irk_print_char(printer, ']');
    }
    return irk_node_is(irk_attribute_node(printer->module, device), DEVICE);
}

static irk_attribute parse_kind(irk_parser *parser) {
    for (uint32_t i = 0; i < IRK_COUNT_OF(kinds); i++) {
        if (irk_accept_token(parser, irk_string_of(kinds[i])) && irk_expect(parser, '=')) {
            return case_of(parser->module, KIND, i);
        }
    }
    irk_parser_expected(parser, "'num', 'dim' or 'static'");
    return (irk_attribute){0};
}

static void parse_item(irk_form_reader *reader, const clause *shape, irk_attribute_vector *arrays) {
    irk_parser *parser = reader->parser;
    if (shape->parts[KINDS]) {
        irk_gather(parser, &arrays[KINDS], parse_kind(parser));
    }
    if (shape->parts[OPERANDS]) {
        irk_parse_typed_operand(reader, &shape->parts[OPERANDS]);
    } else if (irk_expect_word(parser, "dim") && irk_expect(parser, ':')) {
        irk_gather(parser, &arrays[VALUES], irk_parse_attribute(parser));
    }
}

static void parse_group(irk_form_reader *reader, const clause *shape, irk_attribute_vector *arrays) {
    irk_parser *parser = reader->parser;
    bool has_braces = shape->parts[SIZES] && irk_expect(parser, '{');
    if (shape->parts[DEVNUMS]) {
        bool has_devnum = irk_accept_word(parser, "devnum") && irk_expect(parser, ':');
        irk_gather(parser, &arrays[DEVNUMS], irk_bool_attribute(parser->module, has_devnum));
    }
    int64_t size = 0;
    do {
        parse_item(reader, shape, arrays);
        size++;
    } while (has_braces && irk_accept(parser, ','));
    if (has_braces && irk_expect(parser, '}')) {
        irk_push_number(parser, size);
    }
    irk_gather(parser, &arrays[DEVICES], irk_acc_parse_device(parser));
}

/* Returns whether groups follow. */
static bool parse_alone(irk_parser *parser, irk_attribute_vector *devices) {
    if (!irk_accept(parser, '[')) {
        return true;
    }
    do {
        irk_gather(parser, devices, parse_device_attribute(parser));
    } while (irk_accept(parser, ','));
    return irk_expect(parser, ']') && irk_accept(parser, ',');
}

void irk_acc_parse_clause(irk_form_reader *reader, irk_directive_arguments arguments, const char *roles) {
    irk_parser *parser = reader->parser;
    clause shape = clause_of(arguments, roles);
    irk_attribute_vector arrays[SIZES] = {0};
    if (shape.parts[ALONE] && !irk_accept(parser, '(')) {
        irk_gather(parser, &arrays[ALONE], case_of(parser->module, DEVICE, 0));
        irk_form_set_slot(reader, shape.parts[ALONE], irk_take_array(parser, &arrays[ALONE]));
        return;
    }
    parser->state->numbers.count = 0;
    bool has_more = !shape.parts[ALONE] || parse_alone(parser, &arrays[ALONE]);
    for (has_more &= shape.parts[DEVICES] != NULL; has_more; has_more = irk_accept(parser, ',')) {
        parse_group(reader, &shape, arrays);
    }
    if (shape.parts[ALONE]) {
        irk_expect(parser, ')');
    }
    if (shape.parts[SIZES]) {
        irk_form_set_slot(reader, shape.parts[SIZES], irk_take_numbers(parser, 32));
    }
    /* MLIR sets an empty array for each part that the text lacks, but in clauses of plain operands. */
    bool keeps_empty = shape.parts[SIZES] || !shape.parts[OPERANDS];
    for (uint32_t role = 0; role < SIZES; role++) {
        if (shape.parts[role] && (arrays[role].count || keeps_empty)) {
            irk_form_set_slot(reader, shape.parts[role], irk_take_array(parser, &arrays[role]));
        }
    }
}

static irk_attribute part_of(const irk_form_writer *writer, const clause *shape, uint32_t role) {
    return shape->parts[role] ? irk_form_slot(writer, shape->parts[role]) : (irk_attribute){0};
}

static uint32_t count_of(const irk_form_writer *writer, const clause *shape, uint32_t role) {
    return irk_attribute_count(writer->module, part_of(writer, shape, role));
}

static irk_attribute element_of(const irk_form_writer *writer, const clause *shape, uint32_t role,
                                uint32_t position) {
    return irk_array_element(writer->module, part_of(writer, shape, role), position);
}

static bool counts_fit(const irk_form_writer *writer, const clause *shape) {
    uint32_t groups = count_of(writer, shape, DEVICES);
    uint32_t items = shape->parts[OPERANDS] ? irk_form_count(writer, shape->parts[OPERANDS])
                                            : count_of(writer, shape, VALUES);
    bool is_divided = shape->parts[SIZES]
                          ? count_of(writer, shape, SIZES) == groups &&
                                irk_sizes_add_up(writer->module, part_of(writer, shape, SIZES), items)
                          : items == groups;
    return is_divided && (groups || count_of(writer, shape, ALONE)) &&
           (!shape->parts[KINDS] || count_of(writer, shape, KINDS) == items) &&
           (!shape->parts[DEVNUMS] ||
            irk_is_array_of(writer->module, part_of(writer, shape, DEVNUMS), IRK_ATTRIBUTE_INTEGER, groups));
}

static bool print_item(const irk_form_writer *writer, const clause *shape, uint32_t item) {
    if (shape->parts[KINDS]) {
        irk_attribute kind = element_of(writer, shape, KINDS, item);
        uint64_t value = 0;
        if (!irk_node_is(irk_attribute_node(writer->module, kind), KIND) ||
            !irk_attribute_enum(writer->module, kind, &value) || value >= IRK_COUNT_OF(kinds)) {
            return false;
        }
        irk_buffer_format(&writer->printer->out, "%s=", kinds[value]);
    }
    if (shape->parts[OPERANDS]) {
        irk_print_typed_operand(writer, shape->parts[OPERANDS], item);
    } else {
        irk_print_text(writer->printer, "dim: ");
        irk_print_attribute(writer->printer, element_of(writer, shape, VALUES, item));
    }
    return true;
}

/* Moves `*item` past those of the group. */
static bool print_group(const irk_form_writer *writer, const clause *shape, uint32_t group, uint32_t *item) {
    irk_printer *printer = writer->printer;
    bool has_braces = shape->parts[SIZES] != NULL;
    int64_t size = has_braces ? irk_array_integer(writer->module, part_of(writer, shape, SIZES), group) : 1;
    bool fits = size > 0;
    irk_print_text(printer, has_braces ? "{" : "");
    if (irk_attribute_integer(writer->module, element_of(writer, shape, DEVNUMS, group))) {
        irk_print_text(printer, "devnum: ");
    }
    for (uint32_t i = 0; i < size && fits; i++) {
        irk_print_comma(printer, i);
        fits = print_item(writer, shape, (*item)++);
    }
    irk_print_text(printer, has_braces ? "}" : "");
    return fits && irk_acc_print_device(printer, element_of(writer, shape, DEVICES, group));
}

bool irk_acc_print_clause(const irk_form_writer *writer, irk_directive_arguments arguments,
                          const char *roles) {
    irk_printer *printer = writer->printer;
    clause shape = clause_of(arguments, roles);
    uint32_t alone_count = count_of(writer, &shape, ALONE);
    uint32_t group_count = count_of(writer, &shape, DEVICES);
    bool fits = counts_fit(writer, &shape);
    if (!group_count && alone_count == 1 &&
        is_any_device(writer->module, element_of(writer, &shape, ALONE, 0))) {
        return fits;
    }
    irk_print_text(printer, shape.parts[ALONE] ? "(" : "");
    for (uint32_t i = 0; i < alone_count && fits; i++) {
        irk_attribute device = element_of(writer, &shape, ALONE, i);
        irk_print_text(printer, i ? ", " : "[");
        irk_print_attribute(printer, device);
        fits = irk_node_is(irk_attribute_node(writer->module, device), DEVICE);
    }
    irk_print_text(printer, alone_count ? "]" : "");
    for (uint32_t group = 0, item = 0; group < group_count && fits; group++) {
        irk_print_comma(printer, group || alone_count);
        fits = print_group(writer, &shape, group, &item);
    }
    irk_print_text(printer, shape.parts[ALONE] ? ")" : "");
    return fits;
}
