/* The parts of the writer. It numbers what the ops refer to in order of first use: after the file's own
 * tables if it keeps them, and from 0 if it does not. So neither threads nor undone edits leave a trace. */
#ifndef IRK_BYTECODE_WRITE_WRITER_H
#define IRK_BYTECODE_WRITE_WRITER_H

#include "bytecode/format/format.h"
#include "bytecode/write/origins.h"
#include "bytecode/write/patches.h"
#include "ir/entries/codec.h"
#include "ir/ops/body.h"
#include "ir/support/string_list.h"

enum {
    IRK_LEAST_SPLICED_SIZE = 1024,
};

/* Large data that belongs at an offset of a buffer, and is not copied there. */
typedef struct {
    size_t offset;
    irk_piece piece;
} irk_splice;

/* The attributes, or the types, that the output adds. */
typedef struct {
    uint32_t first_number;
    irk_index_vector entries;
    uint32_t encoded_count;
    irk_buffer data;
    IRK_VECTOR(irk_splice) splices;
    size_t spliced_size;
    irk_buffer groups; /* Those that are closed. */
    irk_buffer sizes;  /* Of the open group. */
    uint32_t group_dialect;
    uint32_t group_count;
} irk_added_entries;

typedef struct {
    uint32_t dialect;
    uint32_t name;
    bool is_registered;
} irk_written_op_name;

/* What an op's attributes and properties become in the output. Numbers count from 1, so that 0 is none. */
typedef struct {
    uint32_t kind;
    uint32_t properties;
    irk_attribute attributes;
    uint32_t dictionary;
    uint32_t blob;
    const char *loss; /* Why some of the properties cannot be written, or NULL. */
} irk_written_labels;

typedef struct {
    irk_entry name;
    uint8_t slot;
    bool is_new; /* The file has no attribute that is this name. */
} irk_slot_name;

typedef struct {
    irk_entry_writer codec; /* First, so that its callbacks can get back to the whole. */
    irk_module *module;
    irk_context *context;
    uint32_t format;
    const irk_patches *patches; /* Or NULL. */
    bool allows_loss;
    bool keeps_tables;
    bool reuses_entries;  /* The file's entries keep their numbers. */
    bool updates_entries; /* Those that the output's release stores in another way are written anew for that.
                           */
    bool reuses_blobs;    /* So do its properties, and unchanged bodies are copied. */
    irk_status status;
    bool is_table_unfit;       /* Set if the entries cannot be updated in their places. */
    irk_string opaque_dialect; /* Set if the tables cannot be dropped because of this dialect. */

    irk_string_list strings;
    IRK_VECTOR(irk_file_dialect) dialects;
    irk_string_map dialect_numbers;
    irk_string_map versioned_dialects; /* The file's, counted from 1, if its tables are dropped. */
    uint32_t last_dialect;             /* That was asked for. */
    IRK_VECTOR(irk_written_op_name) op_names;
    irk_string_map op_name_numbers[2]; /* Unregistered and registered. */
    irk_index_vector kind_numbers;

    irk_added_entries added[2]; /* Attributes and types. */
    irk_index_vector node_numbers;
    irk_index_vector location_numbers;
    irk_origins origins;
    irk_buffer
        ready_attributes; /* For each added attribute that is listed as 0, its size and its encoding. */
    size_t ready_position;
    bool has_listed_binary_dialects;
    irk_string_map binary_dialects;
    bool has_split_distinct;
    irk_map
        holders; /* For each node with a `distinct` or a resource in it, the entry that it was written in. */

    irk_string_list blobs;
    irk_buffer blob; /* The one under way. */
    IRK_VECTOR(irk_written_labels) labels;
    irk_index_vector first_labels[2]; /* For each blob of the file, and for each node, counted from 1. */
    irk_map later_labels;
    IRK_VECTOR(irk_slot_name) slot_names;
    irk_index_vector first_slot_names; /* For each kind, counted from 1. */

    irk_index_vector resources; /* The module's, in the order of their numbers. */
    irk_index_vector resource_numbers;
    uint32_t likely_key;      /* The string after the key of the last resource. */
    IRK_VECTOR(char *) taken; /* The data of buffers that the output borrows. */
    irk_arena arena;
} irk_writer;

/* The output as a list of borrowed pieces, so that tables and weights are not copied. */
typedef struct {
    irk_writer *writer;
    IRK_VECTOR(irk_piece) pieces;
    size_t size;
} irk_output;

static inline bool irk_writer_ok(const irk_writer *writer) {
    return writer->status == IRK_OK && !writer->opaque_dialect.data && !writer->is_table_unfit &&
           irk_module_status(writer->module) == IRK_OK;
}

/* Starts the tables of a writer whose settings are filled in. */
bool irk_tables_start(irk_writer *writer);
void irk_tables_free(irk_writer *writer);

/* Each gives 0 after a failure, which the writer or the module remembers. */
uint32_t irk_number_string(irk_writer *writer, irk_string string);
uint32_t irk_number_dialect(irk_writer *writer, irk_string name);

uint32_t irk_number_blob(irk_writer *writer, irk_string blob);
uint32_t irk_number_resource(irk_writer *writer, uint32_t resource);
uint32_t irk_number_op_name_slowly(irk_writer *writer, const irk_op_kind *kind);
uint32_t irk_number_entry_slowly(irk_writer *writer, irk_entry entry);

