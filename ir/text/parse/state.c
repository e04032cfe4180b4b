/* The parser's life, its errors and its places. */
#include "ir/text/parse/internal.h"
#include "ir/text/parse/repeats.h"

enum {
    LONGEST_SHOWN_LINE = 4096,
    LONGEST_SHOWN_ENTRY = 400,
    LONGEST_RECALLED_STRING = 256,
    MOST_RECALLED_NUMBERS = 4, /* As in a file location. */
};

irk_parser irk_parser_start(irk_module *module, irk_string text, irk_parser_tables *tables) {
    *tables = (irk_parser_tables){.start = text.data,
                                  .size = text.size,
                                  .scratch = {.context = module->context},
                                  .lines = {text.data, text.data, 1}};
    irk_parser parser = {.at = text.data,
                         .end = irk_string_end(text),
                         .module = module,
                         .context = module->context,
                         .tables = tables};
    irk_skip_space(&parser);
    return parser;
}

void irk_parser_add_cache(irk_parser *parser) {
    irk_parser_tables *tables = parser->tables;
    tables->cache = irk_allocate(parser->context, 1, sizeof *tables->cache);
    tables->repeats = irk_reallocate(parser->context, NULL, 1, sizeof *tables->repeats);
    if (tables->repeats) {
        memset(tables->repeats->hashes, 0, sizeof tables->repeats->hashes);
    }
    if (!tables->cache || !tables->repeats) {
        irk_parser_out_of_memory(parser);
    }
}

bool irk_parser_require_main(irk_parser *parser) {
    return !parser->tables->kind_lock || irk_parser_refuse(parser, parser->at, "this is for the main parser");
}

static void free_vectors(irk_context *context, void *const *vectors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        irk_vector_free(context, vectors[i]);
    }
}

void irk_parser_free(irk_parser *parser) {
    irk_context *context = parser->context;
    irk_parser_tables *tables = parser->tables;
    for (irk_op_state *state = tables->first_state; state; state = state->inner) {
        void *vectors[] = {&state->operands, &state->result_types, &state->successors, &state->attributes,
                           &state->names,    &state->arguments,    &state->types,      &state->numbers};
        free_vectors(context, vectors, IRK_COUNT_OF(vectors));
    }
    void *vectors[] = {&tables->types,           &tables->known_ops,     &tables->bindings,
                       &tables->early_uses,      &tables->labels,        &tables->result_names,
                       &tables->early_locations, &tables->definition_log};
    free_vectors(context, vectors, IRK_COUNT_OF(vectors));
    irk_name_table_free(context, &tables->names);
    irk_name_table_free(context, &tables->aliases);
    irk_name_table_free(context, &tables->resources);
    irk_string_map_free(context, &tables->spellings);
    irk_string_map_free(context, &tables->ops_by_name);
    irk_map_free(context, &tables->distincts);
    irk_map_free(context, &tables->definitions);
    irk_free(context, tables->cache);
    irk_free(context, tables->repeats);
    irk_buffer_free(&tables->scratch);
    irk_arena_free(context, &tables->arena);
}

static inline irk_lanes mark_line_stops(irk_lanes bytes) {
    return irk_mark_byte(bytes, '\n') | irk_mark_byte(bytes, '\0');
}

/* Places are asked for nearly in order, so lines are counted from the last one. */
void irk_count_lines(irk_parser_tables *tables, const char *place) {
    while (place < tables->lines.line_start) {
        const char *newline =
            memrchr(tables->start, '\n', (size_t)(tables->lines.line_start - 1 - tables->start));
        tables->lines.line_start = newline ? newline + 1 : tables->start;
        tables->lines.counted_up_to = tables->lines.line_start;
        tables->lines.line--;
    }
    while (tables->lines.counted_up_to < place) {
        const char *stop =
            irk_scan(tables->lines.counted_up_to, tables->start + tables->size, mark_line_stops);
        bool ends_line = stop < place && *stop == '\n';
        tables->lines.counted_up_to = stop + (stop < place);
        tables->lines.line_start = ends_line ? stop + 1 : tables->lines.line_start;
        tables->lines.line += ends_line;
    }
}

