#include "ir/text/format/function.h"

#include "ir/text/format/pieces.h"

#define SIGNATURE_ATTRIBUTES "sym_name,sym_visibility,function_type"

static bool is_visibility(irk_string word) {
    return irk_name_list_has("public,private,nested", word);
}

/* A type with optional attributes, as a result or an argument with no name is written. */
static irk_argument_name parse_unnamed(irk_parser *parser) {
    irk_argument_name argument = {.type = irk_parse_type(parser)};
    if (irk_peek(parser) == '{') {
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

void irk_set_argument_attributes(irk_parser *parser, const char *name, irk_span arguments) {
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
    if (has_any) {
        irk_set_parsed_attribute(parser, name, irk_array_attribute(module, list.items, list.count));
    }
    irk_vector_free(parser->context, &list);
}

irk_type irk_parse_signature(irk_parser *parser, bool *is_variadic) {
    irk_op_state *state = parser->state;
    irk_set_parsed_attribute(parser, "sym_name",
                             irk_string_attribute(parser->module, irk_parse_symbol_name(parser)));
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
    irk_set_argument_attributes(parser, "arg_attrs", (irk_span){0, input_count});
    irk_set_argument_attributes(parser, "res_attrs", (irk_span){input_count, result_count});
    for (uint32_t i = 0; i < state->arguments.count; i++) {
        (void)irk_parser_push(parser, &state->types, state->arguments.items[i].type);
    }
    state->arguments.count = input_count;
    if (!irk_parser_ok(parser)) {
        return (irk_type){0};
    }
    const irk_type *results = result_count ? state->types.items + input_count : NULL;
    return irk_function_type(parser->module, state->types.items, input_count, results, result_count);
}

void irk_parse_function_body(irk_parser *parser) {
    const irk_argument_name_vector *arguments = &parser->state->arguments;
    const char *place = parser->at;
    if (irk_peek(parser) != '{') {
        irk_parser_region(parser, 0);
        return;
    }
    bool has_names = arguments->count && arguments->items[0].name.name.size;
    irk_region body = irk_parse_region(parser, 0, arguments->items, has_names ? arguments->count : 0);
    if (irk_parser_ok(parser) && !irk_region_first_block(body).index) {
        irk_parser_error(parser, place, "a function's body may be left out, but not be empty");
    }
}

void irk_parse_function(irk_parser *parser) {
    irk_module *module = parser->module;
    if (is_visibility(irk_peek_identifier(parser))) {
        irk_set_parsed_attribute(parser, "sym_visibility",
                                 irk_string_attribute(module, irk_parse_identifier(parser)));
    }
    irk_set_parsed_attribute(parser, "function_type",
                             irk_type_attribute(module, irk_parse_signature(parser, NULL)));
    const irk_named_attribute_vector *entries = &parser->state->attributes;
    const char *place = parser->at;
    uint32_t first = entries->count;
    irk_parse_attributes_with_keyword(parser);
    for (uint32_t i = first; i < entries->count; i++) {
        if (irk_name_list_has(SIGNATURE_ATTRIBUTES, entries->items[i].name)) {
            irk_parser_error(parser, place, "'%.*s' follows from the signature, and may not be given again",
                             IRK_SPELL(entries->items[i].name));
        }
    }
    irk_parse_function_body(parser);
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

bool irk_signature_fits(irk_op op, irk_type type, uint32_t extra_count) {
    irk_module *module = irk_op_module(op);
    irk_block entry = irk_op_entry_block(op, 0);
    uint32_t input_count = irk_type_input_count(module, type);
    if (irk_type_kind(module, type) != IRK_TYPE_FUNCTION ||
        irk_attribute_kind(module, irk_op_attribute(op, "sym_name")) != IRK_ATTRIBUTE_STRING ||
        !irk_is_dictionary_list(module, irk_op_attribute(op, "arg_attrs"), input_count) ||
        !irk_is_dictionary_list(module, irk_op_attribute(op, "res_attrs"),
                                irk_type_result_count(module, type))) {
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

void irk_print_signature(irk_printer *printer, irk_op op, irk_type type, bool is_variadic) {
    irk_module *module = printer->module;
    irk_block entry = irk_op_entry_block(op, 0);
    irk_attribute all_attributes = irk_op_attribute(op, "arg_attrs");
    irk_print_symbol_name(printer, irk_attribute_string(module, irk_op_attribute(op, "sym_name")));
    irk_print_char(printer, '(');
    for (uint32_t i = 0; i < irk_type_input_count(module, type); i++) {
        irk_attribute attributes = irk_listed_dictionary(module, all_attributes, i);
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
        print_results(printer, type, irk_op_attribute(op, "res_attrs"));
    }
}

void irk_print_function_body(irk_printer *printer, irk_op op) {
    if (irk_op_entry_block(op, 0).index) {
        irk_print_char(printer, ' ');
        irk_print_region(printer, irk_op_region(op, 0), IRK_OMIT_ENTRY_ARGUMENTS);
    }
}

bool irk_print_function(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    irk_type type = irk_attribute_type(writer->module, irk_op_attribute(op, "function_type"));
    irk_attribute visibility = irk_op_attribute(op, "sym_visibility");
    irk_string keyword = irk_attribute_string(writer->module, visibility);
    if (!irk_signature_fits(op, type, 0) || (visibility.id && !is_visibility(keyword))) {
        return false;
    }
    irk_print_char(printer, ' ');
    if (visibility.id) {
        irk_print_string(printer, keyword);
        irk_print_char(printer, ' ');
    }
    irk_print_signature(printer, op, type, false);
    irk_print_attributes_except(writer, " attributes ", SIGNATURE_ATTRIBUTES ",arg_attrs,res_attrs");
    irk_print_function_body(printer, op);
    return true;
}
