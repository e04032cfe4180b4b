/* The encoding of a sparse tensor, and the types that iterate over its levels. */
#include "dialects/sparse_tensor/levels.h"
#include "ir/entries/affine.h"
#include "ir/text/entry_syntax.h"

#define ENCODING "#sparse_tensor.encoding"
#define SLICE "#sparse_tensor.slice"

enum {
    LEVELS,
    MAP,
    INVERSE_MAP,
    POSITION_WIDTH,
    COORDINATE_WIDTH,
    EXPLICIT_VALUE,
    IMPLICIT_VALUE,
    SLICES
};

/* A level's type has its properties in the low bits, then its format, and then N and M of `structured`. */
enum {
    FORMAT_SHIFT = 16,
    N_SHIFT = 32,
    M_SHIFT = 40,
    STRUCTURED = 5,
    NONUNIQUE_NONORDERED = 3,
    /* An encoding with more symbols, dimensions or levels is kept as text. */
    MOST_NAMES = 64,
};

/* Each stands for one bit. */
static const char *const formats[] = {"dense",     "batch", "compressed", "singleton", "loose_compressed",
                                      "structured"};
static const char *const properties[] = {"nonunique", "nonordered", "soa"};

typedef struct {
    irk_string items[MOST_NAMES];
    uint32_t count;
} name_list;

typedef struct {
    name_list symbols;
    name_list levels; /* Only if the text declares them. */
    name_list dimensions;
    irk_entry slices[MOST_NAMES];
    int64_t types[MOST_NAMES];
    uint32_t type_count;
    bool is_too_large;
} map_reader;

static bool add_name(irk_parser *parser, map_reader *reader, name_list *names) {
    reader->is_too_large |= names->count == MOST_NAMES;
    if (!reader->is_too_large) {
        names->items[names->count++] = irk_parse_identifier(parser);
    }
    return !reader->is_too_large;
}

static void parse_names(irk_parser *parser, map_reader *reader, name_list *names, const char *marks) {
    if (!irk_accept(parser, marks[0])) {
        return;
    }
    for (bool has_more = irk_peek(parser) != marks[1]; has_more;) {
        has_more = add_name(parser, reader, names) && irk_accept(parser, ',');
    }
    (void)(reader->is_too_large || irk_expect(parser, marks[1]));
}

static irk_affine_names inputs_of(const map_reader *reader, const name_list *dimensions) {
    return (irk_affine_names){dimensions->items, dimensions->count, reader->symbols.items,
                              reader->symbols.count};
}

/* `i = expression : slice`; all but the name is optional. The expression only restates the inverse map. */
static void parse_dimension(irk_parser *parser, map_reader *reader) {
    if (!add_name(parser, reader, &reader->dimensions)) {
        return;
    }
    if (irk_accept(parser, '=')) {
        irk_parse_affine_results(parser, inputs_of(reader, &reader->levels), NULL, NULL);
    }
    if (irk_accept(parser, ':')) {
        const char *place = parser->at;
        irk_attribute slice = irk_parse_attribute(parser);
        if (!irk_node_is(irk_attribute_node(parser->module, slice), SLICE)) {
            irk_parser_error(parser, place, "expected a " SLICE);
        }
        reader->slices[reader->dimensions.count - 1] = slice.id;
    }
}

static uint64_t parse_bit(irk_parser *parser, const char *const *keywords, size_t count,
                          const char *expected) {
    for (size_t i = 0; i < count; i++) {
        if (irk_accept_token(parser, irk_string_of(keywords[i]))) {
            return 1ULL << i;
        }
    }
    return irk_parser_expected(parser, expected);
}

/* `[2, 4]` */
static uint64_t parse_structure(irk_parser *parser) {
    const char *place = parser->at;
    int64_t kept = irk_expect(parser, '[') ? irk_parse_integer(parser) : 0;
    int64_t size = irk_expect(parser, ',') ? irk_parse_integer(parser) : 0;
    irk_expect(parser, ']');
    if (kept < 0 || kept > size || size > UINT8_MAX) {
        return irk_parser_error(parser, place, "expected [N, M] with N up to M, and M up to %d", UINT8_MAX);
    }
    return (uint64_t)kept << N_SHIFT | (uint64_t)size << M_SHIFT;
}

