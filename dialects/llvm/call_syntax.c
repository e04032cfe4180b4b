#include "dialects/llvm/call_syntax.h"

#include "dialects/llvm/keyword_syntax.h"
#include "dialects/llvm/typed_pointers.h"
#include "ir/ops/slots.h"
#include "ir/text/format/cases.h"
#include "ir/text/format/function.h"
#include "ir/text/format/pieces.h"

#define SPELLED_SLOTS                                                                                        \
    "intrin,callee,CConv,TailCallKind,var_callee_type,arg_attrs,res_attrs,op_bundle_sizes,"                  \
    "op_bundle_tags,operandSegmentSizes,operand_segment_sizes"

/* The groups of `invoke`; the others have only the first and the last. */
enum {
    ARGUMENTS,
    NORMAL_OPERANDS,
    UNWIND_OPERANDS,
    MOST_GROUPS = 4,
};

static irk_attribute parse_name(irk_parser *parser) {
    return irk_string_attribute(parser->module, irk_parse_string(parser));
}

/* `(%a : i32)`. Appends the operands and their types to the state's, and returns their count. */
static uint32_t parse_typed_operands(irk_parser *parser) {
    irk_op_state *state = parser->state;
    const char *place = parser->at;
    uint32_t first_name = state->names.count;
    uint32_t first_type = state->types.count;
    irk_expect(parser, '(');
    if (irk_peek(parser) != ')') {
        irk_parse_operands(parser, &state->names);
        irk_expect(parser, ':');
        irk_parse_types(parser, &state->types);
    }
    irk_expect(parser, ')');
    if (state->names.count - first_name != state->types.count - first_type) {
        irk_parser_error(parser, place, "expected a type for each of these operands");
    }
    return state->names.count - first_name;
}

static void parse_bundles(irk_parser *parser) {
    irk_attribute_vector tags = {0};
    if (irk_accept(parser, '[')) {
        for (bool has_more = irk_peek(parser) != ']'; has_more; has_more = irk_accept(parser, ',')) {
            irk_attribute tag = parse_name(parser);
            (void)irk_parser_push(parser, &tags, tag);
            irk_push_number(parser, parse_typed_operands(parser));
        }
        irk_expect(parser, ']');
    }
    if (tags.count) {
        irk_set_parsed_attribute(parser, "op_bundle_tags",
                                 irk_array_attribute(parser->module, tags.items, tags.count));
    }
    irk_set_parsed_attribute(parser, "op_bundle_sizes", irk_take_numbers(parser, 32));
    irk_vector_free(parser->context, &tags);
}

/* Appends `(type {attributes}, ...)` to the state's arguments, and sets `attribute`. */
static irk_span parse_parameters(irk_parser *parser, const char *attribute, bool may_be_bare) {
    irk_argument_name_vector *all = &parser->state->arguments;
    uint32_t first = all->count;
    bool is_list = may_be_bare ? irk_accept(parser, '(') : irk_expect(parser, '(');
    for (bool has_more = !is_list || irk_peek(parser) != ')'; has_more;
         has_more = is_list && irk_accept(parser, ',')) {
        irk_argument_name parameter = {.type = irk_parse_type(parser)};
        if (is_list && irk_peek(parser) == '{') {
            parameter.attributes = irk_parse_attribute(parser);
        }
        (void)irk_parser_push(parser, all, parameter);
    }
    if (is_list) {
        irk_expect(parser, ')');
    }
    irk_span parsed = {first, all->count - first};
    irk_set_argument_attributes(parser, attribute, parsed);
    return parsed;
}

void irk_llvm_parse_bundles(irk_form_reader *reader, irk_directive_arguments arguments) {
    const irk_op_state *state = reader->parser->state;
    uint32_t first_name = state->names.count;
    uint32_t first_type = state->types.count;
    parse_bundles(reader->parser);
    reader->names[arguments[0]->position] = (irk_span){first_name, state->names.count - first_name};
    reader->types[arguments[1]->position] = (irk_span){first_type, state->types.count - first_type};
}

static bool has_slot(const irk_op_kind *kind, const char *name) {
    return irk_slot_find(kind, irk_string_of(name)) != IRK_NO_SLOT;
}

