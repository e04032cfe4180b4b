/* `keyword(mod: case, byref @symbol %value -> %argument [map_idx=0], ... : type, ...) private_barrier`, of
 * which each clause has the parts that it has slots for. */
#include "dialects/omp/syntax.h"

enum {
    MODIFIER,
    BYREF,
    SYMBOLS,
    MAPS,
    BARRIER,
    PART_COUNT
};

enum {
    NO_MAP = -1,
};

/* The names of a clause's parts are its stem and one of these; that of its operands ends in `_vars`. */
static const char *const suffixes[PART_COUNT] = {"_mod", "_byref", "_syms", "_maps", "_needs_barrier"};

typedef struct {
    irk_string keyword;
    const irk_element *operands; /* Its types are next. */
    const irk_element *slots[PART_COUNT];
} clause;

static clause clause_of(const irk_element *first, const irk_element *operands) {
    irk_string stem = {operands->text.data, operands->text.size - strlen("_vars")};
    clause found = {irk_string_is(stem, "map") ? IRK_LITERAL("map_entries") : stem, operands, {0}};
    for (const irk_element *slot = first; slot; slot = slot->next) {
        bool has_stem = slot->kind == IRK_ELEMENT_SLOT && slot->text.size > stem.size &&
                        irk_string_equal((irk_string){slot->text.data, stem.size}, stem);
        for (uint32_t part = 0; part < PART_COUNT && has_stem; part++) {
            if (irk_string_is(irk_string_drop(slot->text, stem.size), suffixes[part])) {
                found.slots[part] = slot;
            }
        }
    }
    return found;
}

static int64_t parse_map_index(irk_parser *parser) {
    if (!irk_accept(parser, '[')) {
        return NO_MAP;
    }
    irk_expect_word(parser, "map_idx");
    irk_expect(parser, '=');
    int64_t index = irk_parse_integer(parser);
    irk_expect(parser, ']');
    return index;
}

/* No clause has both BYREF and MAPS, so the state's numbers serve for either. */
static void parse_items(irk_form_reader *reader, const clause *shape) {
    irk_parser *parser = reader->parser;
    irk_attribute_vector symbols = {0};
    parser->state->numbers.count = 0;
    do {
        if (shape->slots[BYREF]) {
            irk_push_number(parser, irk_accept_word(parser, "byref"));
        }
        if (shape->slots[SYMBOLS] && (irk_peek(parser) == '@' || irk_parser_expected(parser, "a symbol"))) {
            irk_gather(parser, &symbols, irk_parse_attribute(parser));
        }
        irk_form_add_operand(reader, shape->operands, irk_parse_operand(parser));
        irk_expect_word(parser, "->");
        irk_parse_variable(parser, (irk_type){0});
        if (shape->slots[MAPS]) {
            irk_push_number(parser, parse_map_index(parser));
        }
    } while (irk_accept(parser, ','));
    if (shape->slots[SYMBOLS]) {
        irk_form_set_slot(reader, shape->slots[SYMBOLS], irk_take_array(parser, &symbols));
    }
    if (shape->slots[BYREF]) {
        irk_form_set_slot(reader, shape->slots[BYREF], irk_take_numbers(parser, 1));
    } else if (shape->slots[MAPS]) {
        irk_form_set_slot(reader, shape->slots[MAPS], irk_take_numbers(parser, 64));
    }
}

static void parse_types(irk_form_reader *reader, const clause *shape) {
    irk_op_state *state = reader->parser->state;
    const char *place = reader->parser->at;
    irk_form_parse_types(reader, shape->operands->next);
    irk_span types = reader->types[shape->operands->position];
    uint32_t count = reader->names[shape->operands->position].count;
    if (types.count != count) {
        irk_parser_error(reader->parser, place, "expected %u types, one for each operand", count);
    }
    for (uint32_t i = 0; i < count && irk_parser_ok(reader->parser); i++) {
        state->arguments.items[state->arguments.count - count + i].type = state->types.items[types.start + i];
    }
}

static void parse_clause(irk_form_reader *reader, const clause *shape) {
    irk_parser *parser = reader->parser;
    if (!irk_accept_token(parser, shape->keyword) || !irk_expect(parser, '(')) {
        return;
    }
    if (shape->slots[MODIFIER] && irk_accept_word(parser, "mod") && irk_expect(parser, ':')) {
        irk_parse_case_slot(reader, &shape->slots[MODIFIER]);
        irk_expect(parser, ',');
    }
    parse_items(reader, shape);
    irk_expect(parser, ':');
    parse_types(reader, shape);
    irk_expect(parser, ')');
    if (shape->slots[BARRIER] && irk_accept_word(parser, "private_barrier")) {
        irk_form_set_slot(reader, shape->slots[BARRIER], irk_unit_attribute(parser->module));
    }
}

