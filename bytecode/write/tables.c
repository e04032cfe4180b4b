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

/* A patch changes an entry's size, so the file's attributes are laid out again, under their old numbers. */
static bool start_patched_tables(irk_writer *writer) {
    const irk_file *file = &writer->module->file;
    bool is_going = true;
    for (uint32_t row = 0; row < file->attribute_count && is_going; row++) {
        is_going = irk_vector_push(writer->context, &writer->added[0].entries,
                                   irk_entry_in(IRK_FILE_ATTRIBUTES, row));
    }
    writer->added[0].first_number = 0;
    writer->strings.count -= writer->patches->unused_string_count;
    return is_going;
}

bool irk_tables_start(irk_writer *writer) {
    irk_file *file = &writer->module->file;
    writer->codec = (irk_entry_writer){.module = writer->module,
                                       .format = writer->format,
                                       .number_entry = codec_number_entry,
                                       .number_string = codec_number_string,
                                       .number_resource = codec_number_resource};
    irk_buffer empty = {.context = writer->context};
    for (size_t i = 0; i < IRK_COUNT_OF(writer->added); i++) {
        writer->added[i] = (irk_added_entries){.data = empty, .groups = empty, .sizes = empty};
    }
    if (!writer->keeps_tables) {
        return true;
    }
    writer->added[0].first_number = file->attribute_count;
    writer->added[1].first_number = file->type_count;
    writer->strings.items = file->strings.items; /* Borrowed until they grow. */
    writer->strings.count = file->strings.count;
    if (writer->reuses_blobs) {
        writer->blobs.items = file->blobs.items;
        writer->blobs.count = file->blobs.count;
    }
    return (!writer->patches || start_patched_tables(writer)) && keep_dialects(writer) &&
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
    }
    void *vectors[] = {&writer->strings,         &writer->dialects,     &writer->op_names,
                       &writer->kind_numbers,    &writer->node_numbers, &writer->location_numbers,
                       &writer->blobs,           &writer->labels,       &writer->resources,
                       &writer->resource_numbers};
    for (size_t i = 0; i < IRK_COUNT_OF(vectors); i++) {
        irk_vector_free(context, vectors[i]);
    }
    irk_string_map_free(context, &writer->string_numbers);
    irk_string_map_free(context, &writer->dialect_numbers);
    irk_string_map_free(context, &writer->blob_numbers);
    irk_map_free(context, &writer->label_positions);
    irk_map_free(context, &writer->holders);
    irk_string_map_free(context, &writer->binary_dialects);
    irk_arena_free(context, &writer->arena);
}

/* Looks a string up in a list, whose items are hashed only once somebody asks. Counts from 1. */
static uint32_t find_in(irk_context *context, const irk_string *items, uint32_t count,
                        irk_string_map *numbers, uint32_t *hashed_count, irk_string wanted) {
    while (*hashed_count < count &&
           irk_string_map_set(context, numbers, items[*hashed_count], *hashed_count + 1)) {
        ++*hashed_count;
    }
    return (uint32_t)irk_string_map_get(numbers, wanted);
}

uint32_t irk_number_string(irk_writer *writer, irk_string string) {
    uint32_t known = find_in(writer->context, writer->strings.items, writer->strings.count,
                             &writer->string_numbers, &writer->hashed_string_count, string);
    if (known) {
        return known - 1;
    }
    return irk_vector_push(writer->context, &writer->strings, string) ? writer->strings.count - 1 : 0;
}

uint32_t irk_number_blob(irk_writer *writer, irk_string blob) {
    uint32_t known = find_in(writer->context, writer->blobs.items, writer->blobs.count, &writer->blob_numbers,
                             &writer->hashed_blob_count, blob);
    if (known) {
        return known - 1;
    }
    blob.data = irk_arena_copy(writer->context, &writer->arena, blob.data, blob.size);
    return blob.data && irk_vector_push(writer->context, &writer->blobs, blob) ? writer->blobs.count - 1 : 0;
}

uint32_t irk_number_dialect(irk_writer *writer, irk_string name) {
    uint32_t known = (uint32_t)irk_string_map_get(&writer->dialect_numbers, name);
    if (known) {
        return known - 1;
    }
    irk_file_dialect dialect = {.name = name};
    const irk_file *file = &writer->module->file;
    for (uint32_t i = 0; i < file->dialects.count; i++) {
        if (irk_string_equal(file->dialects.items[i].name, name)) {
            dialect = file->dialects.items[i]; /* For its version. */
        }
    }
    dialect.name_index = irk_number_string(writer, name);
    if (!irk_vector_push(writer->context, &writer->dialects, dialect) ||
        !irk_string_map_set(writer->context, &writer->dialect_numbers, name, writer->dialects.count)) {
        return 0;
    }
    return writer->dialects.count - 1;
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

uint32_t irk_number_op_name(irk_writer *writer, const irk_op_kind *kind) {
    if (kind->index >= writer->kind_numbers.count &&
        !irk_vector_resize(writer->context, &writer->kind_numbers, kind->index + 1)) {
        return 0;
    }
    if (!writer->kind_numbers.items[kind->index]) {
        writer->kind_numbers.items[kind->index] = find_or_add_op_name(writer, kind);
    }
    return writer->kind_numbers.items[kind->index] - 1;
}
