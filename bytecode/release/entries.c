#include "bytecode/release/entries.h"

#include "bytecode/format/locations.h"
#include "ir/entries/builtin_codes.h"
#include "ir/entries/type.h"
#include "ir/text/entry.h"
#include "ir/text/printer.h"

enum {
    /* Before it, llvm's attributes are all stored as text, and there are three kinds of memory. */
    RELEASE_WITH_LLVM_RECORDS = 22,
    RELEASE_WITH_SIX_MEMORIES = 22,
    RELEASE_WITH_POINTER_VECTORS = 21,
    RELEASE_WITH_SHORT_LAYOUTS = 20,
    /* From here on, each spelling means what it does in the newest release. */
    RELEASE_OF_LAST_REDEFINITION = 20,
};

static irk_module *module_of(const irk_entry_converter *converter) {
    return converter->rewriter.target;
}

static irk_entry refuse(irk_entry_converter *converter, const char *what) {
    irk_buffer_format(&converter->reason, "release %u has no %s", converter->target, what);
    return 0;
}

static irk_string value_after(irk_string *rest) {
    irk_string_split(rest, '=');
    return irk_string_split(rest, ',');
}

/* errno was split from the other memory, and the target's two from the inaccessible one. */
static irk_entry convert_memory_effects(irk_entry_converter *converter, const irk_node *node) {
    irk_string rest = {node->bytes.data, node->bytes.size - 1};
    irk_string other = value_after(&rest);
    irk_string argument = value_after(&rest);
    irk_string inaccessible = value_after(&rest);
    bool has_six = rest.size != 0;
    if (has_six == (converter->target >= RELEASE_WITH_SIX_MEMORIES)) {
        return node->id;
    }
    if (has_six &&
        !(irk_string_equal(value_after(&rest), other) && irk_string_equal(value_after(&rest), inaccessible) &&
          irk_string_equal(value_after(&rest), inaccessible))) {
        return refuse(converter, "separate effects on errno and on target memory");
    }
    irk_buffer text = {.context = module_of(converter)->context};
    irk_buffer_format(&text, "#llvm.memory_effects<other =%.*s, argMem =%.*s, inaccessibleMem =%.*s",
                      IRK_SPELL(other), IRK_SPELL(argument), IRK_SPELL(inaccessible));
    if (!has_six) {
        irk_buffer_format(&text, ", errnoMem =%.*s, targetMem0 =%.*s, targetMem1 =%.*s", IRK_SPELL(other),
                          IRK_SPELL(inaccessible), IRK_SPELL(inaccessible));
    }
    irk_buffer_append_byte(&text, '>');
    irk_entry converted =
        text.failed ? 0 : irk_intern_text(module_of(converter), irk_buffer_string(&text), false);
    irk_buffer_free(&text);
    if (converted && converter->originals) {
        irk_map_set(module_of(converter)->context, converter->originals, converted, node->id);
    }
    return converted;
}

static bool is_llvm_record(irk_module *module, const irk_node *node) {
    return node->kind == IRK_ATTRIBUTE_RECORD && irk_string_is(irk_node_dialect(module, node), "llvm");
}

/* MLIR parses each entry that is stored as text on its own, so a `distinct` in two of them becomes two. */
static bool keeps_identities(irk_entry_converter *converter, const irk_node *holder) {
    irk_module *module = module_of(converter);
    irk_index_vector pending = {0};
    bool is_kept = irk_vector_push(module->context, &pending, holder->id);
    while (is_kept && pending.count) {
        const irk_node *node = irk_resolve(module, irk_vector_pop(&pending));
        uint64_t known = irk_map_get(&converter->holders, node->id);
        if (!(node->holds & IRK_HOLDS_DISTINCT) || known == holder->id) {
            continue;
        }
        if (known) {
            irk_buffer_format(
                &converter->reason,
                "release %u stores debug information and loop hints as text, where a `distinct` that "
                "two of them share becomes two",
                converter->target);
        }
        is_kept = !known && irk_map_set(module->context, &converter->holders, node->id, holder->id);
        for (uint32_t i = 0; i < node->child_count && is_kept; i++) {
            is_kept = irk_vector_push(module->context, &pending, node->children[i]);
        }
    }
    irk_vector_free(module->context, &pending);
    return is_kept;
}

/* For a record that does not lie in another of llvm's, and so is an entry of its own even as text. */
static bool check_record(irk_entry_converter *converter, const irk_node *node) {
    irk_module *module = module_of(converter);
    bool becomes_text = converter->target < RELEASE_WITH_LLVM_RECORDS;
    bool may_be_redefined = (converter->sources & (IRK_RELEASE(RELEASE_OF_LAST_REDEFINITION) - 1)) != 0;
    if (!converter->is_checking || !(becomes_text || may_be_redefined) || !is_llvm_record(module, node) ||
        irk_map_get(&converter->checked, node->id)) {
        return true;
    }
    irk_buffer text = {.context = module->context};
    irk_spell_entry(module, node->id, &text);
    bool fits = irk_spelling_fits(converter, irk_buffer_string(&text)) &&
                (!becomes_text || keeps_identities(converter, node));
    irk_buffer_free(&text);
    return fits && irk_map_set(module->context, &converter->checked, node->id, 1);
}

