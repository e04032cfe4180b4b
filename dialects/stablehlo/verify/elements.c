#include "dialects/stablehlo/verify/elements.h"

enum {
    WIDEST_STORAGE = 32,
    /* Tuples may share their parts, so that a small file holds exponentially many. */
    MAX_CHECKED_PARTS = 1024,
};

static bool is_integer_width(uint32_t width) {
    return width >= 2 && width <= 64 && irk_is_power_of_two(width);
}

static irk_type type_parameter(irk_module *module, irk_type element, const char *name) {
    return (irk_type){irk_parameter_of(module, irk_type_node(module, element), name)->id};
}

static int64_t number_parameter(irk_module *module, irk_type element, const char *name) {
    return irk_parameter_number(module, irk_type_node(module, element), name);
}

static uint32_t quantized_class(irk_module *module, irk_type element) {
    const irk_node *node = irk_type_node(module, element);
    const irk_node *zero_points = irk_parameter_of(module, node, "zeroPoints");
    uint32_t width = irk_type_width(module, type_parameter(module, element, "storageType"));
    bool is_valid = is_integer_width(width) && width <= WIDEST_STORAGE &&
                    !irk_parameter_of(module, node, "blockScales")->id;
    for (uint32_t i = 0; i < IRK_MAX(zero_points->number_count, 1U); i++) {
        int64_t zero =
            zero_points->id ? zero_points->numbers[i] : number_parameter(module, element, "zeroPoint");
        is_valid &= zero >= number_parameter(module, element, "storageMin") &&
                    zero <= number_parameter(module, element, "storageMax");
    }
    uint32_t class =
        irk_parameter_of(module, node, "quantizedDimension")->id ? IRK_HLO_PER_AXIS : IRK_HLO_PER_TENSOR;
    return is_valid ? class : 0;
}

static uint32_t integer_class(const irk_node *node) {
    if (node->numbers[0] == 1) {
        return node->numbers[1] == IRK_SIGNLESS ? IRK_HLO_BOOLEAN : 0;
    }
    uint32_t class = node->numbers[1] == IRK_UNSIGNED ? IRK_HLO_UNSIGNED : IRK_HLO_SIGNED;
    return node->numbers[1] != IRK_SIGNED && is_integer_width((uint32_t)node->numbers[0]) ? class : 0;
}

uint32_t irk_hlo_class_of(irk_module *module, irk_type element) {
    const irk_node *node = irk_type_node(module, element);
    const irk_node *part = irk_node_child(module, node, 0);
    switch (node->kind) {
    case IRK_TYPE_INTEGER:
        return integer_class(node);
    case IRK_TYPE_INDEX:
        return IRK_HLO_INDEX;
    case IRK_TYPE_FLOAT:
        return node->numbers[0] < IRK_F80 || node->numbers[0] > IRK_TF32 ? IRK_HLO_FLOAT : 0;
    case IRK_TYPE_COMPLEX:
        return part->kind == IRK_TYPE_FLOAT && (part->numbers[0] == IRK_F32 || part->numbers[0] == IRK_F64)
                   ? IRK_HLO_COMPLEX
                   : 0;
    default:
        return irk_node_is(node, "!quant.uniform") ? quantized_class(module, element) : 0;
    }
}

static bool scales_fit(irk_shape shape) {
    int64_t dimension = irk_hlo_quantized_dimension(shape);
    const irk_node *scales =
        irk_parameter_of(shape.module, irk_type_node(shape.module, shape.element), "scales");
    return !shape.is_ranked ||
           (dimension >= 0 && dimension < shape.rank &&
            irk_may_be_equal(irk_size_at(shape, (uint32_t)dimension), scales->number_count));
}

static bool bounds_fit(irk_shape shape) {
    const irk_node *encoding = irk_node_child(shape.module, shape.node, 1);
    bool fits = !irk_node_is(encoding, "#stablehlo.bounds") ||
                irk_node_child(shape.module, encoding, 0)->number_count == shape.rank;
    for (uint32_t i = 0; i < shape.rank && fits; i++) {
        fits = irk_size_at(shape, i) == IRK_DYNAMIC || irk_hlo_bound_at(shape, i) == IRK_DYNAMIC;
    }
    return fits;
}

static const char *fault_of_shaped(irk_shape shape, uint32_t classes) {
    uint32_t class = irk_hlo_class_of(shape.module, shape.element);
    if (!(class & classes)) {
        return "cannot have elements of this type";
    }
    if (class == IRK_HLO_PER_AXIS && !scales_fit(shape)) {
        return "needs a scale for each index of the quantized dimension";
    }
    return bounds_fit(shape) ? NULL : "needs a bound for each dimension, and '?' for the static ones";
}

static irk_status refuse_type(irk_op op, const char *fault, irk_type type) {
    irk_buffer text = {.context = irk_op_context(op)};
    irk_spell_entry_up_to(irk_op_module(op), type.id, MAX_CHECKED_PARTS, &text);
    irk_status status = irk_op_error(op, IRK_INVALID, "%s: '%s'", fault, irk_buffer_text(&text));
    irk_buffer_free(&text);
    return status;
}

