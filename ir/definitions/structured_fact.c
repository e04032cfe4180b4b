#include "ir/definitions/structured_fact.h"

#include "ir/definitions/facts_record.h"

typedef struct {
    irk_record_reader *reader;
    const irk_op_definition *row;
    irk_structured_fact fact;
} fact_draft;

static irk_part slot_named(fact_draft *draft, irk_string name) {
    irk_part part = irk_read_part_name(&draft->reader->lines, draft->row, name);
    if (part.kind != IRK_SLOT_PART) {
        irk_line_error(&draft->reader->lines, name.data, "expected a slot, which '%.*s' is not",
                       IRK_SPELL(name));
    }
    return part;
}

static void read_outputs(fact_draft *draft, irk_string name) {
    irk_part part = irk_read_part_name(&draft->reader->lines, draft->row, name);
    if (part.kind != IRK_OPERAND_PART || part.position + 1 != draft->row->operands.count) {
        irk_line_error(&draft->reader->lines, name.data, "expected the last group of operands");
    }
    draft->fact.outputs = part;
}

static bool is_letter_at(irk_string text, size_t position) {
    return position < text.size && text.data[position] >= 'a' && text.data[position] <= 'z';
}

static void read_letters(fact_draft *draft, irk_field field) {
    irk_structured_fact *fact = &draft->fact;
    irk_string text = field.value;
    fact->input_count = 0;
    fact->letter_count = 0;
    for (size_t i = 0; i < text.size; i++) {
        bool is_window = text.data[i] == '+' && is_letter_at(text, i - 1) && is_letter_at(text, i + 1) &&
                         (i < 2 || text.data[i - 2] != '+');
        if (is_letter_at(text, i)) {
            fact->letter_count = IRK_MAX(fact->letter_count, (uint32_t)(text.data[i] - 'a') + 1);
        } else if (text.data[i] == ',') {
            fact->input_count++;
        } else if (!is_window) {
            irk_line_error(&draft->reader->lines, text.data + i,
                           "expected a letter, ',' or a window like 'a+b'");
        }
    }
    fact->rule = IRK_MAPS_LETTERS;
    fact->letters = irk_keep_value(draft->reader, field);
    fact->strides = irk_part_find(draft->row, IRK_LITERAL("strides"));
    fact->dilations = irk_part_find(draft->row, IRK_LITERAL("dilations"));
}

static void read_recipe(fact_draft *draft, irk_field field) {
    draft->fact.choice = (irk_part){0};
    for (irk_string rest = field.value; rest.size;) {
        irk_string word = irk_string_split(&rest, ' ');
        if (word.size < 2 || word.data[0] != '$') {
            continue;
        }
        irk_part slot = slot_named(draft, irk_string_drop(word, 1));
        if (draft->fact.choice.kind && draft->fact.choice.position != slot.position) {
            irk_line_error(&draft->reader->lines, word.data, "a body may name only one slot");
        }
        draft->fact.choice = slot;
    }
    draft->fact.recipe = irk_keep_value(draft->reader, field);
}

static void read_dimensions(fact_draft *draft, irk_field field, irk_map_rule rule) {
    draft->fact.rule = rule;
    draft->fact.dimensions = slot_named(draft, field.value);
}

static void read_field(fact_draft *draft, irk_field field) {
    irk_structured_fact *fact = &draft->fact;
    if (irk_string_is(field.key, "outputs")) {
        read_outputs(draft, field.value);
    } else if (irk_string_is(field.key, "inputs")) {
        fact->input_count = (int32_t)irk_expect_number(&draft->reader->lines, field.value, IRK_MAX_GROUPS);
    } else if (irk_string_is(field.key, "maps")) {
        read_letters(draft, field);
    } else if (irk_string_is(field.key, "identity")) {
        fact->rule = IRK_MAPS_IDENTITY;
    } else if (irk_string_is(field.key, "permutation")) {
        read_dimensions(draft, field, IRK_MAPS_PERMUTATION);
    } else if (irk_string_is(field.key, "inputs-lack")) {
        read_dimensions(draft, field, IRK_MAPS_INPUTS_LACK);
    } else if (irk_string_is(field.key, "outputs-lack")) {
        read_dimensions(draft, field, IRK_MAPS_OUTPUTS_LACK);
    } else if (irk_string_is(field.key, "maps-in")) {
        fact->listed_maps = irk_keep_value(draft->reader, field);
    } else if (irk_string_is(field.key, "iterators")) {
        fact->iterators = slot_named(draft, field.value);
    } else if (irk_string_is(field.key, "body")) {
        read_recipe(draft, field);
    } else {
        irk_refuse_field(draft->reader, field);
    }
}

const irk_structured_fact *irk_read_structured_fact(irk_record_reader *reader, const irk_op_definition *row,
                                                    const irk_structured_fact *earlier) {
    const char *place = reader->lines.line.data;
    fact_draft draft = {reader, row,
                        earlier ? *earlier : (irk_structured_fact){.input_count = IRK_ANY_INPUT_COUNT}};
    for (irk_field field; irk_next_field(&reader->lines, &field);) {
        read_field(&draft, field);
    }
    if (!draft.fact.outputs.kind) {
        irk_line_error(&reader->lines, place, "expected 'outputs=' with the last group of operands");
    }
    return irk_keep_items(reader, &draft.fact, 1, sizeof draft.fact);
}
