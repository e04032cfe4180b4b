/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "ir/entries/spelling.h"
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

/* A kind of reduction before release 18, and the two that it was split into. */
typedef struct {
    const char *old;
    const char *passing_nan;
    const char *keeping_nan;
} extremum;

static const extremum extrema[] = {
    {"#vector.kind<maxf>", "#vector.kind<maxnumf>", "#vector.kind<maximumf>"},
    {"#vector.kind<minf>", "#vector.kind<minnumf>", "#vector.kind<minimumf>"},
};

static bool has_kind(const irk_draft *draft, const char *kind) {
    return irk_attribute_equal(draft->module, irk_draft_get(draft, "kind"),
                               irk_attribute_of_text(draft->module, kind));
}

/* The old kinds pass over a NaN among the elements, but join an accumulator so that a NaN wins. */
static void change_extremum(irk_draft *draft, const char *kind, bool passes_nan) {
    if ((passes_nan && irk_op_operand_count(draft->op) == 1) ||
        irk_draft_lose(draft, "%s has no kind that treats a NaN as this one does", IRK_NEXT_VERSION(draft))) {
        irk_draft_set(draft, "kind", irk_attribute_of_text(draft->module, kind));
    }
}

static void extremum_up(irk_draft *draft) {
    for (const extremum *kinds = extrema; kinds < extrema + IRK_COUNT_OF(extrema); kinds++) {
        if (has_kind(draft, kinds->old)) {
            change_extremum(draft, kinds->passing_nan, true);
        }
    }
}

static void extremum_down(irk_draft *draft) {
    for (const extremum *kinds = extrema; kinds < extrema + IRK_COUNT_OF(extrema); kinds++) {
        if (has_kind(draft, kinds->passing_nan) || has_kind(draft, kinds->keeping_nan)) {
            change_extremum(draft, kinds->old, has_kind(draft, kinds->passing_nan));
        }
    }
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

/* Before release 20, a broadcast dimension must be in bounds, which it cannot fail to be. Before 19 that goes
 * without saying if no other is. */
static void broadcast_bounds_down(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_attribute given = irk_draft_get(draft, "in_bounds");
    irk_attribute implied = implied_in_bounds(draft);
    irk_attribute_vector flags = {0};
    bool is_said = draft->conversion->target == draft->next_version;
    irk_vector_resize(module->context, &flags, irk_attribute_count(module, given));
    for (uint32_t i = 0; i < flags.count; i++) {
        is_said |= irk_array_integer(module, given, i) != 0;
        flags.items[i] = irk_bool_attribute(module, irk_array_integer(module, given, i) ||
                                                        irk_array_integer(module, implied, i));
    }
    if (is_said) {
        irk_draft_set(draft, "in_bounds", irk_array_attribute(module, flags.items, flags.count));
    }
    irk_vector_free(module->context, &flags);
}

static void mask_down(irk_draft *draft) {
    irk_draft_look_around(draft);
    irk_op masked = irk_block_first_op(irk_op_entry_block(draft->op, 0));
    const irk_op_definition *row =
        irk_definition_find(draft->module->context, irk_op_name(masked), draft->next_version);
    if (!row || !irk_name_list_has(row->interfaces, IRK_LITERAL("MaskableOpInterface"))) {
        irk_draft_refuse(draft, "%s cannot mask '%s'", IRK_NEXT_VERSION(draft), irk_op_name(masked).data);
    }
}

/* Whether each dimension of `few` is the product of a run of those of `many`. */
static bool is_regrouping(const irk_node *few, const irk_node *many) {
    uint32_t next = 0;
    for (uint32_t i = 0; i < few->number_count; i++) {
        uint64_t product = 1;
        while (product < (uint64_t)few->numbers[i] && next < many->number_count) {
            product *= (uint64_t)many->numbers[next++];
        }
        if (product != (uint64_t)few->numbers[i]) {
            return false;
        }
    }
    return true;
}

static void shape_cast_down(irk_draft *draft) {
    const irk_node *source = irk_type_node(draft->module, irk_op_operand_type(draft->op, 0));
    const irk_node *result = irk_type_node(draft->module, irk_op_result_type(draft->op, 0));
    if ((source->number_count < result->number_count && !is_regrouping(source, result)) ||
        (result->number_count < source->number_count && !is_regrouping(result, source))) {
        irk_draft_refuse(draft, "in %s it can only split dimensions, or only join them",
                         IRK_NEXT_VERSION(draft));
    }
}

static void poison_down(irk_draft *draft) {
    irk_attribute positions =
        irk_draft_get(draft, irk_string_is(draft->name, "vector.shuffle") ? "mask" : "static_position");
    for (uint32_t i = 0; i < irk_attribute_count(draft->module, positions) && !draft->is_refused; i++) {
        if (irk_array_integer(draft->module, positions, i) == -1) {
            irk_draft_refuse(draft, "%s has no position -1 for poison", IRK_NEXT_VERSION(draft));
        }
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(poison_down),       IRK_RESTRUCTURING(broadcast_bounds_down),
    IRK_RESTRUCTURING(mask_down),         IRK_RESTRUCTURING(shape_cast_down),
    IRK_RESTRUCTURING(extremum_up),       IRK_RESTRUCTURING(extremum_down),
    IRK_RESTRUCTURING(in_bounds_up),      IRK_RESTRUCTURING(in_bounds_down),
    IRK_RESTRUCTURING(element_access_up), IRK_RESTRUCTURING(warp_yield_up),
};

const irk_hook_table irk_vector_releases = {IRK_RESTRUCTURINGS(functions)};
