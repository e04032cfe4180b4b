#include "dialects/common/shape_rules.h"
#include "ir/entries/parameters.h"

enum {
    /* The ids and the sizes of the grid and of a block, three of each. */
    LAUNCH_ARGUMENTS = 12,
    CLUSTER_ARGUMENTS = 6,
};

/* The case of the memref's #gpu.address_space; empty if it has another kind of space. */
static irk_string space_of(irk_shape memref) {
    irk_attribute space = irk_memory_space(memref);
    return irk_node_is(irk_attribute_node(memref.module, space), "#gpu.address_space")
               ? irk_attribute_case(memref.module, space)
               : IRK_LITERAL("");
}

static bool is_kernel(irk_op function) {
    return irk_attribute_kind(irk_op_module(function), irk_op_attribute(function, "gpu.kernel")) ==
           IRK_ATTRIBUTE_UNIT;
}

/* The block arguments from `first` on are buffers: those of the workgroup, then the private ones. */
static irk_status require_attributions(irk_op op, irk_block entry, uint32_t first) {
    uint64_t first_private = first + (uint64_t)irk_op_integer(op, "workgroup_attributions", 0);
    IRK_REQUIRE(op, irk_block_argument_count(entry) >= first_private,
                "needs at least %" PRIu64 " block arguments", first_private);
    for (uint32_t i = first; i < irk_block_argument_count(entry); i++) {
        irk_shape buffer = irk_shape_of(irk_op_module(op), irk_value_type(irk_block_argument(entry, i)));
        const char *space = i < first_private ? "workgroup" : "private";
        IRK_REQUIRE(op, buffer.node->kind == IRK_TYPE_MEMREF, "needs block argument #%u to be a memref", i);
        IRK_REQUIRE(op, !space_of(buffer).size || irk_string_is(space_of(buffer), space),
                    "needs block argument #%u to lie in #gpu.address_space<%s>", i, space);
    }
    return IRK_OK;
}

static irk_status verify_function(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_types inputs = irk_function_inputs(module, irk_function_type_of(op), "inputs");
    irk_block entry = irk_op_entry_block(op, 0);
    static const char *const hints[] = {"known_block_size", "known_grid_size", "known_cluster_size"};
    for (size_t i = 0; i < IRK_COUNT_OF(hints); i++) {
        irk_attribute sizes = irk_op_attribute(op, hints[i]);
        IRK_REQUIRE(op, !sizes.id || irk_attribute_count(module, sizes) == 3, "needs three sizes in '%s'",
                    hints[i]);
    }
    IRK_REQUIRE(op, !is_kernel(op) || !irk_type_result_count(module, irk_function_type_of(op)),
                "is a kernel and cannot have results");
    IRK_REQUIRE(op, entry.index, "needs a body");
    IRK_CHECK(require_attributions(op, entry, inputs.span.count));
    irk_types arguments = irk_argument_types(entry, 0, "block arguments");
    arguments.span.count = IRK_MIN(arguments.span.count, inputs.span.count);
    return irk_require_flow(op, arguments, inputs);
}

static irk_status verify_cluster(irk_op op) {
    irk_type x = irk_named_shape(op, "clusterSizeX").type;
    irk_type y = irk_named_shape(op, "clusterSizeY").type;
    irk_type z = irk_named_shape(op, "clusterSizeZ").type;
    IRK_REQUIRE(op, x.id == y.id && y.id == z.id, "needs three cluster sizes of one type, or none");
    return IRK_OK;
}

static irk_status verify_launch_body(irk_op op) {
    irk_block entry = irk_op_entry_block(op, 0);
    if (!entry.index) {
        return IRK_OK;
    }
    IRK_CHECK(require_attributions(
        op, entry, LAUNCH_ARGUMENTS + (CLUSTER_ARGUMENTS * irk_op_span(op, "clusterSizeX").count)));
    IRK_FOR_EACH_BLOCK(block, irk_op_region(op, 0)) {
        irk_op last = irk_block_last_op(block);
        IRK_REQUIRE(last, !last.index || irk_op_successor_count(last) || irk_op_is(last, "gpu.terminator"),
                    "cannot end a 'gpu.launch', which needs a 'gpu.terminator' or a branch");
    }
    return IRK_OK;
}

