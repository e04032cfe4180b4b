#include "dialects/acc/device_clauses.h"
#include "ir/entries/parameters.h"

enum {
    /* Lower bounds, upper bounds and steps. */
    BOUND_COUNT = 3,
    /* Names are symbols or strings. */
    NAME_KIND_COUNT = 2,
};

#define DEVICE_CLAUSE(name, roles)                                                                           \
    static void parse_##name(irk_form_reader *reader, irk_directive_arguments arguments) {                   \
        irk_acc_parse_clause(reader, arguments, roles);                                                      \
    }                                                                                                        \
    static bool print_##name(const irk_form_writer *writer, irk_directive_arguments arguments) {             \
        return irk_acc_print_clause(writer, arguments, roles);                                               \
    }

DEVICE_CLAUSE(devices, "k")
DEVICE_CLAUSE(values, "otd")
DEVICE_CLAUSE(optional_values, "otdk")
DEVICE_CLAUSE(groups, "otds")
DEVICE_CLAUSE(waits, "otdsnk")
DEVICE_CLAUSE(gangs, "otadsk")
DEVICE_CLAUSE(routine_gangs, "kvd")

static bool is_memref(irk_module *module, irk_type type) {
    irk_entry_kind kind = irk_type_kind(module, type);
    return kind == IRK_TYPE_MEMREF || kind == IRK_TYPE_UNRANKED_MEMREF;
}

/* These are the types that upstream has as pointers. */
static bool is_pointer(irk_module *module, irk_type type) {
    return is_memref(module, type) || irk_node_is(irk_type_node(module, type), "!llvm.ptr");
}

/* The type of a variable that text leaves out; none for a pointer that does not tell it. */
static irk_type implied_variable_type(irk_module *module, irk_type type) {
    if (is_memref(module, type)) {
        return irk_type_element(module, type);
    }
    return is_pointer(module, type) ? (irk_type){0} : type;
}

/* `varPtr(%a` or `var(%a`. As in MLIR, either will do for any type. */
static void parse_variable(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (!irk_accept_word(parser, "var")) {
        irk_expect_word(parser, "varPtr");
    }
    irk_expect(parser, '(');
    irk_form_add_operand(reader, arguments[0], irk_parse_operand(parser));
}

static bool print_variable(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool has_pointer = is_pointer(writer->module, irk_form_type(writer, arguments[0], 0));
    irk_print_text(writer->printer, has_pointer ? "varPtr(" : "var(");
    irk_form_print_operands(writer, arguments[0]);
    return true;
}

/* `type)`, and then `varType(type)` unless that is implied. */
static void parse_variable_type(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_type type = irk_parse_type(parser);
    irk_type variable = implied_variable_type(parser->module, type);
    irk_form_add_type(reader, arguments[0], type);
    irk_expect(parser, ')');
    if (variable.id ? irk_accept_word(parser, "varType") : irk_expect_word(parser, "varType")) {
        irk_expect(parser, '(');
        variable = irk_parse_type(parser);
        irk_expect(parser, ')');
    }
    irk_form_set_slot(reader, arguments[1], irk_type_attribute(parser->module, variable));
}

static bool print_variable_type(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_module *module = writer->module;
    irk_type variable = irk_attribute_type(module, irk_form_slot(writer, arguments[1]));
    irk_form_print_types(writer, arguments[0]);
    if (!irk_type_equal(module, variable,
                        implied_variable_type(module, irk_form_type(writer, arguments[0], 0)))) {
        irk_print_text(writer->printer, ") varType(");
        irk_print_type(writer->printer, variable);
    }
    irk_print_char(writer->printer, ')');
    return true;
}

/* `accPtr(%a : type)` or `accVar(%a : type)` */
static void parse_device_variable(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    if (!irk_accept_word(parser, "accVar")) {
        irk_expect_word(parser, "accPtr");
    }
    irk_expect(parser, '(');
    irk_parse_typed_operand(reader, arguments);
    irk_expect(parser, ')');
}

static bool print_device_variable(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool has_pointer = is_pointer(writer->module, irk_form_type(writer, arguments[0], 0));
    irk_print_text(writer->printer, has_pointer ? "accPtr(" : "accVar(");
    irk_print_typed_operand(writer, arguments[0], 0);
    irk_print_char(writer->printer, ')');
    return true;
}

