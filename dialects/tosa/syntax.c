#include "ir/entries/attribute.h"
#include "ir/entries/parameters.h"
#include "ir/entries/spelling.h"
#include "ir/entries/type.h"
#include "ir/support/characters.h"
#include "ir/text/format/enum.h"
#include "ir/text/format/pieces.h"

enum {
    LAST_RELEASE_WITH_PLAIN_IF = 21,
};

/* The slot of this name if it holds an enum, or NULL. */
static const irk_slot *enum_slot(const irk_op_kind *kind, irk_string name) {
    uint32_t position = irk_slot_find(kind, name);
    const irk_slot *slot = position == IRK_NO_SLOT ? NULL : &kind->definition->slots[position];
    return slot && slot->definition && slot->enumeration ? slot : NULL;
}

static void parse_entry(irk_parser *parser) {
    irk_named_attribute entry = {.name = irk_parse_identifier(parser)};
    const irk_slot *slot = enum_slot(parser->state->kind, entry.name);
    irk_expect(parser, '=');
    entry.value =
        slot && irk_peek(parser) != '#'
            ? irk_enum_attribute(parser->module, slot->definition, irk_parse_enum(parser, slot->enumeration))
            : irk_parse_attribute(parser);
    if (!entry.value.id) {
        irk_parser_out_of_memory(parser);
    }
    (void)irk_parser_push(parser, &parser->state->attributes, entry);
}

/* `: (inputs) -> results` without its colon, for the state's names. */
static void parse_types(irk_parser *parser) {
    irk_op_state *state = parser->state;
    const char *place = parser->at;
    irk_expect(parser, '(');
    if (irk_peek(parser) != ')') {
        irk_parse_types(parser, &state->types);
    }
    irk_expect(parser, ')');
    irk_expect_word(parser, "->");
    irk_parse_result_types(parser, &state->result_types);
    irk_add_operands(parser, state->names.items, state->names.count, state->types.items, state->types.count,
                     place);
}

/* `%a, %b {mode = BILINEAR} : (inputs) -> results`: the usual form, but that enums are bare words. */
static void parse_with_enums(irk_parser *parser) {
    irk_parse_operands(parser, &parser->state->names);
    if (irk_accept(parser, '{')) {
        for (bool has_more = irk_peek(parser) != '}'; has_more; has_more = irk_accept(parser, ',')) {
            parse_entry(parser);
        }
        irk_expect(parser, '}');
    }
    irk_expect(parser, ':');
    parse_types(parser);
}

/* Before release 18, tosa had the generic form only. */
static bool has_custom_form(const irk_form_writer *writer) {
    return irk_op_kind_of(writer->op)->definition->traits & IRK_TRAIT_CUSTOM_SYNTAX;
}

static bool print_with_enums(const irk_form_writer *writer) {
    if (!has_custom_form(writer)) {
        return false;
    }
    irk_printer *printer = writer->printer;
    irk_module *module = writer->module;
    const irk_op_kind *kind = irk_op_kind_of(writer->op);
    irk_attribute all = irk_attributes_merge(module, kind, irk_op_attributes_of(writer->op));
    uint32_t shown = 0;
    irk_print_char(printer, ' ');
    irk_print_operands(printer, writer->op, 0, irk_op_operand_count(writer->op));
    for (uint32_t i = 0; i < irk_attribute_count(module, all); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, all, i);
        const irk_slot *slot = enum_slot(kind, entry.name);
        if (slot && irk_form_slot_is_usual(writer, irk_slot_find(kind, entry.name))) {
            continue;
        }
        const char *end = entry.name.data + entry.name.size;
        if (irk_identifier_end(entry.name.data, end) != end) {
            return false;
        }
        irk_print_text(printer, shown++ ? ", " : " {");
        irk_print_string(printer, entry.name);
        irk_print_text(printer, " = ");
        irk_string word = slot ? irk_attribute_case(module, entry.value) : (irk_string){0};
        if (word.size) {
            irk_print_string(printer, word);
        } else {
            irk_print_attribute(printer, entry.value);
        }
    }
    irk_print_text(printer, shown ? "} : " : " : ");
    irk_print_functional_type(printer, writer->op);
    return true;
}

