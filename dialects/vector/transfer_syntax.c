#include "dialects/vector/transfer_syntax.h"

#include "dialects/vector/shape.h"
#include "ir/entries/affine.h"
#include "ir/entries/spelling.h"
#include "ir/ops/slots.h"
#include "ir/text/format/pieces.h"

enum {
    /* Both ops have the mask as the last of four operand groups. */
    MASK_GROUP = 3,
};

/* The two types that the text gives. */
typedef struct {
    irk_type memory;
    irk_type vector;
} transfer;

static bool has_right_kinds(irk_module *module, transfer types) {
    irk_entry_kind memory = irk_type_kind(module, types.memory);
    return irk_type_kind(module, types.vector) == IRK_TYPE_VECTOR &&
           (memory == IRK_TYPE_MEMREF || memory == IRK_TYPE_TENSOR);
}

/* The map that goes without saying; none if the memory has too few dimensions for it. */
static irk_attribute usual_map(irk_module *module, transfer types) {
    uint32_t memory_rank = irk_type_rank(module, types.memory);
    uint32_t vector_rank = irk_type_rank(module, types.vector);
    uint32_t element_rank = irk_type_rank(module, irk_type_element(module, types.memory));
    if (!memory_rank && vector_rank == 1 && irk_type_dimension(module, types.vector, 0) == 1) {
        return irk_attribute_of_text(module, "affine_map<() -> (0)>");
    }
    if (vector_rank < element_rank || vector_rank - element_rank > memory_rank) {
        return (irk_attribute){0};
    }
    return irk_minor_identity_map(module, memory_rank, vector_rank - element_rank);
}

/* The mask has the dimensions of the vector that are not broadcast, in the order of the memory. */
static irk_type mask_type(irk_module *module, irk_type vector, irk_attribute permutation) {
    irk_affine map = irk_affine_of(module, permutation);
    irk_vector_shape shape = {.module = module};
    for (uint32_t dimension = 0; dimension < map.dimension_count; dimension++) {
        for (uint32_t i = 0; i < map.result_count; i++) {
            irk_affine_term term = irk_affine_result_term(&map, i);
            if (term.kind == IRK_AFFINE_DIMENSION && term.left == dimension) {
                irk_vector_shape_copy(&shape, irk_type_node(module, vector), i, i + 1);
                break;
            }
        }
    }
    if (!shape.sizes.count) {
        irk_vector_shape_add(&shape, 1, false);
    }
    return irk_vector_shape_finish(&shape, irk_integer_type(module, 1, IRK_SIGNLESS));
}

/* Before release 19, an op whose text has no `in_bounds` has none. */
static bool requires_bounds(const irk_op_kind *kind) {
    uint32_t position = irk_slot_find(kind, IRK_LITERAL("in_bounds"));
    return kind->definition->slots[position].encoding == IRK_SLOT_REQUIRED;
}

static void set_usual_bounds(irk_parser *parser, uint32_t rank) {
    irk_attribute_vector flags = {0};
    for (uint32_t i = 0; i < rank; i++) {
        (void)irk_parser_push(parser, &flags, irk_bool_attribute(parser->module, false));
    }
    irk_set_parsed_attribute(parser, "in_bounds",
                             irk_array_attribute(parser->module, flags.items, flags.count));
    irk_vector_free(parser->context, &flags);
}

/* Parses the attributes and the types, and supplies the attributes that were left out. */
static transfer parse_tail(irk_parser *parser, bool is_read) {
    irk_module *module = parser->module;
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    const char *place = parser->at;
    irk_type first = irk_parse_type(parser);
    irk_expect(parser, ',');
    irk_type second = irk_parse_type(parser);
    transfer types = is_read ? (transfer){first, second} : (transfer){second, first};
    if (!has_right_kinds(module, types)) {
        irk_parser_error(parser, place, "expected %s",
                         is_read ? "a ranked memref or tensor type, then a vector type"
                                 : "a vector type, then a ranked memref or tensor type");
        return types;
    }
    irk_attribute map = irk_parsed_attribute(parser, "permutation_map");
    map = map.id ? map : usual_map(module, types);
    if (irk_attribute_kind(module, map) != IRK_ATTRIBUTE_AFFINE_MAP) {
        irk_parser_error(parser, place, "these types need an affine map as their 'permutation_map'");
    }
    irk_set_parsed_attribute(parser, "permutation_map", map);
    if (!irk_parsed_attribute(parser, "in_bounds").id && requires_bounds(parser->state->kind)) {
        set_usual_bounds(parser, irk_affine_of(module, map).result_count);
    }
    return types;
}

static irk_span parse_mask(irk_parser *parser) {
    return irk_accept(parser, ',') ? irk_parse_named_operand(parser) : (irk_span){0};
}

static void add_mask(irk_parser *parser, irk_span mask, irk_type vector) {
    if (mask.count && irk_parser_ok(parser)) {
        irk_attribute map = irk_parsed_attribute(parser, "permutation_map");
        irk_add_named_operands(parser, mask, mask_type(parser->module, vector, map));
    }
}

