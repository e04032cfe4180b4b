/* The rules of collectives, of transfers and of futures. */
#include "dialects/stablehlo/verify/rules.h"

enum {
    DEVICE_TO_DEVICE = 1,
    DEVICE_TO_HOST = 2,
    HOST_TO_DEVICE = 3,
    NO_PROCESS = -1, /* Fills up the shorter groups. */
};

/* What a table of processes may hold. */
enum {
    MAY_BE_RAGGED = 1U << 0U,
    MAY_HAVE_GAPS = 1U << 1U,
};

/* Looks at each `step`th id from `first` on. `seen` gets them. */
static irk_status check_ids(irk_op op, irk_hlo_list ids, uint64_t first, uint64_t step, uint32_t freedom,
                            irk_map *seen) {
    uint64_t count = irk_dense_is_splat(ids.module, ids.node) ? IRK_MIN(ids.count, 2 * step) : ids.count;
    int64_t distinct = 0;
    int64_t highest = -1;
    for (uint64_t i = first; i < count; i += step) {
        int64_t id = irk_hlo_at(ids, i);
        if (id == NO_PROCESS && (freedom & MAY_BE_RAGGED)) {
            continue;
        }
        IRK_REQUIRE(op, id >= 0, "has a negative id in '%s'", ids.name);
        IRK_REQUIRE(op, !irk_map_get(seen, (uint64_t)id + 1), "has the id %" PRId64 " twice in '%s'", id,
                    ids.name);
        IRK_CHECK(irk_map_set(irk_op_context(op), seen, (uint64_t)id + 1, 1) ? IRK_OK : IRK_NO_MEMORY);
        distinct++;
        highest = IRK_MAX(highest, id);
    }
    IRK_REQUIRE(op, highest < distinct || (freedom & MAY_HAVE_GAPS), "lacks an id below %" PRId64 " in '%s'",
                highest, ids.name);
    return IRK_OK;
}

static irk_status require_ids(irk_op op, irk_hlo_list ids, uint64_t first, uint64_t step, uint32_t freedom) {
    irk_map seen = {0};
    irk_status status = check_ids(op, ids, first, step, freedom, &seen);
    irk_map_free(irk_op_context(op), &seen);
    return status;
}

static irk_shape table_shape(irk_hlo_list table) {
    return irk_shape_of(table.module, irk_node_type(table.node, 0));
}

static bool mesh_has_axis(irk_module *module, const irk_node *mesh, const irk_node *reference) {
    const irk_node *axes = irk_parameter_of(module, mesh, "axes");
    for (uint32_t i = 0; i < axes->child_count; i++) {
        if (irk_parameter_of(module, irk_node_child(module, axes, i), "name") ==
            irk_parameter_of(module, reference, "name")) {
            return true;
        }
    }
    return false;
}

static irk_status require_mesh_axes(irk_op op, const irk_node *groups) {
    irk_module *module = irk_op_module(op);
    const irk_node *mesh = irk_parameter_of(module, groups, "mesh");
    const irk_node *axes = irk_parameter_of(module, groups, "axes");
    if (mesh->kind == IRK_ATTRIBUTE_SYMBOL_REF) {
        return IRK_OK;
    }
    IRK_REQUIRE(op, irk_node_is(mesh, "#stablehlo.mesh"),
                "needs a mesh, or the name of one, for its replica groups");
    for (uint32_t i = 0; i < IRK_MIN(axes->child_count, IRK_MAX_CHECKED_RANK); i++) {
        const irk_node *axis = irk_node_child(module, axes, i);
        IRK_REQUIRE(op, irk_node_is(axis, "#stablehlo.axis_ref") && mesh_has_axis(module, mesh, axis),
                    "has replica groups along what is no axis of their mesh");
    }
    return IRK_OK;
}

static irk_status require_groups(irk_op op, uint32_t freedom) {
    irk_hlo_list groups = irk_hlo_slot(op, "replica_groups");
    if (groups.node->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS) {
        return require_mesh_axes(op, groups.node);
    }
    IRK_REQUIRE(op, table_shape(groups).rank == 2, "needs a row for each of its replica groups");
    IRK_REQUIRE(op, groups.count || !irk_hlo_has(op, "use_global_device_ids"),
                "needs replica groups to use global device ids");
    return require_ids(op, groups, 0, 1, freedom);
}

static irk_status require_channel(irk_op op, int64_t least) {
    IRK_REQUIRE(op,
                !irk_hlo_has(op, "use_global_device_ids") ||
                    irk_hlo_field_number(op, "channel_handle", "handle") >= least,
                "needs a channel to use global device ids");
    return IRK_OK;
}

irk_status irk_hlo_verify_mesh_use(irk_op op, irk_symbol_tables *tables) {
    const irk_node *name = irk_hlo_field(op, "replica_groups", "mesh").node;
    irk_op mesh;
    return name->kind == IRK_ATTRIBUTE_SYMBOL_REF
               ? irk_require_symbol(op, tables, (irk_attribute){name->id}, NULL, &mesh)
               : IRK_OK;
}

