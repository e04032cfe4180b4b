/* A model's weights apart from its program, as a safetensors file. A weight is a large dense constant, of
 * builtin or of a dialect, or a large resource. No function here copies a weight of a bytecode file.
 * docs/weights.md has the details.
 *
 * Split, join and splat write bytecode in the module's own format, and use the module up: afterwards, only
 * destroy it. */
#ifndef IRKIT_WEIGHTS_H
#define IRKIT_WEIGHTS_H

#include "irkit/constant.h"

#define IRK_DEFAULT_MIN_WEIGHT_SIZE 1024

typedef struct {
    uint64_t min_size;          /* Of a weight, in bytes. Join ignores it. */
    irk_page_releaser *release; /* Optional. */
    void *user;
} irk_weights_settings;

/* It lives until the visitor returns. */
typedef struct {
    const char *name; /* In a safetensors file; printable ASCII. */
    irk_string type;  /* As MLIR prints it. */
    uint64_t size;    /* In a safetensors file, where a boolean takes a byte. */
    char hash[33];    /* The XXH3-128 of those bytes, in hex. */
} irk_weight;

/* Returning false stops the list with IRK_IO. */
typedef bool irk_weight_visitor(void *user, const irk_weight *weight);

/* Goes through the weights in the order of their first use. */
IRK_API irk_status irk_weights_list(irk_module *module, const irk_weights_settings *settings,
                                    irk_weight_visitor *visit, void *user);

/* The name and the tensor's bytes live as long as the module. Returning false stops with IRK_IO. */
typedef bool irk_weight_viewer(void *user, irk_string name, const irk_tensor *tensor);

/* Goes through the same weights, and shows where each lies without reading it. */
IRK_API irk_status irk_weights_view(irk_module *module, const irk_weights_settings *settings,
                                    irk_weight_viewer *view, void *user);

/* Writes a valid program without the weights to one sink, and then the weights to the other. Refuses a
 * program that is split already. */
IRK_API irk_status irk_weights_split(irk_module *module, const irk_weights_settings *settings,
                                     irk_sink *program_sink, void *program_user, irk_sink *weights_sink,
                                     void *weights_user);

/* Writes a split program with the tensors of a safetensors file, which diagnostics call `name`. A tensor that
 * is missing or does not fit is refused by its name, before `sink` is called. */
IRK_API irk_status irk_weights_join(irk_module *module, const irk_weights_settings *settings,
                                    irk_string safetensors, const char *name, irk_sink *sink, void *user);

/* Writes the program with each weight's first element in place of all. */
IRK_API irk_status irk_weights_splat(irk_module *module, const irk_weights_settings *settings, irk_sink *sink,
                                     void *user);

#endif