void irk_vector_parse_read(irk_parser *parser) {
    irk_span memory = irk_parse_named_operand(parser);
    irk_span indices = irk_parse_operand_list(parser, '[', ']');
    irk_expect(parser, ',');
    irk_span padding = irk_parse_named_operand(parser);
    irk_span mask = parse_mask(parser);
    transfer types = parse_tail(parser, true);
    irk_add_named_operands(parser, memory, types.memory);
    irk_add_named_operands(parser, indices, irk_index_type(parser->module));
    irk_add_named_operands(parser, padding, irk_type_element(parser->module, types.memory));
    add_mask(parser, mask, types.vector);
    irk_set_operand_segments(parser, (const int64_t[]){1, indices.count, 1, mask.count}, MASK_GROUP + 1);
    irk_add_result(parser, types.vector);
}

void irk_vector_parse_write(irk_parser *parser) {
    irk_span vector = irk_parse_named_operand(parser);
    irk_expect(parser, ',');
    irk_span memory = irk_parse_named_operand(parser);
    irk_span indices = irk_parse_operand_list(parser, '[', ']');
    irk_span mask = parse_mask(parser);
    transfer types = parse_tail(parser, false);
    irk_add_named_operands(parser, vector, types.vector);
    irk_add_named_operands(parser, memory, types.memory);
    irk_add_named_operands(parser, indices, irk_index_type(parser->module));
    add_mask(parser, mask, types.vector);
    irk_set_operand_segments(parser, (const int64_t[]){1, 1, indices.count, mask.count}, MASK_GROUP + 1);
    if (irk_type_kind(parser->module, types.memory) == IRK_TYPE_TENSOR) {
        irk_add_result(parser, types.memory);
    }
}

static bool has_usual_bounds(irk_op op, uint32_t rank) {
    irk_module *module = irk_op_module(op);
    irk_attribute flags = irk_op_attribute(op, "in_bounds");
    for (uint32_t i = 0; i < rank; i++) {
        if (!irk_attribute_equal(module, irk_array_element(module, flags, i),
                                 irk_bool_attribute(module, false))) {
            return false;
        }
    }
    return irk_attribute_count(module, flags) == rank && requires_bounds(irk_op_kind_of(op));
}

static void print_indexed(const irk_form_writer *writer, irk_span indices) {
    irk_print_char(writer->printer, ' ');
    irk_print_operands(writer->printer, writer->op, 0, indices.start);
    irk_print_char(writer->printer, '[');
    irk_print_operands(writer->printer, writer->op, indices.start, indices.count);
    irk_print_char(writer->printer, ']');
}

/* Prints all from the mask on. */
static bool print_tail(const irk_form_writer *writer, transfer types, bool is_read) {
    static const char *const elided[2][2] = {
        {"operandSegmentSizes", "operandSegmentSizes,in_bounds"},
        {"operandSegmentSizes,permutation_map", "operandSegmentSizes,permutation_map,in_bounds"},
    };
    irk_module *module = writer->module;
    irk_op op = writer->op;
    irk_attribute permutation = irk_op_attribute(op, "permutation_map");
    irk_affine map = irk_affine_of(module, permutation);
    irk_span mask = writer->groups[MASK_GROUP];
    if (!has_right_kinds(module, types) ||
        (mask.count && !irk_operands_have_type(op, mask, mask_type(module, types.vector, permutation)))) {
        return false;
    }
    irk_print_comma(writer->printer, mask.count);
    irk_print_operands(writer->printer, op, mask.start, mask.count);
    bool has_usual_map = irk_affine_is_minor_identity(&map) &&
                         irk_attribute_equal(module, permutation, usual_map(module, types));
    irk_print_attributes_except(writer, " ", elided[has_usual_map][has_usual_bounds(op, map.result_count)]);
    irk_print_text(writer->printer, " : ");
    irk_type in_order[] = {is_read ? types.memory : types.vector, is_read ? types.vector : types.memory};
    irk_print_types(writer->printer, in_order, 2);
    return true;
}

bool irk_vector_print_read(const irk_form_writer *writer) {
    transfer types = {irk_op_operand_type(writer->op, 0), irk_op_result_type(writer->op, 0)};
    irk_span padding = writer->groups[2];
    print_indexed(writer, writer->groups[1]);
    irk_print_text(writer->printer, ", ");
    irk_print_operands(writer->printer, writer->op, padding.start, 1);
    return irk_operands_have_type(writer->op, padding, irk_type_element(writer->module, types.memory)) &&
           print_tail(writer, types, true);
}

bool irk_vector_print_write(const irk_form_writer *writer) {
    transfer types = {irk_op_operand_type(writer->op, 1), irk_op_operand_type(writer->op, 0)};
    irk_type result = irk_op_result_type(writer->op, 0);
    bool is_tensor = irk_type_kind(writer->module, types.memory) == IRK_TYPE_TENSOR;
    print_indexed(writer, writer->groups[2]);
    return (is_tensor ? irk_type_equal(writer->module, result, types.memory) : !result.id) &&
           print_tail(writer, types, false);
}
