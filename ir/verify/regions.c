/* Checks the shape of regions and blocks, and the entry block of a function. */
#include "ir/verify/checks.h"
#include "ir/verify/flow.h"

static bool has_several_blocks(irk_region region) {
    return irk_block_next(irk_region_first_block(region)).index != 0;
}

irk_status irk_verify_successors(irk_op op) {
    if (irk_op_next(op).index) {
        return irk_op_error(op, IRK_INVALID, "has successors, so it must end its block");
    }
    irk_region region = irk_block_region(irk_op_block(op));
    for (uint32_t i = 0; i < irk_op_successor_count(op) && region.index; i++) {
        irk_block successor = irk_op_successor(op, i);
        if (!IRK_SAME(irk_block_region(successor), region)) {
            return irk_op_error(op, IRK_INVALID, "successor #%u is not a block of the op's region", i);
        }
        if (IRK_SAME(successor, irk_region_first_block(region))) {
            irk_op parent = irk_region_parent(region);
            return irk_op_error(
                parent.index ? parent : op, IRK_INVALID,
                "has a branch to the entry block of a region, which may have no predecessors");
        }
    }
    return IRK_OK;
}

/* Nothing is known against an op that has no row. */
static bool may_have_trait(irk_op op, irk_traits trait) {
    return !irk_op_kind_of(op)->definition || irk_op_has_trait(op, trait);
}

irk_status irk_verify_block_end(irk_block block) {
    irk_op last = irk_block_last_op(block);
    if (last.index && may_have_trait(last, IRK_TRAIT_TERMINATOR)) {
        return IRK_OK;
    }
    irk_op parent = irk_block_parent(block);
    if (!has_several_blocks(irk_block_region(block)) && may_have_trait(parent, IRK_TRAIT_NO_TERMINATOR)) {
        return IRK_OK;
    }
    return last.index ? irk_op_error(last, IRK_INVALID, "ends a block but is no terminator")
                      : irk_op_error(parent, IRK_INVALID, "has an empty block, where a terminator is needed");
}

static irk_status verify_region_traits(irk_op op, irk_region region, uint32_t position) {
    if (irk_op_has_trait(op, IRK_TRAIT_SINGLE_BLOCK | IRK_TRAIT_GRAPH_REGIONS) &&
        has_several_blocks(region)) {
        return irk_op_error(op, IRK_INVALID, "expects region #%u to have 0 or 1 blocks", position);
    }
    if (irk_op_has_trait(op, IRK_TRAIT_NO_REGION_ARGUMENTS) &&
        irk_block_argument_count(irk_region_first_block(region))) {
        return irk_op_error(op, IRK_INVALID, "expects region #%u to have no arguments", position);
    }
    return IRK_OK;
}

static irk_status verify_block_count(irk_op op, const irk_group *group, irk_region region,
                                     uint32_t position) {
    uint32_t count = 0;
    for (irk_block block = irk_region_first_block(region); block.index; block = irk_block_next(block)) {
        count++;
    }
    if (count >= group->least_blocks && count <= group->most_blocks) {
        return IRK_OK;
    }
    const char *bound = count < group->least_blocks ? "at least " : "at most ";
    uint32_t wanted = count < group->least_blocks ? group->least_blocks : group->most_blocks;
    return irk_op_error(op, IRK_INVALID, "expects region #%u ('%s') to have %s%u block%s, but it has %u",
                        position, group->name.data, group->least_blocks == group->most_blocks ? "" : bound,
                        wanted, wanted == 1 ? "" : "s", count);
}

static irk_status verify_value_attribute(irk_op op, const char *list, irk_named_attribute attribute,
                                         irk_type type) {
    irk_string rest = attribute.name;
    if (!irk_string_contains(rest, IRK_LITERAL("."))) {
        return irk_op_error(op, IRK_INVALID, "may have only dialect attributes in '%s', not '%.*s'", list,
                            IRK_SPELL(rest));
    }
    const irk_hook_table *const *tables =
        irk_dialect_tables(irk_op_context(op), irk_string_split(&rest, '.'));
    while (*tables && !(*tables)->verify_value_attribute) {
        tables++;
    }
    return *tables ? (*tables)->verify_value_attribute(op, attribute, type) : IRK_OK;
}

