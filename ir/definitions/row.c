#include "ir/definitions/row.h"

#include "ir/support/compiler.h"
#include "irkit/string_view.h"

bool irk_name_list_has(const char *list, irk_string name) {
    for (irk_string rest = irk_string_of(list ? list : ""); rest.size;) {
        if (irk_string_equal(irk_string_split(&rest, ','), name)) {
            return true;
        }
    }
    return false;
}

IRK_INLINED_ACROSS_FILES irk_groups irk_groups_of(const irk_op_definition *row, irk_part_kind kind) {
    switch (kind) {
    case IRK_OPERAND_PART:
        return row->operands;
    case IRK_RESULT_PART:
        return row->results;
    case IRK_REGION_PART:
        return row->regions;
    case IRK_SUCCESSOR_PART:
        return row->successors;
    default:
        return (irk_groups){0};
    }
}

IRK_INLINED_ACROSS_FILES const irk_group *irk_part_group(const irk_op_definition *row, irk_part part) {
    irk_groups groups = irk_groups_of(row, part.kind);
    return part.position < groups.count ? &groups.items[part.position] : NULL;
}

irk_part irk_part_find(const irk_op_definition *row, irk_string name) {
    for (irk_part_kind kind = IRK_OPERAND_PART; kind <= IRK_SUCCESSOR_PART && name.size; kind++) {
        irk_groups groups = irk_groups_of(row, kind);
        uint32_t count = kind == IRK_SLOT_PART ? row->slot_count : groups.count;
        for (uint32_t i = 0; i < count; i++) {
            if (irk_string_equal(kind == IRK_SLOT_PART ? row->slots[i].name : groups.items[i].name, name)) {
                return (irk_part){kind, i};
            }
        }
    }
    return (irk_part){IRK_NO_PART, 0};
}

static bool have_same_arities(irk_groups first, irk_groups second) {
    bool are_same = first.count == second.count;
    for (uint32_t i = 0; i < first.count && are_same; i++) {
        are_same = first.items[i].arity == second.items[i].arity;
    }
    return are_same;
}

/* Segment sizes have had other names. */
static bool is_same_slot(const irk_slot *first, const irk_slot *second) {
    return first->encoding == second->encoding && first->storage == second->storage &&
           (irk_slot_holds_segments(first) || irk_string_equal(first->name, second->name));
}

/* Whether each slot of `row` is in `other` too, or is optional and has no namesake there. */
static bool adds_only_options(const irk_op_definition *row, const irk_op_definition *other) {
    for (const irk_slot *slot = row->slots; slot < row->slots + row->slot_count; slot++) {
        bool fits =
            slot->encoding == IRK_SLOT_OPTIONAL && irk_part_find(other, slot->name).kind == IRK_NO_PART;
        for (uint32_t i = 0; i < other->slot_count && !fits; i++) {
            fits = is_same_slot(slot, &other->slots[i]);
        }
        if (!fits) {
            return false;
        }
    }
    return true;
}

irk_likeness irk_rows_compare(const irk_op_definition *first, const irk_op_definition *second) {
    for (irk_part_kind kind = IRK_OPERAND_PART; kind <= IRK_SUCCESSOR_PART; kind++) {
        if (!have_same_arities(irk_groups_of(first, kind), irk_groups_of(second, kind))) {
            return IRK_OTHER_PARTS;
        }
    }
    const char *first_end = first->implicit_terminator ? first->implicit_terminator : "";
    const char *second_end = second->implicit_terminator ? second->implicit_terminator : "";
    bool are_same = first->slot_count == second->slot_count && strcmp(first_end, second_end) == 0;
    for (uint32_t i = 0; i < first->slot_count && are_same; i++) {
        are_same = is_same_slot(&first->slots[i], &second->slots[i]);
    }
    if (are_same) {
        return IRK_SAME_PARTS;
    }
    return adds_only_options(first, second) && adds_only_options(second, first) ? IRK_OTHER_OPTIONS
                                                                                : IRK_OTHER_PARTS;
}
