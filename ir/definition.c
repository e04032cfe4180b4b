#include "ir/definition.h"

#include "ir/support/string_view.h"

static const irk_slot module_slots[] = {
    {.name = {"sym_name", sizeof "sym_name" - 1}, .encoding = IRK_SLOT_OPTIONAL},
    {.name = {"sym_visibility", sizeof "sym_visibility" - 1}, .encoding = IRK_SLOT_OPTIONAL},
};

static const irk_op_definition module_row = {
    .name = {"builtin.module", sizeof "builtin.module" - 1},
    .releases = IRK_KNOWN_RELEASES,
    .traits = IRK_TRAIT_ISOLATED | IRK_TRAIT_NO_TERMINATOR | IRK_TRAIT_SYMBOL | IRK_TRAIT_SYMBOL_TABLE,
    .slots = module_slots,
    .slot_count = 2,
};

const irk_op_definition *irk_definition_find(irk_context *context, irk_string name, uint32_t release) {
    (void)context;
    return irk_string_equal(name, module_row.name) && irk_release_is_known(release) ? &module_row : NULL;
}
