/* Removes the paths in locations and in the parameters that definitions mark as paths. */
#include "irkit/release.h"

#include "bytecode/strip/embedded.h"
#include "bytecode/strip/paths.h"
#include "ir/entries/parameters.h"
#include "ir/entries/rewrite.h"
#include "ir/ops/edit.h"
#include "ir/ops/parallel.h"

typedef struct {
    irk_entry_rewriter entries;
    irk_path_finder paths;
    irk_op op;
} stripper;

static bool may_hold_path(const irk_node *node) {
    return node->holds & (IRK_HOLDS_FILE_LOCATION | IRK_HOLDS_FOREIGN);
}

static bool has_path_parameter(const irk_entry_definition *definition) {
    bool has_one = false;
    for (uint32_t i = 0; definition && i < definition->parameter_count; i++) {
        has_one |= (definition->parameters[i].flags & IRK_PARAMETER_PATH) != 0;
    }
    return has_one;
}

/* Whether a path may stand in a text that does not fit its definition, also in a part that goes without its
 * name. */
static bool may_hide_path(irk_module *module, const irk_node *text) {
    const irk_entry_definition *definition = irk_definition_of_text(module, text);
    bool may_hide = has_path_parameter(definition);
    for (uint32_t i = 0; definition && i < definition->parameter_count; i++) {
        const char *inner = definition->parameters[i].definition;
        may_hide |=
            inner && has_path_parameter(irk_entry_definition_find(module->context, irk_string_of(inner)));
    }
    return may_hide && memchr(text->bytes.data, '"', text->bytes.size);
}

static irk_entry replace(irk_entry_rewriter *rewriter, const irk_node *node) {
    if (!may_hold_path(node)) {
        return node->id;
    }
    bool has_metadata = node->kind == IRK_LOCATION_FUSED && node->children[0];
    return irk_node_is_location(node) && !has_metadata ? irk_unknown_location(rewriter->target).id : 0;
}

static irk_entry strip_parameter(irk_module *module, const irk_parameter *parameter, const irk_node *old,
                                 irk_entry value) {
    if (parameter->flags & IRK_PARAMETER_PATH) {
        return irk_parameter_is_required(parameter) ? irk_string_attribute(module, IRK_LITERAL("")).id : 0;
    }
    /* A parameter may take no other kind of location than the fused one that it had. */
    bool is_unfused =
        old->kind == IRK_LOCATION_FUSED && irk_resolve(module, value)->kind != IRK_LOCATION_FUSED;
    return is_unfused ? irk_attribute_of_text(module, "loc(fused<unit>[unknown])").id : value;
}

static irk_entry rebuild(irk_entry_rewriter *rewriter, irk_node *key) {
    irk_module *module = rewriter->target;
    const irk_node *old = irk_resolve(module, key->id);
    if (irk_node_is_text(old) && may_hide_path(module, old)) {
        irk_op_error(((stripper *)rewriter->user)->op, IRK_UNSUPPORTED,
                     "has a %s that irkit cannot read, so it cannot strip the paths in it",
                     irk_definition_of_text(module, old)->name.data);
        irk_module_fail(module, IRK_UNSUPPORTED);
        return 0;
    }
    if (!key->definition) {
        return irk_intern(module, key);
    }
    irk_entry values[IRK_MAX_PARAMETERS];
    for (uint32_t i = 0; i < key->child_count; i++) {
        values[i] = strip_parameter(module, &key->definition->parameters[i], irk_node_child(module, old, i),
                                    key->children[i]);
    }
    return irk_entry_build(module, key->definition, values);
}

/* Returns `entry` itself if it holds no path. */
static irk_entry strip(stripper *state, irk_entry entry) {
    const irk_node *node = irk_resolve(state->entries.source, entry);
    irk_entry stripped = may_hold_path(node) ? irk_entry_rewrite(&state->entries, entry) : node->id;
    irk_warn_of_paths(&state->paths, state->op, stripped);
    return stripped && stripped != node->id ? stripped : entry;
}

static void strip_type(stripper *state, irk_value value) {
    irk_type type = {strip(state, irk_value_type(value).id)};
    if (type.id != irk_value_type(value).id) {
        irk_value_set_type(value, type);
    }
}

static bool strip_program(irk_module *program, irk_buffer *replacement) {
    return irk_module_strip_locations(program) == IRK_OK &&
           irk_module_write(program, program->format, IRK_WRITE_CANONICAL, irk_buffer_sink, replacement) ==
               IRK_OK;
}

/* The op's own location goes last, so that warnings can point to it. */
static void strip_op(stripper *state, irk_op op, irk_attribute unknown) {
    state->op = op;
    state->paths.skips_programs =
        irk_op_has_trait(op, IRK_TRAIT_CUSTOM_CALL) && irk_replace_embedded(op, strip_program);
    irk_op_attributes labels = irk_op_attributes_of(op);
    const irk_node *properties = irk_op_properties(op);
    labels.discardable.id = strip(state, labels.discardable.id);
    irk_entry stripped = strip(state, properties->id);
    labels.properties = stripped == properties->id ? labels.properties : stripped;
    irk_op_set_attributes(op, labels);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        strip_type(state, irk_op_result(op, i));
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                irk_argument_set_location(irk_block_argument(block, i), (irk_attribute){0});
                strip_type(state, irk_block_argument(block, i));
            }
        }
    }
    irk_op_set_location(op, unknown);
}

static irk_status strip_module(irk_module *module) {
    stripper state = {
        .entries = {
            .source = module, .target = module, .user = &state, .replace = replace, .rebuild = rebuild}};
    irk_attribute unknown = irk_unknown_location(module);
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        irk_load_all(root);
        for (irk_op op = root; op.index && irk_module_status(module) == IRK_OK;
             op = irk_walk_next_pre_order(op, root)) {
            strip_op(&state, op, unknown);
        }
    }
    irk_strip_reproducer(module);
    irk_path_finder_finish(&state.paths, module);
    irk_entry_rewriter_free(&state.entries);
    return irk_module_status(module);
}

irk_status irk_module_strip_locations(irk_module *module) {
    irk_status status = IRK_OK;
    for (; module && status == IRK_OK; module = module->gradient) {
        status = strip_module(module);
    }
    return status;
}
