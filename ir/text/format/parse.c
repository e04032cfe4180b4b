/* Reads an op by its format. Operands stay names until resolve.c knows their types. */
#include "ir/support/compiler.h"
#include "ir/text/entry_syntax.h"
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

enum {
    USUAL_GROUP_COUNT = 8,
};

static void parse_element(irk_form_reader *reader, const irk_element *element);

static void extend(irk_span *span, uint32_t end) {
    span->count++;
    span->start = end - span->count;
}

static inline void add_operand(irk_form_reader *reader, uint32_t group, irk_operand_name name) {
    irk_operand_name_vector *names = &reader->parser->state->names;
    if (irk_parser_push(reader->parser, names, name)) {
        extend(&reader->names[group], names->count);
    }
}

void irk_form_add_operand(irk_form_reader *reader, const irk_element *element, irk_operand_name name) {
    add_operand(reader, element->position, name);
}

void irk_form_add_type(irk_form_reader *reader, const irk_element *element, irk_type type) {
    irk_type_vector *types = &reader->parser->state->types;
    if (IRK_UNLIKELY(!type.id)) {
        irk_parser_out_of_memory(reader->parser);
    } else if (irk_parser_push(reader->parser, types, type)) {
        extend(&reader->types[element->position], types->count);
    }
}

void irk_form_parse_operands(irk_form_reader *reader, const irk_element *element) {
    irk_parser *parser = reader->parser;
    for (bool has_more = irk_peek(parser) == '%'; has_more; has_more = irk_accept(parser, ',')) {
        irk_form_add_operand(reader, element, irk_parse_operand(parser));
    }
}

void irk_form_parse_types(irk_form_reader *reader, const irk_element *element) {
    do {
        irk_form_add_type(reader, element, irk_parse_type(reader->parser));
    } while (irk_accept(reader->parser, ','));
}

irk_type irk_form_parsed_type(const irk_form_reader *reader, const irk_element *element) {
    irk_span span = reader->types[element->position];
    return span.count ? reader->parser->state->types.items[span.start] : (irk_type){0};
}

void irk_form_set_slot(irk_form_reader *reader, const irk_element *element, irk_attribute value) {
    reader->parser->state->slots[element->position] = value;
    if (IRK_UNLIKELY(!value.id)) {
        irk_parser_out_of_memory(reader->parser);
    }
}

static void complete_region(irk_parser *parser, irk_region region) {
    const irk_op_definition *row = parser->state->kind->definition;
    if (irk_parser_ok(parser) && (row->implicit_terminator || (row->traits & IRK_TRAIT_SINGLE_BLOCK))) {
        const char *terminator = row->implicit_terminator ? row->implicit_terminator : "";
        irk_ensure_terminator(parser, region, irk_string_of(terminator));
    }
}

irk_region irk_form_parse_region(irk_parser *parser, uint32_t position, const irk_argument_name *arguments,
                                 uint32_t argument_count) {
    irk_region region = irk_parse_region(parser, position, arguments, argument_count);
    complete_region(parser, region);
    return region;
}

/* `(%a, %b), (%c)` or the same with types, for a group that is a list of lists. */
static void parse_lists(irk_form_reader *reader, const irk_element *element, const irk_group *group) {
    irk_parser *parser = reader->parser;
    const irk_span *span = &reader->names[element->position];
    parser->state->numbers.count = 0;
    while (irk_accept(parser, '(')) {
        uint32_t before = span->count;
        if (element->kind == IRK_ELEMENT_OPERAND) {
            irk_form_parse_operands(reader, element);
        } else if (irk_peek(parser) != ')') {
            irk_form_parse_types(reader, element);
        }
        irk_push_number(parser, span->count - before);
        if (!irk_expect(parser, ')') || !irk_accept(parser, ',')) {
            break;
        }
    }
    if (element->kind == IRK_ELEMENT_OPERAND) {
        irk_set_parsed_attribute(parser, group->subgroup_sizes, irk_take_numbers(parser, 32));
    }
}

static void parse_operands(irk_form_reader *reader, const irk_element *element) {
    const irk_group *group = irk_format_group(reader->format, element->position);
    if (group && group->subgroup_sizes) {
        parse_lists(reader, element, group);
    } else if (!group || group->arity == IRK_VARIADIC) {
        irk_form_parse_operands(reader, element);
    } else if (group->arity == IRK_SINGLE || irk_peek(reader->parser) == '%') {
        irk_form_add_operand(reader, element, irk_parse_operand(reader->parser));
    }
}

