/* A region of the two loops has as arguments the carried values, the coordinates in use, and then an iterator
 * for each space that it runs over. Sets of levels and of spaces are the bits of an i64. */
#include "dialects/common/clauses.h"
#include "dialects/sparse_tensor/levels.h"
#include "ir/entries/parameters.h"

enum {
    SPACES,
    INITIAL_VALUES
};

enum {
    SET_SIZE = 64,
};

static void parse_levels(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_module *module = reader->parser->module;
    irk_level_range range = irk_parse_level_range(reader->parser);
    irk_form_set_slot(reader, arguments[0],
                      irk_integer_attribute(module, irk_index_type(module), range.start));
    irk_form_set_slot(reader, arguments[1], irk_integer_attribute(module, irk_index_type(module), range.end));
}

static bool print_levels(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_level_range range = {irk_attribute_integer(writer->module, irk_form_slot(writer, arguments[0])),
                             irk_attribute_integer(writer->module, irk_form_slot(writer, arguments[1]))};
    return irk_print_level_range(writer->printer, range);
}

/* None unless `space` is an iteration space. */
static irk_type iterator_of(irk_module *module, irk_type space) {
    const irk_node *node = irk_type_node(module, space);
    return (irk_type){
        irk_node_is(node, "!sparse_tensor.iter_space")
            ? irk_entry_build_named(module, "!sparse_tensor.iterator", node->children, node->child_count)
            : 0};
}

static irk_attribute set_attribute(irk_module *module, uint64_t set) {
    return irk_integer_attribute(module, irk_integer_type(module, SET_SIZE, IRK_SIGNLESS), (int64_t)set);
}

/* `%a, _, %b`. Appends the names to the state's arguments, as indices, and returns the set of their places.
 */
static uint64_t parse_members(irk_parser *parser, uint32_t most) {
    uint64_t set = 0;
    uint32_t count = 0;
    do {
        if (count == IRK_MIN(most, (uint32_t)SET_SIZE)) {
            return irk_parser_error(parser, parser->at, "this list may have only %u places", count);
        }
        if (!irk_accept_word(parser, "_")) {
            irk_parse_variable(parser, irk_index_type(parser->module));
            set |= 1ULL << count;
        }
        count++;
    } while (irk_accept(parser, ','));
    return set;
}

static void rotate_arguments(irk_parser *parser, uint32_t first_count) {
    irk_argument_name_vector *arguments = &parser->state->arguments;
    uint32_t count = arguments->count;
    for (uint32_t i = 0; i < first_count && irk_parser_ok(parser); i++) {
        irk_argument_name moved = arguments->items[i];
        (void)irk_parser_push(parser, arguments, moved);
    }
    if (first_count && irk_parser_ok(parser)) {
        memmove(arguments->items, arguments->items + first_count, count * sizeof *arguments->items);
        arguments->count = count;
    }
}

/* `at(%i, _) iter_args(%a = %b) :`; both lists are optional. The names come out in the order of a region. */
static void parse_header(irk_parser *parser) {
    irk_op_state *state = parser->state;
    uint64_t levels = 0;
    if (irk_accept_word(parser, "at") && irk_expect(parser, '(')) {
        levels = parse_members(parser, SET_SIZE);
        irk_expect(parser, ')');
    }
    irk_set_parsed_attribute(parser, "crdUsedLvls", set_attribute(parser->module, levels));
    uint32_t coordinate_count = state->arguments.count;
    if (irk_accept_word(parser, "iter_args") && irk_expect(parser, '(')) {
        do {
            irk_parse_variable(parser, (irk_type){0});
            irk_expect(parser, '=');
            irk_parse_named_operand(parser);
        } while (irk_accept(parser, ','));
        irk_expect(parser, ')');
    }
    rotate_arguments(parser, coordinate_count);
    irk_expect(parser, ':');
}

/* Parses `-> types` if values are carried. The state has the names of all operands, and the types of the
 * spaces. */
static void add_operands(irk_parser *parser, uint32_t space_count) {
    irk_op_state *state = parser->state;
    for (uint32_t i = 0; i < state->types.count; i++) {
        if (!iterator_of(parser->module, state->types.items[i]).id) {
            irk_parser_error(parser, state->place, "expected a !sparse_tensor.iter_space to iterate over");
        }
    }
    irk_add_operands(parser, state->names.items, space_count, state->types.items, state->types.count,
                     state->place);
    uint32_t count = state->names.count - space_count;
    if (count && irk_expect_word(parser, "->") && irk_parse_result_types(parser, &state->result_types) &&
        irk_add_operands(parser, state->names.items + space_count, count, state->result_types.items,
                         state->result_types.count, state->place)) {
        for (uint32_t i = 0; i < count; i++) {
            state->arguments.items[i].type = state->result_types.items[i];
        }
    }
}

