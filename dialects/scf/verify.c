#include "dialects/common/shape_rules.h"
#include "ir/entries/parameters.h"
#include "ir/ops/builder.h"

static irk_types yielded_types(irk_block block) {
    return irk_all_operand_types(irk_block_last_op(block), "yielded values");
}

/* Every yield in the op's own blocks gives its results. */
static irk_status verify_yields(irk_op op) {
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            if (irk_op_is(irk_block_last_op(block), "scf.yield")) {
                IRK_CHECK(irk_require_flow(op, yielded_types(block), irk_result_types(op, "results")));
            }
        }
    }
    return IRK_OK;
}

static irk_status verify_execute_region(irk_op op) {
    irk_block entry = irk_op_entry_block(op, 0);
    IRK_REQUIRE(op, entry.index, "needs at least one block");
    return irk_require_count(op, "region arguments", irk_block_argument_count(entry), 0);
}

static irk_status verify_if(irk_op op) {
    IRK_REQUIRE(op, !irk_op_result_count(op) || irk_op_entry_block(op, 1).index,
                "has results, so it needs an else block");
    return IRK_OK;
}

static irk_status verify_for(irk_op op) {
    return irk_require_flow(op, irk_operand_types(op, irk_op_span(op, "initArgs"), "initial values"),
                            irk_result_types(op, "results"));
}

static irk_status verify_for_body(irk_op op) {
    irk_block body = irk_op_entry_block(op, 0);
    IRK_REQUIRE(op, irk_block_argument_count(body), "needs a block argument for its induction variable");
    IRK_CHECK(irk_require_type(op, "induction variable", irk_value_type(irk_block_argument(body, 0)),
                               irk_op_operand_type(op, 0)));
    IRK_CHECK(irk_require_flow(op, irk_argument_types(body, 1, "loop-carried arguments"),
                               irk_result_types(op, "results")));
    return verify_yields(op);
}

static irk_status verify_while(irk_op op) {
    IRK_CHECK(irk_require_terminator(op, irk_op_entry_block(op, 0), "scf.condition"));
    return irk_require_terminator(op, irk_op_entry_block(op, 1), "scf.yield");
}

static irk_status verify_while_edges(irk_op op) {
    irk_block before = irk_op_entry_block(op, 0);
    irk_block after = irk_op_entry_block(op, 1);
    irk_op condition = irk_block_last_op(before);
    irk_types carried = irk_argument_types(before, 0, "arguments of the first region");
    irk_types forwarded = irk_operand_types(condition, irk_op_span(condition, "args"), "forwarded values");
    IRK_CHECK(irk_require_flow(op, irk_all_operand_types(op, "initial values"), carried));
    IRK_CHECK(irk_require_flow(op, forwarded, irk_result_types(op, "results")));
    IRK_CHECK(
        irk_require_flow(op, forwarded, irk_argument_types(after, 0, "arguments of the second region")));
    return irk_require_flow(op, yielded_types(after), carried);
}

static irk_status require_distinct_cases(irk_op op, irk_integers cases) {
    irk_context *context = irk_op_context(op);
    irk_map seen = {0};
    irk_status status = IRK_OK;
    for (uint32_t i = 0; i < cases.count && status == IRK_OK; i++) {
        /* A map cannot hold every 64-bit key, so the lowest bit goes into the value. */
        uint64_t value = (uint64_t)irk_integer_at(cases, i);
        uint64_t bit = 1U + (value & 1U);
        uint64_t known = irk_map_get(&seen, value >> 1U);
        if (known & bit) {
            status = irk_op_error(op, IRK_INVALID, "has the case %" PRId64 " twice", (int64_t)value);
        } else if (!irk_map_set(context, &seen, value >> 1U, known | bit)) {
            status = IRK_NO_MEMORY;
        }
    }
    irk_map_free(context, &seen);
    return status;
}

static irk_status verify_index_switch(irk_op op) {
    irk_integers cases = irk_op_integers(op, "cases");
    IRK_CHECK(irk_require_count(op, "case regions", irk_op_region_count(op) - 1, cases.count));
    IRK_CHECK(require_distinct_cases(op, cases));
    IRK_FOR_EACH_REGION(region, op) {
        IRK_CHECK(irk_require_terminator(op, irk_region_first_block(region), "scf.yield"));
    }
    return verify_yields(op);
}

static irk_status verify_parallel_steps(irk_op op) {
    irk_span steps = irk_op_span(op, "step");
    IRK_REQUIRE(op, steps.count, "needs at least one dimension");
    for (uint32_t i = 0; i < steps.count; i++) {
        int64_t step = 0;
        IRK_REQUIRE(op, !irk_value_integer(irk_op_operand(op, steps.start + i), &step) || step > 0,
                    "needs positive steps, but has %" PRId64, step);
    }
    irk_block body = irk_op_entry_block(op, 0);
    IRK_CHECK(irk_require_count(op, "induction variables", irk_block_argument_count(body), steps.count));
    return irk_require_index_arguments(op, body, steps.count);
}