static uint64_t parse_level_type(irk_parser *parser) {
    uint64_t format = parse_bit(parser, formats, IRK_COUNT_OF(formats), "a level format such as 'dense'");
    uint64_t type = format << FORMAT_SHIFT | (format >> STRUCTURED ? parse_structure(parser) : 0);
    if (irk_accept(parser, '(')) {
        for (bool has_more = irk_peek(parser) != ')'; has_more; has_more = irk_accept(parser, ',')) {
            type |=
                parse_bit(parser, properties, IRK_COUNT_OF(properties), "'nonunique', 'nonordered' or 'soa'");
        }
        irk_expect(parser, ')');
    }
    return type;
}

/* `name =`, if the levels are declared. */
static void start_level(irk_parser *parser, const map_reader *reader) {
    if (reader->type_count < reader->levels.count) {
        irk_expect_token(parser, reader->levels.items[reader->type_count]);
        irk_expect(parser, '=');
    } else if (reader->levels.count) {
        irk_parser_error(parser, parser->at, "only %u levels are declared", reader->levels.count);
    }
}

/* What stands between the expressions of two levels. */
static bool parse_behind_level(irk_parser *parser, void *user) {
    map_reader *reader = user;
    irk_expect(parser, ':');
    reader->types[reader->type_count++] = (int64_t)parse_level_type(parser);
    bool has_more =
        reader->type_count < reader->levels.count ? irk_expect(parser, ',') : irk_accept(parser, ',');
    reader->is_too_large = has_more && reader->type_count == MOST_NAMES;
    if (has_more) {
        start_level(parser, reader);
    }
    return has_more && !reader->is_too_large;
}

/* If one dimension has a slice, the others have one that takes all. */
static irk_entry slices_of(irk_module *module, map_reader *reader) {
    bool has_any = false;
    for (uint32_t i = 0; i < reader->dimensions.count; i++) {
        has_any |= reader->slices[i] != 0;
    }
    for (uint32_t i = 0; i < reader->dimensions.count && has_any; i++) {
        if (!reader->slices[i]) {
            reader->slices[i] =
                IRK_BUILD_ENTRY(module, SLICE, irk_number_value(module, 0),
                                irk_number_value(module, IRK_DYNAMIC), irk_number_value(module, 1));
        }
    }
    return has_any ? irk_list_value(module, reader->slices, reader->dimensions.count) : 0;
}

/* `[symbols] {levels} (dimensions) -> (expression : type, ...)`; the first two lists are optional. */
static bool parse_map(irk_parser *parser, irk_entry *values) {
    map_reader reader = {0};
    parse_names(parser, &reader, &reader.symbols, "[]");
    parse_names(parser, &reader, &reader.levels, "{}");
    for (bool has_more = !reader.is_too_large && irk_expect(parser, '('); has_more;) {
        parse_dimension(parser, &reader);
        has_more = !reader.is_too_large && irk_accept(parser, ',');
    }
    if (reader.is_too_large) {
        return false;
    }
    irk_expect(parser, ')');
    irk_expect_word(parser, "->");
    irk_expect(parser, '(');
    start_level(parser, &reader);
    values[MAP] =
        irk_parse_affine_results(parser, inputs_of(&reader, &reader.dimensions), parse_behind_level, &reader)
            .id;
    values[LEVELS] = irk_numbers_value(parser->module, reader.types, reader.type_count);
    values[SLICES] = irk_parser_ok(parser) ? slices_of(parser->module, &reader) : 0;
    return !reader.is_too_large && irk_expect(parser, ')');
}

static irk_entry parse_width(irk_parser *parser) {
    const char *place = parser->at;
    irk_attribute number = irk_parse_attribute(parser);
    int64_t width = irk_attribute_integer(parser->module, number);
    if (irk_attribute_kind(parser->module, number) != IRK_ATTRIBUTE_INTEGER ||
        (width != 0 && width != 8 && width != 16 && width != 32 && width != 64)) {
        irk_parser_error(parser, place, "expected a width of 0, 8, 16, 32 or 64");
    }
    return irk_number_value(parser->module, width);
}

