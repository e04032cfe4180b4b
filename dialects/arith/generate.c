/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/guide.h"

/* MLIR reads the shape of a cast's tensor even if it has none. */
static bool admits(irk_module *module, irk_type type) {
    irk_entry_kind kind = irk_type_kind(module, type);
    return kind != IRK_TYPE_UNRANKED_TENSOR && kind != IRK_TYPE_UNRANKED_MEMREF;
}

static const irk_guide guides[] = {
    {"scaling_extf", .parts = "in : {f4E2M1FN|vector<$Vf8E5M2>}; scale : {f8E8M0FNU|vector<$Vf8E8M0FNU>}; "
                              "out : {f32|vector<$Vbf16>}"},
    {"scaling_truncf",
     .parts =
         "in : {f32|vector<$Vf16>}; scale : {f8E8M0FNU|vector<$Vf16>}; out : {f4E2M1FN|vector<$Vf8E4M3FN>}"},
};

const irk_guidebook irk_arith_guidebook = {IRK_GUIDES(guides), .admits = admits, .is_common = true};
