#include "bytecode/release/sample.h"

#include "bytecode/read/entries.h"
#include "ir/ops/builder.h"
#include "ir/ops/parallel.h"
#include "ir/ops/properties.h"
#include "ir/ops/properties_codec.h"
#include "ir/symbols/symbol.h"
#include "irkit/symbols.h"

enum {
    RECENT_COUNT = 1 << 11,
};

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

/* A constraint may name the op's parent, which must be converted for that. One that is not listed yet has
 * nothing listed in it, so the order stays that of the program. */
static bool list_with_parents(irk_sample *sample, irk_op op) {
    irk_context *context = sample->module->context;
    irk_op_vector *ops = &sample->ops;
    uint32_t first = ops->count;
    for (; op.index && !irk_map_get(&sample->listed, IRK_HANDLE_KEY(op)); op = irk_op_parent(op)) {
        if (!irk_map_set(context, &sample->listed, IRK_HANDLE_KEY(op), 1) ||
            !irk_vector_push(context, ops, op)) {
            return false;
        }
    }
    for (uint32_t end = ops->count; first + 1 < end; first++, end--) {
        irk_op inner = ops->items[first];
        ops->items[first] = ops->items[end - 1];
        ops->items[end - 1] = inner;
    }
    return true;
}

static bool take_if_new(irk_sample *sample, irk_op op, uint64_t sort) {
    return irk_map_get(&sample->sorts, sort) ||
           (irk_map_set(sample->module->context, &sample->sorts, sort, 1) && list_with_parents(sample, op));
}

static uint64_t sort_without_names(irk_module *module, irk_op op) {
    return sort_of(module, op, hash_without_names(module, op));
}

/* Most ops are just like a recent one, names and all. */
static void sample_under(irk_sample *sample, irk_op root, uint64_t recent[RECENT_COUNT]) {
    IRK_WALK_PRE_ORDER(op, root) {
        uint64_t exact = sort_of(sample->module, op, irk_op_row_of(op)->properties);
        uint64_t *place = &recent[exact % RECENT_COUNT];
        if (*place != exact && !take_if_new(sample, op, sort_without_names(sample->module, op))) {
            return;
        }
        *place = exact;
    }
}

irk_sample irk_sample_of(irk_module *module) {
    irk_sample sample = {.module = module};
    uint64_t recent[RECENT_COUNT] = {0};
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        if (irk_check_entries(module) == IRK_OK && irk_load_all(root) == IRK_OK) {
            sample_under(&sample, root, recent);
        }
    }
    (void)irk_vector_resize(module->context, &sample.reaches, irk_registry_count(&module->kinds));
    return sample;
}

void irk_sample_free(irk_sample *sample) {
    irk_context *context = sample->module->context;
    irk_vector_free(context, &sample->ops);
    irk_map_free(context, &sample->listed);
    irk_map_free(context, &sample->sorts);
    irk_vector_free(context, &sample->reaches);
}

void irk_sample_reach(irk_sample *sample, uint32_t kind, irk_reach reach) {
    if (reach > sample->reaches.items[kind]) {
        sample->reaches.items[kind] = reach;
        sample->is_too_narrow = true;
    }
}

static uint64_t sort_with_constants(irk_module *module, irk_op op) {
    uint64_t hash = sort_without_names(module, op);
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        hash = irk_hash_mix(hash, irk_value_constant(irk_op_operand(op, i)).id);
    }
    return hash >> 1U;
}

static bool take_by_reach(irk_sample *sample, irk_op op) {
    irk_reach reach = sample->reaches.items[irk_op_row_of(op)->kind];
    if (reach == IRK_REACH_CONSTANTS) {
        return take_if_new(sample, op, sort_with_constants(sample->module, op));
    }
    return reach == IRK_REACH_SIGNATURE || list_with_parents(sample, op);
}

/* Lists the earlier ops again, with the new ones between them. */
static bool merge_with(irk_sample *sample, const irk_op_vector *earlier) {
    uint32_t next = 0;
    IRK_FOR_EACH_OP(root, irk_module_top_block(sample->module)) {
        IRK_WALK_PRE_ORDER(op, root) {
            bool is_earlier = next < earlier->count && IRK_SAME(op, earlier->items[next]);
            next += is_earlier;
            if ((is_earlier && !irk_vector_push(sample->module->context, &sample->ops, op)) ||
                !take_by_reach(sample, op)) {
                return false;
            }
        }
    }
    return true;
}

bool irk_sample_widen(irk_sample *sample) {
    if (!sample->is_too_narrow) {
        return false;
    }
    irk_op_vector earlier = sample->ops;
    sample->ops = (irk_op_vector){0};
    sample->is_too_narrow = false;
    bool has_grown = merge_with(sample, &earlier) && sample->ops.count > earlier.count;
    irk_vector_free(sample->module->context, &earlier);
    return has_grown;
}
