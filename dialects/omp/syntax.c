#include "dialects/omp/syntax.h"

#include "ir/entries/parameters.h"

#define DEPENDENCE "#omp.clause_task_depend"
#define CHUNKED_SCHEDULES "static,dynamic,guided"

enum {
    MOST_ITEM_PARTS = 4,
};

/* One part of an item in a list. */
typedef union {
    irk_operand_name operand;
    irk_type type;
    irk_attribute attribute;
} item_part;

typedef IRK_VECTOR(item_part) item_part_vector;

static item_part parse_part(irk_parser *parser, const irk_element *argument, const char *cases) {
    if (argument->kind == IRK_ELEMENT_OPERAND) {
        return (item_part){.operand = irk_parse_operand(parser)};
    }
    if (argument->kind == IRK_ELEMENT_TYPE) {
        return (item_part){.type = irk_parse_type(parser)};
    }
    if (cases) {
        return (item_part){.attribute = irk_parse_case(parser, cases)};
    }
    return (item_part){.attribute = irk_parse_attribute(parser)};
}

static void add_parts(irk_form_reader *reader, const irk_element *argument, item_part_vector *parts) {
    irk_attribute_vector attributes = {0};
    for (uint32_t i = 0; i < parts->count; i++) {
        if (argument->kind == IRK_ELEMENT_OPERAND) {
            irk_form_add_operand(reader, argument, parts->items[i].operand);
        } else if (argument->kind == IRK_ELEMENT_TYPE) {
            irk_form_add_type(reader, argument, parts->items[i].type);
        } else {
            irk_gather(reader->parser, &attributes, parts->items[i].attribute);
        }
    }
    if (argument->kind == IRK_ELEMENT_SLOT) {
        irk_form_set_slot(reader, argument, irk_take_array(reader->parser, &attributes));
    }
    irk_vector_free(reader->parser->context, parts);
}

/* Items with commas between them. In `pattern`, a digit stands for an element of that argument, and any other
 * word for itself. Unless `cases` is NULL, the elements of an array are the cases of that attribute. */
static void parse_items(irk_form_reader *reader, irk_directive_arguments arguments, const char *pattern,
                        const char *cases) {
    irk_parser *parser = reader->parser;
    item_part_vector parts[MOST_ITEM_PARTS] = {0};
    do {
        for (irk_string rest = irk_string_of(pattern); rest.size;) {
            irk_string word = irk_string_split(&rest, ' ');
            uint32_t position = (uint32_t)(word.data[0] - '0');
            if (position < MOST_ITEM_PARTS) {
                item_part part = parse_part(parser, arguments[position], cases);
                (void)irk_parser_push(parser, &parts[position], part);
            } else {
                irk_expect_token(parser, word);
            }
        }
    } while (irk_accept(parser, ','));
    uint32_t position = 0;
    for (const irk_element *argument = arguments[0]; argument; argument = argument->next) {
        add_parts(reader, argument, &parts[position++]);
    }
}

static bool print_part(const irk_form_writer *writer, const irk_element *argument, uint32_t item,
                       const char *cases) {
    if (argument->kind == IRK_ELEMENT_OPERAND) {
        irk_print_value(writer->printer, irk_form_value(writer, argument, item));
    } else if (argument->kind == IRK_ELEMENT_TYPE) {
        irk_print_type(writer->printer, irk_form_type(writer, argument, item));
    } else {
        irk_attribute element = irk_array_element(writer->module, irk_form_slot(writer, argument), item);
        if (cases) {
            return irk_print_case(writer->printer, cases, element);
        }
        irk_print_attribute(writer->printer, element);
    }
    return true;
}

static bool print_items(const irk_form_writer *writer, irk_directive_arguments arguments, const char *pattern,
                        const char *cases) {
    uint32_t count = irk_form_count(writer, arguments[0]);
    bool fits = count != 0;
    for (const irk_element *argument = arguments[0]; argument; argument = argument->next) {
        fits &= count == (argument->kind == IRK_ELEMENT_SLOT
                              ? irk_attribute_count(writer->module, irk_form_slot(writer, argument))
                              : irk_form_count(writer, argument));
    }
    for (uint32_t item = 0; item < count && fits; item++) {
        irk_print_comma(writer->printer, item);
        for (const char *at = pattern; *at; at++) {
            uint32_t position = (uint32_t)(*at - '0');
            if (position < MOST_ITEM_PARTS) {
                fits &= print_part(writer, arguments[position], item, cases);
            } else {
                irk_print_char(writer->printer, *at);
            }
        }
    }
    return fits;
}

