#include "ir/entries/builtin_codec.h"
#include "ir/entries/type.h"

static void write_number(irk_entry_writer *writer, uint64_t number) {
    irk_write_varint(writer->out, number);
}

static void write_children(irk_entry_writer *writer, const irk_node *node, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        irk_entry_write(writer, node->children[i]);
    }
}

static void write_list(irk_entry_writer *writer, const irk_node *node, uint32_t first, uint32_t end) {
    write_number(writer, end - first);
    write_children(writer, node, first, end);
}

/* The code, then all children. */
static irk_encoding encode_plain(irk_entry_writer *writer, const irk_node *node, unsigned code) {
    write_number(writer, code);
    write_children(writer, node, 0, node->child_count);
    return IRK_ENCODED_BINARY;
}

/* The code, a count, then all children. */
static irk_encoding encode_counted(irk_entry_writer *writer, const irk_node *node, unsigned code,
                                   uint32_t count) {
    write_number(writer, code);
    write_number(writer, count);
    write_children(writer, node, 0, node->child_count);
    return IRK_ENCODED_BINARY;
}

static irk_encoding encode_spelling(irk_entry_writer *writer, const irk_node *node) {
    irk_buffer_append_string(writer->out, node->bytes);
    return IRK_ENCODED_TEXT;
}

static bool release_has(const irk_entry_writer *writer, uint32_t first_release) {
    return irk_module_likely_release(writer->module) >= first_release;
}

static irk_encoding encode_string(irk_entry_writer *writer, const irk_node *node) {
    write_number(writer, node->child_count ? IRK_CODE_TYPED_STRING : IRK_CODE_STRING);
    irk_entry_write_string(writer, node->bytes);
    write_children(writer, node, 0, node->child_count);
    return IRK_ENCODED_BINARY;
}

static irk_encoding encode_symbol_ref(irk_entry_writer *writer, const irk_node *node) {
    if (node->child_count == 1) {
        return encode_plain(writer, node, IRK_CODE_FLAT_SYMBOL_REF);
    }
    write_number(writer, IRK_CODE_SYMBOL_REF);
    write_children(writer, node, 0, 1);
    write_number(writer, node->child_count - 1);
    for (uint32_t i = 1; i < node->child_count; i++) {
        irk_string name = irk_node_child(writer->module, node, i)->bytes;
        irk_entry_write(writer, irk_symbol_ref_attribute(writer->module, name).id);
    }
    return IRK_ENCODED_BINARY;
}

static irk_encoding encode_number(irk_entry_writer *writer, const irk_node *node, unsigned code) {
    encode_plain(writer, node, code);
    uint32_t width = irk_type_width(writer->module, irk_node_type(node, 0));
    irk_entry_write_bits(writer, width, node->numbers, node->number_count);
    return IRK_ENCODED_BINARY;
}

static irk_encoding encode_dense_strings(irk_entry_writer *writer, const irk_node *node) {
    write_number(writer, IRK_CODE_DENSE_STRINGS);
    write_children(writer, node, 0, 1);
    write_number(writer, node->child_count == 2);
    for (uint32_t i = 1; i < node->child_count; i++) {
        irk_entry_write_string(writer, irk_node_child(writer->module, node, i)->bytes);
    }
    return IRK_ENCODED_BINARY;
}

/* A release without ranges gets the start. */
static irk_encoding encode_file_location(irk_entry_writer *writer, const irk_node *node) {
    const int64_t *numbers = node->numbers;
    bool is_one_line = numbers[2] == numbers[0];
    bool is_range =
        !(is_one_line && numbers[3] == numbers[1]) && release_has(writer, IRK_RELEASE_WITH_RANGES);
    encode_plain(writer, node, is_range ? IRK_CODE_RANGE_LOCATION : IRK_CODE_FILE_LOCATION);
    if (is_range) {
        write_number(writer, is_one_line ? 3 : 4);
    }
    for (uint32_t i = 0; i < (is_range ? 4U : 2U); i++) {
        if (i != 2 || !is_one_line) {
            write_number(writer, (uint64_t)numbers[i]);
        }
    }
    return IRK_ENCODED_BINARY;
}

