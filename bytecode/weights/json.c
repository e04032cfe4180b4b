#include "bytecode/weights/json.h"

#include "ir/support/characters.h"

void irk_json_fail(irk_json *json, const char *expected) {
    json->expected = json->expected ? json->expected : expected;
}

static bool is_among(char character, const char *characters) {
    return character && strchr(characters, character);
}

/* 0 at the end, and after an error. */
static char present(const irk_json *json) {
    return json->at < json->end && !json->expected ? *json->at : '\0';
}

static char peek(irk_json *json) {
    while (is_among(present(json), " \t\r\n")) {
        json->at++;
    }
    return present(json);
}

bool irk_json_accept(irk_json *json, char character) {
    bool is_next = peek(json) == character;
    json->at += is_next;
    return is_next;
}

static void expect(irk_json *json, char character, const char *description) {
    if (!irk_json_accept(json, character)) {
        irk_json_fail(json, description);
    }
}

bool irk_json_next(irk_json *json, char opening, uint64_t *count) {
    if (!*count) {
        expect(json, opening, opening == '{' ? "an object" : "an array");
    }
    if (irk_json_accept(json, opening == '{' ? '}' : ']')) {
        return false;
    }
    if ((*count)++) {
        expect(json, ',', "a comma or a closing bracket");
    }
    return !json->expected;
}

/* irkit's names are ASCII, so any other escape need only stay distinct, and is kept as it is written. */
static void read_unicode_escape(irk_json *json, irk_buffer *text) {
    const char *start = json->at - strlen("\\u");
    unsigned code = 0;
    for (int i = 0; i < 4 && !json->expected; i++) {
        if (is_among(present(json), "0123456789abcdefABCDEF")) {
            code = code << 4U | irk_hex_digit(*json->at++);
        } else {
            irk_json_fail(json, "a hexadecimal digit");
        }
    }
    if (code <= INT8_MAX) {
        irk_buffer_append_byte(text, (uint8_t)code);
    } else {
        irk_buffer_append_string(text, irk_between(start, json->at));
    }
}

static void read_escape(irk_json *json, irk_buffer *text) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (present(json) == 'u') {
        json->at++;
        read_unicode_escape(json, text);
    } else if (is_among(present(json), letters)) {
        irk_buffer_append(text, &meanings[strchr(letters, *json->at++) - letters], 1);
    } else {
        irk_json_fail(json, "an escape");
    }
}

void irk_json_read_string(irk_json *json, irk_buffer *text) {
    text->size = 0;
    expect(json, '"', "a string");
    while ((uint8_t)present(json) >= ' ') {
        char character = *json->at++;
        if (character == '"') {
            return;
        }
        if (character == '\\') {
            read_escape(json, text);
        } else {
            irk_buffer_append(text, &character, 1);
        }
    }
    irk_json_fail(json, "the end of a string");
}

void irk_json_read_key(irk_json *json, irk_buffer *text) {
    irk_json_read_string(json, text);
    expect(json, ':', "a colon");
}

uint64_t irk_json_read_size(irk_json *json) {
    uint64_t size = 0;
    bool is_size = irk_is_digit(peek(json));
    while (is_size && irk_is_digit(present(json))) {
        is_size = !__builtin_mul_overflow(size, 10, &size) &&
                  !__builtin_add_overflow(size, *json->at++ - '0', &size);
    }
    if (!is_size) {
        irk_json_fail(json, "a whole number below 2^64");
    }
    return size;
}

void irk_json_skip(irk_json *json, irk_buffer *scratch) {
    if (is_among(peek(json), ",]}")) {
        irk_json_fail(json, "a value");
    }
    for (size_t depth = 0; peek(json) && (depth || !is_among(present(json), ",]}"));) {
        if (present(json) == '"') {
            irk_json_read_string(json, scratch);
        } else {
            depth += is_among(*json->at, "[{");
            depth -= is_among(*json->at++, "]}");
        }
    }
}

void irk_json_finish(irk_json *json) {
    peek(json);
    if (json->at < json->end) {
        irk_json_fail(json, "the end of the header");
    }
}
