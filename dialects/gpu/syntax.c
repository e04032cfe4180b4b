#include "dialects/gpu/kernel_syntax.h"
#include "ir/entries/parameters.h"
#include "ir/entries/spelling.h"
#include "ir/text/format/pieces.h"

#define USUAL_HANDLER "#gpu.select_object"

static void parse_async(irk_form_reader *reader, irk_directive_arguments arguments) {
    const irk_operand_name_vector *names = &reader->parser->state->names;
    uint32_t start = names->count;
    irk_type token = irk_gpu_parse_async(reader->parser);
    if (token.id) {
        irk_form_add_type(reader, arguments[0], token);
    }
    reader->names[arguments[1]->position] = (irk_span){start, names->count - start};
}

static bool print_async(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type token = irk_form_type(writer, arguments[0], 0);
    irk_gpu_print_async(writer, token.id != 0, writer->groups[arguments[1]->position]);
    return !token.id || irk_node_is(irk_type_node(writer->module, token), "!gpu.async.token");
}

static void parse_reduction(irk_form_reader *reader, irk_directive_arguments arguments) {
    if (irk_peek_identifier(reader->parser).size) {
        irk_form_parse_slot(reader, arguments[0]);
    }
}

static bool print_reduction(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (irk_form_slot(writer, arguments[0]).id) {
        irk_form_print_slot(writer, arguments[0]);
    }
    return true;
}

static void parse_handler(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (irk_accept(parser, '<')) {
        irk_form_set_slot(reader, arguments[0], irk_parse_attribute(parser));
        irk_expect(parser, '>');
    } else {
        irk_form_set_slot(reader, arguments[0], irk_attribute_of_text(parser->module, USUAL_HANDLER));
    }
}

static bool print_handler(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute handler = irk_form_slot(writer, arguments[0]);
    if (handler.id &&
        !irk_attribute_equal(writer->module, handler, irk_attribute_of_text(writer->module, USUAL_HANDLER))) {
        irk_print_char(writer->printer, '<');
        irk_print_attribute(writer->printer, handler);
        irk_print_char(writer->printer, '>');
    }
    return true;
}

/* `: type`, unless it is index. The sizes of a cluster, if there are any, have it too. */
static void parse_size_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type type = irk_accept(parser, ':') ? irk_parse_type(parser) : irk_index_type(parser->module);
    irk_form_add_type(reader, arguments[0], type);
    bool has_clusters = reader->names[arguments[1]->position].count != 0;
    for (const irk_element *axis = arguments[2]; axis && has_clusters; axis = axis->next) {
        irk_form_add_type(reader, axis, type);
    }
}

static bool print_size_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type type = irk_form_type(writer, arguments[0], 0);
    for (const irk_element *axis = arguments[2]; axis; axis = axis->next) {
        if (irk_form_count(writer, axis) != irk_form_count(writer, arguments[1]) ||
            !irk_form_has_type(writer, axis, type)) {
            return false;
        }
    }
    if (irk_type_kind(writer->module, type) != IRK_TYPE_INDEX) {
        irk_print_text(writer->printer, ": ");
        irk_print_type(writer->printer, type);
    }
    return true;
}

/* `args(%a : type, ...)`, or nothing. */
static void parse_kernel_arguments(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (!irk_accept_word(parser, "args") || !irk_expect(parser, '(')) {
        return;
    }
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        irk_form_add_operand(reader, arguments[0], irk_parse_operand(parser));
        irk_expect(parser, ':');
        irk_form_add_type(reader, arguments[1], irk_parse_type(parser));
    }
    irk_expect(parser, ')');
}

static bool print_kernel_arguments(const irk_form_writer *writer, irk_directive_arguments arguments) {
    uint32_t count = irk_form_count(writer, arguments[0]);
    for (uint32_t i = 0; i < count; i++) {
        irk_print_text(writer->printer, i ? ", " : "args(");
        irk_print_value(writer->printer, irk_form_value(writer, arguments[0], i));
        irk_print_text(writer->printer, " : ");
        irk_print_type(writer->printer, irk_form_type(writer, arguments[0], i));
    }
    irk_print_text(writer->printer, count ? ")" : "");
    return true;
}

/* `gpu.thread_id x` is `%thread_id_x`. */
static void name_by_axis(irk_printer *printer, irk_op op) {
    irk_string axis = irk_attribute_case(printer->module, irk_op_attribute(op, "dimension"));
    irk_string op_name = irk_string_drop(irk_op_name(op), strlen("gpu."));
    irk_buffer name = {.context = printer->module->context};
    irk_buffer_format(&name, "%.*s_%.*s", IRK_SPELL(op_name), IRK_SPELL(axis));
    irk_name_value(printer, irk_op_result(op, 0), irk_buffer_string(&name));
    irk_buffer_free(&name);
}

static const irk_op_hooks forms[] = {
    {"func", .parse = irk_gpu_parse_function, .print = irk_gpu_print_function},
    {"launch", .parse = irk_gpu_parse_launch, .print = irk_gpu_print_launch},
    {"block_dim", .name_results = name_by_axis},
    {"block_id", .name_results = name_by_axis},
    {"cluster_block_id", .name_results = name_by_axis},
    {"cluster_dim", .name_results = name_by_axis},
    {"cluster_dim_blocks", .name_results = name_by_axis},
    {"cluster_id", .name_results = name_by_axis},
    {"global_id", .name_results = name_by_axis},
    {"grid_dim", .name_results = name_by_axis},
    {"thread_id", .name_results = name_by_axis},
};

static const irk_directive directives[] = {
    {"AsyncDependencies", "to", .parse = parse_async, .print = print_async},
    {"AllReduceOperation", "s", .parse = parse_reduction, .print = print_reduction},
    {"OffloadingHandler", "s", .parse = parse_handler, .print = print_handler},
    {"LaunchDimType", "tottt", .parse = parse_size_type, .print = print_size_type},
    {"LaunchFuncOperands", "ot", .parse = parse_kernel_arguments, .print = print_kernel_arguments},
};

const irk_hook_table irk_gpu_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
