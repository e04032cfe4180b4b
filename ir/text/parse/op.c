/* Ops: their results and names, the generic form, and the way to the custom one. */
#include "ir/ops/slots.h"
#include "ir/text/parse/internal.h"
#include "ir/text/parse/repeats.h"

/* The recursion through regions is at most IRK_MAX_REGION_DEPTH deep. */

/* Two threads that resolved a new name at once would make two kinds of it. */
const irk_op_kind *irk_parser_op_kind(irk_parser *parser, irk_string name) {
    pthread_mutex_t *lock = parser->tables->kind_lock;
    if (!lock) {
        return irk_module_op_kind(parser->module, name);
    }
    pthread_mutex_lock(lock);
    const irk_op_kind *kind = irk_module_op_kind(parser->module, name);
    pthread_mutex_unlock(lock);
    return kind;
}

static const irk_known_op *learn_op(irk_parser *parser, irk_string name) {
    irk_parser_tables *tables = parser->tables;
    const irk_op_kind *kind = irk_parser_op_kind(parser, name);
    irk_known_op *known = kind ? irk_arena_allocate(parser->context, &tables->arena, sizeof *known) : NULL;
    if (!known) {
        irk_parser_out_of_memory(parser);
        return NULL;
    }
    *known = (irk_known_op){
        .kind = kind, .defaults = irk_resolve(parser->module, irk_properties_defaults(parser->module, kind))};

    /* Text that states an older release is read as that release reads it. */
    if (parser->module->provenance.exact == IRK_NEWEST_RELEASE) {
        known->parse_older = kind->hooks.parse_older;
        known->upgrade = kind->hooks.upgrade;
    }
    known->is_missing =
        !kind->definition && !known->upgrade && irk_dialect_must_have_row(parser->module, kind);
    if (kind->definition && !irk_op_syntax_prepare(parser->module, &tables->arena, kind, &known->syntax)) {
        irk_parser_out_of_memory(parser);
    }
    bool is_kept = irk_parser_push(parser, &tables->known_ops, known) &&
                   irk_parser_remember(parser, &tables->ops_by_name, kind->name, tables->known_ops.count);
    return is_kept ? known : NULL;
}

/* `name` may be read up to `end`. NULL after an error. */
static const irk_known_op *find_op(irk_parser *parser, irk_string name, const char *end) {
    irk_parser_tables *tables = parser->tables;
    uint32_t position = irk_cached_get(tables->cache, &tables->ops_by_name, name, end);
    return position ? tables->known_ops.items[position - 1] : learn_op(parser, name);
}

static const irk_known_op *parse_generic_name(irk_parser *parser) {
    const char *place = parser->at;
    irk_string name = irk_parse_string(parser);
    if (!name.size || memchr(name.data, '\0', name.size)) {
        irk_parser_error(parser, place, "the name of an op cannot be empty or hold a NUL");
    }
    const char *end = name.data == place + 1 ? parser->end : irk_string_end(name);
    const irk_known_op *known = irk_parser_ok(parser) ? find_op(parser, name, end) : NULL;
    if (known && known->is_missing) {
        irk_refuse_missing_op(parser, place, known->kind);
        return NULL;
    }
    return known;
}

static irk_string with_default_dialect(irk_parser *parser, irk_string name) {
    irk_parser_tables *tables = parser->tables;
    if (memchr(name.data, '.', name.size) || !tables->scope.default_dialect.size) {
        return name;
    }
    tables->scratch.size = 0;
    irk_buffer_append_string(&tables->scratch, tables->scope.default_dialect);
    irk_buffer_append_byte(&tables->scratch, '.');
    irk_buffer_append_string(&tables->scratch, name);
    return irk_buffer_string(&tables->scratch);
}

static const irk_known_op *parse_custom_name(irk_parser *parser) {
    irk_string written = irk_accept_identifier(parser);
    if (!written.size) {
        if (irk_peek(parser) > ' ' && irk_peek(parser) <= '~') {
            irk_parser_error(parser, parser->at, "expected the name of an op");
        } else {
            irk_parser_expected(parser, "the name of an op");
        }
        return NULL;
    }
    irk_string name = with_default_dialect(parser, written);
    const irk_known_op *known = find_op(
        parser, name, name.data == written.data ? parser->end : name.data + parser->tables->scratch.capacity);
    if (known && !known->syntax.parse && !known->parse_older) {
        irk_refuse_custom_form(parser, written, known);
    }
    return irk_parser_ok(parser) ? known : NULL;
}