static void parse_iterate(irk_parser *parser) {
    irk_argument_name iterator = irk_parse_argument(parser, false, false);
    irk_expect_word(parser, "in");
    irk_parse_named_operand(parser);
    parse_header(parser);
    irk_type space = irk_parse_type(parser);
    (void)irk_parser_push(parser, &parser->state->types, space);
    if (irk_parser_ok(parser)) {
        add_operands(parser, 1);
    }
    iterator.type = iterator_of(parser->module, space);
    (void)irk_parser_push(parser, &parser->state->arguments, iterator);
    irk_parse_named_region(parser, 0);
    irk_parse_attributes(parser);
}

/* `%a, _ {...}`. Returns the set of its spaces. */
static uint64_t parse_case(irk_parser *parser, uint32_t region) {
    irk_op_state *state = parser->state;
    uint32_t shared_count = state->arguments.count;
    uint64_t spaces = parse_members(parser, state->types.count);
    for (uint32_t i = 0, next = shared_count; i < SET_SIZE && irk_parser_ok(parser); i++) {
        if ((spaces >> i) & 1U) {
            state->arguments.items[next++].type = iterator_of(parser->module, state->types.items[i]);
        }
    }
    irk_parse_named_region(parser, region);
    state->arguments.count = shared_count;
    return spaces;
}

static void parse_coiterate(irk_parser *parser) {
    irk_op_state *state = parser->state;
    uint32_t space_count = irk_parse_operand_list(parser, '(', ')').count;
    parse_header(parser);
    irk_expect(parser, '(');
    irk_parse_types(parser, &state->types);
    irk_expect(parser, ')');
    add_operands(parser, space_count);
    irk_set_operand_segments(parser, (int64_t[]){space_count, state->names.count - space_count}, 2);
    irk_attribute_vector cases = {0};
    while (irk_accept_word(parser, "case")) {
        irk_gather(parser, &cases, set_attribute(parser->module, parse_case(parser, cases.count)));
    }
    irk_set_parsed_attribute(parser, "cases", irk_take_array(parser, &cases));
    irk_parse_attributes(parser);
}

static uint64_t used_levels(const irk_form_writer *writer) {
    return (uint64_t)irk_op_integer(writer->op, "crdUsedLvls", 0);
}

static uint32_t size_of(uint64_t set) {
    return (uint32_t)__builtin_popcountll(set);
}

static bool is_within(uint64_t set, uint64_t count) {
    return count == SET_SIZE || (count < SET_SIZE && !(set >> count));
}

static uint64_t level_count(const irk_form_writer *writer) {
    const irk_node *space = irk_type_node(writer->module, irk_op_operand_type(writer->op, 0));
    return (uint64_t)(irk_parameter_number(writer->module, space, "hiLvl") -
                      irk_parameter_number(writer->module, space, "loLvl"));
}

static bool header_fits(const irk_form_writer *writer) {
    irk_span values = writer->groups[INITIAL_VALUES];
    bool fits = values.start && values.count == irk_op_result_count(writer->op);
    for (uint32_t i = 0; i < irk_op_operand_count(writer->op) && fits; i++) {
        irk_type type = irk_op_operand_type(writer->op, i);
        fits = i < values.start
                   ? iterator_of(writer->module, type).id != 0
                   : irk_type_equal(writer->module, type, irk_op_result_type(writer->op, i - values.start));
    }
    return fits && is_within(used_levels(writer), level_count(writer));
}

static bool arguments_fit(const irk_form_writer *writer, irk_block entry, uint64_t spaces) {
    irk_span values = writer->groups[INITIAL_VALUES];
    uint32_t next = values.count;
    bool fits = is_within(spaces, values.start) && irk_arguments_are_like(entry, 0, writer->op, values);
    for (uint32_t i = 0; i < size_of(used_levels(writer)) && fits; i++) {
        fits = irk_argument_has_type(entry, next++, irk_index_type(writer->module));
    }
    for (uint32_t i = 0; i < values.start && fits; i++) {
        fits = !((spaces >> i) & 1U) ||
               irk_argument_has_type(entry, next++,
                                     iterator_of(writer->module, irk_op_operand_type(writer->op, i)));
    }
    return fits && irk_block_argument_count(entry) == next;
}

