#include "dialects/affine/dma_syntax.h"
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
    {"dma_start", .parse = irk_affine_parse_dma, .print = irk_affine_print_dma},
    {"dma_wait", .parse = irk_affine_parse_dma, .print = irk_affine_print_dma},
    {"if", .parse = irk_affine_parse_if, .print = irk_affine_print_if},
    {"for", .parse = irk_affine_parse_for, .print = irk_affine_print_for},
    {"parallel", .parse = irk_affine_parse_parallel, .print = irk_affine_print_parallel},
};

static const irk_directive directives[] = {
    {"Subscripts", "os", .parse = parse_subscripts, .print = print_subscripts},
    {"DynamicIndexList", "oscc", .parse = parse_basis, .print = print_basis},
};

const irk_hook_table irk_affine_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
