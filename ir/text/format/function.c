#include "ir/text/format/function.h"

#include "ir/text/format/pieces.h"

/* A type with optional attributes, as a result or an argument with no name is written. */
static irk_argument_name parse_unnamed(irk_parser *parser) {
    irk_argument_name argument = {.type = irk_parse_type(parser)};
    if (irk_at_brace(parser)) {
        argument.attributes = irk_parse_attribute(parser);
    }
    argument.location = irk_parse_optional_location(parser);
    return argument;
}

static void parse_arguments(irk_parser *parser, bool may_have_names, bool *is_variadic) {
    irk_argument_name_vector *arguments = &parser->state->arguments;
    irk_expect(parser, '(');
    bool has_names = may_have_names && irk_peek(parser) == '%';
    for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
        if (is_variadic && irk_accept_word(parser, "...")) {
            *is_variadic = true;
            break;
        }
        irk_argument_name argument =
            has_names ? irk_parse_argument(parser, true, true) : parse_unnamed(parser);
        (void)irk_parser_push(parser, arguments, argument);
    }
    irk_expect(parser, ')');
}

/* None if no argument has any. */
static irk_attribute gather_attributes(irk_parser *parser, irk_span arguments) {
    irk_module *module = parser->module;
    const irk_argument_name_vector *all = &parser->state->arguments;
    bool has_any = false;
    for (uint32_t i = 0; i < arguments.count; i++) {
        has_any |= irk_attribute_count(module, all->items[arguments.start + i].attributes) != 0;
    }
    irk_attribute_vector list = {0};
    for (uint32_t i = 0; i < arguments.count && has_any; i++) {
        irk_attribute given = all->items[arguments.start + i].attributes;
        (void)irk_parser_push(parser, &list, given.id ? given : irk_dictionary_attribute(module, NULL, 0));
    }
    irk_attribute array = has_any ? irk_array_attribute(module, list.items, list.count) : (irk_attribute){0};
    irk_vector_free(parser->context, &list);
    return array;
}

static void set_unless_none(irk_parser *parser, const char *name, irk_attribute value) {
    if (value.id) {
        irk_set_parsed_attribute(parser, name, value);
    }
}

void irk_set_argument_attributes(irk_parser *parser, const char *name, irk_span arguments) {
    set_unless_none(parser, name, gather_attributes(parser, arguments));
}

irk_function_signature irk_parse_nameless_signature(irk_parser *parser, bool *is_variadic) {
    irk_op_state *state = parser->state;
    state->arguments.count = 0;
    parse_arguments(parser, true, is_variadic);
    uint32_t input_count = state->arguments.count;
    if (irk_accept_word(parser, "->")) {
        if (irk_peek(parser) == '(') {
            parse_arguments(parser, false, NULL);
        } else {
            irk_argument_name result = {.type = irk_parse_type(parser)};
            (void)irk_parser_push(parser, &state->arguments, result);
        }
    }
    uint32_t result_count = state->arguments.count - input_count;
    irk_function_signature signature = {
        .argument_attributes = gather_attributes(parser, (irk_span){0, input_count}),
        .result_attributes = gather_attributes(parser, (irk_span){input_count, result_count})};
    uint32_t start = state->types.count;
    for (uint32_t i = 0; i < state->arguments.count; i++) {
        (void)irk_parser_push(parser, &state->types, state->arguments.items[i].type);
    }
    state->arguments.count = input_count;
    if (irk_parser_ok(parser)) {
        signature.type =
            irk_function_type(parser->module, input_count ? state->types.items + start : NULL, input_count,
                              result_count ? state->types.items + start + input_count : NULL, result_count);
    }
    state->types.count = start;
    return signature;
}

irk_type irk_parse_signature(irk_parser *parser, bool *is_variadic) {
    irk_set_parsed_attribute(parser, "sym_name",
                             irk_string_attribute(parser->module, irk_parse_symbol_name(parser)));
    irk_function_signature signature = irk_parse_nameless_signature(parser, is_variadic);
    set_unless_none(parser, "arg_attrs", signature.argument_attributes);
    set_unless_none(parser, "res_attrs", signature.result_attributes);
    return signature.type;
}

void irk_parse_function_body(irk_parser *parser) {
    const irk_argument_name_vector *arguments = &parser->state->arguments;
    const char *place = parser->at;
    if (!irk_at_brace(parser)) {
        irk_parser_region(parser, 0);
        return;
    }
    bool has_names = arguments->count && arguments->items[0].name.name.size;
    irk_region body = irk_parse_region(parser, 0, arguments->items, has_names ? arguments->count : 0);
    if (irk_parser_ok(parser) && !irk_region_first_block(body).index) {
        irk_parser_error(parser, place, "a function's body may be left out, but not be empty");
    }
}

bool irk_is_dictionary_list(irk_module *module, irk_attribute array, uint32_t count) {
    const irk_node *node = irk_attribute_node(module, array);
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (irk_node_child(module, node, i)->kind != IRK_ATTRIBUTE_DICTIONARY) {
            return false;
        }
    }
    return !array.id || (node->kind == IRK_ATTRIBUTE_ARRAY && node->child_count == count);
}