static bool parse_encoding(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '<');
    irk_expect(parser, '{');
    for (bool has_more = true; has_more; has_more = irk_accept(parser, ',') && irk_peek(parser) != '}') {
        irk_string key = irk_parse_identifier(parser);
        uint32_t position = irk_parameter_find(definition, key);
        irk_expect(parser, '=');
        if (position == POSITION_WIDTH || position == COORDINATE_WIDTH) {
            values[position] = parse_width(parser);
        } else if (position == EXPLICIT_VALUE || position == IMPLICIT_VALUE) {
            values[position] = irk_parse_attribute(parser).id;
        } else if (!irk_string_is(key, "map")) {
            irk_parser_error(parser, key.size ? key.data : parser->at,
                             "expected one of [map, posWidth, crdWidth, explicitVal, implicitVal]");
        } else if (!parse_map(parser, values)) {
            return false;
        }
    }
    if (!values[MAP]) {
        irk_parser_expected(parser, "a 'map'");
    }
    return irk_expect(parser, '}') && irk_expect(parser, '>');
}

/* As MLIR does, it keeps of an encoding only what decides how the sizes are stored, and no map. */
static bool parse_specifier(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_module *module = parser->module;
    const char *place = parser->at;
    const irk_node *given =
        irk_resolve(module, irk_expect(parser, '<') ? irk_parse_parameter(parser, definition, 0) : 0);
    if (!irk_node_is(given, ENCODING)) {
        return !irk_node_is_text(given) && irk_parser_error(parser, place, "expected a " ENCODING);
    }
    const irk_node *levels = irk_node_child(module, given, LEVELS);
    int64_t types[MOST_NAMES];
    uint32_t count = IRK_MIN(levels->number_count, (uint32_t)MOST_NAMES);
    for (uint32_t i = 0; i < count; i++) {
        types[i] = (int64_t)((uint64_t)levels->numbers[i] & ~(uint64_t)NONUNIQUE_NONORDERED);
    }
    irk_entry kept[SLICES + 1] = {[LEVELS] = irk_numbers_value(module, types, count),
                                  [SLICES] = given->children[SLICES]};
    values[0] = irk_entry_build(module, given->definition, kept);
    return (values[0] || irk_parser_out_of_memory(parser)) && irk_expect(parser, '>');
}

static bool print_specifier(irk_printer *printer, const irk_node *node) {
    irk_print_char(printer, '<');
    irk_print_attribute(printer, irk_node_attribute(node, 0));
    irk_print_char(printer, '>');
    return true;
}

static void print_bits(irk_printer *printer, const char *const *keywords, size_t count, uint64_t bits) {
    for (size_t i = 0, printed = 0; i < count; i++) {
        if ((bits >> i) & 1U) {
            irk_print_comma(printer, printed++);
            irk_print_text(printer, keywords[i]);
        }
    }
}

static void print_level_type(irk_printer *printer, uint64_t type) {
    print_bits(printer, formats, IRK_COUNT_OF(formats), type >> FORMAT_SHIFT);
    if ((type >> FORMAT_SHIFT >> STRUCTURED) & 1U) {
        irk_buffer_format(&printer->out, "[%d, %d]", (uint8_t)(type >> N_SHIFT), (uint8_t)(type >> M_SHIFT));
    }
    if ((uint16_t)type) {
        irk_print_char(printer, '(');
        print_bits(printer, properties, IRK_COUNT_OF(properties), type);
        irk_print_char(printer, ')');
    }
}