#define ITEM_LIST(name, pattern, cases)                                                                      \
    static void parse_##name(irk_form_reader *reader, irk_directive_arguments arguments) {                   \
        parse_items(reader, arguments, pattern, cases);                                                      \
    }                                                                                                        \
    static bool print_##name(const irk_form_writer *writer, irk_directive_arguments arguments) {             \
        return print_items(writer, arguments, pattern, cases);                                               \
    }

ITEM_LIST(allocations, "2 : 3 -> 0 : 1", NULL)
ITEM_LIST(alignments, "0 : 1 -> 2", NULL)
ITEM_LIST(copies, "0 -> 2 : 1", NULL)
ITEM_LIST(dependences, "2 -> 0 : 1", DEPENDENCE)
ITEM_LIST(strides, "0 = 2 : 1", NULL)

/* Tables of these are in the order of printing, and end with one that has no keyword. */
typedef struct {
    const char *keyword;
    uint64_t bits;
} flag;

static const flag hints[] = {
    {"uncontended", 1}, {"contended", 2}, {"nonspeculative", 4}, {"speculative", 8}, {"none", 0}, {0},
};

/* The last three are what earlier releases called the lack of a direction. */
static const flag map_flags[] = {
    {"always", 0x8},
    {"implicit", 0x100},
    {"ompx_hold", 0x800},
    {"close", 0x200},
    {"present", 0x400},
    {"tofrom", 0x6},
    {"to", 0x2},
    {"from", 0x4},
    {"delete", 0x10},
    {"return_param", 0x20},
    {"storage", 0x1},
    {"private", 0x40},
    {"literal", 0x80},
    {"attach", 0x1000},
    {"attach_always", 0x2000},
    {"attach_none", 0x4000},
    {"attach_auto", 0x8000},
    {"ref_ptr", 0x10000},
    {"ref_ptee", 0x20000},
    {"ref_ptr_ptee", 0x40000},
    {"is_device_ptr", 0x80000},
    {"none", 0},
    {"alloc", 0},
    {"release", 0},
    {"exit_release_or_enter_alloc", 0},
    {0},
};

static uint64_t parse_flags(irk_parser *parser, const flag *flags, const char *expected) {
    uint64_t bits = 0;
    do {
        const flag *found = flags;
        while (found->keyword && !irk_accept_token(parser, irk_string_of(found->keyword))) {
            found++;
        }
        bits |= found->keyword ? found->bits : irk_parser_expected(parser, expected);
    } while (irk_accept(parser, ','));
    return bits;
}

static bool print_flags(irk_printer *printer, const flag *flags, uint64_t bits) {
    irk_print_text(printer, bits ? "" : "none");
    for (uint32_t count = 0; flags->bits; flags++) {
        if ((bits & flags->bits) == flags->bits) {
            irk_print_comma(printer, count++);
            irk_print_text(printer, flags->keyword);
            bits &= ~flags->bits;
        }
    }
    return !bits;
}

static irk_attribute i64_attribute(irk_module *module, int64_t value) {
    return irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), value);
}

static void parse_hints(irk_form_reader *reader, irk_directive_arguments arguments) {
    uint64_t bits = parse_flags(reader->parser, hints, "a hint such as 'contended'");
    irk_form_set_slot(reader, arguments[0], i64_attribute(reader->parser->module, (int64_t)bits));
}

static bool print_hints(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return print_flags(writer->printer, hints,
                       (uint64_t)irk_attribute_integer(writer->module, irk_form_slot(writer, arguments[0])));
}

static void set_case(irk_form_reader *reader, const irk_element *slot, uint64_t value) {
    const irk_entry_definition *definition = reader->format->row->slots[slot->position].definition;
    irk_form_set_slot(reader, slot, irk_enum_attribute(reader->parser->module, definition, value));
}

static void parse_map_flags(irk_form_reader *reader, irk_directive_arguments arguments) {
    set_case(reader, arguments[0], parse_flags(reader->parser, map_flags, "a map type such as 'tofrom'"));
}

static bool print_map_flags(const irk_form_writer *writer, irk_directive_arguments arguments) {
    uint64_t bits = 0;
    return irk_attribute_enum(writer->module, irk_form_slot(writer, arguments[0]), &bits) &&
           print_flags(writer->printer, map_flags, bits);
}

/* `[0], [1, 2]` */
static void parse_members(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_attribute_vector members = {0};
    do {
        irk_attribute_vector indices = {0};
        irk_expect(parser, '[');
        do {
            irk_gather(parser, &indices, i64_attribute(parser->module, irk_parse_integer(parser)));
        } while (irk_accept(parser, ','));
        irk_expect(parser, ']');
        irk_gather(parser, &members, irk_take_array(parser, &indices));
    } while (irk_accept(parser, ','));
    irk_form_set_slot(reader, arguments[0], irk_take_array(parser, &members));
}

