#include "dialects/gpu/kernel_syntax.h"

#include "ir/entries/spelling.h"
#include "ir/ops/slots.h"
#include "ir/text/format/function.h"
#include "ir/text/format/pieces.h"

#define TOKEN_TYPE "!gpu.async.token"
#define WORKGROUP_COUNT "workgroup_attributions"
#define FUNCTION_PARTS                                                                                       \
    "sym_name,function_type,arg_attrs,res_attrs,workgroup_attrib_attrs,private_attrib_"                      \
    "attrs," WORKGROUP_COUNT

enum {
    AXIS_COUNT = 3,
    /* The arguments of a launch's body that come before its memory. */
    GRID_ARGUMENT_COUNT = 12,
    CLUSTER_ARGUMENT_COUNT = 18,
    /* The operand groups of a launch: the dependencies, nine sizes, and the size of shared memory. */
    SHARED_MEMORY_GROUP = 10,
};

/* A level of the launch grid, in the order of the text. Each has three ids, three sizes and three operands.
 */
typedef struct {
    const char *keyword;
    uint32_t first_id;   /* Among the body's arguments. */
    uint32_t first_size; /* Likewise. */
    uint32_t first_group;
} grid_level;

static const grid_level levels[] = {
    {"clusters", 12, 15, 7},
    {"blocks", 0, 6, 1},
    {"threads", 3, 9, 4},
};

static const char *const launch_symbols[] = {"module", "function"};

static bool has_slot(const irk_op_kind *kind, const char *name) {
    return irk_slot_find(kind, irk_string_of(name)) != IRK_NO_SLOT;
}

static const char *kernel_mark(const irk_op_kind *kind) {
    return has_slot(kind, "kernel") ? "kernel" : "gpu.kernel";
}

/* Before release 19 a launch has no clusters, and before 17 no memory of its own. */
static bool may_have_clusters(const irk_op_kind *launch) {
    return launch->definition->operands.count > SHARED_MEMORY_GROUP;
}

static bool may_have_memory(const irk_op_kind *launch) {
    return !(launch->definition->releases & IRK_RELEASE(IRK_OLDEST_RELEASE));
}

irk_type irk_gpu_parse_async(irk_parser *parser) {
    const char *place = parser->at;
    bool has_token = irk_accept_word(parser, "async");
    if (has_token && !parser->state->named_results) {
        irk_parser_error(parser, place, "an op that is 'async' must name its token");
    }
    if (irk_peek(parser) == '[') {
        irk_parse_operand_list(parser, '[', ']');
    }
    return has_token ? irk_type_of_text(parser->module, TOKEN_TYPE) : (irk_type){0};
}

void irk_gpu_print_async(const irk_form_writer *writer, bool has_token, irk_span dependencies) {
    irk_print_text(writer->printer, has_token ? "async" : "");
    if (dependencies.count) {
        irk_print_text(writer->printer, has_token ? " [" : "[");
        irk_print_operands(writer->printer, writer->op, dependencies.start, dependencies.count);
        irk_print_char(writer->printer, ']');
    }
}

/* `keyword(%memory : type, ...)`, if that is next. Appends to the state's arguments, and returns the run. */
static irk_span parse_memory(irk_parser *parser, const char *keyword, bool may_have_attributes) {
    irk_argument_name_vector *arguments = &parser->state->arguments;
    uint32_t start = arguments->count;
    if (irk_accept_token(parser, irk_string_of(keyword)) && irk_expect(parser, '(')) {
        for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
            irk_argument_name argument = irk_parse_argument(parser, true, may_have_attributes);
            (void)irk_parser_push(parser, arguments, argument);
        }
        irk_expect(parser, ')');
    }
    return (irk_span){start, arguments->count - start};
}

