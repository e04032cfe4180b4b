/* Numbers strings, dialects, op names and properties blobs. */
#include "bytecode/write/writer.h"

static uint32_t codec_number_entry(irk_entry_writer *codec, irk_entry entry) {
    return irk_number_entry((irk_writer *)codec, entry);
}

static uint32_t codec_number_string(irk_entry_writer *codec, irk_string string) {
    return irk_number_string((irk_writer *)codec, string);
}

static uint32_t codec_number_resource(irk_entry_writer *codec, uint32_t resource) {
    return irk_number_resource((irk_writer *)codec, resource);
}

static bool keep_op_names(irk_writer *writer) {
    const irk_file *file = &writer->module->file;
    for (uint32_t i = 0; i < file->op_names.count; i++) {
        const irk_file_op_name *name = &file->op_names.items[i];
        irk_written_op_name written = {name->dialect, name->name_index, name->kind->is_registered};
        if (!irk_vector_push(writer->context, &writer->op_names, written) ||
            !irk_string_map_set(writer->context, &writer->op_name_numbers[written.is_registered],
                                name->kind->name, i + 1)) {
            return false;
        }
    }
    return true;
}

static bool keep_dialects(irk_writer *writer) {
    const irk_file *file = &writer->module->file;
    for (uint32_t i = 0; i < file->dialects.count; i++) {
        if (!irk_vector_push(writer->context, &writer->dialects, file->dialects.items[i]) ||
            !irk_string_map_set(writer->context, &writer->dialect_numbers, file->dialects.items[i].name,
                                i + 1)) {
            return false;
        }
    }
    return true;
}

static bool note_versioned_dialects(irk_writer *writer) {
    const irk_file *file = &writer->module->file;
    for (uint32_t i = 0; i < file->dialects.count; i++) {
        if (file->dialects.items[i].has_version &&
            !irk_string_map_set(writer->context, &writer->versioned_dialects, file->dialects.items[i].name,
                                i + 1)) {
            return false;
        }
    }
    return true;
}

/* An entry that is written anew changes its size, so its table is laid out again, under the old numbers. */
static bool list_file_entries(irk_writer *writer, irk_entry_table table) {
    irk_added_entries *added = &writer->added[table];
    if (!irk_vector_reserve(writer->context, &added->entries, added->first_number)) {
        return false;
    }
    for (uint32_t row = 0; row < added->first_number; row++) {
        added->entries.items[added->entries.count++] = irk_entry_in(table, row);
    }
    added->first_number = 0;
    return true;
}

bool irk_tables_start(irk_writer *writer) {
    irk_file *file = &writer->module->file;
    writer->codec = (irk_entry_writer){.module = writer->module,
                                       .format = writer->format,
                                       .number_entry = codec_number_entry,
                                       .number_string = codec_number_string,
                                       .number_resource = codec_number_resource};
    irk_buffer empty = {.context = writer->context};
    writer->blob = empty;
    writer->ready_attributes = empty;
    for (size_t i = 0; i < IRK_COUNT_OF(writer->added); i++) {
        writer->added[i] = (irk_added_entries){.data = empty, .groups = empty, .sizes = empty};
    }
    if (!writer->keeps_tables) {
        return note_versioned_dialects(writer);
    }
    writer->added[0].first_number = file->attribute_count;
    writer->added[1].first_number = file->type_count;
    writer->strings.all.items = file->strings.items; /* Borrowed until they grow. */
    writer->strings.all.count =
        file->strings.count - (writer->patches ? writer->patches->unused_string_count : 0);
    if (writer->reuses_blobs) {
        writer->blobs.all.items = file->blobs.items;
        writer->blobs.all.count = file->blobs.count;
    }
    bool lists_attributes = writer->patches || writer->updates_entries;
    return (!lists_attributes || list_file_entries(writer, IRK_FILE_ATTRIBUTES)) &&
           (!writer->updates_entries || list_file_entries(writer, IRK_FILE_TYPES)) && keep_dialects(writer) &&
           keep_op_names(writer);
}

