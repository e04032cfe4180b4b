/* The forms of ops whose parts were others in older releases. */
#include "dialects/vector/product_syntax.h"
#include "dialects/vector/shape.h"
#include "dialects/vector/transfer_syntax.h"
#include "ir/text/format/pieces.h"

/* A contraction of release 16 may have masks, for which irkit has the generic form only. */
static void parse_no_masks(irk_form_reader *reader, irk_directive_arguments arguments) {
    (void)arguments;
    if (irk_peek(reader->parser) == ',') {
        irk_parser_error(reader->parser, reader->parser->at,
                         "a contraction with masks must be in the generic form");
    }
}

static bool print_no_masks(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return !irk_form_count(writer, arguments[0]);
}

/* The type of a result that follows from a vector and a list of numbers; none if they have none. */
typedef irk_type result_rule(irk_module *module, const irk_node *vector, uint32_t list_length);

static irk_type extracted_type(irk_module *module, const irk_node *vector, uint32_t list_length) {
    irk_vector_shape shape = {.module = module};
    if (list_length >= vector->number_count) {
        return irk_node_type(vector, 0);
    }
    irk_vector_shape_copy(&shape, vector, list_length, vector->number_count);
    return irk_vector_shape_finish(&shape, irk_node_type(vector, 0));
}

static irk_type shuffled_type(irk_module *module, const irk_node *vector, uint32_t list_length) {
    irk_vector_shape shape = {.module = module};
    if (!list_length) {
        return (irk_type){0};
    }
    irk_vector_shape_add(&shape, list_length, false);
    irk_vector_shape_copy(&shape, vector, 1, IRK_MAX(vector->number_count, 1U));
    return irk_vector_shape_finish(&shape, irk_node_type(vector, 0));
}

static irk_type result_type(const irk_op_kind *kind, irk_module *module, irk_type source,
                            irk_attribute list) {
    const irk_node *vector = irk_type_node(module, source);
    result_rule *rule = irk_string_is(kind->name, "vector.shuffle") ? shuffled_type : extracted_type;
    return vector->kind == IRK_TYPE_VECTOR ? rule(module, vector, irk_attribute_count(module, list))
                                           : (irk_type){0};
}

/* No text: the arguments are the vector's type, the list, and the result's type. */
static void parse_result_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type type =
        result_type(parser->state->kind, parser->module, irk_form_parsed_type(reader, arguments[0]),
                    parser->state->slots[arguments[1]->position]);
    if (!type.id) {
        irk_parser_error(parser, parser->state->place, "expected a vector, and positions in it");
    }
    irk_form_add_type(reader, arguments[2], type);
}

static bool print_result_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_has_type(writer, arguments[2],
                             result_type(irk_op_kind_of(writer->op), writer->module,
                                         irk_form_type(writer, arguments[0], 0),
                                         irk_form_slot(writer, arguments[1])));
}

static const irk_op_hooks forms[] = {
    {"outerproduct", .parse = irk_vector_parse_outer_product, .print = irk_vector_print_outer_product},
    {"transfer_read", .parse = irk_vector_parse_read, .print = irk_vector_print_read},
    {"transfer_write", .parse = irk_vector_parse_write, .print = irk_vector_print_write},
};

static const irk_directive directives[] = {
    {"NoMasks", "ot", .parse = parse_no_masks, .print = print_no_masks},
    {"ResultType", "tst", .parse = parse_result_type, .print = print_result_type},
};

const irk_hook_table irk_vector_older_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives),
                                                .is_for_any_op = true};
