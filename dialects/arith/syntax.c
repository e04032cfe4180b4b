#include "ir/entries/type.h"
#include "ir/ops/builder.h"
#include "ir/text/format/pieces.h"

/* The type of the condition comes first, and only if it is not i1. */
static void parse_select_types(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type first = irk_parse_type(parser);
    bool has_both = irk_accept(parser, ',');
    irk_form_add_type(reader, arguments[0],
                      has_both ? first : irk_integer_type(parser->module, 1, IRK_SIGNLESS));
    irk_form_add_type(reader, arguments[1], has_both ? irk_parse_type(parser) : first);
}

static bool print_select_types(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type condition = irk_form_type(writer, arguments[0], 0);
    if (!irk_type_is_integer(writer->module, condition, 1)) {
        irk_print_type(writer->printer, condition);
        irk_print_text(writer->printer, ", ");
    }
    irk_form_print_types(writer, arguments[1]);
    return true;
}

/* `%true`, `%c4` for an index, `%c4_i32`, and `%cst` for all else. */
static void name_constant(irk_printer *printer, irk_op op) {
    irk_module *module = printer->module;
    irk_attribute value = irk_op_slot(op, 0);
    irk_type type = irk_op_result_type(op, 0);
    irk_value result = irk_op_result(op, 0);
    if (irk_attribute_kind(module, value) != IRK_ATTRIBUTE_INTEGER) {
        irk_name_value(printer, result, IRK_LITERAL("cst"));
    } else if (irk_type_is_integer(module, type, 1)) {
        irk_name_value(printer, result,
                       irk_string_of(irk_attribute_integer(module, value) ? "true" : "false"));
    } else {
        irk_name_by_number(printer, result, "c", value, irk_type_kind(module, type) == IRK_TYPE_INTEGER);
    }
}

/* A constant times `vector.vscale` is `%c4_vscale`. */
static void name_product(irk_printer *printer, irk_op op) {
    if (irk_type_kind(printer->module, irk_op_result_type(op, 0)) != IRK_TYPE_INDEX) {
        return;
    }
    for (uint32_t i = 0; i < 2; i++) {
        int64_t factor = 0;
        if (irk_op_is(irk_value_defining_op(irk_op_operand(op, i)), "vector.vscale") &&
            irk_value_integer(irk_op_operand(op, 1 - i), &factor)) {
            irk_buffer name = {.context = printer->out.context};
            irk_buffer_format(&name, "c%lld_vscale", (long long)factor);
            irk_name_value(printer, irk_op_result(op, 0), irk_buffer_string(&name));
            irk_buffer_free(&name);
        }
    }
}

static const irk_op_hooks forms[] = {
    {"constant", .name_results = name_constant},
    {"muli", .name_results = name_product},
};

static const irk_directive directives[] = {
    {"SelectTypes", "tt", .parse = parse_select_types, .print = print_select_types},
};

const irk_hook_table irk_arith_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
