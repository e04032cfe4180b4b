/* What the ops of a script do to their handles and to the payload. */
#include "dialects/transform/script.h"

#include "ir/ops/uses.h"
#include "irkit/symbols.h"

enum {
    READS = 0,
    MATCHES = IRK_SCRIPT_MATCHER,
    REWRITES = IRK_MODIFIES_PAYLOAD | IRK_SCRIPT_REPORTS_LOSS | IRK_SCRIPT_KEEPS_SYMBOLS,
    DELEGATES = IRK_MODIFIES_PAYLOAD | IRK_SCRIPT_UNTRACKED | IRK_SCRIPT_ANY_PAYLOAD,
    REPLACES = IRK_MODIFIES_PAYLOAD | IRK_CONSUMES_OPERANDS | IRK_SCRIPT_KEEPS_SYMBOLS,
    REPLACES_FIRST = IRK_MODIFIES_PAYLOAD | IRK_CONSUMES_FIRST_OPERAND | IRK_SCRIPT_KEEPS_SYMBOLS,
};

typedef struct {
    const char *name; /* Without the dialect. */
    uint32_t facts;
} known_op;

static const known_op known_ops[] = {
    {"alternatives", DELEGATES | IRK_CONSUMES_OPERANDS | IRK_SCRIPT_TOP_LEVEL},
    {"annotate", IRK_MODIFIES_PAYLOAD | IRK_SCRIPT_UNTRACKED | IRK_SCRIPT_ANY_PAYLOAD},
    {"apply_conversion_patterns", REWRITES},
    {"apply_cse", REWRITES},
    {"apply_dce", REWRITES},
    {"apply_licm", REWRITES},
    {"apply_patterns", REWRITES},
    {"apply_registered_pass", IRK_MODIFIES_PAYLOAD | IRK_CONSUMES_FIRST_OPERAND | IRK_SCRIPT_UNTRACKED},
    {"cast", READS},
    {"collect_matching", READS},
    {"debug.emit_param_as_remark", MATCHES},
    {"debug.emit_remark_at", MATCHES},
    {"foreach", IRK_SCRIPT_BINDS_OPERANDS},
    {"foreach_match", DELEGATES | IRK_CONSUMES_FIRST_OPERAND | IRK_SCRIPT_ALLOWS_REPEATS},
    {"get_closest_isolated_parent", MATCHES},
    {"get_consumers_of_result", READS},
    {"get_defining_op", MATCHES},
    {"get_operand", MATCHES},
    {"get_parent_op", MATCHES},
    {"get_producer_of_operand", MATCHES},
    {"get_result", READS},
    {"get_type", MATCHES},
    {"gpu.map_forall_to_blocks", REPLACES},
    {"gpu.map_nested_forall_to_threads", REPLACES},
    {"include", MATCHES},
    {"loop.coalesce", REPLACES},
    {"loop.forall_to_for", REPLACES},
    {"loop.forall_to_parallel", REPLACES},
    {"loop.fuse_sibling", REPLACES},
    {"loop.get_parent_for", READS},
    {"loop.hoist_loop_invariant_subsets", REWRITES},
    {"loop.outline", REPLACES},
    {"loop.parallel_for_to_nested_fors", REPLACES},
    {"loop.peel", REPLACES},
    {"loop.pipeline", REPLACES},
    {"loop.promote_if_one_iteration", REPLACES},
    {"loop.unroll", REPLACES},
    {"loop.unroll_and_jam", REPLACES},
    {"match.operation_empty", MATCHES},
    {"match.operation_name", MATCHES},
    {"match.param.cmpi", MATCHES},
    {"merge_handles", MATCHES},
    {"named_sequence", READS},
    {"num_associations", MATCHES},
    {"param.constant", MATCHES},
    {"pdl_match", READS},
    {"print", MATCHES},
    {"replicate", READS},
    {"scf.take_assumed_branch", IRK_MODIFIES_PAYLOAD},
    {"select", READS},
    {"sequence", MATCHES | IRK_SCRIPT_TOP_LEVEL | IRK_SCRIPT_BINDS_OPERANDS},
    {"split_handle", READS},
    {"split_handles", READS},
    {"structured.convert_to_loops", REPLACES},
    {"structured.fuse", REPLACES_FIRST},
    {"structured.fuse_into_containing_op", REPLACES_FIRST | IRK_SCRIPT_ALLOWS_REPEATS},
    {"structured.generalize", REPLACES},
    {"structured.interchange", REPLACES},
    {"structured.match", READS},
    {"structured.pad", REPLACES_FIRST},
    {"structured.promote", REPLACES},
    {"structured.promote_tensor", IRK_MODIFIES_PAYLOAD | IRK_SCRIPT_UNTRACKED},
    {"structured.split", REPLACES_FIRST},
    {"structured.split_reduction", REPLACES},
    {"structured.tile_reduction_using_for", REPLACES},
    {"structured.tile_reduction_using_forall", REPLACES},
    {"structured.tile_using_for", REPLACES_FIRST},
    {"structured.tile_using_forall", REPLACES_FIRST},
    {"structured.vectorize", REPLACES_FIRST},
    {"structured.vectorize_children_and_apply_patterns", REPLACES},
    {"verify", READS},
    {"with_pdl_patterns", IRK_SCRIPT_TOP_LEVEL | IRK_SCRIPT_BINDS_OPERANDS},
    {"yield", READS},
};

