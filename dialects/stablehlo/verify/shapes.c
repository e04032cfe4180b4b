#include "dialects/stablehlo/verify/shapes.h"

#include "dialects/stablehlo/verify/elements.h"
#include "ir/ops/properties.h"

static bool is_checkable_type(irk_shape shape) {
    const irk_node *element = irk_type_node(shape.module, shape.element);
    bool is_unread =
        irk_node_is_text(element) && irk_string_is(irk_node_dialect(shape.module, element), "quant");
    return shape.rank <= IRK_MAX_CHECKED_RANK && !(shape.node->holds & IRK_HOLDS_OPAQUE) && !is_unread;
}

bool irk_hlo_is_checkable(irk_op op) {
    const irk_node *slots = irk_op_properties(op);
    bool is_checkable = true;
    for (uint32_t i = 0; i < slots->child_count; i++) {
        const irk_node *value = irk_node_child(irk_op_module(op), slots, i);
        is_checkable &= !irk_node_is_text(value) && !irk_node_is_opaque(value);
    }
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        is_checkable &= is_checkable_type(irk_operand_shape(op, i));
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        is_checkable &= is_checkable_type(irk_hlo_result(op, i));
    }
    return is_checkable;
}

irk_shape irk_hlo_result(irk_op op, uint32_t position) {
    return irk_shape_of(irk_op_module(op), irk_op_result_type(op, position));
}

irk_shape irk_hlo_argument(irk_block block, uint32_t position) {
    return irk_shape_of(block.body->module, irk_value_type(irk_block_argument(block, position)));
}

int64_t irk_hlo_bound_at(irk_shape shape, uint32_t dimension) {
    const irk_node *encoding = irk_node_child(shape.module, shape.node, 1);
    const irk_node *bounds = irk_node_child(shape.module, encoding, 0);
    return irk_node_is(encoding, "#stablehlo.bounds") && dimension < bounds->number_count
               ? bounds->numbers[dimension]
               : IRK_DYNAMIC;
}

irk_hlo_list irk_hlo_list_of(irk_module *module, irk_attribute attribute, const char *name) {
    const irk_node *node = irk_attribute_node(module, attribute);
    irk_hlo_list list = {module, node, 0, name};
    if (node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS) {
        list.count = (uint64_t)irk_type_element_count(module, irk_node_type(node, 0));
    } else {
        list.count = node->kind == IRK_LIST ? node->number_count : irk_attribute_count(module, attribute);
    }
    return list;
}

irk_hlo_list irk_hlo_slot(irk_op op, const char *name) {
    return irk_hlo_list_of(irk_op_module(op), irk_op_attribute(op, name), name);
}

irk_hlo_list irk_hlo_field(irk_op op, const char *slot, const char *name) {
    irk_module *module = irk_op_module(op);
    const irk_node *list =
        irk_parameter_of(module, irk_attribute_node(module, irk_op_attribute(op, slot)), name);
    return irk_hlo_list_of(module, (irk_attribute){list->id}, name);
}

int64_t irk_hlo_field_number(irk_op op, const char *slot, const char *name) {
    irk_module *module = irk_op_module(op);
    return irk_parameter_number(module, irk_attribute_node(module, irk_op_attribute(op, slot)), name);
}

bool irk_hlo_constant(irk_op op, uint32_t operand, irk_hlo_list *list) {
    irk_module *module = irk_op_module(op);
    irk_op source = irk_value_defining_op(irk_op_operand(op, operand));
    irk_attribute value =
        irk_op_has_trait(source, IRK_TRAIT_CONSTANT) ? irk_op_attribute(source, "value") : (irk_attribute){0};
    *list = irk_hlo_list_of(module, value, "the constant");
    return list->node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS &&
           irk_type_equal(module, irk_node_type(list->node, 0), irk_op_operand_type(op, operand));
}

