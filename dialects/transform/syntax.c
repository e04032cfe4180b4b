#include "dialects/transform/older_directives.h"
#include "dialects/transform/pass_options_syntax.h"
#include "ir/text/format/pieces.h"

enum {
    /* How far the pairs of `foreach_match` are indented. */
    PAIR_INDENT = 4,
};

/* `%root, %more : (type, types)`, or nothing. */
static void parse_sequence_operands(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (irk_peek(parser) != '%') {
        return;
    }
    irk_form_add_operand(reader, arguments[0], irk_parse_operand(parser));
    if (irk_accept(parser, ',')) {
        irk_form_parse_operands(reader, arguments[2]);
    }
    irk_expect(parser, ':');
    bool is_bracketed = irk_accept(parser, '(');
    irk_form_add_type(reader, arguments[1], irk_parse_type(parser));
    if (irk_accept(parser, ',')) {
        irk_form_parse_types(reader, arguments[3]);
    }
    if (is_bracketed) {
        irk_expect(parser, ')');
    }
}

static bool print_sequence_operands(const irk_form_writer *writer, irk_directive_arguments arguments) {
    uint32_t extra_count = irk_form_count(writer, arguments[2]);
    if (!irk_form_count(writer, arguments[0])) {
        return !extra_count;
    }
    irk_print_operands(writer->printer, writer->op, 0, 1 + extra_count);
    irk_print_text(writer->printer, extra_count ? " : (" : " : ");
    irk_print_operand_types(writer->printer, writer->op, 0, 1 + extra_count);
    irk_print_text(writer->printer, extra_count ? ")" : "");
    return true;
}

/* `@matcher -> @action, ...` */
static void parse_pairs(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_attribute_vector lists[2] = {{0}, {0}};
    do {
        for (uint32_t i = 0; i < 2 && (!i || irk_expect_word(parser, "->")); i++) {
            irk_attribute symbol = irk_symbol_ref_attribute(parser->module, irk_parse_symbol_name(parser));
            (void)irk_parser_push(parser, &lists[i], symbol);
        }
    } while (irk_accept(parser, ','));
    for (uint32_t i = 0; i < 2; i++) {
        irk_form_set_slot(reader, arguments[i],
                          irk_array_attribute(parser->module, lists[i].items, lists[i].count));
        irk_vector_free(parser->context, &lists[i]);
    }
}

static bool print_flat_symbol(const irk_form_writer *writer, const irk_element *list, uint32_t position) {
    irk_attribute symbol = irk_array_element(writer->module, irk_form_slot(writer, list), position);
    const irk_node *node = irk_attribute_node(writer->module, symbol);
    irk_print_symbol_name(writer->printer, irk_attribute_string(writer->module, symbol));
    return node->kind == IRK_ATTRIBUTE_SYMBOL_REF && node->child_count == 1;
}

static bool print_pairs(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_printer *printer = writer->printer;
    uint32_t count = irk_attribute_count(writer->module, irk_form_slot(writer, arguments[0]));
    bool fits = count && count == irk_attribute_count(writer->module, irk_form_slot(writer, arguments[1]));
    printer->indent += PAIR_INDENT;
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(printer, i);
        irk_print_newline(printer);
        fits &= print_flat_symbol(writer, arguments[0], i);
        irk_print_text(printer, " -> ");
        fits &= print_flat_symbol(writer, arguments[1], i);
    }
    printer->indent -= PAIR_INDENT;
    return fits;
}

/* `all`, `0, 1` or `except(0, 1)` */
static void parse_positions(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (irk_accept_word(parser, "all")) {
        irk_form_set_slot(reader, arguments[2], irk_unit_attribute(parser->module));
    } else {
        bool is_inverted = irk_accept_word(parser, "except") && irk_expect(parser, '(');
        do {
            irk_push_number(parser, irk_parse_integer(parser));
        } while (irk_accept(parser, ','));
        if (is_inverted && irk_expect(parser, ')')) {
            irk_form_set_slot(reader, arguments[1], irk_unit_attribute(parser->module));
        }
    }
    irk_form_set_slot(reader, arguments[0], irk_take_numbers(parser, 64));
}

static bool print_positions(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute positions = irk_form_slot(writer, arguments[0]);
    bool has_positions = irk_attribute_count(writer->module, positions) != 0;
    bool is_inverted = irk_form_slot(writer, arguments[1]).id != 0;
    if (irk_form_slot(writer, arguments[2]).id) {
        irk_print_text(writer->printer, "all");
        return !has_positions && !is_inverted;
    }
    irk_print_text(writer->printer, is_inverted ? "except(" : "");
    irk_print_integers(writer->printer, positions);
    irk_print_text(writer->printer, is_inverted ? ")" : "");
    return has_positions;
}

/* `(operand) -> results`, or the operand's type alone if there are no results. */
static void parse_semi_function(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    bool has_results = irk_accept(parser, '(');
    irk_form_add_type(reader, arguments[0], irk_parse_type(parser));
    if (has_results && irk_expect(parser, ')') && irk_expect_word(parser, "->")) {
        irk_type_vector *types = &parser->state->types;
        uint32_t start = types->count;
        irk_parse_result_types(parser, types);
        reader->types[arguments[1]->position] = (irk_span){start, types->count - start};
    }
}

static bool print_semi_function(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool has_results = irk_form_count(writer, arguments[1]) != 0;
    irk_print_text(writer->printer, has_results ? "(" : "");
    irk_form_print_types(writer, arguments[0]);
    if (has_results) {
        irk_print_text(writer->printer, ") -> ");
        irk_form_print_result_types(writer, arguments[1]);
    }
    return true;
}

