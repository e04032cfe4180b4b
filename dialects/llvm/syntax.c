#include "dialects/llvm/call_syntax.h"
#include "dialects/llvm/function_syntax.h"
#include "dialects/llvm/global_syntax.h"
#include "dialects/llvm/typed_pointers.h"
#include "ir/entries/parameters.h"
#include "ir/entries/spelling.h"
#include "ir/entries/type.h"
#include "ir/text/format/cases.h"
#include "ir/text/format/enum.h"
#include "ir/text/format/pieces.h"

/* Stands among the constant indices of a `getelementptr` for one that is an operand. */
#define DYNAMIC_INDEX INT32_MIN

/* `"slt"` */
static void parse_predicate(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    uint64_t value =
        irk_parse_enum(parser, parser->state->kind->definition->slots[arguments[0]->position].enumeration);
    irk_type type = irk_integer_type(parser->module, 64, IRK_SIGNLESS);
    irk_form_set_slot(reader, arguments[0], irk_integer_attribute(parser->module, type, (int64_t)value));
}

static bool print_predicate(const irk_form_writer *writer, irk_directive_arguments arguments) {
    const irk_enum *cases = irk_op_kind_of(writer->op)->definition->slots[arguments[0]->position].enumeration;
    uint64_t value = (uint64_t)irk_attribute_integer(writer->module, irk_form_slot(writer, arguments[0]));
    if (!irk_enum_holds(cases, value)) {
        return false;
    }
    irk_print_char(writer->printer, '"');
    irk_spell_enum(cases, value, false, &writer->printer->out);
    irk_print_char(writer->printer, '"');
    return true;
}

/* `%i, 1` */
static void parse_indices(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        const char *place = parser->at;
        int64_t index = DYNAMIC_INDEX;
        if (!irk_accept_integer(parser, &index)) {
            irk_form_add_operand(reader, arguments[0], irk_parse_operand(parser));
        } else if (index <= DYNAMIC_INDEX || index > INT32_MAX) {
            irk_parser_error(parser, place, "a constant index must fit in 32 bits");
        }
        irk_push_number(parser, index);
    }
    irk_form_set_slot(reader, arguments[1], irk_take_numbers(parser, 32));
}

static bool print_indices(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute indices = irk_form_slot(writer, arguments[1]);
    uint32_t used = 0;
    for (uint32_t i = 0; i < irk_attribute_count(writer->module, indices); i++) {
        int64_t index = irk_array_integer(writer->module, indices, i);
        irk_print_comma(writer->printer, i);
        if (index != DYNAMIC_INDEX) {
            irk_print_integer(writer->printer, index);
        } else if (used++ < irk_form_count(writer, arguments[0])) {
            irk_print_value(writer->printer, irk_form_value(writer, arguments[0], used - 1));
        }
    }
    return used == irk_form_count(writer, arguments[0]);
}

/* The type at a path into structs and arrays; none if there is none. */
static irk_type member_type(irk_module *module, irk_type type, irk_attribute path) {
    for (uint32_t i = 0; i < irk_attribute_count(module, path) && type.id; i++) {
        uint64_t index = (uint64_t)irk_array_integer(module, path, i);
        const irk_node *node = irk_type_node(module, type);
        type = (irk_type){0};
        if (irk_node_is(node, "!llvm.array") &&
            index < (uint64_t)irk_parameter_number(module, node, "numElements")) {
            type.id = irk_parameter_of(module, node, "elementType")->id;
        } else if (irk_node_is(node, "!llvm.struct") &&
                   index < irk_parameter_of(module, node, "body")->child_count) {
            type = irk_node_type(irk_parameter_of(module, node, "body"), (uint32_t)index);
        }
    }
    return type;
}

/* This directive and the next two have no text; they work a type out. */
static void parse_member_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type type = member_type(parser->module, irk_form_parsed_type(reader, arguments[1]),
                                parser->state->slots[arguments[2]->position]);
    if (!type.id) {
        irk_parser_error(parser, parser->state->place,
                         "the position is not that of a member of a struct or an array");
    }
    irk_form_add_type(reader, arguments[0], type);
}

