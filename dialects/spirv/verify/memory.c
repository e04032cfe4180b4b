/* Variables, pointers and accesses. */
#include "dialects/spirv/verify/rules.h"

enum {
    /* Acquire, Release, AcquireRelease and SequentiallyConsistent. */
    ORDERING_BITS = 0x1E,
};

irk_status irk_spirv_verify_semantics(irk_op op) {
    irk_attribute attribute =
        irk_op_attribute(op, irk_op_operand_count(op) ? "semantics" : "memory_semantics");
    uint64_t bits = 0;
    irk_attribute_enum(irk_op_module(op), attribute, &bits);
    IRK_REQUIRE(op, __builtin_popcountll(bits & ORDERING_BITS) <= 1,
                "may have only one ordering in its semantics");
    return IRK_OK;
}

static irk_status require_alignment(irk_op op, const char *access, const char *alignment) {
    IRK_REQUIRE(op,
                irk_attribute_has_flag(irk_op_module(op), irk_op_attribute(op, access), "Aligned") ==
                    (irk_op_attribute(op, alignment).id != 0),
                "needs '%s' exactly if its '%s' is 'Aligned'", alignment, access);
    return IRK_OK;
}

static irk_type pointee_of(irk_op op, uint32_t operand) {
    return irk_spirv_pointee(irk_op_module(op), irk_op_operand_type(op, operand));
}

irk_status irk_spirv_verify_access(irk_op op) {
    IRK_CHECK(irk_require_type(op, "value", irk_named_shape(op, "value").type, pointee_of(op, 0)));
    return require_alignment(op, "memory_access", "alignment");
}

/* The pointer leads to one of the value's components. */
irk_status irk_spirv_verify_block_access(irk_op op) {
    return irk_require_type(op, "value", irk_named_shape(op, "value").element, pointee_of(op, 0));
}

irk_status irk_spirv_verify_copy(irk_op op) {
    IRK_CHECK(irk_require_type(op, "source", pointee_of(op, 1), pointee_of(op, 0)));
    IRK_CHECK(require_alignment(op, "memory_access", "alignment"));
    return require_alignment(op, "source_memory_access", "source_alignment");
}

irk_string irk_spirv_storage_class(irk_module *module, const irk_node *pointer) {
    uint32_t position = irk_parameter_find(pointer->definition, IRK_LITERAL("storageClass"));
    const irk_enum_case *found =
        position == IRK_NO_PARAMETER
            ? NULL
            : irk_enum_case_valued(pointer->definition->parameters[position].enumeration,
                                   (uint64_t)irk_number_at(module, pointer, position));
    return found ? found->name : IRK_LITERAL("");
}

static irk_string storage_class_of(irk_shape pointer) {
    return irk_spirv_storage_class(pointer.module, pointer.node);
}

irk_status irk_spirv_verify_access_chain(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_shape base = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    irk_span indices = irk_op_span(op, "indices");
    irk_type type = pointee_of(op, 0);
    for (uint32_t i = indices.start; i < indices.start + indices.count; i++) {
        int64_t index = 0;
        if (irk_node_is(irk_type_node(module, type), "!spirv.struct")) {
            IRK_REQUIRE(op, irk_spirv_constant_integer(irk_op_operand(op, i), &index),
                        "needs operand #%u to be a 'spirv.Constant', since it is an index into a struct", i);
        }
        IRK_CHECK(irk_spirv_require_step(op, &type, index));
    }
    IRK_CHECK(irk_require_of_shapes(op, irk_string_equal(storage_class_of(base), storage_class_of(result)),
                                    "needs one storage class", base, result));
    return irk_require_type(op, "pointee", irk_spirv_pointee(module, result.type), type);
}

irk_status irk_spirv_verify_variable(irk_op op) {
    IRK_REQUIRE(op,
                irk_spirv_has_case(op, "storage_class", "Function") &&
                    irk_string_is(storage_class_of(irk_result_shape(op)), "Function"),
                "needs the storage class 'Function'");
    IRK_REQUIRE(op,
                !irk_op_operand_count(op) ||
                    irk_name_list_has("spirv.Constant,spirv.mlir.referenceof,spirv.mlir.addressof",
                                      irk_op_name(irk_value_defining_op(irk_op_operand(op, 0)))),
                "needs a constant or a global variable as its initializer");
    return IRK_OK;
}

irk_status irk_spirv_verify_generic_cast(irk_op op) {
    bool is_to_generic = irk_op_is(op, "spirv.PtrCastToGeneric");
    irk_shape generic = is_to_generic ? irk_result_shape(op) : irk_operand_shape(op, 0);
    irk_shape special = is_to_generic ? irk_operand_shape(op, 0) : irk_result_shape(op);
    IRK_CHECK(irk_require_of_shapes(
        op,
        irk_string_is(storage_class_of(generic), "Generic") &&
            irk_name_list_has("Workgroup,CrossWorkgroup,Function", storage_class_of(special)),
        "casts between Generic and Workgroup, CrossWorkgroup or Function", generic, special));
    return irk_require_type(op, "pointee", irk_spirv_pointee(generic.module, irk_op_result_type(op, 0)),
                            pointee_of(op, 0));
}
