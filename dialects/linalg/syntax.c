/* The structured ops, which all have `ins(...) outs(...)`. */
#include "dialects/linalg/implied_body.h"
#include "ir/entries/parameters.h"
#include "ir/entries/type.h"
#include "ir/ops/builder.h"
#include "ir/ops/properties_codec.h"
#include "ir/ops/slots.h"
#include "ir/text/format/pieces.h"
#include "ir/text/implied_op.h"

#define GENERIC_TRAITS "doc,indexing_maps,iterator_types,library_call"

enum {
    INPUTS,
    OUTPUTS,
    MOST_ELEMENTWISE_OPERANDS = 4,
    RELEASE_WITH_OUTPUT_IN_MAP = 22,
};

/* `keyword(%a, %b : types)`, if that is next. Returns the number of operands. */
static uint32_t parse_group(irk_parser *parser, const char *keyword) {
    irk_op_state *state = parser->state;
    const char *place = parser->at;
    if (!irk_accept_token(parser, irk_string_of(keyword))) {
        return 0;
    }
    state->names.count = state->types.count = 0;
    irk_expect(parser, '(');
    irk_parse_operands(parser, &state->names);
    irk_expect(parser, ':');
    irk_parse_types(parser, &state->types);
    irk_expect(parser, ')');
    irk_add_operands(parser, state->names.items, state->names.count, state->types.items, state->types.count,
                     place);
    return state->names.count;
}

/* Returns the number of outputs. */
static uint32_t parse_operands(irk_parser *parser) {
    if (irk_accept(parser, '<')) {
        irk_parse_required_dictionary(parser);
        irk_expect(parser, '>');
    }
    irk_parse_attributes(parser);
    int64_t sizes[2];
    sizes[INPUTS] = parse_group(parser, "ins");
    sizes[OUTPUTS] = parse_group(parser, "outs");
    if (irk_segments_slot(parser->state->kind->definition, IRK_OPERAND_PART) != IRK_NO_SLOT) {
        irk_set_operand_segments(parser, sizes, 2);
    }
    return (uint32_t)sizes[OUTPUTS];
}

static void print_operands(const irk_form_writer *writer) {
    for (uint32_t i = INPUTS; i <= OUTPUTS; i++) {
        irk_span group = writer->groups[i];
        if (group.count) {
            irk_print_text(writer->printer, i == INPUTS ? " ins(" : " outs(");
            irk_print_operands(writer->printer, writer->op, group.start, group.count);
            irk_print_text(writer->printer, " : ");
            irk_print_operand_types(writer->printer, writer->op, group.start, group.count);
            irk_print_char(writer->printer, ')');
        }
    }
}

static void parse_results(irk_parser *parser) {
    if (irk_accept_word(parser, "->")) {
        irk_parse_result_types(parser, &parser->state->result_types);
    }
}

/* Turns `"parallel"` into `#linalg.iterator_type<parallel>`, or the reverse. None if one is no such thing. */
static irk_attribute respell_iterators(irk_module *module, irk_attribute list, bool to_strings) {
    static const char *const spellings[2][2] = {
        {"#linalg.iterator_type<parallel>", "#linalg.iterator_type<reduction>"},
        {"\"parallel\"", "\"reduction\""},
    };
    irk_attribute_vector kinds = {0};
    bool fits = irk_attribute_kind(module, list) == IRK_ATTRIBUTE_ARRAY &&
                irk_vector_resize(module->context, &kinds, irk_attribute_count(module, list));
    for (uint32_t i = 0; i < kinds.count && fits; i++) {
        irk_attribute kind = irk_array_element(module, list, i);
        const char *const *from = spellings[!to_strings];
        bool is_reduction = !irk_attribute_equal(module, kind, irk_attribute_of_text(module, from[0]));
        fits = !is_reduction || irk_attribute_equal(module, kind, irk_attribute_of_text(module, from[1]));
        kinds.items[i] = irk_attribute_of_text(module, spellings[to_strings][is_reduction]);
    }
    irk_attribute result = fits ? irk_array_attribute(module, kinds.items, kinds.count) : (irk_attribute){0};
    irk_vector_free(module->context, &kinds);
    return result;
}

