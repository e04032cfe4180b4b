/* What the parts of the encoder of ops share. */
#ifndef IRK_BYTECODE_WRITE_IR_H
#define IRK_BYTECODE_WRITE_IR_H

#include "bytecode/write/writer.h"

/* Side tables for a body that is being written. */
typedef struct {
    irk_index_vector value_numbers; /* From 1, and 0 while the value is out of scope. */
    irk_index_vector block_numbers;
    irk_index_vector op_counts; /* For each block. */
    irk_index_vector captures;
} irk_body_tables;

/* The regions of one op that are being written. */
typedef struct {
    irk_region region;
    irk_block block;
    irk_op next_op;
    uint32_t scope_start; /* The number of the first value that the region may use. */
    uint32_t first_number;
    uint32_t undivided_count; /* The ops of the block to write before threads may be of use. */
    size_t section_start;     /* 0 if the regions stand in no section of their own. */
    bool starts_body;
    bool unloads_body;
} irk_open_regions;

enum {
    IRK_RECENT_LABELS_BITS = 8,
};

/* What all ops with one kind, properties and dictionary share in the output. */
typedef struct {
    uint32_t kind;
    uint32_t properties;
    irk_attribute attributes;
    uint32_t name;
    uint8_t mask;
    uint8_t size;
    char numbers[14]; /* Of the dictionary and the blob, encoded. */
} irk_encoded_labels;

/* Programs repeat few labels. Starts zeroed, and belongs to one thread. */
typedef struct {
    irk_encoded_labels slots[1U << IRK_RECENT_LABELS_BITS];
} irk_recent_labels;

/* Points at the slot for the op's labels. If it had others, it is now theirs, and the rest is to be filled
 * in. */
IRK_ALWAYS_INLINE bool irk_recall_labels(irk_recent_labels *recent, const irk_op_row *row,
                                         irk_encoded_labels **slot) {
    uint32_t hash =
        (row->kind * 0x9E3779B1U) + (row->properties * 0x85EBCA6BU) + (row->attributes.id * 0xC2B2AE35U);
    irk_encoded_labels *found = *slot = &recent->slots[hash >> (32U - IRK_RECENT_LABELS_BITS)];
    if (found->kind == row->kind && found->properties == row->properties &&
        found->attributes.id == row->attributes.id) {
        return true;
    }
    *found =
        (irk_encoded_labels){.kind = row->kind, .properties = row->properties, .attributes = row->attributes};
    return false;
}

typedef struct irk_ir_writer {
    irk_writer *writer;
    irk_buffer *out;
    IRK_VECTOR(irk_open_regions) frames;
    IRK_VECTOR(irk_body_tables) tables; /* One for each depth of bodies, kept for reuse. */
    uint32_t body_depth;
    irk_body_tables *current;
    uint32_t next_number;
    irk_index_vector changed_bodies;    /* A flag for each body: it or one inside it changed. */
    const struct irk_ir_writer *parent; /* Of one that writes a run. That one rests meanwhile. */
    irk_recent_labels recent;
} irk_ir_writer;

/* Whether the body's bytes are written as they stand in the file. */
static inline bool irk_copies_body(const irk_ir_writer *state, const irk_body *body) {
    return state->writer->reuses_blobs && body->source.size &&
           (body->index >= state->changed_bodies.count || !state->changed_bodies.items[body->index]);
}

/* Whether the output has the location of a block's argument. */
bool irk_writes_argument_location(const irk_writer *writer, irk_attribute location);

/* The name and labels of an op; or, without a body, `count` entries whose ids follow one another. */
typedef struct {
    irk_body *body;
    uint32_t index;
    uint32_t count;
} irk_unnumbered;

typedef IRK_VECTOR(irk_unnumbered) irk_unnumbered_list;

/* Lists what the ops from `first` up to `end`, and those inside them, refer to and may have no number yet, in
 * the order in which encoding them would meet it. It only reads the writer. False if the ops are nested too
 * deep or memory ran out. */
bool irk_list_unnumbered(const irk_ir_writer *state, irk_op first, irk_op end, irk_unnumbered_list *list);

/* False if encoding has anything to report. */
bool irk_number_listed(irk_writer *writer, const irk_unnumbered_list *list);

/* Encodes ops of the parent's innermost block, up to `end`. What they refer to must have its number, so that
 * several threads can do this at once. It reports nothing, and returns false if the parent would. */
bool irk_encode_run(const irk_ir_writer *parent, irk_op first, irk_op end, irk_buffer *out);

/* Writes some of the next ops of the innermost block on several threads, or else sets `undivided_count`. */
void irk_write_runs(irk_ir_writer *state);

#endif