static irk_status verify_container(irk_op op) {
    irk_op container = irk_op_parent(op);
    while (container.index && !irk_op_is(container, "builtin.module")) {
        container = irk_op_parent(container);
    }
    IRK_REQUIRE(op, irk_op_attribute(container, "gpu.container_module").id,
                "needs the closest module around it to have the attribute 'gpu.container_module'");
    return IRK_OK;
}

static irk_status require_kernel(irk_op op, irk_op kernel) {
    if (!irk_op_kind_of(kernel)->definition) {
        return IRK_OK;
    }
    IRK_REQUIRE(op, irk_op_has_trait(kernel, IRK_TRAIT_FUNCTION) && is_kernel(kernel),
                "refers to @%.*s, which is no function with the attribute 'gpu.kernel'",
                IRK_SPELL(irk_symbol_name(kernel)));
    if (!irk_op_is(kernel, "gpu.func")) {
        return IRK_OK;
    }
    return irk_require_flow(
        op, irk_operand_types(op, irk_op_span(op, "kernelOperands"), "kernel operands"),
        irk_function_inputs(irk_op_module(op), irk_function_type_of(kernel), "kernel inputs"));
}

static irk_status verify_launched_kernel(irk_op op, irk_symbol_tables *tables) {
    /* Like MLIR, this leaves alone the launches that are nested deeper than a function's own blocks. */
    if (!irk_op_is(irk_op_parent(irk_op_parent(op)), "builtin.module")) {
        return IRK_OK;
    }
    irk_attribute reference = irk_op_attribute(op, "kernel");
    irk_attribute root = irk_node_attribute(irk_attribute_node(irk_op_module(op), reference), 0);
    irk_op symbol;
    IRK_CHECK(irk_require_symbol(op, tables, root, NULL, &symbol));
    if (!symbol.index || irk_op_is(symbol, "gpu.binary")) {
        return IRK_OK;
    }
    IRK_CHECK(irk_require_symbol(op, tables, root, "gpu.module", &symbol));
    IRK_CHECK(irk_require_symbol(op, tables, reference, NULL, &symbol));
    return require_kernel(op, symbol);
}

static irk_status require_reduction_kind(irk_op op) {
    return irk_require_reduction_kind(op, irk_op_enum_case(op, "op"), irk_result_shape(op).element);
}

static irk_status verify_reduction_yields(irk_op op) {
    bool yields = false;
    IRK_FOR_EACH_BLOCK(block, irk_op_region(op, 0)) {
        irk_op last = irk_block_last_op(block);
        if (irk_op_is(last, "gpu.yield")) {
            IRK_CHECK(irk_require_flow(op, irk_all_operand_types(last, "yielded values"),
                                       irk_result_types(op, "results")));
            yields = true;
        }
    }
    IRK_REQUIRE(op, yields, "needs a 'gpu.yield' in its body");
    return IRK_OK;
}

static irk_status verify_all_reduce(irk_op op) {
    irk_block entry = irk_op_entry_block(op, 0);
    IRK_REQUIRE(op, !entry.index != !irk_op_attribute(op, "op").id,
                "needs either the attribute 'op' or a body");
    if (!entry.index) {
        return require_reduction_kind(op);
    }
    IRK_CHECK(irk_require_count(op, "block arguments", irk_block_argument_count(entry), 2));
    for (uint32_t i = 0; i < 2; i++) {
        IRK_CHECK(irk_require_type(op, "block argument", irk_value_type(irk_block_argument(entry, i)),
                                   irk_op_result_type(op, 0)));
    }
    return verify_reduction_yields(op);
}

