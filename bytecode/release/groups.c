/* Carries operands and results from the groups of one row to those of another. */
#include "ir/ops/groups.h"
#include "bytecode/release/draft.h"

enum {
    MAX_GROUPS = 256,
};

static bool has_room(irk_groups groups, uint32_t total) {
    uint32_t least = 0;
    uint32_t most = 0;
    bool is_open = false;
    for (uint32_t i = 0; i < groups.count; i++) {
        least += groups.items[i].arity == IRK_SINGLE;
        most++;
        is_open = is_open || groups.items[i].arity == IRK_VARIADIC;
    }
    return total >= least && (is_open || total <= most);
}

bool irk_op_has_shape(irk_op op, const irk_op_definition *row) {
    return has_room(row->operands, irk_op_operand_count(op)) &&
           has_room(row->results, irk_op_result_count(op)) && has_room(row->regions, irk_op_region_count(op));
}

static uint32_t find_group(irk_groups groups, irk_string name) {
    uint32_t position = 0;
    while (position < groups.count && !(name.size && irk_string_equal(groups.items[position].name, name))) {
        position++;
    }
    return position;
}

static irk_groups groups_of(const irk_op_definition *row, irk_part_kind kind) {
    return kind == IRK_OPERAND_PART ? row->operands : row->results;
}

/* Groups are often renamed, so they are paired by position if their number stays but not all their names. */
static bool pair_by_position(irk_groups from, irk_groups to) {
    for (uint32_t i = 0; i < from.count && from.count == to.count; i++) {
        if (find_group(to, from.items[i].name) == to.count) {
            return true;
        }
    }
    return false;
}

static bool is_flat(irk_groups groups) {
    return groups.count == 1 && groups.items[0].arity == IRK_VARIADIC;
}

static const irk_node *old_slots(const irk_draft *draft) {
    irk_attribute slots[IRK_MAX_SLOTS];
    for (uint32_t i = 0; i < draft->row->slot_count; i++) {
        const irk_slot *slot = &draft->row->slots[i];
        slots[i] = irk_slot_holds_segments(slot) ? irk_draft_get(draft, slot->name.data) : (irk_attribute){0};
    }
    return irk_resolve(draft->module, irk_properties_intern(draft->module, slots, draft->row->slot_count));
}

/* Works out the size of each new group. The values stay where they are, so they must stay in order. */
static bool carry_sizes(irk_draft *draft, irk_part_kind kind, irk_groups to, uint32_t total, int64_t *sizes) {
    irk_groups from = groups_of(draft->row, kind);
    bool by_position = pair_by_position(from, to);
    const irk_node *slots = old_slots(draft);
    uint32_t next = 0;
    for (uint32_t i = 0; i < from.count; i++) {
        uint32_t size = irk_part_span(draft->module, draft->row, slots, (irk_part){kind, i}, total).count;
        uint32_t position = by_position ? i : find_group(to, from.items[i].name);
        if (size && (position == to.count || position < next)) {
            irk_draft_refuse(draft, "%s has no place for its '%s'", IRK_NEXT_VERSION(draft),
                             from.items[i].name.data);
            return false;
        }
        if (size) {
            sizes[position] = size;
            next = position + 1;
        }
    }
    for (uint32_t i = 0; i < to.count; i++) {
        if (to.items[i].arity == IRK_SINGLE ? sizes[i] != 1
                                            : to.items[i].arity == IRK_OPTIONAL && sizes[i] > 1) {
            irk_draft_refuse(draft, "%s takes one value as '%s', and it has %jd", IRK_NEXT_VERSION(draft),
                             to.items[i].name.data, (intmax_t)sizes[i]);
            return false;
        }
    }
    return true;
}

static void move_groups(irk_draft *draft, const irk_op_definition *to, irk_part_kind kind, uint32_t total) {
    irk_groups groups = groups_of(to, kind);
    uint32_t old_slot = irk_segments_slot(draft->row, kind);
    uint32_t new_slot = irk_segments_slot(to, kind);
    bool has_segments = old_slot != IRK_NO_SLOT || new_slot != IRK_NO_SLOT;
    irk_groups old_groups = groups_of(draft->row, kind);
    bool is_regrouped =
        (is_flat(groups) || is_flat(old_groups)) && groups.count != old_groups.count &&
        find_group(groups, old_groups.count ? old_groups.items[0].name : IRK_LITERAL("")) == groups.count;
    int64_t sizes[MAX_GROUPS] = {0};
    if (groups.count > MAX_GROUPS || (!has_segments && is_regrouped) ||
        !carry_sizes(draft, kind, groups, total, sizes)) {
        return;
    }
    if (old_slot != IRK_NO_SLOT) {
        irk_draft_set(draft, draft->row->slots[old_slot].name.data, (irk_attribute){0});
    }
    if (new_slot != IRK_NO_SLOT) {
        irk_draft_set(draft, to->slots[new_slot].name.data,
                      irk_dense_array_attribute(draft->module, 32, sizes, groups.count));
    }
}

void irk_draft_move_groups(irk_draft *draft, const irk_op_definition *to) {
    if (!draft->is_reshaped) {
        move_groups(draft, to, IRK_OPERAND_PART, irk_op_operand_count(draft->op));
        move_groups(draft, to, IRK_RESULT_PART, irk_op_result_count(draft->op));
    }
    if (!draft->is_refused && !irk_op_has_shape(draft->op, to)) {
        irk_draft_refuse(draft, "in %s it has another number of operands, results or regions",
                         IRK_NEXT_VERSION(draft));
    }
}
