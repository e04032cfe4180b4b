/* Copies ops in two passes: first all that they define, then what they refer to, which may be defined later.
 */
#include "ir/entries/rewrite.h"
#include "ir/ops/edit.h"
#include "ir/ops/listener.h"
#include "ir/ops/mapping.h"
#include "ir/ops/require.h"

typedef struct {
    irk_module *source;
    irk_module *target;
    irk_mapping *mapping;
    irk_entry_rewriter importer;
    irk_op_vector originals; /* In the order they were copied. */
    irk_type_vector types;
    irk_value_vector operands;
    irk_block_vector successors;
    bool has_failed;
} cloner;

static bool check(cloner *state, bool is_done) {
    state->has_failed = state->has_failed || !is_done;
    return !state->has_failed;
}

static irk_entry carry(cloner *state, irk_entry entry) {
    if (state->source == state->target || !entry || state->has_failed) {
        return entry;
    }
    irk_entry imported = irk_entry_rewrite(&state->importer, entry);
    check(state, imported != 0);
    return imported;
}

static irk_attribute carry_attribute(cloner *state, irk_attribute attribute) {
    return (irk_attribute){carry(state, attribute.id)};
}

static irk_type carry_type_of(cloner *state, irk_value value) {
    return (irk_type){carry(state, irk_value_type(value).id)};
}

/* Gives the kind and the attributes that the copy of `op` has in the target. */
static const irk_op_kind *carry_labels(cloner *state, irk_op op, irk_op_attributes *attributes) {
    const irk_op_kind *kind = irk_op_kind_of(op);
    *attributes = irk_op_attributes_of(op);
    if (state->source == state->target) {
        return kind;
    }
    const irk_op_kind *carried = irk_module_op_kind(state->target, kind->name);
    if (carried && !kind->definition && carried->definition && !kind->is_registered) {
        carried = irk_op_kind_create(state->target, kind->name, NULL, false);
    }
    if (irk_op_has_opaque_properties(op) || (carried && carried->definition != kind->definition &&
                                             !irk_rows_are_alike(carried->definition, kind->definition))) {
        irk_op_error(op, IRK_UNSUPPORTED, "cannot be carried to another module: %s",
                     kind->definition ? "it is defined otherwise in that module's release"
                                      : "irkit has no definition to read its properties with");
        return NULL;
    }
    attributes->properties = carry(state, irk_op_properties(op)->id);
    attributes->discardable = carry_attribute(state, attributes->discardable);
    return carried;
}

static void copy_blocks(cloner *state, irk_region from, irk_region to, irk_block before, bool skips_mapped) {
    IRK_FOR_EACH_BLOCK(block, from) {
        irk_block copy = irk_block_create(to, before);
        check(state, irk_mapping_set_block(state->mapping, block, copy));
        for (uint32_t i = 0; i < irk_block_argument_count(block) && !state->has_failed; i++) {
            irk_value argument = irk_block_argument(block, i);
            if (!skips_mapped || !irk_mapping_has_value(state->mapping, argument)) {
                irk_attribute location = carry_attribute(state, irk_value_location(argument));
                irk_value added = irk_block_add_argument(copy, carry_type_of(state, argument), location);
                check(state, irk_mapping_set_value(state->mapping, argument, added));
            }
        }
    }
}

/* Copies an op with its results and blocks, but no operands, successors or inner ops. The copy is detached,
 * so that listeners never see it half made. */
static irk_op copy_shell(cloner *state, irk_op op, irk_body *body) {
    irk_context *context = state->target->context;
    check(state, irk_vector_resize(context, &state->types, irk_op_result_count(op)) &&
                     irk_vector_push(context, &state->originals, op));
    for (uint32_t i = 0; i < state->types.count && !state->has_failed; i++) {
        state->types.items[i] = carry_type_of(state, irk_op_result(op, i));
    }
    irk_op_attributes attributes;
    irk_op_parts parts = {.kind = carry_labels(state, op, &attributes),
                          .location = carry_attribute(state, irk_op_location(op)),
                          .result_types = state->types.items,
                          .result_count = state->types.count,
                          .region_count = irk_op_region_count(op)};
    if (!check(state, parts.kind != NULL)) {
        return (irk_op){body, 0};
    }
    irk_op copy = irk_op_create_quietly(body, &parts, attributes);
    check(state, irk_mapping_set_op(state->mapping, op, copy));
    for (uint32_t i = 0; i < parts.result_count && !state->has_failed; i++) {
        check(state, irk_mapping_set_value(state->mapping, irk_op_result(op, i), irk_op_result(copy, i)));
    }
    irk_region target = irk_op_region(copy, 0);
    for (irk_region region = irk_op_region(op, 0); region.index && !state->has_failed;
         region = irk_region_next(region)) {
        copy_blocks(state, region, target, (irk_block){0}, false);
        target = irk_region_next(target);
    }
    return copy;
}

