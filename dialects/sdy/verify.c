/* The rules of meshes, of shardings and of the ops that hold a computation. */
#include "dialects/common/shape_rules.h"
#include "ir/entries/parameters.h"

enum {
    /* Rules that compare axes in pairs pass over those beyond. */
    MAX_CHECKED_AXES = 64,
};

/* The part of a mesh's axis that a reference covers: the factors of its size from `start` up to `end`. */
typedef struct {
    uint32_t axis;
    int64_t start;
    int64_t end;
} axis_part;

typedef struct {
    irk_op op;
    const irk_node *axes; /* Of the mesh. */
    axis_part used[MAX_CHECKED_AXES];
    uint32_t used_count;
} sharding_check;

static const irk_node *field(irk_op op, const irk_node *node, const char *name) {
    return irk_parameter_of(irk_op_module(op), node, name);
}

static const irk_node *element(irk_op op, const irk_node *list, uint32_t position) {
    return irk_node_child(irk_op_module(op), list, position);
}

static const irk_node *slot(irk_op op, const char *name) {
    return irk_attribute_node(irk_op_module(op), irk_op_attribute(op, name));
}

static int64_t number(irk_op op, const irk_node *node, const char *name) {
    return irk_parameter_number(irk_op_module(op), node, name);
}

/* The position of the axis with this name; past the last if there is none. */
static uint32_t find_axis(irk_op op, const irk_node *axes, const irk_node *name) {
    uint32_t at = 0;
    while (at < axes->child_count && field(op, element(op, axes, at), "name") != name) {
        at++;
    }
    return at;
}

static irk_status require_devices(irk_op op, const irk_node *ids, int64_t count) {
    uint8_t *seen = irk_allocate(irk_op_context(op), ids->number_count, 1);
    if (!seen) {
        return IRK_NO_MEMORY;
    }
    bool fits = ids->number_count == count;
    for (uint32_t i = 0; i < ids->number_count && fits; i++) {
        int64_t id = ids->numbers[i];
        fits = id >= 0 && id < count && !seen[id]++;
    }
    irk_free(irk_op_context(op), seen);
    IRK_REQUIRE(op, fits, "needs each of its mesh's %" PRId64 " device ids once", count);
    return IRK_OK;
}

static irk_status require_mesh(irk_op op, const irk_node *mesh) {
    const irk_node *axes = field(op, mesh, "axes");
    const irk_node *ids = field(op, mesh, "device_ids");
    int64_t count = 1;
    for (uint32_t i = 0; i < axes->child_count; i++) {
        const irk_node *axis = element(op, axes, i);
        IRK_REQUIRE(op, number(op, axis, "size") > 0, "needs a positive size for each axis of a mesh");
        IRK_REQUIRE(op, i >= MAX_CHECKED_AXES || find_axis(op, axes, field(op, axis, "name")) == i,
                    "has a mesh with two axes of one name");
        count = irk_size_product(count, number(op, axis, "size"));
    }
    if (!axes->child_count) {
        IRK_REQUIRE(op, !ids->id || (ids->number_count == 1 && ids->numbers[0] >= 0),
                    "needs at most one device, with no negative id, in a mesh without axes");
        return IRK_OK;
    }
    return ids->id ? require_devices(op, ids, count) : IRK_OK;
}

static irk_status verify_mesh(irk_op op) {
    return require_mesh(op, slot(op, "mesh"));
}

/* Meshes stand at the start or at the end of their module, so without tables this looks from both. */
static irk_op search_mesh(irk_op op, irk_string name) {
    irk_op table = irk_symbol_nearest_table(op);
    irk_block block = irk_region_first_block(irk_op_region(table, 0));
    irk_op ends[] = {irk_block_first_op(block), irk_block_last_op(block)};
    for (; ends[0].index; ends[0] = irk_op_next(ends[0]), ends[1] = irk_op_previous(ends[1])) {
        for (size_t i = 0; i < IRK_COUNT_OF(ends); i++) {
            if (irk_op_is(ends[i], "sdy.mesh") && irk_string_equal(irk_symbol_name(ends[i]), name)) {
                return ends[i];
            }
        }
    }
    return ends[0];
}

/* `*mesh` has no definition if irkit cannot read it. */
static irk_status find_mesh(irk_op op, const irk_node *sharding, const irk_node **mesh) {
    *mesh = field(op, sharding, "mesh_or_ref");
    if ((*mesh)->kind != IRK_ATTRIBUTE_SYMBOL_REF) {
        return require_mesh(op, *mesh);
    }
    irk_string name = irk_attribute_string(irk_op_module(op), (irk_attribute){(*mesh)->id});
    irk_op found = search_mesh(op, name);
    IRK_REQUIRE(op, found.index, "has a sharding that names no mesh: '%.*s'", IRK_SPELL(name));
    *mesh = slot(found, "mesh");
    return IRK_OK;
}