static void parse_generic(irk_parser *parser) {
    irk_module *module = parser->module;
    const char *place = parser->at;
    irk_attribute traits = irk_parse_attribute(parser);
    irk_attribute iterators =
        respell_iterators(module, irk_dictionary_find(module, traits, IRK_LITERAL("iterator_types")), false);
    if (!iterators.id) {
        irk_parser_error(parser, place,
                         "expected a dictionary whose 'iterator_types' are \"parallel\" or \"reduction\"");
        return;
    }
    for (uint32_t i = 0; i < irk_attribute_count(module, traits); i++) {
        (void)irk_parser_push(parser, &parser->state->attributes, irk_dictionary_entry(module, traits, i));
    }
    irk_set_parsed_attribute(parser, "iterator_types", iterators);
    parse_operands(parser);
    if (irk_accept_word(parser, "attrs") && irk_expect(parser, '=')) {
        irk_parse_attributes(parser);
    }
    irk_parse_region(parser, 0, NULL, 0);
    parse_results(parser);
}

static bool print_generic(const irk_form_writer *writer) {
    irk_op op = writer->op;
    irk_attribute iterators = respell_iterators(writer->module, irk_op_attribute(op, "iterator_types"), true);
    if (!iterators.id || !irk_op_entry_block(op, 0).index ||
        !(writer->groups[INPUTS].count + writer->groups[OUTPUTS].count)) {
        return false;
    }
    irk_named_attribute traits[4];
    uint32_t count = 0;
    for (irk_string rest = IRK_LITERAL(GENERIC_TRAITS); rest.size;) {
        irk_string name = irk_string_split(&rest, ',');
        irk_attribute value =
            irk_string_is(name, "iterator_types") ? iterators : irk_op_find_attribute(op, name);
        traits[count] = (irk_named_attribute){name, value};
        count += value.id != 0;
    }
    irk_print_optional_dictionary(writer->printer, " ", traits, count);
    print_operands(writer);
    irk_print_attributes_except(writer, " attrs =  ", GENERIC_TRAITS);
    irk_print_char(writer->printer, ' ');
    irk_print_region(writer->printer, irk_op_region(op, 0), 0);
    irk_print_optional_results(writer->printer, writer->op);
    return true;
}

static bool check_operand_count(irk_parser *parser, uint32_t output_count, int32_t input_count) {
    if (output_count != 1 || parser->state->operands.count != (uint32_t)input_count + 1) {
        irk_parser_error(parser, parser->state->place, "'%s' takes %d in 'ins' and 1 in 'outs'",
                         parser->state->kind->name.data, input_count);
    }
    return irk_parser_ok(parser);
}

/* Gives the op under way a block with an argument for an element of each of its first `count` operands. */
static irk_block add_block(irk_parser *parser, irk_attribute location, uint32_t count) {
    irk_region region = irk_parser_region(parser, 0);
    irk_block block = irk_parser_ok(parser) ? irk_block_create(region, (irk_block){0}) : (irk_block){0};
    const irk_value_vector *operands = &parser->state->operands;
    bool is_made = block.index;
    for (uint32_t i = 0; i < count && is_made; i++) {
        irk_type type = irk_structured_element(parser->module, irk_value_type(operands->items[i]));
        is_made = irk_block_add_argument(block, type, location).index;
    }
    if (!is_made && irk_parser_ok(parser)) {
        irk_parser_out_of_memory(parser);
    }
    return block;
}

static irk_op append_parsed(void *parser, irk_block block, irk_string name, irk_op_parts parts) {
    return irk_parser_append_op(parser, block, name, parts);
}

