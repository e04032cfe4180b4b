#include "dialects/spirv/constant_syntax.h"
#include "dialects/spirv/memory_syntax.h"
#include "dialects/spirv/types.h"
#include "ir/text/format/cases.h"
#include "ir/text/format/enum.h"
#include "ir/text/format/function.h"
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

static const irk_slot *row_of(const irk_form_reader *reader, const irk_element *slot) {
    return reader->format->slots[slot->position].row;
}

/* `@name` for a slot that holds a plain string. */
static void parse_symbol(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (row_of(reader, arguments[0])->encoding == IRK_SLOT_REQUIRED || irk_peek(parser) == '@') {
        irk_form_set_slot(reader, arguments[0],
                          irk_string_attribute(parser->module, irk_parse_symbol_name(parser)));
    }
}

static bool print_symbol(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_print_symbol_name(writer->printer,
                          irk_attribute_string(writer->module, irk_form_slot(writer, arguments[0])));
    return true;
}

static void set_enum(irk_form_reader *reader, const irk_element *slot, uint64_t value) {
    irk_form_set_slot(reader, slot,
                      irk_enum_attribute(reader->parser->module, row_of(reader, slot)->definition, value));
}

/* An enum as one bare word, which a union of bits is not. */
static void parse_keyword(irk_form_reader *reader, irk_directive_arguments arguments) {
    set_enum(reader, arguments[0], irk_parse_enum(reader->parser, row_of(reader, arguments[0])->enumeration));
}

static bool print_keyword(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_string word = irk_attribute_case(writer->module, irk_form_slot(writer, arguments[0]));
    irk_print_string(writer->printer, word);
    return word.size != 0;
}

static void parse_quoted(irk_form_reader *reader, irk_directive_arguments arguments) {
    set_enum(reader, arguments[0],
             irk_spirv_parse_quoted(reader->parser, row_of(reader, arguments[0])->definition));
}

static bool print_quoted(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_spirv_print_quoted(writer->printer, irk_form_slot(writer, arguments[0]));
}

/* `control(Unroll)`, or nothing for `None`. */
static void parse_control(irk_form_reader *reader, irk_directive_arguments arguments) {
    if (irk_accept_word(reader->parser, "control") && irk_expect(reader->parser, '(')) {
        parse_keyword(reader, arguments);
        irk_expect(reader->parser, ')');
    } else {
        set_enum(reader, arguments[0], 0);
    }
}

static bool print_control(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (irk_string_is(irk_attribute_case(writer->module, irk_form_slot(writer, arguments[0])), "None")) {
        return true;
    }
    irk_print_text(writer->printer, " control(");
    bool fits = print_keyword(writer, arguments);
    irk_print_char(writer->printer, ')');
    return fits;
}

/* `["Lod"]` or nothing. */
static void parse_image_operands(irk_form_reader *reader, irk_directive_arguments arguments) {
    if (irk_accept(reader->parser, '[')) {
        parse_quoted(reader, arguments);
        irk_expect(reader->parser, ']');
    }
}

static bool print_image_operands(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (!irk_form_slot(writer, arguments[0]).id) {
        return true;
    }
    irk_print_char(writer->printer, '[');
    bool fits = print_quoted(writer, arguments);
    irk_print_char(writer->printer, ']');
    return fits;
}

/* An array of symbols or of i32, with no brackets and no types. */
static void parse_elements(irk_form_reader *reader, const irk_element *slot, bool has_any) {
    irk_parser *parser = reader->parser;
    irk_attribute_vector elements = {0};
    for (bool has_more = has_any; has_more; has_more = irk_accept(parser, ',')) {
        irk_attribute element =
            irk_parse_attribute_of_type(parser, irk_integer_type(parser->module, 32, IRK_SIGNLESS));
        (void)irk_parser_push(parser, &elements, element);
    }
    irk_form_set_slot(reader, slot, irk_array_attribute(parser->module, elements.items, elements.count));
    irk_vector_free(parser->context, &elements);
}

static bool print_elements(const irk_form_writer *writer, const irk_element *slot, const char *start) {
    irk_module *module = writer->module;
    const irk_node *array = irk_attribute_node(module, irk_form_slot(writer, slot));
    bool fits = true;
    for (uint32_t i = 0; i < array->child_count && fits; i++) {
        const irk_node *element = irk_node_child(module, array, i);
        irk_print_text(writer->printer, i ? ", " : start);
        irk_print_attribute_without_type(writer->printer, irk_node_attribute(array, i));
        fits = element->kind == IRK_ATTRIBUTE_SYMBOL_REF ||
               (element->kind == IRK_ATTRIBUTE_INTEGER &&
                irk_type_is_integer(module, irk_node_type(element, 0), 32));
    }
    return fits;
}

