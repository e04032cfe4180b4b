/* Lays out a file's header and sections, in the order that MLIR has them. */
#include "bytecode/write/writer.h"

void irk_output_add_piece(irk_output *output, irk_piece piece) {
    if (piece.bytes.size && irk_vector_push(output->writer->context, &output->pieces, piece)) {
        output->size += irk_piece_size(piece);
    }
}

void irk_output_add(irk_output *output, irk_string bytes) {
    irk_output_add_piece(output, (irk_piece){.bytes = bytes});
}

void irk_output_take(irk_output *output, irk_buffer *buffer) {
    if (buffer->size >= IRK_LEAST_SPLICED_SIZE &&
        irk_vector_push(buffer->context, &output->writer->taken, buffer->data)) {
        irk_output_add(output, irk_buffer_string(buffer));
        *buffer = (irk_buffer){.context = buffer->context, .failed = buffer->failed};
        return;
    }
    const char *copy = irk_arena_copy(buffer->context, &output->writer->arena, buffer->data, buffer->size);
    irk_output_add(output, (irk_string){copy, copy ? buffer->size : 0});
    buffer->size = 0;
}

void irk_output_start_section(irk_output *output, irk_section section, size_t size, uint32_t alignment) {
    irk_buffer head = {.context = output->writer->context};
    irk_buffer_append_byte(&head, (uint8_t)(section | (alignment > 1 ? IRK_SECTION_IS_ALIGNED : 0U)));
    irk_write_varint(&head, size);
    if (alignment > 1) {
        irk_write_varint(&head, alignment);
    }
    while ((output->size + head.size) % alignment && !head.failed) {
        irk_buffer_append_byte(&head, IRK_PADDING);
    }
    irk_output_take(output, &head);
    irk_buffer_free(&head);
}

static void take_section(irk_output *output, irk_section section, irk_buffer *content) {
    irk_output_start_section(output, section, content->size, 1);
    irk_output_take(output, content);
}

static void add_section(irk_output *output, irk_section section, const irk_string *pieces, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += pieces[i].size;
    }
    irk_output_start_section(output, section, size, 1);
    for (size_t i = 0; i < count; i++) {
        irk_output_add(output, pieces[i]);
    }
}

static void write_dialect(irk_writer *writer, const irk_file_dialect *dialect, irk_buffer *out) {
    if (writer->format >= IRK_FORMAT_DIALECT_VERSIONS) {
        irk_write_flagged(out, dialect->name_index, dialect->has_version);
        if (dialect->has_version) {
            irk_buffer_append_byte(out, IRK_SECTION_DIALECT_VERSION);
            irk_write_blob(out, dialect->version);
        }
        return;
    }
    irk_write_varint(out, dialect->name_index);
    if (dialect->has_version) {
        irk_buffer cause = {.context = writer->context};
        irk_buffer_format(&cause, "has no place for the version of the dialect '%.*s'",
                          IRK_SPELL(dialect->name));
        irk_writer_report_loss(writer, (irk_place){.file = irk_string_of(writer->module->name)},
                               irk_buffer_text(&cause));
        irk_buffer_free(&cause);
    }
}

static void write_op_names(const irk_writer *writer, irk_buffer *out) {
    const irk_written_op_name *names = writer->op_names.items;
    if (writer->format >= IRK_FORMAT_ELIDED_LOCATIONS) {
        irk_write_varint(out, writer->op_names.count);
    }
    for (uint32_t at = 0; at < writer->op_names.count;) {
        uint32_t end = at;
        while (end < writer->op_names.count && names[end].dialect == names[at].dialect) {
            end++;
        }
        irk_write_varint(out, names[at].dialect);
        irk_write_varint(out, end - at);
        for (; at < end; at++) {
            if (writer->format >= IRK_FORMAT_PROPERTIES) {
                irk_write_flagged(out, names[at].name, names[at].is_registered);
            } else {
                irk_write_varint(out, names[at].name);
            }
        }
    }
}

static void write_dialects(irk_output *output, irk_buffer *scratch) {
    irk_writer *writer = output->writer;
    irk_write_varint(scratch, writer->dialects.count);
    for (uint32_t i = 0; i < writer->dialects.count; i++) {
        write_dialect(writer, &writer->dialects.items[i], scratch);
    }
    write_op_names(writer, scratch);
    take_section(output, IRK_SECTION_DIALECTS, scratch);
}

