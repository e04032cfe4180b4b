/* The attributes of Shardy whose syntax no format can express. */
#include "ir/support/characters.h"
#include "ir/text/entry_syntax.h"

enum {
    AXES,
    IS_CLOSED,
    PRIORITY
};
enum {
    FACTOR_SIZES,
    OPERANDS,
    RESULTS,
    FIRST_KIND,
    IS_CUSTOM = FIRST_KIND + 4
};

enum {
    /* Factors are called i to z, then z_1, z_2 and so on. */
    LAST_LETTERED_FACTOR = 'z' - 'i',
};

/* Takes the digits that `word` starts with; -1 if there are none, or too many. */
static int64_t take_number(irk_string *word) {
    int64_t number = word->size && irk_is_digit(word->data[0]) ? 0 : -1;
    for (; word->size && irk_is_digit(word->data[0]) && number >= 0; *word = irk_string_drop(*word, 1)) {
        number = number < INT32_MAX ? (10 * number) + irk_hex_digit(word->data[0]) : -1;
    }
    return number;
}

/* `{"a", ?}p1` */
static bool parse_dimension(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '{');
    values[AXES] = irk_parse_parameter(parser, definition, AXES);
    bool is_open =
        values[AXES] ? irk_accept(parser, ',') && irk_expect(parser, '?') : irk_accept(parser, '?');
    values[IS_CLOSED] = irk_number_value(parser->module, !is_open);
    irk_expect(parser, '}');
    if (irk_peek(parser) != 'p') {
        return true;
    }
    irk_string digits = irk_string_drop(irk_accept_identifier(parser), 1);
    int64_t priority = take_number(&digits);
    values[PRIORITY] = irk_number_value(parser->module, priority);
    return (priority >= 0 && !digits.size) || irk_parser_expected(parser, "a priority such as p1");
}

static bool print_dimension(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '{');
    bool is_spelled = irk_print_parameter(printer, node, AXES);
    if (!irk_number_at(printer->module, node, IS_CLOSED)) {
        irk_print_text(printer, node->children[AXES] ? ", ?" : "?");
    }
    irk_print_char(printer, '}');
    if (node->children[PRIORITY]) {
        irk_print_char(printer, 'p');
        irk_print_parameter(printer, node, PRIORITY);
    }
    return is_spelled;
}

/* Appends the factors whose names make up the next word. */
static void parse_factor_word(irk_parser *parser, irk_number_vector *factors) {
    const char *place = parser->at;
    for (irk_string word = irk_parse_identifier(parser); word.size && irk_parser_ok(parser);) {
        bool is_numbered = irk_string_starts_with(word, "z_");
        int64_t factor = word.data[0] - 'i';
        word = irk_string_drop(word, is_numbered ? 2 : 1);
        int64_t number = is_numbered ? take_number(&word) : 0;
        if (factor < 0 || factor > LAST_LETTERED_FACTOR || number < is_numbered) {
            irk_parser_error(parser, place, "expected the names of factors: i to z, or z_1 and so on");
        }
        (void)irk_parser_push(parser, factors, factor + number);
    }
}

static irk_entry take_numbers(irk_parser *parser, irk_number_vector *numbers) {
    irk_entry list = irk_numbers_value(parser->module, numbers->items, numbers->count);
    irk_vector_free(parser->context, numbers);
    return list;
}

static void print_factor(irk_printer *printer, int64_t factor) {
    if (factor >= 0 && factor <= LAST_LETTERED_FACTOR) {
        irk_print_char(printer, (char)('i' + factor));
    } else {
        irk_print_text(printer, "z_");
        irk_print_integer(printer, factor < 0 ? factor : factor - LAST_LETTERED_FACTOR);
    }
}

static void print_factors(irk_printer *printer, const irk_node *factors, const char *separator) {
    for (uint32_t i = 0; i < factors->number_count; i++) {
        irk_print_text(printer, i ? separator : "");
        print_factor(printer, factors->numbers[i]);
    }
}

