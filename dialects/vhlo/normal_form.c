/* One form for a StableHLO program, whatever form and version it is stored in: what StableHLO's own reader
 * would make of its artifact. */
#include "bytecode/release/convert.h"
#include "bytecode/strip/embedded.h"
#include "dialects/common/built_in.h"
#include "dialects/vhlo/artifact.h"
#include "dialects/vhlo/ops.h"
#include "ir/ops/copy.h"
#include "ir/ops/edit.h"
#include "irkit/hash.h"

#define DIALECTS "vhlo,stablehlo,chlo,sdy"

/* For a program with none of StableHLO's ops, such as one that only returns its arguments. JAX marks each
 * module. */
static bool is_marked(irk_module *module, irk_op root) {
    bool has_entries = false;
    for (uint32_t i = 0; i < module->file.dialects.count; i++) {
        has_entries |=
            !module->provenance.exact && irk_name_list_has(DIALECTS, module->file.dialects.items[i].name);
    }
    return has_entries || irk_string_starts_with(module->producer, "StableHLO_v") ||
           (root.index && irk_op_attribute(root, "mhlo.num_partitions").id);
}

/* The tables may name ops that the program no longer has. */
static bool is_stablehlo(irk_module *module) {
    irk_op root = irk_module_root(module);
    if (!irk_module_names_dialect(module, DIALECTS)) {
        return is_marked(module, root);
    }
    IRK_WALK_PRE_ORDER(op, root) {
        if (irk_name_list_has(DIALECTS, irk_op_kind_of(op)->dialect)) {
            return true;
        }
    }
    return is_marked(module, root);
}

/* Custom syntax cannot tell `[{}, {}]` from nothing. */
static bool says_nothing(irk_module *module, irk_named_attribute entry) {
    const irk_node *list = irk_attribute_node(module, entry.value);
    bool is_blank = list->kind == IRK_ATTRIBUTE_ARRAY && irk_name_list_has("arg_attrs,res_attrs", entry.name);
    for (uint32_t i = 0; i < list->child_count && is_blank; i++) {
        const irk_node *item = irk_node_child(module, list, i);
        is_blank = item->kind == IRK_ATTRIBUTE_DICTIONARY && !item->child_count;
    }
    return is_blank;
}

/* The way through VHLO would turn references into strings, and a symbol's hash must cover what it refers to.
 */
static irk_attribute finish_attributes(irk_module *module, irk_attribute old, irk_attribute normal) {
    for (uint32_t i = 0; i < irk_attribute_count(module, old); i++) {
        irk_named_attribute entry = irk_dictionary_entry(module, old, i);
        if (irk_attribute_node(module, entry.value)->holds & IRK_HOLDS_SYMBOL) {
            normal = irk_dictionary_set(module, normal, entry.name, entry.value);
        } else if (says_nothing(module, entry)) {
            normal = irk_dictionary_set(module, normal, entry.name, (irk_attribute){0});
        }
    }
    return normal;
}

/* An op that no artifact can hold stays as it is. */
static irk_op_attributes normal_labels(irk_vhlo_translator *translator, irk_op op) {
    irk_module *module = translator->module;
    const irk_op_kind *kind = irk_op_kind_of(op);
    irk_vhlo_rows rows = {kind->definition, irk_vhlo_row_for(module->context, kind)};
    if (!rows.vhlo) {
        return irk_op_attributes_of(op);
    }
    irk_string culprits[2];
    irk_attribute old = irk_attributes_merge(module, kind, irk_op_attributes_of(op));
    irk_attribute portable = irk_vhlo_translate_slots(translator, IRK_TO_VHLO, rows, old, &culprits[0]);
    irk_attribute normal = irk_vhlo_translate_slots(translator, IRK_FROM_VHLO, rows, portable, &culprits[1]);
    return culprits[0].data || culprits[1].data
               ? irk_op_attributes_of(op)
               : irk_attributes_split(module, kind, finish_attributes(module, old, normal));
}

static bool write_hash(irk_module *program, irk_buffer *replacement) {
    irk_hash hash;
    bool is_hashed = irk_module_hash(program, 0, &hash) == IRK_OK;
    irk_buffer_format(replacement, "the program with the hash %s", is_hashed ? hash.hex : "");
    return is_hashed;
}

static void normalize(irk_module *module, bool has_locations) {
    irk_vhlo_translator translator = {.module = module};
    irk_map known = {0}; /* For ops without a dictionary, the new properties. */
    irk_op root = irk_module_root(module);
    IRK_WALK_PRE_ORDER(op, root) {
        const irk_op_row *row = irk_op_row_of(op);
        uint64_t key = irk_pair(row->kind, row->properties);
        uint64_t found = row->attributes.id ? 0 : irk_map_get(&known, key);
        irk_op_attributes labels =
            found ? (irk_op_attributes){(uint32_t)found, {0}} : normal_labels(&translator, op);
        if (!found && !row->attributes.id) {
            irk_map_set(module->context, &known, key, irk_pair(1, labels.properties));
        }
        bool ends_function = irk_op_is(op, "stablehlo.return") && irk_op_is(irk_op_parent(op), "func.func");
        irk_op_set_kind(
            op, ends_function ? irk_module_op_kind(module, IRK_LITERAL("func.return")) : irk_op_kind_of(op),
            labels);
        if (!has_locations) {
            irk_replace_embedded(op, write_hash);
        }
    }
    irk_map_free(module->context, &known);
    irk_vhlo_translator_free(&translator);
}

irk_module *irk_stablehlo_normal_form(irk_module *module, bool has_locations) {
    bool is_portable = !module->stored_form && irk_module_names_dialect(module, "vhlo");
    if (!is_stablehlo(module) || (is_portable && !irk_artifact_is_known(module)) ||
        !irk_module_can_be_copied(module)) {
        return NULL;
    }
    irk_module *copy = irk_module_copy(module);
    if (!copy) {
        return NULL;
    }
    copy->is_quiet = true;
    if (irk_module_to_stablehlo(copy) == IRK_OK && irk_module_settle_in_newest_release(copy) == IRK_OK) {
        normalize(copy, has_locations);
    }
    if (irk_module_status(copy) != IRK_OK) {
        irk_module_destroy(copy);
        return NULL;
    }
    return copy;
}
