/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "dialects/memref/shape_changes.h"

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(irk_reshape_down),
    IRK_RESTRUCTURING(irk_dim_down),
    IRK_RESTRUCTURING(irk_expand_shape_up),
    IRK_RESTRUCTURING(irk_expand_shape_down),
};

const irk_hook_table irk_tensor_releases = {IRK_RESTRUCTURINGS(functions)};
