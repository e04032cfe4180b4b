#include "ir/entries/type.h"
#include "ir/text/format/pieces.h"

enum {
    /* The source, the destination and the tag of a DMA. */
    DMA_MEMREF_COUNT = 3,
    DMA_STRIDE_COUNT = 2,
};

static irk_type tensor_like(irk_module *module, irk_type memref) {
    const irk_node *node = irk_type_node(module, memref);
    return irk_tensor_type(module, node->numbers, node->number_count, irk_node_type(node, 0),
                           (irk_attribute){0});
}

static bool is_static_memref(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    for (uint32_t i = 0; i < node->number_count; i++) {
        if (node->numbers[i] == IRK_DYNAMIC) {
            return false;
        }
    }
    return node->kind == IRK_TYPE_MEMREF;
}

static bool is_elements(irk_module *module, irk_attribute attribute) {
    irk_entry_kind kind = irk_attribute_kind(module, attribute);
    return kind >= IRK_ATTRIBUTE_DENSE_ELEMENTS && kind <= IRK_ATTRIBUTE_SPARSE_ELEMENTS;
}

static void parse_global_value(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_module *module = parser->module;
    const char *place = parser->at;
    irk_type type = irk_parse_type(parser);
    if (!is_static_memref(module, type)) {
        irk_parser_error(parser, place, "the type of a global must be a memref of static shape");
    }
    irk_form_set_slot(reader, arguments[0], irk_type_attribute(module, type));
    if (!irk_accept(parser, '=')) {
        return;
    }
    place = parser->at;
    if (irk_accept_word(parser, "uninitialized")) {
        irk_form_set_slot(reader, arguments[1], irk_unit_attribute(module));
        return;
    }
    irk_attribute value = irk_parse_attribute_of_type(parser, tensor_like(module, type));
    if (!is_elements(module, value)) {
        irk_parser_error(parser, place, "expected `uninitialized` or elements such as `dense<0>`");
    }
    irk_form_set_slot(reader, arguments[1], value);
}

static bool print_global_value(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_module *module = writer->module;
    irk_type type = irk_attribute_type(module, irk_form_slot(writer, arguments[0]));
    irk_attribute value = irk_form_slot(writer, arguments[1]);
    if (!is_static_memref(module, type)) {
        return false;
    }
    irk_print_type(writer->printer, type);
    if (!value.id) {
        return true;
    }
    irk_print_text(writer->printer, " = ");
    if (irk_attribute_kind(module, value) == IRK_ATTRIBUTE_UNIT) {
        irk_print_text(writer->printer, "uninitialized");
        return true;
    }
    irk_print_attribute_without_type(writer->printer, value);
    return is_elements(module, value) &&
           irk_type_equal(module, irk_attribute_type(module, value), tensor_like(module, type));
}

/* `%source[...], %destination[...], %count, %tag[...], %stride, %per_stride : types` */
static void parse_dma_start(irk_parser *parser) {
    irk_op_state *state = parser->state;
    irk_span indices[DMA_MEMREF_COUNT];
    for (uint32_t i = 0; i < DMA_MEMREF_COUNT; i++) {
        if (i == DMA_MEMREF_COUNT - 1) {
            irk_parse_named_operand(parser);
            irk_expect(parser, ',');
        }
        irk_parse_named_operand(parser);
        indices[i] = irk_parse_operand_list(parser, '[', ']');
        if (i < DMA_MEMREF_COUNT - 1) {
            irk_expect(parser, ',');
        }
    }
    if (irk_accept(parser, ',')) {
        irk_parse_named_operand(parser);
        irk_expect(parser, ',');
        irk_parse_named_operand(parser);
    }
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    const char *place = parser->at;
    if (irk_parse_types(parser, &state->types) && state->types.count != DMA_MEMREF_COUNT) {
        irk_parser_error(parser, place, "expected the types of the source, the destination and the tag");
    }
    uint32_t memref = 0;
    for (uint32_t i = 0; i < state->names.count && irk_parser_ok(parser); i++) {
        bool is_memref = memref < DMA_MEMREF_COUNT && i + 1 == indices[memref].start;
        irk_type type = is_memref ? state->types.items[memref++] : irk_index_type(parser->module);
        irk_add_named_operands(parser, (irk_span){i, 1}, type);
    }
}

/* Finds the three memrefs by their ranks. False unless the others are the indices that belong there. */
static bool locate_dma_memrefs(irk_op op, uint32_t *memrefs, uint32_t *stride_start) {
    irk_module *module = irk_op_module(op);
    uint32_t count = irk_op_operand_count(op);
    uint32_t next = 0;
    for (uint32_t i = 0; i < DMA_MEMREF_COUNT; i++) {
        irk_type type = irk_op_operand_type(op, next);
        irk_span indices = {next + 1, irk_type_rank(module, type) + (i == 1)};
        if (irk_type_kind(module, type) != IRK_TYPE_MEMREF ||
            !irk_operands_have_type(op, indices, irk_index_type(module))) {
            return false;
        }
        memrefs[i] = next;
        next = indices.start + indices.count;
    }
    *stride_start = next;
    return count == next ||
           (count == next + DMA_STRIDE_COUNT &&
            irk_operands_have_type(op, (irk_span){next, DMA_STRIDE_COUNT}, irk_index_type(module)));
}

static bool print_dma_start(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    uint32_t memrefs[DMA_MEMREF_COUNT];
    uint32_t stride_start = 0;
    if (!locate_dma_memrefs(op, memrefs, &stride_start)) {
        return false;
    }
    for (uint32_t i = 0; i < DMA_MEMREF_COUNT; i++) {
        uint32_t has_count = i == DMA_MEMREF_COUNT - 1;
        irk_print_text(printer, i ? ", " : " ");
        irk_print_operands(printer, op, memrefs[i] - has_count, 1 + has_count);
        irk_print_char(printer, '[');
        irk_print_operands(printer, op, memrefs[i] + 1,
                           irk_type_rank(writer->module, irk_op_operand_type(op, memrefs[i])));
        irk_print_char(printer, ']');
    }
    if (stride_start < irk_op_operand_count(op)) {
        irk_print_text(printer, ", ");
        irk_print_operands(printer, op, stride_start, DMA_STRIDE_COUNT);
    }
    irk_print_attributes_except(writer, " ", "");
    for (uint32_t i = 0; i < DMA_MEMREF_COUNT; i++) {
        irk_print_text(printer, i ? ", " : " : ");
        irk_print_operand_types(printer, op, memrefs[i], 1);
    }
    return true;
}

/* No text: the second type is a tensor with the shape and the elements of the first. */
static void parse_tensor_of(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type tensor = tensor_like(parser->module, irk_form_parsed_type(reader, arguments[0]));
    if (!tensor.id) {
        irk_parser_error(parser, parser->state->place, "expected the type of a memref");
    }
    irk_form_add_type(reader, arguments[1], tensor);
}

static bool print_tensor_of(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_has_type(writer, arguments[1],
                             tensor_like(writer->module, irk_form_type(writer, arguments[0], 0)));
}

static const irk_op_hooks forms[] = {
    {"dma_start", .parse = parse_dma_start, .print = print_dma_start},
};

static const irk_directive directives[] = {
    {"GlobalMemrefOpTypeAndInitialValue", "ss", .parse = parse_global_value, .print = print_global_value},
    {"TensorOf", "tt", .parse = parse_tensor_of, .print = print_tensor_of},
};

const irk_hook_table irk_memref_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
