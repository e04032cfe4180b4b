/* The code that releases.irkdef names. */
#include "bytecode/release/structure.h"
#include "ir/entries/flag_array.h"

static void refuse_peel(irk_draft *draft) {
    irk_draft_refuse(
        draft, "before release 19 it gives only the partial loop, and succeeds where nothing is peeled");
}

static void result_number_up(irk_draft *draft) {
    int64_t number = irk_attribute_integer(draft->module, irk_draft_get(draft, "result_number"));
    irk_draft_set(draft, "result_number", (irk_attribute){0});
    irk_draft_set(draft, "raw_position_list", irk_dense_array_attribute(draft->module, 64, &number, 1));
}

static void result_number_down(irk_draft *draft) {
    irk_module *module = draft->module;
    irk_attribute positions = irk_draft_get(draft, "raw_position_list");
    int64_t number = irk_array_integer(module, positions, 0);
    if (irk_attribute_count(module, positions) != 1 || number < 0) {
        irk_draft_refuse(draft, "in %s it takes one result, counted from the first", IRK_NEXT_VERSION(draft));
        return;
    }
    irk_draft_set(draft, "raw_position_list", (irk_attribute){0});
    irk_draft_set(draft, "result_number",
                  irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS), number));
}

/* A flag for each size, none of them set. */
static irk_attribute fixed_sizes(const irk_draft *draft) {
    irk_module *module = draft->module;
    bool tiles = irk_string_is(draft->name, "transform.structured.tile");
    uint32_t count =
        irk_attribute_count(module, irk_draft_get(draft, tiles ? "static_sizes" : "static_vector_sizes"));
    char *zeros = irk_allocate(module->context, count + 1ULL, 1);
    irk_attribute flags = zeros ? irk_flag_array(module, (irk_string){zeros, count}) : (irk_attribute){0};
    irk_free(module->context, zeros);
    return flags;
}

static void scalable_up(irk_draft *draft) {
    if (!irk_draft_get(draft, "scalable_sizes").id) {
        irk_draft_set(draft, "scalable_sizes", fixed_sizes(draft));
    }
}

static void scalable_down(irk_draft *draft) {
    if (irk_attribute_equal(draft->module, irk_draft_get(draft, "scalable_sizes"), fixed_sizes(draft))) {
        irk_draft_set(draft, "scalable_sizes", (irk_attribute){0});
    }
}

static const irk_named_restructuring functions[] = {
    IRK_RESTRUCTURING(scalable_up),        IRK_RESTRUCTURING(scalable_down),
    IRK_RESTRUCTURING(refuse_peel),        IRK_RESTRUCTURING(result_number_up),
    IRK_RESTRUCTURING(result_number_down),
};

const irk_hook_table irk_transform_releases = {IRK_RESTRUCTURINGS(functions)};
