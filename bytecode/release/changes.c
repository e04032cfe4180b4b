/* Reads dialects/releases.irkdef. docs/releases.md describes the format. */
#include "bytecode/release/changes.h"

#include "bytecode/release/structure.h"
#include "ir/definitions/records.h"
#include "ir/support/context.h"

enum {
    FILE_FORMAT = 1,
};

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
}

static void read_old_type(irk_record_reader *reader, irk_change *change) {
    change->old_value = read_word(reader, "a type");
}

static void read_functions(irk_record_reader *reader, irk_change *change) {
    irk_field field;
    while (irk_next_field(&reader->lines, &field)) {
        irk_restructuring *function = irk_restructuring_find(field.value);
        if (irk_string_is(field.key, "up") && !change->up) {
            change->up = function;
        } else if (irk_string_is(field.key, "down") && !change->down) {
            change->down = function;
        } else {
            irk_refuse_field(reader, field);
        }
        if (!function) {
            irk_line_error(&reader->lines, field.value.data, "bytecode/release/structure.c lists no '%.*s'",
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
    {"code", IRK_RESTRUCTURED, read_functions},
};

static void read_change(irk_record_reader *reader, const change_line *line, irk_step_changes *step) {
    if (step->count == IRK_MAX_STEP_CHANGES) {
        irk_line_error(&reader->lines, reader->lines.line.data,
                       "a release can have at most %d lines about ops", IRK_MAX_STEP_CHANGES);
    }
    irk_change change = {.kind = line->kind, .ops = read_word(reader, "the name of an op")};
    if (line->read_rest) {
        line->read_rest(reader, &change);
    }
    irk_record_push(reader, step, change);
}

static uint32_t read_release(irk_record_reader *reader, uint32_t earlier) {
    irk_string digits = irk_expect_word(&reader->lines, "the number of a release");
    uint32_t release = (uint32_t)irk_expect_number(&reader->lines, digits, UINT8_MAX);
    if (!irk_release_is_known(release) || release <= earlier) {
        irk_line_error(&reader->lines, digits.data,
                       "expected a release after %u that ir/support/release.h knows", earlier);
    }
    return release;
}

/* `release` is that of the last `release` line, or the oldest before the first one. */
static void read_line(irk_record_reader *reader, irk_release_changes *changes, uint32_t *release) {
    irk_string keyword = irk_expect_word(&reader->lines, "a keyword");
    if (irk_string_is(keyword, "release")) {
        *release = read_release(reader, *release);
        return;
    }
    if (*release == IRK_OLDEST_RELEASE) {
        irk_line_error(&reader->lines, keyword.data, "expected 'release'");
        return;
    }
    for (size_t i = 0; i < IRK_COUNT_OF(change_lines); i++) {
        if (irk_string_is(keyword, change_lines[i].keyword)) {
            read_change(reader, &change_lines[i], &changes->steps[*release]);
            return;
        }
    }
    irk_line_error(&reader->lines, keyword.data, "'%.*s' is no kind of change", IRK_SPELL(keyword));
}

static void read_header(irk_record_reader *reader) {
    irk_line_reader *lines = &reader->lines;
    irk_field field;
    if (!irk_next_line(lines) || !irk_next_field(lines, &field) ||
        !irk_string_is(field.key, "irkdef-releases") ||
        read_number(reader, "the version of the format") != FILE_FORMAT) {
        irk_line_error(lines, lines->line.data, "expected 'irkdef-releases %d'", FILE_FORMAT);
    }
}

static void expect_end_of_line(irk_record_reader *reader) {
    irk_field field;
    if (irk_next_field(&reader->lines, &field)) {
        irk_refuse_field(reader, field);
    }
}

irk_status irk_release_changes_parse(irk_context *context, irk_string text, const char *name,
                                     irk_release_changes *changes) {
    irk_definition_file file = {.name = name, .text = text};
    irk_library storage = {0};
    irk_record_reader reader = {{context, &file, {text.data, 0}, text, IRK_OK}, &storage, 0};
    uint32_t release = IRK_OLDEST_RELEASE;
    read_header(&reader);
    expect_end_of_line(&reader);
    while (irk_next_line(&reader.lines)) {
        read_line(&reader, changes, &release);
        expect_end_of_line(&reader);
    }
    changes->arena = storage.arena;
    if (reader.lines.status != IRK_OK) {
        irk_release_changes_free(context, changes);
    }
    return reader.lines.status;
}

void irk_release_changes_free(irk_context *context, irk_release_changes *changes) {
    for (size_t i = 0; i < IRK_COUNT_OF(changes->steps); i++) {
        irk_vector_free(context, &changes->steps[i]);
    }
    irk_arena_free(context, &changes->arena);
    *changes = (irk_release_changes){0};
}

typedef struct {
    irk_release_changes changes;
    bool is_parsed;
} kept_changes;

static void destroy_kept_changes(irk_context *context, void *object) {
    kept_changes *kept = object;
    irk_release_changes_free(context, &kept->changes);
}

const irk_release_changes *irk_release_changes_for(irk_module *module) {
    irk_context *context = module->context;
    kept_changes *kept =
        irk_context_attachment(context, &irk_release_changes_text, sizeof *kept, destroy_kept_changes);
    irk_status status = kept ? IRK_OK : IRK_NO_MEMORY;
    pthread_mutex_lock(&context->lock);
    if (kept && !kept->is_parsed) {
        status = irk_release_changes_parse(context, irk_string_of(irk_release_changes_text),
                                           "dialects/releases.irkdef", &kept->changes);
        kept->is_parsed = status == IRK_OK;
    }
    pthread_mutex_unlock(&context->lock);
    if (status != IRK_OK) {
        irk_module_fail(module, status);
        return NULL;
    }
    return &kept->changes;
}
