#include "bytecode/format/exported.h"

#include "bytecode/format/format.h"
#include "ir/support/diagnostic.h"

enum {
    NAME_FIELD = 1,
    PROGRAM_FIELD = 13,
    GRADIENT_FIELD = 17,
    /* Only its own list of fields, and padding, stand before the first table. */
    FARTHEST_ROOT = 1024,
    WORD = sizeof(uint32_t),
    HALF = sizeof(uint16_t),
};

static uint32_t read_at(irk_cursor *cursor, uint64_t offset, size_t size) {
    uint32_t number = 0;
    if (offset > cursor->end || size > cursor->end - offset) {
        irk_cursor_fail(cursor, IRK_TRUNCATED, cursor->position,
                        "JAX's flatbuffer leads to byte %jd, and has only %zu", (intmax_t)offset,
                        cursor->end);
    } else if (irk_cursor_ok(cursor)) {
        memcpy(&number, cursor->file + offset, size);
        cursor->position = (size_t)offset;
    }
    return number;
}

static uint64_t follow(irk_cursor *cursor, uint64_t offset) {
    return offset + read_at(cursor, offset, WORD);
}

/* Where a field of a table stands, or 0 if it is absent. */
static uint64_t find_field(irk_cursor *cursor, uint64_t table, uint32_t number) {
    uint64_t list = table - (uint64_t)(int32_t)read_at(cursor, table, WORD);
    uint64_t position = WORD + ((uint64_t)number * HALF);
    uint32_t offset = position < read_at(cursor, list, HALF) ? read_at(cursor, list + position, HALF) : 0;
    return offset ? table + offset : 0;
}

static irk_exported_program read_bytes(irk_cursor *cursor, uint64_t table, uint32_t number) {
    uint64_t field = find_field(cursor, table, number);
    if (!field) {
        irk_cursor_fail(cursor, IRK_MALFORMED, (size_t)table,
                        "this is not MLIR, and as JAX's flatbuffer it lacks field %u", number);
    }
    uint64_t length = follow(cursor, field);
    uint32_t size = read_at(cursor, length, WORD);
    read_at(cursor, length + WORD + size, 0);
    return (irk_exported_program){(size_t)field, (size_t)length + WORD, size};
}

static void check_program(irk_cursor *cursor, const irk_exported_programs *programs,
                          irk_exported_program program) {
    if (!irk_string_starts_with((irk_string){(const char *)cursor->file + program.start, program.size},
                                IRK_MAGIC)) {
        irk_cursor_fail(cursor, IRK_MALFORMED, program.start,
                        "the program in JAX's flatbuffer is no MLIR bytecode");
    }
    for (uint32_t i = 0; i < programs->count; i++) {
        const irk_exported_program *other = &programs->items[i];
        if (program.start < other->start + other->size && other->start < program.start + program.size) {
            irk_cursor_fail(cursor, IRK_MALFORMED, program.start, "two programs in JAX's flatbuffer overlap");
        }
    }
    if (programs->count > IRK_MAX_GRADIENTS) {
        irk_cursor_fail(cursor, IRK_LIMIT, program.start, "JAX's flatbuffer has more than %d gradients",
                        IRK_MAX_GRADIENTS);
    }
}

bool irk_is_exported(irk_string data) {
    uint32_t words[2] = {0};
    memcpy(words, data.data, data.size < sizeof words ? 0 : sizeof words);
    bool is_utf32 = words[1] && words[1] <= UINT8_MAX;
    return words[0] && words[0] <= FARTHEST_ROOT && words[0] % WORD == 0 && !is_utf32;
}

irk_status irk_exported_list(irk_context *context, irk_string data, const char *name,
                             irk_exported_programs *programs) {
    irk_read_error error = {0};
    irk_cursor cursor = {(const uint8_t *)data.data, 0, data.size, &error};
    programs->count = 0;
    uint64_t field = 0;
    do {
        uint64_t table = follow(&cursor, field);
        /* JAX writes from the end of the file, and the name first. So a file that is cut has lost it. */
        read_bytes(&cursor, table, NAME_FIELD);
        irk_exported_program program = read_bytes(&cursor, table, PROGRAM_FIELD);
        if (irk_cursor_ok(&cursor)) {
            check_program(&cursor, programs, program);
        }
        if (irk_cursor_ok(&cursor)) {
            programs->items[programs->count++] = program;
        }
        field = find_field(&cursor, table, GRADIENT_FIELD);
    } while (field);
    return irk_cursor_ok(&cursor) ? IRK_OK : irk_report_read_error(context, name, &error);
}

static void write_at(irk_buffer *file, size_t offset, size_t number) {
    memcpy(file->data + offset, &(uint32_t){(uint32_t)number}, WORD);
}

/* Closing a gap would change offsets in fields that irkit does not know. Offsets only point forward, so a
 * program that has grown can go to the end. */
irk_status irk_exported_replace(irk_buffer *file, irk_exported_program old, irk_string bytes,
                                const char *name) {
    memset(file->data + old.start, 0, old.size);
    size_t start = old.start;
    if (bytes.size > old.size && old.start + old.size < file->size) {
        write_at(file, old.start - WORD, 0);
        irk_buffer_append(file, (uint32_t[2]){0}, WORD + ((WORD - (file->size % WORD)) % WORD));
        start = file->size;
    }
    size_t end = IRK_MAX(file->size, start + bytes.size);
    if (end > INT32_MAX) {
        return irk_error(file->context, IRK_LIMIT, (irk_place){.file = irk_string_of(name)},
                         "the output would be %zu bytes, and a flatbuffer holds less than 2 GiB", end);
    }
    if (!irk_buffer_reserve(file, end - file->size) || file->failed) {
        return IRK_NO_MEMORY;
    }
    file->size = end;
    write_at(file, old.field, start - WORD - old.field);
    write_at(file, start - WORD, bytes.size);
    memcpy(file->data + start, bytes.data, bytes.size);
    return IRK_OK;
}
