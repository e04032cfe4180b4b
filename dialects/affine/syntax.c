#include "dialects/affine/loop_syntax.h"
#include "dialects/affine/map_syntax.h"
#include "ir/text/format/pieces.h"

/* `#map(%dimension)[%symbol] {attributes}` */
static void parse_application(irk_parser *parser) {
    /* As in MLIR, only `apply` minds on which side of the brackets an operand stands. */
    bool is_strict = irk_string_is(parser->state->kind->name, "affine.apply");
    irk_set_parsed_attribute(parser, "map",
                             irk_affine_parse_applied(parser, IRK_ATTRIBUTE_AFFINE_MAP, is_strict));
    irk_parse_attributes(parser);
    irk_add_result(parser, irk_index_type(parser->module));
}

static bool print_application(const irk_form_writer *writer) {
    irk_print_char(writer->printer, ' ');
    bool fits = irk_affine_print_applied(writer, irk_op_attribute(writer->op, "map"), writer->groups[0]);
    irk_print_attributes_except(writer, " ", "map");
    return fits;
}

static void parse_if(irk_parser *parser) {
    irk_set_parsed_attribute(parser, "condition",
                             irk_affine_parse_applied(parser, IRK_ATTRIBUTE_INTEGER_SET, true));
    if (irk_accept_word(parser, "->")) {
        irk_parse_result_types(parser, &parser->state->result_types);
    }
    irk_form_parse_region(parser, 0, NULL, 0);
    irk_parser_region(parser, 1);
    if (irk_accept_word(parser, "else")) {
        irk_form_parse_region(parser, 1, NULL, 0);
    }
    irk_parse_attributes(parser);
}

static bool print_if(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_attribute condition = irk_op_attribute(op, "condition");
    irk_print_char(printer, ' ');
    if (irk_attribute_kind(writer->module, condition) != IRK_ATTRIBUTE_INTEGER_SET ||
        !irk_op_entry_block(op, 0).index || !irk_affine_print_applied(writer, condition, writer->groups[0])) {
        return false;
    }
    irk_print_optional_results(printer, op);
    irk_print_char(printer, ' ');
    irk_form_print_region(writer, irk_op_region(op, 0), 0);
    if (irk_op_entry_block(op, 1).index) {
        irk_print_text(printer, " else ");
        irk_form_print_region(writer, irk_op_region(op, 1), 0);
    }
    irk_print_attributes_except(writer, " ", "condition");
    return true;
}

/* `%i + 1, symbol(%n)` */
static void parse_subscripts(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_operand_name_vector *names = &reader->parser->state->names;
    uint32_t start = names->count;
    irk_form_set_slot(reader, arguments[1], irk_parse_affine_map_of_operands(reader->parser, ']', names));
    reader->names[arguments[0]->position] = (irk_span){start, names->count - start};
}

static bool print_subscripts(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_affine_inliner inliner;
    if (!irk_affine_inliner_start(&inliner, writer, irk_form_slot(writer, arguments[1]),
                                  writer->groups[arguments[0]->position])) {
        return false;
    }
    irk_affine_print_results(&inliner, (irk_span){0, inliner.map.result_count});
    return irk_affine_reads_back(&inliner);
}

/* The names of the maps of a DMA op, one for each memref. */
static irk_string dma_maps(const irk_op_kind *kind) {
    return irk_string_of(irk_string_is(kind->name, "affine.dma_wait") ? "tag_map"
                                                                      : "src_map,dst_map,tag_map");
}

/* `%source[...], %destination[...], %tag[...], %count, %stride, %per_stride : types`; a wait has the tag and
 * the count. */
static void parse_dma(irk_parser *parser) {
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

static bool print_dma(const irk_form_writer *writer) {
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
           irk_attribute_count(writer->module, irk_op_discardable_attributes(op)) == count;
}

/* `(4, %n)` */
static void parse_basis(irk_form_reader *reader, irk_directive_arguments arguments) {
    const irk_operand_name_vector *names = &reader->parser->state->names;
    uint32_t start = names->count;
    irk_form_set_slot(reader, arguments[1], irk_parse_index_list(reader->parser, "()", NULL));
    reader->names[arguments[0]->position] = (irk_span){start, names->count - start};
}

static bool print_basis(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute integers = irk_form_slot(writer, arguments[1]);
    if (!irk_index_list_fits(writer->module, integers, irk_form_count(writer, arguments[0]))) {
        return false;
    }
    irk_print_index_list(writer, "()", writer->groups[arguments[0]->position], integers, (irk_attribute){0});
    return true;
}

static const irk_op_hooks forms[] = {
    {"apply", .parse = parse_application, .print = print_application},
    {"max", .parse = parse_application, .print = print_application},
    {"min", .parse = parse_application, .print = print_application},
    {"dma_start", .parse = parse_dma, .print = print_dma},
    {"dma_wait", .parse = parse_dma, .print = print_dma},
    {"if", .parse = parse_if, .print = print_if},
    {"for", .parse = irk_affine_parse_for, .print = irk_affine_print_for},
    {"parallel", .parse = irk_affine_parse_parallel, .print = irk_affine_print_parallel},
};

static const irk_directive directives[] = {
    {"Subscripts", "os", .parse = parse_subscripts, .print = print_subscripts},
    {"DynamicIndexList", "oscc", .parse = parse_basis, .print = print_basis},
};

const irk_hook_table irk_affine_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