/* Returns whether the callee is an operand. */
static bool parse_callee(irk_parser *parser) {
    if (has_slot(parser->state->kind, "intrin")) {
        irk_set_parsed_attribute(parser, "intrin", parse_name(parser));
        return false;
    }
    irk_llvm_parse_keyword(parser, "CConv", false);
    irk_llvm_parse_keyword(parser, "TailCallKind", false);
    if (irk_peek(parser) == '%') {
        irk_parse_named_operand(parser);
        return true;
    }
    irk_set_parsed_attribute(parser, "callee",
                             irk_symbol_ref_attribute(parser->module, irk_parse_symbol_name(parser)));
    return false;
}

static uint32_t parse_destination(irk_parser *parser, const char *keyword) {
    irk_expect_token(parser, irk_string_of(keyword));
    irk_parse_successor(parser);
    return irk_peek(parser) == '(' ? parse_typed_operands(parser) : 0;
}

/* Release 16 leaves the type of a callee out: it points to a function that takes just these arguments. */
static bool implies_callee_type(const irk_op_kind *kind) {
    return kind->definition->releases & IRK_RELEASE(IRK_OLDEST_RELEASE);
}

/* `result` may be none. */
static irk_type callee_type(irk_module *module, irk_type_vector *inputs, irk_type result) {
    irk_entry list = irk_list_value(module, (const irk_entry *)inputs->items, inputs->count);
    irk_vector_free(module->context, inputs);
    result = result.id ? result : irk_type_of_text(module, "!llvm.void");
    irk_type function = {IRK_BUILD_ENTRY(module, "!llvm.func", result.id, list, irk_number_value(module, 0))};
    return irk_llvm_pointer_to(module, function);
}

static irk_type parsed_callee_type(irk_parser *parser, irk_span inputs, irk_span results) {
    const irk_argument_name *all = parser->state->arguments.items;
    irk_type_vector types = {0};
    for (uint32_t i = 0; i < inputs.count; i++) {
        (void)irk_parser_push(parser, &types, all[inputs.start + i].type);
    }
    return callee_type(parser->module, &types, results.count ? all[results.start].type : (irk_type){0});
}

static bool has_implied_callee_type(irk_op call, irk_span arguments) {
    irk_module *module = irk_op_module(call);
    irk_type_vector types = {0};
    for (uint32_t i = 0; i < arguments.count; i++) {
        (void)irk_vector_push(module->context, &types, irk_op_operand_type(call, arguments.start + i));
    }
    return irk_type_equal(module, irk_op_operand_type(call, 0),
                          callee_type(module, &types, irk_op_result_type(call, 0)));
}

/* The first `count` of the state's names are the callee, if it is an operand, and the arguments. The others
 * have their types already. */
static void parse_call_types(irk_parser *parser, bool is_indirect, uint32_t count) {
    irk_op_state *state = parser->state;
    const char *place = parser->at;
    irk_type callee = {0};
    if (is_indirect && !implies_callee_type(state->kind)) {
        callee = irk_parse_type(parser);
        irk_expect(parser, ',');
    }
    irk_span inputs = parse_parameters(parser, "arg_attrs", false);
    irk_expect_word(parser, "->");
    irk_span results = parse_parameters(parser, "res_attrs", true);
    if (inputs.count + is_indirect != count || results.count > 1) {
        irk_parser_error(parser, place, "expected a type for each argument, and one result at most");
    }
    if (is_indirect && irk_parser_ok(parser)) {
        irk_add_named_operands(parser, (irk_span){0, 1},
                               callee.id ? callee : parsed_callee_type(parser, inputs, results));
    }
    for (uint32_t i = is_indirect; i < state->names.count && irk_parser_ok(parser); i++) {
        irk_add_operand(parser, state->names.items[i],
                        i < count ? state->arguments.items[i - is_indirect].type
                                  : state->types.items[i - count]);
    }
    if (results.count && irk_parser_ok(parser)) {
        irk_add_result(parser, state->arguments.items[results.start].type);
    }
}