/* `name` is "arg_attrs" or "res_attrs", and `types` are the children of the function's type that it is for.
 */
static irk_status verify_attribute_lists(irk_op op, const char *name, const irk_entry *types,
                                         uint32_t wanted) {
    irk_module *module = irk_op_module(op);
    irk_attribute lists = irk_op_attribute(op, name);
    uint32_t count = irk_attribute_count(module, lists);
    if (lists.id && count != wanted) {
        return irk_op_error(op, IRK_INVALID,
                            "expects '%s' to have %u elements, as the function's type has, not %u", name,
                            wanted, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_attribute list = irk_array_element(module, lists, i);
        for (uint32_t j = 0; j < irk_attribute_count(module, list); j++) {
            irk_status status =
                verify_value_attribute(op, name, irk_dictionary_entry(module, list, j), (irk_type){types[i]});
            if (status != IRK_OK) {
                return status;
            }
        }
    }
    return IRK_OK;
}

static irk_status verify_entry_block(irk_op op, const irk_entry *inputs, uint32_t count) {
    irk_block entry = irk_op_entry_block(op, 0);
    if (!entry.index || irk_op_has_trait(op, IRK_TRAIT_OWN_BODY_CHECK)) {
        return IRK_OK;
    }
    if (irk_block_argument_count(entry) != count) {
        return irk_op_error(op, IRK_INVALID,
                            "entry block must have %u arguments to match the function's type, not %u", count,
                            irk_block_argument_count(entry));
    }
    for (uint32_t i = 0; i < count; i++) {
        irk_type actual = irk_value_type(irk_block_argument(entry, i));
        if (!irk_type_equal(irk_op_module(op), actual, (irk_type){inputs[i]})) {
            return irk_verify_refuse(
                op, actual.id, "entry block argument #%u must have the type of that input of the function",
                i);
        }
    }
    return IRK_OK;
}

irk_status irk_require_function(irk_op op, const irk_entry *inputs, uint32_t input_count,
                                const irk_entry *results, uint32_t result_count) {
    IRK_CHECK(verify_attribute_lists(op, "arg_attrs", inputs, input_count));
    IRK_CHECK(verify_attribute_lists(op, "res_attrs", results, result_count));
    return verify_entry_block(op, inputs, input_count);
}

static irk_status verify_function(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_type type = irk_function_type_of(op);
    if (!type.id) {
        return IRK_OK;
    }
    const irk_entry *types = irk_type_node(module, type)->children;
    uint32_t input_count = irk_type_input_count(module, type);
    return irk_require_function(op, types, input_count, input_count ? types + input_count : types,
                                irk_type_result_count(module, type));
}

irk_status irk_verify_regions(irk_op op, bool has_details) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    irk_status status = IRK_OK;
    irk_region region = irk_op_region(op, 0);
    if (irk_module_status(irk_op_module(op)) != IRK_OK || !row) {
        return irk_module_status(irk_op_module(op));
    }
    for (uint32_t i = 0; i < row->regions.count; i++) {
        irk_span span = irk_op_part_span(op, (irk_part){IRK_REGION_PART, i});
        for (uint32_t at = span.start; at < span.start + span.count && status == IRK_OK; at++) {
            status = verify_region_traits(op, region, at);
            if (status == IRK_OK && has_details) {
                status = verify_block_count(op, &row->regions.items[i], region, at);
            }
            region = irk_region_next(region);
        }
    }
    return status == IRK_OK && (row->traits & IRK_TRAIT_FUNCTION) ? verify_function(op) : status;
}

irk_status irk_verify_region_ends(irk_op op) {
    const irk_op_definition *row = irk_op_kind_of(op)->definition;
    if (!row || !row->implicit_terminator) {
        return IRK_OK;
    }
    IRK_FOR_EACH_REGION(region, op) {
        irk_op last = irk_block_last_op(irk_region_first_block(region));
        if (last.index && !irk_op_is(last, row->implicit_terminator)) {
            return irk_op_error(op, IRK_INVALID, "expects its regions to end with '%s', not '%.*s'",
                                row->implicit_terminator, IRK_SPELL(irk_op_name(last)));
        }
    }
    return IRK_OK;
}
