/* Writes the imported records, merged with those that a file has for other releases.
 *
 * Releases share the record of an op if its lasting part is the same: what stands before the `|` of the lines
 * that say how it is stored. A line that holds in only some of them starts with their list. */
#include "ir/definitions/file.h"
#include "ir/support/characters.h"
#include "irkit/definition.h"
#include "irkit/diagnostic.h"

#include <stdlib.h>

/* A record as it is in one release, or a line of one. */
typedef struct {
    irk_record_kind kind;
    const char *name;
    const char *text;
    irk_releases releases;
} piece;

typedef IRK_VECTOR(piece) piece_vector;

typedef struct {
    irk_context *context;
    irk_arena strings;
    bool is_out_of_memory; /* Strings have been empty since. */
    irk_releases imported;
    irk_releases all;
    piece_vector records;
    piece_vector lines;
    irk_string_map
        references; /* Its keys are what reference_key gives for the rules and enums that ops name. */
    irk_buffer *out;
    irk_status status;
} merger;

static const char *format_text(merger *merge, const char *format, ...) IRK_PRINTF(2, 3);

static const char *format_text(merger *merge, const char *format, ...) {
    irk_buffer text = {.context = merge->context};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&text, format, arguments);
    va_end(arguments);
    const char *kept = irk_arena_copy(merge->context, &merge->strings, text.data, text.size);
    merge->is_out_of_memory |= !kept || text.failed;
    irk_buffer_free(&text);
    return kept ? kept : "";
}

static const char *text_of(merger *merge, irk_string text) {
    return format_text(merge, "%.*s", IRK_SPELL(text));
}

static void add(merger *merge, piece_vector *pieces, piece added) {
    merge->is_out_of_memory |= !irk_vector_push(merge->context, pieces, added);
}

static bool has_newest(const merger *merge, irk_releases releases) {
    return irk_newest_of(releases) == irk_newest_of(merge->all);
}

/* The lines of an op's record that hold in one release. */
static const char *text_in(merger *merge, const irk_definition_file *base, const irk_record *record,
                           uint32_t release) {
    irk_line_reader lines = {merge->context, base, {record->text.data, 0}, record->text, IRK_OK};
    const char *text = "\n";
    while (irk_next_line(&lines)) {
        if (irk_accept_line_versions(&lines) & IRK_RELEASE(release)) {
            irk_string line = irk_rest_of_line(&lines);
            text = format_text(merge, "%s %.*s\n", text, IRK_SPELL(line));
        }
    }
    merge->status = merge->status == IRK_OK ? lines.status : merge->status;
    return text;
}

static void list_base(merger *merge, const irk_definition_file *base) {
    for (uint32_t i = 0; i < base->records.count; i++) {
        const irk_record *record = &base->records.items[i];
        irk_releases left = record->releases & base->releases & ~merge->imported;
        for (; left && record->kind != IRK_CHANGES_RECORD; left &= left - 1) {
            uint32_t release = irk_oldest_of(left);
            const char *text = record->kind == IRK_OP_RECORD ? text_in(merge, base, record, release)
                                                             : text_of(merge, record->text);
            /* The index takes the spaces before the first field. */
            text = *text == '\n' ? text : format_text(merge, " %s", text + strspn(text, " "));
            add(merge, &merge->records,
                (piece){record->kind, text_of(merge, record->name), text, IRK_RELEASE(release)});
        }
    }
}

static void list_imported(merger *merge, const irk_dialect_records *imported) {
    for (uint32_t i = 0; i < imported->record_count && merge->status == IRK_OK; i++) {
        const irk_record_text *record = &imported->records[i];
        irk_record_kind kind = 0;
        while (kind <= IRK_OP_RECORD && strcmp(record->keyword, irk_record_keyword(kind)) != 0) {
            kind++;
        }
        if (kind > IRK_OP_RECORD) {
            merge->status = irk_error(merge->context, IRK_INVALID, (irk_place){0},
                                      "no imported record starts with '%s'", record->keyword);
        } else {
            add(merge, &merge->records, (piece){kind, record->name, record->text, merge->imported});
        }
    }
}

static irk_string reference_key(merger *merge, irk_record_kind kind, irk_string name, irk_releases release) {
    return irk_string_of(format_text(merge, "%d %.*s %u", kind, IRK_SPELL(name), irk_newest_of(release)));
}

static void list_references(merger *merge, const piece *op, irk_record_kind kind) {
    const char *field = format_text(merge, " %s=", irk_record_keyword(kind));
    for (const char *at = strstr(op->text, field); at; at = strstr(at, field)) {
        at += strlen(field);
        irk_string key = reference_key(merge, kind, (irk_string){at, strcspn(at, " \n")}, op->releases);
        merge->is_out_of_memory |= !irk_string_map_set(merge->context, &merge->references, key, 1);
    }
}