static irk_attribute parsed_slot(const irk_parser *parser, irk_part slot) {
    const irk_op_definition *row = parser->state->kind->definition;
    return slot.kind == IRK_SLOT_PART ? irk_parsed_attribute(parser, row->slots[slot.position].name.data)
                                      : (irk_attribute){0};
}

static irk_recipe parsed_recipe(const irk_parser *parser) {
    const irk_op_definition *row = parser->state->kind->definition;
    return irk_recipe_of(parser->module, row, parsed_slot(parser, row->facts->structured->choice),
                         irk_parsed_attribute(parser, "cast"));
}

static void build_implied_body(irk_parser *parser) {
    irk_block block = add_block(parser, irk_unknown_location(parser->module), parser->state->operands.count);
    if (irk_parser_ok(parser) &&
        !irk_linalg_build_body(block, parsed_recipe(parser), (irk_op_appender){append_parsed, parser})) {
        irk_parser_error(
            parser, parser->state->place,
            "'%s' cannot compute its output's elements from those of its inputs: check their types",
            parser->state->kind->name.data);
    }
}

static bool has_slot(const irk_op_kind *kind, const char *name) {
    return irk_slot_find(kind, irk_string_of(name)) != IRK_NO_SLOT;
}

/* What the attribute that lists an op's maps is if its text gives none; none if the text must. */
static irk_attribute usual_maps(irk_module *module, const irk_structured_fact *fact, irk_attribute strides,
                                irk_attribute dilations, irk_type output, uint32_t operand_count) {
    if (fact->rule != IRK_MAPS_IDENTITY) {
        return fact->letters ? irk_maps_of_letters(module, fact, strides, dilations) : (irk_attribute){0};
    }
    irk_attribute map = irk_identity_map(module, irk_type_rank(module, output));
    return irk_array_attribute(module, (irk_attribute[MOST_ELEMENTWISE_OPERANDS]){map, map, map, map},
                               operand_count);
}

static void complete_maps(irk_parser *parser, const irk_structured_fact *fact) {
    const irk_op_state *state = parser->state;
    if (!fact->listed_maps || irk_parsed_attribute(parser, fact->listed_maps).id) {
        return;
    }
    irk_attribute maps = usual_maps(
        parser->module, fact, parsed_slot(parser, fact->strides), parsed_slot(parser, fact->dilations),
        irk_value_type(*irk_vector_last(&state->operands)), state->operands.count);
    if (maps.id) {
        irk_set_parsed_attribute(parser, fact->listed_maps, maps);
    } else {
        irk_parser_error(parser, state->place, "'%s' needs %s", state->kind->name.data,
                         fact->letters ? "one i64 for each window in 'strides' and 'dilations'"
                                       : "'indexing_maps'");
    }
}

/* `kind=#kind indexing_maps = [...] {attributes} ins(...) outs(...) -> types`; few have the first two. */
static void parse_named(irk_parser *parser) {
    const irk_op_kind *kind = parser->state->kind;
    const irk_structured_fact *fact = kind->definition->facts->structured;
    const char *place = parser->at;
    if (has_slot(kind, "kind") && irk_expect_word(parser, "kind") && irk_expect(parser, '=')) {
        irk_set_parsed_attribute(parser, "kind", irk_parse_attribute(parser));
    }
    int32_t input_count = irk_recipe_input_count(fact, parsed_recipe(parser));
    if (input_count == IRK_ANY_INPUT_COUNT) {
        irk_parser_error(parser, place, "expected a kind such as #linalg.elementwise_kind<add>");
        return;
    }
    if (has_slot(kind, "indexing_maps") && irk_accept_word(parser, "indexing_maps") &&
        irk_expect(parser, '=')) {
        irk_set_parsed_attribute(parser, "indexing_maps", irk_parse_attribute(parser));
    }
    uint32_t output_count = parse_operands(parser);
    irk_parse_attributes(parser);
    parse_results(parser);
    if (check_operand_count(parser, output_count, input_count)) {
        complete_maps(parser, fact);
        build_implied_body(parser);
    }
}

