/* Writes the imported records, merged with those that a file has for other releases.
 *
 * Only the newest release of a file has constraints and syntax. An older row keeps the lasting part of an
 * op's text, and two releases share a row if that part is the same. */
#include "tools/importer/importer.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    const char *text;
    irk_releases releases;
} op_row;

typedef struct {
    irk_importer *importer;
    irk_releases imported;
    irk_releases all;
    IRK_VECTOR(op_row) rows;
    irk_buffer *out;
} merger;

static const char *lasting_part(irk_importer *importer, const char *text) {
    static const char keywords[] = "traits,slot,operand,result,region,successor,effect,terminator";
    const char *kept = "\n";
    for (irk_string rest = irk_string_of(text); rest.size;) {
        irk_string whole = irk_string_split(&rest, '\n');
        const char *line = irk_td_format(importer, "%.*s", IRK_SPELL(whole));
        line += strspn(line, " ");
        const char *bar = strstr(line, " | ");
        irk_string keyword = {line, strcspn(line, " ")};
        size_t size = bar ? (size_t)(bar - line) : strlen(line);
        if (irk_name_list_has(keywords, keyword) && size > keyword.size) {
            kept = irk_td_format(importer, "%s %.*s\n", kept, (int)size, line);
        }
    }
    return kept;
}

static bool is_newest(const merger *merge, irk_releases releases) {
    return irk_newest_of(releases) == irk_newest_of(merge->all);
}

static int compare_rows(const void *left_row, const void *right_row) {
    const op_row *left = left_row;
    const op_row *right = right_row;
    int order = strcmp(left->name, right->name);
    return order ? order : (left->releases < right->releases) - (left->releases > right->releases);
}

static bool list_rows(merger *merge, const irk_definition_file *base) {
    irk_importer *importer = merge->importer;
    json_t *ops = importer->output[IRK_OP_RECORD];
    bool is_whole = true;
    for (void *entry = json_object_iter(ops); entry && is_whole; entry = json_object_iter_next(ops, entry)) {
        op_row row = {json_object_iter_key(entry), json_string_value(json_object_iter_value(entry)),
                      merge->imported};
        is_whole = irk_vector_push(importer->context, &merge->rows, row);
    }
    for (uint32_t i = 0; base && i < base->records.count && is_whole; i++) {
        const irk_record *record = &base->records.items[i];
        op_row row = {irk_td_format(importer, "%.*s", IRK_SPELL(record->name)),
                      irk_td_format(importer, "%.*s", IRK_SPELL(record->text)),
                      record->releases & ~merge->imported};
        if (record->kind == IRK_OP_RECORD && row.releases) {
            is_whole = irk_vector_push(importer->context, &merge->rows, row);
        }
    }
    if (merge->rows.count) {
        qsort(merge->rows.items, merge->rows.count, sizeof *merge->rows.items, compare_rows);
    }
    return is_whole;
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

static void write_ops(merger *merge) {
    op_row *rows = merge->rows.items;
    for (uint32_t i = 0; i < merge->rows.count; i++) {
        if (!rows[i].releases) {
            continue;
        }
        const char *lasting = lasting_part(merge->importer, rows[i].text);
        for (uint32_t j = i + 1; j < merge->rows.count && strcmp(rows[j].name, rows[i].name) == 0; j++) {
            if (strcmp(lasting_part(merge->importer, rows[j].text), lasting) == 0) {
                rows[i].releases |= rows[j].releases;
                rows[j].releases = 0;
            }
        }
        irk_buffer_format(merge->out, "op %s", rows[i].name);
        write_releases(merge->out, rows[i].releases, merge->all);
        irk_buffer_append_text(merge->out, is_newest(merge, rows[i].releases) ? rows[i].text : lasting);
    }
}

static void write_imported_records(merger *merge) {
    for (irk_record_kind kind = 0; kind < IRK_OP_RECORD; kind++) {
        json_t *records = merge->importer->output[kind];
        const char **names = irk_td_sorted_keys(merge->importer, records);
        for (size_t i = 0; names && names[i]; i++) {
            irk_buffer_format(merge->out, "%s %s%s", irk_record_keyword(kind), names[i],
                              irk_td_text(records, names[i]));
        }
    }
}

static void write_base_records(merger *merge, const irk_definition_file *base) {
    for (uint32_t i = 0; i < base->records.count; i++) {
        const irk_record *record = &base->records.items[i];
        if (record->kind != IRK_OP_RECORD) {
            irk_buffer_format(merge->out, "%s %.*s%.*s", irk_record_keyword(record->kind),
                              IRK_SPELL(record->name), IRK_SPELL(record->text));
        }
    }
}

irk_status irk_importer_write(irk_importer *importer, const irk_definition_file *base, irk_buffer *out) {
    merger merge = {.importer = importer, .out = out};
    merge.imported = importer->release ? IRK_RELEASE(importer->release) : IRK_ALL_RELEASES;
    merge.all = merge.imported | (base ? base->releases : 0);
    bool is_whole = list_rows(&merge, base);
    irk_buffer_format(out, "irkdef %d\n; Made by `irkit import-dialect`.\ndialect %s", IRK_DEFINITION_FORMAT,
                      importer->dialect);
    write_releases(out, merge.all, IRK_ALL_RELEASES);
    irk_buffer_append_byte(out, '\n');
    if (base && !is_newest(&merge, merge.imported)) {
        write_base_records(&merge, base);
    } else {
        write_imported_records(&merge);
    }
    write_ops(&merge);
    irk_vector_free(importer->context, &merge.rows);
    return is_whole && !out->failed && !importer->is_out_of_memory ? IRK_OK : IRK_NO_MEMORY;
}
