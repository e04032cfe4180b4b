#include "bytecode/write/origins.h"

#include "bytecode/read/entries.h"
#include "ir/entries/codec.h"

enum {
    STRINGS_PER_CLASS = 16,
    HASHED_SIZE = 64,
};

static uint32_t class_of(const irk_origins *origins, irk_string string) {
    irk_string end = irk_string_drop(string, string.size - IRK_MIN(string.size, (size_t)HASHED_SIZE));
    uint64_t hash = (uint32_t)irk_hash_mix(irk_hash_string(end), string.size);
    return (uint32_t)(hash * origins->first_members.count >> 32U);
}

static irk_string string_at(const irk_file *file, uint32_t row) {
    irk_read_error error;
    irk_cursor cursor = irk_file_cursor(file, irk_file_entry_bytes(file, row), &error);
    irk_read_varint(&cursor); /* The code. */
    return file->strings.items[irk_read_varint(&cursor)];
}

static bool sort_into_classes(irk_module *module, irk_origins *origins) {
    const irk_file *file = &module->file;
    if (!irk_vector_resize(module->context, &origins->first_members,
                           1 + (file->strings.count / STRINGS_PER_CLASS))) {
        return false;
    }
    for (uint32_t row = 0; row < file->attribute_count; row++) {
        if (irk_plain_kind(file, row) != IRK_ATTRIBUTE_STRING) {
            continue;
        }
        uint32_t *first = &origins->first_members.items[class_of(origins, string_at(file, row))];
        if (!irk_vector_push(module->context, &origins->members,
                             (irk_class_member){irk_file_entry_at(file, row), *first})) {
            return false;
        }
        *first = origins->members.count;
    }
    return true;
}

static void decode_strings_like(irk_module *module, irk_origins *origins, irk_string string) {
    if (!origins->first_members.count && !sort_into_classes(module, origins)) {
        return;
    }
    uint32_t *first = &origins->first_members.items[class_of(origins, string)];
    for (; *first; *first = origins->members.items[*first - 1].next) {
        irk_resolve(module, origins->members.items[*first - 1].entry);
    }
}

static void decode_locations_like(irk_module *module, irk_origins *origins, const irk_node *location) {
    uint32_t bit = 1U << (unsigned)(location->kind - IRK_LOCATION_UNKNOWN);
    /* There is a file location for nearly every op, and one that came from the file needs no search. */
    if ((origins->decoded_kinds & bit) ||
        (location->kind == IRK_LOCATION_FILE && atomic_load(&location->origin))) {
        return;
    }
    origins->decoded_kinds |= bit;
    for (uint32_t row = 0; row < module->file.attribute_count; row++) {
        if (irk_plain_kind(&module->file, row) == location->kind) {
            irk_resolve(module, irk_file_entry_at(&module->file, row));
        }
    }
}

irk_entry irk_origin_of(irk_module *module, irk_origins *origins, const irk_node *node) {
    if (node->kind == IRK_ATTRIBUTE_STRING) {
        decode_strings_like(module, origins, node->bytes);
    } else if (irk_node_is_location(node)) {
        decode_locations_like(module, origins, node);
    }
    return atomic_load(&node->origin);
}

void irk_origins_free(irk_context *context, irk_origins *origins) {
    irk_vector_free(context, &origins->first_members);
    irk_vector_free(context, &origins->members);
}
