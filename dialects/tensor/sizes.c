#include "dialects/tensor/sizes.h"

#include "dialects/common/folding.h"
#include "ir/analysis/structured.h"
#include "ir/ops/uses.h"

enum {
    MOST_STEPS = 64,
};

static bool is_shape_cast(irk_op op) {
    return irk_op_is(op, "tensor.cast") || irk_op_is(op, "memref.cast");
}

static const irk_node *type_of(irk_value value) {
    return irk_type_node(value.body->module, irk_value_type(value));
}

static irk_value init_of(irk_op loop, uint32_t result) {
    return irk_op_operand(loop, irk_op_operand_count(loop) - irk_op_result_count(loop) + result);
}

/* NOLINTBEGIN(misc-no-recursion): each level takes one of MOST_STEPS. */
static irk_value same_shape_before(irk_value value, uint32_t *steps_left);

static bool keeps_shape(irk_op loop, uint32_t result, uint32_t *steps_left) {
    if (!irk_op_is(loop, "scf.for")) {
        return irk_op_is(loop, "scf.forall");
    }
    irk_block body = irk_op_entry_block(loop, 0);
    irk_value value = irk_op_operand(irk_block_last_op(body), result);
    /* An argument of the body stands for the next trip, so the search ends there. */
    while (value.index && IRK_SAME(irk_op_block(irk_value_defining_op(value)), body)) {
        value = same_shape_before(value, steps_left);
    }
    return IRK_SAME(value, irk_block_argument(body, result + 1));
}

/* An earlier value that has the same sizes at run time, or none. */
static irk_value same_shape_before(irk_value value, uint32_t *steps_left) {
    irk_value none = {value.body, 0};
    if (!*steps_left) {
        return none;
    }
    --*steps_left;
    irk_op op = irk_value_defining_op(value);
    uint32_t position = irk_value_position(value);
    if (!op.index) {
        irk_block body = irk_value_block(value);
        op = irk_block_parent(body);
        position -= irk_block_argument_count(body) - irk_op_result_count(op);
    } else if (is_shape_cast(op)) {
        return type_of(irk_op_operand(op, 0))->kind == type_of(value)->kind ? irk_op_operand(op, 0) : none;
    } else if (irk_op_is(op, "tensor.insert_slice") || irk_op_is(op, "tensor.insert")) {
        return irk_op_operand(op, 1);
    } else if (irk_op_is_structured(op)) {
        return init_of(op, position);
    }
    return keeps_shape(op, position, steps_left) ? init_of(op, position) : none;
}
/* NOLINTEND(misc-no-recursion) */

/* The operand that gives a dynamic size to the op's result, or none. */
static irk_value chosen_size(irk_op op, const irk_node *type, uint32_t dimension) {
    uint32_t earlier = 0;
    for (uint32_t i = 0; i < dimension; i++) {
        earlier += type->numbers[i] == IRK_DYNAMIC;
    }
    if (irk_op_is(op, "tensor.extract_slice") || irk_op_is(op, "memref.subview")) {
        return irk_op_named_value(op, "sizes", earlier);
    }
    bool allocates =
        irk_op_is(op, "tensor.empty") || irk_op_is(op, "memref.alloc") || irk_op_is(op, "memref.alloca");
    return allocates ? irk_op_operand(op, earlier) : (irk_value){op.body, 0};
}

irk_size_origin irk_trace_size(irk_value shaped, uint32_t dimension) {
    for (uint32_t steps_left = MOST_STEPS;;) {
        const irk_node *type = type_of(shaped);
        if (dimension >= type->number_count) {
            return (irk_size_origin){.shaped = shaped};
        }
        if (type->numbers[dimension] != IRK_DYNAMIC) {
            return (irk_size_origin){.size = irk_mixed_constant(type->numbers[dimension])};
        }
        irk_value size = chosen_size(irk_value_defining_op(shaped), type, dimension);
        if (size.index) {
            return (irk_size_origin){.size = irk_mixed_of_value(size)};
        }
        irk_value earlier = same_shape_before(shaped, &steps_left);
        if (!earlier.index) {
            return (irk_size_origin){.shaped = shaped};
        }
        shaped = earlier;
    }
}

irk_mixed_number irk_build_size(const irk_builder *builder, irk_value shaped, uint32_t dimension) {
    irk_size_origin origin = irk_trace_size(shaped, dimension);
    if (!origin.shaped.index) {
        return origin.size;
    }
    irk_value position = irk_build_index_value(builder, irk_mixed_constant(dimension));
    irk_value size = irk_build_value(
        builder, irk_value_is_memref(shaped) ? "memref.dim" : "tensor.dim",
        (irk_op_parts){IRK_OPERANDS(origin.shaped, position), IRK_RESULTS(irk_value_type(position))});
    return (irk_mixed_number){size, IRK_DYNAMIC};
}

