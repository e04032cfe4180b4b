#include "passes/inline/call.h"

#include "ir/analysis/effects.h"
#include "ir/analysis/memory.h"
#include "ir/entries/attribute.h"
#include "ir/entries/parameters.h"
#include "ir/ops/builder.h"
#include "ir/ops/mapping.h"

enum {
    /* A location that has this many callers gets no more, so that long chains of calls stay cheap. */
    MAX_CALLERS = 64,
};

static bool takes_part(irk_op op, uint32_t parts) {
    return (irk_op_facts_of(op)->inlining & parts) != 0;
}

/* What LLVM's alias scopes promise holds within one call. Two copies in one function would widen the promise.
 */
static bool has_alias_scopes(irk_op op) {
    return !irk_op_has_trait(op, IRK_TRAIT_NO_EFFECTS) &&
           (irk_op_attribute(op, "alias_scopes").id || irk_op_attribute(op, "noalias_scopes").id);
}

void irk_note_body_op(irk_body_facts *facts, irk_op op) {
    facts->has_immovable_ops = facts->has_immovable_ops || has_alias_scopes(op);
    facts->size++;
    facts->has_stack_buffer = facts->has_stack_buffer || irk_op_stack_buffer(op).index;
    if (!takes_part(op, IRK_INLINE_MOVES)) {
        *(takes_part(op, IRK_INLINE_MOVES_TO_SCOPE) ? &facts->needs_scope : &facts->has_immovable_ops) = true;
    }
}

void irk_note_inlined_body(irk_body_facts *facts, const irk_body_facts *inlined) {
    facts->needs_scope = facts->needs_scope || inlined->needs_scope;
    facts->has_stack_buffer = facts->has_stack_buffer || inlined->has_stack_buffer;
    facts->may_loop = facts->may_loop || inlined->may_loop;
}

static bool is_return(irk_op op) {
    return irk_op_has_trait(op, IRK_TRAIT_RETURN_LIKE) && !irk_op_successor_count(op);
}

static bool is_straight(irk_block entry) {
    return !irk_block_next(entry).index && is_return(irk_block_last_op(entry));
}

static bool takes_many_blocks(irk_op host, irk_op function) {
    const irk_groups *regions = &irk_op_kind_of(host)->definition->regions;
    bool is_limited = irk_op_has_trait(host, IRK_TRAIT_SINGLE_BLOCK | IRK_TRAIT_GRAPH_REGIONS);
    for (uint32_t i = 0; i < regions->count; i++) {
        is_limited = is_limited || regions->items[i].most_blocks == 1;
    }
    return !is_limited || irk_string_equal(irk_op_name(host), irk_op_name(function));
}

static bool is_free_of_effects(irk_block block) {
    IRK_FOR_EACH_OP(op, block) {
        if (!irk_op_is_effect_free(op)) {
            return false;
        }
    }
    return true;
}

static bool suits_host(irk_op host, const irk_function *callee) {
    irk_block entry = irk_op_entry_block(callee->op, 0);
    if (callee->facts.needs_scope && !irk_op_has_trait(host, IRK_TRAIT_AFFINE_SCOPE)) {
        return false;
    }
    if (!takes_part(host, IRK_INLINE_HOSTS)) {
        return takes_part(host, IRK_INLINE_HOSTS_PURE) && is_straight(entry) && is_free_of_effects(entry);
    }
    return is_straight(entry) || takes_many_blocks(host, callee->op);
}

static bool returns_results_of(irk_op call, irk_op terminator) {
    bool fits = irk_op_operand_count(terminator) == irk_op_result_count(call);
    for (uint32_t i = 0; i < irk_op_result_count(call) && fits; i++) {
        fits = irk_type_equal(irk_op_module(call), irk_op_operand_type(terminator, i),
                              irk_op_result_type(call, i));
    }
    return fits;
}

