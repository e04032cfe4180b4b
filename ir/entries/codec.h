/* Reading and writing binary attributes and types. */
#ifndef IRK_IR_ENTRIES_CODEC_H
#define IRK_IR_ENTRIES_CODEC_H

#include "ir/entries/entry.h"

/* Reads one entry. A child that has not been decoded yet is decoded on the spot. But far down it reads as 0
 * and sets `is_waiting`; the codec is then run again once it has been, and what it returned or reported
 * meanwhile is ignored. */
typedef struct {
    irk_module *module;
    irk_cursor cursor;
    irk_entry entry;
    uint32_t depth; /* The readers on the stack that wait for this one. */
    bool is_waiting;
    irk_index_vector pending;  /* Entries to decode, the next one last. */
    irk_index_vector children; /* Of the node under way. */
    irk_number_vector numbers;
} irk_entry_reader;

/* The node's id, or 0 if the module has failed. */
irk_entry irk_decode_entry(irk_module *module, irk_entry entry, uint32_t depth);

/* Each reads an index and gives the entry's node id. An optional one is 0 if absent. */
irk_entry irk_entry_read_attribute(irk_entry_reader *reader);
irk_entry irk_entry_read_optional_attribute(irk_entry_reader *reader);
irk_entry irk_entry_read_type(irk_entry_reader *reader);

/* Reads an index into the string table. */
irk_string irk_entry_read_string(irk_entry_reader *reader);

/* Reads an integer of a known width, and adds its words to the node's numbers. */
void irk_entry_read_bits(irk_entry_reader *reader, uint32_t width);

void irk_entry_add_child(irk_entry_reader *reader, irk_entry child);
void irk_entry_add_number(irk_entry_reader *reader, int64_t number);

/* Whether all that was read so far is there and sound. */
static inline bool irk_entry_is_ready(const irk_entry_reader *reader) {
    return !reader->is_waiting && irk_cursor_ok(&reader->cursor);
}

/* Marks the entry as malformed and returns 0. */
irk_entry irk_entry_refuse(irk_entry_reader *reader, const char *cause);

/* Interns the node that was put together.  */
irk_entry irk_entry_finish(irk_entry_reader *reader, irk_entry_kind kind, irk_string bytes);

/* Writes one entry or one op's properties into `out`. The callbacks give the number that something has in the
 * output, and see to it that it is written. */
typedef struct irk_entry_writer {
    irk_module *module;
    irk_buffer *out;
    uint32_t format;
    uint32_t (*number_entry)(struct irk_entry_writer *writer, irk_entry entry);
    uint32_t (*number_string)(struct irk_entry_writer *writer, irk_string string);
    uint32_t (*number_resource)(struct irk_entry_writer *writer, uint32_t resource);
} irk_entry_writer;

/* Writes the index of an attribute or a type. */
void irk_entry_write(irk_entry_writer *writer, irk_entry entry);
void irk_entry_write_optional(irk_entry_writer *writer, irk_entry entry);

/* The string must live as long as the module. */
void irk_entry_write_string(irk_entry_writer *writer, irk_string string);

/* Writes an integer of a known width from its words. */
void irk_entry_write_bits(irk_entry_writer *writer, uint32_t width, const int64_t *words,
                          uint32_t word_count);

typedef enum {
    IRK_ENCODED_BINARY,
    IRK_ENCODED_TEXT, /* The codec wrote the spelling, without a NUL. */
    IRK_NOT_ENCODED,  /* The module's release cannot hold this value. */
} irk_encoding;

/* Reads an entry by the encodings of its dialect's definitions, and returns the node's id.
 * Returning 0 with no error leaves the entry opaque. */
irk_entry irk_record_decode(irk_entry_reader *reader, irk_string dialect, bool is_type);

/* The encoding for a node that has a definition: one that the module's release takes, or that the reader of
 * the output does if `is_binary_known` says so of its dialect. NULL if it is to be text. */
const irk_entry_encoding *irk_record_encoding(irk_module *module, const irk_node *node, bool is_binary_known);

/* Writes the node in that way. */
irk_encoding irk_record_encode(irk_entry_writer *writer, const irk_node *node, bool is_binary_known);

/* The bytes of an entry of the file. */
static inline irk_string irk_file_entry_bytes(const irk_file *file, uint32_t row) {
    size_t start = file->entries[row].offset;
    return (irk_string){(const char *)file->data + start, (size_t)file->entries[row + 1].offset - start};
}

#endif
