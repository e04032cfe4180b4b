/* What takes the place of a value that was cut. */
#include "fuzz/reduce/cuts.h"
#include "ir/entries/attribute.h"

#define CAST "builtin.unrealized_conversion_cast"

bool irk_is_cast_of_nothing(irk_op op) {
    return irk_op_is(op, CAST) && !irk_op_operand_count(op) && irk_op_result_count(op) == 1;
}

/* The farthest value is the least likely to be cut next. */
irk_value irk_find_stand_in(irk_type type, irk_op anchor) {
    irk_nearby_values values;
    irk_find_nearby_values(anchor, type, &values);
    return values.count ? values.items[values.count - 1] : (irk_value){0};
}

static irk_attribute zeros(irk_module *module, irk_type type) {
    static const char zero[4 * sizeof(double)];
    size_t size = irk_element_size(module, irk_type_element(module, type));
    return size && size <= sizeof zero && irk_type_element_count(module, type) >= 0
               ? irk_dense_elements_attribute(module, type, (irk_string){zero, size})
               : (irk_attribute){0};
}

/* An integer is 1, which will also do as a divisor, a step and a size. */
static irk_attribute arith_value(irk_module *module, irk_type type) {
    const irk_node *element = irk_type_node(module, irk_type_element(module, type));
    if (element->kind == IRK_TYPE_INTEGER && element->numbers[1] != IRK_SIGNLESS) {
        return (irk_attribute){0};
    }
    switch (irk_type_kind(module, type)) {
    case IRK_TYPE_INTEGER:
    case IRK_TYPE_INDEX:
        return irk_integer_attribute(module, type, 1);
    case IRK_TYPE_FLOAT:
        return irk_bits_attribute(module, type, &(uint64_t){0}, 1);
    case IRK_TYPE_VECTOR:
    case IRK_TYPE_TENSOR:
        return zeros(module, type);
    default:
        return (irk_attribute){0};
    }
}

static irk_value build_constant(irk_op anchor, const char *name, irk_type type, irk_attribute value) {
    irk_builder builder = {irk_before(anchor), irk_unknown_location(irk_op_module(anchor))};
    return value.id
               ? irk_build_value(&builder, name,
                                 (irk_op_parts){IRK_RESULTS(type), IRK_ATTRIBUTES(IRK_NAMED("value", value))})
               : (irk_value){0};
}

/* The tool under test may know no dialect but those of the program, so the constant is of the anchor's if
 * that has its own. Nothing says that a tool for unknown ops has arith. */
irk_value irk_make_constant(irk_type type, irk_op anchor) {
    irk_module *module = irk_op_module(anchor);
    const irk_op_kind *kind = irk_op_kind_of(anchor);
    irk_builder builder = {irk_before(anchor), irk_unknown_location(module)};
    irk_entry_kind type_kind = irk_type_kind(module, type);
    if ((module->stored_form || irk_string_is(kind->dialect, "stablehlo")) && type_kind == IRK_TYPE_TENSOR) {
        return build_constant(anchor, "stablehlo.constant", type, zeros(module, type));
    }
    if (irk_string_is(kind->dialect, "spirv")) {
        return irk_build_value(&builder, "spirv.Undef", (irk_op_parts){IRK_RESULTS(type)});
    }
    if (irk_string_is(irk_node_dialect(module, irk_type_node(module, type)), "llvm")) {
        return irk_build_value(&builder, "llvm.mlir.undef", (irk_op_parts){IRK_RESULTS(type)});
    }
    if (irk_string_is(kind->dialect, "llvm") && type_kind != IRK_TYPE_INDEX && type_kind != IRK_TYPE_TENSOR) {
        return build_constant(anchor, "llvm.mlir.constant", type, arith_value(module, type));
    }
    irk_op parent = irk_op_parent(anchor);
    bool is_known = kind->definition ||
                    (irk_op_kind_of(parent)->definition && !irk_op_has_trait(parent, IRK_TRAIT_SYMBOL_TABLE));
    if (!is_known || irk_string_is(kind->dialect, "vhlo")) {
        return (irk_value){0};
    }
    if (type_kind == IRK_TYPE_COMPLEX) {
        irk_attribute part = arith_value(module, irk_type_element(module, type));
        return build_constant(anchor, "complex.constant", type,
                              irk_array_attribute(module, (irk_attribute[]){part, part}, 2));
    }
    return build_constant(anchor, "arith.constant", type, arith_value(module, type));
}

irk_value irk_stand_in(irk_type type, irk_op anchor) {
    irk_value value = irk_find_stand_in(type, anchor);
    value = value.index ? value : irk_make_constant(type, anchor);
    irk_builder builder = {irk_before(anchor), irk_unknown_location(irk_op_module(anchor))};
    return value.index ? value : irk_build_value(&builder, CAST, (irk_op_parts){IRK_RESULTS(type)});
}

void irk_replace_with_stand_in(irk_value value, irk_op anchor) {
    if (irk_value_is_used(value)) {
        irk_value_replace_uses(value, irk_stand_in(irk_value_type(value), anchor));
    }
}