static void parse_recipe(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_form_parse_slot(reader, arguments[0]);
}

static bool print_recipe(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_print_slot(writer, arguments[0]);
}

/* `(%a, %b : i32, i64)`; the group and its types are the first two arguments. */
static void parse_typed_list(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_expect(reader->parser, '(');
    irk_form_parse_operands(reader, arguments[0]);
    irk_expect(reader->parser, ':');
    irk_form_parse_types(reader, arguments[1]);
    irk_expect(reader->parser, ')');
}

static void print_typed_list(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_print_char(writer->printer, '(');
    irk_form_print_operands(writer, arguments[0]);
    irk_print_text(writer->printer, " : ");
    irk_form_print_types(writer, arguments[1]);
    irk_print_char(writer->printer, ')');
}

/* Such a list, or nothing if the unit attribute says that the keyword stands alone. */
static void parse_optional_list(irk_form_reader *reader, irk_directive_arguments arguments) {
    if (irk_peek(reader->parser) == '(') {
        parse_typed_list(reader, arguments);
    } else {
        irk_form_set_slot(reader, arguments[2], irk_unit_attribute(reader->parser->module));
    }
}

static bool print_optional_list(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool has_operands = irk_form_count(writer, arguments[0]) != 0;
    if (has_operands) {
        print_typed_list(writer, arguments);
    }
    return has_operands == !irk_form_slot(writer, arguments[2]).id;
}

static void parse_optional_operand(irk_form_reader *reader, irk_directive_arguments arguments) {
    const char *place = reader->parser->at;
    parse_optional_list(reader, arguments);
    if (reader->names[arguments[0]->position].count > 1) {
        irk_parser_error(reader->parser, place, "expected one operand");
    }
}

/* By the value of the attribute, which starts at 1. */
static const char *const constructs[] = {"kernels", "parallel", "serial"};

static void parse_construct(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    for (uint32_t i = 0; i < IRK_COUNT_OF(constructs); i++) {
        if (irk_accept_token(parser, irk_string_of(constructs[i]))) {
            const irk_slot *slot = &reader->format->row->slots[arguments[0]->position];
            irk_form_set_slot(reader, arguments[0],
                              irk_enum_attribute(parser->module, slot->definition, i + 1));
            return;
        }
    }
    irk_parser_expected(parser, "'kernels', 'parallel' or 'serial'");
}

static bool print_construct(const irk_form_writer *writer, irk_directive_arguments arguments) {
    uint64_t value = 0;
    bool fits = irk_attribute_enum(writer->module, irk_form_slot(writer, arguments[0]), &value) &&
                value - 1 < IRK_COUNT_OF(constructs);
    irk_print_text(writer->printer, fits ? constructs[value - 1] : "");
    return fits;
}

/* `@symbol [device], "string"`. The arguments are the symbols, the strings, and the devices of each. */
static void parse_names(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_attribute_vector arrays[2 * NAME_KIND_COUNT] = {0};
    do {
        bool is_string = irk_peek(parser) == '"';
        if (!is_string && irk_peek(parser) != '@') {
            irk_parser_expected(parser, "a symbol or a string");
        }
        irk_gather(parser, &arrays[is_string], irk_parse_attribute(parser));
        irk_gather(parser, &arrays[NAME_KIND_COUNT + is_string], irk_acc_parse_device(parser));
    } while (irk_accept(parser, ','));
    for (uint32_t i = 0; i < IRK_COUNT_OF(arrays); i++) {
        irk_form_set_slot(reader, arguments[i], irk_take_array(parser, &arrays[i]));
    }
}

static bool print_names(const irk_form_writer *writer, irk_directive_arguments arguments) {
    static const irk_entry_kind kinds[NAME_KIND_COUNT] = {IRK_ATTRIBUTE_SYMBOL_REF, IRK_ATTRIBUTE_STRING};
    irk_module *module = writer->module;
    uint32_t printed = 0;
    bool fits = true;
    for (uint32_t kind = 0; kind < NAME_KIND_COUNT && fits; kind++) {
        irk_attribute names = irk_form_slot(writer, arguments[kind]);
        irk_attribute devices = irk_form_slot(writer, arguments[NAME_KIND_COUNT + kind]);
        uint32_t count = irk_attribute_count(module, devices);
        fits = irk_is_array_of(module, names, kinds[kind], count);
        for (uint32_t i = 0; i < count && fits; i++) {
            irk_print_comma(writer->printer, printed++);
            irk_print_attribute(writer->printer, irk_array_element(module, names, i));
            fits = irk_acc_print_device(writer->printer, irk_array_element(module, devices, i));
        }
    }
    return fits && printed;
}

