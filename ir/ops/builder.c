#include "ir/ops/builder.h"

#include "ir/ops/width.h"

irk_builder irk_builder_before(irk_op op) {
    return (irk_builder){irk_before(op), irk_op_location(op)};
}

irk_builder irk_builder_after(irk_op op) {
    return (irk_builder){irk_after(op), irk_op_location(op)};
}

irk_op irk_build(const irk_builder *builder, const char *name, irk_op_parts parts) {
    parts.kind = builder->position.block.body
                     ? irk_module_op_kind(irk_builder_module(builder), irk_string_of(name))
                     : NULL;
    parts.location = parts.location.id ? parts.location : builder->location;
    return irk_op_create(builder->position, &parts);
}

irk_value irk_build_value(const irk_builder *builder, const char *name, irk_op_parts parts) {
    return irk_op_result(irk_build(builder, name, parts), 0);
}

irk_value irk_build_binary(const irk_builder *builder, const char *name, irk_value left, irk_value right) {
    irk_type type = irk_value_type(left);
    return irk_build_value(builder, name, (irk_op_parts){IRK_OPERANDS(left, right), IRK_RESULTS(type)});
}

irk_attribute irk_value_constant(irk_value value) {
    irk_op op = irk_value_defining_op(value);
    return irk_op_has_trait(op, IRK_TRAIT_CONSTANT) ? irk_op_attribute(op, "value") : (irk_attribute){0};
}

bool irk_value_integer(irk_value value, int64_t *integer) {
    irk_module *module = value.body->module;
    irk_attribute constant = irk_value_constant(value);
    if (irk_attribute_kind(module, constant) != IRK_ATTRIBUTE_INTEGER ||
        irk_type_width(module, irk_attribute_type(module, constant)) > 64) {
        return false;
    }
    *integer = irk_attribute_integer(module, constant);
    if (irk_type_kind(module, irk_value_type(value)) == IRK_TYPE_INDEX) {
        *integer = irk_extend_sign((uint64_t)*integer, irk_index_width(value.body));
    }
    return true;
}
