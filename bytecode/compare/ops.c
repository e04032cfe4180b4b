/* Compares ops by walking both sides in step. */
#include "bytecode/compare/comparison.h"

#include "ir/entries/attribute.h"
#include "ir/ops/require.h"

void irk_comparison_clear(irk_comparison *comparison) {
    irk_context *context = comparison->modules[0]->context;
    irk_pairing_clear(context, &comparison->values);
    irk_pairing_clear(context, &comparison->blocks);
    irk_pairing_clear(context, &comparison->identities);
    irk_map_free(context, &comparison->inherent[0]);
    irk_map_free(context, &comparison->inherent[1]);
    irk_map_free(context, &comparison->verdicts);
}

irk_status irk_comparison_status(const irk_comparison *comparison) {
    irk_status status = irk_module_status(comparison->modules[0]);
    return status == IRK_OK ? irk_module_status(comparison->modules[1]) : status;
}

/* The inherent attributes by name. An unset slot counts as its default, which some formats do not store. */
static irk_attribute inherent_of(irk_comparison *comparison, size_t side, irk_op op) {
    irk_module *module = comparison->modules[side];
    const irk_op_kind *kind = irk_op_kind_of(op);
    if (!irk_op_kind_slot_count(kind)) {
        return (irk_attribute){irk_op_properties(op)->id};
    }
    uint64_t key = irk_pair(kind->index, irk_op_row_of(op)->properties);
    irk_attribute named = {(uint32_t)irk_map_get(&comparison->inherent[side], key)};
    if (!named.id) {
        const irk_node *defaults = irk_resolve(module, irk_properties_defaults(module, kind));
        irk_named_attribute slots[IRK_MAX_SLOTS];
        for (uint32_t i = 0; i < kind->definition->slot_count; i++) {
            irk_attribute value = irk_op_slot(op, i);
            slots[i] = (irk_named_attribute){kind->definition->slots[i].name,
                                             value.id ? value : irk_node_attribute(defaults, i)};
        }
        named = irk_dictionary_attribute(module, slots, kind->definition->slot_count);
        irk_map_set(module->context, &comparison->inherent[side], key, named.id);
    }
    return named;
}

static bool dictionaries_match(irk_comparison *comparison, irk_attribute left, irk_attribute right) {
    irk_attribute sides[] = {left, right};
    for (size_t side = 0; side < 2; side++) {
        const irk_node *node = irk_attribute_node(comparison->modules[side], sides[side]);
        sides[side].id = node->kind == IRK_ATTRIBUTE_DICTIONARY && !node->child_count ? 0 : node->id;
    }
    return sides[0].id || sides[1].id ? irk_entries_match(comparison, sides[0].id, sides[1].id) : true;
}

static irk_attribute all_attributes_of(irk_comparison *comparison, size_t side, irk_op op) {
    irk_module *module = comparison->modules[side];
    irk_attribute all = inherent_of(comparison, side, op);
    irk_attribute discardable = irk_op_discardable_attributes(op);
    for (uint32_t i = 0; i < irk_attribute_count(module, discardable); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, discardable, i);
        all = irk_dictionary_set(module, all, entry.name, entry.value);
    }
    return all;
}

static irk_string blob_of(irk_op op) {
    return irk_op_module(op)->file.blobs.items[irk_op_row_of(op)->properties - 1];
}

static bool attributes_match(irk_comparison *comparison, irk_op left, irk_op right) {
    if (irk_op_has_opaque_properties(left) || irk_op_has_opaque_properties(right)) {
        bool are_both = irk_op_has_opaque_properties(left) && irk_op_has_opaque_properties(right);
        comparison->met_unreadable = comparison->met_unreadable || !are_both;
        if (!are_both || !irk_unreadable_bytes_match(comparison, blob_of(left), blob_of(right))) {
            return false;
        }
    }
    /* Without a row, nothing tells which of an op's attributes are inherent. */
    if (!irk_op_kind_of(left)->definition != !irk_op_kind_of(right)->definition) {
        return dictionaries_match(comparison, all_attributes_of(comparison, 0, left),
                                  all_attributes_of(comparison, 1, right));
    }
    irk_op_attributes joined[] = {irk_op_joined_attributes(left, &(irk_string){0}),
                                  irk_op_joined_attributes(right, &(irk_string){0})};
    if (!irk_op_kind_of(left)->definition && !joined[0].properties && !joined[1].properties) {
        return dictionaries_match(comparison, joined[0].discardable, joined[1].discardable);
    }
    return dictionaries_match(comparison, inherent_of(comparison, 0, left),
                              inherent_of(comparison, 1, right)) &&
           dictionaries_match(comparison, irk_op_discardable_attributes(left),
                              irk_op_discardable_attributes(right));
}