/* `control(%i : index) = (%a : index) to (%b : index) step (%c : index)` or nothing, and the body. */
static void parse_control(irk_form_reader *reader, irk_directive_arguments arguments) {
    static const char *const keywords[BOUND_COUNT] = {"=", "to", "step"};
    irk_parser *parser = reader->parser;
    irk_argument_name_vector *variables = &parser->state->arguments;
    if (irk_accept_word(parser, "control") && irk_expect(parser, '(')) {
        do {
            irk_argument_name variable = irk_parse_argument(parser, true, false);
            (void)irk_parser_push(parser, variables, variable);
        } while (irk_accept(parser, ','));
        irk_expect(parser, ')');
    }
    for (size_t i = 0; i < BOUND_COUNT && variables->count; i++) {
        irk_directive_arguments bounds = arguments + 1 + (2 * i);
        irk_expect_token(parser, irk_string_of(keywords[i]));
        const char *place = parser->at;
        parse_typed_list(reader, bounds);
        if (reader->names[bounds[0]->position].count != variables->count) {
            irk_parser_error(parser, place, "expected %u operands, one for each induction variable",
                             variables->count);
        }
    }
    irk_parse_named_region(parser, arguments[0]->position);
}

static bool print_control(const irk_form_writer *writer, irk_directive_arguments arguments) {
    static const char *const keywords[BOUND_COUNT] = {") = ", " to ", "  step "};
    irk_printer *printer = writer->printer;
    irk_region body = irk_op_region(writer->op, arguments[0]->position);
    uint32_t count = irk_form_count(writer, arguments[1]);
    if (!irk_named_region_fits(body, count) || irk_form_count(writer, arguments[3]) != count ||
        irk_form_count(writer, arguments[5]) != count) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_value variable = irk_block_argument(irk_region_first_block(body), i);
        irk_print_text(printer, i ? ", " : "control(");
        irk_print_value(printer, variable);
        irk_print_text(printer, " : ");
        irk_print_type(printer, irk_value_type(variable));
    }
    for (size_t i = 0; i < BOUND_COUNT && count; i++) {
        irk_print_text(printer, keywords[i]);
        print_typed_list(writer, arguments + 1 + (2 * i));
    }
    irk_print_text(printer, count ? " " : "");
    irk_print_region(printer, body, IRK_OMIT_ENTRY_ARGUMENTS);
    return true;
}

static const irk_directive directives[] = {
    {"AccVar", "ot", .parse = parse_device_variable, .print = print_device_variable},
    {"BindName", "ssss", .parse = parse_names, .print = print_names},
    {"CombinedConstructsLoop", "s", .parse = parse_construct, .print = print_construct},
    {"DeviceTypeArrayAttr", "s", .parse = parse_devices, .print = print_devices},
    {"DeviceTypeOperands", "ots", .parse = parse_values, .print = print_values},
    {"DeviceTypeOperandsWithKeywordOnly", "otss", .parse = parse_optional_values,
     .print = print_optional_values},
    {"DeviceTypeOperandsWithSegment", "otss", .parse = parse_groups, .print = print_groups},
    {"GangClause", "otssss", .parse = parse_gangs, .print = print_gangs},
    {"LoopControl", "rototot", .parse = parse_control, .print = print_control},
    {"NumGangs", "otss", .parse = parse_groups, .print = print_groups},
    {"OperandWithKeywordOnly", "ots", .parse = parse_optional_operand, .print = print_optional_list},
    {"OperandsWithKeywordOnly", "ots", .parse = parse_optional_list, .print = print_optional_list},
    {"RecipeSym", "s", .parse = parse_recipe, .print = print_recipe},
    {"RoutineGangClause", "sss", .parse = parse_routine_gangs, .print = print_routine_gangs},
    {"Var", "o", .parse = parse_variable, .print = print_variable},
    {"VarPtrType", "ts", .parse = parse_variable_type, .print = print_variable_type},
    {"WaitClause", "otssss", .parse = parse_waits, .print = print_waits},
};

const irk_hook_table irk_acc_syntax = {IRK_DIRECTIVES(directives)};