static irk_status read_part(const sharding_check *check, const irk_node *reference, axis_part *part) {
    irk_op op = check->op;
    const irk_node *name = field(op, reference, "name");
    const irk_node *cut = field(op, reference, "sub_axis_info");
    uint32_t axis = find_axis(op, check->axes, name);
    IRK_REQUIRE(op, axis < check->axes->child_count, "names an axis that its mesh lacks: '%.*s'",
                IRK_SPELL(name->bytes));
    int64_t whole = number(op, element(op, check->axes, axis), "size");
    int64_t start = cut->id ? number(op, cut, "pre_size") : 1;
    int64_t size = cut->id ? number(op, cut, "size") : whole;
    IRK_REQUIRE(op,
                !cut->id || (start >= 1 && size > 1 && size < whole && whole % start == 0 &&
                             whole / start % size == 0),
                "has a sub-axis that is no proper factor of '%.*s'", IRK_SPELL(name->bytes));
    *part = (axis_part){axis, start, start * size};
    return IRK_OK;
}

static bool overlap(axis_part first, axis_part second) {
    return first.axis == second.axis &&
           (first.start == second.start || (first.start < second.end && second.start < first.end));
}

static irk_status use_axes(sharding_check *check, const irk_node *references, bool is_sorted) {
    irk_op op = check->op;
    for (uint32_t i = 0; i < references->child_count && check->used_count < MAX_CHECKED_AXES; i++) {
        axis_part part = {0};
        IRK_CHECK(read_part(check, element(op, references, i), &part));
        for (uint32_t j = 0; j < check->used_count; j++) {
            IRK_REQUIRE(op, !overlap(check->used[j], part), "has a sharding that uses an axis twice");
        }
        if (i) {
            axis_part last = check->used[check->used_count - 1];
            IRK_REQUIRE(op, last.axis != part.axis || last.end != part.start,
                        "has two sub-axes that must be written as one");
            IRK_REQUIRE(op,
                        !is_sorted || last.axis < part.axis ||
                            (last.axis == part.axis && last.start < part.start),
                        "needs its replicated and unreduced axes in the order of the mesh");
        }
        check->used[check->used_count++] = part;
    }
    return IRK_OK;
}

static bool is_manual_in(irk_op computation, const irk_node *name) {
    const irk_node *names = field(computation, slot(computation, "manual_axes"), "value");
    for (uint32_t i = 0; i < IRK_MIN(names->child_count, MAX_CHECKED_AXES); i++) {
        if (names->children[i] == name->id) {
            return true;
        }
    }
    return false;
}

static irk_status require_free_axis(irk_op op, const irk_node *name) {
    for (irk_op outer = irk_op_parent(op); outer.index; outer = irk_op_parent(outer)) {
        IRK_REQUIRE(op, !irk_op_is(outer, "sdy.manual_computation") || !is_manual_in(outer, name),
                    "uses the axis '%.*s', which is manual around it", IRK_SPELL(name->bytes));
    }
    return IRK_OK;
}

static irk_status require_axes(irk_op op, const irk_node *sharding, const irk_node *axes) {
    sharding_check check = {.op = op, .axes = axes};
    const irk_node *dimensions = field(op, sharding, "dim_shardings");
    for (uint32_t i = 0; i < dimensions->child_count; i++) {
        const irk_node *dimension = element(op, dimensions, i);
        IRK_REQUIRE(op,
                    !field(op, dimension, "priority")->id || field(op, dimension, "axes")->id ||
                        !number(op, dimension, "is_closed"),
                    "has a priority on a dimension that is closed and empty");
        IRK_CHECK(use_axes(&check, field(op, dimension, "axes"), false));
    }
    IRK_CHECK(use_axes(&check, field(op, sharding, "replicated_axes"), true));
    IRK_CHECK(use_axes(&check, field(op, sharding, "unreduced_axes"), true));
    for (uint32_t i = 0; i < check.used_count; i++) {
        IRK_CHECK(require_free_axis(op, field(op, element(op, axes, check.used[i].axis), "name")));
    }
    return IRK_OK;
}

/* `type` is none for an op without results. Of other dialects' types, such as vhlo's, the rank is not known.
 */
