#include "ir/definitions/row.h"

#include "ir/support/string_view.h"

bool irk_name_list_has(const char *list, irk_string name) {
    for (irk_string rest = irk_string_of(list ? list : ""); rest.size;) {
        if (irk_string_equal(irk_string_split(&rest, ','), name)) {
            return true;
        }
    }
    return false;
}

irk_groups irk_groups_of(const irk_op_definition *row, irk_part_kind kind) {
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

const irk_group *irk_part_group(const irk_op_definition *row, irk_part part) {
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
