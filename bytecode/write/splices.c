/* Leaves the data of large constants where it lies. Such a node is encoded with no data, and the size that
 * its encoding ends with is then corrected. */
#include "bytecode/format/tensor.h"
#include "bytecode/write/writer.h"

void irk_splice_in(irk_writer *writer, irk_added_entries *added, irk_piece piece) {
    if (piece.bytes.size < IRK_LEAST_SPLICED_SIZE) {
        irk_piece_send(piece, NULL, irk_buffer_sink, &added->data);
    } else if (irk_vector_push(writer->context, &added->splices, (irk_splice){added->data.size, piece})) {
        added->spliced_size += irk_piece_size(piece);
    }
}

static bool ends_with_blob(const irk_entry_definition *definition) {
    uint32_t blob = irk_tensor_blob_position(definition);
    bool ends_so = blob != IRK_NO_PARAMETER && definition->encoding_count;
    for (uint32_t i = 0; ends_so && i < definition->encoding_count; i++) {
        const irk_entry_encoding *encoding = &definition->encodings[i];
        const irk_wire_field *last =
            encoding->field_count ? &encoding->fields[encoding->field_count - 1] : NULL;
        ends_so = last && last->parameter == blob && last->wire == IRK_WIRE_BLOB;
    }
    return ends_so;
}

static irk_encoding encode_emptied(irk_writer *writer, const irk_node *node) {
    if (node->definition) {
        const irk_node *emptied =
            irk_resolve(writer->module, irk_tensor_with_bytes(writer->module, node, IRK_LITERAL("")));
        return emptied->id ? irk_encode_by_kind(writer, emptied) : IRK_NOT_ENCODED;
    }
    return irk_encode_by_kind(writer, &(irk_node){.kind = node->kind,
                                                  .id = node->id,
                                                  .children = node->children,
                                                  .child_count = node->child_count,
                                                  .numbers = node->numbers,
                                                  .number_count = node->number_count,
                                                  .bytes = IRK_LITERAL("")});
}

bool irk_encode_spliced(irk_writer *writer, irk_added_entries *added, const irk_node *node, irk_piece data) {
    if (node->definition
            ? !ends_with_blob(node->definition)
            : node->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS && node->kind != IRK_ATTRIBUTE_DENSE_ARRAY) {
        return false;
    }
    if (!data.bytes.size) {
        data.bytes = node->definition
                         ? irk_string_at(writer->module, node, irk_tensor_blob_position(node->definition))
                         : node->bytes;
    }
    size_t start = added->data.size;
    if (data.bytes.size < IRK_LEAST_SPLICED_SIZE || encode_emptied(writer, node) != IRK_ENCODED_BINARY ||
        added->data.failed) {
        added->data.size = start;
        return false;
    }
    added->data.size -= irk_varint_size(0);
    irk_write_varint(&added->data, irk_piece_size(data));
    irk_splice_in(writer, added, data);
    return true;
}

const irk_node *irk_filled_tensor(irk_module *module, const irk_node *tensor, irk_piece data) {
    irk_buffer bytes = {.context = module->context};
    irk_entry filled = irk_piece_send(data, NULL, irk_buffer_sink, &bytes)
                           ? irk_tensor_with_bytes(module, tensor, irk_buffer_string(&bytes))
                           : 0;
    irk_buffer_free(&bytes);
    return filled ? irk_resolve(module, filled) : tensor;
}
