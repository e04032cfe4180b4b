#include "dialects/transform/older_directives.h"

#include "ir/entries/spelling.h"
#include "ir/text/format/pieces.h"

#define HANDLE_TYPE "!pdl.operation"

typedef struct {
    const irk_element *operands;
    const irk_element *integers;
    const irk_element *types;
    const irk_element *scalable; /* Or NULL. */
} index_list;

static void parse_typed_operand(irk_form_reader *reader, const irk_element *operand,
                                const irk_element *type) {
    irk_form_add_operand(reader, operand, irk_parse_operand(reader->parser));
    irk_expect(reader->parser, ':');
    irk_form_add_type(reader, type, irk_parse_type(reader->parser));
}

static void print_typed_operand(const irk_form_writer *writer, const irk_element *group, uint32_t position) {
    irk_print_value(writer->printer, irk_form_value(writer, group, position));
    irk_print_text(writer->printer, " : ");
    irk_print_type(writer->printer, irk_form_type(writer, group, position));
}

static void parse_list(irk_form_reader *reader, index_list list) {
    irk_parser *parser = reader->parser;
    irk_number_vector flags = {0};
    irk_expect(parser, '[');
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        int64_t is_scalable = list.scalable && irk_accept(parser, '[');
        bool is_operand = irk_peek(parser) == '%';
        if (is_operand) {
            parse_typed_operand(reader, list.operands, list.types);
        }
        irk_push_number(parser, is_operand ? IRK_DYNAMIC : irk_parse_integer(parser));
        (void)irk_parser_push(parser, &flags, is_scalable);
        if (is_scalable) {
            irk_expect(parser, ']');
        }
    }
    irk_expect(parser, ']');
    irk_form_set_slot(reader, list.integers, irk_take_numbers(parser, 64));
    if (list.scalable) {
        for (uint32_t i = 0; i < flags.count; i++) {
            irk_push_number(parser, flags.items[i]);
        }
        irk_form_set_slot(reader, list.scalable, irk_take_numbers(parser, 1));
    }
    irk_vector_free(parser->context, &flags);
}

static bool print_list(const irk_form_writer *writer, index_list list) {
    irk_printer *printer = writer->printer;
    irk_attribute integers = irk_form_slot(writer, list.integers);
    irk_attribute flags = list.scalable ? irk_form_slot(writer, list.scalable) : (irk_attribute){0};
    if (!irk_index_list_fits(writer->module, integers, irk_form_count(writer, list.operands))) {
        return false;
    }
    irk_print_char(printer, '[');
    for (uint32_t i = 0, used = 0; i < irk_attribute_count(writer->module, integers); i++) {
        int64_t value = irk_array_integer(writer->module, integers, i);
        bool is_scalable = irk_array_integer(writer->module, flags, i) != 0;
        irk_print_comma(printer, i);
        irk_print_text(printer, is_scalable ? "[" : "");
        if (value == IRK_DYNAMIC) {
            print_typed_operand(writer, list.operands, used++);
        } else {
            irk_print_integer(printer, value);
        }
        irk_print_text(printer, is_scalable ? "]" : "");
    }
    irk_print_char(printer, ']');
    return true;
}

void irk_transform_parse_typed_indices(irk_form_reader *reader, irk_directive_arguments arguments) {
    parse_list(reader, (index_list){arguments[0], arguments[1], arguments[2], NULL});
}

bool irk_transform_print_typed_indices(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return print_list(writer, (index_list){arguments[0], arguments[1], arguments[2], NULL});
}

void irk_transform_parse_scalable_indices(irk_form_reader *reader, irk_directive_arguments arguments) {
    parse_list(reader, (index_list){arguments[0], arguments[1], arguments[2], arguments[3]});
}

bool irk_transform_print_scalable_indices(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return print_list(writer, (index_list){arguments[0], arguments[1], arguments[2], arguments[3]});
}

void irk_transform_parse_packed_indices(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (!irk_accept(parser, '*')) {
        parse_list(reader, (index_list){arguments[2], arguments[4], arguments[3], NULL});
        return;
    }
    irk_expect(parser, '(');
    parse_typed_operand(reader, arguments[0], arguments[1]);
    irk_expect(parser, ')');
    irk_form_set_slot(reader, arguments[4], irk_dense_array_attribute(parser->module, 64, NULL, 0));
}

bool irk_transform_print_packed_indices(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (!irk_form_count(writer, arguments[0])) {
        return print_list(writer, (index_list){arguments[2], arguments[4], arguments[3], NULL});
    }
    irk_print_text(writer->printer, "*(");
    print_typed_operand(writer, arguments[0], 0);
    irk_print_char(writer->printer, ')');
    return !irk_form_count(writer, arguments[2]) &&
           !irk_attribute_count(writer->module, irk_form_slot(writer, arguments[4]));
}

void irk_transform_parse_interchange(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (!irk_accept(parser, '{')) {
        return;
    }
    irk_expect_word(parser, "interchange");
    irk_expect(parser, '=');
    irk_expect(parser, '[');
    for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
        irk_push_number(parser, irk_parse_integer(parser));
    }
    irk_expect(parser, ']');
    irk_expect(parser, '}');
    irk_form_set_slot(reader, arguments[0], irk_take_numbers(parser, 64));
}

/* These releases read no other attributes here. */
bool irk_transform_print_interchange(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_attribute order = irk_form_slot(writer, arguments[0]);
    if (order.id) {
        irk_print_text(writer->printer, " {interchange = [");
        irk_print_integers(writer->printer, order);
        irk_print_text(writer->printer, "]}");
    }
    return !irk_op_discardable_attributes(writer->op).id;
}

static uint32_t count_loops(irk_module *module, irk_attribute sizes) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < irk_attribute_count(module, sizes); i++) {
        count += irk_array_integer(module, sizes, i) != 0;
    }
    return count;
}

void irk_transform_parse_tiled_loops(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    const char *name = parser->state->kind->definition->slots[arguments[0]->position].name.data;
    for (uint32_t left = count_loops(parser->module, irk_parsed_attribute(parser, name)); left; left--) {
        irk_form_add_type(reader, arguments[1], irk_type_of_text(parser->module, HANDLE_TYPE));
    }
}

bool irk_transform_print_tiled_loops(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_count(writer, arguments[1]) ==
               count_loops(writer->module, irk_form_slot(writer, arguments[0])) &&
           irk_form_has_type(writer, arguments[1], irk_type_of_text(writer->module, HANDLE_TYPE));
}

void irk_transform_parse_split_types(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_type type = irk_parse_type(reader->parser);
    for (const irk_element *group = arguments[0]; group; group = group->next) {
        irk_form_add_type(reader, group, type);
    }
}

bool irk_transform_print_split_types(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type type = irk_form_type(writer, arguments[0], 0);
    irk_print_type(writer->printer, type);
    return irk_form_has_type(writer, arguments[1], type) && irk_form_has_type(writer, arguments[2], type);
}
