/* What the generator cannot tell from the rows; see dialects/common/guide.h. */
#include "dialects/common/guide.h"
#include "irkit/symbols.h"

static void draw_constant(irk_sketch *sketch) {
    irk_module *module = sketch->module;
    irk_op function = irk_draw_symbol(sketch, "func.func");
    if (function.index) {
        irk_give_attribute(sketch, "value", irk_symbol_ref_attribute(module, irk_symbol_name(function)));
        irk_give_type(sketch, "result:0",
                      irk_attribute_type(module, irk_op_attribute(function, "function_type")));
    }
}

static void draw_indirect_call(irk_sketch *sketch) {
    irk_op constant = irk_sketch_add(sketch, "func.constant", NULL, NULL);
    if (constant.index) {
        irk_give_value(sketch, "callee", irk_op_result(constant, 0));
    }
}

static void draw_function(irk_sketch *sketch) {
    if (irk_draw_one_in(sketch, 12)) {
        irk_give(sketch,
                 "sym_visibility = \"private\"; function_type = {($A) -> ()|($A, $B) -> $A|() -> $B}");
        irk_sketch_create(sketch);
        return;
    }
    irk_give(sketch, "function_type = () -> (); {sym_visibility = \"private\"|||}");
    irk_set_function_type(sketch, irk_sketch_function(sketch, "func.return", "func.return", UINT32_MAX));
}

static const irk_guide guides[] = {
    {"call_indirect", .draw = draw_indirect_call},
    {"constant", .draw = draw_constant},
    {"func", .draw = draw_function},
};

const irk_guidebook irk_func_guidebook = {IRK_GUIDES(guides)};