void irk_tables_free(irk_writer *writer) {
    irk_context *context = writer->context;
    for (size_t i = 0; i < IRK_COUNT_OF(writer->added); i++) {
        irk_vector_free(context, &writer->added[i].entries);
        irk_vector_free(context, &writer->added[i].splices);
        irk_buffer_free(&writer->added[i].data);
        irk_buffer_free(&writer->added[i].groups);
        irk_buffer_free(&writer->added[i].sizes);
        irk_string_map_free(context, &writer->op_name_numbers[i]);
        irk_vector_free(context, &writer->first_labels[i]);
    }
    for (uint32_t i = 0; i < writer->taken.count; i++) {
        irk_free(context, writer->taken.items[i]);
    }
    void *vectors[] = {
        &writer->slot_names,   &writer->first_slot_names, &writer->dialects,         &writer->op_names,
        &writer->kind_numbers, &writer->node_numbers,     &writer->location_numbers, &writer->taken,
        &writer->labels,       &writer->resources,        &writer->resource_numbers};
    for (size_t i = 0; i < IRK_COUNT_OF(vectors); i++) {
        irk_vector_free(context, vectors[i]);
    }
    irk_string_list_free(context, &writer->strings);
    irk_origins_free(context, &writer->origins);
    irk_buffer_free(&writer->blob);
    irk_buffer_free(&writer->ready_attributes);
    irk_string_map_free(context, &writer->dialect_numbers);
    irk_string_map_free(context, &writer->versioned_dialects);
    irk_string_list_free(context, &writer->blobs);
    irk_map_free(context, &writer->later_labels);
    irk_map_free(context, &writer->holders);
    irk_string_map_free(context, &writer->binary_dialects);
    irk_arena_free(context, &writer->arena);
}

uint32_t irk_number_string(irk_writer *writer, irk_string string) {
    return irk_string_list_add(writer->context, &writer->strings, string, NULL);
}

uint32_t irk_number_blob(irk_writer *writer, irk_string blob) {
    return irk_string_list_add(writer->context, &writer->blobs, blob, &writer->arena);
}

static uint32_t find_or_add_dialect(irk_writer *writer, irk_string name) {
    uint32_t known = (uint32_t)irk_string_map_get(&writer->dialect_numbers, name);
    if (known) {
        return known - 1;
    }
    uint64_t versioned = irk_string_map_get(&writer->versioned_dialects, name);
    irk_file_dialect dialect =
        versioned ? writer->module->file.dialects.items[versioned - 1] : (irk_file_dialect){.name = name};
    dialect.name_index = irk_number_string(writer, name);
    if (!irk_vector_push(writer->context, &writer->dialects, dialect) ||
        !irk_string_map_set(writer->context, &writer->dialect_numbers, name, writer->dialects.count)) {
        return 0;
    }
    return writer->dialects.count - 1;
}

uint32_t irk_number_dialect(irk_writer *writer, irk_string name) {
    if (writer->last_dialect >= writer->dialects.count ||
        !irk_string_equal(writer->dialects.items[writer->last_dialect].name, name)) {
        writer->last_dialect = find_or_add_dialect(writer, name);
    }
    return writer->last_dialect;
}

/* Counts from 1. */
static uint32_t find_or_add_op_name(irk_writer *writer, const irk_op_kind *kind) {
    irk_string_map *numbers = &writer->op_name_numbers[kind->is_registered];
    uint32_t known = (uint32_t)irk_string_map_get(numbers, kind->name);
    if (known) {
        return known;
    }
    irk_written_op_name name = {.dialect = irk_number_dialect(writer, kind->dialect),
                                .is_registered = kind->is_registered};
    name.name = irk_number_string(writer, irk_string_drop(kind->name, kind->dialect.size + 1));
    bool is_added = irk_vector_push(writer->context, &writer->op_names, name) &&
                    irk_string_map_set(writer->context, numbers, kind->name, writer->op_names.count);
    return is_added ? writer->op_names.count : 1;
}

uint32_t irk_number_op_name_slowly(irk_writer *writer, const irk_op_kind *kind) {
    if (kind->index >= writer->kind_numbers.count &&
        !irk_vector_resize(writer->context, &writer->kind_numbers, kind->index + 1)) {
        return 0;
    }
    if (!writer->kind_numbers.items[kind->index]) {
        writer->kind_numbers.items[kind->index] = find_or_add_op_name(writer, kind);
    }
    return writer->kind_numbers.items[kind->index] - 1;
}