void irk_llvm_parse_call(irk_parser *parser) {
    irk_op_state *state = parser->state;
    int64_t sizes[MOST_GROUPS];
    uint32_t group_count = 0;
    bool is_indirect = parse_callee(parser);
    irk_parse_operand_list(parser, '(', ')');
    sizes[group_count++] = state->names.count;
    if (state->kind->definition->successors.count) {
        sizes[group_count++] = parse_destination(parser, "to");
        sizes[group_count++] = parse_destination(parser, "unwind");
    }
    if (has_slot(state->kind, "var_callee_type") && irk_accept_word(parser, "vararg") &&
        irk_expect(parser, '(')) {
        irk_set_parsed_attribute(parser, "var_callee_type",
                                 irk_type_attribute(parser->module, irk_parse_type(parser)));
        irk_expect(parser, ')');
    }
    if (has_slot(state->kind, "op_bundle_sizes")) {
        uint32_t before = state->names.count;
        parse_bundles(parser);
        sizes[group_count++] = state->names.count - before;
    }
    irk_parse_attributes(parser);
    irk_expect(parser, ':');
    parse_call_types(parser, is_indirect, (uint32_t)sizes[ARGUMENTS]);
    if (group_count > 1) {
        irk_set_operand_segments(parser, sizes, group_count);
    }
}

/* Whether the list reads back as it is: one of nothing but empty dictionaries would not. */
static bool parameters_fit(irk_module *module, irk_attribute list, uint32_t count) {
    bool has_any = false;
    for (uint32_t i = 0; i < irk_attribute_count(module, list); i++) {
        has_any = has_any || irk_listed_dictionary(module, list, i).id;
    }
    return !list.id || (has_any && irk_is_dictionary_list(module, list, count));
}

static bool bundles_fit(irk_module *module, irk_op op, uint32_t operand_count) {
    irk_attribute tags = irk_op_attribute(op, "op_bundle_tags");
    irk_attribute sizes = irk_op_attribute(op, "op_bundle_sizes");
    uint32_t count = irk_attribute_count(module, tags);
    bool fits = sizes.id && (count || !tags.id) && count == irk_attribute_count(module, sizes) &&
                irk_sizes_add_up(module, sizes, operand_count);
    for (uint32_t i = 0; i < count && fits; i++) {
        fits = irk_attribute_kind(module, irk_array_element(module, tags, i)) == IRK_ATTRIBUTE_STRING;
    }
    return fits;
}

static void print_bundles(irk_printer *printer, irk_op op, uint32_t first) {
    irk_module *module = irk_op_module(op);
    irk_attribute tags = irk_op_attribute(op, "op_bundle_tags");
    for (uint32_t i = 0; i < irk_attribute_count(module, tags); i++) {
        uint32_t count = (uint32_t)irk_array_integer(module, irk_op_attribute(op, "op_bundle_sizes"), i);
        irk_print_text(printer, i ? ", " : "[");
        irk_print_attribute(printer, irk_array_element(module, tags, i));
        irk_print_char(printer, '(');
        irk_print_operands(printer, op, first, count);
        irk_print_text(printer, count ? " : " : "");
        irk_print_operand_types(printer, op, first, count);
        irk_print_char(printer, ')');
        first += count;
    }
    irk_print_text(printer, tags.id ? "]" : "");
}

static void print_parameter(irk_printer *printer, irk_type type, irk_attribute list, uint32_t position) {
    irk_attribute attributes = irk_listed_dictionary(printer->module, list, position);
    irk_print_comma(printer, position);
    irk_print_type(printer, type);
    if (attributes.id) {
        irk_print_char(printer, ' ');
        irk_print_attribute(printer, attributes);
    }
}

bool irk_llvm_print_bundles(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_span operands = writer->groups[arguments[0]->position];
    if (!bundles_fit(writer->module, writer->op, operands.count)) {
        return false;
    }
    print_bundles(writer->printer, writer->op, operands.start);
    return true;
}