static void parse_types(irk_form_reader *reader, const irk_element *element) {
    irk_parser *parser = reader->parser;
    const irk_group *group = irk_format_group(reader->format, element->position);
    if (group && group->arity == IRK_SINGLE) {
        bool is_stripped = group->definition && group->definition->parameter_count &&
                           !element->is_qualified && irk_peek(parser) != '!' &&
                           irk_at_entry_body(parser, group->definition);
        irk_type type = is_stripped ? (irk_type){irk_parse_entry_body(parser, group->definition)}
                                    : irk_parse_type(parser);
        irk_form_add_type(reader, element, type);
    } else if (group && group->subgroup_sizes) {
        parse_lists(reader, element, group);
    } else if (!irk_at_type(parser)) {
        return;
    } else if (group && group->arity == IRK_OPTIONAL) {
        irk_form_add_type(reader, element, irk_parse_type(parser));
    } else {
        irk_form_parse_types(reader, element);
    }
}

static void parse_functional_type(irk_form_reader *reader, const irk_element *element) {
    const irk_node *function = irk_parse_function_type(reader->parser);
    for (uint32_t i = 0; i < function->child_count; i++) {
        bool is_input = i < function->numbers[0];
        irk_form_add_type(reader, is_input ? element->first : element->first->next,
                          irk_node_type(function, i));
    }
}

static bool is_list(irk_groups groups, const irk_element *element) {
    bool is_named = element->kind == IRK_ELEMENT_REGION || element->kind == IRK_ELEMENT_SUCCESSOR;
    return (!is_named && groups.count != 1) ||
           groups.items[is_named ? element->position : 0].arity != IRK_SINGLE;
}

static void parse_regions(irk_form_reader *reader, const irk_element *element) {
    irk_parser *parser = reader->parser;
    bool is_variadic = is_list(reader->format->row->regions, element);
    uint32_t position = element->position;
    for (bool has_more = !is_variadic || irk_at_brace(parser); has_more;
         has_more = is_variadic && irk_accept(parser, ',')) {
        irk_form_parse_region(parser, position++, NULL, 0);
    }
}

static void parse_successors(irk_form_reader *reader, const irk_element *element) {
    irk_parser *parser = reader->parser;
    bool is_variadic = is_list(reader->format->row->successors, element);
    for (bool has_more = !is_variadic || irk_peek(parser) == '^'; has_more;
         has_more = is_variadic && irk_accept(parser, ',')) {
        irk_parse_successor(parser);
    }
}

static void parse_custom(irk_form_reader *reader, const irk_element *element) {
    const irk_element *arguments[IRK_MAX_DIRECTIVE_ARGUMENTS];
    irk_directive_list_arguments(element, arguments);
    element->directive->parse(reader, arguments);
}

static bool accept_literal(irk_parser *parser, const irk_element *literal) {
    if (irk_peek(parser) != literal->text.data[0]) {
        return false;
    }
    if (literal->kind == IRK_ELEMENT_PUNCTUATION && literal->text.size == 1) {
        irk_advance(parser, 1);
        return true;
    }
    return irk_accept_token(parser, literal->text);
}

static bool starts_here(irk_form_reader *reader, const irk_element *element) {
    irk_parser *parser = reader->parser;
    switch (element->kind) {
    case IRK_ELEMENT_OPERAND:
        return irk_peek(parser) == '%';
    case IRK_ELEMENT_TYPE:
        return irk_at_type(parser);
    case IRK_ELEMENT_SLOT:
        return irk_slot_starts_here(parser, &reader->format->slots[element->position], element->is_qualified);
    case IRK_ELEMENT_REGION:
        return irk_at_brace(parser);
    case IRK_ELEMENT_SUCCESSOR:
        return irk_peek(parser) == '^';
    default:
        return true;
    }
}

/* Parses the first element of an optional group if it is there. */
static bool accept_start(irk_form_reader *reader, const irk_element *start) {
    const char *place = reader->parser->at;
    if (irk_element_is_literal(start)) {
        return accept_literal(reader->parser, start);
    }
    if (starts_here(reader, start)) {
        parse_element(reader, start);
    }
    return reader->parser->at != place;
}

static void parse_from(irk_form_reader *reader, const irk_element *first) {
    for (const irk_element *element = first; element; element = element->next) {
        parse_element(reader, element);
    }
}

static void parse_optional(irk_form_reader *reader, const irk_element *group) {
    const irk_element *start = irk_sequence_start(group->first);
    if (accept_start(reader, start)) {
        parse_from(reader, start->next);
    } else if (group->first->next) {
        parse_from(reader, group->first->next->first);
    }
}

