/* The rules of casts, aggregates and vectors, and the table of all; verify/ has the others. */
#include "dialects/common/branch_rules.h"
#include "dialects/llvm/verify/rules.h"
#include "ir/entries/parameters.h"

enum {
    MOST_VECTOR_BITS = 1 << 17,
};

static irk_status verify_weights(irk_op op) {
    return irk_op_is_since(op, 21) ? irk_verify_branch_weights(op) : IRK_OK;
}

static irk_status verify_indirect_branch(irk_op op) {
    return irk_require_branches(op, "succOperands", "indbr_operand_segments", 0);
}

static irk_status verify_bitcast(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    const irk_node *from = irk_type_node(module, source.element);
    const irk_node *to = irk_type_node(module, result.element);
    if (!irk_op_is_since(op, 17) || irk_llvm_hides_members(module, from) ||
        irk_llvm_hides_members(module, to) || (!irk_llvm_is_pointer(from) && !irk_llvm_is_pointer(to))) {
        return IRK_OK;
    }
    IRK_CHECK(irk_require_of_shapes(
        op,
        irk_llvm_is_pointer(from) == irk_llvm_is_pointer(to) &&
            irk_is_vector(source) == irk_is_vector(result),
        "casts a pointer only to a pointer, and a vector of them to such a vector", source, result));
    return irk_require_of_shapes(op,
                                 irk_llvm_address_space(module, from) == irk_llvm_address_space(module, to),
                                 "needs one address space", source, result);
}

static irk_status require_one_length(irk_op op, irk_shape first, irk_shape second) {
    if (irk_node_is(first.node, "!llvm.vec") || irk_node_is(second.node, "!llvm.vec")) {
        return IRK_OK; /* The vector of pointers of releases up to 20 has no builtin shape. */
    }
    return irk_require_of_shapes(op, first.rank == second.rank && irk_same_dimension(first, 0, second, 0),
                                 "needs one shape", first, second);
}

static irk_status verify_extension(irk_op op) {
    irk_shape source = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    if (!irk_op_is_since(op, 19)) {
        return IRK_OK;
    }
    IRK_CHECK(require_one_length(op, source, result));
    return irk_require_of_shapes(
        op, irk_type_width(source.module, source.element) < irk_type_width(source.module, result.element),
        "needs a wider result", source, result);
}

static bool have_one_name(irk_module *module, const irk_node *first, const irk_node *second) {
    irk_string name = irk_parameter_string(module, first, "name");
    return irk_node_is(first, "!llvm.struct") && name.size &&
           irk_string_equal(name, irk_parameter_string(module, second, "name"));
}

static irk_status require_member(irk_op op, const char *what, irk_type found) {
    irk_module *module = irk_op_module(op);
    irk_integers position = irk_op_integers(op, "position");
    const irk_node *type = irk_operand_shape(op, 0).node;
    for (uint32_t i = 0; i < position.count && !irk_llvm_hides_members(module, type); i++) {
        int64_t index = irk_integer_at(position, i);
        if (index < 0 || index >= irk_llvm_member_count(module, type)) {
            return irk_verify_refuse(op, type->id, "needs an aggregate that has a member #%" PRId64, index);
        }
        type = irk_llvm_member(module, type, index);
    }
    /* A struct inside itself is only named, so a member that leads back to one has two spellings. Typed
     * pointers make that common. */
    bool may_differ = irk_llvm_hides_members(module, type) ||
                      have_one_name(module, type, irk_type_node(module, found)) ||
                      ((type->holds & IRK_HOLDS_FOREIGN) && !irk_op_is_since(op, 18));
    return may_differ ? IRK_OK : irk_require_type(op, what, found, (irk_type){type->id});
}

static irk_status verify_extract_value(irk_op op) {
    return require_member(op, "result", irk_op_result_type(op, 0));
}

static irk_status verify_insert_value(irk_op op) {
    return require_member(op, "value", irk_op_operand_type(op, 1));
}

static irk_status verify_shuffle(irk_op op) {
    irk_integers mask = irk_op_integers(op, "mask");
    for (uint32_t i = 0; i < mask.count && irk_count_scalable(irk_operand_shape(op, 0)); i++) {
        IRK_REQUIRE(op, !irk_integer_at(mask, i), "needs a mask of zeros for scalable vectors");
    }
    return IRK_OK;
}

static irk_status require_subvector(irk_op op, irk_shape part, irk_shape whole) {
    irk_shape vectors[] = {part, whole};
    for (size_t i = 0; i < IRK_COUNT_OF(vectors); i++) {
        uint32_t width = irk_type_width(part.module, vectors[i].element);
        IRK_REQUIRE(op, !width || irk_size_at(vectors[i], 0) <= MOST_VECTOR_BITS / width,
                    "needs vectors of at most %d bits", MOST_VECTOR_BITS);
    }
    return irk_require_of_shapes(op, irk_count_scalable(part) <= irk_count_scalable(whole),
                                 "cannot have a scalable part of a fixed vector", part, whole);
}

static irk_status verify_vector_extract(irk_op op) {
    return require_subvector(op, irk_result_shape(op), irk_operand_shape(op, 0));
}

