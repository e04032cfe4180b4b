/* Reads a record `changes`. docs/releases.md describes its lines. */
#include "ir/definitions/changes.h"
#include "ir/definitions/records.h"

typedef IRK_VECTOR(irk_change) change_vector;

static const char *read_word(irk_record_reader *reader, const char *what) {
    return irk_keep_text(reader, irk_expect_word(&reader->lines, what)).data;
}

static uint32_t read_number(irk_record_reader *reader, const char *what) {
    return (uint32_t)irk_expect_number(&reader->lines, irk_expect_word(&reader->lines, what), UINT8_MAX);
}

static void read_value(irk_record_reader *reader, const char **name, const char **value) {
    irk_field field;
    if (!irk_next_field(&reader->lines, &field) || !field.value.size) {
        irk_line_error(&reader->lines, field.key.data, "expected ATTRIBUTE=VALUE");
    }
    *name = irk_keep_text(reader, field.key).data;
    *value = irk_keep_value(reader, field);
}

/* The readers of what follows a line's keyword and its first field, which is in `ops` already. */
static void read_op_names(irk_record_reader *reader, irk_change *change) {
    change->old_name = change->ops;
    change->new_name = read_word(reader, "the op's new name");
    change->ops = change->new_name;
}

static void read_attribute_names(irk_record_reader *reader, irk_change *change) {
    change->old_name = read_word(reader, "the attribute's old name");
    change->new_name = read_word(reader, "the attribute's new name");
}

static void read_case_numbers(irk_record_reader *reader, irk_change *change) {
    change->new_name = read_word(reader, "the name of an attribute");
    uint8_t numbers[UINT8_MAX + 1];
    do {
        numbers[change->count++] = (uint8_t)read_number(reader, "the new number of a case");
        reader->lines.line = irk_rest_of_line(&reader->lines);
    } while (reader->lines.line.size && change->count < sizeof numbers);
    change->numbers = irk_keep_items(reader, numbers, change->count, sizeof *numbers);
}

static void read_case_count(irk_record_reader *reader, irk_change *change) {
    change->new_name = read_word(reader, "the name of an attribute");
    change->count = read_number(reader, "the number of old cases");
}

static void read_old_value(irk_record_reader *reader, irk_change *change) {
    read_value(reader, &change->old_name, &change->old_value);
}

static void read_new_value(irk_record_reader *reader, irk_change *change) {
    read_value(reader, &change->new_name, &change->new_value);
}

static void read_both_values(irk_record_reader *reader, irk_change *change) {
    read_old_value(reader, change);
    read_new_value(reader, change);
}

static void read_operand(irk_record_reader *reader, irk_change *change) {
    change->position = read_number(reader, "the position of an operand");
    change->new_name = read_word(reader, "the name of an attribute");
    change->old_name = read_word(reader, "the op that makes such a constant");
}

static void read_old_type(irk_record_reader *reader, irk_change *change) {
    change->old_value = read_word(reader, "a type");
}

static irk_restructuring *find_function(const irk_line_reader *lines, irk_string name) {
    for (const irk_hook_table *const *table = irk_dialect_tables(lines->context, lines->file->dialect);
         *table; table++) {
        for (size_t i = 0; i < (*table)->restructuring_count; i++) {
            if (irk_string_is(name, (*table)->restructurings[i].name)) {
                return (*table)->restructurings[i].function;
            }
        }
    }
    return NULL;
}

static void read_functions(irk_record_reader *reader, irk_change *change) {
    irk_field field;
    while (irk_next_field(&reader->lines, &field)) {
        if (irk_string_is(field.key, "by-labels")) {
            change->is_by_labels = true;
            continue;
        }
        irk_restructuring *function = find_function(&reader->lines, field.value);
        if (irk_string_is(field.key, "up") && !change->up) {
            change->up = function;
        } else if (irk_string_is(field.key, "down") && !change->down) {
            change->down = function;
        } else {
            irk_refuse_field(reader, field);
        }
        if (!function) {
            irk_line_error(&reader->lines, field.value.data, "the dialect has no function '%.*s'",
                           IRK_SPELL(field.value));
        }
    }
    if (!change->up && !change->down) {
        irk_line_error(&reader->lines, field.key.data, "expected up=FUNCTION or down=FUNCTION");
    }
}

typedef struct {
    const char *keyword;
    irk_change_kind kind;
    void (*read_rest)(irk_record_reader *reader, irk_change *change); /* NULL if nothing follows the ops. */
} change_line;

static const change_line change_lines[] = {
    {"renamed-op", IRK_RENAMED_OP, read_op_names},
    {"retired-op", IRK_RETIRED_OP, read_op_names},
    {"renamed-attribute", IRK_RENAMED_ATTRIBUTE, read_attribute_names},
    {"renumbered-cases", IRK_RENUMBERED_CASES, read_case_numbers},
    {"added-cases", IRK_ADDED_CASES, read_case_count},
    {"changed-value", IRK_CHANGED_VALUE, read_both_values},
    {"added-value", IRK_CHANGED_VALUE, read_new_value},
    {"removed-value", IRK_CHANGED_VALUE, read_old_value},
    {"constant-operand", IRK_CONSTANT_OPERAND, read_operand},
    {"added-result", IRK_ADDED_RESULT, NULL},
    {"widened-types", IRK_WIDENED_TYPES, read_old_type},
    {"added-entries", IRK_ADDED_ENTRIES, NULL},
    {"added-ops", IRK_ADDED_OPS, NULL},
    {"changed-meaning", IRK_CHANGED_MEANING, NULL},
    {"code", IRK_RESTRUCTURED, read_functions},
};

static void read_change(irk_record_reader *reader, const change_line *line, change_vector *step) {
    if (step->count == IRK_MAX_STEP_CHANGES) {
        irk_line_error(&reader->lines, reader->lines.line.data,
                       "a dialect can have at most %d changes in one version", IRK_MAX_STEP_CHANGES);
    }
    irk_change change = {.kind = line->kind, .ops = read_word(reader, "the name of an op")};
    if (line->kind == IRK_ADDED_ENTRIES && !irk_axis_is_own(irk_file_axis(reader->lines.file))) {
        irk_line_error(&reader->lines, reader->lines.line.data,
                       "along MLIR's releases, an entry has a line 'releases' instead");
    }
    if (line->read_rest) {
        line->read_rest(reader, &change);
    }
    irk_record_push(reader, step, change);
}

static void read_line(irk_record_reader *reader, change_vector *step) {
    irk_string keyword = irk_expect_word(&reader->lines, "a keyword");
    for (size_t i = 0; i < IRK_COUNT_OF(change_lines); i++) {
        if (irk_string_is(keyword, change_lines[i].keyword)) {
            read_change(reader, &change_lines[i], step);
            return;
        }
    }
    irk_line_error(&reader->lines, keyword.data, "'%.*s' is no kind of change", IRK_SPELL(keyword));
}

const irk_changes *irk_read_changes_record(irk_record_reader *reader, const irk_record *record) {
    change_vector step = {0};
    for (irk_field field; irk_record_next_line(reader, record);) {
        read_line(reader, &step);
        if (irk_next_field(&reader->lines, &field)) {
            irk_refuse_field(reader, field);
        }
    }
    irk_changes changes = {irk_keep_items(reader, step.items, step.count, sizeof *step.items), step.count};
    irk_vector_free(reader->lines.context, &step);
    return irk_keep_items(reader, &changes, 1, sizeof changes);
}
