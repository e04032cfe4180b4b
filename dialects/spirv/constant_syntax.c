#include "dialects/spirv/constant_syntax.h"

#include "ir/entries/parameters.h"
#include "ir/text/format/pieces.h"

/* The value's type if it can be the result's; a list and a tensor fill an array, whose type follows them. */
static irk_type own_type(irk_module *module, irk_attribute value) {
    irk_type type = irk_attribute_type(module, value);
    return irk_type_kind(module, type) == IRK_TYPE_TENSOR ? (irk_type){0} : type;
}

static bool may_have_other_type(irk_module *module, irk_type own) {
    return !own.id || irk_node_is(irk_type_node(module, own), "!spirv.arm.tensor");
}

void irk_spirv_parse_typed_value(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_attribute value = irk_parse_attribute(parser);
    irk_type type = own_type(parser->module, value);
    if (may_have_other_type(parser->module, type) &&
        (type.id ? irk_accept(parser, ':') : irk_expect(parser, ':'))) {
        type = irk_parse_type(parser);
    }
    irk_form_set_slot(reader, arguments[0], value);
    irk_form_add_type(reader, arguments[1], type);
}

bool irk_spirv_print_typed_value(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute value = irk_form_slot(writer, arguments[0]);
    irk_type type = own_type(writer->module, value);
    irk_print_attribute(writer->printer, value);
    if (irk_form_has_type(writer, arguments[1], type)) {
        return true;
    }
    irk_print_text(writer->printer, " : ");
    irk_form_print_types(writer, arguments[1]);
    /* Any other attribute would take the type for its own. */
    return may_have_other_type(writer->module, type) &&
           (irk_attribute_type(writer->module, value).id ||
            irk_attribute_kind(writer->module, value) == IRK_ATTRIBUTE_ARRAY);
}

static bool is_scalar(irk_module *module, irk_type type) {
    return irk_type_kind(module, type) == IRK_TYPE_INTEGER || irk_type_kind(module, type) == IRK_TYPE_FLOAT;
}

/* `%true`, `%cst4_i32`, `%cst_f32`, `%cst_vec_2xi32` or `%cst` */
void irk_spirv_name_constant(irk_printer *printer, irk_op op) {
    irk_module *module = printer->module;
    irk_attribute value = irk_op_attribute(op, "value");
    irk_type type = irk_op_result_type(op, 0);
    irk_type element = irk_type_element(module, type);
    bool is_integer = irk_attribute_kind(module, value) == IRK_ATTRIBUTE_INTEGER;
    bool is_vector = irk_type_kind(module, type) == IRK_TYPE_VECTOR;
    if (is_integer && irk_type_width(module, type) == 1) {
        irk_name_value(printer, irk_op_result(op, 0),
                       irk_string_of(irk_attribute_integer(module, value) ? "true" : "false"));
        return;
    }
    irk_buffer name = {.context = module->context};
    irk_buffer_append_text(&name, "cst");
    if (is_integer) {
        irk_spell_without_type(module, value, &name);
    }
    if (is_vector) {
        irk_buffer_format(&name, "_vec_%lld", (long long)irk_type_dimension(module, type, 0));
    }
    if (is_scalar(module, is_vector ? element : type)) {
        irk_buffer_append_byte(&name, is_vector ? 'x' : '_');
        irk_spell_entry(module, element.id, &name);
    }
    printer->out.failed |= name.failed;
    irk_name_value(printer, irk_op_result(op, 0), irk_buffer_string(&name));
    irk_buffer_free(&name);
}

/* `@name spec_id(1) = value` */
void irk_spirv_parse_specialized(irk_parser *parser) {
    irk_set_parsed_attribute(parser, "sym_name",
                             irk_string_attribute(parser->module, irk_parse_symbol_name(parser)));
    if (irk_accept_word(parser, "spec_id") && irk_expect(parser, '(')) {
        const char *place = parser->at;
        irk_attribute id = irk_parse_attribute(parser);
        if (irk_attribute_kind(parser->module, id) != IRK_ATTRIBUTE_INTEGER) {
            irk_parser_error(parser, place, "expected an integer");
        }
        irk_set_parsed_attribute(parser, "spec_id", id);
        irk_expect(parser, ')');
    }
    irk_expect(parser, '=');
    irk_set_parsed_attribute(parser, "default_value", irk_parse_attribute(parser));
}

bool irk_spirv_print_specialized(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_module *module = writer->module;
    irk_attribute id = irk_op_attribute(writer->op, "spec_id");
    bool has_id = irk_attribute_kind(module, id) == IRK_ATTRIBUTE_INTEGER;
    irk_print_char(printer, ' ');
    irk_print_symbol_name(printer, irk_attribute_string(module, irk_op_attribute(writer->op, "sym_name")));
    if (has_id) {
        bool is_i64 = irk_type_is_integer(module, irk_attribute_type(module, id), 64);
        irk_print_text(printer, " spec_id(");
        (is_i64 ? irk_print_attribute_without_type : irk_print_attribute)(printer, id);
        irk_print_char(printer, ')');
    }
    irk_print_text(printer, " = ");
    irk_print_attribute(printer, irk_op_attribute(writer->op, "default_value"));
    return irk_attribute_count(module, irk_op_row_of(writer->op)->attributes) == has_id;
}

/* `wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32`. The op and its terminator take the location of the one
 * inside. */
void irk_spirv_parse_wrapper(irk_parser *parser) {
    irk_expect_word(parser, "wraps");
    const char *place = parser->at;
    irk_op wrapped = irk_parse_inline_op(parser, 0);
    if (!irk_parser_ok(parser) || irk_op_result_count(wrapped) != 1) {
        irk_parser_error(parser, place, "expected an op with one result");
        return;
    }
    irk_value result = irk_op_result(wrapped, 0);
    parser->state->location = irk_op_location(wrapped);
    irk_op_parts yield = {.kind = irk_module_op_kind(parser->module, IRK_LITERAL("spirv.mlir.yield")),
                          .location = parser->state->location,
                          .operands = &result,
                          .operand_count = 1};
    if (!yield.kind || !irk_op_create(irk_at_end(irk_op_block(wrapped)), &yield).index) {
        irk_parser_out_of_memory(parser);
    }
    irk_add_result(parser, irk_value_type(result));
    irk_parse_attributes(parser);
}

bool irk_spirv_print_wrapper(const irk_form_writer *writer) {
    irk_block block = irk_op_entry_block(writer->op, 0);
    irk_op wrapped = irk_block_first_op(block);
    irk_op yield = irk_block_last_op(block);
    if (irk_block_argument_count(block) || irk_op_row_of(wrapped)->next != yield.index ||
        irk_op_result_count(wrapped) != 1 || !irk_string_is(irk_op_name(yield), "spirv.mlir.yield") ||
        irk_op_row_of(yield)->attributes.id || irk_op_row_of(yield)->structure ||
        irk_op_result_count(yield) || irk_op_operand_count(yield) != 1 ||
        irk_op_operand(yield, 0).index != irk_op_result(wrapped, 0).index ||
        !irk_type_equal(writer->module, irk_op_result_type(wrapped, 0), irk_op_result_type(writer->op, 0))) {
        return false;
    }
    irk_print_text(writer->printer, " wraps ");
    irk_print_inline_generic_op(writer->printer, wrapped);
    irk_print_attributes_except(writer, " ", "");
    return true;
}
