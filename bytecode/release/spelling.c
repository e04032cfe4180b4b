/* Finds, in the spelling of an attribute or a type, the parts that a release does not know. */
#include "bytecode/release/changes.h"
#include "bytecode/release/entries.h"
#include "ir/entries/builtin_codes.h"
#include "ir/entries/type.h"

#include <ctype.h>
#include <stdio.h>

enum {
    NAME_SIZE = 64,
    /* Parameters deeper than this are not told apart by their owner. */
    TRACKED_DEPTH = 64,
};

typedef struct {
    char text[NAME_SIZE];
} name;

typedef struct {
    irk_string rest;
    const irk_release_changes *changes;
    irk_releases sources;
    uint32_t target;
    irk_buffer *reason;
    name open[TRACKED_DEPTH]; /* What each open `<` belongs to. */
    uint32_t depth;
    name last;
    char previous_mark;
} scanner;

static bool is_word_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '.';
}

static irk_string take_word(irk_string *rest) {
    irk_string word = {rest->data, rest->size ? 1 : 0};
    while (word.size < rest->size && is_word_character(rest->data[word.size])) {
        word.size++;
    }
    *rest = irk_string_drop(*rest, word.size);
    return word;
}

static void skip_string(irk_string *rest) {
    size_t size = 1;
    while (size < rest->size && rest->data[size] != '"') {
        size += rest->data[size] == '\\' ? 2 : 1;
    }
    *rest = irk_string_drop(*rest, size + 1);
}

static bool matches(const char *pattern, irk_string text) {
    size_t size = strlen(pattern);
    if (size && pattern[size - 1] == '*') {
        return text.size >= size - 1 && memcmp(pattern, text.data, size - 1) == 0;
    }
    return irk_string_equal((irk_string){pattern, size}, text);
}

static bool is_crossed(const scanner *scan, uint32_t release) {
    irk_releases older = IRK_RELEASE(release) - 1;
    return (scan->sources & (scan->target >= release ? older : ~older)) != 0;
}

static bool check_change(scanner *scan, const irk_spelling_change *change, const char *owner) {
    bool is_missing = change->kind == (scan->target < change->release ? IRK_NEW_SPELLING : IRK_GONE_SPELLING);
    if (!is_missing && !(change->kind == IRK_REDEFINED_SPELLING && is_crossed(scan, change->release))) {
        return true;
    }
    irk_buffer_format(scan->reason, "release %u has %s %s", scan->target,
                      is_missing ? "no" : "another meaning for", owner);
    if (*change->parameter == '<') {
        irk_buffer_append_text(scan->reason, " with an element type");
    } else if (*change->parameter) {
        irk_buffer_format(scan->reason, " %s '%s'", change->must_lead ? "that starts with" : "with",
                          change->parameter);
    }
    return false;
}

/* `parameter` is empty to ask for the whole. */
static bool check(scanner *scan, const char *owner, irk_string parameter) {
    for (size_t i = 0; i < scan->changes->spellings.count; i++) {
        const irk_spelling_change *change = &scan->changes->spellings.items[i];
        if (matches(change->parameter, parameter) && matches(change->name, irk_string_of(owner)) &&
            (!change->must_lead || scan->previous_mark == '<') && !check_change(scan, change, owner)) {
            return false;
        }
    }
    return true;
}

static const char *owner_of(const scanner *scan) {
    return scan->depth && scan->depth <= TRACKED_DEPTH ? scan->open[scan->depth - 1].text : "";
}

static bool check_builtin_word(scanner *scan, irk_string word) {
    irk_float_format format = IRK_F32;
    uint32_t since = irk_float_format_find(word, &format) ? irk_float_layout_of(format)->first_release : 0;
    if (irk_string_is(word, "distinct") && irk_string_starts_with(scan->rest, "[")) {
        since = IRK_RELEASE_WITH_DISTINCT;
    }
    if (scan->target < since) {
        irk_buffer_format(scan->reason, "release %u has no %.*s", scan->target, IRK_SPELL(word));
    }
    return scan->target >= since;
}

/* Names `#gpu<dim x>` as "#gpu.dim", and a `ptr` inside an llvm type as "!llvm.ptr". */
static void name_word(scanner *scan, irk_string word) {
    const char *owner = owner_of(scan);
    const char *prefix = "";
    if (isalpha((unsigned char)word.data[0]) && strncmp(owner, "!llvm", strlen("!llvm")) == 0) {
        prefix = "!llvm";
    } else if (isalpha((unsigned char)word.data[0]) && scan->previous_mark == '<' && !strchr(owner, '.')) {
        prefix = *owner == '#' || *owner == '!' ? owner : "";
    }
    (void)snprintf(scan->last.text, NAME_SIZE, "%.20s%s%.*s", prefix, *prefix ? "." : "",
                   (int)IRK_MIN(word.size, (size_t)NAME_SIZE), word.data);
    if (prefix == owner && *owner) {
        scan->open[scan->depth - 1] = scan->last;
    }
}

static bool check_word(scanner *scan) {
    irk_string word = take_word(&scan->rest);
    bool is_case = irk_string_starts_with(scan->rest, ">") && *owner_of(scan) == '#' &&
                   isalpha((unsigned char)word.data[0]);
    if (is_case || irk_string_starts_with(scan->rest, " =")) {
        return check_builtin_word(scan, word) && check(scan, owner_of(scan), word);
    }
    name_word(scan, word);
    bool has_named_parameter =
        scan->rest.size > 1 && scan->rest.data[0] == '<' && !isdigit((unsigned char)scan->rest.data[1]);
    return check_builtin_word(scan, word) && check(scan, scan->last.text, IRK_LITERAL("")) &&
           (!has_named_parameter || check(scan, scan->last.text, IRK_LITERAL("<")));
}

static void note_mark(scanner *scan, char mark) {
    if (mark == '<' && scan->depth++ < TRACKED_DEPTH) {
        scan->open[scan->depth - 1] = scan->last;
    } else if (mark == '>' && scan->previous_mark != '-' && scan->depth) {
        scan->depth--;
    }
    scan->rest = irk_string_drop(scan->rest, 1);
}

bool irk_spelling_fits(irk_entry_converter *converter, irk_string text) {
    scanner scan = {.rest = text,
                    .changes = converter->changes,
                    .sources = converter->sources,
                    .target = converter->target,
                    .reason = &converter->reason};
    while (scan.rest.size) {
        char next = scan.rest.data[0];
        /* The x of `4xf32` belongs to the shape. */
        bool starts_word =
            isalpha((unsigned char)next) && !(next == 'x' && isdigit((unsigned char)scan.previous_mark));
        if (next == '"') {
            skip_string(&scan.rest);
        } else if (!starts_word && next != '#' && next != '!') {
            note_mark(&scan, next);
        } else if (!check_word(&scan)) {
            return false;
        }
        scan.previous_mark = next;
    }
    return true;
}