/* `ij` */
static bool parse_mapping(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    (void)definition;
    irk_number_vector factors = {0};
    parse_factor_word(parser, &factors);
    values[0] = take_numbers(parser, &factors);
    return true;
}

static bool print_mapping(irk_printer *printer, const irk_node *node) {
    print_factors(printer, irk_node_child(printer->module, node, 0), "");
    return true;
}

/* `{i, j}`, or with sizes `{i=8, j=4}`, which must then name all factors in order. */
static irk_entry parse_factor_set(irk_parser *parser, bool has_sizes) {
    irk_number_vector numbers = {0};
    irk_expect(parser, '{');
    do {
        const char *place = parser->at;
        uint32_t position = numbers.count;
        parse_factor_word(parser, &numbers);
        if (numbers.count != position + 1 || (has_sizes && numbers.items[position] != position)) {
            irk_parser_error(parser, place, "expected the name of the next factor");
        } else if (has_sizes && irk_expect(parser, '=')) {
            numbers.items[position] = irk_parse_integer(parser);
        }
    } while (irk_accept(parser, ','));
    irk_expect(parser, '}');
    return take_numbers(parser, &numbers);
}

static irk_entry parse_mappings(irk_parser *parser, const irk_entry_definition *definition,
                                uint32_t position) {
    irk_expect(parser, '(');
    irk_entry mappings = irk_parse_parameter(parser, definition, position);
    irk_expect(parser, ')');
    return mappings;
}

/* `<([i, j])->([i]) {i=8, j=4} reduction={j}, custom>` */
static bool parse_rule(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '<');
    values[OPERANDS] = parse_mappings(parser, definition, OPERANDS);
    irk_expect_word(parser, "->");
    values[RESULTS] = parse_mappings(parser, definition, RESULTS);
    values[FACTOR_SIZES] = irk_peek(parser) == '{' ? parse_factor_set(parser, true) : 0;
    for (uint32_t kind = FIRST_KIND; kind < IS_CUSTOM; kind++) {
        if (irk_accept_token(parser, definition->parameters[kind].name) && irk_expect(parser, '=')) {
            values[kind] = parse_factor_set(parser, false);
        }
    }
    values[IS_CUSTOM] =
        irk_number_value(parser->module, irk_accept(parser, ',') && irk_expect_word(parser, "custom"));
    return irk_expect(parser, '>');
}

static bool print_rule(irk_printer *printer, const irk_node *node) {
    irk_module *module = printer->module;
    const irk_node *sizes = irk_node_child(module, node, FACTOR_SIZES);
    irk_print_text(printer, "<(");
    irk_print_parameter(printer, node, OPERANDS);
    irk_print_text(printer, ")->(");
    irk_print_parameter(printer, node, RESULTS);
    irk_print_char(printer, ')');
    for (uint32_t i = 0; i < sizes->number_count; i++) {
        irk_print_text(printer, i ? ", " : " {");
        print_factor(printer, i);
        irk_print_char(printer, '=');
        irk_print_integer(printer, sizes->numbers[i]);
    }
    irk_print_text(printer, sizes->id ? "}" : "");
    for (uint32_t kind = FIRST_KIND; kind < IS_CUSTOM; kind++) {
        if (node->children[kind]) {
            irk_buffer_format(&printer->out, " %s={", node->definition->parameters[kind].name.data);
            print_factors(printer, irk_node_child(module, node, kind), ", ");
            irk_print_char(printer, '}');
        }
    }
    irk_print_text(printer, irk_number_at(module, node, IS_CUSTOM) ? ", custom>" : ">");
    return true;
}

static const irk_entry_hooks entries[] = {
    {"#sdy.dim_mapping", IRK_ENTRY_SYNTAX(parse_mapping, print_mapping)},
    {"#sdy.dimension_sharding", IRK_ENTRY_SYNTAX(parse_dimension, print_dimension)},
    {"#sdy.op_sharding_rule", IRK_ENTRY_SYNTAX(parse_rule, print_rule)},
};

const irk_hook_table irk_sdy_entries = {IRK_ENTRY_HOOKS(entries)};
