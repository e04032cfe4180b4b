/* Finds the definition of a dialect's attribute or type, and joins and parts its name and its body. */
#include "ir/text/entry.h"

#include "ir/text/format/entry_format.h"
#include "ir/text/format/enum.h"

enum {
    MAX_DEFINITION_NAME_SIZE = 128,
};

static bool is_type_definition(const irk_entry_definition *definition) {
    return definition->name.data[0] == '!';
}

static bool has_format(const irk_entry_definition *definition, const char *format) {
    return definition->format && strcmp(definition->format, format) == 0;
}

static bool is_bracketed_enum(const irk_entry_definition *definition) {
    irk_string rest = irk_string_of(definition->format ? definition->format : "");
    return irk_string_is(irk_string_split(&rest, '$'), "`<` ") &&
           irk_string_equal(irk_string_split(&rest, ' '), definition->parameters[0].name) &&
           irk_string_is(rest, "`>`");
}

bool irk_at_plain_enum(const irk_parser *parser, const irk_entry_definition *definition) {
    if (definition->parameter_count != 1 || !definition->parameters[0].enumeration ||
        definition->parameters[0].is_list) {
        return false;
    }
    return irk_peek(parser) == '<' ? is_bracketed_enum(definition) : has_format(definition, "$value");
}

bool irk_at_entry_body(const irk_parser *parser, const irk_entry_definition *definition) {
    if (irk_peek(parser) == '<') {
        return true;
    }
    const irk_enum *enumeration = definition->parameter_count ? definition->parameters[0].enumeration : NULL;
    return enumeration && definition->format && definition->format[0] == '$' &&
           irk_at_enum(parser, enumeration);
}

irk_entry irk_entry_with_body(irk_module *module, const irk_entry_definition *definition, irk_string body) {
    irk_buffer text = {.context = module->context};
    if (!body.size || (body.data[0] == '<' && body.data[body.size - 1] == '>')) {
        irk_buffer_append_string(&text, definition->name);
        irk_buffer_append_string(&text, body);
    } else {
        irk_buffer_format(&text, "%c%.*s<%.*s", definition->name.data[0], IRK_SPELL(definition->dialect),
                          IRK_SPELL(definition->mnemonic));
        irk_buffer_append_string(&text, body);
        irk_buffer_append_byte(&text, '>');
    }
    irk_entry entry =
        text.failed ? 0 : irk_intern_text(module, irk_buffer_string(&text), is_type_definition(definition));
    irk_buffer_free(&text);
    return entry;
}

irk_attribute irk_enum_attribute(irk_module *module, const irk_entry_definition *definition, uint64_t value) {
    irk_buffer body = {.context = module->context};
    irk_buffer_append_text(&body, is_bracketed_enum(definition) ? "<" : " ");
    irk_spell_enum(definition->parameters[0].enumeration, value, false, &body);
    irk_buffer_append_text(&body, is_bracketed_enum(definition) ? ">" : "");
    irk_attribute attribute = {
        body.failed ? 0 : irk_entry_with_body(module, definition, irk_buffer_string(&body))};
    irk_buffer_free(&body);
    return attribute;
}

irk_string irk_entry_body(const irk_entry_definition *definition, const irk_node *node) {
    irk_string text = node->bytes;
    size_t dot = definition->dialect.size + 1;
    size_t size = definition->name.size;
    if ((node->kind != IRK_ATTRIBUTE_TEXT && node->kind != IRK_TYPE_TEXT) || text.size < size ||
        memcmp(text.data, definition->name.data, dot) != 0 ||
        memcmp(text.data + dot + 1, definition->name.data + dot + 1, size - dot - 1) != 0) {
        return (irk_string){0};
    }
    irk_string body = irk_string_drop(text, size);
    if (text.data[dot] == '.' && (!body.size || (body.data[0] == '<' && body.data[body.size - 1] == '>'))) {
        return body;
    }
    if (text.data[dot] == '<' && body.size > 1 && body.data[0] == ' ' && body.data[body.size - 1] == '>') {
        return (irk_string){body.data, body.size - 1};
    }
    return (irk_string){0};
}

void irk_print_entry_body(irk_printer *printer, const irk_entry_definition *definition, irk_entry entry) {
    const irk_node *node = irk_resolve(printer->module, entry);
    irk_string body = irk_entry_body(definition, node);
    if (body.size && definition->parameter_count == 1 && definition->parameters[0].enumeration) {
        irk_print_string(printer, body);
    } else if (body.size || node->kind == IRK_ATTRIBUTE_RECORD || node->kind == IRK_TYPE_RECORD) {
        irk_print_stripped(printer, entry);
    } else if (irk_node_is_type(node)) {
        irk_print_type(printer, (irk_type){entry});
    } else {
        irk_print_attribute(printer, (irk_attribute){entry});
    }
}

/* Returns 0 with no error if the body has to stay as it is written. */
static irk_entry normalise(irk_parser *parser, const irk_entry_definition *definition) {
    irk_buffer body = {.context = parser->context};
    irk_entry entry = 0;
    if (irk_normalise_entry_body(parser, definition, &body)) {
        entry = body.failed ? 0 : irk_entry_with_body(parser->module, definition, irk_buffer_string(&body));
        if (!entry) {
            irk_parser_out_of_memory(parser);
        }
    }
    irk_buffer_free(&body);
    return entry;
}

irk_entry irk_parse_entry_body(irk_parser *parser, const irk_entry_definition *definition) {
    const char *place = parser->at;
    irk_entry entry = irk_peek(parser) == '<' ? 0 : normalise(parser, definition);
    if (entry) {
        return entry;
    }
    irk_parser_rewind(parser, place);
    return irk_parse_stripped(parser, definition->name);
}

irk_entry irk_accept_entry(irk_parser *parser, const irk_entry_definition *definition) {
    if (irk_peek(parser) == definition->name.data[0]) {
        return is_type_definition(definition) ? irk_parse_type(parser).id : irk_parse_attribute(parser).id;
    }
    if (!irk_at_entry_body(parser, definition) || !irk_parser_enter(parser)) {
        return 0;
    }
    irk_entry entry = irk_parse_entry_body(parser, definition);
    irk_parser_leave(parser);
    return entry;
}

static const irk_entry_definition *find_definition(irk_context *context, irk_string dialect,
                                                   irk_string mnemonic, bool is_type) {
    char name[MAX_DEFINITION_NAME_SIZE];
    size_t size = dialect.size + mnemonic.size + 2;
    if (size > sizeof name || !dialect.size || !mnemonic.size) {
        return NULL;
    }
    name[0] = is_type ? '!' : '#';
    memcpy(name + 1, dialect.data, dialect.size);
    name[dialect.size + 1] = '.';
    memcpy(name + dialect.size + 2, mnemonic.data, mnemonic.size);
    return irk_entry_definition_find(context, (irk_string){name, size});
}

irk_entry irk_parse_dialect_entry(irk_parser *parser, irk_string dialect, irk_string mnemonic, bool is_type) {
    const char *place = parser->at;
    for (const irk_hook_table *const *tables = irk_dialect_tables(parser->context, dialect); *tables;
         tables++) {
        irk_entry entry = (*tables)->parse_entry ? (*tables)->parse_entry(parser, mnemonic, is_type) : 0;
        if (entry) {
            return entry;
        }
        irk_parser_rewind(parser, place);
    }
    const irk_entry_definition *definition = find_definition(parser->context, dialect, mnemonic, is_type);
    return definition && irk_parser_ok(parser) ? normalise(parser, definition) : 0;
}
