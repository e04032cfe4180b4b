/* Reads and writes properties blobs by an op's row. A blob holds the slots by position, without names. */
#ifndef IRK_IR_OPS_PROPERTIES_CODEC_H
#define IRK_IR_OPS_PROPERTIES_CODEC_H

#include "ir/entries/codec.h"
#include "ir/ops/op_kind.h"

/* Appends bytes that are equal for two rows exactly if they read a blob alike. */
void irk_properties_describe_layout(const irk_op_definition *row, irk_buffer *signature);

/* Reads a blob of the file for an op of this kind: an IRK_PROPERTIES node if it has a row, an attribute if it
 * is not registered. Returns 0 if no slot is set, and fails the module if the blob does not fit. */
irk_entry irk_properties_decode(irk_module *module, const irk_op_kind *kind, uint32_t blob);

/* The same for a kind with a row, but it gives the slots as the blob names them, and decodes none. */
bool irk_properties_read_slots(irk_module *module, const irk_op_kind *kind, uint32_t blob,
                               irk_attribute *slots);

/* Whether the blob fits the row exactly. If so, `*by_name` is the dictionary of the slots that it sets. */
bool irk_properties_try_row(irk_module *module, const irk_op_definition *row, uint32_t blob,
                            irk_attribute *by_name);

/* Whether a blob can hold these slots: none that is required is unset, and each native one is of its kind. */
bool irk_properties_fit_blob(irk_module *module, const irk_op_definition *row, const irk_node *slots);

/* Writes slots that fit a blob. */
void irk_properties_encode(irk_entry_writer *writer, const irk_op_definition *row, const irk_node *slots);

static inline bool irk_slot_is_native(const irk_slot *slot) {
    return slot->encoding >= IRK_SLOT_NATIVE_VARINT;
}

#endif