static bool print_members(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_module *module = writer->module;
    irk_attribute members = irk_form_slot(writer, arguments[0]);
    bool fits = irk_attribute_count(module, members) != 0;
    for (uint32_t i = 0; i < irk_attribute_count(module, members) && fits; i++) {
        irk_attribute indices = irk_array_element(module, members, i);
        uint32_t count = irk_attribute_count(module, indices);
        fits = count && irk_is_array_of(module, indices, IRK_ATTRIBUTE_INTEGER, count);
        for (uint32_t j = 0; j < count && fits; j++) {
            irk_type type = irk_attribute_type(module, irk_array_element(module, indices, j));
            fits = irk_type_is_integer(module, type, 64);
        }
        irk_print_comma(writer->printer, i);
        irk_print_attribute(writer->printer, indices);
    }
    return fits;
}

/* `reproducible:concurrent`; the modifier is optional. */
static void parse_order(irk_form_reader *reader, irk_directive_arguments arguments) {
    if (!irk_string_is(irk_peek_identifier(reader->parser), "concurrent")) {
        irk_parse_case_slot(reader, arguments + 1);
        irk_expect(reader->parser, ':');
    }
    irk_parse_case_slot(reader, arguments);
}

/* A case and a mark, or nothing if the slot is unset. */
static bool print_modifier(const irk_form_writer *writer, irk_directive_arguments slot, const char *mark) {
    if (!irk_form_slot(writer, *slot).id) {
        return true;
    }
    bool fits = irk_print_case_slot(writer, slot);
    irk_print_text(writer->printer, mark);
    return fits;
}

static bool print_order(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return print_modifier(writer, arguments + 1, ":") && irk_print_case_slot(writer, arguments);
}

/* `strict, %size: i32`; the modifier is optional. */
static void parse_granularity(irk_form_reader *reader, irk_directive_arguments arguments) {
    if (irk_peek(reader->parser) != '%') {
        irk_parse_case_slot(reader, arguments);
        irk_expect(reader->parser, ',');
    }
    irk_parse_typed_operand(reader, arguments + 1);
}

static bool print_granularity(const irk_form_writer *writer, irk_directive_arguments arguments) {
    bool fits = print_modifier(writer, arguments, ", ");
    irk_form_print_operands(writer, arguments[1]);
    irk_print_text(writer->printer, ": ");
    irk_form_print_types(writer, arguments[2]);
    return fits && irk_form_count(writer, arguments[1]);
}

static bool has_case(irk_module *module, irk_attribute attribute, const char *cases) {
    return irk_name_list_has(cases, irk_attribute_case(module, attribute));
}

/* `static = %chunk : i32, monotonic, simd`; all but the kind is optional. */
static void parse_schedule(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_parse_case_slot(reader, arguments);
    if (has_case(parser->module, parser->state->slots[arguments[0]->position], CHUNKED_SCHEDULES) &&
        irk_accept(parser, '=')) {
        irk_parse_typed_operand(reader, arguments + 3);
    }
    if (!irk_accept(parser, ',')) {
        return;
    }
    bool is_simd = irk_accept_word(parser, "simd");
    if (is_simd) {
        set_case(reader, arguments[1], 0);
    } else {
        irk_parse_case_slot(reader, arguments + 1);
    }
    if (is_simd || (irk_accept(parser, ',') && irk_expect_word(parser, "simd"))) {
        irk_form_set_slot(reader, arguments[2], irk_unit_attribute(parser->module));
    }
}

static bool print_schedule(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_printer *printer = writer->printer;
    irk_attribute modifier = irk_form_slot(writer, arguments[1]);
    bool fits = irk_print_case_slot(writer, arguments) && !has_case(writer->module, modifier, "simd");
    if (irk_form_count(writer, arguments[3])) {
        irk_print_text(printer, " = ");
        irk_print_typed_operand(writer, arguments[3], 0);
        fits &= has_case(writer->module, irk_form_slot(writer, arguments[0]), CHUNKED_SCHEDULES);
    }
    irk_print_text(printer, modifier.id ? ", " : "");
    fits &= print_modifier(writer, arguments + 1, "");
    irk_print_text(printer, irk_form_slot(writer, arguments[2]).id ? ", simd" : "");
    return fits;
}