static irk_status verify_vector_insert(irk_op op) {
    return require_subvector(op, irk_named_shape(op, "srcvec"), irk_named_shape(op, "dstvec"));
}

static irk_status verify_interleave(irk_op op) {
    irk_shape half = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(irk_require_same_element(op, half, result));
    return irk_require_of_shapes(op,
                                 irk_size_at(result, 0) == irk_size_product(irk_size_at(half, 0), 2) &&
                                     irk_count_scalable(half) == irk_count_scalable(result),
                                 "needs a result of twice the length", half, result);
}

static irk_status verify_gather(irk_op op) {
    return irk_op_is_since(op, 17) ? require_one_length(op, irk_operand_shape(op, 0), irk_result_shape(op))
                                   : IRK_OK;
}

static irk_status verify_scatter(irk_op op) {
    return irk_op_is_since(op, 17)
               ? require_one_length(op, irk_operand_shape(op, 0), irk_operand_shape(op, 1))
               : IRK_OK;
}

static irk_status verify_sincos(irk_op op) {
    irk_shape value = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    return irk_require_of_shapes(op, irk_llvm_is_pair(value.module, result.node, value.type, value.type),
                                 "needs a struct of two of its operand as its result", value, result);
}

static irk_status verify_inline_assembly(irk_op op) {
    IRK_REQUIRE(op, !irk_llvm_has_case(op, "tail_call_kind", "musttail"), "cannot be 'musttail'");
    return IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"alloca", .verify_signature = irk_llvm_verify_alloca},
    {"atomicrmw", .verify_signature = irk_llvm_verify_atomic_update},
    {"bitcast", .verify_signature = verify_bitcast},
    {"blockaddress", .verify_symbol_uses = irk_llvm_verify_block_address},
    {"br", .verify = irk_verify_branch},
    {"call", .verify_signature = irk_llvm_verify_call, .verify_symbol_uses = irk_llvm_verify_callee},
    {"call_intrinsic", .verify_signature = irk_llvm_verify_call_intrinsic},
    {"cmpxchg", .verify_signature = irk_llvm_verify_compare_exchange},
    {"comdat", .verify_regions = irk_llvm_verify_comdat},
    {"cond_br", .verify_signature = verify_weights, .verify = irk_verify_conditional_branch},
    {"dso_local_equivalent", .verify_symbol_uses = irk_llvm_verify_local_equivalent},
    {"extractvalue", .verify_signature = verify_extract_value},
    {"fence", .verify_signature = irk_llvm_verify_fence},
    {"func", .verify = irk_llvm_verify_function, .verify_regions = irk_llvm_verify_function_body,
     .verify_symbol_uses = irk_llvm_verify_comdat_use},
    {"getelementptr", .verify_signature = irk_llvm_verify_element_pointer},
    {"indirectbr", .verify = verify_indirect_branch},
    {"inline_asm", .verify_signature = verify_inline_assembly},
    {"insertvalue", .verify_signature = verify_insert_value},
    {"intr.assume", .verify_signature = irk_llvm_verify_bundles},
    {"intr.masked.gather", .verify_signature = verify_gather},
    {"intr.masked.scatter", .verify_signature = verify_scatter},
    {"intr.sincos", .verify_signature = verify_sincos},
    {"intr.vector.extract", .verify_signature = verify_vector_extract},
    {"intr.vector.insert", .verify_signature = verify_vector_insert},
    {"intr.vector.interleave2", .verify_signature = verify_interleave},
    {"inttoptr", .verify_signature = irk_llvm_verify_dereferenceable},
    {"invoke", .verify = irk_llvm_verify_invoke},
    {"landingpad", .verify = irk_llvm_verify_landing_pad},
    {"linker_options", .verify = irk_llvm_verify_module_level},
    {"load", .verify_signature = irk_llvm_verify_load},
    {"mlir.addressof", .verify_symbol_uses = irk_llvm_verify_address},
    {"mlir.alias", .verify = irk_llvm_verify_alias, .verify_regions = irk_llvm_verify_aliasee},
    {"mlir.constant", .verify_signature = irk_llvm_verify_constant},
    {"mlir.global", .verify = irk_llvm_verify_global, .verify_regions = irk_llvm_verify_initializer,
     .verify_symbol_uses = irk_llvm_verify_comdat_use},
    {"mlir.global_ctors", .verify_symbol_uses = irk_llvm_verify_structors},
    {"mlir.global_dtors", .verify_symbol_uses = irk_llvm_verify_structors},
    {"mlir.ifunc", .verify_symbol_uses = irk_llvm_verify_ifunc},
    {"mlir.zero", .verify_signature = irk_llvm_verify_zero},
    {"module_flags", .verify = irk_llvm_verify_module_flags},
    {"return", .verify = irk_llvm_verify_return},
    {"sext", .verify_signature = verify_extension},
    {"shufflevector", .verify_signature = verify_shuffle},
    {"store", .verify_signature = irk_llvm_verify_store},
    {"switch", .verify_signature = verify_weights, .verify = irk_verify_switch},
    {"zext", .verify_signature = verify_extension},
};

const irk_hook_table irk_llvm_verify = {IRK_OP_HOOKS(ops),
                                        .verify_value_attribute = irk_llvm_verify_parameter_attribute};
