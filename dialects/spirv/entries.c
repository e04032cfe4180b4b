/* The types of spirv whose syntax no format can express, and the checks of all of them. */
#include "dialects/spirv/types.h"
#include "ir/text/entry_syntax.h"
#include "ir/text/format/enum.h"

#include <stdlib.h>

/* The parameters of an array, a matrix and a tensor. */
enum {
    SIZE,
    ELEMENT,
    STRIDE,
};

enum {
    MOST_COMPONENTS = 4,
};

/* `<4 x f32, stride=4>`; a matrix has no stride. */
static bool parse_array(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_number_vector sizes = {0};
    irk_expect(parser, '<');
    const char *place = parser->at;
    if (irk_parse_dimensions(parser, &sizes, true) && sizes.count != 1) {
        irk_parser_error(parser, place, "expected one size, and an 'x' behind it");
    }
    values[SIZE] = irk_number_value(parser->module, sizes.count ? sizes.items[0] : 0);
    irk_vector_free(parser->context, &sizes);
    values[ELEMENT] = irk_parse_type(parser).id;
    if (definition->parameter_count > STRIDE && irk_accept(parser, ',') &&
        irk_expect_word(parser, "stride") && irk_expect(parser, '=')) {
        values[STRIDE] = irk_parse_parameter(parser, definition, STRIDE);
    }
    return irk_expect(parser, '>');
}

static bool print_array(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '<');
    irk_print_parameter(printer, node, SIZE);
    irk_print_text(printer, " x ");
    irk_print_parameter(printer, node, ELEMENT);
    if (irk_node_attribute(node, STRIDE).id) {
        irk_print_text(printer, ", stride=");
        irk_print_parameter(printer, node, STRIDE);
    }
    irk_print_char(printer, '>');
    return true;
}

/* `<2x3xi8>` or `<*xi8>` */
static bool parse_tensor(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '<');
    if (irk_accept(parser, '*')) {
        irk_expect(parser, 'x');
    } else {
        values[SIZE] = irk_parse_parameter(parser, definition, SIZE);
        if (!values[SIZE]) {
            irk_parser_expected(parser, "a size or '*'");
        }
    }
    values[ELEMENT] = irk_parse_type(parser).id;
    return irk_expect(parser, '>');
}

static bool print_tensor(irk_printer *printer, const irk_node *node) {
    irk_print_text(printer, node->children[SIZE] ? "<" : "<*x");
    irk_print_parameter(printer, node, SIZE);
    irk_print_parameter(printer, node, ELEMENT);
    irk_print_char(printer, '>');
    return true;
}

typedef struct {
    uint64_t kind;
    uint32_t position;
    irk_attribute value;
} decoration;

static int compare_decorations(const void *one, const void *other) {
    const decoration *left = one;
    const decoration *right = other;
    if (left->kind != right->kind) {
        return left->kind < right->kind ? -1 : 1;
    }
    return (left->position > right->position) - (left->position < right->position);
}

/* `NonWritable, Offset=4`, or nothing unless `has_any`. */
static irk_entry parse_decorations(irk_parser *parser, bool has_any) {
    irk_module *module = parser->module;
    const irk_entry_definition *kinds =
        irk_entry_definition_find(parser->context, IRK_LITERAL("#spirv.decoration"));
    IRK_VECTOR(decoration) read = {0};
    for (bool has_more = has_any && kinds; has_more; has_more = irk_accept(parser, ',')) {
        decoration next = {.kind = irk_parse_enum(parser, irk_sole_enum(kinds)), .position = read.count};
        next.value = irk_accept(parser, '=') ? irk_parse_attribute(parser) : irk_unit_attribute(module);
        (void)irk_parser_push(parser, &read, next);
    }
    if (read.count) {
        qsort(read.items, read.count, sizeof *read.items, compare_decorations);
    }
    irk_attribute_vector pairs = {0};
    for (uint32_t i = 0; i < read.count; i++) {
        (void)irk_parser_push(parser, &pairs, irk_enum_attribute(module, kinds, read.items[i].kind));
        (void)irk_parser_push(parser, &pairs, read.items[i].value);
    }
    irk_attribute array = irk_array_attribute(module, pairs.items, pairs.count);
    irk_vector_free(parser->context, &read);
    irk_vector_free(parser->context, &pairs);
    return array.id;
}