static irk_status require_tuple(irk_op op, const irk_node *tuple) {
    irk_module *module = irk_op_module(op);
    irk_entry parts[MAX_CHECKED_PARTS];
    uint32_t count = 0;
    parts[count++] = tuple->id;
    for (uint32_t at = 0; at < count; at++) {
        irk_shape part = irk_shape_of(module, (irk_type){parts[at]});
        bool is_tuple = part.node->kind == IRK_TYPE_TUPLE;
        for (uint32_t i = 0; is_tuple && i < part.node->child_count && count < MAX_CHECKED_PARTS; i++) {
            parts[count++] = part.node->children[i];
        }
        bool is_leaf = irk_node_is_shaped(part.node) && !irk_is_vector(part);
        const char *fault = is_leaf ? fault_of_shaped(part, IRK_HLO_ANY) : NULL;
        if (!is_leaf && !is_tuple && !irk_node_is(part.node, "!stablehlo.token")) {
            fault = "cannot have this type in a tuple";
        }
        IRK_CHECK(fault ? refuse_type(op, fault, part.type) : IRK_OK);
    }
    return IRK_OK;
}

static irk_status require_value(irk_op op, irk_shape shape, uint32_t classes) {
    if (shape.node->kind == IRK_TYPE_TUPLE) {
        return require_tuple(op, shape.node);
    }
    const char *fault = irk_node_is_shaped(shape.node) ? fault_of_shaped(shape, classes) : NULL;
    return fault ? refuse_type(op, fault, shape.type) : IRK_OK;
}

irk_status irk_hlo_require_elements(irk_op op, uint32_t classes) {
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        /* What the first operand holds is data, never a shape. */
        bool is_data = i == 0 && irk_op_operand_count(op) > 1;
        IRK_CHECK(require_value(op, irk_operand_shape(op, i),
                                is_data ? classes & ~(uint32_t)IRK_HLO_INDEX : classes));
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        IRK_CHECK(require_value(op, irk_hlo_result(op, i), classes & ~(uint32_t)IRK_HLO_INDEX));
    }
    return IRK_OK;
}

static bool share_parameter(irk_module *module, irk_type first, irk_type second, const char *name) {
    return type_parameter(module, first, name).id == type_parameter(module, second, name).id;
}

bool irk_hlo_elements_are_compatible(irk_module *module, irk_type first, irk_type second) {
    if (irk_type_equal(module, first, second)) {
        return true;
    }
    uint32_t class = irk_hlo_class_of(module, first);
    return (class & IRK_HLO_QUANTIZED) && class == irk_hlo_class_of(module, second) &&
           share_parameter(module, first, second, "storageType") &&
           share_parameter(module, first, second, "expressedType") &&
           share_parameter(module, first, second, "storageMin") &&
           share_parameter(module, first, second, "storageMax");
}

uint32_t irk_hlo_width(irk_shape shape) {
    irk_type stored =
        irk_hlo_is(shape, IRK_HLO_QUANTIZED) ? irk_hlo_storage_type(shape) : irk_hlo_real_type(shape);
    return irk_type_width(shape.module, stored) * (irk_hlo_is(shape, IRK_HLO_COMPLEX) ? 2 : 1);
}

bool irk_hlo_is_promotable(irk_module *module, irk_type from, irk_type to) {
    irk_shape source = irk_shape_of(module, from);
    irk_shape target = irk_shape_of(module, to);
    return source.node->kind == target.node->kind &&
           irk_hlo_expressed_type(source).id == irk_hlo_expressed_type(target).id &&
           (source.node->kind == IRK_TYPE_FLOAT || irk_hlo_width(source) <= irk_hlo_width(target));
}

irk_type irk_hlo_real_type(irk_shape shape) {
    return irk_type_element(shape.module, shape.element);
}

irk_type irk_hlo_storage_type(irk_shape shape) {
    return type_parameter(shape.module, shape.element, "storageType");
}

irk_type irk_hlo_expressed_type(irk_shape shape) {
    return type_parameter(shape.module, shape.element, "expressedType");
}

int64_t irk_hlo_quantized_dimension(irk_shape shape) {
    return number_parameter(shape.module, shape.element, "quantizedDimension");
}

bool irk_hlo_is_stored_signed(irk_shape shape) {
    return (uint64_t)number_parameter(shape.module, shape.element, "flags") & 1U;
}

bool irk_hlo_has_zero_points(irk_shape shape) {
    const irk_node *list =
        irk_parameter_of(shape.module, irk_type_node(shape.module, shape.element), "zeroPoints");
    int64_t bits = number_parameter(shape.module, shape.element, "zeroPoint");
    for (uint32_t i = 0; i < list->number_count; i++) {
        bits |= list->numbers[i];
    }
    return bits != 0;
}

static bool share_list(irk_shape first, irk_shape second, const char *name, bool spreads) {
    const irk_node *from = irk_parameter_of(first.module, irk_type_node(first.module, first.element), name);
    const irk_node *to = irk_parameter_of(first.module, irk_type_node(first.module, second.element), name);
    for (uint32_t i = 0; i < to->number_count && (spreads ? 0 : i) < from->number_count; i++) {
        if (to->numbers[i] != from->numbers[spreads ? 0 : i]) {
            return false;
        }
    }
    return true;
}

irk_status irk_hlo_require_same_scales(irk_op op, irk_shape first, irk_shape second, bool spreads) {
    bool are_same = !irk_hlo_is(first, IRK_HLO_PER_TENSOR) || !irk_hlo_is(second, IRK_HLO_PER_TENSOR) ||
                    first.element.id == second.element.id;
    are_same &=
        share_list(first, second, "scales", spreads) && share_list(first, second, "zeroPoints", spreads);
    return irk_require_of_shapes(op, are_same, "must keep the scales and zero points", first, second);
}
