#include "dialects/llvm/function_syntax.h"

#include "ir/ops/slots.h"
#include "ir/text/entry.h"
#include "ir/text/format/entry_format.h"
#include "ir/text/format/enum.h"
#include "ir/text/format/function.h"
#include "ir/text/format/pieces.h"

#define KEYWORD_SLOTS "linkage,visibility_,unnamed_addr,CConv"

/* Sets an enum slot if one of its cases is next. One that is always set is otherwise 0. */
static void parse_keyword(irk_parser *parser, const char *name, bool is_always_set) {
    uint32_t position = irk_slot_find(parser->state->kind, irk_string_of(name));
    const irk_slot *slot = position == IRK_NO_SLOT ? NULL : &parser->state->kind->definition->slots[position];
    if (!slot || !slot->enumeration) {
        return;
    }
    bool is_given = irk_at_enum(parser, slot->enumeration);
    uint64_t value = is_given ? irk_parse_enum(parser, slot->enumeration) : 0;
    if (slot->definition && is_given) {
        irk_set_parsed_attribute(parser, name, irk_enum_attribute(parser->module, slot->definition, value));
    } else if (is_given || is_always_set) {
        irk_type type = irk_integer_type(parser->module, 64, IRK_SIGNLESS);
        irk_set_parsed_attribute(parser, name, irk_integer_attribute(parser->module, type, (int64_t)value));
    }
}

/* Inside the dialect's types, its own go without their prefix. */
static void spell_inner_type(irk_module *module, irk_type type, irk_buffer *out) {
    irk_buffer whole = {.context = module->context};
    irk_spell_entry(module, type.id, &whole);
    irk_string spelling = irk_buffer_string(&whole);
    bool is_own = irk_string_starts_with(spelling, "!llvm.");
    irk_buffer_append_string(out, irk_string_drop(spelling, is_own ? strlen("!llvm.") : 0));
    out->failed |= whole.failed;
    irk_buffer_free(&whole);
}

static irk_type function_type_like(irk_module *module, irk_type builtin, bool is_variadic) {
    irk_buffer text = {.context = module->context};
    irk_buffer_append_text(&text, "!llvm.func<");
    if (irk_type_result_count(module, builtin)) {
        spell_inner_type(module, irk_type_result(module, builtin, 0), &text);
    } else {
        irk_buffer_append_text(&text, "void");
    }
    irk_buffer_append_text(&text, " (");
    for (uint32_t i = 0; i < irk_type_input_count(module, builtin); i++) {
        irk_buffer_append_text(&text, i ? ", " : "");
        spell_inner_type(module, irk_type_input(module, builtin, i), &text);
    }
    irk_buffer_append_text(&text, is_variadic && irk_type_input_count(module, builtin) ? ", " : "");
    irk_buffer_append_text(&text, is_variadic ? "...)>" : ")>");
    irk_type type = {text.failed ? 0 : irk_text_entry(module, irk_buffer_string(&text), true, 0)};
    irk_buffer_free(&text);
    return type;
}

static irk_attribute vscale_range(irk_module *module, int64_t least, int64_t most) {
    irk_buffer text = {.context = module->context};
    irk_buffer_format(&text, "#llvm.vscale_range<minRange = %jd : i32, maxRange = %jd : i32>",
                      (intmax_t)least, (intmax_t)most);
    irk_attribute range = {text.failed ? 0 : irk_text_entry(module, irk_buffer_string(&text), false, 0)};
    irk_buffer_free(&text);
    return range;
}

static int64_t parse_bound(irk_parser *parser) {
    const char *place = parser->at;
    int64_t bound = irk_parse_integer(parser);
    if (bound < INT32_MIN || bound > INT32_MAX) {
        irk_parser_error(parser, place, "a bound of 'vscale_range' must fit in 32 bits");
    }
    return bound;
}

static void parse_clauses(irk_parser *parser) {
    if (irk_accept_word(parser, "vscale_range")) {
        irk_expect(parser, '(');
        int64_t least = parse_bound(parser);
        irk_expect(parser, ',');
        int64_t most = parse_bound(parser);
        irk_expect(parser, ')');
        irk_set_parsed_attribute(parser, "vscale_range", vscale_range(parser->module, least, most));
    }
    if (irk_accept_word(parser, "comdat")) {
        irk_expect(parser, '(');
        if (irk_peek(parser) != '@') {
            irk_parser_expected(parser, "a symbol");
        }
        irk_set_parsed_attribute(parser, "comdat", irk_parse_attribute(parser));
        irk_expect(parser, ')');
    }
}

void irk_llvm_parse_function(irk_parser *parser) {
    irk_module *module = parser->module;
    parse_keyword(parser, "linkage", false);
    parse_keyword(parser, "visibility_", false);
    parse_keyword(parser, "unnamed_addr", true);
    parse_keyword(parser, "CConv", false);
    const char *place = parser->at;
    bool is_variadic = false;
    irk_type signature = irk_parse_signature(parser, &is_variadic);
    if (irk_type_result_count(module, signature) > 1) {
        irk_parser_error(parser, place, "'llvm.func' may have one result at most");
    }
    irk_set_parsed_attribute(parser, "function_type",
                             irk_type_attribute(module, function_type_like(module, signature, is_variadic)));
    parse_clauses(parser);
    irk_parse_attributes_with_keyword(parser);
    irk_parse_function_body(parser);
}