static void parse_all_memory(irk_parser *parser, bool may_have_attributes) {
    irk_module *module = parser->module;
    irk_span shared = parse_memory(parser, "workgroup", may_have_attributes);
    irk_set_argument_attributes(parser, "workgroup_attrib_attrs", shared);
    irk_set_argument_attributes(parser, "private_attrib_attrs",
                                parse_memory(parser, "private", may_have_attributes));
    irk_type count_type = irk_integer_type(module, 64, IRK_SIGNLESS);
    /* As a slot, which it is from release 23 on, the count is unset if it is 0. */
    if (shared.count || !has_slot(parser->state->kind, WORKGROUP_COUNT)) {
        irk_set_parsed_attribute(parser, WORKGROUP_COUNT,
                                 irk_integer_attribute(module, count_type, shared.count));
    }
}

/* Divides the body's arguments from `first` on into workgroup and private memory. */
static bool locate_memory(irk_op op, uint32_t first, irk_span *shared, irk_span *own) {
    uint32_t total = irk_block_argument_count(irk_op_entry_block(op, 0));
    int64_t count = irk_op_integer(op, WORKGROUP_COUNT, 0);
    if (total < first || count < 0 || count > total - first) {
        return false;
    }
    *shared = (irk_span){first, (uint32_t)count};
    *own = (irk_span){first + shared->count, total - first - shared->count};
    return true;
}

static void print_memory(const irk_form_writer *writer, const char *opener, irk_span arguments,
                         irk_attribute attributes) {
    irk_printer *printer = writer->printer;
    for (uint32_t i = 0; i < arguments.count; i++) {
        irk_value argument = irk_block_argument(irk_op_entry_block(writer->op, 0), arguments.start + i);
        irk_attribute dictionary = irk_listed_dictionary(writer->module, attributes, i);
        irk_print_text(printer, i ? ", " : opener);
        irk_print_value(printer, argument);
        irk_print_text(printer, " : ");
        irk_print_type(printer, irk_value_type(argument));
        if (dictionary.id) {
            irk_print_char(printer, ' ');
            irk_print_attribute(printer, dictionary);
        }
    }
    irk_print_text(printer, arguments.count ? ")" : "");
}

void irk_gpu_parse_function(irk_parser *parser) {
    const irk_argument_name_vector *arguments = &parser->state->arguments;
    const char *place = parser->at;
    irk_set_parsed_attribute(parser, "function_type",
                             irk_type_attribute(parser->module, irk_parse_signature(parser, NULL)));
    if (arguments->count && !arguments->items[0].name.name.size) {
        irk_parser_error(parser, place, "the arguments of 'gpu.func' must have names");
    }
    parse_all_memory(parser, true);
    if (irk_accept_word(parser, "kernel")) {
        irk_set_parsed_attribute(parser, kernel_mark(parser->state->kind),
                                 irk_unit_attribute(parser->module));
    }
    irk_parse_attributes_with_keyword(parser);
    irk_parse_region(parser, 0, arguments->items, arguments->count);
}

bool irk_gpu_print_function(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_module *module = writer->module;
    irk_op op = writer->op;
    irk_type type = irk_attribute_type(module, irk_op_attribute(op, "function_type"));
    irk_attribute shared_attributes = irk_op_attribute(op, "workgroup_attrib_attrs");
    irk_attribute own_attributes = irk_op_attribute(op, "private_attrib_attrs");
    irk_attribute kernel = irk_op_attribute(op, kernel_mark(irk_op_kind_of(op)));
    irk_span shared;
    irk_span own;
    if (!irk_op_entry_block(op, 0).index ||
        !locate_memory(op, irk_type_input_count(module, type), &shared, &own) ||
        !irk_signature_fits(op, type, shared.count + own.count) ||
        !irk_is_dictionary_list(module, shared_attributes, shared.count) ||
        !irk_is_dictionary_list(module, own_attributes, own.count) ||
        (kernel.id && irk_attribute_kind(module, kernel) != IRK_ATTRIBUTE_UNIT)) {
        return false;
    }
    irk_print_char(printer, ' ');
    irk_print_signature(printer, op, type, false);
    print_memory(writer, " workgroup(", shared, shared_attributes);
    print_memory(writer, " private(", own, own_attributes);
    irk_print_text(printer, kernel.id ? " kernel" : "");
    irk_print_attributes_except(writer, " attributes ",
                                has_slot(irk_op_kind_of(op), "kernel") ? FUNCTION_PARTS ",kernel"
                                                                       : FUNCTION_PARTS ",gpu.kernel");
    irk_print_char(printer, ' ');
    irk_print_region(printer, irk_op_region(op, 0), IRK_OMIT_ENTRY_ARGUMENTS);
    return true;
}