/* Maps are left out only if they are what the parser would work out. */
static bool print_named_attributes(const irk_form_writer *writer, const irk_structured_fact *fact) {
    irk_op op = writer->op;
    if (!fact->listed_maps) {
        irk_print_attributes_except(writer, " ", "");
        return true;
    }
    uint32_t count = irk_op_operand_count(op);
    irk_attribute maps = irk_op_attribute(op, fact->listed_maps);
    irk_attribute usual =
        usual_maps(writer->module, fact, irk_op_part_attribute(op, fact->strides),
                   irk_op_part_attribute(op, fact->dilations), irk_op_operand_type(op, count - 1), count);
    bool is_usual = usual.id && irk_attribute_equal(writer->module, maps, usual);
    if (!has_slot(irk_op_kind_of(op), "indexing_maps")) {
        irk_print_attributes_except(writer, " ", is_usual ? fact->listed_maps : "");
        return usual.id;
    }
    if (maps.id && !is_usual) {
        irk_print_text(writer->printer, " indexing_maps = ");
        irk_print_attribute(writer->printer, maps);
    }
    irk_print_attributes_except(
        writer, " ", has_slot(irk_op_kind_of(op), "kind") ? "kind,indexing_maps" : "indexing_maps");
    return maps.id;
}

static bool print_named(const irk_form_writer *writer) {
    irk_op op = writer->op;
    const irk_structured_fact *fact = irk_op_facts_of(op)->structured;
    if (has_slot(irk_op_kind_of(op), "kind")) {
        irk_print_text(writer->printer, " kind=");
        irk_print_attribute(writer->printer, irk_op_attribute(op, "kind"));
    }
    if ((int64_t)writer->groups[INPUTS].count != irk_recipe_input_count(fact, irk_op_recipe(op)) ||
        writer->groups[OUTPUTS].count != 1 || !irk_linalg_has_implied_body(op) ||
        !print_named_attributes(writer, fact)) {
        return false;
    }
    print_operands(writer);
    irk_print_optional_results(writer->printer, writer->op);
    return true;
}

/* The four ops below have a result for each tensor among their outputs, and all but `map` have a list of
 * dimensions in their one slot. Returns the number of outputs. */
static uint32_t parse_destination_style(irk_parser *parser) {
    irk_op_state *state = parser->state;
    uint32_t output_count = parse_operands(parser);
    for (uint32_t i = output_count; i > 0 && irk_parser_ok(parser); i--) {
        irk_type type = irk_value_type(state->operands.items[state->operands.count - i]);
        if (irk_type_kind(parser->module, type) == IRK_TYPE_TENSOR) {
            irk_add_result(parser, type);
        }
    }
    if (state->kind->definition->slot_count) {
        irk_expect_token(parser, state->kind->definition->slots[0].name);
        irk_expect(parser, '=');
        irk_expect(parser, '[');
        for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
            irk_push_number(parser, irk_parse_integer(parser));
        }
        irk_expect(parser, ']');
        state->slots[0] = irk_take_numbers(parser, 64);
    }
    irk_parse_attributes(parser);
    return output_count;
}

static bool print_destination_style(const irk_form_writer *writer) {
    const irk_op_definition *row = irk_op_kind_of(writer->op)->definition;
    irk_span outputs = writer->groups[OUTPUTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < outputs.count; i++) {
        irk_type type = irk_op_operand_type(writer->op, outputs.start + i);
        if (irk_type_kind(writer->module, type) == IRK_TYPE_TENSOR &&
            !irk_type_equal(writer->module, type, irk_op_result_type(writer->op, count++))) {
            return false;
        }
    }
    print_operands(writer);
    if (row->slot_count) {
        irk_buffer_format(&writer->printer->out, " %s = [", row->slots[0].name.data);
        irk_print_integers(writer->printer, irk_op_slot(writer->op, 0));
        irk_print_text(writer->printer, "] ");
    }
    irk_print_attributes_except(writer, " ", row->slot_count ? row->slots[0].name.data : "");
    return outputs.count && count == irk_op_result_count(writer->op);
}

