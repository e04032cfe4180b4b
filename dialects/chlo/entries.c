/* The attribute of CHLO whose syntax no format can express. */
#include "dialects/stablehlo/entries.h"

static const irk_entry_hooks entries[] = {
    {"#chlo.ragged_dot", IRK_ENTRY_SYNTAX(irk_hlo_parse_fields, irk_hlo_print_fields)},
};

const irk_hook_table irk_chlo_entries = {IRK_ENTRY_HOOKS(entries)};
