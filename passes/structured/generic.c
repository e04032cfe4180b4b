#include "dialects/common/folding.h"
#include "dialects/linalg/implied_body.h"
#include "ir/entries/parameters.h"
#include "passes/structured/lowering.h"

static irk_op append_op(void *location, irk_block block, irk_string name, irk_op_parts parts) {
    parts.kind = irk_module_op_kind(block.body->module, name);
    parts.location = *(const irk_attribute *)location;
    return irk_op_create(irk_at_end(block), &parts);
}

static bool build_body(const irk_structured *view, irk_region region) {
    irk_block block = irk_block_create(region, (irk_block){0});
    for (uint32_t i = 0; i < view->operand_count; i++) {
        irk_block_add_argument(block, irk_structured_element(view->module, irk_op_operand_type(view->op, i)),
                               irk_op_location(view->op));
    }
    irk_attribute location = irk_op_location(view->op);
    return view->operand_count == view->input_count + 1 &&
           irk_linalg_build_body(block, irk_op_recipe(view->op), (irk_op_appender){append_op, &location});
}

irk_op irk_build_named(const irk_builder *builder, const char *name, irk_value input, irk_value output) {
    irk_module *module = irk_builder_module(builder);
    irk_attribute segments = irk_dense_array_attribute(module, 32, (int64_t[]){1, 1}, 2);
    irk_op op = irk_build(builder, name,
                          (irk_op_parts){IRK_OPERANDS(input, output),
                                         IRK_ATTRIBUTES(IRK_NAMED("operandSegmentSizes", segments)),
                                         .result_types = (irk_type[]){irk_value_type(output)},
                                         .result_count = irk_value_is_tensor(output), .region_count = 1});
    if (op.index) {
        build_body(&(irk_structured){op, module, .operand_count = 2, .input_count = 1}, irk_op_region(op, 0));
    }
    return op;
}

const char *irk_check_body(const irk_structured *view) {
    if (irk_op_inner_body(view->op) || irk_op_region_count(view->op) > 1) {
        return "its body is isolated from above, or not its only region";
    }
    if (view->body.index) {
        irk_op end = irk_block_last_op(view->body);
        bool fits = end.index && irk_op_operand_count(end) == view->operand_count - view->input_count;
        for (uint32_t i = 0; fits && i < irk_op_operand_count(end); i++) {
            fits = irk_type_equal(view->module, irk_op_operand_type(end, i),
                                  irk_value_type(irk_block_argument(view->body, view->input_count + i)));
        }
        return fits ? NULL : "its body does not end by yielding an element of each output";
    }
    irk_builder detached = {.position.block = {view->op.body, 0}};
    irk_op trial = irk_build(&detached, "linalg.generic", (irk_op_parts){.region_count = 1});
    bool is_built = build_body(view, irk_op_region(trial, 0));
    irk_op_erase(trial);
    return is_built ? NULL : "the body in its definition does not suit the types of its operands";
}

static irk_attribute iterator_types(const irk_structured *view) {
    const irk_entry_definition *definition =
        irk_entry_definition_find(view->module->context, IRK_LITERAL("#linalg.iterator_type"));
    irk_attribute kinds[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < view->loop_count && definition; i++) {
        kinds[i] = irk_enum_attribute(view->module, definition, (view->reductions & irk_loop_bit(i)) != 0);
    }
    return definition ? irk_array_attribute(view->module, kinds, view->loop_count) : (irk_attribute){0};
}

/* Another dialect has ops of its own for the counters and the end of a body. */
static void respell_body(const irk_structured *view) {
    irk_module *module = view->module;
    for (irk_op op = irk_next_loop_index(view, view->op); op.index;) {
        irk_op next = irk_next_loop_index(view, op);
        if (!irk_op_is(op, "linalg.index")) {
            irk_builder builder = {irk_at_start(view->body), irk_op_location(op)};
            irk_attribute loop = irk_integer_attribute(module, irk_integer_type(module, 64, IRK_SIGNLESS),
                                                       irk_loop_of_index(op));
            irk_fold_to_value(op, irk_build_value(&builder, "linalg.index",
                                                  (irk_op_parts){IRK_RESULTS(irk_index_type(module)),
                                                                 IRK_ATTRIBUTES(IRK_NAMED("dim", loop))}));
        }
        op = next;
    }
    irk_op_set_kind(irk_block_last_op(view->body), irk_module_op_kind(module, IRK_LITERAL("linalg.yield")),
                    (irk_op_attributes){0});
}

static bool is_generic(const irk_structured *view) {
    return view->fact->rule == IRK_MAPS_LISTED_ONLY && view->fact->iterators.kind;
}

void irk_generalize(const irk_structured *view) {
    irk_op op = view->op;
    if (irk_op_is(op, "linalg.generic")) {
        return;
    }
    if (view->body.index) {
        respell_body(view);
    } else {
        build_body(view, irk_op_add_region(op));
    }
    irk_make_generic(view);
}

