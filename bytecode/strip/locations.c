/* Makes all locations unknown. */
#include "irkit/release.h"

#include "bytecode/format/format.h"
#include "ir/entries/rewrite.h"
#include "ir/ops/edit.h"
#include "ir/ops/parallel.h"
#include "ir/text/entry.h"
#include "ir/text/printer.h"

#include <ctype.h>

/* The size of the string literal that `text` starts with. */
static size_t literal_size(irk_string text) {
    size_t size = 1;
    while (size < text.size && text.data[size] != '"') {
        size += text.data[size] == '\\' ? 2 : 1;
    }
    return IRK_MIN(size + 1, text.size);
}

/* The size of `text` up to where its first bracket closes; 0 if it does not. */
static size_t bracketed_size(irk_string text, char opener, char closer) {
    size_t depth = 0;
    for (size_t at = 0; at < text.size;
         at += text.data[at] == '"' ? literal_size(irk_string_drop(text, at)) : 1) {
        depth += text.data[at] == opener;
        if (text.data[at] == closer && --depth == 0) {
            return at + 1;
        }
    }
    return 0;
}

/* `<"name" in "folder">`, which llvm's attributes write with or without `#llvm.di_file` before it. */
static bool starts_with_file(irk_string text) {
    irk_string name = irk_string_drop(text, 1);
    return irk_string_starts_with(text, "<\"") &&
           irk_string_starts_with(irk_string_drop(name, literal_size(name)), " in \"");
}

/* If `text` starts with a location or a file of debug information, appends one that names no path and returns
 * the size of the old. */
static size_t replace_path(irk_string text, irk_buffer *out) {
    bool is_location = irk_string_starts_with(text, "loc(");
    size_t size = 0;
    if (is_location || starts_with_file(text)) {
        size = is_location ? bracketed_size(text, '(', ')') : bracketed_size(text, '<', '>');
    }
    if (size && is_location) {
        /* The attributes of llvm take no other kind of location than a fused one. */
        irk_buffer_append_text(out, irk_string_starts_with(text, "loc(fused<") ? "loc(fused<unit>[unknown])"
                                                                               : "loc(unknown)");
    } else if (size) {
        irk_buffer_append_text(out, "<\"\" in \"\">");
    }
    return size;
}

static irk_entry strip_spelling(irk_module *module, const irk_node *node) {
    irk_buffer spelling = {.context = module->context};
    irk_buffer out = {.context = module->context};
    irk_spell_entry(module, node->id, &spelling);
    bool is_in_word = false;
    for (irk_string rest = irk_buffer_string(&spelling); rest.size;) {
        size_t size = is_in_word && rest.data[0] != '<' ? 0 : replace_path(rest, &out);
        if (!size) {
            size = rest.data[0] == '"' ? literal_size(rest) : 1;
            irk_buffer_append(&out, rest.data, size);
        }
        is_in_word = isalnum((unsigned char)rest.data[size - 1]) || rest.data[size - 1] == '_';
        rest = irk_string_drop(rest, size);
    }
    irk_entry stripped = node->id;
    if (!out.failed && !irk_string_equal(irk_buffer_string(&out), irk_buffer_string(&spelling))) {
        stripped = irk_text_entry(module, irk_buffer_string(&out), irk_node_is_type(node), node->identity);
    }
    irk_buffer_free(&spelling);
    irk_buffer_free(&out);
    return stripped;
}

static bool may_hold_path(const irk_node *node) {
    return node->holds & (IRK_HOLDS_FILE_LOCATION | IRK_HOLDS_RECORD | IRK_HOLDS_TEXT);
}

static irk_entry replace(irk_entry_rewriter *rewriter, const irk_node *node) {
    if (!may_hold_path(node)) {
        return node->id;
    }
    bool is_flat_llvm_record = node->kind == IRK_ATTRIBUTE_RECORD && node->depth == 1 &&
                               irk_string_is(irk_node_dialect(rewriter->source, node), "llvm");
    if (node->kind == IRK_ATTRIBUTE_TEXT || node->kind == IRK_TYPE_TEXT || is_flat_llvm_record) {
        return strip_spelling(rewriter->target, node);
    }
    bool has_metadata = node->kind == IRK_LOCATION_FUSED && node->children[0];
    return irk_node_is_location(node) && !has_metadata ? irk_unknown_location(rewriter->target).id : 0;
}

/* Returns `entry` itself if it holds no path. */
static irk_entry strip(irk_entry_rewriter *stripper, irk_entry entry) {
    const irk_node *node = irk_resolve(stripper->source, entry);
    irk_entry stripped = may_hold_path(node) ? irk_entry_rewrite(stripper, entry) : 0;
    return stripped && stripped != node->id ? stripped : entry;
}

static void strip_type(irk_entry_rewriter *stripper, irk_value value) {
    irk_type type = {strip(stripper, irk_value_type(value).id)};
    if (type.id != irk_value_type(value).id) {
        irk_value_set_type(value, type);
    }
}

static void strip_op(irk_entry_rewriter *stripper, irk_op op, irk_attribute unknown) {
    irk_op_set_location(op, unknown);
    irk_op_attributes labels = irk_op_attributes_of(op);
    const irk_node *properties = irk_op_properties(op);
    labels.discardable.id = strip(stripper, labels.discardable.id);
    irk_entry stripped = strip(stripper, properties->id);
    labels.properties = stripped == properties->id ? labels.properties : stripped;
    irk_op_set_attributes(op, labels);
    for (uint32_t i = 0; i < irk_op_result_count(op); i++) {
        strip_type(stripper, irk_op_result(op, i));
    }
    IRK_FOR_EACH_REGION(region, op) {
        IRK_FOR_EACH_BLOCK(block, region) {
            for (uint32_t i = 0; i < irk_block_argument_count(block); i++) {
                irk_argument_set_location(irk_block_argument(block, i), (irk_attribute){0});
                strip_type(stripper, irk_block_argument(block, i));
            }
        }
    }
}

/* JAX puts a kernel's bytecode, locations and all, into a string. That is data of the program and must stay.
 */
static void warn_of_embedded_programs(irk_module *module) {
    for (uint32_t i = 0; i < module->file.strings.count; i++) {
        if (irk_string_starts_with(module->file.strings.items[i], IRK_MAGIC)) {
            irk_report(module->context, IRK_WARNING, (irk_place){.file = irk_string_of(module->name)},
                       "a string holds the bytecode of another program, whose locations are not stripped");
            return;
        }
    }
}

irk_status irk_module_strip_locations(irk_module *module) {
    warn_of_embedded_programs(module);
    irk_entry_rewriter stripper = {.source = module, .target = module, .replace = replace};
    irk_attribute unknown = irk_unknown_location(module);
    IRK_FOR_EACH_OP(root, irk_module_top_block(module)) {
        irk_load_all(root);
        for (irk_op op = root; op.index && irk_module_status(module) == IRK_OK;
             op = irk_walk_next_pre_order(op, root)) {
            strip_op(&stripper, op, unknown);
        }
    }
    irk_entry_rewriter_free(&stripper);
    return irk_module_status(module);
}