void irk_omp_parse_region(irk_form_reader *reader, irk_directive_arguments arguments) {
    for (const irk_element *element = arguments[0]; element; element = element->next) {
        if (element->kind == IRK_ELEMENT_OPERAND) {
            clause shape = clause_of(arguments[0], element);
            parse_clause(reader, &shape);
        }
    }
    irk_parse_named_region(reader->parser, arguments[0]->position);
}

static irk_attribute part_of(const irk_form_writer *writer, const clause *shape, uint32_t part) {
    return shape->slots[part] ? irk_form_slot(writer, shape->slots[part]) : (irk_attribute){0};
}

/* A list of flags or of indices may be missing, as it is in what Flang makes. */
static bool slots_fit(const irk_form_writer *writer, const clause *shape, uint32_t count) {
    for (uint32_t part = BYREF; part <= MAPS; part++) {
        irk_attribute list = part_of(writer, shape, part);
        if (list.id && irk_attribute_count(writer->module, list) != count) {
            return false;
        }
    }
    return (count || !(part_of(writer, shape, MODIFIER).id || part_of(writer, shape, BARRIER).id)) &&
           (!shape->slots[SYMBOLS] || irk_is_array_of(writer->module, part_of(writer, shape, SYMBOLS),
                                                      IRK_ATTRIBUTE_SYMBOL_REF, count));
}

static void print_item(const irk_form_writer *writer, const clause *shape, uint32_t item,
                       irk_value argument) {
    irk_printer *printer = writer->printer;
    irk_module *module = writer->module;
    irk_attribute maps = part_of(writer, shape, MAPS);
    irk_print_text(printer, irk_array_integer(module, part_of(writer, shape, BYREF), item) ? "byref " : "");
    if (shape->slots[SYMBOLS]) {
        irk_print_attribute(printer, irk_array_element(module, part_of(writer, shape, SYMBOLS), item));
        irk_print_char(printer, ' ');
    }
    irk_print_value(printer, irk_form_value(writer, shape->operands, item));
    irk_print_text(printer, " -> ");
    irk_print_value(printer, argument);
    if (maps.id && irk_array_integer(module, maps, item) != NO_MAP) {
        irk_buffer_format(&printer->out, " [map_idx=%jd]", (intmax_t)irk_array_integer(module, maps, item));
    }
}

static bool print_clause(const irk_form_writer *writer, const clause *shape, irk_block entry,
                         uint32_t first) {
    irk_printer *printer = writer->printer;
    irk_span operands = writer->groups[shape->operands->position];
    bool fits = slots_fit(writer, shape, operands.count) &&
                irk_arguments_are_like(entry, first, writer->op, operands);
    if (!fits || !operands.count) {
        return fits;
    }
    irk_print_string(printer, shape->keyword);
    irk_print_char(printer, '(');
    if (part_of(writer, shape, MODIFIER).id) {
        irk_print_text(printer, "mod: ");
        fits = irk_print_case_slot(writer, &shape->slots[MODIFIER]);
        irk_print_text(printer, ", ");
    }
    for (uint32_t i = 0; i < operands.count; i++) {
        irk_print_comma(printer, i);
        print_item(writer, shape, i, irk_block_argument(entry, first + i));
    }
    irk_print_text(printer, " : ");
    irk_form_print_types(writer, shape->operands);
    irk_print_text(printer, part_of(writer, shape, BARRIER).id ? ") private_barrier " : ") ");
    return fits;
}

bool irk_omp_print_region(const irk_form_writer *writer, irk_directive_arguments arguments) {
    irk_region region = irk_op_region(writer->op, arguments[0]->position);
    uint32_t count = 0;
    for (const irk_element *element = arguments[0]; element; element = element->next) {
        if (element->kind == IRK_ELEMENT_OPERAND) {
            clause shape = clause_of(arguments[0], element);
            if (!print_clause(writer, &shape, irk_region_first_block(region), count)) {
                return false;
            }
            count += irk_form_count(writer, element);
        }
    }
    if (!irk_named_region_fits(region, count)) {
        return false;
    }
    irk_print_region(writer->printer, region, IRK_OMIT_ENTRY_ARGUMENTS);
    return true;
}