/* The file's entries from one row up to another; empty if its tables are dropped. */
static irk_string kept_entries(const irk_writer *writer, uint32_t first, uint32_t end) {
    const irk_file *file = &writer->module->file;
    if (first == end) {
        return IRK_LITERAL("");
    }
    size_t start = file->entries[first].offset;
    return (irk_string){(const char *)file->data + start, (size_t)file->entries[end].offset - start};
}

static void add_spliced(irk_output *output, const irk_added_entries *added) {
    irk_string data = irk_buffer_string(&added->data);
    size_t start = 0;
    for (uint32_t i = 0; i < added->splices.count; i++) {
        const irk_splice *splice = &added->splices.items[i];
        irk_output_add(output, (irk_string){data.data + start, splice->offset - start});
        irk_output_add_piece(output, splice->piece);
        start = splice->offset;
    }
    irk_output_add(output, irk_string_drop(data, start));
}

static void write_entry_data(irk_output *output) {
    const irk_added_entries *added = output->writer->added;
    uint32_t first_type = output->writer->module->file.attribute_count;
    irk_string kept[] = {kept_entries(output->writer, 0, added[0].first_number),
                         kept_entries(output->writer, first_type, first_type + added[1].first_number)};
    size_t size = 0;
    for (size_t i = 0; i < IRK_COUNT_OF(kept); i++) {
        size += kept[i].size + added[i].data.size + added[i].spliced_size;
    }
    irk_output_start_section(output, IRK_SECTION_ENTRIES, size, 1);
    for (size_t i = 0; i < IRK_COUNT_OF(kept); i++) {
        irk_output_add(output, kept[i]);
        add_spliced(output, &added[i]);
    }
}

static void write_entry_offsets(irk_output *output, irk_buffer *scratch) {
    irk_writer *writer = output->writer;
    const irk_file *file = &writer->module->file;
    const irk_added_entries *attributes = &writer->added[0];
    const irk_added_entries *types = &writer->added[1];
    irk_write_varint(scratch, attributes->first_number + attributes->entries.count);
    irk_write_varint(scratch, types->first_number + types->entries.count);
    const char *counts = irk_arena_copy(writer->context, &writer->arena, scratch->data, scratch->size);
    irk_string groups = writer->keeps_tables ? file->entry_groups : IRK_LITERAL("");
    size_t boundary = writer->keeps_tables ? file->attribute_groups_size : 0;
    irk_string offsets[] = {{counts, counts ? scratch->size : 0},
                            {groups.data, attributes->first_number ? boundary : 0},
                            irk_buffer_string(&attributes->groups),
                            irk_string_drop(groups, types->first_number ? boundary : groups.size),
                            irk_buffer_string(&types->groups)};
    scratch->size = 0;
    add_section(output, IRK_SECTION_ENTRY_OFFSETS, offsets, IRK_COUNT_OF(offsets));
}

static void write_strings(irk_output *output, irk_buffer *scratch) {
    const irk_writer *writer = output->writer;
    irk_write_varint(scratch, writer->strings.all.count);
    for (uint32_t i = writer->strings.all.count; i-- > 0;) {
        irk_write_varint(scratch, writer->strings.all.items[i].size + 1);
    }
    for (uint32_t i = 0; i < writer->strings.all.count; i++) {
        irk_buffer_append_string(scratch, writer->strings.all.items[i]);
        irk_buffer_append_byte(scratch, 0);
    }
    take_section(output, IRK_SECTION_STRINGS, scratch);
}

static void write_blobs(irk_output *output, irk_buffer *scratch) {
    const irk_writer *writer = output->writer;
    irk_write_varint(scratch, writer->blobs.all.count);
    for (uint32_t i = 0; i < writer->blobs.all.count; i++) {
        irk_write_blob(scratch, writer->blobs.all.items[i]);
    }
    take_section(output, IRK_SECTION_PROPERTIES, scratch);
}

void irk_write_sections(irk_output *output, irk_string ir) {
    irk_writer *writer = output->writer;
    irk_buffer scratch = {.context = writer->context};
    irk_buffer_append_text(&scratch, IRK_MAGIC);
    irk_write_varint(&scratch, writer->format);
    irk_buffer_append_string(&scratch, writer->module->producer);
    irk_buffer_append_byte(&scratch, 0);
    irk_output_take(output, &scratch);

    write_dialects(output, &scratch);
    write_entry_offsets(output, &scratch);
    write_entry_data(output);
    add_section(output, IRK_SECTION_IR, &ir, 1);
    irk_write_resources(output);
    write_strings(output, &scratch);
    if (writer->format >= IRK_FORMAT_PROPERTIES) {
        write_blobs(output, &scratch);
    }
    irk_buffer_free(&scratch);
}
