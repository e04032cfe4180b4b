#include "passes/built_in.h"

#include "passes/standard.h"

const irk_pass *const irk_built_in_passes[] = {
    &irk_canonicalize_pass,
    &irk_cse_pass,
    &irk_licm_pass,
    NULL,
};