/* The dimension that a `dim` op asks for, if that is a constant and there; else -1. */
static int64_t dimension_asked(irk_op op) {
    int64_t dimension = -1;
    bool is_known = (irk_op_is(op, "tensor.dim") || irk_op_is(op, "memref.dim")) &&
                    irk_value_integer(irk_op_operand(op, 1), &dimension) && dimension >= 0 &&
                    dimension < type_of(irk_op_operand(op, 0))->number_count;
    return is_known ? dimension : -1;
}

/* An index or a size, with `dim` ops seen through. */
typedef struct {
    irk_size_origin origin;
    int64_t dimension;
} quantity;

static quantity settle(quantity found) {
    for (uint32_t step = 0; step < MOST_STEPS && found.origin.size.value.index; step++) {
        irk_op op = irk_value_defining_op(found.origin.size.value);
        int64_t dimension = dimension_asked(op);
        if (dimension < 0) {
            break;
        }
        found = (quantity){irk_trace_size(irk_op_operand(op, 0), (uint32_t)dimension), dimension};
    }
    return found;
}

static bool are_equal(quantity left, quantity right) {
    left = settle(left);
    right = settle(right);
    if (left.origin.shaped.index || right.origin.shaped.index) {
        return IRK_SAME(left.origin.shaped, right.origin.shaped) && left.dimension == right.dimension;
    }
    irk_linear difference =
        irk_linear_add(irk_index_of(left.origin.size), -1, irk_index_of(right.origin.size));
    return irk_linear_is_constant(&difference) && !difference.constant;
}

bool irk_same_index(irk_mixed_number left, irk_mixed_number right) {
    if (IRK_SAME(left.value, right.value)) {
        return left.value.index || left.number == right.number;
    }
    return are_equal((quantity){.origin = {.size = left}}, (quantity){.origin = {.size = right}});
}

bool irk_is_size_of(irk_mixed_number index, irk_value shaped, uint32_t dimension) {
    return are_equal((quantity){.origin = {.size = index}},
                     (quantity){irk_trace_size(shaped, dimension), dimension});
}

/* Values that have their size in one dimension from the first, and the `dim` ops that ask for it. */
typedef struct {
    irk_context *context;
    uint32_t dimension;
    irk_value_vector values;
    irk_map are_listed;
    irk_op_vector askers;
} lineage;

static void add_if_heir(lineage *line, irk_value value, irk_value parent) {
    uint32_t steps_left = MOST_STEPS;
    bool is_heir = irk_type_equal(value.body->module, irk_value_type(value), irk_value_type(parent)) &&
                   !irk_map_get(&line->are_listed, value.index) &&
                   IRK_SAME(same_shape_before(value, &steps_left), parent);
    (void)(is_heir && irk_map_set(line->context, &line->are_listed, value.index, 1) &&
           irk_vector_push(line->context, &line->values, value));
}

static void add_user(lineage *line, irk_op user, irk_value value) {
    if (dimension_asked(user) == line->dimension) {
        (void)irk_vector_push(line->context, &line->askers, user);
    }
    for (uint32_t i = 0; i < irk_op_result_count(user); i++) {
        add_if_heir(line, irk_op_result(user, i), value);
    }
    irk_block body = irk_op_entry_block(user, 0);
    for (uint32_t i = 0; i < irk_block_argument_count(body); i++) {
        add_if_heir(line, irk_block_argument(body, i), value);
    }
}

/* Has all `dim` ops along a chain ask its start. One by one, each would walk the whole chain. */
static void shorten_chain(irk_value start, uint32_t dimension) {
    lineage line = {.context = start.body->module->context, .dimension = dimension};
    (void)irk_vector_push(line.context, &line.values, start);
    for (uint32_t i = 0; i < line.values.count; i++) {
        irk_value value = line.values.items[i];
        IRK_FOR_EACH_USE(use, value) {
            add_user(&line, irk_use_op(use), value);
        }
    }
    for (uint32_t i = 0; i < line.askers.count; i++) {
        irk_op_set_operand(line.askers.items[i], 0, start);
    }
    irk_vector_free(line.context, &line.values);
    irk_vector_free(line.context, &line.askers);
    irk_map_free(line.context, &line.are_listed);
}