static irk_status verify_parallel(irk_op op) {
    IRK_CHECK(verify_parallel_steps(op));
    irk_block body = irk_op_entry_block(op, 0);
    IRK_CHECK(irk_require_terminator(op, body, "scf.reduce"));
    irk_op reduce = irk_block_last_op(body);
    irk_types results = irk_result_types(op, "loop results");
    IRK_CHECK(irk_require_count(op, "reductions", irk_op_region_count(reduce), results.span.count));
    IRK_CHECK(irk_require_count(op, "initial values", irk_op_span(op, "initVals").count, results.span.count));
    return irk_require_flow(reduce, irk_all_operand_types(reduce, "operands"), results);
}

static irk_status verify_reductions(irk_op op) {
    IRK_CHECK(irk_require_count(op, "regions", irk_op_region_count(op), irk_op_operand_count(op)));
    uint32_t position = 0;
    IRK_FOR_EACH_REGION(region, op) {
        irk_block block = irk_region_first_block(region);
        irk_type type = irk_op_operand_type(op, position++);
        IRK_CHECK(irk_require_count(op, "block arguments", irk_block_argument_count(block), 2));
        for (uint32_t i = 0; i < 2; i++) {
            IRK_CHECK(
                irk_require_type(op, "block argument", irk_value_type(irk_block_argument(block, i)), type));
        }
        IRK_CHECK(irk_require_terminator(op, block, "scf.reduce.return"));
    }
    return IRK_OK;
}

static irk_status verify_reduce_return(irk_op op) {
    irk_value argument = irk_block_argument(irk_op_block(op), 0);
    return argument.index
               ? irk_require_type(op, "operand", irk_op_operand_type(op, 0), irk_value_type(argument))
               : IRK_OK;
}

static irk_status verify_mapping(irk_op op, uint32_t rank) {
    irk_module *module = irk_op_module(op);
    irk_attribute mapping = irk_op_attribute(op, "mapping");
    uint32_t count = irk_attribute_count(module, mapping);
    uint32_t mask_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        mask_count +=
            irk_node_is(irk_attribute_node(module, irk_array_element(module, mapping, i)), "#gpu.mask");
    }
    IRK_REQUIRE(op, mask_count <= 1, "has more than one mask in its mapping");
    return count ? irk_require_count(op, "mapping entries", count - mask_count, rank) : IRK_OK;
}

static irk_status verify_forall(irk_op op) {
    uint32_t rank = irk_op_integers(op, "staticLowerBound").count;
    irk_block body = irk_op_entry_block(op, 0);
    irk_types outputs = irk_operand_types(op, irk_op_span(op, "outputs"), "outputs");
    IRK_CHECK(irk_require_flow(op, outputs, irk_result_types(op, "results")));
    IRK_CHECK(irk_require_index_arguments(op, body, rank));
    IRK_CHECK(
        irk_require_flow(op, outputs, irk_argument_types(body, rank, "block arguments behind the indices")));
    IRK_CHECK(verify_mapping(op, rank));
    IRK_CHECK(irk_require_mixed_list(op, "staticLowerBound", "dynamicLowerBound", rank));
    IRK_CHECK(irk_require_mixed_list(op, "staticUpperBound", "dynamicUpperBound", rank));
    return irk_require_mixed_list(op, "staticStep", "dynamicStep", rank);
}

static irk_status verify_in_parallel(irk_op op) {
    uint32_t rank = irk_op_integers(irk_op_parent(op), "staticLowerBound").count;
    IRK_FOR_EACH_OP(update, irk_op_entry_block(op, 0)) {
        if (!irk_op_is(update, "tensor.parallel_insert_slice")) {
            const irk_op_definition *row = irk_op_kind_of(update)->definition;
            IRK_REQUIRE(op,
                        row ? irk_name_list_has(row->interfaces, IRK_LITERAL("ParallelCombiningOpInterface"))
                            : irk_op_is_unreadable(update),
                        "may hold only ops such as 'tensor.parallel_insert_slice', and not a '%.*s'",
                        IRK_SPELL(irk_op_name(update)));
            continue;
        }
        irk_value target = irk_op_operand(update, 1);
        IRK_REQUIRE(update,
                    !irk_value_defining_op(target).index &&
                        IRK_SAME(irk_value_block(target), irk_op_block(op)) &&
                        irk_value_position(target) >= rank,
                    "may only insert into an output argument of the loop");
    }
    return IRK_OK;
}

static const irk_op_hooks ops[] = {
    {"execute_region", .verify = verify_execute_region, .verify_regions = verify_yields},
    {"for", .verify_signature = verify_for, .verify_regions = verify_for_body},
    {"forall", .verify = verify_forall},
    {"forall.in_parallel", .verify = verify_in_parallel},
    {"if", .verify = verify_if, .verify_regions = verify_yields},
    {"index_switch", .verify = verify_index_switch},
    {"parallel", .verify = verify_parallel},
    {"reduce", .verify_regions = verify_reductions},
    {"reduce.return", .verify = verify_reduce_return},
    {"while", .verify = verify_while, .verify_regions = verify_while_edges},
};

const irk_hook_table irk_scf_verify = {IRK_OP_HOOKS(ops)};
