/* The attributes of StableHLO whose syntax no format can express, and the checks of their values. */
#include "dialects/stablehlo/entries.h"

#include "ir/support/characters.h"

enum {
    /* #stablehlo.conv has two lettered dimensions and a list of spatial ones for each of three tensors. */
    LAYOUT_COUNT = 3,
    LETTER_COUNT = 2,
    LAYOUT_SIZE = LETTER_COUNT + 1,
};
enum {
    MESH_AXES,
    MESH_DEVICES
};

static const char *const layout_letters[LAYOUT_COUNT] = {"bf", "io", "bf"};
static const char *const layout_separators[LAYOUT_COUNT] = {"", "x", "->"};

static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static char lower_case(char letter) {
    return (char)(is_capital(letter) ? letter - 'A' + 'a' : letter);
}

static bool is_snake_case_of(irk_string key, irk_string name) {
    size_t at = 0;
    for (size_t i = 0; i < name.size; i++) {
        if (is_capital(name.data[i]) && (at == key.size || key.data[at++] != '_')) {
            return false;
        }
        if (at == key.size || key.data[at++] != lower_case(name.data[i])) {
            return false;
        }
    }
    return at == key.size;
}

/* Up to and with the closing `>`, before which a comma may stand. */
static bool parse_field_list(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    uint64_t seen = 0;
    for (bool has_more = true; has_more && irk_peek(parser) != '>'; has_more = irk_accept(parser, ',')) {
        const char *place = parser->at;
        irk_string key = irk_parse_identifier(parser);
        uint32_t at = 0;
        while (at < definition->parameter_count && !is_snake_case_of(key, definition->parameters[at].name)) {
            at++;
        }
        if (at == definition->parameter_count || (seen & (1ULL << at))) {
            return irk_parser_error(parser, place, "%s has no%s parameter '%.*s'", definition->name.data,
                                    at < definition->parameter_count ? " second" : "", IRK_SPELL(key));
        }
        seen |= 1ULL << at;
        irk_expect(parser, '=');
        values[at] = irk_parse_parameter(parser, definition, at);
    }
    for (uint32_t i = 0; i < definition->parameter_count; i++) {
        const irk_parameter *parameter = &definition->parameters[i];
        if (!values[i] && irk_parameter_is_number(parameter) && irk_parameter_is_required(parameter)) {
            values[i] = irk_number_value(parser->module, 0);
        }
    }
    return irk_expect(parser, '>');
}

bool irk_hlo_parse_fields(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    return irk_expect(parser, '<') && parse_field_list(parser, definition, values);
}

static bool print_field_list(irk_printer *printer, const irk_node *node) {
    bool is_spelled = true;
    for (uint32_t i = 0, shown = 0; i < node->child_count; i++) {
        const irk_parameter *parameter = &node->definition->parameters[i];
        bool is_number = irk_parameter_is_number(parameter) && irk_parameter_is_required(parameter);
        if (is_number ? !irk_number_at(printer->module, node, i) : !node->children[i]) {
            continue;
        }
        irk_print_comma(printer, shown++);
        for (const char *letter = parameter->name.data; *letter; letter++) {
            irk_print_text(printer, is_capital(*letter) ? "_" : "");
            irk_print_char(printer, lower_case(*letter));
        }
        irk_print_text(printer, " = ");
        is_spelled &= irk_print_parameter(printer, node, i);
    }
    irk_print_char(printer, '>');
    return is_spelled;
}

bool irk_hlo_print_fields(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '<');
    return print_field_list(printer, node);
}

/* A dimension's role: 0 and 1 for the letters, and spatial dimension N is N + 2. Negative for anything else.
 */
static int64_t parse_role(irk_parser *parser, const char *letters) {
    if (irk_is_digit(irk_peek(parser))) {
        int64_t spatial = irk_parse_integer(parser);
        return spatial >= 0 && spatial < INT32_MAX ? spatial + LETTER_COUNT : -1;
    }
    irk_string word = irk_parse_identifier(parser);
    const char *letter = word.size == 1 ? strchr(letters, word.data[0]) : NULL;
    return letter ? letter - letters : -1;
}

