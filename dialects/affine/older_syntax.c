/* The forms of ops whose maps moved from the dictionary into slots. A row's format goes before these. */
#include "dialects/affine/dma_syntax.h"
#include "dialects/affine/loop_syntax.h"
#include "dialects/affine/map_syntax.h"
#include "ir/entries/type.h"
#include "ir/text/format/pieces.h"

static bool stores(const irk_op_kind *access) {
    return irk_string_contains(access->name, IRK_LITERAL("store"));
}

static bool is_of_vector(const irk_op_kind *access) {
    return irk_string_contains(access->name, IRK_LITERAL("vector"));
}

static bool prefetches(const irk_op_kind *access) {
    return irk_string_is(access->name, "affine.prefetch");
}

/* `, word`, where the word stands for a bool. */
static void parse_choice(irk_parser *parser, const char *slot, const char *no, const char *yes) {
    irk_expect(parser, ',');
    bool value = !irk_accept_token(parser, irk_string_of(no)) && irk_expect_token(parser, irk_string_of(yes));
    irk_set_parsed_attribute(parser, slot, irk_bool_attribute(parser->module, value));
}

/* `, read, locality<3>, data` */
static void parse_hints(irk_parser *parser) {
    parse_choice(parser, "isWrite", "read", "write");
    irk_expect(parser, ',');
    irk_expect_word(parser, "locality");
    irk_expect(parser, '<');
    const char *place = parser->at;
    int64_t locality = irk_parse_integer(parser);
    if (locality < INT32_MIN || locality > INT32_MAX) {
        irk_parser_error(parser, place, "the locality must fit in 32 bits");
    }
    irk_type type = irk_integer_type(parser->module, 32, IRK_SIGNLESS);
    irk_set_parsed_attribute(parser, "localityHint", irk_integer_attribute(parser->module, type, locality));
    irk_expect(parser, '>');
    parse_choice(parser, "isDataCache", "instr", "data");
}

/* `%value, %memref[%i + 1] {attributes} : memref, vector`, with the parts that the op has. */
static void parse_access(irk_parser *parser) {
    irk_op_state *state = parser->state;
    irk_span value = {0};
    if (stores(state->kind)) {
        value = irk_parse_named_operand(parser);
        irk_expect(parser, ',');
    }
    irk_span memory = irk_parse_named_operand(parser);
    irk_expect(parser, '[');
    irk_set_parsed_attribute(parser, "map", irk_parse_affine_map_of_operands(parser, ']', &state->names));
    irk_expect(parser, ']');
    if (prefetches(state->kind)) {
        parse_hints(parser);
    }
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    const char *place = parser->at;
    irk_type memref = irk_parse_type(parser);
    if (irk_type_kind(parser->module, memref) != IRK_TYPE_MEMREF) {
        irk_parser_error(parser, place, "expected the type of a ranked memref");
        return;
    }
    irk_type moved = is_of_vector(state->kind) && irk_expect(parser, ',')
                         ? irk_parse_type(parser)
                         : irk_type_element(parser->module, memref);
    irk_add_named_operands(parser, value, moved);
    irk_add_named_operands(parser, memory, memref);
    irk_add_named_operands(parser, (irk_span){memory.start + 1, state->names.count - memory.start - 1},
                           irk_index_type(parser->module));
    if (state->kind->definition->results.count) {
        irk_add_result(parser, moved);
    }
}

static bool print_access(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    const irk_op_kind *kind = irk_op_kind_of(op);
    irk_span indices = writer->groups[kind->definition->operands.count - 1];
    irk_type memref = irk_op_operand_type(op, indices.start - 1);
    irk_type moved = stores(kind) ? irk_op_operand_type(op, 0) : irk_op_result_type(op, 0);
    irk_attribute map = irk_op_attribute(op, "map");
    irk_affine_inliner inliner;
    if (irk_attribute_kind(writer->module, map) != IRK_ATTRIBUTE_AFFINE_MAP ||
        irk_type_kind(writer->module, memref) != IRK_TYPE_MEMREF ||
        (moved.id && !is_of_vector(kind) &&
         !irk_type_equal(writer->module, moved, irk_type_element(writer->module, memref))) ||
        !irk_affine_inliner_start(&inliner, writer, map, indices)) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_operands(printer, op, 0, indices.start);
    irk_print_char(printer, '[');
    irk_affine_print_results(&inliner, (irk_span){0, inliner.map.result_count});
    irk_print_char(printer, ']');
    if (prefetches(kind)) {
        irk_buffer_format(&printer->out, ", %s, locality<%jd>, %s",
                          irk_op_integer(op, "isWrite", 0) ? "write" : "read",
                          (intmax_t)irk_op_integer(op, "localityHint", 0),
                          irk_op_integer(op, "isDataCache", 0) ? "data" : "instr");
    }
    irk_print_attributes_except(writer, " ",
                                prefetches(kind) ? "map,isWrite,localityHint,isDataCache" : "map");
    irk_print_text(printer, " : ");
    irk_print_types(printer, (irk_type[]){memref, moved}, is_of_vector(kind) ? 2 : 1);
    return irk_affine_reads_back(&inliner);
}

static const irk_op_hooks forms[] = {
    {"dma_start", .parse = irk_affine_parse_dma, .print = irk_affine_print_dma},
    {"dma_wait", .parse = irk_affine_parse_dma, .print = irk_affine_print_dma},
    {"for", .parse = irk_affine_parse_for, .print = irk_affine_print_for},
    {"if", .parse = irk_affine_parse_if, .print = irk_affine_print_if},
    {"load", .parse = parse_access, .print = print_access},
    {"prefetch", .parse = parse_access, .print = print_access},
    {"store", .parse = parse_access, .print = print_access},
    {"vector_load", .parse = parse_access, .print = print_access},
    {"vector_store", .parse = parse_access, .print = print_access},
};

const irk_hook_table irk_affine_older_syntax = {IRK_OP_HOOKS(forms), .is_for_any_op = true};
