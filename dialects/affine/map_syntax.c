#include "dialects/affine/map_syntax.h"

#include "ir/text/format/pieces.h"

irk_attribute irk_affine_parse_applied(irk_parser *parser, irk_entry_kind kind, bool is_strict) {
    irk_module *module = parser->module;
    const char *place = parser->at;
    irk_attribute attribute = irk_parse_attribute(parser);
    if (irk_attribute_kind(module, attribute) != kind) {
        irk_parser_error(parser, place, "expected %s",
                         kind == IRK_ATTRIBUTE_AFFINE_MAP ? "an affine map" : "an integer set");
    }
    place = parser->at;
    irk_span dimensions = irk_parse_operand_list(parser, '(', ')');
    irk_span symbols = irk_peek(parser) == '[' ? irk_parse_operand_list(parser, '[', ']') : (irk_span){0};
    irk_affine map = irk_affine_of(module, attribute);
    if (is_strict && (dimensions.count != map.dimension_count || symbols.count != map.symbol_count)) {
        irk_parser_error(parser, place, "the map takes %u dimensions and %u symbols", map.dimension_count,
                         map.symbol_count);
    }
    irk_add_named_operands(parser, dimensions, irk_index_type(module));
    irk_add_named_operands(parser, symbols, irk_index_type(module));
    return attribute;
}

static bool operands_fit(const irk_form_writer *writer, const irk_affine *map, irk_span operands) {
    return operands.count == (uint64_t)map->dimension_count + map->symbol_count &&
           irk_operands_have_type(writer->op, operands, irk_index_type(writer->module));
}

bool irk_affine_print_applied(const irk_form_writer *writer, irk_attribute map, irk_span operands) {
    irk_printer *printer = writer->printer;
    irk_affine parts = irk_affine_of(writer->module, map);
    if (!operands_fit(writer, &parts, operands)) {
        return false;
    }
    irk_print_attribute(printer, map);
    irk_print_char(printer, '(');
    irk_print_operands(printer, writer->op, operands.start, parts.dimension_count);
    irk_print_char(printer, ')');
    if (parts.symbol_count) {
        irk_print_char(printer, '[');
        irk_print_operands(printer, writer->op, operands.start + parts.dimension_count, parts.symbol_count);
        irk_print_char(printer, ']');
    }
    return true;
}

bool irk_affine_inliner_start(irk_affine_inliner *inliner, const irk_form_writer *writer, irk_attribute map,
                              irk_span operands) {
    *inliner =
        (irk_affine_inliner){writer, irk_affine_of(writer->module, map), operands, .is_in_order = true};
    return operands.count <= IRK_AFFINE_MOST_INLINED && operands_fit(writer, &inliner->map, operands);
}

static void print_input(void *user, irk_affine_term input) {
    irk_affine_inliner *inliner = user;
    irk_printer *printer = inliner->writer->printer;
    bool is_symbol = input.kind == IRK_AFFINE_SYMBOL;
    uint32_t first = inliner->operands.start + (is_symbol ? inliner->map.dimension_count : 0);
    inliner->is_in_order = inliner->is_in_order && input.left <= inliner->seen[is_symbol];
    inliner->seen[is_symbol] += input.left == inliner->seen[is_symbol];
    irk_print_text(printer, is_symbol ? "symbol(" : "");
    irk_print_value(printer, irk_op_operand(inliner->writer->op, first + (uint32_t)input.left));
    irk_print_text(printer, is_symbol ? ")" : "");
}

void irk_affine_print_results(irk_affine_inliner *inliner, irk_span results) {
    irk_printer *printer = inliner->writer->printer;
    for (uint32_t i = 0; i < results.count; i++) {
        irk_print_comma(printer, i);
        irk_affine_spell_result(&inliner->map, results.start + i, &printer->out, print_input, inliner);
    }
}

bool irk_affine_reads_back(const irk_affine_inliner *inliner) {
    irk_span operands = inliner->operands;
    for (uint32_t i = operands.start; i < operands.start + operands.count; i++) {
        for (uint32_t j = operands.start; j < i; j++) {
            if (irk_op_operand(inliner->writer->op, i).index ==
                irk_op_operand(inliner->writer->op, j).index) {
                return false;
            }
        }
    }
    return inliner->is_in_order && inliner->seen[0] + inliner->seen[1] == operands.count;
}
