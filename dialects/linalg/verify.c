/* The rules of structured ops. ir/analysis/structured.h checks their operands, maps and block arguments. */
#include "dialects/common/shape_rules.h"
#include "dialects/linalg/shape_rules.h"
#include "ir/analysis/structured.h"
#include "ir/entries/affine_evaluate.h"

typedef irk_status view_rule(const irk_structured *view);

/* As in MLIR, only the first and the last point of the loops are looked at. */
static irk_status require_inside(const irk_structured *view, uint32_t operand, const int64_t *last_point) {
    static const int64_t first_point[IRK_MAX_LOOPS];
    irk_op op = view->op;
    irk_affine map = irk_structured_map(view, operand);
    int64_t first[IRK_MAX_LOOPS];
    int64_t last[IRK_MAX_LOOPS];
    if (!irk_affine_evaluate(view->module->context, &map, first_point, first) ||
        !irk_affine_evaluate(view->module->context, &map, last_point, last)) {
        return IRK_NO_MEMORY;
    }
    irk_shape shape = irk_operand_shape(op, operand);
    for (uint32_t i = 0; i < map.result_count; i++) {
        int64_t size = irk_size_at(shape, i);
        if (size == IRK_DYNAMIC || !size || first[i] == IRK_DYNAMIC || last[i] == IRK_DYNAMIC) {
            continue;
        }
        IRK_REQUIRE(op, IRK_MIN(first[i], last[i]) >= 0, "has a negative index in dimension %u of operand %u",
                    i, operand);
        int64_t highest = IRK_MAX(first[i], last[i]);
        bool is_loop = irk_affine_result_term(&map, i).kind == IRK_AFFINE_DIMENSION;
        IRK_REQUIRE(op, is_loop ? highest == size - 1 : highest < size,
                    "needs %s %" PRIu64 " in dimension %u of operand %u, not %" PRId64,
                    is_loop ? "the size" : "a size of at least", (uint64_t)highest + 1, i, operand, size);
    }
    return IRK_OK;
}

static irk_status require_static_bounds(const irk_structured *view) {
    int64_t last_point[IRK_MAX_LOOPS];
    for (uint32_t i = 0; i < view->loop_count; i++) {
        int64_t extent = irk_structured_extent(view, i);
        if (extent == IRK_DYNAMIC) {
            return IRK_OK;
        }
        last_point[i] = extent - 1;
    }
    for (uint32_t i = 0; i < view->operand_count; i++) {
        IRK_CHECK(require_inside(view, i, last_point));
    }
    return IRK_OK;
}

/* The counter is checked here, where the loops are known. */
static irk_status require_known_loops(const irk_structured *view) {
    for (irk_op op = irk_block_first_op(view->body); op.index; op = irk_op_next(op)) {
        irk_part slot = irk_op_facts_of(op)->loop_index;
        int64_t loop = irk_attribute_integer(view->module, irk_op_part_attribute(op, slot));
        IRK_REQUIRE(op, !slot.kind || loop < view->loop_count,
                    "asks for loop %" PRId64 " of an op that has %u", loop, view->loop_count);
    }
    return IRK_OK;
}

static irk_status verify_with(irk_op op, view_rule *own_rule) {
    irk_structured view;
    const char *fault = irk_structured_view(op, &view);
    if (fault == irk_structured_too_large) {
        return IRK_OK;
    }
    IRK_REQUIRE(op, !fault, "%s", fault);
    IRK_CHECK(own_rule ? own_rule(&view) : IRK_OK);
    IRK_CHECK(require_static_bounds(&view));
    return require_known_loops(&view);
}

static irk_status verify_structured(irk_op op) {
    return irk_op_is_structured(op) ? verify_with(op, NULL) : IRK_OK;
}

/* Even a dynamic size does not stand for a static one. */
static irk_status require_equal_sizes(const irk_structured *view) {
    for (uint32_t operand = 0; operand < view->operand_count; operand++) {
        irk_affine map = irk_structured_map(view, operand);
        irk_shape shape = irk_operand_shape(view->op, operand);
        bool fits = view->fact->rule != IRK_MAPS_IDENTITY || shape.rank == view->loop_count;
        uint32_t other = view->input_count;
        for (uint32_t i = 0; i < map.result_count && fits; i++) {
            uint32_t loop = (uint32_t)irk_affine_result_term(&map, i).left;
            other = view->extents[loop].operand;
            fits = irk_size_at(shape, i) == irk_structured_extent(view, loop);
        }
        IRK_CHECK(irk_require_of_shapes(view->op, fits, "has operands whose sizes do not match",
                                        irk_operand_shape(view->op, other), shape));
    }
    return IRK_OK;
}