static bool has_older_if(const irk_module *module) {
    return irk_module_likely_release(module) <= LAST_RELEASE_WITH_PLAIN_IF;
}

/* `%c -> (results) {...} else {...}`, which has no place for inputs. */
static void parse_older_if(irk_parser *parser) {
    irk_add_operand(parser, irk_parse_operand(parser), irk_type_of_text(parser->module, "tensor<i1>"));
    if (irk_accept_word(parser, "->")) {
        irk_parse_result_types(parser, &parser->state->result_types);
    }
    irk_parse_region(parser, 0, NULL, 0);
    irk_expect_word(parser, "else");
    irk_parse_region(parser, 1, NULL, 0);
    irk_parse_attributes(parser);
}

static bool print_older_if(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    if (!has_custom_form(writer) || writer->groups[1].count || !irk_op_result_count(op) ||
        !irk_type_equal(writer->module, irk_op_operand_type(op, 0),
                        irk_type_of_text(writer->module, "tensor<i1>"))) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_operands(printer, op, 0, 1);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        irk_print_text(printer, i ? ", " : " -> (");
        irk_print_type(printer, irk_op_result_type(op, i));
    }
    irk_print_text(printer, ") ");
    irk_print_region(printer, irk_op_region(op, 0), 0);
    irk_print_text(printer, " else ");
    irk_print_region(printer, irk_op_region(op, 1), 0);
    irk_print_attributes_except(writer, " ", "");
    return true;
}

/* `%c (%x = %a) : type (inputs) -> results {...} else {...}`. The regions name their arguments again. */
static void parse_if(irk_parser *parser) {
    if (has_older_if(parser->module)) {
        parse_older_if(parser);
        return;
    }
    irk_operand_name condition = irk_parse_operand(parser);
    bool has_inputs = irk_accept(parser, '(');
    for (bool has_more = has_inputs && irk_peek(parser) != ')'; has_more;
         has_more = irk_accept(parser, ',')) {
        irk_parse_operand(parser);
        irk_expect(parser, '=');
        irk_parse_named_operand(parser);
    }
    if (has_inputs) {
        irk_expect(parser, ')');
    }
    irk_expect(parser, ':');
    irk_add_operand(parser, condition, irk_parse_type(parser));
    if (has_inputs) {
        parse_types(parser);
    } else if (irk_accept_word(parser, "->")) {
        irk_parse_result_types(parser, &parser->state->result_types);
    }
    irk_parse_region(parser, 0, NULL, 0);
    irk_parser_region(parser, 1);
    if (irk_accept_word(parser, "else")) {
        irk_parse_region(parser, 1, NULL, 0);
    }
    irk_parse_attributes(parser);
}

static bool print_if(const irk_form_writer *writer) {
    if (has_older_if(writer->module)) {
        return print_older_if(writer);
    }
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_block entry = irk_op_entry_block(op, 0);
    uint32_t count = writer->groups[1].count;
    if (!entry.index || !irk_op_entry_block(op, 1).index || irk_block_argument_count(entry) != count) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_operands(printer, op, 0, 1);
    for (uint32_t i = 0; i < count; i++) {
        irk_print_text(printer, i ? ", " : " (");
        irk_print_value(printer, irk_block_argument(entry, i));
        irk_print_text(printer, " = ");
        irk_print_operands(printer, op, i + 1, 1);
    }
    irk_print_text(printer, count ? ") : " : " : ");
    irk_print_operand_types(printer, op, 0, 1);
    irk_print_text(printer, count ? " (" : "");
    irk_print_operand_types(printer, op, 1, count);
    irk_print_text(printer, count ? ")" : "");
    irk_print_optional_results(printer, op);
    irk_print_text(printer, irk_op_result_count(op) ? " " : " -> () ");
    irk_print_region(printer, irk_op_region(op, 0), 0);
    irk_print_text(printer, " else ");
    irk_print_region(printer, irk_op_region(op, 1), 0);
    irk_print_attributes_except(writer, " ", "");
    return true;
}

/* The arguments of the directive for a variable. */
enum {
    SHAPE,
    ELEMENT,
    INITIAL_VALUE,
};

static irk_type shape_type(irk_module *module, int64_t rank) {
    return irk_tensor_type(module, &rank, 1, irk_index_type(module), (irk_attribute){0});
}

