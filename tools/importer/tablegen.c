/* Reading TableGen records, and the strings that the importer is made of. */
#include "tools/importer/importer.h"

#include <ctype.h>
#include <stdlib.h>

const char *irk_td_text(const json_t *record, const char *field) {
    const char *text = json_string_value(json_object_get(record, field));
    return text ? text : "";
}

int64_t irk_td_number(const json_t *record, const char *field) {
    return json_integer_value(json_object_get(record, field));
}

bool irk_td_is(const json_t *record, const char *class_name) {
    const json_t *classes = json_object_get(record, "!superclasses");
    for (size_t i = 0; i < json_array_size(classes); i++) {
        const char *name = json_string_value(json_array_get(classes, i));
        if (name && strcmp(name, class_name) == 0) {
            return true;
        }
    }
    return false;
}

const json_t *irk_td_resolve(const irk_importer *importer, const json_t *reference) {
    return json_object_get(importer->records, irk_td_text(reference, "def"));
}

const json_t *irk_td_record(const irk_importer *importer, const json_t *record, const char *field) {
    return irk_td_resolve(importer, json_object_get(record, field));
}

const json_t *irk_td_arguments(const json_t *record, const char *field) {
    return json_object_get(json_object_get(record, field), "args");
}

const json_t *irk_td_find_class(irk_importer *importer, const json_t *map, const char *name,
                                const char *scope) {
    const json_t *found = json_object_get(map, irk_td_format(importer, "%s::%s", scope, name));
    return found ? found : json_object_get(map, name);
}

static const char *keep(irk_importer *importer, irk_buffer *buffer) {
    irk_string text = irk_buffer_string(buffer);
    const char *copy =
        buffer->failed ? NULL : irk_arena_copy(importer->context, &importer->arena, text.data, text.size);
    irk_buffer_free(buffer);
    importer->is_out_of_memory = importer->is_out_of_memory || !copy;
    return copy ? copy : "";
}

const char *irk_td_format(irk_importer *importer, const char *format, ...) {
    irk_buffer buffer = {.context = importer->context};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&buffer, format, arguments);
    va_end(arguments);
    return keep(importer, &buffer);
}

const char *irk_td_replace(irk_importer *importer, const char *text, const char *old,
                           const char *replacement) {
    if (!*old || !strstr(text, old)) {
        return text;
    }
    irk_buffer buffer = {.context = importer->context};
    for (const char *found = strstr(text, old); found; found = strstr(text, old)) {
        irk_buffer_append(&buffer, text, (size_t)(found - text));
        irk_buffer_append_text(&buffer, replacement);
        text = found + strlen(old);
    }
    irk_buffer_append_text(&buffer, text);
    return keep(importer, &buffer);
}

const char *irk_td_join(irk_importer *importer, const char *list, const char *separator, const char *item) {
    return irk_td_format(importer, "%s%s%s", list, *list ? separator : "", item);
}

const char *irk_td_field(irk_importer *importer, const char *key, const char *value) {
    if (!value) {
        return "";
    }
    if (*value && !strpbrk(value, " \t\"\\")) {
        return irk_td_format(importer, " %s=%s", key, value);
    }
    value = irk_td_replace(importer, irk_td_replace(importer, value, "\\", "\\\\"), "\"", "\\\"");
    return irk_td_format(importer, " %s=\"%s\"", key, value);
}

/* Puts `separator` in the place of each run of white space between other characters. */
static const char *collapse_space(irk_importer *importer, const char *text, const char *separator) {
    irk_buffer buffer = {.context = importer->context};
    for (const char *next = text; *next; next++) {
        if (!isspace((unsigned char)*next)) {
            irk_buffer_append_text(&buffer, buffer.size && isspace((unsigned char)next[-1]) ? separator : "");
            irk_buffer_append_byte(&buffer, (uint8_t)*next);
        }
    }
    return keep(importer, &buffer);
}

const char *irk_td_line(irk_importer *importer, const char *keyword, const char *text) {
    if (!text) {
        return "";
    }
    text = collapse_space(importer, text, " ");
    return irk_td_format(importer, " %s%s%s\n", keyword, *text ? " " : "", text);
}

/* Where the chain of names, calls and members starts that ends at `end`. */
static const char *start_of_subject(const char *code, const char *end) {
    size_t depth = 0;
    for (; end > code; end--) {
        char last = end[-1];
        if (last == ')' || (last == '>' && (depth || *end == '('))) {
            depth++;
        } else if (depth) {
            depth -= last == '(' || last == '<';
        } else if (!isalnum((unsigned char)last) && !strchr("_$.:", last)) {
            break;
        }
    }
    return end;
}

