/* Whether an op can run ahead of what guards it. */
#include "ir/analysis/effects.h"
#include "ir/analysis/extent.h"
#include "ir/entries/affine.h"
#include "ir/entries/attribute.h"
#include "ir/entries/type.h"
#include "ir/ops/builder.h"
#include "ir/ops/width.h"

enum {
    WORD_WIDTH = 64,
};

/* Reads an integer, or a splat of one, of at most 64 bits, and extends its sign. */
static bool read_integer(const irk_body *body, irk_attribute attribute, int64_t *number) {
    irk_module *module = body->module;
    const irk_node *constant = irk_attribute_node(module, attribute);
    irk_type element = irk_type_element(module, irk_attribute_type(module, attribute));
    uint32_t width = irk_width_in(body, element);
    uint64_t bits = 0;
    if (width == 0 || width > WORD_WIDTH) {
        return false;
    }
    if (constant->kind == IRK_ATTRIBUTE_INTEGER) {
        bits = constant->number_count ? (uint64_t)constant->numbers[0] : 0;
    } else if (constant->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS && irk_dense_is_splat(module, constant)) {
        irk_dense_element(module, constant, 0, &bits);
    } else {
        return false;
    }
    *number = irk_extend_sign(bits, width);
    return true;
}

static bool attribute_meets(const irk_body *body, irk_attribute attribute, irk_condition_kind kind) {
    int64_t number = 0;
    if (kind == IRK_IF_TOTAL_MAP) {
        irk_affine map = irk_affine_of(body->module, attribute);
        return irk_affine_is_total(&map);
    }
    if (!read_integer(body, attribute, &number)) {
        return false;
    }
    switch (kind) {
    case IRK_IF_NONZERO:
        return number != 0;
    case IRK_IF_SIGNED_DIVISOR:
        return number != 0 && number != -1;
    case IRK_IF_POSITIVE:
        return number > 0;
    case IRK_IF_ONE:
        return number == 1;
    default:
        return true;
    }
}

static bool part_meets(irk_op op, irk_part part, irk_condition_kind kind) {
    irk_module *module = irk_op_module(op);
    if (part.kind == IRK_SLOT_PART) {
        return attribute_meets(op.body, irk_op_part_attribute(op, part), kind);
    }
    irk_span span = irk_op_part_span(op, part);
    for (uint32_t i = span.start; i < span.start + span.count; i++) {
        if (kind == IRK_IF_RANKED
                ? !irk_node_is_ranked(irk_type_node(module, irk_op_operand_type(op, i)))
                : !attribute_meets(op.body, irk_value_constant(irk_op_operand(op, i)), kind)) {
            return false;
        }
    }
    return true;
}

static bool names_dimension(irk_op op, const irk_part *parts) {
    int64_t dimension = 0;
    return irk_value_integer(irk_op_part_value(op, parts[0], 0), &dimension) && dimension >= 0 &&
           dimension < irk_type_rank(irk_op_module(op), irk_op_part_type(op, parts[1]));
}

/* A transfer checks the end of each dimension that it does not claim to stay inside. */
static bool checks_end(irk_op op, const irk_footprint *footprint, uint32_t dimension) {
    int64_t along = footprint->coverage == IRK_TRANSFER ? irk_transfer_dimension(op, dimension) : -1;
    return along >= 0 &&
           !irk_array_integer(irk_op_module(op), irk_op_attribute(op, "in_bounds"), (uint32_t)along);
}

static bool stays_in_bounds(irk_op op, const irk_access_fact *access) {
    irk_value whole = irk_op_part_value(op, access->memory, 0);
    const irk_node *type = irk_type_node(irk_op_module(op), irk_value_type(whole));
    bool is_inside = irk_node_is_ranked(type);
    for (uint32_t i = 0; is_inside && i < type->number_count; i++) {
        irk_extent extent = irk_footprint_extent(op, &access->footprint, whole, i);
        is_inside = checks_end(op, &access->footprint, i) ? irk_linear_is_at_least(extent.offset, 0)
                                                          : irk_extent_is_inside(&extent, whole, i);
    }
    return is_inside;
}

static bool all_stay_in_bounds(irk_op op) {
    const irk_op_facts *facts = irk_op_facts_of(op);
    for (uint32_t i = 0; i < facts->access_count; i++) {
        if (!stays_in_bounds(op, &facts->accesses[i])) {
            return false;
        }
    }
    return facts->access_count != 0;
}

static bool has_memref_operand(irk_op op) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        if (irk_value_is_memref(irk_op_operand(op, i))) {
            return true;
        }
    }
    return false;
}

static bool meets(irk_op op, const irk_condition *condition) {
    switch (condition->kind) {
    case IRK_IF_NEVER:
        return false;
    case IRK_IF_DIMENSION:
        return names_dimension(op, condition->parts);
    case IRK_IF_IN_BOUNDS:
        return all_stay_in_bounds(op);
    case IRK_IF_NO_MEMREFS:
        return !has_memref_operand(op);
    default:
        return part_meets(op, condition->parts[0], condition->kind);
    }
}

bool irk_op_is_speculatable_alone(irk_op op) {
    if (!irk_op_has_trait(op, IRK_TRAIT_CONDITIONALLY_SPECULATABLE)) {
        return irk_op_has_trait(op, IRK_TRAIT_SPECULATABLE | IRK_TRAIT_RECURSIVELY_SPECULATABLE);
    }
    const irk_op_facts *facts = irk_op_facts_of(op);
    for (uint32_t i = 0; i < facts->condition_count; i++) {
        if (!meets(op, &facts->conditions[i])) {
            return false;
        }
    }
    const irk_op_hooks *hooks = &irk_op_kind_of(op)->hooks;
    return hooks->is_speculatable ? hooks->is_speculatable(op) : facts->condition_count != 0;
}

bool irk_op_is_speculatable(irk_op op) {
    irk_traits recursive = IRK_TRAIT_RECURSIVELY_SPECULATABLE | IRK_TRAIT_CONDITIONALLY_SPECULATABLE;
    for (irk_op inner = op; inner.index; inner = irk_walk_next_through(inner, op, recursive)) {
        if (!irk_op_is_speculatable_alone(inner)) {
            return false;
        }
    }
    return op.index != 0;
}