/* `= dense<0> : tensor<2xi8>` or `: tensor<?xi8>`. The shape has -1 for a size that is not known. */
static void parse_variable(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_module *module = parser->module;
    const char *place = parser->at;
    irk_type type = {0};
    if (irk_accept(parser, '=')) {
        irk_attribute value = irk_parse_attribute(parser);
        irk_form_set_slot(reader, arguments[INITIAL_VALUE], value);
        type = irk_attribute_type(module, value);
    } else if (irk_expect(parser, ':')) {
        type = irk_parse_type(parser);
    }
    if (!irk_node_is_ranked(irk_type_node(module, type))) {
        irk_parser_error(parser, place, "a variable needs a type with a rank");
        return;
    }
    uint32_t rank = irk_type_rank(module, type);
    for (uint32_t i = 0; i < rank; i++) {
        int64_t size = irk_type_dimension(module, type, i);
        irk_push_number(parser, size == IRK_DYNAMIC ? -1 : size);
    }
    irk_string sizes = irk_attribute_node(module, irk_take_numbers(parser, 64))->bytes;
    irk_form_set_slot(reader, arguments[SHAPE],
                      irk_dense_elements_attribute(module, shape_type(module, rank), sizes));
    irk_form_set_slot(reader, arguments[ELEMENT], irk_type_attribute(module, irk_type_element(module, type)));
}

/* None if the slots make no tensor type. */
static irk_type variable_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    enum {
        MOST_DIMENSIONS = 32
    };
    irk_module *module = writer->module;
    irk_attribute shape = irk_form_slot(writer, arguments[SHAPE]);
    irk_type element = irk_attribute_type(module, irk_form_slot(writer, arguments[ELEMENT]));
    int64_t rank = irk_type_element_count(module, irk_attribute_type(module, shape));
    int64_t sizes[MOST_DIMENSIONS];
    bool fits = irk_attribute_kind(module, shape) == IRK_ATTRIBUTE_DENSE_ELEMENTS &&
                rank <= MOST_DIMENSIONS &&
                irk_type_equal(module, irk_attribute_type(module, shape), shape_type(module, rank)) &&
                irk_type_may_hold(IRK_TYPE_TENSOR, irk_type_kind(module, element));
    for (int64_t i = 0; i < rank && fits; i++) {
        irk_dense_element(module, irk_attribute_node(module, shape), (uint64_t)i, &sizes[i]);
        fits = sizes[i] >= -1;
        sizes[i] = sizes[i] == -1 ? IRK_DYNAMIC : sizes[i];
    }
    return fits ? irk_tensor_type(module, sizes, (uint32_t)rank, element, (irk_attribute){0}) : (irk_type){0};
}

static bool print_variable(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_type type = variable_type(writer, arguments);
    irk_attribute value = irk_form_slot(writer, arguments[INITIAL_VALUE]);
    if (!type.id) {
        return false;
    }
    irk_print_text(writer->printer, value.id ? "= " : ": ");
    if (!value.id) {
        irk_print_type(writer->printer, type);
        return true;
    }
    irk_print_attribute(writer->printer, value);
    return irk_type_equal(writer->module, irk_attribute_type(writer->module, value), type);
}

#define WITH_ENUMS(name) {name, .parse = parse_with_enums, .print = print_with_enums}

static const irk_op_hooks forms[] = {
    WITH_ENUMS("apply_scale"),
    WITH_ENUMS("argmax"),
    WITH_ENUMS("cast_from_block_scaled"),
    WITH_ENUMS("cast_to_block_scaled"),
    WITH_ENUMS("clamp"),
    WITH_ENUMS("matmul_t_block_scaled"),
    WITH_ENUMS("max_pool2d"),
    WITH_ENUMS("maximum"),
    WITH_ENUMS("minimum"),
    WITH_ENUMS("reduce_max"),
    WITH_ENUMS("reduce_min"),
    WITH_ENUMS("rescale"),
    WITH_ENUMS("resize"),
    {"cond_if", .parse = parse_if, .print = print_if},
};

static const irk_directive directives[] = {
    {"VariableOpTypeOrInitialValue", "sss", .parse = parse_variable, .print = print_variable},
};

const irk_hook_table irk_tosa_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