static bool print_map(irk_printer *printer, const irk_node *node) {
    const irk_node *levels = irk_node_child(printer->module, node, LEVELS);
    irk_affine map = irk_affine_of(
        printer->module, node->children[MAP] ? irk_node_attribute(node, MAP)
                                             : irk_identity_map(printer->module, levels->number_count));
    const irk_node *slices = irk_node_child(printer->module, node, SLICES);
    for (uint32_t i = 0; i < map.symbol_count; i++) {
        irk_buffer_format(&printer->out, "%ss%u", i ? ", " : "[", i);
    }
    irk_print_text(printer, map.symbol_count ? "](" : "(");
    for (uint32_t i = 0; i < map.dimension_count; i++) {
        irk_buffer_format(&printer->out, "%sd%u", i ? ", " : "", i);
        if (i < slices->child_count) {
            irk_print_text(printer, " : ");
            irk_print_attribute(printer, irk_node_attribute(slices, i));
        }
    }
    irk_print_text(printer, ") -> (");
    for (uint32_t i = 0; i < map.result_count && i < levels->number_count; i++) {
        irk_print_comma(printer, i);
        irk_affine_spell_result(&map, i, &printer->out, NULL, NULL);
        irk_print_text(printer, " : ");
        print_level_type(printer, (uint64_t)levels->numbers[i]);
    }
    irk_print_char(printer, ')');
    return map.result_count == levels->number_count;
}

static bool print_encoding(irk_printer *printer, const irk_node *node) {
    irk_print_text(printer, "<{ map = ");
    bool is_spelled = print_map(printer, node);
    for (uint32_t i = POSITION_WIDTH; i <= IMPLICIT_VALUE; i++) {
        if (node->children[i]) {
            irk_buffer_format(&printer->out, ", %s = ", node->definition->parameters[i].name.data);
            is_spelled &= irk_print_parameter(printer, node, i);
        }
    }
    irk_print_text(printer, " }>");
    return is_spelled;
}

irk_level_range irk_parse_level_range(irk_parser *parser) {
    const char *place = parser->at;
    irk_level_range range = {.start = irk_parse_integer(parser)};
    range.end =
        irk_accept_word(parser, "to") ? irk_parse_integer(parser) : range.start + (range.start < INT64_MAX);
    if (range.start < 0 || range.end <= range.start) {
        irk_parser_error(parser, place, "expected a level, or a level and a higher one");
    }
    return range;
}

bool irk_print_level_range(irk_printer *printer, irk_level_range range) {
    if (range.start < 0 || range.end <= range.start) {
        return false;
    }
    irk_print_integer(printer, range.start);
    if (range.end != range.start + 1) {
        irk_print_text(printer, " to ");
        irk_print_integer(printer, range.end);
    }
    return true;
}

/* `<encoding, lvls = range>` */
static bool parse_space(irk_parser *parser, const irk_entry_definition *definition, irk_entry *values) {
    irk_expect(parser, '<');
    values[IRK_SPACE_ENCODING] = irk_parse_parameter(parser, definition, IRK_SPACE_ENCODING);
    irk_expect(parser, ',');
    irk_expect_word(parser, "lvls");
    irk_expect(parser, '=');
    irk_level_range range = irk_parse_level_range(parser);
    values[IRK_SPACE_START] = irk_number_value(parser->module, range.start);
    values[IRK_SPACE_END] = irk_number_value(parser->module, range.end);
    return irk_expect(parser, '>');
}

static bool print_space(irk_printer *printer, const irk_node *node) {
    irk_level_range range = {irk_number_at(printer->module, node, IRK_SPACE_START),
                             irk_number_at(printer->module, node, IRK_SPACE_END)};
    irk_print_char(printer, '<');
    bool is_spelled = irk_print_parameter(printer, node, IRK_SPACE_ENCODING);
    irk_print_text(printer, ", lvls = ");
    is_spelled &= irk_print_level_range(printer, range);
    irk_print_char(printer, '>');
    return is_spelled;
}

static const irk_entry_hooks entries[] = {
    {ENCODING, IRK_ENTRY_SYNTAX(parse_encoding, print_encoding, .alias = "sparse")},
    {"!sparse_tensor.iter_space", IRK_ENTRY_SYNTAX(parse_space, print_space)},
    {"!sparse_tensor.storage_specifier", IRK_ENTRY_SYNTAX(parse_specifier, print_specifier)},
    {"!sparse_tensor.iterator", IRK_ENTRY_SYNTAX(parse_space, print_space)},
};

const irk_hook_table irk_sparse_tensor_entries = {IRK_ENTRY_HOOKS(entries)};