/* Takes a callee that is an operand from the start of `arguments`. */
static bool print_callee(const irk_form_writer *writer, irk_span *arguments) {
    bool is_intrinsic = has_slot(irk_op_kind_of(writer->op), "intrin");
    irk_attribute callee = irk_op_attribute(writer->op, is_intrinsic ? "intrin" : "callee");
    irk_print_char(writer->printer, ' ');
    if (!irk_llvm_print_keywords(writer, "CConv,TailCallKind") || (!callee.id && !arguments->count)) {
        return false;
    }
    if (!callee.id) {
        irk_print_operands(writer->printer, writer->op, arguments->start++, 1);
        arguments->count--;
        return true;
    }
    irk_print_attribute(writer->printer, callee);
    return is_intrinsic || irk_attribute_node(writer->module, callee)->child_count == 1;
}

static bool print_call_types(const irk_form_writer *writer, irk_span arguments) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_attribute inputs = irk_op_attribute(op, "arg_attrs");
    irk_attribute results = irk_op_attribute(op, "res_attrs");
    if (!parameters_fit(writer->module, inputs, arguments.count) ||
        !parameters_fit(writer->module, results, irk_op_result_count(op))) {
        return false;
    }
    irk_print_text(printer, " : ");
    bool shows_callee = arguments.start && !implies_callee_type(irk_op_kind_of(op));
    if (arguments.start && !shows_callee && !has_implied_callee_type(op, arguments)) {
        return false;
    }
    irk_print_operand_types(printer, op, 0, shows_callee);
    irk_print_text(printer, shows_callee ? ", (" : "(");
    for (uint32_t i = 0; i < arguments.count; i++) {
        print_parameter(printer, irk_op_operand_type(op, arguments.start + i), inputs, i);
    }
    bool is_bare = irk_op_result_count(op) && !results.id;
    irk_print_text(printer, is_bare ? ") -> " : ") -> (");
    if (irk_op_result_count(op)) {
        print_parameter(printer, irk_op_result_type(op, 0), results, 0);
    }
    irk_print_text(printer, is_bare ? "" : ")");
    return true;
}

/* The slots that the form does not spell, but for flags that say nothing, and the discardable attributes. */
static void print_call_attributes(const irk_form_writer *writer) {
    const irk_op_kind *kind = irk_op_kind_of(writer->op);
    irk_slot_set elided = {0};
    for (irk_string rest = IRK_LITERAL(SPELLED_SLOTS); rest.size;) {
        irk_slot_set_add(&elided, irk_slot_find(kind, irk_string_split(&rest, ',')));
    }
    uint32_t flags = irk_slot_find(kind, IRK_LITERAL("fastmathFlags"));
    if (flags != IRK_NO_SLOT && irk_form_slot_is_usual(writer, flags)) {
        irk_slot_set_add(&elided, flags);
    }
    irk_print_op_attributes(writer->printer, writer->op, " ", elided);
}

bool irk_llvm_print_call(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_span arguments = writer->groups[ARGUMENTS];
    irk_span bundled = writer->groups[irk_op_kind_of(op)->definition->operands.count - 1];
    bool has_bundles = has_slot(irk_op_kind_of(op), "op_bundle_sizes");
    if ((has_bundles && !bundles_fit(writer->module, op, bundled.count)) || irk_op_result_count(op) > 1 ||
        !print_callee(writer, &arguments)) {
        return false;
    }
    irk_print_char(printer, '(');
    irk_print_operands(printer, op, arguments.start, arguments.count);
    irk_print_char(printer, ')');
    for (uint32_t i = 0; i < irk_op_successor_count(op); i++) {
        irk_print_text(printer, i ? " unwind " : " to ");
        irk_print_target(writer, i, writer->groups[i ? UNWIND_OPERANDS : NORMAL_OPERANDS]);
    }
    irk_attribute variadic = irk_op_attribute(op, "var_callee_type");
    if (variadic.id && has_slot(irk_op_kind_of(op), "var_callee_type")) {
        irk_print_text(printer, " vararg(");
        irk_print_attribute(printer, variadic);
        irk_print_char(printer, ')');
    }
    if (has_bundles && irk_op_attribute(op, "op_bundle_tags").id) {
        irk_print_char(printer, ' ');
        print_bundles(printer, op, bundled.start);
    }
    print_call_attributes(writer);
    return print_call_types(writer, arguments);
}