static int64_t dense_integer(irk_hlo_list list, uint64_t position) {
    irk_type element = irk_type_element(list.module, irk_node_type(list.node, 0));
    const irk_node *type = irk_type_node(list.module, element);
    uint32_t width = irk_type_width(list.module, element);
    uint64_t bits = 0;
    if (!width || width > 64) {
        return 0;
    }
    irk_dense_element(list.module, list.node, position, &bits);
    bool is_unsigned = type->kind == IRK_TYPE_INTEGER && type->numbers[1] == IRK_UNSIGNED;
    uint64_t sign = is_unsigned ? 0 : 1ULL << (width - 1);
    return (int64_t)(((bits & (UINT64_MAX >> (64 - width))) ^ sign) - sign);
}

int64_t irk_hlo_at(irk_hlo_list list, uint64_t position) {
    if (position >= list.count) {
        return 0;
    }
    if (list.node->kind == IRK_ATTRIBUTE_DENSE_ELEMENTS) {
        return dense_integer(list, position);
    }
    return list.node->kind == IRK_LIST
               ? list.node->numbers[position]
               : irk_array_integer(list.module, (irk_attribute){list.node->id}, (uint32_t)position);
}

int64_t irk_hlo_number(irk_op op, const char *slot) {
    return irk_attribute_integer(irk_op_module(op), irk_op_attribute(op, slot));
}

irk_status irk_hlo_take_dimensions(irk_op op, irk_hlo_list list, uint32_t rank, irk_hlo_dimensions *set) {
    for (uint64_t i = 0; i < list.count; i++) {
        int64_t dimension = irk_hlo_at(list, i);
        IRK_REQUIRE(op, dimension >= 0 && dimension < IRK_MIN(rank, IRK_MAX_CHECKED_RANK),
                    "has %" PRId64 " in '%s', which is no dimension of rank %u", dimension, list.name, rank);
        IRK_REQUIRE(op, !irk_hlo_holds(*set, dimension),
                    "names the dimension %" PRId64 " a second time in '%s'", dimension, list.name);
        *set |= 1ULL << (uint64_t)dimension;
    }
    return IRK_OK;
}

irk_status irk_hlo_require_dimensions(irk_op op, irk_hlo_list list, uint32_t rank) {
    irk_hlo_dimensions set = 0;
    return irk_hlo_take_dimensions(op, list, rank, &set);
}

irk_status irk_hlo_require_sorted(irk_op op, irk_hlo_list list) {
    for (uint64_t i = 1; i < list.count; i++) {
        IRK_REQUIRE(op, irk_hlo_at(list, i - 1) <= irk_hlo_at(list, i), "needs '%s' to be sorted", list.name);
    }
    return IRK_OK;
}

irk_status irk_hlo_require_length(irk_op op, irk_hlo_list list, uint64_t length) {
    IRK_REQUIRE(op, list.count == length, "has %" PRIu64 " entries in '%s' instead of %" PRIu64, list.count,
                list.name, length);
    return IRK_OK;
}

irk_status irk_hlo_require_dimension(irk_op op, const char *slot, irk_shape shape) {
    int64_t dimension = irk_hlo_number(op, slot);
    IRK_REQUIRE(op, dimension >= 0 && dimension < shape.rank,
                "has %" PRId64 " as '%s', which is no dimension of rank %u", dimension, slot, shape.rank);
    return IRK_OK;
}

irk_status irk_hlo_require_size(irk_op op, const char *what, int64_t found, int64_t expected) {
    IRK_REQUIRE(op, irk_may_be_equal(found, expected),
                "has the wrong size of %s: %" PRId64 " instead of %" PRId64, what, found, expected);
    return IRK_OK;
}

static irk_status refuse_pair(irk_op op, const char *what, const char *how, irk_shape first,
                              irk_shape second) {
    irk_buffer cause = {.context = irk_op_context(op)};
    irk_buffer_format(&cause, "has %s %s", what, how);
    irk_status status = irk_require_of_shapes(op, false, irk_buffer_text(&cause), first, second);
    irk_buffer_free(&cause);
    return status;
}

