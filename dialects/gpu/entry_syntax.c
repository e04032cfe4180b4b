#include "dialects/gpu/entry_syntax.h"

#include "ir/text/entry.h"
#include "ir/text/format/entry_format.h"

/* `<16x16xf16, "AOp">` */
static bool spell_matrix(irk_parser *parser, irk_buffer *text) {
    irk_number_vector shape = {0};
    irk_expect(parser, '<');
    const char *place = parser->at;
    irk_parse_dimensions(parser, &shape, true);
    if (shape.count == 2 && shape.items[0] >= 0 && shape.items[1] >= 0) {
        irk_buffer_format(text, "!gpu.mma_matrix<%lldx%lldx", (long long)shape.items[0],
                          (long long)shape.items[1]);
    } else {
        irk_parser_error(parser, place, "a matrix must have two static dimensions");
    }
    irk_vector_free(parser->context, &shape);
    irk_type element = irk_parse_type(parser);
    irk_expect(parser, ',');
    place = parser->at;
    irk_string role = irk_parse_string(parser);
    if (!irk_name_list_has("AOp,BOp,COp", role)) {
        return irk_parser_error(parser, place, "expected \"AOp\", \"BOp\" or \"COp\"");
    }
    irk_spell_entry(parser->module, element.id, text);
    irk_buffer_format(text, ", \"%.*s\">", IRK_SPELL(role));
    return irk_expect(parser, '>');
}

/* Spells an attribute and then `closer`, which must follow it. */
static bool spell_part(irk_parser *parser, char closer, irk_buffer *text) {
    irk_attribute part = irk_parse_attribute(parser);
    if (!irk_expect(parser, closer) || (irk_attribute_node(parser->module, part)->holds & IRK_UNSPELLABLE)) {
        return false;
    }
    irk_spell_entry(parser->module, part.id, text);
    irk_buffer_append_text(text, closer == ',' ? ", " : ">");
    return true;
}

static bool spell_kernels(irk_parser *parser, irk_buffer *text) {
    const irk_entry_definition *table =
        irk_entry_definition_find(parser->context, IRK_LITERAL("#gpu.kernel_table"));
    const irk_node *kernels = irk_resolve(parser->module, table ? irk_accept_entry(parser, table) : 0);
    irk_string body = table ? irk_entry_body(table, kernels) : (irk_string){0};
    irk_buffer_append_string(text, body);
    irk_buffer_append_text(text, ", ");
    return body.size && !(kernels->holds & IRK_UNSPELLABLE) && irk_expect(parser, ',');
}

static bool spell_key(irk_parser *parser, irk_string key, irk_buffer *text) {
    if (!irk_accept_token(parser, key)) {
        return false;
    }
    irk_buffer_format(text, "%.*s = ", IRK_SPELL(key));
    return irk_expect(parser, '=');
}

/* `<target, properties = {...}, kernels = <...>, format = "object">`, where a fat binary needs no format. */
static bool spell_object(irk_parser *parser, irk_buffer *text) {
    irk_buffer_append_text(text, "#gpu.object<");
    if (!irk_expect(parser, '<') || !spell_part(parser, ',', text) ||
        (spell_key(parser, IRK_LITERAL("properties"), text) && !spell_part(parser, ',', text)) ||
        (spell_key(parser, IRK_LITERAL("kernels"), text) && !spell_kernels(parser, text))) {
        return false;
    }
    irk_string format = irk_peek_identifier(parser);
    if (irk_accept_word(parser, "fatbin")) {
        irk_expect(parser, '=');
    } else if (format.size) {
        spell_key(parser, format, text);
    }
    return spell_part(parser, '>', text);
}

irk_entry irk_gpu_parse_entry(irk_parser *parser, irk_string mnemonic, bool is_type) {
    if (!irk_string_is(mnemonic, is_type ? "mma_matrix" : "object")) {
        return 0;
    }
    irk_buffer text = {.context = parser->context};
    bool is_spelled = is_type ? spell_matrix(parser, &text) : spell_object(parser, &text);
    irk_entry entry =
        is_spelled && !text.failed ? irk_intern_text(parser->module, irk_buffer_string(&text), is_type) : 0;
    irk_buffer_free(&text);
    return entry;
}
