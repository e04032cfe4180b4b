#include "dialects/memref/view_rules.h"
#include "ir/analysis/effects.h"

static irk_status verify_access(irk_op op) {
    return irk_require_indices(op, "indices", irk_named_shape(op, "memref"));
}

static irk_status verify_allocation_scope(irk_op op) {
    irk_op scope = irk_op_parent(op);
    while (irk_op_kind_of(scope)->definition && !irk_op_has_trait(scope, IRK_TRAIT_ALLOCATION_SCOPE)) {
        scope = irk_op_parent(scope);
    }
    IRK_REQUIRE(op, scope.index,
                "needs an op around it that frees automatic allocations, such as a function");
    return IRK_OK;
}

static irk_status verify_scope_results(irk_op op) {
    irk_op terminator = irk_block_last_op(irk_op_entry_block(op, 0));
    return irk_require_flow(op, irk_all_operand_types(terminator, "returned values"),
                            irk_result_types(op, "results"));
}

static irk_status verify_realloc(irk_op op) {
    IRK_CHECK(irk_memref_require_identity_layouts(op));
    IRK_CHECK(irk_memref_require_same_space(op));
    IRK_CHECK(irk_require_same_element(op, irk_operand_shape(op, 0), irk_result_shape(op)));
    return irk_require_dynamic_sizes(op, "dynamicResultSize", irk_result_shape(op));
}

static irk_status verify_assume_alignment(irk_op op) {
    IRK_REQUIRE(op, irk_is_power_of_two(irk_op_integer(op, "alignment", 1)),
                "needs a power of 2 as its alignment");
    return irk_require_type(op, "result", irk_op_result_type(op, 0), irk_op_operand_type(op, 0));
}

static irk_status verify_atomic_rmw(irk_op op) {
    IRK_CHECK(verify_access(op));
    return irk_require_reduction_kind(op, irk_op_enum_case(op, "kind"), irk_op_operand_type(op, 0));
}

static irk_status verify_generic_atomic_rmw(irk_op op) {
    irk_block body = irk_op_entry_block(op, 0);
    return irk_require_flow(op, irk_argument_types(body, 0, "block arguments"),
                            irk_result_types(op, "results"));
}

static irk_status verify_atomic_body(irk_op op) {
    IRK_FOR_EACH_OP(inner, irk_op_entry_block(op, 0)) {
        IRK_REQUIRE(inner, irk_op_is_unreadable(inner) || irk_op_is_effect_free(inner),
                    "has memory effects, which the body of an atomic update must not have");
    }
    return IRK_OK;
}

static irk_status verify_atomic_yield(irk_op op) {
    return irk_require_type(op, "operand", irk_op_operand_type(op, 0),
                            irk_op_result_type(irk_op_parent(op), 0));
}

static irk_status verify_distinct_objects(irk_op op) {
    IRK_REQUIRE(op, irk_op_operand_count(op), "needs at least one operand");
    return irk_require_flow(op, irk_all_operand_types(op, "operands"), irk_result_types(op, "results"));
}

static irk_status require_index_operands(irk_op op, uint32_t *position, uint32_t count) {
    for (uint32_t i = 0; i < count; i++, (*position)++) {
        IRK_REQUIRE(op, irk_operand_shape(op, *position).node->kind == IRK_TYPE_INDEX,
                    "needs an index as operand #%u", *position);
    }
    return IRK_OK;
}

static irk_status require_indexed_memref(irk_op op, uint32_t *position, const char *what) {
    irk_shape memref = irk_operand_shape(op, *position);
    IRK_REQUIRE(op, memref.node->kind == IRK_TYPE_MEMREF, "needs a ranked memref as its %s, operand #%u",
                what, *position);
    (*position)++;
    return require_index_operands(op, position, memref.rank);
}

static irk_status verify_dma_start(irk_op op) {
    uint32_t position = 0;
    IRK_CHECK(require_indexed_memref(op, &position, "source"));
    IRK_CHECK(require_indexed_memref(op, &position, "destination"));
    IRK_CHECK(require_index_operands(op, &position, 1));
    IRK_CHECK(require_indexed_memref(op, &position, "tag"));
    if (position < irk_op_operand_count(op)) {
        IRK_CHECK(require_index_operands(op, &position, 2)); /* The stride, and the elements in each. */
    }
    return irk_require_count(op, "operands", irk_op_operand_count(op), position);
}