static void parse_rearrangement(irk_parser *parser) {
    if (check_operand_count(parser, parse_destination_style(parser), 1)) {
        build_implied_body(parser);
    }
}

static bool print_rearrangement(const irk_form_writer *writer) {
    return irk_linalg_has_implied_body(writer->op) && print_destination_style(writer);
}

/* The short form of `map` and `reduce` names the one op of the body. That takes the inputs' elements, and in
 * a reduction the output's before them. */
static irk_value payload_operand(irk_block block, bool is_reduction, uint32_t position) {
    uint32_t count = irk_block_argument_count(block);
    return irk_block_argument(block, (position + count - is_reduction) % count);
}

/* The body of a `map` once had no argument for the output. */
static uint32_t body_argument_count(irk_module *module, bool is_reduction, uint32_t operand_count) {
    return operand_count - (!is_reduction && irk_module_likely_release(module) < RELEASE_WITH_OUTPUT_IN_MAP);
}

static void build_payload(irk_parser *parser, irk_string name, const irk_named_attribute_vector *attributes,
                          bool is_reduction) {
    irk_attribute location = parser->state->location;
    uint32_t count = parser->state->operands.count;
    irk_block block = add_block(parser, location, body_argument_count(parser->module, is_reduction, count));
    if (!irk_parser_ok(parser)) {
        return;
    }
    irk_type result =
        irk_structured_element(parser->module, irk_value_type(*irk_vector_last(&parser->state->operands)));
    irk_value_vector operands = {0};
    for (uint32_t i = 0; i + !is_reduction < count && irk_parser_ok(parser); i++) {
        (void)irk_parser_push(parser, &operands, payload_operand(block, is_reduction, i));
    }
    irk_op payload = irk_parser_append_op(parser, block, name,
                                          (irk_op_parts){.location = location,
                                                         .operands = operands.items,
                                                         .operand_count = operands.count,
                                                         IRK_RESULTS(result),
                                                         .attributes = attributes->items,
                                                         .attribute_count = attributes->count});
    irk_parser_append_op(parser, block, IRK_LITERAL("linalg.yield"),
                         (irk_op_parts){.location = location, IRK_OPERANDS(irk_op_result(payload, 0))});
    irk_vector_free(parser->context, &operands);
}

static void parse_body(irk_parser *parser) {
    irk_argument_name_vector *arguments = &parser->state->arguments;
    if (irk_accept(parser, '(')) {
        for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
            irk_argument_name argument = irk_parse_argument(parser, true, false);
            (void)irk_parser_push(parser, arguments, argument);
        }
        irk_expect(parser, ')');
    }
    irk_parse_region(parser, 0, arguments->items, arguments->count);
}

static void parse_map_or_reduce(irk_parser *parser) {
    irk_op_state *state = parser->state;
    bool is_reduction = irk_string_is(state->kind->name, "linalg.reduce");
    irk_named_attribute_vector attributes = {0};
    irk_string payload = {0};
    if (irk_accept(parser, '{')) {
        payload = irk_parse_identifier(parser);
        irk_parse_optional_dictionary(parser, &attributes);
        irk_expect(parser, '}');
    }
    uint32_t output_count = parse_destination_style(parser);
    if (is_reduction ? !output_count || state->operands.count != 2 * output_count : output_count != 1) {
        irk_parser_error(parser, state->place, "'%s' takes one in 'outs'%s", state->kind->name.data,
                         is_reduction ? " for each in 'ins'" : "");
    } else if (payload.size) {
        build_payload(parser, payload, &attributes, is_reduction);
    } else {
        parse_body(parser);
    }
    irk_vector_free(parser->context, &attributes);
}