/* One or more. */
static void parse_list(irk_form_reader *reader, irk_directive_arguments arguments) {
    parse_elements(reader, arguments[0], true);
}

static bool print_list(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_attribute_count(writer->module, irk_form_slot(writer, arguments[0])) &&
           print_elements(writer, arguments[0], "");
}

/* Any number, each behind a comma. */
static void parse_tail(irk_form_reader *reader, irk_directive_arguments arguments) {
    parse_elements(reader, arguments[0], irk_accept(reader->parser, ','));
}

static bool print_tail(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return print_elements(writer, arguments[0], ", ");
}

/* The pointer's type, which gives the storage class and the type of the initializer. */
static void parse_variable_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    irk_type type = irk_parse_type(parser);
    irk_type pointee = irk_spirv_pointee(parser->module, type);
    if (!pointee.id) {
        irk_parser_error(parser, place, "expected a !spirv.ptr");
        return;
    }
    set_enum(
        reader, arguments[0],
        (uint64_t)irk_parameter_number(parser->module, irk_type_node(parser->module, type), "storageClass"));
    if (reader->names[arguments[1]->position].count) {
        irk_form_add_type(reader, arguments[1], pointee);
    }
    irk_form_add_type(reader, arguments[2], type);
}

static bool print_variable_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_module *module = writer->module;
    irk_type pointee = irk_spirv_pointee(module, irk_form_type(writer, arguments[2], 0));
    uint64_t storage_class = 0;
    irk_form_print_types(writer, arguments[2]);
    return irk_attribute_enum(module, irk_form_slot(writer, arguments[0]), &storage_class) &&
           irk_form_has_type(writer, arguments[1], pointee) &&
           irk_form_has_type(writer, arguments[2],
                             irk_spirv_pointer(module, pointee, (int64_t)storage_class));
}

static irk_type component_type(irk_module *module, irk_type type, irk_attribute indices) {
    uint32_t count = irk_attribute_count(module, indices);
    for (uint32_t i = 0; i < count; i++) {
        irk_attribute index = irk_array_element(module, indices, i);
        bool is_integer = irk_attribute_kind(module, index) == IRK_ATTRIBUTE_INTEGER;
        type = irk_spirv_member(module, type, is_integer ? irk_attribute_integer(module, index) : -1);
    }
    return count ? type : (irk_type){0};
}

/* The type of a composite, which with the indices gives that of the result. */
static void parse_composite(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    irk_type type = irk_parse_type(parser);
    irk_type component = component_type(parser->module, type, parser->state->slots[arguments[0]->position]);
    if (!component.id) {
        irk_parser_error(parser, place, "expected a composite type that has a part at these indices");
    }
    irk_form_add_type(reader, arguments[1], type);
    irk_form_add_type(reader, arguments[2], component);
}

static bool print_composite(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_form_print_types(writer, arguments[1]);
    return irk_form_has_type(writer, arguments[2],
                             component_type(writer->module, irk_form_type(writer, arguments[1], 0),
                                            irk_form_slot(writer, arguments[0])));
}

/* The members of a struct that has two; none for any other type. */
static irk_type half_of(irk_module *module, irk_type pair, uint32_t position) {
    const irk_node *node = irk_type_node(module, pair);
    const irk_node *members = irk_node_child(module, node, IRK_SPIRV_MEMBERS);
    return irk_node_is(node, "!spirv.struct") && members->child_count == 2 ? irk_node_type(members, position)
                                                                           : (irk_type){0};
}

/* The result's type, whose members have the types of the operands. */
static void parse_pair(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    irk_type pair = irk_parse_type(parser);
    if (!half_of(parser->module, pair, 0).id) {
        irk_parser_error(parser, place, "expected a !spirv.struct with two members");
    }
    irk_form_add_type(reader, arguments[0], half_of(parser->module, pair, 0));
    irk_form_add_type(reader, arguments[1], half_of(parser->module, pair, 0));
    irk_form_add_type(reader, arguments[2], pair);
}

static bool print_pair(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type half = half_of(writer->module, irk_form_type(writer, arguments[2], 0), 0);
    irk_form_print_types(writer, arguments[2]);
    return irk_form_has_type(writer, arguments[0], half) && irk_form_has_type(writer, arguments[1], half);
}

