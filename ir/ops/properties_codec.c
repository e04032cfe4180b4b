#include "ir/ops/properties_codec.h"

#include "ir/entries/spelling.h"
#include "ir/ops/properties.h"
#include "ir/ops/slots.h"

enum {
    /* The one release that put segment sizes last in format 5 as well. */
    RELEASE_WITH_SEGMENTS_LAST = 17,
    /* MLIR refuses a sparse array with a wider index. */
    MAX_SPARSE_INDEX_WIDTH = 8,
};

static bool is_segments(const irk_slot *slot) {
    return slot->encoding == IRK_SLOT_OPERAND_SEGMENTS || slot->encoding == IRK_SLOT_RESULT_SEGMENTS;
}

static uint32_t segment_count(const irk_op_definition *row, const irk_slot *slot) {
    return slot->encoding == IRK_SLOT_OPERAND_SEGMENTS ? row->operands.count : row->results.count;
}

/* Format 5 stores segment sizes as attributes, sorted in among the others. */
static void order_slots(const irk_op_definition *row, uint32_t format, uint32_t release, uint8_t *order) {
    bool sorts_segments = format < IRK_FORMAT_NATIVE_SEGMENTS && release != RELEASE_WITH_SEGMENTS_LAST;
    for (uint32_t i = 0; i < row->slot_count; i++) {
        uint32_t at = i;
        while (sorts_segments && is_segments(&row->slots[i]) && at > 0 &&
               (irk_slot_is_native(&row->slots[order[at - 1]]) ||
                irk_string_compare(row->slots[order[at - 1]].name, row->slots[i].name) > 0)) {
            order[at] = order[at - 1];
            at--;
        }
        order[at] = (uint8_t)i;
    }
}

void irk_properties_describe_layout(const irk_op_definition *row, irk_buffer *signature) {
    irk_buffer_append_byte(signature, 0);
    for (uint32_t i = 0; i < row->slot_count; i++) {
        irk_buffer_append_byte(signature, (uint8_t)row->slots[i].encoding);
        if (irk_slot_is_native(&row->slots[i])) {
            irk_write_varint(signature, irk_native_width(&row->slots[i]));
        }
        if (is_segments(&row->slots[i])) {
            irk_buffer_append_string(signature, row->name); /* The count and the place follow the op. */
            irk_write_varint(signature, row->releases);
        }
    }
}

static void read_sparse_sizes(irk_cursor *cursor, uint64_t stored, int64_t *sizes, uint32_t count) {
    uint64_t index_width = stored ? irk_read_varint(cursor) : 0;
    if (index_width > MAX_SPARSE_INDEX_WIDTH) {
        irk_cursor_fail(cursor, IRK_MALFORMED, cursor->position, "segment sizes have too wide an index");
    }
    for (uint64_t i = 0; i < stored && irk_cursor_ok(cursor); i++) {
        size_t offset = cursor->position;
        uint64_t pair = irk_read_varint(cursor);
        uint32_t index = irk_check_index(cursor, offset, pair & ((1U << index_width) - 1), count, "segment");
        sizes[index] = (int32_t)(pair >> index_width);
    }
}

static irk_attribute read_segments(irk_module *module, irk_cursor *cursor, uint32_t count) {
    int64_t sizes[IRK_MAX_GROUPS];
    memset(sizes, 0, count * sizeof *sizes);
    size_t offset = cursor->position;
    bool is_sparse = false;
    uint64_t stored = irk_read_flagged(cursor, &is_sparse);
    if (stored > count || (!is_sparse && stored != count)) {
        irk_cursor_fail(cursor, IRK_MALFORMED, offset, "the op has %u segments, not %ju", count,
                        (uintmax_t)stored);
    } else if (is_sparse) {
        read_sparse_sizes(cursor, stored, sizes, count);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            sizes[i] = (int32_t)irk_read_varint(cursor);
        }
    }
    return irk_dense_array_attribute(module, 32, sizes, count);
}

static irk_attribute read_reference(const irk_file *file, irk_cursor *cursor, bool is_optional) {
    size_t offset = cursor->position;
    uint64_t stored = irk_read_short_varint(cursor);
    if (is_optional && !(stored & 1U)) {
        if (stored) {
            irk_cursor_fail(cursor, IRK_MALFORMED, offset, "an absent attribute has an index");
        }
        return (irk_attribute){0};
    }
    uint64_t index = is_optional ? stored >> 1U : stored;
    uint32_t row = irk_check_index(cursor, offset, index, file->attribute_count, "attribute");
    return (irk_attribute){irk_cursor_ok(cursor) ? irk_entry_in(IRK_FILE_ATTRIBUTES, row) : 0};
}

