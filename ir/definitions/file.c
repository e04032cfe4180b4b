#include "ir/definitions/file.h"

#include "ir/support/diagnostic.h"

enum {
    HIGHEST_RELEASE = 63,
};

const char *irk_record_keyword(irk_record_kind kind) {
    static const char *const keywords[IRK_RECORD_KIND_COUNT] = {
        [IRK_ENUM_RECORD] = "enum",
        [IRK_RULE_RECORD] = "rule",
        [IRK_ENTRY_RECORD] = "entry",
        [IRK_OP_RECORD] = "op",
    };
    return keywords[kind];
}

irk_releases irk_expect_releases(irk_line_reader *reader, irk_string list) {
    irk_releases releases = list.size ? 0 : IRK_ALL_RELEASES;
    while (list.size) {
        irk_string high = irk_string_split(&list, ',');
        bool is_open = high.size && high.data[high.size - 1] == '-';
        irk_string low = irk_string_split(&high, '-');
        uint64_t first = irk_expect_number(reader, low, HIGHEST_RELEASE);
        uint64_t last =
            is_open ? HIGHEST_RELEASE : irk_expect_number(reader, high.size ? high : low, HIGHEST_RELEASE);
        for (uint64_t release = first; release <= last; release++) {
            releases |= IRK_RELEASE(release);
        }
    }
    return releases;
}

static irk_releases read_releases(irk_line_reader *reader) {
    return irk_expect_releases(reader, irk_rest_of_line(reader));
}

static void read_header(irk_line_reader *reader, irk_definition_file *file) {
    irk_field field;
    if (!irk_next_line(reader) || !irk_next_field(reader, &field) || !irk_string_is(field.key, "irkdef")) {
        irk_line_error(reader, file->text.data,
                       "this is no definition file: it does not start with 'irkdef'. "
                       "`irkit import-dialect` makes one from the JSON of llvm-tblgen");
        return;
    }
    irk_string version = irk_expect_word(reader, "the version of the format");
    file->version = (uint32_t)irk_expect_number(reader, version, UINT32_MAX);
    if (file->version < 1 || file->version > IRK_DEFINITION_FORMAT) {
        irk_line_error(reader, version.data,
                       "this irkit reads versions 1 to %d of definition files, not %.*s",
                       IRK_DEFINITION_FORMAT, IRK_SPELL(version));
    }
    field.key = version;
    if (!irk_next_line(reader) || !irk_next_field(reader, &field) || !irk_string_is(field.key, "dialect")) {
        irk_line_error(reader, field.key.data, "expected a line 'dialect NAME' after the version");
    }
    file->dialect = irk_expect_word(reader, "the name of the dialect");
    file->releases = read_releases(reader);
}

static bool belongs_to(irk_string name, irk_string dialect) {
    return irk_string_equal(irk_string_split(&name, '.'), dialect) && name.size;
}

static void check_name(irk_line_reader *reader, const irk_record *record) {
    irk_string dialect = reader->file->dialect;
    irk_string name = record->name;
    bool has_sigil = irk_string_starts_with(name, "#") || irk_string_starts_with(name, "!");
    if (record->kind == IRK_OP_RECORD && !belongs_to(name, dialect)) {
        irk_line_error(reader, name.data, "expected an op name that starts with '%.*s.'", IRK_SPELL(dialect));
    }
    if (record->kind == IRK_ENTRY_RECORD && !(has_sigil && belongs_to(irk_string_drop(name, 1), dialect))) {
        irk_line_error(reader, name.data, "expected a name that starts with '#%.*s.' or '!%.*s.'",
                       IRK_SPELL(dialect), IRK_SPELL(dialect));
    }
    if (irk_definition_file_find(reader->file, record->kind, name, record->releases)) {
        irk_line_error(reader, name.data, "'%.*s' is defined twice", IRK_SPELL(name));
    }
}

/* A record ends before the next line that starts with a letter. */
static const char *end_of_record(irk_string rest) {
    const char *end = rest.data + rest.size;
    const char *line = rest.data;
    while (line < end && (*line == ' ' || *line == '\t' || *line == '\n' || *line == '\r' || *line == ';')) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        line = newline ? newline + 1 : end;
    }
    return line;
}

/* Takes what is left of the line, and the indented ones below it. */
static irk_string take_text(irk_line_reader *reader) {
    const char *end = end_of_record(reader->rest);
    reader->rest = irk_string_drop(reader->rest, (size_t)(end - reader->rest.data));
    return (irk_string){reader->line.data, (size_t)(end - reader->line.data)};
}

static void add_record(irk_line_reader *reader, irk_definition_file *file, irk_record record) {
    irk_string_map *last_records = &file->last_records[record.kind];
    record.earlier = (uint32_t)irk_string_map_get(last_records, record.name);
    if (!irk_vector_push(reader->context, &file->records, record) ||
        !irk_string_map_set(reader->context, last_records, record.name, file->records.count)) {
        reader->status = IRK_NO_MEMORY;
    }
}