static void print_decorations(irk_printer *printer, const irk_node *pairs, const char *separator) {
    irk_module *module = printer->module;
    for (uint32_t i = 0; i < pairs->child_count; i += 2) {
        irk_attribute value = irk_node_attribute(pairs, i + 1);
        irk_print_text(printer, i ? ", " : separator);
        irk_print_string(printer, irk_attribute_case(module, irk_node_attribute(pairs, i)));
        if (irk_attribute_kind(module, value) != IRK_ATTRIBUTE_UNIT) {
            bool is_i64 = irk_type_is_integer(module, irk_attribute_type(module, value), 64);
            irk_print_char(printer, '=');
            (is_i64 ? irk_print_attribute_without_type : irk_print_attribute)(printer, value);
        }
    }
}

/* `f32 [0, NonWritable], i32 [4]` */
static void parse_members(irk_parser *parser, irk_entry *values) {
    irk_module *module = parser->module;
    irk_index_vector members = {0};
    irk_index_vector decorations = {0};
    irk_number_vector offsets = {0};
    bool is_decorated = false;
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        irk_type member = irk_parse_type(parser);
        int64_t offset = 0;
        bool has_brackets = irk_accept(parser, '[');
        bool has_offset = has_brackets && irk_accept_integer(parser, &offset);
        bool has_any = has_offset ? irk_accept(parser, ',') : has_brackets && irk_peek(parser) != ']';
        irk_entry listed = parse_decorations(parser, has_any);
        is_decorated |= has_any;
        if (has_brackets) {
            irk_expect(parser, ']');
        }
        (void)irk_parser_push(parser, &members, member.id);
        (void)irk_parser_push(parser, &decorations, listed);
        (void)(has_offset && irk_parser_push(parser, &offsets, offset));
    }
    if (irk_parser_ok(parser)) {
        values[IRK_SPIRV_MEMBERS] = irk_list_value(module, members.items, members.count);
        values[IRK_SPIRV_OFFSETS] = irk_numbers_value(module, offsets.items, offsets.count);
        values[IRK_SPIRV_MEMBER_DECORATIONS] =
            irk_list_value(module, decorations.items, is_decorated ? decorations.count : 0);
    }
    irk_vector_free(parser->context, &members);
    irk_vector_free(parser->context, &decorations);
    irk_vector_free(parser->context, &offsets);
}

static void print_members(irk_printer *printer, const irk_node *node) {
    irk_module *module = printer->module;
    const irk_node *members = irk_node_child(module, node, IRK_SPIRV_MEMBERS);
    const irk_node *offsets = irk_node_child(module, node, IRK_SPIRV_OFFSETS);
    for (uint32_t i = 0; i < members->child_count; i++) {
        const irk_node *pairs =
            irk_node_child(module, irk_node_child(module, node, IRK_SPIRV_MEMBER_DECORATIONS), i);
        bool has_offset = i < offsets->number_count;
        irk_print_comma(printer, i);
        irk_print_type(printer, irk_node_type(members, i));
        if (has_offset) {
            irk_print_text(printer, " [");
            irk_print_integer(printer, offsets->numbers[i]);
        }
        print_decorations(printer, pairs, has_offset ? ", " : " [");
        irk_print_text(printer, has_offset || pairs->child_count ? "]" : "");
    }
}

/* `<name, (members), decorations>`, `<(members)>` or `<name>` */
static bool parse_struct(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    (void)definition;
    irk_expect(parser, '<');
    irk_string name = irk_accept_identifier(parser);
    values[IRK_SPIRV_NAME] = name.size ? irk_string_attribute(parser->module, name).id : 0;
    if (name.size && !irk_accept(parser, ',')) {
        values[IRK_SPIRV_RECURSIVE] = irk_number_value(parser->module, true);
        return irk_expect(parser, '>');
    }
    irk_expect(parser, '(');
    parse_members(parser, values);
    irk_expect(parser, ')');
    if (values[IRK_SPIRV_MEMBERS] && irk_accept(parser, ',')) {
        values[IRK_SPIRV_DECORATIONS] = parse_decorations(parser, true);
    }
    return irk_expect(parser, '>');
}

static bool print_struct(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '<');
    irk_print_string(printer, irk_string_at(printer->module, node, IRK_SPIRV_NAME));
    if (!node->children[IRK_SPIRV_RECURSIVE]) {
        irk_print_text(printer, node->children[IRK_SPIRV_NAME] ? ", (" : "(");
        print_members(printer, node);
        irk_print_char(printer, ')');
        print_decorations(printer, irk_node_child(printer->module, node, IRK_SPIRV_DECORATIONS), ", ");
    }
    irk_print_char(printer, '>');
    return true;
}

