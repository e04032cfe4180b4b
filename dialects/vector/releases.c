/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "ir/entries/type.h"

/* What a missing `in_bounds` meant: true for a broadcast dimension, whose map result is 0, and else false. */
static irk_attribute implied_in_bounds(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_string rest = irk_attribute_string(module, irk_draft_get(draft, "permutation_map"));
    irk_string_split(&rest, '>');
    irk_string_split(&rest, '(');
    rest = irk_string_split(&rest, ')');
    irk_attribute_vector flags = {0};
    bool is_whole = true;
    while (rest.size && is_whole) {
        irk_string result = irk_string_split(&rest, ',');
        bool is_broadcast = irk_string_is(result, "0") || irk_string_is(result, " 0");
        is_whole = irk_vector_push(module->context, &flags, irk_bool_attribute(module, is_broadcast));
    }
    irk_attribute array = irk_array_attribute(module, flags.items, flags.count);
    irk_vector_free(module->context, &flags);
    return array;
}

static void in_bounds_up(irk_draft *draft) {
    if (!irk_draft_get(draft, "in_bounds").id) {
        irk_draft_set(draft, "in_bounds", implied_in_bounds(draft));
    }
}

static void in_bounds_down(irk_draft *draft) {
    irk_attribute flags = irk_draft_get(draft, "in_bounds");
    for (uint32_t i = 0; i < irk_attribute_count(draft->module, flags); i++) {
        if (irk_array_integer(draft->module, flags, i)) {
            return;
        }
    }
    irk_draft_set(draft, "in_bounds", (irk_attribute){0});
}

static void element_access_up(irk_draft *draft) {
    irk_module *module = draft->module;
    bool is_insert = irk_string_is(draft->name, "vector.insertelement");
    uint32_t at = is_insert ? 2 : 1;
    irk_value position = irk_op_operand(draft->op, at);
    if (position.index && irk_type_kind(module, irk_value_type(position)) != IRK_TYPE_INDEX) {
        irk_builder builder = irk_builder_before(draft->op);
        position =
            irk_build_value(&builder, "arith.index_castui",
                            (irk_op_parts){IRK_OPERANDS(position), IRK_RESULTS(irk_index_type(module))});
        irk_op_set_operand(draft->op, at, position);
    }
    int64_t dynamic = IRK_DYNAMIC;
    irk_draft_set(draft, "static_position",
                  irk_dense_array_attribute(module, 64, &dynamic, position.index != 0));
    draft->name = is_insert ? IRK_LITERAL("vector.insert") : IRK_LITERAL("vector.extract");
    draft->is_reshaped = true;
}

/* The parent has been converted before, so it has the name of the target. */
static void warp_yield_up(irk_draft *draft) {
    if (irk_op_is(irk_op_parent(draft->op), "gpu.warp_execute_on_lane_0")) {
        draft->name = IRK_LITERAL("gpu.yield");
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(in_bounds_up),
    IRK_RESTRUCTURING(in_bounds_down),
    IRK_RESTRUCTURING(element_access_up),
    IRK_RESTRUCTURING(warp_yield_up),
};

const irk_hook_table irk_vector_releases = {IRK_RESTRUCTURINGS(functions)};