/* The side tables hold numbers counted from 1, and end early. */
static inline uint32_t irk_known_number(const irk_index_vector *numbers, uint32_t row) {
    return row < numbers->count ? numbers->items[row] : 0;
}

static inline uint32_t irk_number_op_name(irk_writer *writer, irk_op op) {
    uint32_t known = irk_known_number(&writer->kind_numbers, irk_op_row_of(op)->kind);
    return known ? known - 1 : irk_number_op_name_slowly(writer, irk_op_kind_of(op));
}

/* Counts from 1. It may give 0 for an entry that has its number, but is not a node. */
IRK_ALWAYS_INLINE uint32_t irk_known_entry_number(const irk_writer *writer, irk_entry entry) {
    irk_entry_table table = irk_entry_table_of(entry);
    if (table <= IRK_FILE_TYPES) {
        return writer->reuses_entries ? irk_entry_row(entry) + 1 : 0;
    }
    return irk_known_number(table == IRK_NODES ? &writer->node_numbers : &writer->location_numbers,
                            irk_entry_row(entry));
}

IRK_ALWAYS_INLINE uint32_t irk_number_entry(irk_writer *writer, irk_entry entry) {
    uint32_t known = irk_known_entry_number(writer, entry);
    return known ? known - 1 : irk_number_entry_slowly(writer, entry);
}

/* Numbers entries whose ids follow one another, as do the locations of a text. */
void irk_number_entries(irk_writer *writer, irk_entry first, uint32_t count);

/* Numbers a builtin attribute that is encoded already, and equals no other. */
uint32_t irk_number_encoded_attribute(irk_writer *writer, irk_string encoding);

/* Copies the file's entries that are next in `added`, up to one that is to be written anew. False if the
 * first is such a one. */
bool irk_copy_file_entries(irk_writer *writer, irk_added_entries *added);

void irk_close_entry_group(irk_added_entries *added);

/* Notes that `size` more bytes of `added` are an entry. */
IRK_ALWAYS_INLINE void irk_note_entry(irk_added_entries *added, uint32_t dialect, size_t size,
                                      bool is_binary) {
    if (IRK_UNLIKELY(dialect != added->group_dialect)) {
        irk_close_entry_group(added);
        added->group_dialect = dialect;
    }
    added->group_count++;
    if (size < IRK_SHORT_VARINT_END / 2) {
        irk_buffer_append_byte(&added->sizes, irk_short_varint((unsigned)(size << 1U | is_binary)));
    } else {
        irk_write_flagged(&added->sizes, size, is_binary);
    }
}

/* Whether the node will be written in binary, if it has a definition. */
bool irk_writes_record(irk_writer *writer, const irk_node *node);

/* Encodes the entries that were numbered, and those that they refer to. */
void irk_encode_added_entries(irk_writer *writer);

/* Adds bytes to the entry under way. */
void irk_splice_in(irk_writer *writer, irk_added_entries *added, irk_piece piece);

/* Encodes a node without copying its data, or with `data` for that if it has bytes. False, with nothing done,
 * if the node has no large data, or no encoding that ends with it. */
bool irk_encode_spliced(irk_writer *writer, irk_added_entries *added, const irk_node *node, irk_piece data);

/* The tensor with a copy of `data`, for when that cannot be spliced in. */
const irk_node *irk_filled_tensor(irk_module *module, const irk_node *tensor, irk_piece data);

/* Encodes one node into the codec's buffer, and reports nothing. */
irk_encoding irk_encode_by_kind(irk_writer *writer, const irk_node *node);

/* Keeps the resources that an entry names in its text, and refuses one whose text would split a `distinct` in
 * two. */
void irk_note_written_entry(irk_writer *writer, const irk_node *node, bool is_text);

/* Numbers the op's dictionary and blob. The caller reports a loss. */
irk_written_labels irk_number_labels(irk_writer *writer, irk_op op);

/* Whether such an op's name, dictionary and blob surely have their numbers, and lose nothing. It only reads.
 */
bool irk_has_numbered_labels(const irk_writer *writer, const irk_op_row *row);

/* Numbers the one dictionary that holds the op's slots and its discardable attributes, counting from 1. */
uint32_t irk_number_merged_dictionary(irk_writer *writer, irk_op op, const char **loss);

/* Reports a loss as an error, or as a warning if losses are allowed. */
void irk_writer_report_loss(irk_writer *writer, irk_place place, const char *cause);

/* Numbers what these ops refer to, but for plain locations, and reports what the format cannot hold. */
void irk_number_sample(irk_writer *writer, const irk_op_vector *ops);

/* Encodes the IR section. */
void irk_write_ir(irk_writer *writer, irk_buffer *out);

/* Lays out the whole file around its IR section. */
void irk_write_sections(irk_output *output, irk_string ir);

void irk_output_add(irk_output *output, irk_string bytes);
void irk_output_add_piece(irk_output *output, irk_piece piece);

/* Adds the buffer's content and empties it. */
void irk_output_take(irk_output *output, irk_buffer *buffer);

/* Adds the header of a section of `size` bytes. */
void irk_output_start_section(irk_output *output, irk_section section, size_t size, uint32_t alignment);

/* Numbers the strings and dialects that resources need, and those resources that must not be dropped. */
void irk_number_resources(irk_writer *writer);
void irk_write_resources(irk_output *output);

#endif