static void parse_list(irk_form_reader *reader, const irk_element *operands) {
    irk_expect(reader->parser, '(');
    irk_form_parse_operands(reader, operands);
    irk_expect(reader->parser, ')');
}

static void print_list(const irk_form_writer *writer, const char *before, const irk_element *operands) {
    irk_buffer_format(&writer->printer->out, "%s(", before);
    irk_form_print_operands(writer, operands);
    irk_print_char(writer->printer, ')');
}

/* `(%generated) <- (%consumed)`; the first list is optional. */
static void parse_handles(irk_form_reader *reader, irk_directive_arguments arguments) {
    if (irk_peek(reader->parser) == '(') {
        parse_list(reader, arguments[0]);
    }
    irk_expect(reader->parser, '<');
    irk_expect(reader->parser, '-');
    parse_list(reader, arguments[1]);
}

static bool print_handles(const irk_form_writer *writer, irk_directive_arguments arguments) {
    if (irk_form_count(writer, arguments[0])) {
        print_list(writer, "", arguments[0]);
    }
    print_list(writer, " <- ", arguments[1]);
    return true;
}

/* `-> ()` may say that no loop is generated. */
static void parse_no_loops(irk_form_reader *reader, irk_directive_arguments arguments) {
    (void)arguments;
    if (irk_accept_word(reader->parser, "->") && irk_expect(reader->parser, '(')) {
        irk_expect(reader->parser, ')');
    }
}

static bool print_no_loops(const irk_form_writer *writer, irk_directive_arguments arguments) {
    (void)writer;
    (void)arguments;
    return true;
}

/* Operands of the type index, which the row does not fix. */
static void parse_indices(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_form_parse_operands(reader, arguments[0]);
    for (uint32_t i = 0; i < reader->names[arguments[0]->position].count; i++) {
        irk_form_add_type(reader, arguments[1], irk_index_type(reader->parser->module));
    }
}

static bool print_indices(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_form_print_operands(writer, arguments[0]);
    return irk_form_has_type(writer, arguments[0], irk_index_type(writer->module));
}

/* `%i : i32 in range(%count) {...}` */
static void parse_range(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_argument_name variable = irk_parse_argument(parser, true, false);
    irk_form_add_type(reader, arguments[1], variable.type);
    irk_expect_word(parser, "in");
    irk_expect_word(parser, "range");
    irk_expect(parser, '(');
    irk_form_add_operand(reader, arguments[0], irk_parse_operand(parser));
    irk_expect(parser, ')');
    irk_form_parse_region(parser, arguments[2]->position, &variable, 1);
}

static bool print_range(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_region body = irk_op_region(writer->op, arguments[2]->position);
    irk_block entry = irk_region_first_block(body);
    if (!irk_named_region_fits(body, 1) ||
        !irk_argument_has_type(entry, 0, irk_form_type(writer, arguments[0], 0))) {
        return false;
    }
    irk_print_value(writer->printer, irk_block_argument(entry, 0));
    irk_print_text(writer->printer, " : ");
    irk_form_print_types(writer, arguments[1]);
    print_list(writer, " in range", arguments[0]);
    irk_print_char(writer->printer, ' ');
    irk_print_region(writer->printer, body, IRK_OMIT_ENTRY_ARGUMENTS);
    return true;
}

static void expect_one_each(irk_form_reader *reader, const irk_element *operands) {
    const irk_op_state *state = reader->parser->state;
    if (reader->names[operands->position].count != state->arguments.count) {
        irk_parser_error(reader->parser, state->place,
                         "expected %u operands in '%.*s', one for each induction variable",
                         state->arguments.count, IRK_SPELL(operands->text));
    }
}

/* `(%i, %j) : i32 = (%a, %b) to (%c, %d)` */
static void parse_bounds(irk_form_reader *reader, irk_directive_arguments arguments) {
    irk_parser *parser = reader->parser;
    irk_argument_name_vector *variables = &parser->state->arguments;
    irk_expect(parser, '(');
    do {
        irk_parse_variable(parser, (irk_type){0});
    } while (irk_accept(parser, ','));
    irk_expect(parser, ')');
    irk_expect(parser, ':');
    irk_type type = irk_parse_type(parser);
    for (uint32_t i = 0; i < variables->count; i++) {
        variables->items[i].type = type;
        irk_form_add_type(reader, arguments[1], type);
    }
    irk_expect(parser, '=');
    parse_list(reader, arguments[0]);
    expect_one_each(reader, arguments[0]);
    irk_expect_word(parser, "to");
    parse_list(reader, arguments[2]);
    expect_one_each(reader, arguments[2]);
}