static irk_status require_sharding(irk_op op, const irk_node *sharding, irk_type type) {
    irk_shape shape = irk_shape_of(irk_op_module(op), type);
    const irk_node *mesh = NULL;
    IRK_CHECK(find_mesh(op, sharding, &mesh));
    const irk_node *axes = field(op, mesh, "axes");
    if (!mesh->definition || axes->child_count > MAX_CHECKED_AXES) {
        return IRK_OK;
    }
    if (shape.node->kind == IRK_TYPE_TUPLE && shape.node->child_count == 1) {
        shape = irk_shape_of(shape.module, irk_node_type(shape.node, 0));
    }
    bool is_maximal = !axes->id && field(op, mesh, "device_ids")->id;
    if (is_maximal || !irk_node_is_foreign(shape.node)) {
        IRK_REQUIRE(op, is_maximal || shape.is_ranked || !irk_node_is_shaped(shape.node),
                    "cannot shard a tensor without a rank");
        IRK_CHECK(irk_require_count(op, "dimensions in a sharding",
                                    field(op, sharding, "dim_shardings")->child_count,
                                    is_maximal ? 0 : shape.rank));
    }
    return require_axes(op, sharding, axes);
}

static irk_status require_shardings(irk_op op, const irk_node *per_value, bool of_results) {
    const irk_node *shardings = field(op, per_value, "shardings");
    uint32_t count = of_results ? irk_op_result_count(op) : irk_op_operand_count(op);
    if (!per_value->definition) {
        return IRK_OK;
    }
    IRK_CHECK(irk_require_count(op, "shardings", shardings->child_count,
                                !count && shardings->child_count == 1 ? 1 : count));
    for (uint32_t i = 0; i < shardings->child_count; i++) {
        IRK_CHECK(require_sharding(op, element(op, shardings, i),
                                   of_results ? irk_op_result_type(op, i) : irk_op_operand_type(op, i)));
    }
    return IRK_OK;
}

static irk_status verify_result_sharding(irk_op op) {
    const irk_node *sharding = slot(op, "sharding")->id ? slot(op, "sharding") : slot(op, "out_sharding");
    return irk_node_is(sharding, "#sdy.sharding") ? require_sharding(op, sharding, irk_op_result_type(op, 0))
                                                  : IRK_OK;
}

static irk_block body_of(irk_op op) {
    return irk_region_first_block(irk_op_region(op, 0));
}

static irk_status require_boundary_shardings(irk_op op) {
    IRK_CHECK(require_shardings(op, slot(op, "in_shardings"), false));
    return require_shardings(op, slot(op, "out_shardings"), true);
}

static irk_status verify_named_computation(irk_op op) {
    IRK_CHECK(irk_require_flow(op, irk_all_operand_types(op, "operands"),
                               irk_argument_types(body_of(op), 0, "arguments")));
    IRK_CHECK(irk_require_flow(op, irk_all_operand_types(irk_block_last_op(body_of(op)), "returned values"),
                               irk_result_types(op, "results")));
    return require_boundary_shardings(op);
}

/* The number of pieces that the manual axes, which come first, cut a dimension into. */
static irk_status count_pieces(const sharding_check *check, const irk_node *references, int64_t *pieces) {
    irk_op op = check->op;
    bool is_past_manual = false;
    for (uint32_t i = 0; i < IRK_MIN(references->child_count, MAX_CHECKED_AXES); i++) {
        const irk_node *reference = element(op, references, i);
        bool is_manual = is_manual_in(op, field(op, reference, "name"));
        axis_part part = {0};
        IRK_CHECK(read_part(check, reference, &part));
        IRK_REQUIRE(op, !is_manual || !is_past_manual,
                    "needs the manual axes of a dimension before its free ones");
        is_past_manual |= !is_manual;
        *pieces = is_manual ? irk_size_product(*pieces, part.end / part.start) : *pieces;
    }
    return IRK_OK;
}

static irk_status require_local_type(irk_op op, const irk_node *sharding, irk_type outside, irk_type inside) {
    irk_shape global = irk_shape_of(irk_op_module(op), outside);
    irk_shape local = irk_shape_of(irk_op_module(op), inside);
    const irk_node *mesh = NULL;
    IRK_CHECK(find_mesh(op, sharding, &mesh));
    if (!global.is_ranked || !mesh->definition) {
        return IRK_OK;
    }
    sharding_check check = {.op = op, .axes = field(op, mesh, "axes")};
    bool fits = local.rank == global.rank && local.element.id == global.element.id;
    for (uint32_t i = 0; i < global.rank && fits; i++) {
        int64_t pieces = 1;
        IRK_CHECK(count_pieces(
            &check, field(op, element(op, field(op, sharding, "dim_shardings"), i), "axes"), &pieces));
        fits = irk_size_product(irk_size_at(local, i), pieces) == irk_size_at(global, i);
    }
    const irk_node *manual = field(op, slot(op, "manual_axes"), "value");
    for (uint32_t i = 0; i < IRK_MIN(manual->child_count, MAX_CHECKED_AXES) && check.axes->id; i++) {
        IRK_REQUIRE(op, find_axis(op, check.axes, element(op, manual, i)) < check.axes->child_count,
                    "has a manual axis that its mesh lacks");
    }
    return irk_require_of_shapes(op, fits, "needs the type inside it to be a shard of the one outside", local,
                                 global);
}