static bool print_member_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_has_type(writer, arguments[0],
                             member_type(writer->module, irk_form_type(writer, arguments[1], 0),
                                         irk_form_slot(writer, arguments[2])));
}

static irk_type shuffled_type(irk_module *module, irk_type input, irk_attribute mask) {
    const irk_node *vector = irk_type_node(module, input);
    int64_t size = irk_attribute_count(module, mask);
    bool is_scalable = vector->bytes.size != 0;
    if (irk_node_is(vector, "!llvm.vec") && size) {
        return (irk_type){IRK_BUILD_ENTRY(module, "!llvm.vec", vector->children[0],
                                          irk_number_value(module, size),
                                          irk_llvm_vector_element(module, input).id)};
    }
    return vector->kind == IRK_TYPE_VECTOR && vector->number_count == 1 && size
               ? irk_scalable_vector_type(module, &size, &is_scalable, 1, irk_type_element(module, input))
               : (irk_type){0};
}

static void parse_shuffled_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type type = shuffled_type(parser->module, irk_form_parsed_type(reader, arguments[0]),
                                  parser->state->slots[arguments[2]->position]);
    if (!type.id) {
        irk_parser_error(parser, parser->state->place,
                         "expected a vector of one dimension, and a mask for it");
    }
    irk_form_add_type(reader, arguments[1], type);
}

static bool print_shuffled_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_has_type(writer, arguments[1],
                             shuffled_type(writer->module, irk_form_type(writer, arguments[0], 0),
                                           irk_form_slot(writer, arguments[2])));
}

static irk_type exchange_type(irk_module *module, irk_type value) {
    irk_buffer text = {.context = module->context};
    irk_buffer_append_text(&text, "!llvm.struct<(");
    irk_spell_entry(module, value.id, &text);
    irk_buffer_append_text(&text, ", i1)>");
    irk_type type = {text.failed ? 0 : irk_text_entry(module, irk_buffer_string(&text), true, 0)};
    irk_buffer_free(&text);
    return type;
}

static void parse_exchange_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_type type = exchange_type(reader->parser->module, irk_form_parsed_type(reader, arguments[0]));
    if (!type.id) {
        irk_parser_out_of_memory(reader->parser);
    }
    irk_form_add_type(reader, arguments[1], type);
}

static bool print_exchange_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_has_type(writer, arguments[1],
                             exchange_type(writer->module, irk_form_type(writer, arguments[0], 0)));
}

/* `[1: ^one, 2: ^other(%a : i32)]`. The arguments are the flag's type, and then those of irk_parse_cases. */
static void parse_cases(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_expect(reader->parser, '[');
    irk_parse_cases(reader, arguments[0], arguments + 1, irk_peek(reader->parser) != ']');
    irk_expect(reader->parser, ']');
}

static bool print_cases(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_print_char(writer->printer, '[');
    bool fits = irk_print_cases(writer, arguments[0], arguments + 1, true);
    irk_print_newline(writer->printer);
    irk_print_char(writer->printer, ']');
    return fits;
}

/* `[^one, ^other(%a : i32)]`. The arguments are a type, the blocks, their operands and the types of those. */
static void parse_targets(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_expect(parser, '[');
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        irk_push_number(parser, irk_parse_target(reader, arguments[2], arguments[3]));
    }
    irk_expect(parser, ']');
    irk_set_parsed_attribute(parser, "indbr_operand_segments", irk_take_numbers(parser, 32));
}

