/* The types and attributes of llvm whose syntax no format can express. */
#include "ir/text/entry_syntax.h"
#include "ir/text/format/enum.h"

enum {
    RETURN_TYPE,
    PARAMS,
    VAR_ARG
};
enum {
    NAME,
    BODY,
    IDENTIFIED,
    PACKED,
    OPAQUE,
    RECURSIVE
};
enum {
    OPCODE,
    ARGUMENTS
};

enum {
    /* The one operation whose second argument is an encoding. */
    DWARF_CONVERT = 0x1001,
};

static irk_entry flag(irk_parser *parser, bool is_set) {
    return irk_number_value(parser->module, is_set);
}

/* `<void (i32, ...)>` */
static bool parse_function(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '<');
    values[RETURN_TYPE] = irk_parse_parameter(parser, definition, RETURN_TYPE);
    irk_expect(parser, '(');
    values[PARAMS] = irk_parse_parameter(parser, definition, PARAMS);
    bool is_variadic = values[PARAMS] ? irk_accept(parser, ',') && irk_expect_word(parser, "...")
                                      : irk_accept_word(parser, "...");
    values[VAR_ARG] = flag(parser, is_variadic);
    return irk_expect(parser, ')') && irk_expect(parser, '>');
}

static bool print_function(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '<');
    irk_print_parameter(printer, node, RETURN_TYPE);
    irk_print_text(printer, " (");
    irk_print_parameter(printer, node, PARAMS);
    if (irk_number_at(printer->module, node, VAR_ARG)) {
        irk_print_text(printer, node->children[PARAMS] ? ", ..." : "...");
    }
    irk_print_text(printer, ")>");
    return true;
}

/* `<"name", packed (i32, f32)>`, `<(i32)>`, `<"name", opaque>` or `<"name">` */
static bool parse_struct(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '<');
    if (irk_peek(parser) == '"') {
        values[NAME] = irk_parse_parameter(parser, definition, NAME);
        values[IDENTIFIED] = flag(parser, true);
        bool has_body = irk_accept(parser, ',');
        if (!has_body || irk_accept_word(parser, "opaque")) {
            values[has_body ? OPAQUE : RECURSIVE] = flag(parser, true);
            return irk_expect(parser, '>');
        }
    }
    values[PACKED] = flag(parser, irk_accept_word(parser, "packed"));
    irk_expect(parser, '(');
    values[BODY] = irk_parse_parameter(parser, definition, BODY);
    return irk_expect(parser, ')') && irk_expect(parser, '>');
}

static bool print_struct(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '<');
    if (node->children[IDENTIFIED]) {
        irk_print_parameter(printer, node, NAME);
        irk_print_text(printer, node->children[RECURSIVE] ? "" : ", ");
    }
    if (node->children[OPAQUE]) {
        irk_print_text(printer, "opaque");
    } else if (!node->children[RECURSIVE]) {
        irk_print_text(printer, node->children[PACKED] ? "packed (" : "(");
        irk_print_parameter(printer, node, BODY);
        irk_print_char(printer, ')');
    }
    irk_print_char(printer, '>');
    return true;
}

static const irk_enum *dwarf_encodings(irk_context *context) {
    const irk_entry_definition *basic =
        irk_entry_definition_find(context, IRK_LITERAL("#llvm.di_basic_type"));
    return basic ? basic->parameters[irk_parameter_find(basic, IRK_LITERAL("encoding"))].enumeration : NULL;
}

/* `DW_OP_LLVM_convert(32, DW_ATE_signed)` */
static bool parse_operation(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    const irk_enum *encodings = dwarf_encodings(parser->context);
    irk_number_vector arguments = {0};
    values[OPCODE] = irk_parse_parameter(parser, definition, OPCODE);
    if (encodings && irk_accept(parser, '(')) {
        do {
            int64_t argument = irk_at_enum(parser, encodings) ? (int64_t)irk_parse_enum(parser, encodings)
                                                              : irk_parse_integer(parser);
            (void)irk_parser_push(parser, &arguments, argument);
        } while (irk_accept(parser, ','));
        irk_expect(parser, ')');
    }
    values[ARGUMENTS] = irk_numbers_value(parser->module, arguments.items, arguments.count);
    irk_vector_free(parser->context, &arguments);
    return true;
}

static bool print_operation(irk_printer *printer, const irk_node *node) {
    const irk_node *arguments = irk_node_child(printer->module, node, ARGUMENTS);
    bool is_spelled = irk_print_parameter(printer, node, OPCODE);
    if (!arguments->id) {
        return is_spelled;
    }
    bool converts =
        irk_number_at(printer->module, node, OPCODE) == DWARF_CONVERT && arguments->number_count == 2;
    const irk_enum *encodings = converts ? dwarf_encodings(printer->module->context) : NULL;
    irk_print_char(printer, '(');
    if (encodings && irk_enum_holds(encodings, (uint64_t)arguments->numbers[1])) {
        irk_print_integer(printer, arguments->numbers[0]);
        irk_print_text(printer, ", ");
        irk_spell_enum(encodings, (uint64_t)arguments->numbers[1], false, &printer->out);
    } else {
        irk_print_parameter(printer, node, ARGUMENTS);
    }
    irk_print_char(printer, ')');
    return is_spelled;
}

static const irk_entry_hooks entries[] = {
    {"!llvm.func", IRK_ENTRY_SYNTAX(parse_function, print_function)},
    {"!llvm.struct", IRK_ENTRY_SYNTAX(parse_struct, print_struct)},
    {"#llvm.di_expression_elem", IRK_ENTRY_SYNTAX(parse_operation, print_operation)},
};

const irk_hook_table irk_llvm_entries = {IRK_ENTRY_HOOKS(entries)};