static irk_encoding encode_fused_location(irk_entry_writer *writer, const irk_node *node) {
    bool has_metadata = node->children[0] != 0;
    write_number(writer, has_metadata ? IRK_CODE_FUSED_LOCATION_WITH_METADATA : IRK_CODE_FUSED_LOCATION);
    write_list(writer, node, 1, node->child_count);
    write_children(writer, node, 0, has_metadata);
    return IRK_ENCODED_BINARY;
}

static irk_encoding encode_attribute(irk_entry_writer *writer, const irk_node *node) {
    switch (node->kind) {
    case IRK_ATTRIBUTE_ARRAY:
        return encode_counted(writer, node, IRK_CODE_ARRAY, node->child_count);
    case IRK_ATTRIBUTE_DICTIONARY:
        return encode_counted(writer, node, IRK_CODE_DICTIONARY, node->child_count / 2);
    case IRK_ATTRIBUTE_STRING:
        return encode_string(writer, node);
    case IRK_ATTRIBUTE_SYMBOL_REF:
        return encode_symbol_ref(writer, node);
    case IRK_ATTRIBUTE_TYPE:
        return encode_plain(writer, node, IRK_CODE_TYPE);
    case IRK_ATTRIBUTE_UNIT:
        return encode_plain(writer, node, IRK_CODE_UNIT);
    case IRK_ATTRIBUTE_INTEGER:
        return encode_number(writer, node, IRK_CODE_INTEGER);
    case IRK_ATTRIBUTE_FLOAT:
        return encode_number(writer, node, IRK_CODE_FLOAT);
    case IRK_ATTRIBUTE_DENSE_ARRAY:
        encode_plain(writer, node, IRK_CODE_DENSE_ARRAY);
        write_number(writer, (uint64_t)node->numbers[0]);
        irk_write_blob(writer->out, node->bytes);
        return IRK_ENCODED_BINARY;
    case IRK_ATTRIBUTE_DENSE_ELEMENTS:
        encode_plain(writer, node, IRK_CODE_DENSE_ELEMENTS);
        irk_write_blob(writer->out, node->bytes);
        return IRK_ENCODED_BINARY;
    case IRK_ATTRIBUTE_DENSE_STRINGS:
        return encode_dense_strings(writer, node);
    case IRK_ATTRIBUTE_DENSE_RESOURCE:
        encode_plain(writer, node, IRK_CODE_DENSE_RESOURCE);
        write_number(writer, writer->number_resource(writer, (uint32_t)node->numbers[0]));
        return IRK_ENCODED_BINARY;
    case IRK_ATTRIBUTE_SPARSE_ELEMENTS:
        return encode_plain(writer, node, IRK_CODE_SPARSE_ELEMENTS);
    case IRK_ATTRIBUTE_DISTINCT:
        return release_has(writer, IRK_RELEASE_WITH_DISTINCT) ? encode_plain(writer, node, IRK_CODE_DISTINCT)
                                                              : IRK_NOT_ENCODED;
    case IRK_LOCATION_UNKNOWN:
        return encode_plain(writer, node, IRK_CODE_UNKNOWN_LOCATION);
    case IRK_LOCATION_FILE:
        return encode_file_location(writer, node);
    case IRK_LOCATION_NAME:
        return encode_plain(writer, node, IRK_CODE_NAME_LOCATION);
    case IRK_LOCATION_CALL_SITE:
        return encode_plain(writer, node, IRK_CODE_CALL_SITE_LOCATION);
    case IRK_LOCATION_FUSED:
        return encode_fused_location(writer, node);
    default:
        return encode_spelling(writer, node);
    }
}

static void write_shape(irk_entry_writer *writer, const irk_node *node) {
    write_number(writer, node->number_count);
    for (uint32_t i = 0; i < node->number_count; i++) {
        irk_write_signed(writer->out, node->numbers[i]);
    }
}

/* The code of the form with a memory space or an encoding follows `code`. */
static irk_encoding encode_shaped(irk_entry_writer *writer, const irk_node *node, unsigned code) {
    irk_entry attribute = node->children[node->child_count - 1];
    write_number(writer, code + (attribute != 0));
    if (attribute) {
        irk_entry_write(writer, attribute);
    }
    if (irk_node_is_ranked(node)) {
        write_shape(writer, node);
    }
    write_children(writer, node, 0, node->kind == IRK_TYPE_MEMREF ? 2 : 1);
    return IRK_ENCODED_BINARY;
}

