#include "bytecode/weights/uses.h"

#include "bytecode/weights/notes.h"
#include "ir/definitions/constraint.h"
#include "ir/ops/parallel.h"
#include "ir/ops/properties.h"
#include "irkit/release.h"

enum {
    RELEASE_INTERVAL = 1 << 22,
};

/* Small entries lie between the large ones, and touching one maps the pages around it. So all are decoded
 * now, in one sweep. */
static void decode_file_entries(irk_tensor_uses *uses) {
    const irk_file *file = &uses->module->file;
    for (uint32_t row = 0, released = 0; row < file->attribute_count; row++) {
        irk_resolve(uses->module, irk_entry_in(IRK_FILE_ATTRIBUTES, row));
        if (file->entries[row + 1].offset - file->entries[released].offset >= RELEASE_INTERVAL) {
            irk_release_data(uses->settings, (irk_string){(const char *)file->data, file->size});
            released = row + 1;
        }
    }
    for (uint32_t row = 0; row < file->type_count; row++) {
        irk_resolve(uses->module, irk_entry_in(IRK_FILE_TYPES, row));
    }
}

/* NULL if the node is no tensor, or a splat. */
static irk_used_tensor *tensor_for(irk_tensor_uses *uses, const irk_node *node, irk_op user) {
    uint64_t position = irk_map_get(&uses->positions, node->id);
    if (position) {
        return &uses->tensors.items[position - 1];
    }
    irk_used_tensor found = {.node = node, .first_user = user};
    bool is_added = irk_tensor_of(uses->module, node, &found.tensor) && !found.tensor.is_splat &&
                    irk_vector_push(uses->module->context, &uses->tensors, found) &&
                    irk_map_set(uses->module->context, &uses->positions, node->id, uses->tensors.count);
    return is_added ? irk_vector_last(&uses->tensors) : NULL;
}

static bool is_container(const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_ARRAY || node->kind == IRK_ATTRIBUTE_DICTIONARY ||
           node->kind == IRK_PROPERTIES;
}

/* Notes the tensors that an entry is, or has in arrays and dictionaries. */
static void visit(irk_tensor_uses *uses, irk_entry entry, irk_op user, bool is_part) {
    irk_context *context = uses->module->context;
    bool is_going = irk_vector_push(context, &uses->pending, entry);
    while (is_going && uses->pending.count) {
        const irk_node *node = irk_resolve(uses->module, irk_vector_pop(&uses->pending));
        irk_used_tensor *used = tensor_for(uses, node, user);
        if (used) {
            used->is_part |= is_part;
            used->is_free |= !is_part && !node->definition;
        } else if (is_container(node) && !irk_map_get(&uses->visited, irk_pair(is_part, node->id))) {
            is_going = irk_map_set(context, &uses->visited, irk_pair(is_part, node->id), 1);
            for (uint32_t i = node->child_count; i-- > 0 && is_going;) {
                is_going = irk_vector_push(context, &uses->pending, node->children[i]);
            }
        }
    }
}

static bool takes_resource(irk_module *module, const irk_slot *slot, const irk_node *node) {
    irk_node resource = {.kind = IRK_ATTRIBUTE_DENSE_RESOURCE,
                         .children = node->children,
                         .child_count = 1,
                         .numbers = &(int64_t){0},
                         .bytes = IRK_LITERAL("")};
    return node->kind == IRK_ATTRIBUTE_DENSE_RESOURCE ||
           (!node->definition && (!slot || irk_constraint_allows(module, slot->constraint, &resource)));
}

/* `slot` is NULL for a discardable attribute. An op that has operands and insists on the data, as for the
 * cases of a switch, would be invalid with a splat. What a slot asks of the elements of an array is not
 * worked out, so those stay too. */
static void visit_attribute(irk_tensor_uses *uses, irk_op op, irk_string name, const irk_slot *slot,
                            const irk_node *node) {
    irk_module *module = uses->module;
    irk_used_tensor *used = tensor_for(uses, node, op);
    if (used && !takes_resource(module, slot, node)) {
        used->is_part |= irk_op_operand_count(op) > 0;
        used->is_pinned =
            irk_vector_push(module->context, &uses->pins, (irk_attribute_use){op, name, node->id});
    } else if (used || is_container(node)) {
        visit(uses, node->id, op,
              slot && slot->storage == IRK_STORES_ARRAY &&
                  irk_node_child(module, node, 0)->kind != IRK_ATTRIBUTE_DICTIONARY);
    } else if (irk_string_starts_with(name, IRK_MARK_PREFIX)) {
        (void)irk_vector_push(module->context, &uses->marks, (irk_attribute_use){op, name, node->id});
    }
}

static void visit_op(irk_tensor_uses *uses, irk_op op) {
    irk_module *module = uses->module;
    const irk_op_kind *kind = irk_op_kind_of(op);
    const irk_node *properties = irk_op_properties(op);
    uses->has_opaque |= irk_op_has_opaque_properties(op);
    for (uint32_t i = 0; i < irk_op_kind_slot_count(kind); i++) {
        const irk_slot *slot = &kind->definition->slots[i];
        visit_attribute(uses, op, slot->name, slot, irk_node_child(module, properties, i));
    }
    if (!kind->definition && properties->id) {
        visit(uses, properties->id, op, false);
    }
    irk_attribute discardable = irk_op_discardable_attributes(op);
    for (uint32_t i = 0; i < irk_attribute_count(module, discardable); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, discardable, i);
        visit_attribute(uses, op, entry.name, NULL, irk_attribute_node(module, entry.value));
    }
}

static void visit_parts(irk_tensor_uses *uses) {
    irk_module *module = uses->module;
    for (uint32_t row = 0, count = irk_registry_count(&module->nodes); row < count; row++) {
        const irk_node *node = irk_registry_get(&module->nodes, row);
        uses->has_opaque |= irk_node_is_opaque(node);
        for (uint32_t i = 0; i < node->child_count && !is_container(node); i++) {
            visit(uses, node->children[i], (irk_op){0}, true);
        }
    }
}

/* What irkit cannot decode may use any attribute of the file. */
static void visit_file_entries(irk_tensor_uses *uses) {
    const irk_file *file = &uses->module->file;
    for (uint32_t row = 0; row < file->attribute_count; row++) {
        visit(uses, atomic_load(&file->decoded[row]), (irk_op){0}, false);
    }
}

irk_status irk_tensor_uses_find(irk_module *module, const irk_weights_settings *settings,
                                irk_tensor_uses *uses) {
    *uses = (irk_tensor_uses){.module = module, .settings = settings};
    if (irk_module_restore_release(module, 0) != IRK_OK) {
        return irk_module_status(module);
    }
    irk_release_data(settings, (irk_string){(const char *)module->file.data, module->file.size});
    decode_file_entries(uses);
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        irk_load_all(root);
        for (irk_op op = root; op.index && irk_module_status(module) == IRK_OK;
             op = irk_walk_next_pre_order(op, root)) {
            visit_op(uses, op);
        }
    }
    visit_parts(uses);
    if (uses->has_opaque) {
        visit_file_entries(uses);
    }
    return irk_module_status(module);
}

void irk_tensor_uses_free(irk_tensor_uses *uses) {
    irk_context *context = uses->module->context;
    irk_vector_free(context, &uses->tensors);
    irk_vector_free(context, &uses->pins);
    irk_vector_free(context, &uses->marks);
    irk_vector_free(context, &uses->pending);
    irk_map_free(context, &uses->positions);
    irk_map_free(context, &uses->visited);
}
