#include "dialects/affine/dma_syntax.h"

#include "dialects/affine/map_syntax.h"
#include "ir/text/format/pieces.h"

/* The names of the maps of a DMA op, one for each memref. */
static irk_string dma_maps(const irk_op_kind *kind) {
    return irk_string_of(irk_string_is(kind->name, "affine.dma_wait") ? "tag_map"
                                                                      : "src_map,dst_map,tag_map");
}

/* `%source[...], %destination[...], %tag[...], %count, %stride, %per_stride : types`; a wait has the tag and
 * the count. */
void irk_affine_parse_dma(irk_parser *parser) {
    irk_op_state *state = parser->state;
    for (irk_string rest = dma_maps(state->kind); rest.size;) {
        irk_push_number(parser, irk_parse_named_operand(parser).start);
        irk_expect(parser, '[');
        irk_named_attribute map = {irk_string_split(&rest, ','),
                                   irk_parse_affine_map_of_operands(parser, ']', &state->names)};
        (void)irk_parser_push(parser, &state->attributes, map);
        irk_expect(parser, ']');
        irk_expect(parser, ',');
    }
    irk_parse_named_operand(parser);
    if (state->numbers.count > 1 && irk_accept(parser, ',') && irk_peek(parser) == '%') {
        irk_parse_named_operand(parser);
        irk_expect(parser, ',');
        irk_parse_named_operand(parser);
    }
    irk_expect(parser, ':');
    const char *place = parser->at;
    if (irk_parse_types(parser, &state->types) && state->types.count != state->numbers.count) {
        irk_parser_error(parser, place, "expected a type for each memref");
    }
    for (uint32_t i = 0, memref = 0; i < state->names.count && irk_parser_ok(parser); i++) {
        bool is_memref = memref < state->numbers.count && state->numbers.items[memref] == i;
        irk_add_named_operands(parser, (irk_span){i, 1},
                               is_memref ? state->types.items[memref++] : irk_index_type(parser->module));
    }
}

/* Prints ` %memref[...],` from the operand `*next` on, and steps behind it. */
static bool print_dma_access(const irk_form_writer *writer, irk_attribute map, uint32_t *next) {
    irk_affine parts = irk_affine_of(writer->module, map);
    irk_span operands = {*next + 1, parts.dimension_count + parts.symbol_count};
    irk_affine_inliner inliner;
    if (irk_attribute_kind(writer->module, map) != IRK_ATTRIBUTE_AFFINE_MAP ||
        *next >= irk_op_operand_count(writer->op) ||
        !irk_affine_inliner_start(&inliner, writer, map, operands)) {
        return false;
    }
    irk_print_char(writer->printer, ' ');
    irk_print_operands(writer->printer, writer->op, *next, 1);
    irk_print_char(writer->printer, '[');
    irk_affine_print_results(&inliner, (irk_span){0, parts.result_count});
    irk_print_text(writer->printer, "],");
    *next = operands.start + operands.count;
    return irk_affine_reads_back(&inliner);
}

bool irk_affine_print_dma(const irk_form_writer *writer) {
    irk_op op = writer->op;
    irk_type memrefs[3];
    uint32_t count = 0;
    uint32_t next = 0;
    for (irk_string rest = dma_maps(irk_op_kind_of(op)); rest.size;) {
        memrefs[count++] = irk_op_operand_type(op, next);
        if (!print_dma_access(writer, irk_op_find_attribute(op, irk_string_split(&rest, ',')), &next)) {
            return false;
        }
    }
    irk_span sizes = {next, irk_op_operand_count(op) - next};
    irk_print_char(writer->printer, ' ');
    irk_print_operands(writer->printer, op, sizes.start, sizes.count);
    irk_print_text(writer->printer, " : ");
    irk_print_types(writer->printer, memrefs, count);
    return (sizes.count == 1 || (sizes.count == 3 && count > 1)) &&
           irk_operands_have_type(op, sizes, irk_index_type(writer->module)) &&
           irk_attribute_count(writer->module, irk_op_discardable_attributes(op)) +
                   irk_op_kind_slot_count(irk_op_kind_of(op)) ==
               count;
}