/* Release 16 writes `x.isa<T>()` and `x.cast<T>()` for what is `isa<T>(x)` and `cast<T>(x)` since. */
static const char *without_member_casts(irk_importer *importer, const char *code, const char *member) {
    for (const char *dot = strstr(code, member); dot && strstr(dot, ">()"); dot = strstr(code, member)) {
        const char *subject = start_of_subject(code, dot);
        const char *closer = strstr(dot, ">()");
        code = irk_td_format(importer, "%.*s%.*s(%.*s%s", (int)(subject - code), code, (int)(closer - dot),
                             dot + 1, (int)(dot - subject), subject, closer + strlen(">("));
    }
    return code;
}

const char *irk_td_tidy(irk_importer *importer, const char *code) {
    static const char *const noise[] = {"::mlir::", "::llvm::", "mlir::", "llvm::"};
    code = collapse_space(importer, code, "");
    for (size_t i = 0; i < IRK_COUNT_OF(noise); i++) {
        code = irk_td_replace(importer, code, noise[i], "");
    }
    code = without_member_casts(importer, without_member_casts(importer, code, ".cast<"), ".isa<");
    return strncmp(code, "::", 2) == 0 ? code + 2 : code;
}

const char *irk_td_code(irk_importer *importer, const json_t *record, const char *field) {
    return irk_td_tidy(importer, irk_td_text(record, field));
}

/* The most characters at the start of `text` that a wildcard can stand for. */
static size_t reach_of(char wildcard, const char *text) {
    if (wildcard == '*') {
        return strlen(text);
    }
    size_t size = wildcard == '#' && *text == '-';
    while (wildcard == '#' ? isdigit((unsigned char)text[size])
                           : isalnum((unsigned char)text[size]) || text[size] == '_' || text[size] == ':') {
        size++;
    }
    return size;
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each wildcard of the pattern. */
static bool match_from(irk_importer *importer, const char *text, const char *pattern, const char **captures) {
    for (; *pattern && !strchr("*#@", *pattern); pattern++, text++) {
        if (*pattern != *text) {
            return false;
        }
    }
    if (!*pattern) {
        return !*text;
    }
    size_t reach = reach_of(*pattern, text);
    for (size_t size = *pattern != '*'; size <= reach; size++) {
        if (match_from(importer, text + size, pattern + 1, captures + 1)) {
            *captures = irk_td_format(importer, "%.*s", (int)size, text);
            return true;
        }
    }
    return false;
}

bool irk_td_match(irk_importer *importer, const char *text, const char *pattern,
                  const char *captures[IRK_MAX_CAPTURES]) {
    for (size_t i = 0; i < IRK_MAX_CAPTURES; i++) {
        captures[i] = "";
    }
    return match_from(importer, text, pattern, captures);
}

const char *irk_td_translate(irk_importer *importer, const char *text, const irk_td_rewrite *rewrites) {
    static const char *const marks[IRK_MAX_CAPTURES] = {"%1", "%2", "%3"};
    for (const irk_td_rewrite *rewrite = rewrites; rewrite->pattern; rewrite++) {
        const char *captures[IRK_MAX_CAPTURES];
        if (irk_td_match(importer, text, rewrite->pattern, captures)) {
            const char *result = rewrite->result;
            for (size_t i = 0; i < IRK_MAX_CAPTURES; i++) {
                result = irk_td_replace(importer, result, marks[i], captures[i]);
            }
            return result;
        }
    }
    return NULL;
}

static int compare_keys(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

const char **irk_td_sorted_keys(irk_importer *importer, json_t *object) {
    size_t count = 0;
    const char **keys = irk_arena_allocate(importer->context, &importer->arena,
                                           (json_object_size(object) + 1) * sizeof *keys);
    if (!keys) {
        importer->is_out_of_memory = true;
        return NULL;
    }
    for (void *entry = json_object_iter(object); entry; entry = json_object_iter_next(object, entry)) {
        keys[count++] = json_object_iter_key(entry);
    }
    keys[count] = NULL;
    qsort(keys, count, sizeof *keys, compare_keys);
    return keys;
}

void irk_td_set(irk_importer *importer, json_t *object, const char *key, const char *text) {
    if (json_object_set_new_nocheck(object, key, json_string_nocheck(text)) != 0) {
        importer->is_out_of_memory = true;
    }
}

void irk_td_warn(irk_importer *importer, const char *format, ...) {
    irk_buffer message = {.context = importer->context};
    va_list arguments;
    va_start(arguments, format);
    irk_buffer_format_list(&message, format, arguments);
    va_end(arguments);
    irk_report(importer->context, IRK_WARNING, (irk_place){.file = irk_string_of(importer->input)}, "%s",
               irk_buffer_text(&message));
    irk_buffer_free(&message);
}
