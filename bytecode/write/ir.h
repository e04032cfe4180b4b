/* What the parts of the encoder of ops share. */
#ifndef IRK_BYTECODE_WRITE_IR_H
#define IRK_BYTECODE_WRITE_IR_H

#include "bytecode/write/writer.h"

/* Side tables for a body that is being written. */
typedef struct {
    irk_index_vector value_numbers; /* From 1, and 0 while the value is out of scope. */
    irk_index_vector block_numbers;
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
} irk_ir_writer;

/* Whether the body's bytes are written as they stand in the file. */
static inline bool irk_copies_body(const irk_ir_writer *state, const irk_body *body) {
    return state->writer->reuses_blobs && body->source.size &&
           (body->index >= state->changed_bodies.count || !state->changed_bodies.items[body->index]);
}

/* Whether the output has the location of a block's argument. */
bool irk_writes_argument_location(const irk_writer *writer, irk_attribute location);

/* Numbers what the op and all inside it refer to, in the order in which encoding them would. False if that
 * has anything to report. */
bool irk_number_ahead(const irk_ir_writer *state, irk_op op);

/* Encodes ops of the parent's innermost block, up to `end`. They must have been numbered ahead, so that
 * several threads can do this at once. It reports nothing, and returns false if the parent would. */
bool irk_encode_run(const irk_ir_writer *parent, irk_op first, irk_op end, irk_buffer *out);

/* Writes some of the next ops of the innermost block on several threads, or else sets `undivided_count`. */
void irk_write_runs(irk_ir_writer *state);

#endif
