#include "bytecode/strip/paths.h"

#include "bytecode/strip/embedded.h"
#include "ir/support/characters.h"

enum {
    MOST_WARNINGS = 20,
    LONGEST_EXTENSION = 6,
    LONGEST_SHOWN_PATH = 200,
};

/* `+` keeps base64 in one piece, so that its slashes start nothing. */
static bool is_in_path(char character) {
    return irk_continues_suffix(character) || (uint8_t)character >= 0x80 ||
           (character && strchr("/\\~+", character));
}

static bool has_extension(irk_string word) {
    const char *dot = memrchr(word.data, '.', word.size);
    irk_string extension =
        dot && dot > word.data ? irk_between(dot + 1, irk_string_end(word)) : IRK_LITERAL("");
    bool is_lower = extension.size && extension.size <= LONGEST_EXTENSION;
    for (size_t i = 0; i < extension.size && is_lower; i++) {
        is_lower =
            (extension.data[i] >= 'a' && extension.data[i] <= 'z') || (i && irk_is_digit(extension.data[i]));
    }
    return is_lower;
}

/* `/a/b`, `a/b.py`, `\a\b` or `b.py:3`. `rest` is what follows the word. */
static bool is_path(irk_string word, irk_string rest) {
    irk_string tail = irk_string_drop(word, 1);
    bool has_folder = memchr(tail.data, '/', tail.size) || memchr(tail.data, '\\', tail.size);
    bool is_rooted = strchr("/\\~", word.data[0]) && tail.size &&
                     (irk_starts_identifier(tail.data[0]) || word.data[0] == '~');
    bool has_line = rest.size > 1 && rest.data[0] == ':' && irk_is_digit(rest.data[1]);
    return (has_folder && is_rooted) || ((has_folder || has_line) && has_extension(word));
}

/* The first path in a text; empty if it has none. */
static irk_string find_path(irk_string text) {
    while (text.size) {
        irk_string word = {text.data, 0};
        while (word.size < text.size && is_in_path(text.data[word.size])) {
            word.size++;
        }
        text = irk_string_drop(text, IRK_MAX(word.size, (size_t)1));
        if (word.size && is_path(word, text)) {
            return word;
        }
    }
    return text;
}

static void warn(irk_path_finder *finder, irk_context *context, irk_place place, irk_string text) {
    bool is_program = irk_holds_embedded(text);
    irk_string path = is_program ? text : find_path(text);
    if (!path.size || (is_program && finder->skips_programs) || ++finder->found_count > MOST_WARNINGS) {
        return;
    }
    if (is_program) {
        irk_report(context, IRK_WARNING, place,
                   "a string holds the bytecode of another program, whose locations are not stripped");
        return;
    }
    path.size = IRK_MIN(path.size, (size_t)LONGEST_SHOWN_PATH);
    irk_string holder = place.op_name.size ? place.op_name : IRK_LITERAL("a resource");
    irk_report(context, IRK_WARNING, place,
               "the path '%.*s' stays: it is in a string of %.*s, which is data of the program",
               IRK_SPELL(path), IRK_SPELL(holder));
}

void irk_warn_of_paths(irk_path_finder *finder, irk_op op, irk_entry entry) {
    irk_module *module = irk_op_module(op);
    bool is_going = entry && !irk_map_get(&finder->seen, entry) &&
                    irk_vector_push(module->context, &finder->pending, entry);
    while (is_going && finder->pending.count) {
        irk_entry next = irk_vector_pop(&finder->pending);
        if (!next || irk_map_get(&finder->seen, next)) {
            continue;
        }
        const irk_node *node = irk_resolve(module, next);
        if (node->kind == IRK_ATTRIBUTE_STRING || irk_node_is_text(node)) {
            warn(finder, module->context, irk_place_of_op(op), node->bytes);
        }
        is_going = irk_map_set(module->context, &finder->seen, next, 1);
        for (uint32_t i = 0; i < node->child_count && is_going && !irk_node_is_text(node); i++) {
            is_going = irk_vector_push(module->context, &finder->pending, node->children[i]);
        }
    }
}

static void warn_of_resources(irk_path_finder *finder, irk_module *module,
                              const irk_resource_vector *resources) {
    for (uint32_t i = 0; i < resources->count; i++) {
        if (resources->items[i].kind == IRK_RESOURCE_STRING) {
            warn(finder, module->context, (irk_place){.file = irk_string_of(module->name)},
                 resources->items[i].value);
        }
    }
}

void irk_path_finder_finish(irk_path_finder *finder, irk_module *module) {
    finder->skips_programs = false;
    warn_of_resources(finder, module, &module->resources);
    warn_of_resources(finder, module, &module->external_resources);
    if (finder->found_count > MOST_WARNINGS) {
        irk_report(module->context, IRK_WARNING, (irk_place){.file = irk_string_of(module->name)},
                   "%u more strings keep a path", finder->found_count - MOST_WARNINGS);
    }
    irk_map_free(module->context, &finder->seen);
    irk_vector_free(module->context, &finder->pending);
}
