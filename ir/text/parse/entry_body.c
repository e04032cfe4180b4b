/* Reads the body of a dialect's attribute or type by its format. Formats are shallow, and values nest under
 * irk_parser_enter. */
#include "ir/definitions/grammar.h"
#include "ir/text/entry_syntax.h"
#include "ir/text/format/enum.h"
#include "ir/text/parse/internal.h"

typedef struct {
    irk_parser *parser;
    const irk_entry_definition *definition;
    irk_entry values[IRK_MAX_PARAMETERS];
} body_reader;

static const irk_entry_definition *short_definition(irk_parser *parser, char sigil, irk_string dialect) {
    irk_string mnemonic = irk_peek_identifier(parser);
    return mnemonic.size ? irk_entry_definition_of(parser->context, sigil, dialect, mnemonic) : NULL;
}

/* What stands without its dialect; 0 if nothing of that dialect is next. */
static irk_entry accept_short(irk_parser *parser, char sigil, irk_string dialect) {
    const irk_entry_definition *definition = short_definition(parser, sigil, dialect);
    if (!definition) {
        return 0;
    }
    irk_accept_identifier(parser);
    return irk_parse_entry_body(parser, definition);
}

irk_type irk_parse_short_type(irk_parser *parser, irk_string dialect) {
    irk_entry type = accept_short(parser, '!', dialect);
    return type ? (irk_type){type} : irk_parse_type(parser);
}

int64_t irk_parse_double(irk_parser *parser) {
    const char *place = parser->at;
    irk_attribute number =
        irk_number_attribute(parser, irk_parse_number(parser), irk_float_type(parser->module, IRK_F64));
    const irk_node *node = irk_attribute_node(parser->module, number);
    return node->kind == IRK_ATTRIBUTE_FLOAT ? node->numbers[0]
                                             : irk_parser_error(parser, place, "expected a float");
}

static int64_t parse_number(irk_parser *parser, const irk_parameter *parameter) {
    const char *place = parser->at;
    if (parameter->enumeration) {
        return (int64_t)irk_parse_enum(parser, parameter->enumeration);
    }
    if (parameter->storage == IRK_STORES_FLOAT) {
        return irk_parse_double(parser);
    }
    if ((parameter->flags & IRK_PARAMETER_DYNAMIC) && irk_accept(parser, '?')) {
        return IRK_DYNAMIC;
    }
    bool has_minus = irk_peek(parser) == '-';
    int64_t number = irk_parse_integer(parser);
    if (parameter->storage != IRK_STORES_INTEGER) {
        return number != 0;
    }
    if (number && (parameter->flags & IRK_PARAMETER_UNSIGNED ? has_minus : has_minus != (number < 0))) {
        irk_parser_error(parser, place, "this number is out of the range of '%s'", parameter->name.data);
    }
    return number;
}

static const irk_entry_definition *required_definition(const irk_parser *parser,
                                                       const irk_parameter *parameter) {
    return parameter->definition
               ? irk_entry_definition_find(parser->context, irk_string_of(parameter->definition))
               : NULL;
}

static irk_entry parse_blob(irk_parser *parser) {
    irk_buffer bytes = {.context = parser->context};
    irk_entry blob =
        irk_parse_hex_string(parser, &bytes) ? irk_blob_value(parser->module, irk_buffer_string(&bytes)) : 0;
    irk_buffer_free(&bytes);
    return blob;
}

irk_entry irk_parse_parameter_element(irk_parser *parser, const irk_entry_definition *definition,
                                      uint32_t position) {
    const irk_parameter *parameter = &definition->parameters[position];
    const irk_entry_definition *required = required_definition(parser, parameter);
    bool is_short = parameter->flags & IRK_PARAMETER_SHORT;
    if (required) {
        return irk_parse_entry_body(parser, required);
    }
    switch (parameter->storage) {
    case IRK_STORES_STRING:
        return irk_string_attribute(parser->module, irk_parse_name(parser)).id;
    case IRK_STORES_SYMBOL_NAME:
        return irk_string_attribute(parser->module, irk_parse_symbol_name(parser)).id;
    case IRK_STORES_BLOB:
        return parse_blob(parser);
    case IRK_STORES_TYPE:
        return (is_short ? irk_parse_short_type(parser, definition->dialect) : irk_parse_type(parser)).id;
    case IRK_STORES_AFFINE_MAP:
        return (irk_peek(parser) == '(' ? irk_parse_affine_body(parser) : irk_parse_attribute(parser)).id;
    default: {
        irk_entry value = is_short ? accept_short(parser, '#', definition->dialect) : 0;
        return value ? value : irk_parse_attribute(parser).id;
    }
    }
}

