#include "dialects/spirv/memory_syntax.h"

#include "dialects/spirv/types.h"
#include "ir/text/format/enum.h"
#include "ir/text/format/pieces.h"

/* The slots that say how one pointer is accessed. */
typedef struct {
    const char *flags;
    const char *alignment;
} access_slots;

static const access_slots target_access = {"memory_access", "alignment"};
static const access_slots source_access = {"source_memory_access", "source_alignment"};

typedef struct {
    int64_t storage_class;
    irk_operand_name name;
} pointer_name;

uint64_t irk_spirv_parse_quoted(irk_parser *parser, const irk_entry_definition *attribute) {
    if (!attribute) {
        return irk_parser_out_of_memory(parser);
    }
    if (irk_peek(parser) != '"') {
        irk_parser_error(parser, parser->at, "expected a %s in quotes, such as \"%s\"",
                         attribute->mnemonic.data, irk_sole_enum(attribute)->cases[0].name.data);
    }
    return irk_parse_enum(parser, irk_sole_enum(attribute));
}

static void print_quoted_case(irk_printer *printer, const irk_enum *enumeration, int64_t value) {
    irk_print_char(printer, '"');
    irk_spell_enum(enumeration, (uint64_t)value, false, &printer->out);
    irk_print_char(printer, '"');
}

bool irk_spirv_print_quoted(irk_printer *printer, irk_attribute attribute) {
    const irk_node *node = irk_attribute_node(printer->module, attribute);
    if (node->definition) {
        print_quoted_case(printer, irk_sole_enum(node->definition), irk_number_at(printer->module, node, 0));
    }
    return node->definition != NULL;
}

/* `"Function" %pointer` */
static pointer_name parse_pointer(irk_parser *parser) {
    uint64_t storage_class = irk_spirv_parse_quoted(
        parser, irk_entry_definition_find(parser->context, IRK_LITERAL("#spirv.storage_class")));
    return (pointer_name){(int64_t)storage_class, irk_parse_operand(parser)};
}

static void add_pointer(irk_parser *parser, pointer_name pointer, irk_type pointee) {
    irk_type type = irk_spirv_pointer(parser->module, pointee, pointer.storage_class);
    const char *fault = irk_entry_fault(parser->module, type.id);
    if (fault) {
        irk_parser_error(parser, pointer.name.name.data, "for what this points to, %s", fault);
    }
    irk_add_operand(parser, pointer.name, type);
}

/* False unless the operand points to `pointee`. */
static bool print_pointer(const irk_form_writer *writer, uint32_t operand, irk_type pointee) {
    irk_module *module = writer->module;
    irk_type type = irk_op_operand_type(writer->op, operand);
    const irk_node *node = irk_type_node(module, type);
    if (!pointee.id || !irk_type_equal(module, irk_spirv_pointee(module, type), pointee)) {
        return false;
    }
    irk_print_char(writer->printer, ' ');
    print_quoted_case(writer->printer, node->definition->parameters[1].enumeration,
                      irk_number_at(module, node, 1));
    irk_print_char(writer->printer, ' ');
    irk_print_operands(writer->printer, writer->op, operand, 1);
    return true;
}

static void parse_i32(irk_parser *parser, const char *name) {
    const char *place = parser->at;
    irk_attribute value =
        irk_parse_attribute_of_type(parser, irk_integer_type(parser->module, 32, IRK_SIGNLESS));
    if (irk_attribute_kind(parser->module, value) != IRK_ATTRIBUTE_INTEGER) {
        irk_parser_error(parser, place, "expected an integer");
    }
    irk_set_parsed_attribute(parser, name, value);
}

/* `["Aligned", 4]`, if that is next. */
static void parse_access(irk_parser *parser, access_slots slots) {
    if (!irk_accept(parser, '[')) {
        return;
    }
    const irk_entry_definition *kind =
        irk_entry_definition_find(parser->context, IRK_LITERAL("#spirv.memory_access"));
    uint64_t value = irk_spirv_parse_quoted(parser, kind);
    irk_attribute flags = kind ? irk_enum_attribute(parser->module, kind, value) : (irk_attribute){0};
    irk_set_parsed_attribute(parser, slots.flags, flags);
    if (irk_attribute_has_flag(parser->module, flags, "Aligned") && irk_expect(parser, ',')) {
        parse_i32(parser, slots.alignment);
    }
    irk_expect(parser, ']');
}

static bool print_access(const irk_form_writer *writer, access_slots slots) {
    irk_printer *printer = writer->printer;
    irk_attribute flags = irk_op_attribute(writer->op, slots.flags);
    irk_attribute alignment = irk_op_attribute(writer->op, slots.alignment);
    if (!flags.id) {
        return !alignment.id;
    }
    irk_print_text(printer, " [");
    bool fits = irk_spirv_print_quoted(printer, flags);
    if (alignment.id) {
        irk_print_text(printer, ", ");
        irk_print_attribute_without_type(printer, alignment);
    }
    irk_print_char(printer, ']');
    return fits && irk_attribute_has_flag(writer->module, flags, "Aligned") == (alignment.id != 0);
}

static irk_type parse_colon_type(irk_parser *parser) {
    irk_expect(parser, ':');
    return irk_parse_type(parser);
}

static void print_colon_type(irk_printer *printer, irk_type type) {
    irk_print_text(printer, " : ");
    irk_print_type(printer, type);
}

void irk_spirv_parse_load(irk_parser *parser) {
    pointer_name pointer = parse_pointer(parser);
    parse_access(parser, target_access);
    irk_parse_attributes(parser);
    irk_type type = parse_colon_type(parser);
    add_pointer(parser, pointer, type);
    irk_add_result(parser, type);
}