static void set_property(irk_parser *parser, const char *place, irk_named_attribute entry) {
    irk_op_state *state = parser->state;
    uint32_t slot = irk_slot_find_for_input(state->kind, entry.name);
    if (slot == IRK_NO_SLOT && (state->kind->traits & IRK_TRAIT_BY_NAME)) {
        (void)irk_parser_push(parser, &state->attributes, entry);
        return;
    }
    if (slot == IRK_NO_SLOT) {
        irk_parser_error(parser, place, "'%s' has no property '%.*s'; other attributes stand in {...}",
                         state->kind->name.data, IRK_SPELL(entry.name));
        return;
    }
    const irk_slot *row = &state->kind->definition->slots[slot];
    state->slots[slot] = irk_slot_convert(parser->module, row, entry.value);
    if (!irk_slot_holds(parser->module, row, state->slots[slot])) {
        irk_parser_error(parser, state->place, "the property '%s' of '%s' cannot be %s", row->name.data,
                         state->kind->name.data, irk_parser_describe(parser, entry.value.id));
    }
}

static void parse_properties(irk_parser *parser) {
    irk_op_state *state = parser->state;
    const char *place = parser->at;
    if (!state->kind->definition) {
        state->unregistered_properties = irk_parse_attribute(parser);
    } else if (irk_peek(parser) == '{') {
        irk_parse_optional_dictionary(parser, &state->attributes);
        /* One that stays among the attributes takes the place of one that was read before it. */
        uint32_t count = state->attributes.count;
        state->attributes.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            set_property(parser, place, state->attributes.items[i]);
        }
    } else {
        irk_attribute properties = irk_parse_attribute(parser);
        if (irk_attribute_kind(parser->module, properties) != IRK_ATTRIBUTE_DICTIONARY) {
            irk_parser_error(parser, place, "the properties of '%s' must be a dictionary",
                             state->kind->name.data);
        }
        for (uint32_t i = 0; i < irk_attribute_count(parser->module, properties) && irk_parser_ok(parser);
             i++) {
            set_property(parser, place, irk_dictionary_entry(parser->module, properties, i));
        }
    }
    irk_expect(parser, '>');
}

static void parse_generic_type(irk_parser *parser) {
    irk_op_state *state = parser->state;
    const char *place = parser->at;
    if (irk_peek(parser) == '(') {
        irk_parse_type_list(parser, '(', ')', &state->types);
        irk_expect_word(parser, "->");
        irk_parse_result_types(parser, &state->result_types);
    } else {
        const irk_node *type = irk_type_node(parser->module, irk_parse_type(parser));
        if (type->kind != IRK_TYPE_FUNCTION) {
            irk_parser_error(parser, place, "expected a function type");
        }
        for (uint32_t i = 0; i < type->child_count && irk_parser_ok(parser); i++) {
            irk_type_vector *types = i < type->numbers[0] ? &state->types : &state->result_types;
            (void)irk_parser_push(parser, types, irk_node_type(type, i));
        }
    }
    irk_add_operands(parser, state->names.items, state->names.count, state->types.items, state->types.count,
                     place);
}

static void parse_generic_form(irk_parser *parser) {
    irk_op_state *state = parser->state;
    irk_expect(parser, '(');
    irk_parse_operands(parser, &state->names);
    irk_expect(parser, ')');
    if (irk_accept(parser, '[')) {
        while (irk_parse_successor(parser) && irk_accept(parser, ',')) {
        }
        irk_expect(parser, ']');
    }
    if (irk_accept(parser, '<')) {
        parse_properties(parser);
    }
    if (irk_accept(parser, '(')) {
        uint32_t position = 0;
        do {
            irk_parse_region(parser, position++, NULL, 0);
        } while (irk_accept(parser, ','));
        irk_expect(parser, ')');
    }
    irk_parse_optional_dictionary(parser, &state->attributes);
    irk_expect(parser, ':');
    parse_generic_type(parser);
}

