#include "ir/support/characters.h"

const char *irk_quoted_end(const char *at, const char *end) {
    for (at++; at < end && *at != '\n'; at++) {
        if (*at == '"') {
            return at + 1;
        }
        at += *at == '\\' && at + 1 < end;
    }
    return NULL;
}

const char *irk_brackets_end(const char *at, const char *end) {
    size_t angles = 0;
    size_t others = 0;
    while (at && at < end && *at) {
        char character = *at;
        at = character == '"' ? irk_quoted_end(at, end) : at + 1;
        if (character == '(' || character == '[' || character == '{') {
            others++;
        } else if (character == ')' || character == ']' || character == '}') {
            at = others-- ? at : NULL;
        } else if (character == '-') {
            at += at < end && *at == '>';
        } else if (!others && character == '<') {
            angles++;
        } else if (!others && character == '>' && --angles == 0) {
            return at;
        }
    }
    return NULL;
}

const char *irk_spelling_end(const char *at, const char *end) {
    at = at < end && (*at == '#' || *at == '!') ? irk_suffix_end(at, end) : irk_identifier_end(at, end);
    return at < end && *at == '<' ? irk_brackets_end(at, end) : at;
}
