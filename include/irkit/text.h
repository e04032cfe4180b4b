/* MLIR text. irk_module_read reads whole programs; docs/text.md describes the forms. */
#ifndef IRKIT_TEXT_H
#define IRKIT_TEXT_H

#include "irkit/ir.h"

enum {
    /* Prints every op in the generic form, as mlir-opt does with --mlir-print-op-generic. */
    IRK_PRINT_GENERIC = 1U << 0U,
    /* Prints locations, as mlir-opt does with --mlir-print-debuginfo. */
    IRK_PRINT_LOCATIONS = 1U << 1U,
    /* Frees each body that was decoded for the print as soon as it is printed. No other thread may be using
     * the module. */
    IRK_PRINT_UNLOADING = 1U << 2U,
};

/* Prints the program with its aliases and resources, on the context's threads. Calls `sink` only once nothing
 * but `sink` can fail. What irkit cannot decode is printed as `#irkit.opaque<...>`. */
IRK_API irk_status irk_module_print(irk_module *module, uint32_t flags, irk_sink *sink, void *user);

/* Prints one op and a newline, with the names that its values have in the whole program. An op inside another
 * is printed without aliases and resources. */
IRK_API irk_status irk_op_print(irk_op op, uint32_t flags, irk_sink *sink, void *user);

/* What a print leaves out, as mlir-opt's two --mlir-elide-... options do. UINT64_MAX leaves out nothing. */
typedef struct {
    uint64_t
        most_elements; /* A constant with more, unless a splat, prints as `dense_resource<__elided__>`. */
    uint64_t longest_resource; /* A resource whose value takes more characters is not listed. */
} irk_elision;

/* As the two above. What is left out is not read. */
IRK_API irk_status irk_module_print_elided(irk_module *module, uint32_t flags, irk_elision elision,
                                           irk_sink *sink, void *user);
IRK_API irk_status irk_op_print_elided(irk_op op, uint32_t flags, irk_elision elision, irk_sink *sink,
                                       void *user);

/* Prints the name that an op suggests for one of its results, such as `c4_i32`, without the `%` and the
 * suffix that makes it unique in a program. Does not call `sink` if the op suggests none. */
IRK_API irk_status irk_op_suggest_result_name(irk_op op, uint32_t position, irk_sink *sink, void *user);

/* Each prints the whole spelling, without aliases. */
IRK_API irk_status irk_attribute_print(irk_module *module, irk_attribute attribute, irk_sink *sink,
                                       void *user);
IRK_API irk_status irk_type_print(irk_module *module, irk_type type, irk_sink *sink, void *user);

/* Each reads all of `text`. On failure the result is none, and the module stays sound unless memory ran out.
 * `dense_resource` may name only resources that the module has. */
IRK_API irk_status irk_attribute_parse(irk_module *module, irk_string text, irk_attribute *attribute);
IRK_API irk_status irk_type_parse(irk_module *module, irk_string text, irk_type *type);

#endif
