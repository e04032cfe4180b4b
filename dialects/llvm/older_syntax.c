/* The forms that only older releases have. A row's format goes before these. */
#include "dialects/llvm/call_syntax.h"
#include "dialects/llvm/typed_pointers.h"
#include "ir/entries/type.h"
#include "ir/text/format/pieces.h"

static bool is_pointee(irk_module *module, irk_type type, irk_type pointer) {
    return irk_type_equal(module, type, irk_llvm_pointee(module, pointer));
}

/* `inalloca %count x f32 {attributes} : (i64) -> !llvm.ptr<f32>`. Only with an opaque pointer is the type an
 * attribute. */
static void parse_alloca(irk_parser *parser) {
    if (irk_accept_word(parser, "inalloca")) {
        irk_set_parsed_attribute(parser, "inalloca", irk_unit_attribute(parser->module));
    }
    irk_span count = irk_parse_named_operand(parser);
    irk_expect_word(parser, "x");
    irk_type element = irk_parse_type(parser);
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    const char *place = parser->at;
    const irk_node *function = irk_parse_function_type(parser);
    if (function->child_count != 2 || function->numbers[0] != 1) {
        irk_parser_error(parser, place, "expected a function type with one input and one result");
        return;
    }
    irk_add_named_operands(parser, count, irk_node_type(function, 0));
    irk_add_result(parser, irk_node_type(function, 1));
    if (!irk_llvm_pointee(parser->module, irk_node_type(function, 1)).id) {
        irk_set_parsed_attribute(parser, "elem_type", irk_type_attribute(parser->module, element));
    }
}

static bool print_alloca(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_type pointee = irk_llvm_pointee(writer->module, irk_op_result_type(op, 0));
    irk_type named = irk_attribute_type(writer->module, irk_op_attribute(op, "elem_type"));
    if (!pointee.id == !named.id) {
        return false;
    }
    irk_print_text(printer, irk_op_attribute(op, "inalloca").id ? " inalloca " : " ");
    irk_print_operands(printer, op, 0, 1);
    irk_print_text(printer, " x ");
    irk_print_type(printer, pointee.id ? pointee : named);
    irk_print_attributes_except(writer, " ", "elem_type,inalloca");
    irk_print_text(printer, " : (");
    irk_print_operand_types(printer, op, 0, 1);
    irk_print_text(printer, ") -> ");
    irk_print_type(printer, irk_op_result_type(op, 0));
    return true;
}

/* `!llvm.ptr<f32>` or `!llvm.ptr -> f32` */
static void parse_load_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type pointer = irk_parse_type(parser);
    irk_type pointee = irk_llvm_pointee(parser->module, pointer);
    irk_form_add_type(reader, arguments[0], pointer);
    irk_form_add_type(reader, arguments[1],
                      !pointee.id && irk_expect_word(parser, "->") ? irk_parse_type(parser) : pointee);
}

static bool print_load_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type pointer = irk_form_type(writer, arguments[0], 0);
    irk_print_type(writer->printer, pointer);
    if (irk_llvm_pointee(writer->module, pointer).id) {
        return is_pointee(writer->module, irk_form_type(writer, arguments[1], 0), pointer);
    }
    irk_print_text(writer->printer, " -> ");
    irk_form_print_types(writer, arguments[1]);
    return true;
}

/* `!llvm.ptr<f32>` or `f32, !llvm.ptr` */
static void parse_store_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *place = parser->at;
    irk_type first = irk_parse_type(parser);
    bool has_both = irk_accept(parser, ',');
    irk_type value = has_both ? first : irk_llvm_pointee(parser->module, first);
    if (!value.id) {
        irk_parser_error(parser, place, "expected a typed pointer, or the types of a value and a pointer");
    }
    irk_form_add_type(reader, arguments[0], value);
    irk_form_add_type(reader, arguments[1], has_both ? irk_parse_type(parser) : first);
}

