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

/* Reads what ends the line: a list such as "16,19-22", or nothing for all releases. */
static irk_releases read_releases(irk_line_reader *reader) {
    irk_string list = irk_rest_of_line(reader);
    irk_releases releases = list.size ? 0 : IRK_ALL_RELEASES;
    while (list.size) {
        irk_string high = irk_string_split(&list, ',');
        irk_string low = irk_string_split(&high, '-');
        uint64_t first = irk_expect_number(reader, low, HIGHEST_RELEASE);
        uint64_t last = irk_expect_number(reader, high.size ? high : low, HIGHEST_RELEASE);
        for (uint64_t release = first; release <= last; release++) {
            releases |= IRK_RELEASE(release);
        }
    }
    return releases;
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
    if (irk_expect_number(reader, version, UINT32_MAX) != IRK_DEFINITION_FORMAT) {
        irk_line_error(reader, version.data, "this irkit reads version %d of definition files, not %.*s",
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

static void index_record(irk_line_reader *reader, irk_definition_file *file) {
    irk_string keyword = irk_expect_word(reader, "a keyword");
    irk_record record = {.kind = IRK_OP_RECORD, .releases = IRK_ALL_RELEASES};
    while (!irk_string_is(keyword, irk_record_keyword(record.kind))) {
        if (record.kind == IRK_ENUM_RECORD) {
            irk_line_error(reader, keyword.data, "expected 'op', 'entry', 'rule' or 'enum'");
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
    const char *end = end_of_record(reader->rest);
    record.text = (irk_string){reader->line.data, (size_t)(end - reader->line.data)};
    reader->rest = irk_string_drop(reader->rest, (size_t)(end - reader->rest.data));
    irk_string_map *last_records = &file->last_records[record.kind];
    record.earlier = (uint32_t)irk_string_map_get(last_records, record.name);
    if (!irk_vector_push(reader->context, &file->records, record) ||
        !irk_string_map_set(reader->context, last_records, record.name, file->records.count)) {
        reader->status = IRK_NO_MEMORY;
    }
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
    return reader.status;
}

void irk_definition_file_free(irk_context *context, irk_definition_file *file) {
    irk_vector_free(context, &file->records);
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
