/* The directives for types whose dynamic sizes follow them in braces. docs/syntax.md describes them. */
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

/* `{%a, %b}`, if that and no dictionary is next. Returns their number. */
static uint32_t accept_sizes(irk_form_reader *reader, const irk_element *group) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    uint32_t before = reader->names[group->position].count;
    if (irk_accept(parser, '{') && irk_peek(parser) == '%') {
        irk_form_parse_operands(reader, group);
        irk_expect(parser, '}');
    } else {
        irk_parser_rewind(parser, place);
    }
    return reader->names[group->position].count - before;
}

static void print_run_of_sizes(const irk_form_writer *writer, const irk_element *group, irk_span run) {
    if (run.count) {
        irk_print_char(writer->printer, '{');
        irk_print_operands(writer->printer, writer->op, writer->groups[group->position].start + run.start,
                           run.count);
        irk_print_char(writer->printer, '}');
    }
}

static void parse_sizes(irk_form_reader *reader, irk_directive_arguments arguments) {
    accept_sizes(reader, arguments[0]);
}

static bool print_sizes(const irk_form_writer *writer, irk_directive_arguments arguments) {
    print_run_of_sizes(writer, arguments[0], (irk_span){0, irk_form_count(writer, arguments[0])});
    return true;
}

/* The arguments of irkit.SizedFunctionType. */
enum {
    INPUTS,
    INPUT_TYPES,
    INPUT_SIZES,
    RESULT_TYPES,
    RESULT_SIZES,
    TIES,
};

/* In the slot of ties, a result that shares its storage with no operand. */
#define UNTIED INT64_C(-1)

static uint32_t dynamic_count(irk_module *module, irk_type type) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < irk_type_rank(module, type); i++) {
        count += irk_type_dimension(module, type, i) == IRK_DYNAMIC;
    }
    return count;
}

/* Only its dialect knows how many sizes a type of a dialect has. */
static void add_sized_type(irk_form_reader *reader, const irk_element *types, irk_type type) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    irk_form_add_type(reader, types, type);
    uint32_t count = accept_sizes(reader, types->next);
    if (!irk_node_is_foreign(irk_type_node(parser->module, type)) &&
        count != dynamic_count(parser->module, type)) {
        irk_parser_error(parser, place, "expected %u sizes in braces, one for each '?' of the type",
                         dynamic_count(parser->module, type));
    }
}

/* Maps the name of each input to its first position, counted from 1. A key is the name and then its number.
 */
typedef struct {
    irk_string_map positions;
    irk_arena keys;
} input_index;

static irk_string key_of(irk_context *context, input_index *index, irk_operand_name name) {
    char *key = irk_arena_allocate(context, &index->keys, name.name.size + sizeof name.number);
    if (!key) {
        return IRK_LITERAL("");
    }
    memcpy(key, name.name.data, name.name.size);
    memcpy(key + name.name.size, &name.number, sizeof name.number);
    return (irk_string){key, name.name.size + sizeof name.number};
}

/* Reads the name of an input, and gives its position. */
static int64_t parse_tie(irk_form_reader *reader, irk_directive_arguments arguments, input_index *index) {
    irk_parser *parser = reader->parser;
    irk_span inputs = reader->names[arguments[INPUTS]->position];
    for (uint32_t i = index->positions.count ? 0 : inputs.count; i > 0; i--) {
        irk_string key = key_of(parser->context, index, parser->state->names.items[inputs.start + i - 1]);
        irk_string_map_set(parser->context, &index->positions, key, i);
    }
    const char *place = parser->at;
    irk_operand_name name = irk_parse_operand(parser);
    uint64_t position = irk_parser_ok(parser)
                            ? irk_string_map_get(&index->positions, key_of(parser->context, index, name))
                            : 0;
    if (!position || position > reader->types[arguments[INPUT_TYPES]->position].count) {
        irk_parser_error(parser, place,
                         "a result can be tied only to an operand that has a type in this list");
        return UNTIED;
    }
    return (int64_t)position - 1;
}

static void parse_tied_results(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_module *module = parser->module;
    input_index index = {0};
    irk_attribute_vector ties = {0};
    do {
        int64_t tie = irk_peek(parser) == '%' ? parse_tie(reader, arguments, &index) : UNTIED;
        uint32_t first_input = reader->types[arguments[INPUT_TYPES]->position].start;
        bool has_type = tie == UNTIED || irk_accept_word(parser, "as");
        add_sized_type(reader, arguments[RESULT_TYPES],
                       has_type ? irk_parse_type(parser) : parser->state->types.items[first_input + tie]);
        (void)irk_parser_push(parser, &ties, irk_integer_attribute(module, irk_index_type(module), tie));
    } while (irk_accept(parser, ','));
    irk_form_set_slot(reader, arguments[TIES], irk_array_attribute(module, ties.items, ties.count));
    irk_vector_free(parser->context, &ties);
    irk_string_map_free(parser->context, &index.positions);
    irk_arena_free(parser->context, &index.keys);
}