/* Sorts the attributes into slots and a dictionary. A slot that was set by position wins. */
static irk_op_attributes settle_attributes(irk_parser *parser) {
    irk_module *module = parser->module;
    irk_op_state *state = parser->state;
    irk_op_attributes settled = {.properties = state->unregistered_properties.id};
    uint32_t discardable_count = 0;
    for (uint32_t i = 0; i < state->attributes.count; i++) {
        irk_named_attribute entry = state->attributes.items[i];
        uint32_t slot = irk_slot_find_for_input(state->kind, entry.name);
        if (slot == IRK_NO_SLOT) {
            state->attributes.items[discardable_count++] = entry;
        } else if (!state->slots[slot].id) {
            state->slots[slot] = irk_slot_convert(module, &state->kind->definition->slots[slot], entry.value);
        }
    }
    if (discardable_count) {
        settled.discardable = irk_dictionary_attribute(module, state->attributes.items, discardable_count);
    }
    uint32_t slot_count = irk_op_kind_slot_count(state->kind);
    if (slot_count) {
        const irk_node *defaults = state->defaults;
        bool differs = false;
        for (uint32_t i = 0; i < slot_count; i++) {
            irk_attribute fallback = irk_node_attribute(defaults, i);
            differs |= state->slots[i].id && state->slots[i].id != fallback.id;
            state->slots[i] = state->slots[i].id ? state->slots[i] : fallback;
        }
        irk_node key = {
            .kind = IRK_PROPERTIES, .children = (const irk_entry *)state->slots, .child_count = slot_count};
        settled.properties = differs ? irk_parser_intern(parser, &key) : defaults->id;
    }
    return settled;
}

irk_op irk_parser_op(irk_parser *parser) {
    irk_op_state *state = parser->state;
    if (!state->op.index && irk_parser_ok(parser)) {
        irk_op_parts parts = {.kind = state->kind, .location = state->location};
        state->op =
            irk_op_create_with(irk_at_end(parser->tables->scope.block), &parts, (irk_op_attributes){0});
        irk_parser_made(parser, state->op.index);
    }
    return state->op;
}

static irk_op finish_op(irk_parser *parser, irk_op_attributes attributes, irk_attribute location) {
    irk_op_state *state = parser->state;
    irk_op_parts parts = {.kind = state->kind,
                          .location = location.id ? location : state->location,
                          .operands = state->operands.items,
                          .operand_count = state->operands.count,
                          .result_types = state->result_types.items,
                          .result_count = state->result_types.count,
                          .successors = state->successors.items,
                          .successor_count = state->successors.count};
    irk_op op = state->op;
    if (!op.index) {
        return irk_op_append(parser->tables->scope.block, &parts, attributes);
    }
    bool is_whole = irk_op_set_result_types(op, parts.result_types, parts.result_count) &&
                    irk_op_give_references(op, &parts) && irk_op_set_attributes(op, attributes) &&
                    irk_op_set_location(op, parts.location);
    return is_whole ? op : (irk_op){op.body, 0};
}

/* Adds the names to the parser's list, and returns how many results they stand for. */
static uint32_t parse_result_names(irk_parser *parser) {
    uint64_t total = 0;
    for (bool continues = irk_peek(parser) == '%'; continues; continues = irk_accept(parser, ',')) {
        irk_string name = irk_parse_suffixed(parser, '%', "a result such as %name");
        uint64_t count = irk_accept(parser, ':') ? (uint64_t)irk_parse_size(parser) : 1;
        total += count;
        if (!count || total > IRK_MAX_TABLE_SIZE) {
            irk_parser_error(parser, name.data, "a name stands for 1 to %d results", IRK_MAX_TABLE_SIZE);
        }
        (void)irk_parser_push(parser, &parser->tables->result_names,
                              (irk_operand_name){name, (uint32_t)count});
    }
    if (total) {
        irk_expect(parser, '=');
    }
    return (uint32_t)total;
}

static void bind_results(irk_parser *parser, irk_op op, uint32_t first_name) {
    irk_parser_tables *tables = parser->tables;
    const irk_op_row *row = irk_op_row_of(op);
    if (parser->state->named_results && parser->state->named_results != row->result_count) {
        irk_parser_error(parser, tables->result_names.items[first_name].name.data,
                         "the op has %u results, but %u are named", row->result_count,
                         parser->state->named_results);
        return;
    }
    irk_value result = {op.body, row->first_result};
    for (uint32_t i = first_name; i < tables->result_names.count; i++) {
        irk_operand_name group = tables->result_names.items[i];
        irk_bind_values(parser, group.name, result, group.number);
        result.index += group.number;
    }
}