static bool print_targets(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute sizes = irk_op_attribute(writer->op, "indbr_operand_segments");
    uint32_t count = irk_op_successor_count(writer->op);
    irk_span run = {writer->groups[arguments[2]->position].start, 0};
    if (irk_attribute_count(writer->module, sizes) != count ||
        !irk_sizes_add_up(writer->module, sizes, irk_form_count(writer, arguments[2]))) {
        return false;
    }
    irk_print_char(writer->printer, '[');
    for (uint32_t i = 0; i < count; i++) {
        run = (irk_span){run.start + run.count, (uint32_t)irk_array_integer(writer->module, sizes, i)};
        irk_print_text(writer->printer, i ? "," : "");
        irk_print_newline(writer->printer);
        irk_print_target(writer, i, run);
    }
    if (count) {
        irk_print_newline(writer->printer);
    }
    irk_print_char(writer->printer, ']');
    return true;
}

/* `cleanup (catch %a : type) (filter %b : type) {attributes} : type`. A filter is an array. */
static void parse_landing_pad(irk_parser *parser) {
    if (irk_accept_word(parser, "cleanup")) {
        irk_set_parsed_attribute(parser, "cleanup", irk_unit_attribute(parser->module));
    }
    while (irk_accept(parser, '(')) {
        if (!irk_accept_word(parser, "filter")) {
            irk_expect_word(parser, "catch");
        }
        irk_span name = irk_parse_named_operand(parser);
        irk_expect(parser, ':');
        irk_add_named_operands(parser, name, irk_parse_type(parser));
        irk_expect(parser, ')');
    }
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    irk_add_result(parser, irk_parse_type(parser));
}

static bool print_landing_pad(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_print_text(printer, irk_op_attribute(writer->op, "cleanup").id ? " cleanup " : " ");
    for (uint32_t i = 0; i < irk_op_operand_count(writer->op); i++) {
        irk_type type = irk_op_operand_type(writer->op, i);
        irk_print_text(printer, irk_node_is(irk_type_node(writer->module, type), "!llvm.array") ? "(filter "
                                                                                                : "(catch ");
        irk_print_operands(printer, writer->op, i, 1);
        irk_print_text(printer, " : ");
        irk_print_type(printer, type);
        irk_print_text(printer, ") ");
    }
    irk_print_attributes_except(writer, " ", "cleanup");
    irk_print_text(printer, ": ");
    irk_print_type(printer, irk_op_result_type(writer->op, 0));
    return true;
}

static const irk_op_hooks forms[] = {
    {"func", .parse = irk_llvm_parse_function, .print = irk_llvm_print_function},
    {"call", .parse = irk_llvm_parse_call, .print = irk_llvm_print_call},
    {"call_intrinsic", .parse = irk_llvm_parse_call, .print = irk_llvm_print_call},
    {"invoke", .parse = irk_llvm_parse_call, .print = irk_llvm_print_call},
    {"landingpad", .parse = parse_landing_pad, .print = print_landing_pad},
    {"mlir.alias", .parse = irk_llvm_parse_alias, .print = irk_llvm_print_alias},
    {"mlir.global", .parse = irk_llvm_parse_global, .print = irk_llvm_print_global},
};

static const irk_directive directives[] = {
    {"ExchangeType", "tt", .parse = parse_exchange_type, .print = print_exchange_type},
    {"GEPIndices", "os", .parse = parse_indices, .print = print_indices},
    {"IndirectBrOpSucessors", "tbot", .parse = parse_targets, .print = print_targets},
    {"InsertExtractValueElementType", "tts", .parse = parse_member_type, .print = print_member_type},
    {"LLVMLinkage", "s", .parse = irk_llvm_parse_linkage, .print = irk_llvm_print_linkage},
    {"OpBundles", "ots", .parse = irk_llvm_parse_bundles, .print = irk_llvm_print_bundles},
    {"Predicate", "s", .parse = parse_predicate, .print = print_predicate},
    {"ShuffleType", "tts", .parse = parse_shuffled_type, .print = print_shuffled_type},
    {"SwitchOpCases", "tsbot", .parse = parse_cases, .print = print_cases},
};

const irk_hook_table irk_llvm_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