/* Takes the spelling of a type off a list, with the ", " or " (" behind it. */
static irk_string take_inner_type(irk_string *rest) {
    size_t size = 0;
    int64_t depth = 0;
    for (bool is_quoted = false; size < rest->size; size++) {
        char next = rest->data[size];
        is_quoted ^= next == '"';
        if (!is_quoted && !depth && (next == ' ' || next == ',' || next == ')')) {
            break;
        }
        depth += is_quoted ? 0 : (next == '<') - (next == '>');
    }
    irk_string spelling = {rest->data, size};
    *rest = irk_string_drop(*rest, size + strlen(", "));
    return spelling;
}

/* The reverse of spell_inner_type. */
static irk_type read_inner_type(irk_module *module, irk_string spelling) {
    irk_type type = {irk_text_entry(module, spelling, true, 0)};
    if (irk_type_kind(module, type) != IRK_TYPE_TEXT || irk_string_starts_with(spelling, "!")) {
        return type;
    }
    irk_buffer whole = {.context = module->context};
    irk_buffer_append_text(&whole, "!llvm.");
    irk_buffer_append_string(&whole, spelling);
    type.id = whole.failed ? 0 : irk_text_entry(module, irk_buffer_string(&whole), true, 0);
    irk_buffer_free(&whole);
    return type;
}

/* The reverse of function_type_like; none if that would not give this type again. */
static irk_type signature_of(irk_module *module, irk_type type, bool *is_variadic) {
    irk_string rest = irk_type_node(module, type)->bytes;
    if (!irk_string_starts_with(rest, "!llvm.func<")) {
        return (irk_type){0};
    }
    rest = irk_string_drop(rest, strlen("!llvm.func<"));
    irk_string returned = take_inner_type(&rest);
    irk_type result = read_inner_type(module, returned);
    irk_type_vector inputs = {0};
    bool is_whole = result.id != 0;
    for (irk_string part = take_inner_type(&rest); part.size && is_whole; part = take_inner_type(&rest)) {
        *is_variadic = irk_string_is(part, "...");
        if (!*is_variadic) {
            irk_type input = read_inner_type(module, part);
            is_whole = input.id && irk_vector_push(module->context, &inputs, input);
        }
    }
    irk_type signature = {0};
    if (is_whole && returned.size) {
        signature =
            irk_function_type(module, inputs.items, inputs.count, &result, !irk_string_is(returned, "void"));
    }
    irk_vector_free(module->context, &inputs);
    bool reads_back =
        signature.id && irk_type_equal(module, type, function_type_like(module, signature, *is_variadic));
    return reads_back ? signature : (irk_type){0};
}

static bool print_keyword(const irk_form_writer *writer, irk_string name) {
    const irk_op_kind *kind = irk_op_kind_of(writer->op);
    uint32_t position = irk_slot_find(kind, name);
    if (irk_form_slot_is_usual(writer, position)) {
        return true;
    }
    const irk_slot *slot = &kind->definition->slots[position];
    irk_attribute attribute = irk_node_attribute(writer->slots, position);
    uint64_t value = (uint64_t)irk_attribute_integer(writer->module, attribute);
    if ((slot->definition && !irk_slot_read_enum(writer->module, slot, attribute, &value)) ||
        !irk_enum_holds(slot->enumeration, value)) {
        return false;
    }
    if (slot->definition || value) {
        irk_spell_enum(slot->enumeration, value, false, &writer->printer->out);
        irk_print_char(writer->printer, ' ');
    }
    return true;
}

/* Takes `name = 1 : i32` off a list of parameters, up to its type. */
static int64_t take_bound(irk_module *module, irk_string *rest) {
    irk_string_split(rest, '=');
    irk_attribute bound = {irk_text_entry(module, irk_string_drop(irk_string_split(rest, ':'), 1), false, 0)};
    return irk_attribute_integer(module, bound);
}

static bool print_clauses(const irk_form_writer *writer) {
    irk_module *module = writer->module;
    irk_printer *printer = writer->printer;
    irk_attribute range = irk_op_attribute(writer->op, "vscale_range");
    if (range.id) {
        irk_string rest = irk_attribute_node(module, range)->bytes;
        int64_t least = take_bound(module, &rest);
        int64_t most = take_bound(module, &rest);
        if (!irk_attribute_equal(module, range, vscale_range(module, least, most))) {
            return false;
        }
        irk_buffer_format(&printer->out, " vscale_range(%jd, %jd)", (intmax_t)least, (intmax_t)most);
    }
    irk_attribute comdat = irk_op_attribute(writer->op, "comdat");
    if (comdat.id) {
        irk_print_text(printer, " comdat(");
        irk_print_attribute(printer, comdat);
        irk_print_char(printer, ')');
    }
    return true;
}

bool irk_llvm_print_function(const irk_form_writer *writer) {
    irk_printer *printer = writer->printer;
    irk_op op = writer->op;
    bool is_variadic = false;
    irk_type type = irk_attribute_type(writer->module, irk_op_attribute(op, "function_type"));
    irk_type signature = signature_of(writer->module, type, &is_variadic);
    if (!irk_signature_fits(op, signature, 0)) {
        return false;
    }
    irk_print_char(printer, ' ');
    for (irk_string rest = IRK_LITERAL(KEYWORD_SLOTS); rest.size;) {
        if (!print_keyword(writer, irk_string_split(&rest, ','))) {
            return false;
        }
    }
    irk_print_signature(printer, op, signature, is_variadic);
    if (!print_clauses(writer)) {
        return false;
    }
    irk_print_attributes_except(writer, " attributes ",
                                KEYWORD_SLOTS
                                ",sym_name,function_type,arg_attrs,res_attrs,vscale_range,comdat");
    irk_print_function_body(printer, op);
    return true;
}