/* `(%x, %y, %z) in (%size_x = %a, ...)`. The state has all of the grid's arguments already. */
static void parse_level(irk_parser *parser, const grid_level *level, irk_operand_name *operands) {
    irk_argument_name *arguments = parser->state->arguments.items;
    for (uint32_t i = 0; i < AXIS_COUNT; i++) {
        irk_expect(parser, i ? ',' : '(');
        arguments[level->first_id + i].name = irk_parse_argument(parser, false, false).name;
    }
    irk_expect(parser, ')');
    irk_expect_word(parser, "in");
    for (uint32_t i = 0; i < AXIS_COUNT; i++) {
        irk_expect(parser, i ? ',' : '(');
        arguments[level->first_size + i].name = irk_parse_argument(parser, false, false).name;
        irk_expect(parser, '=');
        operands[level->first_group + i] = irk_parse_operand(parser);
    }
    irk_expect(parser, ')');
}

/* Parses all levels, adds their operands, and sets their segment sizes. */
static void parse_grid(irk_parser *parser, int64_t *segments) {
    bool has_clusters = may_have_clusters(parser->state->kind) &&
                        irk_string_is(irk_peek_identifier(parser), levels[0].keyword);
    irk_argument_name unnamed = {.type = irk_index_type(parser->module)};
    for (uint32_t i = 0; i < (has_clusters ? CLUSTER_ARGUMENT_COUNT : GRID_ARGUMENT_COUNT); i++) {
        (void)irk_parser_push(parser, &parser->state->arguments, unnamed);
    }
    irk_operand_name operands[SHARED_MEMORY_GROUP] = {0};
    for (size_t i = !has_clusters; i < IRK_COUNT_OF(levels); i++) {
        if (irk_expect_token(parser, irk_string_of(levels[i].keyword))) {
            parse_level(parser, &levels[i], operands);
        }
    }
    for (uint32_t group = 1; group < SHARED_MEMORY_GROUP && irk_parser_ok(parser); group++) {
        segments[group] = operands[group].name.size && irk_add_operand(parser, operands[group], unnamed.type);
    }
}

void irk_gpu_parse_launch(irk_parser *parser) {
    irk_module *module = parser->module;
    irk_op_state *state = parser->state;
    irk_type token = irk_gpu_parse_async(parser);
    if (token.id) {
        irk_add_result(parser, token);
    }
    int64_t segments[SHARED_MEMORY_GROUP + 1] = {state->names.count};
    irk_add_named_operands(parser, (irk_span){0, state->names.count}, irk_type_of_text(module, TOKEN_TYPE));
    parse_grid(parser, segments);
    uint32_t group_count = state->kind->definition->operands.count;
    if (irk_accept_word(parser, "dynamic_shared_memory_size")) {
        irk_add_named_operands(parser, irk_parse_named_operand(parser),
                               irk_integer_type(module, 32, IRK_SIGNLESS));
        segments[group_count - 1] = 1;
    }
    irk_set_operand_segments(parser, segments, group_count);
    for (size_t i = 0; i < IRK_COUNT_OF(launch_symbols); i++) {
        if (irk_accept_token(parser, irk_string_of(launch_symbols[i])) && irk_expect(parser, '(')) {
            irk_attribute symbol = irk_symbol_ref_attribute(module, irk_parse_symbol_name(parser));
            irk_set_parsed_attribute(parser, launch_symbols[i], symbol);
            irk_expect(parser, ')');
        }
    }
    if (has_slot(state->kind, "cooperative") && irk_accept_word(parser, "cooperative")) {
        irk_set_parsed_attribute(parser, "cooperative", irk_unit_attribute(module));
    }
    if (may_have_memory(state->kind)) {
        parse_all_memory(parser, false);
    }
    irk_parse_region(parser, 0, state->arguments.items, state->arguments.count);
    irk_parse_attributes(parser);
}