static irk_op copy_tree(cloner *state, irk_op root, irk_body *body) {
    irk_op copy = copy_shell(state, root, body);
    for (irk_op op = irk_walk_next_pre_order(root, root); op.index && !state->has_failed;
         op = irk_walk_next_pre_order(op, root)) {
        irk_block block = irk_mapping_block(state->mapping, irk_op_block(op));
        irk_op inner = copy_shell(state, op, block.body);
        if (!state->has_failed) {
            irk_op_link(inner, irk_at_end(block));
        }
    }
    return copy;
}

static void copy_references(cloner *state, irk_op op) {
    irk_context *context = state->target->context;
    if (!check(state, irk_vector_resize(context, &state->operands, irk_op_operand_count(op)) &&
                          irk_vector_resize(context, &state->successors, irk_op_successor_count(op)))) {
        return;
    }
    for (uint32_t i = 0; i < state->operands.count; i++) {
        state->operands.items[i] = irk_mapping_value(state->mapping, irk_op_operand(op, i));
    }
    for (uint32_t i = 0; i < state->successors.count; i++) {
        state->successors.items[i] = irk_mapping_block(state->mapping, irk_op_successor(op, i));
    }
    irk_op_parts parts = {.operands = state->operands.items,
                          .operand_count = state->operands.count,
                          .successors = state->successors.items,
                          .successor_count = state->successors.count};
    irk_op copy = irk_mapping_op(state->mapping, op);
    check(state, irk_require_operands(copy.body, parts.operands, parts.operand_count) &&
                     irk_require_successors(copy.body, parts.successors, parts.successor_count) &&
                     irk_op_give_references(copy, &parts));
}

static cloner start(irk_module *source, irk_module *target, irk_mapping *mapping) {
    return (cloner){.source = source,
                    .target = target,
                    .mapping = mapping,
                    .importer = irk_entry_importer(target, source)};
}

static bool finish(cloner *state) {
    irk_context *context = state->target->context;
    check(state, irk_module_status(state->source) == IRK_OK);
    for (uint32_t i = 0; i < state->originals.count && !state->has_failed; i++) {
        copy_references(state, state->originals.items[i]);
    }
    for (uint32_t i = 0; i < state->originals.count && !state->has_failed; i++) {
        irk_notify_inserted(irk_mapping_op(state->mapping, state->originals.items[i]));
    }
    if (state->has_failed) {
        irk_module_fail(state->target, IRK_UNSUPPORTED);
    }
    irk_entry_rewriter_free(&state->importer);
    irk_vector_free(context, &state->originals);
    irk_vector_free(context, &state->types);
    irk_vector_free(context, &state->operands);
    irk_vector_free(context, &state->successors);
    return !state->has_failed;
}

static bool require_source(const irk_body *source, irk_body *target, const irk_mapping *mapping) {
    if (irk_module_status(source->module) != IRK_OK) {
        return irk_refuse_edit(target, "the module to clone from has failed");
    }
    return !mapping || irk_mapping_suits(mapping, source->module, target->module) ||
           irk_refuse_edit(target, "the mapping is in use between other modules");
}

irk_op irk_op_clone(irk_op op, irk_position position, irk_mapping *mapping) {
    irk_body *body = position.block.body;
    if (!op.index || irk_op_is_erased(op)) {
        irk_refuse_edit(body, "the op to clone is none or erased");
        return (irk_op){body, 0};
    }
    if (!irk_require_position(position) || !require_source(op.body, body, mapping)) {
        return (irk_op){body, 0};
    }
    irk_mapping local = {.context = body->module->context};
    cloner state = start(irk_op_module(op), body->module, mapping ? mapping : &local);
    irk_op copy = copy_tree(&state, op, body);
    if (!state.has_failed) {
        irk_op_link(copy, position);
    }
    bool is_done = finish(&state);
    irk_mapping_clear(&local);
    return is_done ? copy : (irk_op){body, 0};
}

static bool encloses(irk_region outer, irk_region region) {
    while (region.index && !IRK_SAME(region, outer)) {
        region = irk_block_region(irk_op_block(irk_region_parent(region)));
    }
    return region.index != 0;
}

bool irk_region_clone(irk_region from, irk_region to, irk_block before, irk_mapping *mapping) {
    if (!from.index || irk_region_is_erased(from) || encloses(from, to)) {
        return irk_refuse_edit(to.body, "the region to clone is none or erased, or would lie inside itself");
    }
    if (!irk_require_block_place(to, before) || !require_source(from.body, to.body, mapping)) {
        return false;
    }
    irk_mapping local = {.context = to.body->module->context};
    cloner state = start(from.body->module, to.body->module, mapping ? mapping : &local);
    copy_blocks(&state, from, to, before, true);
    IRK_FOR_EACH_BLOCK(block, from) {
        for (irk_op op = irk_block_first_op(block); op.index && !state.has_failed; op = irk_op_next(op)) {
            irk_op copy = copy_tree(&state, op, to.body);
            if (!state.has_failed) {
                irk_op_link(copy, irk_at_end(irk_mapping_block(state.mapping, block)));
            }
        }
    }
    bool is_done = finish(&state);
    irk_mapping_clear(&local);
    return is_done;
}
