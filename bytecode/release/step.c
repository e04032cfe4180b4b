/* One step of one op between neighbouring versions: first the listed changes, then what the rows imply. */
#include "bytecode/release/structure.h"
#include "ir/entries/spelling.h"
#include "ir/ops/uses.h"

static irk_changes changes_of(const irk_draft *draft) {
    return *irk_changes_find(draft->module->context, draft->row->file,
                             IRK_MAX(draft->version, draft->next_version));
}

static bool renames_op(const irk_change *change) {
    return change->kind == IRK_RENAMED_OP || change->kind == IRK_RETIRED_OP;
}

/* The name by which the changes of this step list the op. */
static irk_string listed_name(const irk_draft *draft, irk_changes step) {
    for (uint32_t i = 0; i < step.count && irk_draft_goes_up(draft); i++) {
        if (renames_op(&step.items[i]) && irk_string_is(draft->name, step.items[i].old_name)) {
            return irk_string_of(step.items[i].new_name);
        }
    }
    return draft->name;
}

/* A bit for each change of the step that concerns the op. */
static uint64_t find_changes(irk_draft *draft) {
    const uint64_t is_known = 1ULL << IRK_MAX_STEP_CHANGES;
    uint64_t key = (uint64_t)(uintptr_t)draft->row << 7U | draft->version << 1U | irk_draft_goes_up(draft);
    uint64_t found = irk_map_get(&draft->conversion->changes_by_row, key);
    if (!found) {
        irk_changes step = changes_of(draft);
        irk_string name = listed_name(draft, step);
        for (uint32_t i = 0; i < step.count; i++) {
            const char *ops = step.items[i].ops;
            found |= (uint64_t)(irk_name_list_has(ops, name) || irk_name_list_has(ops, IRK_LITERAL("*")))
                     << i;
        }
        irk_map_set(draft->module->context, &draft->conversion->changes_by_row, key, found | is_known);
    }
    return found & ~is_known;
}

/* A change as it reads in the direction of the step. */
typedef struct {
    const char *from_name;
    const char *to_name;
    const char *from_value;
    const char *to_value;
} direction;

static direction orient(const irk_draft *draft, const irk_change *change) {
    if (irk_draft_goes_up(draft)) {
        return (direction){change->old_name, change->new_name, change->old_value, change->new_value};
    }
    return (direction){change->new_name, change->old_name, change->new_value, change->old_value};
}

static void rename_op(irk_draft *draft, direction way) {
    if (irk_string_is(draft->name, way.from_name) && irk_draft_reinterpret(draft, way.from_name)) {
        draft->name = irk_string_of(way.to_name);
    }
}

static void rename_attribute(irk_draft *draft, direction way) {
    irk_draft_attribute *attribute = irk_draft_find(draft, irk_string_of(way.from_name));
    if (attribute) {
        attribute->name = irk_string_of(way.to_name);
        attribute->is_placed = true;
    }
}

static void change_value(irk_draft *draft, direction way) {
    irk_module *module = draft->module;
    if (way.from_name) {
        irk_attribute value = irk_draft_get(draft, way.from_name);
        if (!irk_attribute_equal(module, value, irk_attribute_of_text(module, way.from_value))) {
            return;
        }
        irk_draft_set(draft, way.from_name, (irk_attribute){0});
    }
    if (way.to_name && !irk_draft_get(draft, way.to_name).id) {
        irk_draft_set(draft, way.to_name, irk_attribute_of_text(module, way.to_value));
    }
}

/* The number of a case in the next version, or -1 if it has none there. */
static int64_t next_number(const irk_draft *draft, const irk_change *change, int64_t number) {
    bool is_old = number >= 0 && number < change->count;
    if (irk_draft_goes_up(draft)) {
        return is_old && change->numbers ? change->numbers[number] : number;
    }
    for (uint32_t old = 0; old < change->count; old++) {
        if (number == (change->numbers ? change->numbers[old] : old)) {
            return old;
        }
    }
    return -1;
}

static irk_attribute change_case(irk_draft *draft, const irk_change *change, irk_attribute value) {
    int64_t number = irk_attribute_integer(draft->module, value);
    int64_t next = next_number(draft, change, number);
    if (next < 0) {
        irk_draft_refuse(draft, "%s has no case for %jd in '%s'", IRK_NEXT_VERSION(draft), (intmax_t)number,
                         change->new_name);
    } else if (next != number && irk_draft_reinterpret(draft, change->new_name)) {
        return irk_integer_attribute(draft->module, irk_attribute_type(draft->module, value), next);
    }
    return value;
}

