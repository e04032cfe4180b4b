/* The ops of scripts as releases 15 to 17 wrote them. */
#ifndef IRK_DIALECTS_TRANSFORM_OLDER_SYNTAX_H
#define IRK_DIALECTS_TRANSFORM_OLDER_SYNTAX_H

#include "ir/text/syntax.h"

extern const irk_older_form irk_transform_older_forms[];

#endif