irk_attribute irk_listed_dictionary(irk_module *module, irk_attribute array, uint32_t position) {
    irk_attribute dictionary = irk_array_element(module, array, position);
    return irk_attribute_count(module, dictionary) ? dictionary : (irk_attribute){0};
}

static irk_function_signature signature_of(irk_op op, irk_type type) {
    return (irk_function_signature){type, irk_op_attribute(op, "arg_attrs"),
                                    irk_op_attribute(op, "res_attrs")};
}

bool irk_nameless_signature_fits(irk_module *module, irk_function_signature signature, irk_block entry,
                                 uint32_t extra_count) {
    irk_type type = signature.type;
    uint32_t input_count = irk_type_input_count(module, type);
    if (irk_type_kind(module, type) != IRK_TYPE_FUNCTION ||
        !irk_is_dictionary_list(module, signature.argument_attributes, input_count) ||
        !irk_is_dictionary_list(module, signature.result_attributes, irk_type_result_count(module, type))) {
        return false;
    }
    if (!entry.index) {
        return !extra_count;
    }
    for (uint32_t i = 0; i < input_count; i++) {
        irk_type given = irk_value_type(irk_block_argument(entry, i));
        if (!irk_type_equal(module, given, irk_type_input(module, type, i))) {
            return false;
        }
    }
    /* With no argument and no op, the text would not show that there is an entry block. */
    return irk_block_argument_count(entry) == (uint64_t)input_count + extra_count &&
           (irk_block_argument_count(entry) || irk_block_first_op(entry).index);
}

bool irk_signature_fits(irk_op op, irk_type type, uint32_t extra_count) {
    irk_module *module = irk_op_module(op);
    return irk_attribute_kind(module, irk_op_attribute(op, "sym_name")) == IRK_ATTRIBUTE_STRING &&
           irk_nameless_signature_fits(module, signature_of(op, type), irk_op_entry_block(op, 0),
                                       extra_count);
}

static void print_unnamed(irk_printer *printer, irk_type type, irk_attribute attributes) {
    irk_print_type(printer, type);
    if (attributes.id) {
        irk_print_char(printer, ' ');
        irk_print_attribute(printer, attributes);
    }
}

static void print_results(irk_printer *printer, irk_type type, irk_attribute attributes) {
    irk_module *module = printer->module;
    uint32_t count = irk_type_result_count(module, type);
    bool is_bare = count == 1 && !irk_listed_dictionary(module, attributes, 0).id &&
                   irk_type_kind(module, irk_type_result(module, type, 0)) != IRK_TYPE_FUNCTION;
    irk_print_text(printer, is_bare ? " -> " : " -> (");
    for (uint32_t i = 0; i < count; i++) {
        irk_print_comma(printer, i);
        print_unnamed(printer, irk_type_result(module, type, i),
                      irk_listed_dictionary(module, attributes, i));
    }
    irk_print_text(printer, is_bare ? "" : ")");
}

void irk_print_nameless_signature(irk_printer *printer, irk_function_signature signature, irk_block entry,
                                  bool is_variadic) {
    irk_module *module = printer->module;
    irk_type type = signature.type;
    irk_print_char(printer, '(');
    for (uint32_t i = 0; i < irk_type_input_count(module, type); i++) {
        irk_attribute attributes = irk_listed_dictionary(module, signature.argument_attributes, i);
        irk_print_comma(printer, i);
        if (entry.index) {
            irk_print_argument(printer, irk_block_argument(entry, i), true, attributes);
        } else {
            print_unnamed(printer, irk_type_input(module, type, i), attributes);
        }
    }
    if (is_variadic) {
        irk_print_comma(printer, irk_type_input_count(module, type));
        irk_print_text(printer, "...");
    }
    irk_print_char(printer, ')');
    if (irk_type_result_count(module, type)) {
        print_results(printer, type, signature.result_attributes);
    }
}

void irk_print_signature(irk_printer *printer, irk_op op, irk_type type, bool is_variadic) {
    irk_print_symbol_name(printer, irk_attribute_string(printer->module, irk_op_attribute(op, "sym_name")));
    irk_print_nameless_signature(printer, signature_of(op, type), irk_op_entry_block(op, 0), is_variadic);
}

void irk_print_function_body(irk_printer *printer, irk_op op) {
    if (irk_op_entry_block(op, 0).index) {
        irk_print_char(printer, ' ');
        irk_print_region(printer, irk_op_region(op, 0), IRK_OMIT_ENTRY_ARGUMENTS);
    }
}

void irk_parse_optional_body(irk_form_reader *reader, irk_directive_arguments arguments) {
    const irk_argument_name_vector *names = &reader->parser->state->arguments;
    if (irk_at_brace(reader->parser)) {
        bool has_names = names->count && names->items[0].name.name.size;
        irk_parse_region(reader->parser, arguments[0]->position, names->items, has_names ? names->count : 0);
    }
}

bool irk_print_optional_body(const irk_form_writer *writer, irk_directive_arguments arguments) {
    (void)arguments;
    irk_print_function_body(writer->printer, writer->op);
    return true;
}