static bool print_bounds(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_block entry = irk_op_entry_block(writer->op, 0);
    irk_span bounds = writer->groups[arguments[0]->position];
    irk_type type = irk_form_type(writer, arguments[0], 0);
    if (!bounds.count || irk_form_count(writer, arguments[2]) != bounds.count ||
        !irk_form_has_type(writer, arguments[0], type) ||
        !irk_arguments_are_like(entry, 0, writer->op, bounds)) {
        return false;
    }
    for (uint32_t i = 0; i < bounds.count; i++) {
        irk_print_text(writer->printer, i ? ", " : "(");
        irk_print_value(writer->printer, irk_block_argument(entry, i));
    }
    irk_print_text(writer->printer, ") : ");
    irk_print_type(writer->printer, type);
    print_list(writer, " = ", arguments[0]);
    print_list(writer, " to ", arguments[2]);
    return true;
}

/* As in MLIR, 1 leaves the slot unset. */
static void parse_collapse(irk_form_reader *reader, irk_directive_arguments arguments) {
    int64_t count = irk_parse_integer(reader->parser);
    if (count != 1) {
        irk_form_set_slot(reader, arguments[0], i64_attribute(reader->parser->module, count));
    }
}

static bool print_collapse(const irk_form_writer *writer, irk_directive_arguments arguments) {
    return irk_form_print_slot(writer, arguments[0]);
}

/* The region behind those bounds. The other argument is the steps. */
static void parse_loop_body(irk_form_reader *reader, irk_directive_arguments arguments) {
    expect_one_each(reader, arguments[1]);
    irk_parse_named_region(reader->parser, arguments[0]->position);
}

static bool print_loop_body(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_region body = irk_op_region(writer->op, arguments[0]->position);
    if (!irk_named_region_fits(body, irk_form_count(writer, arguments[1]))) {
        return false;
    }
    irk_print_region(writer->printer, body, IRK_OMIT_ENTRY_ARGUMENTS);
    return true;
}

static const irk_op_hooks forms[] = {
    {"new_cli", .name_results = irk_omp_name_handle},
};

#define CASE "s", .parse = irk_parse_case_slot, .print = irk_print_case_slot
#define REGION .parse = irk_omp_parse_region, .print = irk_omp_print_region

static const irk_directive directives[] = {
    {"AlignedClause", "ots", .parse = parse_alignments, .print = print_alignments},
    {"AllocateAndAllocator", "otot", .parse = parse_allocations, .print = print_allocations},
    {"Bounds", "oto", .parse = parse_bounds, .print = print_bounds},
    {"CaptureType", CASE},
    {"ClauseAttr", CASE},
    {"Collapse", "s", .parse = parse_collapse, .print = print_collapse},
    {"Copyprivate", "ots", .parse = parse_copies, .print = print_copies},
    {"DependVarList", "ots", .parse = parse_dependences, .print = print_dependences},
    {"GrainsizeClause", "sot", .parse = parse_granularity, .print = print_granularity},
    {"InReductionPrivateReductionRegion", "rotssotsssotss", REGION},
    {"InReductionPrivateRegion", "rotssotss", REGION},
    {"Indices", "ot", .parse = parse_indices, .print = print_indices},
    {"LinearClause", "oto", .parse = parse_strides, .print = print_strides},
    {"LoopBody", "ro", .parse = parse_loop_body, .print = print_loop_body},
    {"LoopTransformClis", "oo", .parse = parse_handles, .print = print_handles},
    {"MapClause", "s", .parse = parse_map_flags, .print = print_map_flags},
    {"MembersIndex", "s", .parse = parse_members, .print = print_members},
    {"NoLoops", "o", .parse = parse_no_loops, .print = print_no_loops},
    {"NumTasksClause", "sot", .parse = parse_granularity, .print = print_granularity},
    {"OrderClause", "ss", .parse = parse_order, .print = print_order},
    {"PrivateReductionRegion", "rotsssotss", REGION},
    {"PrivateRegion", "rotss", REGION},
    {"Range", "otr", .parse = parse_range, .print = print_range, .name_arguments = irk_omp_name_variable},
    {"ScheduleClause", "sssot", .parse = parse_schedule, .print = print_schedule},
    {"SynchronizationHint", "s", .parse = parse_hints, .print = print_hints},
    {"TargetOpRegion", "rotototssototsss", REGION},
    {"TaskReductionRegion", "rotss", REGION},
    {"UseDeviceAddrUseDevicePtrRegion", "rotot", REGION},
};

const irk_hook_table irk_omp_syntax = {IRK_OP_HOOKS(forms), IRK_DIRECTIVES(directives)};
