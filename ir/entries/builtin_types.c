#include "ir/entries/builtin_codec.h"
#include "ir/entries/type.h"

static irk_entry finish(irk_entry_reader *reader, irk_entry_kind kind) {
    return irk_entry_finish(reader, kind, IRK_LITERAL(""));
}

/* Returns how many it added. */
static uint32_t add_types(irk_entry_reader *reader) {
    uint32_t count = irk_read_count(&reader->cursor, "types");
    for (uint32_t i = 0; i < count && irk_cursor_ok(&reader->cursor); i++) {
        irk_entry_add_child(reader, irk_entry_read_type(reader));
    }
    return count;
}

static irk_type read_element(irk_entry_reader *reader, irk_entry_kind container) {
    irk_type element = {irk_entry_read_type(reader)};
    if (irk_entry_is_ready(reader) && !irk_type_may_hold(container, irk_type_kind(reader->module, element))) {
        irk_entry_refuse(reader, "a type has elements of a kind that it cannot hold");
    }
    return element;
}

static void add_shape(irk_entry_reader *reader, bool is_vector) {
    for (uint32_t left = irk_read_count(&reader->cursor, "dimensions"); left > 0; left--) {
        int64_t size = irk_read_signed(&reader->cursor);
        if (is_vector ? size <= 0 : size < 0 && size != IRK_DYNAMIC) {
            irk_entry_refuse(reader, "a type has a dimension of a size that it cannot have");
            return;
        }
        irk_entry_add_number(reader, size);
    }
}

static irk_entry decode_integer(irk_entry_reader *reader) {
    uint64_t packed = irk_read_varint(&reader->cursor);
    if (packed >> 2U > IRK_MAX_INTEGER_WIDTH || (packed & 3U) > IRK_UNSIGNED) {
        return irk_entry_refuse(reader, "an integer type is too wide or has no valid signedness");
    }
    return irk_integer_type(reader->module, (uint32_t)(packed >> 2U), (irk_signedness)(packed & 3U)).id;
}

/* The memory space or the encoding stands first in the file, and last in the node. */
static irk_entry decode_shaped(irk_entry_reader *reader, irk_entry_kind kind, bool has_attribute) {
    irk_entry attribute = has_attribute ? irk_entry_read_attribute(reader) : 0;
    if (kind == IRK_TYPE_TENSOR || kind == IRK_TYPE_MEMREF) {
        add_shape(reader, false);
    }
    bool is_memref = kind == IRK_TYPE_MEMREF || kind == IRK_TYPE_UNRANKED_MEMREF;
    irk_entry_add_child(reader, read_element(reader, is_memref ? IRK_TYPE_MEMREF : IRK_TYPE_TENSOR).id);
    if (is_memref) {
        irk_entry_add_child(reader, kind == IRK_TYPE_MEMREF ? irk_entry_read_attribute(reader) : 0);
    }
    irk_entry_add_child(reader, attribute);
    return finish(reader, kind);
}

static irk_entry decode_vector(irk_entry_reader *reader, bool is_scalable) {
    irk_cursor *cursor = &reader->cursor;
    bool has_flags =
        irk_newest_of(reader->module->file.provenance.candidates) >= IRK_RELEASE_WITH_SCALABLE_FLAGS;
    irk_string flags = is_scalable && has_flags ? irk_read_blob(cursor) : IRK_LITERAL("");
    uint64_t trailing_count = is_scalable && !has_flags ? irk_read_varint(cursor) : 0;
    add_shape(reader, true);
    irk_type element = read_element(reader, IRK_TYPE_VECTOR);
    uint32_t rank = reader->numbers.count;
    if ((flags.size && flags.size != rank) || trailing_count > rank) {
        return irk_entry_refuse(reader, "the scalable dimensions of a vector do not fit its rank");
    }
    bool *scalable =
        irk_entry_is_ready(reader) ? irk_allocate(reader->module->context, rank, sizeof *scalable) : NULL;
    if (!scalable) {
        return 0;
    }
    for (uint32_t i = 0; i < rank; i++) {
        scalable[i] = flags.size ? flags.data[i] != 0 : i >= rank - trailing_count;
    }
    irk_type type = irk_scalable_vector_type(reader->module, reader->numbers.items, scalable, rank, element);
    irk_free(reader->module->context, scalable);
    return type.id;
}

irk_entry irk_builtin_decode_type(irk_entry_reader *reader) {
    static const irk_float_format small_floats[] = {
        IRK_TF32,          IRK_F8E5M2, IRK_F8E4M3,   IRK_F8E4M3FN, IRK_F8E5M2FNUZ, IRK_F8E4M3FNUZ,
        IRK_F8E4M3B11FNUZ, IRK_F8E3M4, IRK_F4E2M1FN, IRK_F6E2M3FN, IRK_F6E3M2FN,   IRK_F8E8M0FNU,
    };
    uint64_t code = irk_read_short_varint(&reader->cursor);
    if (code >= IRK_CODE_TF32 && code - IRK_CODE_TF32 < IRK_COUNT_OF(small_floats) &&
        irk_file_may_be_later(&reader->module->file)) {
        return irk_float_type(reader->module, small_floats[code - IRK_CODE_TF32]).id;
    }
    if (code >= IRK_CODE_BF16 && code <= IRK_CODE_F128) {
        return irk_float_type(reader->module, (irk_float_format)(code - IRK_CODE_BF16)).id;
    }
    switch (code) {
    case IRK_CODE_INTEGER_TYPE:
        return decode_integer(reader);
    case IRK_CODE_INDEX:
        return finish(reader, IRK_TYPE_INDEX);
    case IRK_CODE_NONE:
        return finish(reader, IRK_TYPE_NONE);
    case IRK_CODE_FUNCTION:
        irk_entry_add_number(reader, add_types(reader));
        add_types(reader);
        return finish(reader, IRK_TYPE_FUNCTION);
    case IRK_CODE_COMPLEX:
        irk_entry_add_child(reader, read_element(reader, IRK_TYPE_COMPLEX).id);
        return finish(reader, IRK_TYPE_COMPLEX);
    case IRK_CODE_TUPLE:
        add_types(reader);
        return finish(reader, IRK_TYPE_TUPLE);
    case IRK_CODE_MEMREF:
    case IRK_CODE_MEMREF_WITH_SPACE:
        return decode_shaped(reader, IRK_TYPE_MEMREF, code == IRK_CODE_MEMREF_WITH_SPACE);
    case IRK_CODE_UNRANKED_MEMREF:
    case IRK_CODE_UNRANKED_MEMREF_WITH_SPACE:
        return decode_shaped(reader, IRK_TYPE_UNRANKED_MEMREF, code == IRK_CODE_UNRANKED_MEMREF_WITH_SPACE);
    case IRK_CODE_TENSOR:
    case IRK_CODE_TENSOR_WITH_ENCODING:
        return decode_shaped(reader, IRK_TYPE_TENSOR, code == IRK_CODE_TENSOR_WITH_ENCODING);
    case IRK_CODE_UNRANKED_TENSOR:
        return decode_shaped(reader, IRK_TYPE_UNRANKED_TENSOR, false);
    case IRK_CODE_VECTOR:
    case IRK_CODE_SCALABLE_VECTOR:
        return decode_vector(reader, code == IRK_CODE_SCALABLE_VECTOR);
    default:
        return 0; /* Of a later release. */
    }
}
