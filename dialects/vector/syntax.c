#include "dialects/vector/product_syntax.h"
#include "dialects/vector/transfer_syntax.h"
#include "ir/entries/parameters.h"
#include "ir/entries/spelling.h"
#include "ir/ops/builder.h"
#include "ir/text/format/pieces.h"

#define USUAL_KIND "#vector.kind<add>"

/* None if it is neither an iterator nor the name of one. */
static irk_attribute respell_iterator(irk_module *module, irk_attribute given, bool to_string) {
    const irk_entry_definition *definition =
        irk_entry_definition_find(module->context, IRK_LITERAL("#vector.iterator_type"));
    const irk_node *node = irk_attribute_node(module, given);
    irk_string name =
        node->definition == definition ? irk_attribute_case(module, given) : irk_node_string(module, node);
    const irk_enum_case *found = definition ? irk_enum_case_named(irk_sole_enum(definition), name) : NULL;
    if (!found) {
        return (irk_attribute){0};
    }
    return to_string ? irk_string_attribute(module, name)
                     : irk_enum_attribute(module, definition, found->value);
}

/* A contraction spells its iterators as strings. None if one has no other spelling. */
static irk_attribute respell_iterators(irk_module *module, irk_attribute list, bool to_strings) {
    irk_attribute_vector respelled = {0};
    uint32_t count = irk_attribute_count(module, list);
    bool has_room = irk_vector_resize(module->context, &respelled, count);
    for (uint32_t i = 0; i < respelled.count; i++) {
        respelled.items[i] = respell_iterator(module, irk_array_element(module, list, i), to_strings);
    }
    bool is_list = has_room && irk_attribute_kind(module, list) == IRK_ATTRIBUTE_ARRAY;
    irk_attribute result = is_list ? irk_array_attribute(module, respelled.items, count) : (irk_attribute){0};
    irk_vector_free(module->context, &respelled);
    return result;
}

/* The dictionary before the operands of a contraction, which is often an alias. */
static void parse_traits(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_module *module = parser->module;
    const char *place = parser->at;
    irk_attribute traits = irk_parse_attribute(parser);
    irk_attribute list =
        respell_iterators(module, irk_dictionary_find(module, traits, arguments[1]->text), false);
    if (!list.id) {
        irk_parser_error(parser, place,
                         "expected a dictionary whose 'iterator_types' are \"parallel\" or \"reduction\"");
        return;
    }
    for (uint32_t i = 0; i < irk_attribute_count(module, traits); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, traits, i);
        entry.value = irk_string_equal(entry.name, arguments[1]->text) ? list : entry.value;
        (void)irk_parser_push(parser, &parser->state->attributes, entry);
    }
}

static bool print_traits(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute kind = irk_form_slot(writer, arguments[2]);
    irk_named_attribute traits[] = {
        {arguments[0]->text, irk_form_slot(writer, arguments[0])},
        {arguments[1]->text, respell_iterators(writer->module, irk_form_slot(writer, arguments[1]), true)},
        {arguments[2]->text, kind.id ? kind : irk_attribute_of_text(writer->module, USUAL_KIND)},
    };
    if (!traits[1].value.id) {
        return false;
    }
    irk_print_optional_dictionary(writer->printer, "", traits, IRK_COUNT_OF(traits));
    return true;
}

/* A masked op that stands alone is followed by a yield of its results. */
static void end_masked_region(irk_parser *parser, irk_region region) {
    irk_op masked = irk_block_first_op(irk_region_first_block(region));
    bool is_alone = masked.index && !irk_op_next(masked).index && !irk_op_is(masked, "vector.yield");
    if (!is_alone) {
        irk_ensure_terminator(parser, region, IRK_LITERAL("vector.yield"));
        return;
    }
    irk_value_vector results = {0};
    for (uint32_t i = 0; i < irk_op_result_count(masked); i++) {
        (void)irk_parser_push(parser, &results, irk_op_result(masked, i));
    }
    irk_builder builder = {irk_after(masked), irk_op_location(parser->state->op)};
    irk_build(&builder, "vector.yield",
              (irk_op_parts){.operands = results.items, .operand_count = results.count});
    irk_vector_free(parser->context, &results);
}

static void parse_mask(irk_parser *parser) {
    irk_op_state *state = parser->state;
    irk_span mask = irk_parse_named_operand(parser);
    irk_span fallback = irk_accept(parser, ',') ? irk_parse_named_operand(parser) : (irk_span){0};
    irk_region region = irk_parse_region(parser, 0, NULL, 0);
    if (!irk_parser_ok(parser)) {
        return;
    }
    end_masked_region(parser, region);
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    irk_add_named_operands(parser, mask, irk_parse_type(parser));
    if (irk_accept_word(parser, "->")) {
        irk_parse_result_types(parser, &state->result_types);
    }
    if (fallback.count && !state->result_types.count) {
        irk_parser_error(parser, state->place, "a mask with a passthru operand must have a result");
    } else if (fallback.count) {
        irk_add_named_operands(parser, fallback, state->result_types.items[0]);
    }
}

/* Whether the text, which shows only the region's first op, says all of it. */
static bool masked_region_fits(irk_block block) {
    irk_op first = irk_block_first_op(block);
    irk_op yield = irk_block_last_op(block);
    if (!irk_op_is(yield, "vector.yield") || irk_block_argument_count(block)) {
        return false;
    }
    if (IRK_SAME(first, yield)) {
        return true;
    }
    for (uint32_t i = 0; i < irk_op_result_count(first); i++) {
        if (!IRK_SAME(irk_op_operand(yield, i), irk_op_result(first, i))) {
            return false;
        }
    }
    return IRK_SAME(irk_op_next(first), yield) && !irk_op_is(first, "vector.yield") &&
           irk_op_operand_count(yield) == irk_op_result_count(first) &&
           !irk_op_discardable_attributes(yield).id;
}

static bool print_mask(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_block block = irk_op_entry_block(op, 0);
    if (!masked_region_fits(block) ||
        !irk_operands_have_type(op, writer->groups[1], irk_op_result_type(op, 0))) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_operands(printer, op, 0, irk_op_operand_count(op));
    irk_print_text(printer, " { ");
    irk_print_inline_op(printer, irk_block_first_op(block));
    irk_print_text(printer, " }");
    irk_print_attributes_except(writer, " ", "");
    irk_print_text(printer, " : ");
    irk_print_operand_types(printer, op, 0, 1);
    if (irk_op_result_count(op) == 1) {
        irk_print_text(printer, " -> ");
        irk_print_type(printer, irk_op_result_type(op, 0));
    } else {
        irk_print_result_list(printer, op);
    }
    return true;
}

static const irk_op_hooks forms[] = {

    {"mask", .parse = parse_mask, .print = print_mask},
    {"outerproduct", .parse = irk_vector_parse_outer_product, .print = irk_vector_print_outer_product},
    {"transfer_read", .parse = irk_vector_parse_read, .print = irk_vector_print_read},
    {"transfer_write", .parse = irk_vector_parse_write, .print = irk_vector_print_write},
};

static const irk_directive directives[] = {
    {"Traits", "sss", .parse = parse_traits, .print = print_traits},

};

const irk_hook_table irk_vector_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