/* The names are those of the block's arguments from `next` on. */
static void print_members(irk_printer *printer, uint64_t set, uint64_t count, irk_block entry,
                          uint32_t next) {
    for (uint64_t i = 0; i < count; i++) {
        irk_print_comma(printer, i);
        if ((set >> i) & 1U) {
            irk_print_value(printer, irk_block_argument(entry, next++));
        } else {
            irk_print_char(printer, '_');
        }
    }
}

/* The arguments that all regions have are named alike in each. */
static void print_header(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_block entry = irk_op_entry_block(writer->op, 0);
    irk_span values = writer->groups[INITIAL_VALUES];
    if (used_levels(writer)) {
        irk_print_text(printer, " at(");
        print_members(printer, used_levels(writer), level_count(writer), entry, values.count);
        irk_print_char(printer, ')');
    }
    for (uint32_t i = 0; i < values.count; i++) {
        irk_print_text(printer, i ? ", " : " iter_args(");
        irk_print_value(printer, irk_block_argument(entry, i));
        irk_print_text(printer, " = ");
        irk_print_operands(printer, writer->op, values.start + i, 1);
    }
    irk_print_text(printer, values.count ? ") : " : " : ");
}

static bool print_iterate(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_block entry = irk_op_entry_block(writer->op, 0);
    if (!header_fits(writer) || !arguments_fit(writer, entry, 1)) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_value(printer, irk_block_argument(entry, irk_block_argument_count(entry) - 1));
    irk_print_text(printer, " in ");
    irk_print_operands(printer, writer->op, 0, 1);
    print_header(writer);
    irk_print_operand_types(printer, writer->op, 0, 1);
    irk_print_char(printer, ' ');
    irk_print_optional_results(printer, writer->op);
    irk_print_char(printer, ' ');
    irk_form_print_region(writer, irk_block_region(entry), IRK_OMIT_ENTRY_ARGUMENTS);
    irk_print_attributes_except(writer, " ", "crdUsedLvls");
    return true;
}

static bool cases_fit(const irk_form_writer *writer, irk_attribute cases) {
    uint32_t position = 0;
    IRK_FOR_EACH_REGION(region, writer->op) {
        irk_attribute spaces = irk_array_element(writer->module, cases, position++);
        uint64_t set = (uint64_t)irk_attribute_integer(writer->module, spaces);
        if (!irk_attribute_equal(writer->module, spaces, set_attribute(writer->module, set)) ||
            !irk_region_first_block(region).index ||
            !arguments_fit(writer, irk_region_first_block(region), set)) {
            return false;
        }
    }
    return position && position == irk_attribute_count(writer->module, cases);
}

static bool print_coiterate(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_attribute cases = irk_op_attribute(writer->op, "cases");
    uint32_t space_count = writer->groups[SPACES].count;
    if (!header_fits(writer) || !cases_fit(writer, cases)) {
        return false;
    }
    irk_print_text(printer, " (");
    irk_print_operands(printer, writer->op, 0, space_count);
    irk_print_char(printer, ')');
    print_header(writer);
    irk_print_char(printer, '(');
    irk_print_operand_types(printer, writer->op, 0, space_count);
    irk_print_char(printer, ')');
    irk_print_optional_results(printer, writer->op);
    uint32_t position = 0;
    IRK_FOR_EACH_REGION(region, writer->op) {
        irk_block entry = irk_region_first_block(region);
        irk_attribute spaces = irk_array_element(writer->module, cases, position++);
        uint64_t set = (uint64_t)irk_attribute_integer(writer->module, spaces);
        irk_print_newline(printer);
        irk_print_text(printer, "case ");
        print_members(printer, set, space_count, entry, irk_block_argument_count(entry) - size_of(set));
        irk_print_char(printer, ' ');
        irk_form_print_region(writer, region, IRK_OMIT_ENTRY_ARGUMENTS);
    }
    irk_print_attributes_except(writer, " ", "crdUsedLvls,cases");
    return true;
}

static const irk_op_hooks forms[] = {
    {"coiterate", .parse = parse_coiterate, .print = print_coiterate},
    {"iterate", .parse = parse_iterate, .print = print_iterate},
};

static const irk_directive directives[] = {
    {"LevelRange", "ss", .parse = parse_levels, .print = print_levels},
};

const irk_hook_table irk_sparse_tensor_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