irk_attribute irk_parser_location(irk_parser *parser, const char *place) {
    irk_parser_tables *tables = parser->tables;
    irk_count_lines(tables, place);
    uint32_t column = (uint32_t)(place - tables->lines.line_start) + 1;
    irk_attribute location = {0};
    if (!tables->kind_lock) {
        location = irk_source_location_add(parser->module, tables->file, tables->lines.line, column);
    } else if (tables->next_location < tables->location_end) {
        parser->module->source_locations.items[tables->next_location] =
            (irk_source_location){tables->file, tables->lines.line, column};
        location.id = irk_entry_in(IRK_SOURCE_LOCATIONS, tables->next_location++);
    }
    if (!location.id) {
        irk_parser_out_of_memory(parser);
    }
    return location;
}

static irk_place place_of(irk_parser *parser, const char *place) {
    irk_parser_tables *tables = parser->tables;
    place = place >= tables->start && place <= parser->end ? place : parser->at;
    irk_count_lines(tables, place);
    const char *end = tables->lines.line_start;
    while (end < parser->end && *end != '\n' && *end != '\r' &&
           end - tables->lines.line_start <= LONGEST_SHOWN_LINE) {
        end++;
    }
    bool is_shown = end - tables->lines.line_start <= LONGEST_SHOWN_LINE;
    return (irk_place){.file = irk_string_of(parser->module->name),
                       .line = tables->lines.line,
                       .column = (uint32_t)(place - tables->lines.line_start) + 1,
                       .source_line =
                           irk_between(tables->lines.line_start, is_shown ? end : tables->lines.line_start)};
}

static void report(irk_parser *parser, const char *place, const char *format, va_list arguments)
    IRK_PRINTF(3, 0);

static void report(irk_parser *parser, const char *place, const char *format, va_list arguments) {
    if (irk_parser_ok(parser) && !parser->tables->is_quiet && irk_module_status(parser->module) == IRK_OK) {
        irk_diagnostic *error = irk_diagnostic_create_list(parser->context, IRK_ERROR,
                                                           place_of(parser, place), format, arguments);
        if (parser->tables->held_errors) {
            irk_diagnostic_queue_add(parser->tables->held_errors, error);
        } else {
            irk_diagnostic_emit(error);
        }
    }
}

/* A failure of the module has been reported, and is the cause of whatever follows. */
static bool stop(irk_parser *parser, irk_status status) {
    if (irk_parser_ok(parser)) {
        irk_status earlier = irk_module_status(parser->module);
        parser->status = earlier == IRK_OK ? status : earlier;
    }
    parser->at = parser->end;
    return false;
}

bool irk_parser_error(irk_parser *parser, const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!parser->tables->attempt_depth) {
        report(parser, place, format, arguments);
    }
    va_end(arguments);
    return stop(parser, IRK_MALFORMED);
}

void irk_attempt_start(irk_parser *parser) {
    parser->tables->attempt_depth++;
}

bool irk_attempt_finish(irk_parser *parser, const char *start) {
    parser->tables->attempt_depth--;
    if (parser->status == IRK_MALFORMED && irk_module_status(parser->module) == IRK_OK) {
        parser->status = IRK_OK;
        parser->at = start;
        return false;
    }
    return irk_parser_ok(parser);
}

irk_releases irk_parser_releases(const irk_parser *parser) {
    return parser->tables->is_of_any_release ? IRK_ALL_RELEASES : parser->module->provenance.candidates;
}

bool irk_parser_refuse(irk_parser *parser, const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(parser, place, format, arguments);
    va_end(arguments);
    return stop(parser, IRK_LIMIT);
}

bool irk_parser_out_of_memory(irk_parser *parser) {
    /* If the module is sound, no allocation failed, and a constructor refused its parts. */
    return irk_parser_error(parser, parser->at,
                            "what stands before this place makes no valid attribute, type or op");
}

/* The end of the last token if the next one is on another line. */
static const char *place_of_gap(const irk_parser *parser) {
    const char *start = parser->tables->start;
    const char *at = parser->at;
    bool is_other_line = at == parser->end;
    for (;;) {
        while (at > start && (uint8_t)at[-1] <= ' ') {
            is_other_line |= *--at == '\n';
        }
        if (!is_other_line || at == start) {
            return parser->at;
        }
        const char *line = memrchr(start, '\n', (size_t)(at - start));
        line = line ? line : start;
        const char *comment = memmem(line, (size_t)(at - line), "//", 2);
        if (!comment) {
            return at;
        }
        at = comment;
    }
}

bool irk_parser_expected(irk_parser *parser, const char *what) {
    if (!irk_parser_ok(parser)) {
        return false;
    }
    if (parser->at == parser->end) {
        return irk_parser_error(parser, place_of_gap(parser), "expected %s, but the input ends", what);
    }
    uint8_t byte = (uint8_t)*parser->at;
    if (byte < ' ' || byte > '~') {
        return irk_parser_error(parser, parser->at,
                                "expected %s, but found the byte 0x%02X; only strings and comments may hold "
                                "other than printable ASCII",
                                what, byte);
    }
    return irk_parser_error(parser, place_of_gap(parser), "expected %s", what);
}