void irk_make_generic(const irk_structured *view) {
    irk_op op = view->op;
    irk_module *module = view->module;
    int64_t segments[] = {view->input_count, view->operand_count - view->input_count};
    irk_named_attribute slots[] = {
        IRK_NAMED("indexing_maps", view->maps), IRK_NAMED("iterator_types", iterator_types(view)),
        IRK_NAMED("operandSegmentSizes", irk_dense_array_attribute(module, 32, segments, 2))};
    const irk_op_kind *kind = irk_module_op_kind(module, IRK_LITERAL("linalg.generic"));
    irk_attribute kept = irk_op_discardable_attributes(op);
    if (view->fact->listed_maps) {
        kept = irk_dictionary_set(module, kept, irk_string_of(view->fact->listed_maps), (irk_attribute){0});
    }
    if (kind) {
        irk_op_attributes attributes = irk_attributes_distribute(module, kind, 0, slots, IRK_COUNT_OF(slots));
        irk_op_set_kind(op, kind, (irk_op_attributes){attributes.properties, kept});
    }
}

const char *irk_check_interchange(const irk_structured *view, const int64_t *order, uint32_t count) {
    if (!is_generic(view)) {
        return "the op does not list its maps and iterators, as a linalg.generic does; generalize it first";
    }
    irk_loop_set listed = 0;
    for (uint32_t i = 0; i < count; i++) {
        listed |= order[i] >= 0 && order[i] < view->loop_count ? irk_loop_bit((uint32_t)order[i]) : 0;
    }
    bool is_permutation = count == view->loop_count && listed == irk_first_loops(count);
    return is_permutation || !count ? NULL : "the interchange is no permutation of the op's loops";
}

static irk_attribute renumbered_map(irk_module *module, const irk_affine *map, const uint32_t *new_places) {
    irk_affine_builder builder = {.module = module};
    irk_index_vector terms = {0};
    if (!irk_vector_resize(module->context, &terms, map->term_count)) {
        return (irk_attribute){0};
    }
    for (uint32_t i = 0; i < map->term_count; i++) {
        irk_affine_term term = map->terms[i];
        irk_affine_kind kind = (irk_affine_kind)term.kind;
        terms.items[i] =
            kind >= IRK_AFFINE_ADD
                ? irk_affine_binary(&builder, kind, terms.items[term.left], terms.items[term.right])
                : irk_affine_leaf(&builder, kind,
                                  kind == IRK_AFFINE_DIMENSION ? new_places[term.left] : term.left);
    }
    for (uint32_t i = 0; i < map->result_count; i++) {
        irk_affine_add_result(&builder, terms.items[map->results[i].term], false);
    }
    irk_vector_free(module->context, &terms);
    return irk_affine_finish(&builder, IRK_ATTRIBUTE_AFFINE_MAP, map->dimension_count, 0);
}

static void set_slot(irk_op op, irk_part slot, irk_attribute value) {
    irk_op_set_attribute(op, irk_op_kind_of(op)->definition->slots[slot.position].name, value);
}

static void renumber_maps(const irk_structured *view, const uint32_t *new_places) {
    irk_attribute_vector maps = {0};
    if (irk_vector_resize(view->module->context, &maps, view->operand_count)) {
        for (uint32_t i = 0; i < maps.count; i++) {
            irk_affine map = irk_structured_map(view, i);
            maps.items[i] = renumbered_map(view->module, &map, new_places);
        }
        irk_op_set_attribute(view->op, irk_string_of(view->fact->listed_maps),
                             irk_array_attribute(view->module, maps.items, maps.count));
    }
    irk_vector_free(view->module->context, &maps);
}

void irk_interchange(const irk_structured *view, const int64_t *order) {
    irk_module *module = view->module;
    irk_attribute old_kinds = irk_op_part_attribute(view->op, view->fact->iterators);
    irk_attribute kinds[IRK_MAX_LOOPS];
    uint32_t new_places[IRK_MAX_LOOPS] = {0};
    for (uint32_t i = 0; i < view->loop_count; i++) {
        new_places[order[i]] = i;
        kinds[i] = irk_array_element(module, old_kinds, (uint32_t)order[i]);
    }
    set_slot(view->op, view->fact->iterators, irk_array_attribute(module, kinds, view->loop_count));
    renumber_maps(view, new_places);
    for (irk_op op = irk_next_loop_index(view, view->op); op.index; op = irk_next_loop_index(view, op)) {
        irk_part slot = irk_op_facts_of(op)->loop_index;
        set_slot(
            op, slot,
            irk_integer_attribute(module, irk_op_part_type(op, slot), new_places[irk_loop_of_index(op)]));
    }
}