static void free_registry(irk_context *context, void *registry) {
    irk_string_map_free(context, registry);
}

irk_string_map *irk_script_registry(irk_context *context) {
    return irk_context_attachment(context, known_ops, sizeof(irk_string_map), free_registry);
}

static uint32_t registered_facts(irk_op op) {
    if (!op.body) {
        return 0;
    }
    const irk_string_map *registry = irk_script_registry(irk_op_context(op));
    const irk_transform_op *registered = registry ? irk_script_registered(registry, irk_op_name(op)) : NULL;
    if (!registered) {
        const irk_op_definition *row = irk_op_kind_of(op)->definition;
        bool is_functional =
            row && irk_name_list_has(row->interfaces, IRK_LITERAL("FunctionalStyleTransformOpTrait"));
        return is_functional ? IRK_SCRIPT_KNOWN | REPLACES : 0;
    }
    return IRK_SCRIPT_KNOWN | (registered->effects ? registered->effects : IRK_SCRIPT_MATCHER);
}

uint32_t irk_script_facts(irk_op op) {
    if (irk_string_starts_with(irk_op_name(op), "transform.")) {
        irk_string name = irk_string_drop(irk_op_name(op), strlen("transform."));
        for (size_t i = 0; i < IRK_COUNT_OF(known_ops); i++) {
            if (irk_string_is(name, known_ops[i].name)) {
                bool drops_handles = irk_string_is(name, "apply_conversion_patterns") &&
                                     !irk_script_flag(op, "preserve_handles");
                return known_ops[i].facts | IRK_SCRIPT_KNOWN | (drops_handles ? IRK_CONSUMES_OPERANDS : 0);
            }
        }
    }
    return registered_facts(op);
}

irk_op irk_script_callee(irk_op op, irk_attribute reference) {
    irk_op callee = irk_symbol_lookup_from(NULL, op, reference);
    return irk_op_is(callee, "transform.named_sequence") ? callee : (irk_op){op.body, 0};
}

bool irk_script_argument_is_marked(irk_op sequence, uint32_t position, const char *mark) {
    irk_module *module = irk_op_module(sequence);
    irk_attribute marks = irk_array_element(module, irk_op_attribute(sequence, "arg_attrs"), position);
    return irk_dictionary_find(module, marks, irk_string_of(mark)).id != 0;
}

/* NOLINTBEGIN(misc-no-recursion): as deep as regions nest, which IRK_MAX_REGION_DEPTH limits. */
bool irk_script_consumes_argument(irk_value argument) {
    IRK_FOR_EACH_USE(use, argument) {
        irk_op user = irk_use_op(use);
        if (IRK_SAME(irk_op_block(user), irk_value_block(argument)) &&
            irk_transform_consumes(user, irk_use_position(use))) {
            return true;
        }
    }
    return false;
}

bool irk_transform_consumes(irk_op op, uint32_t position) {
    uint32_t facts = irk_script_facts(op);
    if (position >= irk_op_operand_count(op)) {
        return false;
    }
    if (facts & IRK_SCRIPT_BINDS_OPERANDS) {
        irk_value argument = irk_block_argument(irk_op_entry_block(op, 0), position);
        return argument.index && irk_script_consumes_argument(argument);
    }
    if (irk_op_is(op, "transform.include")) {
        irk_op callee = irk_script_callee(op, irk_op_attribute(op, "target"));
        return irk_script_argument_is_marked(callee, position, "transform.consumed");
    }
    return (facts & IRK_CONSUMES_OPERANDS) || (position == 0 && (facts & IRK_CONSUMES_FIRST_OPERAND));
}
/* NOLINTEND(misc-no-recursion) */

/* Looks at one op tree, and queues the sequences that it includes. */
static bool tree_modifies_payload(irk_op root, irk_op_vector *pending, irk_map *seen) {
    irk_context *context = irk_op_context(root);
    IRK_WALK_PRE_ORDER(op, root) {
        uint32_t facts = irk_script_facts(op);
        bool is_declaration = irk_op_is(op, "transform.named_sequence") && !irk_op_entry_block(op, 0).index;
        if (is_declaration || (facts & IRK_MODIFIES_PAYLOAD) ||
            (!facts && !irk_string_is(irk_op_kind_of(op)->dialect, "pdl"))) {
            return true;
        }
        if (!irk_op_is(op, "transform.include")) {
            continue;
        }
        irk_op callee = irk_script_callee(op, irk_op_attribute(op, "target"));
        if (!irk_map_get(seen, IRK_HANDLE_KEY(callee)) &&
            !(callee.index && irk_map_set(context, seen, IRK_HANDLE_KEY(callee), 1) &&
              irk_vector_push(context, pending, callee))) {
            return true;
        }
    }
    return false;
}

bool irk_transform_modifies_payload(irk_op op) {
    if (!op.index) {
        return false;
    }
    irk_op_vector pending = {0};
    irk_map seen = {0};
    bool modifies = tree_modifies_payload(op, &pending, &seen);
    while (!modifies && pending.count) {
        modifies = tree_modifies_payload(irk_vector_pop(&pending), &pending, &seen);
    }
    irk_vector_free(irk_op_context(op), &pending);
    irk_map_free(irk_op_context(op), &seen);
    return modifies;
}
