/* Turns the names and types that a format read into the op's operands and result types. */
#include "ir/text/format/op_format.h"
#include "ir/text/format/pieces.h"

static void refuse_second_signature(const irk_form_reader *reader) {
    const irk_op_state *state = reader->parser->state;
    for (uint32_t i = 0; i < state->attributes.count; i++) {
        uint32_t slot = irk_slot_find(state->kind, state->attributes.items[i].name);
        if (slot != IRK_NO_SLOT && irk_slot_set_has(reader->format->spelled, slot) &&
            (state->slots[slot].id || reader->format->row->slots[slot].storage != IRK_STORES_ARRAY)) {
            irk_parser_error(reader->parser, state->place,
                             "'%s' follows from the signature, and may not be given again",
                             reader->format->row->slots[slot].name.data);
        }
    }
}

/* Rules and inference may need an inherent attribute that stood in the dictionary. */
static void fill_slots(irk_op_state *state) {
    for (uint32_t i = 0; i < state->attributes.count; i++) {
        uint32_t slot = irk_slot_find(state->kind, state->attributes.items[i].name);
        if (slot != IRK_NO_SLOT) {
            state->slots[slot] = state->attributes.items[i].value;
        }
    }
}

static const irk_node *intern_slots(const irk_form_reader *reader) {
    const irk_op_format *format = reader->format;
    irk_attribute slots[IRK_MAX_SLOTS];
    for (uint32_t i = 0; i < format->row->slot_count; i++) {
        irk_attribute given = reader->parser->state->slots[i];
        slots[i] = given.id ? given : format->slots[i].usual;
    }
    return irk_resolve(format->module, irk_properties_intern(format->module, slots, format->row->slot_count));
}

static bool divide(const irk_form_reader *reader, irk_part_kind kind, irk_span all, irk_span *groups) {
    const irk_op_format *format = reader->format;
    uint32_t segments = kind == IRK_OPERAND_PART ? format->operand_segments : format->result_segments;
    const irk_node *slots = segments == IRK_NO_SLOT ? irk_resolve(format->module, 0) : intern_slots(reader);
    return irk_format_divide(format, kind, slots, all, groups);
}

/* Shares out the types that were given for all operands at once. */
static bool divide_operand_types(irk_form_reader *reader) {
    const irk_op_format *format = reader->format;
    irk_span all = reader->types[format->all_operands];
    uint32_t used = 0;
    for (uint32_t group = 0; group < format->all_operands; group++) {
        reader->types[group] = (irk_span){all.start + used, reader->names[group].count};
        used += reader->names[group].count;
    }
    return used == all.count || irk_parser_error(reader->parser, reader->parser->state->place,
                                                 "'%s' has %u operands, but types for %u",
                                                 format->kind->name.data, used, all.count);
}

static bool divide_lists(irk_form_reader *reader) {
    const irk_op_format *format = reader->format;
    irk_span operands = reader->names[format->all_operands];
    if (format->lists_all_operands && !divide(reader, IRK_OPERAND_PART, operands, reader->names)) {
        return irk_parser_error(reader->parser, reader->parser->state->place, "'%s' cannot have %u operands",
                                format->kind->name.data, operands.count);
    }
    /* A wrong number of results is for the verifier to explain. They are divided only for rules to use. */
    if (format->rule_count && irk_format_gives_types(format, format->all_results)) {
        irk_span *groups = reader->types + irk_format_first_result(format);
        (void)divide(reader, IRK_RESULT_PART, reader->types[format->all_results], groups);
    }
    return !irk_format_gives_types(format, format->all_operands) || divide_operand_types(reader);
}

static bool refuse_type(const irk_form_reader *reader, uint32_t group) {
    const irk_op_format *format = reader->format;
    irk_string name = irk_format_group(format, group)->name;
    return irk_parser_error(reader->parser, reader->parser->state->place,
                            "the type of '%s' of '%s' does not follow from what is given",
                            name.size ? name.data : "the result", format->kind->name.data);
}

static void apply_list_rule(irk_form_reader *reader, const irk_type_rule *rule, irk_type first) {
    irk_type_vector *types = &reader->parser->state->types;
    irk_span source = reader->types[rule->source];
    int64_t count = irk_list_rule_count(reader->format, rule, first, source.count);
    if (count < 0) {
        refuse_type(reader, rule->target);
    }
    irk_element target = {.position = rule->target};
    for (uint32_t i = 0; i < count && irk_parser_ok(reader->parser); i++) {
        irk_type type = rule->derivation ? first : types->items[source.start + i];
        irk_form_add_type(reader, &target, irk_list_rule_type(reader->format, rule, type, i));
    }
}

/* Gives each group the one type that stands for all of its values. */
static void apply_rules(irk_form_reader *reader, irk_type *types) {
    irk_op_format *format = reader->format;
    const irk_op_state *state = reader->parser->state;
    for (uint32_t group = 0; group < format->all_results; group++) {
        irk_span given = reader->types[group];
        types[group] = given.count ? state->types.items[given.start] : (irk_type){0};
    }
    for (irk_type_rule *rule = format->rules; rule < format->rules + format->rule_count; rule++) {
        irk_type source = rule->kind == IRK_RULE_OF_SLOT
                              ? irk_attribute_type(format->module, state->slots[rule->source])
                              : types[rule->source];
        if (rule->kind == IRK_RULE_LIST) {
            apply_list_rule(reader, rule, source);
        } else {
            types[rule->target] = irk_type_rule_apply(format, rule, source);
        }
    }
}