/* `(tensor<?xf32>{%n}, index) -> (%input{%n}, %input as tensor<4xi8>, tensor<2xf32>)` */
static void parse_sized_function(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_expect(parser, '(');
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        add_sized_type(reader, arguments[INPUT_TYPES], irk_parse_type(parser));
    }
    irk_expect(parser, ')');
    irk_expect_word(parser, "->");
    bool is_bracketed = irk_accept(parser, '(');
    if (!is_bracketed || irk_peek(parser) != ')') {
        parse_tied_results(reader, arguments);
    }
    if (is_bracketed) {
        irk_expect(parser, ')');
    }
}

/* Prints the sizes of the next type, of which `*used` are behind. False if the op has too few. */
static bool print_next_sizes(const irk_form_writer *writer, const irk_element *group, irk_type type,
                             uint32_t *used) {
    irk_span run = {*used, dynamic_count(writer->module, type)};
    *used += run.count;
    if (*used > irk_form_count(writer, group)) {
        return false;
    }
    print_run_of_sizes(writer, group, run);
    return true;
}

/* `firsts` has the first position of each input by its value, counted from 1, as a name would be read back.
 */
static bool print_tied_type(const irk_form_writer *writer, irk_directive_arguments arguments,
                            uint32_t position, const irk_map *firsts) {
    irk_module *module = writer->module;
    irk_attribute tie = irk_array_element(module, irk_form_slot(writer, arguments[TIES]), position);
    int64_t input = irk_attribute_integer(module, tie);
    irk_type type = irk_form_type(writer, arguments[RESULT_TYPES], position);
    if (irk_attribute_kind(module, tie) != IRK_ATTRIBUTE_INTEGER ||
        irk_type_kind(module, irk_attribute_type(module, tie)) != IRK_TYPE_INDEX || input < UNTIED ||
        input >= irk_form_count(writer, arguments[INPUTS])) {
        return false;
    }
    if (input == UNTIED) {
        irk_print_type(writer->printer, type);
        return irk_type_kind(module, type) != IRK_TYPE_FUNCTION;
    }
    irk_value value = irk_form_value(writer, arguments[INPUTS], (uint32_t)input);
    irk_print_value(writer->printer, value);
    if (!irk_type_equal(module, irk_value_type(value), type)) {
        irk_print_text(writer->printer, " as ");
        irk_print_type(writer->printer, type);
    }
    return irk_map_get(firsts, value.index) == (uint64_t)input + 1;
}

static bool print_tied_results(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *ties = irk_attribute_node(writer->module, irk_form_slot(writer, arguments[TIES]));
    uint32_t count = irk_form_count(writer, arguments[RESULT_TYPES]);
    bool fits = count ? ties->kind == IRK_ATTRIBUTE_ARRAY && ties->child_count == count : !ties->id;
    irk_map firsts = {0};
    for (uint32_t i = irk_form_count(writer, arguments[INPUTS]); i > 0 && fits; i--) {
        fits = irk_map_set(writer->module->context, &firsts,
                           irk_form_value(writer, arguments[INPUTS], i - 1).index, i);
    }
    uint32_t used = 0;
    irk_print_text(writer->printer, count == 1 ? "" : "(");
    for (uint32_t i = 0; i < count && fits; i++) {
        irk_print_comma(writer->printer, i);
        fits = print_tied_type(writer, arguments, i, &firsts) &&
               print_next_sizes(writer, arguments[RESULT_SIZES],
                                irk_form_type(writer, arguments[RESULT_TYPES], i), &used);
    }
    irk_print_text(writer->printer, count == 1 ? "" : ")");
    irk_map_free(writer->module->context, &firsts);
    return fits && used == irk_form_count(writer, arguments[RESULT_SIZES]);
}

static bool print_sized_function(const irk_form_writer *writer, irk_directive_arguments arguments) {
    uint32_t used = 0;
    irk_print_char(writer->printer, '(');
    for (uint32_t i = 0; i < irk_form_count(writer, arguments[INPUT_TYPES]); i++) {
        irk_type type = irk_form_type(writer, arguments[INPUT_TYPES], i);
        irk_print_comma(writer->printer, i);
        irk_print_type(writer->printer, type);
        if (!print_next_sizes(writer, arguments[INPUT_SIZES], type, &used)) {
            return false;
        }
    }
    irk_print_text(writer->printer, ") -> ");
    return used == irk_form_count(writer, arguments[INPUT_SIZES]) && print_tied_results(writer, arguments);
}

static const char *check_sizes(const irk_op_format *format, const irk_element *first) {
    return irk_format_arity(format, first->position) == IRK_VARIADIC
               ? NULL
               : "expected a variadic operand as the sizes of";
}

static const char *check_sized_function(const irk_op_format *format, const irk_element *first) {
    const irk_element *input_sizes = first->next->next;
    const irk_element *result_sizes = input_sizes->next->next;
    if (!first->is_reference || first->position != first->next->position) {
        return "expected ref($operands) and then type($operands) for";
    }
    return check_sizes(format, input_sizes) ? check_sizes(format, input_sizes)
                                            : check_sizes(format, result_sizes);
}

const irk_directive irk_size_directives[] = {
    {"irkit.SizedFunctionType", "ototos", .parse = parse_sized_function, .print = print_sized_function,
     .check = check_sized_function},
    {"irkit.Sizes", "o", .parse = parse_sizes, .print = print_sizes, .check = check_sizes},
    {0},
};
