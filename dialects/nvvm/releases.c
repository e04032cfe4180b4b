/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(irk_draft_resize_integers),
};

const irk_hook_table irk_nvvm_releases = {IRK_RESTRUCTURINGS(functions)};