static void print_level(const irk_form_writer *writer, const grid_level *level) {
    irk_printer *printer = writer->printer;
    irk_block body = irk_op_entry_block(writer->op, 0);
    irk_print_char(printer, ' ');
    irk_print_text(printer, level->keyword);
    for (uint32_t i = 0; i < AXIS_COUNT; i++) {
        irk_print_text(printer, i ? ", " : "(");
        irk_print_value(printer, irk_block_argument(body, level->first_id + i));
    }
    for (uint32_t i = 0; i < AXIS_COUNT; i++) {
        irk_print_text(printer, i ? ", " : ") in (");
        irk_print_value(printer, irk_block_argument(body, level->first_size + i));
        irk_print_text(printer, " = ");
        irk_print_operands(printer, writer->op, writer->groups[level->first_group + i].start, 1);
    }
    irk_print_char(printer, ')');
}

static bool grid_fits(const irk_form_writer *writer, uint32_t argument_count) {
    const irk_span *clusters = writer->groups + levels[0].first_group;
    for (uint32_t i = 0; i < argument_count; i++) {
        irk_type type = irk_value_type(irk_block_argument(irk_op_entry_block(writer->op, 0), i));
        if (irk_type_kind(writer->module, type) != IRK_TYPE_INDEX) {
            return false;
        }
    }
    return !may_have_clusters(irk_op_kind_of(writer->op)) ||
           (clusters[0].count == clusters[1].count && clusters[0].count == clusters[2].count);
}

bool irk_gpu_print_launch(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    const irk_op_kind *kind = irk_op_kind_of(op);
    irk_span dynamic_size = writer->groups[kind->definition->operands.count - 1];
    bool has_clusters = may_have_clusters(kind) && writer->groups[levels[0].first_group].count;
    uint32_t argument_count = has_clusters ? CLUSTER_ARGUMENT_COUNT : GRID_ARGUMENT_COUNT;
    irk_span shared;
    irk_span own;
    if (!grid_fits(writer, argument_count) || !locate_memory(op, argument_count, &shared, &own) ||
        (!may_have_memory(kind) && shared.count + own.count)) {
        return false;
    }
    irk_print_text(printer, irk_op_result_count(op) || writer->groups[0].count ? " " : "");
    irk_gpu_print_async(writer, irk_op_result_count(op) != 0, writer->groups[0]);
    for (size_t i = !has_clusters; i < IRK_COUNT_OF(levels); i++) {
        print_level(writer, &levels[i]);
    }
    if (dynamic_size.count) {
        irk_print_text(printer, " dynamic_shared_memory_size ");
        irk_print_operands(printer, op, dynamic_size.start, 1);
    }
    for (size_t i = 0; i < IRK_COUNT_OF(launch_symbols); i++) {
        irk_attribute symbol = irk_op_attribute(op, launch_symbols[i]);
        if (symbol.id && has_slot(kind, launch_symbols[i])) {
            irk_buffer_format(&printer->out, " %s(", launch_symbols[i]);
            irk_print_attribute(printer, symbol);
            irk_print_char(printer, ')');
        }
    }
    bool is_cooperative = has_slot(kind, "cooperative") && irk_op_attribute(op, "cooperative").id;
    irk_print_text(printer, is_cooperative ? " cooperative" : "");
    print_memory(writer, " workgroup(", shared, (irk_attribute){0});
    print_memory(writer, " private(", own, (irk_attribute){0});
    irk_print_char(printer, ' ');
    irk_print_region(printer, irk_op_region(op, 0), IRK_OMIT_ENTRY_ARGUMENTS);
    const char *spelled = has_slot(kind, "module") ? WORKGROUP_COUNT ",module,function" : WORKGROUP_COUNT;
    irk_print_attributes_except(writer, " ",
                                is_cooperative ? WORKGROUP_COUNT ",module,function,cooperative" : spelled);
    return true;
}
