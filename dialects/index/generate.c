/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/guide.h"

static const irk_guide guides[] = {
    {"casts,castu", .parts = "input : {index|$I}; output : {$I|index}"},
};

const irk_guidebook irk_index_guidebook = {IRK_GUIDES(guides), .is_common = true};