/* The attribute is one case or an array of them. */
static void change_cases(irk_draft *draft, const irk_change *change) {
    irk_module *module = draft->module;
    irk_draft_attribute *attribute = irk_draft_find(draft, irk_string_of(change->new_name));
    if (attribute && irk_attribute_kind(module, attribute->value) == IRK_ATTRIBUTE_INTEGER) {
        attribute->value = change_case(draft, change, attribute->value);
    } else if (attribute && irk_attribute_kind(module, attribute->value) == IRK_ATTRIBUTE_ARRAY) {
        irk_attribute_vector cases = {0};
        irk_vector_resize(module->context, &cases, irk_attribute_count(module, attribute->value));
        for (uint32_t i = 0; i < cases.count && !draft->is_refused; i++) {
            cases.items[i] = change_case(draft, change, irk_array_element(module, attribute->value, i));
        }
        attribute->value =
            draft->is_refused ? attribute->value : irk_array_attribute(module, cases.items, cases.count);
        irk_vector_free(module->context, &cases);
    }
}

static void operand_to_attribute(irk_draft *draft, const irk_change *change) {
    irk_value operand = irk_op_operand(draft->op, change->position);
    irk_op constant = irk_value_defining_op(operand);
    irk_attribute value = irk_op_attribute(constant, "value");
    bool is_constant = irk_op_has_trait(constant, IRK_TRAIT_CONSTANT);
    if (irk_draft_get(draft, change->new_name).id) {
        return;
    }
    if (!is_constant || irk_attribute_kind(draft->module, value) != IRK_ATTRIBUTE_INTEGER) {
        irk_draft_refuse(draft, "operand %u must be a constant, to become the attribute '%s' of %s",
                         change->position, change->new_name, IRK_NEXT_VERSION(draft));
        return;
    }
    int64_t number = irk_attribute_integer(draft->module, value);
    irk_draft_set(draft, change->new_name,
                  irk_integer_attribute(draft->module, irk_value_type(operand), number));
    irk_draft_splice_operands(draft, change->position, 1, NULL, 0);
    if (!irk_op_is_used(constant)) {
        irk_op_erase(constant);
    }
}

static void attribute_to_operand(irk_draft *draft, const irk_change *change) {
    irk_attribute value = irk_draft_get(draft, change->new_name);
    const irk_slot *slot = irk_row_slot(draft->row, irk_string_of(change->new_name));
    value = value.id || !slot ? value : irk_slot_unset_value(draft->module, slot);
    irk_type type = irk_attribute_type(draft->module, value);
    if (!type.id || change->position > irk_op_operand_count(draft->op)) {
        irk_draft_refuse(draft, "it lacks '%s' or an operand", change->new_name);
        return;
    }
    irk_builder builder = irk_builder_before(draft->op);
    irk_value operand =
        irk_build_value(&builder, change->old_name,
                        (irk_op_parts){IRK_RESULTS(type), IRK_ATTRIBUTES(IRK_NAMED("value", value))});
    irk_draft_splice_operands(draft, change->position, 0, &operand, 1);
    irk_draft_set(draft, change->new_name, (irk_attribute){0});
}

static void change_last_result(irk_draft *draft) {
    uint32_t count = irk_op_result_count(draft->op);
    if (!count) {
        irk_draft_refuse(draft, "it lacks a result");
    } else if (irk_draft_goes_up(draft)) {
        irk_draft_resize_results(draft, count + 1, irk_op_result_type(draft->op, count - 1));
    } else if (irk_value_is_used(irk_op_result(draft->op, count - 1))) {
        irk_draft_refuse(draft, "its last result is used, and is new in %s", IRK_THIS_VERSION(draft));
    } else {
        irk_draft_look_around(draft);
        irk_draft_resize_results(draft, count - 1, (irk_type){0});
    }
}

static void require_old_types(irk_draft *draft, const irk_change *change) {
    irk_op op = draft->op;
    irk_type required = irk_type_of_text(draft->module, change->old_value);
    bool fits = true;
    for (uint32_t i = 0; i < irk_op_operand_count(op) && fits; i++) {
        fits = irk_type_equal(draft->module, irk_value_type(irk_op_operand(op, i)), required);
    }
    for (uint32_t i = 0; i < irk_op_result_count(op) && fits; i++) {
        fits = irk_type_equal(draft->module, irk_op_result_type(op, i), required);
    }
    draft->is_particular = true;
    if (!fits) {
        irk_draft_refuse(draft, "in %s its operands and results must be of type %s", IRK_NEXT_VERSION(draft),
                         change->old_value);
    }
}