/* `%a, %b, %c : type`, or if the types differ `(%a, %b, %c) : (types) -> type`. */
static void parse_ternary(irk_parser *parser) {
    irk_op_state *state = parser->state;
    bool has_all_types = irk_accept(parser, '(');
    irk_parse_operands(parser, &state->names);
    if (has_all_types) {
        irk_expect(parser, ')');
    }
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    if (!has_all_types) {
        irk_type type = irk_parse_type(parser);
        irk_add_named_operands(parser, (irk_span){0, state->names.count}, type);
        irk_add_result(parser, type);
        return;
    }
    const char *place = parser->at;
    irk_expect(parser, '(');
    irk_parse_types(parser, &state->types);
    irk_expect(parser, ')');
    irk_expect_word(parser, "->");
    irk_parse_result_types(parser, &state->result_types);
    irk_add_operands(parser, state->names.items, state->names.count, state->types.items, state->types.count,
                     place);
}

static bool print_ternary(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_type type = irk_op_result_type(writer->op, 0);
    irk_span operands = {0, irk_op_operand_count(writer->op)};
    bool has_one_type = irk_operands_have_type(writer->op, operands, type);
    irk_print_char(printer, has_one_type ? ' ' : '(');
    irk_print_operands(printer, writer->op, 0, operands.count);
    irk_print_text(printer, has_one_type ? "" : ")");
    irk_print_attributes_except(writer, " ", "");
    irk_print_text(printer, " : ");
    if (has_one_type) {
        irk_print_type(printer, type);
    } else {
        irk_print_functional_type(printer, writer->op);
    }
    return true;
}

static void name_address(irk_printer *printer, irk_op op) {
    irk_buffer name = {.context = printer->module->context};
    irk_buffer_append_string(&name, irk_attribute_string(printer->module, irk_op_attribute(op, "variable")));
    irk_buffer_append_text(&name, "_addr");
    printer->out.failed |= name.failed;
    irk_name_value(printer, irk_op_result(op, 0), irk_buffer_string(&name));
    irk_buffer_free(&name);
}

static const irk_op_hooks forms[] = {
    {"Constant", .name_results = irk_spirv_name_constant},
    {"CopyMemory", .parse = irk_spirv_parse_copy, .print = irk_spirv_print_copy},
    {"GL.FClamp", .parse = parse_ternary, .print = print_ternary},
    {"GL.Fma", .parse = parse_ternary, .print = print_ternary},
    {"GL.SClamp", .parse = parse_ternary, .print = print_ternary},
    {"GL.UClamp", .parse = parse_ternary, .print = print_ternary},
    {"GlobalVariable", .parse = irk_spirv_parse_global, .print = irk_spirv_print_global},
    {"INTEL.SubgroupBlockWrite", .parse = irk_spirv_parse_store, .print = irk_spirv_print_store},
    {"Load", .parse = irk_spirv_parse_load, .print = irk_spirv_print_load},
    {"SpecConstant", .parse = irk_spirv_parse_specialized, .print = irk_spirv_print_specialized},
    {"SpecConstantOperation", .parse = irk_spirv_parse_wrapper, .print = irk_spirv_print_wrapper},
    {"Store", .parse = irk_spirv_parse_store, .print = irk_spirv_print_store},
    {"mlir.addressof", .name_results = name_address},
};

static const irk_directive directives[] = {
    {"Body", "r", .parse = irk_parse_optional_body, .print = irk_print_optional_body},
    {"Composite", "stt", .parse = parse_composite, .print = print_composite},
    {"Control", "s", .parse = parse_control, .print = print_control},
    {"ImageOperands", "s", .parse = parse_image_operands, .print = print_image_operands},
    {"Keyword", "s", .parse = parse_keyword, .print = print_keyword},
    {"List", "s", .parse = parse_list, .print = print_list},
    {"Pair", "ttt", .parse = parse_pair, .print = print_pair},
    {"Quoted", "s", .parse = parse_quoted, .print = print_quoted},
    IRK_SWITCH_CASES,
    {"Symbol", "s", .parse = parse_symbol, .print = print_symbol},
    {"Tail", "s", .parse = parse_tail, .print = print_tail},
    {"TypedValue", "st", .parse = irk_spirv_parse_typed_value, .print = irk_spirv_print_typed_value},
    {"VariableType", "stt", .parse = parse_variable_type, .print = print_variable_type},
};

const irk_hook_table irk_spirv_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
