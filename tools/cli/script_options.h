/* The options of --transform-interpreter, as mlir-opt spells them: `name=value`, between spaces. */
#ifndef IRK_TOOLS_CLI_SCRIPT_OPTIONS_H
#define IRK_TOOLS_CLI_SCRIPT_OPTIONS_H

#include "irkit/transform.h"
#include "irkit/vector.h"

/* The value of an option's last use; empty if there is none. `options` may be NULL. */
irk_string irk_script_option(const char *options, const char *name);

/* The first name that is no option of the interpreter; empty if there is none. */
irk_string irk_script_unknown_option(const char *options);

/* What the entry point's arguments hold. Starts zeroed. */
typedef struct {
    irk_op root;
    IRK_VECTOR(irk_payload_list) arguments;
    IRK_VECTOR(irk_payload) items;
} irk_script_bindings;

/* Follows debug-payload-root-tag and debug-bind-trailing-args. */
irk_status irk_script_bindings_find(irk_module *module, const char *options, irk_script_bindings *bindings);
void irk_script_bindings_free(irk_context *context, irk_script_bindings *bindings);

#endif