/* `(operand) -> result`, where the one result stands for each of the directive's further arguments. */
static void parse_shared_result(irk_form_reader *reader, irk_directive_arguments arguments) {
    const char *place = reader->parser->at;
    const irk_node *function = irk_parse_function_type(reader->parser);
    if (function->child_count != 2 || function->numbers[0] != 1) {
        irk_parser_error(reader->parser, place, "expected a function type with one input and one result");
    }
    for (const irk_element *group = arguments[0]; group; group = group->next) {
        irk_form_add_type(reader, group, irk_node_type(function, group != arguments[0]));
    }
}

static bool print_shared_result(const irk_form_writer *writer, irk_directive_arguments arguments) {
    for (const irk_element *group = arguments[2]; group; group = group->next) {
        if (!irk_form_has_type(writer, group, irk_form_type(writer, arguments[1], 0))) {
            return false;
        }
    }
    return print_semi_function(writer, arguments);
}

/* `*(%list)`, or a list in brackets. */
static void parse_packed_indices(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (!irk_accept(parser, '*')) {
        irk_parse_dynamic_indices(reader, arguments + 1);
        return;
    }
    irk_expect(parser, '(');
    irk_form_add_operand(reader, arguments[0], irk_parse_operand(parser));
    irk_expect(parser, ')');
    irk_form_set_slot(reader, arguments[2], irk_dense_array_attribute(parser->module, 64, NULL, 0));
}

static bool print_packed_indices(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (!irk_form_count(writer, arguments[0])) {
        return irk_print_dynamic_indices(writer, arguments + 1);
    }
    irk_print_text(writer->printer, "*(");
    irk_form_print_operands(writer, arguments[0]);
    irk_print_char(writer->printer, ')');
    return !irk_form_count(writer, arguments[1]) &&
           !irk_attribute_count(writer->module, irk_form_slot(writer, arguments[2]));
}

/* Reads an operand, or else gives the integer that stands in its place. */
static int64_t parse_integer_or_operand(irk_form_reader *reader, const irk_element *operand) {
    if (irk_peek(reader->parser) != '%') {
        return irk_parse_integer(reader->parser);
    }
    irk_form_add_operand(reader, operand, irk_parse_operand(reader->parser));
    return IRK_DYNAMIC;
}

static void parse_selection(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_module *module = reader->parser->module;
    int64_t position = parse_integer_or_operand(reader, arguments[1]);
    if (!reader->names[arguments[1]->position].count) {
        irk_form_set_slot(reader, arguments[0],
                          irk_integer_attribute(module, irk_index_type(module), position));
    }
}

static bool print_selection(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute integer = irk_form_slot(writer, arguments[0]);
    if (integer.id) {
        irk_print_integer(writer->printer, irk_attribute_integer(writer->module, integer));
    }
    irk_form_print_operands(writer, arguments[1]);
    return !integer.id || !irk_form_count(writer, arguments[1]);
}

static void parse_split_point(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_module *module = reader->parser->module;
    int64_t point = parse_integer_or_operand(reader, arguments[1]);
    irk_form_set_slot(reader, arguments[0],
                      irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), point));
}

static bool print_split_point(const irk_form_writer *writer, irk_directive_arguments arguments) {
    int64_t point = irk_attribute_integer(writer->module, irk_form_slot(writer, arguments[0]));
    if (point != IRK_DYNAMIC) {
        irk_print_integer(writer->printer, point);
    }
    irk_form_print_operands(writer, arguments[1]);
    irk_print_char(writer->printer, ' ');
    return (point == IRK_DYNAMIC) == (irk_form_count(writer, arguments[1]) != 0);
}

static const irk_directive directives[] = {
    {"SequenceOpOperands", "otot", .parse = parse_sequence_operands, .print = print_sequence_operands},
    {"ForeachMatchSymbols", "ss", .parse = parse_pairs, .print = print_pairs},
    {"ApplyRegisteredPassOptions", "so", .parse = irk_transform_parse_pass_options,
     .print = irk_transform_print_pass_options},
    {"TransformMatchDims", "sss", .parse = parse_positions, .print = print_positions},
    {"SemiFunctionType", "tt", .parse = parse_semi_function, .print = print_semi_function},
    {"SemiFunctionType", "ttc", .parse = parse_semi_function, .print = print_semi_function},
    {"ContinuousTileSizeTypes", "ttt", .parse = parse_shared_result, .print = print_shared_result},
    {"MultitileSizesTypes", "tttt", .parse = parse_shared_result, .print = print_shared_result},
    {"PackedOrDynamicIndexList", "oos", .parse = parse_packed_indices, .print = print_packed_indices},
    {"AlternativesOpSelectedRegion", "so", .parse = parse_selection, .print = print_selection},
    {"SplitPoint", "so", .parse = parse_split_point, .print = print_split_point},
    {"DynamicIndexList", "ost", .parse = irk_transform_parse_typed_indices,
     .print = irk_transform_print_typed_indices},
    {"DynamicIndexList", "osts", .parse = irk_transform_parse_scalable_indices,
     .print = irk_transform_print_scalable_indices},
    {"PackedOrDynamicIndexList", "otots", .parse = irk_transform_parse_packed_indices,
     .print = irk_transform_print_packed_indices},
    {"Interchange", "s", .parse = irk_transform_parse_interchange, .print = irk_transform_print_interchange},
    {"TiledLoops", "st", .parse = irk_transform_parse_tiled_loops, .print = irk_transform_print_tiled_loops},
    {"SplitTypes", "ttt", .parse = irk_transform_parse_split_types, .print = irk_transform_print_split_types},
};

const irk_hook_table irk_transform_syntax = {IRK_DIRECTIVES(directives)};
