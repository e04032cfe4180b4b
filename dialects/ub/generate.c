/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/guide.h"

const irk_guidebook irk_ub_guidebook = {.sources = "ub.poison"};
