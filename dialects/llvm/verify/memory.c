/* Addresses, accesses and atomics. */
#include "dialects/llvm/verify/rules.h"

enum {
    INBOUNDS_FLAG_ALONE = 1,
};

static const char targets_in_memory[] = "spirv.,aarch64.svcount";

irk_status irk_llvm_verify_alloca(irk_op op) {
    IRK_REQUIRE(op,
                !irk_llvm_is_target_but(irk_op_module(op), irk_llvm_type_attribute(op, "elem_type"),
                                        targets_in_memory),
                "has a type that its target does not allow in memory");
    return IRK_OK;
}

/* The first index steps over whole elements, and each later one into a member. */
static irk_status require_path(irk_op op, irk_integers indices, const irk_node *type) {
    irk_module *module = irk_op_module(op);
    for (uint32_t i = 1; i < indices.count && !irk_llvm_hides_members(module, type); i++) {
        int64_t index = irk_integer_at(indices, i);
        int64_t count = irk_llvm_member_count(module, type);
        if (irk_node_is(type, "!llvm.struct")) {
            IRK_REQUIRE(op, index != INT32_MIN, "needs index #%u to be constant, since it is into a struct",
                        i);
            IRK_REQUIRE(op, index >= 0 && index < count,
                        "has the index %" PRId64 " into a struct of %" PRId64 " members", index, count);
        } else if (count < 0 && type->kind != IRK_TYPE_VECTOR) {
            return irk_verify_refuse(op, type->id, "needs an aggregate or a vector for index #%u", i);
        }
        type = count < 0 ? irk_node_child(module, type, 0) : irk_llvm_member(module, type, index);
    }
    return IRK_OK;
}

irk_status irk_llvm_verify_element_pointer(irk_op op) {
    irk_integers indices = irk_op_integers(op, "rawConstantIndices");
    uint32_t dynamic_count = 0;
    for (uint32_t i = 0; i < indices.count; i++) {
        dynamic_count += irk_integer_at(indices, i) == INT32_MIN;
    }
    IRK_CHECK(
        irk_require_count(op, "dynamic indices", irk_op_span(op, "dynamicIndices").count, dynamic_count));
    IRK_REQUIRE(op, irk_op_integer(op, "noWrapFlags", 0) != INBOUNDS_FLAG_ALONE,
                "cannot have 'inbounds_flag' but as a part of 'inbounds'");
    return irk_op_is_since(op, 18) ? require_path(op, indices, irk_llvm_type_attribute(op, "elem_type"))
                                   : IRK_OK;
}

static irk_status require_atomic_type(irk_op op, const irk_node *type) {
    bool is_number = type->kind == IRK_TYPE_INTEGER || irk_llvm_is_float(type);
    uint32_t width = irk_type_width(irk_op_module(op), (irk_type){type->id});
    bool fits = is_number ? irk_node_is_foreign(type) || (width >= 8 && irk_is_power_of_two(width))
                          : irk_llvm_is_pointer(type);
    return fits
               ? IRK_OK
               : irk_verify_refuse(op, type->id,
                                   "needs a pointer, or a number of 8, 16, 32... bits, for an atomic access");
}

static irk_status require_ordering(irk_op op, const char *name, const char *others) {
    IRK_REQUIRE(op, !irk_llvm_has_case(op, name, others), "cannot have '%.*s' as its '%s'",
                IRK_SPELL(irk_op_enum_case(op, name)), name);
    return IRK_OK;
}

static irk_status require_access(irk_op op, const irk_node *type, const char *other_orderings) {
    irk_module *module = irk_op_module(op);
    if (irk_llvm_is_target_but(module, type, targets_in_memory) ||
        (irk_node_is(type, "!llvm.struct") && irk_parameter_number(module, type, "opaque"))) {
        return irk_verify_refuse(op, type->id, "needs a type that has a size");
    }
    if (!irk_op_integer(op, "ordering", 0)) {
        IRK_REQUIRE(op, !irk_op_attribute(op, "syncscope").id, "may have a 'syncscope' only if it is atomic");
        return IRK_OK;
    }
    IRK_CHECK(require_atomic_type(op, type));
    IRK_CHECK(require_ordering(op, "ordering", other_orderings));
    IRK_REQUIRE(op, irk_op_attribute(op, "alignment").id, "needs an alignment to be atomic");
    return IRK_OK;
}

irk_status irk_llvm_verify_dereferenceable(irk_op op) {
    IRK_REQUIRE(op,
                !irk_op_attribute(op, "dereferenceable").id || irk_llvm_is_pointer(irk_result_shape(op).node),
                "needs a pointer as its result to be 'dereferenceable'");
    return IRK_OK;
}

irk_status irk_llvm_verify_load(irk_op op) {
    IRK_CHECK(irk_llvm_verify_dereferenceable(op));
    return require_access(op, irk_result_shape(op).node, "release,acq_rel");
}

irk_status irk_llvm_verify_store(irk_op op) {
    return require_access(op, irk_operand_shape(op, 0).node, "acquire,acq_rel");
}

irk_status irk_llvm_verify_atomic_update(irk_op op) {
    irk_shape value = irk_operand_shape(op, 1);
    const irk_node *element = irk_type_node(value.module, value.element);
    irk_string operation = irk_op_enum_case(op, "bin_op");
    if (irk_string_is(operation, "xchg")) {
        IRK_CHECK(require_atomic_type(op, value.node));
    } else if (irk_string_starts_with(operation, "f")) {
        bool is_fixed = irk_is_vector(value) && value.rank == 1 && !irk_count_scalable(value);
        IRK_REQUIRE(op, irk_llvm_is_float(is_fixed ? element : value.node),
                    "needs a float or a fixed vector of floats for '%.*s'", IRK_SPELL(operation));
    } else {
        uint32_t width = irk_type_width(value.module, value.type);
        IRK_REQUIRE(op,
                    irk_type_is_integer(value.module, value.type, width) && width >= 8 && width <= 64 &&
                        irk_is_power_of_two(width),
                    "needs i8, i16, i32 or i64 for '%.*s'", IRK_SPELL(operation));
    }
    return require_ordering(op, "ordering", "not_atomic,unordered");
}

irk_status irk_llvm_verify_compare_exchange(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_shape value = irk_operand_shape(op, 2);
    irk_shape result = irk_result_shape(op);
    bool is_plain = !irk_parameter_number(module, result.node, "identified") &&
                    !irk_parameter_number(module, result.node, "packed");
    IRK_CHECK(irk_require_of_shapes(op,
                                    is_plain && irk_llvm_is_pair(module, result.node, value.type,
                                                                 irk_integer_type(module, 1, IRK_SIGNLESS)),
                                    "needs a struct of its value and an i1 as its result", value, result));
    IRK_CHECK(require_atomic_type(op, value.node));
    IRK_CHECK(require_ordering(op, "success_ordering", "not_atomic,unordered"));
    return require_ordering(op, "failure_ordering", "not_atomic,unordered,release,acq_rel");
}

irk_status irk_llvm_verify_fence(irk_op op) {
    return require_ordering(op, "ordering", "not_atomic,unordered,monotonic");
}
