/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/guide.h"

static void draw_constant(irk_sketch *sketch) {
    irk_type part = irk_type_element(sketch->module, irk_given_type(sketch, "complex"));
    irk_attribute parts[2];
    for (uint32_t i = 0; i < IRK_COUNT_OF(parts); i++) {
        parts[i] = irk_draw_constant(sketch, part);
    }
    bool is_whole = parts[0].id && irk_type_kind(sketch->module, part) == IRK_TYPE_FLOAT;
    irk_give_attribute(sketch, "value",
                       is_whole ? irk_array_attribute(sketch->module, parts, 2) : (irk_attribute){0});
}

static const irk_guide guides[] = {
    {"bitcast",
     .parts = "operand : {complex<f32>|i64|complex<f16>|f64}; result : {i64|complex<f32>|f32|complex<f32>}"},
    {"constant", .draw = draw_constant},
};

const irk_guidebook irk_complex_guidebook = {IRK_GUIDES(guides), .brings = IRK_BRINGS_COMPLEX,
                                             .sources = "complex.constant", .is_common = true};
