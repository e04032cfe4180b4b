/* Has a structured op on tensors work on padded operands, and cuts its results back. */
#ifndef IRK_PASSES_STRUCTURED_PADDING_H
#define IRK_PASSES_STRUCTURED_PADDING_H

#include "passes/structured/growth.h"

typedef enum {
    IRK_COPY_BY_MATERIALIZING,
    IRK_COPY_BY_LINALG,
    IRK_NO_COPY,
} irk_copy_back;

typedef struct {
    irk_growth growth;
    irk_attribute nofold; /* An array with a flag for each of the first operands; may be none. */
    bool keeps_dynamic;   /* A dynamic extent is not raised to its bound. */
    irk_copy_back copy_back;
} irk_padding;

/* Chooses the new extent of a loop: its bound, rounded up to the multiple. */
const char *irk_pad_loop(const irk_structured *view, irk_padding *padding, int64_t loop, int64_t multiple);

const char *irk_check_padding(const irk_structured *view, const irk_padding *padding);

/* Changes the op in place, and appends the `tensor.pad` ops and those that copy back. */
void irk_pad(const irk_structured *view, const irk_padding *padding, irk_op_vector *pads,
             irk_op_vector *copies);

#endif