bool irk_parser_expected_mark(irk_parser *parser, char mark) {
    return irk_parser_expected(parser, (char[]){'\'', mark, '\'', '\0'});
}

bool irk_parser_enter(irk_parser *parser) {
    if (parser->tables->depth >= IRK_MAX_ENTRY_DEPTH) {
        return irk_parser_refuse(parser, parser->at, "attributes or types are nested more than %d deep",
                                 IRK_MAX_ENTRY_DEPTH);
    }
    parser->tables->depth += irk_parser_ok(parser);
    return irk_parser_ok(parser);
}

void irk_parser_leave(irk_parser *parser) {
    parser->tables->depth--;
}

irk_entry irk_parser_made(irk_parser *parser, irk_entry entry) {
    if (!entry) {
        irk_parser_out_of_memory(parser);
    }
    return irk_parser_ok(parser) ? entry : 0;
}

static bool has_parts_of(const irk_node *node, const irk_node *key) {
    bool is_same = node && node->kind == key->kind && node->child_count == key->child_count &&
                   node->number_count == key->number_count;
    for (uint32_t i = 0; is_same && i < key->number_count; i++) {
        is_same = node->numbers[i] == key->numbers[i];
    }
    for (uint32_t i = 0; is_same && i < key->child_count; i++) {
        is_same = node->children[i] == key->children[i];
    }
    return is_same;
}

irk_entry irk_parser_intern(irk_parser *parser, const irk_node *key) {
    irk_parser_cache *cache = parser->tables->cache;
    if (!irk_parser_ok(parser)) {
        return 0;
    }
    if (!cache || key->bytes.size || key->identity || key->number_count > MOST_RECALLED_NUMBERS) {
        return irk_parser_made(parser, irk_intern(parser->module, key));
    }
    uint64_t hash = (uint64_t)key->kind << 32U;
    for (uint32_t i = 0; i < key->number_count; i++) {
        hash = irk_hash_mix(hash, (uint64_t)key->numbers[i]);
    }
    for (uint32_t i = 0; i < key->child_count; i++) {
        hash = irk_hash_mix(hash, key->children[i]);
    }
    irk_recent_node *slot = &cache->nodes[(hash >> 40U) % IRK_COUNT_OF(cache->nodes)];
    if (slot->hash != hash || !has_parts_of(slot->node, key)) {
        *slot = (irk_recent_node){hash, irk_resolve(parser->module, irk_intern(parser->module, key))};
    }
    return irk_parser_made(parser, slot->node->id);
}

irk_attribute irk_parser_string(irk_parser *parser, irk_string text) {
    irk_parser_cache *cache = parser->tables->cache;
    irk_recent_text unkept = {0};
    irk_recent_text *slot = cache && text.size && text.size <= LONGEST_RECALLED_STRING
                                ? irk_recall_text(cache->strings, IRK_COUNT_OF(cache->strings), text,
                                                  irk_readable_end(parser, text))
                                : &unkept;
    if (!slot->entry) {
        slot->entry = irk_string_attribute(parser->module, text).id;
    }
    return (irk_attribute){irk_parser_made(parser, slot->entry)};
}

bool irk_parser_remember(irk_parser *parser, irk_string_map *map, irk_string key, uint64_t value) {
    return irk_parser_ok(parser) &&
           (irk_string_map_set(parser->context, map, key, value) || irk_parser_out_of_memory(parser));
}

irk_string irk_parser_keep(irk_parser *parser, irk_string string) {
    const char *copy = irk_arena_copy(parser->context, &parser->tables->arena, string.data, string.size);
    if (!copy) {
        irk_parser_out_of_memory(parser);
        return IRK_LITERAL("");
    }
    return (irk_string){copy, string.size};
}

const char *irk_parser_describe(irk_parser *parser, irk_entry entry) {
    irk_buffer text = {.context = parser->context};
    irk_spell_entry_up_to(parser->module, entry, LONGEST_SHOWN_ENTRY, &text);
    text.size = IRK_MIN(text.size, (size_t)LONGEST_SHOWN_ENTRY);
    irk_string kept = irk_parser_keep(parser, irk_buffer_string(&text));
    irk_buffer_free(&text);
    return kept.data;
}
