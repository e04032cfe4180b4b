#include "dialects/affine/verify_operands.h"
#include "dialects/common/shape_rules.h"
#include "ir/entries/affine.h"
#include "ir/entries/attribute.h"

static irk_affine map_named(irk_op op, const char *name) {
    return irk_affine_of(irk_op_module(op), irk_op_attribute(op, name));
}

static uint32_t input_count(irk_affine map) {
    return map.dimension_count + map.symbol_count;
}

/* Takes the map's operands from the front of `rest`, as far as it has them. */
static irk_status require_inputs(irk_op op, irk_affine map, uint32_t dimension_count, irk_span *rest) {
    irk_span inputs = {rest->start, IRK_MIN(input_count(map), rest->count)};
    *rest = (irk_span){rest->start + inputs.count, rest->count - inputs.count};
    return irk_affine_require_inputs(op, inputs, dimension_count);
}

static irk_status verify_application(irk_op op) {
    irk_affine map = map_named(op, "map");
    IRK_REQUIRE(op, irk_op_operand_count(op) == input_count(map),
                "needs an operand for each dimension and symbol of its map");
    IRK_REQUIRE(op, map.result_count != 0, "needs a map with a result");
    return IRK_OK;
}

static irk_status verify_apply(irk_op op) {
    irk_affine map = map_named(op, "map");
    IRK_REQUIRE(op, map.result_count == 1, "needs a map with one result");
    IRK_CHECK(verify_application(op));
    return irk_affine_require_no_dimensions(op, (irk_span){map.dimension_count, map.symbol_count});
}

static irk_status verify_access(irk_op op) {
    irk_affine map = map_named(op, "map");
    irk_shape memref = irk_named_shape(op, "memref");
    IRK_CHECK(irk_require_count(op, "results of its map", map.result_count, memref.rank));
    IRK_CHECK(irk_require_count(op, "indices", irk_op_span(op, "indices").count, input_count(map)));
    return IRK_OK;
}

static irk_status verify_indices(irk_op op) {
    irk_span indices = irk_op_span(op, "indices");
    return irk_affine_require_inputs(
        op, indices, irk_op_is(op, "affine.prefetch") ? indices.count : map_named(op, "map").dimension_count);
}

/* Takes a memref and its indices from the front of `rest`. */
static irk_status require_buffer(irk_op op, const char *name, irk_span *rest) {
    IRK_REQUIRE(op,
                irk_attribute_kind(irk_op_module(op), irk_op_attribute(op, name)) == IRK_ATTRIBUTE_AFFINE_MAP,
                "needs the affine map '%s'", name);
    IRK_REQUIRE(op, rest->count && irk_operand_shape(op, rest->start).node->kind == IRK_TYPE_MEMREF,
                "needs a memref as operand #%u", rest->start);
    *rest = (irk_span){rest->start + 1, rest->count - 1};
    irk_affine map = map_named(op, name);
    IRK_REQUIRE(op, input_count(map) <= rest->count, "needs an operand for each dimension and symbol of '%s'",
                name);
    return require_inputs(op, map, input_count(map), rest);
}

static irk_status verify_dma_start(irk_op op) {
    irk_span rest = {0, irk_op_operand_count(op)};
    IRK_CHECK(require_buffer(op, "src_map", &rest));
    IRK_CHECK(require_buffer(op, "dst_map", &rest));
    IRK_CHECK(require_buffer(op, "tag_map", &rest));
    IRK_REQUIRE(op, rest.count == 1 || rest.count == 3,
                "needs a count, and either both operands of a stride or none");
    return IRK_OK;
}

static irk_status verify_dma_wait(irk_op op) {
    return require_buffer(op, "tag_map", &(irk_span){0, irk_op_operand_count(op)});
}

static irk_status require_bound(irk_op op, const char *name, const char *group) {
    irk_affine map = map_named(op, name);
    IRK_REQUIRE(op, map.result_count || !irk_op_is_since(op, 21), "needs a result in '%s'", name);
    return input_count(map) ? irk_affine_require_inputs(op, irk_op_span(op, group), map.dimension_count)
                            : IRK_OK;
}

static irk_status verify_for(irk_op op) {
    irk_block body = irk_op_entry_block(op, 0);
    IRK_REQUIRE(op, irk_block_argument_count(body), "needs a block argument for its counter");
    IRK_CHECK(irk_require_index_arguments(op, body, 1));
    IRK_CHECK(require_bound(op, "lowerBoundMap", "lowerBoundOperands"));
    IRK_CHECK(require_bound(op, "upperBoundMap", "upperBoundOperands"));
    if (!irk_op_is_since(op, 18)) {
        return IRK_OK;
    }
    irk_types initial = irk_operand_types(op, irk_op_span(op, "inits"), "initial values");
    IRK_CHECK(irk_require_flow(op, initial, irk_argument_types(body, 1, "carried arguments")));
    return irk_require_flow(op, initial, irk_result_types(op, "results"));
}

static irk_status verify_if(irk_op op) {
    irk_affine set = map_named(op, "condition");
    IRK_CHECK(irk_require_count(op, "operands", irk_op_operand_count(op), input_count(set)));
    IRK_REQUIRE(op, !irk_op_result_count(op) || irk_op_entry_block(op, 1).index || !irk_op_is_since(op, 17),
                "has results, so it needs an else region");
    return irk_affine_require_inputs(op, (irk_span){0, input_count(set)}, set.dimension_count);
}