static void parse_clauses(irk_form_reader *reader, const irk_element *clauses) {
    irk_parser *parser = reader->parser;
    uint64_t seen = 0;
    uint64_t bit = 1;
    for (const irk_element *clause = clauses->first; clause;) {
        const char *place = parser->at;
        if (!accept_literal(parser, clause->first)) {
            clause = clause->next;
            bit <<= 1U;
            continue;
        }
        if (seen & bit) {
            irk_parser_error(parser, place, "the clause '%.*s' may stand only once",
                             IRK_SPELL(clause->first->text));
        }
        seen |= bit;
        parse_from(reader, clause->first->next);
        clause = clauses->first;
        bit = 1;
    }
}

static void parse_slot(irk_form_reader *reader, const irk_element *element) {
    if (element->is_implied) {
        irk_form_set_slot(reader, element, irk_unit_attribute(reader->parser->module));
    } else {
        irk_form_parse_slot(reader, element);
    }
}

static void parse_properties(irk_parser *parser) {
    if (irk_accept(parser, '<')) {
        irk_parse_required_dictionary(parser);
        irk_expect(parser, '>');
    }
}

static void parse_element(irk_form_reader *reader, const irk_element *element) {
    irk_parser *parser = reader->parser;
    switch (element->kind) {
    case IRK_ELEMENT_KEYWORD:
    case IRK_ELEMENT_PUNCTUATION:
        if (!accept_literal(parser, element)) {
            irk_expect_token(parser, element->text);
        }
        break;
    case IRK_ELEMENT_OPTIONAL:
        parse_optional(reader, element);
        break;
    case IRK_ELEMENT_CLAUSES:
        parse_clauses(reader, element);
        break;
    case IRK_ELEMENT_CUSTOM:
        parse_custom(reader, element);
        break;
    case IRK_ELEMENT_ATTRIBUTES:
        irk_parse_attributes(parser);
        break;
    case IRK_ELEMENT_ATTRIBUTES_WITH_KEYWORD:
        irk_parse_attributes_with_keyword(parser);
        break;
    case IRK_ELEMENT_PROPERTIES:
        parse_properties(parser);
        break;
    case IRK_ELEMENT_TYPE:
        parse_types(reader, element);
        break;
    case IRK_ELEMENT_FUNCTIONAL_TYPE:
        parse_functional_type(reader, element);
        break;
    case IRK_ELEMENT_OPERAND:
        parse_operands(reader, element);
        break;
    case IRK_ELEMENT_REGION:
    case IRK_ELEMENT_ALL_REGIONS:
        parse_regions(reader, element);
        break;
    case IRK_ELEMENT_SUCCESSOR:
    case IRK_ELEMENT_ALL_SUCCESSORS:
        parse_successors(reader, element);
        break;
    case IRK_ELEMENT_SLOT:
        parse_slot(reader, element);
        break;
    default:
        break;
    }
}

/* Outside a group, an attribute that may be unset may be left out. */
static bool is_left_out(irk_form_reader *reader, const irk_element *element) {
    if (element->kind != IRK_ELEMENT_SLOT) {
        return false;
    }
    const irk_slot *row = reader->format->slots[element->position].row;
    return row->encoding == IRK_SLOT_OPTIONAL && !row->default_value && !starts_here(reader, element);
}

static void parse_plain(irk_form_reader *reader, const irk_element *element) {
    irk_parser *parser = reader->parser;
    if (element->kind == IRK_ELEMENT_OPERAND) {
        add_operand(reader, element->position, irk_parse_operand(parser));
    } else if (element->kind == IRK_ELEMENT_TYPE) {
        irk_form_add_type(reader, element, irk_parse_type(parser));
    } else {
        irk_expect(parser, element->text.data[0]);
    }
}

void irk_format_parse(irk_parser *parser, irk_op_format *format) {
    irk_form_reader reader; /* Only the groups in use are cleared, most often at a size that is a constant. */
    reader.parser = parser;
    reader.format = format;
    memset(reader.names, 0, USUAL_GROUP_COUNT * sizeof *reader.names);
    memset(reader.types, 0, USUAL_GROUP_COUNT * sizeof *reader.types);
    for (uint32_t group = USUAL_GROUP_COUNT; group <= format->all_results; group++) {
        reader.names[group] = (irk_span){0};
        reader.types[group] = (irk_span){0};
    }
    IRK_FOR_EACH_ELEMENT(element, format->elements) {
        if (element->is_plain) {
            parse_plain(&reader, element);
        } else if (element->guard ? irk_peek(parser) == element->guard : !is_left_out(&reader, element)) {
            parse_element(&reader, element);
        }
    }
    if (irk_parser_ok(parser)) {
        irk_format_resolve(&reader);
    }
}