/* No verifier has compared a call of a loaded dialect with its callee. */
static bool fits_signature(irk_op call, irk_op function) {
    irk_block entry = irk_op_entry_block(function, 0);
    bool fits = irk_block_argument_count(entry) == irk_op_operand_count(call);
    for (uint32_t i = 0; i < irk_op_operand_count(call) && fits; i++) {
        fits = irk_type_equal(irk_op_module(call), irk_op_operand_type(call, i),
                              irk_value_type(irk_block_argument(entry, i)));
    }
    for (irk_block block = entry; block.index && fits; block = irk_block_next(block)) {
        irk_op last = irk_block_last_op(block);
        fits = is_return(last) ? returns_results_of(call, last)
                               : irk_op_successor_count(last) ||
                                     (last.index && !irk_op_kind_of(last)->definition->parents);
    }
    return fits;
}

/* A buffer on the stack lives until its function returns. Inlined into a loop or a recursion, they would pile
 * up. */
static bool runs_once(irk_op call, const irk_function *caller) {
    for (irk_op op = call; !IRK_SAME(op, caller->op); op = irk_op_parent(op)) {
        irk_block block = irk_op_block(op);
        bool is_choice =
            irk_op_has_trait(op, IRK_TRAIT_REGION_BRANCH) && !irk_op_has_trait(op, IRK_TRAIT_LOOP);
        if ((!IRK_SAME(op, call) && !is_choice) ||
            (caller->facts.may_loop && !IRK_SAME(block, irk_region_first_block(irk_block_region(block))))) {
            return false;
        }
    }
    return !caller->is_recursive;
}

static bool copies_an_argument(irk_op op) {
    irk_module *module = irk_op_module(op);
    irk_attribute arguments = irk_op_attribute(op, "arg_attrs");
    for (uint32_t i = 0; i < irk_attribute_count(module, arguments); i++) {
        if (irk_dictionary_find(module, irk_array_element(module, arguments, i), IRK_LITERAL("llvm.byval"))
                .id) {
            return true;
        }
    }
    return false;
}

/* Whether a call does more than run this body: it copies what an argument points to, sets up a list of
 * further arguments, or reaches another definition that the linker prefers. */
static bool needs_real_call(irk_op function) {
    irk_string linkage =
        irk_attribute_case(irk_op_module(function), irk_op_attribute(function, "llvm.linkage"));
    return copies_an_argument(function) || irk_op_integer(function, "func.varargs", false) ||
           irk_string_is(linkage, "weak") || irk_string_is(linkage, "linkonce");
}

bool irk_call_can_be_inlined(irk_op call, const irk_function *caller, const irk_function *callee) {
    return (!callee->facts.has_stack_buffer || runs_once(call, caller)) &&
           takes_part(call, IRK_INLINE_CALL) && takes_part(callee->op, IRK_INLINE_CALLEE) &&
           !irk_op_has_trait(call, IRK_TRAIT_TERMINATOR) &&
           irk_symbol_reference_length(irk_op_module(call), irk_op_attribute(call, "callee")) == 1 &&
           !irk_op_attribute(call, "no_inline").id && !irk_op_attribute(callee->op, "no_inline").id &&
           !needs_real_call(callee->op) && !callee->facts.has_immovable_ops &&
           suits_host(irk_op_parent(call), callee) && fits_signature(call, callee->op);
}

/* Puts `caller` at the end of the chain of callers in `location`. */
static irk_attribute called_from(irk_module *module, irk_attribute location, irk_attribute caller) {
    irk_attribute frames[MAX_CALLERS];
    uint32_t count = 0;
    const irk_node *node = irk_attribute_node(module, location);
    if (node->depth + irk_attribute_node(module, caller)->depth >= MAX_CALLERS) {
        return location;
    }
    for (; node->kind == IRK_LOCATION_CALL_SITE; node = irk_node_child(module, node, 1)) {
        frames[count++] = irk_node_attribute(node, 0);
    }
    irk_attribute chain = irk_call_site_location(
        module, node->id ? (irk_attribute){node->id} : irk_unknown_location(module), caller);
    while (count) {
        chain = irk_call_site_location(module, frames[--count], chain);
    }
    return chain;
}

static void relocate_arguments(irk_block block, irk_attribute caller) {
    for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
        irk_value argument = irk_block_argument(block, i);
        irk_argument_set_location(argument,
                                  called_from(block.body->module, irk_value_location(argument), caller));
    }
}