static irk_status verify_exact_shapes(irk_op op) {
    return verify_with(op, require_equal_sizes);
}

static irk_status verify_reduce(irk_op op) {
    irk_integers dimensions = irk_op_integers(op, "dimensions");
    for (uint32_t i = 1; i < dimensions.count; i++) {
        IRK_REQUIRE(op, irk_integer_at(dimensions, i - 1) < irk_integer_at(dimensions, i),
                    "needs its 'dimensions' in rising order");
    }
    return verify_exact_shapes(op);
}

static irk_status require_scalar_input(const irk_structured *view) {
    irk_shape value = irk_operand_shape(view->op, 0);
    IRK_REQUIRE(view->op, view->input_count == 1 && view->operand_count == 2,
                "needs one input and one output");
    return irk_require_type(view->op, "input", value.type, irk_operand_shape(view->op, 1).element);
}

static irk_status verify_fill(irk_op op) {
    return verify_with(op, require_scalar_input);
}

/* The op that defines a value of the body, past those that only convert it. */
static irk_value before_conversions(irk_value value, irk_op structured) {
    for (irk_op op = irk_value_defining_op(value);
         irk_op_operand_count(op) == 1 && irk_op_contains(structured, op);
         op = irk_value_defining_op(value)) {
        irk_value operand = irk_op_operand(op, 0);
        irk_op earlier = irk_value_defining_op(operand);
        if (earlier.index && irk_op_block(earlier).index == irk_op_block(op).index &&
            !irk_op_is_before(earlier, op)) {
            break;
        }
        value = operand;
    }
    return value;
}

/* If the op has two operands, and one comes from `wanted`, where the other comes from; else none. */
static irk_value partner_of(irk_op op, irk_value wanted, irk_op structured) {
    for (uint32_t i = 0; i < 2 && irk_op_operand_count(op) == 2; i++) {
        if (before_conversions(irk_op_operand(op, i), structured).index == wanted.index) {
            return before_conversions(irk_op_operand(op, 1 - i), structured);
        }
    }
    return (irk_value){wanted.body, 0};
}

static bool multiplies_and_adds(const irk_structured *view) {
    static const char *const pairs[][2] = {{"arith.mulf", "arith.addf"},
                                           {"arith.muli", "arith.addi"},
                                           {"complex.mul", "complex.add"},
                                           {"arith.andi", "arith.ori"}};
    irk_block body = view->body;
    irk_op sum =
        irk_value_defining_op(before_conversions(irk_op_operand(irk_block_last_op(body), 0), view->op));
    irk_op product = irk_value_defining_op(partner_of(sum, irk_block_argument(body, 2), view->op));
    bool is_pair = false;
    for (size_t i = 0; i < IRK_COUNT_OF(pairs); i++) {
        is_pair |= irk_op_is(product, pairs[i][0]) && irk_op_is(sum, pairs[i][1]);
    }
    return is_pair && partner_of(product, irk_block_argument(body, 0), view->op).index ==
                          irk_block_argument(body, 1).index;
}

static irk_status require_contraction(const irk_structured *view) {
    irk_op op = view->op;
    IRK_REQUIRE(op, view->input_count == 2 && view->operand_count == 3, "needs two inputs and one output");
    for (uint32_t i = 0; i < view->operand_count; i++) {
        irk_affine map = irk_structured_map(view, i);
        IRK_REQUIRE(op, irk_affine_is_projected_permutation(&map, false),
                    "needs distinct loops as the results of indexing map %u", i);
    }
    IRK_REQUIRE(op, multiplies_and_adds(view),
                "needs a body that adds the product of its inputs to its output");
    return IRK_OK;
}

static irk_status verify_contraction(irk_op op) {
    return verify_with(op, require_contraction);
}

static irk_loop_set loops_of(const irk_structured *view, uint32_t operand) {
    irk_affine map = irk_structured_map(view, operand);
    return irk_loops_used(&map);
}

static irk_status require_contracted_loops(const irk_structured *view) {
    IRK_CHECK(require_contraction(view));
    IRK_REQUIRE(view->op, view->reductions, "needs a loop that is contracted");
    IRK_REQUIRE(view->op, !(view->reductions & ~(loops_of(view, 0) & loops_of(view, 1))),
                "needs each loop that its output lacks in both inputs");
    return IRK_OK;
}

