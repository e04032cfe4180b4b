/* Aliases, and the attributes and types of dialects. */
#include "ir/text/entry_syntax.h"
#include "ir/text/parse/internal.h"

/* The rules call one another under irk_parser_enter, which limits their depth. */

bool irk_is_alias(irk_string name, const char *end) {
    return name.size > 1 && !memchr(name.data, '.', name.size) &&
           (irk_string_end(name) == end || *irk_string_end(name) != '<');
}

uint64_t irk_parser_distinct_scope(irk_parser *parser) {
    if (!parser->tables->distinct_scope) {
        parser->tables->distinct_scope = irk_new_identity(parser->module);
    }
    return parser->tables->distinct_scope;
}

/* Interns and frees. */
static irk_entry finish_text(irk_parser *parser, irk_buffer *text) {
    irk_string kept = irk_parser_keep(parser, irk_buffer_string(text));
    irk_entry entry =
        text->failed || !irk_parser_ok(parser) ? 0 : irk_parser_text_node(parser, kept, kept.data[0] == '!');
    irk_buffer_free(text);
    return irk_parser_made(parser, entry);
}

/* Bytecode has no aliases, so an entry must stand alone. A name that is no alias is the dialect's own. */
static void append_expanded(irk_parser *parser, irk_string body, irk_buffer *text) {
    const char *end = irk_string_end(body);
    for (const char *at = body.data; at < end && irk_parser_ok(parser);) {
        const char *next = *at == '"' ? irk_quoted_end(at, end) : at + 1;
        irk_entry alias = 0;
        if (*at == '#' || *at == '!') {
            next = irk_suffix_end(at, end);
            if (irk_is_alias(irk_between(at, next), end)) {
                alias = irk_find_alias(parser, irk_between(at, next));
                (void)(alias || !parser->tables->is_among_aliases || irk_parser_require_main(parser));
            }
        }
        next = next ? next : end;
        if (alias) {
            irk_spell_entry_up_to(parser->module, alias, IRK_MAX_EXPANDED_SIZE, text);
        } else if (*at != '\r') {
            irk_buffer_append_string(text, irk_between(at, next));
        }
        if (alias && text->size > IRK_MAX_EXPANDED_SIZE) {
            irk_parser_refuse(parser, at, "with its aliases expanded, this takes more than %d bytes",
                              IRK_MAX_EXPANDED_SIZE);
        }
        at = next;
    }
}

/* Whether `#dialect<content>` is printed as `#dialect.content`. */
static bool has_dotted_form(irk_string content) {
    const char *end = irk_string_end(content);
    const char *name_end = irk_identifier_end(content.data, end);
    irk_string name = irk_between(content.data, name_end);
    return name.size && name.data[0] != '_' && !memchr(name.data, '$', name.size) &&
           irk_spelling_end(content.data, end) == end;
}

/* `name` has the sigil; `body` is empty or has its brackets. */
static irk_entry keep_as_text(irk_parser *parser, irk_string name, irk_string body) {
    irk_buffer text = {.context = parser->context};
    irk_buffer_append_string(&text, name);
    if (body.size && irk_starts_identifier(name.data[1]) && !memchr(name.data, '.', name.size) &&
        has_dotted_form((irk_string){body.data + 1, body.size - 2})) {
        irk_buffer_append_byte(&text, '.');
        body = (irk_string){body.data + 1, body.size - 2};
    }
    append_expanded(parser, body, &text);
    return finish_text(parser, &text);
}

/* A definition is sure to be whole only for the newest release. */
static bool must_fit(const irk_parser *parser, const irk_entry_definition *definition) {
    return !(definition->traits & IRK_ENTRY_IS_LENIENT) &&
           (parser->tables->is_trial || irk_parser_releases(parser) == IRK_RELEASE(IRK_NEWEST_RELEASE));
}

/* Reads a body that must reach up to `end`, unless that is NULL. 0 with no error if it is to be kept as text.
 */
static irk_entry parse_by_definition(irk_parser *parser, const irk_entry_definition *definition,
                                     bool is_inside, const char *end) {
    const char *start = parser->at;
    bool is_attempt = end && irk_parser_ok(parser) && !must_fit(parser, definition);
    if (is_attempt) {
        irk_attempt_start(parser);
    }
    irk_entry entry = irk_parse_structured_body(parser, definition);
    if (entry && is_inside) {
        irk_expect(parser, '>');
    }
    if (entry && end && parser->at < end) {
        irk_parser_error(parser, parser->at, "%s cannot go on like this", definition->name.data);
    }
    return (is_attempt ? irk_attempt_finish(parser, start) : irk_parser_ok(parser)) ? entry : 0;
}

/* The parser stands at `body`, or behind the name if that is empty. */
static irk_entry parse_named(irk_parser *parser, irk_string name, irk_string body) {
    irk_string mnemonic = irk_string_drop(name, 1);
    irk_string dialect = irk_string_split(&mnemonic, '.');
    if (irk_string_is(dialect, "irkit") && irk_string_starts_with(mnemonic, "opaque")) {
        return irk_parser_error(
            parser, name.data,
            "this marks a value that irkit could not decode, and cannot be read back; use the "
            "bytecode that it was printed from");
    }
    bool is_inside = !mnemonic.size && irk_accept(parser, '<');
    mnemonic = is_inside ? irk_accept_identifier(parser) : mnemonic;
    const irk_entry_definition *definition =
        irk_entry_definition_of(parser->context, name.data[0], dialect, mnemonic);
    irk_entry entry = definition && definition->is_structured
                          ? parse_by_definition(parser, definition, is_inside, irk_string_end(body))
                          : 0;
    if (entry) {
        return entry;
    }
    irk_parser_jump(parser, irk_string_end(body));
    return irk_parser_ok(parser) ? keep_as_text(parser, name, body) : 0;
}

