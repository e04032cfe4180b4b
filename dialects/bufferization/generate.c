/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/guide.h"

static void draw_to_buffer(irk_sketch *sketch) {
    irk_outline tensor = irk_draw_outline(sketch, IRK_TYPE_TENSOR, 0, 6, 0);
    irk_give_outline(sketch, "tensor", &tensor);
    tensor.kind = IRK_TYPE_MEMREF;
    irk_give_outline(sketch, "buffer", &tensor);
}

static void draw_to_tensor(irk_sketch *sketch) {
    irk_outline buffer = irk_draw_outline(sketch, IRK_TYPE_MEMREF, 0, 6, 0);
    irk_give_outline(sketch, "buffer", &buffer);
    buffer.kind = IRK_TYPE_TENSOR;
    irk_give_outline(sketch, "result", &buffer);
    /* One-shot bufferization stops at any other. */
    irk_give(sketch, "{restrict = unit|restrict = unit|restrict = unit|}");
}

static void draw_dealloc(irk_sketch *sketch) {
    for (uint32_t left = irk_draw_below(sketch, 4); left; left--) {
        irk_give(sketch, "memrefs; conditions");
    }
    for (uint32_t left = irk_draw_below(sketch, 3); left; left--) {
        irk_give(sketch, "retained; updatedConditions");
    }
}

static const irk_guide guides[] = {
    {"alloc_tensor", .parts = "result : tensor<$S$E>; {dynamic_sizes ? result|copy : tensor<$S$E>}"},
    {"clone", .parts = "input; output : $A"},
    {"dealloc", .draw = draw_dealloc},
    {"materialize_in_destination", .parts = "source : tensor<$S$E>; {dest : tensor<$S$E>; result : "
                                            "tensor<$S$E>|dest : memref<$S$E>; writable = unit|"
                                            "dest : memref<$S$E>; writable = unit; restrict = unit}"},
    {"to_buffer", .draw = draw_to_buffer},
    {"to_tensor", .draw = draw_to_tensor},
};

const irk_guidebook irk_bufferization_guidebook = {IRK_GUIDES(guides),
                                                   .brings = IRK_BRINGS_TENSORS | IRK_BRINGS_MEMREFS,
                                                   .left_out = "restrict,writable", .is_common = true};