/* The op that the short form would name, or none. */
static irk_op payload_of(irk_op op) {
    bool is_reduction = irk_op_is(op, "linalg.reduce");
    irk_module *module = irk_op_module(op);
    uint32_t count = irk_op_operand_count(op);
    irk_block block = irk_linalg_usual_block(op, body_argument_count(module, is_reduction, count));
    irk_op payload = irk_block_first_op(block);
    const irk_op_definition *row = payload.index ? irk_op_kind_of(payload)->definition : NULL;
    bool fits = row && irk_op_result_count(payload) == 1 &&
                irk_op_operand_count(payload) + !is_reduction == count && irk_op_operand_count(payload) &&
                !irk_op_region_count(payload) && !irk_op_successor_count(payload) &&
                !irk_op_has_opaque_properties(payload) &&
                irk_linalg_yields(irk_op_next(payload), irk_op_result(payload, 0)) &&
                irk_type_equal(module, irk_op_result_type(payload, 0),
                               irk_structured_element(module, irk_op_operand_type(op, count - 1)));
    for (uint32_t i = 0; fits && i < irk_op_operand_count(payload); i++) {
        fits = irk_op_operand(payload, i).index == payload_operand(block, is_reduction, i).index;
    }
    for (uint32_t i = 0; fits && i < row->slot_count; i++) {
        fits = !irk_slot_is_native(&row->slots[i]);
    }
    return fits ? payload : (irk_op){0};
}

static void print_payload(irk_printer *printer, irk_op payload) {
    const irk_op_kind *kind = irk_op_kind_of(payload);
    uint32_t flags = irk_slot_find(kind, IRK_LITERAL("fastmath"));
    irk_slot_set elided = {0};
    if (flags != IRK_NO_SLOT && kind->definition->slots[flags].default_value &&
        irk_string_is(irk_attribute_case(printer->module, irk_op_slot(payload, flags)), "none")) {
        irk_slot_set_add(&elided, flags);
    }
    irk_print_text(printer, " { ");
    irk_print_string(printer, kind->name);
    irk_print_op_attributes(printer, payload, " ", elided);
    irk_print_text(printer, " }");
}

static void print_body(irk_printer *printer, irk_block block) {
    printer->indent += 2;
    irk_print_newline(printer);
    irk_print_char(printer, '(');
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        irk_print_comma(printer, i);
        irk_print_argument(printer, irk_block_argument(block, i), true, (irk_attribute){0});
    }
    irk_print_text(printer, ") ");
    irk_print_region(printer, irk_block_region(block), IRK_OMIT_ENTRY_ARGUMENTS);
    printer->indent -= 2;
}

static bool print_map_or_reduce(const irk_form_writer *writer) {
    irk_block block = irk_op_entry_block(writer->op, 0);
    irk_op payload = payload_of(writer->op);
    if (payload.index) {
        print_payload(writer->printer, payload);
    }
    if (!block.index || !print_destination_style(writer)) {
        return false;
    }
    if (!payload.index) {
        print_body(writer->printer, block);
    }
    return true;
}

static const irk_op_hooks forms[] = {
    {"generic", .parse = parse_generic, .print = print_generic},
    {"broadcast", .parse = parse_rearrangement, .print = print_rearrangement},
    {"transpose", .parse = parse_rearrangement, .print = print_rearrangement},
    {"map", .parse = parse_map_or_reduce, .print = print_map_or_reduce},
    {"reduce", .parse = parse_map_or_reduce, .print = print_map_or_reduce},
    {"*", .parse = parse_named, .print = print_named},
};

/* They serve the rows of older releases too, and the ops that only those have. */
const irk_hook_table irk_linalg_syntax = {IRK_OP_HOOKS(forms), .is_for_any_op = true};