bool irk_spirv_print_load(const irk_form_writer *writer) {
    irk_type type = irk_op_result_type(writer->op, 0);
    bool fits = print_pointer(writer, 0, type) && print_access(writer, target_access);
    irk_print_attributes_except(writer, " ", "memory_access,alignment");
    print_colon_type(writer->printer, type);
    return fits;
}

/* A write of a block has no slots, and may write a vector through a pointer to its element. */
static bool writes_block(const irk_op_kind *kind) {
    return !irk_op_kind_slot_count(kind);
}

static irk_type stored_type(irk_module *module, const irk_op_kind *kind, irk_type value) {
    return writes_block(kind) && irk_type_kind(module, value) == IRK_TYPE_VECTOR
               ? irk_type_element(module, value)
               : value;
}

void irk_spirv_parse_store(irk_parser *parser) {
    pointer_name pointer = parse_pointer(parser);
    irk_expect(parser, ',');
    irk_operand_name value = irk_parse_operand(parser);
    if (!writes_block(parser->state->kind)) {
        parse_access(parser, target_access);
    }
    irk_type type = parse_colon_type(parser);
    add_pointer(parser, pointer, stored_type(parser->module, parser->state->kind, type));
    irk_add_operand(parser, value, type);
}

bool irk_spirv_print_store(const irk_form_writer *writer) {
    irk_type type = irk_op_operand_type(writer->op, 1);
    bool fits = !irk_op_row_of(writer->op)->attributes.id &&
                print_pointer(writer, 0, stored_type(writer->module, irk_op_kind_of(writer->op), type));
    irk_print_text(writer->printer, ", ");
    irk_print_operands(writer->printer, writer->op, 1, 1);
    fits = fits && print_access(writer, target_access);
    print_colon_type(writer->printer, type);
    return fits;
}

void irk_spirv_parse_copy(irk_parser *parser) {
    pointer_name target = parse_pointer(parser);
    irk_expect(parser, ',');
    pointer_name source = parse_pointer(parser);
    parse_access(parser, target_access);
    if (irk_accept(parser, ',')) {
        parse_access(parser, source_access);
    }
    irk_type type = parse_colon_type(parser);
    irk_parse_attributes(parser);
    add_pointer(parser, target, type);
    add_pointer(parser, source, type);
}

bool irk_spirv_print_copy(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_type type = irk_spirv_pointee(writer->module, irk_op_operand_type(writer->op, 0));
    irk_print_char(printer, ' ');
    bool fits = print_pointer(writer, 0, type);
    irk_print_text(printer, ", ");
    fits = fits && print_pointer(writer, 1, type) && print_access(writer, target_access);
    irk_print_text(printer, ", ");
    if (!fits || !print_access(writer, source_access)) {
        return false;
    }
    print_colon_type(printer, type);
    irk_print_attributes_except(writer, " ", "memory_access,alignment,source_memory_access,source_alignment");
    return true;
}

/* `@name initializer(@other) bind(0, 1) {...} : type`, or with `built_in("Name")` for `bind`. */
void irk_spirv_parse_global(irk_parser *parser) {
    irk_module *module = parser->module;
    irk_set_parsed_attribute(parser, "sym_name", irk_string_attribute(module, irk_parse_symbol_name(parser)));
    if (irk_accept_word(parser, "initializer") && irk_expect(parser, '(')) {
        irk_set_parsed_attribute(parser, "initializer",
                                 irk_symbol_ref_attribute(module, irk_parse_symbol_name(parser)));
        irk_expect(parser, ')');
    }
    if (irk_accept_word(parser, "bind") && irk_expect(parser, '(')) {
        parse_i32(parser, "descriptor_set");
        irk_expect(parser, ',');
        parse_i32(parser, "binding");
        irk_expect(parser, ')');
    } else if (irk_accept_word(parser, "built_in") && irk_expect(parser, '(')) {
        irk_set_parsed_attribute(parser, "built_in", irk_string_attribute(module, irk_parse_string(parser)));
        irk_expect(parser, ')');
    }
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    const char *place = parser->at;
    irk_type type = irk_parse_type(parser);
    if (!irk_spirv_pointee(module, type).id) {
        irk_parser_error(parser, place, "expected a !spirv.ptr");
    }
    irk_set_parsed_attribute(parser, "type", irk_type_attribute(module, type));
}

static void print_clause(irk_printer *printer, const char *start, irk_attribute value, const char *end) {
    if (value.id) {
        irk_print_text(printer, start);
        irk_print_attribute_without_type(printer, value);
        irk_print_text(printer, end);
    }
}

bool irk_spirv_print_global(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_module *module = writer->module;
    irk_op op = writer->op;
    irk_type type = irk_attribute_type(module, irk_op_attribute(op, "type"));
    irk_attribute initializer = irk_op_attribute(op, "initializer");
    irk_attribute set = irk_op_attribute(op, "descriptor_set");
    irk_attribute binding = irk_op_attribute(op, "binding");
    irk_print_char(printer, ' ');
    irk_print_symbol_name(printer, irk_attribute_string(module, irk_op_attribute(op, "sym_name")));
    print_clause(printer, " initializer(", initializer, ")");
    if (set.id && binding.id) {
        print_clause(printer, " bind(", set, ", ");
        print_clause(printer, "", binding, ")");
        irk_print_attributes_except(writer, " ", "sym_name,type,initializer,descriptor_set,binding");
    } else {
        print_clause(printer, " built_in(", irk_op_attribute(op, "built_in"), ")");
        irk_print_attributes_except(writer, " ", "sym_name,type,initializer,built_in");
    }
    print_colon_type(printer, type);
    return irk_spirv_pointee(module, type).id && irk_attribute_node(module, initializer)->child_count <= 1;
}