static void adopt(irk_op root, irk_attribute caller, irk_op_vector *copies) {
    IRK_WALK_PRE_ORDER(op, root) {
        irk_op_set_location(op, called_from(irk_op_module(op), irk_op_location(op), caller));
        IRK_FOR_EACH_REGION(region, op) {
            IRK_FOR_EACH_BLOCK(block, region) {
                relocate_arguments(block, caller);
            }
        }
        if (!IRK_SAME(op, root) || !is_return(op)) {
            (void)irk_vector_push(irk_op_context(op), copies, op);
        }
    }
}

static bool list_operands(irk_op op, irk_value_vector *values) {
    if (!irk_vector_resize(irk_op_context(op), values, irk_op_operand_count(op))) {
        return false;
    }
    for (uint32_t i = 0; i < values->count; i++) {
        values->items[i] = irk_op_operand(op, i);
    }
    return true;
}

static void splice_straight(irk_op call, irk_block copy, irk_value_vector *values) {
    irk_op terminator = irk_block_last_op(copy);
    if (list_operands(terminator, values) && irk_op_erase(terminator) &&
        irk_block_move_ops(copy, irk_before(call))) {
        irk_block_erase(copy);
        irk_op_replace(call, values->items, values->count);
    }
}

static void branch_in_place_of(irk_op terminator, irk_block target, irk_value_vector *values) {
    irk_builder builder = irk_builder_before(terminator);
    if (list_operands(terminator, values)) {
        irk_build(&builder, "cf.br",
                  (irk_op_parts){
                      .operands = values->items, .operand_count = values->count, IRK_SUCCESSORS(target)});
        irk_op_erase(terminator);
    }
}

/* The copied blocks stand between `head` and the block that starts with the call. */
static void splice_branching(irk_op call, irk_block head, irk_value_vector *values) {
    irk_block rest = irk_op_block(call);
    irk_block entry = irk_block_next(head);
    for (irk_block block = entry; !IRK_SAME(block, rest); block = irk_block_next(block)) {
        if (is_return(irk_block_last_op(block))) {
            branch_in_place_of(irk_block_last_op(block), rest, values);
        }
    }
    if (!irk_vector_resize(irk_op_context(call), values, irk_op_result_count(call))) {
        return;
    }
    for (uint32_t i = 0; i < values->count; i++) {
        values->items[i] = irk_block_add_argument(rest, irk_op_result_type(call, i), irk_op_location(call));
    }
    if (irk_op_replace(call, values->items, values->count) && irk_block_move_ops(entry, irk_at_end(head))) {
        irk_block_erase(entry);
    }
}

static bool copy_body(irk_op call, irk_block entry, irk_block before) {
    irk_mapping mapping = {.context = irk_op_context(call)};
    for (uint32_t i = 0; i < irk_op_operand_count(call); i++) {
        irk_mapping_set_value(&mapping, irk_block_argument(entry, i), irk_op_operand(call, i));
    }
    bool is_copied =
        irk_module_status(irk_op_module(call)) == IRK_OK &&
        irk_region_clone(irk_block_region(entry), irk_block_region(irk_op_block(call)), before, &mapping);
    irk_mapping_clear(&mapping);
    return is_copied;
}

void irk_inline_call(irk_op call, irk_op function, irk_op_vector *copies) {
    irk_block entry = irk_op_entry_block(function, 0);
    irk_block head = irk_op_block(call);
    irk_block behind = is_straight(entry) ? irk_block_next(head) : irk_block_split(call);
    if (!copy_body(call, entry, behind)) {
        return;
    }
    for (irk_block block = irk_block_next(head); !IRK_SAME(block, behind); block = irk_block_next(block)) {
        relocate_arguments(block, irk_op_location(call));
        IRK_FOR_EACH_OP(op, block) {
            adopt(op, irk_op_location(call), copies);
        }
    }
    irk_value_vector values = {0};
    if (is_straight(entry)) {
        splice_straight(call, irk_block_next(head), &values);
    } else {
        splice_branching(call, head, &values);
    }
    irk_vector_free(irk_op_context(call), &values);
}
