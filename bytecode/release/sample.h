/* One op of each sort that a conversion can tell apart. A program of a million ops has a few thousand, and
 * what becomes of those says which releases can take it. */
#ifndef IRK_BYTECODE_RELEASE_SAMPLE_H
#define IRK_BYTECODE_RELEASE_SAMPLE_H

#include "ir/ops/body.h"

/* How much decides whether an op can be converted. Each includes the one before. */
typedef enum {
    IRK_REACH_SIGNATURE, /* Its labels and types, and its parent's name. */
    IRK_REACH_CONSTANTS, /* The values of its constant operands. */
    IRK_REACH_AROUND,    /* Any other op, so that it stands for none but itself. */
} irk_reach;

typedef struct {
    irk_module *module;
    irk_op_vector ops; /* In the program's order, and with all ops around each. */
    irk_map listed;
    irk_map sorts;
    IRK_VECTOR(irk_reach) reaches; /* By kind, as far as trials have shown. */
    bool is_too_narrow;            /* One of those has grown since the ops were listed. */
} irk_sample;

/* Covers all that the constraints of the op's row look at. It is below 2^63. */
uint64_t irk_hash_signature(irk_op op);

/* Lists the first op of each signature. It checks the file's entries, and decodes all bodies. The sample must
 * be freed even if that fails the module. */
irk_sample irk_sample_of(irk_module *module);
void irk_sample_free(irk_sample *sample);

/* Notes what the conversion of a listed op has looked at. */
void irk_sample_reach(irk_sample *sample, uint32_t kind, irk_reach reach);

/* Adds the ops that those notes tell apart from the listed ones. Returns whether there are any. */
bool irk_sample_widen(irk_sample *sample);

/* As irk_module_try_release and then irk_module_write, but for a sample of a module that is as it was read.
 * The module stays so, unless it fails for another cause than a refusal. */
irk_status irk_sample_try_release(irk_sample *sample, uint32_t release, uint32_t format);

#endif
