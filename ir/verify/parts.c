/* Checks an op's slots and groups against its row. */
#include "ir/definitions/constraint.h"
#include "ir/entries/spelling.h"
#include "ir/entries/type.h"
#include "ir/ops/slots.h"
#include "ir/verify/checks.h"
#include "ir/verify/flow.h"

irk_status irk_verify_refuse(irk_op op, irk_entry entry, const char *format, ...) {
    irk_buffer text = {.context = irk_op_context(op)};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&text, format, arguments);
    va_end(arguments);
    irk_buffer_append_text(&text, ", but got '");
    irk_spell_entry(irk_op_module(op), entry, &text);
    irk_status status = irk_op_error(op, IRK_INVALID, "%s'", irk_buffer_text(&text));
    irk_buffer_free(&text);
    return status;
}

static const char *noun_of(irk_part_kind kind) {
    static const char *const nouns[] = {
        [IRK_OPERAND_PART] = "operand",
        [IRK_RESULT_PART] = "result",
        [IRK_REGION_PART] = "region",
        [IRK_SUCCESSOR_PART] = "successor",
    };
    return nouns[kind];
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static irk_status verify_arithmetic_count(irk_op op, irk_groups groups, irk_part_kind kind) {
    uint32_t total = irk_op_part_total(op, kind);
    uint32_t counts[IRK_VARIADIC + 1] = {0};
    for (uint32_t i = 0; i < groups.count; i++) {
        counts[groups.items[i].arity]++;
    }
    uint32_t fixed = counts[IRK_SINGLE];
    uint32_t varying = groups.count - fixed;
    if (total < fixed || (!varying && total > fixed)) {
        return irk_op_error(op, IRK_INVALID, "requires %s%u %s%s, but has %u", varying ? "at least " : "",
                            fixed, noun_of(kind), plural(fixed), total);
    }
    if (counts[IRK_OPTIONAL] && total > groups.count) {
        return irk_op_error(op, IRK_INVALID, "takes at most %u %s%s, but has %u", groups.count, noun_of(kind),
                            plural(groups.count), total);
    }
    if (varying && (total - fixed) % varying) {
        return irk_op_error(op, IRK_INVALID, "requires its %u variadic groups of %ss to have one size",
                            varying, noun_of(kind));
    }
    return IRK_OK;
}

/* Checks that the attribute is an array of i32 sizes that add up to `total`. */
static irk_status verify_sizes(irk_op op, const char *name, irk_attribute sizes, uint32_t total) {
    irk_module *module = irk_op_module(op);
    const irk_node *node = irk_attribute_node(module, sizes);
    if (node->kind != IRK_ATTRIBUTE_DENSE_ARRAY || !irk_type_is_integer(module, irk_node_type(node, 0), 32)) {
        return irk_op_error(op, IRK_INVALID, "requires dense i32 array attribute '%s'", name);
    }
    uint64_t sum = 0;
    for (uint32_t i = 0; i < irk_attribute_count(module, sizes); i++) {
        int64_t size = irk_array_integer(module, sizes, i);
        if (size < 0) {
            return irk_op_error(op, IRK_INVALID, "'%s' attribute cannot have negative elements", name);
        }
        sum += (uint64_t)size;
    }
    return sum == total
               ? IRK_OK
               : irk_op_error(op, IRK_INVALID, "has %u value%s where the sizes in '%s' add up to %ju", total,
                              plural(total), name, (uintmax_t)sum);
}

static irk_status verify_segments(irk_op op, irk_groups groups, irk_part_kind kind, uint32_t slot) {
    irk_module *module = irk_op_module(op);
    const char *name = irk_op_kind_of(op)->definition->slots[slot].name.data;
    irk_attribute sizes = irk_op_slot(op, slot);
    irk_status status = verify_sizes(op, name, sizes, irk_op_part_total(op, kind));
    bool may_be_unlisted = groups.count && groups.items[groups.count - 1].is_recent;
    groups.count -= may_be_unlisted && irk_attribute_count(module, sizes) == groups.count - 1;
    if (status == IRK_OK && irk_attribute_count(module, sizes) != groups.count) {
        return irk_op_error(op, IRK_INVALID, "'%s' attribute must have %u elements, but has %u", name,
                            groups.count, irk_attribute_count(module, sizes));
    }
    for (uint32_t i = 0; i < groups.count && status == IRK_OK; i++) {
        const irk_group *group = &groups.items[i];
        int64_t size = irk_array_integer(module, sizes, i);
        if ((group->arity == IRK_SINGLE && size != 1) || (group->arity == IRK_OPTIONAL && size > 1)) {
            status =
                irk_op_error(op, IRK_INVALID, "%s group '%s' requires %s element, but has %jd", noun_of(kind),
                             group->name.data, group->arity == IRK_SINGLE ? "1" : "0 or 1", (intmax_t)size);
        }
    }
    return status;
}

static irk_status verify_count(irk_op op, const irk_op_definition *row, irk_part_kind kind) {
    uint32_t slot = irk_segments_slot(row, kind);
    return slot == IRK_NO_SLOT ? verify_arithmetic_count(op, irk_groups_of(row, kind), kind)
                               : verify_segments(op, irk_groups_of(row, kind), kind, slot);
}

/* The generic form of an older release parses as any other, so this is where such text first fails. */
static irk_status refuse_absence(irk_op op, const irk_slot *slot) {
    const irk_module *module = irk_op_module(op);
    bool may_be_older =
        !module->file.data && !module->raised && module->provenance.exact == IRK_NEWEST_RELEASE;
    for (uint32_t release = IRK_NEWEST_RELEASE; may_be_older && release-- > IRK_OLDEST_RELEASE;) {
        const irk_op_definition *old = irk_definition_find(module->context, irk_op_name(op), release);
        irk_part part = old ? irk_part_find(old, slot->name) : (irk_part){IRK_NO_PART, 0};
        if (old && (part.kind != IRK_SLOT_PART || old->slots[part.position].encoding != IRK_SLOT_REQUIRED)) {
            return irk_op_error(
                op, IRK_INVALID,
                "requires attribute '%s'; if the text is of release %u or older, give --from-release",
                slot->name.data, release);
        }
    }
    return irk_op_error(op, IRK_INVALID, "requires attribute '%s'", slot->name.data);
}

static irk_status verify_slot(irk_op op, const irk_slot *slot, irk_attribute value, bool has_details) {
    if (!value.id) {
        return slot->encoding == IRK_SLOT_REQUIRED ? refuse_absence(op, slot) : IRK_OK;
    }
    if (!has_details || irk_slot_allows(irk_op_module(op), slot, value)) {
        return IRK_OK;
    }
    irk_module *module = irk_op_module(op);
    const char *rule =
        slot->constraint && slot->constraint->is_joined
            ? irk_constraint_broken_rule(module, slot->constraint, irk_attribute_node(module, value))
            : irk_slot_description(slot);
    return irk_verify_refuse(op, value.id, "attribute '%s' must be %s", slot->name.data, rule);
}

/* Whether the group took the type in an older release that the program may be from. */
static bool was_allowed(irk_op op, const irk_group *group, const irk_node *type) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    irk_releases older = irk_axis_is_own(row->axis) ? 0 : irk_op_origins(op) & ~row->details;
    for (; older; older &= older - 1) {
        const irk_op_definition *old =
            irk_definition_find(irk_op_context(op), row->name, (uint32_t)__builtin_ctzll(older));
        const irk_group *same = old ? irk_part_group(old, irk_part_find(old, group->name)) : NULL;
        if (same && irk_constraint_allows(irk_op_module(op), same->constraint, type)) {
            return true;
        }
    }
    return false;
}

