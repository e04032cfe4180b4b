#include "ir/number/float_layout.h"

#include "irkit/string_view.h"

static const irk_float_layout float_layouts[IRK_FLOAT_FORMAT_COUNT] = {
    [IRK_BF16] = {"bf16", 16, 8, 8, 16, 127, IRK_IEEE_SPECIALS},
    [IRK_F16] = {"f16", 16, 5, 11, 16, 15, IRK_IEEE_SPECIALS},
    [IRK_F32] = {"f32", 32, 8, 24, 16, 127, IRK_IEEE_SPECIALS},
    [IRK_F64] = {"f64", 64, 11, 53, 16, 1023, IRK_IEEE_SPECIALS},
    [IRK_F80] = {"f80", 80, 15, 64, 16, 16383, IRK_IEEE_SPECIALS},
    [IRK_F128] = {"f128", 128, 15, 113, 16, 16383, IRK_IEEE_SPECIALS},
    [IRK_TF32] = {"tf32", 19, 8, 11, 17, 127, IRK_IEEE_SPECIALS},
    [IRK_F8E5M2] = {"f8E5M2", 8, 5, 3, 16, 15, IRK_IEEE_SPECIALS},
    [IRK_F8E4M3] = {"f8E4M3", 8, 4, 4, 19, 7, IRK_IEEE_SPECIALS},
    [IRK_F8E4M3FN] = {"f8E4M3FN", 8, 4, 4, 16, 7, IRK_NAN_ALL_ONES},
    [IRK_F8E5M2FNUZ] = {"f8E5M2FNUZ", 8, 5, 3, 17, 16, IRK_NAN_NEGATIVE_ZERO},
    [IRK_F8E4M3FNUZ] = {"f8E4M3FNUZ", 8, 4, 4, 17, 8, IRK_NAN_NEGATIVE_ZERO},
    [IRK_F8E4M3B11FNUZ] = {"f8E4M3B11FNUZ", 8, 4, 4, 17, 11, IRK_NAN_NEGATIVE_ZERO},
    [IRK_F8E3M4] = {"f8E3M4", 8, 3, 5, 20, 3, IRK_IEEE_SPECIALS},
    [IRK_F8E8M0FNU] = {"f8E8M0FNU", 8, 8, 1, 20, 127, IRK_NAN_ALL_ONES},
    [IRK_F6E2M3FN] = {"f6E2M3FN", 6, 2, 4, 20, 1, IRK_FINITE_ONLY},
    [IRK_F6E3M2FN] = {"f6E3M2FN", 6, 3, 3, 20, 3, IRK_FINITE_ONLY},
    [IRK_F4E2M1FN] = {"f4E2M1FN", 4, 2, 2, 20, 1, IRK_FINITE_ONLY},
};

const irk_float_layout *irk_float_layout_of(irk_float_format format) {
    return &float_layouts[format];
}

bool irk_float_format_find(irk_string name, irk_float_format *format) {
    for (uint32_t i = 0; i < IRK_FLOAT_FORMAT_COUNT; i++) {
        if (name.size && name.data[0] == float_layouts[i].name[0] &&
            irk_string_is(name, float_layouts[i].name)) {
            *format = (irk_float_format)i;
            return true;
        }
    }
    return false;
}
