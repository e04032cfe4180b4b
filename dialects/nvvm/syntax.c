/* The form of nvvm's products of matrices: `A[%a, %b] B[%c] C[%d] ... {...} : (a, b, c) -> result`. */
#include "ir/entries/parameters.h"
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

enum {
    /* The first groups are the fragments of three matrices, each of one type. The types of the others are
     * fixed. */
    MATRIX_COUNT = 3,
    FACTOR_COUNT = 2,
};

/* The slots for the types that PTX gives the factors. */
static const char *const factor_slots[FACTOR_COUNT] = {"multiplicandAPtxType", "multiplicandBPtxType"};

/* The word before the brackets that a group opens; empty if it stands in those of the group before it. */
static irk_string label_of(irk_groups groups, uint32_t position) {
    static const char *const labels[][2] = {
        {"operandA", "A"},
        {"operandB", "B"},
        {"operandC", "C"},
        {"sparseMetadata", "sparseMetadata"},
        {"sparsitySelector", "selector"},
        {"scaleAData", "scaleA"},
        {"scaleBData", "scaleB"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(labels); i++) {
        if (irk_string_is(groups.items[position].name, labels[i][0])) {
            return irk_string_of(labels[i][1]);
        }
    }
    return IRK_LITERAL("");
}

static bool closes_brackets(irk_groups groups, uint32_t position) {
    return position + 1 == groups.count || label_of(groups, position + 1).size;
}

/* The PTX type that goes without saying for a fragment; none for an integer, which may pack several kinds. */
static irk_attribute implied_factor_type(irk_module *module, irk_type fragment) {
    static const char *const implied[][2] = {
        {"f64", "#nvvm.mma_type<f64>"},
        {"f32", "#nvvm.mma_type<tf32>"},
        {"f16", "#nvvm.mma_type<f16>"},
        {"vector<2xf16>", "#nvvm.mma_type<f16>"},
    };
    for (size_t i = 0; i < IRK_COUNT_OF(implied); i++) {
        if (irk_type_equal(module, fragment, irk_type_of_text(module, implied[i][0]))) {
            return irk_attribute_of_text(module, implied[i][1]);
        }
    }
    return (irk_attribute){0};
}

/* Leaves the size of each group in the state's numbers. */
static void parse_groups(irk_parser *parser, irk_groups groups) {
    irk_operand_name_vector *names = &parser->state->names;
    for (uint32_t i = 0; i < groups.count; i++) {
        uint32_t start = names->count;
        if (label_of(groups, i).size) {
            irk_expect_token(parser, label_of(groups, i));
            irk_expect(parser, '[');
        }
        do {
            irk_parse_named_operand(parser);
        } while (i < MATRIX_COUNT && irk_accept(parser, ','));
        irk_expect(parser, closes_brackets(groups, i) ? ']' : ',');
        irk_push_number(parser, names->count - start);
    }
}

static void imply_factor_type(irk_parser *parser, const char *slot, irk_type fragment) {
    if (irk_parsed_attribute(parser, slot).id) {
        return;
    }
    irk_attribute implied = implied_factor_type(parser->module, fragment);
    if (!implied.id) {
        irk_parser_error(parser, parser->state->place,
                         "expected the attribute '%s', which does not follow from the types", slot);
    }
    irk_set_parsed_attribute(parser, slot, implied);
}

static void parse_product(irk_parser *parser) {
    irk_op_state *state = parser->state;
    irk_groups groups = state->kind->definition->operands;
    parse_groups(parser, groups);
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    const char *place = parser->at;
    const irk_node *types = irk_parse_function_type(parser);
    if (!irk_parser_ok(parser) || types->numbers[0] != MATRIX_COUNT ||
        types->child_count != MATRIX_COUNT + 1) {
        irk_parser_error(parser, place, "expected one type for each of A, B and C, and one for the result");
        return;
    }
    irk_span names = {0};
    for (uint32_t i = 0; i < groups.count; i++) {
        names = (irk_span){names.start + names.count, (uint32_t)state->numbers.items[i]};
        irk_add_named_operands(parser, names,
                               i < MATRIX_COUNT
                                   ? irk_node_type(types, i)
                                   : irk_type_of_text(parser->module, groups.items[i].fixed_type));
    }
    for (uint32_t i = 0; i < FACTOR_COUNT; i++) {
        imply_factor_type(parser, factor_slots[i], irk_node_type(types, i));
    }
    irk_set_operand_segments(parser, state->numbers.items, groups.count);
    irk_add_result(parser, irk_node_type(types, MATRIX_COUNT));
}

static void print_groups(const irk_form_writer *writer, const char *closer) {
    irk_printer *printer = writer->printer;
    irk_groups groups = writer->format->row->operands;
    for (uint32_t i = 0; i < groups.count; i++) {
        if (label_of(groups, i).size) {
            irk_print_char(printer, ' ');
            irk_print_string(printer, label_of(groups, i));
            irk_print_char(printer, '[');
        }
        irk_print_operands(printer, writer->op, writer->groups[i].start, writer->groups[i].count);
        irk_print_text(printer, closes_brackets(groups, i) ? closer : ", ");
    }
}

static bool print_product(const irk_form_writer *writer) {
    static const char *const elided[] = {"", "multiplicandAPtxType", "multiplicandBPtxType",
                                         "multiplicandAPtxType,multiplicandBPtxType"};
    irk_printer *printer = writer->printer;
    irk_type types[MATRIX_COUNT];
    uint32_t implied = 0;
    for (uint32_t i = 0; i < MATRIX_COUNT; i++) {
        types[i] = irk_form_group_type(writer, i, 0);
        if (!types[i].id || !irk_form_group_has_type(writer, i, types[i])) {
            return false;
        }
    }
    for (uint32_t i = 0; i < FACTOR_COUNT; i++) {
        irk_attribute stated = irk_op_attribute(writer->op, factor_slots[i]);
        if (!stated.id) {
            return false;
        }
        implied |= (uint32_t)irk_attribute_equal(writer->module, stated,
                                                 implied_factor_type(writer->module, types[i]))
                   << i;
    }
    /* The plain product has a space behind each bracket. */
    print_groups(writer, writer->format->all_operands == MATRIX_COUNT ? "] " : "]");
    irk_print_attributes_except(writer, " ", elided[implied]);
    irk_print_text(printer, " : (");
    irk_print_types(printer, types, MATRIX_COUNT);
    irk_print_char(printer, ')');
    irk_print_optional_results(printer, writer->op);
    return true;
}

static const irk_op_hooks forms[] = {
    {"mma.block_scale", .parse = parse_product, .print = print_product},
    {"mma.sp.block_scale", .parse = parse_product, .print = print_product},
    {"mma.sp.sync", .parse = parse_product, .print = print_product},
    {"mma.sync", .parse = parse_product, .print = print_product},
};

const irk_hook_table irk_nvvm_syntax = {IRK_OP_HOOKS(forms)};