static irk_attribute read_integer(irk_module *module, irk_cursor *cursor, const irk_slot *slot) {
    irk_type type = irk_integer_type(module, irk_native_width(slot), IRK_SIGNLESS);
    return irk_integer_attribute(module, type, (int64_t)irk_read_varint(cursor));
}

static irk_attribute read_optional_integer(irk_module *module, irk_cursor *cursor, const irk_slot *slot) {
    bool is_present = irk_read_byte(cursor) != 0;
    irk_attribute element = is_present ? read_integer(module, cursor, slot) : (irk_attribute){0};
    return irk_array_attribute(module, &element, is_present);
}

static irk_attribute read_string(irk_module *module, irk_cursor *cursor) {
    size_t offset = cursor->position;
    uint32_t index =
        irk_check_index(cursor, offset, irk_read_varint(cursor), module->file.strings.count, "string");
    return irk_cursor_ok(cursor) ? irk_string_attribute(module, module->file.strings.items[index])
                                 : (irk_attribute){0};
}

static irk_attribute read_slot(irk_module *module, irk_cursor *cursor, const irk_op_definition *row,
                               const irk_slot *slot) {
    if (is_segments(slot) && module->format >= IRK_FORMAT_NATIVE_SEGMENTS) {
        return read_segments(module, cursor, segment_count(row, slot));
    }
    switch (slot->encoding) {
    case IRK_SLOT_NATIVE_VARINT:
        return read_integer(module, cursor, slot);
    case IRK_SLOT_NATIVE_OPTIONAL_VARINT:
        return read_optional_integer(module, cursor, slot);
    case IRK_SLOT_NATIVE_STRING:
        return read_string(module, cursor);
    case IRK_SLOT_NATIVE_UNIT:
        return irk_read_byte(cursor) ? irk_unit_attribute(module) : irk_bool_attribute(module, false);
    case IRK_SLOT_NATIVE_BYTE:
        return irk_bool_attribute(module, irk_read_byte(cursor) != 0);
    default:
        return read_reference(&module->file, cursor, slot->encoding == IRK_SLOT_OPTIONAL);
    }
}

static bool read_layout(irk_module *module, irk_cursor *cursor, const irk_op_definition *row, bool has_added,
                        irk_attribute *slots) {
    irk_releases releases = row->releases & module->file.provenance.candidates;
    uint8_t order[IRK_MAX_SLOTS];
    order_slots(row, module->format, irk_newest_of(releases ? releases : row->releases), order);
    for (uint32_t i = 0; i < row->slot_count; i++) {
        const irk_slot *slot = &row->slots[order[i]];
        slots[order[i]] =
            has_added || !slot->is_added ? read_slot(module, cursor, row, slot) : (irk_attribute){0};
    }
    return irk_cursor_finish(cursor, "the properties");
}

/* A blob without the added slots is shorter, so it fits only one of the two layouts. */
static bool read_slots(irk_module *module, irk_cursor *cursor, const irk_op_definition *row,
                       irk_attribute *slots) {
    irk_cursor again = *cursor;
    if (read_layout(module, cursor, row, true, slots)) {
        return true;
    }
    again.error = &(irk_read_error){0};
    return read_layout(module, &again, row, false, slots);
}

static void refuse_blob(irk_module *module, const irk_op_kind *kind, const irk_read_error *cause) {
    irk_read_error error = {0};
    irk_cursor_fail(&(irk_cursor){.error = &error}, cause->status, cause->offset,
                    "the properties of '%s' do not fit release %u: %s", kind->name.data,
                    irk_newest_of(module->file.provenance.candidates), cause->cause);
    irk_module_fail_reading(module, &error);
}

bool irk_properties_read_slots(irk_module *module, const irk_op_kind *kind, uint32_t blob,
                               irk_attribute *slots) {
    irk_read_error error;
    irk_cursor cursor = irk_file_cursor(&module->file, module->file.blobs.items[blob], &error);
    if (read_slots(module, &cursor, kind->definition, slots)) {
        return true;
    }
    refuse_blob(module, kind, &error);
    return false;
}

irk_entry irk_properties_decode(irk_module *module, const irk_op_kind *kind, uint32_t blob) {
    if (kind->definition) {
        irk_attribute slots[IRK_MAX_SLOTS];
        return irk_properties_read_slots(module, kind, blob, slots)
                   ? irk_properties_intern(module, slots, kind->definition->slot_count)
                   : 0;
    }
    irk_read_error error;
    irk_cursor cursor = irk_file_cursor(&module->file, module->file.blobs.items[blob], &error);
    irk_attribute whole = read_reference(&module->file, &cursor, false);
    if (irk_cursor_finish(&cursor, "the properties")) {
        return irk_attribute_node(module, whole)->id;
    }
    refuse_blob(module, kind, &error);
    return 0;
}

