#include "ir/definitions/file.h"

#include "ir/support/diagnostic.h"

const char *irk_record_keyword(irk_record_kind kind) {
    static const char *const keywords[IRK_RECORD_KIND_COUNT] = {
        [IRK_ENUM_RECORD] = "enum", [IRK_RULE_RECORD] = "rule",       [IRK_ENTRY_RECORD] = "entry",
        [IRK_OP_RECORD] = "op",     [IRK_CHANGES_RECORD] = "changes",
    };
    return keywords[kind];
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
    file->releases = irk_accept_versions(reader);
    while (irk_next_field(reader, &field)) {
        if (!irk_string_is(field.key, "complete")) {
            irk_line_error(reader, field.key.data, "expected releases or 'complete'");
        }
        file->is_complete = true;
    }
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
    for (uint32_t at = record.earlier; at; at = file->records.items[at - 1].earlier) {
        if (file->records.items[at - 1].releases & record.releases) {
            irk_line_error(reader, record.name.data, "'%.*s' is defined twice", IRK_SPELL(record.name));
        }
    }
    if (!irk_vector_push(reader->context, &file->records, record) ||
        !irk_string_map_set(reader->context, last_records, record.name, file->records.count)) {
        reader->status = IRK_NO_MEMORY;
    }
}

static void index_amendment(irk_line_reader *reader, irk_definition_file *file) {
    irk_amendment amendment = {.names = irk_expect_word(reader, "the names of what it amends")};
    amendment.releases = irk_expect_versions(reader, irk_rest_of_line(reader));
    file->has_versions |= amendment.releases != IRK_ALL_RELEASES;
    amendment.text = take_text(reader);
    if (!irk_vector_push(reader->context, &file->amendments, amendment)) {
        reader->status = IRK_NO_MEMORY;
    }
}

/* `axis PREFIX VERSION...`, which may go on in indented lines. */
static void read_axis(irk_line_reader *reader, irk_definition_file *file, irk_string keyword) {
    if (file->records.count || file->amendments.count || file->own_axis.names ||
        file->releases != IRK_ALL_RELEASES) {
        irk_line_error(reader, keyword.data, "'axis' must follow a line 'dialect' that names no releases");
    }
    irk_string prefix = irk_expect_word(reader, "what stands before the version in a producer");
    irk_line_reader lines = *reader;
    lines.rest = take_text(reader);
    for (irk_field field; irk_next_line(&lines);) {
        while (irk_next_field(&lines, &field)) {
            uint32_t count = file->version_names.count;
            if (!irk_is_version_name(field.key) || field.value.size) {
                irk_line_error(&lines, field.key.data, "expected a version such as 1.9.0");
            } else if (count && irk_version_compare(field.key, file->version_names.items[count - 1]) <= 0) {
                irk_line_error(&lines, field.key.data,
                               "the versions must stand from the oldest to the newest");
            } else if (count == IRK_MAX_VERSIONS) {
                irk_line_error(&lines, field.key.data, "an axis may have no more than %u versions", count);
            } else if (!irk_vector_push(lines.context, &file->version_names, field.key)) {
                lines.status = IRK_NO_MEMORY;
            }
        }
    }
    reader->status = lines.status;
    if (!file->version_names.count) {
        irk_line_error(reader, keyword.data, "expected a prefix and the versions");
        return;
    }
    irk_releases known = IRK_ALL_RELEASES >> (IRK_MAX_VERSIONS - file->version_names.count);
    file->own_axis = (irk_axis){known, prefix, file->version_names.items};
}

static irk_record_kind kind_of(irk_line_reader *reader, irk_string keyword) {
    for (irk_record_kind kind = IRK_RECORD_KIND_COUNT; kind-- > 0;) {
        if (irk_word_is(keyword, irk_record_keyword(kind))) {
            return kind;
        }
    }
    irk_line_error(reader, keyword.data, "expected 'op', 'entry', 'amend', 'rule', 'enum' or 'changes'");
    return IRK_RULE_RECORD;
}

/* Its name is its keyword, and its one version the one that the changes lead to. */
static irk_releases read_changed_version(irk_line_reader *reader) {
    const irk_axis *axis = irk_file_axis(reader->file);
    irk_string word = irk_rest_of_line(reader);
    irk_releases version = irk_expect_versions(reader, word);
    irk_releases later =
        (axis->known & (axis->known - 1)) | (irk_axis_is_own(axis) ? 0 : IRK_RELEASE(IRK_INTERIM_RELEASE));
    if ((version & (version - 1)) || !(version & later)) {
        irk_line_error(reader, word.data, "expected one known version, and not the oldest");
    }
    return version;
}