static irk_status verify_group(irk_op op, const irk_group *group, irk_part part, bool has_details) {
    irk_module *module = irk_op_module(op);
    irk_span span = irk_op_part_span(op, part);
    const irk_node *allowed = NULL;
    for (uint32_t i = span.start; i < span.start + span.count && has_details; i++) {
        irk_type type =
            part.kind == IRK_OPERAND_PART ? irk_op_operand_type(op, i) : irk_op_result_type(op, i);
        const irk_node *node = irk_type_node(module, type);
        if (node != allowed && !irk_constraint_allows(module, group->constraint, node) &&
            !was_allowed(op, group, node)) {
            return irk_verify_refuse(op, type.id, "%s #%u must be %s", noun_of(part.kind), i,
                                     irk_constraint_broken_rule(module, group->constraint, node));
        }
        allowed = node;
    }
    if (!group->subgroup_sizes) {
        return IRK_OK;
    }
    return verify_sizes(op, group->subgroup_sizes, irk_op_attribute(op, group->subgroup_sizes), span.count);
}

irk_status irk_verify_parts(irk_op op, bool has_details) {
    static const irk_part_kind counted[] = {IRK_REGION_PART, IRK_RESULT_PART, IRK_SUCCESSOR_PART,
                                            IRK_OPERAND_PART};
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    const irk_node *slots = irk_op_properties(op);
    irk_status status = irk_module_status(irk_op_module(op));
    for (size_t i = 0; i < IRK_COUNT_OF(counted) && status == IRK_OK; i++) {
        status = verify_count(op, row, counted[i]);
    }
    for (uint32_t i = 0; i < row->slot_count && status == IRK_OK; i++) {
        status = verify_slot(op, &row->slots[i], irk_node_attribute(slots, i), has_details);
    }
    for (irk_part_kind kind = IRK_OPERAND_PART; kind <= IRK_RESULT_PART; kind++) {
        irk_groups groups = irk_groups_of(row, kind);
        for (uint32_t i = 0; i < groups.count && status == IRK_OK; i++) {
            status = verify_group(op, &groups.items[i], (irk_part){kind, i}, has_details);
        }
    }
    return status;
}