static irk_status verify_subgroup_reduce(irk_op op) {
    int64_t stride = irk_op_integer(op, "cluster_stride", 1);
    IRK_REQUIRE(op, !irk_count_scalable(irk_result_shape(op)), "cannot reduce scalable vectors");
    IRK_REQUIRE(op, irk_is_power_of_two(irk_op_integer(op, "cluster_size", 1)) && irk_is_power_of_two(stride),
                "needs powers of 2 as its cluster size and stride");
    IRK_REQUIRE(op, stride == 1 || irk_op_attribute(op, "cluster_size").id,
                "has a cluster stride but no cluster size");
    return require_reduction_kind(op);
}

static irk_status verify_subgroup_broadcast(irk_op op) {
    bool is_specific = irk_string_is(irk_op_enum_case(op, "broadcast_type"), "specific_lane");
    return irk_require_count(op, "lane operands", irk_op_span(op, "lane").count, is_specific);
}

static irk_status verify_rotate(irk_op op) {
    int64_t width = irk_op_integer(op, "width", 1);
    IRK_REQUIRE(op, irk_is_power_of_two(width) && irk_op_integer(op, "offset", 0) < width,
                "needs a power of 2 as its width, and an offset below it");
    return IRK_OK;
}

static irk_status verify_memcpy(irk_op op) {
    irk_shape source = irk_named_shape(op, "src");
    irk_shape target = irk_named_shape(op, "dst");
    IRK_CHECK(irk_require_same_element(op, target, source));
    return irk_require_of_shapes(op, irk_compatible_sizes(source, target), "needs compatible shapes", target,
                                 source);
}

static irk_status verify_dynamic_shared_memory(irk_op op) {
    irk_shape memref = irk_result_shape(op);
    IRK_REQUIRE(op, irk_string_is(space_of(memref), "workgroup") && irk_count_sizes(memref, IRK_DYNAMIC),
                "needs a result of a dynamic size in #gpu.address_space<workgroup>");
    return IRK_OK;
}

static irk_status verify_module(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_attribute targets = irk_op_attribute(op, "targets");
    IRK_REQUIRE(op, !targets.id || irk_attribute_count(module, targets), "has an empty list of targets");
    return IRK_OK;
}

static irk_status require_matrix_role(irk_op op, uint32_t operand, const char *role) {
    irk_string actual =
        irk_parameter_string(irk_op_module(op), irk_operand_shape(op, operand).node, "operand");
    IRK_REQUIRE(op, irk_string_is(actual, role), "needs operand #%u to be a matrix of the role \"%s\"",
                operand, role);
    return IRK_OK;
}

static irk_status require_contiguous_rows(irk_op op, irk_shape memref) {
    irk_layout layout;
    IRK_REQUIRE(op, !memref.rank || !irk_layout_of(memref, &layout) || layout.strides[memref.rank - 1] == 1,
                "needs a memref whose last dimension has the stride 1");
    return IRK_OK;
}

static irk_status verify_matrix_load(irk_op op) {
    return require_contiguous_rows(op, irk_operand_shape(op, 0));
}

static irk_status verify_matrix_store(irk_op op) {
    IRK_CHECK(require_matrix_role(op, 0, "COp"));
    return require_contiguous_rows(op, irk_operand_shape(op, 1));
}

typedef struct {
    int64_t rows;
    int64_t columns;
} matrix_size;

static matrix_size size_of_matrix(irk_op op, uint32_t operand) {
    const irk_node *shape = irk_parameter_of(irk_op_module(op), irk_operand_shape(op, operand).node, "shape");
    return (matrix_size){shape->numbers[0], shape->numbers[1]};
}

static irk_status verify_matrix_product(irk_op op) {
    IRK_CHECK(require_matrix_role(op, 0, "AOp"));
    IRK_CHECK(require_matrix_role(op, 1, "BOp"));
    IRK_CHECK(require_matrix_role(op, 2, "COp"));
    matrix_size left = size_of_matrix(op, 0);
    matrix_size right = size_of_matrix(op, 1);
    matrix_size sum = size_of_matrix(op, 2);
    IRK_REQUIRE(op, left.columns == right.rows && left.rows == sum.rows && right.columns == sum.columns,
                "needs matrices of the sizes MxK, KxN and MxN");
    return IRK_OK;
}