static const char *check_struct(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    const irk_node *offsets = irk_node_child(module, node, IRK_SPIRV_OFFSETS);
    for (uint32_t i = 0; i < offsets->number_count; i++) {
        if ((uint64_t)offsets->numbers[i] > UINT32_MAX) {
            return "an offset must fit in 32 bits";
        }
    }
    return offsets->id &&
                   offsets->number_count != irk_node_child(module, node, IRK_SPIRV_MEMBERS)->child_count
               ? "either all members of a struct have an offset, or none"
               : NULL;
}

static bool may_be_part(irk_module *module, const irk_node *type) {
    uint32_t width = irk_type_width(module, (irk_type){type->id});
    switch (type->kind) {
    case IRK_TYPE_FLOAT:
        return true;
    case IRK_TYPE_INTEGER:
        return width == 1 || width == 8 || width == 16 || width == 32 || width == 64;
    case IRK_TYPE_VECTOR:
        return type->number_count == 1 && type->numbers[0] <= MOST_COMPONENTS;
    default:
        return irk_string_is(irk_node_dialect(module, type), "spirv");
    }
}

static bool is_count(const irk_node *number) {
    return !number->id || (number->numbers[0] > 0 && number->numbers[0] <= UINT32_MAX);
}

/* What the types that have one type inside them share. */
static const char *check_parts(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    for (uint32_t i = 0; i < node->child_count; i++) {
        const irk_node *part = irk_node_child(module, node, i);
        if (irk_node_is_type(part) && !may_be_part(module, part)) {
            return "expected a type of spirv, a float, an integer of 1, 8, 16, 32 or 64 bits, or a vector of "
                   "up to 4";
        }
    }
    return is_count(irk_parameter_of(module, node, "length")) &&
                   is_count(irk_parameter_of(module, node, "stride"))
               ? NULL
               : "a length or a stride must be above 0 and fit in 32 bits";
}

static const char *check_matrix(irk_module *module, irk_type type) {
    const irk_node *node = irk_type_node(module, type);
    const irk_node *column = irk_node_child(module, node, ELEMENT);
    int64_t count = irk_number_at(module, node, SIZE);
    return count >= 2 && count <= MOST_COMPONENTS && column->kind == IRK_TYPE_VECTOR &&
                   may_be_part(module, column) && column->numbers[0] >= 2 &&
                   irk_node_child(module, column, 0)->kind == IRK_TYPE_FLOAT
               ? NULL
               : "a matrix has 2 to 4 columns, which are vectors of 2 to 4 floats";
}

static const char *check_cooperative_matrix(irk_module *module, irk_type type) {
    return irk_type_rank(module, type) == 2 && irk_type_element_count(module, type) >= 0
               ? check_parts(module, type)
               : "a cooperative matrix has a number of rows and one of columns";
}

static const char *check_tensor(irk_module *module, irk_type type) {
    bool is_dynamic = irk_type_dimension(module, type, 0) == IRK_DYNAMIC;
    for (uint32_t i = 0; i < irk_type_rank(module, type); i++) {
        int64_t size = irk_type_dimension(module, type, i);
        if (!size || (size == IRK_DYNAMIC) != is_dynamic) {
            return "the sizes of this tensor must all be above 0, or all be '?'";
        }
    }
    return check_parts(module, type);
}

static const char *check_sampled_image(irk_module *module, irk_type type) {
    const irk_node *image = irk_node_child(module, irk_type_node(module, type), 0);
    return irk_node_is(image, "!spirv.image") ? NULL : "expected a !spirv.image";
}

static const irk_entry_hooks entries[] = {
    {"!spirv.arm.tensor", .check_type = check_tensor, IRK_ENTRY_SYNTAX(parse_tensor, print_tensor)},
    {"!spirv.array", .check_type = check_parts, IRK_ENTRY_SYNTAX(parse_array, print_array)},
    {"!spirv.coopmatrix", .check_type = check_cooperative_matrix},
    {"!spirv.image", .check_type = check_parts},
    {"!spirv.matrix", .check_type = check_matrix, IRK_ENTRY_SYNTAX(parse_array, print_array)},
    {"!spirv.ptr", .check_type = check_parts},
    {"!spirv.rtarray", .check_type = check_parts},
    {"!spirv.sampled_image", .check_type = check_sampled_image},
    {"!spirv.struct", .check_type = check_struct, IRK_ENTRY_SYNTAX(parse_struct, print_struct)},
};

const irk_hook_table irk_spirv_entries = {IRK_ENTRY_HOOKS(entries)};
