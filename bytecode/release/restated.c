/* Some parameters of types moved into the ops that need them. Ops read the old types while they are
 * converted, so these change last. */
#include "bytecode/release/entries.h"
#include "ir/entries/parameters.h"
#include "ir/entries/rewrite.h"
#include "ir/ops/properties.h"

static irk_entry rebuild(irk_entry_rewriter *rewriter, irk_node *key) {
    if (!key->definition) {
        return irk_intern(rewriter->target, key);
    }
    irk_entry values[IRK_MAX_PARAMETERS];
    for (uint32_t i = 0; i < key->child_count; i++) {
        const irk_parameter *parameter = &key->definition->parameters[i];
        bool is_dropped = (parameter->flags & IRK_PARAMETER_RESTATED) &&
                          !(parameter->releases & rewriter->target->provenance.candidates);
        values[i] = is_dropped ? 0 : key->children[i];
    }
    return irk_entry_build(rewriter->target, key->definition, values);
}

static void rewrite_type(irk_entry_rewriter *rewriter, irk_value value) {
    irk_type type = {irk_entry_rewrite(rewriter, irk_value_type(value).id)};
    if (type.id && !irk_type_equal(rewriter->target, type, irk_value_type(value))) {
        irk_value_set_type(value, type);
    }
}

static void rewrite_op(irk_entry_rewriter *rewriter, irk_op op) {
    irk_op_attributes labels = irk_op_attributes_of(op);
    irk_entry properties = irk_op_properties(op)->id;
    irk_entry rewritten = irk_entry_rewrite(rewriter, properties);
    labels.properties = rewritten == properties ? labels.properties : rewritten;
    labels.discardable.id = irk_entry_rewrite(rewriter, labels.discardable.id);
    irk_op_set_attributes(op, labels);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        rewrite_type(rewriter, irk_op_result(op, i));
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                rewrite_type(rewriter, irk_block_argument(block, i));
            }
        }
    }
}

void irk_drop_restated(irk_module *module) {
    irk_entry_rewriter rewriter = {.source = module, .target = module, .rebuild = rebuild};
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        IRK_WALK_PRE_ORDER(op, root) {
            rewrite_op(&rewriter, op);
        }
    }
    irk_entry_rewriter_free(&rewriter);
}