/* A value inside a warp op is the one outside, or a vector that the lanes share evenly. */
static irk_status require_distributed(irk_op op, irk_type inside, irk_type outside) {
    irk_shape whole = irk_shape_of(irk_op_module(op), inside);
    irk_shape part = irk_shape_of(irk_op_module(op), outside);
    bool fits = irk_is_vector(whole) && irk_is_vector(part) && whole.rank == part.rank &&
                whole.element.id == part.element.id;
    int64_t lanes = 1;
    for (uint32_t i = 0; i < whole.rank && fits; i++) {
        fits = irk_size_at(part, i) > 0 && irk_size_at(whole, i) % irk_size_at(part, i) == 0;
        lanes = fits ? irk_size_product(lanes, irk_size_at(whole, i) / irk_size_at(part, i)) : 0;
    }
    return irk_require_of_shapes(
        op, whole.type.id == part.type.id || (fits && lanes == irk_op_integer(op, "warp_size", 0)),
        "needs equal types, or vectors that its lanes share evenly", whole, part);
}

static irk_status verify_warp(irk_op op) {
    irk_block body = irk_op_entry_block(op, 0);
    irk_op yield = irk_block_last_op(body);
    IRK_CHECK(irk_require_count(op, "block arguments", irk_block_argument_count(body),
                                irk_op_operand_count(op) - 1));
    IRK_CHECK(irk_require_count(op, "yielded values", irk_op_operand_count(yield), irk_op_result_count(op)));
    for (uint32_t i = 0; i < irk_block_argument_count(body); i++) {
        IRK_CHECK(require_distributed(op, irk_value_type(irk_block_argument(body, i)),
                                      irk_op_operand_type(op, i + 1)));
    }
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        IRK_CHECK(require_distributed(op, irk_op_operand_type(yield, i), irk_op_result_type(op, i)));
    }
    return IRK_OK;
}

static irk_status verify_attribute(irk_op op, irk_named_attribute attribute) {
    irk_module *module = irk_op_module(op);
    const irk_node *value = irk_attribute_node(module, attribute.value);
    if (irk_name_list_has("gpu.known_block_size,gpu.known_grid_size,gpu.known_cluster_size",
                          attribute.name)) {
        IRK_REQUIRE(op,
                    value->kind == IRK_ATTRIBUTE_DENSE_ARRAY && value->numbers[0] == 3 &&
                        irk_type_is_integer(module, irk_node_type(value, 0), 32),
                    "needs '%.*s' to be an array<i32> of three sizes", IRK_SPELL(attribute.name));
    }
    IRK_REQUIRE(op,
                !irk_string_is(attribute.name, "gpu.container_module") || value->kind != IRK_ATTRIBUTE_UNIT ||
                    irk_op_is(op, "builtin.module"),
                "is no module and cannot have the attribute 'gpu.container_module'");
    return IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"all_reduce", .verify_regions = verify_all_reduce},
    {"alloc", .verify_signature = irk_verify_allocation},
    {"dynamic_shared_memory", .verify_signature = verify_dynamic_shared_memory},
    {"func", .verify = verify_function},
    {"launch", .verify_signature = verify_cluster, .verify_regions = verify_launch_body},
    {"launch_func", .verify_signature = verify_cluster, .verify = verify_container,
     .verify_symbol_uses = verify_launched_kernel},
    {"memcpy", .verify_signature = verify_memcpy},
    {"module", .verify = verify_module},
    {"return", .verify = irk_verify_return},
    {"rotate", .verify_signature = verify_rotate},
    {"subgroup_broadcast", .verify_signature = verify_subgroup_broadcast},
    {"subgroup_mma_compute", .verify_signature = verify_matrix_product},
    {"subgroup_mma_load_matrix", .verify_signature = verify_matrix_load},
    {"subgroup_mma_store_matrix", .verify_signature = verify_matrix_store},
    {"subgroup_reduce", .verify_signature = verify_subgroup_reduce},
    {"warp_execute_on_lane_0", .verify = verify_warp},
};

const irk_hook_table irk_gpu_verify = {
    IRK_OP_HOOKS(ops),
    .verify_attribute = verify_attribute,
};
