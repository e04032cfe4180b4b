#include "passes/driver/built_in.h"

#include "passes/scalar/standard.h"
#include "passes/symbols/passes.h"

const irk_pass *const irk_built_in_passes[] = {
    &irk_canonicalize_pass,     &irk_cse_pass, &irk_licm_pass, &irk_inline_pass, &irk_symbol_dce_pass,
    &irk_symbol_privatize_pass, NULL,
};
