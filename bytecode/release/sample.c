#include "bytecode/release/sample.h"

#include "bytecode/read/entries.h"
#include "ir/ops/parallel.h"
#include "ir/ops/properties.h"
#include "ir/ops/properties_codec.h"
#include "ir/symbols/symbol.h"
#include "irkit/symbols.h"

enum {
    RECENT_COUNT = 1 << 11,
};

typedef struct {
    irk_module *module;
    irk_op_vector *sample;
    irk_map sorts;
    irk_map listed;
    uint64_t recent[RECENT_COUNT];
} sampler;

/* `properties` stands for those of the op. */
IRK_ALWAYS_INLINE uint64_t hash_signature(irk_op op, uint64_t properties) {
    const irk_body_rows *rows = &op.body->rows;
    const irk_op_row *row = irk_op_row_of(op);
    uint32_t parent = rows->regions.items[rows->blocks.items[row->block].region].op;
    irk_op around = parent || !op.body->owner.body ? (irk_op){op.body, parent} : op.body->owner;
    uint64_t hash = irk_hash_mix(irk_hash_mix(0, properties), row->kind);
    hash = irk_hash_mix(hash, irk_pair(row->operand_count, irk_op_row_of(around)->kind));
    for (uint32_t i = 0; i < row->operand_count; i++) {
        hash = irk_hash_mix(hash, rows->values.items[rows->operands.items[row->first_operand + i]].type.id);
    }
    for (uint32_t i = 0; i < row->result_count; i++) {
        hash = irk_hash_mix(hash, rows->values.items[row->first_result + i].type.id);
    }
    const irk_structure_row *structure = irk_structure_row_of(op);
    return irk_hash_mix(hash, irk_pair(structure->region_count, structure->successor_count)) >> 1U;
}

uint64_t irk_hash_signature(irk_op op) {
    return hash_signature(op, irk_op_row_of(op)->properties);
}

/* Each function has a name of its own, and each call one to refer to. No release cares which. */
static uint64_t hash_without_names(irk_module *module, irk_op op) {
    const irk_node *slots = irk_op_properties(op);
    if (slots->kind != IRK_PROPERTIES) {
        return irk_op_row_of(op)->properties;
    }
    uint32_t own_name = irk_slot_find(irk_op_kind_of(op), IRK_LITERAL(IRK_SYMBOL_NAME));
    uint64_t hash = IRK_PROPERTIES;
    for (uint32_t i = 0; i < slots->child_count; i++) {
        const irk_node *value = irk_node_child(module, slots, i);
        bool is_name = value->kind == (i == own_name ? IRK_ATTRIBUTE_STRING : IRK_ATTRIBUTE_SYMBOL_REF) &&
                       irk_node_is_timeless(value);
        hash = irk_hash_mix(hash, is_name ? irk_pair(value->kind, value->child_count) : value->id);
    }
    return hash;
}

/* Entries that all releases can hold count alike. */
static inline uint64_t mix_entry(irk_module *module, uint64_t hash, irk_entry entry) {
    const irk_node *node = irk_is_plain_entry(module, entry) ? &irk_absent_node : irk_resolve(module, entry);
    return irk_node_is_timeless(node) ? hash : irk_hash_mix(hash, node->id);
}

/* Whether a conversion or the writer looks at the op's labels. Those of others only have to fit. */
static inline bool is_judged_by_labels(irk_op op) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    if (!row) {
        return irk_op_row_of(op)->properties && !irk_op_has_opaque_properties(op);
    }
    bool is_judged = !irk_axis_is_own(row->axis);
    for (uint32_t i = 0; i < row->slot_count && !is_judged; i++) {
        is_judged = irk_slot_is_native(&row->slots[i]);
    }
    return is_judged;
}

IRK_ALWAYS_INLINE uint64_t hash_labels_and_types(irk_module *module, irk_op op, uint64_t properties) {
    const irk_op_row *row = irk_op_row_of(op);
    if (is_judged_by_labels(op)) {
        return irk_hash_mix(hash_signature(op, properties), row->attributes.id);
    }
    uint64_t hash = irk_hash_mix(0, irk_pair(row->kind, row->properties != 0));
    hash = mix_entry(module, mix_entry(module, hash, irk_op_properties(op)->id), row->attributes.id);
    for (uint32_t i = 0; i < row->result_count; i++) {
        hash = mix_entry(module, hash, irk_op_result_type(op, i).id);
    }
    return hash;
}

static uint64_t mix_arguments(irk_module *module, uint64_t hash, irk_op op) {
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                hash = mix_entry(module, hash, irk_value_type(irk_block_argument(block, i)).id);
                hash = mix_entry(module, hash, irk_value_location(irk_block_argument(block, i)).id);
            }
        }
    }
    return hash;
}

IRK_ALWAYS_INLINE uint64_t sort_of(irk_module *module, irk_op op, uint64_t properties) {
    uint64_t hash =
        mix_entry(module, hash_labels_and_types(module, op, properties), irk_op_row_of(op)->location.id);
    return (irk_op_row_of(op)->structure ? mix_arguments(module, hash, op) : hash) >> 1U;
}

/* A constraint may name the op's parent, which must be converted for that. */
static bool list_with_parents(sampler *state, irk_op op) {
    irk_context *context = state->module->context;
    for (; op.index && !irk_map_get(&state->listed, IRK_HANDLE_KEY(op)); op = irk_op_parent(op)) {
        if (!irk_map_set(context, &state->listed, IRK_HANDLE_KEY(op), 1) ||
            !irk_vector_push(context, state->sample, op)) {
            return false;
        }
    }
    return true;
}

static bool take_if_new(sampler *state, irk_op op) {
    uint64_t sort = sort_of(state->module, op, hash_without_names(state->module, op));
    return irk_map_get(&state->sorts, sort) ||
           (irk_map_set(state->module->context, &state->sorts, sort, 1) && list_with_parents(state, op));
}

/* Most ops are just like a recent one, names and all. */
static void sample_under(sampler *state, irk_op root) {
    IRK_WALK_PRE_ORDER(op, root) {
        uint64_t exact = sort_of(state->module, op, irk_op_row_of(op)->properties);
        uint64_t *recent = &state->recent[exact % RECENT_COUNT];
        if (*recent != exact && !take_if_new(state, op)) {
            return;
        }
        *recent = exact;
    }
}

irk_status irk_list_sample(irk_module *module, irk_op_vector *sample) {
    sampler state = {.module = module, .sample = sample};
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        if (irk_check_entries(module) == IRK_OK && irk_load_all(root) == IRK_OK) {
            sample_under(&state, root);
        }
    }
    irk_map_free(module->context, &state.sorts);
    irk_map_free(module->context, &state.listed);
    return irk_module_status(module);
}