/* The groups cut the map's results into those of each loop. */
static irk_status require_bounds(irk_op op, const char *name, const char *groups_name, irk_span *rest) {
    irk_module *module = irk_op_module(op);
    const irk_node *groups = irk_attribute_node(module, irk_op_attribute(op, groups_name));
    uint32_t count = irk_op_integers(op, "steps").count;
    IRK_CHECK(irk_require_count(op, "groups of bounds",
                                (uint64_t)irk_type_element_count(module, irk_node_type(groups, 0)), count));
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t size = 0;
        irk_dense_element(module, groups, i, &size);
        IRK_REQUIRE(op, size || !irk_op_is_since(op, 22), "needs a bound in each of its '%s'", groups_name);
        total += size;
    }
    irk_affine map = map_named(op, name);
    IRK_CHECK(irk_require_count(op, "bounds", map.result_count, total));
    return require_inputs(op, map, map.dimension_count, rest);
}

static irk_status require_reduction(irk_op op, irk_attribute attribute, irk_type type) {
    irk_module *module = irk_op_module(op);
    const irk_op_definition *atomic = irk_definition_find(
        irk_op_context(op), IRK_LITERAL("memref.atomic_rmw"), irk_module_likely_release(module));
    const irk_enum *kinds =
        atomic ? atomic->slots[irk_part_find(atomic, IRK_LITERAL("kind")).position].enumeration : NULL;
    irk_string kind = irk_enum_case_of(module, attribute, kinds);
    IRK_REQUIRE(op, kind.size || !kinds, "has a reduction of no known kind");
    if (!kind.size || irk_string_is(kind, "assign") || !irk_op_is_since(op, 17)) {
        return IRK_OK;
    }
    const irk_node *node = irk_type_node(module, type);
    char suffix = kind.data[kind.size - 1];
    bool fits = node->kind == (suffix == 'f' ? IRK_TYPE_FLOAT : IRK_TYPE_INTEGER) &&
                (suffix != 's' || node->numbers[1] == IRK_SIGNED) &&
                (suffix != 'u' || node->numbers[1] == IRK_UNSIGNED);
    IRK_REQUIRE(op, fits, "has a result whose type does not suit the reduction '%.*s'", IRK_SPELL(kind));
    return IRK_OK;
}

static irk_status verify_parallel(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_span rest = {0, irk_op_operand_count(op)};
    IRK_CHECK(irk_require_count(op, "block arguments", irk_block_argument_count(irk_op_entry_block(op, 0)),
                                irk_op_integers(op, "steps").count));
    IRK_CHECK(require_bounds(op, "lowerBoundsMap", "lowerBoundsGroups", &rest));
    IRK_CHECK(require_bounds(op, "upperBoundsMap", "upperBoundsGroups", &rest));
    irk_attribute reductions = irk_op_attribute(op, "reductions");
    IRK_CHECK(irk_require_count(op, "reductions", irk_attribute_count(module, reductions),
                                irk_op_result_count(op)));
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        IRK_CHECK(require_reduction(op, irk_array_element(module, reductions, i), irk_op_result_type(op, i)));
    }
    return IRK_OK;
}

static irk_status verify_yield(irk_op op) {
    irk_op parent = irk_op_parent(op);
    IRK_REQUIRE(op, irk_name_list_has("affine.for,affine.if,affine.parallel", irk_op_name(parent)),
                "may end only the regions of 'affine.for', 'affine.if' and 'affine.parallel'");
    return irk_require_flow(op, irk_all_operand_types(op, "yielded values"),
                            irk_result_types(parent, "results"));
}

/* The outermost index needs no bound. */
static irk_status require_basis(irk_op op, uint32_t index_count) {
    uint32_t count = irk_op_integers(op, "static_basis").count;
    IRK_REQUIRE(op, index_count == count || index_count == count + 1,
                "has %u indices for a basis of %u, but needs as many or one more", index_count, count);
    return irk_require_mixed_list(op, "static_basis", "dynamic_basis", count);
}

static irk_status verify_delinearize(irk_op op) {
    irk_integers basis = irk_op_integers(op, "static_basis");
    for (uint32_t i = 0; i < basis.count && irk_op_is_since(op, 20); i++) {
        IRK_REQUIRE(op, irk_integer_at(basis, i) > 0 || irk_integer_at(basis, i) == IRK_DYNAMIC,
                    "needs a basis of positive sizes");
    }
    return require_basis(op, irk_op_result_count(op));
}

static irk_status verify_linearize(irk_op op) {
    return require_basis(op, irk_op_span(op, "multi_index").count);
}

static const irk_op_hooks ops[] = {
    {"apply", .verify = verify_apply},
    {"delinearize_index", .verify_signature = verify_delinearize},
    {"dma_start", .verify = verify_dma_start},
    {"dma_wait", .verify = verify_dma_wait},
    {"for", .verify = verify_for},
    {"if", .verify = verify_if},
    {"linearize_index", .verify_signature = verify_linearize},
    {"load", .verify_signature = verify_access, .verify = verify_indices},
    {"max", .verify_signature = verify_application},
    {"min", .verify_signature = verify_application},
    {"parallel", .verify = verify_parallel},
    {"prefetch", .verify_signature = verify_access, .verify = verify_indices},
    {"store", .verify_signature = verify_access, .verify = verify_indices},
    {"vector_load", .verify_signature = verify_access, .verify = verify_indices},
    {"vector_store", .verify_signature = verify_access, .verify = verify_indices},
    {"yield", .verify = verify_yield},
};

const irk_hook_table irk_affine_verify = {IRK_OP_HOOKS(ops)};
