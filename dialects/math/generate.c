/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/guide.h"

const irk_guidebook irk_math_guidebook = {.is_common = true};