/* An entry has one record for all releases, so an older release keeps only its ops and what they name. */
static void drop_unused(merger *merge) {
    for (uint32_t i = 0; i < merge->records.count; i++) {
        if (merge->records.items[i].kind == IRK_OP_RECORD) {
            list_references(merge, &merge->records.items[i], IRK_ENUM_RECORD);
            list_references(merge, &merge->records.items[i], IRK_RULE_RECORD);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < merge->records.count; i++) {
        piece record = merge->records.items[i];
        if (record.kind == IRK_OP_RECORD || has_newest(merge, record.releases) ||
            irk_string_map_get(
                &merge->references,
                reference_key(merge, record.kind, irk_string_of(record.name), record.releases))) {
            merge->records.items[kept++] = record;
        }
    }
    merge->records.count = kept;
}

/* By kind and name, and then from the newest release on. */
static int compare_records(const void *left_record, const void *right_record) {
    const piece *left = left_record;
    const piece *right = right_record;
    int order =
        left->kind == right->kind ? strcmp(left->name, right->name) : (int)left->kind - (int)right->kind;
    return order ? order : (left->releases < right->releases) - (left->releases > right->releases);
}

static const char *lasting_part(merger *merge, const char *text) {
    static const char keywords[] = "traits,slot,operand,result,region,successor,effect,terminator";
    const char *kept = "\n";
    for (irk_string rest = irk_string_of(text); rest.size;) {
        irk_string whole = irk_string_split(&rest, '\n');
        const char *line = format_text(merge, "%.*s", IRK_SPELL(whole));
        line += strspn(line, " ");
        const char *bar = strstr(line, " | ");
        irk_string keyword = {line, strcspn(line, " ")};
        size_t size = bar ? (size_t)(bar - line) : strlen(line);
        if (irk_name_list_has(keywords, keyword) && size > keyword.size) {
            kept = format_text(merge, "%s %.*s\n", kept, (int)size, line);
        }
    }
    return kept;
}

/* Writes runs of `among` as ranges, so that "17-20" passes over a release that the file does not have. */
static void write_releases(irk_buffer *out, irk_releases releases, irk_releases among) {
    char separator = ' ';
    for (irk_releases left = releases; left && releases != IRK_ALL_RELEASES; separator = ',') {
        uint32_t first = (uint32_t)__builtin_ctzll(left);
        uint32_t last = first;
        for (uint32_t next = first; next <= irk_newest_of(releases); next++) {
            if (among & ~releases & IRK_RELEASE(next)) {
                break;
            }
            last = releases & IRK_RELEASE(next) ? next : last;
            left &= ~IRK_RELEASE(next);
        }
        irk_buffer_format(out, "%c%u", separator, first);
        if (last > first) {
            irk_buffer_format(out, "-%u", last);
        }
    }
}

/* Whether two lines say the same sort of thing, as two `format` lines or two lines about one slot do. */
static bool are_rivals(irk_string left, irk_string right) {
    irk_string keyword = irk_string_split(&left, ' ');
    return irk_string_equal(keyword, irk_string_split(&right, ' ')) &&
           (!irk_name_list_has("slot,operand,result,region,successor", keyword) ||
            irk_string_equal(irk_string_split(&left, ' '), irk_string_split(&right, ' ')));
}

/* Adds one line of a release at or behind `start`, and returns the position behind it. */
static uint32_t merge_line(merger *merge, uint32_t start, irk_string line, irk_releases release) {
    piece_vector *lines = &merge->lines;
    uint32_t place = start;
    for (uint32_t i = start; i < lines->count; i++) {
        if (irk_string_is(line, lines->items[i].text)) {
            lines->items[i].releases |= release;
            return i + 1;
        }
    }
    while (place < lines->count && !are_rivals(line, irk_string_of(lines->items[place].text))) {
        place++;
    }
    /* Passing over lines of other sorts would part those that follow from their like. */
    place = place < lines->count &&
                    !irk_name_list_has("same,derive,effect", (irk_string){line.data, strcspn(line.data, " ")})
                ? place
                : start;
    while (place < lines->count && are_rivals(line, irk_string_of(lines->items[place].text))) {
        place++;
    }
    piece added = {.text = text_of(merge, line), .releases = release};
    add(merge, lines, added);
    if (place < lines->count) {
        memmove(lines->items + place + 1, lines->items + place, (lines->count - 1 - place) * sizeof added);
        lines->items[place] = added;
    }
    return place + 1;
}

static void merge_lines(merger *merge, const piece *op) {
    uint32_t position = 0;
    for (irk_string rest = irk_string_of(op->text); rest.size && !merge->is_out_of_memory;) {
        irk_string line = irk_string_drop(irk_string_split(&rest, '\n'), 1);
        position = line.size ? merge_line(merge, position, line, op->releases) : position;
    }
}

static void write_lines(merger *merge, irk_releases releases) {
    irk_buffer_append_byte(merge->out, '\n');
    for (uint32_t i = 0; i < merge->lines.count; i++) {
        const piece *line = &merge->lines.items[i];
        if (line->releases != releases) {
            write_releases(merge->out, line->releases, merge->all);
            irk_buffer_append_byte(merge->out, ':');
        }
        irk_buffer_format(merge->out, " %s\n", line->text);
    }
}

static const char *shared_part(merger *merge, const piece *record) {
    return record->kind == IRK_OP_RECORD ? lasting_part(merge, record->text) : record->text;
}

/* Writes the first of the records of one name, for all of them that can share it, and takes their releases.
 */
static void write_record(merger *merge, piece *records, uint32_t count, bool is_first) {
    const char *shared = shared_part(merge, records);
    irk_releases releases = 0;
    bool is_only = is_first;
    merge->lines.count = 0;
    for (piece *record = records; record < records + count; record++) {
        if (!record->releases || strcmp(shared_part(merge, record), shared) != 0) {
            is_only = false;
            continue;
        }
        if (record->kind == IRK_OP_RECORD) {
            merge_lines(merge, record);
        }
        releases |= record->releases;
        record->releases = 0;
    }
    irk_buffer_format(merge->out, "%s %s", irk_record_keyword(records->kind), records->name);
    if (records->kind == IRK_OP_RECORD || !is_only || !has_newest(merge, releases)) {
        write_releases(merge->out, releases, merge->all);
    }
    if (records->kind == IRK_OP_RECORD) {
        write_lines(merge, releases);
    } else {
        irk_buffer_append_text(merge->out, records->text);
    }
}

static void write_records(merger *merge) {
    piece *records = merge->records.items;
    if (merge->records.count) {
        qsort(records, merge->records.count, sizeof *records, compare_records);
    }
    for (uint32_t first = 0, end = 0; first < merge->records.count; first = end) {
        while (end < merge->records.count && records[end].kind == records[first].kind &&
               strcmp(records[end].name, records[first].name) == 0) {
            end++;
        }
        for (uint32_t i = first; i < end; i++) {
            if (records[i].releases) {
                write_record(merge, records + i, end - i, i == first);
            }
        }
    }
}

/* What was added by hand stays. */
static void write_additions(merger *merge, const irk_definition_file *base) {
    for (uint32_t i = 0; i < base->amendments.count; i++) {
        const irk_amendment *amendment = &base->amendments.items[i];
        irk_string whole = irk_between(amendment->names.data, irk_string_end(amendment->text));
        irk_buffer_format(merge->out, "amend %.*s", IRK_SPELL(whole));
    }
    for (uint32_t i = 0; i < base->records.count; i++) {
        const irk_record *record = &base->records.items[i];
        if (record->kind == IRK_CHANGES_RECORD) {
            irk_buffer_append_string(merge->out,
                                     irk_between(record->name.data, irk_string_end(record->text)));
        }
    }
}

static irk_status read_base(irk_context *context, const irk_dialect_records *imported,
                            irk_definition_file *base) {
    *base = (irk_definition_file){.name = imported->base_name,
                                  .text = imported->base.size ? imported->base : IRK_LITERAL("")};
    irk_place place = {.file = irk_string_of(imported->base_name)};
    irk_status status = irk_definition_file_index(context, base);
    if (status == IRK_OK && !irk_string_is(base->dialect, imported->dialect)) {
        return irk_error(context, IRK_INVALID, place, "this file defines '%.*s', not '%s'",
                         IRK_SPELL(base->dialect), imported->dialect);
    }
    if (status == IRK_OK && base->releases == IRK_ALL_RELEASES) {
        return irk_error(context, IRK_INVALID, place,
                         "this file names no releases; import it again with --release");
    }
    return status;
}

/* `base` may be NULL. */
static void write_file(merger *merge, const irk_dialect_records *imported, const irk_definition_file *base) {
    merge->imported = imported->release ? IRK_RELEASE(imported->release) : IRK_ALL_RELEASES;
    merge->all = merge->imported | (base ? base->releases : 0);
    list_imported(merge, imported);
    if (base) {
        list_base(merge, base);
        drop_unused(merge);
    }
    irk_buffer_format(merge->out, "irkdef %d\n; Made by `irkit import-dialect`.\ndialect %s",
                      IRK_DEFINITION_FORMAT, imported->dialect);
    write_releases(merge->out, merge->all, IRK_ALL_RELEASES);
    irk_buffer_append_text(merge->out, imported->is_complete ? " complete\n" : "\n");
    write_records(merge);
    if (base) {
        write_additions(merge, base);
    }
}

irk_status irk_write_definitions(irk_context *context, const irk_dialect_records *imported, irk_buffer *out) {
    if (imported->release > IRK_HIGHEST_RELEASE || (imported->base_name && !imported->release)) {
        return irk_error(context, IRK_INVALID, (irk_place){0}, "the records need a release from 1 to %d",
                         IRK_HIGHEST_RELEASE);
    }
    irk_definition_file base = {0};
    merger merge = {.context = context, .out = out};
    merge.status = imported->base_name ? read_base(context, imported, &base) : IRK_OK;
    if (merge.status == IRK_OK) {
        write_file(&merge, imported, imported->base_name ? &base : NULL);
    }
    irk_definition_file_free(context, &base);
    irk_string_map_free(context, &merge.references);
    irk_vector_free(context, &merge.records);
    irk_vector_free(context, &merge.lines);
    irk_arena_free(context, &merge.strings);
    return out->failed || merge.is_out_of_memory ? IRK_NO_MEMORY : merge.status;
}