static void refuse_missing_op(irk_draft *draft) {
    irk_string dialect = irk_op_kind_of(draft->op)->dialect;
    if (!irk_axis_is_own(draft->row->axis) &&
        !(irk_definition_releases(draft->module->context, dialect) & IRK_RELEASE(draft->next_version))) {
        irk_draft_refuse(draft, "irkit has no definitions of the dialect '%.*s' in %s", IRK_SPELL(dialect),
                         IRK_NEXT_VERSION(draft));
    } else if (irk_op_is_used(draft->op) ||
               (draft->row->traits & (IRK_TRAIT_TERMINATOR | IRK_TRAIT_SYMBOL))) {
        irk_draft_refuse(draft, "%s has no such op", IRK_NEXT_VERSION(draft));
    } else if (irk_draft_lose(draft, "%s has no such op", IRK_NEXT_VERSION(draft))) {
        irk_draft_erase(draft);
    }
}

static void apply(irk_draft *draft, const irk_change *change) {
    bool goes_up = irk_draft_goes_up(draft);
    irk_restructuring *restructure = goes_up ? change->up : change->down;
    switch (change->kind) {
    case IRK_RENAMED_OP:
    case IRK_RETIRED_OP:
        if (goes_up || change->kind == IRK_RENAMED_OP) {
            rename_op(draft, orient(draft, change));
        }
        break;
    case IRK_RENAMED_ATTRIBUTE:
        rename_attribute(draft, orient(draft, change));
        break;
    case IRK_RENUMBERED_CASES:
    case IRK_ADDED_CASES:
        change_cases(draft, change);
        break;
    case IRK_CHANGED_VALUE:
        change_value(draft, orient(draft, change));
        break;
    case IRK_CONSTANT_OPERAND:
        (goes_up ? operand_to_attribute : attribute_to_operand)(draft, change);
        break;
    case IRK_ADDED_RESULT:
        change_last_result(draft);
        break;
    case IRK_WIDENED_TYPES:
        if (!goes_up) {
            require_old_types(draft, change);
        }
        break;
    case IRK_ADDED_ENTRIES:
        break;
    case IRK_ADDED_OPS:
        if (!goes_up) {
            refuse_missing_op(draft);
        }
        break;
    case IRK_CHANGED_MEANING:
        irk_draft_refuse(draft, "it is not known to mean the same in %s as in %s", IRK_NEXT_VERSION(draft),
                         IRK_THIS_VERSION(draft));
        break;
    case IRK_RESTRUCTURED:
        /* A raised op must pass the code of the other direction on its way home. */
        draft->is_particular |= !change->is_by_labels && (restructure || draft->conversion->is_tolerant);
        if (restructure) {
            restructure(draft);
        }
        break;
    }
}

void irk_draft_leave_interim(irk_draft *draft) {
    const irk_changes *changes =
        irk_changes_find(draft->module->context, draft->row->file, IRK_INTERIM_RELEASE);
    draft->version = IRK_INTERIM_RELEASE;
    draft->next_version = IRK_INTERIM_RELEASE + 1;
    for (uint32_t i = 0; i < changes->count && !draft->is_refused; i++) {
        if (irk_name_list_has(changes->items[i].ops, draft->name)) {
            apply(draft, &changes->items[i]);
        }
    }
}

void irk_draft_step(irk_draft *draft) {
    uint64_t changes = find_changes(draft);
    if (!changes && (draft->row->versions & IRK_RELEASE(draft->next_version))) {
        draft->version = draft->next_version;
        return;
    }
    draft->is_reshaped = false;
    const irk_change *listed = changes ? changes_of(draft).items : NULL;
    while (changes && !draft->is_refused && !draft->is_erased) {
        uint32_t next = irk_draft_goes_up(draft) ? irk_oldest_of(changes) : irk_newest_of(changes);
        changes &= ~(1ULL << next);
        apply(draft, &listed[next]);
    }
    if (draft->is_refused || draft->is_erased) {
        return;
    }
    const irk_op_definition *to =
        irk_definition_at(draft->module->context, draft->name, draft->conversion->axis, draft->next_version);
    if (!to) {
        refuse_missing_op(draft);
        return;
    }
    irk_draft_move_groups(draft, to);
    irk_draft_move_slots(draft, to);
    if (!draft->is_refused) {
        draft->row = to;
        draft->version = draft->next_version;
    }
}