/* The `<...>` at `start`; empty if there is none. */
static irk_string find_body(irk_parser *parser, const char *start) {
    const char *end = start < parser->end && *start == '<' ? irk_scan_brackets(start, parser->end) : start;
    if (!end) {
        irk_parser_error(parser, start, "the brackets that open here are not balanced");
    }
    return irk_between(start, end ? end : start);
}

/* Parses what `name` and `body` spell, unless `key` has been met before. */
static irk_entry parse_once(irk_parser *parser, irk_string key, irk_string name, irk_string body) {
    irk_entry entry = (irk_entry)irk_string_map_get(&parser->tables->spellings, key);
    irk_parser_jump(parser, irk_string_end(body));
    if (entry) {
        return entry;
    }
    const char *expected_end = parser->at;
    bool is_whole = irk_peek(parser) != '<';
    key = key.data == name.data ? key : irk_parser_keep(parser, key);
    irk_parser_jump(parser, body.data);
    entry = parse_named(parser, name, body);
    /* Inside the text of another entry it was read more leniently. */
    if (is_whole && parser->at == expected_end && !parser->tables->text_depth) {
        irk_parser_remember(parser, &parser->tables->spellings, key, entry);
    }
    return entry;
}

static irk_entry with_own_type(irk_parser *parser, const irk_node *node, irk_type type, const char *place) {
    irk_entry values[IRK_MAX_PARAMETERS];
    for (uint32_t i = 0; i < node->child_count; i++) {
        values[i] = node->definition->parameters[i].flags & IRK_PARAMETER_SELF ? type.id : node->children[i];
    }
    const irk_entry_hooks *hooks = node->definition->hooks;
    if (hooks && hooks->syntax && hooks->syntax->take_type && irk_parser_ok(parser)) {
        hooks->syntax->take_type(parser, values, place);
    }
    return irk_parser_made(parser, irk_entry_build(parser->module, node->definition, values));
}

/* As in MLIR, any attribute of a dialect may be followed by a type, and one that has no use for it drops it.
 */
static irk_entry parse_trailing_type(irk_parser *parser, irk_entry entry) {
    const irk_node *node = irk_resolve(parser->module, entry);
    if (!entry || irk_node_is_type(node) || !irk_accept(parser, ':')) {
        return entry;
    }
    const char *place = parser->at;
    irk_type type = irk_parse_type(parser);
    if (irk_type_kind(parser->module, type) == IRK_TYPE_NONE) {
        return entry;
    }
    if (node->definition) {
        return with_own_type(parser, node, type, place);
    }
    irk_buffer text = {.context = parser->context};
    irk_buffer_append_string(&text, node->bytes);
    irk_buffer_append_text(&text, " : ");
    irk_spell_entry(parser->module, type.id, &text);
    return finish_text(parser, &text);
}

static irk_entry parse_behind_name(irk_parser *parser, irk_string name) {
    irk_string body = find_body(parser, irk_string_end(name));
    /* What an alias stands for is not spelled again. */
    if (parser->tables->is_in_alias && parser->tables->depth == 1) {
        irk_parser_jump(parser, body.data);
        return parse_named(parser, name, body);
    }
    return parse_once(parser, irk_between(name.data, irk_string_end(body)), name, body);
}

irk_entry irk_parse_dialect_entry(irk_parser *parser) {
    irk_string name = irk_parse_suffixed(parser, *parser->at, "a name behind '#' or '!'");
    return name.size ? parse_behind_name(parser, name) : 0;
}

irk_entry irk_parse_extended(irk_parser *parser) {
    irk_string name = irk_parse_suffixed(parser, *parser->at, "a name behind '#' or '!'");
    if (!name.size) {
        return 0;
    }
    if (irk_is_alias(name, parser->end)) {
        irk_entry entry = irk_find_alias(parser, name);
        return entry ? entry : irk_parser_error(parser, name.data, "undefined alias '%.*s'", IRK_SPELL(name));
    }
    return parse_trailing_type(parser, parse_behind_name(parser, name));
}

static irk_entry parse_bracketed_body(irk_parser *parser, irk_string name) {
    irk_string body = find_body(parser, parser->at);
    irk_buffer *key = &parser->tables->scratch;
    key->size = 0;
    irk_buffer_append_string(key, name);
    irk_buffer_append_string(key, body);
    if (key->failed || !irk_parser_ok(parser)) {
        return 0;
    }
    return body.size ? parse_once(parser, irk_buffer_string(key), name, body)
                     : parse_named(parser, name, body);
}

irk_entry irk_parse_entry_body(irk_parser *parser, const irk_entry_definition *definition) {
    if (irk_peek(parser) == definition->name.data[0]) {
        return irk_defines_type(definition) ? irk_parse_type(parser).id : irk_parse_attribute(parser).id;
    }
    if (!irk_parser_enter(parser)) {
        return 0;
    }
    /* Only a body in brackets can be kept as text, or looked up, without knowing its format. */
    irk_entry entry = definition->is_structured && irk_peek(parser) != '<'
                          ? parse_by_definition(parser, definition, false, NULL)
                          : parse_bracketed_body(parser, definition->name);
    irk_parser_leave(parser);
    return irk_parser_made(parser, entry);
}