/* Makes the state for the next level of nesting the parser's, emptied. */
static bool start_state(irk_parser *parser, const irk_known_op *known, const char *place) {
    irk_op_state **link = parser->state ? &parser->state->inner : &parser->tables->first_state;
    if (!*link) {
        *link = irk_arena_copy(parser->context, &parser->tables->arena, &(irk_op_state){0}, sizeof **link);
    }
    irk_op_state *state = *link;
    if (!state) {
        return irk_parser_out_of_memory(parser);
    }
    state->kind = known->kind;
    state->defaults = known->defaults;
    state->place = place;
    state->location = irk_parser_location(parser, place);
    state->op = (irk_op){parser->tables->scope.region.body, 0};
    state->unregistered_properties.id = 0;
    state->operands.count = state->result_types.count = state->successors.count = state->attributes.count = 0;
    state->names.count = state->arguments.count = state->types.count = state->numbers.count = 0;
    memset(state->slots, 0, irk_op_kind_slot_count(known->kind) * sizeof *state->slots);
    parser->state = state;
    return true;
}

/* Whether other text with the same line makes the same op. A short name depends on the ops around it. */
static bool may_be_repeated(const irk_parser *parser, const irk_known_op *known, const char *place) {
    return !known->upgrade &&
           (*place == '"' || (known->syntax.ignores_names && !known->parse_older &&
                              irk_scan_identifier(place, parser->end) == place + known->kind->name.size));
}

/* Parses what follows the op's name, up to its location. */
static irk_op_attributes parse_form(irk_parser *parser, const irk_known_op *known, const irk_op_line *line) {
    irk_parser_tables *tables = parser->tables;
    const char *place = parser->state->place;
    tables->inner_dialect = *place == '"' ? tables->scope.default_dialect : known->syntax.default_dialect;
    if (*place == '"') {
        parse_generic_form(parser);
    } else if (!known->parse_older || !irk_parse_older_form(parser)) {
        known->syntax.parse(parser, known->syntax.data);
    }
    if (known->upgrade && irk_parser_ok(parser)) {
        known->upgrade(parser);
    }
    irk_op_attributes attributes = irk_parser_ok(parser) ? settle_attributes(parser) : (irk_op_attributes){0};
    if (line->size && irk_parser_ok(parser) && may_be_repeated(parser, known, place)) {
        irk_remember_repeat(parser, line, known, attributes);
    }
    return attributes;
}

/* Starts the op's state, and fills it in. False if there is none. */
static bool parse_up_to_location(irk_parser *parser, uint32_t named_results, irk_op_attributes *attributes) {
    const char *place = parser->at;
    irk_op_line line;
    const irk_repeat *repeat = irk_find_repeat(parser, named_results != 0, &line);
    const irk_known_op *known = repeat ? repeat->known : NULL;
    if (!repeat) {
        known = irk_peek(parser) == '"' ? parse_generic_name(parser) : parse_custom_name(parser);
    }
    if (!known || !start_state(parser, known, place)) {
        return false;
    }
    parser->state->named_results = named_results;
    if (repeat) {
        irk_parse_repeat(parser, repeat, &line);
    }
    *attributes = repeat ? repeat->attributes : parse_form(parser, known, &line);
    return true;
}

void irk_parse_op(irk_parser *parser) {
    irk_parser_tables *tables = parser->tables;
    irk_op_state *outer = parser->state;
    uint32_t first_name = tables->result_names.count;
    irk_op_attributes attributes;
    if (!parse_up_to_location(parser, parse_result_names(parser), &attributes)) {
        return;
    }
    irk_attribute location = irk_parse_optional_location(parser);
    irk_op op = irk_parser_ok(parser) ? finish_op(parser, attributes, location) : parser->state->op;
    if (irk_parser_made(parser, op.index)) {
        bind_results(parser, op, first_name);
    }
    tables->result_names.count = first_name;
    parser->state = outer;
}