static void index_record(irk_line_reader *reader, irk_definition_file *file, irk_string keyword) {
    irk_record record = {.kind = kind_of(reader, keyword), .name = keyword, .releases = IRK_ALL_RELEASES};
    if (record.kind == IRK_CHANGES_RECORD) {
        record.releases = read_changed_version(reader);
    } else {
        record.name = irk_expect_word(reader, "a name");
    }
    if (record.kind == IRK_OP_RECORD) {
        record.releases = irk_expect_versions(reader, irk_rest_of_line(reader));
        record.releases &= irk_record_is_interim(file, &record) ? IRK_ALL_RELEASES : file->releases;
    } else if (record.kind < IRK_ENTRY_RECORD) {
        record.releases = irk_accept_versions(reader);
    }
    if (!record.releases) {
        irk_line_error(reader, record.name.data, "the op holds in none of the dialect's releases");
    }
    file->has_versions |= record.kind != IRK_CHANGES_RECORD && record.releases != IRK_ALL_RELEASES;
    check_name(reader, &record);
    record.text = take_text(reader);
    add_record(reader, file, record);
}

static void index_next(irk_line_reader *reader, irk_definition_file *file) {
    irk_string keyword = irk_expect_word(reader, "a keyword");
    if (irk_string_is(keyword, "amend")) {
        index_amendment(reader, file);
    } else if (irk_string_is(keyword, "axis")) {
        read_axis(reader, file, keyword);
    } else {
        index_record(reader, file, keyword);
    }
}

bool irk_name_matches(irk_string pattern, irk_string name) {
    if (pattern.size && pattern.data[pattern.size - 1] == '*') {
        pattern.size--;
        name.size = IRK_MIN(name.size, pattern.size);
    }
    return irk_string_equal(pattern, name);
}

static bool matches(irk_string pattern, const irk_record *record) {
    return record->kind != IRK_RULE_RECORD && record->kind != IRK_CHANGES_RECORD &&
           irk_name_matches(pattern, record->name);
}

bool irk_amendment_applies(const irk_amendment *amendment, const irk_record *record) {
    for (irk_string names = amendment->names; names.size && (amendment->releases & record->releases);) {
        if (matches(irk_string_split(&names, ','), record)) {
            return true;
        }
    }
    return false;
}

static void check_amended(irk_line_reader *reader, irk_string name, irk_releases releases) {
    bool is_found = false;
    for (uint32_t i = 0; i < reader->file->records.count; i++) {
        const irk_record *record = &reader->file->records.items[i];
        if (!matches(name, record)) {
            continue;
        }
        is_found = true;
        bool is_cut = (record->releases & releases) &&
                      (record->releases & ~releases & irk_file_axis(reader->file)->known);
        if (is_cut && record->kind != IRK_OP_RECORD) {
            irk_line_error(reader, name.data,
                           "only an op has a row for each release; use 'releases' inside the others");
        }
    }
    if (!is_found) {
        irk_line_error(reader, name.data, "the file has no '%.*s' to amend", IRK_SPELL(name));
    }
}

irk_status irk_definition_file_check_amendments(irk_context *context, const irk_definition_file *file) {
    irk_line_reader reader = {.context = context, .file = file};
    for (uint32_t i = 0; i < file->amendments.count; i++) {
        for (irk_string names = file->amendments.items[i].names; names.size;) {
            check_amended(&reader, irk_string_split(&names, ','), file->amendments.items[i].releases);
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
        index_next(&reader, file);
    }
    return reader.status;
}

void irk_definition_file_free(irk_context *context, irk_definition_file *file) {
    irk_vector_free(context, &file->records);
    irk_vector_free(context, &file->amendments);
    irk_vector_free(context, &file->version_names);
    irk_map_free(context, &file->codes);
    for (size_t kind = 0; kind < IRK_RECORD_KIND_COUNT; kind++) {
        irk_string_map_free(context, &file->last_records[kind]);
    }
}

irk_record *irk_definition_file_find(const irk_definition_file *file, irk_record_kind kind, irk_string name,
                                     irk_releases releases) {
    irk_record *found = NULL;
    for (uint64_t at = irk_string_map_get(&file->last_records[kind], name); at;) {
        irk_record *record = &file->records.items[at - 1];
        if ((record->releases & releases) > (found ? found->releases & releases : 0)) {
            found = record;
        }
        at = record->earlier;
    }
    return found;
}