static irk_status verify_manual_computation(irk_op op) {
    irk_block body = body_of(op);
    irk_op end = irk_block_last_op(body);
    const irk_node *manual = field(op, slot(op, "manual_axes"), "value");
    const irk_node *inputs = field(op, slot(op, "in_shardings"), "shardings");
    const irk_node *outputs = field(op, slot(op, "out_shardings"), "shardings");
    for (uint32_t i = 0; i < manual->child_count; i++) {
        IRK_CHECK(require_free_axis(op, element(op, manual, i)));
    }
    IRK_CHECK(require_boundary_shardings(op));
    IRK_CHECK(irk_require_count(op, "arguments", irk_block_argument_count(body), irk_op_operand_count(op)));
    IRK_CHECK(irk_require_count(op, "returned values", irk_op_operand_count(end), irk_op_result_count(op)));
    for (uint32_t i = 0; i < inputs->child_count; i++) {
        IRK_CHECK(require_local_type(op, element(op, inputs, i), irk_op_operand_type(op, i),
                                     irk_value_type(irk_block_argument(body, i))));
    }
    for (uint32_t i = 0; i < outputs->child_count; i++) {
        IRK_CHECK(require_local_type(op, element(op, outputs, i), irk_op_result_type(op, i),
                                     irk_op_operand_type(end, i)));
    }
    return IRK_OK;
}

static irk_status verify_barrier(irk_op op) {
    IRK_REQUIRE(op, !irk_string_is(irk_op_enum_case(op, "allowed_direction"), "BOTH"),
                "must block a direction");
    return IRK_OK;
}

static irk_status verify_constant(irk_op op) {
    return irk_require_type(op, "its value",
                            irk_attribute_type(irk_op_module(op), irk_op_attribute(op, "value")),
                            irk_op_result_type(op, 0));
}

static irk_status require_mappings(irk_op op, const irk_node *rule, bool of_results) {
    const irk_node *mappings = field(op, rule, of_results ? "result_mappings" : "operand_mappings");
    IRK_CHECK(irk_require_count(op, "tensors in its sharding rule", mappings->child_count,
                                of_results ? irk_op_result_count(op) : irk_op_operand_count(op)));
    for (uint32_t i = 0; i < mappings->child_count; i++) {
        irk_shape shape = irk_shape_of(irk_op_module(op),
                                       of_results ? irk_op_result_type(op, i) : irk_op_operand_type(op, i));
        const irk_node *dimensions = field(op, element(op, mappings, i), "dim_mappings");
        IRK_CHECK(shape.is_ranked ? irk_require_count(op, "dimensions in its sharding rule",
                                                      dimensions->child_count, shape.rank)
                                  : IRK_OK);
        for (uint32_t j = 0; j < dimensions->child_count; j++) {
            const irk_node *factors = field(op, element(op, dimensions, j), "factor_indices");
            for (uint32_t k = 0; k < factors->number_count; k++) {
                IRK_REQUIRE(op, (uint64_t)factors->numbers[k] < field(op, rule, "factor_sizes")->number_count,
                            "has a factor without a size in its sharding rule");
            }
        }
    }
    return IRK_OK;
}

static irk_status verify_attribute(irk_op op, irk_named_attribute attribute) {
    const irk_node *value = irk_attribute_node(irk_op_module(op), attribute.value);
    if (irk_string_is(attribute.name, "sdy.sharding") && irk_node_is(value, "#sdy.sharding_per_value")) {
        return require_shardings(op, value, true);
    }
    if (irk_string_is(attribute.name, "sdy.sharding_rule") && irk_node_is(value, "#sdy.op_sharding_rule")) {
        IRK_CHECK(require_mappings(op, value, false));
        return require_mappings(op, value, true);
    }
    return IRK_OK;
}

static irk_status verify_value_attribute(irk_op function, irk_named_attribute attribute, irk_type type) {
    const irk_node *value = irk_attribute_node(irk_op_module(function), attribute.value);
    return irk_string_is(attribute.name, "sdy.sharding") && irk_node_is(value, "#sdy.sharding")
               ? require_sharding(function, value, type)
               : IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"constant", .verify_signature = verify_constant},
    {"manual_computation", .verify_regions = verify_manual_computation},
    {"mesh", .verify_signature = verify_mesh},
    {"named_computation", .verify_regions = verify_named_computation},
    {"propagation_barrier", .verify_signature = verify_barrier},
    {"*", .verify = verify_result_sharding},
};

const irk_hook_table irk_sdy_verify = {IRK_OP_HOOKS(ops), .verify_attribute = verify_attribute,
                                       .verify_value_attribute = verify_value_attribute};
