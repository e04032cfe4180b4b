#include "fuzz/campaign/command_line.h"

#include "ir/support/characters.h"

static const char *with_passes(irk_command_line *line, const char *word, const irk_pipeline *pipeline) {
    irk_buffer text = {.context = line->context};
    for (const char *mark = strstr(word, IRK_PASSES_MARK); mark; mark = strstr(word, IRK_PASSES_MARK)) {
        irk_buffer_append_string(&text, irk_between(word, mark));
        for (uint32_t i = 0; i < pipeline->count; i++) {
            irk_buffer_format(&text, "%s%s", i ? "," : "", pipeline->passes[i]);
        }
        word = mark + strlen(IRK_PASSES_MARK);
    }
    irk_buffer_append_text(&text, word);
    const char *copy =
        text.failed ? NULL : irk_arena_copy(line->context, &line->arena, irk_buffer_text(&text), text.size);
    irk_buffer_free(&text);
    return copy;
}

bool irk_command_line_make(irk_command_line *line, const char *const *command, const irk_pipeline *pipeline,
                           const char *path) {
    bool has_mark = false;
    bool is_made = true;
    for (; *command && is_made; command++) {
        has_mark |= strstr(*command, IRK_PASSES_MARK) != NULL;
        const char *word = with_passes(line, *command, pipeline);
        is_made = word && irk_vector_push(line->context, &line->words, word);
    }
    for (uint32_t i = 0; i < pipeline->count && !has_mark; i++) {
        is_made = is_made && irk_vector_push(line->context, &line->words, pipeline->passes[i]);
    }
    return is_made && irk_vector_push(line->context, &line->words, path) &&
           irk_vector_push(line->context, &line->words, NULL);
}

/* The bytes of the printable character that starts the text; 0 if that is none in UTF-8. */
static size_t character_size(const uint8_t *text) {
    if (text[0] < 0x80) {
        return (text[0] >= ' ' && text[0] != 0x7F) || text[0] == '\n' || text[0] == '\t';
    }
    size_t size = (size_t)__builtin_clz(~((unsigned)text[0] << 24U));
    uint32_t code = text[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (text[i] >> 6U != 2) {
            return 0;
        }
        code = code << 6U | (text[i] & 0x3FU);
    }
    static const uint32_t least[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return size >= 2 && size <= 4 && code >= least[size] && code <= 0x10FFFF && !is_surrogate ? size : 0;
}

static void spell_word(const char *word, irk_buffer *out) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
    if (*word && !word[strspn(word, plain)]) {
        irk_buffer_append_text(out, word);
        return;
    }
    irk_buffer_append_byte(out, '\'');
    while (*word) {
        size_t size = character_size((const uint8_t *)word);
        if (*word == '\'') {
            irk_buffer_append_text(out, "'\\''");
        } else if (size) {
            irk_buffer_append(out, word, size);
        } else {
            irk_buffer_format(out, "'\"$(printf '\\%o')\"'", (uint8_t)*word);
        }
        word += size ? size : 1;
    }
    irk_buffer_append_byte(out, '\'');
}

void irk_command_line_spell(const irk_command_line *line, irk_buffer *out) {
    for (uint32_t i = 0; i + 1 < line->words.count; i++) {
        irk_buffer_append_text(out, i ? " " : "");
        spell_word(line->words.items[i], out);
    }
}

void irk_command_line_free(irk_command_line *line) {
    irk_vector_free(line->context, &line->words);
    irk_arena_free(line->context, &line->arena);
}
