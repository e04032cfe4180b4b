/* The directives for attributes that any dialect's formats may use. docs/syntax.md describes them. */
#include "ir/text/format/function.h"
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

/* A bool that is spelled as one of two keywords, the one for false first. */
static void parse_choice(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    bool value = irk_accept_token(parser, arguments[2]->text);
    if (!value && !irk_accept_token(parser, arguments[1]->text)) {
        irk_parser_error(parser, parser->at, "expected '%.*s' or '%.*s'", IRK_SPELL(arguments[1]->text),
                         IRK_SPELL(arguments[2]->text));
    }
    irk_form_set_slot(reader, arguments[0], irk_bool_attribute(parser->module, value));
}

static bool print_choice(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool value = irk_attribute_integer(writer->module, irk_form_slot(writer, arguments[0])) != 0;
    irk_print_string(writer->printer, arguments[value ? 2 : 1]->text);
    return irk_form_slot(writer, arguments[0]).id != 0;
}

static void parse_affine_map(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_form_set_slot(reader, arguments[0], irk_parse_affine_body(reader->parser));
}

static bool print_affine_map(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute map = irk_form_slot(writer, arguments[0]);
    if (map.id) {
        irk_print_affine_body(writer->printer, map);
    }
    return map.id != 0;
}

static const char *check_choice(const irk_op_format *format, const irk_element *first) {
    return irk_form_storage(format, first) == IRK_STORES_BOOL && first->next->text.size &&
                   first->next->next->text.size
               ? NULL
               : "expected a bool and two keywords for";
}

static const char *check_affine_map(const irk_op_format *format, const irk_element *first) {
    return irk_form_storage(format, first) == IRK_STORES_AFFINE_MAP ? NULL : "expected an affine map for";
}

static void parse_visibility(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (irk_name_list_has(IRK_VISIBILITIES, irk_peek_identifier(parser))) {
        irk_form_set_slot(reader, arguments[0],
                          irk_string_attribute(parser->module, irk_parse_identifier(parser)));
    }
}

static bool print_visibility(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *keyword = irk_attribute_node(writer->module, irk_form_slot(writer, arguments[0]));
    irk_print_string(writer->printer, keyword->bytes);
    return !keyword->id ||
           (keyword->kind == IRK_ATTRIBUTE_STRING && irk_name_list_has(IRK_VISIBILITIES, keyword->bytes));
}

/* `@target`, which gives the op the same name, or `@target as("name")`. */
static void parse_symbol_alias(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_string name = irk_parse_symbol_name(parser);
    irk_form_set_slot(reader, arguments[1], irk_symbol_ref_attribute(parser->module, name));
    if (irk_accept_word(parser, "as") && irk_expect(parser, '(')) {
        name = irk_parse_string(parser);
        irk_expect(parser, ')');
    }
    irk_form_set_slot(reader, arguments[0], irk_string_attribute(parser->module, name));
}

static bool print_symbol_alias(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *name = irk_attribute_node(writer->module, irk_form_slot(writer, arguments[0]));
    irk_attribute target = irk_form_slot(writer, arguments[1]);
    const irk_node *reference = irk_attribute_node(writer->module, target);
    if (name->kind != IRK_ATTRIBUTE_STRING || reference->kind != IRK_ATTRIBUTE_SYMBOL_REF ||
        reference->child_count != 1) {
        return false;
    }
    irk_print_attribute(writer->printer, target);
    if (!irk_string_equal(name->bytes, irk_attribute_string(writer->module, target))) {
        irk_print_text(writer->printer, " as(");
        irk_print_quoted(writer->printer, name->bytes);
        irk_print_char(writer->printer, ')');
    }
    return true;
}

/* `@one`, or `{@one, @other}`. */
static void parse_symbol_list(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_attribute_vector symbols = {0};
    bool has_several = irk_accept(parser, '{');
    do {
        if (irk_peek(parser) != '@') {
            irk_parser_expected(parser, "a symbol");
        }
        irk_attribute symbol = irk_parse_attribute(parser);
        (void)irk_parser_push(parser, &symbols, symbol);
    } while (has_several && irk_accept(parser, ','));
    if (has_several) {
        irk_expect(parser, '}');
    }
    irk_form_set_slot(reader, arguments[0],
                      irk_array_attribute(parser->module, symbols.items, symbols.count));
    irk_vector_free(parser->context, &symbols);
}

static bool print_symbol_list(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_node *list = irk_attribute_node(writer->module, irk_form_slot(writer, arguments[0]));
    bool fits = list->kind == IRK_ATTRIBUTE_ARRAY && list->child_count;
    irk_print_text(writer->printer, list->child_count > 1 ? "{" : "");
    for (uint32_t i = 0; i < list->child_count && fits; i++) {
        irk_print_comma(writer->printer, i);
        irk_print_attribute(writer->printer, irk_node_attribute(list, i));
        fits = irk_node_child(writer->module, list, i)->kind == IRK_ATTRIBUTE_SYMBOL_REF;
    }
    irk_print_text(writer->printer, list->child_count > 1 ? "}" : "");
    return fits;
}

static bool is_dimension_array(const irk_op_format *format, const irk_element *slot) {
    return irk_form_storage(format, slot) == IRK_STORES_DENSE_ARRAY;
}

