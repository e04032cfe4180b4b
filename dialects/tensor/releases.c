/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "dialects/linalg/shape_rules.h"
#include "dialects/memref/shape_changes.h"

/* In linalg, a packed tensor may have no more tiles than its elements need. */
static void pack_up(irk_draft *draft) {
    irk_draft_require(draft, irk_linalg_verify_pack);
}

static void unpack_up(irk_draft *draft) {
    irk_draft_require(draft, irk_linalg_verify_unpack);
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(irk_reshape_down),
    IRK_RESTRUCTURING(irk_dim_down),
    IRK_RESTRUCTURING(pack_up),
    IRK_RESTRUCTURING(unpack_up),
    IRK_RESTRUCTURING(irk_expand_shape_up),
    IRK_RESTRUCTURING(irk_expand_shape_down),
};

const irk_hook_table irk_tensor_releases = {IRK_RESTRUCTURINGS(functions)};