/* The whole has a multiple of the part's size in the slot's dimension, and the same in the others. */
static irk_status require_part(irk_op op, const char *slot, irk_shape part, irk_shape whole) {
    IRK_CHECK(irk_hlo_require_dimension(op, slot, part));
    bool fits = part.rank == whole.rank;
    for (uint32_t i = 0; i < part.rank && fits; i++) {
        int64_t size = irk_size_at(part, i);
        int64_t total = irk_size_at(whole, i);
        fits = i == irk_hlo_number(op, slot)
                   ? size != 0 && (irk_may_be_equal(size, total) || total % size == 0)
                   : irk_may_be_equal(size, total);
    }
    return irk_require_of_shapes(op, fits, "needs a part of which several make the whole", part, whole);
}

irk_status irk_hlo_verify_all_gather(irk_op op) {
    IRK_CHECK(require_groups(op, 0));
    IRK_CHECK(require_channel(op, 0));
    IRK_CHECK(irk_require_count(op, "results", irk_op_result_count(op), irk_op_operand_count(op)));
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        IRK_CHECK(irk_require_same_element(op, irk_operand_shape(op, i), irk_hlo_result(op, i)));
        IRK_CHECK(require_part(op, "all_gather_dim", irk_operand_shape(op, i), irk_hlo_result(op, i)));
    }
    return IRK_OK;
}

/* With a dynamic root, the last operand has the root of each of the others. */
static irk_status require_data(irk_op op) {
    bool has_roots = irk_hlo_has(op, "has_dynamic_root");
    uint32_t count = irk_op_result_count(op);
    irk_shape roots = irk_operand_shape(op, count);
    IRK_CHECK(irk_require_count(op, "operands", irk_op_operand_count(op), count + has_roots));
    IRK_REQUIRE(op, count || irk_op_is(op, "stablehlo.all_reduce"), "needs an operand");
    IRK_REQUIRE(op,
                !has_roots || (roots.rank == 1 && irk_size_at(roots, 0) == count &&
                               irk_hlo_is(roots, IRK_HLO_INTEGER) && irk_hlo_width(roots) == 32),
                "needs a last operand with a 32-bit root for each of the others");
    return IRK_OK;
}

static irk_status require_combiner(irk_op op, irk_shape operand) {
    IRK_CHECK(irk_hlo_require_arity(op, irk_hlo_block(op, 0), 2, 1));
    return irk_hlo_require_reducer(op, irk_hlo_block(op, 0), 0, operand,
                                   irk_shape_of(operand.module, operand.element));
}

irk_status irk_hlo_verify_all_reduce(irk_op op) {
    IRK_CHECK(require_groups(op, MAY_BE_RAGGED));
    IRK_CHECK(require_channel(op, 1));
    IRK_CHECK(require_data(op));
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        IRK_CHECK(require_combiner(op, irk_operand_shape(op, i)));
        IRK_CHECK(irk_hlo_require_result_like(op, i, irk_operand_shape(op, i),
                                              irk_hlo_yield(irk_hlo_block(op, 0), 0).element));
    }
    return IRK_OK;
}

irk_status irk_hlo_verify_reduce_scatter(irk_op op) {
    irk_shape operand = irk_operand_shape(op, 0);
    irk_shape result = irk_result_shape(op);
    IRK_CHECK(require_groups(op, 0));
    IRK_CHECK(require_channel(op, 1));
    IRK_CHECK(require_combiner(op, operand));
    IRK_CHECK(require_part(op, "scatter_dimension", result, operand));
    IRK_REQUIRE(op, irk_size_at(operand, (uint32_t)irk_hlo_number(op, "scatter_dimension")) != 0,
                "cannot scatter an empty dimension");
    return irk_require_type(op, "result elements", result.element,
                            irk_hlo_yield(irk_hlo_block(op, 0), 0).element);
}

static irk_status require_exchanged(irk_op op, uint32_t position, int64_t count) {
    irk_shape operand = irk_operand_shape(op, position);
    irk_hlo_expected expected = {0};
    IRK_CHECK(irk_hlo_require_dimension(op, "split_dimension", operand));
    IRK_CHECK(irk_hlo_require_dimension(op, "concat_dimension", operand));
    for (uint32_t i = 0; i < operand.rank; i++) {
        int64_t size = irk_size_at(operand, i);
        if (i == irk_hlo_number(op, "split_dimension") && size != IRK_DYNAMIC) {
            IRK_REQUIRE(op, size % count == 0, "cannot split a size of %" PRId64 " in %" PRId64, size, count);
            size /= count;
        }
        irk_hlo_expect_size(
            &expected, i == irk_hlo_number(op, "concat_dimension") ? irk_size_product(size, count) : size);
    }
    IRK_CHECK(irk_require_same_element(op, operand, irk_hlo_result(op, position)));
    return irk_hlo_require_result(op, position, &expected, operand.element);
}