static irk_status verify_dma_wait(irk_op op) {
    return irk_require_indices(op, "tagIndices", irk_operand_shape(op, 0));
}

static irk_type type_of_global(irk_op global) {
    return irk_attribute_type(irk_op_module(global), irk_op_attribute(global, "type"));
}

static irk_status verify_global(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_shape memref = irk_shape_of(module, type_of_global(op));
    IRK_REQUIRE(op, memref.node->kind == IRK_TYPE_MEMREF && !irk_count_sizes(memref, IRK_DYNAMIC),
                "needs a memref type of a static shape");
    irk_attribute value = irk_op_attribute(op, "initial_value");
    irk_entry_kind kind = irk_attribute_kind(module, value);
    if (kind == IRK_ABSENT || kind == IRK_ATTRIBUTE_UNIT ||
        (kind >= IRK_ATTRIBUTE_TEXT && kind <= IRK_ATTRIBUTE_OPAQUE)) {
        return IRK_OK;
    }
    IRK_REQUIRE(op, kind >= IRK_ATTRIBUTE_DENSE_ELEMENTS && kind <= IRK_ATTRIBUTE_SPARSE_ELEMENTS,
                "needs elements or a unit attribute as its initial value");
    irk_shape elements = irk_shape_of(module, irk_attribute_type(module, value));
    IRK_CHECK(irk_require_same_element(op, memref, elements));
    return irk_require_of_shapes(op, irk_same_sizes(memref, elements),
                                 "needs an initial value of its own shape", memref, elements);
}

static irk_status verify_get_global(irk_op op, irk_symbol_tables *tables) {
    irk_op global;
    IRK_CHECK(irk_require_symbol(op, tables, irk_op_attribute(op, "name"), "memref.global", &global));
    irk_type type = type_of_global(global);
    return type.id ? irk_require_type(op, "result", irk_op_result_type(op, 0), type) : IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"alloc", .verify_signature = irk_verify_allocation},
    {"alloca", .verify_signature = irk_verify_allocation, .verify = verify_allocation_scope},
    {"alloca_scope", .verify_regions = verify_scope_results},
    {"assume_alignment", .verify_signature = verify_assume_alignment},
    {"atomic_rmw", .verify_signature = verify_atomic_rmw},
    {"atomic_yield", .verify = verify_atomic_yield},
    {"cast", .verify_signature = irk_memref_verify_cast},
    {"collapse_shape", .verify_signature = irk_memref_verify_collapse_shape},
    {"distinct_objects", .verify_signature = verify_distinct_objects},
    {"dma_start", .verify_signature = verify_dma_start},
    {"dma_wait", .verify_signature = verify_dma_wait},
    {"expand_shape", .verify_signature = irk_memref_verify_expand_shape},
    {"extract_strided_metadata", .verify_signature = irk_memref_require_strides},
    {"generic_atomic_rmw", .verify = verify_generic_atomic_rmw, .verify_regions = verify_atomic_body},
    {"get_global", .verify_symbol_uses = verify_get_global},
    {"global", .verify = verify_global},
    {"load", .verify_signature = verify_access},
    {"memory_space_cast", .verify_signature = irk_memref_verify_memory_space_cast},
    {"prefetch", .verify_signature = verify_access},
    {"realloc", .verify_signature = verify_realloc},
    {"reinterpret_cast", .verify_signature = irk_memref_verify_reinterpret_cast},
    {"reshape", .verify_signature = irk_memref_verify_reshape},
    {"store", .verify_signature = verify_access},
    {"subview", .verify_signature = irk_memref_verify_subview},
    {"transpose", .verify_signature = irk_memref_verify_transpose},
    {"view", .verify_signature = irk_memref_verify_view},
};

const irk_hook_table irk_memref_verify = {IRK_OP_HOOKS(ops)};
