#include "ir/text/parse/repeats.h"

enum {
    LOCATION_START_SIZE = sizeof " loc" - 1,
    PREFETCHED_DISTANCE = 1024,
};

static inline irk_lanes mark_line_stops(irk_lanes bytes) {
    return irk_mark_byte(bytes, '%') | irk_mark_byte(bytes, '(') | irk_mark_byte(bytes, '^') |
           irk_mark_range(bytes, '\0', '\r');
}

/* Copies up to the next stop, and returns that; NULL if the line has grown too long. */
IRK_ALWAYS_INLINE const char *copy_to_stop(const char *at, const char *end, char **copy, const char *limit) {
    for (size_t passed = sizeof(irk_lanes); passed == sizeof(irk_lanes); at += passed, *copy += passed) {
        if (*copy > limit - sizeof(irk_lanes)) {
            return NULL;
        }
        irk_lanes bytes = irk_load_lanes(at, end);
        memcpy(*copy, &bytes, sizeof bytes);
        passed = irk_first_marked(mark_line_stops(bytes));
    }
    return at < end ? at : NULL;
}

/* NULL if it is no plain name, or one too many. */
IRK_ALWAYS_INLINE const char *take_name(const char *at, const char *end, irk_op_line *line) {
    const char *next = irk_scan_suffix(at, end);
    if (next - at < 2 || next == end || *next == '#' || line->name_count == IRK_MOST_REPEATED_VALUES) {
        return NULL;
    }
    line->names[line->name_count++] = irk_between(at, next);
    return next;
}

/* A form may look at the token behind the op, so that is a part of the text. */
static void end_line(const irk_parser *parser, const char *at, char *copy, irk_op_line *line) {
    irk_parser ahead = {.at = at, .end = parser->end};
    irk_skip_space(&ahead);
    char first = irk_peek(&ahead);
    size_t size = irk_starts_identifier(first) ? irk_peek_identifier(&ahead).size : 1;
    bool is_whole_token =
        first == '%' || first == '}' || first == '^' || first == '"' || irk_starts_identifier(first);
    if (is_whole_token && size < (size_t)(line->text + IRK_LONGEST_REPEAT - copy)) {
        *copy++ = '\n';
        *copy = first;
        if (size > 1) {
            memcpy(copy, ahead.at, size);
        }
        line->size = (uint32_t)(copy + size - line->text);
        line->next = ahead.at;
    }
}

static bool is_location_bracket(const irk_parser *parser, const char *at) {
    return at - parser->at > LOCATION_START_SIZE &&
           memcmp(at - LOCATION_START_SIZE, " loc", LOCATION_START_SIZE) == 0;
}

static void read_line(const irk_parser *parser, irk_op_line *line) {
    char *copy = line->text;
    line->name_count = 0;
    irk_prefetch(parser->at + IRK_MIN(parser->end - parser->at, (ptrdiff_t)PREFETCHED_DISTANCE));
    for (const char *at = parser->at;
         at && (at = copy_to_stop(at, parser->end, &copy, line->text + IRK_LONGEST_REPEAT)); copy++) {
        if (*at == '%') {
            at = take_name(at, parser->end, line);
        } else if (*at == '(' && !is_location_bracket(parser, at)) {
            at++;
        } else {
            if (*at != '^') {
                end_line(parser, *at == '(' ? at - LOCATION_START_SIZE : at, copy, line);
            }
            return;
        }
    }
}

static uint32_t position_of(const irk_op_line *line) {
    return (uint32_t)(line->hash >> (64U - IRK_REPEAT_BITS));
}

const irk_repeat *irk_find_repeat(const irk_parser *parser, bool has_named_results, irk_op_line *line) {
    const irk_repeats *repeats = parser->tables->repeats;
    line->size = 0;
    if (repeats) {
        read_line(parser, line);
    }
    if (!line->size) {
        return NULL;
    }
    line->hash = irk_hash_string((irk_string){line->text, line->size}) | 1U;
    const irk_repeat *repeat = &repeats->slots[position_of(line)];
    bool is_same = repeats->hashes[position_of(line)] == line->hash && repeat->size == line->size &&
                   repeat->has_named_results == has_named_results &&
                   memcmp(repeat->text, line->text, line->size) == 0;
    return is_same ? repeat : NULL;
}

void irk_parse_repeat(irk_parser *parser, const irk_repeat *repeat, const irk_op_line *line) {
    for (uint32_t i = 0; i < line->name_count; i++) {
        irk_add_plain_operand(parser, line->names[repeat->operand_names[i]], repeat->operand_types[i]);
    }
    for (uint32_t i = 0; i < repeat->result_count; i++) {
        (void)irk_parser_push(parser, &parser->state->result_types, repeat->result_types[i]);
    }
    irk_parser_rewind(parser, line->next);
}

/* A form may take its operands in another order than the text has. Their values tell, if they all differ. */
static bool match_operands(const irk_parser *parser, const irk_op_line *line, uint8_t *operand_names) {
    const irk_op_state *state = parser->state;
    uint32_t matched = 0;
    for (uint32_t name = 0; name < line->name_count; name++) {
        irk_value value = irk_find_value(parser, line->names[name]);
        uint32_t operand = 0;
        while (operand < line->name_count && !IRK_SAME(state->operands.items[operand], value)) {
            operand++;
        }
        if (operand == line->name_count || state->names.items[name].name.data != line->names[name].data) {
            return false;
        }
        operand_names[operand] = (uint8_t)name;
        matched |= 1U << operand;
    }
    return matched + 1 == 1U << line->name_count;
}

void irk_remember_repeat(irk_parser *parser, const irk_op_line *line, const irk_known_op *known,
                         irk_op_attributes attributes) {
    const irk_op_state *state = parser->state;
    uint8_t operand_names[IRK_MOST_REPEATED_VALUES] = {0};
    if (!line->size || parser->at != line->next || state->op.index || state->successors.count ||
        state->operands.count != line->name_count || state->names.count != line->name_count ||
        state->result_types.count > IRK_MOST_REPEATED_VALUES ||
        !match_operands(parser, line, operand_names)) {
        return;
    }
    parser->tables->repeats->hashes[position_of(line)] = line->hash;
    irk_repeat *repeat = &parser->tables->repeats->slots[position_of(line)];
    repeat->known = known;
    repeat->attributes = attributes;
    repeat->size = line->size;
    repeat->has_named_results = state->named_results != 0;
    repeat->result_count = state->result_types.count;
    memcpy(repeat->text, line->text, line->size);
    for (uint32_t i = 0; i < line->name_count; i++) {
        repeat->operand_names[i] = operand_names[i];
        repeat->operand_types[i] = irk_value_type(state->operands.items[i]);
    }
    for (uint32_t i = 0; i < repeat->result_count; i++) {
        repeat->result_types[i] = state->result_types.items[i];
    }
}