static bool print_store_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type value = irk_form_type(writer, arguments[0], 0);
    irk_type pointer = irk_form_type(writer, arguments[1], 0);
    bool is_typed = irk_llvm_pointee(writer->module, pointer).id != 0;
    irk_type both[] = {value, pointer};
    irk_print_types(writer->printer, both + is_typed, 2U - is_typed);
    return !is_typed || is_pointee(writer->module, value, pointer);
}

/* This directive and the next two have no text; they work the second type out from the first. */
static void parse_pointer_to(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_form_add_type(
        reader, arguments[1],
        irk_llvm_pointer_to(reader->parser->module, irk_form_parsed_type(reader, arguments[0])));
}

static bool print_pointer_to(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_has_type(writer, arguments[1],
                             irk_llvm_pointer_to(writer->module, irk_form_type(writer, arguments[0], 0)));
}

static void parse_element_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type element = irk_llvm_vector_element(parser->module, irk_form_parsed_type(reader, arguments[0]));
    if (!element.id) {
        irk_parser_error(parser, parser->state->place, "expected the type of a vector");
    }
    irk_form_add_type(reader, arguments[1], element);
}

static bool print_element_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_has_type(writer, arguments[1],
                             irk_llvm_vector_element(writer->module, irk_form_type(writer, arguments[0], 0)));
}

/* One i1, or a builtin vector with one for each element. */
static irk_type comparison_type(irk_module *module, irk_type operand) {
    irk_type flag = irk_integer_type(module, 1, IRK_SIGNLESS);
    const irk_node *node = irk_type_node(module, operand);
    if (irk_node_is(node, "!llvm.vec")) {
        int64_t size = irk_parameter_number(module, node, "numElements");
        bool is_scalable = irk_parameter_number(module, node, "scalable") != 0;
        return irk_scalable_vector_type(module, &size, &is_scalable, 1, flag);
    }
    if (node->kind == IRK_TYPE_VECTOR && node->number_count == 1) {
        bool is_scalable = node->bytes.size != 0;
        return irk_scalable_vector_type(module, node->numbers, &is_scalable, 1, flag);
    }
    return flag;
}

static void parse_comparison_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type type = comparison_type(parser->module, irk_form_parsed_type(reader, arguments[0]));
    if (!type.id) {
        irk_parser_error(parser, parser->state->place, "expected a vector with elements");
    }
    irk_form_add_type(reader, arguments[1], type);
}

static bool print_comparison_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_has_type(writer, arguments[1],
                             comparison_type(writer->module, irk_form_type(writer, arguments[0], 0)));
}

/* `syncscope("agent")`, or nothing for an empty name. */
static void parse_scope(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    bool is_given = irk_accept_word(parser, "syncscope") && irk_expect(parser, '(');
    irk_form_set_slot(
        reader, arguments[0],
        irk_string_attribute(parser->module, is_given ? irk_parse_string(parser) : IRK_LITERAL("")));
    if (is_given) {
        irk_expect(parser, ')');
    }
}

static bool print_scope(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute scope = irk_form_slot(writer, arguments[0]);
    if (irk_attribute_string(writer->module, scope).size) {
        irk_print_text(writer->printer, " syncscope(");
        irk_print_attribute(writer->printer, scope);
        irk_print_char(writer->printer, ')');
    }
    return true;
}

static const irk_op_hooks forms[] = {
    {"alloca", .parse = parse_alloca, .print = print_alloca},
    {"call", .parse = irk_llvm_parse_call, .print = irk_llvm_print_call},
    {"invoke", .parse = irk_llvm_parse_call, .print = irk_llvm_print_call},
};

static const irk_directive directives[] = {
    {"ComparisonType", "tt", .parse = parse_comparison_type, .print = print_comparison_type},
    {"ElementType", "tt", .parse = parse_element_type, .print = print_element_type},
    {"LoadType", "tt", .parse = parse_load_type, .print = print_load_type},
    {"PointerTo", "tt", .parse = parse_pointer_to, .print = print_pointer_to},
    {"StoreType", "tt", .parse = parse_store_type, .print = print_store_type},
    {"SyncScope", "s", .parse = parse_scope, .print = print_scope},
};

const irk_hook_table irk_llvm_older_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives),
                                              .is_for_any_op = true};