static irk_status verify_contract(irk_op op) {
    return verify_with(op, require_contracted_loops);
}

/* An input may have its usual loops in any order, or in their order some that include the last loop. */
static bool is_variant_of(const irk_affine *map, irk_string usual, bool may_differ) {
    size_t next = 0;
    bool is_in_order = true;
    for (uint32_t i = 0; i < map->result_count; i++) {
        const char *found = memchr(usual.data, 'a' + (int)irk_affine_result_term(map, i).left, usual.size);
        if (!found) {
            return false;
        }
        is_in_order &= (size_t)(found - usual.data) >= next;
        next = (size_t)(found - usual.data);
    }
    if (map->result_count == usual.size) {
        return may_differ || is_in_order;
    }
    return may_differ && is_in_order && (irk_loops_used(map) & irk_loop_bit(map->dimension_count - 1));
}

static irk_status require_matmul_maps(const irk_structured *view) {
    IRK_CHECK(require_contraction(view));
    IRK_CHECK(irk_require_count(view->op, "loops", view->loop_count, view->fact->letter_count));
    /* MLIR lets the output of the plain `matmul`, with its three loops, have any map. */
    uint32_t count = view->loop_count > 3 ? view->operand_count : view->input_count;
    irk_string rest = irk_string_of(view->fact->letters);
    for (uint32_t i = 0; i < count; i++) {
        irk_affine map = irk_structured_map(view, i);
        IRK_REQUIRE(view->op, is_variant_of(&map, irk_string_split(&rest, ','), i < view->input_count),
                    "has an indexing map %u that is no transpose or broadcast of an input's usual one", i);
    }
    return IRK_OK;
}

static irk_status verify_matmul(irk_op op) {
    return verify_with(op, require_matmul_maps);
}

/* An op of an older release that cannot be raised has no row meanwhile. */
static bool is_set_aside(irk_op op) {
    return !irk_op_kind_of(op)->definition && irk_string_is(irk_op_kind_of(op)->dialect, "linalg");
}

static irk_status require_structured_parent(irk_op op) {
    irk_op parent = irk_op_parent(op);
    IRK_REQUIRE(op, irk_op_is_structured(parent) || irk_op_is_unreadable(parent) || is_set_aside(parent),
                "must stand directly in a structured op");
    return IRK_OK;
}

static irk_status verify_yield(irk_op op) {
    IRK_CHECK(require_structured_parent(op));
    irk_op parent = irk_op_parent(op);
    if (!irk_op_is_structured(parent)) {
        return IRK_OK;
    }
    irk_span outputs = irk_op_part_span(parent, irk_op_facts_of(parent)->structured->outputs);
    IRK_CHECK(irk_require_count(op, "operands", irk_op_operand_count(op), outputs.count));
    for (uint32_t i = 0; i < outputs.count; i++) {
        IRK_CHECK(irk_require_type(op, "yielded value", irk_op_operand_type(op, i),
                                   irk_operand_shape(parent, outputs.start + i).element));
    }
    return IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"batch_matmul", .verify = verify_matmul},
    {"batch_matvec", .verify = verify_contraction},
    {"batch_reduce_matmul", .verify = verify_matmul},
    {"batch_vecmat", .verify = verify_contraction},
    {"broadcast", .verify = verify_exact_shapes},
    {"contract", .verify = verify_contract},
    {"dot", .verify = verify_contraction},
    {"fill", .verify = verify_fill},
    {"index", .verify = require_structured_parent},
    {"map", .verify = verify_exact_shapes},
    {"matmul", .verify = verify_matmul},
    {"matvec", .verify = verify_contraction},
    {"mmt4d", .verify = verify_contraction},
    {"pack", .verify_signature = irk_linalg_verify_pack},
    {"reduce", .verify = verify_reduce},
    {"softmax", .verify_signature = irk_linalg_verify_softmax},
    {"transpose", .verify = verify_exact_shapes},
    {"unpack", .verify_signature = irk_linalg_verify_unpack},
    {"vecmat", .verify = verify_contraction},
    {"winograd_filter_transform", .verify_signature = irk_linalg_verify_winograd_filter},
    {"winograd_input_transform", .verify_signature = irk_linalg_verify_winograd_input},
    {"winograd_output_transform", .verify_signature = irk_linalg_verify_winograd_output},
    {"yield", .verify = verify_yield},
    {"*", .verify = verify_structured},
};

const irk_hook_table irk_linalg_verify = {IRK_OP_HOOKS(ops)};
