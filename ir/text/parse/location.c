/* Locations, and aliases of them that are used before they are defined. */
#include "ir/text/parse/internal.h"

/* The rules call one another under irk_parser_enter, which limits their depth. */

static irk_attribute parse_instance(irk_parser *parser);

static int64_t parse_coordinate(irk_parser *parser) {
    const char *place = parser->at;
    int64_t number = irk_parse_size(parser);
    if (number > UINT32_MAX) {
        irk_parser_error(parser, place, "a line or a column must fit in 32 bits");
    }
    return number;
}

/* `line`, `line:column`, `line:column to :column` or `line:column to line:column` */
static irk_entry parse_file_range(irk_parser *parser, irk_attribute file) {
    int64_t line = parse_coordinate(parser);
    int64_t column = irk_accept(parser, ':') ? parse_coordinate(parser) : 0;
    int64_t numbers[] = {line, column, line, column};
    if (irk_accept_word(parser, "to")) {
        numbers[2] = irk_peek(parser) == ':' ? line : parse_coordinate(parser);
        irk_expect(parser, ':');
        numbers[3] = parse_coordinate(parser);
    }
    return irk_parser_intern(parser, &(irk_node){.kind = IRK_LOCATION_FILE,
                                                 .children = &file.id,
                                                 .child_count = 1,
                                                 .numbers = numbers,
                                                 .number_count = IRK_COUNT_OF(numbers)});
}

static irk_entry parse_named(irk_parser *parser) {
    irk_attribute name = irk_parser_string(parser, irk_parse_string(parser));
    if (irk_accept(parser, ':')) {
        return parse_file_range(parser, name);
    }
    irk_entry parts[] = {name.id, 0};
    if (irk_accept(parser, '(')) {
        parts[1] = parse_instance(parser).id;
        irk_expect(parser, ')');
    } else {
        parts[1] = irk_parser_made(parser, irk_unknown_location(parser->module).id);
    }
    return irk_parser_intern(parser,
                             &(irk_node){.kind = IRK_LOCATION_NAME, .children = parts, .child_count = 2});
}

static irk_entry parse_call_site(irk_parser *parser) {
    irk_expect(parser, '(');
    irk_attribute callee = parse_instance(parser);
    irk_expect_word(parser, "at");
    irk_attribute caller = parse_instance(parser);
    irk_expect(parser, ')');
    return irk_call_site_location(parser->module, callee, caller).id;
}

static irk_entry parse_fused(irk_parser *parser) {
    irk_attribute metadata = {0};
    if (irk_accept(parser, '<')) {
        metadata = irk_parse_attribute(parser);
        irk_expect(parser, '>');
    }
    IRK_LOCAL_ROOM(irk_attribute, IRK_USUAL_LIST_SIZE) room;
    irk_attribute_vector parts = IRK_VECTOR_IN(room);
    irk_expect(parser, '[');
    for (bool continues = irk_peek(parser) != ']'; continues; continues = irk_accept(parser, ',')) {
        irk_attribute part = parse_instance(parser);
        (void)irk_parser_push(parser, &parts, part);
    }
    irk_entry fused = 0;
    if (irk_expect(parser, ']')) {
        fused = irk_fused_location(parser->module, parts.items, parts.count, metadata).id;
    }
    irk_vector_free(parser->context, &parts);
    return fused;
}

static irk_entry require_location(irk_parser *parser, const char *place, irk_entry entry) {
    const irk_node *node = irk_resolve(parser->module, entry);
    if (entry && !irk_node_is_location(node) && node->kind != IRK_ATTRIBUTE_TEXT) {
        irk_parser_error(parser, place, "expected a location, but found '%s'",
                         irk_parser_describe(parser, entry));
    }
    return entry;
}

static irk_attribute parse_instance(irk_parser *parser) {
    const char *place = parser->at;
    if (!irk_parser_enter(parser)) {
        return (irk_attribute){0};
    }
    irk_entry location = 0;
    if (irk_peek(parser) == '"') {
        location = parse_named(parser);
    } else if (irk_peek(parser) == '#') {
        location = require_location(parser, place, irk_parse_extended(parser));
    } else if (irk_accept_word(parser, "unknown")) {
        location = irk_unknown_location(parser->module).id;
    } else if (irk_accept_word(parser, "callsite")) {
        location = parse_call_site(parser);
    } else if (irk_accept_word(parser, "fused")) {
        location = parse_fused(parser);
    } else {
        irk_parser_expected(parser, "a location");
    }
    irk_parser_leave(parser);
    return (irk_attribute){irk_parser_made(parser, location)};
}

irk_attribute irk_parse_location(irk_parser *parser, irk_type type) {
    (void)type;
    irk_expect(parser, '(');
    irk_attribute location = parse_instance(parser);
    return irk_expect(parser, ')') ? location : (irk_attribute){0};
}

/* The name of an alias that is next and not defined yet; otherwise empty. */
static irk_string peek_early_alias(const irk_parser *parser) {
    if (irk_peek(parser) != '#' || !parser->tables->file.id) {
        return IRK_LITERAL("");
    }
    irk_string name = irk_between(parser->at, irk_scan_suffix(parser->at, parser->end));
    bool is_early = irk_is_alias(name, parser->end) && !irk_find_alias(parser, name);
    return is_early ? name : IRK_LITERAL("");
}

irk_attribute irk_parse_optional_location(irk_parser *parser) {
    if (irk_peek(parser) != 'l' || !irk_accept_word(parser, "loc") || !irk_expect(parser, '(')) {
        return (irk_attribute){0};
    }
    irk_string name = peek_early_alias(parser);
    irk_attribute location = name.size ? irk_parser_location(parser, parser->at) : parse_instance(parser);
    if (name.size &&
        irk_parser_push(parser, &parser->tables->early_locations, (irk_early_location){name, location})) {
        irk_parser_jump(parser, irk_string_end(name));
    }
    return irk_expect(parser, ')') ? location : (irk_attribute){0};
}

static void settle(const irk_index_vector *real, irk_attribute *location) {
    if (irk_entry_table_of(location->id) == IRK_SOURCE_LOCATIONS &&
        real->items[irk_entry_row(location->id)]) {
        location->id = real->items[irk_entry_row(location->id)];
    }
}

void irk_settle_locations(irk_parser *parser) {
    irk_module *module = parser->module;
    irk_parser_tables *tables = parser->tables;
    irk_index_vector real = {0};
    if (!tables->early_locations.count || !irk_parser_ok(parser)) {
        return;
    }
    if (!irk_vector_resize(parser->context, &real, module->source_locations.count)) {
        irk_parser_out_of_memory(parser);
        return;
    }
    for (uint32_t i = 0; i < tables->early_locations.count && irk_parser_ok(parser); i++) {
        irk_early_location early = tables->early_locations.items[i];
        irk_entry location = irk_find_alias(parser, early.name);
        if (!location) {
            irk_parser_error(parser, early.name.data, "the location alias '%.*s' is never defined",
                             IRK_SPELL(early.name));
        }
        real.items[irk_entry_row(early.placeholder.id)] = require_location(parser, early.name.data, location);
    }
    for (uint32_t i = 0; i < irk_registry_count(&module->bodies); i++) {
        irk_body_rows *rows = &((irk_body *)irk_registry_get(&module->bodies, i))->rows;
        for (uint32_t op = 1; op < rows->ops.count; op++) {
            settle(&real, &rows->ops.items[op].location);
        }
        for (uint32_t argument = 1; argument < rows->arguments.count; argument++) {
            settle(&real, &rows->arguments.items[argument].location);
        }
    }
    irk_vector_free(parser->context, &real);
}
