/* The safetensors format: the size of a header in eight bytes, the header in JSON, and the tensors without
 * gaps. */
#ifndef IRK_BYTECODE_WEIGHTS_SAFETENSORS_H
#define IRK_BYTECODE_WEIGHTS_SAFETENSORS_H

#include "bytecode/format/tensor.h"

/* How a tensor of a program is stored. A type that the format lacks is stored as bytes, with one more
 * dimension if it has several. */
typedef struct {
    const char *dtype;
    size_t alignment;
    const int64_t *dimensions;
    uint32_t rank;
    int64_t last_dimension; /* 0 if there is none beyond the type's. */
} irk_tensor_form;

/* `tensor` needs no bytes, only their size. */
irk_tensor_form irk_tensor_form_of(irk_module *module, const irk_tensor *tensor);

/* As `[2,3]`. */
void irk_append_shape(irk_buffer *out, const irk_tensor_form *form);

typedef struct {
    irk_string name;
    irk_string dtype;
    irk_string shape; /* As irk_append_shape has it. */
    uint64_t start;
    uint64_t end;
    bool is_taken; /* For the reader's user. */
} irk_stored_tensor;

typedef struct {
    irk_context *context;
    const char *name;
    irk_string data; /* What follows the header. */
    IRK_VECTOR(irk_stored_tensor) tensors;
    irk_string_map positions; /* Counted from 1. */
    irk_arena arena;
} irk_safetensors;

/* Reads the header, and checks that its tensors fill the file. Free `file` whatever the result. */
irk_status irk_safetensors_read(irk_context *context, irk_string bytes, const char *name,
                                irk_safetensors *file);
void irk_safetensors_free(irk_safetensors *file);

/* NULL if there is none. */
irk_stored_tensor *irk_safetensors_find(const irk_safetensors *file, irk_string name);

/* Reports "the tensor 'NAME' ..." and returns `status`. */
irk_status irk_safetensors_refuse(const irk_safetensors *file, irk_status status, irk_string name,
                                  const char *format, ...) IRK_PRINTF(4, 5);

#endif
