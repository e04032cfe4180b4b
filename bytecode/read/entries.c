#include "bytecode/read/entries.h"

#include "ir/entries/builtin_codes.h"
#include "ir/entries/codec.h"
#include "irkit/tasks.h"

enum {
    ROWS_PER_TASK = 1 << 12,
    /* What lies deeper is left to the decoder, which also finds an entry that contains itself. */
    DEEPEST_PLAIN = 48,
};

/* Looks at the bytes of entries. It reports nothing: whatever it doubts is decoded. */
typedef struct {
    irk_file *file;
    uint32_t builtin; /* The number of that dialect. */
    uint32_t depth;
    irk_read_error error;
} inspector;

/* NOLINTBEGIN(misc-no-recursion): it goes DEEPEST_PLAIN deep. */
static irk_entry_kind inspect_part(inspector *state, uint32_t row);

IRK_ALWAYS_INLINE irk_entry_kind read_part(inspector *state, irk_cursor *cursor) {
    uint64_t row = irk_read_varint(cursor);
    if (row >= state->file->attribute_count) {
        return IRK_ABSENT;
    }
    irk_entry_kind known = irk_plain_kind(state->file, (uint32_t)row);
    return known ? known : inspect_part(state, (uint32_t)row);
}

IRK_ALWAYS_INLINE bool read_name(inspector *state, irk_cursor *cursor) {
    return read_part(state, cursor) == IRK_ATTRIBUTE_STRING;
}

static bool read_locations(inspector *state, irk_cursor *cursor, uint64_t count) {
    bool are_plain = count <= irk_cursor_left(cursor);
    for (uint64_t i = 0; i < count && are_plain; i++) {
        irk_entry_kind kind = read_part(state, cursor);
        are_plain = kind && kind != IRK_ATTRIBUTE_STRING;
    }
    return are_plain;
}

static bool skip_coordinates(irk_cursor *cursor, uint64_t count) {
    for (uint64_t i = 0; i < count && count <= 4; i++) {
        irk_read_varint(cursor);
    }
    return count <= 4;
}

static irk_entry_kind read_other(inspector *state, irk_cursor *cursor, uint64_t code) {
    switch (code) {
    case IRK_CODE_STRING:
        return irk_read_varint(cursor) < state->file->strings.count ? IRK_ATTRIBUTE_STRING : IRK_ABSENT;
    case IRK_CODE_RANGE_LOCATION:
        return read_name(state, cursor) && skip_coordinates(cursor, irk_read_varint(cursor))
                   ? IRK_LOCATION_FILE
                   : IRK_ABSENT;
    case IRK_CODE_NAME_LOCATION:
        return read_name(state, cursor) && read_locations(state, cursor, 1) ? IRK_LOCATION_NAME : IRK_ABSENT;
    case IRK_CODE_CALL_SITE_LOCATION:
        return read_locations(state, cursor, 2) ? IRK_LOCATION_CALL_SITE : IRK_ABSENT;
    case IRK_CODE_FUSED_LOCATION:
        return read_locations(state, cursor, irk_read_varint(cursor)) ? IRK_LOCATION_FUSED : IRK_ABSENT;
    case IRK_CODE_UNKNOWN_LOCATION:
        return IRK_LOCATION_UNKNOWN;
    default:
        return IRK_ABSENT;
    }
}

IRK_ALWAYS_INLINE irk_entry_kind read_plain(inspector *state, irk_cursor *cursor) {
    uint64_t code = irk_read_short_varint(cursor);
    if (code != IRK_CODE_FILE_LOCATION) {
        return read_other(state, cursor, code);
    }
    if (!read_name(state, cursor)) {
        return IRK_ABSENT;
    }
    irk_read_varint(cursor); /* The line and the column. */
    irk_read_short_varint(cursor);
    return IRK_LOCATION_FILE;
}

IRK_ALWAYS_INLINE irk_entry_kind inspect(inspector *state, uint32_t row) {
    irk_file *file = state->file;
    if (!file->entries[row].is_binary || file->entries[row].dialect != state->builtin) {
        return IRK_ABSENT;
    }
    /* Numbers are read faster with bytes to spare, so the entry's end is checked afterwards. */
    irk_cursor cursor = {file->data, file->entries[row].offset, file->size, &state->error};
    irk_entry_kind kind = read_plain(state, &cursor);
    if (!kind || cursor.position != file->entries[row + 1].offset || !irk_cursor_ok(&cursor)) {
        return IRK_ABSENT;
    }
    atomic_store_explicit(&file->plain_kinds[row], (uint8_t)kind, memory_order_relaxed);
    return kind;
}

static irk_entry_kind inspect_part(inspector *state, uint32_t row) {
    irk_entry_kind kind = ++state->depth <= DEEPEST_PLAIN ? inspect(state, row) : IRK_ABSENT;
    state->depth--;
    return kind;
}
/* NOLINTEND(misc-no-recursion) */

static uint32_t find_builtin(const irk_file *file) {
    uint32_t dialect = 0;
    while (dialect < file->dialects.count && !irk_string_is(file->dialects.items[dialect].name, "builtin")) {
        dialect++;
    }
    return dialect;
}

static void check_rows(void *user, uint32_t task, uint32_t worker) {
    (void)worker;
    irk_module *module = user;
    irk_file *file = &module->file;
    inspector state = {.file = file, .builtin = find_builtin(file)};
    uint32_t end = IRK_MIN((task + 1) * ROWS_PER_TASK, file->attribute_count + file->type_count);
    for (uint32_t row = task * ROWS_PER_TASK; row < end; row++) {
        bool is_plain = row < file->attribute_count && (irk_plain_kind(file, row) || inspect(&state, row));
        if (!is_plain && !irk_resolve(module, irk_file_entry_at(file, row))->id) {
            return;
        }
    }
}

irk_status irk_check_entries(irk_module *module) {
    irk_file *file = &module->file;
    uint32_t count = file->attribute_count + file->type_count;
    if (count && !file->plain_kinds) {
        file->plain_kinds = irk_allocate(module->context, file->attribute_count, sizeof *file->plain_kinds);
        irk_run_tasks(module->context->thread_count,
                      file->plain_kinds ? ((count - 1) / ROWS_PER_TASK) + 1 : 0, check_rows, module);
    }
    return irk_module_status(module);
}
