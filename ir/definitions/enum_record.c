/* Reads the record of an enum. */
#include "ir/definitions/records.h"
#include "ir/support/characters.h"

typedef struct {
    irk_record_reader *reader;
    irk_enum row;
    IRK_VECTOR(irk_enum_case) cases;
    irk_releases releases; /* Of the cases that follow on this line. */
} enum_draft;

/* Limits the cases above that have this name, or that start so if it ends in `*`. */
static void limit_cases(enum_draft *draft, irk_string name) {
    bool is_found = false;
    for (uint32_t i = 0; i < draft->cases.count; i++) {
        if (irk_name_matches(name, draft->cases.items[i].name)) {
            draft->cases.items[i].releases = draft->releases;
            is_found = true;
        }
    }
    if (!is_found) {
        irk_line_error(&draft->reader->lines, name.data, "no case '%.*s' stands above", IRK_SPELL(name));
    }
}

static void read_field(enum_draft *draft, irk_field field) {
    irk_record_reader *reader = draft->reader;
    if (irk_is_digit(field.key.data[0])) {
        irk_enum_case item = {irk_string_of(irk_keep_value(reader, field)),
                              irk_expect_number(&reader->lines, field.key, UINT64_MAX), draft->releases};
        irk_record_push(reader, &draft->cases, item);
    } else if (draft->releases != IRK_ALL_RELEASES) {
        limit_cases(draft, field.key);
    } else if (irk_string_is(field.key, "releases")) {
        draft->releases = irk_expect_releases(&reader->lines, field.value);
    } else if (irk_string_is(field.key, "width")) {
        draft->row.width = (uint32_t)irk_expect_number(&reader->lines, field.value, 64);
    } else if (irk_string_is(field.key, "bits")) {
        draft->row.is_bits = true;
        draft->row.separator = irk_keep_value(reader, field);
    } else if (irk_string_is(field.key, "groups")) {
        draft->row.prints_groups = true;
    } else if (irk_string_is(field.key, "quoted")) {
        draft->row.is_quoted = true;
    } else {
        irk_refuse_field(reader, field);
    }
}

const irk_enum *irk_read_enum_record(irk_record_reader *reader, const irk_record *record) {
    enum_draft draft = {.reader = reader,
                        .row = {.name = irk_keep_text(reader, record->name), .width = 32, .separator = "|"}};
    while (irk_record_next_line(reader, record)) {
        draft.releases = IRK_ALL_RELEASES;
        for (irk_field field; irk_next_field(&reader->lines, &field);) {
            read_field(&draft, field);
        }
    }
    draft.row.cases = irk_keep_items(reader, draft.cases.items, draft.cases.count, sizeof *draft.cases.items);
    draft.row.case_count = draft.cases.count;
    irk_vector_free(reader->lines.context, &draft.cases);
    return irk_keep_items(reader, &draft.row, 1, sizeof draft.row);
}
