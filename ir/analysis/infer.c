#include "ir/analysis/infer.h"

#include "ir/definitions/derivation.h"
#include "ir/entries/spelling.h"

irk_module *irk_signature_module(const irk_signature *signature) {
    return signature->module;
}

bool irk_signature_add_result(const irk_signature *signature, irk_type_vector *results, irk_type type) {
    return irk_is_type(signature->module, type) && irk_vector_push(signature->module->context, results, type);
}

static irk_type first_type(const irk_signature *signature, irk_part part) {
    irk_span span = irk_part_span(signature->module, signature->kind->definition, signature->slots, part,
                                  signature->operand_count);
    return part.kind == IRK_OPERAND_PART && span.count ? signature->operand_types[span.start] : (irk_type){0};
}

irk_type irk_signature_type(const irk_signature *signature, const char *name) {
    return first_type(signature, irk_part_find(signature->kind->definition, irk_string_of(name)));
}

irk_attribute irk_signature_attribute(const irk_signature *signature, const char *name) {
    return irk_node_attribute(signature->slots, irk_slot_find(signature->kind, irk_string_of(name)));
}

static bool is_variadic(const irk_op_definition *row, irk_part part) {
    const irk_group *group = irk_part_group(row, part);
    return group && group->arity == IRK_VARIADIC;
}

bool irk_relation_is_positional(const irk_op_definition *row, const irk_relation *relation) {
    return relation->derivation ? relation->derivation->varies
                                : is_variadic(row, relation->source) && is_variadic(row, relation->target);
}

typedef struct {
    irk_module *module;
    const irk_op_definition *row;
    const irk_attribute *slots;
    irk_type *operand_types;
    irk_type *result_types;
    bool has_changed;
} group_types;

static irk_type *place_of(const group_types *types, irk_part part) {
    if (part.kind == IRK_SLOT_PART) {
        return NULL;
    }
    return &(part.kind == IRK_OPERAND_PART ? types->operand_types : types->result_types)[part.position];
}

static irk_type type_of(const group_types *types, irk_part part) {
    const irk_type *place = place_of(types, part);
    return place ? *place : irk_attribute_type(types->module, types->slots[part.position]);
}

static bool is_open(const group_types *types, irk_part part) {
    const irk_type *place = place_of(types, part);
    return place && !place->id;
}

static void settle(group_types *types, irk_part part, irk_type type) {
    if (type.id && is_open(types, part)) {
        *place_of(types, part) = type;
        types->has_changed = true;
    }
}

static void apply_relation(group_types *types, const irk_relation *relation) {
    const irk_derivation *derivation = relation->derivation;
    if (irk_relation_is_positional(types->row, relation)) {
        return;
    }
    irk_type source = type_of(types, relation->source);
    if (relation->kind == IRK_SAME_TYPE) {
        settle(types, relation->target, source);
        settle(types, relation->source, type_of(types, relation->target));
    } else if (derivation && !derivation->allows_i1 && source.id && is_open(types, relation->target)) {
        settle(types, relation->target,
               derivation->type(types->module, irk_type_node(types->module, source), 0));
    }
}

/* Gives the operand groups, and perhaps the result groups, the type of the first that has one. */
static void spread(group_types *types, bool has_results) {
    uint32_t operand_count = types->row->operands.count;
    uint32_t count = operand_count + (has_results ? types->row->results.count : 0);
    irk_type known = {0};
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            irk_part part = i < operand_count ? (irk_part){IRK_OPERAND_PART, i}
                                              : (irk_part){IRK_RESULT_PART, i - operand_count};
            settle(types, part, known);
            known = known.id ? known : type_of(types, part);
        }
    }
}

static void apply_relations(group_types *types) {
    irk_traits traits = types->row->traits;
    do {
        types->has_changed = false;
        if (traits & (IRK_TRAIT_SAME_TYPES | IRK_TRAIT_SAME_TYPE_OPERANDS)) {
            spread(types, traits & IRK_TRAIT_SAME_TYPES);
        }
        for (uint32_t i = 0; i < types->row->relation_count; i++) {
            apply_relation(types, &types->row->relations[i]);
        }
    } while (types->has_changed && types->row->relation_count);
}

static void apply_fixed_types(group_types *types, irk_part_kind kind) {
    irk_groups groups = irk_groups_of(types->row, kind);
    for (irk_part part = {kind, 0}; part.position < groups.count; part.position++) {
        const char *text = groups.items[part.position].fixed_type;
        if (text && is_open(types, part)) {
            settle(types, part, irk_type_of_text(types->module, text));
        }
    }
}

void irk_complete_group_types(irk_module *module, const irk_op_definition *row, const irk_attribute *slots,
                              irk_type *operand_types, irk_type *result_types) {
    group_types types = {module, row, slots, operand_types, result_types, false};
    apply_fixed_types(&types, IRK_OPERAND_PART);
    apply_fixed_types(&types, IRK_RESULT_PART);
    apply_relations(&types);
}

static bool has_enough_operands(const irk_signature *signature) {
    const irk_op_definition *row = signature->kind->definition;
    for (irk_part part = {IRK_OPERAND_PART, 0}; part.position < row->operands.count; part.position++) {
        if (row->operands.items[part.position].arity == IRK_SINGLE && !first_type(signature, part).id) {
            return false;
        }
    }
    return true;
}

static bool lacks_required_slot(const irk_signature *signature) {
    const irk_op_definition *row = signature->kind->definition;
    for (uint32_t i = 0; i < row->slot_count; i++) {
        if (row->slots[i].encoding == IRK_SLOT_REQUIRED && !irk_node_attribute(signature->slots, i).id) {
            return true;
        }
    }
    return false;
}

static irk_status infer_from_row(const irk_signature *signature, irk_type_vector *results) {
    const irk_op_definition *row = signature->kind->definition;
    irk_type operand_types[IRK_MAX_GROUPS];
    irk_type result_types[IRK_MAX_GROUPS] = {0};
    irk_attribute slots[IRK_MAX_SLOTS];
    for (uint32_t i = 0; i < row->operands.count; i++) {
        operand_types[i] = first_type(signature, (irk_part){IRK_OPERAND_PART, i});
    }
    for (uint32_t i = 0; i < row->slot_count; i++) {
        slots[i] = irk_node_attribute(signature->slots, i);
    }
    irk_complete_group_types(signature->module, row, slots, operand_types, result_types);
    for (uint32_t i = 0; i < row->results.count; i++) {
        if (row->results.items[i].arity != IRK_SINGLE || !result_types[i].id) {
            return lacks_required_slot(signature) ? IRK_INVALID : IRK_UNSUPPORTED;
        }
    }
    for (uint32_t i = 0; i < row->results.count; i++) {
        if (!irk_vector_push(signature->module->context, results, result_types[i])) {
            return IRK_NO_MEMORY;
        }
    }
    return IRK_OK;
}

irk_status irk_infer_result_types(const irk_signature *signature, irk_type_vector *results) {
    if (!signature->kind->definition) {
        return IRK_UNSUPPORTED;
    }
    if (!has_enough_operands(signature)) {
        return IRK_INVALID;
    }
    const irk_op_hooks *hooks = &signature->kind->hooks;
    if (!hooks->result_types) {
        return infer_from_row(signature, results);
    }
    uint32_t old_count = results->count;
    bool is_inferred = hooks->result_types(signature, results);
    results->count = is_inferred ? results->count : old_count;
    irk_status status = irk_module_status(signature->module);
    return status == IRK_OK && !is_inferred ? IRK_INVALID : status;
}