bool irk_properties_try_row(irk_module *module, const irk_op_definition *row, uint32_t blob,
                            irk_attribute *by_name) {
    irk_read_error error;
    irk_cursor cursor = irk_file_cursor(&module->file, module->file.blobs.items[blob], &error);
    irk_attribute slots[IRK_MAX_SLOTS];
    if (row->has_no_blob || !read_slots(module, &cursor, row, slots)) {
        return false;
    }
    irk_named_attribute named[IRK_MAX_SLOTS];
    for (uint32_t i = 0; i < row->slot_count; i++) {
        named[i] = (irk_named_attribute){row->slots[i].name, slots[i]};
    }
    *by_name = irk_dictionary_attribute(module, named, row->slot_count);
    return true;
}

static bool slot_fits_blob(irk_module *module, const irk_op_definition *row, const irk_slot *slot,
                           irk_attribute value) {
    if (is_segments(slot)) {
        return irk_attribute_kind(module, value) == IRK_ATTRIBUTE_DENSE_ARRAY &&
               irk_attribute_count(module, value) == segment_count(row, slot);
    }
    if (irk_slot_is_native(slot)) {
        return !value.id || irk_native_slot_holds(module, slot, value);
    }
    return value.id || slot->encoding == IRK_SLOT_OPTIONAL;
}

bool irk_properties_fit_blob(irk_module *module, const irk_op_definition *row, const irk_node *slots) {
    for (uint32_t i = 0; i < row->slot_count; i++) {
        if (!slot_fits_blob(module, row, &row->slots[i], irk_node_attribute(slots, i))) {
            return false;
        }
    }
    return true;
}

static void write_segments(irk_entry_writer *writer, irk_attribute sizes) {
    uint32_t count = irk_attribute_count(writer->module, sizes);
    uint32_t set_count = 0;
    uint32_t last_set = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (irk_array_integer(writer->module, sizes, i)) {
            set_count++;
            last_set = i;
        }
    }
    bool is_sparse = set_count <= count / 2;
    uint32_t index_width = 0;
    while (is_sparse && last_set >> index_width) {
        index_width++;
    }
    irk_write_flagged(writer->out, is_sparse ? set_count : count, is_sparse);
    if (is_sparse && set_count) {
        irk_write_varint(writer->out, index_width);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint64_t size = (uint32_t)irk_array_integer(writer->module, sizes, i);
        if (!is_sparse || size) {
            irk_write_varint(writer->out, is_sparse ? size << index_width | i : size);
        }
    }
}

/* C++ widens an enum with zeros, and a plain integer with its sign. */
static void write_integer(irk_entry_writer *writer, const irk_slot *slot, irk_attribute value) {
    uint64_t bits = (uint64_t)irk_attribute_integer(writer->module, value);
    uint32_t width = irk_native_width(slot);
    irk_write_varint(writer->out, slot->enumeration && width < 64 ? bits & ((1ULL << width) - 1) : bits);
}

static void write_slot(irk_entry_writer *writer, const irk_slot *slot, irk_attribute value) {
    irk_module *module = writer->module;
    if (!value.id && irk_slot_is_native(slot) && slot->default_value) {
        value = irk_attribute_of_text(module, slot->default_value);
    }
    if (is_segments(slot) && writer->format >= IRK_FORMAT_NATIVE_SEGMENTS) {
        write_segments(writer, value);
        return;
    }
    switch (slot->encoding) {
    case IRK_SLOT_NATIVE_VARINT:
        write_integer(writer, slot, value);
        break;
    case IRK_SLOT_NATIVE_OPTIONAL_VARINT:
        irk_buffer_append_byte(writer->out, irk_attribute_count(module, value) != 0);
        if (irk_attribute_count(module, value)) {
            write_integer(writer, slot, irk_array_element(module, value, 0));
        }
        break;
    case IRK_SLOT_NATIVE_STRING:
        irk_entry_write_string(writer, irk_attribute_string(module, value));
        break;
    case IRK_SLOT_NATIVE_BYTE:
    case IRK_SLOT_NATIVE_UNIT:
        irk_buffer_append_byte(writer->out, irk_attribute_kind(module, value) == IRK_ATTRIBUTE_UNIT ||
                                                irk_attribute_integer(module, value) != 0);
        break;
    case IRK_SLOT_OPTIONAL:
        irk_entry_write_optional(writer, value.id);
        break;
    default:
        irk_entry_write(writer, value.id);
        break;
    }
}

void irk_properties_encode(irk_entry_writer *writer, const irk_op_definition *row, const irk_node *slots) {
    irk_releases releases = row->releases & writer->module->provenance.candidates;
    uint8_t order[IRK_MAX_SLOTS];
    order_slots(row, writer->format, irk_newest_of(releases ? releases : row->releases), order);
    for (uint32_t i = 0; i < row->slot_count; i++) {
        write_slot(writer, &row->slots[order[i]], irk_node_attribute(slots, order[i]));
    }
}
