/* Enough of the llvm dialect for small functions written by hand. `llvm.func` prints in the generic form. */
#include "ir/text/entry.h"
#include "ir/text/format/entry_format.h"
#include "ir/text/format/enum.h"
#include "ir/text/format/function.h"
#include "ir/text/format/pieces.h"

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

static void parse_function(irk_parser *parser) {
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
    irk_parse_attributes_with_keyword(parser);
    irk_parse_function_body(parser);
}

/* Upstream spells these flags with code of the property's own, which a row does not have. */
#define OVERFLOW " (`overflow` `` `<` $overflowFlags^ `>`)? attr-dict `:` "
#define BINARY_FORMAT "$lhs `,` $rhs" OVERFLOW "type($res)"

static const irk_op_form forms[] = {
    {"func", .parse = parse_function}, {"add", .format = BINARY_FORMAT},
    {"sub", .format = BINARY_FORMAT},  {"mul", .format = BINARY_FORMAT},
    {"shl", .format = BINARY_FORMAT},  {"trunc", .format = "$arg" OVERFLOW "type($arg) `to` type($res)"},
};

const irk_dialect_syntax irk_llvm_syntax = {IRK_OP_FORMS(forms)};