static bool at_number(const irk_parser *parser, const irk_parameter *parameter) {
    char next = irk_peek(parser);
    irk_string word = irk_peek_identifier(parser);
    if (parameter->enumeration) {
        return irk_enum_case_named(parameter->enumeration, word) ||
               (next == '"' && parameter->enumeration->is_bits);
    }
    return irk_is_digit(next) || next == '-' || irk_string_is(word, "true") || irk_string_is(word, "false") ||
           (next == '?' && (parameter->flags & (IRK_PARAMETER_DYNAMIC | IRK_PARAMETER_SHAPE)));
}

static bool at_element(irk_parser *parser, const irk_entry_definition *definition,
                       const irk_parameter *parameter) {
    char next = irk_peek(parser);
    bool is_type = parameter->storage == IRK_STORES_TYPE;
    if (irk_parameter_is_number(parameter)) {
        return at_number(parser, parameter);
    }
    if (parameter->definition) {
        const irk_entry_definition *required = required_definition(parser, parameter);
        return next == parameter->definition[0] || (required && irk_at_entry_body(parser, required));
    }
    if (parameter->storage == IRK_STORES_STRING || parameter->storage == IRK_STORES_BLOB) {
        return next == '"';
    }
    return (is_type ? irk_at_type(parser) : irk_at_attribute(parser)) ||
           ((parameter->flags & IRK_PARAMETER_SHORT) &&
            short_definition(parser, is_type ? '!' : '#', definition->dialect));
}

static bool at_parameter(irk_parser *parser, const irk_entry_definition *definition, uint32_t position) {
    const irk_parameter *parameter = &definition->parameters[position];
    return parameter->flags & IRK_PARAMETER_BRACKETED ? irk_peek(parser) == '['
                                                      : at_element(parser, definition, parameter);
}

/* A comma may lead on to the next parameter as well as to the next element. */
static bool list_goes_on(irk_parser *parser, const irk_entry_definition *definition,
                         const irk_parameter *parameter) {
    const char *comma = parser->at;
    if (!irk_accept(parser, ',')) {
        return false;
    }
    const char *next = parser->at;
    bool is_key = irk_accept_identifier(parser).size && irk_peek(parser) == '=' &&
                  !(parameter->flags & IRK_PARAMETER_PAIRS);
    irk_parser_rewind(parser, next);
    if (is_key || !at_element(parser, definition, parameter)) {
        irk_parser_rewind(parser, comma);
    }
    return parser->at == next && irk_parser_ok(parser);
}

static irk_entry parse_list(irk_parser *parser, const irk_entry_definition *definition, uint32_t position) {
    const irk_parameter *parameter = &definition->parameters[position];
    irk_number_vector numbers = {0};
    irk_index_vector elements = {0};
    bool has_more = !(parameter->flags & IRK_PARAMETER_SHAPE) && at_element(parser, definition, parameter);
    if (parameter->flags & IRK_PARAMETER_SHAPE) {
        irk_parse_dimensions(parser, &numbers, !(parameter->flags & IRK_PARAMETER_SHORT));
    }
    while (has_more) {
        if (irk_parameter_is_number(parameter)) {
            int64_t number = parse_number(parser, parameter);
            (void)irk_parser_push(parser, &numbers, number);
        } else {
            irk_entry element = irk_parse_parameter_element(parser, definition, position);
            (void)irk_parser_push(parser, &elements, element);
        }
        bool is_key = (parameter->flags & IRK_PARAMETER_PAIRS) && elements.count % 2;
        has_more = is_key ? irk_expect(parser, '=') : list_goes_on(parser, definition, parameter);
    }
    irk_entry list = numbers.count ? irk_numbers_value(parser->module, numbers.items, numbers.count)
                                   : irk_list_value(parser->module, elements.items, elements.count);
    irk_vector_free(parser->context, &numbers);
    irk_vector_free(parser->context, &elements);
    return list;
}