/* Goes on where irk_trace_size has run out of steps, in which it visits no value more than twice. None for a
 * ring, as a graph region may have. */
static irk_value start_of_chain(irk_value shaped, uint32_t dimension) {
    for (uint32_t left = 2 + (shaped.body->rows.values.count / (MOST_STEPS / 2)); left > 0; left--) {
        irk_value earlier = irk_trace_size(shaped, dimension).shaped;
        if (!earlier.index || IRK_SAME(earlier, shaped)) {
            return shaped;
        }
        shaped = earlier;
    }
    return (irk_value){shaped.body, 0};
}

static bool ask_earlier(irk_op op, irk_value earlier, uint32_t dimension) {
    irk_value start = start_of_chain(earlier, dimension);
    if (!start.index || IRK_SAME(start, irk_op_operand(op, 0))) {
        return false;
    }
    if (!IRK_SAME(start, earlier)) {
        shorten_chain(start, dimension);
    }
    return irk_op_set_operand(op, 0, start);
}

bool irk_resolve_dim(irk_op op) {
    int64_t dimension = dimension_asked(op);
    if (dimension < 0) {
        return false;
    }
    irk_size_origin origin = irk_trace_size(irk_op_operand(op, 0), (uint32_t)dimension);
    if (origin.shaped.index) {
        return ask_earlier(op, origin.shaped, (uint32_t)dimension);
    }
    irk_builder builder = irk_builder_before(op);
    return irk_fold_to_value(op, irk_build_index_value(&builder, origin.size));
}

static bool knows_layout(irk_module *module, irk_type source, irk_type result, uint32_t rank) {
    int64_t numbers[2][IRK_MAX_LOOPS + 1];
    bool knows = rank <= IRK_MAX_LOOPS && irk_memref_strides(module, source, numbers[0], numbers[0] + 1) &&
                 irk_memref_strides(module, result, numbers[1], numbers[1] + 1);
    for (uint32_t i = 0; i <= rank && knows; i++) {
        knows = numbers[0][i] != IRK_DYNAMIC || numbers[1][i] == IRK_DYNAMIC;
    }
    return knows;
}

irk_value irk_before_widening(irk_value value) {
    irk_op cast = irk_value_defining_op(value);
    if (!is_shape_cast(cast)) {
        return value;
    }
    irk_value source = irk_op_operand(cast, 0);
    const irk_node *from = type_of(source);
    const irk_node *to = type_of(value);
    bool widens =
        from->kind == to->kind && from->number_count == to->number_count &&
        (from->kind == IRK_TYPE_MEMREF ? knows_layout(value.body->module, irk_value_type(source),
                                                      irk_value_type(value), to->number_count)
                                       : from->kind == IRK_TYPE_TENSOR &&
                                             irk_node_attribute(from, 1).id == irk_node_attribute(to, 1).id);
    for (uint32_t i = 0; i < to->number_count && widens; i++) {
        widens = from->numbers[i] != IRK_DYNAMIC || to->numbers[i] == IRK_DYNAMIC;
    }
    return widens ? source : value;
}

irk_value irk_build_shape_cast(const irk_builder *builder, irk_value value, irk_type type) {
    if (irk_type_equal(irk_builder_module(builder), irk_value_type(value), type)) {
        return value;
    }
    return irk_build_value(builder, irk_value_is_memref(value) ? "memref.cast" : "tensor.cast",
                           (irk_op_parts){IRK_OPERANDS(value), IRK_RESULTS(type)});
}

bool irk_refine_result(irk_value result, irk_type type) {
    irk_type old = irk_value_type(result);
    if (irk_type_equal(result.body->module, old, type)) {
        return true;
    }
    irk_builder builder = irk_builder_after(irk_value_defining_op(result));
    irk_value_set_type(result, type);
    irk_value cast = irk_build_shape_cast(&builder, result, old);
    return irk_value_replace_uses(result, cast) && irk_op_set_operand(irk_value_defining_op(cast), 0, result);
}

irk_type irk_type_with_sizes(irk_module *module, irk_type type, const int64_t *sizes, uint32_t rank) {
    const irk_node *node = irk_type_node(module, type);
    if (node->kind == IRK_TYPE_TENSOR) {
        return irk_tensor_type(module, sizes, rank, irk_node_type(node, 0), irk_node_attribute(node, 1));
    }
    return irk_memref_type(module, sizes, rank, irk_node_type(node, 0), irk_node_attribute(node, 1),
                           irk_node_attribute(node, 2));
}