irk_status irk_hlo_require_sizes(irk_op op, const char *what, irk_shape first, irk_shape second) {
    return irk_compatible_sizes(first, second) ? IRK_OK
                                               : refuse_pair(op, what, "of different shapes", first, second);
}

static bool is_within(int64_t size, int64_t bound) {
    return bound == IRK_DYNAMIC || size <= bound;
}

bool irk_hlo_are_compatible(irk_shape first, irk_shape second) {
    bool fits = irk_node_is_shaped(first.node) == irk_node_is_shaped(second.node) &&
                irk_compatible_sizes(first, second) &&
                irk_hlo_elements_are_compatible(first.module, first.element, second.element);
    for (uint32_t i = 0; i < IRK_MIN(first.rank, second.rank) && fits; i++) {
        fits = is_within(irk_size_at(first, i), irk_hlo_bound_at(second, i)) &&
               is_within(irk_size_at(second, i), irk_hlo_bound_at(first, i));
    }
    return fits;
}

irk_status irk_hlo_require_compatible(irk_op op, const char *what, irk_shape first, irk_shape second) {
    return irk_hlo_are_compatible(first, second)
               ? IRK_OK
               : refuse_pair(op, what, "of incompatible types", first, second);
}

void irk_hlo_expect_bounded(irk_hlo_expected *expected, int64_t size, int64_t bound) {
    if (expected->rank < IRK_MAX_CHECKED_RANK) {
        expected->sizes[expected->rank] = size;
        expected->bounds[expected->rank] = bound;
    }
    expected->rank++;
}

void irk_hlo_expect_size(irk_hlo_expected *expected, int64_t size) {
    irk_hlo_expect_bounded(expected, size, IRK_DYNAMIC);
}

void irk_hlo_expect_dimension(irk_hlo_expected *expected, irk_shape shape, uint32_t dimension) {
    irk_hlo_expect_bounded(expected, irk_size_at(shape, dimension), irk_hlo_bound_at(shape, dimension));
}

void irk_hlo_expect_others(irk_hlo_expected *expected, irk_shape shape, irk_hlo_dimensions left_out) {
    for (uint32_t i = 0; i < shape.rank; i++) {
        if (!irk_hlo_holds(left_out, i)) {
            irk_hlo_expect_dimension(expected, shape, i);
        }
    }
}

static irk_status require_element(irk_op op, irk_shape result, irk_type element) {
    return !element.id || irk_hlo_elements_are_compatible(result.module, result.element, element)
               ? IRK_OK
               : irk_require_type(op, "result elements", result.element, element);
}

irk_status irk_hlo_require_result(irk_op op, uint32_t position, const irk_hlo_expected *expected,
                                  irk_type element) {
    irk_shape result = irk_hlo_result(op, position);
    IRK_REQUIRE(op, !result.is_ranked || result.rank == expected->rank,
                "has the rank %u in result #%u instead of %u", result.rank, position, expected->rank);
    for (uint32_t i = 0; i < result.rank; i++) {
        int64_t size = irk_size_at(result, i);
        IRK_REQUIRE(op, irk_may_be_equal(size, expected->sizes[i]),
                    "has the size %" PRId64 " in dimension %u of result #%u instead of %" PRId64, size, i,
                    position, expected->sizes[i]);
        IRK_REQUIRE(op,
                    is_within(size, expected->bounds[i]) &&
                        is_within(expected->sizes[i], irk_hlo_bound_at(result, i)),
                    "has a size above its bound in dimension %u of result #%u", i, position);
    }
    return require_element(op, result, element);
}

irk_status irk_hlo_require_result_like(irk_op op, uint32_t position, irk_shape model, irk_type element) {
    irk_hlo_expected expected = {0};
    irk_hlo_expect_others(&expected, model, 0);
    return model.is_ranked ? irk_hlo_require_result(op, position, &expected, element)
                           : require_element(op, irk_hlo_result(op, position), element);
}