static bool add_operands(const irk_form_reader *reader, uint32_t group, irk_type implied) {
    const irk_op_format *format = reader->format;
    irk_parser *parser = reader->parser;
    const irk_op_state *state = parser->state;
    irk_span names = reader->names[group];
    irk_span types = reader->types[group];
    bool is_typed =
        irk_format_gives_types(format, group) || irk_format_gives_types(format, format->all_operands);
    if (is_typed && names.count != types.count) {
        const char *place = names.count ? state->names.items[names.start].name.data : state->place;
        return irk_parser_error(parser, place, "'%s' has %u operands here, but types for %u",
                                format->kind->name.data, names.count, types.count);
    }
    if (names.count && !is_typed && !implied.id) {
        return refuse_type(reader, group);
    }
    for (uint32_t i = 0; i < names.count; i++) {
        irk_type type = is_typed ? state->types.items[types.start + i] : implied;
        if (!irk_add_operand(parser, state->names.items[names.start + i], type)) {
            return false;
        }
    }
    return true;
}

static void set_segments(const irk_form_reader *reader, uint32_t slot, const irk_span *groups,
                         uint32_t count) {
    irk_parser *parser = reader->parser;
    parser->state->numbers.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        irk_push_number(parser, groups[i].count);
    }
    parser->state->slots[slot] = irk_take_numbers(parser, 32);
}

static void add_given_results(const irk_form_reader *reader, uint32_t group) {
    irk_op_state *state = reader->parser->state;
    irk_span given = reader->types[group];
    for (uint32_t i = 0; i < given.count; i++) {
        irk_add_result(reader->parser, state->types.items[given.start + i]);
    }
}

static void add_results(irk_form_reader *reader, const irk_type *implied) {
    const irk_op_format *format = reader->format;
    irk_parser *parser = reader->parser;
    irk_op_state *state = parser->state;
    if (irk_format_gives_types(format, format->all_results)) {
        add_given_results(reader, format->all_results);
        return;
    }
    if (format->infers_results) {
        if (!irk_format_infer_results(format, state->operands.items, state->operands.count,
                                      intern_slots(reader), &state->result_types)) {
            irk_parser_error(parser, state->place,
                             "the result types of '%s' do not follow from what is given",
                             format->kind->name.data);
        }
        return;
    }
    uint32_t first = irk_format_first_result(format);
    for (uint32_t group = first; group < format->all_results; group++) {
        if (irk_format_gives_types(format, group)) {
            add_given_results(reader, group);
        } else if (implied[group].id) {
            irk_add_result(parser, implied[group]);
            reader->types[group].count = 1;
        } else {
            refuse_type(reader, group);
        }
    }
    if (format->result_segments != IRK_NO_SLOT) {
        set_segments(reader, format->result_segments, reader->types + first, format->row->results.count);
    }
}

/* Regions in groups that were left out still exist. */
static void add_empty_regions(irk_parser *parser, irk_groups regions) {
    uint32_t count = regions.count - (regions.items[regions.count - 1].arity != IRK_SINGLE);
    if (count) {
        irk_parser_region(parser, count - 1);
    }
}

/* What is left of the general case for the ops that make up most of a program. Returns false, having done
 * nothing, if a name or a type is missing. */
static bool resolve_simply(const irk_form_reader *reader, const irk_type *types) {
    const irk_op_format *format = reader->format;
    irk_parser *parser = reader->parser;
    const irk_op_state *state = parser->state;
    for (uint32_t group = 0; group < format->all_results; group++) {
        if (group != format->all_operands && !types[group].id) {
            return false;
        }
    }
    if (state->names.count != format->all_operands) {
        return false;
    }
    for (uint32_t group = 0; group < format->all_operands; group++) {
        irk_add_operand(parser, state->names.items[reader->names[group].start], types[group]);
    }
    for (uint32_t group = irk_format_first_result(format); group < format->all_results; group++) {
        irk_add_result(parser, types[group]);
    }
    return true;
}

void irk_format_resolve(irk_form_reader *reader) {
    const irk_op_format *format = reader->format;
    if (format->has_signature) {
        refuse_second_signature(reader);
    }
    fill_slots(reader->parser->state);
    if (!format->is_simple && !divide_lists(reader)) {
        return;
    }
    irk_type types[IRK_MAX_FORM_GROUPS];
    types[0] = (irk_type){0};
    apply_rules(reader, types);
    if (format->is_simple && resolve_simply(reader, types)) {
        return;
    }
    for (uint32_t group = 0; group < format->all_operands; group++) {
        if (!add_operands(reader, group, types[group])) {
            return;
        }
    }
    if (format->operand_segments != IRK_NO_SLOT && !format->lists_all_operands) {
        uint32_t count = format->all_operands;
        count -= count && format->row->operands.items[count - 1].is_recent && !reader->names[count - 1].count;
        set_segments(reader, format->operand_segments, reader->names, count);
    }
    add_results(reader, types);
    if (format->row->regions.count) {
        add_empty_regions(reader->parser, format->row->regions);
    }
}