static bool write_scalable_dimensions(irk_entry_writer *writer, irk_string flags) {
    if (release_has(writer, IRK_RELEASE_WITH_SCALABLE_FLAGS)) {
        irk_write_blob(writer->out, flags);
        return true;
    }
    size_t fixed_count = flags.size;
    while (fixed_count > 0 && flags.data[fixed_count - 1]) {
        fixed_count--;
    }
    write_number(writer, flags.size - fixed_count);
    return !memchr(flags.data, true, fixed_count);
}

static irk_encoding encode_vector(irk_entry_writer *writer, const irk_node *node) {
    write_number(writer, node->bytes.size ? IRK_CODE_SCALABLE_VECTOR : IRK_CODE_VECTOR);
    if (node->bytes.size && !write_scalable_dimensions(writer, node->bytes)) {
        return IRK_NOT_ENCODED;
    }
    write_shape(writer, node);
    write_children(writer, node, 0, 1);
    return IRK_ENCODED_BINARY;
}

static irk_encoding encode_float_type(irk_entry_writer *writer, const irk_node *node) {
    irk_float_format format = (irk_float_format)node->numbers[0];
    if (format <= IRK_F128) {
        return encode_plain(writer, node, IRK_CODE_BF16 + format);
    }
    return release_has(writer, irk_float_layout_of(format)->first_release) ? encode_spelling(writer, node)
                                                                           : IRK_NOT_ENCODED;
}

static irk_encoding encode_type(irk_entry_writer *writer, const irk_node *node) {
    switch (node->kind) {
    case IRK_TYPE_INTEGER:
        write_number(writer, IRK_CODE_INTEGER_TYPE);
        write_number(writer, (uint64_t)node->numbers[0] << 2U | (uint64_t)node->numbers[1]);
        return IRK_ENCODED_BINARY;
    case IRK_TYPE_INDEX:
        return encode_plain(writer, node, IRK_CODE_INDEX);
    case IRK_TYPE_FLOAT:
        return encode_float_type(writer, node);
    case IRK_TYPE_NONE:
        return encode_plain(writer, node, IRK_CODE_NONE);
    case IRK_TYPE_COMPLEX:
        return encode_plain(writer, node, IRK_CODE_COMPLEX);
    case IRK_TYPE_FUNCTION:
        write_number(writer, IRK_CODE_FUNCTION);
        write_list(writer, node, 0, (uint32_t)node->numbers[0]);
        write_list(writer, node, (uint32_t)node->numbers[0], node->child_count);
        return IRK_ENCODED_BINARY;
    case IRK_TYPE_TUPLE:
        return encode_counted(writer, node, IRK_CODE_TUPLE, node->child_count);
    case IRK_TYPE_VECTOR:
        return encode_vector(writer, node);
    case IRK_TYPE_TENSOR:
        return encode_shaped(writer, node, IRK_CODE_TENSOR);
    case IRK_TYPE_UNRANKED_TENSOR:
        return encode_shaped(writer, node, IRK_CODE_UNRANKED_TENSOR);
    case IRK_TYPE_MEMREF:
        return encode_shaped(writer, node, IRK_CODE_MEMREF);
    case IRK_TYPE_UNRANKED_MEMREF:
        return encode_shaped(writer, node, IRK_CODE_UNRANKED_MEMREF);
    default:
        return encode_spelling(writer, node);
    }
}

irk_encoding irk_builtin_encode(irk_entry_writer *writer, const irk_node *node) {
    return irk_node_is_type(node) ? encode_type(writer, node) : encode_attribute(writer, node);
}

bool irk_builtin_encoding_varies(irk_module *module, const irk_node *node) {
    switch (node->kind) {
    case IRK_ATTRIBUTE_DENSE_ELEMENTS:
        return irk_type_width(module, irk_type_element(module, irk_node_type(node, 0))) == 1;
    case IRK_TYPE_FLOAT:
    case IRK_TYPE_VECTOR:
        return node->holds & IRK_HOLDS_RECENT;
    case IRK_ATTRIBUTE_AFFINE_MAP:
    case IRK_ATTRIBUTE_INTEGER_SET:
    case IRK_ATTRIBUTE_STRIDED_LAYOUT:
    case IRK_ATTRIBUTE_DISTINCT:
    case IRK_LOCATION_FILE:
        return true;
    default:
        return false;
    }
}