irk_entry irk_parse_parameter(irk_parser *parser, const irk_entry_definition *definition, uint32_t position) {
    const irk_parameter *parameter = &definition->parameters[position];
    if (!(parameter->flags & IRK_PARAMETER_LIST)) {
        return irk_parameter_is_number(parameter)
                   ? irk_number_value(parser->module, parse_number(parser, parameter))
                   : irk_parse_parameter_element(parser, definition, position);
    }
    bool is_bracketed = (parameter->flags & IRK_PARAMETER_BRACKETED) && irk_expect(parser, '[');
    irk_entry list = parse_list(parser, definition, position);
    if (is_bracketed) {
        irk_expect(parser, ']');
    }
    return list;
}

static bool is_optional(const body_reader *reader, const irk_element *element) {
    return reader->definition->parameters[element->position].flags & IRK_PARAMETER_OPTIONAL;
}

static void read_parameter(body_reader *reader, const irk_element *element) {
    reader->values[element->position] =
        element->is_implied ? irk_number_value(reader->parser->module, 1)
                            : irk_parse_parameter(reader->parser, reader->definition, element->position);
}

static bool at_variable(const body_reader *reader, const irk_element *element) {
    return element->is_implied || at_parameter(reader->parser, reader->definition, element->position);
}

static const irk_element *find_key(const body_reader *reader, const irk_element *first, irk_string key) {
    for (const irk_element *element = first; element; element = element->next) {
        if (irk_string_equal(reader->definition->parameters[element->position].name, key)) {
            return element;
        }
    }
    return NULL;
}

static void read_struct(body_reader *reader, const irk_element *list) {
    irk_parser *parser = reader->parser;
    uint64_t seen = 0;
    const irk_element *element = NULL;
    for (bool has_more = irk_peek_identifier(parser).size; has_more; has_more = irk_accept(parser, ',')) {
        const char *place = parser->at;
        irk_string key = irk_parse_identifier(parser);
        /* Keys mostly come in their order. */
        element = element ? find_key(reader, element->next, key) : NULL;
        element = element ? element : find_key(reader, list->first, key);
        if (!element || (seen & (1ULL << element->position))) {
            irk_parser_error(parser, place,
                             element ? "%s has its parameter '%.*s' twice" : "%s has no parameter '%.*s'",
                             reader->definition->name.data, IRK_SPELL(key));
            return;
        }
        seen |= 1ULL << element->position;
        irk_expect(parser, '=');
        read_parameter(reader, element);
    }
}

static void read_all(body_reader *reader, const irk_element *list) {
    irk_parser *parser = reader->parser;
    IRK_FOR_EACH_ELEMENT(element, list) {
        if (element != list->first &&
            !(is_optional(reader, element) ? irk_accept(parser, ',') : irk_expect(parser, ','))) {
            return;
        }
        if (!is_optional(reader, element) || at_variable(reader, element)) {
            read_parameter(reader, element);
        }
    }
}

static bool at_group_content(const body_reader *reader, const irk_element *element) {
    if (element->kind == IRK_ELEMENT_STRUCT) {
        return find_key(reader, element->first, irk_peek_identifier(reader->parser));
    }
    element = element->kind == IRK_ELEMENT_ALL_PARAMETERS ? element->first : element;
    return !element || element->kind != IRK_ELEMENT_PARAMETER || at_variable(reader, element);
}

/* Groups may start alike, so one is taken only if all of its leading literals are there, and behind them
 * either a value of the right kind or the literal that would follow an empty one. A keyword settles it. */