static const char *check_dimensions(const irk_op_format *format, const irk_element *first) {
    for (const irk_element *slot = first; slot; slot = slot->next) {
        const char *type = format->row->slots[slot->position].value_type;
        bool fits = is_dimension_array(format, slot)
                        ? slot == first && !slot->next && type && strcmp(type, "i64") == 0
                        : irk_form_storage(format, slot) == IRK_STORES_INTEGER && type;
        if (!fits) {
            return "expected one dense array of i64, or integers with a type, for";
        }
    }
    return NULL;
}

/* `16x16x4`, with a size for each slot. */
static void share_dimensions(irk_form_reader *reader, const irk_element *first, const char *place) {
    irk_parser *parser = reader->parser;
    irk_number_vector *sizes = &parser->state->numbers;
    uint32_t count = 0;
    for (const irk_element *slot = first; slot; slot = slot->next, count++) {
        irk_type type = reader->format->slots[slot->position].value_type;
        uint32_t width = irk_type_width(parser->module, type);
        int64_t size = count < sizes->count ? sizes->items[count] : 0;
        if (size < 0 || !width || (width < 64 && size >= INT64_C(1) << (width - 1))) {
            irk_parser_error(parser, place, "size #%u must be a number that fits in %u bits", count, width);
        }
        irk_form_set_slot(reader, slot, irk_integer_attribute(parser->module, type, size));
    }
    if (count != sizes->count) {
        irk_parser_error(parser, place, "expected %u sizes with an 'x' between them", count);
    }
    sizes->count = 0;
}

/* For an array, `4x?x8`, or `[]` if there is none. */
static void parse_dimensions(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    parser->state->numbers.count = 0;
    if (irk_accept(parser, '[')) {
        irk_expect(parser, ']');
    } else if (irk_parse_dimensions(parser, &parser->state->numbers, false) &&
               !parser->state->numbers.count) {
        irk_parser_expected(parser, "sizes such as 4x8");
    }
    if (is_dimension_array(reader->format, arguments[0])) {
        irk_form_set_slot(reader, arguments[0], irk_take_numbers(parser, 64));
    } else {
        share_dimensions(reader, arguments[0], place);
    }
}

static bool print_dimension_array(const irk_form_writer *writer, irk_attribute sizes) {
    uint32_t count = irk_attribute_count(writer->module, sizes);
    bool fits = sizes.id != 0;
    for (uint32_t i = 0; i < count && fits; i++) {
        int64_t size = irk_array_integer(writer->module, sizes, i);
        irk_print_text(writer->printer, i ? "x" : "");
        irk_print_dimensions(writer->printer, &size, 1);
        fits = size >= 0 || size == IRK_DYNAMIC;
    }
    irk_print_text(writer->printer, count ? "" : "[]");
    return fits;
}

static bool print_dimensions(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (is_dimension_array(writer->format, arguments[0])) {
        return print_dimension_array(writer, irk_form_slot(writer, arguments[0]));
    }
    bool fits = true;
    for (const irk_element *slot = arguments[0]; slot && fits; slot = slot->next) {
        int64_t size = irk_attribute_integer(writer->module, irk_form_slot(writer, slot));
        irk_print_text(writer->printer, slot == arguments[0] ? "" : "x");
        irk_print_integer(writer->printer, size);
        fits = irk_form_slot(writer, slot).id && size >= 0;
    }
    return fits;
}

/* `0, 16`: one or more integers with no brackets. */
static void parse_integers(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    uint32_t width = irk_type_width(parser->module, reader->format->slots[arguments[0]->position].value_type);
    parser->state->numbers.count = 0;
    do {
        const char *place = parser->at;
        int64_t value = irk_parse_integer(parser);
        if (width < 64 && (value < INT32_MIN || value > INT32_MAX)) {
            irk_parser_error(parser, place, "this number does not fit in %u bits", width);
        }
        irk_push_number(parser, value);
    } while (irk_accept(parser, ','));
    irk_form_set_slot(reader, arguments[0], irk_take_numbers(parser, width));
}

static bool print_integers(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute integers = irk_form_slot(writer, arguments[0]);
    irk_print_integers(writer->printer, integers);
    return irk_attribute_count(writer->module, integers) != 0;
}

static const char *check_integers(const irk_op_format *format, const irk_element *first) {
    const char *type = format->row->slots[first->position].value_type;
    return is_dimension_array(format, first) && type && irk_name_list_has("i32,i64", irk_string_of(type))
               ? NULL
               : "expected a dense array of i32 or i64 for";
}

const irk_directive irk_common_directives[] = {
    {"DynamicIndexList", "os", .parse = irk_parse_dynamic_indices, .print = irk_print_dynamic_indices},
    {"DynamicIndexList", "oss", .parse = parse_scalable_indices, .print = print_scalable_indices},
    {"irkit.AffineMap", "s", .parse = parse_affine_map, .print = print_affine_map, .check = check_affine_map},
    {"irkit.Choice", "scc", .parse = parse_choice, .print = print_choice, .check = check_choice},
    {"irkit.Dimensions", "s+", .parse = parse_dimensions, .print = print_dimensions,
     .check = check_dimensions},
    {"irkit.SymbolAlias", "ss", .parse = parse_symbol_alias, .print = print_symbol_alias},
    {"irkit.SymbolList", "s", .parse = parse_symbol_list, .print = print_symbol_list},
    {"irkit.Visibility", "s", .parse = parse_visibility, .print = print_visibility},
    {"irkit.Integers", "s", .parse = parse_integers, .print = print_integers, .check = check_integers},
    {0},
};