static void index_amendment(irk_line_reader *reader, irk_definition_file *file) {
    irk_amendment amendment = {.names = irk_expect_word(reader, "the names of what it amends")};
    amendment.releases = read_releases(reader);
    amendment.text = take_text(reader);
    if (!irk_vector_push(reader->context, &file->amendments, amendment)) {
        reader->status = IRK_NO_MEMORY;
    }
}

static void index_record(irk_line_reader *reader, irk_definition_file *file) {
    irk_string keyword = irk_expect_word(reader, "a keyword");
    if (irk_string_is(keyword, "amend")) {
        index_amendment(reader, file);
        return;
    }
    irk_record record = {.kind = IRK_OP_RECORD, .releases = IRK_ALL_RELEASES};
    while (!irk_string_is(keyword, irk_record_keyword(record.kind))) {
        if (record.kind == IRK_ENUM_RECORD) {
            irk_line_error(reader, keyword.data, "expected 'op', 'entry', 'amend', 'rule' or 'enum'");
            return;
        }
        record.kind--;
    }
    record.name = irk_expect_word(reader, "a name");
    if (record.kind == IRK_OP_RECORD) {
        record.releases = read_releases(reader) & file->releases;
    }
    if (!record.releases) {
        irk_line_error(reader, record.name.data, "the op holds in none of the dialect's releases");
    }
    check_name(reader, &record);
    record.text = take_text(reader);
    add_record(reader, file, record);
}

bool irk_name_matches(irk_string pattern, irk_string name) {
    if (pattern.size && pattern.data[pattern.size - 1] == '*') {
        pattern.size--;
        name.size = IRK_MIN(name.size, pattern.size);
    }
    return irk_string_equal(pattern, name);
}

static bool matches(irk_string pattern, const irk_record *record) {
    return record->kind != IRK_RULE_RECORD && irk_name_matches(pattern, record->name);
}

bool irk_amendment_applies(const irk_amendment *amendment, const irk_record *record) {
    for (irk_string names = amendment->names; names.size && (amendment->releases & record->releases);) {
        if (matches(irk_string_split(&names, ','), record)) {
            return true;
        }
    }
    return false;
}

static void split_records(irk_line_reader *reader, irk_definition_file *file,
                          const irk_amendment *amendment) {
    for (uint32_t i = 0, count = file->records.count; i < count && reader->status == IRK_OK; i++) {
        irk_record rest = file->records.items[i];
        if (!(rest.releases & ~amendment->releases & IRK_KNOWN_RELEASES) ||
            !irk_amendment_applies(amendment, &rest)) {
            continue;
        }
        if (rest.kind != IRK_OP_RECORD) {
            irk_line_error(reader, amendment->names.data,
                           "only an op has a record for each release; use 'releases' inside the others");
        }
        file->records.items[i].releases &= amendment->releases;
        rest.releases &= ~amendment->releases;
        add_record(reader, file, rest);
    }
}

irk_status irk_definition_file_check_amendments(irk_context *context, const irk_definition_file *file) {
    irk_line_reader reader = {.context = context, .file = file};
    for (uint32_t i = 0; i < file->amendments.count; i++) {
        for (irk_string names = file->amendments.items[i].names; names.size;) {
            irk_string name = irk_string_split(&names, ',');
            uint32_t at = 0;
            while (at < file->records.count && !matches(name, &file->records.items[at])) {
                at++;
            }
            if (at == file->records.count) {
                irk_line_error(&reader, name.data, "the file has no '%.*s' to amend", IRK_SPELL(name));
            }
        }
    }
    return reader.status;
}

irk_status irk_definition_file_index(irk_context *context, irk_definition_file *file) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (irk_string_starts_with(file->text, byte_order_mark)) {
        file->text = irk_string_drop(file->text, strlen(byte_order_mark));
    }
    irk_line_reader reader = {context, file, {file->text.data, 0}, file->text, IRK_OK};
    read_header(&reader, file);
    while (irk_next_line(&reader)) {
        index_record(&reader, file);
    }
    for (uint32_t i = 0; i < file->amendments.count; i++) {
        if (file->amendments.items[i].releases != IRK_ALL_RELEASES) {
            split_records(&reader, file, &file->amendments.items[i]);
        }
    }
    return reader.status;
}

void irk_definition_file_free(irk_context *context, irk_definition_file *file) {
    irk_vector_free(context, &file->records);
    irk_vector_free(context, &file->amendments);
    irk_map_free(context, &file->codes);
    for (size_t kind = 0; kind < IRK_RECORD_KIND_COUNT; kind++) {
        irk_string_map_free(context, &file->last_records[kind]);
    }
}

irk_record *irk_definition_file_find(const irk_definition_file *file, irk_record_kind kind, irk_string name,
                                     irk_releases releases) {
    for (uint64_t at = irk_string_map_get(&file->last_records[kind], name); at;) {
        irk_record *record = &file->records.items[at - 1];
        if (record->releases & releases) {
            return record;
        }
        at = record->earlier;
    }
    return NULL;
}
