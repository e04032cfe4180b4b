/* The cases of `cf.switch`. */
#include "ir/text/format/cases.h"

static const irk_directive directives[] = {
    IRK_SWITCH_CASES,
};

const irk_hook_table irk_cf_syntax = {IRK_DIRECTIVES(directives)};