/* Appends the inverse of the numbers, if they are a permutation. */
static bool append_inverse(irk_context *context, irk_number_vector *numbers) {
    uint32_t count = numbers->count;
    for (uint32_t i = 0; i < count; i++) {
        if (!irk_vector_push(context, numbers, -1)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        int64_t number = numbers->items[i];
        if (number < 0 || number >= count || numbers->items[count + number] >= 0) {
            return false;
        }
        numbers->items[count + number] = i;
    }
    return true;
}

static void parse_layout(irk_parser *parser, const char *letters, irk_entry *values) {
    const char *place = parser->at;
    irk_number_vector roles = {0};
    irk_expect(parser, '[');
    do {
        int64_t role = parse_role(parser, letters);
        (void)irk_parser_push(parser, &roles, role);
    } while (irk_accept(parser, ','));
    irk_expect(parser, ']');
    uint32_t rank = roles.count;
    if (rank >= LETTER_COUNT && append_inverse(parser->context, &roles)) {
        const int64_t *dimensions = roles.items + rank;
        values[0] = irk_number_value(parser->module, dimensions[0]);
        values[1] = irk_number_value(parser->module, dimensions[1]);
        values[2] = irk_numbers_value(parser->module, dimensions + LETTER_COUNT, rank - LETTER_COUNT);
    } else {
        irk_parser_error(parser, place, "expected '%c', '%c' and the spatial dimensions from 0 on, once each",
                         letters[0], letters[1]);
    }
    irk_vector_free(parser->context, &roles);
}

bool irk_hlo_parse_convolution_layouts(irk_parser *parser, irk_entry *values) {
    for (size_t i = 0; i < LAYOUT_COUNT; i++) {
        if (i) {
            irk_expect_token(parser, irk_string_of(layout_separators[i]));
        }
        parse_layout(parser, layout_letters[i], values + (i * LAYOUT_SIZE));
    }
    return irk_parser_ok(parser);
}

/* Leaves the role of each dimension in the second half of `numbers`. */
static bool find_roles(irk_module *module, const irk_node *node, uint32_t first, irk_number_vector *numbers) {
    const irk_node *spatial = irk_node_child(module, node, first + LETTER_COUNT);
    for (uint32_t i = 0; i < LETTER_COUNT + spatial->number_count; i++) {
        int64_t dimension =
            i < LETTER_COUNT ? irk_number_at(module, node, first + i) : spatial->numbers[i - LETTER_COUNT];
        if (!irk_vector_push(module->context, numbers, dimension)) {
            return false;
        }
    }
    return append_inverse(module->context, numbers);
}

static void print_layout(irk_printer *printer, const char *letters, const int64_t *roles, uint32_t rank) {
    irk_print_char(printer, '[');
    for (uint32_t i = 0; i < rank; i++) {
        irk_print_comma(printer, i);
        if (roles[i] < LETTER_COUNT) {
            irk_print_char(printer, letters[roles[i]]);
        } else {
            irk_print_integer(printer, roles[i] - LETTER_COUNT);
        }
    }
    irk_print_char(printer, ']');
}

bool irk_hlo_print_convolution_layouts(irk_printer *printer, const irk_node *node) {
    irk_number_vector roles[LAYOUT_COUNT] = {0};
    bool is_whole = true;
    for (uint32_t i = 0; i < LAYOUT_COUNT && is_whole; i++) {
        is_whole = find_roles(printer->module, node, i * LAYOUT_SIZE, &roles[i]);
    }
    for (uint32_t i = 0; i < LAYOUT_COUNT; i++) {
        if (is_whole) {
            irk_print_text(printer, layout_separators[i]);
            print_layout(printer, layout_letters[i], roles[i].items + (roles[i].count / 2),
                         roles[i].count / 2);
        }
        irk_vector_free(printer->module->context, &roles[i]);
    }
    return is_whole;
}

static bool parse_convolution(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '<');
    return irk_accept_word(parser, "raw")
               ? parse_field_list(parser, definition, values)
               : irk_hlo_parse_convolution_layouts(parser, values) && irk_expect(parser, '>');
}

static bool print_convolution(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '<');
    if (irk_hlo_print_convolution_layouts(printer, node)) {
        irk_print_char(printer, '>');
        return true;
    }
    irk_print_text(printer, "raw ");
    return print_field_list(printer, node);
}