static bool locations_match(irk_comparison *comparison, irk_attribute left, irk_attribute right) {
    return !(comparison->flags & IRK_COMPARE_LOCATIONS) ||
           irk_entries_match(comparison, left.id ? left.id : irk_unknown_location(comparison->modules[0]).id,
                             right.id ? right.id : irk_unknown_location(comparison->modules[1]).id);
}

static bool values_match(irk_comparison *comparison, irk_value left, irk_value right) {
    return irk_pair_up(comparison, &comparison->values, IRK_HANDLE_KEY(left), IRK_HANDLE_KEY(right)) &&
           irk_entries_match(comparison, irk_value_type(left).id, irk_value_type(right).id);
}

static bool blocks_pair_up(irk_comparison *comparison, irk_block left, irk_block right) {
    return irk_pair_up(comparison, &comparison->blocks, IRK_HANDLE_KEY(left), IRK_HANDLE_KEY(right));
}

bool irk_op_heads_match(irk_comparison *comparison, irk_op left, irk_op right) {
    bool match = irk_string_equal(irk_op_name(left), irk_op_name(right)) &&
                 irk_op_operand_count(left) == irk_op_operand_count(right) &&
                 irk_op_result_count(left) == irk_op_result_count(right) &&
                 irk_op_successor_count(left) == irk_op_successor_count(right) &&
                 irk_op_region_count(left) == irk_op_region_count(right) &&
                 attributes_match(comparison, left, right) &&
                 locations_match(comparison, irk_op_location(left), irk_op_location(right));
    for (uint32_t i = 0; i < irk_op_operand_count(left) && match; i++) {
        match = values_match(comparison, irk_op_operand(left, i), irk_op_operand(right, i));
    }
    for (uint32_t i = 0; i < irk_op_result_count(left) && match; i++) {
        match = values_match(comparison, irk_op_result(left, i), irk_op_result(right, i));
    }
    for (uint32_t i = 0; i < irk_op_successor_count(left) && match; i++) {
        match = blocks_pair_up(comparison, irk_op_successor(left, i), irk_op_successor(right, i));
    }
    return match;
}

static bool blocks_match(irk_comparison *comparison, irk_block left, irk_block right) {
    bool match = blocks_pair_up(comparison, left, right) &&
                 irk_block_argument_count(left) == irk_block_argument_count(right);
    for (uint32_t i = 0; i < irk_block_argument_count(left) && match; i++) {
        irk_value arguments[] = {irk_block_argument(left, i), irk_block_argument(right, i)};
        match =
            values_match(comparison, arguments[0], arguments[1]) &&
            locations_match(comparison, irk_value_location(arguments[0]), irk_value_location(arguments[1]));
    }
    return match;
}

static bool regions_match(irk_comparison *comparison, irk_op left, irk_op right) {
    irk_region other_region = irk_op_region(right, 0);
    IRK_FOR_EACH_REGION(region, left) {
        irk_block other = irk_region_first_block(other_region);
        IRK_FOR_EACH_BLOCK(block, region) {
            if (!other.index || !blocks_match(comparison, block, other)) {
                return false;
            }
            other = irk_block_next(other);
        }
        if (other.index) {
            return false;
        }
        other_region = irk_region_next(other_region);
    }
    return true;
}

/* Two walks that meet the same ops in blocks that are paired have the same shape. */
bool irk_ops_match(irk_comparison *comparison, irk_op left, irk_op right) {
    irk_op other = right;
    IRK_WALK_PRE_ORDER(op, left) {
        if (!other.index || !irk_op_heads_match(comparison, op, other) ||
            !regions_match(comparison, op, other) ||
            (!IRK_SAME(op, left) && !blocks_pair_up(comparison, irk_op_block(op), irk_op_block(other)))) {
            return false;
        }
        other = irk_walk_next_pre_order(other, right);
    }
    return !other.index;
}

irk_status irk_op_compare(irk_op left, irk_op right, uint32_t flags, bool *is_equal) {
    *is_equal = false;
    if (irk_check_root(left, "compare") != IRK_OK || irk_check_root(right, "compare") != IRK_OK) {
        return IRK_INVALID;
    }
    irk_comparison comparison = {.modules = {irk_op_module(left), irk_op_module(right)}, .flags = flags};
    *is_equal = irk_ops_match(&comparison, left, right);
    irk_comparison_clear(&comparison);
    return irk_comparison_status(&comparison);
}
