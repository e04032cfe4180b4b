/* Aliases and the numbers of distinct attributes: what text defines once for all that follows. The parser of
 * a chunk keeps a log of its own definitions, for the main parser to repeat. */
#include "ir/text/parse/internal.h"

irk_entry irk_find_alias(const irk_parser *parser, irk_string name) {
    const irk_parser_tables *tables = parser->tables;
    irk_entry entry = irk_meaning_of(parser, &tables->aliases, name);
    return entry || !tables->outer_aliases.rows.count ? entry
                                                      : irk_meaning_of(parser, &tables->outer_aliases, name);
}

static void log_definition(irk_parser *parser, irk_text_definition definition) {
    if (parser->tables->kind_lock) {
        (void)irk_parser_push(parser, &parser->tables->definition_log, definition);
    }
}

static void refuse_redefinition(irk_parser *parser, irk_string name) {
    irk_parser_error(parser, name.data, "redefinition of the alias '%.*s'", IRK_SPELL(name));
}

static void define_alias(irk_parser *parser, irk_string name, irk_entry entry) {
    irk_name_table *aliases = &parser->tables->aliases;
    irk_name_row *row = irk_name_row_at(aliases, irk_add_name(parser, aliases, name));
    if (row && row->meaning) {
        refuse_redefinition(parser, name);
    } else if (row) {
        row->meaning = entry;
    }
}

void irk_parse_alias(irk_parser *parser) {
    irk_parser_tables *tables = parser->tables;
    char sigil = *parser->at;
    irk_string name = irk_parse_suffixed(parser, sigil, "the name of an alias");
    if (memchr(name.data, '.', name.size)) {
        irk_parser_error(parser, name.data, "an alias cannot have a '.' in its name, which is for dialects");
    } else if (irk_find_alias(parser, name)) {
        refuse_redefinition(parser, name);
    }
    uint32_t position = tables->definition_log.count;
    log_definition(parser, (irk_text_definition){.name = name});
    irk_expect(parser, '=');
    tables->is_in_alias = true;
    irk_entry entry = sigil == '!' ? irk_parse_type(parser).id : irk_parse_attribute(parser).id;
    tables->is_in_alias = false;
    define_alias(parser, name, entry);
    if (position < tables->definition_log.count) {
        tables->definition_log.items[position].entry = entry;
    }
}

void irk_define_distinct(irk_parser *parser, const char *place, uint32_t number, irk_entry distinct) {
    irk_entry earlier = (irk_entry)irk_map_get(&parser->tables->distincts, number);
    if (earlier && earlier != distinct) {
        irk_parser_error(parser, place, "distinct[%u] refers to another attribute than it did before",
                         number);
    } else if (!earlier && distinct) {
        log_definition(parser, (irk_text_definition){{place, 0}, number, distinct});
        (void)(irk_map_set(parser->context, &parser->tables->distincts, number, distinct) ||
               irk_parser_out_of_memory(parser));
    }
}

void irk_repeat_definitions(irk_parser *parser, const irk_definition_log *log) {
    for (uint32_t i = 0; i < log->count && irk_parser_ok(parser); i++) {
        irk_text_definition definition = log->items[i];
        if (definition.name.size) {
            define_alias(parser, definition.name, definition.entry);
        } else {
            irk_define_distinct(parser, definition.name.data, definition.number, definition.entry);
        }
    }
}
