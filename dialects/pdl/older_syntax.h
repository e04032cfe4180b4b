/* The generic form of patterns as release 15 wrote it. */
#ifndef IRK_DIALECTS_PDL_OLDER_SYNTAX_H
#define IRK_DIALECTS_PDL_OLDER_SYNTAX_H

#include "ir/text/syntax.h"

extern const irk_older_form irk_pdl_older_forms[];

#endif
