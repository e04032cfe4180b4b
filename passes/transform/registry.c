/* The transform ops that a context knows. */
#include "passes/transform/ops.h"

bool irk_register_built_in_ops(irk_context *context) {
    irk_string_map *registry = irk_script_registry(context);
    if (!registry) {
        return false;
    }
    pthread_mutex_lock(&context->lock);
    bool is_whole = true;
    for (size_t i = 0; irk_built_in_transform_ops[i]; i++) {
        for (const irk_transform_op *op = irk_built_in_transform_ops[i]; op->name && is_whole; op++) {
            irk_string name = irk_string_of(op->name);
            is_whole = irk_string_map_get(registry, name) ||
                       irk_string_map_set(context, registry, name, (uintptr_t)op);
        }
    }
    pthread_mutex_unlock(&context->lock);
    return is_whole;
}

const irk_transform_op *irk_find_transform_op(irk_context *context, irk_string name) {
    const irk_string_map *registry = irk_script_registry(context);
    return registry ? irk_script_registered(registry, name) : NULL;
}

irk_status irk_transform_register_op(irk_context *context, const irk_transform_op *op) {
    if (!op->name || !op->signature || !strstr(op->signature, "->") || !op->apply == !op->apply_each ||
        (op->apply_each && (op->signature[0] != 'o' || op->signature[1] == '*'))) {
        return irk_error(context, IRK_INVALID, (irk_place){0},
                         "a transform op needs a name, a signature with \"->\", and either `apply` or "
                         "`apply_each` with an op handle first");
    }
    if (!irk_register_built_in_ops(context)) {
        return IRK_NO_MEMORY;
    }
    irk_string name = irk_string_of(op->name);
    if (irk_find_transform_op(context, name)) {
        return irk_error(context, IRK_INVALID, (irk_place){0}, "the transform op '%s' exists already",
                         op->name);
    }
    return irk_string_map_set(context, irk_script_registry(context), name, (uintptr_t)op) ? IRK_OK
                                                                                          : IRK_NO_MEMORY;
}