static const irk_entry_definition *mesh_axis_definition(irk_module *module) {
    return irk_entry_definition_find(module->context, IRK_LITERAL("#stablehlo.mesh_axis"));
}

/* `<axes=[<name = "a", size = 2>], device_ids=dense<[1, 0]> : tensor<2xi64>>` */
static bool parse_mesh(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    const irk_entry_definition *axis = mesh_axis_definition(parser->module);
    irk_attribute_vector axes = {0};
    if (!axis) {
        return irk_parser_out_of_memory(parser);
    }
    irk_expect(parser, '<');
    irk_expect_word(parser, "axes");
    irk_expect(parser, '=');
    irk_expect(parser, '[');
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        irk_attribute element = {irk_parse_entry_body(parser, axis)};
        (void)irk_parser_push(parser, &axes, element);
    }
    irk_expect(parser, ']');
    values[MESH_AXES] = irk_array_attribute(parser->module, axes.items, axes.count).id;
    irk_vector_free(parser->context, &axes);
    if (irk_accept(parser, ',') && irk_expect_word(parser, "device_ids") && irk_expect(parser, '=')) {
        values[MESH_DEVICES] = irk_parse_parameter(parser, definition, MESH_DEVICES);
    }
    return irk_expect(parser, '>');
}

static bool print_mesh(irk_printer *printer, const irk_node *node) {
    const irk_entry_definition *axis = mesh_axis_definition(printer->module);
    const irk_node *axes = irk_node_child(printer->module, node, MESH_AXES);
    if (!axis || axes->kind != IRK_ATTRIBUTE_ARRAY) {
        return false;
    }
    irk_print_text(printer, "<axes=[");
    for (uint32_t i = 0; i < axes->child_count; i++) {
        irk_print_comma(printer, i);
        irk_print_entry_body(printer, axis, axes->children[i]);
    }
    irk_print_char(printer, ']');
    if (node->children[MESH_DEVICES]) {
        irk_print_text(printer, ", device_ids=");
        irk_print_parameter(printer, node, MESH_DEVICES);
    }
    irk_print_char(printer, '>');
    return true;
}

/* The sign of a double is the sign of its bits. */
static const char *check_accuracy(irk_module *module, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(module, attribute);
    const irk_node *mode = irk_parameter_of(module, node, "mode");
    int64_t bits = irk_parameter_number(module, node, "atol") | irk_parameter_number(module, node, "rtol") |
                   irk_parameter_number(module, node, "ulps");
    if (!irk_node_is(mode, "#stablehlo.result_accuracy_mode")) {
        return "the mode must be a #stablehlo.result_accuracy_mode";
    }
    if (bits < 0) {
        return "a tolerance cannot be negative";
    }
    return bits && !irk_string_is(irk_attribute_case(module, (irk_attribute){mode->id}), "TOLERANCE")
               ? "only the mode TOLERANCE has tolerances"
               : NULL;
}

static const char *check_future(irk_module *module, irk_type type) {
    const irk_node *types = irk_node_child(module, irk_type_node(module, type), 0);
    for (uint32_t i = 0; i < types->child_count; i++) {
        if (irk_node_child(module, types, i)->kind != IRK_TYPE_TENSOR) {
            return "a future holds ranked tensors only";
        }
    }
    return NULL;
}

static const irk_entry_hooks entries[] = {
    {"!stablehlo.future", .check_type = check_future},
    {"#stablehlo.conv", IRK_ENTRY_SYNTAX(parse_convolution, print_convolution)},
    {"#stablehlo.dot", IRK_ENTRY_SYNTAX(irk_hlo_parse_fields, irk_hlo_print_fields)},
    {"#stablehlo.gather", IRK_ENTRY_SYNTAX(irk_hlo_parse_fields, irk_hlo_print_fields)},
    {"#stablehlo.mesh", IRK_ENTRY_SYNTAX(parse_mesh, print_mesh)},
    {"#stablehlo.result_accuracy", .check_attribute = check_accuracy,
     IRK_ENTRY_SYNTAX(irk_hlo_parse_fields, irk_hlo_print_fields)},
    {"#stablehlo.scatter", IRK_ENTRY_SYNTAX(irk_hlo_parse_fields, irk_hlo_print_fields)},
};

const irk_hook_table irk_stablehlo_entries = {IRK_ENTRY_HOOKS(entries)};