irk_status irk_hlo_verify_all_to_all(irk_op op) {
    irk_hlo_list groups = irk_hlo_slot(op, "replica_groups");
    int64_t count = irk_hlo_number(op, "split_count");
    IRK_CHECK(require_groups(op, 0));
    IRK_REQUIRE(op,
                groups.node->kind != IRK_ATTRIBUTE_DENSE_ELEMENTS ||
                    (groups.count && irk_size_at(table_shape(groups), 1) == count),
                "needs replica groups of the size 'split_count'");
    IRK_CHECK(irk_require_count(op, "results", irk_op_result_count(op), irk_op_operand_count(op)));
    for (uint32_t i = 0; i < irk_op_operand_count(op); i++) {
        IRK_CHECK(require_exchanged(op, i, count));
    }
    return IRK_OK;
}

irk_status irk_hlo_verify_collective_broadcast(irk_op op) {
    IRK_CHECK(require_groups(op, MAY_HAVE_GAPS));
    IRK_CHECK(require_data(op));
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        IRK_CHECK(irk_hlo_require_compatible(op, "an operand and a result", irk_operand_shape(op, i),
                                             irk_hlo_result(op, i)));
    }
    return IRK_OK;
}

irk_status irk_hlo_verify_collective_permute(irk_op op) {
    irk_hlo_list pairs = irk_hlo_slot(op, "source_target_pairs");
    IRK_REQUIRE(op, table_shape(pairs).rank == 2 && irk_size_at(table_shape(pairs), 1) == 2,
                "needs pairs of a source and a target");
    IRK_CHECK(require_ids(op, pairs, 0, 2, MAY_HAVE_GAPS));
    IRK_CHECK(require_ids(op, pairs, 1, 2, MAY_HAVE_GAPS));
    return irk_hlo_verify_same_shape(op);
}

static irk_status require_received(irk_op op) {
    uint32_t count = irk_op_result_count(op);
    bool fits = count > 0;
    for (uint32_t i = 0; i < count; i++) {
        fits &= irk_hlo_result(op, i).is_ranked == (i + 1 < count);
    }
    IRK_REQUIRE(op, fits, "needs tensors and then one token as its results");
    return IRK_OK;
}

irk_status irk_hlo_verify_infeed(irk_op op) {
    irk_hlo_list layouts = irk_hlo_slot(op, "layout");
    IRK_CHECK(require_received(op));
    IRK_CHECK(layouts.node->id ? irk_hlo_require_length(op, layouts, irk_op_result_count(op) - 1) : IRK_OK);
    for (uint32_t i = 0; i < layouts.count; i++) {
        const irk_node *layout = irk_node_child(layouts.module, layouts.node, i);
        bool fits = layout->kind == IRK_ATTRIBUTE_ARRAY;
        for (uint32_t j = 0; j < layout->child_count && fits; j++) {
            fits = irk_node_child(layouts.module, layout, j)->kind == IRK_ATTRIBUTE_INTEGER;
        }
        IRK_REQUIRE(op, fits, "needs an array of integers as each layout");
    }
    return IRK_OK;
}

static irk_status require_channel_type(irk_op op, int64_t with_host) {
    int64_t wanted = irk_hlo_number(op, "is_host_transfer") ? with_host : DEVICE_TO_DEVICE;
    IRK_REQUIRE(op, irk_hlo_field_number(op, "channel_handle", "type") == wanted,
                "needs a channel of the type %" PRId64, wanted);
    return IRK_OK;
}

irk_status irk_hlo_verify_send(irk_op op) {
    return require_channel_type(op, DEVICE_TO_HOST);
}

irk_status irk_hlo_verify_recv(irk_op op) {
    IRK_CHECK(require_channel_type(op, HOST_TO_DEVICE));
    return require_received(op);
}

static irk_status require_future(irk_op op, irk_shape future, irk_type value) {
    const irk_node *types = irk_node_child(future.module, future.node, 0);
    IRK_CHECK(irk_require_count(op, "types in its future", types->child_count, 1));
    return irk_require_type(op, "its future's value", irk_node_type(types, 0), value);
}

irk_status irk_hlo_verify_async_start(irk_op op) {
    static const char startable[] =
        "stablehlo.all_gather,stablehlo.all_reduce,stablehlo.all_to_all,stablehlo.collective_broadcast,"
        "stablehlo.collective_permute,stablehlo.collective_reduce,stablehlo.reduce_scatter,stablehlo.slice,"
        "stablehlo.dynamic_slice,stablehlo.dynamic_update_slice";
    irk_block block = irk_hlo_block(op, 0);
    irk_op work = irk_block_first_op(block);
    IRK_REQUIRE(op,
                IRK_SAME(irk_op_next(work), irk_block_last_op(block)) &&
                    irk_name_list_has(startable, irk_op_name(work)),
                "needs a region with one collective or one slice");
    IRK_CHECK(irk_hlo_require_arity(op, block, irk_op_operand_count(op), 1));
    IRK_CHECK(irk_require_flow(op, irk_all_operand_types(op, "operands"),
                               irk_argument_types(block, 0, "arguments")));
    return require_future(op, irk_result_shape(op), irk_hlo_yield(block, 0).type);
}

irk_status irk_hlo_verify_async_done(irk_op op) {
    return require_future(op, irk_operand_shape(op, 0), irk_op_result_type(op, 0));
}