static bool scales_only_last_dimensions(const irk_node *vector) {
    for (size_t i = 1; i < vector->bytes.size; i++) {
        if (vector->bytes.data[i - 1] && !vector->bytes.data[i]) {
            return false;
        }
    }
    return true;
}

static irk_entry check_node(irk_entry_converter *converter, const irk_node *node) {
    uint32_t target = converter->target;
    if (target < RELEASE_WITH_SHORT_LAYOUTS && node->kind == IRK_ATTRIBUTE_TEXT &&
        irk_string_starts_with(node->bytes, "#dlti.dl_spec<") &&
        irk_string_contains(node->bytes, IRK_LITERAL(" = "))) {
        return refuse(converter, "data layout that is written as `key = value`");
    }
    if (target < RELEASE_WITH_POINTER_VECTORS && node->kind == IRK_TYPE_VECTOR &&
        irk_node_child(module_of(converter), node, 0)->kind == IRK_TYPE_TEXT) {
        return refuse(converter, "vector of a dialect's type, such as pointers");
    }
    if (node->kind == IRK_ATTRIBUTE_TEXT || node->kind == IRK_TYPE_TEXT) {
        return irk_spelling_fits(converter, node->bytes) ? node->id : 0;
    }
    if (node->kind == IRK_TYPE_FLOAT) {
        const irk_float_layout *layout = irk_float_layout_of((irk_float_format)node->numbers[0]);
        return target < layout->first_release ? refuse(converter, layout->name) : node->id;
    }
    if (node->kind == IRK_TYPE_VECTOR && target < IRK_RELEASE_WITH_SCALABLE_FLAGS &&
        !scales_only_last_dimensions(node)) {
        return refuse(converter, "vector with a fixed dimension behind a scalable one");
    }
    if (node->kind == IRK_ATTRIBUTE_DISTINCT && target < IRK_RELEASE_WITH_DISTINCT) {
        return refuse(converter, "`distinct` attribute");
    }
    return node->id;
}

static irk_entry replace(irk_entry_rewriter *rewriter, const irk_node *node) {
    const irk_entry_converter *converter = rewriter->user;
    if (!converter->is_checking && !(node->holds & IRK_HOLDS_TEXT)) {
        return node->id;
    }
    return converter->replacements ? (irk_entry)irk_map_get(converter->replacements, node->id) : 0;
}

static irk_entry rebuild(irk_entry_rewriter *rewriter, irk_node *key) {
    irk_entry_converter *converter = rewriter->user;
    irk_module *module = rewriter->target;
    if (key->kind == IRK_ATTRIBUTE_TEXT && irk_string_starts_with(key->bytes, "#llvm.memory_effects<")) {
        return convert_memory_effects(converter, key);
    }
    if (converter->is_checking && !check_node(converter, key)) {
        return 0;
    }
    bool is_changed = false;
    for (uint32_t i = 0; i < key->child_count; i++) {
        if (!is_llvm_record(module, key) && !check_record(converter, irk_node_child(module, key, i))) {
            return 0;
        }
        is_changed = is_changed || key->children[i] != irk_resolve(module, key->id)->children[i];
    }
    return is_changed ? irk_intern(module, key) : key->id;
}

void irk_entry_converter_start(irk_entry_converter *converter, irk_module *module, irk_releases sources,
                               uint32_t target, bool is_checking) {
    *converter = (irk_entry_converter){.rewriter = {.source = module,
                                                    .target = module,
                                                    .user = converter,
                                                    .replace = replace,
                                                    .rebuild = rebuild},
                                       .changes = irk_release_changes_for(module),
                                       .sources = sources,
                                       .target = target,
                                       .is_checking = is_checking,
                                       .reason = {.context = module->context}};
}

void irk_entry_converter_free(irk_entry_converter *converter) {
    irk_context *context = module_of(converter)->context;
    irk_map_free(context, &converter->checked);
    irk_map_free(context, &converter->holders);
    irk_buffer_free(&converter->reason);
    irk_entry_rewriter_free(&converter->rewriter);
}

irk_entry irk_entry_convert(irk_entry_converter *converter, irk_entry entry) {
    irk_module *module = module_of(converter);
    if (irk_is_plain_location(module, entry)) {
        return entry;
    }
    converter->reason.size = 0;
    irk_entry converted = irk_entry_rewrite(&converter->rewriter, entry);
    if (!converted || !check_record(converter, irk_resolve(module, converted))) {
        return 0;
    }
    return converted == irk_resolve(module, entry)->id ? entry : converted;
}