static bool at_group(const body_reader *reader, const irk_element *sequence) {
    irk_parser *parser = reader->parser;
    const char *start = parser->at;
    const irk_element *element = sequence->first;
    bool has_keyword = false;
    bool fits = true;
    for (; element && fits && element->kind <= IRK_ELEMENT_WHITESPACE; element = element->next) {
        fits = element->kind == IRK_ELEMENT_WHITESPACE || irk_accept_token(parser, element->text);
        has_keyword |= element->kind == IRK_ELEMENT_KEYWORD;
    }
    if (fits && element && !has_keyword && !at_group_content(reader, element)) {
        fits = parser->at != start && element->next && irk_element_is_literal(element->next) &&
               irk_accept_token(parser, element->next->text);
    }
    irk_parser_rewind(parser, start);
    return fits;
}

static void read_sequence(body_reader *reader, const irk_element *sequence) {
    for (const irk_element *element = sequence ? sequence->first : NULL;
         element && irk_parser_ok(reader->parser); element = element->next) {
        if (irk_element_is_literal(element)) {
            irk_expect_token(reader->parser, element->text);
        } else if (element->kind == IRK_ELEMENT_STRUCT) {
            read_struct(reader, element);
        } else if (element->kind == IRK_ELEMENT_ALL_PARAMETERS) {
            read_all(reader, element);
        } else if (element->kind == IRK_ELEMENT_OPTIONAL) {
            read_sequence(reader, at_group(reader, element->first) ? element->first : element->first->next);
        } else if (element->kind == IRK_ELEMENT_PARAMETER &&
                   (!is_optional(reader, element) || at_variable(reader, element))) {
            read_parameter(reader, element);
        }
    }
}

static void require_parameters(body_reader *reader, const char *place) {
    irk_releases releases = irk_parser_releases(reader->parser) & IRK_KNOWN_RELEASES;
    for (uint32_t i = 0; i < reader->definition->parameter_count; i++) {
        const irk_parameter *parameter = &reader->definition->parameters[i];
        if (reader->values[i] || !irk_parameter_is_required(parameter)) {
            continue;
        }
        if (parameter->optional_from && irk_newest_of(releases) >= parameter->optional_from) {
            bool is_number = irk_parameter_is_number(parameter);
            reader->values[i] = is_number ? irk_number_value(reader->parser->module, 0) : 0;
        } else if (!(releases & ~parameter->releases)) {
            irk_parser_error(reader->parser, place, "%s lacks its parameter '%s'",
                             reader->definition->name.data, parameter->name.data);
        }
    }
}

irk_entry irk_parse_structured_body(irk_parser *parser, const irk_entry_definition *definition) {
    const char *place = parser->at;
    body_reader reader = {.parser = parser, .definition = definition};
    if (definition->format) {
        read_sequence(&reader, definition->format);
    } else if (!definition->hooks->syntax->parse(parser, definition, reader.values)) {
        return 0;
    }
    require_parameters(&reader, place);
    irk_entry entry =
        irk_parser_ok(parser)
            ? irk_parser_made(parser, irk_entry_build(parser->module, definition, reader.values))
            : 0;
    const char *fault = entry ? irk_entry_fault(parser->module, entry) : NULL;
    return fault ? irk_parser_error(parser, place, "%s", fault) : entry;
}

bool irk_at_entry_body(const irk_parser *parser, const irk_entry_definition *definition) {
    char next = irk_peek(parser);
    const irk_element *start = definition->format ? irk_sequence_start(definition->format) : NULL;
    if (!definition->format) {
        return next == '<' || (definition->is_structured && (next == '{' || irk_starts_identifier(next)));
    }
    start = start && start->kind == IRK_ELEMENT_OPTIONAL ? irk_sequence_start(start->first) : start;
    if (!start || start->kind != IRK_ELEMENT_PARAMETER) {
        return start && irk_element_is_literal(start) && next == start->text.data[0];
    }
    const irk_parameter *parameter = &definition->parameters[start->position];
    if (parameter->enumeration) {
        return irk_at_enum(parser, parameter->enumeration);
    }
    return irk_parameter_is_number(parameter) ? at_number(parser, parameter) : irk_at_attribute(parser);
}
